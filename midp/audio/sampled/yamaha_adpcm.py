"""Yamaha's ADPCM at four bits a sample, low half of a byte first. Two channels take turns."""

import numpy as np
from numpy.typing import NDArray

from midp.audio.sampled.channels import Channels
from midp.kernels.jit import kernel

_STEP_SCALES = np.array([230, 230, 230, 230, 307, 409, 512, 614])  # in 256ths
_MIN_STEP, _MAX_STEP = 127, 24576
_BLOCK_FRAMES = 1024


class YamahaAdpcm:
    """Each sample depends on all before it, so the decoder's state is kept at intervals."""

    def __init__(self, body: NDArray[np.uint8], channels: int) -> None:
        self._body, self._channels = body, channels
        self.frames = 2 * len(body) // channels
        self._states = np.empty((self.frames // _BLOCK_FRAMES + 1, channels, 2), np.int32)
        self._states[0] = 0, _MIN_STEP
        self._reached = 0  # the last block whose state is known

    def decode(self, start: int, end: int) -> Channels:
        if not 0 <= start <= end <= self.frames:
            raise ValueError(f"frames {start} to {end} are not among the {self.frames}")
        out = np.empty((self._channels, end - start), np.int32)
        _decode(out, self._body, start, self._states, min(start // _BLOCK_FRAMES, self._reached))
        self._reached = max(self._reached, (end - 1) // _BLOCK_FRAMES)
        return out


@kernel
def _decode(
    out: Channels, body: NDArray[np.uint8], start: int, states: NDArray[np.int32], block: int
) -> None:
    """Fill `out` from frame `start`. It sets out from `block`, and notes the states on the way."""
    for channel in range(len(out)):
        sample, step = int(states[block, channel, 0]), int(states[block, channel, 1])
        for frame in range(block * _BLOCK_FRAMES, start + out.shape[1]):
            if frame % _BLOCK_FRAMES == 0:
                states[frame // _BLOCK_FRAMES, channel, 0] = sample
                states[frame // _BLOCK_FRAMES, channel, 1] = step
            at = frame * len(out) + channel
            code = int(body[at >> 1]) >> 4 * (at & 1)
            change = step * (2 * (code & 7) + 1) >> 3
            sample = min(max(sample + (-change if code & 8 else change), -32768), 32767)
            step = min(max(step * _STEP_SCALES[code & 7] >> 8, _MIN_STEP), _MAX_STEP)
            if frame >= start:
                out[channel, frame - start] = sample
