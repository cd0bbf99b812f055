"""Math.sin and Math.cos.

The Python versions work to 128 bits, so they round correctly. These work to 64 bits, with a known
error. If every value within that error rounds to the same double, that is the correct one. About
one angle in a hundred is too close to call, and is left to Python.
"""

import math
from array import array

from midp.arithmetic.elementary import pi
from midp.jvm.library.java.lang.math import Math
from midp.jvm.native.cpython import WORD
from midp.jvm.native.library.intrinsic import MISS, intrinsic
from midp.jvm.native.routines import primitive, routine
from midp.jvm.native.support.primitives import load

_high_product = primitive(
    *("{r}.a = zext i64 {0} to i128", "{r}.b = zext i64 {1} to i128"),
    *("{r}.p = mul i128 {r}.a, {r}.b", "{r}.h = lshr i128 {r}.p, 64"),
    "{r} = trunc i128 {r}.h to i64",
)
"""The top half of an unsigned product."""
_shifted_pair = primitive("{r} = call i64 @llvm.fshl(i64 {0}, i64 {1}, i64 {2})")
"""The top half of (high, low) after a left shift of less than 64."""
_leading_zeros = primitive("{r} = call i64 @llvm.ctlz(i64 {0}, i1 0)")
_is_less = primitive("{r}.b = icmp ult i64 {0}, {1}", "{r} = zext i1 {r}.b to i64")  # unsigned
_shift_right = primitive("{r} = lshr i64 {0}, {1}")
_nearest_double = primitive("{r}.d = uitofp i64 {0} to double", "{r} = bitcast double {r}.d to i64")

_PRECISION, _TERMS = 192, 11
_TWO_OVER_PI = (2 << _PRECISION + 128) // pi(_PRECISION)  # times 2**128
_COEFFICIENTS = array(
    "Q",
    [
        (pi(_PRECISION) ** n << 63 >> (_PRECISION + 1) * n) // math.factorial(n)
        for n in range(2 * _TERMS)
    ],
)
"""(pi / 2)**n / n!, times 2**63: the Taylor series of sine and cosine, in quarter turns."""
_ERROR = 8
"""In the last place. The series loses under 3.5, the fraction under 2, and the last product 1."""
_SIGN = -(1 << 63)


@routine
def sine(angle: int, quarter_turns: int) -> int:
    """The bits of sin(|angle| + quarter_turns * pi / 2), or MISS."""
    exponent, mantissa = (angle >> 52 & 0x7FF) - 1022, angle << 11 | _SIGN
    if exponent < -28 or exponent > 20:
        return MISS
    # The angle in quarter turns is (high, low) * 2**(exponent - 128).
    high, low = _high_product(mantissa, _TWO_OVER_PI >> 64), mantissa * (_TWO_OVER_PI >> 64)
    carried = _high_product(mantissa, _TWO_OVER_PI % (1 << 64))
    low += carried
    high += _is_less(low, carried)
    is_past_half = False
    if exponent >= 0:  # Keep only the distance from the nearest whole number of quarter turns.
        quarter_turns += _shifted_pair(0, high, exponent)
        high, low, exponent = _shifted_pair(high, low, exponent), low << exponent, 0
        is_past_half = high < 0
        if is_past_half:
            high, low, quarter_turns = -1 - high, -1 - low, quarter_turns + 1
    zeros = _leading_zeros(high)
    scale = zeros - exponent
    if scale > 31:
        return MISS
    fraction = _shifted_pair(high, low, zeros)  # the distance, times 2**(64 + scale)
    square = _shift_right(_high_product(fraction, fraction), 2 * scale)
    is_cosine, total = quarter_turns & 1, 0
    for term in range(_TERMS):
        power = 2 * (_TERMS - term) - 1 - is_cosine
        total = load(_COEFFICIENTS.buffer_info()[0] + WORD * power) - _high_product(total, square)
    if not is_cosine:
        total = _high_product(total, fraction)
    rounded = _nearest_double(total - _ERROR)
    if rounded != _nearest_double(total + _ERROR):
        return MISS
    is_negative = quarter_turns >> 1 & 1 ^ (is_past_half and not is_cosine)
    return rounded - (63 + (0 if is_cosine else scale) << 52) | is_negative * _SIGN


@intrinsic(Math, "static double sin(double)")
def _sin(run: int, angle: int) -> int:
    result = sine(angle, 0)
    return MISS if result == MISS else result ^ angle & _SIGN


@intrinsic(Math, "static double cos(double)")
def _cos(run: int, angle: int) -> int:
    return sine(angle, 1)
