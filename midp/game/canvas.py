"""GameCanvas, and the Game that a Python game extends."""

from collections.abc import Mapping
from typing import Any, ClassVar

from midp.arithmetic import NumberSystem, Random
from midp.lcdui import Canvas, Graphics, Image
from midp.lcdui.canvas import device_of
from midp.phone.device import read_resource


class GameCanvas(Canvas):
    """A Canvas whose keys can be polled, and which has an off-screen buffer to draw on."""

    UP_PRESSED, DOWN_PRESSED = 1 << Canvas.UP, 1 << Canvas.DOWN
    LEFT_PRESSED, RIGHT_PRESSED = 1 << Canvas.LEFT, 1 << Canvas.RIGHT
    FIRE_PRESSED = 1 << Canvas.FIRE
    GAME_A_PRESSED, GAME_B_PRESSED = 1 << Canvas.GAME_A, 1 << Canvas.GAME_B
    GAME_C_PRESSED, GAME_D_PRESSED = 1 << Canvas.GAME_C, 1 << Canvas.GAME_D

    _suppress_key_events = False
    _back_buffer: Image | None = None
    _has_flushed = False

    def __init__(self, suppressKeyEvents: bool = False) -> None:
        """If `suppressKeyEvents` is true, no key with a game action reaches `keyPressed`.

        Nor does it reach `keyReleased`. Such keys are the arrows, FIRE, and usually 1 to 9.
        """
        self._suppress_key_events = bool(suppressKeyEvents)

    def getKeyStates(self) -> int:
        """The _PRESSED bits of the keys that are down, or were pressed since the last call."""
        return device_of(self).keypad.key_states()

    def getGraphics(self) -> Graphics:
        """A new Graphics on the off-screen buffer, which `flushGraphics` shows."""
        if self._back_buffer is None:
            self._back_buffer = Image.createImage(*device_of(self).profile.screen)
        return self._back_buffer.getGraphics()

    def flushGraphics(self, *region: int) -> None:
        """Copy the buffer to the screen: all of it, or the rectangle (x, y, width, height)."""
        self._has_flushed = True
        if (screen := device_of(self).screen) is not None:
            g = screen.getGraphics()
            if region:
                g.setClip(*region)
            GameCanvas.paint(self, g)

    def paint(self, g: Graphics) -> None:
        """Draw the off-screen buffer on `g`."""
        if self._back_buffer is not None:
            g.drawImage(self._back_buffer, 0, 0, 0)


def suppresses_key_events(canvas: GameCanvas) -> bool:
    """Whether the canvas asked not to get `keyPressed` and `keyReleased` for game keys."""
    return canvas._suppress_key_events


class _FrameNumber:
    """`Game.frame`. Unlike a property, it lets a game assign a `frame` attribute of its own."""

    def __get__(self, game: "Game | None", _: type) -> int:
        return device_of(game).frame if game is not None else 0


class Game(GameCanvas):
    """The base class of a Python game. See [Writing a game](writing-a-game.md).

    `start` is called once. Then each frame delivers its input events, and calls `tick`, `paint` and
    `watch`.
    """

    fps: ClassVar[int] = 20
    """Frames a second, from 1 to 1000. It is 20 unless the class or the input log sets it."""
    outcome: ClassVar[tuple[str, ...]] = ()
    """The names in `watch()` that say how the game went. `compare` checks that they end alike."""
    default_phone: ClassVar[str | None] = None
    """The name of the phone to run on when neither the caller nor the input log names one."""
    default_numbers: ClassVar[str | None] = None
    """The name of the number system to use when neither the caller nor the input log names one."""

    num: NumberSystem
    """This run's number system."""
    random: Random
    """A java.util.Random, seeded by the run."""
    frame = _FrameNumber()
    """The number of the current frame, counted from 0."""

    def start(self) -> None:
        """Override this to set the game up. It is called once, before the first frame."""

    def tick(self) -> None:
        """Override this to advance the game by one frame. It is called after the frame's events."""

    def paint(self, g: Graphics) -> None:
        """Override this to draw the frame. The screen still holds the previous frame.

        A game may instead draw on `getGraphics()` and call `flushGraphics`. Until the first
        `flushGraphics`, the default `paint` shows that buffer.
        """
        if not self._has_flushed:
            GameCanvas.paint(self, g)

    def watch(self) -> Mapping[str, Any]:
        """Override this to return, by name, the values that are hashed, reported and compared.

        Values may be numbers, strings, None, and lists, tuples, sets and dicts of those.
        """
        return {}

    def currentTimeMillis(self) -> int:
        """The run's clock in milliseconds, which advances by 1000 / fps with each frame."""
        return device_of(self).now_ms

    def resource(self, name: str) -> bytes:
        """The bytes of a file in the game's folder, such as "/level1.txt", or else IOException."""
        return read_resource(device_of(self), name)
