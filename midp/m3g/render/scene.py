"""Walking a tree of nodes, and drawing what it holds in the order that M3G requires."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from midp.m3g import matrix
from midp.m3g.appearance import Appearance, CompositingMode
from midp.m3g.matrix import IDENTITY, Matrix
from midp.m3g.mesh import Geometry, Mesh
from midp.m3g.node import Node
from midp.m3g.render.submesh import Renderer
from midp.m3g.sprite import Sprite3D
from midp.m3g.work import Step, count


class PlacedNode(NamedTuple):
    node: Node
    to_camera: Matrix
    alpha: float
    """Its own alpha factor times those of its ancestors."""


def enabled_nodes(root: Node, to_camera: Matrix) -> Iterator[PlacedNode]:
    """The nodes that are enabled for rendering, in the tree's order. The root's matrix is given."""
    stack = [PlacedNode(root, to_camera, root.alpha_factor)] if root.rendering else []
    while stack:
        yield (placed := stack.pop())
        if children := placed.node.children:
            _, to_camera, alpha = placed
            count(Step.VALUE, len(children))
            enabled = [child for child in reversed(children) if child.rendering]
            count(Step.OBJECT, len(enabled))
            for child in enabled:
                own = child.composite()
                moved = to_camera if own == IDENTITY else matrix.multiply(to_camera, own)
                stack.append(PlacedNode(child, moved, alpha * child.alpha_factor))


def draw_nodes(renderer: Renderer, nodes: Sequence[PlacedNode]) -> None:
    """Draw by layer, and in each the opaque before the blended. Ties keep the tree's order."""
    queue: list[tuple[int, PlacedNode, Appearance, int]] = []
    for placed in nodes:
        node = placed.node
        if isinstance(node, Mesh | Sprite3D) and node.scope & renderer.camera_scope:
            appearances = node.appearances if isinstance(node, Mesh) else (node.appearance,)
            count(Step.VALUE, len(appearances))
            queue += [
                (_rank(each), placed, each, at) for at, each in enumerate(appearances) if each
            ]
    queue.sort(key=itemgetter(0))

    posed: tuple[Node, Geometry] | None = None  # A mesh's submeshes usually come together.
    for _, (node, to_camera, alpha), appearance, index in queue:
        if isinstance(node, Sprite3D):
            renderer.draw_sprite(node, appearance, to_camera, alpha)
        elif isinstance(node, Mesh):
            posed = posed if posed and posed[0] is node else (node, node.geometry())
            submesh = node.submeshes[index]
            renderer.draw_submesh(posed[1], submesh, appearance, to_camera, alpha, node.scope)


def _rank(appearance: Appearance) -> int:
    mode = appearance.compositing
    return 2 * appearance.layer + bool(mode and mode.blending != CompositingMode.REPLACE)
