"""The interface between the Runner and a kind of game. Python games and jars each implement it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from midp.game import Game
from midp.phone import Device, Event, Profile
from midp.phone.profile import Size

if TYPE_CHECKING:
    from midp.fields.checks import Value


class Backend(Protocol):
    """Runs one game's code. Its methods are called with the game's Device current.

    The frame number, the keypad and the screen belong to the Runner, which also saves them.
    """

    name: str  # the game's name in reports: a file's name, never a path
    is_jar: bool
    identity: str
    """Whose saved data the game uses. It is the same for every version of the game."""
    defaults: Mapping[str, Any]
    """The game's own "fps", "phone", "numbers" or "screen", if any. Known after `prepare`."""
    outcome: tuple[str, ...]
    """The watched values that say how the game went. Known after `prepare`."""
    content_hash: str
    """A hash of the game's code and of the files that it starts with. Known after `start`."""
    part_hashes: dict[str, str]
    """The same, by resource name. The name "" is the code."""
    console: list[str]  # the lines that the game has printed
    errors: list[dict[str, Any]]  # the uncaught exceptions that the game survived, as JSON
    has_drawn: bool
    """False if the last `step` left the screen as it was, which need not be hashed again."""

    @property
    def game(self) -> Game:
        """A Python game's instance. A jar raises AttributeError."""

    @property
    def has_floats(self) -> bool:
        """False for a jar without floats or doubles, in which the number system changes nothing."""

    @property
    def exited(self) -> bool:
        """The game has closed itself, and will never change again."""

    @property
    def starvation(self) -> str | None:
        """What to tell the user, once the game has proved too much for its phone's speed."""

    @property
    def start_failure(self) -> str | None:
        """How the game died without getting started, if by now it has."""

    @property
    def shows_picture(self) -> bool:
        """Whether the screen has more than one colour, apart from the phone's own bars."""

    def auto_phone(self, screen: Size | None) -> Profile | None:
        """The phone for `--phone auto`, with this screen if there is one. A Python game: None."""

    def prepare(self, device: Device) -> None:
        """Load the game's code.

        If its `defaults` then name another phone or number system, this is called again, even if
        it raised.
        """

    def start(self, device: Device) -> None:
        """Get ready for frame 0. By now the back end has set `device.heap` and `resources`."""

    def step(self, events: Sequence[Event]) -> None:
        """Run frame `device.frame`, and leave its picture on `device.screen`.

        The events are press, release, touch, drag, lift, suspend, resume and quit. The keypad has
        already seen them.
        Tell `device.observer`, if there is one, of each picture that is shown.
        """

    def watch(self) -> dict[str, Any]:
        """The values that are hashed, reported and compared: the game's own and the caller's."""

    def watch_with(self, paths: Sequence[str]) -> dict[str, Any]:
        """What `watch` would give now, had the caller asked for these paths."""

    def peek(self, name: str) -> Any:
        """A value inside the game, by its path. Raises InputError if there is none."""

    def fields(self, max_elements: int) -> dict[str, Any]:
        """Every plain value by its path, with at most so many elements of each array."""

    def poke(self, path: str, value: "Value") -> None:
        """Set a value between two frames, or raise InputError and change nothing."""

    def save(self) -> tuple[object, int]:
        """The game's state, with the device's heap, stores and media; and roughly its bytes."""

    def prepare_to_load(self, state: Any) -> None:
        """Import the modules that a state needs. Raises InputError if their files differ here."""

    def load(self, state: Any) -> None:
        """Go on from a state. It may be loaded many times, and by any back end of the same game."""

    def close(self) -> None:
        """End the game's threads."""
