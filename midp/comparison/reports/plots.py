"""The page's plots, as inline SVG that its style sheet colours and its script points into."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from midp.comparison.reports.samples import FRAME, HIGH, LOW, OURS, THEIRS

Numbers = NDArray[np.floating[Any]]
_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 520, 58, 14, 8, 20


class _Axis:
    def __init__(self, low: float, high: float, start: float, end: float) -> None:
        margin = 0 if high - low > abs(high) * 1e-12 else max(abs(high) / 100, 1)
        self.low, self.high, self.start, self.end = low - margin, high + margin, start, end

    def place(self, value: Numbers) -> Numbers:
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)

    def ticks(self, most: int, finest: float = 1e-300) -> Iterator[tuple[str, float]]:
        """Round values, as a label and a place."""
        rough = max((self.high - self.low) / most, finest)
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        values = np.arange(math.ceil(self.low / step), math.floor(self.high / step) + 1) * step
        return zip((f"{value:.6g}" for value in values), self.place(values).tolist(), strict=True)


def _path(kind: str, xs: Numbers, ys: Numbers, breaks: Iterable[bool]) -> str:
    points = zip(xs.tolist(), ys.tolist(), [True, *breaks], strict=True)
    steps = (f"M{x:.1f} {y:.1f}h0" if lifted else f"L{x:.1f} {y:.1f}" for x, y, lifted in points)
    return f'<path class="{kind}" d="{"".join(steps)}"/>'


def _svg(x: _Axis, y: _Axis, height: int, label: str, paths: str, timed: bool) -> str:
    floor = height - _BOTTOM
    parts = [
        f'<path class="grid" d="M{x.start} {at:.1f}H{x.end}"/>'
        f'<text x="{x.start - 6}" y="{at + 4:.1f}" text-anchor="end">{text}</text>'
        for text, at in y.ticks(height // 36 + 1)
    ]
    parts += [
        f'<path class="grid" d="M{at:.1f} {_TOP}V{floor}"/>'
        f'<text x="{at:.1f}" y="{height - 5}" text-anchor="middle">{text}</text>'
        for text, at in (x.ticks(7, 1) if timed else x.ticks(7))
    ]
    cursor = f'<path class="cursor" d="M0 {_TOP}V{floor}"/>' * timed
    axis = f' data-axis="{x.low} {x.high} {x.start} {x.end}"' * timed
    return (
        f'<svg viewBox="0 0 {_WIDTH} {height}" role="img" aria-label="{label}"{axis}>'
        f"{''.join(parts)}{paths}{cursor}</svg>"
    )


def over_time(rows: Numbers, frames: int, stride: int) -> str:
    """Two plots of one value: both runs, and below them the error."""
    x = _Axis(0, max(frames - 1, 1), _LEFT, _WIDTH - _RIGHT)
    xs, gaps = x.place(rows[:, FRAME]), np.diff(rows[:, FRAME] // stride) > 1
    both = rows[:, [OURS, THEIRS]]
    y = _Axis(float(both.min()), float(both.max()), 130 - _BOTTOM, _TOP)
    runs = _path("theirs", xs, y.place(rows[:, THEIRS]), gaps)
    runs += _path("ours", xs, y.place(rows[:, OURS]), gaps)
    errors = np.clip(rows[:, [LOW, HIGH]], -1e100, 1e100)
    error = _Axis(min(float(errors.min()), 0), max(float(errors.max()), 0), 110 - _BOTTOM, _TOP)
    if stride > 1:  # up and down through each stretch's extremes, so that no spike is lost
        xs, gaps = xs.repeat(2), np.append(False, np.stack([gaps, gaps & False], 1))
    gap = _path("error", xs, error.place(errors.ravel() if stride > 1 else errors[:, 0]), gaps)
    return _svg(x, y, 130, "both runs", runs, True) + _svg(x, error, 110, "error", gap, True)


def positions(names: Iterable[str]) -> list[tuple[str, str]]:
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


def trajectory(across: Numbers, down: Numbers, first: int, last: int) -> str:
    """Both runs' paths, with y downward as on the screen. A long leap is not drawn as a move."""
    across = across[(first <= across[:, FRAME]) & (across[:, FRAME] <= last)]
    _, here, there = np.intersect1d(across[:, FRAME], down[:, FRAME], return_indices=True)
    if not here.size:
        return ""
    xs, ys = across[here][:, [THEIRS, OURS]], down[there][:, [THEIRS, OURS]]
    x = _Axis(float(xs.min()), float(xs.max()), _LEFT, _WIDTH - _RIGHT)
    y = _Axis(float(ys.min()), float(ys.max()), _TOP, 280 - _BOTTOM)
    paths = ""
    for column, kind in enumerate(("theirs", "ours")):
        lefts, tops = x.place(xs[:, column]), y.place(ys[:, column])
        leaps = np.hypot(np.diff(lefts), np.diff(tops))
        paths += _path(kind, lefts, tops, (leaps > max(80, 4 * leaps.mean())) if leaps.size else [])
        paths += f'<circle class="{kind}" cx="{lefts[-1]:.1f}" cy="{tops[-1]:.1f}" r="4"/>'
    return _svg(x, y, 280, "trajectory", paths, False)
