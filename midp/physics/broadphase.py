"""The broad phase: finding the contacts that each ball may have in the rest of the frame.

The method is sort and sweep. Each body has an axis-aligned bounding box (AABB) around its path.
Once a frame the AABBs are sorted into slots, by a counting sort on where they start along the
table's longer side. So the AABBs that can overlap a given one lie in a short run of slots. A
deflected ball gets a new AABB but keeps its slot, and the counters AHEAD and BEHIND record how far
any AABB extends from the position it was sorted by.

An AABB is packed into an int64 as four 15-bit fields, each with a guard bit above it. From the
lowest, they are its start along the longer side, its start along the shorter side, and then its two
ends, each subtracted from _FIELD_MAX. The unit is a 32,768th of the longer side.

None of this affects results, only speed. AABBs are coarse, but each pair whose AABBs overlap is
then tested exactly, and the event queue puts the contacts in order.
"""

import numpy as np

from midp.kernels.jit import inlined, subkernel
from midp.physics.arrays import (
    AHEAD,
    BALL,
    BEHIND,
    BOTTOM_WALL,
    HEIGHT,
    KIND,
    LEFT_WALL,
    POCKET,
    POCKETED,
    RADIUS,
    RIGHT_WALL,
    SLACK,
    SLOT_BATCH,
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
from midp.physics.event_queue import push
from midp.physics.geometry import NEVER, displacement, rect_offset, time_of_impact, time_to_wall
from midp.physics.units import ONE, Scalar, length, lowest_bit, mul

OVERLAP = -1
"""As an event's time, this marks two bodies that must be pushed apart before anything moves."""

_FIELD_MAX = 0x7FFF
_GUARD_BITS = np.uint64(0x8000_8000_8000_8000)


@subkernel
def _test_pair(work: Workspace, i: int, j: int, separating: bool) -> None:
    """The narrow phase: queue the contact of two bodies, if they have one in this frame.

    With `separating`, bodies that already overlap get an OVERLAP event instead.
    """
    bodies = work.bodies
    if (bodies[j, KIND], j) < (bodies[i, KIND], i):
        i, j = j, i
    if bodies[i, KIND] != BALL or bodies[j, KIND] == POCKETED:
        return
    now = max(bodies[i, TIME], bodies[j, TIME])
    x, y = displacement(bodies, i, j, now)
    if bodies[j, KIND] == POCKET:
        reach = bodies[j, RADIUS]
        if length(x, y) < reach:
            push(work, now, i, j)
            return
    else:
        reach = bodies[i, RADIUS] + bodies[j, RADIUS]
        dx, dy = rect_offset(x, y, bodies[j, W], bodies[j, H])
        if separating and length(dx, dy) < reach - work.rules[SLACK]:
            push(work, OVERLAP, i, j)
            return
    time = now + time_of_impact(bodies, i, j, x, y, reach)
    if time < ONE:
        push(work, time, i, j)


@inlined
def _aabb_scale(work: Workspace) -> float:
    """The factor from the table's units to an AABB's."""
    return float(_FIELD_MAX / max(work.rules[WIDTH], work.rules[HEIGHT]))


@inlined
def _coarse(coordinate: Scalar, scale: float) -> int:
    """A coordinate in an AABB's units, clamped to the table."""
    return max(0, min(int(coordinate * scale), _FIELD_MAX))


@inlined
def _swept_aabb(work: Workspace, i: int, scale: float) -> int:
    """The AABB of body i's path up to the frame's end or a wall. Queues the wall contact too."""
    bodies, width, height = work.bodies, work.rules[WIDTH], work.rules[HEIGHT]
    x, y, vx, vy = bodies[i, X], bodies[i, Y], bodies[i, VX], bodies[i, VY]
    radius, now = bodies[i, RADIUS], bodies[i, TIME]
    duration = ONE - now
    time_x = time_y = NEVER
    if min(x + vx, y + vy, width - x - vx, height - y - vy) < radius:
        time_x, time_y = time_to_wall(x, vx, radius, width), time_to_wall(y, vy, radius, height)
    if min(time_x, time_y) < duration:
        duration = min(time_x, time_y)
        if time_x <= time_y:
            push(work, now + duration, i, RIGHT_WALL if vx > 0 else LEFT_WALL)
        else:
            push(work, now + duration, i, BOTTOM_WALL if vy > 0 else TOP_WALL)
    if duration != ONE:
        vx, vy = mul(vx, duration), mul(vy, duration)
    end_x, end_y = x + vx + bodies[i, W], y + vy + bodies[i, H]
    left, right = min(x, end_x) - radius, max(x, end_x) + radius
    top, bottom = min(y, end_y) - radius, max(y, end_y) + radius
    x_fields = _coarse(left, scale) | (_FIELD_MAX - _coarse(right, scale)) << 32
    y_fields = _coarse(top, scale) | (_FIELD_MAX - _coarse(bottom, scale)) << 32
    return x_fields | y_fields << 16 if width > height else y_fields | x_fields << 16


@inlined
def _extent(aabb: int) -> tuple[int, int]:
    """An AABB's start and end along the table's longer side."""
    return aabb & _FIELD_MAX, _FIELD_MAX - (aabb >> 32 & _FIELD_MAX)


@inlined
def _bin(work: Workspace, coordinate: int) -> int:
    """The counting sort's bin. The longer side is cut into one equal bin for each body."""
    return coordinate * len(work.bodies) >> 15


@inlined
def _test_slots(work: Workspace, slot: int, first: int, stop: int, separating: bool) -> None:
    """Test the body in `slot` against each in slots first..stop whose AABB overlaps its own."""
    aabbs = work.aabbs
    # Two AABBs overlap if no field of the other exceeds the same field of `limits`. One subtraction
    # compares all four fields: where one is exceeded, the subtraction borrows its guard bit.
    limits = np.uint64(~(aabbs[slot] >> 32 | (aabbs[slot] & 0xFFFF_FFFF) << 32))
    for batch in range(first, stop, SLOT_BATCH):
        # Always test a whole batch, so that the CPU can predict where this loop ends. One
        # mispredicted branch costs as much as a batch.
        overlaps = 0
        for k in range(SLOT_BATCH):
            margins = limits - np.uint64(aabbs[np.uint64(batch + k)])
            overlaps |= (margins & _GUARD_BITS == _GUARD_BITS) << k
        while overlaps:
            other = batch + lowest_bit(overlaps)
            overlaps &= overlaps - 1
            if other != slot and other < stop:
                _test_pair(work, work.order[slot], work.order[other], separating)


@subkernel
def find_all_events(work: Workspace, separating: bool) -> None:
    """Sort the bodies into slots, and queue every contact that their current paths lead to."""
    aabbs, first_aabbs, bins = work.aabbs, work.first_aabbs, work.bins
    count, longest, scale = len(work.bodies), 0, _aabb_scale(work)
    bins.fill(0)
    for i in range(count):
        first_aabbs[i] = _swept_aabb(work, i, scale)
        start, end = _extent(first_aabbs[i])
        longest = max(longest, end - start)
    work.counters[AHEAD], work.counters[BEHIND] = longest, 0
    for i in range(count):
        bins[_bin(work, first_aabbs[i] & _FIELD_MAX)] += 1
    total = 0
    for k in range(count + 1):
        bins[k] = total = total + bins[k]
    for i in range(count):  # counting down leaves each bin's first slot in `bins`
        k = _bin(work, first_aabbs[i] & _FIELD_MAX)
        work.slots[i] = bins[k] = slot = bins[k] - 1
        work.order[slot], aabbs[slot] = i, first_aabbs[i]
    for slot in range(count):
        _, end = _extent(aabbs[slot])
        _test_slots(work, slot, slot + 1, bins[_bin(work, end) + 1], separating)


@subkernel
def find_new_events(work: Workspace, i: int) -> None:
    """Queue the contacts on ball i's new path, after it has been deflected."""
    counters, slot = work.counters, work.slots[i]
    work.aabbs[slot] = _swept_aabb(work, i, _aabb_scale(work))
    (start, end), (sorted_at, _) = _extent(work.aabbs[slot]), _extent(work.first_aabbs[i])
    counters[AHEAD] = max(counters[AHEAD], end - sorted_at)
    counters[BEHIND] = max(counters[BEHIND], sorted_at - start)
    first = work.bins[_bin(work, max(start - counters[AHEAD], 0))]
    stop = work.bins[_bin(work, min(end + counters[BEHIND], _FIELD_MAX)) + 1]
    _test_slots(work, slot, first, stop, False)
