"""Rewinding to any earlier frame: load the nearest save state, then replay the log from there."""

from collections.abc import Callable

from midp.emulator import Runner, State
from midp.emulator.runner import state_bytes
from midp.errors import InputError
from midp.phone.keys import events_by_frame

SPACING = 8
"""Frames between the newest states. It must be a power of two."""
DENSITY = 8  # how many states are kept for each doubling of age, if they fit in BUDGET_BYTES
BUDGET_BYTES = 256 << 20
_DOUBLINGS = 16  # how many times a state's age doubles in a long session, starting from SPACING


class RewindBuffer:
    """Save states, spaced further apart the older they are, so their number grows as log(time).

    Rewinding into a gap fills it with states by the same rule, so further rewinds are quick.
    """

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self.states: dict[int, State] = {}
        self._save_error = ""  # why `save_state` last failed
        self.capture()

    def _density(self) -> int:
        size = state_bytes(self.states[max(self.states)]) if self.states else 1
        return min(max(BUDGET_BYTES // (size * _DOUBLINGS), 1), DENSITY)

    def capture(self, newest: int | None = None) -> None:
        """Call after each frame, to save a state if one is due and drop those no longer needed.

        While running ahead to a known frame, pass it as `newest`: ages are counted from there.
        """
        frame = self._runner.device.frame
        if frame % SPACING:
            return
        newest, density = frame if newest is None else newest, self._density()
        if _is_kept(frame, newest, density):
            try:
                self.states[frame] = self._runner.save_state()
            except InputError as error:
                self._save_error = str(error)
            else:
                self.states = self.thinned(newest, density)

    def thinned(self, newest: int, density: int = 1) -> dict[int, State]:
        """The states that are worth keeping at frame `newest`. The oldest always is."""
        oldest = min(self.states, default=0)
        return {
            frame: state
            for frame, state in self.states.items()
            if frame == oldest or _is_kept(frame, newest, density)
        }

    def rewind_to(self, frame: int, step: Callable[[], None]) -> None:
        """Go to `frame`, which is the current one or earlier, calling `step` for each frame run.

        It starts from an earlier state if there is one, so that the picture is painted again.
        Raises InputError if no state could be saved by that frame.
        """
        runner = self._runner
        usable = [kept for kept in self.states if kept <= frame]
        if not usable:
            raise InputError(self._save_error)
        start = max((kept for kept in usable if kept < frame), default=frame)
        remaining_script = runner.script
        events = runner.recording.events_from(start)
        runner.load_state(self.states[start])
        self.states = {kept: self.states[kept] for kept in usable}
        runner.script = events_by_frame(events)
        try:
            while runner.device.frame < frame:
                step()
                self.capture(frame)
        finally:
            runner.script = remaining_script


def _is_kept(frame: int, newest: int, density: int) -> bool:
    """The gap between states is the largest power of two that is at most age / density."""
    gap = max((newest - frame) // density, SPACING)
    return frame % (1 << gap.bit_length() - 1) == 0
