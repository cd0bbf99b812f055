"""What the page keeps of a run, however long: some of the frames, and an outline of each value."""

import base64
import math
from array import array
from collections import deque
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from midp.comparison.differences import Differences, Moment
from midp.comparison.reports.animation import difference
from midp.comparison.summary import shown
from midp.comparison.values import ABSENT, Leaves, alike, error_of
from midp.export.png import encode_png
from midp.lcdui.raster.draw import Pixels

WINDOW = 10  # frames on either side of each first difference
SAMPLES = 100  # spread over the rest
_MOST_VALUES = 16  # shown beside a frame
_POINTS, _MOST_SERIES = 1500, 200


class _Frame(NamedTuple):
    number: int
    pictures: tuple[Pixels, Pixels]
    values: tuple[Leaves, Leaves]


class Album:
    """`frames` refer to `pictures` by index, so that a picture that repeats is held once."""

    def __init__(self, found: Differences, length: int) -> None:
        self._found, self._stride = found, max(-(-length // SAMPLES), 1)
        self._recent: deque[_Frame] = deque(maxlen=WINDOW + 1)
        self._firsts, self._keep_until = 0, -1
        self.frames: dict[int, dict[str, Any]] = {}
        self.pictures: dict[str, int] = {}

    def add(self, moment: Moment) -> None:
        ours, theirs = self._found.ours, self._found.theirs
        pictures = ours.runner.picture.copy(), theirs.runner.picture.copy()
        self._recent.append(_Frame(moment.frame, pictures, (ours.values, theirs.values)))
        if not self._window() and (
            moment.frame <= self._keep_until or moment.frame % self._stride == 0
        ):
            self._keep(self._recent[-1])

    def finish(self) -> None:
        """Keep the last frame, and those that led to a crash."""
        if self._recent and not self._window():
            self._keep(self._recent[-1])

    def _window(self) -> bool:
        if len(self._found.firsts) == self._firsts:
            return False
        self._firsts, self._keep_until = len(self._found.firsts), self._recent[-1].number + WINDOW
        for frame in self._recent:
            self._keep(frame)
        return True

    def _keep(self, frame: _Frame) -> None:
        if frame.number in self.frames:
            return
        ours, theirs = frame.values
        rows = [(name, ours.get(name, ABSENT), theirs.get(name, ABSENT)) for name in ours | theirs]
        if len(rows) > _MOST_VALUES:
            rows.sort(key=lambda row: alike(*row[1:]))
        self.frames[frame.number] = {
            "number": frame.number,
            "pictures": [self._index(it) for it in (*frame.pictures, difference(*frame.pictures))],
            "pixels": int(np.count_nonzero(frame.pictures[0] != frame.pictures[1])),
            "values": [[name, *_compared(a, b)] for name, a, b in rows[:_MOST_VALUES]],
        }

    def _index(self, pixels: Pixels) -> int:
        text = base64.b64encode(encode_png(pixels, 6)).decode()
        return self.pictures.setdefault(text, len(self.pictures))


def _compared(ours: Any, theirs: Any) -> list[str]:
    error = error_of(ours, theirs)
    gap = "" if alike(ours, theirs) else "differs" if error is None else f"{error:+.3g}"
    return [shown(ours), shown(theirs), gap]


FRAME, OURS, THEIRS, LOW, HIGH = range(5)


class Outlines:
    """For each stretch of `stride` frames: both values at its start, and the error's extremes."""

    def __init__(self, found: Differences, length: int) -> None:
        self._found, self.stride = found, max(-(-length // _POINTS), 1)
        self._series: dict[str, array[float]] = {}

    def add(self, moment: Moment) -> None:
        theirs = self._found.theirs.values
        for name, ours in self._found.ours.values.items():
            error, rows = error_of(ours, theirs.get(name)), self._series.get(name)
            if error is None or (rows is None and len(self._series) == _MOST_SERIES):
                continue
            if rows and rows[-5] // self.stride == moment.frame // self.stride:
                rows[-2], rows[-1] = min(rows[-2], error), max(rows[-1], error)
            else:
                values = (_plottable(value) for value in (ours, theirs[name], error, error))
                self._series.setdefault(name, array("d")).extend([moment.frame, *values])

    def series(self) -> dict[str, NDArray[np.float64]]:
        """By name, rows of FRAME, OURS, THEIRS, LOW and HIGH."""
        return {name: np.array(rows).reshape(-1, 5) for name, rows in self._series.items()}


def _plottable(value: Any) -> float:
    return float(value) if abs(value) < 1e100 else math.copysign(1e100, 1 if value > 0 else -1)
