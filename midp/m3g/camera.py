"""Camera: the projection from 3D to the screen."""

from midp.errors import ArithmeticException
from midp.m3g.matrix import AFFINE_ROW, IDENTITY, Matrix
from midp.m3g.members import Floats, check_length, fill, require
from midp.m3g.node import Node
from midp.m3g.quaternion import sin_cos
from midp.m3g.transform import Transform


class Camera(Node):
    __slots__ = ("mode", "parameters", "projection")

    GENERIC, PARALLEL, PERSPECTIVE = range(48, 51)

    def __init__(self) -> None:
        super().__init__()
        self.mode = self.GENERIC
        self.parameters = (0.0, 0.0, 0.0, 0.0)  # field of view, aspect ratio, near and far
        self.projection: Matrix | None = IDENTITY
        """None if the view has no volume, so that nothing can be seen."""

    def setParallel(self, height: float, aspect: float, near: float, far: float) -> None:
        require(not (height <= 0 or aspect <= 0), "the height and aspect ratio must be positive")
        self.project(self.PARALLEL, height, aspect, near, far)

    def setPerspective(self, degrees: float, aspect: float, near: float, far: float) -> None:
        for value in (degrees, aspect, near, far):
            require(not value <= 0, "every argument of setPerspective must be positive")
        require(not degrees >= 180, "the field of view must be under 180 degrees")
        self.project(self.PERSPECTIVE, degrees, aspect, near, far)

    def project(self, mode: int, field: float, aspect: float, near: float, far: float) -> None:
        """Set a parallel or a perspective projection, without checking its parameters."""
        self.mode, self.parameters = mode, (field, aspect, near, far)
        try:
            make = _parallel if mode == self.PARALLEL else _perspective
            self.projection = make(field, aspect, near, far)
        except ZeroDivisionError:
            self.projection = None

    def setGeneric(self, transform: Transform) -> None:
        self.mode, self.projection = self.GENERIC, transform.matrix

    def checked_projection(self) -> Matrix:
        if self.projection is None:
            raise ArithmeticException("the camera's view has no volume")
        return self.projection

    def getProjection(self, out: Transform | Floats | None) -> int:
        if isinstance(out, Transform):
            out.matrix = self.checked_projection()
        elif out is not None:
            check_length(out, len(self.parameters))
            if self.mode != self.GENERIC:
                fill(out, self.parameters)
        return self.mode


def _parallel(height: float, aspect: float, near: float, far: float) -> Matrix:
    return (
        *(2 / (aspect * height), 0.0, 0.0, 0.0),
        *(0.0, 2 / height, 0.0, 0.0),
        *(0.0, 0.0, -2 / (far - near), -(near + far) / (far - near)),
        *AFFINE_ROW,
    )


def _perspective(degrees: float, aspect: float, near: float, far: float) -> Matrix:
    sine, cosine = sin_cos(degrees / 2)
    return (
        *(cosine / (aspect * sine), 0.0, 0.0, 0.0),
        *(0.0, cosine / sine, 0.0, 0.0),
        *(0.0, 0.0, -(near + far) / (far - near), -2 * near * far / (far - near)),
        *(0.0, 0.0, -1.0, 0.0),
    )
