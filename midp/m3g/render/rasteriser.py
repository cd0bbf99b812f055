"""From a triangle in window coordinates to fragments in the batch.

The fill rule: a pixel is covered if its centre is inside the triangle, or on a top or a left edge.
So of two triangles that share an edge, exactly one covers each pixel along it.

Corners are whole numbers of subpixels below 2**22, held in doubles. Their products are exact, and
a quotient of those is a whole number only if it should be. So the rule is applied without error.
"""

import math
from typing import Any

from numpy import float32, float64, int32, uint64

from midp.kernels.jit import inlined, subkernel
from midp.m3g.render.clipping import SUBPIXELS
from midp.m3g.render.maths import clamp
from midp.m3g.render.records import (
    ALPHA,
    BASE_LEVEL,
    BATCH,
    FOG_DISTANCE,
    INVERSE_W,
    LANES,
    TEXTURE_0,
    TEXTURE_COLUMNS,
    WINDOW_X,
    WINDOW_Y,
    WINDOW_Z,
    Record,
)

DEPTH_UNIT = 1 / 65536
"""The unit of a depth offset. Games chose theirs for 16-bit buffers, although ours holds floats."""
_HALF = SUBPIXELS / 2


@inlined
def padded(first: int, end: int) -> range:
    """The fragments from `first` to `end`, and on to a multiple of LANES, as unsigned indices."""
    return range(uint64(first), uint64(first + (end - first + LANES - 1 & -LANES)))


@inlined
def _first_pixel(subpixels: float) -> int:
    """The first column or row whose centre is not before a coordinate."""
    return math.ceil((subpixels - _HALF) / SUBPIXELS)


@inlined
def set_up(scratch: Record, view: Record, style: Record, a: Any, b: Any, c: Any) -> tuple[int, int]:
    """Make three rows of `vertices` the current triangle. Returns its visible range of rows."""
    vertices, a, b, c = scratch.vertices, uint64(a), uint64(b), uint64(c)
    a, b = (b, a) if vertices[b, WINDOW_Y] < vertices[a, WINDOW_Y] else (a, b)
    b, c = (c, b) if vertices[c, WINDOW_Y] < vertices[b, WINDOW_Y] else (b, c)
    a, b = (b, a) if vertices[b, WINDOW_Y] < vertices[a, WINDOW_Y] else (a, b)
    x, y = vertices[a, WINDOW_X], vertices[a, WINDOW_Y]
    x1, y1 = vertices[b, WINDOW_X] - x, vertices[b, WINDOW_Y] - y
    x2, y2 = vertices[c, WINDOW_X] - x, vertices[c, WINDOW_Y] - y
    area = x1 * y2 - x2 * y1
    top, bottom = max(_first_pixel(y), view.top), min(_first_pixel(y + y2), view.bottom)
    if area == 0 or top >= bottom:
        return 0, 0
    scratch.corners[0], scratch.corners[1], scratch.corners[2] = a, b, c
    scratch.bends_left = area < 0

    # Each corner's barycentric weight, as a plane over the centres of pixels.
    scale, x, y = SUBPIXELS / area, (x - _HALF) / SUBPIXELS, (y - _HALF) / SUBPIXELS
    across = (y1 - y2) * scale, y2 * scale, -y1 * scale
    down = (x2 - x1) * scale, -x2 * scale, x1 * scale
    # Dividing a weight by its corner's w corrects for perspective.
    planes = scratch.weight_planes
    for corner in range(3):
        inverse_w = vertices[(a, b, c)[corner], INVERSE_W]
        planes[corner, 0], planes[corner, 1] = across[corner] * inverse_w, down[corner] * inverse_w
        planes[corner, 2] = ((corner == 0) - across[corner] * x - down[corner] * y) * inverse_w

    z = vertices[a, WINDOW_Z]
    z1, z2 = vertices[b, WINDOW_Z] - z, vertices[c, WINDOW_Z] - z
    z_across, z_down = z1 * across[1] + z2 * across[2], z1 * down[1] + z2 * down[2]
    z += max(abs(z_across), abs(z_down)) * style.offset_factor + DEPTH_UNIT * style.offset_units
    plane = scratch.depth_plane
    plane[0], plane[1], plane[2] = z_across, z_down, z - z_across * x - z_down * y
    return top, bottom


@inlined
def _edge(scratch: Record, upper: int, lower: int) -> tuple[float, float, float]:
    """(a, b, c): in row y, the edge is (a * y + b) / c columns right of the first one's centre."""
    vertices = scratch.vertices
    x, y = vertices[uint64(upper), WINDOW_X], vertices[uint64(upper), WINDOW_Y]
    run, rise = vertices[uint64(lower), WINDOW_X] - x, vertices[uint64(lower), WINDOW_Y] - y
    return run * SUBPIXELS, (x - _HALF) * rise + (_HALF - y) * run, rise * SUBPIXELS


@inlined
def scan(scratch: Record, view: Record, row: int, bottom: int) -> int:
    """Add the triangle's fragments to the batch until that is full. Returns the next row to scan.

    A loop over each span would end at a point that the CPU cannot predict. So only the spans'
    starts are marked, and one loop counts on from each to the next.
    """
    a, b, c = scratch.corners[0], scratch.corners[1], scratch.corners[2]
    upper, lower, long = _edge(scratch, a, b), _edge(scratch, b, c), _edge(scratch, a, c)
    middle, bends_left = _first_pixel(scratch.vertices[uint64(b), WINDOW_Y]), scratch.bends_left
    starts, first_row, first = scratch.span_starts, row, scratch.fragments
    least, most, end = view.left, view.right, first
    while row < bottom and end < BATCH:
        short = upper if row < middle else lower
        on_short = math.ceil((short[0] * row + short[1]) / short[2])
        on_long = math.ceil((long[0] * row + long[1]) / long[2])
        left = max(on_short if bends_left else on_long, least)
        right = min(on_long if bends_left else on_short, most)
        starts[uint64(end)] = row << 16 | left
        end += max(right - left, 0)
        row += 1
    place = -1
    for i in range(uint64(first), uint64(end)):
        place = max(place + 1, starts[i])
        scratch.place[i], starts[i] = place, 0
    starts[uint64(end)] = 0  # which an empty span may have marked
    scratch.fragments = end
    scratch.covered += max(end - first, row - first_row)
    return row


@inlined
def drop_hidden(scratch: Record, view: Record, style: Record, depths: Any, first: int) -> None:
    """Give the fragments from `first` on their depths, and keep those that pass the depth test.

    Depth is written now too, unless an alpha test may yet drop the fragment.
    """
    across, down, at_origin = scratch.depth_plane[0], scratch.depth_plane[1], scratch.depth_plane[2]
    place, depth, origin, stride = scratch.place, scratch.depth, view.origin, view.stride
    for i in padded(first, scratch.fragments):
        x, y = _position(place[i])
        depth[i] = clamp(float32(across * x + down * y + at_origin), float32(0), float32(1))
    if not view.has_depth:
        return
    ignores_depth, writes_depth = (
        not style.tests_depth,
        style.writes_depth and not style.least_alpha,
    )
    kept = uint64(first)
    for i in range(uint64(first), uint64(scratch.fragments)):
        where, z = place[i], depth[i]
        at = uint64(origin + (where >> 16) * stride + (where & 0xFFFF))
        old = depths[at]
        if writes_depth:
            depths[at] = z if ignores_depth or z < old else old
        place[kept], depth[kept] = where, z
        kept += uint64((z <= old) | ignores_depth)
    scratch.fragments = kept


@inlined
def _position(place: int) -> tuple[Any, Any]:
    return float64(int32(place & 0xFFFF)), float64(int32(place >> 16))


@inlined
def interpolate(scratch: Record, style: Record, textures: Any, first: int, flat_row: int) -> None:
    """Give varyings to the fragments from `first` on. A flat triangle has `flat_row`'s colour."""
    fragments, planes, weights = (
        padded(first, scratch.fragments),
        scratch.weight_planes,
        scratch.weights,
    )
    x0, y0, c0 = planes[0, 0], planes[0, 1], planes[0, 2]
    x1, y1, c1 = planes[1, 0], planes[1, 1], planes[1, 2]
    x2, y2, c2 = planes[2, 0], planes[2, 1], planes[2, 2]
    for i in fragments:
        x, y = _position(scratch.place[i])
        second, third = float32(x1 * x + y1 * y + c1), float32(x2 * x + y2 * y + c2)
        inverse = float32(1) / (float32(x0 * x + y0 * y + c0) + second + third)
        weights[0, i], weights[1, i], weights[2, i] = inverse, second * inverse, third * inverse

    a, b, c = scratch.corners[0], scratch.corners[1], scratch.corners[2]
    for column in range(ALPHA + 1):
        rows = (flat_row, flat_row, flat_row) if style.is_flat else (a, b, c)
        _interpolate_one(scratch, fragments, column, rows)
    if style.fog:
        _interpolate_one(scratch, fragments, FOG_DISTANCE, (a, b, c))
    for number in range(len(textures)):
        texture, column = textures[number], TEXTURE_0 + TEXTURE_COLUMNS * number
        is_mipmapped = texture.levels != BASE_LEVEL
        for each in range(column, column + (3 if texture.is_projective or is_mipmapped else 2)):
            _interpolate_one(scratch, fragments, each, (a, b, c))
        if is_mipmapped:
            _measure_footprints(scratch, texture, number, first)


@inlined
def _interpolate_one(
    scratch: Record, fragments: range, column: int, rows: tuple[int, int, int]
) -> None:
    """A value that is the same at every corner stays exactly that."""
    vertices, weights, out = scratch.vertices, scratch.weights, scratch.varyings
    at = uint64(column)
    start = vertices[uint64(rows[0]), at]
    second = float32(vertices[uint64(rows[1]), at] - start)
    third = float32(vertices[uint64(rows[2]), at] - start)
    for i in fragments:
        out[at, i] = float32(start) + weights[1, i] * second + weights[2, i] * third


@inlined
def _slope(scratch: Record, column: int, axis: int) -> Any:
    """How a varying, before its division by the sum of the weights, changes along x or y."""
    total = 0.0
    for corner in range(3):
        value = scratch.vertices[scratch.corners[corner], column]
        total += scratch.weight_planes[corner, axis] * value
    return float32(total)


@subkernel
def _measure_footprints(scratch: Record, texture: Record, number: int, first: int) -> None:
    """OpenGL's scale factor, squared: the derivatives of s / q and t / q, by the quotient rule."""
    column, values = TEXTURE_0 + TEXTURE_COLUMNS * number, scratch.varyings
    s_x, s_y = _slope(scratch, column, 0), _slope(scratch, column, 1)
    t_x, t_y = _slope(scratch, column + 1, 0), _slope(scratch, column + 1, 1)
    q_x, q_y = _slope(scratch, column + 2, 0), _slope(scratch, column + 2, 1)
    width, height = float32(texture.width), float32(texture.height)
    for i in padded(first, scratch.fragments):
        over_q = float32(1) / values[column + 2, i]
        s, t = values[column, i] * over_q, values[column + 1, i] * over_q
        u, v = width * over_q * scratch.weights[0, i], height * over_q * scratch.weights[0, i]
        u_x, v_x = (s_x - s * q_x) * u, (t_x - t * q_x) * v
        u_y, v_y = (s_y - s * q_y) * u, (t_y - t * q_y) * v
        across, down = u_x * u_x + v_x * v_x, u_y * u_y + v_y * v_y
        scratch.footprint[number, i] = across if across > down else down
