"""Music as text.

Bars are separated by `|` or by line breaks, and the words in a bar share its length equally:

    c5 - e5 g5 | c4+e4+g4 .

A word is a note (`c4` is middle C; `f#3` and `bb5` have accidentals), a drum from DRUMS, several of
those joined by `+`, `-` to hold the last word, or `.` for a rest.
"""

import re
from typing import NamedTuple

TICKS_A_BEAT = 48
DRUMS = {
    **{"kick": 36, "rim": 37, "snare": 38, "clap": 39, "hat": 42, "tom": 45, "open": 46},
    **{"crash": 49, "bell": 53, "tambourine": 54, "shaker": 70},
}
_SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}
_SHARP_NAMES = ("c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b")
_CHORDS = {  # The semitones from the root to the third, the fifth, and the seventh or the octave.
    "": (4, 7, 12),
    "m": (3, 7, 12),
    "7": (4, 7, 10),
    "m7": (3, 7, 10),
    "maj7": (4, 7, 11),
}


class Note(NamedTuple):
    """Times are in ticks, and the key is a MIDI note number."""

    start: int
    length: int
    key: int


def bars(text: str) -> list[list[str]]:
    """The words of each bar."""
    return [bar.split() for bar in re.split(r"[|\n]", text) if bar.strip()]


def key_of(name: str) -> int:
    """The MIDI note number of a note or a drum."""
    if name in DRUMS:
        return DRUMS[name]
    if not (match := re.fullmatch(r"([a-g])([#b]?)(\d)", name)):
        raise ValueError(f"{name!r} is neither a note, such as f#4, nor one of {', '.join(DRUMS)}")
    letter, accidental, octave = match.groups()
    return 12 * (int(octave) + 1) + _SEMITONES[letter] + {"#": 1, "": 0, "b": -1}[accidental]


def notes(text: str, bar_ticks: int) -> list[Note]:
    """The notes in the order that they end."""
    ended: list[Note] = []
    held: list[Note] = []
    for number, words in enumerate(bars(text)):
        step, spare = divmod(bar_ticks, len(words))
        if spare:
            raise ValueError(f"bar {number + 1} cannot be shared among {len(words)} words")
        for place, word in enumerate(words):
            if word == "-":
                held = [note._replace(length=note.length + step) for note in held]
                continue
            ended += held
            names = [] if word == "." else word.split("+")
            held = [Note(number * bar_ticks + place * step, step, key_of(name)) for name in names]
    return ended + held


def accompany(chords: str, pattern: str, lowest: str) -> str:
    """Play a one-bar pattern over each of the chords, which are named like `C Am F#m7 Bb7`.

    In the pattern 1, 3 and 5 are those notes of the chord, and 8 is its seventh or else its octave.
    Each root is the first at or above the note `lowest`.
    """
    return "|".join(pattern.translate(_spell(chord, key_of(lowest))) for chord in chords.split())


def _spell(chord: str, lowest: int) -> dict[int, str]:
    """A table for `str.translate`, from a pattern's digits to the names of the chord's notes."""
    match = re.fullmatch(r"([A-G][#b]?)(.*)", chord)
    if not match or match[2] not in _CHORDS:
        raise ValueError(f"{chord!r} is not a chord, such as C, F#m, Bb7, Dm7 or Gmaj7")
    root = lowest + (key_of(f"{match[1].lower()}0") - lowest) % 12
    keys = [root + interval for interval in (0, *_CHORDS[match[2]])]
    names = [f"{_SHARP_NAMES[key % 12]}{key // 12 - 1}" for key in keys]
    return dict(zip(b"1358", names, strict=True))
