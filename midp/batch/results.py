"""The output folder: results.jsonl, which is also what a rerun resumes from, and screenshots."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path

import xxhash

import midp
from midp.batch.gallery import gallery
from midp.batch.job import STATUSES, Answer, Row
from midp.errors import InputError
from midp.export import claim
from midp.util import interrupts
from midp.util.files import write_atomic, writing
from midp.util.ownership import is_ours

RESULTS, GALLERY = "results.jsonl", "index.html"
_SIGNATURE = b'{"midp": '
_SCREENSHOT = re.compile(r"screenshots/[\w-]+\.png", re.ASCII)

# Every row has every key, so that the file loads as a table.
_ROW: Row = {
    "midp": midp.__version__,
    **dict.fromkeys(("file", "kind", "status", "reason", "in_sync", "first_desync", "differs")),
    **dict.fromkeys(("outcome", "frames", "digest", "game", "seed", "phone", "stock_phone")),
    **dict.fromkeys(("screen", "numbers", "fps", "saves", "screenshot", "screenshot_frame")),
    **{"console": [], "errors": [], "notices": [], "inputs": None},
}


class Results:
    def __init__(self, folder: Path) -> None:
        if os.path.exists(folder) and not folder.is_dir():
            raise InputError(f"{folder} is a file, so it cannot be the folder for the results")
        self._folder, self._path = folder, folder / RESULTS
        claim(self._path, _SIGNATURE)
        claim(folder / GALLERY)
        if not (folder / "screenshots").is_dir():
            claim(folder / "screenshots" / "any.png")
        self.earlier = {row["file"]: row for row in self._read()}
        self.rows: dict[str, Row] = {}

    def _read(self) -> list[Row]:
        """A line that was cut short or spoiled is work to do again."""
        rows = []
        for line in self._path.read_bytes().splitlines() if self._path.exists() else ():
            with suppress(ValueError, KeyError, TypeError, AttributeError):
                row = json.loads(line)
                picture = row["screenshot"]
                whole = row.keys() == _ROW.keys() and row["status"] in STATUSES
                if whole and (picture is None or self._has(picture)):
                    rows.append(row)
        return rows

    def _has(self, picture: str) -> bool:
        return bool(_SCREENSHOT.fullmatch(picture)) and is_ours(self._folder / picture)

    def begin(self, kept: list[Row]) -> None:
        self.rows = {row["file"]: row for row in kept}
        write_atomic(self._path, "".join(map(_line, kept)))

    @interrupts.protected()
    def add(self, name: str, is_log: bool, answer: Answer, inputs: Row | None) -> None:
        row = _ROW | {"file": name, "kind": "log" if is_log else "game"} | answer.row
        row |= {"inputs": inputs, "in_sync": row["status"] == "ok" if is_log else None}
        if answer.picture:
            stem = re.sub(r"[^A-Za-z0-9]+", "-", Path(name).stem)[:40].strip("-") or "item"
            row["screenshot"] = f"screenshots/{stem}-{xxhash.xxh32_hexdigest(answer.picture)}.png"
            claim(self._folder / row["screenshot"])
            write_atomic(self._folder / row["screenshot"], answer.picture)
        self.rows[name] = row
        with writing(self._path), open(self._path, "a", encoding="ascii", newline="\n") as file:
            file.write(_line(row))

    @interrupts.protected()
    def finish(self, names: list[str]) -> list[Row]:
        """Put the rows in the order of `names`, and write the gallery."""
        rows = [self.rows[name] for name in names if name in self.rows]
        write_atomic(self._path, "".join(map(_line, rows)))
        write_atomic(self._folder / GALLERY, gallery(rows, len(names)))
        shown = {row["screenshot"] for row in rows}
        for picture in {row["screenshot"] for row in self.earlier.values()} - shown - {None}:
            (self._folder / picture).unlink(missing_ok=True)
        return rows


def _line(row: Row) -> str:
    return json.dumps(row, allow_nan=False) + "\n"
