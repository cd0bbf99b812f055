"""The functions of the FluidSynth C library that we call. pyfluidsynth finds and loads it."""

import io
from contextlib import redirect_stdout
from ctypes import c_char_p, c_double, c_float, c_int, c_uint, c_void_p
from functools import cache
from types import SimpleNamespace
from typing import Any

from midp.errors import MissingExtra, import_extra

_LOG_LEVELS = range(5)
_PROTOTYPES: dict[str, tuple[Any, ...]] = {  # the result's type, then the arguments'
    "new_fluid_settings": (c_void_p,),
    "delete_fluid_settings": (None, c_void_p),
    "new_fluid_synth": (c_void_p, c_void_p),
    "delete_fluid_synth": (None, c_void_p),
    "fluid_audio_driver_register": (c_int, c_void_p),
    "fluid_set_log_function": (c_void_p, c_int, c_void_p, c_void_p),
    "fluid_settings_setint": (c_int, c_void_p, c_char_p, c_int),
    "fluid_settings_setnum": (c_int, c_void_p, c_char_p, c_double),
    "fluid_sfont_get_preset": (c_void_p, c_void_p, c_int, c_int),
    "fluid_sfont_iteration_start": (None, c_void_p),
    "fluid_sfont_iteration_next": (c_void_p, c_void_p),
    "fluid_synth_sfload": (c_int, c_void_p, c_char_p, c_int),
    "fluid_synth_get_sfont": (c_void_p, c_void_p, c_uint),
    "fluid_synth_start": (c_int, c_void_p, c_uint, c_void_p, c_int, c_int, c_int, c_int),
    "fluid_synth_stop": (c_int, c_void_p, c_uint),
    "fluid_synth_cc": (c_int, c_void_p, c_int, c_int, c_int),
    "fluid_synth_set_gen": (c_int, c_void_p, c_int, c_int, c_float),
    "fluid_synth_get_voicelist": (None, c_void_p, c_void_p, c_int, c_int),
    "fluid_synth_write_float": (c_int, c_void_p, c_int, *(c_void_p, c_int, c_int) * 2),
    "fluid_voice_get_id": (c_uint, c_void_p),
    "fluid_voice_gen_set": (None, c_void_p, c_int, c_float),
    "fluid_voice_update_param": (None, c_void_p, c_int),
}
_NO_LIBRARY = (
    "a SoundFont needs the FluidSynth library (libfluidsynth), version 2 or later: install it "
    "with apt install libfluidsynth3, brew install fluid-synth, or from fluidsynth.org"
)


@cache
def load() -> SimpleNamespace:
    """The functions, under their C names. FluidSynth's own messages are turned off."""
    try:
        with redirect_stdout(io.StringIO()):  # It says where the library is, if $CI is set.
            module = import_extra("fluidsynth", "soundfont")
    except MissingExtra as error:
        if isinstance(error.__context__, ModuleNotFoundError):
            raise
        raise MissingExtra(_NO_LIBRARY) from None
    except OSError:
        raise MissingExtra(_NO_LIBRARY) from None
    functions = {
        name: module.cfunc(name, result, *((f"a{n}", kind, 1) for n, kind in enumerate(arguments)))
        for name, (result, *arguments) in _PROTOTYPES.items()
    }
    if not all(functions.values()):
        raise MissingExtra(_NO_LIBRARY)
    fluid = SimpleNamespace(**functions)
    for level in _LOG_LEVELS:
        fluid.fluid_set_log_function(level, None, None)
    return fluid
