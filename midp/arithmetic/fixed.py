"""The fixed-point number class: conversions, powers and printing.

Each format has its own subclass, which gets its arithmetic and comparisons from `operators.py`.
"""

from __future__ import annotations

from fractions import Fraction
from itertools import count
from operator import index
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias, overload

if TYPE_CHECKING:
    from midp.arithmetic.fixed_system import FixedSystem

Operand: TypeAlias = "Fixed | int | Fraction"


class Fixed:
    """An immutable fixed-point number: `raw / 2**n` in a Qm.n format. Make one with `num("1.5")`.

    Arithmetic accepts ints, Fractions and numbers of the same format; a float is a TypeError.
    Conversions, `//` and `%` behave as they do for Python's floats, so that a game's code means the
    same in every number system. A Fixed cannot be used as a coordinate or an index: round it
    explicitly, as in `floor(x)`. By default overflow wraps; docs/numbers.md has all the rules.
    """

    __slots__ = ("raw",)
    __array_ufunc__ = None  # makes numpy's integers defer to our reflected operators

    raw: int
    """The stored integer: the value times 2**n. Floats have no such attribute."""
    system: ClassVar[FixedSystem]
    """The number system that this number belongs to."""

    if TYPE_CHECKING:

        def __add__(self, other: Operand) -> Fixed: ...
        def __radd__(self, other: int | Fraction) -> Fixed: ...
        def __sub__(self, other: Operand) -> Fixed: ...
        def __rsub__(self, other: int | Fraction) -> Fixed: ...
        def __mul__(self, other: Operand) -> Fixed: ...
        def __rmul__(self, other: int | Fraction) -> Fixed: ...
        def __truediv__(self, other: Operand) -> Fixed: ...
        def __rtruediv__(self, other: int | Fraction) -> Fixed: ...
        def __floordiv__(self, other: Operand) -> Fixed: ...
        def __rfloordiv__(self, other: int | Fraction) -> Fixed: ...
        def __mod__(self, other: Operand) -> Fixed: ...
        def __rmod__(self, other: int | Fraction) -> Fixed: ...
        def __lt__(self, other: Operand) -> bool: ...
        def __le__(self, other: Operand) -> bool: ...
        def __gt__(self, other: Operand) -> bool: ...
        def __ge__(self, other: Operand) -> bool: ...
        def __neg__(self) -> Fixed: ...
        def __abs__(self) -> Fixed: ...
        def __floor__(self) -> int: ...

    def __pos__(self) -> Fixed:
        return self

    def __divmod__(self, other: Operand) -> tuple[Fixed, Fixed]:
        return self // other, self % other

    def __rdivmod__(self, other: int | Fraction) -> tuple[Fixed, Fixed]:
        return other // self, other % self

    def __pow__(self, exponent: int) -> Fixed:
        """Square and multiply, rounding at each step: `x ** 3` is `x * x * x`."""
        try:
            exponent = index(exponent)
        except TypeError:
            raise TypeError(
                f"a fixed-point power must be an int, not {exponent}; for a root, write num.sqrt(x)"
            ) from None
        if exponent == 0:
            return self.system(1)
        power: Fixed = self
        for bit in f"{abs(exponent):b}"[1:]:
            power = power * power
            if bit == "1":
                power = power * self
        return power if exponent > 0 else 1 / power

    def __bool__(self) -> bool:
        return self.raw != 0

    def __float__(self) -> float:
        return self.raw / self.system.one  # exact: `raw` has at most 32 bits

    def __hash__(self) -> int:
        return hash(self.raw / self.system.one)

    def __int__(self) -> int:
        raw, n = self.raw, self.system.fraction_bits
        return raw >> n if raw >= 0 else -(-raw >> n)

    __trunc__ = __int__

    def __ceil__(self) -> int:
        return -(-self.raw >> self.system.fraction_bits)

    @overload
    def __round__(self, digits: None = None) -> int: ...
    @overload
    def __round__(self, digits: int) -> Fixed: ...
    def __round__(self, digits: int | None = None) -> int | Fixed:
        """Round to nearest, with ties to even as for a float."""
        system = self.system
        if digits is None:
            whole, rest = divmod(2 * self.raw + system.one, 2 * system.one)
            return whole if rest else whole & ~1
        # Outside this range of digits, every value rounds to zero or to itself.
        decimal = round(Fraction(self.raw, system.one), max(-11, min(digits, 32)))
        return system.from_raw(system.fit(round(decimal * system.one)))

    def as_integer_ratio(self) -> tuple[int, int]:
        """The exact value as (numerator, denominator), in lowest terms."""
        return float(self).as_integer_ratio()

    def is_integer(self) -> bool:
        """Whether the value is a whole number."""
        return self.raw % self.system.one == 0

    def __str__(self) -> str:
        """The shortest decimal that reads back as this number."""
        one = self.system.one
        texts = (f"{self.raw / one:.{places}f}" for places in count(1))
        return next(text for text in texts if round(Fraction(text) * one) == self.raw)

    def __repr__(self) -> str:
        return f"<{self.system.name} {self}>"

    def __format__(self, spec: str) -> str:
        return format(self.raw / self.system.one, spec) if spec else str(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self.system, self.raw)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


def _restore(system: FixedSystem, raw: int) -> Fixed:
    return system.from_raw(raw)
