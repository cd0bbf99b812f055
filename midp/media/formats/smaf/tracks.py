"""The chunks of a SMAF file: its tracks, each with a sequence of events and the waves it plays."""

import re
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from midp.media.formats.smaf import huffman

MAGIC = b"MMMD"
MAX_SEQUENCE_BYTES = 256 << 10  # of one track, once it is expanded
_MAX_CHUNKS = 64  # inside any other
_MAX_AUDIO_TRACKS = 2
_BYTES_PER_CHUNK = 16  # of a sequence, which take as long to read as it takes to find a chunk

_TICK_MS = {0: 1, 1: 2, 2: 4, 3: 5, 0x10: 10, 0x11: 20, 0x12: 40, 0x13: 50}
_AUDIO_RATES = (4000, 8000, 11025, 22050, 44100)
_START_AND_STOP = re.compile(rb"(?:st:(.{4}),)?(?:sp:(.{4}))?", re.DOTALL)


class Encoding(Enum):
    """How a sequence's events are written, with the chips that brought each in."""

    HANDY_PHONE = auto()  # MA-1 and MA-2: four channels to a track
    MOBILE = auto()  # MA-3 and MA-5: 16 channels
    MOBILE_32 = auto()  # MA-7: 32 channels
    AUDIO = auto()  # like HANDY_PHONE, but a note is the number of a wave


_SCORE_FORMATS = (
    (Encoding.HANDY_PHONE, 6),
    (Encoding.MOBILE, 20),
    (Encoding.MOBILE, 20),
    (Encoding.MOBILE_32, 36),
)
"""The encoding and the size of the header, by a score track's first byte."""
_COMPRESSED = 1


class Codec(Enum):
    ADPCM = auto()
    SIGNED_8 = auto()
    UNSIGNED_8 = auto()
    SIGNED_16 = auto()
    UNSIGNED_16 = auto()


# By a wave's format, and the code for its bits: 0 is four, 1 is eight and 3 is sixteen.
_AUDIO_CODECS = {(0, 1): Codec.SIGNED_8, (0, 3): Codec.SIGNED_16, (1, 0): Codec.ADPCM}
_STREAM_CODECS = {
    (0, 1): Codec.SIGNED_8,
    (0, 3): Codec.SIGNED_16,
    (1, 1): Codec.UNSIGNED_8,
    (1, 3): Codec.UNSIGNED_16,
    (2, 0): Codec.ADPCM,
}


class Wave(NamedTuple):
    codec: Codec
    channels: int
    rate: int
    body: memoryview


class Track(NamedTuple):
    encoding: Encoding
    number: int
    tick_ms: int  # of the time between events
    gate_tick_ms: int  # of a note's length
    body: memoryview
    is_compressed: bool
    start: int  # the offset in the sequence from which it is heard
    stop: int | None  # the offset at which it ends, if the file gives one
    waves: dict[int, Wave]
    programs: tuple[int, ...] = ()  # that stand for a phrase's voices

    @property
    def size(self) -> int:
        """The most bytes that `sequence` gives."""
        size = len(self.body)
        if self.is_compressed:  # A code has at least a bit.
            size = min(int.from_bytes(self.body[:4]), 8 * size)
        return min(size, MAX_SEQUENCE_BYTES)

    def sequence(self) -> bytes:
        if self.is_compressed:
            return huffman.expand(self.body[4 : 4 + _packed_size(self)], self.size)
        return bytes(self.body[: self.size])


def read_tracks(data: bytes) -> list[Track]:
    """The tracks to be played together.

    A file may have a score for each generation of chip, and the newest is taken. Track 0 is MA-1's,
    1 to 4 together are MA-2's, and each later one is a whole score.
    """
    scores: dict[int, Track] = {}
    audio: list[Track] = []
    for tag, body in _chunks(memoryview(data)[8:]).items():
        with suppress(LookupError):  # The header is damaged, or there is no sequence.
            if tag.startswith(b"MTR"):
                scores[tag[3]] = _score_track(tag[3], body)
            elif tag.startswith(b"ATR"):
                audio.append(_audio_track(body))
            elif tag == b"MMMG":
                scores[1] = _phrase_track(body)
    usable = [track for _, track in sorted(scores.items()) if track.size]
    whole = [track for track in usable if track.encoding != Encoding.HANDY_PHONE]
    parts = [track for track in usable if 1 <= track.number <= 4]
    return (whole[-1:] or parts or usable[:1]) + audio[:_MAX_AUDIO_TRACKS]


def bytes_to_measure(data: bytes) -> int:
    """The work of finding a file's duration, in bytes of a sequence. Waves take none."""
    chunks = min(len(data) // 8, _MAX_CHUNKS * len(_chunks(memoryview(data)[8:])) * 2)
    sequences = sum(track.size + _packed_size(track) for track in read_tracks(data))
    return _BYTES_PER_CHUNK * chunks + sequences


def _packed_size(track: Track) -> int:
    """How much of a compressed sequence is read. No true Huffman code averages over nine bits."""
    return min(len(track.body), huffman.MAX_TREE_BYTES + 2 * track.size) * track.is_compressed


def _chunks(data: memoryview) -> dict[bytes, memoryview]:
    return dict(_each_chunk(data))


def _each_chunk(data: memoryview) -> Iterator[tuple[bytes, memoryview]]:
    """The last may be cut short."""
    at = 0
    for _ in range(_MAX_CHUNKS):
        if at + 8 > len(data):
            return
        end = at + 8 + int.from_bytes(data[at + 4 : at + 8])
        yield bytes(data[at : at + 4]), data[at + 8 : end]
        at = end


def _start_and_stop(seek_info: memoryview | None) -> tuple[int, int | None]:
    found = _START_AND_STOP.match(seek_info or b"")
    assert found
    start, stop = (int.from_bytes(point or b"") for point in found.groups())
    return start, stop if stop > start else None


def _score_track(number: int, body: memoryview) -> Track:
    encoding, header_bytes = _SCORE_FORMATS[body[0]]
    chunks, waves = _chunks(body[header_bytes:]), {}
    for tag, wave in _each_chunk(chunks.get(b"Mtsp", body[:0])):
        rate = int.from_bytes(wave[1:3]) if tag.startswith(b"Mwa") else 0
        if rate and (codec := _STREAM_CODECS.get((wave[0] >> 4 & 7, wave[0] & 15))):
            waves[tag[3]] = Wave(codec, 1 + (wave[0] >> 7), rate, wave[3:])
    ticks, points = (_TICK_MS[body[2]], _TICK_MS[body[3]]), _start_and_stop(chunks.get(b"MspI"))
    return Track(encoding, number, *ticks, chunks[b"Mtsq"], body[0] == _COMPRESSED, *points, waves)


def _audio_track(body: memoryview) -> Track:
    """Its header gives the format of all its waves."""
    chunks, waves = _chunks(body[6:]), {}
    if codec := _AUDIO_CODECS.get((body[2] >> 4 & 7, body[3] >> 4)):
        form = codec, 1 + (body[2] >> 7), _AUDIO_RATES[body[2] & 15]
        waves = {tag[3]: Wave(*form, it) for tag, it in chunks.items() if tag.startswith(b"Awa")}
    ticks, points = (_TICK_MS[body[4]], _TICK_MS[body[5]]), _start_and_stop(chunks.get(b"AspI"))
    return Track(Encoding.AUDIO, 0, *ticks, chunks[b"Atsq"], False, *points, waves)


def _phrase_track(body: memoryview) -> Track:
    """SMAF/Phrase, for games' effects. Its programs index a list of standard and custom voices."""
    chunks, tick_ms = _chunks(body[2:]), body[1]
    voices = _each_chunk(chunks.get(b"VOIC", body[:0]))
    programs = tuple(voice[0] & 127 if tag == b"DEVO" else 0 for tag, voice in voices)
    sequence = chunks[b"SEQU"]
    return Track(Encoding.HANDY_PHONE, 1, tick_ms, tick_ms, sequence, False, 0, None, {}, programs)
