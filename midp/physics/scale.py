"""Conversion between a game's numbers and the units that the kernels work in."""

import math
from fractions import Fraction
from operator import index
from typing import Any

import numpy as np

from midp.arithmetic import Fixed, FixedSystem, NumberSystem, number_system
from midp.arithmetic.integers import divide_toward_zero
from midp.arithmetic.system import OutOfRange, exact_constant, resolve
from midp.errors import InputError
from midp.phone import current
from midp.physics.arrays import Scalars
from midp.physics.units import ONE, Scalar

Quantity = Fixed | int | str | Fraction

_WORKING_BITS = 16
"""Within a frame, a format with fewer fraction bits is widened to this many, if the table fits."""
_COARSE_BITS = 8
"""A format with fewer fraction bits than this is coarse, and gets a rounding bias.

Rounding to nearest adds a little energy at each contact. In a coarse format the balls would speed
up without limit, so there a velocity is rounded up only from 7/8 of a last place.
"""
_INT_MAX = 2**31 - 1


class TableScale:
    """Converts and checks the values of one table.

    On a floating-point table a unit is a pixel. On a fixed-point table a value in units is its raw
    value times `ulp`, a power of two that gives the kernels more fraction bits. On both, `ulp`
    is the format's last place in units. `fixed` is the number system, or None if it is floating
    point.

    A method's `name` argument is what its error messages call the value.
    """

    def __init__(self, num: NumberSystem | type[int], width: Quantity, height: Quantity) -> None:
        self.plain_ints = num is int
        self.num = number_system("q32.0" if num is int else num)  # type: ignore[arg-type]
        self.fixed = self.num if isinstance(self.num, FixedSystem) else None
        self.dtype = np.int64 if self.fixed else np.float64
        self.ulp: Scalar = 1
        try:
            size = max(self.to_units(width, "width"), self.to_units(height, "height"))
        except OutOfRange:
            size = math.inf
        if size > _INT_MAX:
            raise InputError(
                f"a {width} by {height} table is too large for {self.num.name}: "
                "use a smaller table, or a format with more integer bits"
            )
        if self.fixed:
            spare = min(_WORKING_BITS - self.fixed.fraction_bits, 31 - size.bit_length())
            self.ulp = 1 << max(spare, 0)
            self.max_speed = min(self.fixed.max_raw, _INT_MAX // self.ulp) * self.ulp
        else:
            self.ulp = size / 2 ** (23 if self.num.name == "float32" else 52)
            self.max_speed = 1 << 15

    def rules(
        self, width: Scalar, height: Scalar, friction: Scalar, loss: Scalar, restitution: Scalar
    ) -> Scalars:
        """The table's row of rules, from lengths in units and fractions of ONE.

        `loss` is the table's `wall_loss`.
        """
        slack = 2 if self.fixed else 2**-36
        coarse = self.fixed is not None and self.fixed.fraction_bits < _COARSE_BITS
        bias = 3 * self.ulp // 8 if coarse else 0
        is_float32 = self.num.name == "float32"
        given = [width, height, friction, ONE - loss, restitution]
        return np.array([*given, self.max_speed, self.ulp, slack, bias, is_float32], self.dtype)

    def to_units(self, value: Quantity, name: str) -> Scalar:
        """A length, speed or mass in units, rounded to the format as a constant is."""
        if self.plain_ints and not hasattr(value, "__index__"):
            raise TypeError(f"{name} must be an int on a whole-number table, not {value!r}")
        number = self.num(value)
        if observer := current().observer:
            observer.table_value_set(number)
        if self.fixed:
            return number.raw * self.ulp
        if not math.isfinite(number):
            raise InputError(f"{name} must be finite, not {value}")
        return float(number)

    def positive(self, value: Quantity, name: str) -> Scalar:
        """`to_units` for a value that must be above 0."""
        units = self.to_units(value, name)
        if units <= 0:
            raise InputError(f"{name} must be above 0 in {self.num.name}, not {value}")
        return units

    def mass(self, value: Quantity) -> Scalar:
        """A mass as the kernels take it. Only ratios of masses matter, so it is not widened."""
        units = self.positive(value, "mass")
        return units // self.ulp if self.fixed else units

    def speed(self, value: Quantity, name: str) -> Scalar:
        """`to_units` for a value that must not exceed `max_speed` either way."""
        units = self.to_units(value, name)
        if abs(units) > self.max_speed:
            top = self.to_number(self.max_speed)
            raise InputError(f"{name} can be at most {top} either way, not {value}")
        return units

    def exact(self, value: Quantity, name: str) -> Fraction:
        """The exact value of something that is never stored in the format, and need not fit it."""
        number = resolve(value, self.num)
        if isinstance(number, float):
            self.to_units(value, name)
        if isinstance(number, Fixed | float):
            return Fraction(*number.as_integer_ratio())
        return exact_constant(number)

    def fraction(self, value: Quantity, name: str) -> Scalar:
        """A ratio from 0 to 1, as a fraction of ONE."""
        exact = self.exact(value, name)
        if not 0 <= exact <= 1:
            raise InputError(f"{name} must be from 0 to 1, not {value}")
        return round(exact * ONE) if self.fixed else float(exact * ONE)

    def threshold(self, exact: Fraction) -> Scalar:
        """The smallest value in units that is not below `exact` pixels."""
        if self.fixed:
            return math.ceil(exact * self.fixed.one * self.ulp)
        return float(exact)

    def slowed(self, speed: Scalar, numerator: int, denominator: int) -> Scalar:
        """speed * numerator / denominator in units, rounded toward zero in fixed point."""
        if self.fixed:
            return divide_toward_zero(speed // self.ulp * numerator, denominator) * self.ulp
        return float(self.num(speed * numerator / denominator))

    def to_number(self, units: Scalar) -> Any:
        """A value in units as one of the game's numbers."""
        if self.fixed is None:
            return self.num(units)
        raw = units // self.ulp
        return raw if self.plain_ints else self.fixed.from_raw(raw)

    def to_numbers(self, units: Scalars) -> list[Any]:
        """`to_number` for a whole array, flattened. This is faster for long predicted paths."""
        if self.fixed is None:
            values = units.ravel().tolist()
            return values if self.num.name == "float" else list(map(self.num, values))
        raws = (units // self.ulp).ravel().tolist()
        return raws if self.plain_ints else list(map(self.fixed.from_raw, raws))

    def time(self, fraction: Scalar) -> Any:
        """A time within a frame as one of the game's numbers; a Fraction if those are whole."""
        if self.fixed is None:
            return self.num(fraction / ONE)
        if self.fixed.fraction_bits == 0:
            return Fraction(fraction, ONE)
        return self.fixed.from_raw(fraction * self.fixed.one // ONE)


def frame_count(frames: int) -> int:
    """Check that a number of frames is an int in the range that the kernels take."""
    frames = index(frames)
    if not 0 <= frames <= _INT_MAX:
        raise InputError(f"a number of frames must be from 0 to {_INT_MAX}, not {frames}")
    return frames
