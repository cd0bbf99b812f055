"""How long a sound lasts, in microseconds, from its bytes. Nothing is decoded."""

import struct
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

GUESS_US = 1_000_000
"""For a format that we cannot measure, and for damaged files."""
_LONGEST_US = 24 * 3600 * 1_000_000
_EVENT_LIMIT = 500_000

_AMR_FRAME_BYTES = (13, 14, 16, 18, 20, 21, 27, 32, 6, 1, 1, 1, 1, 1, 1, 1)
_MPEG1_KBITS = (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320)
_MPEG2_KBITS = (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160)

# The commands of a tone sequence.
SILENCE, VERSION, TEMPO, RESOLUTION, BLOCK_START = -1, -2, -3, -4, -5
BLOCK_END, PLAY_BLOCK, SET_VOLUME, REPEAT = -6, -7, -8, -9


@lru_cache(maxsize=8)  # Games make a new player each time that a sound is heard.
def measure(data: bytes) -> tuple[str | None, int]:
    """The content type that the bytes show, if any, and their duration."""
    for starts, content_type, read in _FORMATS:
        if data.startswith(starts):
            try:
                return content_type, min(read(data), _LONGEST_US)
            except (ArithmeticError, IndexError, ValueError, struct.error):
                return content_type, GUESS_US
    return None, GUESS_US


def _chunks(data: bytes, at: int, layout: str) -> Iterator[tuple[bytes, bytes]]:
    """RIFF's and MIDI's tagged chunks. The last may be cut short."""
    while at + 8 <= len(data):
        tag, size = struct.unpack_from(layout, data, at)
        yield tag, data[at + 8 : at + 8 + size]
        at += 8 + size + (size & 1 if layout[0] == "<" else 0)


def _wave(data: bytes) -> int:
    chunks = dict(islice(_chunks(data, 12, "<4sI"), 100))
    bytes_per_second: int = struct.unpack_from("<I", chunks.get(b"fmt ", b""), 8)[0]
    return len(chunks.get(b"data", b"")) * 1_000_000 // bytes_per_second


def _variable_length(track: bytes, at: int) -> tuple[int, int]:
    value = 0
    for end, byte in enumerate(track[at : at + 4], at + 1):
        value = value << 7 | byte & 127
        if byte < 128:
            return value, end
    return value, len(track)


def _track(track: bytes, tempos: list[tuple[int, int]]) -> int:
    """A track's length in ticks. Its changes of tempo are added to `tempos`."""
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
            if first >= 0x80:  # Else the last status runs on.
                status, at = first, at + 1
            at += 1 if 0xC0 <= status < 0xE0 else 2
    return ticks


def _midi(data: bytes) -> int:
    division: int = struct.unpack_from(">h", data, 12)[0]
    tempos: list[tuple[int, int]] = []
    chunks = _chunks(data[: 3 * _EVENT_LIMIT], 0, ">4sI")
    end = max(_track(body, tempos) for tag, body in chunks if tag == b"MTrk")
    if division < 0:  # frames a second, and ticks a frame
        return end * 1_000_000 // (-(division >> 8) * (division & 255))
    total, since, us_per_beat = 0, 0, 500_000
    for ticks, tempo in [*sorted(tempos, key=lambda change: change[0]), (end, 0)]:
        total += (ticks - since) * us_per_beat
        since, us_per_beat = ticks, tempo
    return total // division


def _amr(data: bytes) -> int:
    at, frames = len(b"#!AMR\n"), 0
    while at < len(data) and frames < _EVENT_LIMIT:
        at, frames = at + _AMR_FRAME_BYTES[data[at] >> 3 & 15], frames + 1
    return frames * 20_000


def _mp3(data: bytes) -> int:
    """As if every frame had the first one's bit rate."""
    tag = 10 + sum(byte << 7 * place for place, byte in enumerate(data[9:5:-1]))
    at = data.index(b"\xff", tag if data.startswith(b"ID3") else 0)
    rates = _MPEG1_KBITS if data[at + 1] & 8 else _MPEG2_KBITS
    return (len(data) - at) * 8000 // rates[data[at + 2] >> 4]


def tone_sequence(data: bytes) -> int:
    """ToneControl's format. Raises ValueError if it is malformed."""
    pairs = struct.iter_unpack("bb", data) if len(data) % 2 == 0 else iter(())
    if next(pairs, None) != (VERSION, 1):
        raise ValueError("a tone sequence starts with its version, 1")
    settings = {TEMPO: 30, RESOLUTION: 64}
    lengths: dict[int | None, int] = {None: 0}  # of each block, and of the tune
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
            lengths[block] = min(lengths[block] + lengths[value], _LONGEST_US)
        elif command == REPEAT and value >= 2:
            times = value
        elif not (command == SET_VOLUME and 0 <= value <= 100):
            raise ValueError(f"{command}, {value} has no place in a tone sequence")
    # The tempo is a quarter of the beats in a minute, and a whole note is four beats.
    return min(lengths[None] * 60_000_000 // (settings[TEMPO] * settings[RESOLUTION]), _LONGEST_US)


_FORMATS = (
    (b"RIFF", "audio/x-wav", _wave),
    (b"MThd", "audio/midi", _midi),
    (b"#!AMR\n", "audio/amr", _amr),
    ((b"ID3", b"\xff\xfb", b"\xff\xfa", b"\xff\xf3", b"\xff\xf2", b"\xff\xe3"), "audio/mpeg", _mp3),
    (b"\xfe\x01", "audio/x-tone-seq", tone_sequence),
)
CONTENT_TYPES = tuple(content_type for _, content_type, _ in _FORMATS)
READ_IN_FULL = ("audio/midi", "audio/amr", "audio/x-tone-seq")
