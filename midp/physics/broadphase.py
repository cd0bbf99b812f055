"""Finding what each ball will meet in the rest of the frame: sort and sweep.

Each body has a box round its path, in a slot. Slots are sorted once a frame along the table's
longer side, so the boxes that can meet a given one lie in a short run of slots. A deflected ball
keeps its slot, and the workspace notes how far any box has strayed from where it was sorted.

All this affects only speed. Boxes are rough, in 32,768ths of the longer side, but each pair that
they let through is tried exactly, and the queue puts the results in order.
"""

import numpy as np

from midp.physics.event_queue import push
from midp.physics.geometry import NEVER, contact_time, offset, relative, wall_time
from midp.physics.layout import (
    AHEAD,
    BALL,
    BEHIND,
    BLOCK,
    BOTTOM_WALL,
    HEIGHT,
    KIND,
    LEFT_WALL,
    POCKET,
    POCKETED,
    RADIUS,
    RIGHT_WALL,
    SLACK,
    TIME,
    TOP_WALL,
    VX,
    VY,
    WIDTH,
    H,
    W,
    Workspace,
    X,
    Y,
)
from midp.physics.units import ONE, Value, inlined, leaf, length, lowest_bit, times

OVERLAP = -1  # in place of an event's time: these two must be pushed apart before the frame

# A box is four 15-bit fields of an int64, each under a guard bit. From the lowest: its start along
# the longer side, its start across, then its two ends, counted back from _LAST.
_LAST = 0x7FFF
_GUARDS = np.uint64(0x8000_8000_8000_8000)


@leaf
def _foresee(space: Workspace, i: int, j: int, separating: bool) -> None:
    """Queue the meeting of two bodies, if they meet."""
    bodies = space.bodies
    if (bodies[j, KIND], j) < (bodies[i, KIND], i):
        i, j = j, i
    if bodies[i, KIND] != BALL or bodies[j, KIND] == POCKETED:
        return
    now = max(bodies[i, TIME], bodies[j, TIME])
    x, y = relative(bodies, i, j, now)
    if bodies[j, KIND] == POCKET:
        reach = bodies[j, RADIUS]
        if length(x, y) < reach:
            push(space, now, i, j)
            return
    else:
        reach = bodies[i, RADIUS] + bodies[j, RADIUS]
        dx, dy = offset(x, y, bodies[j, W], bodies[j, H])
        if separating and length(dx, dy) < reach - space.rules[SLACK]:
            push(space, OVERLAP, i, j)
            return
    time = now + contact_time(bodies, i, j, x, y, reach)
    if time < ONE:
        push(space, time, i, j)


@inlined
def _scale(space: Workspace) -> float:
    return float(_LAST / max(space.rules[WIDTH], space.rules[HEIGHT]))


@inlined
def _rough(place: Value, scale: float) -> int:
    return max(0, min(int(place * scale), _LAST))


@inlined
def _path_box(space: Workspace, i: int, scale: float) -> int:
    """Box a body's path as far as the frame's end or a wall, and queue the wall."""
    bodies, width, height = space.bodies, space.rules[WIDTH], space.rules[HEIGHT]
    x, y, vx, vy = bodies[i, X], bodies[i, Y], bodies[i, VX], bodies[i, VY]
    radius, now = bodies[i, RADIUS], bodies[i, TIME]
    span = ONE - now
    across = down = NEVER
    if min(x + vx, y + vy, width - x - vx, height - y - vy) < radius:
        across, down = wall_time(x, vx, radius, width), wall_time(y, vy, radius, height)
    if min(across, down) < span:
        span = min(across, down)
        if across <= down:
            push(space, now + span, i, RIGHT_WALL if vx > 0 else LEFT_WALL)
        else:
            push(space, now + span, i, BOTTOM_WALL if vy > 0 else TOP_WALL)
    if span != ONE:
        vx, vy = times(vx, span), times(vy, span)
    end_x, end_y = x + vx + bodies[i, W], y + vy + bodies[i, H]
    left, right = min(x, end_x) - radius, max(x, end_x) + radius
    top, bottom = min(y, end_y) - radius, max(y, end_y) + radius
    columns = _rough(left, scale) | (_LAST - _rough(right, scale)) << 32
    rows = _rough(top, scale) | (_LAST - _rough(bottom, scale)) << 32
    return columns | rows << 16 if width > height else rows | columns << 16


@inlined
def _extent(box: int) -> tuple[int, int]:
    """A box's start and end along the table's longer side."""
    return box & _LAST, _LAST - (box >> 32 & _LAST)


@inlined
def _bin(space: Workspace, along: int) -> int:
    """There are as many bins as bodies, each an equal stretch of the longer side."""
    return along * len(space.bodies) >> 15


@inlined
def _try_slots(space: Workspace, slot: int, first: int, stop: int, separating: bool) -> None:
    """Try one slot's body against each in first..stop whose box meets its own."""
    boxes = space.boxes
    # Two boxes meet if none of one's fields exceeds the same field of this. One subtraction
    # compares all four: a field that is exceeded borrows its guard bit.
    limits = np.uint64(~(boxes[slot] >> 32 | (boxes[slot] & 0xFFFF_FFFF) << 32))
    for block in range(first, stop, BLOCK):
        # Whole blocks, so that the loop's end is predictable: a mispredicted branch costs as
        # much as the block.
        met = 0
        for k in range(BLOCK):
            margins = limits - np.uint64(boxes[np.uint64(block + k)])
            met |= (margins & _GUARDS == _GUARDS) << k
        while met:
            other = block + lowest_bit(met)
            met &= met - 1
            if other != slot and other < stop:
                _foresee(space, space.order[slot], space.order[other], separating)


@leaf
def search_all(space: Workspace, separating: bool) -> None:
    """Sort the bodies into slots, and queue what each will meet."""
    boxes, unsorted, bins = space.boxes, space.unsorted, space.bins
    count, longest, scale = len(space.bodies), 0, _scale(space)
    bins.fill(0)
    for i in range(count):
        unsorted[i] = _path_box(space, i, scale)
        start, end = _extent(unsorted[i])
        longest = max(longest, end - start)
    space.tally[AHEAD], space.tally[BEHIND] = longest, 0
    for i in range(count):
        bins[_bin(space, unsorted[i] & _LAST)] += 1
    total = 0
    for k in range(count + 1):
        bins[k] = total = total + bins[k]
    for i in range(count):  # counting down leaves each bin's first slot in `bins`
        k = _bin(space, unsorted[i] & _LAST)
        space.slots[i] = bins[k] = slot = bins[k] - 1
        space.order[slot], boxes[slot] = i, unsorted[i]
    for slot in range(count):
        _, end = _extent(boxes[slot])
        _try_slots(space, slot, slot + 1, bins[_bin(space, end) + 1], separating)


@leaf
def search_again(space: Workspace, i: int) -> None:
    """Queue what a deflected ball will now meet."""
    tally, slot = space.tally, space.slots[i]
    space.boxes[slot] = _path_box(space, i, _scale(space))
    (start, end), (sorted_at, _) = _extent(space.boxes[slot]), _extent(space.unsorted[i])
    tally[AHEAD] = max(tally[AHEAD], end - sorted_at)
    tally[BEHIND] = max(tally[BEHIND], sorted_at - start)
    first = space.bins[_bin(space, max(start - tally[AHEAD], 0))]
    stop = space.bins[_bin(space, min(end + tally[BEHIND], _LAST)) + 1]
    _try_slots(space, slot, first, stop, False)
