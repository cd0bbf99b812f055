"""Python's ints and floats, to and from machine words.

A field holds a Python number, its *box*. If nothing else refers to the box, nothing can see it
change, so native code overwrites it instead of making another.
"""

from midp.jvm.native.cpython import DIGIT_BITS, DIGITS, FLOAT_VALUE, SIZE, TAGGED_INTS
from midp.jvm.native.layout import NO_RESULT
from midp.jvm.native.routines import inline, routine
from midp.jvm.native.support.primitives import (
    PyErr_Clear,
    PyErr_Occurred,
    PyLong_AsLongLong,
    PyLong_FromLongLong,
    PyNumber_Negative,
    below,
    double_to_float,
    float_to_double,
    int32,
    load,
    load32,
    store,
    store32,
)
from midp.jvm.native.support.references import NULL, decref, incref, type_of

_DIGIT_MASK = (1 << DIGIT_BITS) - 1
_ANY_FLOAT = 1.5


@inline
def _digit_count(box: int) -> int:
    size = load(box + SIZE)
    return size >> 3 if TAGGED_INTS else size if size > 0 else -size


@routine
def integer_of(box: int) -> int:
    """The low 64 bits of an int."""
    count, magnitude = _digit_count(box), 0
    for index in range(count if count < 3 else 3):
        magnitude |= load32(box + DIGITS + 4 * index) << DIGIT_BITS * index
    is_negative = load(box + SIZE) & 2 if TAGGED_INTS else load(box + SIZE) < 0
    return -magnitude if is_negative else magnitude


@inline
def count_at(slot: int) -> int:
    """The value in a slot, if it is an int that is not negative. Otherwise a negative number."""
    box = load(slot)
    if not box or type_of(box) != id(int):
        return -1
    return (
        load32(box + DIGITS) if load(box + SIZE) == (8 if TAGGED_INTS else 1) else integer_of(box)
    )


@inline
def _replace(slot: int, box: int) -> None:
    old = load(slot)
    store(slot, box)
    if old:
        decref(old)


@inline
def _is_unshared(box: int, cls: int) -> bool:
    return box != 0 and load32(box) == 1 and type_of(box) == cls


@routine
def store_integer(slot: int, value: int) -> None:
    """Put a number in a slot, reusing the box if it is unshared and has enough digits."""
    magnitude = -value if value < 0 else value
    count = 1 if below(magnitude, 1 << DIGIT_BITS) else 3 - below(magnitude, 1 << 2 * DIGIT_BITS)
    box = load(slot)
    if not _is_unshared(box, id(int)) or (count > 1 and count > _digit_count(box)):
        # Any number with enough digits will do, if it is too large for CPython to share.
        box = PyLong_FromLongLong(1 << DIGIT_BITS * (count - 1) | _DIGIT_MASK)
        if not box:
            return
        _replace(slot, box)
    store32(box + DIGITS, magnitude & _DIGIT_MASK)
    if count > 1:
        store32(box + DIGITS + 4, magnitude >> DIGIT_BITS & _DIGIT_MASK)
    if count > 2:
        store32(box + DIGITS + 8, magnitude >> 2 * DIGIT_BITS & 15)
    if TAGGED_INTS:
        store(box + SIZE, 8 * count + 2 * (value < 0) if value else 1)
    else:
        store(box + SIZE, count if value > 0 else -count if value else 0)


@inline
def _new_float(bits: int) -> int:
    box = PyNumber_Negative(id(_ANY_FLOAT))
    if box:
        store(box + FLOAT_VALUE, bits)
    return box


@routine
def store_double(slot: int, bits: int) -> None:
    if _is_unshared(load(slot), id(float)):
        store(load(slot) + FLOAT_VALUE, bits)
        return
    box = _new_float(bits)
    if box:
        _replace(slot, box)


@routine
def to_python(kind: int, bits: int) -> int:
    """A counted reference to a value of any kind, or 0 if memory has run out."""
    if kind == ord("a"):
        return incref(bits)
    if kind == ord("i") or kind == ord("j"):
        return PyLong_FromLongLong(int32(bits) if kind == ord("i") else bits)
    if kind == ord("f") or kind == ord("d"):
        return _new_float(float_to_double(bits) if kind == ord("f") else bits)
    return incref(NULL)


@routine
def from_python(kind: int, value: int, slot: int) -> bool:
    """Write a Python value's bits to `slot`. Returns False if it is not of this kind."""
    if kind == ord("i") or kind == ord("j"):
        number = PyLong_AsLongLong(value)
        if number == -1 and PyErr_Occurred():
            PyErr_Clear()
            return False
        store(slot, number)
        return kind == ord("j") or number == int32(number)
    if (kind == ord("f") or kind == ord("d")) and type_of(value) == id(float):
        bits = load(value + FLOAT_VALUE)
        store(slot, double_to_float(bits) if kind == ord("f") else bits)
        return True
    store(slot, value)
    return kind == ord("a") or not kind or (kind == ord(NO_RESULT) and value == NULL)
