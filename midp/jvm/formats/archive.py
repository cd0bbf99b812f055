"""Unpacking a jar's zip archive within limits, and recovering what can be from a damaged one.

Phones read only the files that a game asked for, so many jars with faults were sold and shared.
"""

import posixpath
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple, Self

from midp.errors import InputError, quoted
from midp.jvm.formats.zip_records import (
    END_RECORD,
    LOCAL_HEADER,
    LocalFile,
    Record,
    ZipReader,
    check_unpacked_size,
    fault_of,
)

ENTRY_LIMIT = 20_000
FOLDER_DEPTH_LIMIT = 64
_MOST_SENTENCES = 20


class UnreadableFile(bytes):
    """The content of a file that could not be unpacked: empty, with the reason."""

    fault: str  # the end of a sentence about the file, such as "is encrypted"

    @classmethod
    def of(cls, record: Record) -> Self:
        file = cls()
        file.fault = fault_of(record)
        return file


class Archive(NamedTuple):
    """An archive's files by name, and a sentence for each thing that is wrong with it."""

    entries: dict[str, bytes]
    damage: tuple[str, ...]


def normalise(name: str) -> str:
    """A file's name as a key of `entries`."""
    return posixpath.normpath("/" + name.replace("\\", "/")).lstrip("/")


def unpack(data: bytes, title: str) -> Archive:
    """Unpack a zip archive, leaving nested archives packed. `title` is for errors.

    The local headers are consulted only if the directory is malformed, or fails for some file.
    """
    reader = ZipReader(data, title)
    records = reader.directory()
    if records and _is_nested(data, title, records):
        records = []
    contents = [(record, reader.content(record)) for record in _files(records, title)]
    damage = list(_oddities(reader, records, contents))
    if not records or any(content is None for _, content in contents):
        contents, repairs = _recover(data, title, contents)
        damage = repairs + damage

    entries: dict[str, bytes] = {}
    for record, content in contents:  # Of two files with one name, the last intact one wins.
        if content is None:
            entries.setdefault(normalise(record.name), UnreadableFile.of(record))
        else:
            entries[normalise(record.name)] = content
    if not entries and not (data.startswith(END_RECORD) or records):
        problem = "is cut short" if data.startswith(b"PK") else "is not a jar (a zip archive)"
        raise InputError(f"{title} {problem}")
    lost = [
        f"{quoted(name)} cannot be read: it {content.fault}"
        for name, content in entries.items()
        if isinstance(content, UnreadableFile)
    ]
    damage = lost + damage
    if len(damage) > _MOST_SENTENCES:
        damage[_MOST_SENTENCES:] = [f"there are {len(damage) - _MOST_SENTENCES:,} more faults"]
    return Archive(entries, tuple(damage))


_Contents = list[tuple[Record, bytes | None]]  # None for a file that is not intact


def _files(records: Iterable[Record], title: str) -> list[Record]:
    """The records that are not folders. Raises InputError if they are over a limit."""
    files = list(islice((it for it in records if not it.name.endswith("/")), ENTRY_LIMIT + 1))
    if len(files) > ENTRY_LIMIT:
        raise InputError(f"{title} has more than the limit of {ENTRY_LIMIT:,} files")
    if any(file.name.count("/") > FOLDER_DEPTH_LIMIT for file in files):
        raise InputError(f"{title} nests folders more than {FOLDER_DEPTH_LIMIT} deep")
    return files


def _is_nested(data: bytes, title: str, records: list[Record]) -> bool:
    """Whether the directory is that of an archive stored in this one, which has lost its own."""
    first = min(record.offset for record in records)
    if data.find(LOCAL_HEADER, 0, max(first, 0)) < 0:
        return False
    end = data.rfind(END_RECORD)
    try:
        for file in ZipReader(data, title).local_files():
            if file.record.offset >= first or (file.end or 0) > end:
                return file.record.offset < first
    except InputError:  # What lies before an archive does not count towards its limit.
        pass
    return False


def _oddities(reader: ZipReader, records: list[Record], contents: _Contents) -> Iterator[str]:
    """The faults of a directory that cost no file."""
    for name, count in Counter(normalise(record.name) for record, _ in contents).items():
        if count > 1:
            yield f"{quoted(name)} is in the archive {count} times, and the last is used"
    for record in records:
        if record.name.endswith("/") and record.size:
            yield f"the folder {quoted(record.name)} holds data, which is ignored"
    for record, content in contents:
        if content is not None and (local := reader.local_name(record)) != record.name:
            yield f"{quoted(record.name)} is named {quoted(local)} in its local header"


def _recover(data: bytes, title: str, listed: _Contents) -> tuple[_Contents, list[str]]:
    """Add the files that the local headers lead to. Also returns what was repaired."""
    reader = ZipReader(data, title)
    local = _local_files(reader, title)
    has_directory = bool(listed)
    if not has_directory:  # A record of its remains may still be right where a local header is not.
        last = max((file.end or file.record.offset for file in local.values()), default=0)
        remains = _files(reader.directory_remains(last), title)
        intact = {name for name, file in local.items() if file.content is not None}
        listed = [(it, reader.content(it)) for it in remains if normalise(it.name) not in intact]
    known = {normalise(record.name) for record, content in listed if content is not None}
    added = [
        (file.record, file.content)
        for name, file in local.items()
        if name not in known and (file.content is not None or not has_directory)
    ]
    contents = listed + added
    _files({normalise(record.name): record for record, _ in contents}.values(), title)
    check_unpacked_size(sum(len(it or b"") for _, it in contents), title)
    if not has_directory:
        repair = "the zip directory is broken or missing, so the files' local headers were read"
    elif added:
        which = quoted(added[0][0].name) if len(added) == 1 else f"{len(added):,} files"
        repair = f"the zip directory is wrong about {which}, so the local headers were read"
    else:
        return contents, []
    return contents, [repair]


def _local_files(reader: ZipReader, title: str) -> dict[str, LocalFile]:
    """The files that have local headers, by name.

    After a file whose end is unknown, a header may be that of an archive stored inside it. So from
    there on, no file replaces an intact one of the same name.
    """
    files: dict[str, LocalFile] = {}
    is_lost = False
    for file in reader.local_files():
        if _files([file.record], title):
            earlier = files.get(name := normalise(file.record.name))
            if not earlier or earlier.content is None or not (is_lost or file.content is None):
                files[name] = file
        if len(files) > ENTRY_LIMIT:
            break  # `_recover` refuses them.
        is_lost |= file.end is None
    return files
