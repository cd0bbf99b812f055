"""Transform: a matrix that a game can change."""

from collections.abc import Sequence

import numpy as np

from midp.m3g import matrix, quaternion
from midp.m3g.matrix import IDENTITY, Matrix
from midp.m3g.members import Floats, check_length, fill, require
from midp.m3g.vertices import VertexArray
from midp.m3g.work import Step, count

_FEW_VECTORS = 8
"""Up to so many are quicker without numpy. The results are the same."""


class Transform:
    __slots__ = ("matrix",)

    def __init__(self, source: "Transform | None" = None) -> None:
        self.matrix = matrix_of(source)

    def setIdentity(self) -> None:
        self.matrix = IDENTITY

    def set(self, source: "Transform | Sequence[float]") -> None:
        if isinstance(source, Transform):
            self.matrix = source.matrix
        else:
            check_length(source, 16)
            self.matrix = tuple(map(float, source[:16]))

    def get(self, out: Floats) -> None:
        fill(out, self.matrix)

    def invert(self) -> None:
        self.matrix = matrix.inverse(self.matrix)

    def transpose(self) -> None:
        self.matrix = matrix.transposed(self.matrix)

    def postMultiply(self, other: "Transform") -> None:
        self.matrix = matrix.multiply(self.matrix, other.matrix)

    def postScale(self, x: float, y: float, z: float) -> None:
        self.matrix = matrix.multiply(self.matrix, matrix.scaling(x, y, z))

    def postTranslate(self, x: float, y: float, z: float) -> None:
        self.matrix = matrix.multiply(self.matrix, matrix.translation(x, y, z))

    def postRotate(self, degrees: float, x: float, y: float, z: float) -> None:
        self.matrix = matrix.multiply(self.matrix, matrix.rotation(degrees, x, y, z))

    def postRotateQuat(self, x: float, y: float, z: float, w: float) -> None:
        require(x or y or z or w, "the quaternion is zero")
        turn = matrix.composed((0.0, 0.0, 0.0), quaternion.normalised(x, y, z, w), (1.0, 1.0, 1.0))
        self.matrix = matrix.multiply(self.matrix, turn)

    def transform(self, source: VertexArray | Floats, out: Floats = (), w: bool = False) -> None:  # type: ignore[assignment]
        """Transform (x, y, z, w) vectors in place, or those of a VertexArray into `out`."""
        if isinstance(source, VertexArray):
            vertices, components = source.values.shape
            require(components < 4, "a VertexArray with 4 components cannot be transformed")
            check_length(out, 4 * vertices)
            vectors = np.zeros((vertices, 4))
            vectors[:, :components], vectors[:, 3] = source.values, bool(w)
            fill(out, self._applied(vectors.ravel()))
        else:
            require(len(source) % 4 == 0, f"{len(source)} floats are not a list of 4D vectors")
            fill(source, self._applied(source))

    def _applied(self, flat: "Sequence[float] | np.ndarray") -> list[float]:
        count(Step.VERTEX, len(flat) // 4)
        if len(flat) <= 4 * _FEW_VECTORS:
            vectors = (map(float, flat[at : at + 4]) for at in range(0, len(flat), 4))
            return [value for vector in vectors for value in matrix.apply(self.matrix, *vector)]
        with np.errstate(all="ignore"):
            rows = matrix.apply(self.matrix, *np.array(flat, np.float64).reshape(-1, 4).T)
        return np.array(rows).T.ravel().tolist()  # type: ignore[no-any-return]


def matrix_of(transform: Transform | None) -> Matrix:
    """Null stands for the identity."""
    return transform.matrix if transform else IDENTITY
