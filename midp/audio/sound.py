"""What every decoder and synthesiser gives the mixer."""

from functools import cache
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from midp.arithmetic import elementary

Samples = NDArray[np.int32]
"""Shape (count, 2), left then right, at SAMPLE_RATE. Full scale is 32,767, and may be exceeded."""

SINE_BITS = 12


class Sound(Protocol):
    """A sound that can be read from anywhere. It does as little as it can until it is read."""

    @property
    def nbytes(self) -> int:
        """Roughly the memory that it has taken so far."""

    def read(self, start: int, count: int) -> Samples:
        """The samples from `start`, which is not negative. Past the end they are 0.

        A sample's value never depends on what was read before. No damage to a file makes it raise.
        """


def silence(count: int) -> Samples:
    return np.zeros((count, 2), np.int32)


@cache
def sine_table() -> NDArray[np.int32]:
    """One cycle in 2**SINE_BITS steps, with an amplitude of 32,767."""
    bits, steps = 32, 1 << SINE_BITS - 2
    angles = (elementary.pi(bits - 1) * step // steps for step in range(steps + 1))
    rising = [elementary.round_shift(32767 * elementary.sine(a, bits, bits), bits) for a in angles]
    half = rising + rising[-2:0:-1]
    return np.array(half + [-value for value in half], np.int32)
