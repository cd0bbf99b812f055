"""Going back to any earlier frame: the nearest kept state, then the log from there."""

from collections.abc import Callable

from midp.emulator import Runner, State
from midp.emulator.runner import events_by_frame, state_bytes
from midp.errors import InputError

SPACING = 8  # frames between the newest states; a power of two
DENSITY = 8  # how many states are kept each time the age doubles, if they are small
BUDGET = 256 << 20  # bytes, at which large states are kept more thinly
_DOUBLINGS = 16  # of SPACING, in a long session


class History:
    """States that thin out with age, so their number grows only with the logarithm of the time.

    Going back into a gap fills it in by the same rule, so that the next steps back are short.
    """

    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self.states: dict[int, State] = {}
        self.refusal = ""  # why the game could not be saved, the last time that it could not
        self.note()

    def _density(self) -> int:
        size = state_bytes(self.states[max(self.states)]) if self.states else 1
        return min(max(BUDGET // (size * _DOUBLINGS), 1), DENSITY)

    def note(self, newest: int | None = None) -> None:
        """Call after each frame. On the way to a later frame, `newest` is that one."""
        frame = self._runner.device.frame
        if frame % SPACING:
            return
        newest, density = frame if newest is None else newest, self._density()
        if _is_kept(frame, newest, density):
            try:
                self.states[frame] = self._runner.save_state()
            except InputError as error:
                self.refusal = str(error)
            else:
                self.states = self.thinned(newest, density)

    def thinned(self, newest: int, density: int = 1) -> dict[int, State]:
        oldest = min(self.states, default=0)
        return {
            frame: state
            for frame, state in self.states.items()
            if frame == oldest or _is_kept(frame, newest, density)
        }

    def go_back(self, frame: int, step: Callable[[], None]) -> None:
        """To the present frame or an earlier one, which `step` runs again, to show it afresh."""
        runner = self._runner
        usable = [kept for kept in self.states if kept <= frame]
        if not usable:
            raise InputError(self.refusal)
        start = max((kept for kept in usable if kept < frame), default=frame)
        to_come = runner.script
        events = runner.recording.events_from(start)
        runner.load_state(self.states[start])
        self.states = {kept: self.states[kept] for kept in usable}
        runner.script = events_by_frame(events)
        try:
            while runner.device.frame < frame:
                step()
                self.note(frame)
        finally:
            runner.script = to_come


def _is_kept(frame: int, newest: int, density: int) -> bool:
    """The gap between states is the largest power of two that is at most age / density."""
    gap = max((newest - frame) // density, SPACING)
    return frame % (1 << gap.bit_length() - 1) == 0
