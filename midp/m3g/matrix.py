"""4x4 matrices as tuples of 16 doubles, row by row. Vectors are columns, and go on the right."""

import math

from midp.errors import ArithmeticException
from midp.m3g.quaternion import Quaternion, sin_cos, unit_axis

Matrix = tuple[float, ...]
Vector = tuple[float, float, float]
Homogeneous = tuple[float, float, float, float]

IDENTITY: Matrix = tuple(float(row == column) for row in range(4) for column in range(4))
AFFINE_ROW = IDENTITY[12:]


def multiply(a: Matrix, b: Matrix) -> Matrix:
    """The transformation by `b` and then by `a`. It is written out, being called so often."""
    a0, a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15 = a
    b0, b1, b2, b3, b4, b5, b6, b7, b8, b9, b10, b11, b12, b13, b14, b15 = b
    return (
        a0 * b0 + a1 * b4 + a2 * b8 + a3 * b12,
        a0 * b1 + a1 * b5 + a2 * b9 + a3 * b13,
        a0 * b2 + a1 * b6 + a2 * b10 + a3 * b14,
        a0 * b3 + a1 * b7 + a2 * b11 + a3 * b15,
        a4 * b0 + a5 * b4 + a6 * b8 + a7 * b12,
        a4 * b1 + a5 * b5 + a6 * b9 + a7 * b13,
        a4 * b2 + a5 * b6 + a6 * b10 + a7 * b14,
        a4 * b3 + a5 * b7 + a6 * b11 + a7 * b15,
        a8 * b0 + a9 * b4 + a10 * b8 + a11 * b12,
        a8 * b1 + a9 * b5 + a10 * b9 + a11 * b13,
        a8 * b2 + a9 * b6 + a10 * b10 + a11 * b14,
        a8 * b3 + a9 * b7 + a10 * b11 + a11 * b15,
        a12 * b0 + a13 * b4 + a14 * b8 + a15 * b12,
        a12 * b1 + a13 * b5 + a14 * b9 + a15 * b13,
        a12 * b2 + a13 * b6 + a14 * b10 + a15 * b14,
        a12 * b3 + a13 * b7 + a14 * b11 + a15 * b15,
    )


def apply(m: Matrix, x: float, y: float, z: float, w: float) -> Homogeneous:
    return (
        m[0] * x + m[1] * y + m[2] * z + m[3] * w,
        m[4] * x + m[5] * y + m[6] * z + m[7] * w,
        m[8] * x + m[9] * y + m[10] * z + m[11] * w,
        m[12] * x + m[13] * y + m[14] * z + m[15] * w,
    )


def transposed(m: Matrix) -> Matrix:
    return m[0::4] + m[1::4] + m[2::4] + m[3::4]


def inverse(m: Matrix) -> Matrix:
    """By cofactors, from the 2x2 minors of the upper and of the lower two rows."""
    m0, m1, m2, m3, m4, m5, m6, m7, m8, m9, m10, m11, m12, m13, m14, m15 = m
    u01, u02, u03 = m0 * m5 - m1 * m4, m0 * m6 - m2 * m4, m0 * m7 - m3 * m4
    u12, u13, u23 = m1 * m6 - m2 * m5, m1 * m7 - m3 * m5, m2 * m7 - m3 * m6
    l01, l02, l03 = m8 * m13 - m9 * m12, m8 * m14 - m10 * m12, m8 * m15 - m11 * m12
    l12, l13, l23 = m9 * m14 - m10 * m13, m9 * m15 - m11 * m13, m10 * m15 - m11 * m14
    determinant = u01 * l23 - u02 * l13 + u03 * l12 + u12 * l03 - u13 * l02 + u23 * l01
    if not determinant:
        raise ArithmeticException("the transformation cannot be inverted")
    adjugate = (
        m5 * l23 - m6 * l13 + m7 * l12,
        m2 * l13 - m1 * l23 - m3 * l12,
        m13 * u23 - m14 * u13 + m15 * u12,
        m10 * u13 - m9 * u23 - m11 * u12,
        m6 * l03 - m4 * l23 - m7 * l02,
        m0 * l23 - m2 * l03 + m3 * l02,
        m14 * u03 - m12 * u23 - m15 * u02,
        m8 * u23 - m10 * u03 + m11 * u02,
        m4 * l13 - m5 * l03 + m7 * l01,
        m1 * l03 - m0 * l13 - m3 * l01,
        m12 * u13 - m13 * u03 + m15 * u01,
        m9 * u03 - m8 * u13 - m11 * u01,
        m5 * l02 - m4 * l12 - m6 * l01,
        m0 * l12 - m1 * l02 + m2 * l01,
        m13 * u02 - m12 * u12 - m14 * u01,
        m8 * u12 - m9 * u02 + m10 * u01,
    )
    result = tuple([value / determinant + 0.0 for value in adjugate])  # The sum makes -0.0 0.0.
    # Rounding must not spoil the bottom row, since a node takes only affine matrices.
    return result[:12] + AFFINE_ROW if m[12:] == AFFINE_ROW else result


def _affine(x_row: Homogeneous, y_row: Homogeneous, z_row: Homogeneous) -> Matrix:
    return x_row + y_row + z_row + AFFINE_ROW


def translation(x: float, y: float, z: float) -> Matrix:
    return _affine((1.0, 0.0, 0.0, x), (0.0, 1.0, 0.0, y), (0.0, 0.0, 1.0, z))


def scaling(x: float, y: float, z: float) -> Matrix:
    return _affine((x, 0.0, 0.0, 0.0), (0.0, y, 0.0, 0.0), (0.0, 0.0, z, 0.0))


def rotation(degrees: float, x: float, y: float, z: float) -> Matrix:
    if not degrees:
        return IDENTITY
    x, y, z = unit_axis(x, y, z)
    s, c = sin_cos(degrees)
    t = 1 - c
    return _affine(
        (x * x * t + c, x * y * t - z * s, x * z * t + y * s, 0.0),
        (y * x * t + z * s, y * y * t + c, y * z * t - x * s, 0.0),
        (x * z * t - y * s, y * z * t + x * s, z * z * t + c, 0.0),
    )


def composed(offset: Vector, orientation: Quaternion, scale: Vector) -> Matrix:
    """Scale, then rotate, then translate."""
    (tx, ty, tz), (x, y, z, w), (sx, sy, sz) = offset, orientation, scale
    xx, yy, zz = 2 * x * x, 2 * y * y, 2 * z * z
    xy, xz, yz, xw, yw, zw = 2 * x * y, 2 * x * z, 2 * y * z, 2 * x * w, 2 * y * w, 2 * z * w
    return _affine(
        ((1 - yy - zz) * sx, (xy - zw) * sy, (xz + yw) * sz, tx),
        ((xy + zw) * sx, (1 - xx - zz) * sy, (yz - xw) * sz, ty),
        ((xz - yw) * sx, (yz + xw) * sy, (1 - xx - yy) * sz, tz),
    )


def projected(point: Homogeneous) -> Vector:
    """Divide by w. A point at infinity becomes NaN."""
    x, y, z, w = point
    return (x / w, y / w, z / w) if w else (math.nan, math.nan, math.nan)


def difference(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def distance(a: Vector, b: Vector) -> float:
    offset = difference(a, b)
    return math.sqrt(dot(offset, offset))


def unit(vector: Vector) -> Vector | None:
    """None if it has no direction, being zero or not finite."""
    x, y, z = vector
    largest = max(abs(x), abs(y), abs(z))
    if not (largest and math.isfinite(x) and math.isfinite(y) and math.isfinite(z)):
        return None
    x, y, z = x / largest, y / largest, z / largest  # so that the squares stay in range
    length = math.sqrt(x * x + y * y + z * z)
    return x / length, y / length, z / length
