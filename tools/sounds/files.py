"""Packing MIDI messages, and samples, into files."""

import io
import struct
import wave
from collections.abc import Iterable

TimedMessage = tuple[int, bytes]
"""A time in ticks, and a MIDI message with its status byte."""

_END_OF_TRACK = b"\xff\x2f\x00"


def midi_bytes(messages: Iterable[TimedMessage], end_tick: int, ticks_a_beat: int) -> bytes:
    """A Standard MIDI File of format 0. Messages with the same time keep their order."""
    track, last_tick, last_status = bytearray(), 0, 0
    for tick, message in [*sorted(messages, key=lambda it: it[0]), (end_tick, _END_OF_TRACK)]:
        track += _variable_length(tick - last_tick)
        track += message[1:] if message[0] == last_status else message  # running status
        last_tick, last_status = tick, message[0]
    header = struct.pack(">4sIHHH", b"MThd", 6, 0, 1, ticks_a_beat)
    return header + struct.pack(">4sI", b"MTrk", len(track)) + track


def _variable_length(number: int) -> bytes:
    groups = [number & 127]
    while number := number >> 7:
        groups.insert(0, number & 127 | 128)
    return bytes(groups)


def wav_bytes(samples: bytes, rate: int) -> bytes:
    """A mono WAV file of 8-bit samples, in which 128 is silence."""
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 1, rate, 0, "NONE", ""))
        writer.writeframes(samples)
    return file.getvalue()
