"""A watertight test of a ray against triangles.

Vertices are sheared into a space where the ray is the z axis. A triangle is then hit if its
outline in x and y holds the origin: that is, if the cross products of its three edges' ends do not
differ in sign. Two triangles compute a shared edge's product from the same four numbers, and get
exactly opposite results, so a ray cannot pass between them however the arithmetic rounds.
"""

import numpy as np
from numpy.typing import NDArray

from midp.kernels.jit import kernel
from midp.m3g.matrix import Matrix
from midp.m3g.mesh import Geometry
from midp.m3g.picking.rays import Ray

Doubles = NDArray[np.float64]

# Where each part is among the numbers that `RaySpace.parameters` packs for the kernel.
_MATRIX, _SCALE, _BIAS, _ORIGIN, _DIRECTION = 0, 12, 13, 16, 19


class RaySpace:
    """The axes, renamed so that the ray runs most steeply along z."""

    __slots__ = ("_axes", "_ray")

    def __init__(self, ray: Ray) -> None:
        steepness = [abs(component) for component in ray.direction]
        z = steepness.index(max(steepness))
        x, y = (z + 1) % 3, (z + 2) % 3
        # Seen along the ray, x must be to the right when y is up, or windings would be reversed.
        self._axes = (x, y, z) if ray.direction[z] < 0 else (y, x, z)
        self._ray = [vector[axis] for vector in ray for axis in self._axes]

    def parameters(self, geometry: Geometry, to_group: Matrix) -> Doubles:
        """What `nearest_triangle` needs to bring a mesh's positions into this space."""
        x, y, z = [to_group[4 * axis : 4 * axis + 4] for axis in self._axes]
        return np.array((*x, *y, *z, *geometry.scale_bias, *self._ray), np.float64)


@kernel(error_model="numpy")
def nearest_triangle(
    positions: NDArray[np.float32],
    used: NDArray[np.uint16],
    triangles: NDArray[np.uint16],
    parameters: Doubles,
    culled_sign: float,
    nearest: float,
) -> tuple[int, float, float, float, float]:
    """The first triangle hit before `nearest`, the distance to it, and its corners' weights.

    The triangle is -1 if there is none. `culled_sign` is 1 to skip those that run anticlockwise
    as seen along the ray, -1 to skip the others, or 0. `used` must lie within `positions`.
    """
    p = parameters
    shear_x, shear_y = p[_DIRECTION] / p[_DIRECTION + 2], p[_DIRECTION + 1] / p[_DIRECTION + 2]
    points = np.empty((len(used), 3))
    for at in range(len(used)):
        x = p[_SCALE] * positions[used[at], 0] + p[_BIAS]
        y = p[_SCALE] * positions[used[at], 1] + p[_BIAS + 1]
        z = p[_SCALE] * positions[used[at], 2] + p[_BIAS + 2]
        # These steps are not folded into one matrix, which would round differently for each mesh
        # and so open cracks between meshes that meet exactly in the group's coordinates.
        for axis in range(3):
            m = _MATRIX + 4 * axis
            in_group = p[m] * x + p[m + 1] * y + p[m + 2] * z + p[m + 3]
            points[at, axis] = in_group - p[_ORIGIN + axis]
        points[at, 0] -= shear_x * points[at, 2]
        points[at, 1] -= shear_y * points[at, 2]

    found, weight_a, weight_b, weight_c = -1, 0.0, 0.0, 0.0
    for triangle in range(len(triangles)):
        a, b, c = triangles[triangle, 0], triangles[triangle, 1], triangles[triangle, 2]
        ax, bx, cx = points[a, 0], points[b, 0], points[c, 0]
        ay, by, cy = points[a, 1], points[b, 1], points[c, 1]
        # Besides being quick, this rejects a distant triangle that is seen edge on, whose cross
        # products are only rounding errors.
        if min(ax, bx, cx) > 0 or max(ax, bx, cx) < 0 or min(ay, by, cy) > 0 or max(ay, by, cy) < 0:
            continue
        u, v, w = bx * cy - by * cx, cx * ay - cy * ax, ax * by - ay * bx
        area = u + v + w
        is_inside = (u >= 0 and v >= 0 and w >= 0) or (u <= 0 and v <= 0 and w <= 0)
        if not is_inside or area == 0 or area * culled_sign > 0:
            continue
        depth = (u * points[a, 2] + v * points[b, 2] + w * points[c, 2]) / area
        distance = depth / p[_DIRECTION + 2] + 0.0  # The sum makes -0.0 0.0.
        if 0 <= distance < nearest:
            found, nearest = triangle, distance
            weight_a, weight_b, weight_c = u / area, v / area, w / area
    return found, nearest, weight_a, weight_b, weight_c
