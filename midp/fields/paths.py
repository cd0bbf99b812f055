"""The syntax of a path to a value, such as `game.board[3][0]` or `scores["Ann"]`."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from midp.errors import InputError

Key = int | str | tuple[int, ...]

_NAME = r"(?:[^.\[:]|:\[*)+"  # A type's descriptor may follow a colon, as in `a:[I`.
_STEP = re.compile(rf"""(?:^|\.)({_NAME})|\[("(?:[^"\\]|\\.)*"|[^\[\]"]+)\]""")
MAX_DIGITS = 40  # of a whole number in brackets
_INTEGER = rf"-?[0-9]{{1,{MAX_DIGITS}}}"
_INTEGERS = re.compile(rf"{_INTEGER}(, ?{_INTEGER})*")


class Subscript(NamedTuple):
    """A step in square brackets. Any other step is a name."""

    key: Key

    def index_in(self, length: int) -> int | None:
        """The key, if it is the index of one of so many elements."""
        return self.key if isinstance(self.key, int) and 0 <= self.key < length else None

    def __str__(self) -> str:
        key = self.key
        if isinstance(key, str):
            return f"[{json.dumps(key, ensure_ascii=not key.isprintable())}]"
        return f"[{key if isinstance(key, int) else ','.join(map(str, key))}]"


Step = str | Subscript


def by_subscript(entries: Iterable[tuple[Key | None, Any]]) -> dict[str, Any]:
    """A table's values by their steps. Of entries whose keys are written alike, the first wins."""
    found: dict[str, Any] = {}
    for key, value in entries:
        if key is not None:
            found.setdefault(str(Subscript(key)), value)
    return found


def check_path(path: object) -> str:
    if not isinstance(path, str):
        raise TypeError(f'need a path such as "hero.x", not {type(path).__name__}')
    return path


@lru_cache(maxsize=256)
def split_path(path: str) -> tuple[Step, ...]:
    """A path's steps, of which the first is a name. Raises InputError if it is malformed."""
    path, at = path.strip(), 0
    steps: list[Step] = []
    while at < len(path) and (match := _STEP.match(path, at)):
        steps.append(match[1] or Subscript(_key(match[2])))
        at = match.end()
    if at < len(path) or not steps or path[0] in ".[":
        raise InputError("a path is names joined by dots, with indices in brackets: board.cells[3]")
    return tuple(steps)


def _key(text: str) -> Key:
    if _INTEGERS.fullmatch(text):
        numbers = tuple(map(int, text.split(",")))
        return numbers if len(numbers) > 1 else numbers[0]
    if text[0] != '"':  # A shell has taken the quotes off, or they are Python's.
        return text.strip("'")
    try:
        return str(json.loads(text))
    except ValueError:
        raise InputError("a key in double quotes has the escapes of JSON") from None
