import pytest

from midp.errors import (
    IllegalArgumentException,
    IllegalStateException,
    IndexOutOfBoundsException,
    NullPointerException,
)
from midp.m3g.appearance import Appearance
from midp.m3g.mesh import ABSENT, Mesh
from midp.m3g.vertices import VertexBuffer
from tests.m3g.shapes import SQUARE, square, strip


def test_the_arrays_are_copied_in():
    buffer, submeshes, appearances = VertexBuffer(), [strip(), strip()], [None, Appearance(), None]
    mesh = Mesh(buffer, submeshes, appearances)
    expected = buffer, 2, submeshes.pop(), appearances.pop(1)
    found = mesh.getVertexBuffer(), mesh.getSubmeshCount(), mesh.getIndexBuffer(1)
    assert (*found, mesh.getAppearance(1)) == expected
    assert Mesh(buffer, submeshes * 2, None).appearances == [None, None]


def test_the_geometry_is_the_buffers_as_it_now_is():
    mesh = square(tex_coords=SQUARE)
    mesh.vertices.setPositions(mesh.vertices.getPositions(None), 2.0, (3.0, 4.0, 5.0))
    found = mesh.geometry()
    assert found.positions.tolist() == found.tex_coords[0].tolist() == list(map(list, SQUARE))
    assert found.normals is found.colours is found.tex_coords[1] is ABSENT
    assert (found.scale_bias, found.default_colour) == ((2, 3, 4, 5), -1)


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (NullPointerException, lambda: Mesh(VertexBuffer(), [strip(), None], None)),
        (IllegalArgumentException, lambda: Mesh(VertexBuffer(), [], None)),
        (IllegalArgumentException, lambda: Mesh(VertexBuffer(), [strip()], [])),
        (IndexOutOfBoundsException, lambda: square().getIndexBuffer(1)),
        (IndexOutOfBoundsException, lambda: square().getAppearance(-1)),
        (IndexOutOfBoundsException, lambda: square().setAppearance(-1, None)),
        (IllegalStateException, lambda: Mesh(VertexBuffer(), strip(), None).geometry()),
    ],
)
def test_exceptions(error, call):
    with pytest.raises(error):
        call()
