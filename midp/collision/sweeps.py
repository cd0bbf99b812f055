"""A moving rectangle or circle against one that stands still.

A sweep hits if the shapes overlap at any moment of the move. Times stay ratios of lengths, and are
compared by cross-multiplying, so only the results are rounded. For two moving shapes, pass the
difference of their moves.
"""

from collections.abc import Sequence
from math import sqrt

from midp.collision.hits import Hit, answer_hit, backed_off, flat_hit, stuck_hit, stuck_in_box
from midp.collision.overlap import beyond, circle_overlaps_rect, rects_overlap, within
from midp.collision.units import FloatUnits, Length, Number, Units, measure, negative_size

Time = tuple[Length, Length]  # a ratio, with a positive denominator


def sweep_rects(
    rect: Sequence[Number], dx: Number, dy: Number, obstacle: Sequence[Number]
) -> Hit | None:
    """Move an (x, y, w, h) by (dx, dy): its first contact with another, or None."""
    (ax, ay, aw, ah), (bx, by, bw, bh) = rect, obstacle
    lengths, units = measure(dx, dy, ax, ay, aw, ah, bx, by, bw, bh)
    if min(sizes := (lengths[4], lengths[5], lengths[8], lengths[9])) < 0:
        raise negative_size(units, *sizes)
    return answer_hit(rect_hit(units, *lengths))


def sweep_circles(
    circle: Sequence[Number], dx: Number, dy: Number, obstacle: Sequence[Number]
) -> Hit | None:
    """Move an (x, y, radius) by (dx, dy): its first contact with another, or None."""
    (ax, ay, ar), (bx, by, br) = circle, obstacle
    (move_x, move_y, x, y, r, cx, cy, cr), units = measure(dx, dy, ax, ay, ar, bx, by, br)
    if r < 0 or cr < 0:
        raise negative_size(units, r, cr)
    reach = r + cr
    if within(x - cx, y - cy, reach):
        # From the very centre no way out is shorter than another, so it is back the way it came.
        out = (x - cx, y - cy) if (x, y) != (cx, cy) else (-move_x, -move_y)
        return answer_hit(_stuck_on_curve(units, x, y, *out))
    time = _time_to_circle(units, x - cx, y - cy, move_x, move_y, reach)
    hit = time and _curved_hit(units, time, x, y, move_x, move_y, cx, cy, reach)
    if hit and isinstance(units, FloatUnits):
        hit = backed_off(units, hit, reach, lambda x, y: within(x - cx, y - cy, reach))
    return answer_hit(hit)


def sweep_circle_rect(
    circle: Sequence[Number], dx: Number, dy: Number, obstacle: Sequence[Number]
) -> Hit | None:
    """Move an (x, y, radius) by (dx, dy): its first contact with an (x, y, w, h), or None."""
    (cx, cy, cr), (bx, by, bw, bh) = circle, obstacle
    (move_x, move_y, x, y, r, *box), units = measure(dx, dy, cx, cy, cr, bx, by, bw, bh)
    left, top, w, h = box
    if r < 0 or w < 0 or h < 0:
        raise negative_size(units, r, w, h)
    if not r:
        return answer_hit(rect_hit(units, move_x, move_y, x, y, 0, 0, left, top, w, h))
    out_x, out_y = beyond(x, left, w), beyond(y, top, h)
    if within(out_x, out_y, r):
        if out_x and out_y:
            return answer_hit(_stuck_on_curve(units, x, y, out_x, out_y))
        return answer_hit(stuck_hit(units, x, y, (y - top, top + h - y, x - left, left + w - x)))
    if abs(out_x) > abs(move_x) + r or abs(out_y) > abs(move_y) + r:
        return answer_hit(None)
    hit = _rounded_box_hit(units, move_x, move_y, x, y, r, left, top, w, h)
    if hit and isinstance(units, FloatUnits):
        hit = backed_off(units, hit, r, lambda x, y: circle_overlaps_rect(x, y, r, *box))
    return answer_hit(hit)


def rect_hit(units: Units, dx: Length, dy: Length, *boxes: Length) -> Hit | None:
    """`sweep_rects` on lengths."""
    x, y, w, h, bx, by, bw, bh = boxes
    # The rectangles overlap while the move so far is strictly between these bounds on both axes.
    left, right, top, bottom = bx - (x + w), bx + bw - x, by - (y + h), by + bh - y
    if left < 0 < right and top < 0 < bottom:
        return stuck_in_box(units, *boxes)
    # Mirrored, so that the move is right and down.
    near_x, far_x, speed_x = (left, right, dx) if dx >= 0 else (-right, -left, -dx)
    near_y, far_y, speed_y = (top, bottom, dy) if dy >= 0 else (-bottom, -top, -dy)
    if near_x >= speed_x or near_y >= speed_y or far_x <= 0 or far_y <= 0:
        return None
    # Contact is on the axis that starts to overlap last; the other must not have finished by then.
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
        return backed_off(units, hit, w + h, lambda x, y: rects_overlap(x, y, w, h, *boxes[4:]))
    return hit


def _rounded_box_hit(units: Units, dx: Length, dy: Length, *shapes: Length) -> Hit | None:
    """A circle's centre against the rectangle grown by the radius: four sides and four arcs."""
    x, y, r, left, top, w, h = shapes
    # The shape is convex, so a path that enters by a straight side met nothing before it.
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
) -> Time | None:
    """When a point outside a circle at the origin enters it, if it does so during the move.

    With p the point and d the move, |p + td|² = reach² has its first root at
    (|p|² - reach²) / (-p·d + sqrt(|d|² reach² - (p×d)²)), a form in which floats cancel least.
    """
    closing, speed_squared = -(x * dx + y * dy), dx * dx + dy * dy
    wide = x * dy - y * dx
    square = speed_squared * reach * reach - wide * wide
    if closing <= 0 or square <= 0:
        return None
    if closing >= speed_squared and not within(x + dx, y + dy, reach):
        return None  # still approaching at the end, and not there yet
    return units.over_root(x * x + y * y - reach * reach, closing, square)


def _curved_hit(units: Units, time: Time, *lengths: Length) -> Hit:
    x, y, dx, dy, centre_x, centre_y, reach = lengths
    part, whole = time
    out_x, out_y = (x - centre_x) * whole + dx * part, (y - centre_y) * whole + dy * part
    length = reach * whole
    if isinstance(units, FloatUnits):  # rounding may have left the centre anywhere near the circle
        if out_x * (x - centre_x) + out_y * (y - centre_y) <= 0:
            out_x, out_y = x - centre_x, y - centre_y
        length = sqrt(out_x * out_x + out_y * out_y)
    return Hit(
        units.ratio(part, whole),
        _facing(out_x, out_y),
        (units.ratio(out_x, length), units.ratio(out_y, length)),
        units.number(x * whole + dx * part, whole, out_x > 0),
        units.number(y * whole + dy * part, whole, out_y > 0),
    )


def _stuck_on_curve(units: Units, x: Length, y: Length, out_x: Length, out_y: Length) -> Hit:
    if not (square := out_x * out_x + out_y * out_y):
        out_x, out_y, square = 0, -1, 1
    normal_x, normal_y = (units.ratio(*units.over_root(out, 0, square)) for out in (out_x, out_y))
    side = _facing(out_x, out_y)
    return Hit(units.ratio(0, 1), side, (normal_x, normal_y), units.number(x), units.number(y))


def _facing(out_x: Length, out_y: Length) -> str:
    """The side of a curve is the nearest quarter; a diagonal counts as top or bottom."""
    if abs(out_x) > abs(out_y):
        return "left" if out_x < 0 else "right"
    return "top" if out_y < 0 else "bottom"
