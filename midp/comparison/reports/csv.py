"""The CSV reports: one with a row for each frame, and one with a row for each constant."""

import csv
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import chain, compress
from pathlib import Path
from typing import Any

import numpy as np

from midp.comparison.differences import Comparison, FrameDiff
from midp.comparison.result import CompareResult
from midp.comparison.values import ABSENT, error_of
from midp.util.csv_rows import RowSpool, text_cell
from midp.util.files import replacing

_HEADING = ["frame", "value_differs", "pixels_differing", "collision_differs", "outcome_differs"]
_CONSTANTS_HEADING = ["where", "system", "value", "held", "raw"]
FRAMES_SIGNATURE = ",".join(_HEADING).encode()
CONSTANTS_SIGNATURE = ",".join(_CONSTANTS_HEADING).encode()
"""A CSV file has no place for a comment, so its heading is what marks it as midp's."""


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        return text_cell(value)
    return "" if value is ABSENT else value


def _write(path: Path, heading: list[str], rows: Iterable[Iterable[Any]]) -> None:
    with replacing(path) as scratch, open(scratch, "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(chain([map(_cell, heading)], rows))


class CsvReport:
    """Spools its rows to a temporary file, since any frame may add a column to the heading.

    With `raw`, each value is spooled with both runs' raw integers, and a column of them that stays
    empty is left out at the end.
    """

    def __init__(self, path: Path, comparison: Comparison, stack: ExitStack, raw: bool) -> None:
        self._path, self._comparison = path, comparison
        self._spool = RowSpool(path)
        stack.callback(self._spool.close)
        self._names: dict[str, None] = {}
        """The names of the watched values that have columns, in order."""
        self._fixed_names = {run: set[str]() for run in comparison.runs if raw}
        """With `raw`: for each run, those of the names that have been fixed point in it."""

    def add(self, diff: FrameDiff) -> None:
        subject, reference = self._comparison.runs
        for name in subject.values | reference.values:
            if self._comparison.has_room(name, len(self._names)):
                self._names[name] = None
        pixels = diff.pixel and np.count_nonzero(np.not_equal(*self._comparison.pictures()))
        row = [diff.frame, *map(int, (diff.value, pixels, diff.collision, diff.outcome))]
        cells: list[Any] = []
        for name in self._names:
            a, b = subject.values.get(name, ABSENT), reference.values.get(name, ABSENT)
            cells += map(_cell, (a, b, error_of(a, b)))
            for run, fixed_names in self._fixed_names.items():
                number = run.fixed_values.get(name)
                cells.append("" if number is None else number.raw)
                if number is not None:
                    fixed_names.add(name)
        self._spool.add(row + cells)

    def finish(self, result: CompareResult) -> None:
        subject, reference = result.labels
        labels = subject, reference + " again" * (reference == subject)
        columns: list[str | None] = [*_HEADING]  # None for one that is left out
        for name in self._names:
            columns += (f"{name} ({it})" for it in (*labels, "error"))
            for label, fixed_names in zip(labels, self._fixed_names.values(), strict=False):
                columns.append(f"{name} ({label} raw)" if name in fixed_names else None)
        with self._spool.rows(len(columns)) as rows:
            _write(self._path, [*filter(None, columns)], (compress(it, columns) for it in rows))


class ConstantsReport:
    """The result's `game_constants`."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def add(self, diff: FrameDiff) -> None:
        """The traces gather the constants, so a frame adds nothing here."""

    def finish(self, result: CompareResult) -> None:
        rows = ([_cell(row[key]) for key in _CONSTANTS_HEADING] for row in result.game_constants)
        _write(self._path, _CONSTANTS_HEADING, rows)
