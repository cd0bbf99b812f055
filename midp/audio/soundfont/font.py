"""A SoundFont, loaded once, and the FluidSynth instances that share it."""

import os
import weakref
from collections.abc import Collection
from ctypes import byref, c_void_p
from itertools import takewhile

import numpy as np

from midp.audio.sound import Samples
from midp.audio.soundfont import library
from midp.errors import InputError
from midp.media.sequencer import DRUM_KIT
from midp.phone.device import SAMPLE_RATE
from midp.util.files import StrPath
from midp.util.notices import without_stderr

BLOCK = 64
"""FluidSynth computes this many samples at a time. A call takes effect at the next block."""

_VOICES = 128  # A note may take several.
_GAIN = 0.9
_INTEGER_SETTINGS = {
    b"synth.polyphony": _VOICES,
    b"synth.reverb.active": 0,
    b"synth.chorus.active": 0,
    b"synth.lock-memory": 0,
}
_REAL_SETTINGS = {b"synth.sample-rate": SAMPLE_RATE, b"synth.gain": _GAIN}
_DRUM_BANK = 128
_RELEASE_TIME, _FINE_TUNE = 38, 52  # SoundFont generators
_SHORTEST_RELEASE = -7200  # in timecents: 16 ms


class Font:
    """Raises InputError if the file cannot be used, and MissingExtra without FluidSynth."""

    def __init__(self, path: StrPath) -> None:
        _check_header(path)
        self.fluid = fluid = library.load()
        # With no audio drivers registered, none gets to look at the machine's devices.
        fluid.fluid_audio_driver_register(byref(c_void_p()))
        self.settings = fluid.new_fluid_settings()
        fluid.fluid_audio_driver_register(None)
        for name, integer in _INTEGER_SETTINGS.items():
            fluid.fluid_settings_setint(self.settings, name, integer)
        for name, real in _REAL_SETTINGS.items():
            fluid.fluid_settings_setnum(self.settings, name, real)
        owner = fluid.new_fluid_synth(self.settings)  # It plays nothing.
        weakref.finalize(self, _free_font, owner, self.settings)

        with without_stderr():  # FluidSynth offers a damaged file to libinstpatch, which complains.
            fluid.fluid_synth_sfload(owner, os.fsencode(path), 0)
        self._font, self._first_preset = fluid.fluid_synth_get_sfont(owner, 0), None
        if self._font:
            fluid.fluid_sfont_iteration_start(self._font)
            self._first_preset = fluid.fluid_sfont_iteration_next(self._font)
        if not self._first_preset:
            raise InputError(f"{os.fspath(path)} is a damaged SoundFont: no instrument loads")

    def preset(self, program: int) -> int | None:
        """A missing instrument is played by the piano, or else the first. Missing drums are not."""
        find = self.fluid.fluid_sfont_get_preset
        found: int | None
        if program == DRUM_KIT:
            found = find(self._font, _DRUM_BANK, 0)
        else:
            found = find(self._font, 0, program) or find(self._font, 0, 0) or self._first_preset
        return found


class Synth:
    """One FluidSynth instance, with sixteen channels. The caller gives each note a number."""

    def __init__(self, font: Font) -> None:
        self._font, self._fluid = font, font.fluid
        self._synth = self._fluid.new_fluid_synth(font.settings)
        weakref.finalize(self, _free_synth, self._synth, font)

    def start(self, number: int, channel: int, key: int, velocity: int, program: int) -> None:
        if preset := self._font.preset(program):
            self._fluid.fluid_synth_start(self._synth, number, preset, 0, channel, key, velocity)

    def release(self, number: int) -> None:
        self._fluid.fluid_synth_stop(self._synth, number)

    def cut(self, numbers: Collection[int]) -> None:
        """Fade these notes out as fast as can be done without a click."""
        voices = (c_void_p * (_VOICES + 1))()
        self._fluid.fluid_synth_get_voicelist(self._synth, voices, len(voices), -1)
        for voice in takewhile(bool, voices):
            if self._fluid.fluid_voice_get_id(voice) in numbers:
                self._fluid.fluid_voice_gen_set(voice, _RELEASE_TIME, _SHORTEST_RELEASE)
                self._fluid.fluid_voice_update_param(voice, _RELEASE_TIME)
        for number in numbers:
            self.release(number)

    def control(self, channel: int, controller: int, value: int) -> None:
        self._fluid.fluid_synth_cc(self._synth, channel, controller, value)

    def tune(self, channel: int, cents: float) -> None:
        self._fluid.fluid_synth_set_gen(self._synth, channel, _FINE_TUNE, cents)

    def render(self, count: int) -> Samples:
        out = np.empty((count, 2), np.float32)
        address = out.ctypes.data
        self._fluid.fluid_synth_write_float(self._synth, count, address, 0, 2, address, 1, 2)
        # A strange font could give any value. fmin and fmax also remove NaN.
        return np.array(np.rint(np.fmin(np.fmax(out, -16), 16) * 32768), np.int32)


def _free_font(owner: int, settings: int) -> None:
    library.load().delete_fluid_synth(owner)
    library.load().delete_fluid_settings(settings)


def _free_synth(synth: int, font: Font) -> None:
    """Having the font as an argument keeps it alive until its samples are out of use."""
    font.fluid.delete_fluid_synth(synth)


def _check_header(path: StrPath) -> None:
    try:
        with open(path, "rb") as file:
            header = file.read(12)
    except OSError as error:
        raise InputError(f"cannot read {os.fspath(path)}: {error.strerror}") from None
    if header[:4] != b"RIFF" or header[8:] != b"sfbk":
        raise InputError(f"{os.fspath(path)} is not a SoundFont: give an .sf2 or .sf3 file")
