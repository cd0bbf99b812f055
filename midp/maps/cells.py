"""Filling a TiledLayer from an array of tile numbers, and the limit on a map's size."""

import numpy as np
from numpy.typing import NDArray

from midp.errors import InputError, OutOfMemoryError
from midp.game import TiledLayer

MAX_CELLS = 4096 * 4096  # of all a map's layers together

FLIP_BITS = 0xF000_0000
"""Tiled keeps a tile's flips and rotation in the top four bits of its number."""
TILE_BITS = 0x0FFF_FFFF

Cells = NDArray[np.int32]  # rows of tile numbers


class MapTooLarge(InputError, OutOfMemoryError):
    """The map is over a size limit. A game can also catch this as an OutOfMemoryError."""


def fill_layer(layer: TiledLayer, cells: Cells) -> None:
    """Copy `cells` into a new, empty layer of the same size."""
    set_cell = layer.setCell
    for row in np.flatnonzero(cells.any(axis=1)).tolist():
        tiles = cells[row].tolist()
        if tiles.count(tiles[0]) == len(tiles):
            layer.fillCells(0, row, len(tiles), 1, tiles[0])
            continue
        for column, tile in enumerate(tiles):
            if tile:
                set_cell(column, row, tile)
