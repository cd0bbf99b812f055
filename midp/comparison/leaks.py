"""Finding the floats that a Python game still computes with while it runs in fixed point.

Such lines give the same results on both sides, so a comparison would pass them untested. There are
three kinds of evidence: a fixed-point number is converted to a float, as `math.sin` and numpy do; a
line that `midp check` objects to is executed; or a float in the game's state changes.

What only shows the game (`paint` and `watch`) is exempt. So is what runs only before the first
frame, such as a computed table, unless there is other evidence.
"""

import inspect
import os
import re
import sys
from contextlib import suppress
from types import FrameType
from typing import Any

from midp.arithmetic import Fixed, FixedSystem, number_system
from midp.comparison.float_walk import FloatWalk, StatePath
from midp.comparison.result import Rows
from midp.comparison.runs import Run
from midp.comparison.source_location import NOWHERE, SourceLocation
from midp.errors import InputError
from midp.lint import check_game
from midp.lint.check import ALLOW

_CONVERTED = "a fixed-point number is converted to a float"
_MAX_NAMED_VALUES = 4
_FORMATS_A_FLOAT = re.compile(r"""%[-+ #0-9.]*[efg].*["']\s*%""")


class LeakDetector:
    """Watches the last fixed-point run that it is given, which must have a system of its own."""

    def __init__(self) -> None:
        self._run: Run | None = None
        self._found: dict[SourceLocation, dict[str, Any]] = {}
        self._while_loading: dict[SourceLocation, dict[str, Any]] = {}
        self._exempt: dict[SourceLocation, bool] = {}
        self._state: dict[StatePath, float] = {}
        self._changing: dict[StatePath, int] = {}  # the frame by which each float had changed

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
        """Look for floats that change. Walking the state is slow, so it is done ever less often."""
        if self._run and frame & (frame - 1) == 0:
            self._walk(self._run, frame)

    def _walk(self, run: Run, frame: int) -> None:
        state = FloatWalk(run.runner.backend.game, lambda path, value: value).values
        for path, value in state.items():
            if self._state.get(path, value) != value and value == value:
                self._changing.setdefault(path, frame)
        self._state = state

    def findings(self) -> Rows:
        """The result's `floats`. If `midp check` names any lines, the game is played once more."""
        run = self._run
        if run is None or not (frames := run.runner.device.frame):
            return []
        self._walk(run, frames - 1)
        if suspects := _float_lines(run):
            self._execute(Run(run.setup, number_system(run.numbers.name)), frames, suspects)
        if not self._found and not self._changing:
            return []
        found = self._while_loading | self._found
        rows = [found[location] for location in sorted(found, key=lambda it: it.order)]
        return rows or self._unexplained(run)

    def _execute(self, run: Run, frames: int, suspects: dict[str, dict[int, str]]) -> None:
        """Play the game, and note those of the `suspects` that are executed."""
        by_file: dict[str, dict[int, str]] = {}

        def on_call(frame: FrameType, event: str, argument: object) -> Any:
            name = frame.f_code.co_filename
            if name not in by_file:
                by_file[name] = suspects.get(os.path.realpath(name), {})
            return on_line if by_file[name] else None

        def on_line(frame: FrameType, event: str, argument: object) -> Any:
            if event == "line" and (
                problem := by_file[frame.f_code.co_filename].get(frame.f_lineno)
            ):
                self._note(run, frame, problem)
            return on_line

        previous = sys.gettrace()
        sys.settrace(on_call)
        try:
            run.start()
            for _ in range(frames):
                run.step()
        finally:
            sys.settrace(previous)

    def _unexplained(self, run: Run) -> Rows:
        """A row for floats that change, although no line is seen to make them."""
        names = [".".join(["self", *map(str, path)]) for path in self._changing]
        example = f"floats change in {', '.join(names[:_MAX_NAMED_VALUES])}"
        where, frame = run.runner.backend.name, min(self._changing.values())
        return [{"where": where, "frame": frame, "example": example, "source": ""}]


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
