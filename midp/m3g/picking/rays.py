"""Rays, and the one through a point of a camera's view."""

import math
from functools import cached_property
from typing import NamedTuple

from midp.errors import IllegalStateException
from midp.m3g import matrix
from midp.m3g.camera import Camera
from midp.m3g.matrix import Homogeneous, Matrix, Vector, difference, dot, projected
from midp.m3g.node import Node


class Ray(NamedTuple):
    """Distances along it are in multiples of its direction, so no transformation changes them."""

    origin: Vector
    direction: Vector

    def can_hit(self) -> bool:
        return any(self.direction) and all(map(math.isfinite, self.origin + self.direction))

    def transformed(self, m: Matrix) -> "Ray":
        origin, direction = matrix.apply(m, *self.origin, 1), matrix.apply(m, *self.direction, 0)
        return Ray(origin[:3], direction[:3])


class ViewPoint:
    """A point of a camera's viewport, in normalised device coordinates, and its `ray`.

    The ray is in the group's coordinates. It starts on the near plane, and meets the far plane
    at a distance of 1.
    """

    def __init__(self, group: Node, camera: Camera, x: float, y: float) -> None:
        """`x` and `y` run from 0 to 1, from the viewport's top left corner."""
        to_group = camera.matrix_to(group)
        if to_group is None:
            raise IllegalStateException("the camera is not in the same scene graph as the group")
        self._to_group = to_group
        self.projection = camera.checked_projection()
        self._unprojection = matrix.inverse(self.projection)
        self.x, self.y = 2 * x - 1, 1 - 2 * y
        near, far = self._unprojected(-1.0), self._unprojected(1.0)
        origin = projected(near)
        direction = difference(projected(far), origin)
        if not far[3]:  # The far plane is at infinity, so its point is already a direction.
            direction = projected((*far[:3], near[3]))
        self._eye_ray = Ray(origin, direction)
        self.ray = self._eye_ray.transformed(to_group)

    @cached_property
    def to_eye(self) -> Matrix:
        """From the group's coordinates to the camera's. Only sprites need it to exist."""
        return matrix.inverse(self._to_group)

    def distance_at(self, depth: float) -> float:
        """How far along the ray a normalised depth is."""
        origin, direction = self._eye_ray
        offset = difference(projected(self._unprojected(depth)), origin)
        length_squared = dot(direction, direction)
        return dot(offset, direction) / length_squared if length_squared else math.nan

    def _unprojected(self, depth: float) -> Homogeneous:
        return matrix.apply(self._unprojection, self.x, self.y, depth, 1.0)
