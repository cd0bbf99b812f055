"""javax.microedition.lcdui.Canvas, as far as keys and size go."""

from typing import Self

from midp.errors import IllegalArgumentException
from midp.lcdui.graphics import Graphics
from midp.phone import Device, current, keys


class Canvas:
    """The whole screen. Override the methods that receive events; they do nothing here."""

    UP, DOWN, LEFT, RIGHT, FIRE = keys.UP, keys.DOWN, keys.LEFT, keys.RIGHT, keys.FIRE
    GAME_A, GAME_B, GAME_C, GAME_D = 9, 10, 11, 12
    KEY_NUM0, KEY_NUM1, KEY_NUM2, KEY_NUM3, KEY_NUM4 = 48, 49, 50, 51, 52
    KEY_NUM5, KEY_NUM6, KEY_NUM7, KEY_NUM8, KEY_NUM9 = 53, 54, 55, 56, 57
    KEY_STAR, KEY_POUND = 42, 35

    def __new__(cls, *_: object, **__: object) -> Self:
        # Here and not in __init__, which a game may write without calling ours.
        canvas = super().__new__(cls)
        canvas._device = current()
        return canvas

    _device: Device

    def getWidth(self) -> int:
        return self._device.profile.screen[0]

    def getHeight(self) -> int:
        return self._device.profile.screen[1]

    def getKeyName(self, keyCode: int) -> str:
        """The key's name in input logs."""
        for name, code in self._device.profile.key_codes.items():
            if code == keyCode:
                return name
        raise IllegalArgumentException(f"this phone has no key with code {keyCode}")

    def getGameAction(self, keyCode: int) -> int:
        return self._device.profile.actions.get(Canvas.getKeyName(self, keyCode), 0)

    def getKeyCode(self, gameAction: int) -> int:
        profile = self._device.profile
        for name, code in profile.key_codes.items():
            if profile.actions.get(name) == gameAction:
                return code
        raise IllegalArgumentException(f"{gameAction} is not a game action")

    def isDoubleBuffered(self) -> bool:
        return True

    def hasPointerEvents(self) -> bool:
        return True

    def hasPointerMotionEvents(self) -> bool:
        return True

    def hasRepeatEvents(self) -> bool:
        return False

    def setFullScreenMode(self, mode: bool) -> None:
        """The canvas is the whole screen either way."""

    def repaint(self, *region: int) -> None:
        """Every frame is painted anyway."""

    def serviceRepaints(self) -> None:
        """Every frame is painted anyway."""

    def paint(self, g: Graphics) -> None:
        pass

    def isShown(self) -> bool:
        return True

    def showNotify(self) -> None:
        """Called once, after `start`. The canvas is never hidden or resized."""

    def keyPressed(self, keyCode: int) -> None:
        pass

    def keyReleased(self, keyCode: int) -> None:
        pass

    def pointerPressed(self, x: int, y: int) -> None:
        pass

    def pointerDragged(self, x: int, y: int) -> None:
        pass

    def pointerReleased(self, x: int, y: int) -> None:
        pass


def device_of(canvas: Canvas) -> Device:
    """The phone that the canvas was made on."""
    return canvas._device
