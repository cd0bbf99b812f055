"""Finding the floats that a Python game still computes with while it runs in fixed point.

Such lines give the same results on both sides, so a comparison would pass them untested. A line is named
if it is executed and converts a fixed-point number to a float, as `math.sin` and numpy do, or makes
a float according to `midp check`, or reads a float from the game's state or its globals.

What only shows the game (`paint` and `watch`) is exempt. So is what runs only before the first
frame, such as a computed table, unless some other line is named.
"""

import inspect
import os
import re
import sys
from contextlib import suppress
from types import FrameType
from typing import Any

from midp.arithmetic import Fixed, FixedSystem, number_system
from midp.comparison.float_uses import lines_reading_floats, names_of_floats
from midp.comparison.result import Rows
from midp.comparison.runs import Run
from midp.comparison.source_location import NOWHERE, SourceLocation
from midp.errors import InputError
from midp.lint import check_game
from midp.lint.check import ALLOW

_CONVERTED = "a fixed-point number is converted to a float"
_FORMATS_A_FLOAT = re.compile(r"""%[-+ #0-9.]*[efg].*["']\s*%""")


class LeakDetector:
    """Watches the last fixed-point run that it is given, which must have a system of its own."""

    def __init__(self) -> None:
        self._run: Run | None = None
        self._found: dict[SourceLocation, dict[str, Any]] = {}
        self._while_loading: dict[SourceLocation, dict[str, Any]] = {}
        self._exempt: dict[SourceLocation, bool] = {}
        self._names: set[str] = set()  # those under which the state has had floats

    def watch(self, run: Run) -> None:
        """Call this before the run starts."""
        if not isinstance(run.numbers, FixedSystem):
            return
        self._run, locator, one = run, run.locator, run.numbers.one

        def to_float(number: Fixed) -> float:
            frame = sys._getframe(1)
            if locator.is_game_code(frame) or not str(frame.f_globals.get("__name__")).startswith(
                "midp."
            ):
                self._note(run, frame, _CONVERTED)
            return number.raw / one

        run.numbers.number.__float__ = to_float  # type: ignore[method-assign]

    def _note(self, run: Run, frame: FrameType, example: str) -> None:
        location = run.locator.find(frame)
        if location not in self._exempt:
            self._exempt[location] = location is NOWHERE or _is_deliberate(location.source())
        if location in self._found or self._exempt[location] or run.locator.is_painting(frame):
            return
        row = {"where": location.where, "frame": run.runner.device.frame, "example": example}
        found = self._found if run.has_started else self._while_loading
        found.setdefault(location, row | {"source": location.source()})

    def after_frame(self, frame: int) -> None:
        """Look for floats in the state. Walking it is slow, so that is done ever less often."""
        if self._run and frame & (frame - 1) == 0:
            self._names |= names_of_floats(self._run.runner.backend.game)

    def findings(self) -> Rows:
        """The result's `floats`. If the game has any floats at all, it is played once more."""
        run = self._run
        if run is None or not (frames := run.runner.device.frame):
            return []
        self._names |= names_of_floats(run.runner.backend.game)
        if (suspects := _float_lines(run)) or self._names:
            self._execute(Run(run.setup, number_system(run.numbers.name)), frames, suspects)
        found = self._while_loading | self._found if self._found else {}
        return [found[location] for location in sorted(found, key=lambda it: it.order)]

    def _execute(self, run: Run, frames: int, suspects: dict[str, dict[int, str]]) -> None:
        """Play the game, and note the executed lines that are `suspects` or that read floats."""
        by_code: dict[int, dict[int, str]] = {}  # The locator keeps the code objects alive.

        def on_call(frame: FrameType, event: str, argument: object) -> Any:
            if not run.locator.is_game_code(frame):
                return None
            if (key := id(frame.f_code)) not in by_code:
                reading = lines_reading_floats(frame, self._names) if run.has_started else {}
                by_code[key] = reading | suspects.get(
                    os.path.realpath(frame.f_code.co_filename), {}
                )
            return on_line if by_code[key] else None

        def on_line(frame: FrameType, event: str, argument: object) -> Any:
            if event == "line" and (
                problem := by_code.get(id(frame.f_code), {}).get(frame.f_lineno)
            ):
                self._note(run, frame, problem)
            return on_line

        previous = sys.gettrace()
        sys.settrace(on_call)
        try:
            run.start()
            by_code.clear()
            for _ in range(frames):
                run.step()
        finally:
            sys.settrace(previous)


def _is_deliberate(source: str) -> bool:
    """Whether a line says that it wants floats, or only formats them with `%`."""
    return ALLOW in source or "from_float" in source or bool(_FORMATS_A_FLOAT.search(source))


def _float_lines(run: Run) -> dict[str, dict[int, str]]:
    """What `midp check` says of the lines that make floats, by real path and line number."""
    game, found = run.setup.game, dict[str, dict[int, str]]()
    with suppress(InputError, OSError, TypeError):  # a class that was typed in has no file
        for where, message in check_game(inspect.getfile(game) if isinstance(game, type) else game):
            path, _, line = where.rpartition(":")
            if "float" in message:
                found.setdefault(os.path.realpath(path), {}).setdefault(int(line), message)
    return found
