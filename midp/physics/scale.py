"""Between a game's numbers and the units that the kernels work in."""

import math
from fractions import Fraction
from operator import index
from typing import Any

import numpy as np

from midp.arithmetic import Fixed, FixedSystem, NumberSystem, number_system
from midp.arithmetic.integers import truncated
from midp.arithmetic.system import OutOfRange, exact_constant
from midp.errors import InputError
from midp.phone import current
from midp.physics.layout import Array
from midp.physics.units import ONE, Value

Quantity = Fixed | int | str | Fraction

_WORKING_BITS = 16  # coarser formats are widened to this many fraction bits within a frame
_COARSE_BITS = 8
_LONGEST = 2**31 - 1


class Scale:
    """One table's units: floats as they are, or raws times `grain`."""

    def __init__(self, num: NumberSystem | type[int], width: Quantity, height: Quantity) -> None:
        self.plain_ints = num is int
        self.num = number_system("q32.0" if num is int else num)  # type: ignore[arg-type]
        self.fixed = self.num if isinstance(self.num, FixedSystem) else None
        self.dtype = np.int64 if self.fixed else np.float64
        self.grain: Value = 1
        try:
            size = max(self.units(width, "width"), self.units(height, "height"))
        except OutOfRange:
            size = math.inf
        if size > _LONGEST:
            raise InputError(
                f"a {width} by {height} table is too large for {self.num.name}: "
                "use a smaller table, or a format with more integer bits"
            )
        if self.fixed:
            spare = min(_WORKING_BITS - self.fixed.fraction_bits, 31 - size.bit_length())
            self.grain = 1 << max(spare, 0)
            self.top_speed = min(self.fixed.max_raw, _LONGEST // self.grain) * self.grain
        else:
            self.grain = size / 2 ** (23 if self.num.name == "float32" else 52)
            self.top_speed = 1 << 15

    def rules(
        self, width: Value, height: Value, friction: Value, wall_loss: Value, restitution: Value
    ) -> Array:
        """The row of rules, in the order that `layout` names them."""
        slack = 2 if self.fixed else 2**-36
        # Rounding to nearest adds a little energy at each contact. In a coarse format that would
        # heat the table without limit, so there a velocity rounds up only from 7/8.
        coarse = self.fixed is not None and self.fixed.fraction_bits < _COARSE_BITS
        cooling = 3 * self.grain // 8 if coarse else 0
        single = self.num.name == "float32"
        given = [width, height, friction, ONE - wall_loss, restitution]
        return np.array([*given, self.top_speed, self.grain, slack, cooling, single], self.dtype)

    def units(self, value: Quantity, name: str) -> Value:
        """A length, speed or mass, rounded to the format as a constant is."""
        if self.plain_ints and not hasattr(value, "__index__"):
            raise TypeError(f"{name} must be an int on a whole-number table, not {value!r}")
        number = self.num(value)
        if observer := current().observer:
            observer.table_value_set(number)
        if self.fixed:
            return number.raw * self.grain
        if not math.isfinite(number):
            raise InputError(f"{name} must be finite, not {value}")
        return float(number)

    def positive(self, value: Quantity, name: str) -> Value:
        units = self.units(value, name)
        if units <= 0:
            raise InputError(f"{name} must be above 0 in {self.num.name}, not {value}")
        return units

    def mass(self, value: Quantity) -> Value:
        """Only the ratios of masses matter, so they are never widened."""
        units = self.positive(value, "mass")
        return units // self.grain if self.fixed else units

    def speed(self, value: Quantity, name: str) -> Value:
        units = self.units(value, name)
        if abs(units) > self.top_speed:
            top = self.number(self.top_speed)
            raise InputError(f"{name} can be at most {top} either way, not {value}")
        return units

    def exact(self, value: Quantity, name: str) -> Fraction:
        """A value that is never stored in the format, and so need not fit it."""
        if isinstance(value, float):
            self.units(value, name)
        if isinstance(value, Fixed | float):
            return Fraction(*value.as_integer_ratio())
        return exact_constant(value)

    def fraction(self, value: Quantity, name: str) -> Value:
        """A ratio from 0 to 1, as a fraction of ONE."""
        exact = self.exact(value, name)
        if not 0 <= exact <= 1:
            raise InputError(f"{name} must be from 0 to 1, not {value}")
        return round(exact * ONE) if self.fixed else float(exact * ONE)

    def threshold(self, exact: Fraction) -> Value:
        """The least value in units that is not below `exact`."""
        if self.fixed:
            return math.ceil(exact * self.fixed.one * self.grain)
        return float(exact)

    def slowed(self, speed: Value, numerator: int, denominator: int) -> Value:
        """A share of a speed, rounded toward zero as the format divides."""
        if self.fixed:
            return truncated(speed // self.grain * numerator, denominator) * self.grain
        return float(self.num(speed * numerator / denominator))

    def number(self, units: Value) -> Any:
        """Back to one of the game's numbers."""
        if self.fixed is None:
            return self.num(units)
        raw = units // self.grain
        return raw if self.plain_ints else self.fixed.from_raw(raw)

    def numbers(self, units: Array) -> list[Any]:
        """`number` for a whole array, flattened: predicted paths are long."""
        if self.fixed is None:
            values = units.ravel().tolist()
            return values if self.num.name == "float" else list(map(self.num, values))
        raws = (units // self.grain).ravel().tolist()
        return raws if self.plain_ints else list(map(self.fixed.from_raw, raws))

    def time(self, fraction: Value) -> Any:
        """A moment within a frame: one of the game's numbers, or a Fraction for whole ones."""
        if self.fixed is None:
            return self.num(fraction / ONE)
        if self.fixed.fraction_bits == 0:
            return Fraction(fraction, ONE)
        return self.fixed.from_raw(fraction * self.fixed.one // ONE)


def frame_count(frames: int) -> int:
    """A number of frames that a kernel can be given."""
    frames = index(frames)
    if not 0 <= frames <= _LONGEST:
        raise InputError(f"a number of frames must be from 0 to {_LONGEST}, not {frames}")
    return frames
