"""Checks of the MIDP classes' arguments, and their conversion to Java's ints and int arrays."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from midp.errors import ArrayIndexOutOfBoundsException, NullPointerException


def java_int(value: Any) -> int:
    """A whole number, wrapped to 32 bits as a cast in Java would."""
    try:
        return (operator.index(value) + 0x8000_0000 & 0xFFFF_FFFF) - 0x8000_0000
    except TypeError:
        if not hasattr(value, "__floor__"):
            raise TypeError(f"need a whole number, not {value!r}") from None
        raise TypeError(
            f"coordinates and sizes are whole numbers, not {value!r}: "
            "write floor(x) or int(x), and a // b for a / b"
        ) from None


def java_ints(*values: Any) -> tuple[int, ...]:
    """`java_int` of each value. It is quick if they are all in range already."""
    for value in values:
        if type(value) is not int or not -0x8000_0000 <= value <= 0x7FFF_FFFF:
            return tuple(map(java_int, values))
    return values


def expect(value: object, kind: type, name: str) -> None:
    """Raise NullPointerException for None, and TypeError for any other value of the wrong type."""
    if value is None:
        raise NullPointerException(f"{name} is None")
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be of type {kind.__name__}, not {type(value).__name__}")


def array_span(array: Sequence[Any], offset: int, scan: int, width: int, height: int) -> slice:
    """The slice of an array that holds `height` rows, `scan` apart, the first at `offset`."""
    last_row = offset + (height - 1) * scan
    first, end = min(offset, last_row), max(offset, last_row) + width
    if first < 0 or end > len(array):
        raise ArrayIndexOutOfBoundsException(
            f"elements {first} to {end - 1} are needed, but the array has {len(array)}"
        )
    return slice(first, end)


def argb_array(values: Sequence[int], keep_alpha: bool) -> NDArray[np.uint32]:
    """A new array of pixels from 0xAARRGGBB ints, which may be negative as they are in Java."""
    array = np.asarray(values)
    if array.dtype.kind not in "iu":
        array = np.array([java_int(value) for value in values], np.int64)
    if array.ndim != 1:
        raise TypeError("pixels must be a flat array of ints")
    pixels = array.astype(np.uint32)
    return pixels if keep_alpha else np.bitwise_or(pixels, 0xFF00_0000, out=pixels)
