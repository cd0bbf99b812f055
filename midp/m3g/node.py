"""Node: a place in the scene graph's tree."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from midp.m3g import matrix
from midp.m3g.matrix import AFFINE_ROW, IDENTITY, Matrix
from midp.m3g.members import getter, one_of, require, setter, within
from midp.m3g.transform import Transform, matrix_of
from midp.m3g.transformable import Transformable
from midp.m3g.work import Step, count

_ROUNDING_ERROR = 1e-5


class Alignment(NamedTuple):
    """What one of a node's axes is to point along."""

    reference: Node | None
    target: int


class Node(Transformable):
    __slots__ = (
        *("alpha_factor", "children", "holds_bone", "parent", "picking", "rendering", "scope"),
        *("y_alignment", "z_alignment"),
    )

    NONE, ORIGIN, X_AXIS, Y_AXIS, Z_AXIS = range(144, 149)

    heap_bytes = 160

    def __init__(self, array_bytes: int = 0) -> None:
        super().__init__(array_bytes)
        self.parent: Node | None = None
        self.children: list[Node] = []  # a Group's, or the skeleton of a SkinnedMesh
        self.rendering = self.picking = True
        self.alpha_factor, self.scope = 1.0, -1
        self.z_alignment = self.y_alignment = Alignment(None, self.NONE)
        self.holds_bone = False
        """It is a bone, or lies between one and its mesh, and so cannot leave its parent."""

    setRenderingEnable, isRenderingEnabled = setter("rendering", bool), getter("rendering")
    setPickingEnable, isPickingEnabled = setter("picking", bool), getter("picking")
    setScope, getScope = setter("scope"), getter("scope")
    setAlphaFactor = setter("alpha_factor", within, 0, 1, "the alpha factor")
    getAlphaFactor, getParent = getter("alpha_factor"), getter("parent")

    def setTransform(self, transform: Transform | None) -> None:
        """Forgives rounding errors in the bottom row, which exporters make when they invert."""
        given = matrix_of(transform)
        if given[12:] != AFFINE_ROW:
            row = zip(given[12:], AFFINE_ROW, strict=True)
            is_close = all(abs(found - exact) <= _ROUNDING_ERROR for found, exact in row)
            require(is_close, "the bottom row of a node's matrix must be 0 0 0 1")
            given = given[:12] + AFFINE_ROW
        self._matrix, self._composite = given, None

    def setAlignment(
        self, z_reference: Node | None, z_target: int, y_reference: Node | None, y_target: int
    ) -> None:
        for target in (z_target, y_target):
            one_of(target, range(self.NONE, self.Z_AXIS + 1), "an alignment target")
        z, y = Alignment(z_reference, z_target), Alignment(y_reference, y_target)
        require(z != y or z_target == self.NONE, "two axes cannot have the same alignment")
        require(self not in (z_reference, y_reference), "a node cannot be aligned with itself")
        self.z_alignment, self.y_alignment = z, y

    def getAlignmentTarget(self, axis: int) -> int:
        return self._alignment(axis).target

    def getAlignmentReference(self, axis: int) -> Node | None:
        return self._alignment(axis).reference

    def _alignment(self, axis: int) -> Alignment:
        one_of(axis, (self.Y_AXIS, self.Z_AXIS), "Y_AXIS or Z_AXIS")
        return self.y_alignment if axis == self.Y_AXIS else self.z_alignment

    def lineage(self) -> list[Node]:
        """This node, its parent, and so on up to the root."""
        found: list[Node] = [self]
        while parent := found[-1].parent:
            found.append(parent)
        count(Step.VALUE, len(found))
        return found

    def descendants(self) -> Iterator[Node]:
        """This node and all below it. A parent comes before its children."""
        stack: list[Node] = [self]
        while stack:
            count(Step.OBJECT)
            yield (node := stack.pop())
            stack += node.children[::-1]

    def matrix_to(self, target: Node) -> Matrix | None:
        """From this node's coordinates to the target's, or None if they are in different trees."""
        up, down = self.lineage(), target.lineage()
        if up[-1] is not down[-1]:
            return None
        while up and down and up[-1] is down[-1]:
            del up[-1], down[-1]
        if not down:
            return _product(up)
        return matrix.multiply(matrix.inverse(_product(down)), _product(up))

    def getTransformTo(self, target: Node, out: Transform) -> bool:
        if found := self.matrix_to(target):
            out.matrix = found
        return found is not None

    def duplicate(self) -> Self:
        """Descendants are copied too, and the copies refer to each other."""
        twins = {node: super(Node, node).duplicate() for node in self.descendants()}
        twins[self].parent = None
        for twin in reversed(twins.values()):  # A mesh marks its bones after they are relinked.
            twin.relink(twins)
        return twins[self]  # type: ignore[return-value]

    def relink(self, twins: Mapping[Node, Node]) -> None:
        """Finish a copy: refer to the twins of other nodes, and stop sharing lists."""
        self.parent = twin_of(self.parent, twins)
        self.children = [twins[child] for child in self.children]
        self.holds_bone = False
        self.z_alignment, self.y_alignment = (
            Alignment(twin_of(reference, twins), target)
            for reference, target in (self.z_alignment, self.y_alignment)
        )


def twin_of(node: Node | None, twins: Mapping[Node, Node]) -> Node | None:
    return node and twins.get(node, node)


def _product(path: Sequence[Node]) -> Matrix:
    """From the coordinates of the first node to those of the last one's parent."""
    count(Step.OBJECT, len(path))
    found = path[0].composite() if path else IDENTITY
    for node in path[1:]:
        found = matrix.multiply(node.composite(), found)
    return found
