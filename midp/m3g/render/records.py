"""What the kernels are told, and their working memory, as numpy record types.

A record reaches a kernel as bytes, which `packing` makes in the order of the fields here.
"""

import struct
from collections.abc import Callable
from typing import Any

import numpy as np

from midp.kernels.jit import kernel
from midp.m3g.limits import MAX_VERTICES, MAX_VIEWPORT, TEXTURE_UNITS

Record = Any
"""One record. In a kernel it is a pointer, and its fields are attributes."""

_INT, _FLOAT = "i8", "f8"


def _record(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


def packer(record: np.dtype[np.void]) -> Callable[..., bytes]:
    """A function from a record's numbers, in order, to its bytes."""
    fields = (record[name] for name in record.names or ())
    codes = (f"{each.itemsize // 8}{'q' if each.base.kind == 'i' else 'd'}" for each in fields)
    return struct.Struct("".join(codes)).pack


@kernel
def records_in(data: Any, record: Any) -> Any:
    return np.frombuffer(data, record)


VIEW = _record(
    origin=_INT,  # where the viewport's corner is in the flat buffers; it may be outside them
    stride=_INT,
    width=_FLOAT,
    height=_FLOAT,
    left=_INT,  # the visible part of the viewport, measured from its corner
    top=_INT,
    right=_INT,
    bottom=_INT,
    depth_near=_FLOAT,
    depth_far=_FLOAT,
    has_depth=_INT,
    missing_alpha=_INT,  # bits to set in every pixel: all of the alpha, if the target has none
)

MESH = _record(
    model_view=(_FLOAT, (4, 4)),
    projection=(_FLOAT, (4, 4)),
    scale_bias=(_FLOAT, 4),
    normal_bias=_FLOAT,
    default_colour=_INT,
    alpha_factor=_FLOAT,
)

NO_FOG, LINEAR_FOG, EXPONENTIAL_FOG = range(3)

STYLE = _record(
    # PolygonMode
    draws_front=_INT,
    draws_back=_INT,
    is_clockwise=_INT,
    is_flat=_INT,
    is_two_sided=_INT,
    has_local_camera=_INT,
    # CompositingMode
    blending=_INT,
    least_alpha=_INT,  # from 0 to 255
    tests_depth=_INT,
    writes_depth=_INT,
    written_bits=_INT,  # of an ARGB pixel
    offset_factor=_FLOAT,
    offset_units=_FLOAT,
    # Material
    is_lit=_INT,
    tracks_colour=_INT,
    ambient=_INT,
    diffuse=_INT,
    emissive=_INT,
    specular=_INT,
    shininess=_FLOAT,
    # Fog
    fog=_INT,
    fog_colour=_INT,
    fog_near=_FLOAT,
    fog_far=_FLOAT,
    fog_density=_FLOAT,
)

BASE_LEVEL, NEAREST_LEVEL, TWO_LEVELS = range(3)

TEXTURE = _record(
    matrix=(_FLOAT, (4, 4)),
    scale_bias=(_FLOAT, 4),
    is_projective=_INT,
    width=_INT,  # The sides are powers of two, if it repeats or has levels.
    height=_INT,
    last_level=_INT,
    repeats_s=_INT,
    repeats_t=_INT,
    levels=_INT,
    is_bilinear=_INT,
    is_decal=_INT,
    function=(_FLOAT, (4, 3)),  # for R, G, B and A, the factors of fragment, texel and product
)

LIGHT = _record(
    is_ambient=_INT,
    is_positional=_INT,
    is_spot=_INT,
    colour=_INT,
    intensity=_FLOAT,
    position=(_FLOAT, 3),  # in the camera's coordinates
    backward=(_FLOAT, 3),  # its z axis there, as a unit vector, which is against its light
    attenuation=(_FLOAT, 3),
    spot_cosine=_FLOAT,
    spot_exponent=_FLOAT,
)

# The columns of a vertex. First are the varyings, the values that a fragment interpolates.
RED, GREEN, BLUE, ALPHA, FOG_DISTANCE, TEXTURE_0 = range(6)
TEXTURE_COLUMNS = 3  # s, t and q, for each unit
VARYINGS = TEXTURE_0 + TEXTURE_COLUMNS * TEXTURE_UNITS
# Then its clip coordinates, and its window coordinates, with x and y in whole subpixels.
X, Y, Z, W, WINDOW_X, WINDOW_Y, WINDOW_Z, INVERSE_W, _COLUMNS = range(VARYINGS, VARYINGS + 9)

CLIP_PLANES = 6
MOST_CORNERS = 3 + CLIP_PLANES
FIRST_NEW_VERTEX = MAX_VERTICES + 1
"""From this row on are the vertices that clipping makes, two at most for each plane."""
_ROWS = FIRST_NEW_VERTEX + 2 * CLIP_PLANES

BATCH = 384
"""Fragments are shaded once there are this many. They fit in the CPU's first cache."""
LANES = 8
"""Loops run on to a multiple of this, over fragments that are ignored, so as to stay vectorised."""
_FRAGMENTS = BATCH + MAX_VIEWPORT + 2 * LANES

SCRATCH = _record(
    # The batch of fragments
    place=("i4", _FRAGMENTS),  # y << 16 | x, in the viewport
    span_starts=("i4", _FRAGMENTS),  # the place of each that begins a span, and else 0
    depth=("f4", _FRAGMENTS),
    weights=("f4", (3, _FRAGMENTS)),  # 1 / their sum, then those of the second and third corners
    varyings=("f4", (VARYINGS, _FRAGMENTS)),
    footprint=("f4", (TEXTURE_UNITS, _FRAGMENTS)),  # the square of the texels across a pixel
    level=("i4", _FRAGMENTS),  # in 256ths
    fraction=("i4", (2, _FRAGMENTS)),  # in 256ths, of the way to the next column and the next row
    taps=("u4", (4, _FRAGMENTS)),  # the indices of the four nearest texels, and then their values
    texel=("u4", _FRAGMENTS),
    pixel=("u4", _FRAGMENTS),
    fragments=_INT,
    covered=_INT,  # pixels of this submesh so far, hidden ones included
    # The triangle being scanned. A plane is its change with x, with y, and its value at (0, 0).
    corners=(_INT, 3),  # rows of `vertices`, from the top down
    bends_left=_INT,  # whether the middle corner is left of the long edge
    depth_plane=(_FLOAT, 3),
    weight_planes=(_FLOAT, (3, 3)),
    # The submesh
    polygons=(_INT, (2, MOST_CORNERS + 1)),
    clip_matrix=(_FLOAT, (4, 4)),
    normal_matrix=(_FLOAT, (3, 3)),
    outcodes=("u2", _ROWS),
    shaded_side=("i1", _ROWS),  # 1 or -1 once a vertex has varyings for its front or its back
    vertices=(_FLOAT, (_ROWS, _COLUMNS)),
)
