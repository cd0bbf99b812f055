"""Letting a jar save as the player leaves: many games write their saved data in `destroyApp`."""

from collections.abc import Iterator
from contextlib import contextmanager

from midp.emulator import Runner
from midp.replay import MAX_FRAMES

QUIT_SECONDS = 5  # of the game's time, after which a phone would have killed it


@contextmanager
def after_quitting(runner: Runner) -> Iterator[None]:
    """Within the block, a jar has been told to quit and has had time to. Then it is as before.

    So the recording ends where the player left off, and can be played on from there.
    """
    backend, device = runner.backend, runner.device
    if not backend.is_jar or backend.exited or not device.frame:
        yield
        return
    state = runner.save_state()
    try:
        runner.add_life_cycle_event("quit")
        end = min(device.frame + QUIT_SECONDS * device.fps, MAX_FRAMES)
        while device.frame < end and not backend.exited:
            runner.step()
        yield
    finally:
        runner.load_state(state)
