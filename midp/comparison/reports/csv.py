"""The CSV report: a row for each frame."""

import csv
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import numpy as np

from midp.comparison.differences import Differences, Moment
from midp.comparison.result import CompareResult
from midp.comparison.values import ABSENT, MOST_NAMES, error_of
from midp.export import claim
from midp.util.files import replacing, writing

_HEADING = ["frame", "value_differs", "pixels_differing", "collision_differs", "outcome_differs"]
_TEXT: dict[str, Any] = {"encoding": "utf-8", "errors": "backslashreplace", "newline": ""}


def _cell(value: Any) -> Any:
    """A spreadsheet takes text that starts as a formula would for one, unless a ' comes first."""
    if isinstance(value, str):
        risky = value.lstrip().startswith(("=", "+", "-", "@")) or value.startswith(("\t", "\r"))
        return "'" * risky + value.replace("\0", "\\x00")
    return "" if value is ABSENT else value


class Sheet:
    """A value may first appear in any frame, so the rows wait on disk for their heading."""

    def __init__(self, path: Path, found: Differences, stack: ExitStack) -> None:
        claim(path, ",".join(_HEADING).encode())
        self._path, self._found = path, found
        self._spool_name = f"the rows of {path} in {tempfile.gettempdir()}"
        with writing(self._spool_name):
            self._spool = tempfile.TemporaryFile("w+", **_TEXT)  # noqa: SIM115
        stack.callback(self._close_spool)
        self._writer = csv.writer(self._spool)
        self._names: dict[str, None] = {}

    def _close_spool(self) -> None:
        with suppress(OSError):  # rows that did not fit have been reported already
            self._spool.close()

    def add(self, moment: Moment) -> None:
        ours, theirs = self._found.ours, self._found.theirs
        for name in ours.values | theirs.values:
            if len(self._names) < MOST_NAMES:
                self._names[name] = None
        pixels = moment.pixel and np.count_nonzero(ours.runner.picture != theirs.runner.picture)
        row = [moment.frame, *map(int, (moment.value, pixels, moment.collision, moment.outcome))]
        for name in self._names:
            a, b = ours.values.get(name, ABSENT), theirs.values.get(name, ABSENT)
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
            with replacing(self._path) as scratch, open(scratch, "w", **_TEXT) as file:
                writer = csv.writer(file)
                writer.writerow(heading)
                for row in csv.reader(self._spool):
                    writer.writerow(row + [""] * (len(heading) - len(row)))
        finally:
            csv.field_size_limit(limit)
