"""Mesh: triangles with appearances."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from midp.errors import IllegalStateException, NullPointerException
from midp.m3g.appearance import Appearance
from midp.m3g.members import check_length, checked_index, getter, item_at, require
from midp.m3g.node import Node
from midp.m3g.object3d import REFERENCE_BYTES, Object3D
from midp.m3g.vertices import IndexBuffer, Values, VertexBuffer
from midp.m3g.work import Step, count

T = TypeVar("T")

ABSENT: Values = np.zeros((0, 3), np.float32)
"""Stands for an array that a VertexBuffer lacks."""


class Geometry(NamedTuple):
    """Vertices as they are drawn and picked. An array has a row for each vertex, or is ABSENT."""

    positions: Values
    normals: Values
    """Of any length. M3G maps the integer n to 2n + 1, so add `normal_bias` to each component."""
    colours: Values
    """From 0 to 255, but a negative value is a signed byte, and stands for 256 more."""
    tex_coords: tuple[Values, ...]
    scale_bias: tuple[float, ...]
    tex_scale_bias: tuple[tuple[float, ...], ...]
    default_colour: int
    normal_bias: float = 0.5


def geometry_of(buffer: VertexBuffer) -> Geometry:
    positions, normals, colours, *tex_coords = [
        array.values if array else ABSENT for array in buffer.arrays()
    ]
    if positions is ABSENT:
        raise IllegalStateException("the VertexBuffer has no positions")
    tex_scale_bias = tuple([each.scale_bias for each in buffer.tex_coords])
    scale_bias, colour = buffer.positions.scale_bias, buffer.default_colour
    return Geometry(
        positions, normals, colours, tuple(tex_coords), scale_bias, tex_scale_bias, colour
    )


class Mesh(Node):
    __slots__ = ("appearances", "submeshes", "vertices")

    def __init__(
        self,
        vertices: VertexBuffer,
        submeshes: IndexBuffer | Sequence[IndexBuffer | None],
        appearances: Appearance | Sequence[Appearance | None] | None,
    ) -> None:
        self.vertices = vertices
        if isinstance(submeshes, IndexBuffer):
            submeshes = [submeshes]
        if isinstance(appearances, Appearance):
            appearances = [appearances]
        self.submeshes = without_nulls(submeshes, "submeshes")
        size = len(self.submeshes)
        given = [None] * size if appearances is None else appearances[:size]
        self.appearances: list[Appearance | None] = list(given)
        check_length(self.appearances, size)
        super().__init__(2 * REFERENCE_BYTES * size)

    getVertexBuffer = getter("vertices")

    def getSubmeshCount(self) -> int:
        return len(self.submeshes)

    def getIndexBuffer(self, index: int) -> IndexBuffer:
        return item_at(self.submeshes, index, "submesh")

    def getAppearance(self, index: int) -> Appearance | None:
        return item_at(self.appearances, index, "submesh")

    def setAppearance(self, index: int, appearance: Appearance | None) -> None:
        self.appearances[checked_index(index, self.appearances, "submesh")] = appearance

    def geometry(self) -> Geometry:
        """Its vertices in its own coordinates, or IllegalStateException if they are invalid."""
        return geometry_of(self.vertices)

    def parts(self) -> Iterable[Object3D | None]:
        return self.vertices, *self.submeshes, *self.appearances

    def relink(self, twins: Mapping[Node, Node]) -> None:
        super().relink(twins)
        self.appearances = self.appearances.copy()


def without_nulls(items: Sequence[T | None], what: str) -> tuple[T, ...]:
    """A copy of an array that must have elements, and no null among them."""
    count(Step.VALUE, len(items))
    if None in items:
        raise NullPointerException(f"one of the {what} is null")
    require(items, f"there are no {what}")
    return tuple(items)  # type: ignore[arg-type]
