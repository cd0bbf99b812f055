"""One FluidSynth instance that plays forward through a stream of scores."""

from collections import deque
from itertools import count, pairwise
from math import log2
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from midp.audio import score as columns
from midp.audio.score import Score
from midp.audio.sound import Samples, silence
from midp.audio.soundfont.font import BLOCK, Font, Synth
from midp.media import pitch
from midp.media.formats import midi_codes
from midp.media.sequencer import DRUM_KIT, LOOK_BACK, MAX_RING
from midp.media.timeline import HISTORY_MS
from midp.phone.device import SAMPLES_PER_MS

_DRUM_HOLD = 250 * SAMPLES_PER_MS
"""A score releases a drum as it is hit, but a font's drums are made for keys that are held."""
_CONTROLLERS = {
    columns.VOLUME: midi_codes.VOLUME,
    columns.EXPRESSION: midi_codes.EXPRESSION,
    columns.PAN: midi_codes.PAN,
    columns.MODULATION: midi_codes.MODULATION,
}

_NoteId = tuple[int, int, int]  # its start, channel and key


class _Note(NamedTuple):
    velocity: int
    program: int
    is_down: bool
    may_start: bool  # even if its real start has been missed


class _Played(NamedTuple):
    start: int
    score: Score
    samples: Samples

    @property
    def end(self) -> int:
        return self.start + len(self.samples)


class Cursor:
    """A playing position in FluidSynth. It keeps its last samples, which the mixer may read again.

    Whenever the score changes something, the cursor compares what should be sounding with what is.
    So it can start anywhere or be given a different score, and no note is left stuck.
    """

    def __init__(self, font: Font, position: int) -> None:
        self.position = position
        self._synth = Synth(font)
        self._history: deque[_Played] = deque()
        self._numbers = count(1)
        self._sounding: dict[_NoteId, int] = {}  # the number that the synth knows each by
        self._down: set[_NoteId] = set()
        self._controls = np.full((16, columns.BEND + 1), -1, np.int64)

    def can_read(self, score: Score, start: int, end: int) -> bool:
        """Whether the read goes on from here, or from what was lately played of the same music."""
        if not (self._history and self._history[0].start <= start <= self.position):
            return False
        if self.position - start <= LOOK_BACK:  # A change of score may be heard this late.
            return True
        if start == 0:  # A loop's next pass needs a cursor of its own, or it could fall behind.
            return False
        time = min(end, self.position) - 1
        played = next(it.score for it in self._history if time < it.end)
        return played is score or (
            _notes_at(played, time) == _notes_at(score, time)
            and np.array_equal(_controls_at(played, time)[:, 1:], _controls_at(score, time)[:, 1:])
        )

    def read(self, score: Score, start: int, end: int) -> Samples:
        if end > self.position:
            oldest = self.position - HISTORY_MS * SAMPLES_PER_MS
            while self._history and self._history[0].end <= min(oldest, start):
                self._history.popleft()
            self._history.append(_Played(self.position, score, self._play(score, end)))
            self.position = end
        out = silence(end - start)
        for it in self._history:
            first, last = max(it.start, start), min(it.end, end)
            if first < last:
                out[first - start : last - start] = it.samples[first - it.start : last - it.start]
        return out

    def _play(self, score: Score, end: int) -> Samples:
        times = [
            score.notes[:, columns.START],
            *_ends(score.notes),
            score.controls[:, columns.TIME],
        ]
        blocks = -(-np.concatenate(times) // BLOCK) * BLOCK
        changes = sorted(set(blocks[(self.position < blocks) & (blocks < end)].tolist()))
        pieces = []
        for time, until in pairwise([self.position, *changes, end]):
            self._set_controls(_controls_at(score, time - time % BLOCK))
            self._set_notes(_notes_at(score, time - time % BLOCK))
            pieces.append(self._synth.render(until - time))
        return np.concatenate(pieces)

    def _set_controls(self, controls: NDArray[np.int64]) -> None:
        for channel, column in np.argwhere(controls != self._controls).tolist():
            value = int(controls[channel, column])
            if column == columns.BEND:
                self._synth.tune(channel, 1200 * (log2(value) - pitch.RATIO_BITS))
            elif column in _CONTROLLERS:
                self._synth.control(channel, _CONTROLLERS[column], value)
        self._controls = controls

    def _set_notes(self, notes: dict[_NoteId, _Note]) -> None:
        if over := self._sounding.keys() - notes.keys():
            self._synth.cut({self._sounding.pop(name) for name in over})
            self._down -= over
        for name, note in notes.items():
            if note.may_start and name not in self._sounding:
                self._sounding[name] = number = next(self._numbers)
                self._synth.start(number, *name[1:], note.velocity, note.program)
                self._down.add(name)
            if not note.is_down and name in self._down:
                self._synth.release(self._sounding[name])
                self._down.remove(name)


def _ends(notes: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """When each note's key comes up, and when it is cut."""
    releases = notes[:, columns.RELEASE]
    key_ups = releases + _DRUM_HOLD * (notes[:, columns.PROGRAM] == DRUM_KIT)
    return key_ups, np.minimum(notes[:, columns.CUT], releases + MAX_RING)


def _notes_at(score: Score, time: int) -> dict[_NoteId, _Note]:
    key_ups, cuts = _ends(score.notes)
    heard = (score.notes[:, columns.START] <= time) & (time < cuts)
    rows = zip(score.notes[heard].tolist(), key_ups[heard].tolist(), strict=True)
    return {
        (row[columns.START], row[columns.CHANNEL], row[columns.KEY]): _Note(
            row[columns.VELOCITY],
            row[columns.PROGRAM],
            time < key_up,
            time < max(row[columns.RELEASE], row[columns.START] + LOOK_BACK),
        )
        for row, key_up in rows
    }


def _controls_at(score: Score, time: int) -> NDArray[np.int64]:
    """Each channel's row, as far as BEND."""
    firsts = score.first_controls[:-1]
    begun = np.add.reduceat(score.controls[:, columns.TIME] <= time, firsts, dtype=np.int64)
    return score.controls[firsts + np.maximum(begun - 1, 0), : columns.BEND + 1]
