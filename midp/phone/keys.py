"""The phone's keys, input events, and the state of the keypad."""

from collections.abc import Iterable
from typing import NamedTuple

from midp.errors import InputError, quoted, suggest

# MIDP fixes the codes of the twelve telephone keys; each vendor chose the others.
VENDOR_KEYS = ("UP", "DOWN", "LEFT", "RIGHT", "FIRE", "SOFT_LEFT", "SOFT_RIGHT", "CLEAR")
STANDARD_CODES = {digit: ord(digit) for digit in "0123456789"} | {"STAR": 42, "POUND": 35}
KEYS = (*VENDOR_KEYS, *STANDARD_CODES)

# Canvas's game actions. A bit of GameCanvas.getKeyStates is 1 << action.
UP, LEFT, RIGHT, DOWN, FIRE, GAME_A = 1, 2, 5, 6, 8, 9
ACTIONS = {"UP": UP, "LEFT": LEFT, "RIGHT": RIGHT, "DOWN": DOWN, "FIRE": FIRE}
ACTIONS |= {"2": UP, "4": LEFT, "6": RIGHT, "8": DOWN, "5": FIRE}

KEY_ACTIONS = ("press", "release", "tap")
TOUCH_ACTIONS = ("touch", "drag", "lift")
LIFE_CYCLE_ACTIONS = ("suspend", "resume", "quit")
POKE = "poke"


class Event(NamedTuple):
    """A key event has a `key`. A touch event has `x` and `y`, which "lift" may leave out.

    "suspend", "resume" and "quit" have neither. For "poke", see `midp.replay.pokes`.
    """

    frame: int
    action: str
    key: str = ""
    x: int | None = None
    y: int | None = None

    def __str__(self) -> str:
        position = "" if self.x is None else f"{self.x} {self.y}"
        return f"{self.frame} {self.action} {self.key or position}".rstrip()


def events_by_frame(events: Iterable[Event]) -> dict[int, list[Event]]:
    """The events of each frame that has any, in the order given."""
    by_frame: dict[int, list[Event]] = {}
    for event in events:
        by_frame.setdefault(event.frame, []).append(event)
    return by_frame


def key_name(key: object) -> str:
    """The name in KEYS that `key` spells in any letter case."""
    name = str(key).upper()
    if name not in KEYS:
        raise InputError(f"unknown key {quoted(key)}: {suggest(name, KEYS)}")
    return name


class Keypad:
    """What is held now, and what has been pressed since the game last asked."""

    def __init__(self) -> None:
        self.held: dict[str, int] = {}  # key -> its bit in the key states, or 0
        self.tapped: list[str] = []  # to be released when the next frame starts
        self.finger: tuple[int | None, int | None] | None = None
        self.down = 0  # the key states of `held`
        self.latched = 0  # those of keys pressed since `key_states` was last called
        self.suspended = self.has_quit = False  # In either case, the game gets no keys.

    def __copy__(self) -> "Keypad":
        copy = Keypad()
        vars(copy).update(vars(self), held=dict(self.held), tapped=list(self.tapped))
        return copy

    def key_states(self) -> int:
        """GameCanvas.getKeyStates: a key pressed since the last call shows, even if released."""
        states, self.latched = self.down | self.latched, 0
        return states

    def receive(self, frame: int, events: list[Event], actions: dict[str, int]) -> list[Event]:
        """Apply a frame's events, and return those that the game should get.

        A tap becomes a press, with a release in the next frame. Events that change nothing are
        dropped, so presses and releases alternate. Every touch event gets a position. Whatever is
        held is let go before a suspend. Pokes are left out: the Runner applies them.
        """
        events = [Event(frame, "release", key) for key in self.tapped] + events
        self.tapped = []
        seen: list[Event | None] = []
        for event in events:
            if event.action in LIFE_CYCLE_ACTIONS:
                seen += self._life_cycle(event)
            elif self.is_active and event.action != POKE:
                action = actions.get(event.key, 0)
                seen.append(self._key(event, action) if event.key else self._touch(event))
        self.down = sum(set(self.held.values()))
        return [event for event in seen if event]

    @property
    def is_active(self) -> bool:
        """Whether the game is in the foreground."""
        return not (self.suspended or self.has_quit)

    def _life_cycle(self, event: Event) -> list[Event | None]:
        if self.has_quit or event.action == ("suspend" if self.suspended else "resume"):
            return []
        released = [self._key(Event(event.frame, "release", key), 0) for key in list(self.held)]
        released.append(self._touch(Event(event.frame, "lift")))
        self.suspended, self.has_quit = event.action == "suspend", event.action == "quit"
        return [*released, event]

    def _key(self, event: Event, action: int) -> Event | None:
        if event.key in self.tapped:
            self.tapped.remove(event.key)
        if event.action == "release":
            return None if self.held.pop(event.key, None) is None else event
        if event.action == "tap":
            self.tapped.append(event.key)
        if event.key in self.held:
            return None
        self.held[event.key] = 1 << action if action else 0
        self.latched |= self.held[event.key]
        return event._replace(action="press")

    def _touch(self, event: Event) -> Event | None:
        before = self.finger
        if event.action != "lift":
            self.finger = event.x, event.y
            return event._replace(action="drag" if before else "touch")
        self.finger = None
        if before and event.x is None:
            return event._replace(x=before[0], y=before[1])
        return event if before else None
