"""Group.pick: the nearest hit among a group's descendants."""

import math
from collections.abc import Iterator
from typing import Any

from midp.m3g import matrix
from midp.m3g.group import Group
from midp.m3g.matrix import IDENTITY, Matrix
from midp.m3g.members import require
from midp.m3g.mesh import Mesh
from midp.m3g.node import Node
from midp.m3g.picking.meshes import MeshHit, hit_mesh
from midp.m3g.picking.rays import Ray, ViewPoint
from midp.m3g.picking.sprites import SpriteHit, hit_sprite
from midp.m3g.picking.triangles import RaySpace
from midp.m3g.sprite import Sprite3D
from midp.m3g.work import Step, count

Hit = MeshHit | SpriteHit


def pick(group: Group, scope: int, *rest: Any) -> bool:
    """Whether a ray hits anything. If so, the last argument, a RayIntersection or None, is filled.

    Before that come either `x, y, camera`, or the ray's origin and direction as six floats.
    """
    *source, result = rest
    if len(source) == 3:
        x, y, camera = source
        view = ViewPoint(group, camera, x, y)
        ray = view.ray
    else:
        ox, oy, oz, dx, dy, dz = source
        require(dx or dy or dz, "the ray's direction is zero")
        view, ray = None, Ray((ox, oy, oz), (dx, dy, dz))
    hit = _nearest_hit(group, scope, ray, view) if ray.can_hit() else None
    if hit and result:
        result.ray, result.node, result.distance = ray, hit.node, hit.distance
        result.point = hit.point()
    return hit is not None


def _nearest_hit(group: Group, scope: int, ray: Ray, view: ViewPoint | None) -> Hit | None:
    """Of hits at the same distance, the first in the order of the children wins."""
    space, nearest = RaySpace(ray), math.inf
    found: Hit | None = None
    for node, to_group in _pickable(group, scope):
        hit: Hit | None = None
        if isinstance(node, Mesh):
            hit = hit_mesh(node, to_group, space, nearest)
        elif view and isinstance(node, Sprite3D):
            hit = hit_sprite(node, to_group, view, nearest)
        if hit:
            found, nearest = hit, hit.distance
    return found


def _pickable(group: Group, scope: int) -> Iterator[tuple[Node, Matrix]]:
    """The descendants that are enabled and in scope, with their matrices to the group.

    Nodes are brought to the ray, not the ray to them, so that none needs to have an inverse.
    """
    stack = [(child, IDENTITY) for child in reversed(group.children)] if group.picking else []
    while stack:
        count(Step.OBJECT)
        node, above = stack.pop()
        in_scope = node.scope & scope
        if node.picking and (in_scope or node.children):
            own = node.composite()
            to_group = own if above is IDENTITY else matrix.multiply(above, own)
            if in_scope:
                yield node, to_group
            stack += [(child, to_group) for child in reversed(node.children)]
