"""`midp compare`."""

import sys
from typing import Any

import typer

import midp
from midp.cli import options as shared
from midp.cli.console import command_output, print_json, print_line
from midp.cli.options import flag, option, takes
from midp.errors import InputError


@takes(
    shared.GAME,
    *shared.PLAYBACK,
    shared.NUMBERS,
    option("against", str, "SYSTEM", "The number system to compare with.", "float"),
    option("tolerance", float, "X", "Ignore differences in watched values up to this size.", 0),
    flag("sweep", "Try many formats, and name the smallest adequate one."),
    flag("check", "Exit with 1 if the outcome differs."),
    flag("no_trace", "Report only when the runs diverge, not where or why.", "--no-trace"),
    option("out", list[str], "REPORT", "Write a .html, .csv or .gif. Repeatable."),
    *shared.PICTURES,
    *shared.SETTINGS,
    shared.FONT,
    shared.WATCH,
    shared.JSON,
)
def compare(check: bool, no_trace: bool, as_json: bool, **options: Any) -> None:
    """Play one log under two number systems: when they diverge, at which line, and why.

    Example: midp compare platformer --demo --numbers q24.8 --out report.html
    """
    from midp.comparison.summary import summary

    with command_output(as_json) as progress:
        result = midp.compare(trace=not no_trace, progress=progress, **options)
    if check and result.same_outcome is None:
        raise InputError("--check has nothing to check until the game has an outcome")
    if result.crash:
        print(result.crash["traceback"], end="", file=sys.stderr)
    if as_json:
        print_json(result.as_json())
    else:
        for line in summary(result):
            print_line(line)
        for path in options["out"] or ():
            print_line(f"wrote {path}")
    failed = (check and not result.same_outcome) or (result.crash and not options["sweep"])
    raise typer.Exit(1 if failed else 0)
