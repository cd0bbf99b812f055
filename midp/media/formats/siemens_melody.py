"""The melodies of Siemens' MelodyComposer, written out as MIDP's tone sequences.

A melody is a flat list of pairs: a tone and its length, or a command and its count.
"""

import struct
from collections.abc import Sequence
from enum import IntEnum
from functools import cache

from midp.errors import IllegalArgumentException
from midp.media.formats.tone_sequence import RESOLUTION, SILENCE, TEMPO, VERSION

NOTES = range(58)  # in semitones, from the C of octave 0 to the A of octave 4
_LOWEST_C = 48  # The notes have German names, and the German a1 is 440 Hz.
_LENGTHS = [whole >> halvings for whole in (128, 192) for halvings in range(7)]
"""In 128ths of a whole note: the plain lengths, then the dotted ones."""
_MAX_NOTES = 30_000  # with repeats written out, which must fit a tone sequence
_MAX_BEATS_PER_MINUTE = 1000

_Notes = list[tuple[int, int]]  # each is a MIDI key or SILENCE, and one of _LENGTHS


class Entry(IntEnum):
    """What may stand in place of a note, by its name in MelodyComposer."""

    TONE_PAUSE, NO_TONE, TONE_STOP = 58, 59, 60
    TONE_REPEAT, TONE_REPEV, TONE_REPON = 61, 62, 63
    TONE_MARK, TONE_REPEAT_MARK, TONE_REPEV_MARK, TONE_REPON_MARK = 64, 65, 66, 67


def check_entry(tone: int, length: int) -> None:
    """Raise IllegalArgumentException unless a melody may have this pair."""
    if not 0 <= tone <= max(Entry):
        raise IllegalArgumentException(f"a tone is from 0 to {max(Entry).value}, not {tone}")
    if tone <= Entry.TONE_PAUSE and not 0 <= length < len(_LENGTHS):
        raise IllegalArgumentException(f"a length is from 0 to {len(_LENGTHS) - 1}, not {length}")


def tone_sequences(entries: Sequence[int], beats_per_minute: int) -> tuple[bytes, bytes]:
    """The part of a checked melody that is played once, and the part that then loops for ever."""
    opening, loop = _written_out(entries)
    header = _header(min(max(beats_per_minute, 1), _MAX_BEATS_PER_MINUTE))
    return header + _packed(opening), header + _packed(loop)


def _written_out(entries: Sequence[int]) -> tuple[_Notes, _Notes]:
    notes: _Notes = []
    mark = 0
    for tone, length in zip(entries[::2], entries[1::2], strict=True):
        if tone < Entry.TONE_STOP:
            if 0 <= length < len(_LENGTHS):  # NO_TONE need not have a length.
                notes.append((_LOWEST_C + tone if tone in NOTES else SILENCE, _LENGTHS[length]))
        elif tone == Entry.TONE_STOP:
            break
        elif tone == Entry.TONE_MARK:
            mark = len(notes)
        else:
            start = mark if tone > Entry.TONE_MARK else 0
            if tone in (Entry.TONE_REPEV, Entry.TONE_REPEV_MARK):
                return notes[:start], notes[start:]
            room = (_MAX_NOTES - len(notes)) // max(len(notes) - start, 1)
            if (times := min(length, room)) > 0:
                notes += notes[start:] * times
            if tone in (Entry.TONE_REPEAT, Entry.TONE_REPEAT_MARK):
                break
    return notes, []


@cache
def _header(beats_per_minute: int) -> bytes:
    """Settings that make a length of 1 a 64th of a whole note, as nearly as two bytes can."""
    product = 16 * beats_per_minute  # of the tempo and the resolution
    pairs = [(tempo, min(max(round(product / tempo), 1), 127)) for tempo in range(5, 128)]
    tempo, resolution = min(pairs, key=lambda pair: abs(pair[0] * pair[1] - product))
    return struct.pack("6b", VERSION, 1, TEMPO, tempo, RESOLUTION, resolution)


def _packed(notes: _Notes) -> bytes:
    """Lengths are in 64ths, so a dotted 64th is rounded. Rounding its end keeps the beat."""
    data, start = bytearray(), 0
    for key, length in notes:
        data += struct.pack("bb", key, (start + length) // 2 - start // 2)
        start += length
    return bytes(data)
