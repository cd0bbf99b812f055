"""What a collision test gives back, and the note of it that `midp compare` reads."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from midp.arithmetic import Fixed
from midp.collision.units import FloatUnits, Length, Units
from midp.phone import current

T = TypeVar("T")
Cell = tuple[int, int]


class Hit(NamedTuple):
    """Where a moving shape first meets an obstacle. Its numbers are in the arguments' system."""

    time: Fixed
    """The part of the move made before contact, from 0 to 1; a Fraction for whole numbers."""
    side: str
    """The obstacle's side: "left", "right", "top" or "bottom"."""
    normal: tuple[Fixed, Fixed]
    """A unit vector out of the obstacle."""
    x: Fixed
    y: Fixed
    """The mover's position at contact, rounded so that it does not overlap the obstacle."""
    cell: Cell | None = None
    """The (column, row) that was hit, in a TiledLayer."""


def answer(result: T) -> T:
    """Note a result for `compare`, and return it."""
    if observer := current().observer:
        observer.collision_tested(result)
    return result


def answer_hit(hit: Hit | None) -> Hit | None:
    """Note a hit without its numbers, whose last places differ between any two systems."""
    if observer := current().observer:
        observer.collision_tested(hit and (hit.side, hit.cell))
    return hit


def flat_normal(units: Units, side: str) -> tuple[Fixed, Fixed]:
    zero, one, minus_one = units.axes()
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
    """The hit of a shape at (x, y) that a straight side halts after `gap`, at `stop`."""
    # Along the side, the position rounds back toward the start, where the way is known to be clear.
    if side == "left" or side == "right":
        speed = abs(dx)
        x = units.number(stop, 1, dx < 0)
        y = units.number(y * speed + dy * gap, speed, dy < 0) if dy * gap else units.number(y)
    else:
        speed = abs(dy)
        x = units.number(x * speed + dx * gap, speed, dx < 0) if dx * gap else units.number(x)
        y = units.number(stop, 1, dy < 0)
    return Hit(units.ratio(gap, speed), side, flat_normal(units, side), x, y, cell)


def stuck_hit(
    units: Units, x: Length, y: Length, depths: tuple[Length, ...], cell: Cell | None = None
) -> Hit:
    """The hit of a shape that starts `depths` past the top, bottom, left and right sides."""
    side = ("top", "bottom", "left", "right")[depths.index(min(depths))]
    return Hit(
        units.ratio(0, 1), side, flat_normal(units, side), units.number(x), units.number(y), cell
    )


def stuck_in_box(units: Units, *boxes: Length, cell: Cell | None = None) -> Hit:
    """The hit of one (x, y, w, h) that starts in another."""
    x, y, w, h, bx, by, bw, bh = boxes
    return stuck_hit(units, x, y, (y + h - by, by + bh - y, x + w - bx, bx + bw - x), cell)


def backed_off(
    units: FloatUnits, hit: Hit, size: Length, overlaps: Callable[[Length, Length], bool]
) -> Hit:
    """Move a float hit out along its normal by the few last places that rounding put it in."""
    x: Length = hit.x
    y: Length = hit.y
    step: Length = units.epsilon * max(abs(x), abs(y), size, 1) / 2
    while overlaps(x, y):
        x, y = hit.x + hit.normal[0] * step, hit.y + hit.normal[1] * step
        step *= 2
    return hit if x is hit.x else hit._replace(x=x, y=y)
