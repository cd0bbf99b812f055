"""The plots, as inline SVG. The style sheet colours them, and the script moves their cursors.

A plot is drawn as wide as a phone shows it, so that its text is never scaled down by much.
"""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from midp.comparison.reports.html.axes import CHARACTER_WIDTH, Axis, Numbers
from midp.comparison.reports.html.marks import Mark
from midp.comparison.reports.html.series import FRAME, MAX_ERROR, MIN_ERROR, REFERENCE, SUBJECT

_WIDTH, _RIGHT, _TOP, _BOTTOM, _LABEL_HEIGHT = 330, 8, 8, 22, 15
_RUNS_HEIGHT, _ERROR_HEIGHT, _TRAJECTORY_HEIGHT = 100, 80, 200


def _path(css_class: str, xs: Numbers, ys: Numbers, breaks: Iterable[bool]) -> str:
    """A line through the points. `breaks` says, for each segment, whether to leave it out."""
    points = zip(xs.tolist(), ys.tolist(), [True, *breaks], strict=True)
    steps = (f"M{x:.1f} {y:.1f}h0" if jump else f"L{x:.1f} {y:.1f}" for x, y, jump in points)
    return f'<path class="{css_class}" d="{"".join(steps)}"/>'


def _left_margin(*axes: Axis) -> int:
    """Room for the widest label of these vertical axes."""
    longest = max((len(text) for axis in axes for text, _ in axis.ticks()), default=0)
    return round(max(longest, 4) * CHARACTER_WIDTH) + 8


def _grid(x: Axis, y: Axis) -> str:
    """Grid lines and their labels. Labels below the plot are thinned out until they fit."""
    top, bottom = sorted((y.start, y.end))
    parts = [
        f'<path class="grid" d="M{x.start} {at:.1f}H{x.end}"/>'
        f'<text class="y" x="{x.start - 6}" y="{at + 4:.1f}">{text}</text>'
        for text, at in y.ticks()
    ]
    free_from = 0.0
    for text, at in x.ticks():
        parts.append(f'<path class="grid" d="M{at:.1f} {top}V{bottom}"/>')
        half = len(text) * CHARACTER_WIDTH / 2
        middle = min(at, _WIDTH - half)
        if middle - half >= free_from:
            parts.append(f'<text class="x" x="{middle:.1f}" y="{bottom + 18}">{text}</text>')
            free_from = middle + half + CHARACTER_WIDTH
    return "".join(parts)


def _mark_lines(marks: Sequence[Mark], x: Axis, bottom: int) -> str:
    return "".join(
        f'<path class="mark {mark.kind}" data-mark="{mark.frame}" '
        f'd="M{x.clamped(mark.frame):.1f} 0V{bottom}"/>'
        for mark in marks
    )


def _flags(marks: Sequence[Mark], x: Axis) -> tuple[str, int]:
    """The marks' labels, as flags on poles above y = 0, and the height that they take.

    They are placed from right to left, each above all that it would overlap. So the pole of a later
    mark ends below the flag of an earlier one, and does not cross it.
    """
    placed: list[tuple[float, float, int]] = []  # each flag's left, right and row
    poles, flags = "", ""
    for mark in reversed(marks):
        at, width = x.clamped(mark.frame), len(mark.label) * CHARACTER_WIDTH + 4
        points_right = at + width <= _WIDTH or at < width
        left = min(at, _WIDTH - width) if points_right else at - width
        right = left + width
        row = max((it + 1 for a, b, it in placed if a <= right and left <= b), default=0)
        placed.append((left, right, row))
        baseline = -3 - row * _LABEL_HEIGHT
        place = f'x="{left + 3:.1f}"' if points_right else f'x="{at - 3:.1f}" text-anchor="end"'
        poles += f'<path class="mark {mark.kind}" d="M{at:.1f} {baseline - 9}V0"/>'
        flags += (
            f'<text class="flag {mark.kind}" data-frame="{mark.frame}" {place} y="{baseline}">'
            f"{mark.label}</text>"
        )
    return poles + flags, max((row + 1 for _, _, row in placed), default=0) * _LABEL_HEIGHT


def _timed_svg(
    label: str, x: Axis, y: Axis, paths: str, marks: Sequence[Mark], flagged: Sequence[Mark]
) -> str:
    """A plot over the frames, with a cursor, a line at each mark and a label on the `flagged`."""
    bottom = int(y.start)
    flags, above = _flags(flagged, x)
    return (
        f'<svg viewBox="0 {-above} {_WIDTH} {above + bottom + _BOTTOM}" role="img" '
        f'aria-label="{label}" data-axis="{x.low} {x.high} {x.start} {x.end}">'
        f"{_grid(x, y)}{_mark_lines(marks, x, bottom)}{paths}{flags}"
        f'<path class="cursor" d="M0 {_TOP}V{bottom}"/></svg>'
    )


def over_time(
    rows: Numbers, frames: int, stride: int, marks: Sequence[Mark], largest_at: int | None
) -> str:
    """Two plots of one value: both runs, and below them the error.

    `marks` are in order of frame. `largest_at` is the frame of the largest error, if there is one.
    """
    y = Axis.holding(rows[:, [SUBJECT, REFERENCE]], _TOP + _RUNS_HEIGHT, _TOP)
    errors = np.clip(rows[:, [MIN_ERROR, MAX_ERROR]], -1e100, 1e100)
    error = Axis.holding(np.append(errors, 0), _TOP + _ERROR_HEIGHT, _TOP)
    x = Axis(0, max(frames - 1, 1), _left_margin(y, error), _WIDTH - _RIGHT, whole=True)
    xs, gaps = x.position(rows[:, FRAME]), np.diff(rows[:, FRAME] // stride) > 1
    runs = _path("reference", xs, y.position(rows[:, REFERENCE]), gaps)
    runs += _path("subject", xs, y.position(rows[:, SUBJECT]), gaps)
    if stride > 1:  # visit each row's smallest and largest error, so that no spike is lost
        xs, gaps = xs.repeat(2), np.append(False, np.stack([gaps, gaps & False], 1))
    line = _path("error", xs, error.position(errors.ravel() if stride > 1 else errors[:, 0]), gaps)
    peak = [] if largest_at is None else [Mark(largest_at, "largest", "largest at frame")]
    upper = _timed_svg("both runs", x, y, runs, marks, marks)
    return upper + _timed_svg("error", x, error, line, [*marks, *peak], peak)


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
    y = Axis.holding(ys, _TOP, _TOP + _TRAJECTORY_HEIGHT)
    x = Axis.holding(xs, _left_margin(y), _WIDTH - _RIGHT)
    paths = ""
    for column, css_class in enumerate(("reference", "subject")):
        lefts, tops = x.position(xs[:, column]), y.position(ys[:, column])
        steps = np.hypot(np.diff(lefts), np.diff(tops))
        longest = max(50, 4 * steps.mean()) if steps.size else 0
        paths += _path(css_class, lefts, tops, steps > longest)
        paths += f'<circle class="{css_class}" cx="{lefts[-1]:.1f}" cy="{tops[-1]:.1f}" r="4"/>'
    box = f"0 0 {_WIDTH} {y.end + _BOTTOM}"
    return f'<svg viewBox="{box}" role="img" aria-label="trajectory">{_grid(x, y)}{paths}</svg>'
