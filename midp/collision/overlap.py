"""Whether two shapes overlap. As in MIDP, shapes that only touch do not."""

from midp.collision.hits import observed
from midp.collision.lengths import Length, Number, measure, size_error


def point_in_rect(px: Number, py: Number, x: Number, y: Number, w: Number, h: Number) -> bool:
    """Whether the point (px, py) is in the rectangle (x, y, w, h).

    The left and top edges count as inside, and the right and bottom edges do not. So a point on the
    edge between two adjacent rectangles is in exactly one of them. A negative size is an
    IllegalArgumentException.
    """
    (point_x, point_y, left, top, width, height), units = measure(px, py, x, y, w, h)
    if width < 0 or height < 0:
        raise size_error(units, width, height)
    return observed(bool(left <= point_x < left + width and top <= point_y < top + height))


def rects(
    ax: Number, ay: Number, aw: Number, ah: Number, bx: Number, by: Number, bw: Number, bh: Number
) -> bool:
    """Whether two rectangles overlap, each given by its top-left corner and size.

    Touching is not overlapping. An empty rectangle overlaps nothing, as with a Sprite's collision
    rectangle. A negative size is an IllegalArgumentException.
    """
    lengths, units = measure(ax, ay, aw, ah, bx, by, bw, bh)
    smallest = min(lengths[2], lengths[3], lengths[6], lengths[7])
    if smallest < 0:
        raise size_error(units, smallest)
    return observed(smallest > 0 and rects_overlap(*lengths))


def circles(ax: Number, ay: Number, ar: Number, bx: Number, by: Number, br: Number) -> bool:
    """Whether two circles overlap, each given by its centre and radius.

    Touching is not overlapping. A negative radius is an IllegalArgumentException.
    """
    (x, y, radius, other_x, other_y, other_radius), units = measure(ax, ay, ar, bx, by, br)
    if radius < 0 or other_radius < 0:
        raise size_error(units, radius, other_radius)
    return observed(in_circle(x - other_x, y - other_y, radius + other_radius))


def circle_rect(
    cx: Number, cy: Number, r: Number, x: Number, y: Number, w: Number, h: Number
) -> bool:
    """Whether the circle of radius `r` centred at (cx, cy) overlaps the rectangle (x, y, w, h).

    Touching is not overlapping. A negative size is an IllegalArgumentException.
    """
    lengths, units = measure(cx, cy, r, x, y, w, h)
    if min(sizes := (lengths[2], lengths[5], lengths[6])) < 0:
        raise size_error(units, *sizes)
    return observed(circle_overlaps_rect(*lengths))


# The same tests on lengths from `measure`. The sweeps use them too.


def rects_overlap(
    ax: Length, ay: Length, aw: Length, ah: Length, bx: Length, by: Length, bw: Length, bh: Length
) -> bool:
    return bool(bx < ax + aw and ax < bx + bw and by < ay + ah and ay < by + bh)


def in_circle(x: Length, y: Length, reach: Length) -> bool:
    """Whether (x, y) is less than `reach` from the origin."""
    return bool(x * x + y * y < reach * reach)


def distance_outside(point: Length, start: Length, size: Length) -> Length:
    """How far a point lies outside a span: negative before it, 0 on it, positive after."""
    return point - start if point < start else max(point - (start + size), 0)


def circle_overlaps_rect(
    cx: Length, cy: Length, r: Length, x: Length, y: Length, w: Length, h: Length
) -> bool:
    if not r:
        return rects_overlap(cx, cy, 0, 0, x, y, w, h)
    return in_circle(distance_outside(cx, x, w), distance_outside(cy, y, h), r)
