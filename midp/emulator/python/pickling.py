"""Pickling a Python game's objects: whatever a save state can hold, and classes by value."""

import functools
import io
import marshal
import pickle
import sys
import weakref
from collections.abc import Callable, Mapping
from types import CellType, CodeType, FunctionType, MethodType
from typing import Any

import cloudpickle
import numpy as np

from midp.emulator.python.object_kinds import (
    CachedFunction,
    attributes_of,
    fill,
    is_plain_object,
    is_unchanging,
    view_of,
)
from midp.errors import InputError
from midp.lcdui import Font
from midp.lcdui.font import font_recipe
from midp.phone.heap import Charge, Heap, UnlimitedHeap

_FUNCTION_STATE = ("__defaults__", "__kwdefaults__", "__dict__", "__qualname__", "__module__")


class GamePickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Adds to cloudpickle: shared closure cells, numpy views, weak references and fonts.

    `heap` is the one whose charges are the game's. `names` has the ids of the globals that the
    reader will supply. With `flat`, objects are written empty and filled afterwards, so that a
    chain of any length fits Python's stack.
    """

    def __init__(
        self,
        file: io.BytesIO,
        heap: Heap | None = None,
        names: Mapping[int, int] | None = None,
        flat: bool = False,
    ) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._heap, self._names, self._flat = heap, names or {}, flat
        self._unfilled: list[object] = []

    def write(self, root: object) -> None:
        """Write what `read` reads."""
        self.dump(root)
        while self._unfilled:
            batch, self._unfilled = self._unfilled, []
            self.dump([(value, attributes_of(value)) for value in batch])
        self.dump(None)

    def reducer_override(self, value: Any) -> Any:
        kind = type(value)
        if kind is Charge and value.heap is not self._heap:
            return Charge, (UnlimitedHeap(), value.size)
        if kind is FunctionType and self._keeps_globals(value):
            state = {name: getattr(value, name) for name in _FUNCTION_STATE}
            parts = value.__code__, self._globals_of(value), value.__name__, value.__closure__
            return _function, parts, state, None, None, fill
        if reducer := _REDUCERS.get(kind):
            return reducer(value)
        if issubclass(kind, type):
            return _untracked(super().reducer_override(value))
        if is_plain_object(value) and not (is_unchanging(value) or kind in self.dispatch_table):
            return self._reduce_object(value)
        return super().reducer_override(value)

    def _keeps_globals(self, function: FunctionType) -> bool:
        """Whether it is a closure or a lambda, whose globals the reader has too."""
        if id(function.__globals__) in self._names:
            return True
        module = sys.modules.get(name := function.__globals__.get("__name__", ""))
        is_module = name != "__main__" and getattr(module, "__dict__", 0) is function.__globals__
        return self._heap is not None and is_module and "<" in function.__qualname__

    def _globals_of(self, function: FunctionType) -> Any:
        namespace = function.__globals__
        return namespace if id(namespace) in self._names else sys.modules[namespace["__name__"]]

    def _reduce_object(self, value: object) -> tuple[Any, ...]:
        """One that is hashed by value gets its simple attributes first, for sets in cycles."""
        kind, attributes = type(value), attributes_of(value)
        if kind.__hash__ not in (object.__hash__, None):
            simple = {name: item for name, item in attributes.items() if is_unchanging(item)}
            return _object, (kind, simple), attributes, None, None, fill
        if self._flat:
            self._unfilled.append(value)
            return _object, (kind, {})
        return _object, (kind, {}), attributes, None, None, fill


def pickled(root: object, new_pickler: Callable[[io.BytesIO, bool], GamePickler]) -> bytes:
    """`new_pickler` takes the file and `flat`. Raises InputError if `root` cannot be pickled."""
    failure: BaseException | None = None
    for flat in (False, True):
        file = io.BytesIO()
        try:
            new_pickler(file, flat).write(root)
        except (pickle.PicklingError, TypeError, ValueError, AttributeError) as error:
            failure = error
            if not isinstance(error.__cause__, RecursionError):
                break
        else:
            return file.getvalue()
    raise InputError(f"cannot copy the game: {failure}")


def read(unpickler: pickle.Unpickler) -> Any:
    root = unpickler.load()
    while (batch := unpickler.load()) is not None:
        for value, attributes in batch:
            fill(value, attributes)
    return root


def _object(kind: type, attributes: Mapping[str, Any]) -> object:
    value: object = object.__new__(kind)
    fill(value, attributes)
    return value


def _function(code: CodeType, namespace: Any, name: str, closure: Any) -> FunctionType:
    variables = namespace if isinstance(namespace, dict) else vars(namespace)
    return FunctionType(code, variables, name, None, closure)


def _untracked(recipe: Any) -> Any:
    """A class by value, without the id by which cloudpickle would find and rewrite the original."""
    if recipe is NotImplemented or len(recipe) == 2:
        return recipe
    return recipe[0], (*recipe[1][:-2], None, None), *recipe[2:]


def _reduce_cell(cell: CellType) -> tuple[Any, ...]:
    try:
        return CellType, (), {"cell_contents": cell.cell_contents}, None, None, fill
    except ValueError:  # it is empty
        return CellType, ()


def _reduce_array(array: Any) -> Any:
    if array.dtype.hasobject or not array.nbytes:
        return NotImplemented
    if view := view_of(array):
        return np.ndarray, (array.shape, array.dtype, *view, array.strides)
    return _array, (array.tobytes(), array.dtype, array.shape)


def _array(data: bytes, dtype: Any, shape: tuple[int, ...]) -> Any:
    return np.frombuffer(data, dtype).reshape(shape).copy()


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def _reduce_cached(cached: Any) -> Any:
    """One that can be imported is. Any other starts with an empty cache."""
    if is_imported(cached) and cached.__module__ != "__main__":
        return NotImplemented
    return _cached, (cached.__wrapped__, cached.cache_parameters())


def is_imported(value: Any) -> bool:
    """Whether a class or a function is where its module and its name say."""
    found: Any = sys.modules.get(value.__module__)
    for name in value.__qualname__.split("."):
        found = getattr(found, name, None)
    return found is value


def _reduce_method(method: MethodType) -> tuple[Any, ...]:
    """A class method goes by name, or cloudpickle would copy its code and its globals."""
    owner, name = method.__self__, getattr(method, "__name__", "")
    is_by_name = isinstance(owner, type) and is_imported(owner) and owner.__module__ != "__main__"
    if is_by_name and getattr(owner, name, None) == method:
        return getattr, (owner, name)
    return MethodType, (method.__func__, owner)


def _reference(target: object) -> weakref.ref[Any]:
    return weakref.ref(set() if target is None else target)


_REDUCERS: dict[type, Callable[[Any], Any]] = {
    CellType: _reduce_cell,
    CodeType: lambda code: (marshal.loads, (marshal.dumps(code),)),  # which keeps its file's name
    Font: font_recipe,
    MethodType: _reduce_method,
    np.ndarray: _reduce_array,
    weakref.ref: lambda reference: (_reference, (reference(),)),
    CachedFunction: _reduce_cached,
}
