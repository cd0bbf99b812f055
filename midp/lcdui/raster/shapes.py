"""Kernels for triangles, arcs and rounded rectangles. They visit only the clip's rows."""

import functools

import numpy as np

from midp.arithmetic import number_system
from midp.kernels.jit import kernel
from midp.kernels.masks import Box
from midp.lcdui.raster.draw import Pixels, fill, line, share

Sector = tuple[int, int, int, int, int]  # the first edge's x and y, the second's, and degrees
WHOLE: Sector = (0, 0, 0, 0, 360)


@functools.cache
def _direction(degrees: int) -> tuple[int, int]:
    num = number_system("q16.16")
    quarters, rest = divmod(degrees, 90)
    angle = num.pi * rest / 180
    x, y = num.cos(angle).raw, num.sin(angle).raw
    for _ in range(quarters):
        x, y = -y, x
    return x, y


def sector(start: int, sweep: int) -> Sector:
    """MIDP's angles: degrees from three o'clock, anticlockwise if `sweep` is positive."""
    if abs(sweep) >= 360:
        return WHOLE
    start += min(sweep, 0)
    return *_direction(start % 360), *_direction((start + abs(sweep)) % 360), abs(sweep)


@kernel
def triangle(
    target: Pixels, stride: int, clip: Box, corners: tuple[int, ...], colour: np.uint32
) -> None:
    """The inside and, as MIDP asks, the three lines."""
    ax, ay, bx, by, cx, cy = corners
    edges = (ax, ay, bx, by), (bx, by, cx, cy), (cx, cy, ax, ay)
    for y in range(max(min(ay, by, cy), clip[1]), min(max(ay, by, cy) + 1, clip[3])):
        left, right = max(ax, bx, cx), min(ax, bx, cx)
        for x0, y0, x1, y1 in edges:
            if y0 > y1:
                x0, y0, x1, y1 = x1, y1, x0, y0
            if y0 <= y <= y1:
                x = x0 + share(y - y0, y1 - y0, x1 - x0)
                left, right = min(left, x), max(right, x)
        fill(target, stride, clip, (left, y, right, y + 1), colour)
    for edge in edges:
        line(target, stride, clip, edge, colour, 0)


@kernel
def _root(square: int) -> int:
    """The square root, rounded down, of a number up to 2**62."""
    root, bit = 0, 1 << 62
    while bit:
        if square >= root + bit:
            square -= root + bit
            root += bit << 1
        root >>= 1
        bit >>= 2
    return root


@kernel
def _inset(row: int, height: int, arc_width: int, arc_height: int) -> int:
    """How many pixels a rounded box's corner takes off each end of a row.

    A pixel is inside if its centre is. Distances are doubled to keep the halves whole.
    """
    rise = arc_height - 1 - 2 * min(row, height - 1 - row)
    if rise <= 1 or arc_width <= 1:
        return 0
    scale = (1 << 31) // arc_height  # as much precision as the square has room for
    reach = arc_width * _root((arc_height**2 - rise**2) * scale**2) // (arc_height * scale)
    return min((arc_width - reach) // 2, (arc_width - 1) // 2)


@kernel
def _sides(x: int, y: int, width: int, height: int, part: Sector) -> tuple[bool, bool]:
    """Whether a pixel is after the sector's first edge, and whether it is before the second.

    Angles are those of the box squashed to a square, so 45 degrees points at its corner.
    """
    across = ((2 * x + 1 - width) << 24) // width
    up = ((height - 2 * y - 1) << 24) // height
    return part[0] * up - part[1] * across >= 0, part[2] * up - part[3] * across <= 0


@kernel
def _span(x: int, end: int, y: int, width: int, height: int, part: Sector) -> tuple[int, bool]:
    """Where the pixels from `x` on first cross an edge, or `end`; and if they are in the sector.

    A row crosses each edge at most once, so a binary search finds the place.
    """
    if part[4] == 360:
        return end, True
    after_first, before_second = sides = _sides(x, y, width, height, part)
    while x + 1 < end:
        middle = (x + end) // 2
        if _sides(middle, y, width, height, part) == sides:
            x = middle
        else:
            end = middle
    return end, (after_first and before_second) if part[4] < 180 else (after_first or before_second)


@kernel
def rounded(
    target: Pixels,
    stride: int,
    clip: Box,
    box: Box,
    arc: tuple[int, int],
    part: Sector,
    outline: bool,
    colour: np.uint32,
    dotted: int,
) -> None:
    """A box with corners cut from an ellipse of size `arc`: a whole ellipse if that is its size."""
    left, top, right, bottom = box
    width, height = right - left, bottom - top
    for y in range(max(top, clip[1]), min(bottom, clip[3])):
        row = y - top
        inset = _inset(row, height, arc[0], arc[1])
        hollow = width  # where the inside starts, which an outline leaves alone
        if outline and 0 < row < height - 1:
            outer = row - 1 if 2 * row < height else row + 1
            hollow = max(_inset(outer, height, arc[0], arc[1]), inset + 1)
        start, end = max(inset, clip[0] - left), min(width - inset, clip[2] - left)
        while start < end:
            if hollow <= start < width - hollow:
                start = width - hollow
                continue
            limit = min(end, hollow) if start < hollow else end
            stop, inside = _span(start, limit, row, width, height, part)
            for column in range(start, stop if inside else start):
                if not (row if hollow == inset + 1 else column) & dotted:
                    target[y * stride + left + column] = colour
            start = stop
