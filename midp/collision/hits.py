"""The result of a sweep, ways to build one, and reporting results to the device's observer."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from midp.arithmetic import Fixed
from midp.collision.lengths import FloatUnits, Length, Units
from midp.phone import current

T = TypeVar("T")
Cell = tuple[int, int]


class Hit(NamedTuple):
    """Where a moving shape first touches an obstacle. Its numbers are in the arguments' system.

    A shape that starts inside the obstacle hits at time 0, on the side that is the shortest way
    out.
    """

    time: Fixed
    """The fraction of the move made before contact, from 0 to 1. For int arguments, a Fraction."""
    side: str
    """The side of the obstacle that was hit: "left", "right", "top" or "bottom"."""
    normal: tuple[Fixed, Fixed]
    """A unit vector that points out of the obstacle at the contact."""
    x: Fixed
    """The moving shape's x at contact, rounded so that it does not overlap the obstacle."""
    y: Fixed
    """Its y at contact, rounded likewise."""
    cell: Cell | None = None
    """The (column, row) that was hit in a TiledLayer; None for any other obstacle."""


def observed(result: T) -> T:
    """Report a test's result to the device's observer, if it has one, and return the result."""
    if observer := current().observer:
        observer.collision_tested(result)
    return result


def observed_hit(hit: Hit | None) -> Hit | None:
    """Report a hit to the observer, and return it.

    Only the side and the cell are reported. `midp compare` looks for differences between two number
    systems, and the hit's numbers would always differ in their last places.
    """
    if observer := current().observer:
        observer.collision_tested(hit and (hit.side, hit.cell))
    return hit


def _flat_normal(units: Units, side: str) -> tuple[Fixed, Fixed]:
    zero, one, minus_one = units.normal_parts
    if side == "top":
        return zero, minus_one
    if side == "bottom":
        return zero, one
    return minus_one if side == "left" else one, zero


def flat_hit(
    units: Units,
    side: str,
    gap: Length,
    stop: Length,
    x: Length,
    y: Length,
    dx: Length,
    dy: Length,
    cell: Cell | None = None,
) -> Hit:
    """The hit of a shape that moves from (x, y) by (dx, dy) and runs into a straight side.

    On the axis across that side, it travels `gap` and ends at the coordinate `stop`. Along the
    side, its position is rounded back toward the start, where the path is known to be clear.
    """
    if side == "left" or side == "right":
        speed = abs(dx)
        x = units.number(stop, 1, dx < 0)
        y = units.number(y * speed + dy * gap, speed, dy < 0) if dy * gap else units.number(y)
    else:
        speed = abs(dy)
        x = units.number(x * speed + dx * gap, speed, dx < 0) if dx * gap else units.number(x)
        y = units.number(stop, 1, dy < 0)
    return Hit(units.ratio(gap, speed), side, _flat_normal(units, side), x, y, cell)


def overlap_hit(
    units: Units, x: Length, y: Length, depths: tuple[Length, ...], cell: Cell | None = None
) -> Hit:
    """The hit of a shape at (x, y) that overlaps the obstacle before it moves.

    `depths` is how far it is past the top, bottom, left and right sides. The least one gives the
    side.
    """
    side = ("top", "bottom", "left", "right")[depths.index(min(depths))]
    time, normal = units.ratio(0, 1), _flat_normal(units, side)
    return Hit(time, side, normal, units.number(x), units.number(y), cell)


def rect_overlap_hit(units: Units, *rects: Length, cell: Cell | None = None) -> Hit:
    """`overlap_hit` for one rectangle that starts in another, each given as x, y, w and h."""
    x, y, w, h, bx, by, bw, bh = rects
    return overlap_hit(units, x, y, (y + h - by, by + bh - y, x + w - bx, bx + bw - x), cell)


def depenetrate(
    units: FloatUnits, hit: Hit, size: Length, overlaps: Callable[[Length, Length], bool]
) -> Hit:
    """Move a float hit out along its normal, if rounding has left it inside the obstacle.

    The distance starts at about one last place, and doubles until `overlaps(x, y)` is false.
    """
    x: Length = hit.x
    y: Length = hit.y
    step: Length = units.epsilon * max(abs(x), abs(y), size, 1) / 2
    while overlaps(x, y):
        x, y = hit.x + hit.normal[0] * step, hit.y + hit.normal[1] * step
        step *= 2
    return hit if x is hit.x else hit._replace(x=x, y=y)
