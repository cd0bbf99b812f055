"""A Sequencer's notes and controls as arrays, and a MIDI file as a series of such scores."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from midp.audio.sound import Samples
from midp.media.formats import midi_file
from midp.media.formats.midi_file import Message
from midp.media.sequencer import DRUM_KIT, NEVER, Sequencer
from midp.media.timeline import Overrides
from midp.phone.device import SAMPLE_RATE

# The columns of `Score.notes` and of `Score.controls`. `Note` and `Control` explain them.
START, RELEASE, CUT, CHANNEL, KEY, VELOCITY, PROGRAM, BENT_START = range(8)
TIME, VOLUME, EXPRESSION, PAN, MODULATION, BEND, BENT_TIME = range(7)

_MESSAGES_PER_PAGE = 256
_MAX_TIME = NEVER >> 20  # 265 days. Later times could overflow.
_MAX_MESSAGES = 250_000
_SAMPLES_PER_MESSAGE = 12  # 4,000 a second, which is four times what a MIDI cable carries
_MAX_BACKLOG = 10_000 * _SAMPLES_PER_MESSAGE


class Score(NamedTuple):
    """All that can be heard in some stretch of time."""

    notes: NDArray[np.int64]  # in order of START
    controls: NDArray[np.int64]  # by channel, and then in order of TIME
    first_controls: NDArray[np.int64]
    """The row at which each channel's controls begin, and last the number of rows.

    A channel has at least one. It also stands for any earlier time.
    """

    @staticmethod
    def of(sequencer: Sequencer) -> Score:
        notes = [
            (
                it.start,
                it.release,
                it.cut,
                it.channel,
                it.key,
                it.velocity,
                it.program,
                it.bent_start,
            )
            for it in sequencer.notes
            if it.start < it.cut
        ]
        return Score(
            np.array(notes, np.int64).reshape(-1, BENT_START + 1),
            np.array(list(chain.from_iterable(sequencer.controls)), np.int64),
            np.cumsum([0, *map(len, sequencer.controls)], dtype=np.int64),
        )

    def with_overrides(self, overrides: Overrides) -> Score:
        if overrides == Overrides():
            return self
        notes, controls, first = self.notes.copy(), self.controls.copy(), self.first_controls
        for channel, volume in overrides.volumes:
            controls[first[channel] : first[channel + 1], VOLUME] = volume
        for channel, program in overrides.programs:
            notes[(notes[:, CHANNEL] == channel) & (notes[:, PROGRAM] != DRUM_KIT), PROGRAM] = (
                program
            )
        return Score(notes, controls, first)


class Synthesiser(Protocol):
    """Plays one MIDI file, or one MIDIControl's messages."""

    def render(self, score: Score, start: int, count: int) -> Samples:
        """The samples from `start`. The score holds what happens up to their end, and maybe more.

        A sample must depend on nothing that happens after it, since that may not be known yet.
        """


class MidiFile:
    """A file's scores, each a page of a few hundred messages. They are made when first needed.

    `read` gives the messages, so the file may be of another format.
    """

    def __init__(
        self, data: bytes, read: Callable[[bytes], Iterator[Message]] = midi_file.messages
    ) -> None:
        self.nbytes = len(data)
        self._unread = _pages(read(data))
        self._scores: list[Score] = []
        self._ends = [0]  # Page n lasts from `_ends[n]` to `_ends[n + 1]`.

    def pages(self, start: int, end: int) -> Iterator[tuple[Score, int, int]]:
        """The (score, start, count) that together cover the samples from `start` to `end`."""
        while self._ends[-1] < end:
            score, page_end = next(self._unread)
            self._scores.append(score)
            self._ends.append(page_end)
            self.nbytes += score.notes.nbytes + score.controls.nbytes
        while start < end:
            page = bisect_right(self._ends, start) - 1
            count = min(self._ends[page + 1], end) - start
            yield self._scores[page], start, count
            start += count


def _playable_messages(messages: Iterator[Message]) -> Iterator[Message]:
    """A file's messages, timed in samples, up to where it is too long or too dense to be music.

    It is too dense where a player that takes _SAMPLES_PER_MESSAGE would fall _MAX_BACKLOG behind.
    That bounds the work in a second of sound, and _MAX_MESSAGES bounds the work in a seek.
    """
    total = busy_until = 0
    for time_us, status, body in messages:
        time = time_us * SAMPLE_RATE // 1_000_000
        weight = 16 if status == midi_file.SYSTEM_EXCLUSIVE else 1  # It may change every channel.
        total += weight
        busy_until = max(busy_until, time) + weight * _SAMPLES_PER_MESSAGE
        if time >= _MAX_TIME or total > _MAX_MESSAGES or busy_until - time > _MAX_BACKLOG:
            return
        yield time, status, body


def _pages(messages: Iterator[Message]) -> Iterator[tuple[Score, int]]:
    """Each score, and the time at which the next takes over."""
    sequencer, last_time, count = Sequencer(), 0, 0
    for time, status, body in _playable_messages(messages):
        if count >= _MESSAGES_PER_PAGE and time > last_time:
            yield Score.of(sequencer), time
            sequencer.forget(time)
            count = 0
        sequencer.send(time, status, body)
        last_time, count = time, count + 1
    sequencer.release_all(last_time)
    yield Score.of(sequencer), NEVER
