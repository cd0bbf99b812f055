"""IMA ADPCM at four bits a sample, by the IMA's reference algorithm, in a WAV file's blocks."""

import numpy as np
from numpy.typing import NDArray

from midp.audio.sampled.channels import Channels
from midp.kernels.jit import kernel

# fmt: off
_STEPS = np.array([
    7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73,
    80, 88, 97, 107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494,
    544, 598, 658, 724, 796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499,
    2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493, 10442,
    11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
])
# fmt: on
_LAST_INDEX = len(_STEPS) - 1
_INDEX_CHANGES = np.array([-1, -1, -1, -1, 2, 4, 6, 8])


@kernel
def decode(
    out: Channels,
    body: NDArray[np.uint8],
    start: int,
    channels: int,
    block_bytes: int,
    block_frames: int,
) -> None:
    """Fill `out` from frame `start`. The body must hold all the frames that are asked for.

    In a block the channels take turns of four bytes. The first turn has a whole sample and the
    index of a step size; each later one has eight codes, low half of a byte first.
    """
    end = start + out.shape[1]
    for block in range(start // block_frames, (end - 1) // block_frames + 1):
        first = block * block_frames
        for channel in range(len(out)):
            at = block * block_bytes + 4 * channel
            sample = (np.int64(body[at + 1]) ^ 128) - 128 << 8 | body[at]
            index = min(int(body[at + 2]), _LAST_INDEX)
            for frame in range(first, min(first + block_frames, end)):
                if frame > first:
                    turn, place = divmod(frame - first + 7, 8)
                    byte = np.int64(body[at + 4 * channels * turn + (place >> 1)])
                    code = byte >> 4 * (place & 1)
                    step = _STEPS[index]
                    change = (step >> 3) + (step >> 2) * (code & 1)
                    change += (step >> 1) * (code >> 1 & 1) + step * (code >> 2 & 1)
                    sample = min(max(sample + (-change if code & 8 else change), -32768), 32767)
                    index = min(max(index + _INDEX_CHANGES[code & 7], 0), _LAST_INDEX)
                if frame >= start:
                    out[channel, frame - start] = sample
