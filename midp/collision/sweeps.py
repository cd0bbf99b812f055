"""A moving rectangle or circle against one that stands still.

A sweep hits if the shapes overlap at any moment of the move. Times stay ratios of lengths, and are
compared by cross-multiplying, so only the results are rounded. For two moving shapes, pass the
difference of their moves.
"""

from collections.abc import Sequence
from math import sqrt

from midp.collision.hits import (
    Hit,
    depenetrate,
    flat_hit,
    observed_hit,
    overlap_hit,
    rect_overlap_hit,
)
from midp.collision.lengths import FloatUnits, Length, Number, Ratio, Units, measure, size_error
from midp.collision.overlap import circle_overlaps_rect, distance_outside, in_circle, rects_overlap


def sweep_rects(
    rect: Sequence[Number], dx: Number, dy: Number, obstacle: Sequence[Number]
) -> Hit | None:
    """The first contact of `rect`, moved by (dx, dy), with the rectangle `obstacle`; or None.

    Both are (x, y, w, h). A move that ends just touching is not a hit. A negative size is an
    IllegalArgumentException.
    """
    (ax, ay, aw, ah), (bx, by, bw, bh) = rect, obstacle
    lengths, units = measure(dx, dy, ax, ay, aw, ah, bx, by, bw, bh)
    if min(sizes := (lengths[4], lengths[5], lengths[8], lengths[9])) < 0:
        raise size_error(units, *sizes)
    return observed_hit(rect_hit(units, *lengths))


def sweep_circles(
    circle: Sequence[Number], dx: Number, dy: Number, obstacle: Sequence[Number]
) -> Hit | None:
    """The first contact of `circle`, moved by (dx, dy), with the circle `obstacle`; or None.

    Both are (x, y, radius), where x and y are the centre. A move that ends just touching is not a
    hit. A negative radius is an IllegalArgumentException.
    """
    (ax, ay, ar), (bx, by, br) = circle, obstacle
    (move_x, move_y, x, y, r, cx, cy, cr), units = measure(dx, dy, ax, ay, ar, bx, by, br)
    if r < 0 or cr < 0:
        raise size_error(units, r, cr)
    reach = r + cr
    if in_circle(x - cx, y - cy, reach):
        # If the centres coincide there is no shortest way out, so the normal opposes the move.
        out = (x - cx, y - cy) if (x, y) != (cx, cy) else (-move_x, -move_y)
        return observed_hit(_curved_overlap_hit(units, x, y, *out))
    time = _time_to_circle(units, x - cx, y - cy, move_x, move_y, reach)
    hit = time and _curved_hit(units, time, x, y, move_x, move_y, cx, cy, reach)
    if hit and isinstance(units, FloatUnits):
        hit = depenetrate(units, hit, reach, lambda x, y: in_circle(x - cx, y - cy, reach))
    return observed_hit(hit)


def sweep_circle_rect(
    circle: Sequence[Number], dx: Number, dy: Number, obstacle: Sequence[Number]
) -> Hit | None:
    """The first contact of `circle`, moved by (dx, dy), with the rectangle `obstacle`; or None.

    The circle is (x, y, radius), where x and y are the centre, and the rectangle is (x, y, w, h). A
    move that ends just touching is not a hit. A negative size is an IllegalArgumentException.
    """
    (cx, cy, cr), (bx, by, bw, bh) = circle, obstacle
    (move_x, move_y, x, y, r, *rect), units = measure(dx, dy, cx, cy, cr, bx, by, bw, bh)
    left, top, w, h = rect
    if r < 0 or w < 0 or h < 0:
        raise size_error(units, r, w, h)
    if not r:
        return observed_hit(rect_hit(units, move_x, move_y, x, y, 0, 0, left, top, w, h))
    out_x, out_y = distance_outside(x, left, w), distance_outside(y, top, h)
    if in_circle(out_x, out_y, r):
        if out_x and out_y:
            return observed_hit(_curved_overlap_hit(units, x, y, out_x, out_y))
        return observed_hit(
            overlap_hit(units, x, y, (y - top, top + h - y, x - left, left + w - x))
        )
    if abs(out_x) > abs(move_x) + r or abs(out_y) > abs(move_y) + r:
        return observed_hit(None)
    hit = _rounded_rect_hit(units, move_x, move_y, x, y, r, left, top, w, h)
    if hit and isinstance(units, FloatUnits):
        hit = depenetrate(units, hit, r, lambda x, y: circle_overlaps_rect(x, y, r, *rect))
    return observed_hit(hit)


def rect_hit(units: Units, dx: Length, dy: Length, *rects: Length) -> Hit | None:
    """`sweep_rects` on lengths."""
    x, y, w, h, bx, by, bw, bh = rects
    # The rectangles overlap while the move so far is strictly between these bounds on both axes.
    left, right, top, bottom = bx - (x + w), bx + bw - x, by - (y + h), by + bh - y
    if left < 0 < right and top < 0 < bottom:
        return rect_overlap_hit(units, *rects)
    # Mirrored, so that the move is right and down.
    near_x, far_x, speed_x = (left, right, dx) if dx >= 0 else (-right, -left, -dx)
    near_y, far_y, speed_y = (top, bottom, dy) if dy >= 0 else (-bottom, -top, -dy)
    if near_x >= speed_x or near_y >= speed_y or far_x <= 0 or far_y <= 0:
        return None
    # Contact is on the axis that starts to overlap last, provided that the other still overlaps.
    if near_y >= 0 and (near_x < 0 or near_y * speed_x >= near_x * speed_y):
        side, gap, stop = ("top", near_y, by - h) if dy > 0 else ("bottom", near_y, by + bh)
        missed = near_y * speed_x >= far_x * speed_y or near_y == far_y
    else:
        side, gap, stop = ("left", near_x, bx - w) if dx > 0 else ("right", near_x, bx + bw)
        missed = near_x * speed_y >= far_y * speed_x or near_x == far_x
    if missed:
        return None
    hit = flat_hit(units, side, gap, stop, x, y, dx, dy)
    if isinstance(units, FloatUnits):
        return depenetrate(units, hit, w + h, lambda x, y: rects_overlap(x, y, w, h, *rects[4:]))
    return hit


def _rounded_rect_hit(units: Units, dx: Length, dy: Length, *shapes: Length) -> Hit | None:
    """Sweep a circle's centre against the rectangle grown by the radius: four sides, four arcs."""
    x, y, r, left, top, w, h = shapes
    # The shape is convex, so if the path enters by a straight side, that is its first contact.
    for sides, at, move, start, size, across, drift, low, high in (
        (("top", "bottom"), y, dy, top, h, x, dx, left, left + w),
        (("left", "right"), x, dx, left, w, y, dy, top, top + h),
    ):
        away, speed = (start - at, move) if move > 0 else (at - (start + size), -move)
        gap = max(away - r, 0)
        if away > 0 and gap < speed:
            slid = drift * gap
            if (low - across) * speed <= slid <= (high - across) * speed:
                stop = start - r if move > 0 else start + size + r
                return flat_hit(units, sides[move < 0], gap, stop, x, y, dx, dy)
    first = None
    for corner in ((left, top), (left + w, top), (left, top + h), (left + w, top + h)):
        time = _time_to_circle(units, x - corner[0], y - corner[1], dx, dy, r)
        if time and (first is None or time[0] * first[0][1] < first[0][0] * time[1]):
            first = time, corner
    return first and _curved_hit(units, first[0], x, y, dx, dy, *first[1], r)


def _time_to_circle(
    units: Units, x: Length, y: Length, dx: Length, dy: Length, reach: Length
) -> Ratio | None:
    """When a point outside a circle at the origin enters it, if it does so during the move.

    With p the point and d the move, |p + td|² = reach² has its first root at
    (|p|² - reach²) / (-p·d + sqrt(|d|² reach² - (p×d)²)), a form in which floats cancel least.
    """
    closing, speed_squared = -(x * dx + y * dy), dx * dx + dy * dy
    cross = x * dy - y * dx
    discriminant = speed_squared * reach * reach - cross * cross
    if closing <= 0 or discriminant <= 0:
        return None
    if closing >= speed_squared and not in_circle(x + dx, y + dy, reach):
        return None  # still approaching at the end, and not there yet
    return units.divide_by_root(x * x + y * y - reach * reach, closing, discriminant)


def _curved_hit(units: Units, time: Ratio, *lengths: Length) -> Hit:
    """The hit at `time` of a point that moves into a circle of radius `reach`."""
    x, y, dx, dy, centre_x, centre_y, reach = lengths
    part, whole = time
    out_x, out_y = (x - centre_x) * whole + dx * part, (y - centre_y) * whole + dy * part
    length = reach * whole
    if isinstance(units, FloatUnits):  # rounding can put the contact point off the circle
        if out_x * (x - centre_x) + out_y * (y - centre_y) <= 0:
            out_x, out_y = x - centre_x, y - centre_y
        length = sqrt(out_x * out_x + out_y * out_y)
    return Hit(
        units.ratio(part, whole),
        _nearest_side(out_x, out_y),
        (units.ratio(out_x, length), units.ratio(out_y, length)),
        units.number(x * whole + dx * part, whole, out_x > 0),
        units.number(y * whole + dy * part, whole, out_y > 0),
    )


def _curved_overlap_hit(units: Units, x: Length, y: Length, out_x: Length, out_y: Length) -> Hit:
    """The hit of a shape that starts inside a curved edge. (out_x, out_y) points out of it."""
    if not (square := out_x * out_x + out_y * out_y):
        out_x, out_y, square = 0, -1, 1
    normal_x, normal_y = (units.ratio(*units.divide_by_root(n, 0, square)) for n in (out_x, out_y))
    side = _nearest_side(out_x, out_y)
    return Hit(units.ratio(0, 1), side, (normal_x, normal_y), units.number(x), units.number(y))


def _nearest_side(out_x: Length, out_y: Length) -> str:
    """The side that a normal points to most nearly. A diagonal counts as top or bottom."""
    if abs(out_x) > abs(out_y):
        return "left" if out_x < 0 else "right"
    return "top" if out_y < 0 else "bottom"
