"""Finding a sound file's format and its duration in microseconds, without decoding any audio."""

import struct
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from midp.media.formats import (
    aac_file,
    amr_file,
    midi_file,
    mp3_file,
    mp4_file,
    ring_tone,
    smaf,
    tone_sequence,
    wave_file,
)

DEFAULT_US = 1_000_000
"""The duration given to a damaged file, or to one in a format that we cannot measure."""
DAMAGE = (ArithmeticError, IndexError, ValueError, struct.error)
"""What reading a damaged file's headers may raise."""
_MAX_US = 24 * 3600 * 1_000_000

WAVE, MIDI, AMR, MP3 = "audio/x-wav", "audio/midi", "audio/amr", "audio/mpeg"
AMR_WB, AAC, MP4, THREE_GP = "audio/amr-wb", "audio/aac", "audio/mp4", "audio/3gpp"
SMAF = "application/vnd.smaf"
LISTED_TYPES = (WAVE, MIDI, AMR, MP3, tone_sequence.CONTENT_TYPE)
"""What `Manager.getSupportedContentTypes` says."""
READ_IN_FULL = (MIDI, AMR, AMR_WB, AAC, tone_sequence.CONTENT_TYPE)
"""The formats that are measured by reading the whole file, which is slow for the host."""

_MP3_MAGIC = (b"ID3", b"\xff\xfb", b"\xff\xfa", b"\xff\xf3", b"\xff\xf2", b"\xff\xe3")


class _Format(NamedTuple):
    content_type: str
    matches: Callable[[bytes], bool]
    duration_us: Callable[[bytes], int]


def content_type(data: bytes) -> str | None:
    """The content type that a file's headers show, or None."""
    return next((it.content_type for it in _FORMATS if it.matches(data)), None)


def measure(data: bytes) -> tuple[str | None, int]:
    """A file's content type and duration."""
    return _measure(data, _FORMATS)


def measure_as_engine_1(data: bytes) -> tuple[str | None, int]:
    """The same as the first release had them, which its recordings depend on."""
    return _measure(data, _ENGINE_1_FORMATS)


def _measure(data: bytes, formats: tuple[_Format, ...]) -> tuple[str | None, int]:
    """The first format that matches gives the type. If it cannot measure the file, a later may."""
    name = None
    for each in formats:
        if name in (None, each.content_type) and each.matches(data):
            name = each.content_type
            with suppress(*DAMAGE):
                return name, min(each.duration_us(data), _MAX_US)
    return name, DEFAULT_US


def _starts_with(*magic: bytes) -> Callable[[bytes], bool]:
    return lambda data: data.startswith(magic)


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """The (tag, body) chunks of a RIFF file. The last may be truncated."""
    at = 12
    while at + 8 <= len(data):
        tag, size = struct.unpack_from("<4sI", data, at)
        yield tag, data[at + 8 : at + 8 + size]
        at += 8 + size + (size & 1)


def _engine_1_wave_us(data: bytes) -> int:
    """An estimate, which believes every size and the byte rate."""
    chunks = dict(islice(_chunks(data), 100))
    bytes_per_second: int = struct.unpack_from("<I", chunks.get(b"fmt ", b""), 8)[0]
    return len(chunks.get(b"data", b"")) * 1_000_000 // bytes_per_second


def _engine_1_mp3_us(data: bytes) -> int:
    """An estimate, which assumes that every frame has the bit rate of the first."""
    tag = 10 + sum(byte << 7 * place for place, byte in enumerate(data[9:5:-1]))
    at = data.index(b"\xff", tag if data.startswith(b"ID3") else 0)
    rates = mp3_file.MPEG1_KBITS if data[at + 1] & 8 else mp3_file.MPEG2_KBITS
    return (len(data) - at) * 8000 // rates[data[at + 2] >> 4]


_ENGINE_1_FORMATS = (
    _Format(WAVE, _starts_with(b"RIFF"), _engine_1_wave_us),
    _Format(MIDI, _starts_with(b"MThd"), midi_file.engine_1_duration_us),
    _Format(AMR, _starts_with(amr_file.NARROW.magic), amr_file.NARROW.duration_us),
    _Format(MP3, _starts_with(*_MP3_MAGIC), _engine_1_mp3_us),
    _Format(tone_sequence.CONTENT_TYPE, _starts_with(b"\xfe\x01"), tone_sequence.duration_us),
)
_FORMATS = (
    _Format(SMAF, _starts_with(smaf.MAGIC), smaf.duration_us),
    _Format(MIDI, midi_file.is_midi, midi_file.duration_us),
    _Format(WAVE, _starts_with(b"RIFF"), wave_file.duration_us),
    _Format(AAC, aac_file.is_aac, aac_file.duration_us),  # It too may start with an ID3 tag.
    _Format(MP3, lambda it: it.startswith(_MP3_MAGIC) or mp3_file.is_mp3(it), mp3_file.duration_us),
    *_ENGINE_1_FORMATS,
    _Format(AMR_WB, _starts_with(amr_file.WIDE.magic), amr_file.WIDE.duration_us),
    _Format(THREE_GP, mp4_file.is_3gp, mp4_file.duration_us),
    _Format(MP4, mp4_file.is_mp4, mp4_file.duration_us),
    _Format(ring_tone.CONTENT_TYPE, _starts_with(*ring_tone.MAGIC), ring_tone.duration_us),
)
