"""Collision response: new velocities at a contact, and pushing overlapping bodies apart.

The closing speed of two bodies is their speed toward each other along the contact normal.
"""

from midp.kernels.jit import subkernel
from midp.physics.arrays import (
    BALL,
    CONTACT_COUNT,
    HEIGHT,
    HELD,
    HELD_VX,
    HELD_VY,
    KIND,
    LEFT_WALL,
    MASS,
    MAX_SPEED,
    OVERFLOWS,
    POCKET,
    POCKETED,
    RADIUS,
    RESTITUTION,
    RIGHT_WALL,
    SLACK,
    TIME,
    TOP_WALL,
    ULP,
    VX,
    VY,
    WALL_KEEP,
    WIDTH,
    H,
    Scalars,
    W,
    Workspace,
    X,
    Y,
)
from midp.physics.geometry import position_at, rect_offset, set_position
from midp.physics.units import ONE, Scalar, clamp, dot, length, mul, normalize, ratio

NO_CONTACT = -1
"""Returned in place of a closing speed, when two bodies turn out not to be approaching."""
_ELASTIC_AFTER = 32
"""After this many contacts in a frame, a ball's collisions with balls become elastic.

This stops inelastic collapse, in which a cluster collides infinitely often in a finite time. By
then little is left of the balls' relative speed.
"""
_HOLD_AFTER = 1024
"""After this many, a ball waits for the next frame. One wedged between walls would never stop."""
_MAX_CLOSING = 4 * ONE - 64  # the largest closing speed whose product with 2 * ONE fits 64 bits


@subkernel
def _saturate(work: Workspace, speed: Scalar, limit: Scalar) -> Scalar:
    """Clamp a speed to the limit, either way, and count an overflow if that changes it."""
    if abs(speed) > limit:
        work.counters[OVERFLOWS] += 1
    return clamp(speed, -limit, limit)


@subkernel
def _apply_impulse(
    work: Workspace, i: int, closing: Scalar, nx: Scalar, ny: Scalar, gain: Scalar, keep: Scalar
) -> None:
    """Add gain * closing along the normal to ball i's velocity, then scale it by `keep`.

    The normal (nx, ny), `gain` and `keep` are fractions of ONE.
    """
    bodies, limit = work.bodies, work.rules[MAX_SPEED]
    closing = _saturate(work, closing, _MAX_CLOSING)
    vx = bodies[i, VX] + mul(closing, mul(nx, gain))
    vy = bodies[i, VY] + mul(closing, mul(ny, gain))
    bodies[i, VX] = _saturate(work, mul(vx, keep), limit)
    bodies[i, VY] = _saturate(work, mul(vy, keep), limit)


@subkernel
def _move_to_contact(work: Workspace, i: int, now: Scalar) -> None:
    """Move ball i to where it is at time `now`, and count one more contact for it."""
    bodies = work.bodies
    x, y = position_at(bodies, i, now)
    set_position(bodies, work.rules, i, x, y)
    bodies[i, TIME] = now
    bodies[i, CONTACT_COUNT] += 1


@subkernel
def _hold(bodies: Scalars, i: int) -> None:
    """Stop ball i for the rest of the frame, and save its velocity for the next."""
    if not bodies[i, HELD]:
        bodies[i, HELD_VX], bodies[i, HELD_VY] = bodies[i, VX], bodies[i, VY]
        bodies[i, HELD], bodies[i, VX], bodies[i, VY] = 1, 0, 0


@subkernel
def _resolve_wall(work: Workspace, i: int, wall: int, now: Scalar) -> Scalar:
    bodies = work.bodies
    _move_to_contact(work, i, now)
    inward = ONE if wall in (LEFT_WALL, TOP_WALL) else -ONE
    nx, ny = (inward, 0) if wall in (LEFT_WALL, RIGHT_WALL) else (0, inward)
    closing = -dot(bodies[i, VX], bodies[i, VY], nx, ny)
    _apply_impulse(work, i, closing, nx, ny, 2 * ONE, work.rules[WALL_KEEP])
    return closing


@subkernel
def _resolve_pocket(work: Workspace, i: int, pocket: int) -> Scalar:
    bodies = work.bodies
    speed = length(bodies[i, VX], bodies[i, VY])
    set_position(bodies, work.rules, i, bodies[pocket, X], bodies[pocket, Y])
    bodies[i, KIND], bodies[i, VX], bodies[i, VY], bodies[i, HELD] = POCKETED, 0, 0, 0
    bodies[i, CONTACT_COUNT] += 1
    return speed


@subkernel
def _resolve_body(work: Workspace, i: int, j: int, now: Scalar) -> Scalar:
    """Bounce ball i off an obstacle or another ball."""
    bodies, rules = work.bodies, work.rules
    (ax, ay), (bx, by) = position_at(bodies, i, now), position_at(bodies, j, now)
    dx, dy = rect_offset(ax - bx, ay - by, bodies[j, W], bodies[j, H])
    nx, ny = normalize(dx, dy)
    closing = dot(bodies[j, VX] - bodies[i, VX], bodies[j, VY] - bodies[i, VY], nx, ny)
    if closing <= rules[SLACK]:
        return NO_CONTACT
    _move_to_contact(work, i, now)
    if bodies[j, KIND] != BALL:
        _apply_impulse(work, i, closing, nx, ny, 2 * ONE, rules[WALL_KEEP])
        return closing
    _move_to_contact(work, j, now)
    if bodies[i, HELD] or bodies[j, HELD]:
        _hold(bodies, i)
        _hold(bodies, j)
        return closing
    # Their speed along the line of centres goes from -closing to restitution * closing. Momentum
    # is conserved if each takes a share of that change in proportion to the other's mass.
    elastic = max(bodies[i, CONTACT_COUNT], bodies[j, CONTACT_COUNT]) > _ELASTIC_AFTER
    change = ONE + (ONE if elastic else rules[RESTITUTION])
    total = bodies[i, MASS] + bodies[j, MASS]
    _apply_impulse(work, i, closing, nx, ny, mul(change, ratio(bodies[j, MASS], total)), ONE)
    _apply_impulse(work, j, closing, -nx, -ny, mul(change, ratio(bodies[i, MASS], total)), ONE)
    return closing


@subkernel
def resolve_contact(work: Workspace, i: int, j: int, now: Scalar) -> Scalar:
    """Move ball i to its contact with body or wall j at time `now`, and respond to it.

    Returns the closing speed, or NO_CONTACT.
    """
    bodies = work.bodies
    if j < 0:
        closing = _resolve_wall(work, i, j, now)
    elif bodies[j, KIND] == POCKET:
        return _resolve_pocket(work, i, j)
    else:
        closing = _resolve_body(work, i, j, now)
    if closing != NO_CONTACT and bodies[i, CONTACT_COUNT] >= _HOLD_AFTER:
        _hold(bodies, i)
    return closing


@subkernel
def _push_out_of_rect(bodies: Scalars, rules: Scalars, i: int, j: int) -> None:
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


@subkernel
def separate(bodies: Scalars, rules: Scalars, i: int, j: int, last_round: bool) -> None:
    """Push overlapping bodies apart. Velocities stay as they are, so this adds no energy."""
    dx, dy = rect_offset(
        bodies[i, X] - bodies[j, X], bodies[i, Y] - bodies[j, Y], bodies[j, W], bodies[j, H]
    )
    reach, distance = bodies[i, RADIUS] + bodies[j, RADIUS], length(dx, dy)
    depth = reach - distance
    if depth <= rules[SLACK]:
        return
    if distance == 0 and bodies[j, W] > 0:
        _push_out_of_rect(bodies, rules, i, j)
        return
    nx, ny = normalize(dx, dy)
    if distance == 0 or (last_round and (dx == 0 or dy == 0)):
        # Coincident centres give no direction, and a row of balls too long for the table cannot
        # spread along its own line. So tilt the normal, differently for each pair.
        tilt_x, tilt_y = (i * 7 + j * 3) % 16 * 2 - 15, (i * 5 + j * 9 + j // 16) % 16 * 2 - 15
        nx, ny = normalize(nx + tilt_x * (ONE >> 6), ny + tilt_y * (ONE >> 6))
    # Push a little further than needed. A crowd then separates in a few rounds instead of only
    # converging, and rounding to the format cannot bring the overlap back.
    push = depth + min(mul(depth, ONE >> 1), mul(reach, ONE >> 6)) + 2 * rules[ULP]
    if bodies[j, KIND] == BALL:
        push = mul(push, ONE >> 1)
        set_position(bodies, rules, j, bodies[j, X] - mul(push, nx), bodies[j, Y] - mul(push, ny))
    set_position(bodies, rules, i, bodies[i, X] + mul(push, nx), bodies[i, Y] + mul(push, ny))
