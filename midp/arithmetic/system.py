"""What every number system offers, and how it reads a constant."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Rational
from typing import TYPE_CHECKING, Any, Self

from midp.errors import InputError, quoted

if TYPE_CHECKING:
    from midp.arithmetic.fixed import Fixed

# The lengths are bounded because Fraction would work on "1e999999999" for hours.
_CONSTANT = re.compile(r"[-+]?(\d+/0*[1-9]\d*|(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?)")
_LONGEST_CONSTANT = 1200


class OutOfRange(InputError, OverflowError):
    """A constant that the number system cannot hold."""


class NumberSystem(ABC):
    """Makes a run's fractional numbers, and does the mathematics that operators don't.

    To a type checker the numbers of every system are `Fixed`, the strictest kind: code that
    checks against it runs on all of them. Angles are in radians.
    """

    name: str
    """The canonical spelling: `number_system(name)` is this system."""

    @abstractmethod
    def __call__(self, value: int | str | Fraction | Fixed = 0) -> Fixed:
        """The number nearest an int, a decimal string, a Fraction or another system's number."""

    @abstractmethod
    def from_raw(self, raw: int) -> Fixed:
        """The number that is stored as `raw`."""

    @abstractmethod
    def sqrt(self, x: Fixed | int) -> Fixed:
        """The square root. A negative `x` is a ValueError."""

    @abstractmethod
    def hypot(self, x: Fixed | int, y: Fixed | int) -> Fixed:
        """The length of (x, y). The squares cannot overflow."""

    @abstractmethod
    def sin(self, angle: Fixed | int) -> Fixed:
        """The sine."""

    @abstractmethod
    def cos(self, angle: Fixed | int) -> Fixed:
        """The cosine."""

    @abstractmethod
    def atan2(self, y: Fixed | int, x: Fixed | int) -> Fixed:
        """The angle of (x, y), from -pi to pi; 0 for the origin."""

    @property
    def pi(self) -> Fixed:
        """The number nearest pi."""
        return self("3.14159265358979323846")

    def overflowed(self, count: int = 1) -> None:  # noqa: B027 (optional to override)
        """Told of each result or intermediate that didn't fit, in an operator or a kernel.

        Does nothing: a tracing subclass listens here.
        """

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"number_system({self.name!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).named, (self.name,)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @classmethod
    @abstractmethod
    def named(cls, name: str) -> NumberSystem:
        """The one instance with this canonical name."""


def negative_root(x: object) -> ValueError:
    """The error that every system raises for the square root of a negative number."""
    return ValueError(f"sqrt of {x}, which is negative; if a square overflowed, use hypot")


def exact_constant(value: object) -> Fraction:
    """The exact value of a decimal string, a Decimal, an int or a Fraction."""
    if isinstance(value, str | Decimal):
        return _parse(str(value))
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    raise TypeError(
        f"a number is made from an int, a decimal string or a Fraction, not {type(value).__name__}"
    )


@lru_cache(maxsize=1024)
def _parse(text: str) -> Fraction:
    if len(text) > _LONGEST_CONSTANT or not _CONSTANT.fullmatch(text.strip()):
        raise InputError(f'{quoted(text)} is not a number: write it like "-1.25", "3e-2" or "1/3"')
    return Fraction(text)
