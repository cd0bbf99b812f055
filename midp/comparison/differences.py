"""What differs between two runs, gathered a frame at a time."""

from typing import Any, NamedTuple

import numpy as np

from midp.comparison.collision_log import differing
from midp.comparison.runs import Run
from midp.comparison.source_location import Place
from midp.comparison.values import ABSENT, MOST_NAMES, OTHERS, Errors, Leaves, alike, error_of
from midp.emulator import crash_frame

KINDS = ("value", "pixel", "collision", "outcome")


class Moment(NamedTuple):
    """What differs in one frame."""

    frame: int
    value: bool
    pixel: bool
    collision: bool
    outcome: bool


class Differences:
    """`firsts` has, for each of KINDS that has happened, its frame and what was seen."""

    def __init__(self, ours: Run, theirs: Run, tolerance: float) -> None:
        self.ours, self.theirs, self.tolerance = ours, theirs, tolerance
        self.frames = 0
        self.firsts: dict[str, dict[str, Any]] = {}
        self.errors: dict[str, Errors] = {}
        self.collision_place: Place | None = None
        self.same_outcome = True

    def first(self, kind: str) -> int | None:
        return self.firsts[kind]["frame"] if kind in self.firsts else None

    @property
    def largest_error(self) -> float:
        return max((errors.largest for errors in self.errors.values()), default=0.0)

    def add(self) -> Moment | None:
        """Compare the frame that both runs have just made. None if either crashed instead."""
        ours, theirs = self.ours, self.theirs
        if crash := ours.crash or theirs.crash:
            self.same_outcome = False
            states = ["crashed" if run.crash else "running" for run in (ours, theirs)]
            self._note("outcome", "the game", *states, frame=crash_frame(crash))
            return None
        moment = Moment(
            self.frames,
            self._values(ours.values, theirs.values),
            self._pixels(),
            self._collisions(),
            self._outcome(ours.outcome, theirs.outcome),
        )
        self.same_outcome = not moment.outcome
        self.frames += 1
        return moment

    def _note(self, kind: str, name: str, ours: Any, theirs: Any, **more: Any) -> None:
        if kind not in self.firsts:
            seen = {"frame": self.frames, "name": name, "numbers": ours, "against": theirs}
            self.firsts[kind] = seen | more

    def _values(self, ours: Leaves, theirs: Leaves) -> bool:
        differs = False
        for name in ours | theirs:
            errors = self.errors.get(name)
            if errors is None:
                key = name if len(self.errors) < MOST_NAMES else OTHERS
                errors = self.errors.setdefault(key, Errors())
            a, b = ours.get(name, ABSENT), theirs.get(name, ABSENT)
            if errors.add(self.frames, a, b, self.tolerance):
                self._note("value", name, a, b)
                differs = True
        return differs

    def _pixels(self) -> bool:
        ours, theirs = self.ours.runner, self.theirs.runner
        if ours.hashes[0] == theirs.hashes[0]:
            return False
        if "pixel" not in self.firsts:
            found = np.argwhere(ours.picture != theirs.picture)
            y, x = found[0].tolist()
            colours = (f"#{run.picture[y, x] & 0xFF_FFFF:06x}" for run in (ours, theirs))
            self._note("pixel", f"({x}, {y})", *colours, count=len(found))
        return True

    def _collisions(self) -> bool:
        found = differing(self.ours.collisions, self.theirs.collisions)
        if found and not self.collision_place:
            self.collision_place, ours, theirs = found
            self._note("collision", self.collision_place.where, ours, theirs)
        return found is not None

    def _outcome(self, ours: Leaves, theirs: Leaves) -> bool:
        """Whole numbers and text must be equal. Only fractional numbers have the tolerance."""
        if ours == theirs:
            return False
        for name in ours | theirs:
            a, b = ours.get(name, ABSENT), theirs.get(name, ABSENT)
            error = error_of(a, b) if float in (type(a), type(b)) else None
            if not alike(a, b) if error is None else abs(error) > self.tolerance:
                self._note("outcome", name, a, b)
                return True
        return False
