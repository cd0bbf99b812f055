"""MIDI through FluidSynth."""

from collections.abc import Callable

from midp.audio.score import Synthesiser
from midp.util.files import StrPath


def open_soundfont(path: StrPath) -> Callable[[], Synthesiser]:
    raise NotImplementedError
