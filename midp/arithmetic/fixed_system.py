"""A Qm.n format: its rules for rounding and overflow, its constants and its functions."""

from __future__ import annotations

from fractions import Fraction
from functools import cache, cached_property
from numbers import Rational, Real
from operator import index

from midp.arithmetic import elementary
from midp.arithmetic.fixed import Fixed
from midp.arithmetic.integers import i32, truncated
from midp.arithmetic.operators import operators
from midp.arithmetic.system import NumberSystem, OutOfRange, exact_constant, negative_root
from midp.errors import ArithmeticException

OPTIONS = ("round", "saturate", "narrow", "table256")
_GUARD_BITS = 13  # kept while a function is worked out, so that its result rounds to nearest
_TABLE_SIZE = 256


class FixedSystem(NumberSystem):
    """Qm.n: integers of m + n bits, sign included, that count units of 2**-n.

    Get one from `number_system`; the constructor takes only a canonical name.
    """

    def __init__(self, name: str) -> None:
        layout, *options = name.split(",")
        self.name = name
        self.integer_bits, self.fraction_bits = map(int, layout[1:].split("."))
        self.bits = self.integer_bits + self.fraction_bits
        self.one = 1 << self.fraction_bits
        self.min_raw = -(1 << self.bits - 1)
        self.max_raw = (1 << self.bits - 1) - 1
        self.rounds, self.saturates, self.narrow, self.table256 = (o in options for o in OPTIONS)
        self.number = self.make_number_class()

    @classmethod
    @cache
    def named(cls, name: str) -> FixedSystem:
        return cls(name)

    def make_number_class(self) -> type[Fixed]:
        """The class of this system's numbers. A tracing subclass makes its own."""
        cls: type[Fixed] = type("Fixed", (Fixed,), {"__slots__": (), "system": self})
        for name, method in operators(self, cls).items():
            setattr(cls, name, method)
        return cls

    # The rules, on raw integers

    def fit(self, raw: int) -> int:
        """Bring a result into range, by wrapping or saturating."""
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

    def floored(self, dividend: int, divisor: int) -> int:
        """Drop a fraction as a multiply does: floor, after adding a half under `round`."""
        return (2 * dividend + divisor) // (2 * divisor) if self.rounds else dividend // divisor

    def quotient(self, dividend: int, divisor: int) -> int:
        """Drop a fraction as a divide does: toward zero, unless under `round`."""
        if divisor == 0:
            raise ArithmeticException("/ by zero")
        return self.floored(dividend, divisor) if self.rounds else truncated(dividend, divisor)

    # Making numbers, and taking them apart

    def __call__(self, value: int | str | Fraction | Fixed = 0) -> Fixed:
        if type(value) is int:
            raw = value << self.fraction_bits
        elif type(value) is self.number:
            return value
        else:
            numerator, denominator = (
                self.ratio(value, any_format=True) or exact_constant(value).as_integer_ratio()
            )
            raw, rest = divmod(2 * numerator * self.one + denominator, 2 * denominator)
            if rest == 0:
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

        Floats are refused, and so are other formats unless `any_format`.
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
                f'write self.num("{value}"), or self.num(a) / b to divide two ints'
            )
        return None

    def _argument(self, value: Fixed | int) -> int:
        """A function's argument as a raw. Ints mix exactly here too, however large."""
        if type(value) is self.number:
            return value.raw
        return value << self.fraction_bits if type(value) is int else self(value).raw

    def _result(self, raw: int) -> Fixed:
        number = self.number()
        number.raw = self.fit(raw)
        return number

    # Functions, each rounded to nearest

    def sqrt(self, x: Fixed | int) -> Fixed:
        raw = self._argument(x)
        if raw < 0:
            raise negative_root(x)
        return self._result(elementary.square_root(raw << self.fraction_bits))

    def hypot(self, x: Fixed | int, y: Fixed | int) -> Fixed:
        return self._result(elementary.square_root(self._argument(x) ** 2 + self._argument(y) ** 2))

    def sin(self, angle: Fixed | int) -> Fixed:
        return self._result(self._sine(self._argument(angle), 0))

    def cos(self, angle: Fixed | int) -> Fixed:
        return self._result(self._sine(self._argument(angle), 1))

    def atan2(self, y: Fixed | int, x: Fixed | int) -> Fixed:
        precision = self.fraction_bits + _GUARD_BITS
        angle = elementary.arctangent(self._argument(y), self._argument(x), precision)
        return self._result(elementary.rounded(angle, _GUARD_BITS))

    def _sine(self, angle: int, quarter_turns: int) -> int:
        n = self.fraction_bits
        if self.table256:
            turn = elementary.pi(64 + n + 1)
            nearest = ((angle * _TABLE_SIZE << 64) + (turn >> 1)) // turn
            return self._sine_table[(nearest + quarter_turns * _TABLE_SIZE // 4) % _TABLE_SIZE]
        fine = elementary.sine(angle, n, n + _GUARD_BITS, quarter_turns)
        return elementary.rounded(fine, _GUARD_BITS)

    @cached_property
    def _sine_table(self) -> tuple[int, ...]:
        step = 2 * elementary.pi(64) // _TABLE_SIZE
        sines = (elementary.sine(k * step, 64, 64) for k in range(_TABLE_SIZE))
        return tuple(elementary.rounded(sine, 64 - self.fraction_bits) for sine in sines)
