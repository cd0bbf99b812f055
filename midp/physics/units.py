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

from midp.kernels.jit import kernel

Value = Any  # int64 or float64: numba compiles each kernel once for each
ONE = 1 << 30
_NOTHING = 1e-100  # a float this short has no direction: its square would soon underflow

# For kernels that allocate nothing, and that only kernels call: Python must never call one. They
# need no reference counting, and no wrapper to be compiled.
leaf = kernel(_nrt=False, error_model="numpy", no_cpython_wrapper=True)
inlined = kernel(_nrt=False, error_model="numpy", no_cpython_wrapper=True, forceinline=True)


def _by_type(whole: Callable[..., Value], real: Callable[..., Value]) -> Callable[..., Value]:
    """One function that is `real` when given any float, and otherwise `whole`."""

    def either(*arguments: Value) -> Value:
        return (real if any(isinstance(a, float) for a in arguments) else whole)(*arguments)

    def choose(*arguments: Any) -> Callable[..., Value]:
        return real if any(isinstance(a, types.Float) for a in arguments) else whole

    overload(either, strict=False, jit_options={"error_model": "numpy"})(choose)
    return either


def _descale(product: Value) -> Value:
    return (product + ONE // 2 - (product < 0)) >> 30


def _divide(dividend: Value, divisor: Value) -> Value:
    size = np.int64(np.uint64(abs(dividend) + (divisor >> 1)) // np.uint64(divisor))
    return -size if dividend < 0 else size


def _root(square: Value) -> Value:
    # The hardware's root is only a first guess: the integer comparisons decide.
    guess = np.int64(math.sqrt(square) + 0.5)
    excess = square - guess * guess
    return guess + (excess > guess) - (excess <= -guess and guess > 0)


def _snap(value: Value, origin: Value, grain: Value, single: Value) -> Value:
    if grain == 1:
        return value
    # Ties go to even: whole numbers under friction move n + 1/2 in every frame.
    size = abs(value - origin)
    size = (size + (grain >> 1) - ((size & grain) == 0)) & -grain
    return origin - size if value < origin else origin + size


def _snap_float(value: Value, origin: Value, grain: Value, single: Value) -> Value:
    return np.float64(np.float32(value)) if single else value


descale = _by_type(_descale, lambda product: product / ONE)
divide = _by_type(_divide, lambda dividend, divisor: dividend / divisor)  # divisor > 0
root = _by_type(_root, lambda square: math.sqrt(square))
snap = _by_type(_snap, _snap_float)  # to the table's format, by rounding the change from origin


def lowest_bit(bits: int) -> int:
    """The index of the lowest bit that is set."""
    return int(bits & -bits).bit_length() - 1


@intrinsic  # type: ignore[untyped-decorator]
def _trailing_zeros(_: Any, bits: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return bits(bits), generate


overload(lowest_bit, strict=False)(lambda bits: lambda bits: _trailing_zeros(bits))


@leaf
def times(value: Value, fraction: Value) -> Value:
    return descale(value * fraction)


@leaf
def over(part: Value, whole: Value) -> Value:
    """The fraction part / whole, for a positive whole."""
    return divide(part * ONE, whole)


@leaf
def along(x: Value, y: Value, ux: Value, uy: Value) -> Value:
    """How far (x, y) reaches along a unit vector."""
    return descale(x * ux + y * uy)


@leaf
def length(x: Value, y: Value) -> Value:
    if max(abs(x), abs(y)) >= 2 * ONE:
        x, y = times(x, ONE // 4), times(y, ONE // 4)
        return 4 * root(x * x + y * y)
    return root(x * x + y * y)


@leaf
def direction(x: Value, y: Value) -> tuple[Value, Value]:
    """The unit vector, or (0, 0) for none."""
    longer = max(abs(x), abs(y))
    if longer < _NOTHING:
        return 0, 0
    # Stretch it first. A short vector's length is coarse, and a normal that is not quite a unit
    # would make or lose energy at every contact.
    stretch = max(over(1, longer), 1)
    x, y = x * stretch, y * stretch
    size = length(x, y)
    return over(x, size), over(y, size)


@leaf
def clamp(value: Value, low: Value, high: Value) -> Value:
    return max(low, min(value, high))
