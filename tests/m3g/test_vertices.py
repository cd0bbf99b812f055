from array import array

import pytest

from midp.errors import IllegalArgumentException, IllegalStateException, IndexOutOfBoundsException
from midp.m3g.vertices import TriangleStripArray, VertexArray, VertexBuffer
from midp.m3g.work import Step, Work
from tests.m3g.shapes import SQUARE, floats, vertex_buffer

BIG = 2**31 - 1


@pytest.mark.parametrize(("code", "size", "limit"), [("b", 1, 128), ("h", 2, 32768)])
def test_an_array_gives_back_what_it_was_given(code, size, limit):
    vertices = VertexArray(3, 2, size)
    blank = vertices.duplicate()
    vertices.set(1, 1, array(code, [-limit, limit - 1, 5]))
    vertices.set(3, 0, array(code))
    vertices.get(1, 2, out := array(code, [9] * 5))
    assert list(out) == [-limit, limit - 1, 0, 0, 9] and not blank.values.any()
    shape = vertices.getVertexCount(), vertices.getComponentCount(), vertices.getComponentType()
    assert shape == (3, 2, size)


@pytest.mark.parametrize(
    "shape", [(0, 3, 1), (65536, 3, 1), (1, 1, 1), (1, 5, 1), (1, 3, 0), (1, 3, 3)]
)
def test_refused_shapes(shape):
    with pytest.raises(IllegalArgumentException):
        VertexArray(*shape)


@pytest.mark.parametrize("method", ["set", "get"])
@pytest.mark.parametrize(
    ("error", "first", "vertices", "code"),
    [
        (IllegalStateException, 0, 1, "h"),
        (IllegalArgumentException, 0, -1, "b"),
        (IllegalArgumentException, 0, 3, "b"),
        (IndexOutOfBoundsException, -1, 1, "b"),
        (IndexOutOfBoundsException, 2, 2, "b"),
        (IndexOutOfBoundsException, BIG, 1, "b"),
    ],
)
def test_refused_ranges(method, error, first, vertices, code):
    with pytest.raises(error):
        getattr(VertexArray(3, 2, 1), method)(first, vertices, array(code, [0] * 5))


def test_a_new_buffer_is_empty_and_its_only_array_may_change_length():
    buffer = VertexBuffer()
    arrays = buffer.getPositions(None), buffer.getNormals(), buffer.getColors()
    assert (*arrays, buffer.getTexCoords(1, []), buffer.getVertexCount()) == (None,) * 4 + (0,)
    for vertices in (5, 65535):
        buffer.setColors(colours := VertexArray(vertices, 4, 1))
        assert (buffer.getVertexCount(), buffer.getColors()) == (vertices, colours)
    buffer.setColors(None)
    assert buffer.getVertexCount() == 0


def test_scales_and_biases_are_copied_in_and_out():
    buffer, flat, solid = VertexBuffer(), VertexArray(1, 2, 1), VertexArray(1, 3, 2)
    buffer.setPositions(solid, 2.0, bias := array("f", [3, 4, 5, 6]))
    buffer.setTexCoords(0, solid, 7.0, None)
    buffer.setTexCoords(1, flat, 8.0, bias)
    bias[0], out = 0, array("f", [9] * 4)
    assert floats(buffer.getPositions, 5) == [2, 3, 4, 5, 0]
    assert (buffer.getTexCoords(1, out), list(out)) == (flat, [8, 3, 4, 9])
    assert (buffer.getTexCoords(0, out), list(out)) == (solid, [7, 0, 0, 0])
    buffer.duplicate().setPositions(None, 1.0, [])
    assert buffer.getPositions(None) is solid


@pytest.mark.parametrize(
    ("error", "method", "arguments"),
    [
        (IllegalArgumentException, "setPositions", (VertexArray(4, 2, 1), 1, None)),
        (IllegalArgumentException, "setPositions", (VertexArray(5, 3, 1), 1, None)),
        (IllegalArgumentException, "setPositions", (VertexArray(4, 3, 1), 1, [0, 0])),
        (IllegalArgumentException, "setNormals", (VertexArray(4, 4, 1),)),
        (IllegalArgumentException, "setNormals", (VertexArray(3, 3, 1),)),
        (IllegalArgumentException, "setColors", (VertexArray(4, 2, 1),)),
        (IllegalArgumentException, "setColors", (VertexArray(4, 3, 2),)),
        (IllegalArgumentException, "setColors", (VertexArray(5, 3, 1),)),
        (IllegalArgumentException, "setTexCoords", (0, VertexArray(4, 4, 1), 1, None)),
        (IllegalArgumentException, "setTexCoords", (1, VertexArray(5, 2, 1), 1, None)),
        (IllegalArgumentException, "setTexCoords", (0, VertexArray(4, 3, 1), 1, [0, 0])),
        (IndexOutOfBoundsException, "setTexCoords", (2, None, 1, None)),
        (IndexOutOfBoundsException, "getTexCoords", (-1, None)),
        (IllegalArgumentException, "getTexCoords", (0, [0] * 3)),
        (IllegalArgumentException, "getPositions", ([0] * 3,)),
    ],
)
def test_a_buffer_refuses(error, method, arguments):
    buffer = vertex_buffer(SQUARE, tex_coords=SQUARE)
    before = buffer.arrays()
    with pytest.raises(error):
        getattr(buffer, method)(*arguments)
    assert buffer.arrays() == before


@pytest.mark.parametrize(
    ("indices", "lengths", "expected"),
    [
        (array("i", [2, 0, 1, 4, -1]), [4], [2, 0, 1, 1, 0, 4]),
        (array("i", [65535, 0, 0]), [3], [65535, 0, 0]),
        (10, [3, 5], [10, 11, 12, 13, 14, 15, 15, 14, 16, 15, 16, 17]),
        (65532, [3], [65532, 65533, 65534]),
    ],
)
def test_strips_become_triangles_of_one_winding(indices, lengths, expected):
    strips = TriangleStripArray(indices, array("i", lengths))
    strips.getIndices(out := array("i", [-1] * (strips.getIndexCount() + 1)))
    assert list(out) == [*expected, -1]
    strips.check_against(max(expected) + 1)
    with pytest.raises(IllegalStateException):
        strips.check_against(max(expected))
    with pytest.raises(IllegalArgumentException):
        strips.getIndices(out[2:])


@pytest.mark.parametrize(
    ("error", "indices", "lengths"),
    [
        (IllegalArgumentException, 0, []),
        (IllegalArgumentException, 0, [3, 2]),
        (IllegalArgumentException, [0, 1, 2], [4]),
        (IllegalArgumentException, [0, 1, 2], [BIG, BIG, 5]),
        (IndexOutOfBoundsException, -1, [3]),
        (IndexOutOfBoundsException, 65533, [3]),
        (IndexOutOfBoundsException, BIG, [BIG, BIG, 5]),
        (IndexOutOfBoundsException, [0, 1, -1], [3]),
        (IndexOutOfBoundsException, [0, 1, 65536], [3]),
    ],
)
def test_refused_strips(error, indices, lengths):
    with pytest.raises(error):
        TriangleStripArray(indices, lengths)


@pytest.mark.parametrize("arguments", [(0, [0] * 1000), ([-1] * 1000, [1000])])
def test_reading_strips_is_counted_although_they_are_refused(arguments):
    with Work() as work, pytest.raises((IllegalArgumentException, IndexOutOfBoundsException)):
        TriangleStripArray(*arguments)
    assert work.counts[Step.BYTE] >= 4000
