"""Coins: a fairground waltz in F, for calliope, accordion and tuba."""

from .effects import Sweep, beeps, noise, square, triangle, wav
from .notation import accompany
from .scores import Instrument, Part, midi

CHORDS = """
    F F C7 C7  C7 C7 F F  F F7 Bb Bbm  F C7 F F
    Dm Dm A7 A7  A7 A7 Dm Dm  Gm Gm F D7  G7 G7 C7 C7
"""
MELODY = """
    c5 - f5 g5 a5 -  | c6 - - b5 c6 - | bb5 g5 e5 | g5 - .
    c5 - e5 f5 g5 -  | bb5 - - a5 bb5 - | a5 f5 c5 | f5 - .
    c5 - f5 g5 a5 -  | eb6 - - d6 c6 - | d6 bb5 f5 | db6 - bb5
    a5 - c6 a5 f5 -  | g5 - bb5 g5 e5 - | f5 a5 c5 | f5 . .
    a5 g#5 a5 - d5 - | f5 - a5 | g5 f#5 g5 - c#5 - | e5 - .
    g5 f#5 g5 - e5 - | c#6 - a5 | f5 e5 f5 - a5 - | d6 - .
    d6 c#6 d6 - bb5 - | g5 - bb5 | c6 b5 c6 - a5 - | f#5 - a5
    b5 - g5 a5 b5 -  | d6 b5 f5 | e5 g5 c6 | bb5 a5 g5 f5 e5 d5
"""


def sounds() -> dict[str, bytes]:
    bass = accompany(CHORDS, "1 . .", "e2")
    return {
        "music.mid": midi(
            168,
            Part(Instrument.CALLIOPE, MELODY, 88),
            Part(Instrument.ACCORDION, accompany(CHORDS, ". . 3+5+8 . 3+5+8 .", "e3"), 66, 44),
            Part(Instrument.TUBA, bass, 96),
            Part(Instrument.DRUMS, "kick rim rim | kick rim tambourine", 56),
            beats=3,
        ),
        "cleared.mid": midi(
            180,
            Part(Instrument.CALLIOPE, "c5 e5 g5 bb5 a5 c6 f6 - - - - .", 110),
            Part(Instrument.ACCORDION, "e4+g4+bb4 f4+a4+c5 -", 90),
            Part(Instrument.TUBA, "c2 f2 -", 105),
        ),
        "won.mid": midi(
            190,
            Part(Instrument.CALLIOPE, "f5 bb5 d6 g5 c6 e6 | f6 - .", 110),
            Part(Instrument.GLOCKENSPIEL, "d6 e6 | f5 a5 c6 f6 a6 c7 f7 - - - - .", 90),
            Part(Instrument.ACCORDION, "d4+f4+bb4 e4+g4+c5 | f4+a4+c5 - .", 90),
            Part(Instrument.TUBA, "bb1 c2 | f2 - .", 105),
            Part(Instrument.DRUMS, "snare snare snare snare snare snare | kick+crash", 80),
            beats=3,
        ),
        "lost.mid": midi(
            150,
            Part(Instrument.CALLIOPE, "ab5 f5 db5 bb4 c5 e4 | f4 - .", 110),
            Part(Instrument.ACCORDION, "ab3+db4 g3+bb3 g3+c4 | ab3+c4 - .", 90),
            Part(Instrument.TUBA, "db2 bb1 c2 | f1 - .", 105),
            beats=3,
        ),
        "throw.wav": wav(Sweep(noise, 1500, 7000, 170, 48)),
        "clink.wav": wav(Sweep(triangle, 2794, 2794, 18, 65), Sweep(triangle, 2093, 2093, 130, 65)),
        "knock.wav": wav(Sweep(triangle, 330, 170, 55, 70)),
        "drop.wav": wav(Sweep(triangle, 800, 200, 200, 70), Sweep(triangle, 150, 90, 90, 70)),
        "pay.wav": wav(*beeps(square, 50, 30, 1047, 1397, 1047, 1397, 1760)),
    }
