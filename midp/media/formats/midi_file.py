"""Reading a Standard MIDI File. A damaged one gives the messages that can be made out."""

import struct
from collections.abc import Iterator
from heapq import merge
from operator import itemgetter

MAX_BYTES = 1_500_000  # The rest of a larger file is ignored.
_MAX_TRACKS = 1000
_HEADER, _TRACK_END = b"MThd\0\0\0\6", b"\xff\x2f\0"
_MAX_WRAPPER_BYTES = 160  # A RIFF or a MacBinary header may come first.
META, SYSTEM_EXCLUSIVE = 0xFF, 0xF0
_SET_TEMPO, _END_OF_TRACK = b"\x51", b"\x2f"
_DEFAULT_US_PER_BEAT = 500_000

Message = tuple[int, int, bytes]
"""A time, a status byte and the data bytes. A meta event's data starts with its type."""


def data_length(status: int) -> int:
    """How many data bytes a channel's message has."""
    return 1 if 0xC0 <= status < 0xE0 else 2


def is_midi(data: bytes) -> bool:
    return data.startswith(b"MThd") or _HEADER in data[:_MAX_WRAPPER_BYTES]


def _unwrapped(data: bytes) -> bytes:
    return data[max(data.find(_HEADER, 0, _MAX_WRAPPER_BYTES), 0) :]


def _tracks(data: bytes) -> Iterator[bytes]:
    """A track's length is believed if the track ends there. Otherwise it goes up to the next."""
    data = data[:MAX_BYTES]
    at = data.find(b"MTrk")
    for _ in range(_MAX_TRACKS):
        if at < 0:
            return
        start = at + 8
        end = start + int.from_bytes(data[at + 4 : start])
        is_right = data[end - len(_TRACK_END) : end] == _TRACK_END
        at = data.find(b"MTrk", end if is_right else start)
        if not is_right:
            end = at if at >= 0 else len(data)
        yield data[start:end]


def _engine_1_tracks(data: bytes) -> Iterator[bytes]:
    """It believes every length."""
    data, at = data[:MAX_BYTES], 0
    while at + 8 <= len(data):
        tag, size = struct.unpack_from(">4sI", data, at)
        if tag == b"MTrk":
            yield data[at + 8 : at + 8 + size]
        at += 8 + size


def _variable_length(track: bytes, at: int) -> tuple[int, int]:
    """Read a variable-length number, and return it and the offset that follows it."""
    value = 0
    for end, byte in enumerate(track[at : at + 4], at + 1):
        value = value << 7 | byte & 127
        if byte < 128:
            return value, end
    return value, len(track)


def _track_messages(track: bytes) -> Iterator[Message]:
    """A track's messages, timed in ticks. The last may be short of data."""
    at = ticks = status = 0
    while at < len(track):
        if track[at] < 128:  # as most are
            ticks, at = ticks + track[at], at + 1
        else:
            delta, at = _variable_length(track, at)
            ticks += delta
        first = track[at] if at < len(track) else 0
        if first >= SYSTEM_EXCLUSIVE:
            meta = track[at + 1 : at + 2] if first == META else b""
            size, at = _variable_length(track, at + 1 + len(meta))
            # A tempo is three bytes, whatever its length says.
            yield ticks, first, meta + track[at : at + (3 if meta == _SET_TEMPO else size)]
            if meta == _END_OF_TRACK:
                return
        else:
            if first >= 0x80:  # Otherwise the previous status applies (running status).
                status, at = first, at + 1
            size = data_length(status)
            yield ticks, status, track[at : at + size]
        at += size


def _division(data: bytes) -> int:
    """The ticks in a beat. If it is negative, it holds frames per second and ticks per frame."""
    return int(struct.unpack_from(">h", data, 12)[0])


def _in_microseconds(division: int, messages: Iterator[Message]) -> Iterator[Message]:
    """Convert the times of messages that are in order, following their tempo changes."""
    smpte = division < 0
    ticks_per_unit = -(division >> 8) * (division & 255) if smpte else division
    us_per_unit = 1_000_000 if smpte else _DEFAULT_US_PER_BEAT
    total = since = 0
    for ticks, status, body in messages:
        total, since = total + (ticks - since) * us_per_unit, ticks
        yield total // ticks_per_unit, status, body
        if status == META and body[:1] == _SET_TEMPO and not smpte:
            us_per_unit = int.from_bytes(body[1:])


def messages(data: bytes) -> Iterator[Message]:
    """All the tracks' messages in order, timed in microseconds, and read as they are asked for."""
    data = _unwrapped(data)
    if len(data) < 14 or (not data[13] and not 0 < data[12] < 128):  # A tick has no length.
        return iter(())
    tracks = map(_track_messages, _tracks(data))
    return _in_microseconds(_division(data), merge(*tracks, key=itemgetter(0)))


def duration_us(data: bytes) -> int:
    """The time of the last message. A damaged file may raise."""
    data = _unwrapped(data)
    return _duration_us(_division(data), _tracks(data))


def engine_1_duration_us(data: bytes) -> int:
    return _duration_us(_division(data), _engine_1_tracks(data))


def _duration_us(division: int, tracks: Iterator[bytes]) -> int:
    meta: list[Message] = []
    ends = []
    for track in tracks:
        message = 0, 0, b""
        for message in _track_messages(track):
            if message[1] == META:
                meta.append(message)
        ends.append(message[0])
    meta.sort(key=itemgetter(0))
    *_, last = _in_microseconds(division, iter([*meta, (max(ends), 0, b"")]))
    return last[0]
