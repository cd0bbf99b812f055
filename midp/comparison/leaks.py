"""Finding the floats that a Python game still computes with while it runs in fixed point.

Such lines give the same results on both sides, so a comparison would pass them untested. A line is
named if it is executed and converts a fixed-point number to a float, as `math.sin` and numpy do, or
makes a float according to `midp check`, or reads a variable, attribute or item that holds one.

What only shows the game (`paint` and `watch`) is exempt, unless it assigns to an attribute. So is
what runs only before the first frame, such as a computed table, unless some other line is named.
"""

import inspect
import os
import re
import sys
from collections import Counter
from contextlib import suppress
from functools import cache
from types import FrameType
from typing import Any

from midp.arithmetic import Fixed, FixedSystem, number_system
from midp.comparison.float_uses import CodeLines, holds_floats
from midp.comparison.result import Rows
from midp.comparison.runs import Run, Setup
from midp.comparison.source_location import NOWHERE, SourceLocation
from midp.errors import InputError
from midp.lint import check_game
from midp.lint.check import ALLOW

_CONVERTED = "a fixed-point number is converted to a float"
_DELIBERATE = re.compile(rf"""{ALLOW}|from_float|%[-+ #0-9.]*[efg].*["']\s*%|{{float\(""")
"""A line that says that it wants floats, or that only formats one as text."""
_INFINITY = re.compile(r"\binf(inity)?\b", re.IGNORECASE)
_ALWAYS_EXAMINED, _SAMPLING_STRIDE = 100, 17
"""Examining what a line reads is slow, so after its first executions only some are."""


class LeakDetector:
    """Watches the last fixed-point run that it is given, which must have a system of its own."""

    def __init__(self) -> None:
        self._run: Run | None = None
        self._found: dict[SourceLocation, dict[str, Any]] = {}
        self._while_loading: dict[SourceLocation, dict[str, Any]] = {}
        self._holds_floats = False  # whether the game's state has been seen to
        self._source = cache(SourceLocation.source)
        self._lines_of = cache(CodeLines)

    def watch(self, run: Run) -> None:
        """Call this before the run starts."""
        if not isinstance(run.numbers, FixedSystem):
            return
        self._run, locator, one = run, run.locator, run.numbers.one

        def to_float(number: Fixed) -> float:
            frame = sys._getframe(1)
            is_midp = str(frame.f_globals.get("__name__")).startswith("midp.")
            if locator.is_game_code(frame) or not is_midp:
                self._note(run, frame, _CONVERTED)
            return number.raw / one

        run.numbers.number.__float__ = to_float  # type: ignore[method-assign]

    def play_if_unwatched(self, setup: Setup, frames: int) -> None:
        """For a sweep of two float runs: the game must be seen in fixed point too."""
        for name in () if self._run else ("q16.16", "q24.8"):
            self.watch(run := Run(setup, FixedSystem(name)))
            run.start()
            for frame in range(frames):
                run.step()
                self.after_frame(frame)
            if not run.crash:
                break

    def _note(self, run: Run, frame: FrameType, example: str) -> None:
        location = run.locator.find(frame)
        if (
            location is NOWHERE
            or location in self._found
            or _DELIBERATE.search(self._source(location))
        ):
            return
        if (
            run.locator.is_painting(frame)
            and frame.f_lineno not in self._lines_of(frame.f_code).storing
        ):
            return
        row = {"where": location.where, "frame": run.runner.device.frame, "example": example}
        found = self._found if run.has_started else self._while_loading
        found.setdefault(location, row | {"source": self._source(location)})

    def after_frame(self, frame: int, is_last: bool = False) -> None:
        """Look for floats in the state. Walking it is slow, so that is done ever less often."""
        if self._run and self._run.has_started and (is_last or frame & (frame - 1) == 0):
            self._holds_floats = self._holds_floats or holds_floats(self._run.runner.backend.game)

    def findings(self) -> Rows:
        """The result's `floats`. If the game has any floats at all, it is played once more."""
        run = self._run
        if run is None or not (frames := run.runner.device.frame):
            return []
        self.after_frame(frames, is_last=True)
        if (suspects := _float_lines(run)) or self._holds_floats:
            self._execute(Run(run.setup, number_system(run.numbers.name)), frames, suspects)
        found = self._while_loading | self._found if self._found else {}
        return [found[location] for location in sorted(found, key=lambda it: it.order)]

    def _execute(self, run: Run, frames: int, suspects: dict[tuple[str, int], str]) -> None:
        """Play the game, and note the executed lines that are `suspects` or that read floats."""
        real_path, executions = cache(os.path.realpath), Counter[tuple[int, int, bool]]()

        def on_call(frame: FrameType, event: str, argument: object) -> Any:
            return on_line if run.locator.is_game_code(frame) else None

        def on_line(frame: FrameType, event: str, argument: object) -> Any:
            key = id(frame.f_code), frame.f_lineno, run.has_started
            executions[key] = count = executions[key] + (event == "line")
            if event == "line" and (count <= _ALWAYS_EXAMINED or not count % _SAMPLING_STRIDE):
                problem = suspects.get((real_path(frame.f_code.co_filename), frame.f_lineno))
                if problem and not _INFINITY.search(self._source(run.locator.find(frame))):
                    self._note(run, frame, problem)
                elif run.has_started and (name := self._lines_of(frame.f_code).float_read(frame)):
                    self._note(run, frame, f"{name} holds a float: make it with num")
            return on_line

        previous = sys.gettrace()
        sys.settrace(on_call)
        try:
            run.start()
            for _ in range(frames):
                run.step()
        finally:
            sys.settrace(previous)


def _float_lines(run: Run) -> dict[tuple[str, int], str]:
    """What `midp check` says of the lines that make floats, by real path and line number."""
    game, found = run.setup.game, dict[tuple[str, int], str]()
    with suppress(InputError, OSError, TypeError):  # a class that was typed in has no file
        for where, message in check_game(inspect.getfile(game) if isinstance(game, type) else game):
            path, _, line = where.rpartition(":")
            if "float" in message:
                found.setdefault((os.path.realpath(path), int(line)), message)
    return found
