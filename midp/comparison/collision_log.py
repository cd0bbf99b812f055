"""Recording the results of a run's collision tests, and comparing them with another run's."""

import sys
from typing import Any, Self

from midp.comparison.source_location import SourceLocation, SourceLocator
from midp.phone import Observer


class CollisionLog(Observer):
    """The results of a run's collision tests, by the line of the game that made each test."""

    def __init__(self) -> None:
        self.by_line: dict[SourceLocation, list[object]] = {}
        self._locator = SourceLocator()

    def collision_tested(self, result: object) -> None:
        self.by_line.setdefault(self._locator.find(sys._getframe(1)), []).append(result)

    def first_difference(self, other: Self) -> tuple[SourceLocation, Any, Any] | None:
        """The first line whose results differ, with this log's result and the other's.

        If one run made more tests at a line than the other, only that line's hits are compared.
        """
        if self.by_line == other.by_line:
            return None
        for location in self.by_line | other.by_line:
            left, right = self.by_line.get(location, []), other.by_line.get(location, [])
            if len(left) != len(right):
                left, right = list(filter(_is_hit, left)), list(filter(_is_hit, right))
            for a, b in zip([*left, None], [*right, None], strict=False):
                if a != b:
                    return location, a, b
        return None


def _is_hit(result: object) -> bool:
    return any(map(_is_hit, result)) if isinstance(result, tuple) else bool(result)
