"""A card as bytes, for the header of a log and for its file in the saves folder.

Version 1, big-endian. The first line is the same in every version but for the number.

    "midp-card 1\\n"
    u8 1 if the user gave the card and 0 if not, u16 number of entries, u16 number of replaced paths
    for each entry, in order of folded path:
        u16 bytes in its path, the path in UTF-8, u8 flags, i64 last modified, u32 size, the data
    for each replaced path, in order:  u16 bytes in it, the folded path in UTF-8
    u32 CRC-32 of all that came before

From the lowest bit, the flags are: folder, readable, writable, hidden, original.
"""

import io
import struct
from typing import NamedTuple

from midp.card import paths
from midp.card.card import CAPACITY, MAX_ENTRIES, Snapshot
from midp.card.entry import Entry, blocks_of
from midp.errors import IOException
from midp.util.checksummed import reading_body, with_checksum

VERSION = 1
MAX_BYTES = CAPACITY + 2 * MAX_ENTRIES * (4 * paths.MAX_PATH + 16)

_SIGNATURE = b"midp-card"
_COUNTS, _ENTRY = struct.Struct(">?HH"), struct.Struct(">BqI")
_FLAGS = "is_folder", "readable", "writable", "hidden", "original"


class StoredCard(NamedTuple):
    files: Snapshot = Snapshot()
    given: bool = False
    """It came from `--card`, so the phone says that it has the file API."""


def encode(card: StoredCard) -> bytes:
    entries, replaced = card.files.entries, card.files.replaced
    parts = [_COUNTS.pack(card.given, len(entries), len(replaced))]
    for _, entry in sorted(entries.items()):
        flags = sum(getattr(entry, name) << bit for bit, name in enumerate(_FLAGS))
        parts += _encode_path(entry.path), _ENTRY.pack(flags, entry.modified_ms, entry.size)
        parts += entry.blocks
    parts += map(_encode_path, sorted(replaced))
    return with_checksum(_SIGNATURE, VERSION, parts)


def _encode_path(path: str) -> bytes:
    return len(data := path.encode()).to_bytes(2) + data


def decode(data: bytes, source: str) -> StoredCard:
    """Raises InputError, naming `source`, if the data is damaged or in a newer format."""
    with reading_body(data, _SIGNATURE, VERSION, source, "memory card") as body:
        given, entry_count, replaced_count = _COUNTS.unpack(body.read(_COUNTS.size))
        if max(entry_count, replaced_count) > MAX_ENTRIES:
            raise ValueError("too many entries")
        entries: dict[str, Entry] = {}
        for _ in range(entry_count):
            entry = _read_entry(body)
            key = paths.fold(entry.path)
            parent = entries.get(paths.parent(key))
            if key in entries or ("/" in key and not (parent and parent.is_folder)):
                raise ValueError("not a tree")
            entries[key] = entry
        replaced = frozenset(_read_path(body) for _ in range(replaced_count))
        if body.read(1) or sum(entry.size for entry in entries.values()) > CAPACITY:
            raise ValueError("too much data")
        return StoredCard(Snapshot(entries, replaced), given)


def _read_path(body: io.BytesIO) -> str:
    path = body.read(int.from_bytes(body.read(2))).decode()
    try:
        paths.check(path)
    except IOException:
        raise ValueError("a bad path") from None
    return path


def _read_entry(body: io.BytesIO) -> Entry:
    path = _read_path(body)
    flags, modified_ms, size = _ENTRY.unpack(body.read(_ENTRY.size))
    attributes = {name: bool(flags >> bit & 1) for bit, name in enumerate(_FLAGS)}
    entry = Entry(path, modified_ms=modified_ms, blocks=blocks_of(body.read(size)), **attributes)
    if entry.size < size or (entry.is_folder and size):
        raise ValueError("a bad entry")
    return entry
