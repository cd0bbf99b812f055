"""Vertex arrays, morphed and skinned by the javadoc's equations, and put in OpenGL's buffers."""

from array import array
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from midp.m3g.limits import TEXTURE_UNITS
from midp.m3g.mesh import Mesh
from midp.m3g.morphing import MorphingMesh
from midp.m3g.skinning import SkinnedMesh
from midp.m3g.transform import Transform
from midp.m3g.vertices import IndexBuffer, VertexArray, VertexBuffer
from tools.mesa import gl
from tools.mesa.state import channels
from tools.mesa.transforms import filled, matrix_of, walk

Rows = NDArray[Any]
_POSITIONS, _NORMALS, _COLOURS, _INDICES, _TEX_COORDS = range(1, 6)  # names of OpenGL buffers


def integers_of(source: VertexArray) -> Rows:
    vertices, components = source.getVertexCount(), source.getComponentCount()
    values = np.zeros(vertices * components, f"i{source.getComponentType()}")
    source.get(0, vertices, values)
    return values.reshape(vertices, components)


class Vertices:
    """What a VertexBuffer holds. Positions and texture coordinates are still to be scaled."""

    def __init__(self, buffer: VertexBuffer) -> None:
        self.default_colour = channels(buffer.getDefaultColor())
        self.scale_bias = {_POSITIONS: filled(buffer.getPositions, 4)}
        sources = {_POSITIONS: buffer.getPositions(None)}
        sources |= {_NORMALS: buffer.getNormals(), _COLOURS: buffer.getColors()}
        for unit in range(TEXTURE_UNITS):
            self.scale_bias[_TEX_COORDS + unit] = filled(partial(buffer.getTexCoords, unit), 4)
            sources[_TEX_COORDS + unit] = buffer.getTexCoords(unit, None)
        self.arrays = {name: integers_of(source) for name, source in sources.items() if source}
        if (normals := self.arrays.get(_NORMALS)) is not None:
            # This is OpenGL 1.3's rule too, but Mesa follows the later one that keeps zero exact.
            self.arrays[_NORMALS] = (2.0 * normals + 1) / (256**normals.itemsize - 1)
        if (colours := self.arrays.get(_COLOURS)) is not None:
            self.arrays[_COLOURS] = colours.view(np.uint8) / 255

    def morph(self, mesh: MorphingMesh) -> None:
        """R = B + sum of w (T - B)."""
        base = Vertices(mesh.getVertexBuffer())
        for at, weight in enumerate(filled(mesh.getWeights, mesh.getMorphTargetCount())):
            target = Vertices(mesh.getMorphTarget(at))
            self.default_colour += weight * (target.default_colour - base.default_colour)
            for name, rows in target.arrays.items():
                change = rows.astype(float) - base.arrays[name]
                self.arrays[name] = self.arrays[name] + weight * change

    def skin(self, mesh: SkinnedMesh) -> None:
        """v' = sum of w M B v, in the mesh's own coordinates. A vertex without bones stays."""
        scale, *bias = self.scale_bias[_POSITIONS]
        positions = self.arrays[_POSITIONS] * scale + bias
        blends = np.zeros((len(positions), 4, 4))
        for bone, to_mesh, *_ in list(walk(mesh))[1:]:
            if size := mesh.getBoneVertices(bone, None, None):
                indices, weights = array("i", [0] * size), array("f", [0] * size)
                mesh.getBoneVertices(bone, indices, weights)
                mesh.getBoneTransform(bone, at_rest := Transform())
                blends[indices] += np.multiply.outer(weights, to_mesh @ matrix_of(at_rest))
        blends[blends[:, 3, 3] == 0] = np.identity(4)
        linear, offsets = blends[:, :3, :3], blends[:, :3, 3]
        self.arrays[_POSITIONS] = np.einsum("vij,vj->vi", linear, positions) + offsets
        self.scale_bias[_POSITIONS] = [1, 0, 0, 0]
        if _NORMALS in self.arrays:  # The javadoc has no equation. This one suits rigid bones.
            self.arrays[_NORMALS] = np.einsum("vij,vj->vi", linear, self.arrays[_NORMALS])

    def bind(self, alpha: float) -> None:
        """Upload the arrays, and add each scale and bias to the model-view or a texture matrix."""
        gl.MatrixMode(gl.MODELVIEW)
        self._bind_scaled(_POSITIONS, gl.VERTEX_ARRAY, gl.VertexPointer)
        gl.MatrixMode(gl.TEXTURE)
        for unit in reversed(range(TEXTURE_UNITS)):
            gl.ActiveTexture(gl.TEXTURE0 + unit)
            gl.ClientActiveTexture(gl.TEXTURE0 + unit)
            self._bind_scaled(_TEX_COORDS + unit, gl.TEXTURE_COORD_ARRAY, gl.TexCoordPointer)
        if self._enable(_NORMALS, gl.NORMAL_ARRAY):
            # The scale is for positions only, but a negative one in the matrix reverses normals.
            normals = self.arrays[_NORMALS] * np.sign(self.scale_bias[_POSITIONS][0])
            gl.NormalPointer(_upload(_NORMALS, normals), 0, None)
        # Even the default colour is an array: a tracking material can miss a glColor in Mesa 22.
        given = self.arrays.get(_COLOURS, self.default_colour)
        colours = np.ones((len(self.arrays[_POSITIONS]), 4))
        colours[:, : given.shape[-1]] = given
        gl.EnableClientState(gl.COLOR_ARRAY)
        gl.ColorPointer(4, _upload(_COLOURS, colours * (1, 1, 1, alpha)), 0, None)

    def _enable(self, name: int, state: int) -> bool:
        (gl.EnableClientState if name in self.arrays else gl.DisableClientState)(state)
        return name in self.arrays

    def _bind_scaled(self, name: int, state: int, set_pointer: Any) -> None:
        if self._enable(name, state):
            rows, (scale, *bias) = self.arrays[name], self.scale_bias[name]
            set_pointer(rows.shape[1], _upload(name, rows), 0, None)
            gl.Translatef(*bias)
            gl.Scalef(scale, scale, scale)


def vertices_of(mesh: Mesh) -> Vertices:
    vertices = Vertices(mesh.getVertexBuffer())
    if isinstance(mesh, MorphingMesh):
        vertices.morph(mesh)
    if isinstance(mesh, SkinnedMesh):
        vertices.skin(mesh)
    return vertices


def _upload(name: int, rows: Rows) -> int:
    """Fill and bind a buffer, and give its type. Desktop OpenGL takes no bytes for coordinates."""
    is_integer = rows.dtype.kind == "i"
    data = np.ascontiguousarray(rows, np.int16 if is_integer else np.float32)
    gl.BindBuffer(gl.ARRAY_BUFFER, name)
    gl.BufferData(gl.ARRAY_BUFFER, data.nbytes, data.ctypes, gl.STATIC_DRAW)
    return gl.SHORT if is_integer else gl.FLOAT


def draw_triangles(triangles: IndexBuffer) -> None:
    triangles.getIndices(indices := np.zeros(triangles.getIndexCount(), np.int32))
    data = indices.astype(np.uint16)
    gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, _INDICES)
    gl.BufferData(gl.ELEMENT_ARRAY_BUFFER, data.nbytes, data.ctypes, gl.STATIC_DRAW)
    gl.DrawElements(gl.TRIANGLES, len(data), gl.UNSIGNED_SHORT, None)
