"""Listening to a run's collision tests, and finding where two runs were answered differently."""

import sys
from collections.abc import Callable
from typing import Any

from midp.comparison.hooks import Hook
from midp.comparison.source_location import Place, Places
from midp.game import Sprite
from midp.phone import current


class Answers(list[object]):
    """For `Device.answers`: files each answer under the line of the game that asked."""

    def __init__(self) -> None:
        self.by_line: dict[Place, list[object]] = {}
        self._places = Places()

    def append(self, answer: object) -> None:
        self.by_line.setdefault(self._places.find(sys._getframe(1)), []).append(answer)

    def clear(self) -> None:
        self.by_line.clear()


def differing(ours: Answers, theirs: Answers) -> tuple[Place, object, object] | None:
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


def _collides_aloud(collides: Callable[..., bool], *arguments: Any, **named: Any) -> bool:
    answer = collides(*arguments, **named)
    answers = current().answers
    if answers is not None:
        answers.append(bool(answer))
    return answer


SPRITES = Hook(Sprite, "collidesWith", _collides_aloud)
