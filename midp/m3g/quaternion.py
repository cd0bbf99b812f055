"""Rotations as unit quaternions (x, y, z, w), and trigonometry that is the same on every host."""

import math
from functools import lru_cache

from midp.arithmetic.floating import FloatSystem
from midp.m3g.members import require

Quaternion = tuple[float, float, float, float]
IDENTITY: Quaternion = (0.0, 0.0, 0.0, 1.0)

_FLOAT = FloatSystem.named("float")
sin, cos, atan2 = _FLOAT.sin, _FLOAT.cos, _FLOAT.atan2
_RADIANS_PER_DEGREE = math.pi / 180


@lru_cache(maxsize=4096)
def sin_cos(degrees: float) -> tuple[float, float]:
    """They are exact at right angles."""
    if not math.isfinite(degrees):
        return math.nan, math.nan
    quadrant, rest = divmod(degrees % 360, 90)
    sine, cosine = sin(abs(rest) * _RADIANS_PER_DEGREE), cos(rest * _RADIANS_PER_DEGREE)
    for _ in range(int(quadrant)):
        sine, cosine = cosine, 0.0 - sine
    return sine, cosine


def unit_axis(x: float, y: float, z: float) -> tuple[float, float, float]:
    length = math.sqrt(x * x + y * y + z * z)
    require(length, "the axis of a rotation is zero")
    return x / length, y / length, z / length


def from_angle_axis(degrees: float, x: float, y: float, z: float) -> Quaternion:
    if not degrees:
        return IDENTITY
    x, y, z = unit_axis(x, y, z)
    sine, cosine = sin_cos(degrees / 2)
    return x * sine, y * sine, z * sine, cosine


def to_angle_axis(rotation: Quaternion) -> tuple[float, float, float, float]:
    """The angle in degrees, from 0 to 360, and a unit axis. All are zero for no rotation."""
    x, y, z, w = rotation
    sine = math.sqrt(x * x + y * y + z * z)
    if not sine:
        return 0.0, 0.0, 0.0, 0.0
    return 2 * atan2(sine, w) / _RADIANS_PER_DEGREE, x / sine, y / sine, z / sine


def normalised(x: float, y: float, z: float, w: float) -> Quaternion:
    """Zero becomes no rotation."""
    length = math.sqrt(x * x + y * y + z * z + w * w)
    return (x / length, y / length, z / length, w / length) if length else IDENTITY


def multiply(a: Quaternion, b: Quaternion) -> Quaternion:
    """The rotation by `b` and then by `a`."""
    (ax, ay, az, aw), (bx, by, bz, bw) = a, b
    return (
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by + ay * bw + az * bx - ax * bz,
        aw * bz + az * bw + ax * by - ay * bx,
        aw * bw - ax * bx - ay * by - az * bz,
    )


def conjugate(rotation: Quaternion) -> Quaternion:
    """The inverse of a unit quaternion."""
    x, y, z, w = rotation
    return -x, -y, -z, w
