"""Copying everything that a game can reach, for save states.

Unlike `copy.deepcopy` this copies closures, follows chains of any length, names what it cannot
copy, and shares what never changes: numbers, text, code, classes and immutable pixels.
"""

import copyreg
import enum
import functools
import keyword
import operator
import re
import types
import weakref
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any

import numpy as np

from midp.arithmetic import Fixed, NumberSystem
from midp.arithmetic.system import Placeholder
from midp.errors import InputError
from midp.kernels.jit import address_of
from midp.kernels.masks import Mask
from midp.lcdui.raster.surface import CommandPart, Surface
from midp.phone import Heap, current
from midp.phone.heap import Charge, UnlimitedHeap

_IMMUTABLE = (
    *(type(None), int, float, complex, str, bytes, range, slice, Fraction, Decimal, np.generic),
    *(type, enum.Enum, types.ModuleType, types.CodeType, re.Pattern, property, np.dtype, np.ufunc),
    *(types.EllipsisType, types.MethodDescriptorType, Fixed, Placeholder, NumberSystem),
)
_shared: set[type] = set()  # the exact types among those that we have met so far
CachedFunction = type(functools.cache(len))

AttributePath = tuple[Any, ...]  # (the owner's path, the attribute's name); () for the root


class Snapshot:
    """A private copy of `root`. Take it and restore it with the game's Device current.

    `constants` are objects that the game's code also names, such as `WALL = Kind()`. They keep
    their identity, so `is` still works, and get their attributes back in place.
    """

    def __init__(self, root: object, constants: dict[int, object] | None = None) -> None:
        self._constants = constants or {}
        device = current()
        self.heap = UnlimitedHeap()  # the copy takes no room on the phone
        heap, device.heap = device.heap, self.heap
        try:
            copier = _Copier(self._constants, heap, visit=True)
            self.contents = copier.whole(root), copier.visited
            """The root's copy, and each constant that it reaches with its attributes' copies."""
        finally:
            device.heap = heap

    def restore(self) -> Any:
        """A new copy of the root, charged to the current heap."""
        root, visited = _Copier(self._constants, self.heap, visit=False).whole(self.contents)
        restore_constants(visited)
        return root

    def forget_constants(self) -> None:
        """From now on, `restore` leaves the constants as they are."""
        self.contents = self.contents[0], []


def restore_constants(visited: Iterable[tuple[object, dict[str, Any]]]) -> None:
    for constant, attributes in visited:
        getattr(constant, "__dict__", {}).clear()
        for name, value in attributes.items():
            object.__setattr__(constant, name, value)


def is_unchanging(value: object) -> bool:
    """Whether a copy may simply share it: a number, text, a class, or a tuple of such things."""
    pending: list[Any] = [value]
    while pending:
        kind = type(item := pending.pop())
        if kind is tuple:
            pending += item
        elif not (kind in _shared or (issubclass(kind, _IMMUTABLE) and _has_no_state(item))):
            return False
    return True


def is_plain_object(value: object) -> bool:
    """Whether it is only its attributes."""
    return _slots(type(value)) is not None


def view_of(array: Any) -> tuple[Any, int] | None:
    """The array that this one is a view of, and its offset there in bytes."""
    base = array.base
    if type(base) is not np.ndarray or not (array.size and base.flags.c_contiguous):
        return None
    return base, address_of(array) - address_of(base)


def constants_of(namespaces: Iterable[dict[str, Any]]) -> dict[int, object]:
    """The plain objects and decorated functions that modules and their classes name.

    They may be named directly or in containers.
    """
    found: dict[int, object] = {}
    for names in namespaces:
        seen: set[int] = set()
        pending = [value for name, value in names.items() if not name.startswith("__")]
        while pending:
            value = pending.pop()
            if (type(value) in _shared and not isinstance(value, type)) or id(value) in seen:
                continue
            seen.add(id(value))
            if isinstance(value, list | tuple | set | frozenset):
                pending += value
            elif isinstance(value, dict):
                pending += [*value, *value.values()]
            elif isinstance(value, type):
                if value.__module__ == names.get("__name__"):
                    pending += [item for key, item in vars(value).items() if key[:2] != "__"]
            elif isinstance(value, types.FunctionType):
                if hasattr(value, "__wrapped__"):
                    found[id(value)] = value
            elif type(value) is object or _slots(type(value)) is not None:
                found[id(value)] = value
    return found


_slots_of: weakref.WeakKeyDictionary[type, tuple[str, ...] | None] = weakref.WeakKeyDictionary()
_COPY_HOOKS = {"__reduce__", "__reduce_ex__", "__getstate__", "__setstate__", "__deepcopy__"}


def _slots(kind: type) -> tuple[str, ...] | None:
    """The slots of a class whose instances are only their attributes; None for any other."""
    if kind not in _slots_of:
        bases = kind.__mro__[:-1]
        in_python = all("__module__" in vars(base) and not base.__flags__ & 256 for base in bases)
        hooked = kind in copyreg.dispatch_table or any(_COPY_HOOKS & set(vars(b)) for b in bases)
        names = copyreg._slotnames(kind)  # type: ignore[attr-defined]
        _slots_of[kind] = tuple(names) if in_python and not hooked else None
    return _slots_of[kind]


@functools.cache
def _slot_copier(names: tuple[str, ...]) -> Any:
    """Straight-line code that copies those slots: three times a loop's speed, for each Sprite."""
    lines = ["def copy_slots(value, copy, deep, where):", "  try:"]
    for name in names:
        if not name.isidentifier() or keyword.iskeyword(name):
            return None
        lines.append(f"    item = value.{name}")
        lines.append(
            f"    copy.{name} = item if type(item) in shared else deep(item, (where, {name!r}))"
        )
    lines += ["  except AttributeError:  # a slot is empty", "    return False", "  return True"]
    scope: dict[str, Any] = {"shared": _shared}
    exec("\n".join(lines), scope)
    return scope["copy_slots"]


def attributes_of(value: object) -> dict[str, Any]:
    state: Any = object.__getstate__(value)
    return (state[0] or {}) | state[1] if type(state) is tuple else state or {}


class _Copier:
    """Mutable objects are made empty and filled later, which handles cycles and long chains."""

    def __init__(self, constants: dict[int, object], heap: Heap, visit: bool) -> None:
        self.constants, self.visit = constants, visit
        self.heap = heap  # charges to other heaps, such as a module's images, are not copied
        self.visited: list[tuple[object, dict[str, Any]]] = []
        self.slot_copiers: dict[type, Any] = {}  # by plain class; None if it has no fast copier
        self.copies: dict[int, Any] = {}
        self.originals: list[object] = []  # kept, so that no id is used twice
        self.unfilled: list[
            tuple[Callable[[Any, Any, AttributePath], None], Any, Any, AttributePath]
        ] = []

    def whole(self, value: Any, where: AttributePath = ()) -> Any:
        """A copy that is filled in at once, as is needed to hash it or pass it to a constructor."""
        before = len(self.unfilled)
        copy = self.copy(value, where)
        while len(self.unfilled) > before:
            fill, original, empty, where = self.unfilled.pop()
            fill(original, empty, where)
        return copy

    def copy(self, value: Any, where: AttributePath) -> Any:
        kind = type(value)
        if kind in _shared:
            return value
        if kind is tuple and _shared.issuperset(map(type, value)):
            return value
        copy = self.copies.get(id(value))
        if copy is None:
            self.originals.append(value)
            copy = self.copies[id(value)] = self.begin(value, kind, where)
        return copy

    def begin(self, value: Any, kind: type, where: AttributePath) -> Any:
        """The copy of a value met for the first time. If it is mutable, it is still empty."""
        fill: Callable[[Any, Any, AttributePath], None]
        empty: Any
        if kind is tuple:
            items = [self.copy(item, where) for item in value]
            return value if all(map(operator.is_, items, value)) else tuple(items)
        if kind is list:
            fill, empty = self.fill_list, value.copy()  # an iterator may need its length
        elif kind is dict:
            fill, empty = self.fill_dict, {}
        elif id(value) in self.constants:
            if self.visit:
                self.visited.append((value, {}))
                self.unfilled.append(
                    (self.fill_dict, attributes_of(value), self.visited[-1][1], where)
                )
            return value
        elif kind is CommandPart or kind is Mask:
            return b"" if kind is CommandPart else 0
        elif kind in self.slot_copiers:
            fill, empty = self.fill_object, object.__new__(kind)
        elif kind is Charge:
            return current().heap.charge_copy(value.size) if value.heap is self.heap else value
        elif isinstance(value, _IMMUTABLE) and _has_no_state(value):
            _shared.add(kind)
            return value
        elif (slots := _slots(kind)) is not None:
            plain = getattr(kind, "__setattr__") is object.__setattr__  # noqa: B009
            self.slot_copiers[kind] = _slot_copier(slots) if plain and slots else None
            fill, empty = self.fill_object, object.__new__(kind)
        elif kind is set:
            fill, empty = self.fill_set, set()
        elif kind is types.CellType:
            fill, empty = self.fill_cell, types.CellType()
        elif kind is types.FunctionType:
            holds = value.__closure__ or value.__defaults__ or value.__kwdefaults__ or vars(value)
            if not holds or "<" not in value.__code__.co_qualname:  # or not made as the game ran
                return value
            cells = self.copy(value.__closure__, where)
            empty = types.FunctionType(
                value.__code__, value.__globals__, value.__name__, None, cells
            )
            fill = self.fill_function
        else:
            return self.copy_special(value, kind, where)
        self.unfilled.append((fill, value, empty, where))
        return empty

    def fill_list(self, value: list[Any], copy: list[Any], where: AttributePath) -> None:
        copy[:] = [item if type(item) in _shared else self.copy(item, where) for item in value]

    def fill_dict(self, value: dict[Any, Any], copy: dict[Any, Any], where: AttributePath) -> None:
        for key, item in value.items():
            copy[key if type(key) in _shared else self.key(key, where)] = self.copy(item, where)

    def fill_set(self, value: set[Any], copy: set[Any], where: AttributePath) -> None:
        members = [self.key(member, where) for member in value]
        copy.update(value if all(map(operator.is_, members, value)) else members)

    def key(self, value: Any, where: AttributePath) -> Any:
        """A copy that is filled in enough to be hashed, even if it was begun earlier."""
        copy = self.copy(value, where)
        hashing: object = type(value).__hash__
        while copy is not value and hashing is not object.__hash__ and self.unfilled:
            fill, original, empty, where = self.unfilled.pop()
            fill(original, empty, where)
        return copy

    def fill_object(self, value: object, copy: object, where: AttributePath) -> None:
        store, copy_slots = object.__setattr__, self.slot_copiers[type(value)]
        quick = copy_slots and copy_slots(value, copy, self.copy, where)
        for name, item in (
            getattr(value, "__dict__", {}) if quick else attributes_of(value)
        ).items():
            store(copy, name, item if type(item) in _shared else self.copy(item, (where, name)))

    def fill_cell(self, value: Any, copy: Any, where: AttributePath) -> None:
        if value != types.CellType():  # not empty
            copy.cell_contents = self.copy(value.cell_contents, where)

    def fill_function(self, value: Any, copy: Any, where: AttributePath) -> None:
        for name in ("__defaults__", "__kwdefaults__", "__dict__", "__qualname__"):
            setattr(copy, name, self.copy(getattr(value, name), where))

    def copy_special(self, value: Any, kind: type, where: AttributePath) -> Any:
        if kind is Surface and not value.mutable:
            return value
        if kind is np.ndarray and not value.dtype.hasobject:
            if not (view := view_of(value)):
                return value.copy()
            base, offset = view  # a view stays one
            return kind(value.shape, value.dtype, self.copy(base, where), offset, value.strides)
        if hasattr(kind, "_fields") and isinstance(value, tuple) and not hasattr(value, "__dict__"):
            fields = tuple(value)  # of a named tuple, which can be shared if they can
            if self.copy(fields, where) is fields:
                return value
        if kind is types.MethodType:
            function, owner = value.__func__, value.__self__
            if getattr(type(owner), getattr(function, "__name__", ""), None) is not function:
                function = self.copy(function, where)
            return kind(function, self.copy(owner, where))
        if kind is CachedFunction:
            function = self.copy(value.__wrapped__, where)
            fresh = functools.lru_cache(**value.cache_parameters())
            return value if function is value.__wrapped__ else fresh(function)
        if kind is weakref.ref:
            return value if value() is None else weakref.ref(self.copy(value(), where))
        try:
            recipe = copyreg.dispatch_table.get(kind, lambda value: value.__reduce_ex__(4))(value)
        except Exception:
            names = ""
            while where:
                where, names = where[0], f".{where[1]}{names}"
            raise InputError(
                f"cannot save the game's state: self{names} holds a {kind.__name__}; "
                "keep plain data there instead"
            ) from None
        return value if isinstance(recipe, str) else self.rebuild(value, where, *recipe)

    def rebuild(
        self,
        value: object,
        where: AttributePath,
        make: Callable[..., Any],
        arguments: tuple[Any, ...],
        *contents: Any,
    ) -> Any:
        """Follow the pickle protocol."""
        copy = self.copies[id(value)] = make(*self.whole(arguments, where))
        state, items, pairs = (*contents, None, None, None)[:3]
        if state is not None and hasattr(copy, "__setstate__"):
            copy.__setstate__(self.whole(state, where))
        elif state is not None:
            for part in state if type(state) is tuple else (state,):
                for name, item in (part or {}).items():
                    object.__setattr__(copy, name, self.copy(item, (where, name)))
        for item in items or ():
            copy.append(self.copy(item, where))
        for key, item in pairs or ():
            copy[self.key(key, where)] = self.copy(item, where)
        return copy


def _has_no_state(value: object) -> bool:
    is_code = isinstance(value, type | enum.Enum | types.ModuleType | NumberSystem)
    return is_code or not hasattr(value, "__dict__")
