"""Finding which line of the game is running.

Code in midp, numpy or the standard library counts as part of the game's line that called it.
"""

import os
import sys
import sysconfig
import traceback
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, NamedTuple

from midp.catalog import read_source
from midp.emulator.crashes import is_game_file
from midp.emulator.python.loader import PACKAGE
from midp.errors import InputError

_STDLIB_PREFIXES = (sysconfig.get_path("stdlib"), "<frozen")
_COMPREHENSIONS = tuple(
    f".<locals>.<{kind}>" for kind in ("listcomp", "dictcomp", "setcomp", "genexpr")
)
_MAX_CALLERS = 4
_OUTSIDE_THE_GAME = ("midp.emulator.", "midp.arithmetic.recipe")
"""The modules that call a game: to run it, and to evaluate a constant of `midp.num`."""


class SourceLocation(NamedTuple):
    """A line of the game. `where` is its name in reports, such as "game.py:12"."""

    where: str
    path: str
    line: int
    method: str = ""  # in a jar, whose sources are seldom at hand

    @property
    def order(self) -> tuple[str, int]:
        """A sort key: by file or method, then by line or offset."""
        return self.where.rstrip("0123456789"), self.line

    def source(self) -> str:
        """The line's text. Without a file, the name of a jar's method, or else ""."""
        with suppress(InputError, IndexError):
            if self.path:
                return read_source(Path(self.path)).split("\n")[self.line - 1].strip()
        return self.method


NOWHERE = SourceLocation("", "", 0)
"""For numbers that are made while none of the game's code is running."""
Callers = tuple[SourceLocation, ...]


class Call(NamedTuple):
    """One of the game's functions on the stack."""

    location: SourceLocation
    owner: str  # its class, or "" for a plain function
    paints: bool  # whether it is one that only shows the game, such as `paint`


def _is_game_code(frame: FrameType) -> bool:
    code = frame.f_code
    if code.co_qualname.startswith("__create_fn__"):  # a dataclass's generated method
        return False
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    if package == "numpy":
        return False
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
            self._cache[key] = {} if self._belongs_to_game(frame) else None
        return self._cache[key] is not None

    def _belongs_to_game(self, frame: FrameType) -> bool:
        return _is_game_code(frame)

    def _location(self, frame: FrameType) -> SourceLocation:
        return _location(frame)

    def find(self, frame: FrameType) -> SourceLocation:
        """The innermost line of the game on the stack, starting from `frame`."""
        while not self.is_game_code(frame) and frame.f_back:
            frame = frame.f_back
        by_instruction = self._cache[id(frame.f_code)]
        if by_instruction is None:
            return NOWHERE
        if frame.f_lasti not in by_instruction:
            by_instruction[frame.f_lasti] = self._location(frame)
        return by_instruction[frame.f_lasti]

    def find_call(self, frame: FrameType) -> SourceLocation:
        """`find` for a call into midp's library, which a jar may make from native code."""
        return self.find(frame)

    def uncaught_at(self, error: Mapping[str, Any]) -> str | None:
        """The `where` of one of the back end's `errors`, which only a jar has."""
        return None

    def stack(self, frame: FrameType | None) -> Iterator[Call]:
        """The game's functions on the stack, innermost first."""
        enclosing = None  # A comprehension is part of its function's line, and not called by it.
        while frame and not str(frame.f_globals.get("__name__")).startswith(_OUTSIDE_THE_GAME):
            if self.is_game_code(frame):
                name = own_name = frame.f_code.co_qualname
                while name.endswith(_COMPREHENSIONS):
                    name = name.rpartition(".<locals>")[0]
                if name != enclosing:
                    location, (owner, _, function) = self.find(frame), name.rpartition(".")
                    paints = bool(owner) and function in ("paint", "watch")
                    yield Call(location, owner, paints)
                enclosing = name if name != own_name else None
            frame = frame.f_back

    def callers(self, frame: FrameType) -> Callers:
        """The lines that called the running one, up to the first in a method of another class."""
        stack, found = self.stack(frame), []
        running = next(stack, None)
        for call in stack:
            found.append(call.location)
            if len(found) == _MAX_CALLERS or not running or call.owner not in ("", running.owner):
                break
        return tuple(found)

    def is_painting(self, frame: FrameType) -> bool:
        """Whether the game is only showing itself, so that what it decides changes no outcome."""
        return any(call.paints for call in self.stack(frame))
