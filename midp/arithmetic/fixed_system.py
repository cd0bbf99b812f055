"""A Qm.n fixed-point format: its rules for rounding and overflow, and its functions."""

from __future__ import annotations

from fractions import Fraction
from functools import cached_property
from numbers import Rational, Real
from operator import index

from midp.arithmetic import elementary
from midp.arithmetic.fixed import Fixed
from midp.arithmetic.integers import divide_toward_zero, i32
from midp.arithmetic.operators import operators
from midp.arithmetic.system import (
    NumberSystem,
    OutOfRange,
    Placeholder,
    exact_constant,
    negative_root_error,
)

OPTIONS = ("round", "saturate", "narrow", "table256")
GUARD_BITS = 13
"""Extra fraction bits kept while a function is computed, so that its result rounds to nearest."""
_TABLE_SIZE = 256


class FixedSystem(NumberSystem):
    """Qm.n: integers of m + n bits, sign included, that count units of 2**-n.

    Get one from `number_system`; the constructor takes only a canonical name. A number's stored
    integer is its raw value. `one` is the raw value of 1, and `number` is the class of the numbers.
    """

    def __init__(self, name: str) -> None:
        q_format, *options = name.split(",")
        self.name = name
        self.integer_bits, self.fraction_bits = map(int, q_format[1:].split("."))
        self.bits = self.integer_bits + self.fraction_bits
        self.one = 1 << self.fraction_bits
        self.min_raw = -(1 << self.bits - 1)
        self.max_raw = (1 << self.bits - 1) - 1
        self.rounds, self.saturates, self.narrow, self.table256 = (o in options for o in OPTIONS)
        self.number = self.make_number_class()

    def make_number_class(self) -> type[Fixed]:
        """Build the class of this system's numbers. `midp compare` overrides this to trace them."""
        cls: type[Fixed] = type("Fixed", (Fixed,), {"__slots__": (), "system": self})
        for name, method in operators(self, cls).items():
            setattr(cls, name, method)
        return cls

    # Rounding and overflow, on raw integers

    def fit(self, raw: int) -> int:
        """Bring a raw result into range, by wrapping or saturating, and report any overflow."""
        if self.min_raw <= raw <= self.max_raw:
            return raw
        self.overflowed()
        if self.saturates:
            return self.max_raw if raw > 0 else self.min_raw
        return (raw - self.min_raw) % (1 << self.bits) + self.min_raw

    def intermediate(self, wide: int) -> int:
        """The double-width value inside a multiply or divide, which `narrow` wraps to 32 bits."""
        if not self.narrow or -0x8000_0000 <= wide <= 0x7FFF_FFFF:
            return wide
        self.overflowed()
        return i32(wide)

    def round_product(self, dividend: int, divisor: int) -> int:
        """Divide, rounding as a multiply does: down, or to nearest with the `round` option."""
        return (2 * dividend + divisor) // (2 * divisor) if self.rounds else dividend // divisor

    def round_quotient(self, dividend: int, divisor: int) -> int:
        """Divide, rounding as a divide does: toward zero, or to nearest with `round`."""
        if self.rounds and divisor:
            return self.round_product(dividend, divisor)
        return divide_toward_zero(dividend, divisor)  # which raises for a divisor of 0

    floored, quotient = round_product, round_quotient  # games can reach these on `self.num`

    # Conversions to and from numbers

    def __call__(self, value: int | str | Fraction | Fixed = 0) -> Fixed:
        if type(value) is int:
            raw = value << self.fraction_bits
        elif type(value) is self.number:
            return value
        elif isinstance(value, Placeholder):
            return self(value._value(self))
        else:
            numerator, denominator = (
                self.ratio(value, any_format=True) or exact_constant(value).as_integer_ratio()
            )
            raw, remainder = divmod(2 * numerator * self.one + denominator, 2 * denominator)
            if remainder == 0:
                raw &= ~1  # a tie goes to even, so that -x is read as the negative of x
        if not self.min_raw <= raw <= self.max_raw:
            limit = 1 << self.integer_bits - 1
            raise OutOfRange(
                f"{value} is out of range for {self.name}, which holds -{limit} to just under "
                f"{limit}: use a format with more integer bits"
            )
        number = self.number()
        number.raw = raw
        return number

    def from_raw(self, raw: int) -> Fixed:
        number = self.number()
        number.raw = raw = index(raw)
        if not self.min_raw <= raw <= self.max_raw:
            raise OutOfRange(
                f"raw value {raw} is out of range for {self.name} "
                f"({self.min_raw} to {self.max_raw})"
            )
        return number

    def ratio(self, value: object, any_format: bool = False) -> tuple[int, int] | None:
        """An operand as numerator and positive denominator, or None if it isn't a number.

        A float is a TypeError. So is a number of another format, unless `any_format` is true.
        """
        if isinstance(value, Fixed):
            if not any_format and value.system.name != self.name:
                raise TypeError(
                    f"a {value.system.name} number met a {self.name} one: convert it with num(x)"
                )
            return value.raw, value.system.one
        if isinstance(value, str):
            return None
        if isinstance(value, Rational):
            return int(value.numerator), int(value.denominator)
        if isinstance(value, Real):
            raise TypeError(
                f"the float {value} met a {self.name} number, and these phones have no floats: "
                f'write self.num("{value}"), or self.num(a) / b to divide two ints; '
                "for computed floats, num.from_float(x) or num.from_floats(table)"
            )
        return None

    def _to_raw(self, value: Fixed | int) -> int:
        """A function's argument as a raw value. An int may be outside the format's range."""
        if type(value) is self.number:
            return value.raw
        return value << self.fraction_bits if type(value) is int else self(value).raw

    def _result(self, raw: int) -> Fixed:
        number = self.number()
        number.raw = self.fit(raw)
        return number

    # Functions, each rounded to nearest

    def sqrt(self, x: Fixed | int) -> Fixed:
        raw = self._to_raw(x)
        if raw < 0:
            raise negative_root_error(x)
        return self._result(elementary.square_root(raw << self.fraction_bits))

    def hypot(self, x: Fixed | int, y: Fixed | int) -> Fixed:
        return self._result(elementary.square_root(self._to_raw(x) ** 2 + self._to_raw(y) ** 2))

    def sin(self, angle: Fixed | int) -> Fixed:
        return self._result(self._sine(self._to_raw(angle), 0))

    def cos(self, angle: Fixed | int) -> Fixed:
        return self._result(self._sine(self._to_raw(angle), 1))

    def atan2(self, y: Fixed | int, x: Fixed | int) -> Fixed:
        precision = self.fraction_bits + GUARD_BITS
        angle = elementary.arctangent(self._to_raw(y), self._to_raw(x), precision)
        return self._result(elementary.round_shift(angle, GUARD_BITS))

    def _sine(self, angle: int, quarter_turns: int) -> int:
        """The raw sine of a raw angle plus `quarter_turns` times pi/2."""
        n = self.fraction_bits
        if self.table256:
            full_turn = elementary.pi(64 + n + 1)
            nearest = ((angle * _TABLE_SIZE << 64) + (full_turn >> 1)) // full_turn
            return self.sine_table[(nearest + quarter_turns * _TABLE_SIZE // 4) % _TABLE_SIZE]
        precise = elementary.sine(angle, n, n + GUARD_BITS, quarter_turns)
        return elementary.round_shift(precise, GUARD_BITS)

    @cached_property
    def sine_table(self) -> tuple[int, ...]:
        step = 2 * elementary.pi(64) // _TABLE_SIZE
        sines = (elementary.sine(k * step, 64, 64) for k in range(_TABLE_SIZE))
        return tuple(elementary.round_shift(sine, 64 - self.fraction_bits) for sine in sines)
