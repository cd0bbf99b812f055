"""Listing every plain value that a game can reach, each by its shortest path."""

import enum
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from midp.arithmetic import Fixed
from midp.util.notices import notice

MAX_DEPTH = 500
"""The most steps in a path. Without it, a linked list's paths would grow as its length squared."""
MAX_VALUES = 2_000_000
_MAX_CHARACTERS = 200_000_000  # in all the paths together
_NESTED_LIMIT_FACTOR = 8
"""An array of arrays has this many times the limit on elements, which its rows share equally."""
PLAIN = (int, float, str, Fixed, Fraction, enum.Enum)

Named = tuple[str, Any]  # a path or one step of it, and the value that it leads to


class Contents(NamedTuple):
    """What an object holds. A step is as it is written: ".x" or '["Ann"]'."""

    members: Iterable[Named] = ()
    elements: Sequence[Any] = ()


ContentsOf = Callable[[Any, int], Contents]
"""Takes an object, and how many of its elements to give at most."""


def is_plain(value: object) -> bool:
    """Whether it is a number, a boolean or text. `isinstance` could run a proxy's code."""
    return issubclass(type(value), PLAIN)


def list_values(
    roots: Iterable[Iterable[Named]], contents_of: ContentsOf, max_elements: int
) -> dict[str, Any]:
    """The plain values by path. `roots` has groups of paths to start from.

    An object is listed once: from the first group that reaches it, by the path with the fewest
    steps, and among those by the first. So it keeps its path whatever the later groups hold.
    """
    found: dict[str, Any] = {}
    characters = 0
    for path, value in _breadth_first(roots, contents_of, max_elements):
        characters += len(path)
        if len(found) >= MAX_VALUES or characters > _MAX_CHARACTERS:
            notice(f"the game has too many values to list: these are the first {len(found):,}")
            break
        if is_plain(value):
            found[path] = value
    return found


def _breadth_first(
    roots: Iterable[Iterable[Named]], contents_of: ContentsOf, max_elements: int
) -> Iterator[Named]:
    seen: dict[int, Any] = {}  # holding the objects keeps their ids from being reused
    whole_share = max_elements * _NESTED_LIMIT_FACTOR
    for group in roots:
        # Each entry has a path, the values under it, their depth, and
        # how many elements each may list in all.
        queue: deque[tuple[str, Iterable[Named], int, int]] = deque([("", group, 1, whole_share)])
        while queue:
            prefix, values, depth, share = queue.popleft()
            for step, value in values:
                if value is None or id(value) in seen:
                    continue
                path = prefix + step
                yield path, value
                if is_plain(value) or depth == MAX_DEPTH:
                    continue
                seen[id(value)] = value
                members, elements = contents_of(value, min(max_elements, share))
                queue.append((path, members, depth + 1, whole_share))
                if elements:
                    indexed = ((f"[{index}]", item) for index, item in enumerate(elements))
                    queue.append((path, indexed, depth + 1, max(share // len(elements), 1)))
