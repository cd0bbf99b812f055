"""Effects as 8-bit WAV files. Only integers are used, so every host writes the same bytes."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from midp import Random

from .files import wav_bytes

RATE = 8000
_OVERSAMPLING = 4  # Each sample is the mean of this many, which takes the edge off aliasing.
_CYCLE = RATE * _OVERSAMPLING  # in units of phase, so that each step adds the frequency in Hz
_PEAK = 72  # of a possible 127, which leaves room for a few effects at once over the music
_ATTACK = RATE // 1000  # samples
_RANDOM = Random(1)
_NOISE = [_RANDOM.nextInt(2 * _PEAK + 1) - _PEAK for _ in range(4096)]

Waveform = Callable[[int], int]
"""From a phase to a value within ±_PEAK."""


def square(phase: int) -> int:
    return _PEAK if phase % _CYCLE < _CYCLE // 2 else -_PEAK


def triangle(phase: int) -> int:
    return abs(phase % _CYCLE * 4 * _PEAK // _CYCLE - 2 * _PEAK) - _PEAK


def noise(phase: int) -> int:
    """A new random value in each cycle: a hiss at high frequencies, and a rumble at low ones."""
    return _NOISE[phase // _CYCLE % len(_NOISE)]


class Sweep(NamedTuple):
    """A sound that glides from one frequency to another as it fades out."""

    waveform: Waveform
    start_hz: int
    end_hz: int
    duration_ms: int
    level: int  # from 0 to 100

    def samples(self) -> Iterator[int]:
        count, phase = RATE * self.duration_ms // 1000, 0
        for age in range(count):
            hertz, total = self.start_hz + (self.end_hz - self.start_hz) * age // count, 0
            for _ in range(_OVERSAMPLING):
                phase += hertz
                total += self.waveform(phase)
            gain = self.level * min(age, _ATTACK) * (count - 1 - age)
            full_gain = 100 * _ATTACK * count * _OVERSAMPLING
            yield (total * gain + full_gain // 2) // full_gain


def beeps(waveform: Waveform, duration_ms: int, level: int, *frequencies: int) -> list[Sweep]:
    """A run of steady notes, of which the last rings three times as long."""
    lengths = [duration_ms] * (len(frequencies) - 1) + [3 * duration_ms]
    return [Sweep(waveform, hz, hz, ms, level) for hz, ms in zip(frequencies, lengths, strict=True)]


def wav(*sweeps: Sweep) -> bytes:
    """A mono file of the sweeps, one after another."""
    return wav_bytes(bytes(128 + sample for sweep in sweeps for sample in sweep.samples()), RATE)
