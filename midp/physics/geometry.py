"""When a moving ball first touches a wall, a circle or a rectangle, as a fraction of a frame."""

from midp.physics.layout import HEIGHT, RADIUS, TIME, VX, VY, WIDTH, Array, H, W, X, Y
from midp.physics.units import (
    ONE,
    Value,
    along,
    clamp,
    direction,
    leaf,
    length,
    over,
    root,
    times,
)

NEVER = 2 * ONE


@leaf
def position(bodies: Array, i: int, now: Value) -> tuple[Value, Value]:
    elapsed = now - bodies[i, TIME]
    return (
        bodies[i, X] + times(bodies[i, VX], elapsed),
        bodies[i, Y] + times(bodies[i, VY], elapsed),
    )


@leaf
def place(bodies: Array, rules: Array, i: int, x: Value, y: Value) -> None:
    """Put a ball at the point nearest (x, y) that is inside the walls."""
    radius = bodies[i, RADIUS]
    bodies[i, X] = clamp(x, radius, rules[WIDTH] - radius)
    bodies[i, Y] = clamp(y, radius, rules[HEIGHT] - radius)


@leaf
def offset(x: Value, y: Value, w: Value, h: Value) -> tuple[Value, Value]:
    """To (x, y) from the nearest point of the rectangle (0, 0, w, h)."""
    return x - clamp(x, 0, w), y - clamp(y, 0, h)


@leaf
def relative(bodies: Array, i: int, j: int, now: Value) -> tuple[Value, Value]:
    """Where ball i is, seen from body j's centre or top-left corner."""
    ax, ay = position(bodies, i, now)
    bx, by = position(bodies, j, now)
    return ax - bx, ay - by


@leaf
def wall_time(at: Value, speed: Value, radius: Value, size: Value) -> Value:
    """On one axis, between walls at 0 and `size`."""
    gap = max(size - radius - at if speed > 0 else at - radius, 0)
    return over(gap, abs(speed)) if gap < abs(speed) else NEVER


@leaf
def circle_time(x: Value, y: Value, vx: Value, vy: Value, reach: Value) -> Value:
    """When a point at (x, y) comes within `reach` of the origin.

    The usual quadratic has fourth powers of lengths in it. Measuring along and across the path
    needs only squares: the point passes the origin `ahead` from here and `aside` from it, and
    enters the circle half a chord before that.
    """
    if x * vx >= -y * vy:
        return NEVER
    ux, uy = direction(vx, vy)
    ahead, aside = -along(x, y, ux, uy), abs(along(x, y, uy, -ux))
    if aside >= reach:
        return NEVER
    gap = max(ahead - root((reach - aside) * (reach + aside)), 0)
    speed = along(vx, vy, ux, uy)
    return over(gap, speed) if gap < speed else NEVER


@leaf
def _face_time(x: Value, y: Value, vx: Value, vy: Value, w: Value, h: Value, reach: Value) -> Value:
    """When the point comes within `reach` of the rectangle's left or right face."""
    distance = -x if vx > 0 else x - w
    gap = max(distance - reach, 0)
    if distance < 0 or gap >= abs(vx):
        return NEVER
    time = over(gap, abs(vx))
    return time if 0 <= y + times(vy, time) <= h else NEVER


@leaf
def contact_time(bodies: Array, i: int, j: int, x: Value, y: Value, reach: Value) -> Value:
    """When ball i, now at (x, y) relative to body j, comes within `reach` of it."""
    vx, vy = bodies[i, VX] - bodies[j, VX], bodies[i, VY] - bodies[j, VY]
    w, h = bodies[j, W], bodies[j, H]
    if w == 0:
        return circle_time(x, y, vx, vy, reach)
    dx, dy = offset(x, y, w, h)
    if dx * vx >= -dy * vy:
        return NEVER  # a rectangle is convex: once leaving, always leaving
    if length(dx, dy) <= reach:
        return 0
    time = min(_face_time(x, y, vx, vy, w, h, reach), _face_time(y, x, vy, vx, h, w, reach))
    for corner in range(4):
        time = min(time, circle_time(x - w * (corner & 1), y - h * (corner >> 1), vx, vy, reach))
    return time
