"""Stepping a game frame by frame: the public Emulator, over a Runner, over a Backend."""

from midp.emulator.crashes import crash_frame, game_traceback
from midp.emulator.emulator import Emulator, runner_of
from midp.emulator.python.classes import portable_class
from midp.emulator.runner import GameSource, Runner, State

__all__ = [
    "Emulator",
    "GameSource",
    "Runner",
    "State",
    "crash_frame",
    "game_traceback",
    "portable_class",
    "runner_of",
]
