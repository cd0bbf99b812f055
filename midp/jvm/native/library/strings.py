"""String."""

from midp.jvm.native.cpython import ASCII_DATA, IS_ASCII, SIZE, STRING_FLAGS, slot_offset
from midp.jvm.native.library.intrinsic import MISS, intrinsic
from midp.jvm.native.routines import inline, routine
from midp.jvm.native.support.objects import (
    allocate,
    extends,
    has_room,
    new_blank,
    slot_of_type,
    spend_copying,
)
from midp.jvm.native.support.primitives import (
    Py_DecRef,
    PyErr_Clear,
    PyUnicode_Compare,
    PyUnicode_Concat,
    PyUnicode_Find,
    PyUnicode_FromOrdinal,
    PyUnicode_FromStringAndSize,
    PyUnicode_ReadChar,
    PyUnicode_Substring,
    PyUnicode_Tailmatch,
    below,
    int32,
    load,
    load8,
    scratch,
    store,
    store8,
)
from midp.jvm.native.support.references import incref, type_of
from midp.jvm.runtime import costs
from midp.jvm.runtime.objects import String

_TEXT = slot_offset(String, "text")


@inline
def text_of(string: int) -> int:
    """A String's `str`, or 0 for anything else."""
    return slot_of_type(string, _TEXT, id(str)) if type_of(string) == id(String) else 0


@inline
def short_text_of(string: int) -> int:
    """Like `text_of`, but also 0 for a text that takes virtual time to go through."""
    text = text_of(string)
    return text if text and load(text + SIZE) < costs.LONG_TEXT_CHARS else 0


@inline
def char_of(text: int, index: int) -> int:
    if load8(text + STRING_FLAGS) & IS_ASCII == IS_ASCII:
        return load8(text + ASCII_DATA + index)
    return PyUnicode_ReadChar(text, index)


@inline
def same_text(a: int, b: int) -> bool:
    return a == b or (load(a + SIZE) == load(b + SIZE) and PyUnicode_Compare(a, b) == 0)


@routine
def hash_of(text: int) -> int:
    total = 0
    for index in range(load(text + SIZE)):
        total = total * 31 + char_of(text, index)
    return int32(total)


@routine
def new_string(run: int, text: int) -> int:
    """A String that takes over a counted reference to a `str`, or MISS."""
    if not text:
        PyErr_Clear()
        return MISS
    size = String.instance_bytes + costs.CHAR_BYTES * load(text + SIZE)
    made = new_blank(run, id(String)) if has_room(run, size) else 0
    if not made:
        Py_DecRef(text)
        return MISS
    allocate(run, size)
    store(made + _TEXT, text)
    return made


@routine
def decimal_text(number: int) -> int:
    """A counted reference to an int's digits."""
    end = scratch(2) + 16
    start, rest = end, -number if number < 0 else number
    while rest or start == end:
        start -= 1
        store8(start, ord("0") + rest % 10)
        rest //= 10
    if number < 0:
        start -= 1
        store8(start, ord("-"))
    return PyUnicode_FromStringAndSize(start, end - start)


@inline
def length_of(text: int) -> int:
    return load(text + SIZE) if text else MISS


@inline
def checked_char(text: int, index: int) -> int:
    return char_of(text, index) if text and below(index, load(text + SIZE)) else MISS


@intrinsic(String, "int length()")
def _length(run: int, string: int) -> int:
    return length_of(text_of(string))


@intrinsic(String, "char charAt(int)")
def _string_char_at(run: int, string: int, index: int) -> int:
    return checked_char(text_of(string), index)


@intrinsic(String, "boolean equals(Object)")
def _equals(run: int, string: int, other: int) -> int:
    text, other_text = short_text_of(string), text_of(other)
    if text and other_text:
        return same_text(text, other_text)
    return MISS if extends(other, id(String)) else False


@intrinsic(String, "int hashCode()")
def _hash_code(run: int, string: int) -> int:
    text = text_of(string)
    length = length_of(text)
    if length >= costs.LONG_TEXT_CHARS:
        spend_copying(run, length // costs.CHARS_SCANNED_PER_WORK)
    return hash_of(text) if text else MISS


@intrinsic(String, "int compareTo(String)")
def _compare_to(run: int, string: int, other: int) -> int:
    a, b = short_text_of(string), short_text_of(other)
    if not (a and b):
        return MISS
    excess = load(a + SIZE) - load(b + SIZE)
    for index in range(load((a if excess < 0 else b) + SIZE)):
        if char_of(a, index) != char_of(b, index):
            return char_of(a, index) - char_of(b, index)
    return excess


@inline
def _has_end(string: int, end: int, side: int) -> int:
    text, wanted = text_of(string), short_text_of(end)
    return (
        PyUnicode_Tailmatch(text, wanted, 0, load(text + SIZE), side) if text and wanted else MISS
    )


@intrinsic(String, "boolean startsWith(String)")
def _starts_with(run: int, string: int, prefix: int) -> int:
    return _has_end(string, prefix, -1)


@intrinsic(String, "boolean endsWith(String)")
def _ends_with(run: int, string: int, suffix: int) -> int:
    return _has_end(string, suffix, 1)


@inline
def _found(run: int, text: int, start: int, index: int) -> int:
    """The result of a search from `start`, which is charged for."""
    end = load(text + SIZE) if index < 0 else index
    spend_copying(run, (end - start) // costs.CHARS_SCANNED_PER_WORK)
    return index


@intrinsic(String, "int indexOf(int, int)")
def _index_of_char(run: int, string: int, char: int, start: int) -> int:
    text, index = text_of(string), start
    if not text or not below(char, 0x1_0000) or not below(start, load(text + SIZE) + 1):
        return MISS
    while index < load(text + SIZE) and char_of(text, index) != char:
        index += 1
    return _found(run, text, start, index if index < load(text + SIZE) else -1)


@intrinsic(String, "int indexOf(int)")
def _first_index_of_char(run: int, string: int, char: int) -> int:
    return _index_of_char(run, string, char, 0)


@intrinsic(String, "int indexOf(String, int)")
def _index_of(run: int, string: int, other: int, start: int) -> int:
    text, wanted = text_of(string), short_text_of(other)
    if not (text and wanted and below(start, load(text + SIZE) + 1)):
        return MISS
    return _found(run, text, start, PyUnicode_Find(text, wanted, start, load(text + SIZE), 1))


@intrinsic(String, "int indexOf(String)")
def _first_index_of(run: int, string: int, other: int) -> int:
    return _index_of(run, string, other, 0)


@intrinsic(String, "String substring(int, int)")
def _substring(run: int, string: int, start: int, end: int) -> int:
    text = text_of(string)
    if not (text and below(end, load(text + SIZE) + 1) and below(start, end + 1)):
        return MISS
    if end - start == load(text + SIZE):
        return string
    return new_string(run, PyUnicode_Substring(text, start, end))


@intrinsic(String, "String substring(int)")
def _tail(run: int, string: int, start: int) -> int:
    text = text_of(string)
    return _substring(run, string, start, load(text + SIZE)) if text else MISS


@intrinsic(String, "String trim()")
def _trim(run: int, string: int) -> int:
    text = short_text_of(string)
    if not text:
        return MISS
    start, end = 0, load(text + SIZE)
    while start < end and char_of(text, start) <= ord(" "):
        start += 1
    while start < end and char_of(text, end - 1) <= ord(" "):
        end -= 1
    return _substring(run, string, start, end)


@intrinsic(String, "static String valueOf(Object)")
def _value_of_string(run: int, value: int) -> int:
    return new_string(run, incref(text_of(value))) if text_of(value) else MISS


@intrinsic(String, "static String valueOf(int)")
def _value_of_int(run: int, number: int) -> int:
    return new_string(run, decimal_text(number))


@intrinsic(String, "static String valueOf(char)")
def _value_of_char(run: int, char: int) -> int:
    return new_string(run, PyUnicode_FromOrdinal(char & 0xFFFF))


@intrinsic(String, "String concat(String)")
def _concat(run: int, string: int, other: int) -> int:
    text, more = text_of(string), short_text_of(other)
    if not (text and more):
        return MISS
    return new_string(run, PyUnicode_Concat(text, more)) if load(more + SIZE) else string
