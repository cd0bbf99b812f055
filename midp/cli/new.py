"""`midp new`."""

import os
import shlex
from pathlib import Path

from midp.cli.console import command_output, print_line
from midp.cli.options import argument, takes


@takes(argument("name", Path, "NAME", "The folder to create."))
def new(name: Path) -> None:
    """Write a small working game, with a log and a passing test.

    Example: midp new starfall
    """
    from midp.scaffold import new_game

    with command_output():
        written = new_game(name)
    for path in written:
        print_line(f"wrote {path}")
    game = shlex.quote(os.path.join(".", name))
    print_line(f"next: midp play {game}, midp run {game} --demo --out demo.gif, or pytest {game}")
