"""Square roots and trigonometry on integers alone, so that every machine agrees on them.

A value "at p bits" is the integer nearest value * 2**p. Results are good to a few units at the
precision asked for, so callers ask for some more bits than they keep.
"""

from functools import cache
from math import factorial, isqrt

# Enough to reduce the largest double, 2**1024, to a quadrant and keep 128 bits of what is left.
_PI_BITS = 1216
_ARCTANGENT_KNOTS = 16


def _euler_arctangent(y: int, x: int, precision: int) -> int:
    """atan(y / x) by Euler's series, which converges for all ratios. Slow: for constants."""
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
    fine = precision + 8
    return rounded(16 * _euler_arctangent(1, 5, fine) - 4 * _euler_arctangent(1, 239, fine), 8)


def rounded(value: int, dropped_bits: int) -> int:
    """Drop low bits, to nearest, treating both signs alike."""
    half = 1 << dropped_bits >> 1
    return (value + half) >> dropped_bits if value >= 0 else -((half - value) >> dropped_bits)


def square_root(n: int) -> int:
    """The integer nearest the root of n."""
    return (isqrt(n << 2) + 1) >> 1


@cache
def _taylor(precision: int, first_power: int) -> tuple[int, ...]:
    """1/k! for every second k, highest first, as far as it matters below pi/4."""
    terms = ((1 << precision) // factorial(k) for k in range(first_power, precision // 2, 2))
    return tuple(term for term in terms if term)[::-1]


def sine(angle: int, angle_bits: int, precision: int, quarter_turns: int = 0) -> int:
    """sin(angle / 2**angle_bits + quarter_turns * pi/2); one quarter turn makes it the cosine."""
    # Subtracting k quarter turns multiplies pi's own error by k, so large angles need more of it.
    small = angle.bit_length() - angle_bits <= 32
    bits = max(precision + 32, angle_bits) if small else _PI_BITS
    quarter = pi(bits - 1)
    quadrant, rest = divmod((angle << bits - angle_bits) + (quarter >> 1), quarter)
    x = (rest - (quarter >> 1)) >> bits - precision
    quadrant += quarter_turns

    square, total = x * x >> precision, 0
    for coefficient in _taylor(precision, 1 - (quadrant & 1)):
        total = coefficient - (total * square >> precision)
    if not quadrant & 1:
        total = total * x >> precision
    return -total if quadrant & 2 else total


@cache
def _arctangent_tables(precision: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The arctangent at each knot, and the coefficients of the series that starts from one."""
    knots = (_euler_arctangent(k, _ARCTANGENT_KNOTS, precision) for k in range(17))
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
    knots, series = _arctangent_tables(precision)
    # atan(t) = atan(c) + atan((t - c) / (1 + t*c)), with c the knot nearest t = low / high.
    k = (_ARCTANGENT_KNOTS * low + (high >> 1)) // high
    u = (_ARCTANGENT_KNOTS * low - k * high << precision) // (_ARCTANGENT_KNOTS * high + k * low)
    square, total = u * u >> precision, 0
    for coefficient in series:
        total = coefficient - (total * square >> precision)
    angle = knots[k] + (total * u >> precision)
    if steep:
        angle = pi(precision - 1) - angle
    if x < 0:
        angle = pi(precision) - angle
    return -angle if y < 0 else angle
