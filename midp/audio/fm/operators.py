"""The loops that make one block of samples. Nearly all of the synthesiser's time is spent here.

Each adds to `out`. Every quantity is given as a `Ramp`: its first value, and its change a sample.
"""

import numpy as np
from numpy.typing import NDArray

from midp.audio.fm.waves import NOISE_BITS
from midp.audio.sound import SINE_BITS
from midp.kernels.jit import inlined

PHASE_BITS = 40  # the fraction bits of a phase, which is in cycles
TABLE_SHIFT = PHASE_BITS - SINE_BITS
_TABLE_MASK = (1 << SINE_BITS) - 1
_NOISE_MASK = (1 << NOISE_BITS) - 1

Signal = NDArray[np.int64]
Wave = NDArray[np.int16]
Ramp = tuple[int, int]


@inlined
def add_wave(out: Signal, level: Ramp, wave: Wave, phase: Ramp) -> None:
    gain, angle = level[0], phase[0]
    for at in range(len(out)):
        out[at] += wave[angle >> TABLE_SHIFT & _TABLE_MASK] * gain
        gain += level[1]
        angle += phase[1]


@inlined
def add_modulated(
    out: Signal, level: Ramp, wave: Wave, phase: Ramp, sine: Wave, modulator: Ramp, index: Ramp
) -> None:
    """The modulator's sine, times `index`, is added to the wave's phase."""
    gain, angle, modulator_angle, depth = level[0], phase[0], modulator[0], index[0]
    for at in range(len(out)):
        shift = sine[modulator_angle >> TABLE_SHIFT & _TABLE_MASK] * depth
        out[at] += wave[angle + shift >> TABLE_SHIFT & _TABLE_MASK] * gain
        gain += level[1]
        angle += phase[1]
        modulator_angle += modulator[1]
        depth += index[1]


@inlined
def add_noise(out: Signal, level: Ramp, sine: Wave, phase: Ramp, noise: Wave, place: Ramp) -> None:
    """A band of noise, made without a filter.

    Random values that are joined by straight lines have little above the rate at which they come.
    Multiplying them by a sine moves that band to either side of the sine's frequency.
    """
    gain, angle, position = level[0], phase[0], place[0]
    for at in range(len(out)):
        cell, fraction = position >> PHASE_BITS, position >> PHASE_BITS - 16 & 0xFFFF
        before = np.int64(noise[cell & _NOISE_MASK])
        value = before + ((noise[cell + 1 & _NOISE_MASK] - before) * fraction >> 16)
        out[at] += (value * sine[angle >> TABLE_SHIFT & _TABLE_MASK] >> 14) * gain
        gain += level[1]
        angle += phase[1]
        position += place[1]
