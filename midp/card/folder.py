"""`--card FOLDER`: a card filled with copies of a host folder's files.

Only names and bytes are copied, so the same folder gives the same card on every host.
"""

import os
import unicodedata
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path

from midp.card import paths
from midp.card.card import CAPACITY, MAX_ENTRIES, Snapshot
from midp.card.entry import Entry, blocks_of
from midp.errors import InputError, IOException, quoted
from midp.phone.device import EPOCH_MS
from midp.util.files import StrPath, read_bytes
from midp.util.notices import notice

_HOST_FILES = (".ds_store", "__macosx", "thumbs.db", "desktop.ini", ".git")
"""What desktops and tools leave in folders, as they do files whose names begin with "._"."""


def read_folder(folder: StrPath) -> Snapshot:
    """Raises InputError if the folder cannot be read, or does not fit on a card."""
    if not os.path.isdir(folder):
        problem = "is not one" if os.path.lexists(folder) else "does not exist"
        raise InputError(f"--card needs a folder, and {os.fspath(folder)} {problem}")
    reader = _FolderReader(Path(folder))
    reader.copy(Path(folder), "")
    for what, cases in ("left off", reader.skipped), ("renamed on", reader.renamed):
        if cases:
            others = f", and {len(cases) - 1} more" if len(cases) > 1 else ""
            notice(f"{what} the card: {cases[0]}{others}")
    return Snapshot(reader.entries)


class _FolderReader:
    """Gathers a folder's entries, and notes those that it had to skip or rename."""

    def __init__(self, root: Path) -> None:
        self.entries: dict[str, Entry] = {}
        self.skipped: list[str] = []
        self.renamed: list[str] = []
        self._root, self._real_root = root, Path(os.path.realpath(root))
        self._free_bytes = CAPACITY

    def copy(self, folder: Path, card_folder: str) -> None:
        for source in self._listing(folder):
            shown = quoted(source.relative_to(self._root).as_posix())
            if reason := self._reason_to_skip(source):
                self.skipped.append(f"{shown} ({reason})")
                continue
            choices = (paths.join(card_folder, name) for name in _names_for(source.name))
            path = next(each for each in choices if paths.fold(each) not in self.entries)
            if paths.name_of(path) != _composed(source.name):
                self.renamed.append(f"{shown} is {quoted(path)}")
            try:
                paths.check(path)
            except IOException as error:
                raise InputError(f"cannot put {source} on the card: {error}") from None
            self._add(source, path)

    def _add(self, source: Path, path: str) -> None:
        if len(self.entries) >= MAX_ENTRIES:
            raise self._too_large(f"{MAX_ENTRIES:,} files and folders")
        is_folder = os.path.isdir(source)
        if not is_folder and os.path.getsize(source) > self._free_bytes:
            raise self._too_large(f"{CAPACITY >> 20} MB")
        data = b"" if is_folder else read_bytes(source, os.path.getsize(source))
        self._free_bytes -= len(data)
        self.entries[paths.fold(path)] = Entry(
            path, is_folder, EPOCH_MS, blocks_of(data), hidden=source.name[0] == ".", original=True
        )
        if is_folder:
            self.copy(source, path)

    def _too_large(self, limit: str) -> InputError:
        return InputError(
            f"{self._root} holds more than a card's {limit}: "
            "give --card a folder of only what the game needs"
        )

    def _listing(self, folder: Path) -> list[Path]:
        """Sorted, but with the names that a card allows first, so that those are not displaced."""
        try:
            with os.scandir(folder) as found:
                wanted = (each.name for each in found if not _is_host_file(each.name))
                names = list(islice(wanted, MAX_ENTRIES + 1))
        except OSError as error:
            raise InputError(f"cannot read {folder}: {error.strerror}") from None
        if len(names) > MAX_ENTRIES:
            raise self._too_large(f"{MAX_ENTRIES:,} files and folders")
        names.sort(key=lambda name: (not paths.is_name(name), _composed(name), name))
        return [folder / name for name in names]

    def _reason_to_skip(self, source: Path) -> str | None:
        if not Path(os.path.realpath(source)).is_relative_to(self._real_root):
            return "a link that leads out of the folder"
        if os.path.isdir(source):
            return "a link to a folder" if os.path.islink(source) else None
        return None if os.path.isfile(source) else "not a file that can be read"


def _is_host_file(name: str) -> bool:
    return name.lower() in _HOST_FILES or name.startswith("._")


def _composed(name: str) -> str:
    """macOS may store an accent apart from its letter, and games do not."""
    return unicodedata.normalize("NFC", name)


def _names_for(host_name: str) -> Iterator[str]:
    """Names that a card allows, best first: "a_b.txt" for "a?b.txt", then "a_b~2.txt" and so on."""
    name = paths.FORBIDDEN.sub("_", _composed(host_name))
    yield name
    stem, suffix = os.path.splitext(name)
    yield from (f"{stem}~{number}{suffix}"[-paths.MAX_NAME :] for number in count(2))
