"""Samples from a `midp.media` timeline: decoders, the synthesiser and the mixer.

It is loaded only when someone listens. Our own parts use integers alone, so they give the same
samples on every machine.
"""

from midp.audio.mixer import Mixer

__all__ = ["Mixer"]
