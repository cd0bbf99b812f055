"""Finding which line of the game is running.

Code in midp or in the standard library counts as part of the game's line that called it.
"""

import os
import sys
import sysconfig
import traceback
from pathlib import Path
from types import CodeType, FrameType
from typing import NamedTuple

from midp.catalog import read_source
from midp.emulator.crashes import is_game_file
from midp.emulator.python.loader import PACKAGE
from midp.errors import InputError

_STDLIB_PREFIXES = (sysconfig.get_path("stdlib"), "<frozen")


class SourceLocation(NamedTuple):
    """A line of the game. `where` is its name in reports, such as "game.py:12"."""

    where: str
    path: str
    line: int

    def source(self) -> str:
        """The line's text, or "" for code that has no file."""
        try:
            return read_source(Path(self.path)).split("\n")[self.line - 1].strip()
        except (InputError, IndexError):
            return ""


def _is_game_code(frame: FrameType) -> bool:
    code = frame.f_code
    if code.co_qualname.startswith("__create_fn__"):  # a dataclass's generated method
        return False
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    if package in sys.stdlib_module_names and code.co_filename.startswith(_STDLIB_PREFIXES):
        return False
    return is_game_file(code.co_filename)


def _location(frame: FrameType, line: int | None = None) -> SourceLocation:
    path, line = frame.f_code.co_filename, line or frame.f_lineno
    if path == "<dynamic-code>":  # cloudpickle's file name for a class sent to a worker
        path = frame.f_globals.get("__file__") or path
    package = str(frame.f_globals.get("__package__")).split(".")
    folders = package[1:] if package[0] == PACKAGE else []
    return SourceLocation("/".join([*folders, f"{os.path.basename(path)}:{line}"]), path, line)


def raised_at(error: BaseException) -> str | None:
    """The `where` of the last of the game's lines in an exception's traceback."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [_location(frame, line).where for frame, line in frames if _is_game_code(frame)]
    return lines[-1] if lines else None


class SourceLocator:
    """Finds the game's line for a stack frame, with a cache by bytecode instruction."""

    def __init__(self) -> None:
        self._cache: dict[int, dict[int, SourceLocation] | None] = {}
        """By id(f_code), since code is slow to hash, then f_lasti. None if not the game's code."""
        self._kept_alive: list[CodeType] = []
        """The code objects in the cache, so that their ids are not reused."""

    def is_game_code(self, frame: FrameType) -> bool:
        key = id(frame.f_code)
        if key not in self._cache:
            self._kept_alive.append(frame.f_code)
            self._cache[key] = {} if _is_game_code(frame) else None
        return self._cache[key] is not None

    def find(self, frame: FrameType) -> SourceLocation:
        """The innermost line of the game on the stack, starting from `frame`."""
        while not self.is_game_code(frame) and frame.f_back:
            frame = frame.f_back
        by_instruction = self._cache[id(frame.f_code)]
        if by_instruction is None:
            return _location(frame)
        if frame.f_lasti not in by_instruction:
            by_instruction[frame.f_lasti] = _location(frame)
        return by_instruction[frame.f_lasti]
