"""Where a ray hits a mesh, and the normal and texture coordinates there."""

from collections.abc import Sequence
from typing import NamedTuple

from midp.m3g import matrix
from midp.m3g.appearance import DEFAULT_POLYGON, Appearance, PolygonMode
from midp.m3g.matrix import Matrix, Vector, cross, difference
from midp.m3g.mesh import Geometry, Mesh
from midp.m3g.picking.intersection import NO_TEX_COORDS, Z_AXIS, SurfacePoint, TexCoords
from midp.m3g.picking.triangles import RaySpace, nearest_triangle
from midp.m3g.vertices import Values
from midp.m3g.work import Step, count


class MeshHit(NamedTuple):
    """Most hits give way to a nearer one, so `point` is only worked out on request."""

    distance: float
    node: Mesh
    geometry: Geometry
    submesh: int
    appearance: Appearance
    triangle: int
    weights: Sequence[float]
    """The barycentric coordinates of the hit."""

    def point(self) -> SurfacePoint:
        units = range(len(self.geometry.tex_coords))
        tex_coords = tuple([self._tex_coords(unit) for unit in units])
        return SurfacePoint(self.submesh, self._normal(), tex_coords)

    def _corners(self, values: Values) -> list[Vector]:
        """The rows of the triangle's corners. A third component that they lack is 0."""
        indices = self.node.submeshes[self.submesh]
        rows = values[indices.used[indices.triangles[self.triangle]]].tolist()
        return [(x, y, z[0] if z else 0.0) for x, y, *z in rows]

    def _interpolated(self, corners: Sequence[Vector]) -> Vector:
        u, v, w = self.weights
        x, y, z = [u * a + v * b + w * c for a, b, c in zip(*corners, strict=True)]
        return x, y, z

    def _normal(self) -> Vector:
        """Where the vertices give none, M3G leaves it open. It is then the front face's."""
        if len(self.geometry.normals):
            bias = self.geometry.normal_bias
            corners = [
                matrix.unit((x + bias, y + bias, z + bias)) or (0.0, 0.0, 0.0)
                for x, y, z in self._corners(self.geometry.normals)
            ]
            if normal := matrix.unit(self._interpolated(corners)):
                return normal
        a, b, c = self._corners(self.geometry.positions)
        if (self.appearance.polygon or DEFAULT_POLYGON).winding == PolygonMode.WINDING_CW:
            b, c = c, b
        return matrix.unit(cross(difference(b, a), difference(c, a))) or Z_AXIS

    def _tex_coords(self, unit: int) -> TexCoords:
        """A unit without a texture has its coordinates untransformed."""
        if not len(values := self.geometry.tex_coords[unit]):
            return NO_TEX_COORDS
        scale, *bias = self.geometry.tex_scale_bias[unit]
        stored = self._interpolated(self._corners(values))
        s, t, r = [scale * value + offset for value, offset in zip(stored, bias, strict=True)]
        if texture := self.appearance.textures[unit]:
            s, t, _ = matrix.projected(matrix.apply(texture.composite(), s, t, r, 1.0))
        return s, t


def hit_mesh(mesh: Mesh, to_group: Matrix, space: RaySpace, nearest: float) -> MeshHit | None:
    """The first hit before `nearest`. A submesh without an appearance is not even validated."""
    count(Step.VALUE, len(mesh.appearances))
    if not any(mesh.appearances):
        return None
    geometry, hit = mesh.geometry(), None
    parameters = space.parameters(geometry, to_group)
    for submesh, appearance in enumerate(mesh.appearances):
        if appearance:
            indices = mesh.submeshes[submesh]
            indices.check_against(len(geometry.positions))
            count(Step.DRAW)
            count(Step.VERTEX, len(indices.used))
            count(Step.TRIANGLE, len(indices.triangles))
            culled = _culled_sign(appearance.polygon or DEFAULT_POLYGON)
            triangle, nearest, *weights = nearest_triangle(
                geometry.positions, indices.used, indices.triangles, parameters, culled, nearest
            )
            if triangle >= 0:
                hit = MeshHit(nearest, mesh, geometry, submesh, appearance, triangle, weights)
    return hit


def _culled_sign(mode: PolygonMode) -> float:
    if mode.culling == mode.CULL_NONE:
        return 0.0
    return 1.0 if (mode.culling == mode.CULL_FRONT) == (mode.winding == mode.WINDING_CCW) else -1.0
