"""Snake: one voice, as on a phone with a buzzer. It winds about E minor, and is its own bass."""

from .scores import tone_sequence

MELODY = """
    e4 . b4 e5 f#5 g5 f#5 e5  | e4 . b4 . d5 - b4 .
    c4 . g4 c5 d5 e5 d5 c5    | b3 . f#4 . d#5 - b4 .
    e4 . b4 e5 f#5 g5 a5 b5   | g4 . b5 . a5 - g5 .
    a3 . e5 f#5 b3 . f#5 d#5  | e5 - b4 . e4 . . .
    a3 . c5 e5 a5 - g5 f#5    | g4 . b4 e5 g5 - f#5 e5
    d4 . a4 d5 f#5 - e5 d5    | g4 . d5 . b5 - . .
    c4 . e5 g5 c6 - b5 a5     | b3 . e5 g5 b5 - a5 g5
    a3 . c5 e5 f#5 g5 f#5 e5  | b3 . d#5 . f#5 . b4 .
"""


def sounds() -> dict[str, bytes]:
    return {
        "music.jts": tone_sequence(120, MELODY),
        "cleared.jts": tone_sequence(240, "e5 g#5 b5 g#5 b5 e6 - -"),
        "won.jts": tone_sequence(240, "e5 b4 e5 g#5 f#5 d#5 f#5 b5 | g#5 b5 e6 - - - - ."),
        "lost.jts": tone_sequence(200, "b4 c5 b4 . g4 a4 g4 . | f#4 d#4 e4 - - - . ."),
    }
