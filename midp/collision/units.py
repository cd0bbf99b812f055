"""How one algorithm serves every number system.

`measure` turns a call's arguments into plain lengths, which the algorithms only add, multiply and
compare; its `Units` turn the results back. Whole, fractional and fixed-point arguments become
Python ints on a common scale, so nothing overflows or rounds on the way. Floats stay floats.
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
from midp.errors import IllegalArgumentException
from midp.phone import current

Number: TypeAlias = Fixed | int | Fraction | float
Length: TypeAlias = Any  # an int in the call's units, or a float

_ROOT_BITS = 48  # kept below the unit where a square root is irrational


class Units:
    """Whole numbers: coordinates come back as ints, and ratios as Fractions."""

    def __init__(self, pixel: int = 1) -> None:
        self.pixel = pixel  # the length of one pixel

    def ratio(self, top: Length, bottom: Length) -> Any:
        """top / bottom as a caller's number, rounded toward zero."""
        return Fraction(top, bottom)

    def number(self, length: Length, per: Length = 1, up: bool = False) -> Any:
        """length / per as a caller's coordinate, rounded down or up."""
        return -(-length // per) if up else length // per

    def over_root(self, top: Length, add: Length, square: Length) -> tuple[Length, Length]:
        """top / (add + sqrt(square)) as a ratio: exact, or else a shade low."""
        root = math.isqrt(square)
        if root * root == square:
            return top, add + root
        bottom = (add << _ROOT_BITS) + math.isqrt(square << 2 * _ROOT_BITS) + 1
        return (top << 2 * _ROOT_BITS) // bottom, 1 << _ROOT_BITS

    def axes(self) -> tuple[Any, Any, Any]:
        """0, 1 and -1, for the normals of straight sides."""
        return 0, 1, -1


class _FractionUnits(Units):
    def number(self, length: Length, per: Length = 1, up: bool = False) -> Any:
        return Fraction(length, per * self.pixel)


class _FixedUnits(Units):
    def __init__(self, system: FixedSystem, finer: int) -> None:
        """Lengths are `finer` times the raw values, to make room for Fractions among them."""
        super().__init__(system.one * finer)
        self._system, self._finer = system, finer
        self._axes = self.ratio(0, 1), self.ratio(1, 1), self.ratio(-1, 1)

    def ratio(self, top: Length, bottom: Length) -> Any:
        system = self._system
        raw = abs(top) * system.one // bottom
        number = system.from_raw(min(raw, system.max_raw) if top >= 0 else -raw)  # Q1.n has no 1
        if observer := current().observer:
            observer.quotient_rounded(system, number, top, bottom)
        return number

    def number(self, length: Length, per: Length = 1, up: bool = False) -> Any:
        system, bottom = self._system, per * self._finer
        number = system.from_raw(system.fit(-(-length // bottom) if up else length // bottom))
        if observer := current().observer:
            observer.quotient_rounded(system, number, length, per * self.pixel)
        return number

    def axes(self) -> tuple[Any, Any, Any]:
        return self._axes


class FloatUnits(Units):
    def __init__(self, system: FloatSystem) -> None:
        super().__init__()
        self.make: Any = system if system.bits == 32 else float
        self.epsilon = 2.0 ** (-23 if system.bits == 32 else -52)

    def ratio(self, top: Length, bottom: Length) -> Any:
        return self.make(top / bottom)

    def number(self, length: Length, per: Length = 1, up: bool = False) -> Any:
        return self.make(length / per)

    def over_root(self, top: Length, add: Length, square: Length) -> tuple[Length, Length]:
        return top / (add + math.sqrt(square)), 1

    def axes(self) -> tuple[Any, Any, Any]:
        return self.make(0), self.make(1), self.make(-1)


_WHOLE = Units()
_fixed_units = lru_cache(64)(_FixedUnits)
_float_units = lru_cache(2)(FloatUnits)
_DOUBLES = FloatUnits(FloatSystem.named("float"))


def measure(*values: Any) -> tuple[Sequence[Length], Units]:
    """The values as lengths on one scale. Numbers that may not mix are a TypeError."""
    for first in values:
        if type(first) is not int:
            break
    else:
        return values, _WHOLE
    # What games pass nearly always: one kind of number, with ints.
    kind = type(first)
    try:
        if isinstance(first, Fixed):
            n = first.system.fraction_bits
            raws = [v.raw if type(v) is kind else index(v) << n for v in values]
            return raws, _fixed_units(first.system, 1)
        if kind is float:
            floats = [v if type(v) is float else float(index(v)) for v in values]
            if math.isfinite(sum(floats)):
                return floats, _DOUBLES
    except TypeError:
        pass
    return _measure_any(values)


def _measure_any(values: Sequence[Any]) -> tuple[Sequence[Length], Units]:
    for value in values:
        if not isinstance(value, Rational | Fixed | float):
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
    pixel = math.lcm(*(bottom for _, bottom in ratios))
    lengths = [top * (pixel // bottom) for top, bottom in ratios]
    if isinstance(system, FixedSystem):
        return lengths, _fixed_units(system, pixel // system.one)
    fractional = any(isinstance(value, Fraction) for value in values)
    return lengths, _FractionUnits(pixel) if fractional else _WHOLE


def negative_size(units: Units, *sizes: Length) -> IllegalArgumentException:
    return IllegalArgumentException(
        f"a width, height or radius cannot be negative, got {min(sizes) / units.pixel:g}"
    )


def fit_kernels(dx: Length, dy: Length, extent: Length) -> bool:
    """Whether 64 bits hold any product of two parts of a move, and sums of a few coordinates."""
    return bool(abs(dx) + abs(dy) < 1 << 31 and extent < 1 << 60)
