"""Where CPython keeps things in memory. Offsets are in bytes, from the start of an object.

None of this is CPython's public interface, so `is_supported` tries it on sample objects first.
"""

import ctypes
import sys
import sysconfig
from array import array
from types import MemberDescriptorType
from typing import Any

WORD = 8
TYPE, SIZE = 8, 16  # SIZE is also a string's length, and a dict's
FLOAT_VALUE = 16
ITEMS, LIST_CAPACITY = 24, 32  # a pointer to the elements of a list or an array.array
TUPLE_ITEMS, BYTES_DATA = tuple.__basicsize__, bytes.__basicsize__ - 1
ARRAY_FORMAT, FORMAT_ITEM_SIZE = 40, 4  # an array.array's typecode, and the item size in that
STRING_FLAGS, IS_ASCII, ASCII_DATA = 32, 0x60, sys.getsizeof("") - 1
INSTANCE_SIZE = 32  # in a class

DIGITS, DIGIT_BITS = 24, 30
"""An int is a sign and a magnitude. The magnitude's digits take four bytes each, lowest first."""
TAGGED_INTS = sys.version_info >= (3, 12)
"""Whether an int's SIZE is `8 * digits + 1 - sign`, rather than `digits * sign`."""

_SLOT_DEFINITION, _DEFINITION_OFFSET = 40, 16  # a slot's descriptor points to a PyMemberDef
_DICT_KEYS, _KEYS_INDEX_SIZE, _KEYS_INDICES = 32, 9, 32
_DICT_ENTRY = 2 * WORD  # a key and a value


def word_at(address: int) -> int:
    return ctypes.c_int64.from_address(address).value


def _offset_of(holder: object, size: int, wanted: object) -> int:
    """Where in its first `size` bytes an object points to another."""
    return next(at for at in range(SIZE, size, WORD) if word_at(id(holder) + at) == id(wanted))


def slot_offset(cls: type, name: str) -> int:
    """Where an instance keeps an attribute that is in its class's `__slots__`."""
    descriptor = getattr(cls, name)
    if not isinstance(descriptor, MemberDescriptorType):
        raise TypeError(f"{cls.__name__}.{name} is not a slot")
    return word_at(word_at(id(descriptor) + _SLOT_DEFINITION) + _DEFINITION_OFFSET)


BASE_CLASS = _offset_of(bool, type.__basicsize__, int)
ANCESTORS = _offset_of(bool, type.__basicsize__, bool.__mro__)  # a class's `__mro__`


def first_value_address(names: dict[str, Any]) -> int:
    """Where a dict keeps its first value. The address holds until a key is added."""
    keys = word_at(id(names) + _DICT_KEYS)
    index_bytes = 1 << ctypes.c_uint8.from_address(keys + _KEYS_INDEX_SIZE).value
    return keys + _KEYS_INDICES + index_bytes + WORD


def value_address(first: int, position: int) -> int:
    """Where a dict keeps a later value, if no key was ever deleted from it."""
    return first + _DICT_ENTRY * position


def is_supported() -> bool:
    """Whether this is a Python whose objects native code can read and write."""
    if (
        sys.implementation.name != "cpython"
        or sys.version_info >= (3, 15)
        or (sys.maxsize, sys.byteorder) != (2**63 - 1, "little")
        or sys.int_info.bits_per_digit != DIGIT_BITS
        or sysconfig.get_config_var("Py_GIL_DISABLED")
        or hasattr(sys, "gettotalrefcount")  # a debug build
        or (hasattr(sys, "_jit") and sys._jit.is_enabled())  # It takes globals to be constants.
    ):
        return False
    number, items, numbers = -(7 << DIGIT_BITS | 5), [None, True], array("q", [3, 9])
    names = {str(key): object() for key in range(20)}
    span = slice(None, items)
    return [
        word_at(id(number) + TYPE),
        word_at(id(number) + SIZE),
        word_at(id(number) + DIGITS),
        word_at(id(2.0) + FLOAT_VALUE),
        word_at(word_at(id(items) + ITEMS) + WORD),
        word_at(word_at(id(numbers) + ITEMS) + WORD),
        word_at(word_at(id(numbers) + ARRAY_FORMAT)) >> 8 * FORMAT_ITEM_SIZE,
        [word_at(id(text) + STRING_FLAGS) & IS_ASCII == IS_ASCII for text in ("a b", "a é")],
        ctypes.string_at(id("a b") + ASCII_DATA, 3),
        word_at(id(float) + INSTANCE_SIZE),
        word_at(id(span) + slot_offset(slice, "stop")),
        word_at(id(names) + SIZE),
        word_at(value_address(first_value_address(names), 19)),
    ] == [
        *(id(int), 18 if TAGGED_INTS else -2, 7 << 32 | 5, 1 << 62, id(True), 9),
        *(WORD, [True, False], b"a b"),
        *(float.__basicsize__, id(items), 20, id(names["19"])),
    ]
