"""The sound track of an M4A or 3GP file: ISO 14496-12's boxes. A damaged one may raise."""

import struct
from collections.abc import Iterator
from itertools import islice, repeat

from midp.media.formats import aac_file, amr_file
from midp.media.formats.packets import MAX_PACKETS, Packet, Stream

_MAX_BOXES = 64  # in one parent
_MAX_TIME_ENTRIES = 10_000
_AMR_BANDS = {b"samr": amr_file.NARROW, b"sawb": amr_file.WIDE}
_AAC_OBJECT_TYPES = (0x40, 0x66, 0x67, 0x68)
_NOTHING = memoryview(b"")


def _boxes(parent: memoryview) -> Iterator[tuple[bytes, memoryview]]:
    """The (type, body) of each child. The last may be truncated."""
    for _ in range(_MAX_BOXES):
        if len(parent) < 8:
            return
        size, kind = struct.unpack_from(">I4s", parent)
        body = 16 if size == 1 else 8
        size = int.from_bytes(parent[8:16]) if size == 1 else size or len(parent)
        yield kind, parent[body:size]
        parent = parent[max(size, body) :]


def _find(box: memoryview, *path: bytes) -> memoryview:
    """The body of a descendant. It is empty if there is none."""
    for name in path:
        box = next((body for kind, body in _boxes(box) if kind == name), _NOTHING)
    return box


def _table(box: memoryview, layout: str, at: int = 4) -> Iterator[tuple[int, ...]]:
    """The rows that follow the count at `at`, as far as they are really there."""
    size, rows = struct.calcsize(layout), box[at + 4 :]
    count = min(int.from_bytes(box[at : at + 4]), len(rows) // size)
    return struct.iter_unpack(layout, rows[: count * size])


def _sound_track(data: bytes) -> memoryview:
    """The first one. It is empty if there is none, or if the file is a video."""
    if not data.startswith(b"ftyp", 4):
        return _NOTHING
    tracks: dict[bytes, memoryview] = {}
    for kind, track in _boxes(_find(memoryview(data), b"moov")):
        if kind == b"trak":
            tracks.setdefault(bytes(_find(track, b"mdia", b"hdlr")[8:12]), track)
    return _NOTHING if b"vide" in tracks else tracks.get(b"soun", _NOTHING)


def is_mp4(data: bytes) -> bool:
    return bool(_sound_track(data))


def is_3gp(data: bytes) -> bool:
    return data.startswith(b"3g", 8) and is_mp4(data)


def _timing(track: memoryview) -> tuple[int, int]:
    """The ticks in a second, and the tick at which the sound starts."""
    header, edits = _find(track, b"mdia", b"mdhd"), _find(track, b"edts", b"elst")
    (timescale,) = struct.unpack_from(">I", header, 20 if header[0] else 12)
    first_edit = next(_table(edits, ">QqI" if any(edits[:1]) else ">IiI"), (0, 0))
    return timescale, max(first_edit[1], 0)


def duration_us(data: bytes) -> int:
    track = _sound_track(data)
    timescale, start = _timing(track)
    times = _table(_find(track, b"mdia", b"minf", b"stbl", b"stts"), ">II")
    ticks = sum(count * length for count, length in islice(times, _MAX_TIME_ENTRIES))
    if ticks <= start:
        raise ValueError("the track has no samples")
    return (ticks - start) * 1_000_000 // timescale


def stream(data: bytes) -> Stream | None:
    """The track's packets, or None if it is neither AAC nor AMR."""
    track = _sound_track(data)
    tables = _find(track, b"mdia", b"minf", b"stbl")
    kind, entry = next(_boxes(_find(tables, b"stsd")[8:]), (b"", _NOTHING))
    samples = _samples(data, tables)
    if band := _AMR_BANDS.get(kind):
        frames = (frame for sample in samples for frame in band.packets(sample))
        return Stream(band.codec, band.rate, 1, frames)
    if kind != b"mp4a" or not (config := _aac_config(bytes(entry))):
        return None
    timescale, start = _timing(track)
    channels, rate = struct.unpack_from(">H6xH", entry, 16)
    rate = rate or timescale
    packets: Iterator[Packet] = zip(samples, repeat(aac_file.SAMPLES_PER_BLOCK))
    return Stream("aac", rate, channels, packets, start * rate // timescale, config)


def _samples(data: bytes, tables: memoryview) -> Iterator[bytes]:
    """The track's packets, which the format calls samples. They lie in runs, called chunks."""
    size_box = _find(tables, b"stsz")
    common_size = int.from_bytes(size_box[4:8])
    sizes = repeat((common_size,)) if common_size else _table(size_box, ">I", 8)
    wide_offsets = _find(tables, b"co64")
    offsets = _table(wide_offsets, ">Q") if wide_offsets else _table(_find(tables, b"stco"), ">I")
    runs = islice(_table(_find(tables, b"stsc"), ">III"), MAX_PACKETS)
    counts = {first_chunk: count for first_chunk, count, _ in runs}
    count, unread = 0, len(data)
    for chunk, (at,) in enumerate(islice(offsets, MAX_PACKETS), 1):
        count = counts.get(chunk, count)
        for (size,) in islice(sizes, count):
            unread -= max(size, 1)
            if unread < 0 or at >= len(data):  # It is truncated, or lists the same bytes again.
                return
            yield data[at : at + size]
            at += size


def _aac_config(entry: bytes) -> bytes:
    """The AudioSpecificConfig, inside three nested descriptors. It is empty for another codec."""
    stream_info = _descriptor(entry[entry.index(b"esds") + 8 :])
    flags = stream_info[2]
    at = 3 + (2 if flags & 0x80 else 0)  # the stream that it depends on
    at += 1 + stream_info[at] if flags & 0x40 else 0  # a URL
    at += 2 if flags & 0x20 else 0  # the stream that is its clock
    decoder_info = _descriptor(stream_info[at:])
    return _descriptor(decoder_info[13:]) if decoder_info[0] in _AAC_OBJECT_TYPES else b""


def _descriptor(data: bytes) -> bytes:
    """The body that follows a tag and a size, which has seven bits in each of its bytes."""
    size = 0
    for at in range(1, 5):
        size = size << 7 | data[at] & 127
        if data[at] < 128:
            break
    return data[at + 1 : at + 1 + size]
