"""The HTML report's plots, as inline SVG. Its style sheet colours them, and its script moves their
frame cursors.
"""

import math
import re
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from midp.comparison.reports.samples import FRAME, MAX_ERROR, MIN_ERROR, REFERENCE, SUBJECT

Numbers = NDArray[np.floating[Any]]
_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 520, 58, 14, 8, 20


class _Axis:
    """Maps values from `low` to `high` onto SVG coordinates from `start` to `end`."""

    def __init__(self, low: float, high: float, start: float, end: float) -> None:
        margin = 0 if high - low > abs(high) * 1e-12 else max(abs(high) / 100, 1)
        self.low, self.high, self.start, self.end = low - margin, high + margin, start, end

    def position(self, value: Numbers) -> Numbers:
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)

    def ticks(self, max_count: int, min_step: float = 1e-300) -> Iterator[tuple[str, float]]:
        """A label and a coordinate for each tick. Ticks are at round values."""
        rough = max((self.high - self.low) / max_count, min_step)
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        values = np.arange(math.ceil(self.low / step), math.floor(self.high / step) + 1) * step
        return zip((f"{it:.6g}" for it in values), self.position(values).tolist(), strict=True)


def _path(css_class: str, xs: Numbers, ys: Numbers, breaks: Iterable[bool]) -> str:
    """A line through the points. `breaks` says, for each segment, whether to leave it out."""
    points = zip(xs.tolist(), ys.tolist(), [True, *breaks], strict=True)
    steps = (f"M{x:.1f} {y:.1f}h0" if jump else f"L{x:.1f} {y:.1f}" for x, y, jump in points)
    return f'<path class="{css_class}" d="{"".join(steps)}"/>'


def _svg(x: _Axis, y: _Axis, height: int, label: str, paths: str, timed: bool) -> str:
    """A plot with a grid. If `timed`, x is the frame, and the plot gets a frame cursor."""
    bottom = height - _BOTTOM
    parts = [
        f'<path class="grid" d="M{x.start} {at:.1f}H{x.end}"/>'
        f'<text x="{x.start - 6}" y="{at + 4:.1f}" text-anchor="end">{text}</text>'
        for text, at in y.ticks(height // 36 + 1)
    ]
    parts += [
        f'<path class="grid" d="M{at:.1f} {_TOP}V{bottom}"/>'
        f'<text x="{at:.1f}" y="{height - 5}" text-anchor="middle">{text}</text>'
        for text, at in (x.ticks(7, 1) if timed else x.ticks(7))
    ]
    cursor = f'<path class="cursor" d="M0 {_TOP}V{bottom}"/>' * timed
    axis = f' data-axis="{x.low} {x.high} {x.start} {x.end}"' * timed
    return (
        f'<svg viewBox="0 0 {_WIDTH} {height}" role="img" aria-label="{label}"{axis}>'
        f"{''.join(parts)}{paths}{cursor}</svg>"
    )


def over_time(rows: Numbers, frames: int, stride: int) -> str:
    """Two plots of one value: both runs, and below them the error."""
    x = _Axis(0, max(frames - 1, 1), _LEFT, _WIDTH - _RIGHT)
    xs, gaps = x.position(rows[:, FRAME]), np.diff(rows[:, FRAME] // stride) > 1
    both = rows[:, [SUBJECT, REFERENCE]]
    y = _Axis(float(both.min()), float(both.max()), 130 - _BOTTOM, _TOP)
    runs = _path("reference", xs, y.position(rows[:, REFERENCE]), gaps)
    runs += _path("subject", xs, y.position(rows[:, SUBJECT]), gaps)
    errors = np.clip(rows[:, [MIN_ERROR, MAX_ERROR]], -1e100, 1e100)
    error = _Axis(min(float(errors.min()), 0), max(float(errors.max()), 0), 110 - _BOTTOM, _TOP)
    if stride > 1:  # visit each row's smallest and largest error, so that no spike is lost
        xs, gaps = xs.repeat(2), np.append(False, np.stack([gaps, gaps & False], 1))
    line = _path("error", xs, error.position(errors.ravel() if stride > 1 else errors[:, 0]), gaps)
    return _svg(x, y, 130, "both runs", runs, True) + _svg(x, error, 110, "error", line, True)


def coordinate_pairs(names: Iterable[str]) -> list[tuple[str, str]]:
    """The pairs of values that look like points: x and y, ball.x and ball.y, at[0] and at[1]."""
    known, pairs = list(names), []
    for name in known:
        if name.endswith("[0]"):
            other = name[:-3] + "[1]" if name[:-3] + "[2]" not in known else name
        elif re.search(r"(^|[._])[vda]x\d*$", name):  # a velocity
            other = name
        else:
            other = re.sub(r"[xX](?=\d*$)|^x(?=[_\[])", lambda x: chr(ord(x[0]) + 1), name, count=1)
        if other != name and other in known:
            pairs.append((name, other))
    return pairs


def trajectory(x_rows: Numbers, y_rows: Numbers, first: int, last: int) -> str:
    """Both runs' paths, with y downward as on the screen. A long jump leaves a gap in the line."""
    x_rows = x_rows[(first <= x_rows[:, FRAME]) & (x_rows[:, FRAME] <= last)]
    _, x_index, y_index = np.intersect1d(x_rows[:, FRAME], y_rows[:, FRAME], return_indices=True)
    if not x_index.size:
        return ""
    xs, ys = x_rows[x_index][:, [REFERENCE, SUBJECT]], y_rows[y_index][:, [REFERENCE, SUBJECT]]
    x = _Axis(float(xs.min()), float(xs.max()), _LEFT, _WIDTH - _RIGHT)
    y = _Axis(float(ys.min()), float(ys.max()), _TOP, 280 - _BOTTOM)
    paths = ""
    for column, css_class in enumerate(("reference", "subject")):
        lefts, tops = x.position(xs[:, column]), y.position(ys[:, column])
        steps = np.hypot(np.diff(lefts), np.diff(tops))
        longest = max(80, 4 * steps.mean()) if steps.size else 0
        paths += _path(css_class, lefts, tops, steps > longest)
        paths += f'<circle class="{css_class}" cx="{lefts[-1]:.1f}" cy="{tops[-1]:.1f}" r="4"/>'
    return _svg(x, y, 280, "trajectory", paths, False)
