"""A WAV file that we decode ourselves. Each read decodes just the frames that it needs."""

import numpy as np

from midp.audio.sampled import ima_adpcm, pcm
from midp.audio.sampled.channels import MAX_CHANNELS, Channels, downmix
from midp.audio.sampled.resample import resample
from midp.audio.sound import Samples, silence
from midp.media.formats.wave_file import IMA_ADPCM, Wave
from midp.phone.device import SAMPLE_RATE


def can_decode(wave: Wave) -> bool:
    width = wave.block_bytes // wave.channels
    return wave.codec == IMA_ADPCM or width in pcm.WIDTHS.get(wave.codec, ())


class WaveSound:
    """A `Sound`. The resampler sees the file as repeating, so a seamless loop stays seamless."""

    def __init__(self, wave: Wave) -> None:
        self._wave, self._body = wave, np.frombuffer(wave.body, np.uint8)
        self._frames = wave.frames_in(len(wave.body))
        self._block_frames = wave.frames_in(wave.block_bytes)
        self._length = self._frames * SAMPLE_RATE // wave.rate
        self.nbytes = len(wave.body)

    def read(self, start: int, count: int) -> Samples:
        heard = min(count, self._length - start)
        if heard <= 0:
            return silence(count)
        samples = resample(self._repeating, self._wave.rate, start, heard)
        return samples if heard == count else np.concatenate([samples, silence(count - heard)])

    def _repeating(self, start: int, end: int) -> Channels:
        pieces = []
        while start < end:
            first = start % self._frames
            count = min(end - start, self._frames - first)
            pieces.append(self._decode(first, count))
            start += count
        return pieces[0] if len(pieces) == 1 else np.concatenate(pieces, axis=1)

    def _decode(self, start: int, count: int) -> Channels:
        codec, channels, block_bytes = self._wave.codec, self._wave.channels, self._wave.block_bytes
        out = np.empty((min(channels, MAX_CHANNELS), count), np.int32)
        if codec == IMA_ADPCM:
            ima_adpcm.decode(out, self._body, start, channels, block_bytes, self._block_frames)
        else:
            body = self._body[start * block_bytes :]
            pcm.decode(out, body, codec, block_bytes // channels, block_bytes)
        return downmix(out)
