"""Integer and Character, and the `equals` and `hashCode` that containers call."""

import sys

from midp.jvm.library.java.lang.boxes import BoxedPrimitive
from midp.jvm.native.cpython import SIZE, slot_offset
from midp.jvm.native.layout import SCHEDULER
from midp.jvm.native.library.intrinsic import MISS, intrinsic
from midp.jvm.native.library.strings import (
    char_of,
    decimal_text,
    new_string,
    same_text,
    short_text_of,
    text_of,
)
from midp.jvm.native.routines import inline, routine
from midp.jvm.native.support.numbers import integer_of, store_integer
from midp.jvm.native.support.objects import attribute, extends, meter, slot_of_type
from midp.jvm.native.support.primitives import below, int32, load
from midp.jvm.native.support.references import NULL, type_of
from midp.jvm.runtime import costs
from midp.jvm.runtime.calls import LEAST_NESTING
from midp.jvm.runtime.objects import LIBRARY, Object, String
from midp.jvm.runtime.signatures import selector

Integer, _Character = LIBRARY["java/lang/Integer"], LIBRARY["java/lang/Character"]
_VALUE = slot_offset(BoxedPrimitive, "value")
_EQUALS, _CURRENT, _NESTING = map(
    sys.intern, (selector("boolean equals(Object)"), "current", "non_resumable_calls")
)
_SAFE_DIGITS = 9  # So many always fit an int.


@intrinsic(Integer, "new(int)")
def _new_integer(run: int, boxed: int, value: int) -> int:
    store_integer(boxed + _VALUE, value)
    return 0


@intrinsic(Integer, "int intValue()", "int hashCode()")
def int_value(run: int, boxed: int) -> int:
    """Unverified code can leave any number in an Integer, by calling Long's constructor on it."""
    box = slot_of_type(boxed, _VALUE, id(int))
    value = integer_of(box) if box else MISS
    return value if value == int32(value) else MISS


@intrinsic(Integer, "static String toString(int)")
def _int_to_string(run: int, value: int) -> int:
    return new_string(run, decimal_text(value))


@intrinsic(Integer, "static int parseInt(String)")
def _parse_int(run: int, string: int) -> int:
    text = text_of(string)
    if not text or not below(load(text + SIZE) - 1, _SAFE_DIGITS):
        return MISS
    start, total = 1 if char_of(text, 0) == ord("-") and load(text + SIZE) > 1 else 0, 0
    for index in range(load(text + SIZE) - start):
        digit = char_of(text, start + index) - ord("0")
        if not below(digit, 10):
            return MISS
        total = 10 * total + digit
    return -total if start else total


@intrinsic(_Character, "static boolean isDigit(char)")
def _is_digit(run: int, char: int) -> int:
    return below(char - ord("0"), 10) if below(char, 128) else MISS


@intrinsic(_Character, "static char toUpperCase(char)")
def _to_upper_case(run: int, char: int) -> int:
    return char - 32 * below(char - ord("a"), 26) if below(char, 128) else MISS


@intrinsic(_Character, "static char toLowerCase(char)")
def _to_lower_case(run: int, char: int) -> int:
    return char + 32 * below(char - ord("A"), 26) if below(char, 128) else MISS


@intrinsic(Object, "boolean equals(Object)")
def _is_same(run: int, value: int, other: int) -> int:
    return value == other


@intrinsic(Integer, "boolean equals(Object)")
def _integer_equals(run: int, boxed: int, other: int) -> int:
    if type_of(other) != id(Integer):
        return False
    a, b = int_value(run, boxed), int_value(run, other)
    return MISS if a == MISS or b == MISS else a == b


@routine
def has_plain_equals(value: int) -> bool:
    """Whether `equal` can tell, without running Java code, what an object is equal to."""
    if value == NULL or type_of(value) == id(Integer) or short_text_of(value):
        return True
    return extends(value, id(Object)) and (
        attribute(type_of(value), id(_EQUALS)) == attribute(id(Object), id(_EQUALS))
    )


@inline
def equal(run: int, a: int, b: int) -> int:
    """`calls.equal` or MISS, for an `a` that `has_plain_equals`. It charges no callback."""
    if type_of(a) == id(String):
        return MISS if type_of(b) == id(String) and not text_of(b) else _is_text(text_of(a), b)
    return _integer_equals(run, a, b) if type_of(a) == id(Integer) else a == b


@inline
def _is_text(text: int, value: int) -> bool:
    return text_of(value) != 0 and same_text(text, text_of(value))


@inline
def calls_back(value: int) -> bool:
    """Whether the library would call the object's `equals` or `hashCode` as Java does."""
    return value != NULL and type_of(value) != id(String)


@routine
def charge_callbacks(run: int, count: int) -> bool:
    """What `call_non_resumable` charges. Returns False, with no charge, if it would do more."""
    if not count:
        return True
    scheduler = load(run + SCHEDULER)
    nesting = integer_of(attribute(attribute(scheduler, id(_CURRENT)), id(_NESTING)))
    return nesting < LEAST_NESTING and meter(run, costs.HOST_WORK_PER_CALLBACK * count)
