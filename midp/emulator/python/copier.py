"""Deep copies of a Python game's objects.

Unlike `copy.deepcopy` this copies closures, follows chains of any length, names what it cannot
copy, and shares what never changes: numbers, text, code, classes and immutable pixels.
"""

import copyreg
import functools
import keyword
import operator
import types
import weakref
from collections.abc import Callable
from typing import Any

import numpy as np

from midp.emulator.python.object_kinds import (
    CachedFunction,
    attributes_of,
    is_immutable,
    plain_slots,
    shared_types,
    view_of,
)
from midp.errors import InputError
from midp.kernels.masks import Mask
from midp.lcdui.raster.surface import CommandPart, Surface
from midp.phone import Heap, current
from midp.phone.heap import Charge

AttributePath = tuple[Any, ...]  # (the owner's path, the attribute's name); () for the root


class Copier:
    """Makes one deep copy, which shares `constants` with the original.

    With `visit`, it lists those that it meets in `visited`, each with a copy of its attributes.
    Mutable objects are made empty and filled later, which handles cycles and long chains.
    """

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
        if kind in shared_types:
            return value
        if kind is tuple and shared_types.issuperset(map(type, value)):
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
        elif is_immutable(value):
            shared_types.add(kind)
            return value
        elif (slots := plain_slots(kind)) is not None:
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
        copy[:] = [item if type(item) in shared_types else self.copy(item, where) for item in value]

    def fill_dict(self, value: dict[Any, Any], copy: dict[Any, Any], where: AttributePath) -> None:
        for key, item in value.items():
            copy[key if type(key) in shared_types else self.key(key, where)] = self.copy(
                item, where
            )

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
            store(
                copy, name, item if type(item) in shared_types else self.copy(item, (where, name))
            )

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
    scope: dict[str, Any] = {"shared": shared_types}
    exec("\n".join(lines), scope)
    return scope["copy_slots"]
