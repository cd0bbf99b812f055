"""`midp run` and `midp replay`."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

import midp
from midp.cli import common
from midp.cli.common import complain, one_line, print_json, say, working


def _values(values: dict[str, Any]) -> str:
    shown = {name: json.dumps(value, ensure_ascii=False) for name, value in values.items()}
    return ", ".join(
        f"{name} {text if len(text) <= 40 else text[:37] + '...'}" for name, text in shown.items()
    )


def _report_uncaught(error: dict[str, Any]) -> None:
    """A jar's exception, as Java would print it."""
    what = ": ".join(filter(None, (error["exception"], error["message"])))
    times = f" ({error['count']} times)" * (error["count"] > 1)
    complain(f"frame {error['frame']}, thread {error['thread']}: {what}{times}")
    for place in error["stack"]:
        print(f"    at {one_line(place)}", file=sys.stderr)
    if error["exception"] == "java.lang.OutOfMemoryError":
        advice = "for a larger heap, put heap_kb = 65536 in big.toml and add --phone big.toml"
        print(f"    {advice}", file=sys.stderr)


def run(
    game: common.Game,
    input: common.Input = None,
    demo: common.Demo = False,
    frames: common.Frames = None,
    out: common.Out = None,
    record: common.Record = None,
    phone: common.Phone = None,
    screen: common.Screen = None,
    numbers: common.Numbers = None,
    seed: common.Seed = None,
    scale: common.Scale = 1,
    every: common.Every = 1,
    font: common.Font = None,
    saves: common.Saves = None,
    midlet: common.Midlet = None,
    watch: common.Watch = None,
    as_json: common.Json = False,
) -> None:
    """Run a game, and write its frames.

    Example: midp run platformer --demo --out demo.gif --record demo.log
    """
    with working(as_json) as progress:
        result = midp.run(
            game,
            input=input,
            demo=demo,
            frames=frames,
            out=out,
            record=record,
            scale=scale,
            every=every,
            progress=progress,
            phone=phone,
            screen=screen,
            numbers=numbers,
            seed=seed,
            font=font,
            saves=saves,
            midlet=midlet,
            watch=watch or (),
        )
    if as_json:
        print_json(result.as_json())
        return
    for line in result.console:
        say(f"| {line}")
    for error in result.errors:
        _report_uncaught(error)
    say(f"{result.frames} frames, digest {result.digest}, heap peak {result.heap_peak:,} bytes")
    if result.watch:
        say(_values(result.watch))
    for path in (out, record):
        if path:
            say(f"wrote {path}")


def replay(
    log: Annotated[Path, typer.Argument(metavar="LOG", help="A recorded log.")],
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help="Needed unless it is bundled.")
    ] = None,
    out: common.Out = None,
    scale: common.Scale = 1,
    every: common.Every = 1,
    font: common.Font = None,
    as_json: common.Json = False,
) -> None:
    """Verify a recorded log, frame by frame.

    Example: midp replay demo.log --out frames/
    """
    with working(as_json) as progress:
        result = midp.verify(
            log, game, out=out, font=font, scale=scale, every=every, progress=progress
        )
    if as_json:
        print_json(result.as_json())
    elif result.in_sync:
        outcome = f": {_values(result.outcome)}" if result.outcome else ""
        say(f"in sync for {result.frames} frames{outcome}")
    else:
        say(f"desync at frame {result.first_desync}: {result.reason}")
    raise typer.Exit(0 if result.in_sync else 1)
