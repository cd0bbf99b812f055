"""A moving rectangle against a TiledLayer's cells: where it first hits, and where it slides to."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from midp.arithmetic import Fixed
from midp.arithmetic.system import resolve
from midp.collision.grid_traversal import CellValues, compiled_traverse, traverse
from midp.collision.hits import (
    Cell,
    Hit,
    depenetrate,
    flat_hit,
    observed,
    observed_hit,
    rect_overlap_hit,
)
from midp.collision.lengths import FloatUnits, Length, Number, Units, fits_int64, measure
from midp.errors import IllegalArgumentException
from midp.game import TiledLayer
from midp.game.tiles import grid_of
from midp.lcdui.arguments import expect, java_ints


class Slide(NamedTuple):
    """Where `move_and_slide` leaves a box, and what stopped it on the way."""

    x: Fixed
    """The box's left edge after the move."""
    y: Fixed
    """The box's top edge after the move."""
    wall: Hit | None
    """The hit that stopped its movement left or right, if any."""
    ground: Hit | None
    """The hit that stopped its movement down, if any."""
    ceiling: Hit | None
    """The hit that stopped its movement up, if any."""


def sweep_tiles(
    box: Sequence[Number],
    dx: Number,
    dy: Number,
    layer: TiledLayer,
    solid: Collection[int] | None = None,
) -> Hit | None:
    """Move `box`, an (x, y, w, h), by (dx, dy). Returns its first hit on a cell, or None.

    `solid` lists the cell values that block it, as `getCell` gives them; by default all but 0 do. A
    hidden layer blocks it too. Raises IllegalArgumentException unless w and h are above 0.
    """
    return observed_hit(_make_sweep(box, dx, dy, layer).first_hit(solid))


def move_and_slide(
    box: Sequence[Number],
    dx: Number,
    dy: Number,
    layer: TiledLayer,
    solid: Collection[int] | None = None,
    one_way: Collection[int] = (),
) -> Slide:
    """Move `box`, an (x, y, w, h), by (dx, dy), sliding along the cells that it hits.

    When a cell stops the movement on one axis, the movement on the other continues. `solid` is as
    in `sweep_tiles`. Cells with a value in `one_way` stop only a box that comes down on their top.
    A cell that the box overlaps at the start does not stop it.
    """
    sweep = _make_sweep(box, dx, dy, layer)
    _, column, row, y_column, y_row = sweep.traverse(solid, one_way, True)
    x_hit = sweep.hit_in_x((column, row)) if column >= 0 else None
    y_hit = sweep.hit_in_y((y_column, y_row)) if y_column >= 0 else None
    x = x_hit.x if x_hit else _end_position(sweep.units, box[0], dx, sweep.x + sweep.dx)
    y = y_hit.y if y_hit else _end_position(sweep.units, box[1], dy, sweep.y + sweep.dy)
    if x_hit and y_hit:
        # At the time of the later hit, the earlier one has already stopped the other axis.
        x_hit = x_hit._replace(y=min(x_hit.y, y) if sweep.dy > 0 else max(x_hit.y, y))
        y_hit = y_hit._replace(x=min(y_hit.x, x) if sweep.dx > 0 else max(y_hit.x, x))
    observed((x_hit and (x_hit.side, x_hit.cell), y_hit and (y_hit.side, y_hit.cell)))
    return Slide(x, y, x_hit, y_hit, None) if sweep.dy > 0 else Slide(x, y, x_hit, None, y_hit)


def _end_position(units: Units, start: Any, move: Any, end: Length) -> Any:
    """Where the box ends on an axis along which nothing stopped it.

    If possible this adds the caller's own numbers, so that `compare` can follow their errors.
    """
    start, move = resolve(start), resolve(move)
    if type(start) is type(move) and isinstance(start, Fixed):
        return start + move
    return units.number(end)


def _make_sweep(box: Sequence[Number], dx: Number, dy: Number, layer: TiledLayer) -> "TileSweep":
    expect(layer, TiledLayer, "the layer")
    x, y, w, h = box
    lengths, units = measure(dx, dy, x, y, w, h)
    if lengths[4] <= 0 or lengths[5] <= 0:
        raise IllegalArgumentException(f"a box among tiles needs a size above 0, got {w}x{h}")
    return TileSweep(units, lengths, layer, 0, 0)


@lru_cache(256)
def _cell_rules(
    solid: tuple[int, ...] | None, one_way: tuple[int, ...]
) -> tuple[bool, CellValues, CellValues]:
    """The part of a `grid_traversal.CellRules` that does not depend on the layer."""
    solids, one_ways = (np.array(java_ints(*cells), np.int64) for cells in (solid or (), one_way))
    return solid is None, solids, one_ways


class TileSweep:
    """One move of a box over a layer. `lengths` is (dx, dy, x, y, w, h), in `units`.

    The box's corner is at (x, y) plus (`left`, `top`) pixels, while hits report (x, y) without that
    offset. `x0` and `y0` are the layer's corner, with the offset subtracted.
    """

    __slots__ = (
        *("units", "dx", "dy", "x", "y", "w", "h"),
        *("cells", "animated", "x0", "y0", "cell_w", "cell_h"),
    )

    def __init__(
        self, units: Units, lengths: Sequence[Length], layer: TiledLayer, left: int, top: int
    ) -> None:
        self.units, pixel = units, units.pixel
        self.dx, self.dy, self.x, self.y, self.w, self.h = lengths
        x, y, self.cells, self.animated, (width, height) = grid_of(layer)
        self.x0, self.y0 = (x - left) * pixel, (y - top) * pixel
        self.cell_w, self.cell_h = width * pixel, height * pixel

    def traverse(
        self, solid: Collection[int] | None, one_way: Collection[int], slide: bool
    ) -> tuple[bool, int, int, int, int]:
        """Whether the box starts in a cell, then the column and row hit in x, and those hit in y.

        A column is negative if there is no such hit.
        """
        x, y, w, h, dx, dy = self.x, self.y, self.w, self.h, self.dx, self.dy
        across: Any = x, x + w, x + dx, x + dx + w, w, dx, self.x0, self.cell_w
        down: Any = y, y + h, y + dy, y + dy + h, h, dy, self.y0, self.cell_h
        if type(x) is not int:
            across, down = tuple(map(float, across)), tuple(map(float, down))
        values = _cell_rules(None if solid is None else tuple(solid), tuple(one_way))
        # A layer reaches at most 2**33 pixels from the origin.
        small = fits_int64(dx, dy, abs(x) + abs(y) + w + h + (self.units.pixel << 33))
        stops = *values, self.animated
        return (compiled_traverse if small else traverse)(self.cells, across, down, stops, slide)

    def first_hit(self, solid: Collection[int] | None) -> Hit | None:
        stuck, column, row, y_column, y_row = self.traverse(solid, (), False)
        if stuck:
            return self.stuck_in((column, row))
        if column >= 0:
            return self.hit_in_x((column, row))
        return self.hit_in_y((y_column, y_row)) if y_column >= 0 else None

    def stuck_in(self, cell: Cell) -> Hit:
        left, top = self.x0 + cell[0] * self.cell_w, self.y0 + cell[1] * self.cell_h
        box = self.x, self.y, self.w, self.h
        return rect_overlap_hit(self.units, *box, left, top, self.cell_w, self.cell_h, cell=cell)

    def hit_in_x(self, cell: Cell) -> Hit:
        units, x, w, edge = self.units, self.x, self.w, self.x0 + cell[0] * self.cell_w
        if self.dx < 0:
            edge += self.cell_w
            return flat_hit(units, "right", x - edge, edge, x, self.y, self.dx, self.dy, cell)
        hit = flat_hit(units, "left", edge - (x + w), edge - w, x, self.y, self.dx, self.dy, cell)
        if isinstance(units, FloatUnits):
            return depenetrate(units, hit, w, lambda x, _: x + w > edge)
        return hit

    def hit_in_y(self, cell: Cell) -> Hit:
        units, y, h, edge = self.units, self.y, self.h, self.y0 + cell[1] * self.cell_h
        if self.dy < 0:
            edge += self.cell_h
            return flat_hit(units, "bottom", y - edge, edge, self.x, y, self.dx, self.dy, cell)
        hit = flat_hit(units, "top", edge - (y + h), edge - h, self.x, y, self.dx, self.dy, cell)
        if isinstance(units, FloatUnits):
            return depenetrate(units, hit, h, lambda _, y: y + h > edge)
        return hit
