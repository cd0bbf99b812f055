"""Making sounds for tests, and measuring what comes out."""

import io
import wave

import numpy as np

import midp

RATE = 48_000
DELAY_MS = 2  # of the mixer


def scripted(script, fps=25):
    """A game that calls `script[frame](game)` in those frames."""

    class Scripted(midp.Game):
        def tick(self):
            if self.frame in script:
                script[self.frame](self)

    Scripted.fps = fps
    return Scripted


def listen(game, frames, **options):
    emulator = midp.Emulator(game, **options)
    emulator.step(frames)
    return emulator.audio


def between(audio, start_ms, end_ms):
    """The left channel, between two times of the game's."""
    return audio[(start_ms + DELAY_MS) * 48 : (end_ms + DELAY_MS) * 48, 0].astype(float)


def hertz(samples):
    """The strongest frequency."""
    spectrum = abs(np.fft.rfft(samples * np.hanning(len(samples)), 4 * RATE))
    return spectrum.argmax() / 4


def strength(samples, frequency):
    """The amplitude of one frequency."""
    window = np.hanning(len(samples))
    turns = np.exp(2j * np.pi * frequency * np.arange(len(samples)) / RATE)
    return 2 * abs(samples * window @ turns) / window.sum()


def spans(audio, floor=0):
    """The (start, end) of each stretch of sound, in the game's milliseconds."""
    peaks = abs(audio[: len(audio) // 48 * 48].astype(int)).reshape(-1, 96).max(axis=1)
    edges = np.flatnonzero(np.diff(peaks > floor, prepend=False, append=False)) - DELAY_MS
    return [(int(start), int(end)) for start, end in edges.reshape(-1, 2)]


def largest_step(audio):
    """A click shows as a step far larger than the waveform's own."""
    return abs(np.diff(audio.astype(int), axis=0)).max()


def wav(samples, rate=RATE):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))
        sound.writeframes(np.round(samples).astype("<i2").tobytes())
    return file.getvalue()


def sine(frequency, ms, amplitude=10_000, rate=RATE):
    return amplitude * np.sin(2 * np.pi * frequency * np.arange(round(ms * rate / 1000)) / rate)


def bits(text):
    """Bytes from 0s and 1s, padded at the end."""
    text = "".join(text.split())
    return int(text + "0" * (-len(text) % 8), 2).to_bytes(-(-len(text) // 8))


# At 100 beats a minute, and continuous: A at 880 Hz for a crotchet, then a quaver's rest, then A at
# 440 Hz for a dotted crotchet. That is 600, 300 and 900 ms.
RING_TONE = bits(
    """00000010 01001010 0011101 010 00000001  000 00 0000 00000110
    100 01100  011 01  001 1010 010 00  001 0000 011 00  010 00  001 1010 010 01"""
)
