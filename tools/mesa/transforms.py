"""Node transformations and projections, worked out on OpenGL's matrix stacks."""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from midp.m3g.camera import Camera
from midp.m3g.group import Group
from midp.m3g.node import Node
from midp.m3g.skinning import SkinnedMesh
from midp.m3g.transform import Transform
from midp.m3g.transformable import Transformable
from tools.mesa import gl

Matrix = NDArray[Any]
IDENTITY: Matrix = np.identity(4)


def filled(getter: Callable[[Any], object], size: int) -> list[float]:
    """What a getter writes into a float[]."""
    getter(values := [0.0] * size)
    return values


def matrix_of(transform: Transform | None) -> Matrix:
    return np.reshape(filled(transform.get, 16), (4, 4)) if transform else IDENTITY


def multiply(matrix: Matrix) -> None:
    gl.MultMatrixf(gl.floats(matrix.T))


def load(stack: int, *matrices: Matrix) -> None:
    """Select a matrix stack, and put the product of some matrices on it."""
    gl.MatrixMode(stack)
    gl.LoadIdentity()
    for matrix in matrices:
        multiply(matrix)


def _model_view() -> Matrix:
    columns = np.zeros((4, 4), np.float32)
    gl.GetFloatv(gl.MODELVIEW_MATRIX, columns.ctypes)
    return columns.T.astype(float)


def multiply_components(source: Transformable) -> None:
    """T R S M, of a node or a texture."""
    gl.Translatef(*filled(source.getTranslation, 3))
    gl.Rotatef(*filled(source.getOrientation, 4))
    gl.Scalef(*filled(source.getScale, 3))
    source.getTransform(general := Transform())
    multiply(matrix_of(general))


def projection_of(camera: Camera) -> Matrix:
    load(gl.MODELVIEW)
    field, aspect, near, far = filled(camera.getProjection, 4)
    if (mode := camera.getProjection(None)) == Camera.PERSPECTIVE:
        top = near * math.tan(math.radians(field / 2))
        gl.Frustum(-top * aspect, top * aspect, -top, top, near, far)
    elif mode == Camera.PARALLEL:
        gl.Ortho(-field * aspect / 2, field * aspect / 2, -field / 2, field / 2, near, far)
    else:
        camera.getProjection(generic := Transform())
        multiply(matrix_of(generic))
    return _model_view()


def load_projection(projection: Matrix) -> None:
    """M3G's window coordinates run downwards, so the picture is drawn upside down."""
    load(gl.PROJECTION, np.diag([1, -1, 1, 1]), projection)


class Placed(NamedTuple):
    """A node, with what it inherits from its ancestors."""

    node: Node
    matrix: Matrix
    alpha: float
    enabled: bool


def walk(
    node: Node, matrix: Matrix = IDENTITY, alpha: float = 1, enabled: bool = True
) -> Iterator[Placed]:
    """A tree, parents first. `matrix` takes the place of the root's own transformation."""
    alpha, enabled = alpha * node.getAlphaFactor(), enabled and node.isRenderingEnabled()
    yield Placed(node, matrix, alpha, enabled)
    for child in _children(node):
        load(gl.MODELVIEW, matrix)
        multiply_components(child)
        yield from walk(child, _model_view(), alpha, enabled)


def _children(node: Node) -> list[Node]:
    if isinstance(node, Group):
        return [node.getChild(at) for at in range(node.getChildCount())]
    return [node.getSkeleton()] if isinstance(node, SkinnedMesh) else []
