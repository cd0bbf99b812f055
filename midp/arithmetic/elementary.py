"""Square roots and trigonometry on integers only, so that every machine gets the same result.

`precision` is a number of fraction bits: a function returns its result times 2**precision, as an
integer. The last few bits may be wrong, so callers ask for more bits than they keep.
"""

from functools import cache
from math import factorial, isqrt

_PI_BITS = 1216
"""Enough to reduce the largest double, 2**1024, to a quadrant and keep 128 bits of remainder."""
REDUCTION_BITS = 32
"""The extra bits of pi with which an angle below 2**32 is reduced to a quadrant."""
KNOTS = 16
"""The arctangent is tabulated at 0/16, 1/16, ... 16/16. These ratios are the knots."""


def _euler_arctangent(y: int, x: int, precision: int) -> int:
    """atan(y / x) by Euler's series: valid for any ratio, but slow, so used only for constants."""
    norm = x * x + y * y
    term, total, k = (x * y << precision + 16) // norm, 0, 0
    while term:
        total += term
        k += 2
        term = term * k * y * y // ((k + 1) * norm)
    return total >> 16


@cache
def pi(precision: int) -> int:
    """Pi, by Machin's formula."""
    bits = precision + 8
    return round_shift(16 * _euler_arctangent(1, 5, bits) - 4 * _euler_arctangent(1, 239, bits), 8)


def round_shift(value: int, dropped_bits: int) -> int:
    """Shift right, rounding to nearest. Ties go away from zero, so both signs round alike."""
    half = 1 << dropped_bits >> 1
    return (value + half) >> dropped_bits if value >= 0 else -((half - value) >> dropped_bits)


def square_root(n: int) -> int:
    """The integer nearest the square root of n."""
    return (isqrt(n << 2) + 1) >> 1


@cache
def taylor_coefficients(precision: int, first_power: int) -> tuple[int, ...]:
    """The coefficients 1/k! of sine (`first_power` 1) or cosine (0), highest power first.

    There are as many as this precision needs for angles up to pi/4.
    """
    terms = ((1 << precision) // factorial(k) for k in range(first_power, precision // 2, 2))
    return tuple(term for term in terms if term)[::-1]


def sine(angle: int, angle_bits: int, precision: int, quarter_turns: int = 0) -> int:
    """sin(angle / 2**angle_bits + quarter_turns * pi/2); one quarter turn makes it the cosine."""
    # Subtracting k quarter turns multiplies pi's own error by k, so large angles need more bits.
    small = angle.bit_length() - angle_bits <= 32
    bits = max(precision + REDUCTION_BITS, angle_bits) if small else _PI_BITS
    quarter = pi(bits - 1)
    quadrant, remainder = divmod((angle << bits - angle_bits) + (quarter >> 1), quarter)
    x = (remainder - (quarter >> 1)) >> bits - precision
    quadrant += quarter_turns

    square, total = x * x >> precision, 0
    for coefficient in taylor_coefficients(precision, 1 - (quadrant & 1)):
        total = coefficient - (total * square >> precision)
    if not quadrant & 1:
        total = total * x >> precision
    return -total if quadrant & 2 else total


@cache
def arctangent_tables(precision: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The arctangent at each knot, and the coefficients of its series near 0, highest first."""
    knots = (_euler_arctangent(k, KNOTS, precision) for k in range(KNOTS + 1))
    # Within 1/32 of a knot, each power gains five bits.
    series = ((1 << precision) // k for k in range(1, precision // 5 + 2, 2))
    return tuple(knots), tuple(series)[::-1]


def arctangent(y: int, x: int, precision: int) -> int:
    """The angle of (x, y), in (-pi, pi]; 0 for the origin."""
    low, high = abs(y), abs(x)
    steep = low > high
    if steep:
        low, high = high, low
    if high == 0:
        return 0
    knots, series = arctangent_tables(precision)
    # atan(t) = atan(c) + atan((t - c) / (1 + t*c)), with c the knot nearest t = low / high.
    k = (KNOTS * low + (high >> 1)) // high
    u = (KNOTS * low - k * high << precision) // (KNOTS * high + k * low)
    square, total = u * u >> precision, 0
    for coefficient in series:
        total = coefficient - (total * square >> precision)
    angle = knots[k] + (total * u >> precision)
    if steep:
        angle = pi(precision - 1) - angle
    if x < 0:
        angle = pi(precision) - angle
    return -angle if y < 0 else angle
