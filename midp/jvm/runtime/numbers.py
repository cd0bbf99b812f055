"""The arithmetic that translated code does not inline, and Java's formatting of floats."""

import math
from array import array
from decimal import Decimal

import numpy as np

_single = array("f", [0.0])


def wrap32(value: int) -> int:
    return (value + 0x8000_0000 & 0xFFFF_FFFF) - 0x8000_0000


def wrap64(value: int) -> int:
    return (value + (1 << 63) & (1 << 64) - 1) - (1 << 63)


def divide32(a: int, b: int) -> int:
    if a >= 0:
        return a // b if b >= 0 else -(a // -b)
    return -(-a // b) if b >= 0 else wrap32(a // b)


def divide64(a: int, b: int) -> int:
    return wrap64(a // b) if (a < 0) == (b < 0) else -(-a // b)


def remainder(a: int, b: int) -> int:
    if b < 0:
        b = -b
    return a % b if a >= 0 else -(-a % b)


def to_float(value: float) -> float:
    """Round to 32 bits. An array does it in C, and overflows to infinity as Java does."""
    _single[0] = value
    return _single[0]


def long_to_float(value: int) -> float:
    """Fold the bits that a double would drop into a sticky bit, to avoid double rounding."""
    size = abs(value)
    if size >= 1 << 53 and size & 0x7FF:
        size = size & ~0x7FF | 0x800
    return to_float(math.copysign(size, value))


def to_int(value: float) -> int:
    if -0x8000_0000 < value < 0x7FFF_FFFF:
        return int(value)
    return 0 if math.isnan(value) else 0x7FFF_FFFF if value > 0 else -0x8000_0000


def to_long(value: float) -> int:
    if -(1 << 63) < value < 1 << 63:
        return int(value)
    return 0 if math.isnan(value) else (1 << 63) - 1 if value > 0 else -(1 << 63)


def float_divide(a: float, b: float) -> float:
    return a / b if b else a * math.copysign(math.inf, b)


def float_remainder(a: float, b: float) -> float:
    return math.fmod(a, b) if b and not math.isinf(a) else math.nan


def compare(a: float, b: float, unordered: int) -> int:
    return -1 if a < b else 1 if a > b else 0 if a == b else unordered


def double_text(value: float) -> str:
    return _decimal_text(value, repr(value))


def float_text(value: float) -> str:
    value = to_float(value)  # In another number system, a float may hold more.
    return _decimal_text(value, np.format_float_scientific(np.float32(value)))


def _decimal_text(value: float, shortest: str) -> str:
    """Double.toString's layout, given the fewest digits that identify the value."""
    if math.isnan(value):
        return "NaN"
    sign = "-" if math.copysign(1, value) < 0 else ""
    if math.isinf(value) or not value:
        return sign + ("Infinity" if value else "0.0")
    number = Decimal(shortest)
    digits, power = "".join(map(str, number.as_tuple().digits)).rstrip("0"), number.adjusted()
    if len(digits) == 1 and power < -37:  # Java writes two digits at least, the nearest it can.
        mantissa, exponent = f"{abs(value):.1e}".split("e")
        digits, power = mantissa.replace(".", ""), int(exponent)
    if not -3 <= power < 7:
        return f"{sign}{digits[0]}.{digits[1:] or 0}E{power}"
    if power < 0:
        return f"{sign}0.{'0' * (-power - 1)}{digits}"
    return f"{sign}{digits[: power + 1].ljust(power + 1, '0')}.{digits[power + 1 :] or 0}"
