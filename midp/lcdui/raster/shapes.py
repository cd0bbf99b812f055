"""Kernels for triangles, arcs and rounded rectangles. They visit only rows inside the clip."""

import functools

import numpy as np

from midp.arithmetic import number_system
from midp.kernels.jit import kernel
from midp.kernels.masks import Bounds
from midp.lcdui.raster.draw import Pixels, fill, interpolate, line

Sector = tuple[int, int, int, int, int]
"""The x and y of the first edge's direction, those of the second, and the angle in degrees."""
FULL_CIRCLE: Sector = (0, 0, 0, 0, 360)


@functools.cache
def _direction(degrees: int) -> tuple[int, int]:
    """A unit vector in 16.16 fixed point, with y pointing up."""
    num = number_system("q16.16")
    quarters, rest = divmod(degrees, 90)
    angle = num.pi * rest / 180
    x, y = num.cos(angle).raw, num.sin(angle).raw
    for _ in range(quarters):
        x, y = -y, x
    return x, y


def sector_of(start: int, sweep: int) -> Sector:
    """MIDP's angles: degrees from three o'clock, anticlockwise if `sweep` is positive."""
    if abs(sweep) >= 360:
        return FULL_CIRCLE
    start += min(sweep, 0)
    return *_direction(start % 360), *_direction((start + abs(sweep)) % 360), abs(sweep)


@kernel
def triangle(
    target: Pixels, stride: int, clip: Bounds, corners: tuple[int, ...], colour: np.uint32
) -> None:
    """Fill a triangle. As MIDP requires, the lines between its corners are drawn too."""
    ax, ay, bx, by, cx, cy = corners
    edges = (ax, ay, bx, by), (bx, by, cx, cy), (cx, cy, ax, ay)
    for y in range(max(min(ay, by, cy), clip[1]), min(max(ay, by, cy) + 1, clip[3])):
        left, right = max(ax, bx, cx), min(ax, bx, cx)
        for x0, y0, x1, y1 in edges:
            if y0 > y1:
                x0, y0, x1, y1 = x1, y1, x0, y0
            if y0 <= y <= y1:
                x = x0 + interpolate(y - y0, y1 - y0, x1 - x0)
                left, right = min(left, x), max(right, x)
        fill(target, stride, clip, (left, y, right, y + 1), colour)
    for edge in edges:
        line(target, stride, clip, edge, colour, 0)


@kernel
def _isqrt(square: int) -> int:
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
    """How many pixels a rounded rectangle's corner takes off each end of a row.

    A pixel is inside if its centre is. Distances are doubled, so that half pixels are integers.
    """
    rise = arc_height - 1 - 2 * min(row, height - 1 - row)
    if rise <= 1 or arc_width <= 1:
        return 0
    scale = (1 << 31) // arc_height  # as much precision as the square has room for
    reach = arc_width * _isqrt((arc_height**2 - rise**2) * scale**2) // (arc_height * scale)
    return min((arc_width - reach) // 2, (arc_width - 1) // 2)


@kernel
def _sides(x: int, y: int, width: int, height: int, sector: Sector) -> tuple[bool, bool]:
    """Whether a pixel is after the sector's first edge, and whether it is before the second.

    Angles are measured as if the rectangle were a square, so 45 degrees points at its corner.
    """
    across = ((2 * x + 1 - width) << 24) // width
    up = ((height - 2 * y - 1) << 24) // height
    return sector[0] * up - sector[1] * across >= 0, sector[2] * up - sector[3] * across <= 0


@kernel
def _span(x: int, end: int, y: int, width: int, height: int, sector: Sector) -> tuple[int, bool]:
    """Where the run of pixels that starts at `x` stops, and whether the run is inside the sector.

    It stops at an edge of the sector, or at `end`. A row crosses each edge at most once, so a
    binary search finds the crossing.
    """
    if sector[4] == 360:
        return end, True
    after_first, before_second = sides = _sides(x, y, width, height, sector)
    while x + 1 < end:
        middle = (x + end) // 2
        if _sides(middle, y, width, height, sector) == sides:
            x = middle
        else:
            end = middle
    return end, after_first and before_second if sector[4] < 180 else after_first or before_second


@kernel
def round_rect(
    target: Pixels,
    stride: int,
    clip: Bounds,
    area: Bounds,
    arc: tuple[int, int],
    sector: Sector,
    outline: bool,
    colour: np.uint32,
    dotted: int,
) -> None:
    """Fill or outline the part of a rounded rectangle that lies in a sector.

    The corners are quarters of an ellipse of size `arc`. If `area` has that size, it is an ellipse.
    """
    left, top, right, bottom = area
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
            stop, inside = _span(start, limit, row, width, height, sector)
            for column in range(start, stop if inside else start):
                if not (row if hollow == inset + 1 else column) & dotted:
                    target[y * stride + left + column] = colour
            start = stop
