"""Foxtrot: a skipping tune in G for flute, over a swung guitar and bass."""

from .effects import Sweep, beeps, noise, square, triangle, wav
from .notation import accompany
from .scores import Instrument, Part, midi

CHORDS = "G Em C D  G Em Am D  C D Bm Em  Am C D7 G"
MELODY = """
    d5 - b4 d5 - g5 - - . g5 - a5  | b5 - - g5 - e5 - - - . . d5
    e5 - c5 e5 - g5 - - . a5 - g5  | f#5 - - a5 - d5 - - - . . .
    d5 - b4 d5 - g5 - - . g5 - a5  | b5 - - d6 - b5 - - - g5 - b5
    c6 - b5 a5 - e5 - - . a5 - g5  | f#5 - e5 f#5 - a5 - - - . . .
    g5 - - - - e5 g5 - - c6 - -    | a5 - - - - f#5 a5 - - d6 - -
    d6 - b5 f#5 - b5 d6 - - b5 - a5 | g5 - - e5 - g5 - - - . . b4
    c5 - e5 a5 - - c6 - b5 a5 - -  | g5 - e5 c5 - - e5 - g5 c6 - -
    b5 a5 f#5 d5 - e5 f#5 - - a5 - - | g5 - - d5 - g5 - - - . . .
"""
SWING = "kick . . snare . hat kick . kick snare . hat |"
FILL = "kick . . snare . hat kick . snare snare tom tom"


def sounds() -> dict[str, bytes]:
    return {
        "music.mid": midi(
            144,
            Part(Instrument.FLUTE, MELODY, 100),
            Part(Instrument.GUITAR, accompany(CHORDS, ". . 1+3+5 . . . 1+3+5 .", "e3"), 72, 40),
            Part(Instrument.ACOUSTIC_BASS, accompany(CHORDS, "1 3 5 3", "e2"), 96),
            Part(Instrument.DRUMS, SWING * 7 + FILL, 66),
        ),
        "home.mid": midi(
            200,
            Part(Instrument.FLUTE, "d5 g5 b5 a5 b5 d6 g6 - - - - .", 115),
            Part(Instrument.GUITAR, "g3+b3+d4 a3+d4+f#4 b3+d4+g4 -", 105),
            Part(Instrument.ACOUSTIC_BASS, "g2 d2 g2 -", 110),
        ),
        "won.mid": midi(
            220,
            Part(Instrument.FLUTE, "b5 - g5 c6 - a5 d6 - b5 e6 - f#6 | g6 - - .", 115),
            Part(Instrument.BRASS, "b3+d4 c4+e4 d4+g4 d4+a4 | d4+g4+b4 - - .", 95),
            Part(Instrument.ACOUSTIC_BASS, "g2 a2 b2 d3 | g2 - - .", 110),
            Part(Instrument.DRUMS, "kick snare kick snare | kick+crash", 90),
        ),
        "lost.mid": midi(
            200,
            Part(Instrument.FLUTE, "d5 - bb4 c5 - a4 bb4 - g4 a4 - f#4 | g4 - - .", 115),
            Part(Instrument.GUITAR, "g3+bb3 eb3+c4 d3+bb3 d3+a3 | d3+g3+bb3 - - .", 105),
            Part(Instrument.ACOUSTIC_BASS, "g2 c2 d2 d2 | g1 - - .", 110),
        ),
        "jump.wav": wav(Sweep(square, 260, 700, 130, 28)),
        "gem.wav": wav(*beeps(triangle, 40, 60, 1175, 1568, 1976)),
        "flag.wav": wav(*beeps(square, 60, 32, 587, 784, 587, 988)),
        "spring.wav": wav(Sweep(triangle, 320, 140, 50, 70), Sweep(triangle, 160, 1000, 240, 70)),
        "squash.wav": wav(Sweep(noise, 3000, 900, 40, 60), Sweep(square, 420, 110, 110, 40)),
        "hurt.wav": wav(Sweep(square, 760, 560, 90, 42), Sweep(square, 620, 90, 420, 42)),
    }
