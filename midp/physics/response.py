"""What happens when two bodies meet, or are found overlapping."""

from midp.physics.geometry import offset, place, position
from midp.physics.layout import (
    BALL,
    CONTACT_COUNT,
    GRAIN,
    HEIGHT,
    HELD,
    HELD_VX,
    HELD_VY,
    KIND,
    LEFT_WALL,
    MASS,
    OVERFLOWS,
    POCKET,
    POCKETED,
    RADIUS,
    RESTITUTION,
    RIGHT_WALL,
    SLACK,
    TIME,
    TOP_SPEED,
    TOP_WALL,
    VX,
    VY,
    WALL_KEEP,
    WIDTH,
    Array,
    H,
    W,
    Workspace,
    X,
    Y,
)
from midp.physics.units import ONE, Value, along, clamp, direction, leaf, length, over, times

MISSED = -1
# Inelastic balls in a cluster can collide without end in a finite time. After this many contacts
# in a frame little is left of their relative speed, and an elastic bounce ends the chatter.
_CHATTER = 32
# A ball wedged between walls bounces without end even so. It waits for the next frame.
_MOST_CONTACTS = 1024
_TOP_CLOSING = 4 * ONE - 64  # times a fraction of 2, this still fits 64 bits


@leaf
def _limited(space: Workspace, speed: Value, top: Value) -> Value:
    if abs(speed) > top:
        space.tally[OVERFLOWS] += 1
    return clamp(speed, -top, top)


@leaf
def _kick(
    space: Workspace, i: int, closing: Value, nx: Value, ny: Value, gain: Value, keep: Value
) -> None:
    """Add gain * closing along the normal, then scale the whole velocity by `keep`."""
    bodies, top = space.bodies, space.rules[TOP_SPEED]
    closing = _limited(space, closing, _TOP_CLOSING)
    vx = bodies[i, VX] + times(closing, times(nx, gain))
    vy = bodies[i, VY] + times(closing, times(ny, gain))
    bodies[i, VX] = _limited(space, times(vx, keep), top)
    bodies[i, VY] = _limited(space, times(vy, keep), top)


@leaf
def _arrive(space: Workspace, i: int, now: Value) -> None:
    bodies = space.bodies
    x, y = position(bodies, i, now)
    place(bodies, space.rules, i, x, y)
    bodies[i, TIME] = now
    bodies[i, CONTACT_COUNT] += 1


@leaf
def _hold(bodies: Array, i: int) -> None:
    if not bodies[i, HELD]:
        bodies[i, HELD_VX], bodies[i, HELD_VY] = bodies[i, VX], bodies[i, VY]
        bodies[i, HELD], bodies[i, VX], bodies[i, VY] = 1, 0, 0


@leaf
def _hit_wall(space: Workspace, i: int, wall: int, now: Value) -> Value:
    bodies = space.bodies
    _arrive(space, i, now)
    inward = ONE if wall in (LEFT_WALL, TOP_WALL) else -ONE
    nx, ny = (inward, 0) if wall in (LEFT_WALL, RIGHT_WALL) else (0, inward)
    closing = -along(bodies[i, VX], bodies[i, VY], nx, ny)
    _kick(space, i, closing, nx, ny, 2 * ONE, space.rules[WALL_KEEP])
    return closing


@leaf
def _sink(space: Workspace, i: int, pocket: int) -> Value:
    bodies = space.bodies
    speed = length(bodies[i, VX], bodies[i, VY])
    place(bodies, space.rules, i, bodies[pocket, X], bodies[pocket, Y])
    bodies[i, KIND], bodies[i, VX], bodies[i, VY], bodies[i, HELD] = POCKETED, 0, 0, 0
    bodies[i, CONTACT_COUNT] += 1
    return speed


@leaf
def _hit_body(space: Workspace, i: int, j: int, now: Value) -> Value:
    bodies, rules = space.bodies, space.rules
    (ax, ay), (bx, by) = position(bodies, i, now), position(bodies, j, now)
    dx, dy = offset(ax - bx, ay - by, bodies[j, W], bodies[j, H])
    nx, ny = direction(dx, dy)
    closing = along(bodies[j, VX] - bodies[i, VX], bodies[j, VY] - bodies[i, VY], nx, ny)
    if closing <= rules[SLACK]:
        return MISSED
    _arrive(space, i, now)
    if bodies[j, KIND] != BALL:
        _kick(space, i, closing, nx, ny, 2 * ONE, rules[WALL_KEEP])
        return closing
    _arrive(space, j, now)
    if bodies[i, HELD] or bodies[j, HELD]:
        _hold(bodies, i)
        _hold(bodies, j)
        return closing
    # Their speed along the line of centres goes from -closing to restitution * closing. Momentum
    # is kept when each takes a share of that change in proportion to the other's mass.
    chatter = max(bodies[i, CONTACT_COUNT], bodies[j, CONTACT_COUNT]) > _CHATTER
    change = ONE + (ONE if chatter else rules[RESTITUTION])
    total = bodies[i, MASS] + bodies[j, MASS]
    _kick(space, i, closing, nx, ny, times(change, over(bodies[j, MASS], total)), ONE)
    _kick(space, j, closing, -nx, -ny, times(change, over(bodies[i, MASS], total)), ONE)
    return closing


@leaf
def meet(space: Workspace, i: int, j: int, now: Value) -> Value:
    """Bring ball i to its contact with j, and respond. Gives the closing speed, or MISSED."""
    bodies = space.bodies
    if j < 0:
        closing = _hit_wall(space, i, j, now)
    elif bodies[j, KIND] == POCKET:
        return _sink(space, i, j)
    else:
        closing = _hit_body(space, i, j, now)
    if closing != MISSED and bodies[i, CONTACT_COUNT] >= _MOST_CONTACTS:
        _hold(bodies, i)
    return closing


@leaf
def _eject(bodies: Array, rules: Array, i: int, j: int) -> None:
    """Move a ball whose centre is in a rectangle out by the nearest side that has room."""
    x, y, radius = bodies[i, X], bodies[i, Y], bodies[i, RADIUS]
    left, top = bodies[j, X] - radius, bodies[j, Y] - radius
    right, bottom = bodies[j, X] + bodies[j, W] + radius, bodies[j, Y] + bodies[j, H] + radius
    nearest = rules[WIDTH] + rules[HEIGHT]
    for to_x, to_y in ((left, y), (right, y), (x, top), (x, bottom)):
        distance = abs(to_x - x) + abs(to_y - y)
        inside = radius <= to_x <= rules[WIDTH] - radius
        if inside and radius <= to_y <= rules[HEIGHT] - radius and distance < nearest:
            nearest, bodies[i, X], bodies[i, Y] = distance, to_x, to_y


@leaf
def separate(bodies: Array, rules: Array, i: int, j: int, stuck: bool) -> None:
    """Push overlapping bodies apart. Velocities stay as they are, so this adds no energy."""
    dx, dy = offset(
        bodies[i, X] - bodies[j, X], bodies[i, Y] - bodies[j, Y], bodies[j, W], bodies[j, H]
    )
    reach, distance = bodies[i, RADIUS] + bodies[j, RADIUS], length(dx, dy)
    depth = reach - distance
    if depth <= rules[SLACK]:
        return
    if distance == 0 and bodies[j, W] > 0:
        _eject(bodies, rules, i, j)
        return
    nx, ny = direction(dx, dy)
    if distance == 0 or (stuck and (dx == 0 or dy == 0)):
        # Coincident centres have no line between them, and a row too long for the table cannot
        # part along its own. Lean each such pair its own way.
        lean_x, lean_y = (i * 7 + j * 3) % 16 * 2 - 15, (i * 5 + j * 9 + j // 16) % 16 * 2 - 15
        nx, ny = direction(nx + lean_x * (ONE >> 6), ny + lean_y * (ONE >> 6))
    # A little further than needed: a crowd then comes apart in a few rounds, not in the limit,
    # and rounding to the format cannot put the overlap back.
    push = depth + min(times(depth, ONE >> 1), times(reach, ONE >> 6)) + 2 * rules[GRAIN]
    if bodies[j, KIND] == BALL:
        push = times(push, ONE >> 1)
        place(bodies, rules, j, bodies[j, X] - times(push, nx), bodies[j, Y] - times(push, ny))
    place(bodies, rules, i, bodies[i, X] + times(push, nx), bodies[i, Y] + times(push, ny))
