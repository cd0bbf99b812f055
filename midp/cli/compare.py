"""`midp compare`."""

import sys
from pathlib import Path
from typing import Any

import typer

import midp
from midp.cli import options as shared
from midp.cli.console import command_output, print_json, print_line
from midp.cli.options import flag, option, takes
from midp.errors import InputError
from midp.util.text import escaped


@takes(
    shared.GAME,
    *shared.PLAYBACK,
    option("input", list[Path], "LOG", "An input log, or a folder of them. Repeatable."),
    shared.NUMBERS,
    option("against", str, "SYSTEM", "The other number system: by default float, or a jar's own."),
    option("against_game", list[str], "GAME", "Compare with another build of the game."),
    option("against_phone", list[str], "NAME", "Compare with another phone."),
    option("against_input", list[Path], "LOG", "Compare with another log."),
    option(
        "outcome", list[str], "NAME", "A watched value to judge by, or picture. Repeatable.", ()
    ),
    option("tolerance", float, "X", "Ignore differences in watched values up to this size.", 0),
    flag("sweep", "Try many formats, and name the smallest adequate one."),
    flag("check", "Exit with 1 if the outcome differs, or floats are left in the game."),
    flag("no_trace", "Report only when the runs diverge, not where or why.", "--no-trace"),
    option("experiments", int, "N", "The most runs to spend on proving the culprits.", 60),
    option("out", list[str], "REPORT", "Write a .html, .csv or .gif. Repeatable."),
    option(
        "constants", Path, "FILE", "Write the game's constants and their raw integers to a .csv."
    ),
    flag("raw", "Give raw integers too, in the .html and .csv."),
    *shared.PICTURES,
    *shared.SETTINGS,
    shared.FONT,
    shared.CARD,
    shared.MIDLET,
    shared.WATCH,
    shared.JSON,
)
def compare(check: bool, no_trace: bool, as_json: bool, **options: Any) -> None:
    """Compare two number systems, builds, phones or logs: when they diverge, where and why.

    Example: midp compare platformer --demo --numbers q24.8 --out report.html
    """
    from midp.comparison.summary import summary

    # Typer would silently keep the last of a repeated option, so these are declared as lists.
    for name in ("against_game", "against_phone", "against_input"):
        options[name], *extra = options[name] or [None]
        if extra:
            spelling = name.replace("_", "-")
            raise InputError(f"--{spelling} names the one other run: compare again for {extra[0]}")
    with command_output(as_json) as progress:
        result = midp.compare(trace=not no_trace, progress=progress, **options)
    if check and result.passes is None:
        raise InputError("--check has nothing to check until the game has an outcome")
    if result.crash:
        for line in result.crash["traceback"].splitlines():
            print(escaped(line), file=sys.stderr)
    if as_json:
        print_json(result.as_json())
    else:
        for line in summary(result):
            print_line(line)
        for path in filter(None, [*(options["out"] or ()), options["constants"]]):
            print_line(f"wrote {path}")
    crashed = result.crash or any(row["crash"] for row in result.logs)
    failed = (check and not result.passes) or (crashed and not options["sweep"])
    raise typer.Exit(1 if failed else 0)
