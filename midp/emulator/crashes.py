"""A game's exception reaches the caller unchanged, but marked with the number of the frame."""

import contextlib
import os
import traceback
from itertools import dropwhile
from pathlib import Path

from midp.catalog import BUNDLED
from midp.util import interrupts

_MIDP_FOLDER = Path(__file__).resolve().parent.parent


def mark_crash(error: BaseException, frame: int, starting: bool = False) -> None:
    if not interrupts.caused(error) and crash_frame(error) is None:
        error._midp_frame = frame  # type: ignore[attr-defined]
        error.add_note(f"The game raised this {'before' if starting else 'in'} frame {frame}.")


def crash_frame(error: BaseException) -> int | None:
    """The frame in which a game raised this; None if it did not come from a game."""
    return getattr(error, "_midp_frame", None)


def is_game_file(filename: str) -> bool:
    """Whether a source file is outside midp itself. The bundled games count as outside."""
    path = Path(os.path.realpath(filename))
    return path.is_relative_to(BUNDLED) or not path.is_relative_to(_MIDP_FOLDER)


def game_traceback(error: BaseException) -> str:
    """The traceback with only the game's own lines, if it has any."""
    report = traceback.TracebackException.from_exception(error)
    midp_lines = [at for at, line in enumerate(report.stack) if not is_game_file(line.filename)]
    from_midp_on = report.stack[midp_lines[0] if midp_lines else 0 :]
    lines = (line for line in from_midp_on if is_game_file(line.filename))
    report.stack[:] = dropwhile(lambda line: line.filename == contextlib.__file__, lines)
    return "".join(report.format())
