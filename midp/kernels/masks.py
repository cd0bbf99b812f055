"""Bit masks and their overlap kernels. This module deals only in arrays, not in images.

A mask is a flat uint64 array: a header (LEFT, TOP, WIDTH, HEIGHT, WORDS), then HEIGHT rows
of WORDS words, least significant bit first. The header gives the bounding rectangle of the set
bits, measured from the origin of the sprite or image that the mask was made from. Each row ends
with a spare word, so 64 bits can be read starting at any bit of the row.

Kernels take masks by address, which makes a call several times cheaper than with arrays.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from midp.kernels.jit import address_of, array_at, entry_point, kernel

LEFT, TOP, WIDTH, HEIGHT, WORDS, HEADER = range(6)

Rect = tuple[int, int, int, int]  # x, y, width and height
Bounds = tuple[int, int, int, int]
"""Left, top, right and bottom. The last two lie just outside."""


class Mask(int):
    """The address of a mask, as an int that also keeps the mask's array alive.

    A pickled or copied Mask becomes 0, which its holders treat as "not computed yet".
    """

    words: NDArray[np.uint64]

    def __reduce__(self) -> tuple[Any, ...]:
        return int, ()


def make_mask(solid: NDArray[np.bool_], x: int = 0, y: int = 0) -> Mask:
    """The mask of a 2-D array whose first element lies at (x, y)."""
    rows, columns = np.flatnonzero(solid.any(axis=1)), np.flatnonzero(solid.any(axis=0))
    if rows.size:
        x, y = x + int(columns[0]), y + int(rows[0])
        solid = solid[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    else:
        solid = solid[:0, :0]
    height, width = solid.shape
    per_row = (width + 63) // 64 + 1
    packed = np.zeros((height, per_row * 8), np.uint8)
    packed[:, : (width + 7) // 8] = np.packbits(solid, axis=1, bitorder="little")
    header = np.array([x, y, width, height, per_row], np.int64).view(np.uint64)
    words = np.concatenate([header, packed.view("<u8").ravel()])
    mask = Mask(address_of(words))
    mask.words = words
    return mask


@kernel
def bounds(mask: int) -> Bounds:
    """The bounds of the set bits."""
    header = array_at(mask, HEADER, np.int64)
    left, top = header[LEFT], header[TOP]
    return left, top, left + header[WIDTH], top + header[HEIGHT]


@kernel
def _rows(mask: int) -> tuple[NDArray[np.uint64], int]:
    """The words after the header, and how many make a row."""
    header = array_at(mask, HEADER, np.int64)
    return array_at(mask + 8 * HEADER, header[HEIGHT] * header[WORDS], np.uint64), header[WORDS]


@kernel
def _read_bits(rows: NDArray[np.uint64], word: int, shift: np.uint64) -> np.uint64:
    """The 64 bits that start at bit `shift` of a word.

    The next word is shifted in two steps, because the processor treats << 64 as << 0.
    """
    high = rows[np.uint64(word + 1)] << np.uint64(1) << (np.uint64(63) - shift)
    return np.uint64(rows[np.uint64(word)] >> shift | high)


@kernel
def overlap_within(
    a: int, b: int, dx: int, dy: int, left: int, top: int, right: int, bottom: int
) -> bool:
    """Do two masks share a bit inside a window? b's origin and the window are relative to a."""
    a_left, a_top, a_right, a_bottom = bounds(a)
    b_left, b_top, b_right, b_bottom = bounds(b)
    left, right = max(left, a_left, b_left + dx), min(right, a_right, b_right + dx)
    top, bottom = max(top, a_top, b_top + dy), min(bottom, a_bottom, b_bottom + dy)
    a_rows, a_words = _rows(a)
    b_rows, b_words = _rows(b)
    for x in range(left, right, 64):
        wanted = ~np.uint64(0) >> np.uint64(64 - min(64, right - x))
        a_bit, b_bit = x - a_left, x - dx - b_left
        a_word = (top - a_top) * a_words + (a_bit >> 6)
        b_word = (top - dy - b_top) * b_words + (b_bit >> 6)
        a_shift, b_shift = np.uint64(a_bit & 63), np.uint64(b_bit & 63)
        for _ in range(top, bottom):
            if _read_bits(a_rows, a_word, a_shift) & _read_bits(b_rows, b_word, b_shift) & wanted:
                return True
            a_word += a_words
            b_word += b_words
    return False


@kernel
def overlap(a: int, b: int, dx: int, dy: int) -> bool:
    """Do two masks share a bit, with b's origin at (dx, dy) from a's?"""
    left, top, right, bottom = bounds(a)
    return overlap_within(a, b, dx, dy, left, top, right, bottom)


def _compile_then_overlap(a: int, b: int, dx: int, dy: int) -> bool:
    global quick_overlap
    quick_overlap = entry_point(overlap, 4)
    return quick_overlap(a, b, dx, dy)


quick_overlap: Callable[[int, int, int, int], bool] = _compile_then_overlap
"""`overlap` for Python callers. The first call replaces it, so write `masks.quick_overlap`."""


@kernel
def tile_of(cell: int, animated: NDArray[np.int32]) -> int:
    """The static tile that a cell shows now, or 0."""
    return int(animated[-cell]) if cell < 0 else int(cell)


@kernel
def overlap_tiles(
    mask: int,
    x: int,
    y: int,
    area: Bounds,
    cells: NDArray[np.int32],
    animated: NDArray[np.int32],
    tile_size: tuple[int, int],
    tile_set_mask: int,
    tile_set_columns: int,
) -> bool:
    """Whether a cell under `area` shows a tile; with a mask, a tile that overlaps the mask.

    `mask` has its origin at (x, y), or is 0 for the test of rectangles alone. All coordinates are
    relative to the grid's corner. `tile_set_mask` is the mask of the whole tile set.
    """
    width, height = tile_size
    left, top, right, bottom = area
    for row in range(max(top // height, 0), min((bottom - 1) // height + 1, cells.shape[0])):
        for column in range(max(left // width, 0), min((right - 1) // width + 1, cells.shape[1])):
            tile = tile_of(cells[row, column], animated) - 1
            if tile < 0:
                continue
            if mask == 0:
                return True
            cell_x, cell_y = column * width - x, row * height - y
            dx = cell_x - tile % tile_set_columns * width
            dy = cell_y - tile // tile_set_columns * height
            if overlap_within(
                mask, tile_set_mask, dx, dy, cell_x, cell_y, cell_x + width, cell_y + height
            ):
                return True
    return False
