"""Counting what a call does, so that it can be charged to virtual time and cannot run for long.

    with Work() as work:
        graphics.render(world)
    work.counts[Step.PIXEL]

Counts follow from the scene and the call alone. They never depend on what happens to be cached,
since caches are not part of a save state.
"""

from contextvars import ContextVar
from enum import IntEnum

from midp.errors import IllegalStateException


class Step(IntEnum):
    OBJECT = 0
    """An object that is visited, made or updated, or a product of matrices."""
    VALUE = 1
    """A number or a reference that is handled by itself, in Python."""
    BYTE = 2
    """A byte that is copied or converted in bulk."""
    DRAW = 3
    """A submesh or a sprite that is set up for drawing or picking."""
    VERTEX = 4
    """A vertex that is transformed: once to be drawn, and once for each bone or morph target."""
    LIGHT = 5
    """One light on one vertex."""
    TRIANGLE = 6
    """A triangle that is culled, drawn or tested against a ray."""
    PIXEL = 7
    """A pixel that a triangle or a sprite covers, whether or not it is hidden."""


MOST_IN_ONE_CALL = {
    Step.OBJECT: 200_000,
    Step.VALUE: 4_000_000,
    Step.BYTE: 256_000_000,
    Step.DRAW: 30_000,
    Step.VERTEX: 8_000_000,
    Step.LIGHT: 8_000_000,
    Step.TRIANGLE: 2_000_000,
    Step.PIXEL: 40_000_000,
}
"""Each takes the host a second or two at most, and is far more than a game's frame needs."""


class Work:
    """The steps that are counted inside a `with` block."""

    __slots__ = ("_token", "counts")

    def __init__(self) -> None:
        self.counts = [0] * len(MOST_IN_ONE_CALL)

    def __enter__(self) -> "Work":
        self._token = _current.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _current.reset(self._token)


_current: ContextVar[Work | None] = ContextVar("work", default=None)


def count(step: Step, amount: int = 1) -> None:
    """Count steps, if possible before taking them. Raises once a call has taken too many."""
    if work := _current.get():
        work.counts[step] += amount
        if work.counts[step] > (most := MOST_IN_ONE_CALL[step]):
            work.counts[step] = most
            raise IllegalStateException(
                f"the scene is too large for a phone: one call may take {most:,} steps "
                f"of the kind {step.name.lower()}"
            )


def remaining(step: Step) -> int:
    """How many more steps this call may take, for a kernel that counts as it goes."""
    work = _current.get()
    return MOST_IN_ONE_CALL[step] - (work.counts[step] if work else 0)
