"""Recorded sounds. We decode WAV and SMAF ourselves, in integers, and PyAV decodes the rest."""

from midp.audio.sampled.formats import open_sampled
from midp.audio.sampled.smaf_waves import SmafWaves

__all__ = ["SmafWaves", "open_sampled"]
