"""What the commands print: results, notices, the progress bar, and errors with an exit status."""

import json
import logging
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from typing import Any

import typer

from midp.errors import InputError
from midp.util import notices
from midp.util.files import writing
from midp.util.text import escaped

_STANDARD_OUTPUT = "the standard output"


def print_line(text: str) -> None:
    """Print one line to stdout, escaping any character that the terminal's encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    with writing(_STANDARD_OUTPUT):
        print(escaped(text).encode(encoding, "backslashreplace").decode(encoding))


def print_error(text: object) -> None:
    with suppress(OSError):  # the terminal may have hung up
        print(f"midp: {escaped(text)}", file=sys.stderr)


def print_json(value: Any) -> None:
    with writing(_STANDARD_OUTPUT):
        print(json.dumps(value, allow_nan=False))


def flush_output() -> None:
    """Flush stdout before Python exits, so that a full disk can be reported in one line."""
    try:
        with writing(_STANDARD_OUTPUT):
            sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            sys.stdout.close()  # or Python would try again as it exits
        raise


class _NoticeHandler(logging.Handler):
    """Prints each notice once, although `midp compare` may run a game many times."""

    def __init__(self) -> None:
        super().__init__()
        self._printed: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (message := record.getMessage()) not in self._printed:
            self._printed.add(message)
            print_error(message)


def _stop_quietly(stop: Callable[[], None]) -> None:
    with suppress(OSError):  # the terminal may have hung up
        stop()


@contextmanager
def command_output(
    as_json: bool = False, unit: str = "frames"
) -> Iterator[Callable[[int, int], None]]:
    """The context for a command's work. Notices, and anything the game prints, go to stderr.

    Yields `progress(done, total)`, which shows a bar on a terminal once the job has taken 1.5
    seconds. If the game raises, its traceback is printed and the command exits with status 1.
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

    handler = _NoticeHandler()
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
    """Print one line about the error that stopped a command, and return the exit status."""
    if isinstance(error, KeyboardInterrupt | typer.Abort):
        print_error("interrupted")
        return 128 + getattr(error, "signal_number", signal.SIGINT)
    if isinstance(error, BrokenPipeError):
        return 0
    if isinstance(error, InputError):
        print_error(error)
    elif isinstance(error, OSError):
        print_error(f"{error.filename or 'cannot continue'}: {error.strerror or error}")
    elif type(error).__name__ == "NoArgsIsHelpError":
        print(error, file=sys.stderr)
    elif hasattr(error, "format_message"):  # typer's usage errors
        print_error(error.format_message())
    else:
        raise error
    return 2


def short_json(value: object, width: int) -> str:
    """A plain value as JSON, cut to `width` characters."""
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= width else f"{text[: width - 3]}..."
