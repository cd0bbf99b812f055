"""Four tests that phone games wrote by hand, kept with their faults for faithful ports.

docs/collision.md shows where each goes wrong. In new code, use `collision.rects` or
`collision.circles`. A and B are rectangles, each given by its top-left corner and size.
"""

from collections.abc import Sequence

from midp.collision.hits import observed
from midp.collision.lengths import Number, measure

__all__ = ["bounds", "circles", "corners", "edges"]


def corners(
    ax: Number, ay: Number, aw: Number, ah: Number, bx: Number, by: Number, bw: Number, bh: Number
) -> bool:
    """Whether any corner of B is strictly inside A.

    It misses identical rectangles, two that form a cross, and A inside B.
    """
    (x, y, w, h, left, top, width, height), _ = measure(ax, ay, aw, ah, bx, by, bw, bh)
    across = x < left < x + w or x < left + width < x + w
    down = y < top < y + h or y < top + height < y + h
    return observed(bool(across and down))


def edges(
    ax: Number, ay: Number, aw: Number, ah: Number, bx: Number, by: Number, bw: Number, bh: Number
) -> bool:
    """False if one rectangle lies wholly past an edge of the other. Touching counts as a hit."""
    (x, y, w, h, left, top, width, height), _ = measure(ax, ay, aw, ah, bx, by, bw, bh)
    return observed(not (y > top + height or top > y + h or x > left + width or left > x + w))


def bounds(rect1: Sequence[Number], rect2: Sequence[Number]) -> bool:
    """The same test as `edges`, on two rectangles given as (left, top, right, bottom)."""
    (left1, top1, right1, bottom1), (left2, top2, right2, bottom2) = rect1, rect2
    lengths, _ = measure(top1, bottom2, top2, bottom1, left1, right2, left2, right1)
    t1, b2, t2, b1, l1, r2, l2, r1 = lengths
    return observed(not (t1 > b2 or t2 > b1 or l1 > r2 or l2 > r1))


def circles(
    ax: Number, ay: Number, aw: Number, ah: Number, bx: Number, by: Number, bw: Number, bh: Number
) -> bool:
    """Treats each rectangle as a circle of radius `max(w, h) / 2 + 1`, in integer division.

    It has two faults. It measures between the top-left corners instead of the centres, and it
    compares the squared distance with r1² + r2² instead of (r1 + r2)².
    """
    (x, y, w, h, left, top, width, height), units = measure(ax, ay, aw, ah, bx, by, bw, bh)
    limit = 0
    for size in (max(w, h), max(width, height)):
        half = abs(size) // (2 * units.pixel)
        radius = ((half if size >= 0 else -half) + 1) * units.pixel
        limit += radius * radius
    return observed(bool((x - left) * (x - left) + (y - top) * (y - top) < limit))
