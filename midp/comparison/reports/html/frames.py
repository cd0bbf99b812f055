"""Choosing the frames that the page holds, in one pass and in bounded memory.

Some are known to matter at once, such as a first difference. Others may stop mattering: the
outcomes agree again, an error is surpassed, or the other jar throws the same exception. Those are
held as candidates, and dropped when that happens.
"""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from midp.comparison.differences import Comparison
from midp.comparison.reports.html.series import MAX_PLOTS
from midp.comparison.reports.html.snapshot import Snapshot
from midp.comparison.runs import Crash
from midp.comparison.values import value_rank

WINDOW = 10  # how many frames are kept on either side of a named frame
_SAMPLED_FRAMES = 100  # how many more frames are kept, evenly spaced over the run
_MAX_EXCEPTION_WINDOWS = 4  # a jar's further exceptions each get only their own frame
_MAX_PEAKS = MAX_PLOTS + 7  # with spares, since a value may leave the outcome or become an int


@dataclass
class _Window:
    """The frames around a named one. It grows until it has frame `last`."""

    snapshots: list[Snapshot]
    last: int

    def add(self, snapshot: Snapshot) -> None:
        if snapshot.number <= self.last:
            self.snapshots.append(snapshot)


class FrameSampler:
    """Gets each frame in turn, and at the end gives those for the page's scrubber."""

    def __init__(self, comparison: Comparison, length: int, raw: bool) -> None:
        self._comparison, self._raw = comparison, raw
        self._stride = max(-(-length // _SAMPLED_FRAMES), 1)
        self._recent: deque[Snapshot] = deque(maxlen=WINDOW + 1)
        self._kept: dict[int, dict[str, Any]] = {}  # encoded, by number
        self._firsts_seen, self._keep_until = 0, -1
        self._divergence: _Window | None = None
        self._peaks: dict[str, Snapshot] = {}  # the frame of each value's largest error
        self._exceptions: dict[Crash, _Window] = {}  # those that only one jar has thrown so far
        self._exceptions_seen = 0

    def add(self, frame: int, plottable: Iterable[str]) -> None:
        """Take the frame that the runs hold. `plottable` names the values that may get a plot."""
        snapshot = Snapshot(frame, self._comparison, self._raw)
        self._recent.append(snapshot)
        if len(self._comparison.firsts) > self._firsts_seen:
            self._firsts_seen, self._keep_until = len(self._comparison.firsts), frame + WINDOW
            self._keep(self._recent)
        elif frame <= self._keep_until or frame % self._stride == 0:
            self._keep([snapshot])
        self._follow_divergence(snapshot)
        self._follow_peaks(snapshot, plottable)
        self._follow_exceptions(snapshot)

    def finish(self, plotted: Iterable[str]) -> list[dict[str, Any]]:
        """The encoded frames in order, with the last, and each `plotted` value's largest error."""
        crashed = any(run.crash for run in self._comparison.runs)
        self._keep(self._recent if crashed else list(self._recent)[-1:])
        self._keep(self._peaks[name] for name in plotted if name in self._peaks)
        for window in filter(None, [self._divergence, *self._exceptions.values()]):
            self._keep(window.snapshots)
        return [self._kept[number] for number in sorted(self._kept)]

    def _keep(self, snapshots: Iterable[Snapshot]) -> None:
        self._kept.update((it.number, it.encoded) for it in snapshots)

    def _window(self) -> _Window:
        return _Window(list(self._recent), self._recent[-1].number + WINDOW)

    def _follow_divergence(self, snapshot: Snapshot) -> None:
        if not self._comparison.divergence:
            self._divergence = None
        elif self._divergence:
            self._divergence.add(snapshot)
        else:
            self._divergence = self._window()

    def _follow_peaks(self, snapshot: Snapshot, plottable: Iterable[str]) -> None:
        """Hold the peaks of the values that lead in the order of `value_rank`.

        A value only rises in that order at a new peak, so one that is dropped is not missed.
        """
        errors, outcome = self._comparison.errors, self._comparison.subject.outcome
        for name in plottable:
            if name in errors and errors[name].largest_at == snapshot.number:
                self._peaks[name] = snapshot

        def rank(name: str) -> tuple[bool, bool, float, str]:
            return value_rank(name, outcome, errors[name].fractional, errors[name].largest)

        for name in sorted(self._peaks, key=rank)[_MAX_PEAKS:]:
            del self._peaks[name]

    def _follow_exceptions(self, snapshot: Snapshot) -> None:
        for window in self._exceptions.values():
            window.add(snapshot)
        runs = self._comparison.runs
        count = sum(len(run.runner.backend.errors) for run in runs)
        if count == self._exceptions_seen:
            return
        self._exceptions_seen = count
        unshared = [crash for _, crash in self._comparison.differing_crashes()]
        windows = {it: self._exceptions[it] for it in unshared if it in self._exceptions}
        for crash in unshared:
            if crash not in windows and len(windows) < _MAX_EXCEPTION_WINDOWS:
                windows[crash] = self._window()
            elif crash not in windows:
                self._keep([snapshot])
                windows[crash] = _Window([], snapshot.number)
        self._exceptions = windows
