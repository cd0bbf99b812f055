"""Group and World: the nodes that a game can give children."""

from collections.abc import Iterable, Mapping

from midp.m3g.background import Background
from midp.m3g.camera import Camera
from midp.m3g.members import getter, item_at, require, setter
from midp.m3g.node import Node, twin_of
from midp.m3g.object3d import Object3D
from midp.m3g.work import Step, count


class Group(Node):
    """Its children stay in the order in which they were added."""

    __slots__ = ()

    def addChild(self, child: Node) -> None:
        if child.parent is not self:
            check_can_be_child(child)
            # A leaf is no one's ancestor. Not searching keeps building a deep tree linear.
            ancestors = self.lineage() if child.children else [self]
            require(child not in ancestors, "a group cannot hold itself or its ancestor")
            child.parent = self
            self.children.append(child)

    def removeChild(self, child: Node | None) -> None:
        if child and child.parent is self:
            require(not child.holds_bone, "a bone cannot be removed from its skeleton")
            count(Step.VALUE, len(self.children))
            self.children.remove(child)
            child.parent = None

    def getChildCount(self) -> int:
        return len(self.children)

    def getChild(self, index: int) -> Node:
        return item_at(self.children, index, "child")

    def parts(self) -> Iterable[Object3D | None]:
        return self.children


class World(Group):
    __slots__ = ("background", "camera")

    def __init__(self) -> None:
        super().__init__()
        self.background: Background | None = None
        self.camera: Camera | None = None

    setBackground, getBackground = setter("background"), getter("background")
    setActiveCamera, getActiveCamera = setter("camera"), getter("camera")

    def parts(self) -> Iterable[Object3D | None]:
        return *self.children, self.camera, self.background

    def relink(self, twins: Mapping[Node, Node]) -> None:
        super().relink(twins)
        self.camera = twin_of(self.camera, twins)  # type: ignore[assignment]


def check_can_be_child(node: Node) -> None:
    require(not isinstance(node, World), "a World cannot be a child")
    require(node.parent is None, "the node already has a parent")
