"""Conversion to SAMPLE_RATE, in integers, by a polyphase filter: a sinc under a Kaiser window.

Output sample n lies exactly at input position n * rate / SAMPLE_RATE. The filter is centred there,
so it adds no delay. It cuts off at half the lower of the two rates.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from math import gcd

import numpy as np
from numpy.typing import NDArray

from midp.arithmetic import elementary
from midp.audio.sampled.channels import Channels
from midp.audio.sound import Samples
from midp.kernels.jit import kernel
from midp.phone.device import SAMPLE_RATE

MAX_RATE = 8 * SAMPLE_RATE
"""The work for each output sample grows with the input's rate, so there has to be a limit."""

_ZERO_CROSSINGS = 16  # of the sinc, on each side
_KAISER_BETA = 8
_STEPS = 256  # at which the impulse response is tabulated, between two zero crossings
_MAX_PHASES = 2048  # Common rates need fewer. For the others, a position's fraction is cut to this.
_BITS = 22  # of a weight's fraction


def resample(source: Callable[[int, int], Channels], rate: int, start: int, count: int) -> Samples:
    """The output from `start`. `source(first, end)` gives mono or stereo frames of the input.

    It is asked for a few frames on either side, so `first` may be negative.
    """
    weights = _weights(rate)
    taps = weights.shape[1]
    position, remainder = divmod(start * rate, SAMPLE_RATE)
    first = position - (taps - 1) // 2
    frames = source(first, first + (remainder + count * rate) // SAMPLE_RATE + taps)
    out = np.empty((count, 2), np.int32)
    _filter(out, frames, weights, rate, remainder)
    return out


@kernel
def _filter(
    out: Samples, frames: Channels, weights: NDArray[np.int32], rate: int, remainder: int
) -> None:
    phases, taps = np.uint64(weights.shape[0]), np.uint64(weights.shape[1])
    # Unsigned indices need no test for a negative one, which lets the inner loop be vectorised.
    divisor = np.uint64(SAMPLE_RATE)
    for side in range(len(frames)):
        for at in range(len(out)):
            position = np.uint64(remainder + at * rate)
            first, phase = position // divisor, position % divisor * phases // divisor
            total = 1 << _BITS - 1
            for tap in range(taps):
                total += frames[side, first + tap] * weights[phase, tap]
            out[at, side] = out[at, 1] = total >> _BITS  # A second channel replaces the copy.


@lru_cache(maxsize=32)
def _weights(rate: int) -> NDArray[np.int32]:
    """A row of taps for each fraction of a position. Every row adds up to exactly 1."""
    if rate == SAMPLE_RATE:
        return np.array([[1 << _BITS]], np.int32)
    wider = max(rate, SAMPLE_RATE)  # The sinc is stretched by wider / SAMPLE_RATE.
    reach = -(-_ZERO_CROSSINGS * wider // SAMPLE_RATE)
    phases = min(SAMPLE_RATE // gcd(rate, SAMPLE_RATE), _MAX_PHASES * SAMPLE_RATE // wider)
    taps = np.arange(1 - reach, reach + 1, dtype=np.int64)
    distances = abs(taps * phases - np.arange(phases)[:, None])  # in 1 / phases of a frame
    steps, fractions = np.divmod(distances * _STEPS * SAMPLE_RATE, phases * wider)
    response = _impulse_response()
    below, above = response.take(steps, mode="clip"), response.take(steps + 1, mode="clip")
    rows = below + (above - below) * fractions // (phases * wider)
    totals = rows.sum(axis=1, keepdims=True)
    rows = ((rows << _BITS) + totals // 2) // totals
    rows[:, reach - 1] += (1 << _BITS) - rows.sum(axis=1)
    return np.array(rows, np.int32)


@cache
def _impulse_response() -> NDArray[np.int64]:
    """From its centre to its end, where it is 0. The scale is arbitrary."""
    bits, length = 28, _ZERO_CROSSINGS * _STEPS
    pi = elementary.pi(bits)
    half_cycle = np.array([elementary.sine(pi * n // _STEPS, bits, bits) for n in range(_STEPS)])
    steps = np.arange(length + 1, dtype=np.int64)
    sinc = np.resize([half_cycle, -half_cycle], length + 1) * _STEPS // np.maximum(steps, 1)
    sinc[0] = pi

    # The window is I0(beta * sqrt(1 - t**2)), and I0(x) is the sum of (x**2 / 4)**k / k!**2.
    term = np.full(length + 1, 1 << 20, np.int64)
    window, k = term.copy(), 0
    while term.any():
        k += 1
        term = term * (length**2 - steps**2) * _KAISER_BETA**2 // (2 * length * k) ** 2
        window += term
    return np.array(sinc * window // window[0], np.int64)
