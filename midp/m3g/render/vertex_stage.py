"""From a mesh's arrays to the rows of `scratch.vertices`.

Every vertex of a submesh is placed. It is shaded only when a visible triangle turns out to need it.
"""

from typing import Any

from midp.kernels.jit import inlined, subkernel
from midp.m3g.matrix import Vector
from midp.m3g.render.clipping import outcode, project
from midp.m3g.render.lighting import channels, lit
from midp.m3g.render.maths import clamp, cofactors, dot, times_point, unit
from midp.m3g.render.records import (
    ALPHA,
    BLUE,
    FOG_DISTANCE,
    GREEN,
    RED,
    TEXTURE_0,
    TEXTURE_COLUMNS,
    Record,
    W,
    X,
    Y,
    Z,
)

POSITIONS, NORMALS, COLOURS, TEX_COORDS = range(4)
"""The order of a mesh's arrays. There are texture coordinates for each texture in use."""


@inlined
def _point(values: Any, index: int, scale_bias: Any) -> Vector:
    """A position or texture coordinates. What the array lacks is 0."""
    x, y, z = 0.0, 0.0, 0.0
    if len(values):
        x, y = values[index, 0], values[index, 1]
        z = values[index, 2] if values.shape[1] > 2 else 0.0
    scale = scale_bias[0]
    return x * scale + scale_bias[1], y * scale + scale_bias[2], z * scale + scale_bias[3]


@inlined
def _set_matrices(scratch: Record, mesh: Record) -> None:
    """Normals go by the inverse transpose. Their length is dropped, so its cofactors will do."""
    m, p, normal = mesh.model_view, mesh.projection, scratch.normal_matrix
    for row in range(4):
        for column in range(4):
            total = 0.0
            for k in range(4):
                total += p[row, k] * m[k, column]
            scratch.clip_matrix[row, column] = total
    if cofactors(m, normal) < 0:  # It mirrors.
        for row in range(3):
            for column in range(3):
                normal[row, column] *= -1


@subkernel
def place_vertices(scratch: Record, view: Record, mesh: Record, positions: Any, used: Any) -> bool:
    """Set the clip and window coordinates. Returns False if all are outside one plane."""
    _set_matrices(scratch, mesh)
    vertices, matrix, shared = scratch.vertices, scratch.clip_matrix, -1
    for row in range(len(used)):
        point = _point(positions, used[row], mesh.scale_bias)
        x, y = times_point(matrix, 0, point), times_point(matrix, 1, point)
        z, w = times_point(matrix, 2, point), times_point(matrix, 3, point)
        vertices[row, X], vertices[row, Y], vertices[row, Z], vertices[row, W] = x, y, z, w
        project(scratch, view, row)
        code = outcode(x, y, z, w)
        scratch.outcodes[row], scratch.shaded_side[row] = code, 0
        shared &= code
    return shared == 0


@inlined
def _colour(values: Any, index: int) -> tuple[float, float, float, float]:
    alpha = _unsigned(values[index, 3]) if values.shape[1] > 3 else 1.0
    return (
        _unsigned(values[index, 0]),
        _unsigned(values[index, 1]),
        _unsigned(values[index, 2]),
        alpha,
    )


@inlined
def _unsigned(byte: float) -> float:
    return (byte + (256.0 if byte < 0 else 0.0)) * (1 / 255)


@inlined
def _normal(scratch: Record, mesh: Record, values: Any, index: int, side: int) -> Vector:
    """In the camera's space. A mesh without normals has OpenGL's default, along its z axis."""
    given = _point(values, index, (1.0, mesh.normal_bias, mesh.normal_bias, mesh.normal_bias))
    given, matrix = given if len(values) else (0.0, 0.0, 1.0), scratch.normal_matrix
    x, y, z = dot(matrix[0], given), dot(matrix[1], given), dot(matrix[2], given)
    return unit(side * x, side * y, side * z)


@inlined
def shade_vertex(
    scratch: Record,
    mesh: Record,
    style: Record,
    textures: Any,
    lights: Any,
    arrays: Any,
    row: int,
    index: int,
    side: int,
) -> None:
    """Set the varyings of `row` from vertex `index`. A `side` of -1 reverses its normal."""
    vertices = scratch.vertices
    colours = arrays[COLOURS]
    colour = _colour(colours, index) if len(colours) else channels(mesh.default_colour)
    if style.is_lit or style.fog:
        point, matrix = _point(arrays[POSITIONS], index, mesh.scale_bias), mesh.model_view
        scale = 1 / times_point(matrix, 3, point)
        x, y = times_point(matrix, 0, point) * scale, times_point(matrix, 1, point) * scale
        z = times_point(matrix, 2, point) * scale
        vertices[row, FOG_DISTANCE] = -z
        if style.is_lit:
            normal = _normal(scratch, mesh, arrays[NORMALS], index, side)
            colour = lit(style, lights, (x, y, z), normal, colour)
    vertices[row, RED] = clamp(colour[0], 0.0, 1.0)
    vertices[row, GREEN] = clamp(colour[1], 0.0, 1.0)
    vertices[row, BLUE] = clamp(colour[2], 0.0, 1.0)
    vertices[row, ALPHA] = clamp(colour[3] * mesh.alpha_factor, 0.0, 1.0)
    for number in range(len(textures)):
        texture, column = textures[number], TEXTURE_0 + TEXTURE_COLUMNS * number
        point = _point(arrays[TEX_COORDS + number], index, texture.scale_bias)
        vertices[row, column] = times_point(texture.matrix, 0, point)
        vertices[row, column + 1] = times_point(texture.matrix, 1, point)
        vertices[row, column + 2] = times_point(texture.matrix, 3, point)
    scratch.shaded_side[row] = side
