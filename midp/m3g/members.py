"""Shorthand for plain getters and setters, and the checks that many methods share."""

from array import array
from collections.abc import Callable, Container, MutableSequence, Sequence
from typing import Any, TypeVar

from midp.arithmetic.integers import i32
from midp.errors import IllegalArgumentException, IndexOutOfBoundsException

T = TypeVar("T")
Floats = MutableSequence[float]
"""A Java float[] to be filled in."""


def getter(name: str, index: int | None = None) -> Callable[[Any], Any]:
    """A method that returns an attribute, or one item of it."""
    if index is None:
        return lambda self: getattr(self, name)
    return lambda self: getattr(self, name)[index]


def setter(
    name: str, check: Callable[..., Any] | None = None, *limits: Any
) -> Callable[[Any, Any], None]:
    """A method that sets an attribute to its argument, or to `check(argument, *limits)`."""
    if check is None:
        return lambda self, value: setattr(self, name, value)
    return lambda self, value: setattr(self, name, check(value, *limits))


def require(condition: object, message: str) -> None:
    if not condition:
        raise IllegalArgumentException(message)


def one_of(value: int, allowed: Container[int], what: str) -> int:
    if value not in allowed:
        raise IllegalArgumentException(f"{value} is not {what}")
    return value


def within(value: float, low: float, high: float, what: str) -> float:
    """NaN is within no range."""
    if not low <= value <= high:
        raise IllegalArgumentException(f"{what} must be from {low} to {high}, not {value}")
    return value


def rgb(colour: int) -> int:
    return colour & 0xFF_FFFF


def argb(colour: int) -> int:
    """Colours are held as Java's signed ints."""
    return i32(colour)


def checked_index(index: int, items: Sequence[Any], what: str) -> int:
    if not 0 <= index < len(items):
        raise IndexOutOfBoundsException(f"there is no {what} {index}: there are {len(items)}")
    return index


def item_at(items: Sequence[T], index: int, what: str) -> T:
    return items[checked_index(index, items, what)]


def check_length(items: Sequence[Any], needed: int) -> None:
    if len(items) < needed:
        raise IllegalArgumentException(f"the array needs {needed} elements, and has {len(items)}")


def fill(out: Floats, values: Sequence[float]) -> None:
    """Write to the start of a float[], rounding to Java's floats even if it is a list."""
    check_length(out, len(values))
    out[: len(values)] = array("f", values)


def replaced(items: tuple[T, ...], index: int, item: T, what: str) -> tuple[T, ...]:
    checked_index(index, items, what)
    return (*items[:index], item, *items[index + 1 :])
