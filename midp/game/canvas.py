"""GameCanvas, and the Game that a Python game extends."""

from collections.abc import Mapping
from typing import Any, ClassVar

from midp.arithmetic import NumberSystem, Random
from midp.errors import IOException
from midp.lcdui import Canvas, Graphics, Image


class GameCanvas(Canvas):
    """A Canvas with polled keys and an off-screen buffer."""

    UP_PRESSED, DOWN_PRESSED = 1 << Canvas.UP, 1 << Canvas.DOWN
    LEFT_PRESSED, RIGHT_PRESSED = 1 << Canvas.LEFT, 1 << Canvas.RIGHT
    FIRE_PRESSED = 1 << Canvas.FIRE
    GAME_A_PRESSED, GAME_B_PRESSED = 1 << Canvas.GAME_A, 1 << Canvas.GAME_B
    GAME_C_PRESSED, GAME_D_PRESSED = 1 << Canvas.GAME_C, 1 << Canvas.GAME_D

    _suppress_key_events = False
    _back_buffer: Image | None = None
    _has_flushed = False

    def __init__(self, suppressKeyEvents: bool = False) -> None:
        """With `suppressKeyEvents`, game keys do not reach keyPressed and keyReleased."""
        self._suppress_key_events = bool(suppressKeyEvents)

    def getKeyStates(self) -> int:
        """The _PRESSED bits of keys that are down, or that have been since the last call."""
        return self._device.keypad.key_states()

    def getGraphics(self) -> Graphics:
        """A new Graphics on the off-screen buffer, which `flushGraphics` shows."""
        if self._back_buffer is None:
            self._back_buffer = Image.createImage(*self._device.profile.screen)
        return self._back_buffer.getGraphics()

    def flushGraphics(self, *region: int) -> None:
        """Show the buffer, or only its (x, y, width, height)."""
        self._has_flushed = True
        if self._device.screen is not None:
            g = self._device.screen.getGraphics()
            if region:
                g.setClip(*region)
            GameCanvas.paint(self, g)

    def paint(self, g: Graphics) -> None:
        """Draw the buffer."""
        if self._back_buffer is not None:
            g.drawImage(self._back_buffer, 0, 0, 0)


def suppresses_key_events(canvas: GameCanvas) -> bool:
    """Whether the canvas asked not to get `keyPressed` and `keyReleased` for game keys."""
    return canvas._suppress_key_events


class _Frame:
    """Not a property, so that a game may use the name for something of its own."""

    def __get__(self, game: "Game | None", _: type) -> int:
        return game._device.frame if game is not None else 0


class Game(GameCanvas):
    """A game: `start` once, then for each frame its events, `tick` and `paint`."""

    fps: ClassVar[int] = 20
    outcome: ClassVar[tuple[str, ...]] = ()
    """The watched values that say how the game went."""
    default_phone: ClassVar[str | None] = None
    default_numbers: ClassVar[str | None] = None

    num: NumberSystem
    """This run's number system."""
    random: Random
    """A java.util.Random, seeded by the run."""
    frame = _Frame()
    """The number of the frame under way, from 0."""

    def start(self) -> None:
        pass

    def tick(self) -> None:
        pass

    def paint(self, g: Graphics) -> None:
        """Draw on the screen, which still shows the last frame. Or use `flushGraphics`."""
        if not self._has_flushed:
            GameCanvas.paint(self, g)

    def watch(self) -> Mapping[str, Any]:
        """What is hashed, reported and compared: numbers, text, None, and lists of them."""
        return {}

    def currentTimeMillis(self) -> int:
        """The run's clock, which moves on by 1000 / fps with each frame."""
        return self._device.now_ms

    def resource(self, name: str) -> bytes:
        """A file from the game's own folder."""
        data = self._device.resources(name)
        if data is None:
            raise IOException(f"the game has no resource named {name!r}")
        return data
