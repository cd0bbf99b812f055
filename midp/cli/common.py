"""What the commands share: options, notices, the progress bar and the exit status."""

import json
import logging
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from midp.errors import InputError
from midp.util import notices
from midp.util.files import writing

_STANDARD_OUTPUT = "the standard output"

Game = Annotated[
    str, Argument(metavar="GAME", help="A bundled name, a Python file or folder, a .jar or a .jad.")
]
Input = Annotated[Path | None, Option("--input", metavar="LOG", help="The input log to play.")]
Demo = Annotated[bool, Option("--demo", help="Play the game's own scripted log.")]
Frames = Annotated[
    int | None, Option(metavar="N", help="Frames to run. By default the log's length, or 300.")
]
Out = Annotated[
    str | None,
    Option(metavar="PATH", help="A folder for PNGs, or a .gif, .apng, .mp4 or .png contact sheet."),
]
Record = Annotated[
    Path | None, Option(metavar="LOG", help="Write a log that `midp replay` verifies.")
]
Phone = Annotated[
    str | None, Option(metavar="NAME", help="One of `midp phones`, or a TOML file of your own.")
]
Screen = Annotated[str | None, Option(metavar="WxH", help="Another screen size for the phone.")]
Numbers = Annotated[
    str | None, Option(metavar="SYSTEM", help="Such as q16.16, q24.8,round,saturate or float.")
]
Seed = Annotated[int | None, Option(metavar="N", help="The seed of the game's Random.")]
Scale = Annotated[int, Option(metavar="K", help="Make the pictures K times larger.")]
Every = Annotated[int, Option(metavar="K", help="Keep every Kth frame.")]
Font = Annotated[Path | None, Option(metavar="FILE", help="A BDF font that adds other scripts.")]
Saves = Annotated[
    Path | None, Option(metavar="FOLDER", help="Keep the game's saved data there between runs.")
]
Midlet = Annotated[str | None, Option(metavar="NAME", help="Which of a jar's MIDlets to start.")]
Watch = Annotated[
    list[str] | None, Option(metavar="FIELD", help="A field of the game to watch. Repeatable.")
]
Json = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]


def one_line(text: object) -> str:
    """Text from games and files cannot break a line or work the terminal."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in str(text))


def say(text: str) -> None:
    """Print a line, whatever the terminal's encoding can hold."""
    encoding = sys.stdout.encoding or "utf-8"
    with writing(_STANDARD_OUTPUT):
        print(one_line(text).encode(encoding, "backslashreplace").decode(encoding))


def complain(text: object) -> None:
    with suppress(OSError):  # the terminal may have hung up
        print(f"midp: {one_line(text)}", file=sys.stderr)


def print_json(value: Any) -> None:
    with writing(_STANDARD_OUTPUT):
        print(json.dumps(value, allow_nan=False))


def flush_output() -> None:
    """Now, while a full disk can still be reported in one line."""
    try:
        with writing(_STANDARD_OUTPUT):
            sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            sys.stdout.close()  # or Python would try again as it exits
        raise


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        complain(record.getMessage())


def _stop_quietly(stop: Callable[[], None]) -> None:
    with suppress(OSError):  # the terminal may have hung up
        stop()


@contextmanager
def working(as_json: bool = False, unit: str = "frames") -> Iterator[Callable[[int, int], None]]:
    """Around a job: notices and whatever the game prints go to stderr. Gives `progress`.

    If the game raises, this prints its traceback and exits with 1.
    """
    show_at, bar = time.monotonic() + 1.5, None

    def progress(done: int, total: int) -> None:
        nonlocal show_at, bar
        if time.monotonic() < show_at:
            return
        if bar is None:
            from rich.console import Console
            from rich.progress import Progress

            bar = Progress(console=Console(stderr=True), transient=True)
            bar.start()
            stack.callback(_stop_quietly, bar.stop)
            bar.add_task(unit)
        bar.update(bar.task_ids[0], completed=done, total=total)
        show_at = time.monotonic() + 0.1

    handler = _Notices()
    notices.logger.addHandler(handler)
    notices.logger.setLevel(logging.INFO)
    try:
        with ExitStack() as stack:
            stack.enter_context(redirect_stdout(sys.stderr))
            yield progress if sys.stderr.isatty() else lambda done, total: None
    except BaseException as error:
        from midp.emulator import crash_frame, game_traceback

        frame = crash_frame(error)
        if frame is None:
            raise
        print(game_traceback(error), end="", file=sys.stderr)
        if as_json:
            print_json({"frames": frame, "crash": f"{type(error).__name__}: {error}"})
        raise typer.Exit(1) from None
    finally:
        notices.logger.removeHandler(handler)


def report_failure(error: BaseException) -> int:
    """Say in one line what stopped a command, and give the exit status."""
    if isinstance(error, KeyboardInterrupt | typer.Abort):
        complain("interrupted")
        return 128 + getattr(error, "signal_number", signal.SIGINT)
    if isinstance(error, BrokenPipeError):
        return 0
    if isinstance(error, InputError):
        complain(error)
    elif isinstance(error, OSError):
        complain(f"{error.filename or 'cannot go on'}: {error.strerror or error}")
    elif type(error).__name__ == "NoArgsIsHelpError":
        print(error, file=sys.stderr)
    elif hasattr(error, "format_message"):  # typer's usage errors
        complain(error.format_message())
    else:
        raise error
    return 2
