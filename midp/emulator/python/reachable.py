"""Finding the images and layers that a Python game can reach.

Following every reference would lead from any function, through its globals, to the whole process
and so to the caller's variables. So code leads only to the globals that it names, and the code of
midp and of the standard library leads nowhere.
"""

import dis
import functools
import gc
import sys
from collections.abc import Iterable, Iterator
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

import numpy as np

from midp.arithmetic import Fixed
from midp.arithmetic.system import Placeholder
from midp.lcdui import Font
from midp.lcdui.raster.surface import Surface
from midp.phone import Device
from midp.phone.heap import Charge, Heap

_PLAIN = frozenset({int, float, bool, str, bytes, type(None)})
_DEAD_ENDS = (Device, Fixed, Placeholder, Font, Surface)
_NOT_THE_GAME = sys.stdlib_module_names | {"midp", "numpy", "numba"}


def reachable_charges(roots: Iterable[Any], heap: Heap) -> list[Charge]:
    """The charges to `heap` of whatever can be reached from some objects and stack frames."""
    charges, level = [], list(roots)
    seen: dict[int, Any] = {id(heap): heap}  # holding them keeps their ids from being reused
    while level:
        holders: list[Any] = []
        named: list[Any] = []
        for item in level:
            if type(item) in _PLAIN or id(item) in seen:
                continue
            seen[id(item)] = item
            kind = type(item)  # not isinstance, which a proxy object can answer with its own code
            if kind is Charge:
                charges.append(item)
            elif issubclass(kind, (type, ModuleType, FunctionType, FrameType, np.ndarray)):
                named += _held_by(item)
            elif not issubclass(kind, _DEAD_ENDS):
                holders.append(item)
        level = gc.get_referents(*holders) + named
    return [charge for charge in charges if charge.heap is heap]


def _held_by(item: Any) -> Iterable[Any]:
    """References from the kinds of object for which `gc.get_referents` is too broad, or empty."""
    if isinstance(item, np.ndarray):
        return [item.base, item.tolist()] if item.dtype.hasobject else ()
    if isinstance(item, type):
        return [*vars(item).values(), *item.__bases__] if is_game_code(item.__module__) else ()
    if isinstance(item, ModuleType):
        return _variables(vars(item))
    if isinstance(item, FrameType):
        variables = () if item.f_locals is item.f_globals else item.f_locals.values()
        return [*variables, *_globals_named(item.f_code, item.f_globals)]
    own = item.__closure__, item.__defaults__, item.__kwdefaults__, vars(item)
    return [*own, *_globals_named(item.__code__, item.__globals__)]


def is_game_code(module: object) -> bool:
    return str(module).partition(".")[0] not in _NOT_THE_GAME


def _variables(namespace: dict[str, Any]) -> list[Any]:
    """All of a module's globals, but not the modules that it imports nor Python's own entries."""
    if not is_game_code(namespace.get("__name__")):
        return []
    own = (value for name, value in namespace.items() if not name[:2] == name[-2:] == "__")
    return [value for value in own if not issubclass(type(value), ModuleType)]


def _globals_named(code: CodeType, namespace: dict[str, Any]) -> Iterator[Any]:
    """The globals that the code uses. For a module, only the attributes that the code names."""
    if not is_game_code(namespace.get("__name__")):
        return
    global_names, imported, all_names = _names(code)
    if "globals" in global_names:
        yield from _variables(namespace)
    pending, modules = [namespace.get(name) for name in global_names], set()
    pending += map(sys.modules.get, imported)
    while pending:
        value = pending.pop()
        if not issubclass(type(value), ModuleType):
            yield value
        elif value not in modules and is_game_code(vars(value).get("__name__")):
            modules.add(value)
            pending += map(vars(value).get, all_names)


@functools.lru_cache(maxsize=4096)
def _names(code: CodeType) -> tuple[set[str], set[str], set[str]]:
    """Of a function and those inside it: the globals used, the modules imported, and all names."""
    instructions = list(dis.get_instructions(code))
    found = (
        {it.argval for it in instructions if it.opname.endswith("_GLOBAL")},
        {it.argval for it in instructions if it.opname == "IMPORT_NAME"},
        set(code.co_names),
    )
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            for names, more in zip(found, _names(inner), strict=True):
                names |= more
    return found
