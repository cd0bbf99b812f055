"""The CSV report: a row for each frame."""

import csv
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import numpy as np

from midp.comparison.differences import Comparison, FrameDiff
from midp.comparison.result import CompareResult
from midp.comparison.values import ABSENT, MAX_NAMES, error_of
from midp.util.files import replacing, writing
from midp.util.ownership import check_writable

_HEADING = ["frame", "value_differs", "pixels_differing", "collision_differs", "outcome_differs"]
_TEXT_MODE: dict[str, Any] = {"encoding": "utf-8", "errors": "backslashreplace", "newline": ""}


def _cell(value: Any) -> Any:
    """A value for the file. Text that a spreadsheet would run as a formula gets a leading '."""
    if isinstance(value, str):
        risky = value.lstrip().startswith(("=", "+", "-", "@")) or value.startswith(("\t", "\r"))
        return "'" * risky + value.replace("\0", "\\x00")
    return "" if value is ABSENT else value


class CsvReport:
    """Spools its rows to a temporary file, since any frame may add a column to the heading."""

    def __init__(self, path: Path, comparison: Comparison, stack: ExitStack) -> None:
        check_writable(path, ",".join(_HEADING).encode())
        self._path, self._runs = path, comparison.runs
        self._spool_name = f"the rows of {path} in {tempfile.gettempdir()}"
        with writing(self._spool_name):
            self._spool = tempfile.TemporaryFile("w+", **_TEXT_MODE)  # noqa: SIM115
        stack.callback(self._close_spool)
        self._writer = csv.writer(self._spool)
        self._names: dict[str, None] = {}
        """The names of the watched values that have columns, in order."""

    def _close_spool(self) -> None:
        with suppress(OSError):  # a failure to write the rows has been reported already
            self._spool.close()

    def add(self, diff: FrameDiff) -> None:
        subject, reference = self._runs
        for name in subject.values | reference.values:
            if len(self._names) < MAX_NAMES:
                self._names[name] = None
        pixels = diff.pixel and np.count_nonzero(subject.runner.picture != reference.runner.picture)
        row = [diff.frame, *map(int, (diff.value, pixels, diff.collision, diff.outcome))]
        for name in self._names:
            a, b = subject.values.get(name, ABSENT), reference.values.get(name, ABSENT)
            row += map(_cell, (a, b, error_of(a, b)))
        with writing(self._spool_name):
            self._writer.writerow(row)

    def finish(self, result: CompareResult) -> None:
        against = result.against + " again" * (result.against == result.numbers)
        columns = result.numbers, against, "error"
        heading = _HEADING + [_cell(f"{name} ({it})") for name in self._names for it in columns]
        with writing(self._spool_name):
            self._spool.seek(0)
        limit = csv.field_size_limit(2**31 - 1)
        try:
            with replacing(self._path) as scratch, open(scratch, "w", **_TEXT_MODE) as file:
                writer = csv.writer(file)
                writer.writerow(heading)
                for row in csv.reader(self._spool):
                    writer.writerow(row + [""] * (len(heading) - len(row)))
        finally:
            csv.field_size_limit(limit)
