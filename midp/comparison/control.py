"""The control: float against nudged float, to tell a chaotic game from a coarse format.

A nudge goes to the game's state and not to its constants. Each number is moved once, when it is
first seen to have changed to something that the format would have to round. (Moving gravity by a
last place would only do to the control what the format did to the game.)

A nudge of one last place shows whether errors of the format's size are enough to part two runs.
They may be so merely because the log grazes a threshold. So a second nudge, too small to tip any
decision, measures what marks chaos: errors that multiply, and do not just drift.
"""

from collections.abc import Mapping
from typing import Any

from midp.arithmetic import number_system
from midp.comparison.differences import Differences
from midp.comparison.perturb import Floats, Path
from midp.comparison.runs import Run, Setup
from midp.comparison.values import LastPlace, error_of
from midp.headless import Progress

_TINY = 2.0**-32
_SMOOTH = 2.0**-8  # a gap beyond this has been, or soon will be, made by a decision
_MOST_NUDGES = 10_000
_WORK_A_FRAME = 60  # a large game is walked less often, to cost no more than it does to run


class _Nudger:
    def __init__(self, run: Run, place: LastPlace, size: LastPlace) -> None:
        self.run, self._place, self._size = run, place, size
        self.nudged: set[Path] = set()
        self._before: dict[Path, float] = {}

    def look(self) -> Floats:
        floats = Floats(self.run.runner.backend.game, self._nudge)
        self._before = floats.values
        return floats

    def _nudge(self, path: Path, value: float) -> float:
        if self._before.get(path, value) == value or path in self.nudged:
            return value
        if len(self.nudged) == _MOST_NUDGES or not value % self._place(value) > 0:
            return value
        self.nudged.add(path)
        # Signs in the Thue-Morse order, lest everything move together and nothing come of it.
        return value + self._size(value) * (-1 if len(self.nudged).bit_count() % 2 else 1)


class _Growth:
    """How the tiny nudge has grown. Drift is linear in time, or quadratic under a force."""

    def __init__(self) -> None:
        self.factor, self.multiplies = 0.0, False
        self._start = self._spurts = 0
        self._level, self._level_age = 1.0, 1

    def add(self, frame: int, gap: float) -> None:
        if not self.factor:
            self._start = frame
        self.factor, age = max(self.factor, gap / _TINY), frame - self._start + 1
        if self.factor >= 4 * self._level:
            self._spurts += self.factor / self._level > 1.5 * (age / self._level_age) ** 2
            self._level, self._level_age = self.factor, age
        self.multiplies |= self._spurts >= 3 and self.factor >= 20 * age


def control(
    setup: Setup, real: Differences, place: LastPlace, progress: Progress
) -> dict[str, Any] | None:
    """What a nudge does to the float run, and whether that makes the game "chaotic".

    None if the game does not run in float.
    """
    plain, nudged, tiny = (Run(setup, number_system("float")) for _ in range(3))
    nudger, probe = _Nudger(nudged, place, place), _Nudger(tiny, place, lambda value: _TINY)
    found, growth = Differences(nudged, plain, real.tolerance), _Growth()
    next_look, smooth = 0, True
    for frame in range(real.frames):
        for run in (plain, nudged, tiny) if smooth else (plain, nudged):
            run.step()
        if not found.add():
            break
        looking = frame >= next_look
        if looking:
            next_look = frame + 1 + int(nudger.look().work / _WORK_A_FRAME)
        if smooth:
            gap = _SMOOTH if tiny.crash else _gap(tiny.values, plain.values)
            if looking:
                unmoved = Floats(plain.runner.backend.game, lambda path, value: value)
                gap = max(gap, _gap(probe.look().values, unmoved.values))
            if gap < _SMOOTH:
                growth.add(frame, gap)
            smooth = gap < _SMOOTH and not growth.multiplies
        progress(frame + 1, real.frames)
    if plain.crash:
        return None
    # The real run is nudged by every operation, and the control only once: so it may lag.
    parts = "outcome" in found.firsts or found.largest_error >= real.largest_error / 100
    return {
        "nudged": len(nudger.nudged),
        "first_pixel": found.first("pixel"),
        "first_outcome": found.first("outcome"),
        "same_outcome": found.same_outcome,
        "largest_error": found.largest_error,
        "chaotic": growth.multiplies and bool(found.firsts) and parts,
    }


def _gap(ours: Mapping[Any, Any], theirs: Mapping[Any, Any]) -> float:
    """The largest between two runs' fractional numbers."""
    errors = (error_of(it, theirs.get(key)) for key, it in ours.items() if type(it) is float)
    return max(map(abs, filter(None, errors)), default=0.0)
