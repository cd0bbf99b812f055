"""Kernels that fill, blit, and draw lines, text and tiles, and `run_queue`, which runs commands.

A call into numba costs more than a small blit, so Graphics queues commands, and they all run when
the pixels are next needed. A command is a series of int64 words: a header (the origin's x and y,
then the clip's left, top, right and bottom, which lie inside the image), an operation, and the
operation's arguments.

Every kernel clips what it draws. Source addresses and steps come from Surface, never from a game.
Indices are cast to unsigned because numba's test for negative ones stops loops from vectorising.
"""

import numpy as np
from numpy import uint32, uint64
from numpy.typing import NDArray

from midp.kernels.jit import array_at, kernel
from midp.kernels.masks import Bounds, tile_of
from midp.kernels.simd import VECTOR_SIZE, copy_opaque_vector, copy_vector

Pixels = NDArray[np.uint32]
"""0xAARRGGBB. The kernels take it flat, with rows `stride` pixels apart."""
Scan = tuple[int, int, int]
"""How to read a source: the index of its first pixel, then the steps across and down."""
Line = tuple[int, int, int, int]  # x1, y1, x2 and y2
Addresses = NDArray[np.int64]

FILL, BLIT, LINE, TEXT = range(4)
OPAQUE, KEYED, BLENDED = range(3)
"""Alpha modes, which say what alphas an image has: only 255; only 0 and 255; any."""
GLYPH_ADVANCE, GLYPH_POINTS, GLYPH_HEADER = range(3)
"""A glyph is an int32 array: its advance, its number of pixels, then x and y of each pixel."""


@kernel
def blend(source: np.uint32, target: np.uint32) -> np.uint32:
    """Source over target, rounded to nearest. Either may be translucent."""
    top, bottom = np.int64(source), np.int64(target)
    if bottom >> 24 == 255:  # Almost every target is opaque, and then the divisor is a constant.
        alpha, mixed = top >> 24, np.int64(0xFF00_0000)
        for shift in range(0, 24, 8):
            weighted = (top >> shift & 255) * alpha + (bottom >> shift & 255) * (255 - alpha)
            mixed |= np.int64(uint64(weighted + 127) // uint64(255)) << shift
        return uint32(mixed)
    over = (top >> 24) * 255
    under = (bottom >> 24) * (255 - (top >> 24))
    total = over + under
    if under == 0 or over == 0:
        return source if over else target
    mixed = (total + 127) // 255 << 24
    for shift in (0, 8, 16):
        weighted = (top >> shift & 255) * over + (bottom >> shift & 255) * under + total // 2
        mixed |= weighted // total << shift
    return uint32(mixed)


@kernel
def fill(target: Pixels, stride: int, clip: Bounds, area: Bounds, colour: np.uint32) -> None:
    left, right = max(area[0], clip[0]), min(area[2], clip[2])
    for y in range(max(area[1], clip[1]), min(area[3], clip[3])):
        start = y * stride + left
        for i in range(right - left):
            target[uint64(start + i)] = colour


@kernel(_nrt=False, forceinline=True)  # a call and reference counts are much of a small blit's cost
def blit(
    target: Pixels, stride: int, clip: Bounds, area: Bounds, source: Pixels, scan: Scan, mode: int
) -> None:
    """Copy from `source` to `area` of the target. `mode` is the source's alpha mode."""
    first, across, down = scan
    left, top = max(area[0], clip[0]), max(area[1], clip[1])
    width = min(area[2], clip[2]) - left
    first += (left - area[0]) * across
    first += (top - area[1]) * down
    corner, rows = top * stride + left, min(area[3], clip[3]) - top
    if across == 1 and width >= VECTOR_SIZE and mode != BLENDED:
        # A row's last vector may overlap the one before, which does no harm.
        last = width - VECTOR_SIZE
        for row in range(rows):
            to, start = corner + row * stride, first + row * down
            if mode == OPAQUE:
                for i in range(0, last, VECTOR_SIZE):
                    copy_vector(target, to + i, source, start + i)
                copy_vector(target, to + last, source, start + last)
            else:
                for i in range(0, last, VECTOR_SIZE):
                    copy_opaque_vector(target, to + i, source, start + i)
                copy_opaque_vector(target, to + last, source, start + last)
        return
    for row in range(rows):
        to, start = corner + row * stride, first + row * down
        for i in range(width):
            pixel = source[uint64(start + i * across)]
            if pixel >= 0xFF00_0000:
                target[uint64(to + i)] = pixel
            elif pixel >= 0x0100_0000:
                target[uint64(to + i)] = blend(pixel, target[uint64(to + i)])


@kernel
def interpolate(step: int, steps: int, span: int) -> int:
    """`span * step / steps`, rounded to nearest, for 0 <= step <= steps < 2**32 > |span|."""
    if steps == 0:
        return 0
    size = np.int64((uint64(step) * uint64(abs(span)) + uint64(steps // 2)) // uint64(steps))
    return int(-size if span < 0 else size)


@kernel
def line(target: Pixels, stride: int, clip: Bounds, ends: Line, argb: uint32, dotted: int) -> None:
    """Draw a line, including both ends. Only the steps inside the clip take any time."""
    u0, v0, u1, v1 = ends  # u runs along the longer axis
    u_low, v_low, u_high, v_high = clip
    u_step, v_step = 1, stride
    if abs(v1 - v0) > abs(u1 - u0):
        u0, v0, u1, v1, u_step, v_step = v0, u0, v1, u1, stride, 1
        u_low, v_low, u_high, v_high = v_low, u_low, v_high, u_high
    if u0 > u1:
        u0, v0, u1, v1 = u1, v1, u0, v0
    for u in range(max(u0, u_low), min(u1 + 1, u_high)):
        v = v0 if v0 == v1 else v0 + interpolate(u - u0, u1 - u0, v1 - v0)
        if v_low <= v < v_high and not (u - u0) & dotted:
            target[uint64(u * u_step + v * v_step)] = argb


@kernel
def text(
    target: Pixels, stride: int, clip: Bounds, x: int, y: int, glyphs: Addresses, colour: np.uint32
) -> None:
    """Draw a row of glyphs, with the top left corner of the first one's cell at (x, y)."""
    for glyph in glyphs:
        header = array_at(glyph, GLYPH_HEADER, np.int32)
        points = array_at(glyph + 4 * GLYPH_HEADER, 2 * header[GLYPH_POINTS], np.int32)
        for i in range(header[GLYPH_POINTS]):
            column, row = x + points[uint64(2 * i)], y + points[uint64(2 * i + 1)]
            if clip[0] <= column < clip[2] and clip[1] <= row < clip[3]:
                target[uint64(row * stride + column)] = colour
        x += header[GLYPH_ADVANCE]


@kernel
def _int32(word: np.int64) -> int:
    """A game's argument as a Java int. Wrapping it here saves a test in Python."""
    return int((word & 0xFFFF_FFFF ^ 0x8000_0000) - 0x8000_0000)


@kernel
def run_queue(address: int, size: int, stride: int, commands: bytes) -> None:
    """Run queued commands on the pixels at `address`."""
    target = array_at(address, size, uint32)
    words = np.frombuffer(commands, np.int64)
    at = 0
    while at < words.size:
        dx, dy, operation = words[at], words[at + 1], words[at + 6]
        clip = words[at + 2], words[at + 3], words[at + 4], words[at + 5]
        a = words[at + 7 : at + 16]
        if operation == BLIT:  # address, size, first, across, down, alpha mode, width, height, x, y
            x, y = _int32(a[8]) + dx, (a[8] >> 32) + dy
            source, area = array_at(a[0], a[1], uint32), (x, y, x + a[6], y + a[7])
            blit(target, stride, clip, area, source, (a[2], a[3], a[4]), a[5])
            at += 16
            continue
        colour, x, y = uint32(a[0]), _int32(a[1]) + dx, _int32(a[2]) + dy
        if operation == FILL:  # colour, x, y, width, height
            fill(target, stride, clip, (x, y, x + _int32(a[3]), y + _int32(a[4])), colour)
            at += 12
        elif operation == LINE:  # colour, x1, y1, x2, y2, dotted
            line(target, stride, clip, (x, y, _int32(a[3]) + dx, _int32(a[4]) + dy), colour, a[5])
            at += 13
        else:  # colour, x, y, count, then that many glyphs' addresses
            text(target, stride, clip, x, y, words[at + 11 : at + 11 + a[3]], colour)
            at += 11 + a[3]


@kernel
def paint_tiles(
    destination: tuple[int, int, int],
    clip: Bounds,
    x: int,
    y: int,
    cells: NDArray[np.int32],
    animated: NDArray[np.int32],
    tile_size: tuple[int, int],
    tile_set: tuple[int, int, int],
    alpha_mode: int,
) -> None:
    """Draw the cells that the clip touches. Both images are given as a `Surface.layout`."""
    target = array_at(destination[0], destination[1], uint32)
    source = array_at(tile_set[0], tile_set[1], uint32)
    width, height = tile_size
    across = tile_set[2] // width
    first_column = max((clip[0] - x) // width, 0)
    end_column = min((clip[2] - x - 1) // width + 1, cells.shape[1])
    end_row = min((clip[3] - y - 1) // height + 1, cells.shape[0])
    for row in range(max((clip[1] - y) // height, 0), end_row):
        for column in range(first_column, end_column):
            tile = tile_of(cells[row, column], animated) - 1
            if tile >= 0:
                left, top = x + column * width, y + row * height
                down = int(np.int64(uint32(tile) // uint32(across)))  # the quickest division
                scan = down * height * tile_set[2] + (tile - down * across) * width, 1, tile_set[2]
                area = left, top, left + width, top + height
                blit(target, destination[2], clip, area, source, scan, alpha_mode)
