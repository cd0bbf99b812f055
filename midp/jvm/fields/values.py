"""Java's values as Python's for reading, and Python's as Java's for a poke."""

from collections.abc import Callable
from typing import Any

from midp.errors import InputError
from midp.fields import checks
from midp.fields.checks import Value
from midp.jvm.fields.library import VIEWS, elements_of
from midp.jvm.formats.classfile import java_name
from midp.jvm.formats.text import from_units, to_units
from midp.jvm.library.java.lang.boxes import BoxedPrimitive
from midp.jvm.library.java.lang.strings import StringBuffer
from midp.jvm.runtime.objects import Object, String

_NESTING_LIMIT = 4
_SIZE_LIMIT = 1_000_000
STRING = "Ljava/lang/String"
_BOXES = {
    **{"Boolean": "Z", "Byte": "B", "Character": "C", "Short": "S"},
    **{"Integer": "I", "Long": "J", "Float": "F", "Double": "D"},
}
_INTEGERS = {"B": ("a byte", 8), "S": ("a short", 16), "I": ("an int", 32), "J": ("a long", 64)}

MakeReal = Callable[[str, float], float]
"""Gives a float ("F") or a double ("D") as the run's number system holds it."""


def element_type(container: object) -> str:
    """The descriptor of an array's elements without its semicolon, and otherwise empty."""
    return container.java_name[1:].removesuffix(";") if hasattr(container, "element") else ""  # type: ignore[attr-defined]


def _boxed_type(box: BoxedPrimitive) -> str:
    return _BOXES[box.java_name.rpartition("/")[2]]


def unwrapped(value: Any, descriptor: str) -> Any:
    """A primitive, a box or a string as Python's own. Any other object is returned as it is."""
    if not isinstance(value, Object):
        if value is None or descriptor not in ("Z", "B", "C", "S", "I"):
            return value
        return bool(value) if descriptor == "Z" else int(value)
    if isinstance(value, String | StringBuffer):
        return from_units(getattr(value, "text", ""))
    if isinstance(value, BoxedPrimitive):
        inside = getattr(value, "value", None)
        return None if isinstance(inside, Object) else unwrapped(inside, _boxed_type(value))
    return value


def as_json(value: Any, descriptor: str) -> Any:
    """A value as JSON can hold it. Other objects, and too large arrays, become class names."""
    return _as_json(value, descriptor, _NESTING_LIMIT, [_SIZE_LIMIT])


def _as_json(value: Any, descriptor: str, depth: int, budget: list[int]) -> Any:
    value = unwrapped(value, descriptor)
    if not isinstance(value, (Object, *VIEWS)):
        return value
    items = elements_of(value)
    if items is None or not depth or len(items) > budget[0]:
        return f"<{type_name(value)}>"
    budget[0] -= len(items)
    element = element_type(value)
    return [_as_json(item, element, depth - 1, budget) for item in items]


def type_name(value: object) -> str:
    return from_units(java_name(getattr(value, "java_name", "list")))


def replacement(old: Any, descriptor: str, new: Value, make_real: MakeReal) -> Any:
    """What to store in place of `old`, in a variable of that type. Raises InputError.

    A String or a box is replaced and never changed, as the game may share it.
    """
    if len(descriptor) == 1:
        return _primitive(descriptor, new, make_real)
    if descriptor == STRING and new is None:
        return None
    if descriptor == STRING or isinstance(old, String):
        return String(to_units(checks.text(new, "a String")))
    if isinstance(old, BoxedPrimitive):
        return type(old)(_primitive(_boxed_type(old), new, make_real))
    if isinstance(old, StringBuffer):
        old.text = to_units(checks.text(new, "a StringBuffer"))
        old.capacity = max(getattr(old, "capacity", 0), len(old.text))
        return old
    held = "null" if old is None else f"an object ({type_name(old)})"
    raise InputError(f"it is {held}, and a poke sets only a number, a boolean or a string")


def _primitive(descriptor: str, new: Value, make_real: MakeReal) -> int | float:
    if descriptor == "Z":
        return int(checks.boolean(new))
    if descriptor == "C":
        is_letter = isinstance(new, str) and len(new) == 1
        return checks.integer(ord(str(new)) if is_letter else new, "a char", 0, 0xFFFF)
    if descriptor in _INTEGERS:
        return checks.signed(new, *_INTEGERS[descriptor])
    number = checks.float32(new) if descriptor == "F" else checks.real(new, "a double")
    return make_real(descriptor, number)
