"""The monophonic voice of tones, tone sequences and ring tones."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from midp.audio.sound import SINE_BITS, Samples, silence, sine_table
from midp.kernels.jit import kernel
from midp.media.formats.tone_sequence import Beep
from midp.phone.device import SAMPLE_RATE, SAMPLES_PER_MS

_START, _END, _STEP, _AMPLITUDE = range(4)
_FULL_AMPLITUDE = 11_000
_RAMP = 2 * SAMPLES_PER_MS  # at each end of a note, so that it does not click
_MAX_HERTZ = 20_000  # A higher harmonic would alias.
_MAX_HARMONIC_STEP = (_MAX_HERTZ << 32) // SAMPLE_RATE


class Beeper:
    """A `Sound` of beeps, in order. Each is a square wave with only its first harmonics."""

    def __init__(self, beeps: Sequence[Beep] | NDArray[np.int64]) -> None:
        start_us, end_us, millihertz, volume = np.array(beeps, np.int64).reshape(-1, 4).T
        audible = np.where(millihertz < 1000 * _MAX_HERTZ, millihertz, 0)
        self._beeps = np.column_stack(
            [
                start_us * SAMPLE_RATE // 1_000_000,
                end_us * SAMPLE_RATE // 1_000_000,
                (audible << 32) // (1000 * SAMPLE_RATE),
                _FULL_AMPLITUDE * volume // 100,
            ]
        )
        self.nbytes = self._beeps.nbytes

    def read(self, start: int, count: int) -> Samples:
        out = silence(count)
        _render(out, start, self._beeps, sine_table())
        return out


@kernel
def _render(out: Samples, start: int, beeps: NDArray[np.int64], sine: NDArray[np.int32]) -> None:
    end = start + len(out)
    for beep in beeps[np.searchsorted(beeps[:, _END], start) :]:
        if beep[_START] >= end:
            break
        for time in range(max(beep[_START], start), min(beep[_END], end)):
            age, wave = time - beep[_START], 0
            for harmonic in (1, 3, 5):
                step = beep[_STEP] * harmonic
                if step < _MAX_HARMONIC_STEP:
                    phase = (age & 0xFFFF_FFFF) * step >> 32 - SINE_BITS
                    wave += sine[phase & len(sine) - 1] // (2 * harmonic - 1)
            level = beep[_AMPLITUDE] * min(age, beep[_END] - time, _RAMP)
            out[time - start, 0] = out[time - start, 1] = (wave * level // _RAMP) + 16384 >> 15
