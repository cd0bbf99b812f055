"""Decoded sound at its own rate, and how more than two channels become stereo."""

import numpy as np
from numpy.typing import NDArray

Channels = NDArray[np.int32]
"""Shape (channels, frames), contiguous. Full scale is 32,767."""

MAX_CHANNELS = 8  # Any others are left out.


def downmix(channels: Channels) -> Channels:
    """Mono or stereo. The channels after left and right go to both sides, at half their level."""
    if len(channels) <= 2:
        return channels
    others: Channels = channels[2:MAX_CHANNELS].sum(axis=0, dtype=np.int32)
    return channels[:2] + (others >> 1)
