"""Recorded sounds."""

from midp.audio.beeper import Beeper
from midp.audio.sound import Sound


def open_sampled(data: bytes) -> Sound:
    return Beeper(())
