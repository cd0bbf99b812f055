"""Which line of the game is running. Work in midp or in Python's library is its caller's."""

import os
import sys
import sysconfig
import traceback
from pathlib import Path
from types import CodeType, FrameType
from typing import NamedTuple

from midp.catalog import BUNDLED, read_source
from midp.emulator.python.loader import PACKAGE
from midp.errors import InputError

_OURS = Path(__file__).resolve().parent.parent
_STANDARD = (sysconfig.get_path("stdlib"), "<frozen")


class Place(NamedTuple):
    where: str  # "game.py:12"
    path: str
    line: int

    def source(self) -> str:
        """The line's text, or nothing for code that has no file."""
        try:
            return read_source(Path(self.path)).split("\n")[self.line - 1].strip()
        except (InputError, IndexError):
            return ""


def _is_the_games(frame: FrameType) -> bool:
    code = frame.f_code
    if code.co_qualname.startswith("__create_fn__"):  # a dataclass's generated method
        return False
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    if package in sys.stdlib_module_names and code.co_filename.startswith(_STANDARD):
        return False
    path = Path(os.path.realpath(code.co_filename))
    return path.is_relative_to(BUNDLED) or not path.is_relative_to(_OURS)


def _place(frame: FrameType, line: int | None = None) -> Place:
    path, line = frame.f_code.co_filename, line or frame.f_lineno
    if path == "<dynamic-code>":  # what cloudpickle calls a class that it has sent to a worker
        path = frame.f_globals.get("__file__") or path
    package = str(frame.f_globals.get("__package__")).split(".")
    folders = package[1:] if package[0] == PACKAGE else []
    return Place("/".join([*folders, f"{os.path.basename(path)}:{line}"]), path, line)


def raised_at(error: BaseException) -> str | None:
    """The last of the game's lines in a traceback."""
    frames = list(traceback.walk_tb(error.__traceback__))
    theirs = [_place(frame, line).where for frame, line in frames if _is_the_games(frame)]
    return theirs[-1] if theirs else None


class Places:
    """Finds the game's line from a stack frame, and remembers it by instruction."""

    def __init__(self) -> None:
        # By id, since a code object is slow to hash. None for code that is not the game's.
        self._known: dict[int, dict[int, Place] | None] = {}
        self._alive: list[CodeType] = []

    def is_the_games(self, frame: FrameType) -> bool:
        key = id(frame.f_code)
        if key not in self._known:
            self._alive.append(frame.f_code)
            self._known[key] = {} if _is_the_games(frame) else None
        return self._known[key] is not None

    def find(self, frame: FrameType) -> Place:
        while not self.is_the_games(frame) and frame.f_back:
            frame = frame.f_back
        known = self._known[id(frame.f_code)]
        if known is None:
            return _place(frame)
        if frame.f_lasti not in known:
            known[frame.f_lasti] = _place(frame)
        return known[frame.f_lasti]
