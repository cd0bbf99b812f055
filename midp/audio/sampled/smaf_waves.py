"""The recorded part of a SMAF file: its waves, each played where its cues say."""

from bisect import bisect_right
from operator import attrgetter

import numpy as np

from midp.audio.sampled.channels import Channels
from midp.audio.sampled.resample import resample
from midp.audio.sampled.yamaha_adpcm import YamahaAdpcm
from midp.audio.sound import Samples, silence
from midp.media.formats import smaf
from midp.media.formats.smaf import Codec
from midp.phone.device import SAMPLE_RATE, SAMPLES_PER_MS

_FADE_MS = 2  # after a cue's end, so that a wave that is cut off does not click
_FADE = _FADE_MS * SAMPLES_PER_MS
_BYTES_PER_CUE = 150
_PCM_TYPES = {
    Codec.SIGNED_8: "i1",
    Codec.UNSIGNED_8: "u1",
    Codec.SIGNED_16: ">i2",
    Codec.UNSIGNED_16: ">u2",
}


class _Pcm:
    def __init__(self, wave: smaf.Wave) -> None:
        sample = np.dtype(_PCM_TYPES[wave.codec])
        self.frames = len(wave.body) // (sample.itemsize * wave.channels)
        values = np.frombuffer(wave.body, sample, self.frames * wave.channels)
        self._values = values.reshape(-1, wave.channels).T
        self._shift, self._zero = 16 - 8 * sample.itemsize, 32768 if sample.kind == "u" else 0

    def decode(self, start: int, end: int) -> Channels:
        return (self._values[:, start:end].astype(np.int32) << self._shift) - self._zero


class _Recording:
    """One wave. The resampler sees its first and last samples as held, and it fades at its end."""

    def __init__(self, wave: smaf.Wave) -> None:
        self._rate = wave.rate
        self._decoder: YamahaAdpcm | _Pcm
        if wave.codec == Codec.ADPCM:
            self._decoder = YamahaAdpcm(np.frombuffer(wave.body, np.uint8), wave.channels)
        else:
            self._decoder = _Pcm(wave)
        self.length = self._decoder.frames * SAMPLE_RATE // wave.rate

    def read(self, start: int, count: int) -> Samples:
        return resample(self._frames, self._rate, start, count)

    def _frames(self, start: int, end: int) -> Channels:
        frames = np.clip(np.arange(start, end), 0, self._decoder.frames - 1)
        first, last = int(frames[0]), int(frames[-1])
        return self._decoder.decode(first, last + 1).take(frames - first, axis=1)


class SmafWaves:
    """A `Sound`. A wave's amplitude goes with the square of its cue's level, as a note's does."""

    def __init__(self, data: bytes) -> None:
        self._voices = smaf.wave_cues(data)
        self._recordings: dict[int, _Recording] = {}  # by the identity of a wave, which cues hold
        self.nbytes = _BYTES_PER_CUE * sum(map(len, self._voices))

    def read(self, start: int, count: int) -> Samples:
        out = silence(count)
        for cues in self._voices:
            at = bisect_right(cues, start // SAMPLES_PER_MS - _FADE_MS, key=attrgetter("end_ms"))
            while at < len(cues) and cues[at].start_ms * SAMPLES_PER_MS < start + count:
                self._add(out, start - cues[at].start_ms * SAMPLES_PER_MS, cues[at])
                at += 1
        return out

    def _add(self, out: Samples, age: int, cue: smaf.Cue) -> None:
        """`age` is that of the cue at the first sample of `out`."""
        if id(cue.wave) not in self._recordings:
            self._recordings[id(cue.wave)] = _Recording(cue.wave)
        recording = self._recordings[id(cue.wave)]
        silent = min((cue.end_ms - cue.start_ms) * SAMPLES_PER_MS, recording.length) + _FADE
        first, end = max(age, 0), min(age + len(out), silent)
        if first < end and recording.length:
            weights = np.minimum(silent - np.arange(first, end), _FADE) * cue.level**2
            samples = recording.read(first, end - first) * weights[:, None]
            out[first - age : end - age] += samples // (_FADE * 127**2)
