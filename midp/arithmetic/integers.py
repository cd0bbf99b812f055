"""Java's int rules, where Python's differ: wrapping, truncating division, masked shifts.

Arguments pass through `operator.index`. It refuses fractional numbers, and converts numpy's
integers, which overflow by their own rules, to Python ints.
"""

from operator import index

from midp.errors import ArithmeticException


def i32(n: int) -> int:
    """Wrap `n` to a signed 32-bit int, as Java does after every operation."""
    return ((index(n) + 0x8000_0000) & 0xFFFF_FFFF) - 0x8000_0000


def i64(n: int) -> int:
    """Wrap `n` to a signed 64-bit long."""
    return ((index(n) + (1 << 63)) & ((1 << 64) - 1)) - (1 << 63)


def divide_toward_zero(dividend: int, divisor: int) -> int:
    """The quotient of two ints of any size, rounded toward zero."""
    if divisor == 0:
        raise ArithmeticException("/ by zero")
    if (dividend < 0) != (divisor < 0):
        return -(-dividend // divisor)
    return dividend // divisor


def idiv(a: int, b: int) -> int:
    """Java's `a / b` on 32-bit ints. It rounds toward zero: -7 / 2 is -3, where `//` gives -4.

    Raises ArithmeticException, which is a ZeroDivisionError, if `b` is 0.
    """
    return i32(divide_toward_zero(i32(a), i32(b)))


def irem(a: int, b: int) -> int:
    """Java's `a % b` on 32-bit ints. The result has the sign of `a`: -7 % 2 is -1.

    Raises ArithmeticException, which is a ZeroDivisionError, if `b` is 0.
    """
    a, b = i32(a), i32(b)
    return a - divide_toward_zero(a, b) * b


def ishl(a: int, n: int) -> int:
    """Java's `a << n`, wrapped to 32 bits. Only the low five bits of `n` count."""
    return i32(index(a) << (index(n) & 31))


def ishr(a: int, n: int) -> int:
    """Java's `a >> n`, which keeps the sign. Only the low five bits of `n` count."""
    return i32(a) >> (index(n) & 31)


def iushr(a: int, n: int) -> int:
    """Java's `a >>> n`, which shifts zeros in. Only the low five bits of `n` count."""
    return i32((index(a) & 0xFFFF_FFFF) >> (index(n) & 31))
