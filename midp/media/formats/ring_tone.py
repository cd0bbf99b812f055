"""Nokia's over-the-air (OTA) ring tones, a bit stream from the Smart Messaging specification."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from midp.media.formats.tone_sequence import Beep
from midp.media.pitch import millihertz

CONTENT_TYPE = "audio/x-nokia-rng"
MAGIC = (b"\x02\x4a", b"\x03\x4a")  # the number of commands, then "ringing tone programming"

_UNICODE, _SOUND = 0b0100010, 0b0011101
_BASIC_SONG, _TEMPORARY_SONG = 1, 2
_NOTE, _SCALE, _STYLE, _TEMPO, _VOLUME = 1, 2, 3, 4, 5
_ARGUMENT_BITS = {_NOTE: 9, _SCALE: 2, _STYLE: 2, _TEMPO: 5, _VOLUME: 4}
_DEFAULTS = {_SCALE: 1, _STYLE: 0, _TEMPO: 8, _VOLUME: 7}
_BEATS_PER_MINUTE = (
    *(25, 28, 31, 35, 40, 45, 50, 56, 63, 70, 80, 90, 100, 112, 125, 140),
    *(160, 180, 200, 225, 250, 285, 320, 355, 400, 450, 500, 565, 635, 715, 800, 900),
)
_TWELFTHS = (12, 18, 21, 8)  # of a note's length: plain, dotted, double dotted, triplet
_SOUNDING_EIGHTHS = (7, 8, 4, 7)  # of a note, by style: natural, continuous, staccato, reserved
_LOWEST_C = 60  # The A of the lowest scale is 440 Hz.
_ENDLESS = 15
_MAX_INSTRUCTIONS = 4096
"""A pattern may repeat without end, so a tune stops after this many. One message holds about 90."""


class _Bits:
    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    def read(self, count: int) -> int:
        """Raises EOFError at the end of the data."""
        first, self._at = self._at // 8, self._at + count
        if self._at > 8 * len(self._data):
            raise EOFError
        value = int.from_bytes(self._data[first : -(-self._at // 8)])
        return value >> -self._at % 8 & (1 << count) - 1


def _skip_to_patterns(bits: _Bits) -> bool:
    """Read the header, and return whether a song follows."""
    bits.read(16)
    command, character_bits = bits.read(7), 8
    if command == _UNICODE:
        bits.read(1)  # Each command starts a byte.
        command, character_bits = bits.read(7), 16
    song = bits.read(3)
    if song == _BASIC_SONG:
        bits.read(bits.read(4) * character_bits)  # its title
    return command == _SOUND and song in (_BASIC_SONG, _TEMPORARY_SONG)


def _instructions(data: bytes) -> Iterator[tuple[int, int]]:
    """Each (instruction, argument) as it is played, up to the end or to any damage."""
    bits = _Bits(data)
    patterns: dict[int, list[tuple[int, int]]] = {}
    with suppress(EOFError, KeyError):
        for _ in range(bits.read(8) if _skip_to_patterns(bits) else 0):
            header, name, repeats, count = bits.read(3), bits.read(2), bits.read(4), bits.read(8)
            if header:
                return
            if count:
                patterns[name] = []
                for _ in range(count):
                    instruction = bits.read(3)
                    patterns[name].append((instruction, bits.read(_ARGUMENT_BITS[instruction])))
                    yield patterns[name][-1]
            else:  # Play an earlier pattern again.
                yield from patterns[name]
            for _ in range(_MAX_INSTRUCTIONS if repeats == _ENDLESS else repeats):
                yield from patterns[name]


def _notes(data: bytes) -> Iterator[tuple[int, int, int, dict[int, int]]]:
    """Each note's (start_us, length_us, value, settings). Value 0 is a rest, 1 is C and 12 is B."""
    settings, start_us = dict(_DEFAULTS), 0
    for instruction, argument in islice(_instructions(data), _MAX_INSTRUCTIONS):
        if instruction != _NOTE:
            settings[instruction] = argument
            continue
        value, halvings, specifier = argument >> 5, argument >> 2 & 7, argument & 3
        whole_us = 4 * 60_000_000 // _BEATS_PER_MINUTE[settings[_TEMPO]]
        length_us = whole_us * _TWELFTHS[specifier] // 12 >> halvings
        yield start_us, length_us, value, settings
        start_us += length_us


def duration_us(data: bytes) -> int:
    return sum(length_us for _, length_us, _, _ in _notes(data))


def beeps(data: bytes) -> Iterator[Beep]:
    for start_us, length_us, value, settings in _notes(data):
        if 1 <= value <= 12 and settings[_VOLUME]:
            end_us = start_us + length_us * _SOUNDING_EIGHTHS[settings[_STYLE]] // 8
            key = _LOWEST_C + 12 * settings[_SCALE] + value - 1
            yield Beep(start_us, end_us, millihertz(key), 25 + 5 * settings[_VOLUME])
