"""The four tests that phone games wrote by hand, faults included, for faithful ports.

docs/collision.md shows where each goes wrong. New code wants `collision.rects` or `.circles`.
"""

from collections.abc import Sequence

from midp.collision.hits import answer
from midp.collision.units import Number, measure

__all__ = ["bounds", "circles", "corners", "edges"]


def corners(
    ax: Number, ay: Number, aw: Number, ah: Number, bx: Number, by: Number, bw: Number, bh: Number
) -> bool:
    """Whether any corner of B is strictly inside A.

    Misses identical rectangles, a cross, and A inside B.
    """
    (x, y, w, h, left, top, width, height), _ = measure(ax, ay, aw, ah, bx, by, bw, bh)
    across = x < left < x + w or x < left + width < x + w
    down = y < top < y + h or y < top + height < y + h
    return answer(bool(across and down))


def edges(
    ax: Number, ay: Number, aw: Number, ah: Number, bx: Number, by: Number, bw: Number, bh: Number
) -> bool:
    """False if one rectangle lies wholly past an edge of the other. Touching counts as a hit."""
    (x, y, w, h, left, top, width, height), _ = measure(ax, ay, aw, ah, bx, by, bw, bh)
    return answer(not (y > top + height or top > y + h or x > left + width or left > x + w))


def bounds(rect1: Sequence[Number], rect2: Sequence[Number]) -> bool:
    """As `edges`, on two (left, top, right, bottom) arrays."""
    (left1, top1, right1, bottom1), (left2, top2, right2, bottom2) = rect1, rect2
    at, _ = measure(top1, bottom2, top2, bottom1, left1, right2, left2, right1)
    return answer(not (at[0] > at[1] or at[2] > at[3] or at[4] > at[5] or at[6] > at[7]))


def circles(
    ax: Number, ay: Number, aw: Number, ah: Number, bx: Number, by: Number, bw: Number, bh: Number
) -> bool:
    """Treats each rectangle as a circle of radius `max(w, h) / 2 + 1`, in integer division.

    Wrong twice: it takes top-left corners for centres, and r1² + r2² for (r1 + r2)².
    """
    (x, y, w, h, left, top, width, height), units = measure(ax, ay, aw, ah, bx, by, bw, bh)
    limit = 0
    for size in (max(w, h), max(width, height)):
        half = abs(size) // (2 * units.pixel)
        radius = ((half if size >= 0 else -half) + 1) * units.pixel
        limit += radius * radius
    return answer(bool((x - left) * (x - left) + (y - top) * (y - top) < limit))
