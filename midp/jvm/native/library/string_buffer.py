"""StringBuffer."""

from midp.jvm.library.java.lang.strings import StringBuffer
from midp.jvm.native.cpython import SIZE, slot_offset
from midp.jvm.native.library.intrinsic import MISS, intrinsic
from midp.jvm.native.library.strings import (
    checked_char,
    decimal_text,
    length_of,
    new_string,
    short_text_of,
    text_of,
)
from midp.jvm.native.routines import inline, routine
from midp.jvm.native.support.numbers import count_at
from midp.jvm.native.support.objects import (
    set_capacity,
    slot_of_type,
    spend_copying,
)
from midp.jvm.native.support.primitives import (
    Py_DecRef,
    PyErr_Clear,
    PyUnicode_Append,
    PyUnicode_FromOrdinal,
    PyUnicode_Substring,
    below,
    int32,
    load,
    scratch,
    store,
)
from midp.jvm.native.support.references import incref, store_reference
from midp.jvm.runtime import costs

_TEXT, _CAPACITY = slot_offset(StringBuffer, "text"), slot_offset(StringBuffer, "capacity")
_EMPTY = ""
_SPARE_CHARS = 16  # in a new StringBuffer


@inline
def _contents(buffer: int) -> int:
    return slot_of_type(buffer, _TEXT, id(str))


@inline
def _reserve(run: int, buffer: int, capacity: int) -> bool:
    return set_capacity(run, buffer + _CAPACITY, capacity, costs.CHAR_BYTES)


@inline
def _construct(run: int, buffer: int, text: int, capacity: int) -> int:
    if not _reserve(run, buffer, capacity):
        return MISS
    store_reference(run, buffer + _TEXT, text)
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
            PyUnicode_Append(buffer + _TEXT, more)  # in place, if the text is unshared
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
    return length_of(_contents(buffer))


@intrinsic(StringBuffer, "char charAt(int)")
def _buffer_char_at(run: int, buffer: int, index: int) -> int:
    return checked_char(_contents(buffer), index)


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
    store(buffer + _TEXT, start)
    Py_DecRef(text)
    return 0


@intrinsic(StringBuffer, "StringBuffer append(long)")
def _append_long(run: int, buffer: int, number: int) -> int:
    return _append_int(run, buffer, number) if number == int32(number) else MISS


@routine
def _splice(run: int, buffer: int, start: int, count: int, more: int) -> int:
    """Replace a range with `more`, a counted reference to a `str`, if the result has room."""
    text, made = _contents(buffer), scratch(1)
    length = load(text + SIZE) if text else -1
    store(made, 0)
    is_in_range = start | count >= 0 and start + count <= length
    if more and is_in_range and length - count + load(more + SIZE) <= count_at(buffer + _CAPACITY):
        store(made, PyUnicode_Substring(text, 0, start))
        tail = PyUnicode_Substring(text, start + count, length)
        PyUnicode_Append(made, more)  # If either is 0, it leaves 0.
        PyUnicode_Append(made, tail)
        Py_DecRef(tail)
    Py_DecRef(more)
    if not load(made):
        PyErr_Clear()
        return MISS
    spend_copying(run, length // costs.CHARS_MOVED_PER_WORK)
    store(buffer + _TEXT, load(made))
    Py_DecRef(text)
    return buffer


@intrinsic(StringBuffer, "void setCharAt(int, char)")
def _set_char_at(run: int, buffer: int, index: int, char: int) -> int:
    return _splice(run, buffer, index, 1, PyUnicode_FromOrdinal(char & 0xFFFF))


@intrinsic(StringBuffer, "StringBuffer insert(int, char)")
def _insert_char(run: int, buffer: int, index: int, char: int) -> int:
    return _splice(run, buffer, index, 0, PyUnicode_FromOrdinal(char & 0xFFFF))


@intrinsic(StringBuffer, "StringBuffer insert(int, String)")
def _insert_string(run: int, buffer: int, index: int, string: int) -> int:
    return _splice(run, buffer, index, 0, incref(text_of(string))) if text_of(string) else MISS


@intrinsic(StringBuffer, "StringBuffer deleteCharAt(int)")
def _delete_char_at(run: int, buffer: int, index: int) -> int:
    return _splice(run, buffer, index, 1, incref(id(_EMPTY)))


@intrinsic(StringBuffer, "StringBuffer delete(int, int)")
def _delete(run: int, buffer: int, start: int, end: int) -> int:
    length = length_of(_contents(buffer))
    if length == MISS:
        return MISS
    count = (end if end < length else length) - start
    return _splice(run, buffer, start, count, incref(id(_EMPTY)))
