"""A batch's output folder: results.jsonl, which a rerun resumes from, screenshots and gallery."""

import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import xxhash

import midp
from midp.batch.gallery import gallery
from midp.batch.job import STATUSES, JobResult, Row
from midp.errors import InputError
from midp.util import interrupts
from midp.util.files import write_atomic, writing
from midp.util.ownership import check_writable, is_ours

RESULTS, GALLERY = "results.jsonl", "index.html"
_SIGNATURE = b'{"midp": '
_SCREENSHOT = re.compile(r"screenshots/[\w-]+\.png", re.ASCII)

_EMPTY_ROW: Row = {
    "midp": midp.__version__,
    **dict.fromkeys(("file", "kind", "status", "reason", "in_sync", "first_desync", "differs")),
    **dict.fromkeys(("outcome", "frames", "digest", "game", "seed", "phone", "stock_phone")),
    **dict.fromkeys(("screen", "numbers", "fps", "saves", "screenshot", "screenshot_frame")),
    **dict.fromkeys(("title", "vendor", "version", "icon", "blank", "game_fps", "log_of")),
    **{"pokes": None, "console": [], "errors": [], "notices": [], "inputs": None},
}
"""Every row has every key, so that the file loads as a table."""


class OutputFolder:
    """`earlier` holds the rows that the folder had before, and `rows` this run's, by file name."""

    def __init__(self, folder: Path) -> None:
        if os.path.exists(folder) and not folder.is_dir():
            raise InputError(f"{folder} is a file, so it cannot be the folder for the results")
        self._folder, self._path = folder, folder / RESULTS
        check_writable(self._path, _SIGNATURE)
        check_writable(folder / GALLERY)
        if not (folder / "screenshots").is_dir():
            check_writable(folder / "screenshots" / "any.png")
        self.rows: dict[str, Row] = {}
        self.earlier: dict[str, Row] = {}
        for line in self._path.read_bytes().splitlines() if self._path.exists() else ():
            # A line that is cut short or damaged is skipped, so its item is done again.
            with suppress(ValueError, KeyError, TypeError, AttributeError):
                if self._is_intact(row := json.loads(line)):
                    self.earlier[row["file"]] = row

    def _is_intact(self, row: Row) -> bool:
        for name in _pictures([row]):
            if not (_SCREENSHOT.fullmatch(name) and is_ours(self._folder / name)):
                return False
        return row.keys() == _EMPTY_ROW.keys() and row["status"] in STATUSES

    def begin(self, kept: list[str]) -> None:
        """Rewrite results.jsonl with only the earlier rows of the files in `kept`."""
        self.rows = {name: self.earlier[name] for name in kept}
        write_atomic(self._path, "".join(map(_json_line, self.rows.values())))

    @interrupts.protected()
    def add(self, name: str, is_log: bool, result: JobResult, inputs: Row | None) -> None:
        """Write an item's screenshot and icon, and append its row to results.jsonl."""
        row = _EMPTY_ROW | {"file": name, "kind": "log" if is_log else "game"} | result.row
        row |= {"inputs": inputs, "in_sync": row["status"] == "ok" if is_log else None}
        stem = re.sub(r"[^A-Za-z0-9]+", "-", Path(name).stem)[:40].strip("-") or "item"
        row["screenshot"] = self._write_picture(stem, result.screenshot)
        row["icon"] = self._write_picture("icon", result.icon)
        self.rows[name] = row
        with writing(self._path), open(self._path, "a", encoding="ascii", newline="\n") as file:
            file.write(_json_line(row))

    def _write_picture(self, stem: str, png: bytes) -> str | None:
        if not png:
            return None
        name = f"screenshots/{stem}-{xxhash.xxh32_hexdigest(png)}.png"
        check_writable(self._folder / name)
        write_atomic(self._folder / name, png)
        return name

    @interrupts.protected()
    def finish(self, names: list[str], game: str | None) -> list[Row]:
        """Put the rows in the order of `names`, write the gallery and delete unused screenshots."""
        rows = [self.rows[name] for name in names if name in self.rows]
        write_atomic(self._path, "".join(map(_json_line, rows)))
        write_atomic(self._folder / GALLERY, gallery(rows, len(names), game))
        for picture in _pictures(self.earlier.values()) - _pictures(rows):
            (self._folder / picture).unlink(missing_ok=True)
        return rows


def _pictures(rows: Iterable[Row]) -> set[str]:
    """The files that these rows show."""
    return {row[key] for row in rows for key in ("screenshot", "icon")} - {None}


def _json_line(row: Row) -> str:
    return json.dumps(row, allow_nan=False) + "\n"
