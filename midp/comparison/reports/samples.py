"""What the HTML report keeps of a run, in bounded memory: some frames, and series to plot."""

import base64
import math
from array import array
from collections import deque
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from midp.comparison.differences import Comparison
from midp.comparison.reports.animation import diff_picture
from midp.comparison.summary import format_value
from midp.comparison.values import FlatValues, equal, error_of, paired
from midp.export.png import encode_png
from midp.lcdui.raster.draw import Pixels

WINDOW = 10  # how many frames are kept on either side of each first difference
_SAMPLED_FRAMES = 100  # how many more frames are kept, evenly spaced over the run
_MAX_VALUES_PER_FRAME, _MAX_POINTS, _MAX_SERIES = 16, 1500, 200

FRAME, SUBJECT, REFERENCE, MIN_ERROR, MAX_ERROR = range(5)  # the columns of a series


class _FramePair(NamedTuple):
    number: int
    pictures: tuple[Pixels, Pixels]
    values: tuple[FlatValues, FlatValues]


class FrameSampler:
    """Chooses the frames for the page's scrubber, and encodes them."""

    def __init__(self, comparison: Comparison, length: int) -> None:
        self._comparison, self._stride = comparison, max(-(-length // _SAMPLED_FRAMES), 1)
        self._recent: deque[_FramePair] = deque(maxlen=WINDOW + 1)
        self._firsts_seen, self._keep_until = 0, -1
        self._kept: dict[int, dict[str, Any]] = {}
        self.pictures: dict[str, int] = {}
        """The index of each distinct picture, by its base64 PNG. Frames hold only indices."""

    def add(self, frame: int) -> None:
        subject, reference = self._comparison.runs
        pictures = subject.runner.picture.copy(), reference.runner.picture.copy()
        self._recent.append(_FramePair(frame, pictures, (subject.values, reference.values)))
        self._keep_window_if_new_difference()
        if frame <= self._keep_until or frame % self._stride == 0:
            self._keep(self._recent[-1])

    def finish(self) -> list[dict[str, Any]]:
        """Return the kept frames in order, including the last, and those just before a crash."""
        if self._recent:
            self._keep_window_if_new_difference()
            self._keep(self._recent[-1])
        return [self._kept[number] for number in sorted(self._kept)]

    def _keep_window_if_new_difference(self) -> None:
        if len(self._comparison.firsts) > self._firsts_seen:
            self._firsts_seen = len(self._comparison.firsts)
            self._keep_until = self._recent[-1].number + WINDOW
            for frame in self._recent:
                self._keep(frame)

    def _keep(self, frame: _FramePair) -> None:
        if frame.number in self._kept:
            return
        rows, pictures = paired(*frame.values), frame.pictures
        if len(rows) > _MAX_VALUES_PER_FRAME:
            rows.sort(key=lambda row: equal(*row[1:]))  # those that differ go first
        self._kept[frame.number] = {
            "number": frame.number,
            "pictures": [self._index(it) for it in (*pictures, diff_picture(*pictures))],
            "pixels": int(np.count_nonzero(pictures[0] != pictures[1])),
            "values": [_value_cells(*row) for row in rows[:_MAX_VALUES_PER_FRAME]],
        }

    def _index(self, pixels: Pixels) -> int:
        text = base64.b64encode(encode_png(pixels, 6)).decode()
        return self.pictures.setdefault(text, len(self.pictures))


def _value_cells(name: str, subject: Any, reference: Any) -> list[str]:
    error = error_of(subject, reference)
    text = "" if equal(subject, reference) else "differs" if error is None else f"{error:+.3g}"
    return [name, format_value(subject), format_value(reference), text]


class SeriesSampler:
    """Downsamples each numeric watched value to one row for every `stride` frames.

    A row has its first frame, both runs' values in that frame, and the error's extremes over all
    of its frames.
    """

    def __init__(self, comparison: Comparison, length: int) -> None:
        self._runs, self.stride = comparison.runs, max(-(-length // _MAX_POINTS), 1)
        self._series: dict[str, array[float]] = {}

    def add(self, frame: int) -> None:
        subject, reference = (run.values for run in self._runs)
        for name, value in subject.items():
            error, rows = error_of(value, reference.get(name)), self._series.get(name)
            if error is None or (rows is None and len(self._series) == _MAX_SERIES):
                continue
            if rows and rows[-5] // self.stride == frame // self.stride:
                rows[-2], rows[-1] = min(rows[-2], error), max(rows[-1], error)
            else:
                values = map(_plottable, (value, reference[name], error, error))
                self._series.setdefault(name, array("d")).extend([frame, *values])

    def arrays(self) -> dict[str, NDArray[np.float64]]:
        """Each series by name, with the columns FRAME to MAX_ERROR."""
        return {name: np.array(rows).reshape(-1, 5) for name, rows in self._series.items()}


def _plottable(value: Any) -> float:
    return float(value) if abs(value) < 1e100 else math.copysign(1e100, 1 if value > 0 else -1)
