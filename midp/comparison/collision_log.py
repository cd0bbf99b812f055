"""Listening to a run's collision tests, and finding where two runs were answered differently."""

import sys

from midp.comparison.source_location import Place, Places
from midp.phone import Observer


class CollisionLog(Observer):
    """The results of a run's collision tests, by the line of the game that made each test."""

    def __init__(self) -> None:
        self.by_line: dict[Place, list[object]] = {}
        self._places = Places()

    def collision_tested(self, result: object) -> None:
        self.by_line.setdefault(self._places.find(sys._getframe(1)), []).append(result)


def differing(ours: CollisionLog, theirs: CollisionLog) -> tuple[Place, object, object] | None:
    """The first line with different answers. A miss that only one run asked about is not one."""
    if ours.by_line == theirs.by_line:
        return None
    for place in ours.by_line | theirs.by_line:
        left, right = ours.by_line.get(place, []), theirs.by_line.get(place, [])
        if len(left) != len(right):
            left, right = list(filter(_is_hit, left)), list(filter(_is_hit, right))
        for a, b in zip([*left, None], [*right, None], strict=False):
            if a != b:
                return place, a, b
    return None


def _is_hit(answer: object) -> bool:
    return any(map(_is_hit, answer)) if isinstance(answer, tuple) else bool(answer)
