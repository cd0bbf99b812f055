"""Adding up a timeline's segments. The output at any moment is a pure function of them."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from midp.audio import limiter
from midp.audio.cache import SoundCache
from midp.audio.score import Synthesiser
from midp.audio.sound import Samples, silence
from midp.kernels.jit import kernel
from midp.media.clip import Clip
from midp.media.formats import durations
from midp.media.sequencer import NEVER
from midp.media.timeline import GAIN_BITS, TAIL_MS, Segment
from midp.phone.device import SAMPLE_RATE, SAMPLES_PER_MS

FADE_MS = 4  # at a stop, a seek or a change of volume
_FADE = FADE_MS * SAMPLES_PER_MS
_BLOCK_MS = 1000  # A long stretch is mixed this much at a time.


class _Window(NamedTuple):
    """A weight that rises from 0 to 1, and later falls again. Times and lengths are in samples."""

    start: int
    rise: int
    end: int  # where the fall begins
    fall: int


class Mixer:
    """Turns segments into 16-bit stereo.

    `new_synthesiser` makes a synthesiser for each MIDI file and each MIDIControl.
    """

    def __init__(self, new_synthesiser: Callable[[], Synthesiser]) -> None:
        self._sounds = SoundCache(new_synthesiser)
        self._recent: tuple[int, Samples] | None = None
        """The time at which the last mix ended, and as much of it as the limiter will need."""

    def forget(self) -> None:
        """Call this when the timeline has been replaced."""
        self._recent = None

    def render(self, segments: Sequence[Segment], start: int, end: int) -> NDArray[np.int16]:
        """The output from sample `start` to sample `end`, both counted from the run's beginning.

        `segments` must be final up to `end`, and go back HISTORY_MS before `start`.
        """
        out = np.empty((end - start, 2), np.int16)
        for first in range(start, end, _BLOCK_MS * SAMPLES_PER_MS):
            last = min(first + _BLOCK_MS * SAMPLES_PER_MS, end)
            start_ms, skipped = divmod(first, SAMPLES_PER_MS)
            output = limiter.limit(self._mix_with_past(segments, start_ms, last // SAMPLES_PER_MS))
            out[first - start : last - start] = output[skipped : skipped + last - first]
        return out

    def _mix_with_past(self, segments: Sequence[Segment], start_ms: int, end_ms: int) -> Samples:
        if self._recent and self._recent[0] == start_ms:
            mix = np.concatenate([self._recent[1], self._mix(segments, start_ms, end_ms)])
        else:
            mix = self._mix(segments, start_ms - limiter.MEMORY_MS, end_ms)
        self._recent = end_ms, mix[-limiter.MEMORY_MS * SAMPLES_PER_MS :]
        return mix

    def _mix(self, segments: Sequence[Segment], start_ms: int, end_ms: int) -> Samples:
        out = silence((end_ms - start_ms) * SAMPLES_PER_MS)
        for each in segments:
            is_heard = each.gain and each.start_ms < each.end_ms
            if is_heard and each.start_ms < end_ms and start_ms < each.end_ms + FADE_MS:
                self._add_segment(out, start_ms * SAMPLES_PER_MS, each)
        return out

    def _add_segment(self, out: Samples, start: int, segment: Segment) -> None:
        whole = _Window(
            segment.start_ms * SAMPLES_PER_MS,
            _FADE if segment.fades_in else 0,
            min(segment.end_ms * SAMPLES_PER_MS, NEVER),
            _FADE,
        )
        first, last = max(whole.start, start), min(whole.end + whole.fall, start + len(out))
        for one_pass in _passes(segment, first, last):
            since, until = max(one_pass.start, first), min(one_pass.end + one_pass.fall, last)
            if since < until:
                samples = self._sounds.read(segment, since - one_pass.start, until - since)
                _add(out[since - start :], samples, since, segment.gain, *whole, *one_pass)


def _passes(segment: Segment, first: int, last: int) -> Iterator[_Window]:
    """The passes of a loop that may be heard from sample `first` to sample `last`.

    They start when the player says, which is on a whole millisecond. The last notes of a score ring
    on into the next pass. The odd part of a millisecond of a recording is faded into it.
    """
    origin, source = segment.origin_ms * SAMPLES_PER_MS, segment.source
    period = min(segment.pass_ms * SAMPLES_PER_MS, NEVER)
    overlap, fall = 0, _FADE
    if isinstance(source, Clip):
        if source.content_type in (durations.MIDI, durations.SMAF):
            fall = TAIL_MS * SAMPLES_PER_MS
        elif (odd := source.duration_us * SAMPLE_RATE // 1_000_000 - period) > 0:
            overlap = fall = odd
    earliest = max((first - origin - fall) // period, 0)
    for number in range(earliest, min((last - origin) // period + 1, segment.passes)):
        start = origin + number * period
        yield _Window(start, overlap if number else 0, start + period, fall)


@kernel
def _add(
    out: Samples,
    samples: Samples,
    time: int,
    gain: int,
    start: int,
    rise: int,
    end: int,
    fall: int,
    pass_start: int,
    pass_rise: int,
    pass_end: int,
    pass_fall: int,
) -> None:
    """Add `samples`, the first of which is at `time`, weighted by a gain and two windows."""
    for at in range(len(samples)):
        now = time + at
        weight = gain * (_ramp(now - start, rise) - _ramp(now - end, fall)) >> GAIN_BITS
        weight *= _ramp(now - pass_start, pass_rise) - _ramp(now - pass_end, pass_fall)
        for side in range(2):
            out[at, side] += samples[at, side] * weight + (1 << 2 * GAIN_BITS - 1) >> 2 * GAIN_BITS


@kernel
def _ramp(age: int, length: int) -> int:
    if age >= length:
        return 1 << GAIN_BITS
    return 0 if age <= 0 else (age << GAIN_BITS) // length
