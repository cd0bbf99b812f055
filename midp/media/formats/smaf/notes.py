"""A file's score as General MIDI messages.

The file's own voices are not read: the General MIDI program of the same number stands in for each.
"""

from bisect import bisect_right
from collections.abc import Iterator
from heapq import heappop, heappush, merge
from operator import attrgetter

from midp.media.formats.midi_codes import (
    BANK,
    CENTRE,
    CONTROL_CHANGE,
    DATA,
    DRUM_BANK,
    MELODY_BANK,
    NOTE_OFF,
    NOTE_ON,
    PITCH_BEND,
    PROGRAM_CHANGE,
    RPN,
    RPN_LSB,
)
from midp.media.formats.midi_file import Message
from midp.media.formats.smaf.channels import STREAM_WAVES, Instrument
from midp.media.formats.smaf.events import FREQUENCY, LOW_REGISTER, Event, read_events
from midp.media.formats.smaf.tracks import Encoding, read_tracks
from midp.media.pitch import millihertz

_CHIP_RATE = 49_700  # of the MA-2, whose registers give a frequency as a fraction of it
_KEY_ON = 0x20
_REGISTER_VELOCITY = 100
_WIDE_BEND = 48  # semitones each way, for sweeps made with the registers
_USUAL_BEND = 2

_Sent = Iterator[tuple[int, tuple[int, ...]]]
"""Messages for one channel: each is a kind and its data bytes."""


class _Channel:
    """A channel of the Mobile standard."""

    def __init__(self, instrument: Instrument) -> None:
        self._instrument = instrument
        self._chosen: tuple[int, int] | None = None  # the bank and program that were last sent
        self._held: dict[int, Event] = {}  # what started each key's note

    def play(self, event: Event) -> _Sent:
        self._instrument.follow(event)
        if event.kind == NOTE_ON and event.length_ms:
            yield from self._note(event)
        elif event.kind == PITCH_BEND:
            yield from self._bend(event.value)
        elif event.kind == CONTROL_CHANGE and event.number != BANK:
            yield CONTROL_CHANGE, (event.number, event.value)

    def release(self, note: Event) -> _Sent:
        """End a note, unless a later one has taken its key."""
        for key in [key for key, held in self._held.items() if held is note]:
            del self._held[key]
            yield NOTE_OFF, (key, 0)

    def _note(self, event: Event) -> _Sent:
        if not (self._instrument.is_drums and event.number in STREAM_WAVES):
            yield from self._strike(event, event.number, event.value)

    def _strike(self, cause: Event, key: int, velocity: int) -> _Sent:
        instrument = self._instrument
        chosen = (DRUM_BANK, 0) if instrument.is_drums else (MELODY_BANK, instrument.program)
        if chosen != self._chosen:
            self._chosen = chosen
            yield CONTROL_CHANGE, (BANK, chosen[0])
            yield PROGRAM_CHANGE, chosen[1:]
        self._held[key] = cause
        yield NOTE_ON, (key, velocity)

    def _bend(self, wheel: int) -> _Sent:
        yield PITCH_BEND, (wheel & 127, wheel >> 7)


class _HandyPhoneChannel(_Channel):
    """It has one voice, and a drum's key is its program.

    The MA-2 has no pitch bend, so files make slides and effects by writing to its registers. They
    hold a ten-bit frequency, an octave, and whether the key is down.
    """

    def __init__(self, instrument: Instrument) -> None:
        super().__init__(instrument)
        self._low = self._high = 0
        self._is_swept = self._is_wide = False

    def play(self, event: Event) -> _Sent:
        if event.kind == FREQUENCY:
            return self._write_register(event)
        return super().play(event)

    def _note(self, event: Event) -> _Sent:
        yield from self._release_all()
        if self._is_swept:
            self._is_swept = False
            yield from self._bend(CENTRE)
        yield from self._strike(event, self._key_for(event.number), event.value)

    def _key_for(self, key: int) -> int:
        return self._instrument.program if self._instrument.is_drums else key

    def _release_all(self) -> _Sent:
        for note in list(self._held.values()):
            yield from self.release(note)

    def _bend(self, wheel: int) -> _Sent:
        if self._is_wide:
            wheel = CENTRE + (wheel - CENTRE) * _USUAL_BEND // _WIDE_BEND
        return super()._bend(wheel)

    def _write_register(self, event: Event) -> _Sent:
        if event.number == LOW_REGISTER:
            self._low = event.value
        else:
            self._high = event.value
        steps, octave = (self._high & 3) << 8 | self._low, self._high >> 2 & 7
        cents = _cents(1000 * _CHIP_RATE * steps << octave >> 20)
        if event.number != LOW_REGISTER:
            if not self._high & _KEY_ON:
                yield from self._release_all()
            elif not self._held:
                key = self._key_for((cents + 50) // 100)
                yield from self._strike(event, key, _REGISTER_VELOCITY)
        if self._held and not self._instrument.is_drums:
            yield from self._sweep(cents - 100 * next(iter(self._held)))

    def _sweep(self, cents: int) -> _Sent:
        if not self._is_wide:
            for data in (RPN, 0), (RPN_LSB, 0), (DATA, _WIDE_BEND):
                yield CONTROL_CHANGE, data
        self._is_swept = self._is_wide = True
        wheel = CENTRE + cents * CENTRE // (100 * _WIDE_BEND)
        yield from super()._bend(min(max(wheel, 0), 2 * CENTRE - 1))


def _cents(frequency: int) -> int:
    """How far a frequency in millihertz is above key 0, within the range of the keys."""
    key = max(bisect_right(range(127), frequency, key=millihertz) - 1, 0)
    below, above = millihertz(key), millihertz(key + 1)
    return 100 * key + min(max(100 * (frequency - below) // (above - below), 0), 100)


def messages(data: bytes) -> Iterator[Message]:
    """The messages in order, timed in microseconds, and read as they are asked for."""
    tracks = [track for track in read_tracks(data) if track.encoding != Encoding.AUDIO]
    if not tracks:
        return
    is_mobile = tracks[0].encoding != Encoding.HANDY_PHONE
    numbers = {number: number for number in range(16)}
    if tracks[0].encoding == Encoding.MOBILE_32:  # MIDI's channels go to the first that have notes.
        used = dict.fromkeys(it.channel for it in read_events(tracks[0]) if it.kind == NOTE_ON)
        numbers = dict(zip(used, range(16), strict=False))
    new_channel = _Channel if is_mobile else _HandyPhoneChannel
    channels = {number: new_channel(Instrument(number, is_mobile)) for number in numbers}

    events = merge(*map(read_events, tracks), key=attrgetter("time_ms"))
    for time_ms, event, is_release in _with_releases(events):
        if channel := channels.get(event.channel):
            for kind, body in channel.release(event) if is_release else channel.play(event):
                yield 1000 * time_ms, kind | numbers[event.channel], bytes(body)


def _with_releases(events: Iterator[Event]) -> Iterator[tuple[int, Event, bool]]:
    """Each (time_ms, event, is_release). A note comes a second time at its end."""
    ends: list[tuple[int, Event]] = []
    for event in events:
        while ends and ends[0][0] <= event.time_ms:
            yield *heappop(ends), True
        yield event.time_ms, event, False
        if event.length_ms:
            heappush(ends, (event.time_ms + event.length_ms, event))
    while ends:
        yield *heappop(ends), True
