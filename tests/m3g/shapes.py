"""Small meshes and nodes for the tests, and a way to read what a getter fills in."""

import math
from array import array

from midp.m3g.appearance import Appearance
from midp.m3g.group import Group
from midp.m3g.mesh import Mesh
from midp.m3g.vertices import TriangleStripArray, VertexArray, VertexBuffer

SQUARE = [(-1, -1, 0), (1, -1, 0), (-1, 1, 0), (1, 1, 0)]
"""As a strip, it runs anticlockwise when seen from +z."""
EXTREMES = [0.0, -0.0, 1.0, -1.0, 1e-45, 3e38, -3e38, math.inf, -math.inf, math.nan]


def vertex_array(rows, size=2):
    made = VertexArray(len(rows), len(rows[0]), size)
    made.set(0, len(rows), array(" bh"[size], [value for row in rows for value in row]))
    return made


def vertex_buffer(positions=None, normals=None, colours=None, tex_coords=None):
    made = VertexBuffer()
    made.setPositions(positions and vertex_array(positions), 1.0, None)
    made.setNormals(normals and vertex_array(normals, 1))
    made.setColors(colours and vertex_array(colours, 1))
    made.setTexCoords(0, tex_coords and vertex_array(tex_coords), 1.0, None)
    return made


def strip(length=4, first=0):
    return TriangleStripArray(first, [length])


def square(z=0.0, **arrays):
    mesh = Mesh(vertex_buffer(SQUARE, **arrays), strip(), Appearance())
    mesh.setTranslation(0.0, 0.0, z)
    return mesh


def group_of(*children, kind=Group):
    group = kind()
    for child in children:
        group.addChild(child)
    return group


def chain(length):
    """Groups, each the child of the one before."""
    nodes = [Group() for _ in range(length)]
    for at in range(length - 1, 0, -1):
        nodes[at - 1].addChild(nodes[at])
    return nodes


def floats(method, size):
    out = array("f", [0] * size)
    method(out)
    return list(out)
