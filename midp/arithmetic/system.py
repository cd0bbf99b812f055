"""The interface that every number system implements, and the parsing of constants."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from numbers import Rational
from typing import Any, Self, SupportsFloat

from midp.arithmetic.fixed import Fixed
from midp.arithmetic.float_tables import Position, check_float, described, map_table
from midp.errors import InputError, quoted

_CONSTANT = re.compile(r"[-+]?(\d+/0*[1-9]\d*|(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?)")
"""The exponent is limited to three digits: Fraction would take hours over "1e999999999"."""
_MAX_CONSTANT_LENGTH = 1200


class OutOfRange(InputError, OverflowError):
    """A constant that the number system cannot hold."""


class Placeholder:
    """What stands for a number until a run gives it one. See `deferred.py`."""

    __slots__ = ()

    _value: Callable[..., Any]


def resolve(value: Any, outside: NumberSystem | None = None) -> Any:
    """A Placeholder's number in the running game, or any other value as it is.

    Outside a run the number is one of the system `outside`, or else a float.
    """
    return value._value(outside) if isinstance(value, Placeholder) else value


class NumberSystem(ABC):
    """The fractional numbers of a run: makes them, and provides roots and trigonometry.

    A game has one as `self.num`, which its other modules reach as `midp.num`; elsewhere, use
    `number_system`. Call it to make a number from an int, a decimal string, a Fraction or another
    format's number, as in `num("1.5")`. The value is rounded to nearest, and one that is out of
    range is an InputError.

    To a type checker the numbers of every system are `Fixed`, the strictest kind, so code that
    passes the check runs in all of them.
    """

    name: str
    """The canonical name, such as "q16.16". `number_system(name)` returns this system."""

    @abstractmethod
    def __call__(self, value: int | str | Fraction | Fixed = 0) -> Fixed:
        """The number nearest an int, a decimal string, a Fraction or another system's number."""

    @abstractmethod
    def from_raw(self, raw: int) -> Fixed:
        """The fixed-point number whose stored integer is `raw`.

        Raises InputError if `raw` does not fit the format, and TypeError in a float system.
        """

    def from_float(self, x: SupportsFloat) -> Fixed:
        """The number nearest a Python or numpy float, or an int.

        Raises InputError for NaN, an infinity or a value that is out of range.
        """
        return self._checked_from_float(x, ())

    def from_floats(self, table: Iterable[Any]) -> list[Any]:
        """`from_float` of each entry of an iterable or a numpy array, nested to any depth.

        The result is nested lists of the same shape. An error names the index of its entry.
        """
        return map_table(self._checked_from_float, table)

    def _checked_from_float(self, x: Any, position: Position) -> Fixed:
        if not isinstance(x, Fixed | Placeholder):  # which are floats in a float system
            check_float(x, position)
        return self._from_float(x, position)

    def _from_float(self, x: Any, position: Position) -> Fixed:
        x = resolve(x, self)
        exact: Any = x if isinstance(x, Fixed | Rational) else Fraction(*x.as_integer_ratio())
        try:
            return self(exact)
        except OutOfRange:
            raise OutOfRange(
                f"{described(x, position)} is out of range for {self.name}: "
                "scale it down, or use a number system with a wider range"
            ) from None

    @abstractmethod
    def sqrt(self, x: Fixed | int) -> Fixed:
        """The square root of `x`. Raises ValueError if `x` is negative."""

    @abstractmethod
    def hypot(self, x: Fixed | int, y: Fixed | int) -> Fixed:
        """The length of the vector (x, y). Unlike `sqrt(x * x + y * y)`, no square overflows."""

    @abstractmethod
    def sin(self, angle: Fixed | int) -> Fixed:
        """The sine of an angle in radians."""

    @abstractmethod
    def cos(self, angle: Fixed | int) -> Fixed:
        """The cosine of an angle in radians."""

    @abstractmethod
    def atan2(self, y: Fixed | int, x: Fixed | int) -> Fixed:
        """The angle of the vector (x, y) in radians, from -pi to pi. It is 0 for (0, 0)."""

    @property
    def pi(self) -> Fixed:
        """The number nearest pi."""
        return self("3.14159265358979323846")

    def overflowed(self, count: int = 1) -> None:  # noqa: B027 (optional to override)
        """Called when `count` results or intermediates overflow, in an operator or in physics.

        It does nothing. `midp compare` overrides it to report overflows.
        """

    def _actual(self) -> NumberSystem:
        """The system that does the arithmetic. For `midp.num` it is the running game's."""
        return self

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"number_system({self.name!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _named, (type(self), self.name)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @classmethod
    @cache
    def named(cls, name: str) -> Self:
        """For subclasses: the one instance with this canonical name. Games use `number_system`."""
        return cls(name)  # type: ignore[call-arg]


def _named(kind: type[NumberSystem], name: str) -> NumberSystem:
    """A pickle cannot hold `named` itself: cloudpickle would look for it without its class."""
    return kind.named(name)


def negative_root_error(x: object) -> ValueError:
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
    if len(text) > _MAX_CONSTANT_LENGTH or not _CONSTANT.fullmatch(text.strip()):
        raise InputError(f'{quoted(text)} is not a number: write it like "-1.25", "3e-2" or "1/3"')
    return Fraction(text)
