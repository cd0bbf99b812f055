"""VertexArray, VertexBuffer and the index buffers: a mesh's geometry."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from midp.errors import IllegalStateException, IndexOutOfBoundsException
from midp.m3g.limits import MAX_VERTICES, TEXTURE_UNITS
from midp.m3g.members import (
    Floats,
    argb,
    check_length,
    fill,
    getter,
    item_at,
    replaced,
    require,
    setter,
    within,
)
from midp.m3g.object3d import Object3D
from midp.m3g.work import Step, count

Values = NDArray[np.float32]
"""A contiguous array with a row for each vertex."""
Buffer = Any
"""A Java array of integers, as an `array.array`, or a flat numpy array."""

INDEX_BYTES, _INT_BYTES = 2, 4


class VertexArray(Object3D):
    """`values` holds its signed integers as floats, which is how morphed vertices come too."""

    __slots__ = ("component_bytes", "values")

    def __init__(self, vertices: int, components: int, component_bytes: int) -> None:
        within(vertices, 1, MAX_VERTICES, "the number of vertices")
        within(components, 2, 4, "the number of components")
        within(component_bytes, 1, 2, "the size of a component")
        super().__init__(vertices * components * component_bytes)
        self.component_bytes = component_bytes
        self.values: Values = np.zeros((vertices, components), np.float32)

    getComponentType = getter("component_bytes")

    def getVertexCount(self) -> int:
        return len(self.values)

    def getComponentCount(self) -> int:
        return int(self.values.shape[1])

    def set(self, first: int, vertices: int, values: Buffer) -> None:
        ours, theirs = self._views(first, vertices, values)
        ours[:] = theirs

    def get(self, first: int, vertices: int, values: Buffer) -> None:
        ours, theirs = self._views(first, vertices, values)
        theirs[:] = ours

    def _views(self, first: int, vertices: int, values: Buffer) -> tuple[Values, NDArray[Any]]:
        if values.itemsize != self.component_bytes:
            raise IllegalStateException(f"this is not a {8 * values.itemsize}-bit VertexArray")
        require(vertices >= 0, f"the number of vertices is {vertices}")
        size = vertices * self.getComponentCount()
        check_length(values, size)
        if first < 0 or first + vertices > len(self.values):
            raise IndexOutOfBoundsException(
                f"{vertices} vertices from {first} do not fit in {len(self.values)}"
            )
        count(Step.BYTE, size * self.component_bytes)
        theirs = np.frombuffer(values, f"i{self.component_bytes}", size)
        return self.values[first : first + vertices].reshape(-1), theirs

    def duplicate(self) -> Self:
        twin = super().duplicate()
        twin.values = self.values.copy()
        return twin


class Scaled(NamedTuple):
    """Positions or texture coordinates: each is `scale * value + bias`."""

    array: VertexArray | None = None
    scale_bias: tuple[float, ...] = (1.0, 0.0, 0.0, 0.0)


class VertexBuffer(Object3D):
    __slots__ = ("colours", "default_colour", "normals", "positions", "tex_coords")

    heap_bytes = 128

    def __init__(self) -> None:
        super().__init__()
        self.positions = Scaled()
        self.tex_coords = (Scaled(),) * TEXTURE_UNITS
        self.normals: VertexArray | None = None
        self.colours: VertexArray | None = None
        self.default_colour = -1

    getNormals, getColors = getter("normals"), getter("colours")
    setDefaultColor, getDefaultColor = setter("default_colour", argb), getter("default_colour")

    def arrays(self) -> tuple[VertexArray | None, ...]:
        """Its positions, normals and colours, and the texture coordinates of each unit."""
        tex_coords = [each.array for each in self.tex_coords]
        return self.positions.array, self.normals, self.colours, *tex_coords

    def parts(self) -> Iterable[Object3D | None]:
        return self.arrays()

    def getVertexCount(self) -> int:
        return next((len(array.values) for array in self.arrays() if array), 0)

    def setPositions(
        self, array: VertexArray | None, scale: float, bias: Sequence[float] | None
    ) -> None:
        self._check(array, self.positions.array, "positions", 3)
        self.positions = _scaled(array, scale, bias)

    def setTexCoords(
        self, unit: int, array: VertexArray | None, scale: float, bias: Sequence[float] | None
    ) -> None:
        old = item_at(self.tex_coords, unit, "texture unit")
        self._check(array, old.array, "texture coordinates", 2, 3)
        self.tex_coords = replaced(self.tex_coords, unit, _scaled(array, scale, bias), "")

    def setNormals(self, array: VertexArray | None) -> None:
        self._check(array, self.normals, "normals", 3)
        self.normals = array

    def setColors(self, array: VertexArray | None) -> None:
        self._check(array, self.colours, "colours", 3, 4)
        require(not array or array.component_bytes == 1, "colours must be bytes")
        self.colours = array

    def _check(
        self, new: VertexArray | None, old: VertexArray | None, what: str, *components: int
    ) -> None:
        """The renderer relies on this: all of a buffer's arrays have the same length."""
        if new:
            vertices, size = new.values.shape
            require(size in components, f"{what} cannot have {size} components")
            if len([*filter(None, self.arrays())]) > (old is not None):
                others = self.getVertexCount()
                require(vertices == others, f"there are {vertices} {what} for {others} vertices")

    def getPositions(self, scale_bias: Floats | None) -> VertexArray | None:
        if scale_bias is not None:
            fill(scale_bias, self.positions.scale_bias)
        return self.positions.array

    def getTexCoords(self, unit: int, scale_bias: Floats | None) -> VertexArray | None:
        array, values = item_at(self.tex_coords, unit, "texture unit")
        if array and scale_bias is not None:
            fill(scale_bias, values[: 1 + array.getComponentCount()])
        return array


def _scaled(array: VertexArray | None, scale: float, bias: Sequence[float] | None) -> Scaled:
    if array is None or bias is None:
        return Scaled(array, (scale, 0.0, 0.0, 0.0))
    check_length(bias, size := array.getComponentCount())
    return Scaled(array, (scale, *bias[:size], 0.0)[:4])


class IndexBuffer(Object3D):
    """Triangles, which never change.

    Many may share one large VertexBuffer, so each lists the vertices that it has `used`, in
    ascending order. The three corners in each row of `triangles` are indices into that list.
    """

    __slots__ = ("triangles", "used")
    triangles: NDArray[np.uint16]
    used: NDArray[np.uint16]

    def getIndexCount(self) -> int:
        return int(self.triangles.size)

    def getIndices(self, out: Buffer) -> None:
        check_length(out, self.triangles.size)
        count(Step.BYTE, self.triangles.nbytes)
        np.frombuffer(out, np.int32, self.triangles.size)[:] = self.used[self.triangles.ravel()]

    def check_against(self, vertices: int) -> None:
        if self.used[-1] >= vertices:
            raise IllegalStateException(f"a triangle uses vertex {self.used[-1]} of {vertices}")


class TriangleStripArray(IndexBuffer):
    __slots__ = ()

    def __init__(self, indices: int | Sequence[int], strip_lengths: Sequence[int]) -> None:
        """`indices` is an array, or the first of a run of consecutive indices."""
        count(Step.BYTE, _INT_BYTES * len(strip_lengths))
        lengths = np.array(strip_lengths, np.int64)
        require(lengths.size and lengths.min() >= 3, "there must be strips, of 3 indices or more")
        total = int(lengths.sum())
        if isinstance(indices, int):
            in_range = indices >= 0 and indices + total <= MAX_VERTICES
            flat = np.arange(indices, indices + total * in_range)
        else:
            check_length(indices, total)
            count(Step.BYTE, _INT_BYTES * total)
            flat = np.array(indices[:total], np.int64)
            in_range = flat.min() >= 0 and flat.max() <= MAX_VERTICES
        if not in_range:
            raise IndexOutOfBoundsException(f"indices must be from 0 to {MAX_VERTICES}")
        super().__init__(INDEX_BYTES * (total + lengths.size))
        count(Step.VALUE, total)
        used, flat = np.unique(flat, return_inverse=True)
        self.used = used.astype(np.uint16)
        self.triangles = flat.astype(np.uint16)[_strip_corners(lengths)]


def _strip_corners(lengths: NDArray[np.int64]) -> NDArray[np.int64]:
    """Where each triangle's corners are among the indices. Odd ones swap the first two."""
    place = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
    third = np.flatnonzero(place >= 2)
    odd = place[third] & 1
    return np.stack((third - 2 + odd, third - 1 - odd, third), axis=1)
