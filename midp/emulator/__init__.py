"""Stepping a game frame by frame."""

from midp.emulator.crashes import crash_frame, game_traceback
from midp.emulator.emulator import Emulator, GameSource, State

__all__ = ["Emulator", "GameSource", "State", "crash_frame", "game_traceback"]
