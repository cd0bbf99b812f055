"""The few operations in which integers and floats differ. Every kernel is written over these.

Lengths and speeds are below 2**31, so the difference of two is below 2**32. Times, normals and
ratios are fractions of ONE = 2**30, so a length times a fraction always fits 64 bits. Floats use
the same scale, which costs them nothing, since multiplying by a power of two is exact.

Integers round to nearest with both signs alike. A bare shift would floor, and a ball moving left
would then go further than its mirror image.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic, overload

from midp.kernels.jit import subkernel

Scalar = Any  # int64 or float64: numba compiles each kernel once for each
ONE = 1 << 30
_MIN_LENGTH = 1e-100  # a shorter float vector counts as zero, before its square can underflow


def _by_type(integer: Callable[..., Scalar], real: Callable[..., Scalar]) -> Callable[..., Scalar]:
    """A function, usable in kernels, that runs `real` if given any float, and else `integer`."""

    def uncompiled(*arguments: Scalar) -> Scalar:
        return (real if any(isinstance(a, float) for a in arguments) else integer)(*arguments)

    def choose(*arguments: Any) -> Callable[..., Scalar]:
        return real if any(isinstance(a, types.Float) for a in arguments) else integer

    overload(uncompiled, strict=False, jit_options={"error_model": "numpy"})(choose)
    return uncompiled


def _descale(product: Scalar) -> Scalar:
    """product / ONE, rounded to nearest."""
    return (product + ONE // 2 - (product < 0)) >> 30


def _divide(dividend: Scalar, divisor: Scalar) -> Scalar:
    """dividend / divisor, rounded to nearest, for a positive divisor."""
    size = np.int64(np.uint64(abs(dividend) + (divisor >> 1)) // np.uint64(divisor))
    return -size if dividend < 0 else size


def _sqrt(square: Scalar) -> Scalar:
    """The square root, rounded to nearest."""
    # The hardware's result is only a first guess, which the integer comparisons correct.
    guess = np.int64(math.sqrt(square) + 0.5)
    excess = square - guess * guess
    return guess + (excess > guess) - (excess <= -guess and guess > 0)


def _quantize(value: Scalar, origin: Scalar, ulp: Scalar, is_float32: Scalar) -> Scalar:
    """Round to the table's format, by rounding the change from `origin` to a multiple of `ulp`."""
    if ulp == 1:
        return value
    # Ties go to even, because on an int table a ball under friction can move n + 1/2 every frame.
    size = abs(value - origin)
    size = (size + (ulp >> 1) - ((size & ulp) == 0)) & -ulp
    return origin - size if value < origin else origin + size


def _quantize_float(value: Scalar, origin: Scalar, ulp: Scalar, is_float32: Scalar) -> Scalar:
    return np.float64(np.float32(value)) if is_float32 else value


descale = _by_type(_descale, lambda product: product / ONE)
divide = _by_type(_divide, lambda dividend, divisor: dividend / divisor)
sqrt = _by_type(_sqrt, lambda square: math.sqrt(square))
quantize = _by_type(_quantize, _quantize_float)


def lowest_bit(bits: int) -> int:
    """The index of the lowest bit that is set."""
    return int(bits & -bits).bit_length() - 1


@intrinsic  # type: ignore[untyped-decorator]
def _trailing_zeros(_: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return bits(bits), generate


overload(lowest_bit, strict=False)(lambda bits: lambda bits: _trailing_zeros(bits))


@subkernel
def mul(value: Scalar, fraction: Scalar) -> Scalar:
    """A value times a fraction of ONE."""
    return descale(value * fraction)


@subkernel
def ratio(part: Scalar, whole: Scalar) -> Scalar:
    """part / whole as a fraction of ONE, for a positive `whole`."""
    return divide(part * ONE, whole)


@subkernel
def dot(x: Scalar, y: Scalar, ux: Scalar, uy: Scalar) -> Scalar:
    """The dot product of (x, y) with a unit vector, whose components are fractions of ONE."""
    return descale(x * ux + y * uy)


@subkernel
def length(x: Scalar, y: Scalar) -> Scalar:
    """The length of (x, y). A long vector is scaled down first, so that its squares fit 64 bits."""
    if max(abs(x), abs(y)) >= 2 * ONE:
        x, y = mul(x, ONE // 4), mul(y, ONE // 4)
        return 4 * sqrt(x * x + y * y)
    return sqrt(x * x + y * y)


@subkernel
def normalize(x: Scalar, y: Scalar) -> tuple[Scalar, Scalar]:
    """The unit vector along (x, y), in fractions of ONE; (0, 0) for a zero vector."""
    longer = max(abs(x), abs(y))
    if longer < _MIN_LENGTH:
        return 0, 0
    # Lengthen the vector first. A short vector's length is imprecise, and a normal whose length is
    # not quite 1 would add or remove energy at every contact.
    stretch = max(ratio(1, longer), 1)
    x, y = x * stretch, y * stretch
    size = length(x, y)
    return ratio(x, size), ratio(y, size)


@subkernel
def clamp(value: Scalar, low: Scalar, high: Scalar) -> Scalar:
    return max(low, min(value, high))
