"""The number systems that fixed point is compared with: IEEE 754 double and single precision.

IEEE 754 fixes the results of + - * / and sqrt, but leaves trigonometry to each C library. Ours
comes from `elementary`, so a float run repeats on any machine as a fixed-point one does.
"""

from __future__ import annotations

import math
import struct
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from midp.arithmetic import elementary
from midp.arithmetic.fixed import Fixed
from midp.arithmetic.system import (
    NumberSystem,
    OutOfRange,
    Placeholder,
    exact_constant,
    negative_root_error,
)

JAVA = "java"
"""The name of a jar's own arithmetic: its floats are single precision, and its doubles double."""
_PRECISION = 128  # no double is nearer than 2**-62 to a multiple of pi/2, which leaves 66 bits
_TINY = 2.0**-30  # below this, sin(x) and atan(x) round to x
_FLOAT32 = struct.Struct("<f")


class Float32(float):
    """A float whose every operation is rounded to single precision."""

    __slots__ = ()
    __array_ufunc__ = None

    def __pow__(self, exponent: Any, modulus: None = None) -> Any:
        return to_float32(float(self) ** exponent)

    def __divmod__(self, other: Any) -> Any:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> Any:
        return other // self, other % self

    def __round__(self, digits: Any = None) -> Any:
        return round(float(self)) if digits is None else to_float32(round(float(self), digits))

    def __neg__(self) -> Float32:
        return Float32(-float(self))

    def __pos__(self) -> Float32:
        return self

    def __abs__(self) -> Float32:
        return Float32(abs(float(self)))

    def __str__(self) -> str:
        """The shortest decimal that reads back as this number."""
        decimals = (float(f"{float(self):.{digits}g}") for digits in range(1, 10))
        return str(next((d for d in decimals if to_float32(d) == self), float(self)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Float32, (float(self),)


def to_float32(value: float) -> Float32:
    """Round to single precision."""
    try:
        return Float32(_FLOAT32.unpack(_FLOAT32.pack(value))[0])
    except OverflowError:
        return Float32(math.copysign(math.inf, value))


def _float32_operator(operation: Callable[[float, Any], Any]) -> Callable[[float, Any], Any]:
    """Wrap one of `float`'s operators so that its result is rounded to single precision.

    The result is rounded twice, first to a double. That gives the same as rounding once, because a
    double has more than twice as many digits.
    """

    def method(self: float, other: Any) -> Any:
        result = operation(self, other)
        if result is NotImplemented and isinstance(other, Fraction):
            result = operation(self, float(other))
        return result if result is NotImplemented else to_float32(result)

    return method


for _name in ("add", "sub", "mul", "truediv", "floordiv", "mod"):
    for _method in (f"__{_name}__", f"__r{_name}__"):
        setattr(Float32, _method, _float32_operator(getattr(float, _method)))


class FloatSystem(NumberSystem):
    """The number system `float`, whose numbers are Python's own floats, or `float32`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.bits = 32 if name == "float32" else 64
        self.number: type[float] = Float32 if self.bits == 32 else float
        self._round: Callable[[Any], Any] = to_float32 if self.bits == 32 else float

    def __call__(self, value: int | str | Fraction | Fixed | float = 0) -> Any:
        if isinstance(value, float):
            return self._round(value)
        if isinstance(value, Placeholder):
            return self(value._value(self))
        exact = value if isinstance(value, int | Fixed) else exact_constant(value)
        try:
            number = self._round(float(exact))
        except OverflowError:
            number = math.inf
        if math.isinf(number):
            raise OutOfRange(f"{value} is out of range for {self.name}")
        return number

    def from_raw(self, raw: int) -> Any:
        raise TypeError(
            f"{self.name} numbers have no raw form, and from_raw works only in fixed point: "
            f"write self.num(Fraction({raw}, 65536)) for a Q16.16 constant"
        )

    def sqrt(self, x: Fixed | float) -> Any:
        value = self._to_double(x)
        if value < 0:
            raise negative_root_error(x)
        return self._round(math.sqrt(value))

    def hypot(self, x: Fixed | float, y: Fixed | float) -> Any:
        a, b = abs(self._to_double(x)), abs(self._to_double(y))
        # Scaling by a power of two is exact, and keeps the squares in range.
        scale = math.ldexp(0.5, math.frexp(max(a, b))[1])
        a, b = a / scale, b / scale
        return self._round(math.sqrt(a * a + b * b) * scale)

    def sin(self, angle: Fixed | float) -> Any:
        value = self._to_double(angle)
        return self._round(value if abs(value) < _TINY else _sine(value, 0))

    def cos(self, angle: Fixed | float) -> Any:
        value = self._to_double(angle)
        return self._round(1.0 if abs(value) < _TINY else _sine(value, 1))

    def atan2(self, y: Fixed | float, x: Fixed | float) -> Any:
        return self._round(_arctangent(self._to_double(y), self._to_double(x)))

    def _to_double(self, value: Fixed | float) -> float:
        return float(value if isinstance(value, float | int) else self(value))


def _sine(angle: float, quarter_turns: int) -> float:
    if not math.isfinite(angle):
        return math.nan
    numerator, denominator = angle.as_integer_ratio()
    bits = denominator.bit_length() - 1
    return elementary.sine(numerator, bits, _PRECISION, quarter_turns) / (1 << _PRECISION)


def _arctangent(y: float, x: float) -> float:
    """Like `math.atan2`, but -0.0 counts as 0.0, because fixed point has only one zero."""
    if math.isnan(x) or math.isnan(y):
        return math.nan
    if math.isinf(x) or math.isinf(y):
        y, x = math.copysign(math.isinf(y), y), math.copysign(math.isinf(x), x)
    if abs(y) < x * _TINY:
        return y / x
    (a, a_scale), (b, b_scale) = y.as_integer_ratio(), x.as_integer_ratio()
    return elementary.arctangent(a * b_scale, b * a_scale, _PRECISION) / (1 << _PRECISION)
