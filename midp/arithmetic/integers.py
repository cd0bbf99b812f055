"""Java's int rules, where Python's differ: wrapping, truncating division, masked shifts.

Arguments pass through `index`, which refuses fractional numbers and turns numpy's integers,
with their own ideas of overflow, into Python's.
"""

from operator import index

from midp.errors import ArithmeticException


def i32(n: int) -> int:
    """Wrap to a signed 32-bit int, as Java does after every operation."""
    return ((index(n) + 0x8000_0000) & 0xFFFF_FFFF) - 0x8000_0000


def i64(n: int) -> int:
    """Wrap to a signed 64-bit long."""
    return ((index(n) + (1 << 63)) & ((1 << 64) - 1)) - (1 << 63)


def truncated(dividend: int, divisor: int) -> int:
    """The quotient rounded toward zero, at any size."""
    if (dividend < 0) != (divisor < 0):
        return -(-dividend // divisor)
    return dividend // divisor


def idiv(a: int, b: int) -> int:
    """Java's `a / b`: -7 / 2 is -3, where Python's `//` gives -4."""
    a, b = i32(a), i32(b)
    if b == 0:
        raise ArithmeticException("/ by zero")
    return i32(truncated(a, b))


def irem(a: int, b: int) -> int:
    """Java's `a % b`, which takes the sign of `a`: -7 % 2 is -1."""
    a, b = i32(a), i32(b)
    if b == 0:
        raise ArithmeticException("/ by zero")
    return a - truncated(a, b) * b


def ishl(a: int, n: int) -> int:
    """Java's `a << n`. Only the low five bits of `n` count."""
    return i32(index(a) << (index(n) & 31))


def ishr(a: int, n: int) -> int:
    """Java's `a >> n`, which keeps the sign."""
    return i32(a) >> (index(n) & 31)


def iushr(a: int, n: int) -> int:
    """Java's `a >>> n`, which shifts zeros in."""
    return i32((index(a) & 0xFFFF_FFFF) >> (index(n) & 31))
