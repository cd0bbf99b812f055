"""A General MIDI synthesiser in the manner of the FM chips in phones, in integers alone.

It has no state: each sample is a closed-form function of the score and of the sample's time.
docs/synthesiser.md describes it.
"""

from midp.audio.fm.synthesiser import FmSynthesiser

__all__ = ["FmSynthesiser"]
