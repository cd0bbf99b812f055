"""What the person at the window is holding, turned into the events of each frame."""

from collections import deque

from midp.emulator import Emulator, runner_of

Place = tuple[int, int]
FINGER = "finger"


class Hands:
    def __init__(self) -> None:
        self._keys: dict[object, str] = {}  # by what holds it: two buttons may hold one key
        self._finger: Place | None = None
        self._changes: deque[tuple[str, bool | Place]] = deque()

    def press(self, key: str, holder: object) -> None:
        if key not in self._keys.values():
            self._changes.append((key, True))
        self._keys[holder] = key

    def release(self, holder: object) -> None:
        key = self._keys.pop(holder, None)
        if key is not None and key not in self._keys.values():
            self._changes.append((key, False))

    def point(self, place: Place | None) -> None:
        """Put the finger down, move it, or with None lift it."""
        if (place is None) != (self._finger is None):
            self._changes.append((FINGER, place or False))
        self._finger = place

    def forget(self) -> None:
        """What was pressed and let go meanwhile never happened. What is still held counts."""
        self._changes.clear()

    def work(self, emulator: Emulator) -> None:
        """Give the next frame its events.

        A key changes at most once a frame, so that a game sees even the briefest press. Once
        the changes have run out, the phone's keys are made to match ours, which they may not
        after a rewind, a load or a log.
        """
        keypad = runner_of(emulator).device.keypad
        held = [key for key in keypad.held if key not in keypad.tapped]
        now: dict[str, bool | Place] = {}
        while self._changes and self._changes[0][0] not in now:
            now.update([self._changes.popleft()])
        if not self._changes:
            ours = dict.fromkeys(held, False) | dict.fromkeys(self._keys.values(), True)
            now = {key: down for key, down in ours.items() if key not in now} | now
            now.setdefault(FINGER, self._finger or False)
        for key, state in now.items():
            if isinstance(state, tuple):
                if state != keypad.finger:
                    (emulator.drag if keypad.finger else emulator.touch)(*state)
            elif key == FINGER:
                if keypad.finger:
                    emulator.lift()
            elif state != (key in held):
                (emulator.press if state else emulator.release)(key)
