"""The kernels' shared arithmetic, written so as to be the same on every CPU."""

import math
from typing import Any

from numpy import float64, int64

from midp.kernels.jit import inlined

LOG2_E = 1.4426950408889634
_LN_2 = 0.6931471805599453
_MANTISSA_BITS, _EXPONENT_BIAS = 52, 1023


@inlined
def clamp(value: Any, low: Any, high: Any) -> Any:
    """NaN becomes `low`.

    Every float passes through here before it becomes an integer, since CPUs differ on what NaN or
    a huge value converts to.
    """
    value = value if value > low else low
    return value if value < high else high


@inlined
def exp2(x: float) -> float:
    """2 to the power x, to 7 digits, for x up to 0."""
    x = clamp(x, -200.0, 0.0)
    whole = math.floor(x + 0.5)
    r = (x - whole) * _LN_2
    series: float = 1 + r * (
        1 + r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720)))))
    )
    return series * float(int64(whole + _EXPONENT_BIAS << _MANTISSA_BITS).view(float64))


@inlined
def power(base: float, exponent: float) -> float:
    """For a base from 0 to 1. As in OpenGL, 0 to the power 0 is 1."""
    if not base > 0:
        return 0.0 if exponent else 1.0
    # base = 2**whole * m, with m within a factor of root 2 of 1, and ln(m) = 2 atanh(t).
    whole = (float64(base * math.sqrt(2.0)).view(int64) >> _MANTISSA_BITS) - _EXPONENT_BIAS
    m = int64(float64(base).view(int64) - (whole << _MANTISSA_BITS)).view(float64)
    t = (m - 1) / (m + 1)
    logarithm = 2 * t * (1 + t * t * (1 / 3 + t * t * (1 / 5 + t * t * (1 / 7))))
    return exp2((whole + logarithm * LOG2_E) * exponent)


@inlined
def unit(x: float, y: float, z: float) -> tuple[float, float, float]:
    """The zero vector stays as it is."""
    square = x * x + y * y + z * z
    scale = 1 / math.sqrt(square) if square > 0 else 0.0
    return x * scale, y * scale, z * scale


@inlined
def dot(a: Any, b: Any) -> Any:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inlined
def cofactors(m: Any, out: Any) -> Any:
    """Put those of a matrix's upper left 3x3 in `out`, and return its determinant."""
    for row in range(3):
        for column in range(3):
            r1, r2, c1, c2 = (row + 1) % 3, (row + 2) % 3, (column + 1) % 3, (column + 2) % 3
            out[row, column] = m[r1, c1] * m[r2, c2] - m[r1, c2] * m[r2, c1]
    return dot(m[0], out[0])


@inlined
def times_point(matrix: Any, row: int, point: Any) -> Any:
    """One row of a matrix times the column (x, y, z, 1)."""
    x, y, z = point
    return matrix[row, 0] * x + matrix[row, 1] * y + matrix[row, 2] * z + matrix[row, 3]
