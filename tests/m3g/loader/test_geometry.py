from array import array

import pytest

from tests.m3g.loader.loading import TRIANGLE, floats, only


def values_of(made):
    vertices, components = made.getVertexCount(), made.getComponentCount()
    out = array("bh"[made.getComponentType() - 1], [0] * vertices * components)
    made.get(0, vertices, out)
    return list(out)


def indices_of(made):
    made.getIndices(out := array("i", [0] * made.getIndexCount()))
    return list(out)


@pytest.mark.parametrize("size", [1, 2])
@pytest.mark.parametrize("components", [2, 3, 4])
@pytest.mark.parametrize("encoding", [0, 1])
def test_vertex_array(file, size, components, encoding):
    top = 256**size // 2
    rows = [(top - 1, -top, 1, 2), (-top, top - 1, -3, 4), (5, 0, top - 1, -6)]
    rows = [row[:components] for row in rows]
    file.vertex_array(rows, size, encoding)
    made = only(file)
    assert (made.getComponentType(), made.getComponentCount()) == (size, components)
    assert values_of(made) == [value for row in rows for value in row]


def test_the_formats_own_example_of_deltas(file):
    file.add(20, bytes(12), bytes([1, 2, 1, 3, 0]), bytes([0, 1, 127, 1, 255, 1]))
    assert values_of(only(file)) == [0, 1, 127, 2, 126, 3]


def test_vertex_buffer(file):
    positions, normals, colours, solid = (
        file.vertex_array(TRIANGLE, 1, user_id=at) for at in (1, 2, 3, 4)
    )
    flat = file.vertex_array([(0, 0)] * 3, user_id=5)
    tex_coords = [(solid, 5, (6, 7, 8)), (flat, 9, (10, 11, 12))]  # The 12 should be 0.
    file.vertex_buffer(positions, 1.5, (2, 3, 4), normals, colours, tex_coords, 0x1122_3344)
    made = only(file)
    arrays = [made.getPositions(None), made.getNormals(), made.getColors()]
    arrays += [made.getTexCoords(unit, None) for unit in (0, 1)]
    assert [each.getUserID() for each in arrays] == [1, 2, 3, 4, 5]
    assert floats(made.getPositions, 4) == [1.5, 2, 3, 4]
    assert floats(lambda out: made.getTexCoords(0, out), 4) == [5, 6, 7, 8]
    assert floats(lambda out: made.getTexCoords(1, out), 4) == [9, 10, 11, 0]
    assert made.getDefaultColor() == 0x1122_3344


def test_a_vertex_buffer_may_be_empty(file):
    file.vertex_buffer(tex_coords=[(0, 1, (0, 0, 0))] * 3)
    assert only(file).getVertexCount() == 0


@pytest.mark.parametrize(("size", "first"), [(1, 200), (2, 40_000), (4, 65_000)])
@pytest.mark.parametrize("is_explicit", [False, True])
def test_strips(file, size, first, is_explicit):
    indices = [first + at for at in ([6, 2, 4, 0, 5, 1, 3] if is_explicit else range(7))]
    file.strips(indices if is_explicit else first, [4, 3], size)
    assert indices_of(only(file)) == [indices[at] for at in (0, 1, 2, 2, 1, 3, 4, 5, 6)]
