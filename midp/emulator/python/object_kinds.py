"""What kind of object a game holds, as far as copying it goes: immutable, plain, or a view."""

import copyreg
import enum
import functools
import re
import types
import weakref
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from midp.arithmetic import Fixed, NumberSystem
from midp.arithmetic.system import Placeholder
from midp.kernels.jit import address_of

_IMMUTABLE = (
    *(type(None), int, float, complex, str, bytes, range, slice, Fraction, Decimal, np.generic),
    *(type, enum.Enum, types.ModuleType, types.CodeType, re.Pattern, property, np.dtype, np.ufunc),
    *(types.EllipsisType, types.MethodDescriptorType, Fixed, Placeholder, NumberSystem),
)
shared_types: set[type] = set()
"""The exact types of the immutable values met so far: a quick test for the copier's loops."""
CachedFunction = type(functools.cache(len))


def is_immutable(value: object) -> bool:
    """Whether it is a number, text or code. An instance with attributes of its own is not."""
    kind = type(value)
    is_code = issubclass(kind, type | enum.Enum | types.ModuleType | NumberSystem)
    return is_code or (issubclass(kind, _IMMUTABLE) and not hasattr(value, "__dict__"))


def is_unchanging(value: object) -> bool:
    """Whether a copy may simply share it: a number, text, a class, or a tuple of such things."""
    pending: list[Any] = [value]
    while pending:
        kind = type(item := pending.pop())
        if kind is tuple:
            pending += item
        elif not (kind in shared_types or is_immutable(item)):
            return False
    return True


def is_plain_object(value: object) -> bool:
    """Whether it is only its attributes."""
    return plain_slots(type(value)) is not None


def view_of(array: Any) -> tuple[Any, int] | None:
    """The array that this one is a view of, and its offset there in bytes."""
    base = array.base
    if type(base) is not np.ndarray or not (array.size and base.flags.c_contiguous):
        return None
    return base, address_of(array) - address_of(base)


_slots_of: weakref.WeakKeyDictionary[type, tuple[str, ...] | None] = weakref.WeakKeyDictionary()
_IMMUTABLE_TYPE = 1 << 8  # a flag of CPython's, which the classes written in C have
_COPY_HOOKS = {"__reduce__", "__reduce_ex__", "__getstate__", "__setstate__", "__deepcopy__"}


def plain_slots(kind: type) -> tuple[str, ...] | None:
    """The slots of a class whose instances are only their attributes; None for any other."""
    if kind not in _slots_of:
        bases = kind.__mro__[:-1]
        in_python = all(
            "__module__" in vars(base) and not base.__flags__ & _IMMUTABLE_TYPE for base in bases
        )
        hooked = kind in copyreg.dispatch_table or any(_COPY_HOOKS & set(vars(b)) for b in bases)
        names = copyreg._slotnames(kind)  # type: ignore[attr-defined]
        _slots_of[kind] = tuple(names) if in_python and not hooked else None
    return _slots_of[kind]


def attributes_of(value: object) -> dict[str, Any]:
    state: Any = object.__getstate__(value)
    return (state[0] or {}) | state[1] if type(state) is tuple else state or {}


def fill(value: object, attributes: Mapping[str, Any]) -> None:
    """Set an object's attributes without running its `__setattr__`."""
    for name, item in attributes.items():
        object.__setattr__(value, name, item)
