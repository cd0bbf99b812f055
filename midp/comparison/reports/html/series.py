"""The watched values over time, kept for the plots in bounded memory."""

import math
from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from midp.comparison.differences import Comparison
from midp.comparison.values import MAX_NAMES, error_of

MAX_PLOTS = 9
_MAX_POINTS, _MAX_ROWS = 1500, 600_000  # rows in one series, and in all: 24 MB
_OUTCOME_RESERVE = 50  # more series, for an outcome that appears after the room has been taken

FRAME, SUBJECT, REFERENCE, MIN_ERROR, MAX_ERROR = range(5)  # the columns of a series


class SeriesSampler:
    """Downsamples each numeric watched value to one row for every `stride` frames.

    A row has its first frame, both runs' values in that frame, and the error's extremes over all
    of its frames. If there are too many values, the outcome's and the earliest are kept.
    """

    def __init__(self, comparison: Comparison, length: int) -> None:
        self._runs, self.stride = comparison.runs, max(-(-length // _MAX_POINTS), 1)
        self._max_series = min(_MAX_ROWS // (length // self.stride + 1), MAX_NAMES)
        self._series: dict[str, array[float]] = {}

    def add(self, frame: int) -> None:
        subject, reference = self._runs
        for name, value in (subject.outcome | subject.values).items():
            rows = self._series.get(name)
            limit = self._max_series + _OUTCOME_RESERVE * (name in subject.outcome)
            if rows is None and len(self._series) >= limit:
                continue
            if (error := error_of(value, reference.values.get(name))) is None:
                continue
            if rows and rows[-5] // self.stride == frame // self.stride:
                rows[-2], rows[-1] = min(rows[-2], error), max(rows[-1], error)
            else:
                values = map(_plottable, (value, reference.values[name], error, error))
                self._series.setdefault(name, array("d")).extend([frame, *values])

    def names(self) -> list[str]:
        return list(self._series)

    def arrays(self) -> dict[str, NDArray[np.float64]]:
        """Each series by name, with the columns FRAME to MAX_ERROR."""
        return {name: np.array(rows).reshape(-1, 5) for name, rows in self._series.items()}


def _plottable(value: Any) -> float:
    return float(value) if abs(value) < 1e100 else math.copysign(1e100, 1 if value > 0 else -1)
