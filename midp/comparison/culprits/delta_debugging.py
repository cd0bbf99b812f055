"""Delta debugging: narrowing a list of suspects down to a few that suffice."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def minimize(
    suspects: Sequence[Item], suffices: Callable[[list[Item]], bool], most: int
) -> list[Item] | None:
    """A subset that suffices, and from which no item can be dropped. None if it exceeds `most`.

    All of `suspects` must suffice, and none must not. Earlier ones are preferred. Each round finds
    the shortest prefix that suffices together with the items found so far, and its last item is
    needed. Errors can cancel, so a larger set may fail where a smaller one suffices. Therefore
    only sets that have been seen to suffice are kept.
    """
    needed: list[Item] = []
    rest = list(suspects)
    while not suffices(needed):
        if len(needed) == most:
            return None
        length = _shortest_prefix(len(rest), lambda count: suffices(rest[:count] + needed))  # noqa: B023
        needed, rest = [rest[length - 1], *needed], rest[: length - 1]
    return _without_needless(needed, suffices)


def _without_needless(items: list[Item], suffices: Callable[[list[Item]], bool]) -> list[Item]:
    for dropped in items:
        if suffices(fewer := [it for it in items if it != dropped]):
            return _without_needless(fewer, suffices)
    return items


def _shortest_prefix(longest: int, suffices: Callable[[int], bool]) -> int:
    """Try 1, 2, 4 and so on, since the suspects are ranked, and then bisect."""
    low, high = 0, 1
    while high < longest and not suffices(high):
        low, high = high, 2 * high
    high = min(high, longest)
    return bisect_left(range(high), True, low + 1, key=suffices) if low + 1 < high else high
