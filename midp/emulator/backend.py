"""What the Emulator needs from a kind of game. Python games and jars each provide it."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from midp.phone import Device, Event


class Backend(Protocol):
    """Every call but the attributes' is made with the machine's Device current.

    The Emulator keeps the Device's frame number, keypad and screen, and saves them itself.
    """

    name: str  # for the log's header: a file's name, never a path
    identity: str  # whose saved data it has: the same for every version of the game
    choices: Mapping[str, Any]  # the game's own "fps", "phone", "numbers" or "screen", if any
    outcome: tuple[str, ...]  # the watched values that say how the game went
    content_hash: str  # read after start
    parts: dict[str, str]  # what `content_hash` covers, hashed by resource name; "" is the code
    console: list[str]  # lines that the game has printed
    errors: list[dict[str, Any]]  # uncaught exceptions that the game survived, as JSON

    def start(self, device: Device) -> None:
        """Set `device.resources` and get ready for frame 0."""

    def step(self, events: Sequence[Event]) -> None:
        """Run frame `device.frame`, leaving its picture on `device.screen`.

        The events are press, release, touch, drag and lift, and the keypad has seen them.
        """

    def watch(self) -> Mapping[str, Any]:
        """The state that is hashed, reported and compared."""

    def peek(self, name: str) -> Any:
        """A value inside the game, by dotted name; InputError if there is none."""

    def save(self) -> object:
        """The state, `device.heap` and `device.stores` included. It can be loaded many times."""

    def load(self, state: Any) -> None:
        """Go on from a state, which may come from another machine of the same game."""

    def close(self) -> None:
        """Let go of threads and the like."""
