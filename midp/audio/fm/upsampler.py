"""Doubling a signal's sample rate, with a half-band FIR filter."""

from midp.audio.fm.operators import Signal
from midp.kernels.jit import inlined

_TAP_BITS = 15
_TAPS = (20725, -6539, 3509, -2111, 1296, -776, 440, -228, 102, -34)
"""One side of sinc(n + 1/2) in a Kaiser window with a beta of 6. Both sides add up to one."""
_SIDE = len(_TAPS)
HISTORY = 2 * _SIDE - 1
"""How many earlier input samples an output depends on. The delay is as many output samples."""


@inlined
def add_upsampled(out: Signal, samples: Signal) -> None:
    """Add two samples to `out` for each of `samples` after the first HISTORY."""
    for at in range(len(samples) - HISTORY):
        between = 0
        for n in range(_SIDE):
            between += (samples[at + _SIDE - 1 - n] + samples[at + _SIDE + n]) * _TAPS[n]
        out[2 * at] += between >> _TAP_BITS
        out[2 * at + 1] += samples[at + _SIDE]
