"""Clipping triangles to the view volume, and projecting their corners to the window.

The near and far planes clip exactly. The side planes lie far outside the viewport, in a guard
band: the rasteriser skips what is off the screen, and needs only coordinates of a bounded size.
"""

import numpy as np

from midp.kernels.jit import inlined, subkernel
from midp.m3g.render.maths import clamp
from midp.m3g.render.records import (
    CLIP_PLANES,
    FIRST_NEW_VERTEX,
    INVERSE_W,
    WINDOW_X,
    WINDOW_Y,
    WINDOW_Z,
    Record,
    W,
    X,
    Y,
    Z,
)

SUBPIXELS = 256
GUARD_BAND = 8.0
"""In widths of the viewport."""

# An outcode has a bit for each clip plane, then the four sides of the viewport, and then INVALID.
NEEDS_CLIPPING = (1 << CLIP_PLANES) - 1
INVALID = 1 << CLIP_PLANES + 4
_LARGEST = 1e100  # so that a product of three coordinates is finite


@inlined
def outcode(x: float, y: float, z: float, w: float) -> int:
    """The planes that a point in clip coordinates is outside. They are in `_distance`'s order."""
    if not abs(x) + abs(y) + abs(z) + abs(w) < _LARGEST:
        return INVALID
    far = GUARD_BAND * w
    code = (z < -w) | (z > w) << 1 | (y < -far) << 2 | (y > far) << 3 | (x < -far) << 4
    return code | (x > far) << 5 | (y < -w) << 6 | (y > w) << 7 | (x < -w) << 8 | (x > w) << 9


@inlined
def _distance(scratch: Record, row: int, plane: int) -> float:
    """How far inside a plane a vertex is."""
    limit = scratch.vertices[row, W] * (GUARD_BAND if plane >= 2 else 1.0)
    value = scratch.vertices[row, Z - plane // 2]
    return limit - value if plane & 1 else limit + value  # type: ignore[no-any-return]


@inlined
def project(scratch: Record, view: Record, row: int) -> None:
    """Set a vertex's window coordinates. They are from the viewport's corner, wherever that is."""
    vertices = scratch.vertices
    inverse = 1 / vertices[row, W]
    x = clamp(vertices[row, X] * inverse, -GUARD_BAND, GUARD_BAND)
    y = clamp(vertices[row, Y] * inverse, -GUARD_BAND, GUARD_BAND)
    z = clamp(vertices[row, Z] * inverse, -1.0, 1.0)
    vertices[row, WINDOW_X] = np.floor((1 + x) * view.width * (SUBPIXELS / 2) + 0.5)
    vertices[row, WINDOW_Y] = np.floor((1 - y) * view.height * (SUBPIXELS / 2) + 0.5)
    vertices[row, WINDOW_Z] = (1 + z) * (view.depth_far - view.depth_near) / 2 + view.depth_near
    vertices[row, INVERSE_W] = inverse


@subkernel
def clip(scratch: Record, view: Record) -> int:
    """Clip the triangle in `polygons[0]`, by Sutherland and Hodgman. Returns its new corner count.

    An edge is always cut from its inner end, so two triangles that share it get the same point.
    """
    vertices, polygons = scratch.vertices, scratch.polygons
    corners, free_row = 3, FIRST_NEW_VERTEX
    for plane in range(CLIP_PLANES):  # An even number, so the result ends in `polygons[0]`.
        source, kept, cuts = plane & 1, 0, 0
        for corner in range(corners):
            a, b = polygons[source, corner - 1 if corner else corners - 1], polygons[source, corner]
            to_a, to_b = _distance(scratch, a, plane), _distance(scratch, b, plane)
            if (to_a >= 0) != (to_b >= 0):
                if cuts == 2:
                    return 0  # Rounding has bent it, so it lies in the plane and is seen edge on.
                inner, outer, share = (
                    (a, b, to_a / (to_a - to_b)) if to_a >= 0 else (b, a, to_b / (to_b - to_a))
                )
                for column in range(W + 1):
                    start = vertices[inner, column]
                    vertices[free_row, column] = start + share * (vertices[outer, column] - start)
                project(scratch, view, free_row)
                polygons[1 - source, kept] = free_row
                kept, cuts, free_row = kept + 1, cuts + 1, free_row + 1
            if to_b >= 0:
                polygons[1 - source, kept] = b
                kept += 1
        corners = kept
    return corners
