"""A moving box against the cells of a TiledLayer: where it first hits, and where it slides to."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from midp.arithmetic import Fixed
from midp.collision.grid_traversal import Values, compiled_walk, walk
from midp.collision.hits import Cell, Hit, answer, answer_hit, backed_off, flat_hit, stuck_in_box
from midp.collision.units import FloatUnits, Length, Number, Units, fit_kernels, measure
from midp.errors import IllegalArgumentException
from midp.game import TiledLayer
from midp.lcdui.arguments import expect, java_ints


class Slide(NamedTuple):
    """Where `move_and_slide` leaves a box, and what stopped it on the way."""

    x: Fixed
    y: Fixed
    wall: Hit | None
    ground: Hit | None
    ceiling: Hit | None


def sweep_tiles(
    box: Sequence[Number],
    dx: Number,
    dy: Number,
    layer: TiledLayer,
    solid: Collection[int] | None = None,
) -> Hit | None:
    """Move an (x, y, w, h) by (dx, dy): its first contact with a cell, or None.

    `solid` lists the cell values that count, as `getCell` gives them; by default all but 0 do.
    """
    return answer_hit(_measured(box, dx, dy, layer).first_hit(solid))


def move_and_slide(
    box: Sequence[Number],
    dx: Number,
    dy: Number,
    layer: TiledLayer,
    solid: Collection[int] | None = None,
    one_way: Collection[int] = (),
) -> Slide:
    """Move an (x, y, w, h) by (dx, dy). A cell that stops one axis leaves the other to go on.

    Cells with a `one_way` value only stop a box that comes down on their top. A cell that the box
    starts in does not hold it.
    """
    move = _measured(box, dx, dy, layer)
    _, column, row, floor_column, floor_row = move.walk(solid, one_way, True)
    wall = move.hit_across((column, row)) if column >= 0 else None
    flat = move.hit_down((floor_column, floor_row)) if floor_column >= 0 else None
    x = wall.x if wall else _moved(move.units, box[0], dx, move.x + move.dx)
    y = flat.y if flat else _moved(move.units, box[1], dy, move.y + move.dy)
    if wall and flat:
        # By the later contact, the earlier has already stopped its axis.
        wall = wall._replace(y=min(wall.y, y) if move.dy > 0 else max(wall.y, y))
        flat = flat._replace(x=min(flat.x, x) if move.dx > 0 else max(flat.x, x))
    answer((wall and (wall.side, wall.cell), flat and (flat.side, flat.cell)))
    return Slide(x, y, wall, flat, None) if move.dy > 0 else Slide(x, y, wall, None, flat)


def _moved(units: Units, start: Any, move: Any, end: Length) -> Any:
    """A free axis is the caller's own sum where it can be, so `compare` can follow its error."""
    if type(start) is type(move) and isinstance(start, Fixed):
        return start + move
    return units.number(end)


def _measured(box: Sequence[Number], dx: Number, dy: Number, layer: TiledLayer) -> "BoxMove":
    expect(layer, TiledLayer, "the layer")
    x, y, w, h = box
    lengths, units = measure(dx, dy, x, y, w, h)
    if lengths[4] <= 0 or lengths[5] <= 0:
        raise IllegalArgumentException(f"a box among tiles needs a size above 0, got {w}x{h}")
    return BoxMove(units, lengths, layer, layer._x, layer._y)


@lru_cache(256)
def _filter(solid: tuple[int, ...] | None, one_way: tuple[int, ...]) -> tuple[bool, Values, Values]:
    solids, one_ways = (np.array(java_ints(*cells), np.int64) for cells in (solid or (), one_way))
    return solid is None, solids, one_ways


class BoxMove:
    """One move of a box, as lengths (dx, dy, x, y, w, h), over a layer whose corner is given."""

    __slots__ = ("cell_h", "cell_w", "dx", "dy", "h", "layer", "units", "w", "x", "x0", "y", "y0")

    def __init__(
        self, units: Units, lengths: Sequence[Length], layer: TiledLayer, left: int, top: int
    ) -> None:
        self.units, self.layer = units, layer
        self.dx, self.dy, self.x, self.y, self.w, self.h = lengths
        pixel = units.pixel
        self.x0, self.y0 = left * pixel, top * pixel
        self.cell_w, self.cell_h = layer._tile_size[0] * pixel, layer._tile_size[1] * pixel

    def walk(
        self, solid: Collection[int] | None, one_way: Collection[int], slide: bool
    ) -> tuple[bool, int, int, int, int]:
        x, y, w, h, dx, dy = self.x, self.y, self.w, self.h, self.dx, self.dy
        across: Any = x, x + w, x + dx, x + dx + w, w, dx, self.x0, self.cell_w
        down: Any = y, y + h, y + dy, y + dy + h, h, dy, self.y0, self.cell_h
        if type(x) is not int:
            across, down = tuple(map(float, across)), tuple(map(float, down))
        values = _filter(None if solid is None else tuple(solid), tuple(one_way))
        # A layer reaches at most 2**33 pixels from the origin.
        small = fit_kernels(dx, dy, abs(x) + abs(y) + w + h + (self.units.pixel << 33))
        stops = *values, self.layer._animated
        return (compiled_walk if small else walk)(self.layer._cells, across, down, stops, slide)

    def first_hit(self, solid: Collection[int] | None) -> Hit | None:
        stuck, column, row, floor_column, floor_row = self.walk(solid, (), False)
        if stuck:
            return self.stuck_in((column, row))
        if column >= 0:
            return self.hit_across((column, row))
        return self.hit_down((floor_column, floor_row)) if floor_column >= 0 else None

    def stuck_in(self, cell: Cell) -> Hit:
        left, top = self.x0 + cell[0] * self.cell_w, self.y0 + cell[1] * self.cell_h
        box = self.x, self.y, self.w, self.h
        return stuck_in_box(self.units, *box, left, top, self.cell_w, self.cell_h, cell=cell)

    def hit_across(self, cell: Cell) -> Hit:
        x, w, edge = self.x, self.w, self.x0 + cell[0] * self.cell_w
        if self.dx < 0:
            edge += self.cell_w
            return flat_hit(self.units, "right", x - edge, edge, x, self.y, self.dx, self.dy, cell)
        hit = flat_hit(
            self.units, "left", edge - (x + w), edge - w, x, self.y, self.dx, self.dy, cell
        )
        if isinstance(self.units, FloatUnits):
            return backed_off(self.units, hit, w, lambda x, _: x + w > edge)
        return hit

    def hit_down(self, cell: Cell) -> Hit:
        y, h, edge = self.y, self.h, self.y0 + cell[1] * self.cell_h
        if self.dy < 0:
            edge += self.cell_h
            return flat_hit(self.units, "bottom", y - edge, edge, self.x, y, self.dx, self.dy, cell)
        hit = flat_hit(
            self.units, "top", edge - (y + h), edge - h, self.x, y, self.dx, self.dy, cell
        )
        if isinstance(self.units, FloatUnits):
            return backed_off(self.units, hit, h, lambda _, y: y + h > edge)
        return hit
