"""The records of a zip archive, and the data that they describe, read without trusting either.

A zip describes each file twice: in a local header before its data, and in the directory at the end.
Data counts as intact only if it matches a checksum from one of the two.
"""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from midp.errors import InputError

UNPACKED_LIMIT = 64 << 20

LOCAL_HEADER, DIRECTORY_RECORD, END_RECORD = b"PK\x03\x04", b"PK\x01\x02", b"PK\x05\x06"
_DESCRIPTOR = b"PK\x07\x08"
_BOUNDARY = re.compile(rb"PK(?:\x03\x04|\x01\x02|\x07\x08)|\Z")
_LOCAL, _DIRECTORY = struct.Struct("<6x2H4x3I2H"), struct.Struct("<8x2H4x3I3H8xI")
_ENCRYPTED, _HAS_DESCRIPTOR, _UTF8_NAME = 0x1, 0x8, 0x800
_ZIP_ERRORS = (zipfile.BadZipFile, struct.error, EOFError, ValueError, OverflowError)
_BARE_DESCRIPTOR_BYTES = 12  # A data descriptor may lack its signature.
_CHUNK_BYTES = 4096
_SIGNATURE_BYTES = 128  # charged for each signature examined, so that a file of them ends soon


class Record(NamedTuple):
    """What a local header or the directory says of one file."""

    name: str
    flags: int
    method: int
    checksum: int
    packed_size: int
    size: int
    offset: int  # of the local header


class LocalFile(NamedTuple):
    """A file found by its local header."""

    record: Record
    content: bytes | None  # None if it is not intact
    end: int | None  # where its data ends, if that is known


class ZipReader:
    """Reads an archive's records, and raises InputError once it has unpacked UNPACKED_LIMIT.

    Failed attempts and searches count too, so the limit bounds time as well as memory.
    """

    def __init__(self, data: bytes, title: str) -> None:
        self._data, self._view = data, memoryview(data)
        self._title, self._spent = title, 0

    def _count_reading(self, count: int) -> None:
        self._spent += count
        check_unpacked_size(self._spent, self._title)

    # The directory

    def directory(self) -> list[Record]:
        """The directory's records, or none if any part of it is malformed."""
        # Downloads often end in padding, and zipfile looks for the directory only near the end.
        end = self._data.rfind(END_RECORD)
        try:
            with zipfile.ZipFile(io.BytesIO(self._data[: end + 20] + b"\0\0")) as archive:
                files = archive.infolist()
        except (*_ZIP_ERRORS, NotImplementedError):
            return []
        return [
            Record(
                *(file.filename, file.flag_bits, file.compress_type, file.CRC),
                *(file.compress_size, file.file_size, file.header_offset),
            )
            for file in files
        ]

    def directory_remains(self, start: int) -> Iterator[Record]:
        """Whatever whole records of a malformed directory lie after `start`."""
        data = self._data
        while 0 <= (at := data.find(DIRECTORY_RECORD, start)) <= len(data) - _DIRECTORY.size:
            flags, method, checksum, packed, size, length, *_, offset = _DIRECTORY.unpack_from(
                data, at
            )
            start = at + _DIRECTORY.size
            self._count_reading(_SIGNATURE_BYTES + length)
            if 0 < length <= len(data) - start:
                name = _decode_name(data[start : start + length], flags)
                yield Record(name, flags, method, checksum, packed, size, offset)

    def content(self, record: Record) -> bytes | None:
        """A file's data by the directory's figures, which phones trusted; None if not intact."""
        # Bytes lost from the first file's name make its offset negative, but spare its data.
        if not -_LOCAL.size <= record.offset <= len(self._data) - _LOCAL.size:
            return None
        start = self._data_start(record.offset)
        end = start + record.packed_size
        if record.method == zipfile.ZIP_DEFLATED:
            content, _ = self._inflate(start, end, min(record.size, UNPACKED_LIMIT) + 1)
        elif record.packed_size == record.size and end <= len(self._data):
            self._count_reading(record.size)
            content = self._data[start:end]
        else:
            return None
        return (
            content
            if (len(content), zlib.crc32(content)) == (record.size, record.checksum)
            else None
        )

    def local_name(self, record: Record) -> str:
        """The name in the local header of a record whose content is intact."""
        offset = max(record.offset, 0)
        *_, length, _ = _LOCAL.unpack_from(self._data, offset)
        start = offset + _LOCAL.size
        return _decode_name(self._data[start : start + min(length, 1024)], record.flags)

    # Local headers

    def local_files(self) -> Iterator[LocalFile]:
        """Every file that has a local header, in order. Whatever lies between them is skipped."""
        data, at = self._data, 0
        while 0 <= (at := data.find(LOCAL_HEADER, at)) <= len(data) - _LOCAL.size:
            flags, method, checksum, packed, size, length, _ = _LOCAL.unpack_from(data, at)
            self._count_reading(_SIGNATURE_BYTES + length)
            name = _decode_name(data[at + _LOCAL.size : at + _LOCAL.size + length], flags)
            end = None
            if name:
                file = self._local_file(Record(name, flags, method, checksum, packed, size, at))
                yield file
                end = file.end
            at = end or at + len(LOCAL_HEADER)

    def _local_file(self, record: Record) -> LocalFile:
        """The checksum decides, since the flags, the method and the sizes may all be wrong."""
        start, end = self._data_start(record.offset), None
        if record.method != zipfile.ZIP_STORED:
            content, end = self._inflate(start, len(self._data), UNPACKED_LIMIT + 1)
            if end and self._is_checksum(zlib.crc32(content), record, end):
                return LocalFile(record, content, end)
        declared = start + record.packed_size
        is_known = record.packed_size or not record.flags & _HAS_DESCRIPTOR
        if is_known and self._is_boundary(declared, record):
            end = declared
        if record.method != zipfile.ZIP_DEFLATED:
            checksum, previous = 0, start
            for candidate in [end] if end else self._possible_ends(start, record):
                self._count_reading(_SIGNATURE_BYTES + candidate - previous)
                checksum = zlib.crc32(self._view[previous:candidate], checksum)
                previous = candidate
                if self._is_checksum(checksum, record, candidate, candidate - start):
                    return LocalFile(record, self._data[start:candidate], candidate)
        return LocalFile(record, None, end)

    def _is_boundary(self, at: int, record: Record) -> bool:
        places = (at, at + _BARE_DESCRIPTOR_BYTES) if record.flags & _HAS_DESCRIPTOR else (at,)
        return any(it <= len(self._data) and _BOUNDARY.match(self._data, it) for it in places)

    def _possible_ends(self, start: int, record: Record) -> Iterator[int]:
        """Where stored data may end, in order: at its declared size, or before any signature."""
        declared = [start + record.size] if record.size else []
        for match in _BOUNDARY.finditer(self._data, start):
            at = match.start()
            ends = {at, *(end for end in declared if end < at)}
            if record.flags & _HAS_DESCRIPTOR and match[0] != _DESCRIPTOR:
                ends.add(at - _BARE_DESCRIPTOR_BYTES)
            yield from sorted(end for end in ends if end >= start)
            start = at

    def _is_checksum(self, found: int, record: Record, end: int, size: int | None = None) -> bool:
        """Whether `found` is in the local header, or in a data descriptor at `end`."""
        if record.flags & _HAS_DESCRIPTOR:
            wanted = struct.pack("<I", found) + (b"" if size is None else struct.pack("<I", size))
            if self._data.startswith((wanted, _DESCRIPTOR + wanted), end):
                return True
            if not record.checksum:
                return False
        return found == record.checksum

    # Data

    def _data_start(self, offset: int) -> int:
        *_, name_length, extra_length = _LOCAL.unpack_from(self._data, max(offset, 0))
        return int(offset + _LOCAL.size + name_length + extra_length)

    def _inflate(self, start: int, stop: int, most: int) -> tuple[bytes, int | None]:
        """Up to `most` bytes of a deflated stream, and where it ends if it does so properly."""
        inflater, parts, size = zlib.decompressobj(-zlib.MAX_WBITS), [], 0
        at, stop, charged = start, min(stop, len(self._data)), 0
        while at < stop and size < most and not inflater.eof:
            chunk = self._view[at : min(at + _CHUNK_BYTES, stop)]
            try:
                parts.append(inflater.decompress(chunk, most - size))
            except zlib.error:
                self._count_reading(_CHUNK_BYTES)
                break
            size += len(parts[-1])
            at += len(chunk) - len(inflater.unused_data)
            self._count_reading(max(size, at - start) - charged)
            charged = max(size, at - start)
        return b"".join(parts), at if inflater.eof else None


def check_unpacked_size(size: int, title: str) -> None:
    """Raise InputError if `size` bytes are more than an archive may unpack to."""
    if size > UNPACKED_LIMIT:
        raise InputError(f"{title} unpacks to more than the limit of {UNPACKED_LIMIT >> 20} MB")


def fault_of(record: Record) -> str:
    """Why a file that is not intact cannot be read, as the end of a sentence about it."""
    if record.flags & _ENCRYPTED:
        return "is encrypted"
    if record.method not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "is packed in a way that no phone read"
    return "is cut short, or does not match its checksum"


def _decode_name(name: bytes, flags: int) -> str:
    """As zipfile decodes it, except that bad UTF-8 is no error."""
    return name.partition(b"\0")[0].decode("utf-8" if flags & _UTF8_NAME else "cp437", "replace")
