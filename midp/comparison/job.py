"""`midp.compare`."""

import math
from typing import Any

from midp.arithmetic import NumberSystem, number_system
from midp.catalog import JAR_SUFFIXES, find_game
from midp.comparison.answers import listening_to_sprites
from midp.comparison.differences import KINDS, Differences
from midp.comparison.result import CompareResult
from midp.comparison.runs import Run, Setup
from midp.comparison.values import last_place
from midp.emulator import Emulator, GameSource
from midp.errors import InputError
from midp.files import StrPath
from midp.jobs import Progress, chosen_input
from midp.replay import Log
from midp.results import jsonable


def compare(
    game: GameSource,
    *,
    input: Log | StrPath | None = None,
    demo: bool = False,
    frames: int | None = None,
    numbers: str | NumberSystem | None = None,
    against: str | NumberSystem = "float",
    tolerance: float = 0,
    progress: Progress | None = None,
    **options: Any,
) -> CompareResult:
    """`midp compare`. Other options are the Emulator's. If the game raises, so does this."""
    if not isinstance(game, type) and find_game(game).suffix.lower() in JAR_SUFFIXES:
        raise InputError("a jar's arithmetic is its own, so there is nothing to compare")
    if not 0 <= tolerance < math.inf:
        raise InputError(f"the tolerance must be 0 or more, not {tolerance}")
    setup = Setup(game, chosen_input(game, input, demo), options)
    with Emulator(game, numbers=numbers, input=setup.log, **options) as probe:
        length = probe._length(frames, setup.log is not None)
        systems = probe._device.numbers, number_system(against)
    with listening_to_sprites():
        ours, theirs = (Run(setup, system, listen=True) for system in systems)
        found = Differences(ours, theirs, tolerance)
        for frame in range(length):
            ours.step()
            theirs.step()
            if crash := ours.crash or theirs.crash:
                raise crash
            found.add()
            if progress:
                progress(frame + 1, length)
    place = last_place(*systems)
    first_value, first_pixel, first_collision, first_outcome = map(found.first, KINDS)
    return CompareResult(
        ours.numbers.name,
        theirs.numbers.name,
        found.frames,
        tolerance,
        first_value,
        first_pixel,
        first_collision,
        first_outcome,
        jsonable(found.firsts),
        found.same_outcome if probe._machine.outcome else None,
        {"numbers": ours.outcome, "against": theirs.outcome},
        {name: errors.as_json(place) for name, errors in found.errors.items()},
    )
