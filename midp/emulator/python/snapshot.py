"""A private copy of everything that a game can reach, for save states."""

import types
from collections.abc import Iterable
from typing import Any

from midp.emulator.python.copier import Copier
from midp.emulator.python.object_kinds import (
    fill,
    is_plain_object,
    shared_types,
)
from midp.phone import current
from midp.phone.heap import UnlimitedHeap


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
            copier = Copier(self._constants, heap, visit=True)
            self.contents = copier.whole(root), copier.visited
            """The root's copy, and each constant that it reaches with its attributes' copies."""
        finally:
            device.heap = heap

    def restore(self) -> Any:
        """A new copy of the root, charged to the current heap."""
        root, visited = Copier(self._constants, self.heap, visit=False).whole(self.contents)
        restore_constants(visited)
        return root

    def forget_constants(self) -> None:
        """From now on, `restore` leaves the constants as they are."""
        self.contents = self.contents[0], []


def restore_constants(visited: Iterable[tuple[object, dict[str, Any]]]) -> None:
    for constant, attributes in visited:
        getattr(constant, "__dict__", {}).clear()
        fill(constant, attributes)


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
            if (type(value) in shared_types and not isinstance(value, type)) or id(value) in seen:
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
            elif type(value) is object or is_plain_object(value):
                found[id(value)] = value
    return found
