"""Conversions that let one algorithm serve every number system.

`measure` turns a call's arguments into lengths, which the algorithms only add, multiply and
compare. It also returns a `Units` object, which turns results back into the caller's numbers. Ints,
Fractions and fixed-point numbers become Python ints on a common scale, so nothing overflows or
rounds on the way. Floats stay floats.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from numbers import Rational
from operator import index
from typing import Any, TypeAlias

from midp.arithmetic import Fixed, FixedSystem, FloatSystem, system_of
from midp.arithmetic.system import resolve
from midp.errors import IllegalArgumentException
from midp.phone import current

Number: TypeAlias = Fixed | int | Fraction | float
Length: TypeAlias = Any  # an int in the call's units, or a float
Ratio: TypeAlias = tuple[Length, Length]  # a numerator and a positive denominator

_ROOT_BITS = 48  # the fraction bits that are kept of an irrational square root


class Units:
    """Turns lengths back into the caller's numbers. Subclasses do so for each number type.

    This class is for int arguments: coordinates come back as ints, and ratios as Fractions.
    """

    normal_parts: tuple[Any, Any, Any] = 0, 1, -1
    """0, 1 and -1 in the caller's numbers, for the normals of straight sides."""

    def __init__(self, pixel: int = 1) -> None:
        self.pixel = pixel  # the length of one pixel

    def ratio(self, numerator: Length, denominator: Length) -> Any:
        """A ratio as one of the caller's numbers. In fixed point it is rounded toward zero."""
        return Fraction(numerator, denominator)

    def number(self, length: Length, per: Length = 1, up: bool = False) -> Any:
        """length / per as a coordinate in the caller's numbers, rounded down unless `up`."""
        return -(-length // per) if up else length // per

    def divide_by_root(self, numerator: Length, offset: Length, square: Length) -> Ratio:
        """numerator / (offset + sqrt(square)). For an irrational root it is slightly too low."""
        root = math.isqrt(square)
        if root * root == square:
            return numerator, offset + root
        denominator = (offset << _ROOT_BITS) + math.isqrt(square << 2 * _ROOT_BITS) + 1
        return (numerator << 2 * _ROOT_BITS) // denominator, 1 << _ROOT_BITS


class _FractionUnits(Units):
    def number(self, length: Length, per: Length = 1, up: bool = False) -> Any:
        return Fraction(length, per * self.pixel)


class _FixedUnits(Units):
    def __init__(self, system: FixedSystem, factor: int) -> None:
        """A length is `factor` times a raw value, so that Fraction arguments are exact too."""
        super().__init__(system.one * factor)
        self._system, self._factor = system, factor
        self.normal_parts = self.ratio(0, 1), self.ratio(1, 1), self.ratio(-1, 1)

    def ratio(self, numerator: Length, denominator: Length) -> Any:
        system = self._system
        raw = abs(numerator) * system.one // denominator
        # The limit is for Q1.n, which cannot hold 1.
        number = system.from_raw(min(raw, system.max_raw) if numerator >= 0 else -raw)
        if observer := current().observer:
            observer.quotient_rounded(system, number, numerator, denominator)
        return number

    def number(self, length: Length, per: Length = 1, up: bool = False) -> Any:
        system, divisor = self._system, per * self._factor
        number = system.from_raw(system.fit(-(-length // divisor) if up else length // divisor))
        if observer := current().observer:
            observer.quotient_rounded(system, number, length, per * self.pixel)
        return number


class FloatUnits(Units):
    def __init__(self, system: FloatSystem) -> None:
        super().__init__()
        self.to_number: Any = system if system.bits == 32 else float
        self.epsilon = 2.0 ** (-23 if system.bits == 32 else -52)
        self.normal_parts = self.to_number(0), self.to_number(1), self.to_number(-1)

    def ratio(self, numerator: Length, denominator: Length) -> Any:
        return self.to_number(numerator / denominator)

    def number(self, length: Length, per: Length = 1, up: bool = False) -> Any:
        return self.to_number(length / per)

    def divide_by_root(self, numerator: Length, offset: Length, square: Length) -> Ratio:
        return numerator / (offset + math.sqrt(square)), 1


_INT_UNITS = Units()
_fixed_units = lru_cache(64)(_FixedUnits)
_float_units = lru_cache(2)(FloatUnits)
_DOUBLE_UNITS = FloatUnits(FloatSystem.named("float"))


def measure(*values: Any) -> tuple[Sequence[Length], Units]:
    """The values as lengths on one scale, and the `Units` that converts results back.

    Raises TypeError for numbers that cannot be mixed, such as a float and a fixed-point number.
    """
    for first in values:
        if type(first) is not int:
            break
    else:
        return values, _INT_UNITS
    # The fast path, for what games nearly always pass: ints and one other type of number.
    kind = type(first)
    try:
        if isinstance(first, Fixed):
            n = first.system.fraction_bits
            raws = [v.raw if type(v) is kind else index(v) << n for v in values]
            return raws, _fixed_units(first.system, 1)
        if kind is float:
            floats = [v if type(v) is float else float(index(v)) for v in values]
            if math.isfinite(sum(floats)):
                return floats, _DOUBLE_UNITS
    except TypeError:
        pass
    return _measure_mixed(values)


def _measure_mixed(values: Sequence[Any]) -> tuple[Sequence[Length], Units]:
    for value in values:
        if not isinstance(value, Rational | Fixed | float):
            if resolve(value, system := system_of(*values)) is not value:
                return measure(*[resolve(it, system) for it in values])
            raise TypeError(
                f"a collision test takes ints, Fractions or the run's numbers, not {value!r}"
            )
    system = system_of(*values)
    if isinstance(system, FloatSystem):
        if not all(map(math.isfinite, values)):
            raise IllegalArgumentException(f"a collision test needs finite numbers, got {values}")
        return [system(value) for value in values], _float_units(system)
    ratios = [
        (v.raw, v.system.one) if isinstance(v, Fixed) else (int(v.numerator), int(v.denominator))
        for v in values
    ]
    pixel = math.lcm(*(denominator for _, denominator in ratios))
    lengths = [numerator * (pixel // denominator) for numerator, denominator in ratios]
    if isinstance(system, FixedSystem):
        return lengths, _fixed_units(system, pixel // system.one)
    fractional = any(isinstance(value, Fraction) for value in values)
    return lengths, _FractionUnits(pixel) if fractional else _INT_UNITS


def size_error(units: Units, *sizes: Length) -> IllegalArgumentException:
    """The error to raise when one of `sizes` is negative."""
    return IllegalArgumentException(
        f"a width, height or radius cannot be negative, got {min(sizes) / units.pixel:g}"
    )


def fits_int64(dx: Length, dy: Length, extent: Length) -> bool:
    """Whether a move is small enough for the compiled kernels, which work in 64 bits.

    They multiply parts of (dx, dy) together, and add a few coordinates of up to `extent`.
    """
    return bool(abs(dx) + abs(dy) < 1 << 31 and extent < 1 << 60)
