"""Bricks: arcade funk in A minor, with a square lead over a bass that bounces in octaves."""

from .effects import Sweep, beeps, noise, square, triangle, wav
from .notation import accompany
from .scores import Instrument, Part, midi

CHORDS = "Am Am F G  Am Am Dm E  F G Em Am  Dm F E E"
MELODY = """
    a4 . . c5 . . e5 . d5 - c5 . d5 e5 . . | . . a5 . g5 . e5 . g5 - - e5 - - . .
    f5 . . e5 . . c5 . a4 - c5 . d5 c5 . . | . . b4 . d5 . g5 . d5 - - b4 - - . .
    a4 . . c5 . . e5 . d5 - c5 . d5 e5 . . | . . a5 . b5 . c6 . b5 - - a5 - - . .
    a5 . . f5 . . d5 . f5 - a5 . g5 f5 . . | e5 - - - g#5 - - - b5 - - - . . . .
    c6 - - a5 - - f5 a5 | b5 - - g5 - - d5 g5  | g5 - b5 - e5 - g5 b5 | a5 - - e5 - - . .
    f5 - - a5 - - d6 c6 | c6 - - a5 - - f5 a5  | g#5 - e5 - b5 - g#5 - | e5 . d5 . c5 . b4 .
"""
BEAT = "kick hat kick+clap open kick hat kick+clap open |"
FILL = "kick . hat . kick+clap . hat . snare . snare snare tom . tom tom"


def sounds() -> dict[str, bytes]:
    stabs = accompany(CHORDS, ". 1+3+5 . . 1+3+5 - . .", "g3")
    return {
        "music.mid": midi(
            125,
            Part(Instrument.SQUARE_LEAD, MELODY, 80),
            Part(Instrument.ELECTRIC_PIANO, stabs, 70, 88),
            Part(Instrument.SYNTH_BASS, accompany(CHORDS, "1 8 . 1 8 . 5 8", "d2"), 86),
            Part(Instrument.DRUMS, BEAT * 7 + FILL, 66),
        ),
        "cleared.mid": midi(
            240,
            Part(Instrument.SQUARE_LEAD, "a4 c#5 e5 b4 d5 g5 a5 - - - - .", 105),
            Part(Instrument.ELECTRIC_PIANO, "a3+e4 b3+g4 c#4+e4+a4 -", 100),
            Part(Instrument.SYNTH_BASS, "a2 g2 a2 -", 100),
        ),
        "won.mid": midi(
            220,
            Part(Instrument.SQUARE_LEAD, "c5 f5 a5 f5 d5 g5 b5 g5 | e5 a5 c#6 - - - - .", 105),
            Part(Instrument.ELECTRIC_PIANO, "f3+a3+c4 g3+b3+d4 | a3+c#4+e4 - - .", 100),
            Part(Instrument.SYNTH_BASS, "f2 f3 g2 g3 | a2 - - .", 100),
            Part(Instrument.DRUMS, "kick clap kick clap | kick+crash", 90),
        ),
        "lost.mid": midi(
            200,
            Part(Instrument.SQUARE_LEAD, "e5 c5 . d5 bb4 . b4 g#4 | a4 - - .", 105),
            Part(Instrument.ELECTRIC_PIANO, "a3+c4 - - bb3+d4 - - g#3+e4 - | a3+c4+e4 - - .", 100),
            Part(Instrument.SYNTH_BASS, "a2 - - bb2 - - e2 - | a1 - - .", 100),
        ),
        "paddle.wav": wav(Sweep(square, 220, 262, 80, 42)),
        "bounce.wav": wav(Sweep(triangle, 440, 415, 55, 55)),
        "brick.wav": wav(Sweep(noise, 6000, 4000, 15, 55), Sweep(square, 880, 784, 85, 36)),
        "prize.wav": wav(*beeps(triangle, 45, 68, 659, 880, 1047, 1319, 1760)),
        "miss.wav": wav(Sweep(square, 330, 294, 110, 42), Sweep(square, 247, 70, 360, 42)),
    }
