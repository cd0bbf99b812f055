"""The kernel that draws one submesh."""

from typing import Any

from midp.kernels.jit import inlined, kernel, subkernel
from midp.m3g.render.clipping import INVALID, NEEDS_CLIPPING, clip
from midp.m3g.render.compositing import apply_fog, write
from midp.m3g.render.rasteriser import drop_hidden, interpolate, scan, set_up
from midp.m3g.render.records import (
    BATCH,
    LIGHT,
    MESH,
    SCRATCH,
    STYLE,
    TEXTURE,
    VIEW,
    Record,
    W,
    X,
    Y,
    records_in,
)
from midp.m3g.render.texturing import apply_texture
from midp.m3g.render.vertex_stage import POSITIONS, place_vertices, shade_vertex


@kernel(error_model="numpy")
def draw_triangles(
    memory: Any,
    state: tuple[bytes, bytes, bytes, bytes, bytes],
    arrays: Any,
    texels: Any,
    used: Any,
    triangles: Any,
    pixels: Any,
    depths: Any,
    most_pixels: int,
) -> tuple[int, int, int]:
    """Draw into the flat buffers `pixels` and `depths`, and stop after covering `most_pixels`.

    `state` is the packed view, mesh, style, textures and lights. The caller has checked that `used`
    lies within the `arrays`, and the view's visible part within the buffers. Returns how many
    vertices were shaded, triangles looked at, and pixels covered.
    """
    scratch, view = records_in(memory, SCRATCH)[0], records_in(state[0], VIEW)[0]
    mesh, style = records_in(state[1], MESH)[0], records_in(state[2], STYLE)[0]
    textures, lights = records_in(state[3], TEXTURE), records_in(state[4], LIGHT)
    if not place_vertices(scratch, view, mesh, arrays[POSITIONS], used):
        return 0, 0, 0
    scratch.fragments = scratch.covered = shaded = 0
    scratch.span_starts[:] = 0
    polygon, codes = scratch.polygons[0], scratch.outcodes
    for triangle in range(len(triangles)):
        a, b, c = triangles[triangle, 0], triangles[triangle, 1], triangles[triangle, 2]
        side = _visible_side(scratch, style, a, b, c)
        if not side:
            continue
        for corner in range(3):
            row = polygon[corner] = triangles[triangle, corner]
            if scratch.shaded_side[row] != side:
                shade_vertex(scratch, mesh, style, textures, lights, arrays, row, used[row], side)
                shaded += 1
        corners = clip(scratch, view) if (codes[a] | codes[b] | codes[c]) & NEEDS_CLIPPING else 3
        for corner in range(2, corners):
            y, bottom = set_up(
                scratch, view, style, polygon[0], polygon[corner - 1], polygon[corner]
            )
            while y < bottom:
                first = scratch.fragments
                y = scan(scratch, view, y, bottom)
                drop_hidden(scratch, view, style, depths, first)
                if scratch.fragments > first:
                    interpolate(scratch, style, textures, first, c)
                if scratch.fragments >= BATCH:
                    _shade_batch(scratch, view, style, textures, texels, pixels, depths)
        if scratch.covered > most_pixels:
            break
    _shade_batch(scratch, view, style, textures, texels, pixels, depths)
    return shaded, len(triangles), scratch.covered


@inlined
def _visible_side(scratch: Record, style: Record, a: int, b: int, c: int) -> int:
    """0 if a triangle is out of sight or culled, -1 if it is to be lit from behind, and else 1."""
    codes, v = scratch.outcodes, scratch.vertices
    if a == b or b == c or c == a:  # It only joins two strips.
        return 0
    if codes[a] & codes[b] & codes[c] or (codes[a] | codes[b] | codes[c]) & INVALID:
        return 0
    # This determinant has the sign of the area on screen, even if a corner is behind the camera.
    turn = v[a, X] * (v[b, Y] * v[c, W] - v[c, Y] * v[b, W])
    turn += v[b, X] * (v[c, Y] * v[a, W] - v[a, Y] * v[c, W])
    turn += v[c, X] * (v[a, Y] * v[b, W] - v[b, Y] * v[a, W])
    if (turn < 0) == (style.is_clockwise != 0):
        return 1 if style.draws_front else 0
    return 0 if not style.draws_back else -1 if style.is_two_sided else 1


@subkernel
def _shade_batch(
    scratch: Record,
    view: Record,
    style: Record,
    textures: Any,
    texels: Any,
    pixels: Any,
    depths: Any,
) -> None:
    for number in range(len(textures)):
        apply_texture(scratch, textures[number], number, texels[number])
    if style.fog:
        apply_fog(scratch, style)
    write(scratch, view, style, pixels, depths)
    scratch.fragments = 0
