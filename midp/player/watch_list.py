"""The values in the watch panel, and how a game's paths and values are written in the window."""

import reprlib
from collections import deque
from collections.abc import Mapping
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from midp.emulator import Emulator, runner_of

_MAX_CHARACTERS = 200  # of a value's text, which is more than a panel can show
_MAX_ITEMS = 20


class Row(NamedTuple):
    """A line of a list of values."""

    name: str
    text: str
    changed: bool = False


def value_text(value: Any, depth: int = 2) -> str:
    """A value as it would be typed. The work does not grow with the value's size."""
    if isinstance(value, np.generic) or (isinstance(value, np.ndarray) and not value.ndim):
        value = value.item()
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, str):
        return f'"{value[:_MAX_CHARACTERS]}"'
    if isinstance(value, bytes | bytearray):
        return reprlib.repr(bytes(value[:_MAX_CHARACTERS]))
    if isinstance(value, int) and value.bit_length() > 3 * _MAX_CHARACTERS:
        return f"<{value.bit_length()} bits>"
    if not isinstance(value, Mapping | list | tuple | deque | set | frozenset | np.ndarray):
        return str(value)[:_MAX_CHARACTERS]
    items = list(islice(value, _MAX_ITEMS if depth else 0))
    if isinstance(value, Mapping):
        texts = [f"{value_text(key, 0)}: {value_text(value[key], depth - 1)}" for key in items]
    else:
        texts = [value_text(item, depth - 1) for item in items]
    text = ", ".join(texts + ["…"] * (len(value) > len(items)))[:_MAX_CHARACTERS]
    return f"{{{text}}}" if isinstance(value, Mapping) else f"[{text}]"


class WatchList:
    """The run's watched values, and the paths that the user has picked in a search.

    Picked paths are only shown. They are not hashed, so the recording does not depend on them.
    """

    def __init__(self, emulator: Emulator) -> None:
        self.picked: list[str] = []
        self._watched: dict[str, Any] | None = None
        self.attach(emulator)
        self.shown = bool(self.paths)

    def attach(self, emulator: Emulator) -> None:
        self._emulator, self._watched = emulator, None

    def frame_completed(self) -> None:
        self._watched = runner_of(self._emulator).watched

    def invalidate(self) -> None:
        """Call when the game's values have changed without a frame being run."""
        self._watched = None

    @property
    def paths(self) -> list[str]:
        """The run's `watch`, then the picked paths. A Python game's own names are not paths."""
        recorded = runner_of(self._emulator).recording.header.watch
        return list(dict.fromkeys([*recorded, *self.picked]))

    def toggle(self, path: str) -> None:
        if path in self.picked:
            self.picked.remove(path)
        else:
            self.picked.append(path)
            self.shown = True

    def rows(self) -> list[Row]:
        """A row for each of `paths`, then for each of a Python game's own watched values."""
        if self._watched is None:
            try:
                self._watched = self._emulator.watch()
            except Exception:  # A game's `watch` may use what its first `tick` sets.
                self._watched = {}
        paths = self.paths
        own = [(str(name), value) for name, value in self._watched.items() if name not in paths]
        values = [(path, self.read(path)) for path in paths] + own
        return [Row(name, value_text(value)) for name, value in values]

    def read(self, path: str) -> Any:
        """The value at a path now, or None if there is none."""
        runner = runner_of(self._emulator)
        if self._watched and path in runner.recording.header.watch:
            return self._watched[path]
        return runner.peek_or_none(path)
