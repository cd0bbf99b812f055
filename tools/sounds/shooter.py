"""Swarm: a driving theme in C minor, with a sawtooth lead over strings and a pulsing bass."""

from .effects import Sweep, noise, square, wav
from .notation import accompany
from .scores import Instrument, Part, midi

CHORDS = "Cm Cm Ab Bb  Cm Cm Db G  Fm Ab Eb Bb  Fm Db G G"
MELODY = """
    c5 - - g4 - c5 d5 eb5 | g5 - - - f5 eb5 d5 eb5 | c5 - - ab4 - c5 eb5 ab5 | g5 - f5 - d5 - bb4 .
    c5 - - g4 - c5 d5 eb5 | g5 - - - bb5 - g5 c6   | ab5 - - f5 - db5 f5 ab5 | g5 - - - b4 d5 g5 .
    ab5 - - - g5 - f5 -   | eb5 - - c5 - eb5 ab5 - | bb5 - - - ab5 - g5 -    | f5 - - d5 - f5 bb5 -
    c6 - - - ab5 - f5 c6  | db6 - - ab5 - f5 ab5 db6 | d6 - - b5 - - g5 -    | f5 eb5 d5 b4 g4 - . .
"""
BEAT = "kick hat snare hat kick kick snare hat |"
FILL = "kick . hat . snare . kick . snare snare snare snare tom tom tom tom"


def sounds() -> dict[str, bytes]:
    return {
        "music.mid": midi(
            150,
            Part(Instrument.SAW_LEAD, MELODY, 84),
            Part(Instrument.STRINGS, accompany(CHORDS, "1+3+5", "f3"), 62, 44),
            Part(Instrument.SYNTH_BASS, accompany(CHORDS, "1 1 1 8 1 1 8 5", "c2"), 86),
            Part(Instrument.DRUMS, BEAT * 7 + FILL, 72),
        ),
        "cleared.mid": midi(
            170,
            Part(Instrument.SAW_LEAD, "eb5 ab5 eb5 f5 bb5 f5 g5 - - - - .", 105),
            Part(Instrument.BRASS, "ab3+c4 bb3+d4 c4+e4 -", 95),
            Part(Instrument.SYNTH_BASS, "ab1 bb1 c2 -", 100),
        ),
        "won.mid": midi(
            220,
            Part(Instrument.SAW_LEAD, "c5 eb5 ab5 c6 d5 f5 bb5 d6 | e6 c6 g5 c6 - - - .", 105),
            Part(Instrument.BRASS, "ab3+c4+eb4 bb3+d4+f4 | c4+e4+g4 - - .", 95),
            Part(Instrument.SYNTH_BASS, "ab1 ab2 bb1 bb2 | c2 - - .", 100),
            Part(Instrument.DRUMS, "kick tom snare tom kick snare snare snare | kick+crash", 90),
        ),
        "lost.mid": midi(
            150,
            Part(Instrument.SAW_LEAD, "g5 eb5 ab4 - f5 db5 g4 b4 | c5 - - .", 100),
            Part(Instrument.STRINGS, "ab3+c4 - f3+db4 g3+d4 | g3+c4+eb4 - - .", 95),
            Part(Instrument.SYNTH_BASS, "ab1 - db2 g1 | c2 - - .", 100),
        ),
        "shot.wav": wav(Sweep(square, 1500, 450, 80, 18)),
        "hit.wav": wav(Sweep(noise, 5000, 2500, 35, 30)),
        "blast.wav": wav(Sweep(noise, 2600, 500, 260, 62)),
        "boom.wav": wav(Sweep(noise, 3000, 1200, 110, 85), Sweep(noise, 1300, 90, 700, 85)),
        "hurt.wav": wav(*[Sweep(square, 520, 130, 110, 50)] * 3),
    }
