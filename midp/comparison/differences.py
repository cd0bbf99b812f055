"""What differs between two runs, gathered a frame at a time."""

from typing import Any, NamedTuple

import numpy as np

from midp.comparison.runs import Run
from midp.comparison.source_location import SourceLocation
from midp.comparison.values import MAX_NAMES, OTHERS, ErrorStats, equal, error_of, paired
from midp.emulator import crash_frame

DIFFERENCE_KINDS = ("value", "pixel", "collision", "outcome")
"""The ways in which two runs can differ, the least serious first."""


class FrameDiff(NamedTuple):
    """A frame's number, and whether the runs differ in it in each of the DIFFERENCE_KINDS."""

    frame: int
    value: bool
    pixel: bool
    collision: bool
    outcome: bool


class Comparison:
    """Two runs and their differences so far. The caller steps both, then calls `add_frame`."""

    def __init__(self, subject: Run, reference: Run, tolerance: float) -> None:
        self.runs = self.subject, self.reference = subject, reference
        self.traces = [run.trace for run in self.runs if run.trace]
        self.tolerance, self.frames = tolerance, 0
        self.firsts: dict[str, dict[str, Any]] = {}
        """The first difference of each kind: its frame, what differed, and both runs' values."""
        self.errors: dict[str, ErrorStats] = {}  # by the name of the watched value
        self.collision_location: SourceLocation | None = None
        """The line that made the first collision test with different results."""
        self.same_outcome = True  # whether the outcomes agree in the latest frame

    def first(self, kind: str) -> int | None:
        """The frame of the first difference of this kind."""
        return self.firsts[kind]["frame"] if kind in self.firsts else None

    @property
    def largest_error(self) -> float:
        return max((stats.largest for stats in self.errors.values()), default=0.0)

    def add_frame(self) -> FrameDiff | None:
        """Compare the frame that both runs have just made. None if either crashed instead."""
        if crash := self.subject.crash or self.reference.crash:
            self.same_outcome = False
            states = ["crashed" if run.crash else "running" for run in self.runs]
            self._set_first("outcome", "the game", *states, frame=crash_frame(crash))
            return None
        diff = FrameDiff(
            self.frames,
            self._values_differ(),
            self._pixels_differ(),
            self._collisions_differ(),
            self._outcomes_differ(),
        )
        self.same_outcome = not diff.outcome
        self.frames += 1
        return diff

    def _set_first(self, kind: str, name: str, subject: Any, reference: Any, **more: Any) -> None:
        if kind not in self.firsts:
            first = {"frame": self.frames, "name": name, "numbers": subject, "against": reference}
            self.firsts[kind] = first | more

    def _values_differ(self) -> bool:
        differs = False
        for name, subject, reference in paired(self.subject.values, self.reference.values):
            stats = self.errors.get(name)
            if stats is None:
                key = name if len(self.errors) < MAX_NAMES else OTHERS
                stats = self.errors.setdefault(key, ErrorStats())
            if stats.add(self.frames, subject, reference, self.tolerance):
                self._set_first("value", name, subject, reference)
                differs = True
        return differs

    def _pixels_differ(self) -> bool:
        subject, reference = self.subject.runner, self.reference.runner
        if subject.hashes[0] == reference.hashes[0]:
            return False
        if "pixel" not in self.firsts:
            points = np.argwhere(subject.picture != reference.picture)
            y, x = points[0].tolist()
            colours = (f"#{run.picture[y, x] & 0xFF_FFFF:06x}" for run in (subject, reference))
            self._set_first("pixel", f"({x}, {y})", *colours, count=len(points))
        return True

    def _collisions_differ(self) -> bool:
        difference = self.subject.collisions.first_difference(self.reference.collisions)
        if difference and not self.collision_location:
            self.collision_location, subject, reference = difference
            self._set_first("collision", self.collision_location.where, subject, reference)
        return difference is not None

    def _outcomes_differ(self) -> bool:
        """Integers and text must be equal. The tolerance applies only to fractional numbers."""
        if self.subject.outcome == self.reference.outcome:
            return False
        for name, subject, reference in paired(self.subject.outcome, self.reference.outcome):
            fractional = float in (type(subject), type(reference))
            error = error_of(subject, reference) if fractional else None
            if not equal(subject, reference) if error is None else abs(error) > self.tolerance:
                self._set_first("outcome", name, subject, reference)
                return True
        return False
