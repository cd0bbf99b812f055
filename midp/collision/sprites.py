"""A moving Sprite against a Sprite or a TiledLayer.

At pixel level each pixel is a square that moves smoothly, so a sprite cannot slip through a
diagonal line, and fully opaque sprites give the same hit as their rectangles do.
"""

from typing import Any

import numpy as np

from midp.collision.hits import Cell, Hit, flat_hit, observed_hit, rect_overlap_hit
from midp.collision.lengths import Length, Number, Units, fits_int64, measure
from midp.collision.sweeps import rect_hit
from midp.collision.tiles import TileSweep
from midp.errors import NullPointerException
from midp.game import Sprite, TiledLayer
from midp.game.sprite import collision_bounds_of, collision_mask_of
from midp.game.tiles import Tiles, grid_of, overlaps_tiles, tile_set_mask_of
from midp.kernels.jit import kernel
from midp.kernels.masks import bounds, overlap_tiles

_ONE_CELL, _NO_ANIMATION = np.ones((1, 1), np.int32), np.zeros(1, np.int32)
"""The grid for a Sprite as the obstacle, which the kernel treats as a layer of one cell."""
_NO_HIT, _STUCK, _HIT_IN_X, _HIT_IN_Y = range(4)
"""Kinds of contact. _STUCK means that the sprite overlaps the obstacle before it moves."""


def sweep_sprite(
    sprite: Sprite, dx: Number, dy: Number, other: Sprite | TiledLayer, pixel_level: bool
) -> Hit | None:
    """Where `sprite`, moved by (dx, dy), would first collide with `other`; or None.

    Nothing is moved. The rules are those of `collidesWith`, and the hit's x and y are a position
    for the sprite.
    """
    if not (isinstance(sprite, Sprite) and isinstance(other, (Sprite, TiledLayer))):
        raise (NullPointerException if sprite is None or other is None else TypeError)(
            "sweep_sprite moves a Sprite against a Sprite or a TiledLayer, "
            f"not a {type(sprite).__name__} against a {type(other).__name__}"
        )
    x, y, (left, top, right, bottom) = collision_bounds_of(sprite)
    lengths, units = measure(dx, dy, x, y, right - left, bottom - top)
    if left >= right:
        return observed_hit(None)
    # The obstacle is shifted, not the collision rectangle, so that hits give the sprite's position.
    if isinstance(other, TiledLayer):
        if not TiledLayer.isVisible(other):
            return observed_hit(None)
        sweep = TileSweep(units, lengths, other, left, top)
        if not pixel_level:
            return observed_hit(sweep.first_hit(None))
        contact, *offset = _sweep_mask(sprite, lengths, units, other)
        if contact == _NO_HIT:
            return observed_hit(None)
        cell = _cell_under(sprite, other, *offset)
        if contact == _STUCK:
            return observed_hit(sweep.stuck_in(cell))
        return observed_hit(_hit(units, lengths, contact, offset, cell))
    x, y, (x1, y1, x2, y2) = collision_bounds_of(other)
    if x1 >= x2:
        return observed_hit(None)
    pixel = units.pixel
    rect = (x + x1 - left) * pixel, (y + y1 - top) * pixel, (x2 - x1) * pixel, (y2 - y1) * pixel
    hit = rect_hit(units, *lengths, *rect)
    if not (hit and pixel_level):
        return observed_hit(hit)
    contact, *offset = _sweep_mask(sprite, lengths, units, other)
    if contact == _STUCK:
        return observed_hit(rect_overlap_hit(units, *lengths[2:], *rect))
    return observed_hit(None if contact == _NO_HIT else _hit(units, lengths, contact, offset, None))


def _hit(units: Units, lengths: Any, contact: int, offset: list[int], cell: Cell | None) -> Hit:
    """The hit one pixel before `offset`, which is the first offset at which pixels overlap."""
    dx, dy, x, y, _, _ = lengths
    if contact == _HIT_IN_X:
        gap = (abs(offset[0]) - 1) * units.pixel
        side, stop = ("left", x + gap) if dx > 0 else ("right", x - gap)
    else:
        gap = (abs(offset[1]) - 1) * units.pixel
        side, stop = ("top", y + gap) if dy > 0 else ("bottom", y - gap)
    return flat_hit(units, side, gap, stop, x, y, dx, dy, cell)


def _cell_under(sprite: Sprite, layer: TiledLayer, dx: int, dy: int) -> Cell:
    """The first cell, in reading order, that shares a pixel with the sprite moved by (dx, dy)."""
    sprite_x, sprite_y, mask, (w, h) = collision_mask_of(sprite)
    layer_x, layer_y, cells, _, (width, height) = grid_of(layer)
    x, y = sprite_x + dx - layer_x, sprite_y + dy - layer_y
    for row in range(max(y // height, 0), min((y + h - 1) // height + 1, cells.shape[0])):
        for column in range(max(x // width, 0), min((x + w - 1) // width + 1, cells.shape[1])):
            left, top = layer_x + column * width, layer_y + row * height
            corner = left, top, left + 1, top + 1  # selects this cell alone
            if overlaps_tiles(layer, corner, mask, sprite_x + dx, sprite_y + dy):
                return column, row
    raise AssertionError("the sweep found an overlap here")


def _sweep_mask(
    sprite: Sprite, lengths: Any, units: Units, other: Sprite | TiledLayer
) -> tuple[int, int, int]:
    """Call `_first_overlap`, compiled if the numbers are small enough for a kernel."""
    x, y, mask, _ = collision_mask_of(sprite)
    if isinstance(other, Sprite):
        left, top, other_mask, size = collision_mask_of(other)
        cells, animated, columns = _ONE_CELL, _NO_ANIMATION, 1
    else:
        left, top, cells, animated, size = grid_of(other)
        other_mask, columns = tile_set_mask_of(other)
    grid = cells, animated, size, int(other_mask), columns
    dx, dy = lengths[:2] if type(lengths[0]) is int else map(float, lengths[:2])
    search = _compiled_first_overlap if fits_int64(dx, dy, units.pixel) else _first_overlap
    return search(int(mask), x - left, y - top, dx, dy, units.pixel, *grid)


def _first_overlap(
    mask: int,
    x: int,
    y: int,
    dx: Length,
    dy: Length,
    pixel: int,
    cells: Tiles,
    animated: Tiles,
    tile_size: tuple[int, int],
    tile_set_mask: int,
    tile_set_columns: int,
) -> tuple[int, int, int]:
    """Move the mask at (x, y) by (dx, dy) over a grid, and find where it first overlaps a tile.

    Returns the kind of contact, and the offset in whole pixels at which they overlap. `pixel` is
    the length of one pixel in the units of dx and dy.

    Between two whole offsets, a sprite covers the pixels that it covers at both. So each time the
    move passes a whole number on one axis, the next offset on that axis is tested, together with
    the one or two current offsets on the other. `i` and `j` count offsets in the direction of the
    move, and only those at which the mask is over the grid are tested.
    """
    edges, grid = bounds(mask), (cells, animated, tile_size, tile_set_mask, tile_set_columns)
    left, top, right, bottom = int(edges[0]), int(edges[1]), int(edges[2]), int(edges[3])
    step_x, step_y, speed_x, speed_y = -1 if dx < 0 else 1, -1 if dy < 0 else 1, abs(dx), abs(dy)
    ends_x = step_x * (1 - right - x), step_x * (cells.shape[1] * tile_size[0] - 1 - left - x)
    ends_y = step_y * (1 - bottom - y), step_y * (cells.shape[0] * tile_size[1] - 1 - top - y)
    first_i, last_i = max(min(ends_x), 0), int(min(max(ends_x), -(-speed_x // pixel)))
    first_j, last_j = max(min(ends_y), 0), int(min(max(ends_y), -(-speed_y // pixel)))
    i, j = max(first_i - 1, 0), max(first_j - 1, 0)
    contact, back_i, back_j = _STUCK, first_i, first_j
    while first_i <= last_i and first_j <= last_j:
        for across in range(i if contact == _HIT_IN_X else back_i, i + 1):
            for down in range(j if contact == _HIT_IN_Y else back_j, j + 1):
                at_x, at_y = x + across * step_x, y + down * step_y
                area = at_x + left, at_y + top, at_x + right, at_y + bottom
                if overlap_tiles(mask, at_x, at_y, area, *grid):
                    return contact, across * step_x, down * step_y
        if i < last_i and (j >= last_j or i * speed_y <= j * speed_x):
            contact, i, back_j = _HIT_IN_X, i + 1, max(int(i * speed_y // speed_x), first_j)
        elif j < last_j:
            contact, j, back_i = _HIT_IN_Y, j + 1, max(int(j * speed_x // speed_y), first_i)
        else:
            break
    return _NO_HIT, 0, 0


_compiled_first_overlap = kernel(_first_overlap)
