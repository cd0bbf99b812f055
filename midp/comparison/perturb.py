"""Finding, and changing, the floats that a running game holds."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from types import FunctionType, MemberDescriptorType, ModuleType
from typing import Any

from midp.errors import InputError
from midp.physics import Ball, Table

Path = tuple[object, ...]
_DEEPEST = 30
_NOTHING_INSIDE = {int, bool, str, bytes, type(None)}


class Floats:
    """One walk over a game. `change(path, value)` gives each float's new value.

    Afterwards `values` has them by path, and `work` is about how many objects it took.
    """

    def __init__(self, game: object, change: Callable[[Path, float], float]) -> None:
        self.values: dict[Path, float] = {}
        self.work = 0.0
        self._change, self._seen = change, set[int]()
        self._walk(game, ())

    def _walk(self, value: Any, path: Path) -> Any:
        """The value, or what should take its place."""
        if type(value) is float:
            self.values[path] = self._change(path, value)
            return self.values[path]
        if len(path) > _DEEPEST:
            return value
        if isinstance(value, tuple):
            changes = self._changes(enumerate(value), path)
            items = [changes.get(index, item) for index, item in enumerate(value)]
            return getattr(type(value), "_make", tuple)(items) if changes else value
        if id(value) not in self._seen:
            self._seen.add(id(value))
            self._walk_inside(value, path)
        return value

    def _changes(self, items: Any, path: Path) -> dict[Any, Any]:
        changes = {}
        for index, (key, item) in enumerate(items):
            self.work += 0.1
            if type(item) not in _NOTHING_INSIDE:
                self.work += 1
                step = key if type(key) in _NOTHING_INSIDE else index  # the same in every run
                if (new := self._walk(item, (*path, step))) is not item:
                    changes[key] = new
        return changes

    def _walk_inside(self, value: Any, path: Path) -> None:
        if isinstance(value, list | deque | dict):
            items = value.items() if isinstance(value, dict) else enumerate(value)
            for key, new in self._changes(items, path).items():
                value[key] = new
        elif isinstance(value, Table):
            self._changes(enumerate(value.balls), path)
        elif isinstance(value, FunctionType):
            self._changes(enumerate(value.__closure__ or ()), path)
        else:
            fields = [(name, getattr(value, name, None)) for name in _fields(value)]
            for name, new in self._changes(fields, path).items():
                with suppress(InputError):  # a ball that is against a wall
                    object.__setattr__(value, name, new)


def _fields(value: Any) -> list[str]:
    kind = type(value)
    if isinstance(value, Ball):
        return [] if value.pocketed else ["x", "y", "vx", "vy"]
    if kind.__name__ == "cell":
        with suppress(ValueError):  # an empty one
            return [] if value.cell_contents is None else ["cell_contents"]
    package = kind.__module__.split(".")[:2]
    ours = package[0] == "midp" and package[-1] not in ("game", "bundled")
    if ours or package == ["builtins"] or isinstance(value, type | ModuleType):
        return []
    slots = [
        name
        for base in kind.__mro__
        if base.__dict__.get("__slots__") and not base.__module__.startswith("midp.game")
        for name, member in vars(base).items()
        if isinstance(member, MemberDescriptorType)
    ]
    return [*getattr(value, "__dict__", ()), *slots]
