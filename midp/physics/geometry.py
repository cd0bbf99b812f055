"""Time of impact: when a moving ball first touches a wall, a circle or a rectangle.

Times are fractions of a frame, where ONE is a whole frame. A ball is treated as a point, which
touches a shape when it is `reach` away: normally the sum of the two radii.
"""

from midp.kernels.jit import subkernel
from midp.physics.arrays import HEIGHT, RADIUS, TIME, VX, VY, WIDTH, H, Scalars, W, X, Y
from midp.physics.units import ONE, Scalar, clamp, dot, length, mul, normalize, ratio, sqrt

NEVER = 2 * ONE  # the time of an impact that does not happen within a frame


@subkernel
def position_at(bodies: Scalars, i: int, now: Scalar) -> tuple[Scalar, Scalar]:
    """Where body i is at time `now`, moving in a straight line from its last contact."""
    elapsed = now - bodies[i, TIME]
    return (
        bodies[i, X] + mul(bodies[i, VX], elapsed),
        bodies[i, Y] + mul(bodies[i, VY], elapsed),
    )


@subkernel
def set_position(bodies: Scalars, rules: Scalars, i: int, x: Scalar, y: Scalar) -> None:
    """Put a ball at the point nearest (x, y) that is inside the walls."""
    radius = bodies[i, RADIUS]
    bodies[i, X] = clamp(x, radius, rules[WIDTH] - radius)
    bodies[i, Y] = clamp(y, radius, rules[HEIGHT] - radius)


@subkernel
def rect_offset(x: Scalar, y: Scalar, w: Scalar, h: Scalar) -> tuple[Scalar, Scalar]:
    """The vector to (x, y) from the nearest point of the rectangle (0, 0, w, h)."""
    return x - clamp(x, 0, w), y - clamp(y, 0, h)


@subkernel
def displacement(bodies: Scalars, i: int, j: int, now: Scalar) -> tuple[Scalar, Scalar]:
    """Ball i's position at time `now`, relative to body j's centre or top-left corner."""
    ax, ay = position_at(bodies, i, now)
    bx, by = position_at(bodies, j, now)
    return ax - bx, ay - by


@subkernel
def time_to_wall(at: Scalar, speed: Scalar, radius: Scalar, size: Scalar) -> Scalar:
    """When a ball at coordinate `at` reaches one of the walls at 0 and `size` on that axis."""
    gap = max(size - radius - at if speed > 0 else at - radius, 0)
    return ratio(gap, abs(speed)) if gap < abs(speed) else NEVER


@subkernel
def time_to_circle(x: Scalar, y: Scalar, vx: Scalar, vy: Scalar, reach: Scalar) -> Scalar:
    """When a point at (x, y) comes within `reach` of the origin.

    The usual quadratic has fourth powers of lengths in it. Measuring along and across the path
    needs only squares. The path's nearest point to the origin is the distance `ahead` from (x, y),
    and the distance `aside` from the origin. The point enters the circle half a chord before it.
    """
    if x * vx >= -y * vy:
        return NEVER
    ux, uy = normalize(vx, vy)
    ahead, aside = -dot(x, y, ux, uy), abs(dot(x, y, uy, -ux))
    if aside >= reach:
        return NEVER
    gap = max(ahead - sqrt((reach - aside) * (reach + aside)), 0)
    speed = dot(vx, vy, ux, uy)
    return ratio(gap, speed) if gap < speed else NEVER


@subkernel
def _time_to_face(
    x: Scalar, y: Scalar, vx: Scalar, vy: Scalar, w: Scalar, h: Scalar, reach: Scalar
) -> Scalar:
    """When the point comes within `reach` of the rectangle's left or right face."""
    distance = -x if vx > 0 else x - w
    gap = max(distance - reach, 0)
    if distance < 0 or gap >= abs(vx):
        return NEVER
    time = ratio(gap, abs(vx))
    return time if 0 <= y + mul(vy, time) <= h else NEVER


@subkernel
def time_of_impact(bodies: Scalars, i: int, j: int, x: Scalar, y: Scalar, reach: Scalar) -> Scalar:
    """When ball i, now at (x, y) relative to body j, comes within `reach` of it."""
    vx, vy = bodies[i, VX] - bodies[j, VX], bodies[i, VY] - bodies[j, VY]
    w, h = bodies[j, W], bodies[j, H]
    if w == 0:
        return time_to_circle(x, y, vx, vy, reach)
    dx, dy = rect_offset(x, y, w, h)
    if dx * vx >= -dy * vy:
        return NEVER  # a rectangle is convex, so a ball that is moving away cannot hit it
    if length(dx, dy) <= reach:
        return 0
    time = min(_time_to_face(x, y, vx, vy, w, h, reach), _time_to_face(y, x, vy, vx, h, w, reach))
    for corner in range(4):
        time = min(time, time_to_circle(x - w * (corner & 1), y - h * (corner >> 1), vx, vy, reach))
    return time
