"""Finding a sound file's format and its duration in microseconds, without decoding any audio."""

import struct
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

DEFAULT_US = 1_000_000
"""The duration given to a damaged file, or to one in a format that we cannot measure."""
_MAX_US = 24 * 3600 * 1_000_000
_EVENT_LIMIT = 500_000

_AMR_FRAME_BYTES = (13, 14, 16, 18, 20, 21, 27, 32, 6, 1, 1, 1, 1, 1, 1, 1)
_MP3_MAGIC = (b"ID3", b"\xff\xfb", b"\xff\xfa", b"\xff\xf3", b"\xff\xf2", b"\xff\xe3")
_MPEG1_KBITS = (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320)
_MPEG2_KBITS = (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160)

# The commands of a tone sequence.
SILENCE, VERSION, TEMPO, RESOLUTION, BLOCK_START = -1, -2, -3, -4, -5
BLOCK_END, PLAY_BLOCK, SET_VOLUME, REPEAT = -6, -7, -8, -9


@lru_cache(maxsize=8)  # Games make a new player each time they play a sound.
def measure(data: bytes) -> tuple[str | None, int]:
    """The content type detected from the first bytes (None if unknown), and the duration."""
    for magic, content_type, read in _FORMATS:
        if data.startswith(magic):
            try:
                return content_type, min(read(data), _MAX_US)
            except (ArithmeticError, IndexError, ValueError, struct.error):
                return content_type, DEFAULT_US
    return None, DEFAULT_US


def _chunks(data: bytes, at: int, layout: str) -> Iterator[tuple[bytes, bytes]]:
    """The (tag, body) chunks of a RIFF or MIDI file, from offset `at`. The last may be truncated.

    `layout` is the `struct` format of a chunk's header. RIFF pads chunks to an even length.
    """
    while at + 8 <= len(data):
        tag, size = struct.unpack_from(layout, data, at)
        yield tag, data[at + 8 : at + 8 + size]
        at += 8 + size + (size & 1 if layout[0] == "<" else 0)


def _wave_us(data: bytes) -> int:
    chunks = dict(islice(_chunks(data, 12, "<4sI"), 100))
    bytes_per_second: int = struct.unpack_from("<I", chunks.get(b"fmt ", b""), 8)[0]
    return len(chunks.get(b"data", b"")) * 1_000_000 // bytes_per_second


def _variable_length(track: bytes, at: int) -> tuple[int, int]:
    """Read a MIDI variable-length number, and return it and the offset that follows it."""
    value = 0
    for end, byte in enumerate(track[at : at + 4], at + 1):
        value = value << 7 | byte & 127
        if byte < 128:
            return value, end
    return value, len(track)


def _track_ticks(track: bytes, tempos: list[tuple[int, int]]) -> int:
    """A MIDI track's length in ticks. Appends its (tick, microseconds per beat) to `tempos`."""
    at = ticks = status = 0
    while at < len(track):
        delta, at = _variable_length(track, at)
        ticks += delta
        first = track[at] if at < len(track) else 0
        if first >= 0xF0:
            meta = track[at + 1 : at + 2] if first == 0xFF else b""
            size, at = _variable_length(track, at + 1 + len(meta))
            if meta == b"\x2f":  # end of track
                break
            if meta == b"\x51":
                tempos.append((ticks, int.from_bytes(track[at : at + 3])))
            at += size
        else:
            if first >= 0x80:  # Otherwise the previous status applies (running status).
                status, at = first, at + 1
            at += 1 if 0xC0 <= status < 0xE0 else 2
    return ticks


def _midi_us(data: bytes) -> int:
    division: int = struct.unpack_from(">h", data, 12)[0]
    tempos: list[tuple[int, int]] = []
    chunks = _chunks(data[: 3 * _EVENT_LIMIT], 0, ">4sI")
    end = max(_track_ticks(body, tempos) for tag, body in chunks if tag == b"MTrk")
    if division < 0:  # SMPTE timing: frames per second, and ticks per frame
        return end * 1_000_000 // (-(division >> 8) * (division & 255))
    total, since, us_per_beat = 0, 0, 500_000
    for ticks, tempo in [*sorted(tempos, key=lambda change: change[0]), (end, 0)]:
        total += (ticks - since) * us_per_beat
        since, us_per_beat = ticks, tempo
    return total // division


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


def tone_sequence(data: bytes) -> int:
    """The duration of a ToneControl sequence. Raises ValueError if the sequence is malformed."""
    pairs = struct.iter_unpack("bb", data) if len(data) % 2 == 0 else iter(())
    if next(pairs, None) != (VERSION, 1):
        raise ValueError("a tone sequence starts with its version, 1")
    settings = {TEMPO: 30, RESOLUTION: 64}
    lengths: dict[int | None, int] = {None: 0}  # by block number; None is the main sequence
    block, times = None, 1
    for command, value in pairs:
        if command >= SILENCE and value > 0:
            lengths[block], times = lengths[block] + value * times, 1
        elif command in settings and value >= (5 if command == TEMPO else 1):
            settings[command] = value
        elif command == BLOCK_START and block is None and value >= 0:
            block, lengths[value] = value, 0
        elif command == BLOCK_END and block == value:
            block = None
        elif command == PLAY_BLOCK and value != block and value in lengths:
            lengths[block] = min(lengths[block] + lengths[value], _MAX_US)
        elif command == REPEAT and value >= 2:
            times = value
        elif not (command == SET_VOLUME and 0 <= value <= 100):
            raise ValueError(f"{command}, {value} has no place in a tone sequence")
    # The tempo is a quarter of the beats in a minute, and a whole note is four beats.
    return min(lengths[None] * 60_000_000 // (settings[TEMPO] * settings[RESOLUTION]), _MAX_US)


_FORMATS = (
    (b"RIFF", "audio/x-wav", _wave_us),
    (b"MThd", "audio/midi", _midi_us),
    (b"#!AMR\n", "audio/amr", _amr_us),
    (_MP3_MAGIC, "audio/mpeg", _mp3_us),
    (b"\xfe\x01", "audio/x-tone-seq", tone_sequence),
)
CONTENT_TYPES = tuple(content_type for _, content_type, _ in _FORMATS)
READ_IN_FULL = ("audio/midi", "audio/amr", "audio/x-tone-seq")
"""The formats that are measured by reading the whole file, which is slow for the host."""
