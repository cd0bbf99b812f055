"""A search in progress: the paths that still fit."""

import shlex
from collections.abc import Collection, Iterable
from typing import Any

from midp.emulator import Emulator, runner_of
from midp.fields.listing import is_plain
from midp.search.conditions import read_condition

MAX_ELEMENTS = 65_536  # of each array
_FEW = 2000  # With more candidates, listing every value is quicker than reading each by its path.


class Search:
    """A search among a game's values, like an emulator's RAM search. It starts with all of them."""

    def __init__(self, emulator: Emulator) -> None:
        self.values: dict[str, Any] = all_values(emulator)
        """The paths that still fit, shortest first, with their values at the last step."""
        self._earlier: list[dict[str, Any]] = []

    def narrow(self, emulator: Emulator, condition: str | int | float) -> None:
        """Keep the values that fit a [condition](inspecting.md#conditions), such as 12 or "rose".

        A change is measured from the last step. A path that now leads nowhere is dropped.
        """
        kept = fitting(self.values, values_at(emulator, self.values), str(condition))
        self._earlier.append(self.values)
        self.values = kept

    def undo(self) -> bool:
        """Take back the last `narrow`. Returns False if there was none."""
        if not self._earlier:
            return False
        self.values = self._earlier.pop()
        return True


def all_values(emulator: Emulator) -> dict[str, Any]:
    return emulator.fields(MAX_ELEMENTS)


def values_at(emulator: Emulator, paths: Collection[str]) -> dict[str, Any]:
    """The value that each path has now, or None."""
    listed = all_values(emulator) if len(paths) > _FEW else {}
    peek = runner_of(emulator).peek_or_none
    # A path that is no longer the shortest to its value is not listed, but still works.
    return {path: listed[path] if path in listed else peek(path) for path in paths}


def fitting(before: dict[str, Any], now: dict[str, Any], condition: str) -> dict[str, Any]:
    """Those of the values `now` that fit a condition. `before` has the same paths."""
    test = read_condition(condition).test
    return {path: it for path, it in now.items() if is_plain(it) and test(before[path], it)}


def watch_options(paths: Iterable[str]) -> str:
    """`--watch A --watch B`, quoted for a shell."""
    return " ".join(f"--watch {shlex.quote(path)}" for path in paths)
