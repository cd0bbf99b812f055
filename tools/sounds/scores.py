"""Writing music in our notation as a Standard MIDI File or as a MIDP tone sequence."""

import struct
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from midp.media.formats import tone_sequence as tones
from midp.media.formats.midi_codes import CONTROL_CHANGE, NOTE_ON, PAN, PROGRAM_CHANGE

from .files import TimedMessage, midi_bytes
from .notation import TICKS_A_BEAT, bars, notes

_DRUM_CHANNEL = 9
_SET_TEMPO = b"\xff\x51\x03"
_GAP = 3  # ticks of silence that end each note, so that a repeated one is heard twice
_ACCENT = 10  # added to the velocity of a note on a beat


class Instrument(IntEnum):
    """General MIDI programs, counted from 0. DRUMS is the kit on channel 10."""

    DRUMS = -1
    ELECTRIC_PIANO, GLOCKENSPIEL, MUSIC_BOX, VIBRAPHONE, MARIMBA = 4, 9, 10, 11, 12
    ACCORDION, GUITAR, ACOUSTIC_BASS, FINGERED_BASS, SYNTH_BASS = 21, 24, 32, 33, 38
    STRINGS, TUBA, BRASS, FLUTE, SQUARE_LEAD, SAW_LEAD, CALLIOPE = 48, 58, 61, 73, 80, 81, 82


class Part(NamedTuple):
    """One instrument's music. If it is shorter than the tune, it repeats."""

    instrument: Instrument
    text: str
    velocity: int = 90  # up to 127 less the accent
    pan: int = 64  # from 0 on the left to 127


def midi(tempo: int, *parts: Part, beats: int = 4) -> bytes:
    """A format 0 file that ends on its last bar line, so that it loops in time.

    `tempo` is in beats a minute, and a bar has `beats` of them. The beat is rounded to whole
    milliseconds, because a player's loop is.
    """
    bar_count, bar_ticks = max(len(bars(part.text)) for part in parts), beats * TICKS_A_BEAT
    events = [(0, _SET_TEMPO + (60_000 // tempo * 1000).to_bytes(3))]
    for number, part in enumerate(parts):
        events += _part_events(part, number, bar_count, bar_ticks)
    return midi_bytes(events, bar_count * bar_ticks, TICKS_A_BEAT)


def _part_events(
    part: Part, channel: int, bar_count: int, bar_ticks: int
) -> Iterator[TimedMessage]:
    """Each message of a part, with its tick."""
    repeats, spare = divmod(bar_count, len(bars(part.text)))
    if spare:
        raise ValueError(f"the {part.instrument.name} part does not repeat into {bar_count} bars")
    if part.instrument is Instrument.DRUMS:
        channel = _DRUM_CHANNEL
    else:
        yield 0, bytes([PROGRAM_CHANGE | channel, part.instrument])
        yield 0, bytes([CONTROL_CHANGE | channel, PAN, part.pan])
    for start, length, key in notes("|".join([part.text] * repeats), bar_ticks):
        velocity = part.velocity + (0 if start % TICKS_A_BEAT else _ACCENT)
        yield start, bytes([NOTE_ON | channel, key, velocity])
        yield start + length - _GAP, bytes([NOTE_ON | channel, key, 0])


def tone_sequence(tempo: int, text: str) -> bytes:
    """A tune of one voice in 4/4. The format holds only a `tempo` that is a multiple of 4."""
    bar_units = 64  # the format's default resolution
    commands, time = [tones.VERSION, 1, tones.TEMPO, tempo // 4], 0
    for start, length, key in notes(text, bar_units):
        if start < time:
            raise ValueError("a tone sequence cannot hold a chord")
        commands += _rest(start - time)
        commands += [key, length - 1]
        time = start + length - 1
    commands += _rest(len(bars(text)) * bar_units - time)
    return struct.pack(f"{len(commands)}b", *commands)


def _rest(length: int) -> list[int]:
    return [tones.SILENCE, length] if length else []
