"""`midp compare`."""

import sys
from typing import Annotated

import typer
from typer import Option

import midp
from midp.cli import common
from midp.cli.common import print_json, say, working
from midp.errors import InputError

Against = Annotated[str, Option(metavar="SYSTEM", help="The system to compare with.")]
Tolerance = Annotated[float, Option(metavar="X", help="How far a watched value may be off.")]
Sweep = Annotated[bool, Option("--sweep", help="Try many formats, and name the smallest to do.")]
Check = Annotated[bool, Option("--check", help="Exit with 1 if the outcome differs.")]
NoTrace = Annotated[bool, Option("--no-trace", help="Say only when they part, not where or why.")]
Reports = Annotated[
    list[str] | None, Option(metavar="REPORT", help="Write a .html, .csv or .gif. Repeatable.")
]


def compare(
    game: common.Game,
    input: common.Input = None,
    demo: common.Demo = False,
    frames: common.Frames = None,
    numbers: common.Numbers = None,
    against: Against = "float",
    tolerance: Tolerance = 0,
    sweep: Sweep = False,
    check: Check = False,
    no_trace: NoTrace = False,
    out: Reports = None,
    scale: common.Scale = 1,
    every: common.Every = 1,
    phone: common.Phone = None,
    screen: common.Screen = None,
    seed: common.Seed = None,
    font: common.Font = None,
    watch: common.Watch = None,
    as_json: common.Json = False,
) -> None:
    """Play one log under two number systems: when they part, at which line, and why.

    Example: midp compare platformer --demo --numbers q24.8 --out report.html
    """
    from midp.comparison.summary import summary

    with working(as_json) as progress:
        result = midp.compare(
            game,
            input=input,
            demo=demo,
            frames=frames,
            numbers=numbers,
            against=against,
            tolerance=tolerance,
            trace=not no_trace,
            sweep=sweep,
            out=out,
            scale=scale,
            every=every,
            progress=progress,
            phone=phone,
            screen=screen,
            seed=seed,
            font=font,
            watch=watch or (),
        )
    if check and result.same_outcome is None:
        raise InputError("--check has nothing to check until the game has an outcome")
    if result.crash:
        print(result.crash["traceback"], end="", file=sys.stderr)
    if as_json:
        print_json(result.as_json())
    else:
        for line in summary(result):
            say(line)
        for path in out or ():
            say(f"wrote {path}")
    failed = (check and not result.same_outcome) or (result.crash and not sweep)
    raise typer.Exit(1 if failed else 0)
