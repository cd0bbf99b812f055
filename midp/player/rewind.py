"""Going back to any earlier frame: the nearest kept state, then the log from there."""

from collections.abc import Callable

from midp.emulator import Emulator, State
from midp.errors import InputError

SPACING = 8  # frames between the newest states; a power of two
DENSITY = 8  # how many states are kept each time the age doubles, if they are small
BUDGET = 256 << 20  # bytes, at which large states are kept more thinly
_DOUBLINGS = 16  # of SPACING, in a long session


class History:
    """States that thin out with age, so their number grows only with the logarithm of the time.

    Going back into a gap fills it in by the same rule, so that the next steps back are short.
    """

    def __init__(self, emulator: Emulator) -> None:
        self._emulator = emulator
        self.states: dict[int, State] = {}
        self.refusal = ""  # why the game could not be saved, the last time that it could not
        self.note()

    def _density(self) -> int:
        device = self._emulator._device
        # A jar's heap counts its garbage, but its states are bytes, which can be measured.
        latest = self.states[max(self.states)]._machine if self.states else None
        game = len(getattr(latest, "captured", b"")) or device.heap.live
        size = device.screen._surface.pixels().nbytes + game
        return min(max(BUDGET // (size * _DOUBLINGS), 1), DENSITY)

    def note(self, newest: int | None = None) -> None:
        """Call after each frame. On the way to a later frame, `newest` is that one."""
        frame = self._emulator.frame
        if frame % SPACING:
            return
        newest, density = frame if newest is None else newest, self._density()
        if _is_kept(frame, newest, density):
            try:
                self.states[frame] = self._emulator.save_state()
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
        emulator = self._emulator
        usable = [kept for kept in self.states if kept <= frame]
        if not usable:
            raise InputError(self.refusal)
        start = max((kept for kept in usable if kept < frame), default=frame)
        to_come = emulator._script
        events = emulator._recording.events_from(start)
        emulator.load_state(self.states[start])
        self.states = {kept: self.states[kept] for kept in usable}
        emulator._play(events)
        try:
            while emulator.frame < frame:
                step()
                self.note(frame)
        finally:
            emulator._script = to_come


def _is_kept(frame: int, newest: int, density: int) -> bool:
    """The gap between states is the largest power of two that is at most age / density."""
    gap = max((newest - frame) // density, SPACING)
    return frame % (1 << gap.bit_length() - 1) == 0
