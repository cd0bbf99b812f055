"""Recorded sounds. We decode WAV ourselves, in integers, and PyAV decodes the rest."""

from midp.audio.sampled.formats import open_sampled

__all__ = ["open_sampled"]
