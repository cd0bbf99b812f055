"""RayIntersection: what a pick has found."""

from typing import NamedTuple

from midp.m3g.limits import TEXTURE_UNITS
from midp.m3g.matrix import Vector
from midp.m3g.members import Floats, fill, getter, item_at
from midp.m3g.node import Node
from midp.m3g.picking.rays import Ray

TexCoords = tuple[float, float]
NO_TEX_COORDS: TexCoords = (0.0, 0.0)
Z_AXIS: Vector = (0.0, 0.0, 1.0)


class SurfacePoint(NamedTuple):
    """What a node is like where the ray meets it."""

    submesh: int = 0
    normal: Vector = Z_AXIS
    tex_coords: tuple[TexCoords, ...] = (NO_TEX_COORDS,) * TEXTURE_UNITS


class RayIntersection:
    __slots__ = ("distance", "node", "point", "ray")

    def __init__(self) -> None:
        self.ray = Ray((0.0, 0.0, 0.0), Z_AXIS)
        self.node: Node | None = None
        self.distance = 0.0
        self.point = SurfacePoint()

    getIntersected, getDistance = getter("node"), getter("distance")

    def getRay(self, out: Floats) -> None:
        fill(out, self.ray.origin + self.ray.direction)

    def getSubmeshIndex(self) -> int:
        return self.point.submesh

    def getTextureS(self, unit: int) -> float:
        return item_at(self.point.tex_coords, unit, "texture unit")[0]

    def getTextureT(self, unit: int) -> float:
        return item_at(self.point.tex_coords, unit, "texture unit")[1]

    def getNormalX(self) -> float:
        return self.point.normal[0]

    def getNormalY(self) -> float:
        return self.point.normal[1]

    def getNormalZ(self) -> float:
        return self.point.normal[2]
