"""Random access to FluidSynth, which can only play forward: each place being read has a cursor."""

from collections.abc import Callable
from typing import NamedTuple

from midp.audio.score import Score, Synthesiser
from midp.audio.sound import Samples, silence
from midp.audio.soundfont.cursor import Cursor
from midp.audio.soundfont.font import Font
from midp.media.timeline import MAX_SOUNDS
from midp.phone.device import SAMPLE_RATE
from midp.util.files import StrPath

MAX_CURSORS = 2 * MAX_SOUNDS  # The tail of a loop's pass is read beside the next pass.
_MAX_IDLE = MAX_CURSORS * SAMPLE_RATE
"""The mixer reads up to a second at a time, so a cursor in use never waits longer for its turn."""


def open_soundfont(path: StrPath) -> Callable[[], Synthesiser]:
    """Load a SoundFont, and return a maker of synthesisers that play it.

    Raises InputError if the file cannot be used, and MissingExtra without FluidSynth.
    """
    pool = _Pool(Font(path))
    return lambda: _FontSynthesiser(pool)


class _Use(NamedTuple):
    stream: object
    time: int  # of the last read, by the pool's clock


class _Pool:
    """The cursors of all a font's synthesisers. Each takes about 2 MB, so idle ones are dropped."""

    def __init__(self, font: Font) -> None:
        self._font = font
        self._clock = 0  # counts the samples that are read
        self._uses: dict[Cursor, _Use] = {}  # oldest cursor first

    def cursor_for(self, stream: object, score: Score, start: int, end: int) -> Cursor:
        """Of those that can serve, the least far ahead; and of those, the newest."""
        usable = [
            cursor
            for cursor, use in reversed(self._uses.items())
            if use.stream is stream and cursor.can_read(score, start, end)
        ]
        if not usable:
            self._make_room()
            usable = [Cursor(self._font, start)]
        cursor = min(usable, key=lambda it: it.position)
        self._clock += end - start
        self._uses[cursor] = _Use(stream, self._clock)
        return cursor

    def _make_room(self) -> None:
        for cursor, use in sorted(self._uses.items(), key=lambda item: item[1].time):
            if len(self._uses) >= MAX_CURSORS or self._clock - use.time > _MAX_IDLE:
                del self._uses[cursor]


class _FontSynthesiser:
    def __init__(self, pool: _Pool) -> None:
        self._pool, self._stream = pool, object()

    def render(self, score: Score, start: int, count: int) -> Samples:
        if not count:
            return silence(0)
        end = start + count
        return self._pool.cursor_for(self._stream, score, start, end).read(score, start, end)
