"""Whether two shapes overlap. As in MIDP, shapes that only touch do not."""

from midp.collision.hits import answer
from midp.collision.units import Length, Number, measure, negative_size


def point_in_rect(px: Number, py: Number, x: Number, y: Number, w: Number, h: Number) -> bool:
    """Whether a point is in a rectangle, as a pixel is: on its left or top edge counts.

    So rectangles that share an edge never share a point, and leave none out.
    """
    (point_x, point_y, left, top, width, height), units = measure(px, py, x, y, w, h)
    if width < 0 or height < 0:
        raise negative_size(units, width, height)
    return answer(bool(left <= point_x < left + width and top <= point_y < top + height))


def rects(
    ax: Number, ay: Number, aw: Number, ah: Number, bx: Number, by: Number, bw: Number, bh: Number
) -> bool:
    """Whether two rectangles overlap, each given by its top-left corner and size.

    An empty one overlaps nothing, as with a Sprite's collision rectangle.
    """
    lengths, units = measure(ax, ay, aw, ah, bx, by, bw, bh)
    smallest = min(lengths[2], lengths[3], lengths[6], lengths[7])
    if smallest < 0:
        raise negative_size(units, smallest)
    return answer(smallest > 0 and rects_overlap(*lengths))


def circles(ax: Number, ay: Number, ar: Number, bx: Number, by: Number, br: Number) -> bool:
    """Whether two circles overlap, each given by its centre and radius."""
    (x, y, radius, other_x, other_y, other_radius), units = measure(ax, ay, ar, bx, by, br)
    if radius < 0 or other_radius < 0:
        raise negative_size(units, radius, other_radius)
    return answer(within(x - other_x, y - other_y, radius + other_radius))


def circle_rect(
    cx: Number, cy: Number, r: Number, x: Number, y: Number, w: Number, h: Number
) -> bool:
    """Whether a circle overlaps a rectangle."""
    lengths, units = measure(cx, cy, r, x, y, w, h)
    if min(sizes := (lengths[2], lengths[5], lengths[6])) < 0:
        raise negative_size(units, *sizes)
    return answer(circle_overlaps_rect(*lengths))


# The same tests on lengths, which the sweeps share.


def rects_overlap(
    ax: Length, ay: Length, aw: Length, ah: Length, bx: Length, by: Length, bw: Length, bh: Length
) -> bool:
    return bool(bx < ax + aw and ax < bx + bw and by < ay + ah and ay < by + bh)


def within(x: Length, y: Length, reach: Length) -> bool:
    return bool(x * x + y * y < reach * reach)


def beyond(point: Length, start: Length, size: Length) -> Length:
    """How far a point lies outside a span: negative before it, 0 on it, positive after."""
    return point - start if point < start else max(point - (start + size), 0)


def circle_overlaps_rect(
    cx: Length, cy: Length, r: Length, x: Length, y: Length, w: Length, h: Length
) -> bool:
    if not r:
        return rects_overlap(cx, cy, 0, 0, x, y, w, h)
    return within(beyond(cx, x, w), beyond(cy, y, h), r)
