"""A Python game's loaded code, and the save states that refer to it."""

from __future__ import annotations

import enum
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from types import ModuleType
from typing import TYPE_CHECKING, Any

from midp.emulator.python.loader import PACKAGE, GameModules
from midp.emulator.python.names import Names, variables_in
from midp.emulator.python.object_kinds import is_unchanging
from midp.emulator.python.snapshot import Snapshot, constants_of
from midp.game import Game

if TYPE_CHECKING:
    from midp.emulator.python.portable import PortableState

GlobalVariable = tuple[object, str, Any]  # a module or a class, a name in it, and the value

_DATA_PACKAGES = {
    *("array", "builtins", "collections", "itertools", "random", "types"),
    *("midp", "numpy", PACKAGE),
}
"""Where the types of a game's own data come from. A logger or a type hint is not its data."""


class GameCode:
    """A Game class, with the names and the constants of its code.

    `modules` is None if the caller gave the class. Its modules are then Python's, and every run in
    the process shares them.
    """

    def __init__(self, game: type[Game], modules: GameModules | None) -> None:
        self.game, self.modules = game, modules
        self.constants: dict[int, object] = {}
        self._as_loaded: dict[Any, dict[str, Any]] = {}  # the variables of each module and class
        if modules:
            self.names = Names()
            self._add_modules(list(modules.modules.values()))
            modules.on_import = self._add_modules
        else:
            self.names = Names.of_class(game)
            module = sys.modules.get(game.__module__)
            namespaces = [vars(module) if module else {}, dict(vars(game)), *self.names.namespaces]
            self.constants = constants_of(namespaces)

    def _add_modules(self, modules: list[ModuleType]) -> None:
        self.names.add_modules(modules)
        self.constants |= constants_of(map(vars, modules))
        for holder in self.names.objects.values():
            if _has_variables(holder) and holder not in self._as_loaded:
                self._as_loaded[holder] = dict(vars(holder))

    def variables(self) -> Iterator[GlobalVariable]:
        """The globals and class attributes of the run's own modules that may have changed."""
        for holder, as_loaded in self._as_loaded.items():
            for key in variables_in(vars(holder)):
                value = vars(holder)[key]
                if key not in as_loaded or value is not as_loaded[key] or _is_data(value, holder):
                    yield holder, key, value


def _has_variables(value: Any) -> bool:
    if issubclass(type(value), ModuleType):
        return bool(value.__name__.partition(".")[0] == PACKAGE)
    is_class = issubclass(type(value), type) and not issubclass(value, enum.Enum)
    return is_class and value.__module__.partition(".")[0] == PACKAGE


def _is_data(value: object, holder: object) -> bool:
    if is_unchanging(value) or (isinstance(holder, type) and hasattr(type(value), "__get__")):
        return False
    return type(value).__module__.partition(".")[0] in _DATA_PACKAGES


@dataclass(frozen=True, eq=False)
class PythonState:
    """A Python game's part of a save state. Whoever loads it goes on with the same `code`.

    A copy or a pickle of it is a `PortableState`, which goes on with the code of whoever loads it.
    """

    snapshot: Snapshot
    code: GameCode
    peak: int  # of the heap

    @cached_property
    def portable(self) -> PortableState:
        from midp.emulator.python.portable import PortableState

        return PortableState.of(self)

    def __deepcopy__(self, memo: object) -> PythonState | PortableState:
        return self.portable if self.code.modules else self

    def __reduce__(self) -> tuple[Any, ...]:
        return _same, (self.portable,)


def _same(state: PortableState) -> PortableState:
    return state
