"""Transformable: the base of nodes and textures."""

from midp.m3g import matrix, quaternion
from midp.m3g.matrix import IDENTITY, Matrix, Vector
from midp.m3g.members import Floats, fill
from midp.m3g.object3d import Object3D
from midp.m3g.quaternion import Quaternion
from midp.m3g.transform import Transform, matrix_of


class Transformable(Object3D):
    """Change its four components only through methods, which forget their cached product."""

    __slots__ = ("_composite", "_matrix", "_orientation", "_scale", "_translation")

    heap_bytes = 128

    def __init__(self, array_bytes: int = 0) -> None:
        super().__init__(array_bytes)
        self._translation: Vector = (0.0, 0.0, 0.0)
        self._orientation = quaternion.IDENTITY
        self._scale: Vector = (1.0, 1.0, 1.0)
        self._matrix = IDENTITY
        self._composite: Matrix | None = None

    def composite(self) -> Matrix:
        """T R S M: the matrix, then the scale, the orientation and the translation."""
        if self._composite is None:
            found = matrix.composed(self._translation, self._orientation, self._scale)
            is_plain = self._matrix == IDENTITY
            self._composite = found if is_plain else matrix.multiply(found, self._matrix)
        return self._composite

    @property
    def translation(self) -> Vector:
        return self._translation

    def set_quaternion(self, orientation: Quaternion) -> None:
        self._orientation, self._composite = quaternion.normalised(*orientation), None

    def setOrientation(self, degrees: float, x: float, y: float, z: float) -> None:
        self.set_quaternion(quaternion.from_angle_axis(degrees, x, y, z))

    def preRotate(self, degrees: float, x: float, y: float, z: float) -> None:
        turn = quaternion.from_angle_axis(degrees, x, y, z)
        self.set_quaternion(quaternion.multiply(turn, self._orientation))

    def postRotate(self, degrees: float, x: float, y: float, z: float) -> None:
        turn = quaternion.from_angle_axis(degrees, x, y, z)
        self.set_quaternion(quaternion.multiply(self._orientation, turn))

    def getOrientation(self, out: Floats) -> None:
        fill(out, quaternion.to_angle_axis(self._orientation))

    def setScale(self, x: float, y: float, z: float) -> None:
        self._scale, self._composite = (x, y, z), None

    def scale(self, x: float, y: float, z: float) -> None:
        self.setScale(self._scale[0] * x, self._scale[1] * y, self._scale[2] * z)

    def getScale(self, out: Floats) -> None:
        fill(out, self._scale)

    def setTranslation(self, x: float, y: float, z: float) -> None:
        self._translation, self._composite = (x, y, z), None

    def translate(self, x: float, y: float, z: float) -> None:
        old_x, old_y, old_z = self._translation
        self.setTranslation(old_x + x, old_y + y, old_z + z)

    def getTranslation(self, out: Floats) -> None:
        fill(out, self._translation)

    def setTransform(self, transform: Transform | None) -> None:
        self._matrix, self._composite = matrix_of(transform), None

    def getTransform(self, out: Transform) -> None:
        out.matrix = self._matrix

    def getCompositeTransform(self, out: Transform) -> None:
        out.matrix = self.composite()
