"""Which saved data a run starts from, and whether the run may write to the saves folder."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from midp.emulator.card import changes_in, encode_changes, logged_changes
from midp.phone import Device
from midp.replay import Header, Log
from midp.rms.format import encode
from midp.rms.save_file import GameFile, SaveFile
from midp.util.files import StrPath
from midp.util.notices import notice

if TYPE_CHECKING:
    from midp.card import Card, Snapshot


class SavedData(NamedTuple):
    """What a game has saved: its record stores and its changes to the card. Either may be empty."""

    stores: bytes
    card_changes: bytes

    @staticmethod
    def of(log: Log) -> SavedData:
        return SavedData(log.header.saves, logged_changes(log))

    @staticmethod
    def on(device: Device) -> SavedData:
        changes = encode_changes(device.card.snapshot()) if device.card else b""
        return SavedData(encode(device.stores), changes)


@dataclass(frozen=True)
class ReadOnlyFolder(os.PathLike[str]):
    """A saves folder that a run starts from, but never writes."""

    path: StrPath

    def __fspath__(self) -> str:
        return os.fspath(self.path)


class _CardFile(GameFile):
    """The file of a game's changes to its memory card."""

    def __init__(self, folder: StrPath, identity: str) -> None:
        super().__init__(folder, identity, ".card")
        self.changes = b"" if self.content is None else self._changes_in(self.content)
        self._written: Snapshot | None = None  # the card as of the last `write`

    def _changes_in(self, content: bytes) -> bytes:
        return changes_in(content or b"\0", str(self.path))  # An empty file is a damaged one.

    def max_bytes(self) -> int:
        from midp.card.format import MAX_BYTES

        return MAX_BYTES

    def write(self, card: Card | None) -> None:
        """Write the card's changes if they differ from the file's. Fast when they do not."""
        files = card.snapshot() if card else None
        if files and files is self._written:
            return
        changes = encode_changes(files) if files else b""
        if changes != self.changes:
            from midp.card import format as card_format

            self.replace(changes or card_format.encode(card_format.StoredCard()))
            self.changes = changes
        self._written = files


class Saves:
    """One game's files in a saves folder. Every write to them goes through this class.

    A run is known by the saved data that it started from, which its recording carries. Only a run
    that continues the data on disk may write. So somebody else's log, an old log or a state from
    another run never replaces the user's saved game. The two files count as one saved game.
    """

    def __init__(self, folder: StrPath, identity: str) -> None:
        self._file, self._card_file = SaveFile(folder, identity), _CardFile(folder, identity)
        self._may_write = {self._on_disk()}  # the starting data of those runs
        self._last_card = b"", b""  # a header's card and its changes, which are slow to work out
        self._warned, self._is_read_only = False, isinstance(folder, ReadOnlyFolder)
        self._outdated: SavedData | None = None  # a run's data that is older than the files'

    def _on_disk(self) -> SavedData:
        return SavedData(self._file.content or b"", self._card_file.changes)

    def _shown_file(self) -> GameFile:
        return self._card_file if self._card_file.content and not self._file.content else self._file

    def _started_from(self, header: Header) -> SavedData:
        if header.card is not self._last_card[0]:
            self._last_card = header.card, changes_in(header.card)
        return SavedData(header.saves, self._last_card[1])

    def starting_data(self, log: Log) -> SavedData:
        """The files' data, or the log's if there is no file. A run that starts so may write."""
        logged = SavedData.of(log)
        data = self._on_disk() if self._shown_file().content else logged
        if data != logged and (any(logged) or log.header.version):
            notice(
                f"starting from {self._shown_file().path}, not from the saved data that {log.name} "
                "was recorded with: leave out --saves to play it as recorded"
            )
        self._may_write = {data}
        return data

    def allow_if_on_disk(self, header: Header, device: Device) -> bool:
        """Allow saving if replaying a log produced exactly the data on disk, or there is none.

        Returns whether the run may now write.
        """
        stores, changes = SavedData.on(device)
        same_card = self._card_file.content is None or self._card_file.changes == changes
        if same_card and self._file.content in (None, stores):
            self._may_write.add(self._started_from(header))
        return self._started_from(header) in self._may_write

    def wait_for_change(self, device: Device) -> None:
        """Write nothing until the game changes its data: the files have newer data."""
        self._outdated = SavedData.on(device)

    def write(self, header: Header, device: Device) -> bool:
        """Write what has changed. False, with one notice, if the run with this header may not."""
        if self._is_read_only:
            return False
        if self._started_from(header) in self._may_write:
            if self._outdated is None or self._outdated != SavedData.on(device):
                self._outdated = None
                self._file.write(device.stores)
                self._card_file.write(device.card)
            return True
        if not self._warned:
            self._warned = True
            path = self._shown_file().path
            notice(f"this run began from other saved data, so {path} is left as it is")
        return False
