"""The keys and the touch that the user is holding, and the input events that they produce."""

from collections import deque

from midp.emulator import Emulator, runner_of

Point = tuple[int, int]  # a pixel of the phone's screen
_TOUCH = "touch"  # stands for the touch screen where a key's name is expected


class InputState:
    """Collects presses and touches as they happen, and passes them on one frame at a time.

    A `source` identifies the keyboard key or gamepad button behind a press. Several sources can
    hold the same phone key, which stays down until the last of them is released.
    """

    def __init__(self) -> None:
        self._keys_by_source: dict[object, str] = {}
        self._touch: Point | None = None
        self._queue: deque[tuple[str, bool | Point]] = deque()

    def press(self, key: str, source: object) -> None:
        if key not in self._keys_by_source.values():
            self._queue.append((key, True))
        self._keys_by_source[source] = key

    def release(self, source: object) -> None:
        key = self._keys_by_source.pop(source, None)
        if key is not None and key not in self._keys_by_source.values():
            self._queue.append((key, False))

    def set_touch(self, point: Point | None) -> None:
        """Start or move the touch. None ends it."""
        if (point is None) != (self._touch is None):
            self._queue.append((_TOUCH, point or False))
        self._touch = point

    def clear_queue(self) -> None:
        """Drop the changes that have not been sent. Keys that are still held remain held."""
        self._queue.clear()

    def send_to(self, emulator: Emulator) -> None:
        """Give the emulator the events for its next frame.

        A key changes at most once a frame, so that a game sees even the briefest press. Once the
        queue is empty, the phone's keys are made to match those that the user holds: the two
        can differ after a rewind, a load or a log's playback.
        """
        keypad = runner_of(emulator).device.keypad
        if keypad.suspended:  # A log left it so.
            emulator.resume()
        held = [key for key in keypad.held if key not in keypad.tapped]
        wanted: dict[str, bool | Point] = {}
        while self._queue and self._queue[0][0] not in wanted:
            wanted.update([self._queue.popleft()])
        if not self._queue:
            actual = dict.fromkeys(held, False) | dict.fromkeys(self._keys_by_source.values(), True)
            wanted = {key: down for key, down in actual.items() if key not in wanted} | wanted
            wanted.setdefault(_TOUCH, self._touch or False)
        for key, state in wanted.items():
            if isinstance(state, tuple):
                if state != keypad.finger:
                    (emulator.drag if keypad.finger else emulator.touch)(*state)
            elif key == _TOUCH:
                if keypad.finger:
                    emulator.lift()
            elif state != (key in held):
                (emulator.press if state else emulator.release)(key)
