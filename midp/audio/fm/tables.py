"""Everything that the synthesiser looks up, and the exponential decay that is read from it."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from midp.audio.fm import waves
from midp.audio.fm.patches import RATE_BITS, STEP_BITS, read_patches
from midp.audio.sound import sine_table
from midp.kernels.jit import inlined
from midp.media import pitch
from midp.phone.device import SAMPLE_RATE

_HALVING_BITS = 8
_SILENT_HALVINGS = 11  # 66 dB
_MAX_AGE = 1 << 30  # Every decay is over by then, and a product with more could overflow.


class Tables(NamedTuple):
    patches: NDArray[np.void]
    layers: NDArray[np.void]
    waves: NDArray[np.int16]
    noise: NDArray[np.int16]
    sine: NDArray[np.int32]
    key_steps: NDArray[np.int64]
    key_speeds: NDArray[np.int64]  # Notes decay twice as fast for every two octaves up.
    halving: NDArray[np.int64]  # an exponential fall from ONE to half of it


@cache
def load_tables() -> Tables:
    steps = [(pitch.millihertz(key) << STEP_BITS) // (1000 * SAMPLE_RATE) for key in range(128)]
    speeds = [pitch.ratio(50 * (key - 60)) for key in range(128)]
    halving = [pitch.ratio(-1200 * n >> _HALVING_BITS) for n in range(1 << _HALVING_BITS)]
    return Tables(
        *read_patches(),
        waves.wavetables(),
        waves.noise(),
        sine_table(),
        np.array(steps, np.int64),
        np.array(speeds, np.int64),
        np.array(halving, np.int64),
    )


@inlined
def decayed(halving: NDArray[np.int64], age: int, rate: int) -> int:
    """What is left of ONE after `age` samples. It is all there until then, and in the end 0."""
    position = min(max(age, 0), _MAX_AGE) * rate >> RATE_BITS - _HALVING_BITS
    if position >= _SILENT_HALVINGS << _HALVING_BITS:
        return 0
    return int(halving[position & (1 << _HALVING_BITS) - 1] >> (position >> _HALVING_BITS))
