"""Reading a track's sequence, in which each event follows the time since the last.

Every encoding is read into the same events, which are MIDI's, except that a note has a length.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from midp.media.formats.midi_codes import (
    BANK,
    CONTROL_CHANGE,
    EXPRESSION,
    MODULATION,
    NOTE_OFF,
    NOTE_ON,
    PAN,
    PITCH_BEND,
    PROGRAM_CHANGE,
    VOLUME,
)
from midp.media.formats.smaf.tracks import Encoding, Track, read_tracks

NOTHING, STOP, FREQUENCY = 0, 1, 2
"""More kinds of event. FREQUENCY is a write to one of the MA-2's two registers for a pitch."""
SMAF_MELODY_BANK, SMAF_DRUM_BANK = 0x7C, 0x7D
LOW_REGISTER, HIGH_REGISTER = 0xB0, 0xC0

_ESCAPE, _EXCLUSIVE, _END = 0xFF, 0xF0, 0x2F
_FIRST_VELOCITY, _HANDY_PHONE_VELOCITY = 64, 100
_LOWEST_KEY = 36  # of a HandyPhone note, before any shift of octave
_CONTROLLERS = {3: MODULATION, 7: VOLUME, 10: PAN, 11: EXPRESSION}
_SHORT_MODULATION = (0, 0, 8, 16, 24, 32, 40, 48, 56, 64, 72, 80, 96, 112, 127, 127)
_WRITE_REGISTER = b"\x43\x03\x90"


class Event(NamedTuple):
    time_ms: int
    kind: int
    channel: int = 0
    number: int = 0  # a key, a wave, a controller, a program or a register
    value: int = 0  # a velocity, or the value of a controller, a bend or a register
    length_ms: int = 0  # of a note


class _Reader:
    """A sequence's bytes. Its methods raise IndexError where they end, or are damaged."""

    def __init__(self, track: Track) -> None:
        self.track, self.data, self.at = track, track.sequence(), 0

    def byte(self) -> int:
        self.at += 1
        return self.data[self.at - 1]

    def ticks(self) -> int:
        raise NotImplementedError

    def event(self, time_ms: int) -> Event:
        raise NotImplementedError

    def note(self, time_ms: int, channel: int, key: int, velocity: int) -> Event:
        length_ms = self.ticks() * self.track.gate_tick_ms
        return Event(time_ms, NOTE_ON, channel, key, velocity, length_ms)

    def take(self, size: int) -> bytes:
        self.at += size
        return self.data[self.at - size : self.at]

    def end(self, time_ms: int) -> Event:
        self.at = len(self.data)
        return Event(time_ms, NOTHING)


class _MobileReader(_Reader):
    def __init__(self, track: Track) -> None:
        super().__init__(track)
        self._velocities = [_FIRST_VELOCITY] * 32

    def ticks(self) -> int:
        value = 0
        for _ in range(4):
            byte = self.byte()
            value = value << 7 | byte & 127
            if byte < 128:
                return value
        raise IndexError("a number has at most four bytes")

    def event(self, time_ms: int) -> Event:
        status = self.byte()
        if status == _EXCLUSIVE:
            self.take(self.ticks())
        elif status == _ESCAPE and self.byte() == _END:
            return self.end(time_ms)
        if status >= _EXCLUSIVE:
            return Event(time_ms, NOTHING)

        kind, channel = status & 0xF0 | 0x80, status & 15
        if self.track.encoding == Encoding.MOBILE_32:
            channel += 16 * (status >> 7)
        elif status < 0x80:
            raise IndexError("an event starts with a status byte")
        number = self.byte() & 127
        value = 0 if kind in (NOTE_OFF, PROGRAM_CHANGE, 0xD0) else self.byte() & 127
        if kind == NOTE_ON:
            self._velocities[channel] = value
        if kind in (NOTE_ON, NOTE_OFF):  # Here the second is a note at the last velocity.
            return self.note(time_ms, channel, number, self._velocities[channel])
        if kind == PITCH_BEND:
            return Event(time_ms, kind, channel, 0, value << 7 | number)
        return Event(time_ms, kind, channel, number, value)


class _HandyPhoneReader(_Reader):
    def __init__(self, track: Track) -> None:
        super().__init__(track)
        self._first_channel = 4 * (max(track.number - 1, 0) % 4)
        self._octaves = [0] * 16

    def ticks(self) -> int:
        first = self.byte()
        return first if first < 128 else 128 + ((first & 127) << 7 | self.byte() & 127)

    def event(self, time_ms: int) -> Event:
        status = self.byte()
        if status == _ESCAPE:
            return self._escape(time_ms)
        if status == 0:
            return self._control(time_ms)
        channel = self._first_channel + (status >> 6)
        if self.track.encoding == Encoding.AUDIO:
            return self.note(time_ms, channel, status & 63, 127)
        key = _LOWEST_KEY + 12 * ((status >> 4 & 3) + self._octaves[channel]) + (status & 15)
        return self.note(time_ms, channel, min(max(key, 0), 127), _HANDY_PHONE_VELOCITY)

    def _escape(self, time_ms: int) -> Event:
        kind = self.byte()
        body = self.take(self.byte()) if kind else b""
        if kind == _EXCLUSIVE and body.startswith(_WRITE_REGISTER):
            register, channel = body[3] & 0xF0, body[3] & 15
            if register in (LOW_REGISTER, HIGH_REGISTER):
                return Event(time_ms, FREQUENCY, channel, register, body[4])
        return Event(time_ms, NOTHING)

    def _control(self, time_ms: int) -> Event:
        """A short form has its value in four bits. The long form has its type there."""
        code = self.byte()
        channel, form, small = self._first_channel + (code >> 6), code >> 4 & 3, code & 15
        if code == 0:
            return Event(time_ms, NOTHING) if self.byte() else self.end(time_ms)
        if form == 0:
            level = min(8 * small + 15, 127) if small > 1 else 0
            return Event(time_ms, CONTROL_CHANGE, channel, EXPRESSION, level)
        if form == 1:
            return Event(time_ms, PITCH_BEND, channel, 0, small << 10)
        if form == 2:
            return Event(time_ms, CONTROL_CHANGE, channel, MODULATION, _SHORT_MODULATION[small])
        return self._long_control(time_ms, channel, small, self.byte())

    def _long_control(self, time_ms: int, channel: int, kind: int, byte: int) -> Event:
        value, programs = byte & 127, self.track.programs
        if kind == 0:
            program = programs[value] if value < len(programs) else value
            return Event(time_ms, PROGRAM_CHANGE, channel, program)
        if kind == 1:
            bank = SMAF_DRUM_BANK if byte & 128 else SMAF_MELODY_BANK
            return Event(time_ms, CONTROL_CHANGE, channel, BANK, bank)
        if kind == 2:
            self._octaves[channel] = -value if byte & 128 else value
        elif kind == 4:
            return Event(time_ms, PITCH_BEND, channel, 0, value << 7)
        elif kind in _CONTROLLERS:
            return Event(time_ms, CONTROL_CHANGE, channel, _CONTROLLERS[kind], value)
        return Event(time_ms, NOTHING)


def read_events(track: Track) -> Iterator[Event]:
    """Up to the end, or any damage, or the stop point, at which the last event is a STOP.

    Time begins at the start point. What comes before it sets the controls, but is not heard.
    """
    is_mobile = track.encoding in (Encoding.MOBILE, Encoding.MOBILE_32)
    reader, time_ms = (_MobileReader if is_mobile else _HandyPhoneReader)(track), 0
    start = track.start if track.start < len(reader.data) else 0
    with suppress(IndexError):
        while reader.at != track.stop:
            has_started, ticks = reader.at >= start, reader.ticks()
            time_ms += ticks * track.tick_ms * has_started
            event = reader.event(time_ms)
            if has_started or event.kind != NOTE_ON:
                yield event
        yield Event(time_ms, STOP)


def end_ms(tracks: list[Track]) -> int:
    """When the longest track ends. One with no stop point lasts until its last note has ended."""
    ends = [0]
    for track in tracks:
        end = 0
        for time_ms, kind, _, _, _, length_ms in read_events(track):
            end = time_ms if kind == STOP else max(end, time_ms + length_ms)
        ends.append(end)
    return max(ends)


def duration_us(data: bytes) -> int:
    """Raises ValueError if there is nothing to play."""
    if not (end := end_ms(read_tracks(data))):
        raise ValueError("a SMAF file needs a track that takes some time")
    return 1000 * end
