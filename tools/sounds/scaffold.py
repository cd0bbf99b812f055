"""The game that `midp new` writes: a lullaby in D for a night of falling stars."""

from .effects import Sweep, beeps, triangle, wav
from .notation import accompany
from .scores import Instrument, Part, midi

CHORDS = "D Bm G A  F#m Bm Em A"
MELODY = """
    a5 - f#5 d6 - a5 f#5 - | b5 - f#5 d6 - c#6 b5 - | g5 - b5 d6 - e6 d6 b5 | a5 - - e5 - - . .
    a5 - c#6 f#6 - c#6 a5 - | b5 - d6 f#6 - e6 d6 - | e6 - b5 g5 - b5 e6 d6 | c#6 - - a5 - - . .
"""


def sounds() -> dict[str, bytes]:
    return {
        "music.mid": midi(
            112,
            Part(Instrument.MUSIC_BOX, MELODY, 100),
            Part(Instrument.MARIMBA, accompany(CHORDS, "1 5 8 3 5 8 5 3", "f#3"), 70, 44),
            Part(Instrument.FINGERED_BASS, accompany(CHORDS, "1 - - 1 - - 5 -", "e2"), 80),
            Part(Instrument.DRUMS, "kick shaker shaker kick rim shaker shaker shaker", 50),
        ),
        "won.mid": midi(
            150,
            Part(Instrument.VIBRAPHONE, "g5 b5 d6 a5 c#6 e6 a5+d6+f#6 - - - - -", 115),
            Part(Instrument.FINGERED_BASS, "g2 a2 d2 -", 105),
        ),
        "lost.mid": midi(
            120,
            Part(Instrument.VIBRAPHONE, "d5 bb4 a4 e4 d4+f4 - - -", 115),
            Part(Instrument.FINGERED_BASS, "g2 a2 d2 -", 105),
        ),
        "catch.wav": wav(*beeps(triangle, 45, 62, 880, 1175, 1480)),
        "miss.wav": wav(Sweep(triangle, 440, 110, 300, 72)),
    }
