"""Writing CSV: cells that are safe in a spreadsheet, and rows that wait for their heading."""

import csv
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from midp.util.files import writing
from midp.util.text import visible


def text_cell(text: str) -> str:
    """Control characters are escaped. Text that a spreadsheet would run gets a leading '."""
    text = visible(text)
    return "'" * text.lstrip().startswith(("=", "+", "-", "@")) + text


class RowSpool:
    """A temporary file for the rows of `path`, since any frame may add a column to the heading.

    It is in `folder`, or else in the system's temporary folder.
    """

    def __init__(self, path: Path, folder: Path | None = None) -> None:
        self._name = path if folder else f"the rows of {path} in {tempfile.gettempdir()}"
        with writing(self._name):
            self._file = tempfile.TemporaryFile("w+", encoding="utf-8", newline="", dir=folder)  # noqa: SIM115
        self._writer = csv.writer(self._file)

    def add(self, row: Iterable[Any]) -> None:
        with writing(self._name):
            self._writer.writerow(row)

    @contextmanager
    def rows(self, width: int) -> Iterator[Iterator[list[str]]]:
        """Yield the rows so far, each padded with empty cells to `width`."""
        with writing(self._name):
            self._file.seek(0)
        limit = csv.field_size_limit(2**31 - 1)
        try:
            yield (row + [""] * (width - len(row)) for row in csv.reader(self._file))
        finally:
            csv.field_size_limit(limit)

    def close(self) -> None:
        with suppress(OSError):  # a failure to write the rows has been reported already
            self._file.close()
