"""A Python game's variable, and the new values that a poke may give it."""

import enum
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from midp.arithmetic import Fixed
from midp.arithmetic.floating import Float32
from midp.arithmetic.system import Placeholder, resolve
from midp.errors import InputError
from midp.fields import checks
from midp.fields.checks import Value
from midp.phone import current


class Variable(NamedTuple):
    """A value, and how to set it to a poke's. `poke` checks the new value, and may be missing."""

    value: Any
    poke: Callable[[Value], None] | None = None
    is_static: bool = False  # an object that a class holds, and that save states therefore miss


def unwrapped(value: Any) -> Any:
    """numpy's scalars as Python's own, and a deferred constant as its number."""
    return value.item() if issubclass(type(value), np.generic) else _resolved(value)


def _resolved(value: Any) -> Any:
    """`resolve` uses `isinstance`, which could run an object's `__getattribute__`."""
    return resolve(value) if issubclass(type(value), Placeholder) else value


def stored(old: Any, store: Callable[[Any], None]) -> Variable:
    def poke(new: Value) -> None:
        converted = _replacement(_resolved(old), new)
        try:
            store(converted)
        except (ValueError, OverflowError, TypeError) as error:  # from an array or a setter
            raise InputError(str(error)) from None

    return Variable(unwrapped(old), poke)


def _replacement(old: Any, new: Value) -> Any:
    """`new` as a value of the same type as `old`. Where there is None, it may be of any."""
    kind = type(old)
    if isinstance(old, enum.Enum):
        return _member(kind, new)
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
    if not isinstance(old, np.floating):
        return number
    if np.isfinite(number) and abs(number) > float(np.finfo(kind).max):
        raise InputError(f"it is a numpy {kind.__name__}, which cannot hold {number}")
    return kind(number)


def _member(kind: Any, new: Value) -> Any:
    """An enum's member, by its name or its whole number. Flags may be combined."""
    members = kind.__members__
    for name, member in members.items():
        if new == name or (type(new) is int and new == member._value_):
            return member
    if issubclass(kind, enum.Flag) and type(new) is int:
        with suppress(ValueError):
            return kind(new)
    raise checks.wrong_type(f"a {kind.__name__}", " or ".join(members), new)


def _limits(kind: Any) -> tuple[int, int]:
    return int(np.iinfo(kind).min), int(np.iinfo(kind).max)
