"""The operators' wavetables, and noise.

Every wave is a sum of sines that start in phase, so it is an odd function. So is one such wave
modulated by another, which is why no patch has any DC.
"""

from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from midp.audio.sound import sine_table
from midp.kernels.jit import kernel

AMPLITUDE_BITS = 13  # of the sine. Every wave has the same power.
NOISE_BITS = 16
HARMONIC_LIMITS = (1, 2, 3, 4, 6, 8, 11, 16, 23, 32, 48)
"""A wave has a table for each of these, so that a high note can leave out what would alias."""


class Spectrum(NamedTuple):
    first: tuple[int, ...]  # the amplitudes of the first harmonics, in percent
    slope: int = 0  # The others fall by this many times 6 dB an octave. With 0 there are none.

    def amplitudes(self) -> list[int]:
        values = [value << 10 for value in self.first]
        for harmonic in range(len(values) + 1, HARMONIC_LIMITS[-1] + 1):
            # Each follows the one two below it, which keeps the balance of odd and even.
            fall = (harmonic - 2) ** self.slope, harmonic**self.slope
            values.append(values[-2] * fall[0] // fall[1] if self.slope else 0)
        return values


SPECTRA = {
    "sine": Spectrum((100,)),
    "triangle": Spectrum((100, 0, 11), 2),
    "square": Spectrum((100, 0, 33), 1),
    "saw": Spectrum((100, 50), 1),
    "pulse": Spectrum((100, 71, 33, 0, 20, 24, 14, 0, 11, 14, 9, 5), 1),
    "mellow": Spectrum((100, 45, 22, 12), 3),
    "piano": Spectrum((100, 66, 38, 30, 24, 16, 13, 4, 7, 6, 5, 4), 2),
    "pluck": Spectrum((100, 80, 55, 26, 6, 18, 22, 19, 10, 3, 8, 9, 7, 6), 2),
    "wire": Spectrum((100, 85, 75, 70, 55, 50, 42, 22, 12, 25, 30, 28, 24, 20), 2),
    "fuzz": Spectrum((100, 60, 75, 40, 52, 38, 40, 30, 28, 20, 16, 12), 2),
    "bowed": Spectrum((100, 62, 48, 30, 36, 24, 24, 16, 13, 11, 8, 7), 2),
    "brass": Spectrum((100, 95, 88, 74, 60, 46, 35, 26, 19, 14), 3),
    "horn": Spectrum((100, 72, 42, 22, 11, 6), 4),
    "buzz": Spectrum((100, 50, 55, 65, 75, 70, 60, 48, 38, 30), 3),
    "sax": Spectrum((100, 75, 45, 50, 32, 28, 18, 16, 12, 10), 2),
    "oboe": Spectrum((100, 88, 94, 60, 48, 28, 12, 10), 3),
    "clarinet": Spectrum((100, 4, 68, 8, 42, 10, 22, 6, 9, 4), 3),
    "reed": Spectrum((100, 55, 70, 40, 48, 30, 32, 22, 20, 15), 2),
    "flute": Spectrum((100, 38, 20, 6, 4, 1)),
    "drawbar": Spectrum((100, 80, 65, 45, 0, 22, 0, 25)),
    "pipes": Spectrum((100, 85, 35, 65, 12, 30, 5, 45, 0, 10, 0, 18, 0, 0, 0, 20)),
    "aah": Spectrum((100, 70, 65, 42, 8, 4, 3, 4, 8, 10, 7, 3), 4),
    "ooh": Spectrum((100, 42, 10, 3, 1, 1, 1, 2, 3, 1)),
}
SINE = list(SPECTRA).index("sine")


def wavetables() -> NDArray[np.int16]:
    """One cycle for each of SPECTRA and each of HARMONIC_LIMITS, indexed in that order."""
    sine = sine_table()
    steps = np.arange(len(sine))
    harmonics = np.array([sine[steps * n % len(sine)] for n in range(1, HARMONIC_LIMITS[-1] + 1)])
    tables = np.empty((len(SPECTRA), len(HARMONIC_LIMITS), len(sine)), np.int16)
    for versions, spectrum in zip(tables, SPECTRA.values(), strict=True):
        amplitudes = spectrum.amplitudes()
        for table, limit in zip(versions, HARMONIC_LIMITS, strict=True):
            norm = isqrt(sum(value * value for value in amplitudes[:limit]))
            weights = [(value << AMPLITUDE_BITS) // norm for value in amplitudes[:limit]]
            _add_harmonics(table, harmonics, np.array(weights, np.int32))
    return tables


@kernel
def _add_harmonics(
    table: NDArray[np.int16], harmonics: NDArray[np.int32], weights: NDArray[np.int32]
) -> None:
    total = np.zeros(len(table), np.int32)
    for harmonic in range(len(weights)):
        weight = weights[harmonic]
        for step in range(len(table) if weight else 0):
            total[step] += harmonics[harmonic, step] * weight
    for step in range(len(table)):
        table[step] = total[step] + (1 << 14) >> 15


def noise() -> NDArray[np.int16]:
    """White noise, as a hash of each index. Multiplied by a wave, it has about the wave's power."""
    values = np.arange(1 << NOISE_BITS, dtype=np.uint32)
    for _ in range(3):
        values *= np.uint32(0x9E37_79B1)  # 2**32 over the golden ratio
        values ^= values >> 15
    return (values >> 16).astype(np.uint16).view(np.int16)
