"""SkinnedMesh: a mesh whose vertices follow the nodes of a skeleton."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from midp.errors import IllegalArgumentException, IllegalStateException, IndexOutOfBoundsException
from midp.m3g.appearance import Appearance
from midp.m3g.group import Group, check_can_be_child
from midp.m3g.limits import MAX_VERTICES
from midp.m3g.matrix import IDENTITY, Matrix
from midp.m3g.members import Floats, check_length, fill, require
from midp.m3g.mesh import Geometry, Mesh, geometry_of
from midp.m3g.node import Node
from midp.m3g.object3d import Object3D
from midp.m3g.skinning.posing import Doubles, blend, bone_matrices
from midp.m3g.skinning.weights import Influences, strongest_influences
from midp.m3g.transform import Transform
from midp.m3g.vertices import Buffer, IndexBuffer, Scaled, Values, VertexBuffer
from midp.m3g.work import Step, count

_JOINT_BYTES, _RANGE_BYTES, _VERTEX_BYTES = 112, 8, 4


class Joint(NamedTuple):
    """A bone, or a node between one and the mesh. Joints are numbered parents first."""

    number: int
    parent: int
    at_rest: Matrix
    """From the mesh's coordinates to the bone's, when it first became one."""
    ranges: "array[int]"
    """Each (first vertex, end, weight) that it was given. Only a bone has any."""


class Tables(NamedTuple):
    """The joints as arrays, for the kernels."""

    parents: NDArray[np.int32]
    at_rest: Doubles
    influences: Influences


class SkinnedMesh(Mesh):
    """Its skeleton is its only child."""

    __slots__ = ("_joints", "_tables", "_vertices_needed")

    def __init__(
        self,
        vertices: VertexBuffer,
        submeshes: IndexBuffer | Sequence[IndexBuffer | None],
        appearances: Appearance | Sequence[Appearance | None] | None,
        skeleton: Group,
    ) -> None:
        super().__init__(vertices, submeshes, appearances)
        check_can_be_child(skeleton)
        skeleton.parent, self.children = self, [skeleton]
        self._joints: dict[Node, Joint] = {}
        self._vertices_needed = 0
        self._tables: Tables | None = None
        """Made when first needed. That takes virtual time, so a save state keeps them."""

    def getSkeleton(self) -> Node:
        return self.children[0]

    def addTransform(self, bone: Node, weight: int, first: int, vertices: int) -> None:
        """Files call this once a vertex, so for a known bone it only notes the range."""
        joint = self._joints.get(bone)
        path = () if joint and joint.ranges else self._path_to(bone)
        require(weight > 0, "a bone's weight must be positive")
        require(vertices > 0, "a bone must be given at least one vertex")
        end = first + vertices
        if first < 0 or end > MAX_VERTICES:
            raise IndexOutOfBoundsException(
                f"{vertices} vertices from {first} do not fit in {MAX_VERTICES}"
            )
        if path:
            self._add_bone(path)
        self.grow(_RANGE_BYTES + _VERTEX_BYTES * max(end - self._vertices_needed, 0))
        self._joints[bone].ranges.extend((first, end, weight))
        self._vertices_needed, self._tables = max(end, self._vertices_needed), None

    def _path_to(self, bone: Node) -> list[Node]:
        """The nodes from the skeleton down to the bone."""
        lineage = bone.lineage()
        if self not in lineage[1:]:
            raise IllegalArgumentException("the bone is not in this mesh's skeleton")
        return lineage[: lineage.index(self)][::-1]

    def _add_bone(self, path: Sequence[Node]) -> None:
        joints, bone = self._joints, path[-1]
        at_rest = self.matrix_to(bone)
        self.grow(_JOINT_BYTES * len([node for node in path if node not in joints]))
        self._tables, parent = None, -1
        for node in path:
            if node not in joints:
                joints[node] = Joint(len(joints), parent, IDENTITY, array("i"))
                node.holds_bone = True
            parent = joints[node].number
        joints[bone] = joints[bone]._replace(at_rest=at_rest)  # type: ignore[arg-type]

    def _joint_of(self, bone: Node) -> Joint | None:
        """None for a node of the skeleton that is no joint. Any other node is an error."""
        if bone not in self._joints:
            self._path_to(bone)
        return self._joints.get(bone)

    def getBoneTransform(self, bone: Node, out: Transform) -> None:
        joint = self._joint_of(bone)
        out.matrix = joint.at_rest if joint else IDENTITY

    def getBoneVertices(self, bone: Node, indices: Buffer | None, weights: Floats | None) -> int:
        """They come in ascending order."""
        if not (joint := self._joint_of(bone)):
            return 0
        table = self._current_tables().influences
        count(Step.BYTE, table.weights.size)
        cells = (table.joints == joint.number) & (table.weights > 0)
        vertices = cells.nonzero()[0]
        if indices is not None and weights is not None:
            check_length(indices, len(vertices))
            count(Step.VALUE, len(vertices))
            fill(weights, table.weights[cells].tolist())
            np.frombuffer(indices, np.int32, len(vertices))[:] = vertices
        return len(vertices)

    def _current_tables(self) -> Tables:
        if self._tables is None:
            _, parents, at_rest, ranges = zip(*self._joints.values(), strict=True)
            influences = strongest_influences(ranges, self._vertices_needed)
            self._tables = Tables(np.array(parents, np.int32), _stacked(at_rest), influences)
        return self._tables

    def geometry(self) -> Geometry:
        base = geometry_of(self.vertices)
        if not self._joints:
            return base
        if self._vertices_needed > len(base.positions):
            raise IllegalStateException(
                f"a bone moves vertex {self._vertices_needed - 1} of {len(base.positions)}"
            )
        parents, at_rest, influences = self._current_tables()
        count(Step.OBJECT, len(parents))
        count(Step.VERTEX, len(base.positions) + influences.total)
        local = _stacked([node.composite() for node in self._joints])
        matrices = np.empty((2, len(parents), 3, 4))
        bone_matrices(local, parents, at_rest, matrices)
        bias = base.normal_bias
        return base._replace(
            positions=_blended(base.positions, base.scale_bias, matrices[0], influences),
            normals=_blended(base.normals, (1.0, bias, bias, bias), matrices[1], influences),
            scale_bias=Scaled().scale_bias,
            normal_bias=0.0,
        )

    def parts(self) -> Iterable[Object3D | None]:
        """As in the javadoc's figure, the bones are reached only through the skeleton."""
        return *super().parts(), *self.children

    def relink(self, twins: Mapping[Node, Node]) -> None:
        super().relink(twins)
        count(Step.OBJECT, len(self._joints))
        self._joints = {
            twins[node]: joint._replace(ranges=joint.ranges[:])
            for node, joint in self._joints.items()
        }
        for node in self._joints:
            node.holds_bone = True


def _stacked(matrices: Sequence[Matrix]) -> Doubles:
    return np.array(matrices, np.float64).reshape(-1, 4, 4)


def _blended(
    values: Values, scale_bias: Sequence[float], matrices: Doubles, table: Influences
) -> Values:
    if not len(values):
        return values
    out = np.empty_like(values)
    blend(values, np.array(scale_bias, np.float64), matrices, table.joints, table.weights, out)
    return out
