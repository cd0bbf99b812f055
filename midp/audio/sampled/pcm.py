"""The codecs in which each sample stands alone: integers, floats, and G.711's two laws."""

import numpy as np
from numpy.typing import NDArray

from midp.audio.sampled.channels import Channels
from midp.kernels.jit import kernel
from midp.media.formats.wave_file import A_LAW, FLOAT, MU_LAW, PCM

WIDTHS = {PCM: (1, 2, 3, 4, 8), FLOAT: (4, 8), A_LAW: (1,), MU_LAW: (1,)}
"""The bytes that a sample may have, by codec."""


@kernel
def decode(out: Channels, body: NDArray[np.uint8], codec: int, width: int, stride: int) -> None:
    """Fill `out` from the start of `body`, in which a frame has `stride` bytes."""
    for channel in range(len(out)):
        for frame in range(out.shape[1]):
            last = frame * stride + (channel + 1) * width - 1  # the most significant byte
            top = np.int64(body[last])
            if codec == MU_LAW:
                value = _mu_law(top)
            elif codec == A_LAW:
                value = _a_law(top)
            elif width == 1:
                value = top - 128 << 8
            elif codec == PCM:
                value = (top ^ 128) - 128 << 8 | np.int64(body[last - 1])
            else:
                for byte in range(1, 4):
                    top = top << 8 | np.int64(body[last - byte])
                value = _float(top, 8 if width == 4 else 11)
            out[channel, frame] = value


@kernel
def _mu_law(code: np.int64) -> np.int64:
    code = ~code
    magnitude = (((code & 15) << 3) + 132 << (code >> 4 & 7)) - 132
    return -magnitude if code & 128 else magnitude


@kernel
def _a_law(code: np.int64) -> np.int64:
    code ^= 0x55
    segment, magnitude = code >> 4 & 7, ((code & 15) << 4) + 8
    if segment:
        magnitude = magnitude + 256 << segment - 1
    return magnitude if code & 128 else -magnitude


@kernel
def _float(word: np.int64, exponent_bits: int) -> np.int64:
    """A float, from its top 32 bits. It is clipped to full scale, and so are infinity and NaN."""
    fraction_bits = 31 - exponent_bits
    exponent = (word >> fraction_bits & (1 << exponent_bits) - 1) - (1 << exponent_bits - 1) + 1
    significand = word & (1 << fraction_bits) - 1 | 1 << fraction_bits
    shift = fraction_bits - 15 - min(max(exponent, np.int64(-17)), np.int64(0))
    magnitude = (significand >> shift - 1) + 1 >> 1
    return max(-magnitude, np.int64(-32768)) if word >> 31 else min(magnitude, np.int64(32767))
