"""Finding what a ray hits first.

traversal           `pick`, which is both forms of `Group.pick`
rays                a ray, and the one through a point of a camera's view
meshes, sprites     a hit on each kind of node
triangles           the kernel that tests a ray against a submesh
intersection        RayIntersection
"""

from midp.m3g.picking.intersection import RayIntersection
from midp.m3g.picking.traversal import pick

__all__ = ["RayIntersection", "pick"]
