"""Keeping a mix within 16 bits by turning it down for a moment, and not by clipping its peaks.

The gain is a function of the last few hundred milliseconds of the mix alone, so it has no state to
save. A mix that never exceeds CEILING passes unchanged.
"""

import numpy as np
from numpy.typing import NDArray

from midp.audio.sound import Samples
from midp.kernels.jit import kernel
from midp.phone.device import SAMPLES_PER_MS

CEILING = 32_000
DELAY_MS = 2  # so that the gain is down before a peak arrives
_HOLD_MS, _RELEASE_MS = 30, 220
MEMORY_MS = _HOLD_MS + _RELEASE_MS + DELAY_MS + 2
"""How much of the mix `limit` needs before the part whose output is wanted."""
_GAIN_BITS = 20


def limit(mix: Samples) -> NDArray[np.int16]:
    """The output from MEMORY_MS into a mix of whole milliseconds, to 1 ms beyond its end."""
    out = np.empty((len(mix) - (MEMORY_MS - 1) * SAMPLES_PER_MS, 2), np.int16)
    _limit(mix.reshape(-1, 2 * SAMPLES_PER_MS), out.reshape(-1, 2 * SAMPLES_PER_MS))
    return out


@kernel
def _limit(mix: Samples, out: NDArray[np.int16]) -> None:
    """A row is a millisecond. Across each, the gain moves in a straight line."""
    unity = 1 << _GAIN_BITS
    needs = np.empty(len(mix), np.int64)  # the most gain that each row can take
    is_loud = False
    for row in range(len(mix)):
        peak = np.int32(CEILING)
        for column in range(mix.shape[1]):
            peak = max(peak, abs(mix[row, column]))
        needs[row] = (CEILING << _GAIN_BITS) // peak
        is_loud |= bool(peak > CEILING)
    first = MEMORY_MS - DELAY_MS
    before = _gain_at(needs, first) if is_loud else unity
    for row in range(len(out)):
        after = _gain_at(needs, first + row + 1) if is_loud else unity
        for column in range(out.shape[1]):
            gain = before + (after - before) * (column >> 1) // SAMPLES_PER_MS
            out[row, column] = mix[first + row, column] * gain + (unity >> 1) >> _GAIN_BITS
        before = after


@kernel
def _gain_at(needs: NDArray[np.int64], row: int) -> int:
    """The gain at the start of a row: what it needs, or less while recovering from earlier ones."""
    gain = 1 << _GAIN_BITS
    for age in range(_HOLD_MS + _RELEASE_MS):
        recovered = (max(age - _HOLD_MS, 0) << _GAIN_BITS) // _RELEASE_MS
        gain = min(gain, needs[row - age] + recovered)
    return gain
