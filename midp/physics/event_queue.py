"""The contacts predicted for the rest of the frame: a binary heap of events.

Events are ordered by time, then by the ball's row, then by the other body's row or the wall. An
event is never removed early. It becomes stale when either body has another contact first.
"""

from midp.kernels.jit import subkernel
from midp.physics.arrays import CONTACT_COUNT, EVENTS, FULL, Scalars, Workspace
from midp.physics.units import Scalar


@subkernel
def _contact_total(bodies: Scalars, i: int, j: int) -> Scalar:
    """The contacts that i and j have had in this frame. If this grows, their event is stale."""
    return bodies[i, CONTACT_COUNT] + (bodies[j, CONTACT_COUNT] if j >= 0 else 0)


@subkernel
def _before(events: Scalars, a: int, b: int) -> bool:
    for column in range(3):
        if events[a, column] != events[b, column]:
            return bool(events[a, column] < events[b, column])
    return False


@subkernel
def _swap(events: Scalars, a: int, b: int) -> None:
    for column in range(4):
        events[a, column], events[b, column] = events[b, column], events[a, column]


@subkernel
def push(work: Workspace, time: Scalar, i: int, j: int) -> None:
    """Queue a contact of ball i with body or wall j. If the heap has no room, set FULL instead."""
    events, at = work.events, work.counters[EVENTS]
    if at == len(events):
        work.counters[FULL] = 1
        return
    work.counters[EVENTS] += 1
    events[at, 0], events[at, 1], events[at, 2] = time, i, j
    events[at, 3] = _contact_total(work.bodies, i, j)
    while at > 0 and _before(events, at, (at - 1) >> 1):
        _swap(events, at, (at - 1) >> 1)
        at = (at - 1) >> 1


@subkernel
def pop(work: Workspace) -> tuple[Scalar, int, int, bool]:
    """Remove the earliest event. Returns its time, its two bodies, and False if it is stale."""
    work.counters[EVENTS] -= 1
    events, last, at = work.events, work.counters[EVENTS], 0
    _swap(events, at, last)
    while 2 * at + 1 < last:
        child = 2 * at + 1
        if child + 1 < last and _before(events, child + 1, child):
            child += 1
        if not _before(events, child, at):
            break
        _swap(events, at, child)
        at = child
    i, j = int(events[last, 1]), int(events[last, 2])
    return events[last, 0], i, j, events[last, 3] == _contact_total(work.bodies, i, j)
