"""What differs between two runs, gathered a frame at a time."""

from typing import Any, NamedTuple

import numpy as np

from midp.comparison.runs import Crash, Run
from midp.comparison.source_location import SourceLocation
from midp.comparison.values import MAX_NAMES, OTHERS, ErrorStats, outcome_difference, paired
from midp.emulator import crash_frame
from midp.lcdui.raster.draw import Pixels

DIFFERENCE_KINDS = ("value", "pixel", "collision", "outcome")
"""The ways in which two runs can differ, the least serious first."""
_OFF_SCREEN = 0xFF20_2028  # the colour that pads the smaller of two screens


class FrameDiff(NamedTuple):
    """A frame's number, and whether the runs differ in it in each of the DIFFERENCE_KINDS."""

    frame: int
    value: bool
    pixel: bool
    collision: bool
    outcome: bool


class Comparison:
    """Two runs and their differences so far.

    The caller steps both and calls `add_frame`, and after the last frame calls `finish`.
    """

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
        self.divergence: dict[str, Any] | None = None
        """While the outcomes differ: the difference with which that began, as in `firsts`."""
        self.crashes: list[tuple[Run, Crash]] = []  # the `differing_crashes`, after `finish`
        self._same_code = subject.setup.game == reference.setup.game
        sizes = [run.runner.device.profile.screen for run in self.runs]
        self._same_size = sizes[0] == sizes[1]
        self.screen = max(width for width, _ in sizes), max(height for _, height in sizes)
        """A size that holds both runs' screens."""

    def first(self, kind: str) -> int | None:
        """The frame of the first difference of this kind."""
        return self.firsts[kind]["frame"] if kind in self.firsts else None

    @property
    def largest_error(self) -> float:
        return max((stats.largest for stats in self.errors.values()), default=0.0)

    def has_room(self, name: str, taken: int) -> bool:
        """Whether a value gets its own row after `taken` others. The outcome's have a reserve."""
        is_outcome = name in self.subject.outcome or name in self.reference.outcome
        return taken < MAX_NAMES * (2 if is_outcome else 1)

    def pictures(self) -> tuple[Pixels, Pixels]:
        """Both runs' pictures, padded to `screen`. The next frame may overwrite them."""
        return self._padded(self.subject.runner.picture), self._padded(
            self.reference.runner.picture
        )

    def _padded(self, pixels: Pixels) -> Pixels:
        if self._same_size:
            return pixels
        padded = np.full(self.screen[::-1], _OFF_SCREEN, np.uint32)
        padded[: pixels.shape[0], : pixels.shape[1]] = pixels
        return padded

    def add_frame(self) -> FrameDiff | None:
        """Compare the frame that both runs have just made. None if either crashed instead."""
        if crash := self.subject.crash or self.reference.crash:
            self._note_crash(crash_frame(crash) or 0, [bool(run.crash) for run in self.runs])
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

    def differing_crashes(self) -> list[tuple[Run, Crash]]:
        """The crashes so far, earliest first, less any exception that both runs of a jar have."""
        ours, theirs = both = [run.crashes() for run in self.runs]
        shared = {it.identity for it in ours} & {it.identity for it in theirs}
        found = [
            (run, crash)
            for run, crashes in zip(self.runs, both, strict=True)
            for crash in crashes
            if run.crash or crash.identity not in shared
        ]
        return sorted(found, key=lambda it: it[1].frame)

    def finish(self) -> None:
        """Gather the crashes. A jar outlives its exceptions, so only now can they be matched."""
        self.crashes = self.differing_crashes()
        if self.crashes:
            run, crash = self.crashes[0]
            self._note_crash(crash.frame, [it is run for it in self.runs])

    def _note_crash(self, frame: int, crashed: list[bool]) -> None:
        states = ("crashed" if it else "running" for it in crashed)
        difference = self._difference("the game", *states) | {"frame": frame}
        if "outcome" not in self.firsts or frame < self.firsts["outcome"]["frame"]:
            self.firsts["outcome"] = difference
        if not self.divergence or frame < self.divergence["frame"]:
            self.divergence = difference
        self.same_outcome = False

    def _difference(self, name: str, subject: Any, reference: Any) -> dict[str, Any]:
        return {"frame": self.frames, "name": name, "numbers": subject, "against": reference}

    def _set_first(self, kind: str, name: str, subject: Any, reference: Any, **more: Any) -> None:
        if kind not in self.firsts:
            self.firsts[kind] = self._difference(name, subject, reference) | more

    def _values_differ(self) -> bool:
        differs = False
        for name, subject, reference in paired(self.subject.values, self.reference.values):
            stats = self.errors.get(name)
            if stats is None:
                key = name if self.has_room(name, len(self.errors)) else OTHERS
                stats = self.errors.setdefault(key, ErrorStats())
            if stats.add(self.frames, subject, reference, self.tolerance):
                self._set_first("value", name, subject, reference)
                differs = True
        return differs

    def _pixels_differ(self) -> bool:
        if self._same_size and self.subject.runner.hashes[0] == self.reference.runner.hashes[0]:
            return False
        if "pixel" not in self.firsts:
            pictures = self.pictures()
            points = np.argwhere(pictures[0] != pictures[1])
            if not len(points):  # The larger screen shows the padding's own colour.
                return False
            y, x = points[0].tolist()
            colours = (f"#{pixels[y, x] & 0xFF_FFFF:06x}" for pixels in pictures)
            self._set_first("pixel", f"({x}, {y})", *colours, count=len(points))
        return True

    def _collisions_differ(self) -> bool:
        ours, theirs = self.subject.collisions, self.reference.collisions
        difference = (ours.first_difference if self._same_code else ours.first_differing_hit)(
            theirs
        )
        if difference and not self.collision_location:
            self.collision_location, subject, reference = difference
            self._set_first("collision", self.collision_location.where, subject, reference)
        return difference is not None

    def _outcomes_differ(self) -> bool:
        found = outcome_difference(self.subject.outcome, self.reference.outcome, self.tolerance)
        if found:
            self._set_first("outcome", *found)
        self.divergence = (self.divergence or self._difference(*found)) if found else None
        return found is not None
