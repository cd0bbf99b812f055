"""The watched values as CSV: a heading, then a row for each frame."""

import csv
import io
import json
from collections.abc import Callable, Mapping
from decimal import Decimal
from itertools import chain, count
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from midp.arithmetic import Fixed
from midp.errors import InputError, quoted
from midp.lcdui.raster.draw import Pixels
from midp.util.csv_rows import RowSpool, text_cell
from midp.util.notices import notice
from midp.util.results import jsonable
from midp.util.text import visible

MAX_COLUMNS = 2000
"""Further values share one column, since a game may name them by something that never repeats."""
_LONG_CELL = 32_767  # Excel's limit, in characters


def nothing_watched(path: Path) -> InputError:
    return InputError(
        f"nothing is watched, so there are no values for {path}: name some with --watch, "
        "as in `midp run GAME --input LOG --watch FIELD`"
    )


def _json(value: Any) -> str:
    """JSON that keeps other scripts readable, unless it has characters that must be escaped."""
    plain = jsonable(value)
    text = json.dumps(plain, ensure_ascii=False)
    return text if visible(text) == text else json.dumps(plain)


def _cell(value: Any) -> str:
    """Numbers are exact, None is empty, and a list, a set or a dict is JSON."""
    if type(value) in (int, float, bool):
        return str(value)
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, float) and isinstance(number := getattr(value, "number", None), Fixed):
        value = number  # a jar's float, in a fixed-point system
    if isinstance(value, Fixed):
        digits = f"{Decimal(float(value)):f}"
        return digits if "." in digits else digits + ".0"
    plain = jsonable(value)
    if isinstance(plain, str):
        return plain if isinstance(value, float) else text_cell(plain)
    if isinstance(plain, list | dict):
        return _json(plain)
    return "" if plain is None else str(plain)


class CsvWriter:
    """Each watched value has a column, in the order in which they first appear.

    `watched` returns the values of the frame that is being added, and `every` is the step between
    the frames' numbers.
    """

    def __init__(
        self, file: BinaryIO, path: Path, every: int, watched: Callable[[], Mapping[Any, Any]]
    ) -> None:
        self._file, self._path, self._watched = file, path, watched
        self._spool = RowSpool(path, path.resolve().parent)  # the system's folder may be in memory
        self._frames = count(0, every)
        self._names: dict[Any, None] = {}  # of the values that have columns, in order
        self._has_others = self._has_long_cell = False

    def add(self, pixels: Pixels) -> None:
        values, others = self._watched(), {}
        if not values.keys() <= self._names.keys():
            for name, value in values.items():
                if name in self._names or len(self._names) < MAX_COLUMNS:
                    self._names[name] = None
                else:
                    others[name] = value
        cells = [_cell(values.get(name)) for name in self._names]
        if others:
            self._has_others = True
            cells.append(_json(others))
        if not self._has_long_cell and max(map(len, cells), default=0) > _LONG_CELL:
            self._notice_long_cell(cells)
        self._spool.add([next(self._frames), *cells])

    def _notice_long_cell(self, cells: list[str]) -> None:
        self._has_long_cell = True
        name = self._heading()[1 + cells.index(max(cells, key=len))]
        notice(
            f"{self._path}: {quoted(name)} is written in full, but is over {_LONG_CELL:,} "
            "characters, which some programs cannot read in one cell: watch a part of it"
        )

    def _heading(self) -> list[str]:
        """No two columns have the same name: a watched `frame` becomes `frame (2)`."""
        heading = {"frame": None}
        for name in [*self._names] + ["(others)"] * self._has_others:
            text = text_cell(str(jsonable(name)))
            choices = chain([text], (f"{text} ({number})" for number in count(2)))
            heading[next(it for it in choices if it not in heading)] = None
        return list(heading)

    def finish(self) -> None:
        if not self._names:
            raise nothing_watched(self._path)
        heading = self._heading()
        with (
            io.TextIOWrapper(self._file, encoding="utf-8", newline="") as text,
            self._spool.rows(len(heading)) as rows,
        ):
            csv.writer(text).writerows(chain([heading], rows))

    def close(self) -> None:
        self._spool.close()
