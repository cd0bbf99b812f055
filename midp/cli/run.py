"""`midp run` and `midp replay`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

import midp
from midp.cli import options as shared
from midp.cli.console import command_output, print_error, print_json, print_line, short_json
from midp.cli.options import argument, option, takes
from midp.phone.profile import is_auto
from midp.util.text import escaped

if TYPE_CHECKING:
    from midp.headless import RunResult


def _format_values(values: dict[str, Any]) -> str:
    return ", ".join(f"{name} {short_json(value, 40)}" for name, value in values.items())


def _print_uncaught(error: dict[str, Any], phone: object) -> None:
    """Print a jar's uncaught exception with its stack trace, as Java would."""
    what = ": ".join(filter(None, (error["exception"], error["message"])))
    times = f" ({error['count']} times)" * (error["count"] > 1)
    print_error(f"frame {error['frame']}, thread {error['thread']}: {what}{times}")
    for location in error["stack"]:
        print(f"    at {escaped(location)}", file=sys.stderr)
    if error["exception"] == "java.lang.OutOfMemoryError":
        settings = 'base = "auto" and heap_kb = 524288' if is_auto(phone) else "heap_kb = 65536"
        advice = f"for a larger heap, put {settings} in big.toml and add --phone big.toml"
        if not is_auto(phone):
            advice = f"try --phone auto, which chooses a phone for this jar; or {advice}"
        print(f"    {advice}", file=sys.stderr)


def _print_pokes(count: int) -> None:
    if count:
        from midp.replay.pokes import describe_pokes

        print_line(f"this run was {describe_pokes(count)}: its log sets values inside the game")


def _print_result(result: "RunResult", options: dict[str, Any]) -> None:
    for line in result.console:
        print_line(f"| {line}")
    for error in result.errors:
        _print_uncaught(error, options["phone"])
    print_line(
        f"{result.frames} frames, digest {result.digest}, heap peak {result.heap_peak:,} bytes"
    )
    if result.watch:
        print_line(_format_values(result.watch))
    _print_pokes(result.pokes)
    for path in (options["out"], options["record"]):
        if path:
            print_line(f"wrote {path}")


@shared.one_input
@takes(
    shared.GAME,
    *shared.PLAYBACK,
    shared.OUT,
    shared.RECORD,
    *shared.SETTINGS,
    *shared.PICTURES,
    shared.SHOW_INPUT,
    *shared.GAME_SETUP,
    shared.JSON,
)
def run(as_json: bool, **options: Any) -> None:
    """Run a game, and write its frames, its sound or its watched values.

    Example: midp run platformer --demo --out demo.gif --record demo.log
    """
    with command_output(as_json) as progress:
        result = midp.run(progress=progress, **options)
    if as_json:
        print_json(result.as_json())
    else:
        _print_result(result, options)
    if result.start_failure:
        print_error(f"{Path(options['game']).name} failed to start: {result.start_failure}")
        raise typer.Exit(1)


@takes(
    argument("log", Path, "LOG", "A recorded log."),
    option("game", str, "GAME", "The log's game. Needed unless it is a bundled one."),
    shared.OUT,
    *shared.PICTURES,
    shared.SHOW_INPUT,
    shared.FONT,
    shared.SOUNDFONT,
    shared.JSON,
)
def replay(as_json: bool, **options: Any) -> None:
    """Verify a recorded log, frame by frame.

    Example: midp replay demo.log --out frames/
    """
    with command_output(as_json) as progress:
        result = midp.verify(progress=progress, **options)
    if as_json:
        print_json(result.as_json())
    elif result.in_sync:
        outcome = f": {_format_values(result.outcome)}" if result.outcome else ""
        print_line(f"in sync for {result.frames} frames{outcome}")
    else:
        print_line(f"desync at frame {result.first_desync}: {result.reason}")
        print_line(
            "to see how the runs differ, give `midp compare` this log with --against-game and "
            "the build that recorded it, or with --against-input and the unedited log"
        )
    if not as_json:
        _print_pokes(result.pokes)
    raise typer.Exit(0 if result.in_sync else 1)
