"""Finding the run, if any, that the calling code belongs to."""

import sys
from types import FrameType

from midp.phone import Device, current


def running_device() -> Device | None:
    """The running game's Device, or None for code whose results all runs share.

    That is code outside any run, and a module that Python's own import is executing, even if a game
    asked for it: it stays in `sys.modules` for later runs. An import adds its module there first,
    so the stack is searched only when the number of modules has changed.
    """
    device, count = current(), len(sys.modules)
    if device.module_count != count:
        if device.numbers is None or _is_importing(sys._getframe()):
            return None
        device.module_count = count
    return device


def _is_importing(frame: FrameType | None) -> bool:
    """Whether Python's import system is on the stack, inside the emulator's call of the game."""
    while frame and not str(frame.f_globals.get("__name__")).startswith("midp.emulator."):
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
        frame = frame.f_back
    return False
