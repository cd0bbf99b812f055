"""A moving Sprite against a Sprite or a TiledLayer.

At pixel level each pixel is a square that moves smoothly, so a sprite cannot slip through a
diagonal line, and wholly opaque sprites give the same hit as their rectangles do.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from midp.collision.hits import Cell, Hit, answer_hit, flat_hit, stuck_in_box
from midp.collision.sweeps import rect_hit
from midp.collision.tiles import BoxMove
from midp.collision.units import Length, Number, Units, fit_kernels, measure
from midp.errors import NullPointerException
from midp.game import Sprite, TiledLayer
from midp.kernels.jit import kernel
from midp.kernels.masks import Box, bounds, overlap_tiles

# To the kernel, a Sprite that is in the way is a layer of one cell.
_ONE_CELL, _NO_ANIMATION = np.ones((1, 1), np.int32), np.zeros(1, np.int32)
_CLEAR, _STUCK, _ACROSS, _DOWN = range(4)


def sweep_sprite(
    sprite: Sprite, dx: Number, dy: Number, other: Sprite | TiledLayer, pixel_level: bool
) -> Hit | None:
    """Where `sprite`, moved by (dx, dy), would first collide with `other`; or None.

    Nothing moves. The rules are those of `collidesWith`, and the hit's x and y are a position
    for the sprite.
    """
    if not (isinstance(sprite, Sprite) and isinstance(other, Sprite | TiledLayer)):
        raise (NullPointerException if sprite is None or other is None else TypeError)(
            "sweep_sprite moves a Sprite against a Sprite or a TiledLayer, "
            f"not a {type(sprite).__name__} against a {type(other).__name__}"
        )
    left, top, right, bottom = sprite._box
    lengths, units = measure(dx, dy, sprite._x, sprite._y, right - left, bottom - top)
    if left >= right or not other._visible:
        return answer_hit(None)
    # The obstacle is shifted, not the collision rectangle, so that hits give the sprite's position.
    if isinstance(other, TiledLayer):
        move = BoxMove(units, lengths, other, other._x - left, other._y - top)
        if not pixel_level:
            return answer_hit(move.first_hit(None))
        way, *offset = _pixel_walk(sprite, lengths, units, other)
        if way == _CLEAR:
            return answer_hit(None)
        cell = _cell_under(sprite, other, *offset)
        hit = move.stuck_in(cell) if way == _STUCK else _hit(units, lengths, way, offset, cell)
        return answer_hit(hit)
    if other._left >= other._right:
        return answer_hit(None)
    pixel = units.pixel
    x, y = (other._left - left) * pixel, (other._top - top) * pixel
    box = x, y, (other._right - other._left) * pixel, (other._bottom - other._top) * pixel
    boxes_hit = rect_hit(units, *lengths, *box)
    if not (boxes_hit and pixel_level):
        return answer_hit(boxes_hit)
    way, *offset = _pixel_walk(sprite, lengths, units, other)
    if way == _STUCK:
        return answer_hit(stuck_in_box(units, *lengths[2:], *box))
    return answer_hit(None if way == _CLEAR else _hit(units, lengths, way, offset, None))


def _hit(units: Units, lengths: Any, way: int, offset: list[int], cell: Cell | None) -> Hit:
    dx, dy, x, y, _, _ = lengths
    if way == _ACROSS:
        gap = (abs(offset[0]) - 1) * units.pixel
        side, stop = ("left", x + gap) if dx > 0 else ("right", x - gap)
    else:
        gap = (abs(offset[1]) - 1) * units.pixel
        side, stop = ("top", y + gap) if dy > 0 else ("bottom", y - gap)
    return flat_hit(units, side, gap, stop, x, y, dx, dy, cell)


def _cell_under(sprite: Sprite, layer: TiledLayer, dx: int, dy: int) -> Cell:
    """The first cell, in reading order, that shares a pixel with the sprite at an offset."""
    mask = sprite._bits or sprite._opaque_mask()
    (width, height), (rows, columns) = layer._tile_size, layer._cells.shape
    x, y = sprite._x + dx - layer._x, sprite._y + dy - layer._y
    for row in range(max(y // height, 0), min((y + sprite._height - 1) // height + 1, rows)):
        for column in range(max(x // width, 0), min((x + sprite._width - 1) // width + 1, columns)):
            left, top = layer._x + column * width, layer._y + row * height
            if layer._overlaps(
                (left, top, left + 1, top + 1), mask, sprite._x + dx, sprite._y + dy
            ):
                return column, row
    raise AssertionError("the sweep found an overlap here")


def _pixel_walk(
    sprite: Sprite, lengths: Any, units: Units, other: Sprite | TiledLayer
) -> tuple[int, int, int]:
    mine = sprite._bits or sprite._opaque_mask()
    if isinstance(other, Sprite):
        theirs = other._bits or other._opaque_mask()
        grid = _ONE_CELL, _NO_ANIMATION, (other._width, other._height), int(theirs), 1
    else:
        theirs, size = other._opaque_mask(), other._tile_size
        grid = other._cells, other._animated, size, int(theirs), other._image._width // size[0]
    dx, dy = lengths[:2] if type(lengths[0]) is int else map(float, lengths[:2])
    walk = _compiled_first_overlap if fit_kernels(dx, dy, units.pixel) else _first_overlap
    return walk(int(mine), sprite._x - other._x, sprite._y - other._y, dx, dy, units.pixel, *grid)


def _first_overlap(
    mask: int,
    x: int,
    y: int,
    dx: Length,
    dy: Length,
    pixel: int,
    cells: NDArray[np.int32],
    animated: NDArray[np.int32],
    tile_size: tuple[int, int],
    tile_set_mask: int,
    tile_set_columns: int,
) -> tuple[int, int, int]:
    """How the mask at (x, y) first meets the grid, and the whole offset at which it overlaps.

    Between whole offsets a sprite covers what it covers at those on either side. So each time the
    move passes a whole number on one axis, it adds the next offset there, at one or two of the
    other axis. Offsets are counted along the move, and only where the mask is over the grid.
    """
    edges = bounds(mask)
    left, top, right, bottom = int(edges[0]), int(edges[1]), int(edges[2]), int(edges[3])
    step_x, step_y, speed_x, speed_y = -1 if dx < 0 else 1, -1 if dy < 0 else 1, abs(dx), abs(dy)
    ends_x = step_x * (1 - right - x), step_x * (cells.shape[1] * tile_size[0] - 1 - left - x)
    ends_y = step_y * (1 - bottom - y), step_y * (cells.shape[0] * tile_size[1] - 1 - top - y)
    first_i, last_i = max(min(ends_x), 0), int(min(max(ends_x), -(-speed_x // pixel)))
    first_j, last_j = max(min(ends_y), 0), int(min(max(ends_y), -(-speed_y // pixel)))
    i, j = max(first_i - 1, 0), max(first_j - 1, 0)
    way, back_i, back_j = _STUCK, first_i, first_j
    while first_i <= last_i and first_j <= last_j:
        for along in range(i if way == _ACROSS else back_i, i + 1):
            for down in range(j if way == _DOWN else back_j, j + 1):
                at_x, at_y = x + along * step_x, y + down * step_y
                box: Box = at_x + left, at_y + top, at_x + right, at_y + bottom
                if overlap_tiles(
                    mask,
                    at_x,
                    at_y,
                    box,
                    cells,
                    animated,
                    tile_size,
                    tile_set_mask,
                    tile_set_columns,
                ):
                    return way, along * step_x, down * step_y
        if i < last_i and (j >= last_j or i * speed_y <= j * speed_x):
            way, i, back_j = _ACROSS, i + 1, max(int(i * speed_y // speed_x), first_j)
        elif j < last_j:
            way, j, back_i = _DOWN, j + 1, max(int(j * speed_x // speed_y), first_i)
        else:
            break
    return _CLEAR, 0, 0


_compiled_first_overlap = kernel(_first_overlap)
