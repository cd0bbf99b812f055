"""What MIDI messages mean: they are turned into notes, and into each channel's controls over time.

The result is a list of facts that any stretch of sound can be computed from, in any order. So a
synthesiser needs no state of its own, and a seek or a loaded state costs nothing.
All times are in samples.
"""

import copy
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from midp.media import pitch
from midp.media.formats.midi_codes import (
    BANK,
    BANK_LSB,
    CENTRE,
    CONTROL_CHANGE,
    DATA,
    DATA_LSB,
    DRUM_BANK,
    DRUM_CHANNEL,
    EXPRESSION,
    MELODY_BANK,
    MODULATION,
    NOTE_OFF,
    NOTE_ON,
    PAN,
    PITCH_BEND,
    PROGRAM_CHANGE,
    RPN,
    RPN_LSB,
    VOLUME,
)
from midp.media.formats.midi_file import SYSTEM_EXCLUSIVE, data_length
from midp.phone.device import SAMPLE_RATE

POLYPHONY = 40  # notes at once, counting those that are dying away
NEVER = 1 << 60
MAX_RING = 3 * SAMPLE_RATE
"""A note is silent this long after its release, and a drum this long after it is hit."""
LOOK_BACK = 512
"""A note is silent this long after it is cut, and a control's effect is delayed for no longer."""
MODULATION_DELAY = SAMPLE_RATE // 10
"""But the modulation wheel's may be delayed for this much more, until the vibrato's next swing."""
BENT_TIME_MASK = (1 << 62) - 1
DRUM_KIT = 128  # in place of a program number

_SUSTAIN, _NRPN_LSB, _NRPN = 64, 98, 99
_ALL_SOUND_OFF, _RESET_CONTROLLERS, _ALL_NOTES_OFF = 120, 121, 123
_RESET_VALUES = {MODULATION: 0, EXPRESSION: 127, _SUSTAIN: 0, RPN: 127, RPN_LSB: 127}
_FIRST_VALUES = _RESET_VALUES | {BANK: 0, BANK_LSB: 0, VOLUME: 100, PAN: 64}
_HEARD = {MODULATION, VOLUME, PAN, EXPRESSION, DATA, DATA_LSB, _RESET_CONTROLLERS}
_BEND_RANGE, _FINE_TUNING, _COARSE_TUNING = (0, 0), (0, 1), (0, 2)  # registered parameters
_XG_DRUM_BANK = 127  # only after Yamaha's reset: to Roland, it is a bank of melodic instruments
_VIBRATOR = (MELODY_BANK, 6, 124)
"""The bank and program with which SP-MIDI works a phone's vibrator. Its notes are not heard."""
_SAME_DRUM = {44: 42, 46: 42, 72: 71, 74: 73, 79: 78, 81: 80}  # as an open and a closed hi-hat


@dataclass(slots=True, eq=False)
class Note:
    start: int
    channel: int
    key: int
    velocity: int
    program: int  # or DRUM_KIT
    bent_start: int  # the channel's `Control.bent_time` at `start`
    release: int = NEVER  # when the key and the pedal are both up; for a drum, its start
    cut: int = NEVER  # when it must fade at once, because its voice is needed


class Control(NamedTuple):
    """A channel's controls, from `time` until its next Control."""

    time: int
    volume: int
    expression: int  # times the master volume
    pan: int
    modulation: int
    bend: int  # a frequency ratio with `pitch.RATIO_BITS` fraction bits. It includes the tuning.
    bent_time: int
    """The sum of `bend` over all the samples before `time`, which gives a bent note's phase."""


@dataclass(slots=True)
class _Channel:
    program: int  # or DRUM_KIT
    controllers: dict[int, int] = field(default_factory=_FIRST_VALUES.copy)
    parameters: dict[tuple[int, int], int] = field(
        default_factory={_BEND_RANGE: 2 << 7, _FINE_TUNING: CENTRE, _COARSE_TUNING: CENTRE}.copy
    )
    wheel: int = CENTRE
    pedalled: set[int] = field(default_factory=set)  # keys that only the pedal holds
    is_vibrator: bool = False
    is_masked: bool = False  # by SP-MIDI

    def cents(self) -> int:
        semitones, cents = divmod(self.parameters[_BEND_RANGE], 128)
        bend = (self.wheel - CENTRE) * (100 * min(semitones, 48) + cents)
        fine = (self.parameters[_FINE_TUNING] - CENTRE) * 100
        coarse = min(max((self.parameters[_COARSE_TUNING] >> 7) - 64, -24), 24)
        return (bend + fine + CENTRE // 2) // CENTRE + 100 * coarse


def _new_channels() -> list[_Channel]:
    return [_Channel(DRUM_KIT if number == DRUM_CHANNEL else 0) for number in range(16)]


class Sequencer:
    """Takes messages in order of time. `notes` and `controls` grow until `forget` is called."""

    def __init__(self) -> None:
        self.notes: list[Note] = []
        first = Control(0, 100, 127, 64, 0, pitch.ratio(0), 0)
        self.controls = [[first] for _ in range(16)]
        self.stream = object()  # which a `continuation` shares
        self._channels = _new_channels()
        self._master_volume = 127
        self._drum_banks: tuple[int, ...] = (DRUM_BANK,)
        self._held: dict[tuple[int, int], Note] = {}  # by channel and key, oldest first
        self._ringing: dict[Note, None] = {}  # released, oldest first
        self._drums: dict[tuple[int, int], Note] = {}  # the last hit, by channel and key

    @property
    def holds_notes(self) -> bool:
        return bool(self._held)

    def send(self, time: int, status: int, data: bytes) -> None:
        """Act on one message. One that is unknown or malformed is ignored."""
        kind, number = status & 0xF0, status & 15
        if status == SYSTEM_EXCLUSIVE:
            self._system_exclusive(time, data)
        elif len(data) < data_length(status):
            return
        elif kind == NOTE_ON and data[1]:
            self._note_on(time, number, data[0] & 127, min(data[1], 127))
        elif kind in (NOTE_ON, NOTE_OFF):
            self._note_off(time, number, data[0] & 127)
        elif kind == CONTROL_CHANGE:
            self._control_change(time, number, data[0], min(data[1], 127))
        elif kind == PROGRAM_CHANGE:
            self._program_change(number, data[0] & 127)
        elif kind == PITCH_BEND:
            self._channels[number].wheel = (data[1] & 127) << 7 | data[0] & 127
            self._record_controls(time, number)

    def release_all(self, time: int) -> None:
        for number, key in list(self._held):
            self._release(time, number, key)

    def forget(self, time: int) -> None:
        """Drop the notes and controls that make no difference from `time` on."""
        self.notes = [note for note in self.notes if is_audible(note, time)]
        kept = set(self.notes)
        self._ringing = {note: None for note in self._ringing if note in kept}
        self._drums = {drum: note for drum, note in self._drums.items() if note in kept}
        for rows in self.controls:
            older = sum(row.time <= time - LOOK_BACK - MODULATION_DELAY for row in rows)
            del rows[: max(older - 1, 0)]

    def continuation(self, time: int) -> Self:
        """A copy that sounds the same from `time` on, without what came before."""
        twin = copy.copy(self)
        twin.controls = [list(rows) for rows in self.controls]
        twin._channels = copy.deepcopy(self._channels)
        twin.forget(time)
        copies = {note: replace(note) for note in twin.notes}
        twin.notes = list(copies.values())
        twin._held = {key: copies[note] for key, note in self._held.items()}
        twin._ringing = {copies[note]: None for note in twin._ringing}
        twin._drums = {drum: copies[note] for drum, note in twin._drums.items()}
        return twin

    # Notes

    def _note_on(self, time: int, number: int, key: int, velocity: int) -> None:
        channel = self._channels[number]
        if channel.is_masked or channel.is_vibrator:
            return
        note = Note(time, number, key, velocity, channel.program, self._bent_time(time, number))
        self._release(time, number, key)
        if channel.program == DRUM_KIT:
            drum = number, _SAME_DRUM.get(key, key)
            if drum in self._drums:
                self._cut(time, self._drums[drum])
            self._make_room(time)
            note.release, self._drums[drum], self._ringing[note] = time, note, None
        else:
            self._make_room(time)
            self._held[number, key] = note
        self.notes.append(note)

    def _make_room(self, time: int) -> None:
        """If every voice is busy, take the one released longest ago, or else the oldest."""
        if len(self._held) + len(self._ringing) >= POLYPHONY:
            if not self._ringing:
                self._release(time, *next(iter(self._held)))
            self._cut(time, next(iter(self._ringing)))

    def _note_off(self, time: int, number: int, key: int) -> None:
        channel = self._channels[number]
        if channel.controllers[_SUSTAIN] < 64:
            self._release(time, number, key)
        elif (number, key) in self._held:
            channel.pedalled.add(key)

    def _release(self, time: int, number: int, key: int) -> None:
        if note := self._held.pop((number, key), None):
            note.release, self._ringing[note] = time, None
            self._channels[number].pedalled.discard(key)

    def _cut(self, time: int, note: Note) -> None:
        note.cut = min(note.cut, time)
        self._ringing.pop(note, None)

    def _held_keys(self, number: int) -> list[int]:
        return [key for channel, key in self._held if channel == number]

    # Channels

    def _program_change(self, number: int, program: int) -> None:
        channel = self._channels[number]
        bank = channel.controllers[BANK]
        channel.is_vibrator = (bank, channel.controllers[BANK_LSB], program) == _VIBRATOR
        is_drums = bank in self._drum_banks or (number == DRUM_CHANNEL and bank != MELODY_BANK)
        channel.program = DRUM_KIT if is_drums else program

    def _control_change(self, time: int, number: int, controller: int, value: int) -> None:
        channel = self._channels[number]
        controllers, parameters = channel.controllers, channel.parameters
        parameter = controllers[RPN], controllers[RPN_LSB]
        if controller in controllers:
            controllers[controller] = value
        elif controller in (_NRPN, _NRPN_LSB):
            controllers[RPN] = controllers[RPN_LSB] = 127
        elif controller == DATA and parameter in parameters:
            parameters[parameter] = value << 7
        elif controller == DATA_LSB and parameter in parameters:
            parameters[parameter] = parameters[parameter] & ~127 | value
        elif controller == _RESET_CONTROLLERS:
            controllers.update(_RESET_VALUES)
            channel.wheel = CENTRE
        elif controller == _ALL_SOUND_OFF:
            for key in self._held_keys(number):
                self._release(time, number, key)
            for note in [note for note in self._ringing if note.channel == number]:
                self._cut(time, note)
        elif _ALL_NOTES_OFF <= controller <= 127:  # The mode messages imply it too.
            for key in self._held_keys(number):
                self._note_off(time, number, key)
        if controllers[_SUSTAIN] < 64:
            for key in sorted(channel.pedalled):
                self._release(time, number, key)
        if controller in _HEARD:
            self._record_controls(time, number)

    def _bent_time(self, time: int, number: int) -> int:
        """It wraps at 2**62, which no phase shows, so that it always fits in 64 bits."""
        last = self.controls[number][-1]
        return last.bent_time + (time - last.time) * last.bend & BENT_TIME_MASK

    def _record_controls(self, time: int, number: int) -> None:
        channel, rows = self._channels[number], self.controls[number]
        values = channel.controllers
        expression = values[EXPRESSION] * self._master_volume // 127
        heard = values[VOLUME], expression, values[PAN], values[MODULATION]
        row = Control(time, *heard, pitch.ratio(channel.cents()), self._bent_time(time, number))
        if rows[-1].time == time:
            rows.pop()
        rows.append(row)

    # The whole device

    def _system_exclusive(self, time: int, data: bytes) -> None:
        match list(data[:40].removesuffix(b"\xf7")):
            case [0x7E, _, 9, 1 | 3]:  # General MIDI on
                self.release_all(time)
                self._channels, self._master_volume = _new_channels(), 127
            case [0x43, _, 0x4C, 0, 0, 0x7E, 0]:  # XG on
                self._drum_banks = DRUM_BANK, _XG_DRUM_BANK
            case [0x7F, _, 4, 1, _, volume]:
                self._master_volume = volume & 127
            case [0x7F, _, 11, 1, *table]:
                self._scale_polyphony(dict(zip(table[::2], table[1::2], strict=False)))
                return
            case _:
                return
        for number in range(16):
            self._record_controls(time, number)

    def _scale_polyphony(self, needs: dict[int, int]) -> None:
        """SP-MIDI's MIP message: the voices that each channel needs, with all the more important.

        A channel is left out if it does not fit, or is not listed.
        """
        playable = {number for number, voices in needs.items() if voices <= POLYPHONY}
        for number, channel in enumerate(self._channels):
            channel.is_masked = bool(playable) and number not in playable


def is_audible(note: Note, time: int) -> bool:
    """Whether any of a note is still to be heard at `time`."""
    return note.start < note.cut and time < min(note.release + MAX_RING, note.cut + LOOK_BACK)
