"""The data of vertex arrays, vertex buffers and index buffers."""

from typing import Any

from midp.m3g.loader.reader import ObjectReader
from midp.m3g.members import one_of
from midp.m3g.vertices import INDEX_BYTES, TriangleStripArray, VertexArray, VertexBuffer

_RAW, _DELTAS = 0, 1
_EXPLICIT = 128
_INDEX_TYPES = {0: "<i4", 1: "u1", 2: "<u2"}
"""By the encoding, without its `_EXPLICIT` bit."""


def vertex_array(data: ObjectReader) -> VertexArray:
    component_bytes, components, encoding, vertices = data.unpack("BBBH")
    one_of(encoding, (_RAW, _DELTAS), "an encoding of vertices")
    one_of(component_bytes, (1, 2), "the size of a component")
    values = data.array(f"<i{component_bytes}", vertices * components)
    made = VertexArray(vertices, components, component_bytes)
    if encoding == _DELTAS:  # The sums are meant to overflow.
        values = values.reshape(vertices, components).cumsum(axis=0, dtype=values.dtype).ravel()
    made.set(0, vertices, values)
    return made


def vertex_buffer(data: ObjectReader) -> VertexBuffer:
    made = VertexBuffer()
    made.setDefaultColor(data.rgba())
    made.setPositions(*_scaled(data))
    made.setNormals(data.optional(VertexArray))
    made.setColors(data.optional(VertexArray))
    for unit in data.entries(20):
        array, scale, bias = _scaled(data)
        if array:  # The format leaves nulls out, but one that is there only keeps a unit empty.
            made.setTexCoords(unit, array, scale, bias)
    return made


def _scaled(data: ObjectReader) -> tuple[VertexArray | None, float, tuple[float, ...]]:
    array, bias, scale = data.optional(VertexArray), data.floats(3), data.float32()
    return array, scale, bias


def triangle_strips(data: ObjectReader) -> TriangleStripArray:
    encoding = data.byte()
    one_of(encoding, (0, 1, 2, 128, 129, 130), "an encoding of indices")
    is_explicit = encoding >= _EXPLICIT
    indices: Any = data.array(_INDEX_TYPES[encoding % _EXPLICIT], None if is_explicit else 1)
    lengths: Any = data.array("<i4")
    data.budget.check_room(INDEX_BYTES * (len(indices) + len(lengths)))
    return TriangleStripArray(indices if is_explicit else int(indices[0]), lengths)
