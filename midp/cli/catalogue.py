"""`midp games`, `midp phones`, `midp check` and `midp new`."""

import os
import shlex
from pathlib import Path
from typing import Annotated

import typer

from midp import catalog
from midp.cli import common
from midp.cli.common import print_json, say, working
from midp.phone import bundled_phones


def _table(rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  ".join(map(str.ljust, row, widths)).rstrip())


def games(as_json: common.Json = False) -> None:
    """List the bundled games.

    Example: midp games
    """
    found = {name: catalog.description(entry) for name, entry in catalog.bundled_games().items()}
    if as_json:
        print_json({"games": [{"name": name, "description": text} for name, text in found.items()]})
    else:
        _table([[name, text] for name, text in found.items()])


def phones(as_json: common.Json = False) -> None:
    """List the bundled phones.

    Example: midp phones --json
    """
    tables = [
        phone.as_table() | {"model": phone.model, "chosen": phone.chosen}
        for phone in bundled_phones().values()
    ]
    if as_json:
        print_json({"phones": tables})
        return
    columns = ("name", "screen", "colour_bits", "heap_kb", "fonts", "cldc", "midp", "speed")
    rows = [[*columns, "model"]]
    for table in tables:
        table["fonts"] = "/".join(map(str, table["fonts"]))
        rows.append([f"{table[name]}{'*' * (name in table['chosen'])}" for name in rows[0]])
    _table(rows)
    say("* our choice, not a recorded fact; --json also has key codes and canvas sizes")


def check(game: common.Game, phone: common.Phone = None, as_json: common.Json = False) -> None:
    """List what breaks the integer-only, repeatable rule; or what a jar needs that midp lacks.

    Example: midp check mygame.py
    """
    from midp.lint import check_game

    with working():
        problems = check_game(game, phone)
    if as_json:
        print_json({"ok": not problems, "problems": [problem._asdict() for problem in problems]})
    else:
        for problem in problems:
            say(f"{problem.where}: {problem.message}")
        say(f"{len(problems) or 'no'} problem{'s' * (len(problems) != 1)}")
    raise typer.Exit(1 if problems else 0)


def new(
    name: Annotated[Path, typer.Argument(metavar="NAME", help="The folder to make.")],
) -> None:
    """Write a small working game, with a log and a passing test.

    Example: midp new starfall
    """
    from midp.scaffold import new_game

    with working():
        written = new_game(name)
    for path in written:
        say(f"wrote {path}")
    folder = shlex.quote(os.path.join(".", name))
    say(f"next: midp play {folder}, midp run {folder} --demo --out demo.gif, or pytest {folder}")
