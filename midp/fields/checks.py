"""Checks of a poke's new value against the type of the old one."""

import math
from typing import Any

from midp.arithmetic.floating import to_float32
from midp.errors import InputError, quoted

Value = bool | int | float | str | None  # what a log can carry
MAX_TEXT = 65_535  # as for a string in a class file


def wrong_type(kind: str, accepted: str, value: Value) -> InputError:
    """`kind` has its article: "an int"."""
    shown = f"the text {quoted(value)}" if isinstance(value, str) else str(value)
    return InputError(f"it is {kind}, which takes {accepted}, not {shown}")


def boolean(value: Value) -> bool:
    if not isinstance(value, bool):
        raise wrong_type("a boolean", "true or false", value)
    return value


def integer(value: Value, kind: str, low: int, high: int) -> int:
    """Spreadsheets and data frames may write 30 as 30.0."""
    number: Any = int(value) if isinstance(value, float) and value.is_integer() else value
    if type(number) is not int or not low <= number <= high:
        raise wrong_type(kind, f"a whole number from {low:,} to {high:,}", value)
    return number


def signed(value: Value, kind: str, bits: int) -> int:
    return integer(value, kind, -(1 << bits - 1), (1 << bits - 1) - 1)


def real(value: Value, kind: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise wrong_type(kind, "a number", value)
    return float(value)


def float32(value: Value) -> float:
    """The nearest of Java's floats."""
    number = real(value, "a float")
    rounded = float(to_float32(number))
    if math.isinf(rounded) and not math.isinf(number):
        raise InputError(f"it is a float, which cannot hold {number}")
    return rounded


def text(value: Value, kind: str) -> str:
    if not isinstance(value, str):
        raise wrong_type(kind, "text", value)
    if len(value) > MAX_TEXT:
        raise InputError(f"the text is over the limit of {MAX_TEXT:,} characters")
    return value
