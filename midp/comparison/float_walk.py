"""Finding, and changing, the floats in the state of a running game."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from types import FunctionType, MemberDescriptorType, ModuleType
from typing import Any

from midp.errors import InputError
from midp.physics import Ball, Table

StatePath = tuple[object, ...]
"""The attribute names, keys and indices that lead from the game object to a value."""
_MAX_DEPTH = 30
_ATOMIC_TYPES = {int, bool, str, bytes, type(None)}


class FloatWalk:
    """One walk over a game's objects, which replaces each float with `change(path, value)`."""

    def __init__(self, game: object, change: Callable[[StatePath, float], float]) -> None:
        self.values: dict[StatePath, float] = {}  # every float that was found, after the change
        self.cost = 0.0  # roughly how many objects were visited
        self._change, self._seen = change, set[int]()
        self._visit(game, ())

    def _visit(self, value: Any, path: StatePath) -> Any:
        """Return the replacement for a float or a tuple. Other objects are changed in place."""
        if type(value) is float:
            self.values[path] = self._change(path, value)
            return self.values[path]
        if len(path) > _MAX_DEPTH:
            return value
        if isinstance(value, tuple):
            changes = self._visit_items(enumerate(value), path)
            items = [changes.get(index, item) for index, item in enumerate(value)]
            return getattr(type(value), "_make", tuple)(items) if changes else value
        if id(value) not in self._seen:
            self._seen.add(id(value))
            self._visit_mutable(value, path)
        return value

    def _visit_items(self, items: Any, path: StatePath) -> dict[Any, Any]:
        """Visit (key, item) pairs, and return the items that must be replaced, by key."""
        changes = {}
        for index, (key, item) in enumerate(items):
            self.cost += 0.1
            if type(item) not in _ATOMIC_TYPES:
                self.cost += 1
                step = key if type(key) in _ATOMIC_TYPES else index  # paths must match across runs
                if (new := self._visit(item, (*path, step))) is not item:
                    changes[key] = new
        return changes

    def _visit_mutable(self, value: Any, path: StatePath) -> None:
        if isinstance(value, list | deque | dict):
            items = value.items() if isinstance(value, dict) else enumerate(value)
            for key, new in self._visit_items(items, path).items():
                value[key] = new
        elif isinstance(value, Table):
            self._visit_items(enumerate(value.balls), path)
        elif isinstance(value, FunctionType):
            self._visit_items(enumerate(value.__closure__ or ()), path)
        else:
            fields = [(name, getattr(value, name, None)) for name in _state_fields(value)]
            for name, new in self._visit_items(fields, path).items():
                with suppress(InputError):  # a ball cannot be moved into the wall that it touches
                    object.__setattr__(value, name, new)


def _state_fields(value: Any) -> list[str]:
    """The names of an object's attributes that hold the game's state, and not midp's."""
    cls = type(value)
    if isinstance(value, Ball):
        return [] if value.pocketed else ["x", "y", "vx", "vy"]
    if cls.__name__ == "cell":
        with suppress(ValueError):  # the closure's cell is empty
            return [] if value.cell_contents is None else ["cell_contents"]
    package = cls.__module__.split(".")[:2]
    internal = package[0] == "midp" and package[-1] not in ("game", "bundled")
    if internal or package == ["builtins"] or isinstance(value, type | ModuleType):
        return []
    slots = [
        name
        for base in cls.__mro__
        if base.__dict__.get("__slots__") and not base.__module__.startswith("midp.game")
        for name, member in vars(base).items()
        if isinstance(member, MemberDescriptorType)
    ]
    return [*getattr(value, "__dict__", ()), *slots]
