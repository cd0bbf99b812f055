"""Stepping a game frame by frame."""

from midp.emulator.emulator import Emulator, GameSource, State
from midp.emulator.faults import crash_frame, game_traceback

__all__ = ["Emulator", "GameSource", "State", "crash_frame", "game_traceback"]
