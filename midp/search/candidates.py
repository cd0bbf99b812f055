"""A search in progress: the paths that still fit."""

import shlex
from collections.abc import Iterable
from typing import Any

from midp.emulator import Emulator
from midp.errors import InputError
from midp.fields.listing import is_plain
from midp.search.conditions import read_condition

MAX_ELEMENTS = 65_536  # of each array
_FEW = 2000  # With more candidates, listing every value is quicker than reading each by its path.


class Search:
    """A search among a game's values, like an emulator's RAM search. It starts with all of them."""

    def __init__(self, emulator: Emulator) -> None:
        self.values: dict[str, Any] = emulator.fields(MAX_ELEMENTS)
        """The paths that still fit, shortest first, with their values at the last step."""
        self._earlier: list[dict[str, Any]] = []

    def narrow(self, emulator: Emulator, condition: str | int | float) -> None:
        """Keep the values that fit a [condition](inspecting.md#conditions), such as 12 or "rose".

        A change is measured from the last step. A path that now leads nowhere is dropped.
        """
        test = read_condition(str(condition)).test
        listed = emulator.fields(MAX_ELEMENTS) if len(self.values) > _FEW else {}
        kept = {}
        for path, before in self.values.items():
            # A path that is no longer the shortest to its value is not listed, but still works.
            now = listed[path] if path in listed else read(emulator, path)
            if is_plain(now) and test(before, now):
                kept[path] = now
        self._earlier.append(self.values)
        self.values = kept

    def undo(self) -> bool:
        """Take back the last `narrow`. Returns False if there was none."""
        if not self._earlier:
            return False
        self.values = self._earlier.pop()
        return True


def read(emulator: Emulator, path: str) -> Any:
    """The value at a path, or None if the game has no such thing at present."""
    try:
        return emulator.peek(path)
    except InputError:
        return None


def watch_options(paths: Iterable[str]) -> str:
    """`--watch A --watch B`, quoted for a shell."""
    return " ".join(f"--watch {shlex.quote(path)}" for path in paths)
