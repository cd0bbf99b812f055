"""Finding a sound file's format and its duration in microseconds, without decoding any audio."""

import struct
from collections.abc import Callable, Iterator
from itertools import islice

from midp.media import midi_file, ring_tone, tone_sequence

DEFAULT_US = 1_000_000
"""The duration given to a damaged file, or to one in a format that we cannot measure."""
_MAX_US = 24 * 3600 * 1_000_000
_EVENT_LIMIT = 500_000

WAVE, MIDI, AMR, MP3 = "audio/x-wav", "audio/midi", "audio/amr", "audio/mpeg"
LISTED_TYPES = (WAVE, MIDI, AMR, MP3, tone_sequence.CONTENT_TYPE)
"""What `Manager.getSupportedContentTypes` says."""
READ_IN_FULL = (MIDI, AMR, tone_sequence.CONTENT_TYPE)
"""The formats that are measured by reading the whole file, which is slow for the host."""

_AMR_FRAME_BYTES = (13, 14, 16, 18, 20, 21, 27, 32, 6, 1, 1, 1, 1, 1, 1, 1)
_MP3_MAGIC = (b"ID3", b"\xff\xfb", b"\xff\xfa", b"\xff\xf3", b"\xff\xf2", b"\xff\xe3")
_MPEG1_KBITS = (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320)
_MPEG2_KBITS = (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160)

_Format = tuple[bytes | tuple[bytes, ...], str, Callable[[bytes], int]]


def content_type(data: bytes) -> str | None:
    """The content type that a file's first bytes show, or None."""
    return next((name for magic, name, _ in _FORMATS if data.startswith(magic)), None)


def measure(data: bytes) -> tuple[str | None, int]:
    """A file's content type and duration."""
    return _measure(data, _FORMATS)


def measure_as_engine_1(data: bytes) -> tuple[str | None, int]:
    """The same as the first release had them, which its recordings depend on."""
    return _measure(data, _ENGINE_1_FORMATS)


def _measure(data: bytes, formats: tuple[_Format, ...]) -> tuple[str | None, int]:
    for magic, name, read in formats:
        if data.startswith(magic):
            try:
                return name, min(read(data), _MAX_US)
            except (ArithmeticError, IndexError, ValueError, struct.error):
                return name, DEFAULT_US
    return None, DEFAULT_US


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    """The (tag, body) chunks of a RIFF file. The last may be truncated."""
    at = 12
    while at + 8 <= len(data):
        tag, size = struct.unpack_from("<4sI", data, at)
        yield tag, data[at + 8 : at + 8 + size]
        at += 8 + size + (size & 1)


def _wave_us(data: bytes) -> int:
    chunks = dict(islice(_chunks(data), 100))
    bytes_per_second: int = struct.unpack_from("<I", chunks.get(b"fmt ", b""), 8)[0]
    return len(chunks.get(b"data", b"")) * 1_000_000 // bytes_per_second


def _amr_us(data: bytes) -> int:
    at, frames = len(b"#!AMR\n"), 0
    while at < len(data) and frames < _EVENT_LIMIT:
        at, frames = at + _AMR_FRAME_BYTES[data[at] >> 3 & 15], frames + 1
    return frames * 20_000


def _mp3_us(data: bytes) -> int:
    """An estimate, which assumes that every frame has the bit rate of the first."""
    tag = 10 + sum(byte << 7 * place for place, byte in enumerate(data[9:5:-1]))
    at = data.index(b"\xff", tag if data.startswith(b"ID3") else 0)
    rates = _MPEG1_KBITS if data[at + 1] & 8 else _MPEG2_KBITS
    return (len(data) - at) * 8000 // rates[data[at + 2] >> 4]


_ENGINE_1_FORMATS: tuple[_Format, ...] = (
    (b"RIFF", WAVE, _wave_us),
    (b"MThd", MIDI, midi_file.duration_us),
    (b"#!AMR\n", AMR, _amr_us),
    (_MP3_MAGIC, MP3, _mp3_us),
    (b"\xfe\x01", tone_sequence.CONTENT_TYPE, tone_sequence.duration_us),
)
_FORMATS = (*_ENGINE_1_FORMATS, (ring_tone.MAGIC, ring_tone.CONTENT_TYPE, ring_tone.duration_us))
