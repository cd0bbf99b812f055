"""String and StringBuffer."""

from midp.jvm.library.java.lang.strings import StringBuffer
from midp.jvm.native.cpython import ASCII_DATA, IS_ASCII, SIZE, STRING_FLAGS, slot_offset
from midp.jvm.native.library.intrinsic import MISS, intrinsic
from midp.jvm.native.routines import inline, routine
from midp.jvm.native.support.numbers import count_at, store_integer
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
    PyUnicode_Append,
    PyUnicode_Compare,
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
from midp.jvm.native.support.references import incref, store_reference, type_of
from midp.jvm.runtime import costs
from midp.jvm.runtime.objects import String

_TEXT, _BUFFER_TEXT = slot_offset(String, "text"), slot_offset(StringBuffer, "text")
_CAPACITY = slot_offset(StringBuffer, "capacity")
_EMPTY = ""
_SPARE_CHARS = 16  # in a new StringBuffer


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


# ---- String ----


@inline
def _length_of(text: int) -> int:
    return load(text + SIZE) if text else MISS


@inline
def _char_at(text: int, index: int) -> int:
    return char_of(text, index) if text and below(index, load(text + SIZE)) else MISS


@intrinsic(String, "int length()")
def _length(run: int, string: int) -> int:
    return _length_of(text_of(string))


@intrinsic(String, "char charAt(int)")
def _string_char_at(run: int, string: int, index: int) -> int:
    return _char_at(text_of(string), index)


@intrinsic(String, "boolean equals(Object)")
def _equals(run: int, string: int, other: int) -> int:
    text, other_text = short_text_of(string), text_of(other)
    if text and other_text:
        return same_text(text, other_text)
    return MISS if extends(other, id(String)) else False


@intrinsic(String, "int hashCode()")
def _hash_code(run: int, string: int) -> int:
    text = text_of(string)
    if text and load(text + SIZE) >= costs.LONG_TEXT_CHARS:
        spend_copying(run, load(text + SIZE) // costs.CHARS_SCANNED_PER_WORK)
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


# ---- StringBuffer ----


@inline
def _contents(buffer: int) -> int:
    return slot_of_type(buffer, _BUFFER_TEXT, id(str))


@routine
def _reserve(run: int, buffer: int, capacity: int) -> bool:
    if capacity < 0 or not has_room(run, costs.CHAR_BYTES * capacity):
        return False
    allocate(run, costs.CHAR_BYTES * capacity)
    store_integer(buffer + _CAPACITY, capacity)
    return True


@inline
def _construct(run: int, buffer: int, text: int, capacity: int) -> int:
    if not _reserve(run, buffer, capacity):
        return MISS
    store_reference(run, buffer + _BUFFER_TEXT, text)
    return 0


@intrinsic(StringBuffer, "new()")
def _new_buffer(run: int, buffer: int) -> int:
    return _construct(run, buffer, id(_EMPTY), _SPARE_CHARS)


@intrinsic(StringBuffer, "new(int)")
def _new_sized_buffer(run: int, buffer: int, capacity: int) -> int:
    return _construct(run, buffer, id(_EMPTY), capacity)


@intrinsic(StringBuffer, "new(String)")
def _new_filled_buffer(run: int, buffer: int, string: int) -> int:
    text = short_text_of(string)
    return _construct(run, buffer, text, load(text + SIZE) + _SPARE_CHARS) if text else MISS


@routine
def _append(run: int, buffer: int, more: int) -> int:
    """`more` is a counted reference to a `str`, which is dropped."""
    if not more:
        PyErr_Clear()
        return MISS
    text, capacity, result = _contents(buffer), count_at(buffer + _CAPACITY), MISS
    if text and capacity >= 0:
        needed, grown = load(text + SIZE) + load(more + SIZE), 2 * capacity + 2
        if needed <= capacity or _reserve(run, buffer, needed if needed > grown else grown):
            PyUnicode_Append(buffer + _BUFFER_TEXT, more)  # in place, if the text is unshared
            result = buffer
    Py_DecRef(more)
    return result


@intrinsic(StringBuffer, "StringBuffer append(String)", "StringBuffer append(Object)")
def _append_string(run: int, buffer: int, string: int) -> int:
    return _append(run, buffer, incref(text_of(string))) if text_of(string) else MISS


@intrinsic(StringBuffer, "StringBuffer append(int)")
def _append_int(run: int, buffer: int, number: int) -> int:
    return _append(run, buffer, decimal_text(number))


@intrinsic(StringBuffer, "StringBuffer append(char)")
def _append_char(run: int, buffer: int, char: int) -> int:
    return _append(run, buffer, PyUnicode_FromOrdinal(char & 0xFFFF))


@intrinsic(StringBuffer, "String toString()")
def _to_string(run: int, buffer: int) -> int:
    return new_string(run, incref(_contents(buffer))) if _contents(buffer) else MISS


@intrinsic(StringBuffer, "int length()")
def _buffer_length(run: int, buffer: int) -> int:
    return _length_of(_contents(buffer))


@intrinsic(StringBuffer, "char charAt(int)")
def _buffer_char_at(run: int, buffer: int, index: int) -> int:
    return _char_at(_contents(buffer), index)


@intrinsic(StringBuffer, "void setLength(int)")
def _shorten(run: int, buffer: int, length: int) -> int:
    text = _contents(buffer)
    if not (text and below(length, load(text + SIZE) + 1)) or length > count_at(buffer + _CAPACITY):
        return MISS
    start = PyUnicode_Substring(text, 0, length)
    if not start:
        PyErr_Clear()
        return MISS
    spend_copying(run, length // costs.CHARS_MOVED_PER_WORK)
    store(buffer + _BUFFER_TEXT, start)
    Py_DecRef(text)
    return 0
