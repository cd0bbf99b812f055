"""Interpolation on the sphere of unit quaternions.

The trigonometry of `midp.m3g.quaternion` is exact, but works in long integers, and a skeleton
needs it several times for each bone in each frame. So this module has Taylor series in doubles.
They too are the same on every host, and are good to 11 digits, where a keyframe holds 7.
"""

from math import pi, sqrt, tau

from midp.m3g.matrix import Vector
from midp.m3g.quaternion import Quaternion

_INDISTINCT = 1e-6
"""Quaternions that are nearer than this differ only by the rounding of their keyframes."""


def sine(radians: float) -> float:
    """It is meant for angles that are not negative, and keeps its precision in tiny ones."""
    x = radians % tau
    if x > pi / 2:
        x = pi - x if x < 1.5 * pi else x - tau
    xx = x * x
    tail = 1 - xx / 72 * (1 - xx / 110 * (1 - xx / 156 * (1 - xx / 210)))
    return x * (1 - xx / 6 * (1 - xx / 20 * (1 - xx / 42 * tail)))


def arctangent(y: float, x: float) -> float:
    """The angle of a point other than the origin, from 0 to pi. `y` must not be negative."""
    # Halve the angle three times, so that the series converges quickly.
    t = y / (abs(x) + sqrt(x * x + y * y))
    t /= 1 + sqrt(1 + t * t)
    t /= 1 + sqrt(1 + t * t)
    tt = t * t
    tail = 1 / 9 - tt * (1 / 11 - tt * (1 / 13 - tt / 15))
    acute = 8 * t * (1 - tt * (1 / 3 - tt * (1 / 5 - tt * (1 / 7 - tt * tail))))
    return pi - acute if x < 0 else acute


class Arc:
    """The shorter way between two quaternions, along their great circle.

    It may be the longer way between their orientations: the javadoc forbids negating one end.
    Between opposite quaternions it is undefined. They are the same orientation, so it stays put.
    """

    __slots__ = ("angle", "first", "last", "sine")

    def __init__(self, first: Quaternion, last: Quaternion) -> None:
        self.first, self.last = first, last
        (ax, ay, az, aw), (bx, by, bz, bw) = first, last
        # Unlike an arc cosine, the diagonals of their rhombus give small angles precisely.
        difference = _length(ax - bx, ay - by, az - bz, aw - bw)
        total = _length(ax + bx, ay + by, az + bz, aw + bw)
        self.angle = 0.0 if total < _INDISTINCT else 2 * arctangent(difference, total)
        self.sine = sine(self.angle)

    def slerp(self, s: float) -> Quaternion:
        """The quaternion that is a fraction `s` of the way along."""
        if not self.sine:
            return self.first
        a, b = sine((1 - s) * self.angle) / self.sine, sine(s * self.angle) / self.sine
        (ax, ay, az, aw), (bx, by, bz, bw) = self.first, self.last
        return a * ax + b * bx, a * ay + b * by, a * az + b * bz, a * aw + b * bw


def log(rotation: Quaternion) -> Vector:
    """The axis of a unit quaternion, times half the angle of its rotation."""
    x, y, z, w = rotation
    length = _length(x, y, z)
    if not length or (length < _INDISTINCT and w < 0):  # no turn, or a whole one about no axis
        return 0.0, 0.0, 0.0
    scale = arctangent(length, w) / length
    return x * scale, y * scale, z * scale


def exp(x: float, y: float, z: float) -> Quaternion:
    """The inverse of `log`."""
    angle = _length(x, y, z)
    scale = sine(angle) / angle if angle else 0.0
    return x * scale, y * scale, z * scale, sine(angle + pi / 2)


def _length(x: float, y: float, z: float, w: float = 0.0) -> float:
    return sqrt(x * x + y * y + z * z + w * w)
