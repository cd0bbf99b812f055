"""A Python game's variable, and the new values that a poke may give it."""

import enum
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from midp.arithmetic import Fixed
from midp.arithmetic.floating import Float32
from midp.arithmetic.system import resolve
from midp.errors import InputError
from midp.fields import checks
from midp.fields.checks import Value
from midp.phone import current


class Variable(NamedTuple):
    """A value, and how to set it to a poke's. `poke` checks the new value, and may be missing."""

    value: Any
    poke: Callable[[Value], None] | None = None


def unwrapped(value: Any) -> Any:
    """numpy's scalars as Python's own, and a deferred constant as its number."""
    return value.item() if issubclass(type(value), np.generic) else resolve(value)


def stored(old: Any, store: Callable[[Any], None]) -> Variable:
    def poke(new: Value) -> None:
        converted = _replacement(resolve(old), new)
        try:
            store(converted)
        except (ValueError, OverflowError, TypeError) as error:  # from an array or a setter
            raise InputError(str(error)) from None

    return Variable(unwrapped(old), poke)


def _replacement(old: Any, new: Value) -> Any:
    """`new` as a value of the same type as `old`. Where there is None, it may be of any."""
    kind = type(old)
    if isinstance(old, enum.Enum):
        if not isinstance(new, str) or new not in kind.__members__:
            raise checks.wrong_type(f"a {kind.__name__}", " or ".join(kind.__members__), new)
        return kind[new]
    if isinstance(old, bool | np.bool_):
        return kind(checks.boolean(new))
    if isinstance(old, np.integer):
        return kind(checks.integer(new, f"a numpy {kind.__name__}", *_limits(kind)))
    if isinstance(old, int):
        return checks.signed(new, "an int", 64)
    if isinstance(old, str) or (old is None and isinstance(new, str)):
        return checks.text(new, "a string")
    if old is None and not isinstance(new, float):
        return new
    number, system = checks.real(new, "a fractional number"), current().numbers
    if isinstance(old, Fixed):
        return old.system.from_float(number)
    if system and (old is None or isinstance(old, Float32)):
        return system.from_float(number)
    if isinstance(old, Fraction) and not np.isfinite(number):
        raise checks.wrong_type("a Fraction", "a finite number", new)
    if isinstance(old, Fraction):
        return Fraction(str(number))
    return kind(number) if isinstance(old, np.floating) else number


def _limits(kind: Any) -> tuple[int, int]:
    return int(np.iinfo(kind).min), int(np.iinfo(kind).max)
