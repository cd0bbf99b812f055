"""MIDI through FluidSynth, with a SoundFont's sampled instruments.

FluidSynth computes in floats and has state, so its samples may differ between machines, and with
what was played before.
"""

from midp.audio.soundfont.synthesiser import open_soundfont

__all__ = ["open_soundfont"]
