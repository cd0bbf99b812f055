"""The control experiment: float against perturbed float, to tell chaos from a coarse format.

The game's state is perturbed, but its constants are not. Each number is perturbed once, when it is
first seen to change to a value that the format would have to round. (Moving gravity by one ulp
would only repeat in the control what the format did to the game.)

A perturbation of one ulp shows whether errors of the format's size make two runs diverge. That
alone does not prove chaos, since the input may merely pass close to a threshold. So a third run
gets a perturbation too small to flip any decision, and shows whether errors grow exponentially,
which is the mark of chaos, or only drift.
"""

from collections.abc import Mapping
from typing import Any

from midp.arithmetic import number_system
from midp.comparison.differences import Comparison
from midp.comparison.perturb import JarPerturber, StatePerturber
from midp.comparison.runs import Run, Setup
from midp.comparison.values import UlpAt, error_of
from midp.headless import Progress

_TINY = 2.0**-32  # the size of the third run's perturbation
_MAX_SMOOTH_GAP = 2.0**-8
"""A larger gap between two runs comes from a flipped decision, or will soon flip one."""
_WALK_COST_PER_FRAME = 60
"""A large game's state is walked less often, so that walking it costs no more than running it."""


class _ErrorGrowth:
    """Decides whether the tiny perturbation grows exponentially.

    Mere drift is linear in time, or quadratic under a force. So there is a checkpoint each time
    the error quadruples, and reaching it well ahead of quadratic growth counts as a burst.
    """

    def __init__(self) -> None:
        self.exponential, self._factor = False, 0.0
        self._start = self._bursts = 0
        self._checkpoint, self._checkpoint_age = 1.0, 1

    def add(self, frame: int, gap: float) -> None:
        if not self._factor:
            self._start = frame
        self._factor, age = max(self._factor, gap / _TINY), frame - self._start + 1
        if self._factor >= 4 * self._checkpoint:
            growth = self._factor / self._checkpoint
            self._bursts += growth > 1.5 * (age / self._checkpoint_age) ** 2
            self._checkpoint, self._checkpoint_age = self._factor, age
        self.exponential |= self._bursts >= 3 and self._factor >= 20 * age


def run_control(
    setup: Setup, real: Comparison, ulp_at: UlpAt, progress: Progress
) -> dict[str, Any] | None:
    """The result's `control`, given the `real` comparison. None if the game crashes in float."""
    runs = baseline, perturbed, tiny = [Run(setup, number_system("float")) for _ in range(3)]
    perturber = JarPerturber if setup.is_jar else StatePerturber
    unchanged, by_ulp = (
        perturber(baseline, ulp_at, lambda value: 0),
        perturber(perturbed, ulp_at, ulp_at),
    )
    by_tiny = perturber(tiny, ulp_at, lambda value: _TINY)
    for run in runs:
        run.start()
    control, growth = Comparison(perturbed, baseline, real.tolerance), _ErrorGrowth()
    next_walk, measuring = 0, True
    for frame in range(real.frames):
        for run in (baseline, perturbed, tiny) if measuring else (baseline, perturbed):
            run.step()
        if not control.add_frame():
            break
        if walking := frame >= next_walk:
            by_ulp.walk()
            next_walk = frame + 1 + int(by_ulp.cost / _WALK_COST_PER_FRAME)
        if measuring:
            gap = _MAX_SMOOTH_GAP if tiny.crash else _largest_gap(tiny.values, baseline.values)
            if walking:
                gap = max(gap, _largest_gap(by_tiny.walk(), unchanged.walk()))
            if gap < _MAX_SMOOTH_GAP:
                growth.add(frame, gap)
            measuring = gap < _MAX_SMOOTH_GAP and not growth.exponential
        progress(frame + 1, real.frames)
    control.finish()
    for run in runs:
        run.close()
    if baseline.crash:
        return None
    # The real run rounds in every operation and the control is perturbed once, so it may lag.
    diverges = "outcome" in control.firsts or control.largest_error >= real.largest_error / 100
    return {
        "nudged": by_ulp.count,
        "first_pixel": control.first("pixel"),
        "first_outcome": control.first("outcome"),
        "same_outcome": control.same_outcome,
        "largest_error": control.largest_error,
        "chaotic": growth.exponential and bool(control.firsts) and diverges,
    }


def _largest_gap(a: Mapping[Any, Any], b: Mapping[Any, Any]) -> float:
    """The largest absolute difference between a float in `a` and the same key's value in `b`."""
    errors = (error_of(value, b.get(key)) for key, value in a.items() if type(value) is float)
    return max(map(abs, filter(None, errors)), default=0.0)
