"""Recording the results of a run's collision tests, and comparing them with another run's."""

import sys
from itertools import zip_longest
from typing import Any, Self

from midp.comparison.source_location import SourceLocation, SourceLocator
from midp.phone import Observer

Difference = tuple[SourceLocation, Any, Any]
"""The line of a test, its result in one log, and its result in the other."""


class CollisionLog(Observer):
    """The results of a run's collision tests, each with the line of the game that made it."""

    def __init__(self, locator: SourceLocator) -> None:
        self.tests: list[tuple[SourceLocation, object]] = []
        self._locator = locator

    def collision_tested(self, result: object) -> None:
        self.tests.append((self._locator.find_call(sys._getframe(1)), result))

    def first_difference(self, other: Self) -> Difference | None:
        """The first line whose results differ.

        If one run made more tests at a line than the other, only that line's hits are compared.
        """
        if self.tests == other.tests:
            return None
        ours, theirs = self._by_line(), other._by_line()
        for location in ours | theirs:
            left, right = ours.get(location, []), theirs.get(location, [])
            if len(left) != len(right):
                left, right = list(filter(_is_hit, left)), list(filter(_is_hit, right))
            for a, b in zip_longest(left, right):
                if a != b:
                    return location, a, b
        return None

    def first_differing_hit(self, other: Self) -> Difference | None:
        """For two builds, whose lines do not correspond: the hits are compared in their order."""
        ours, theirs = ([test for test in log.tests if _is_hit(test[1])] for log in (self, other))
        for (here, a), (there, b) in zip_longest(ours, theirs, fillvalue=(None, None)):
            if a != b and (location := here or there):
                return location, a, b
        return None

    def _by_line(self) -> dict[SourceLocation, list[object]]:
        found: dict[SourceLocation, list[object]] = {}
        for location, result in self.tests:
            found.setdefault(location, []).append(result)
        return found


def _is_hit(result: object) -> bool:
    return any(map(_is_hit, result)) if isinstance(result, tuple) else bool(result)
