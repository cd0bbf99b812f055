"""The frame's coming events: a binary heap, ordered by time, then ball, then what it meets."""

from midp.physics.layout import CONTACT_COUNT, EVENTS, FULL, Array, Workspace
from midp.physics.units import Value, leaf


@leaf
def contacts_so_far(bodies: Array, i: int, j: int) -> Value:
    """An event is stale if this has grown since it was foreseen."""
    return bodies[i, CONTACT_COUNT] + (bodies[j, CONTACT_COUNT] if j >= 0 else 0)


@leaf
def _before(events: Array, a: int, b: int) -> bool:
    for column in range(3):
        if events[a, column] != events[b, column]:
            return bool(events[a, column] < events[b, column])
    return False


@leaf
def _swap(events: Array, a: int, b: int) -> None:
    for column in range(4):
        events[a, column], events[b, column] = events[b, column], events[a, column]


@leaf
def push(space: Workspace, time: Value, i: int, j: int) -> None:
    events, at = space.events, space.tally[EVENTS]
    if at == len(events):
        space.tally[FULL] = 1
        return
    space.tally[EVENTS] += 1
    events[at, 0], events[at, 1], events[at, 2] = time, i, j
    events[at, 3] = contacts_so_far(space.bodies, i, j)
    while at > 0 and _before(events, at, (at - 1) >> 1):
        _swap(events, at, (at - 1) >> 1)
        at = (at - 1) >> 1


@leaf
def pop(space: Workspace) -> tuple[Value, int, int, bool]:
    """Take the first event: its time, its two bodies, and whether it still stands."""
    space.tally[EVENTS] -= 1
    events, last, at = space.events, space.tally[EVENTS], 0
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
    return events[last, 0], i, j, events[last, 3] == contacts_so_far(space.bodies, i, j)
