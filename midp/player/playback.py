"""The end of a log's playback: its last pokes, whether it kept in sync, and the saved game."""

from midp.emulator import Runner
from midp.emulator.saves import Saves
from midp.emulator.state_hash import state_hash
from midp.errors import InputError
from midp.player.quitting import after_quitting
from midp.replay import Log
from midp.replay.checks import HASH_BYTES
from midp.replay.pokes import Poke, pokes_in


def closing_pokes(runner: Runner, log: Log) -> list[Poke]:
    """At the end of `log`, the pokes that were made after its last frame, unless it crashed."""
    frame = runner.device.frame
    if frame != log.header.frames or log.header.crash is not None:
        return []
    return pokes_in(event for event in log.events if event.frame == frame)


def allow_saving_after_log(saves: Saves, runner: Runner) -> None:
    """Let the run save from now on, if its log has produced exactly the data on disk."""
    if not saves.allow_if_on_disk(runner.recording.header, runner.device):
        with after_quitting(runner):  # The log may end where the player quit.
            saved_on_quitting = saves.allow_if_on_disk(runner.recording.header, runner.device)
        if saved_on_quitting:
            saves.wait_for_change(runner.device)


def has_desynced(runner: Runner, log: Log) -> bool:
    """Whether the last frame's picture or watched values differ from those that `log` recorded."""
    frame = runner.device.frame - 1
    check = next((check for check in log.checks if check.first <= frame < check.end), None)
    if check is None:
        return False
    picture, state = runner.recording.hashes_of(frame)
    if set(log.header.watch) != set(runner.recording.header.watch):
        try:
            state = state_hash(runner.watch_with(log.header.watch))[:HASH_BYTES]
        except (InputError, TypeError):  # The log's run could read and hash them.
            return True
    return check.of(frame) != (picture, state)
