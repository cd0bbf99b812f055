"""javax.microedition.lcdui.Canvas for Python games: the screen's size, key codes and events."""

from typing import Self

from midp.errors import IllegalArgumentException
from midp.lcdui.graphics import Graphics
from midp.phone import Device, current, keys


class Canvas:
    """The whole screen, and the receiver of key and pointer events.

    Override the methods that receive events; here they do nothing. The KEY_ constants are key codes
    that are the same on every phone. UP, DOWN, LEFT, RIGHT, FIRE and GAME_A to GAME_D are game
    actions, which `getGameAction` finds from a key code.
    """

    UP, DOWN, LEFT, RIGHT, FIRE = keys.UP, keys.DOWN, keys.LEFT, keys.RIGHT, keys.FIRE
    GAME_A, GAME_B, GAME_C, GAME_D = 9, 10, 11, 12
    KEY_NUM0, KEY_NUM1, KEY_NUM2, KEY_NUM3, KEY_NUM4 = 48, 49, 50, 51, 52
    KEY_NUM5, KEY_NUM6, KEY_NUM7, KEY_NUM8, KEY_NUM9 = 53, 54, 55, 56, 57
    KEY_STAR, KEY_POUND = 42, 35

    def __new__(cls, *_: object, **__: object) -> Self:
        """Set `_device` here, because a game may define `__init__` without calling ours."""
        canvas = super().__new__(cls)
        canvas._device = current()
        return canvas

    _device: Device

    def getWidth(self) -> int:
        """The screen's width in pixels."""
        return self._device.profile.screen[0]

    def getHeight(self) -> int:
        """The screen's height in pixels."""
        return self._device.profile.screen[1]

    def getKeyName(self, keyCode: int) -> str:
        """The key's name in input logs. Raises IllegalArgumentException for an unknown code."""
        for name, code in self._device.profile.key_codes.items():
            if code == keyCode:
                return name
        raise IllegalArgumentException(f"this phone has no key with code {keyCode}")

    def getGameAction(self, keyCode: int) -> int:
        """The game action of a key, such as UP or FIRE, or 0 if it has none.

        Raises IllegalArgumentException if this phone has no key with that code.
        """
        return self._device.profile.actions.get(Canvas.getKeyName(self, keyCode), 0)

    def getKeyCode(self, gameAction: int) -> int:
        """The code of a key with that game action. Raises IllegalArgumentException if none has."""
        profile = self._device.profile
        for name, code in profile.key_codes.items():
            if profile.actions.get(name) == gameAction:
                return code
        raise IllegalArgumentException(f"{gameAction} is not a game action")

    def isDoubleBuffered(self) -> bool:
        """Always True: a frame is shown only once it is finished."""
        return True

    def hasPointerEvents(self) -> bool:
        """Always True: `pointerPressed` and `pointerReleased` work on every phone."""
        return True

    def hasPointerMotionEvents(self) -> bool:
        """Always True: `pointerDragged` works on every phone."""
        return True

    def hasRepeatEvents(self) -> bool:
        """Always False: a key that is held does not repeat."""
        return False

    def setFullScreenMode(self, mode: bool) -> None:
        """Does nothing: the canvas always covers the whole screen."""

    def repaint(self, *region: int) -> None:
        """Does nothing: `paint` is called on every frame."""

    def serviceRepaints(self) -> None:
        """Does nothing: `paint` is called on every frame."""

    def paint(self, g: Graphics) -> None:
        """Override this to draw the screen with `g`."""

    def isShown(self) -> bool:
        """True, unless the game has been suspended or has been told to quit."""
        return self._device.keypad.is_active

    def showNotify(self) -> None:
        """Called after `start`, and whenever the game is resumed."""

    def hideNotify(self) -> None:
        """Called when the game is suspended or told to quit. `tick` and `paint` then stop."""

    def keyPressed(self, keyCode: int) -> None:
        """Called when a key goes down. Codes differ between phones: see `getGameAction`."""

    def keyReleased(self, keyCode: int) -> None:
        """Called when a key comes up."""

    def pointerPressed(self, x: int, y: int) -> None:
        """Called when the screen is touched at the pixel (x, y)."""

    def pointerDragged(self, x: int, y: int) -> None:
        """Called when a touch moves to the pixel (x, y)."""

    def pointerReleased(self, x: int, y: int) -> None:
        """Called when a touch ends at the pixel (x, y)."""


def device_of(canvas: Canvas) -> Device:
    """The phone that the canvas was made on."""
    return canvas._device
