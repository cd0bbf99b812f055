"""The outside of an .m3g file: its identifier, its sections and its header.

The format puts the header alone in the first section, and external references alone in the second.
Nothing depends on that here, so any object may be in any section, as long as the header is first.
"""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from midp.errors import (
    ArithmeticException,
    IllegalArgumentException,
    IllegalStateException,
    IndexOutOfBoundsException,
    IOException,
)
from midp.m3g.loader.budget import Budget
from midp.m3g.loader.reader import Reader
from midp.m3g.work import Step, count

IDENTIFIER = b"\xabJSR184\xbb\r\n\x1a\n"

_HEADER_TYPE = 0
_UNCOMPRESSED, _ZLIB = 0, 1
_SECTION_OVERHEAD = 13  # the compression scheme, two lengths and the checksum
_REFUSALS = (
    *(IOException, ArithmeticException, IllegalArgumentException),
    *(IllegalStateException, IndexOutOfBoundsException),
)


class Chunk(NamedTuple):
    """An object that has not been parsed."""

    object_type: int
    data: memoryview


@contextmanager
def located(place: str) -> Iterator[None]:
    """Say where an error is. What the API would refuse from a game is an IOException in a file."""
    try:
        yield
    except _REFUSALS as error:
        raise IOException(f"{place}: {error}") from None


def scene_chunks(data: bytes, budget: Budget) -> Iterator[Chunk]:
    """The objects after the header. `data` may go on after the end of the file."""
    file = Reader(memoryview(data))
    file.take(len(IDENTIFIER))
    first = _next_section(file, budget)
    with located("the header"):
        file_size = _file_size(next(first, None))
        # Some of Hybrid Graphics' files overstate their size, but by too little for a section.
        last_start = file_size - _SECTION_OVERHEAD
        if len(data) <= last_start:
            raise IOException(f"the file should have {file_size} bytes, and has {len(data)}")
    yield from first
    while file.position <= last_start:
        yield from _next_section(file, budget)
    if file.position > file_size:
        raise IOException(f"the header ends the file at byte {file_size}, inside a section")


def _file_size(header: Chunk | None) -> int:
    """The header's other fields are only hints, or text for people, and are not checked."""
    if header is None or header.object_type != _HEADER_TYPE:
        raise IOException("it is missing")
    major, minor, _has_references, file_size, _content_size = Reader(header.data).unpack("BBBII")
    if major != 1:  # The format is 1.0 in both versions of the API, which are easily confused.
        raise IOException(f"the format's version is {major}.{minor}, not 1.0")
    return int(file_size)


def _next_section(file: Reader, budget: Budget) -> Iterator[Chunk]:
    place = f"the section at byte {file.position}"
    with located(place):
        return _chunks(Reader(_contents(file, budget)), place)


def _chunks(section: Reader, place: str) -> Iterator[Chunk]:
    while section.remaining:
        with located(f"{place}, in the object at offset {section.position}"):
            chunk = Chunk(section.byte(), section.byte_array())
        yield chunk


def _contents(file: Reader, budget: Budget) -> memoryview:
    """Check a section, and decompress its objects."""
    count(Step.OBJECT)
    start = file.take(_SECTION_OVERHEAD - 4)
    scheme, total, size = Reader(start).unpack("BII")
    if total < _SECTION_OVERHEAD:
        raise IOException(f"its length cannot be {total}")
    stored = file.take(total - _SECTION_OVERHEAD)
    count(Step.BYTE, total)
    if zlib.adler32(stored, zlib.adler32(start)) != file.uint32():
        raise IOException("its checksum is wrong")
    if scheme not in (_UNCOMPRESSED, _ZLIB):
        raise IOException(f"{scheme} is not a compression scheme")
    if not size:  # The format says to ignore such a section.
        return stored[:0]
    objects = _inflated(stored, size, budget) if scheme == _ZLIB else stored
    if len(objects) != size:
        raise IOException(f"its objects do not take the {size} bytes that it states")
    return objects


def _inflated(stored: memoryview, size: int, budget: Budget) -> memoryview:
    """Stops just after `size` bytes. The section's checksum makes the stream's own needless."""
    try:
        objects = zlib.decompressobj().decompress(stored, min(size, budget.inflatable) + 1)
    except zlib.error:  # Its message depends on the host's zlib, and a game could see it.
        raise IOException("its compressed data is damaged") from None
    count(Step.BYTE, len(objects))
    if min(size, len(objects)) > budget.inflatable:
        raise budget.exhausted()
    budget.inflatable -= len(objects)
    return memoryview(objects)
