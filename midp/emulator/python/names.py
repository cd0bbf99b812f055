"""Naming a game's classes, functions and constants, alike in every process that loads the game.

`pickle` finds a class by importing its module, but each run has modules of its own, and a lambda
or `KINDS[2]` cannot be imported at all. So a name here is a hash of the route to the object, taken
before the game has had a chance to change anything.
"""

import dis
import enum
import functools
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from types import CodeType, FunctionType, ModuleType
from typing import Any

import xxhash

from midp.arithmetic import Fixed
from midp.arithmetic.system import Placeholder
from midp.emulator.python.object_kinds import CachedFunction, attributes_of, is_plain_object
from midp.emulator.python.reachable import is_game_code

_Route = tuple[int, object, Any]  # the holder's name, the key in the holder, and the value
_TOP = 0  # the holder of the roots
_LEAVES = (type(None), int, float, str, bytes, Fixed, Placeholder)
_CONTAINERS = (list, tuple, set, frozenset, dict)


def _name(holder: int, key: object) -> int:
    return xxhash.xxh3_64_intdigest(ascii((holder, key)).encode())


def _module_key(namespace: Mapping[str, Any]) -> str:
    """A script has another name in the processes that `multiprocessing` starts."""
    name = str(namespace.get("__name__"))
    return "__main__" if name == "__mp_main__" else name


class Names:
    """The names of the objects that can be reached from a game's modules, or from its class."""

    def __init__(self, modules: Iterable[str] = ()) -> None:
        """Other code is followed only if it is not an installed package's, or is in `modules`."""
        self.objects: dict[int, Any] = {}  # by each of their names
        self.by_id: dict[int, int] = {}  # the first name of each
        self.namespaces: list[dict[str, Any]] = []
        """The modules that were met. Of one that only functions led to, the globals they use."""
        self._own = set(modules)
        self._seen: dict[int, Any] = {}  # holding them keeps their ids from being reused
        self._follows_globals = False
        self._assigned: set[tuple[str, str]] = set()  # by `global` statements: module and variable

    def add_modules(self, modules: Iterable[ModuleType]) -> None:
        modules = list(modules)
        self._own.update(module.__name__ for module in modules)
        self._walk((_TOP, module.__name__, module) for module in modules)

    @classmethod
    def of_class(cls, game: type) -> "Names":
        """Only what the class's code uses, since a notebook's other variables stay behind.

        An earlier run may have left anything in a global that the game assigns. So if there are
        any, a second walk leaves them out.
        """
        assigned: set[tuple[str, str]] = set()
        while True:
            names = cls([game.__module__])
            names._follows_globals, names._assigned = True, set(assigned)
            names._walk([(_TOP, "", game)])
            if names._assigned == assigned:
                return names
            assigned = names._assigned

    def reaches(self, value: object) -> bool:
        """Whether the code's globals and classes held this object when they were loaded."""
        return id(value) in self._seen

    def _walk(self, roots: Iterable[_Route]) -> None:
        pending = deque(roots)
        while pending:
            holder, key, value = pending.popleft()
            if _is_leaf(type(value)):
                continue
            name = _name(holder, key)
            if type(value) not in _CONTAINERS:
                self._give(name, value)
            if id(value) not in self._seen:
                self._seen[id(value)] = value
                pending.extend(self._routes_from(name, value))

    def _give(self, name: int, value: object) -> None:
        self.objects.setdefault(name, value)
        if self.objects[name] is value:
            self.by_id.setdefault(id(value), name)

    def _routes_from(self, name: int, value: Any) -> Iterator[_Route]:
        kind = type(value)
        if issubclass(kind, ModuleType):
            if self._is_own(value.__name__):
                self.namespaces.append(vars(value))
                yield from self._globals(vars(value), variables_in(vars(value)))
        elif kind is FunctionType:
            yield from ((name, *item) for item in _held_by_function(value))
            if self._follows_globals and self._is_own(value.__globals__.get("__name__")):
                yield from self._globals_used(value)
        elif issubclass(kind, type):
            if self._is_own(value.__module__):
                members = {key: it for key, it in vars(value).items() if _is_member(key, it)}
                yield from ((name, key, members[key]) for key in sorted(members))
                yield from ((name, *item) for item in enumerate(value.__bases__))
        else:
            yield from ((name, *item) for item in self._parts(value, kind))

    def _parts(self, value: Any, kind: type) -> Iterable[tuple[object, Any]]:
        if issubclass(kind, list | tuple):
            return () if all(map(_is_leaf, set(map(type, value)))) else enumerate(value)
        if issubclass(kind, dict):
            return enumerate(part for item in value.items() for part in item)
        if issubclass(kind, set | frozenset):
            return _by_attributes(value)
        if issubclass(kind, staticmethod | classmethod | CachedFunction):
            return [("", value.__wrapped__)]
        if is_plain_object(value) and self._is_own(kind.__module__):
            return [("__class__", kind), *attributes_of(value).items()]
        return ()

    def _globals(self, namespace: dict[str, Any], keys: Iterable[str]) -> Iterator[_Route]:
        module = _module_key(namespace)
        holder = _name(_TOP, ("globals", module))
        self._give(holder, namespace)
        for key in keys:
            if (module, key) not in self._assigned:
                yield holder, key, namespace[key]

    def _globals_used(self, function: FunctionType) -> Iterator[_Route]:
        namespace, (read, assigned) = function.__globals__, _globals_in(function.__code__)
        self._assigned.update((_module_key(namespace), key) for key in assigned)
        used = {key: namespace[key] for key in sorted(read) if key in namespace}
        self.namespaces.append(used | {"__name__": namespace.get("__name__")})
        return self._globals(namespace, used)

    def _is_own(self, module: object) -> bool:
        if module in self._own:
            return True
        file = str(getattr(sys.modules.get(str(module)), "__file__", ""))
        return self._follows_globals and is_game_code(module) and "-packages" not in file


def variables_in(namespace: Mapping[str, Any]) -> list[str]:
    """The names in a module or a class, without Python's own."""
    return [key for key in namespace if not key.startswith("__")]


def _is_member(key: str, value: object) -> bool:
    """An Enum's private tables are left out: they gain entries as its flags are combined."""
    return isinstance(value, FunctionType) or not (key.startswith("_") and key.endswith("_"))


def _is_leaf(kind: type) -> bool:
    """Numbers and text need no names."""
    return issubclass(kind, _LEAVES) and not issubclass(kind, enum.Enum)


def _held_by_function(function: FunctionType) -> Iterator[tuple[object, Any]]:
    yield from vars(function).items()
    yield "defaults", (function.__defaults__, function.__kwdefaults__)
    for index, cell in enumerate(function.__closure__ or ()):
        try:
            yield index, cell.cell_contents
        except ValueError:  # it is empty
            continue


def _by_attributes(members: Iterable[Any]) -> Iterator[tuple[object, Any]]:
    """A set's order differs between processes, so its objects go by their numbers and text."""
    for member in members:
        if isinstance(member, type | FunctionType):
            yield member.__qualname__, member
        elif is_plain_object(member):
            values = [it for it in attributes_of(member).values() if isinstance(it, int | str)]
            yield (type(member).__qualname__, values), member


@functools.lru_cache(maxsize=4096)
def _globals_in(code: CodeType) -> tuple[frozenset[str], frozenset[str]]:
    """The globals that a function and those inside it read, and those that they assign."""
    instructions = list(dis.get_instructions(code))
    read = {it.argval for it in instructions if it.opname == "LOAD_GLOBAL"}
    assigned = {it.argval for it in instructions if it.opname == "STORE_GLOBAL"}
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            read |= _globals_in(inner)[0]
            assigned |= _globals_in(inner)[1]
    return frozenset(read), frozenset(assigned)
