"""Finding a game's class although its module has failed in the run's number system.

The class names the game's own system, but it is known only once the module has run, and the
module's constants may not fit the system in which that was first tried.
"""

from contextlib import suppress
from pathlib import Path

from midp.arithmetic import number_system
from midp.emulator.python.loader import GameModules
from midp.game import Game
from midp.phone import Device
from midp.phone.device import folder_resources, using_device

_TRIAL_SYSTEMS = ("float", "q16.16", "q24.8", "q32.0", "q8.24")
"""Floats hold any constant. The others are for a module that uses raw values."""


def class_in_other_numbers(entry: Path, failed_on: Device) -> type[Game] | None:
    """The game's class from the first system in which its module runs, on a phone of its own."""
    for name in _TRIAL_SYSTEMS:
        modules = GameModules(entry)
        device = Device(failed_on.profile, failed_on.fps, failed_on.seed)
        device.engine, device.numbers = failed_on.engine, number_system(name)
        device.resources = folder_resources(modules.entry.parent)
        with using_device(device), suppress(Exception):
            found = modules.game_class()
            return found if isinstance(found, type) else None
    return None
