"""The half of Graphics that draws nothing: origin, clip, colour, font and stroke."""

import struct

import numpy as np

from midp.errors import IllegalArgumentException
from midp.kernels.masks import Box
from midp.lcdui.arguments import expect, java_int, java_ints
from midp.lcdui.font import Font
from midp.lcdui.raster import framebuffer
from midp.lcdui.raster.surface import Picture
from midp.phone import current

_pack_pen = struct.Struct("6q").pack


class GraphicsState:
    __slots__ = ("_clip", "_colour", "_font", "_image", "_pen", "_stroke", "_surface", "_x", "_y")

    SOLID, DOTTED = 0, 1

    def __init__(self, image: Picture) -> None:
        self._image, self._surface = image, image._surface
        self._reset()

    def _reset(self) -> None:
        self._colour = 0xFF00_0000
        self._font: Font | None = None
        self._stroke = self.SOLID
        self._place(0, 0, (0, 0, self._image._width, self._image._height))

    def _place(self, x: int, y: int, clip: Box) -> None:
        """Set the origin and the clip: left, top, right and bottom, inside the image."""
        self._x, self._y, self._clip = x, y, clip
        self._pen = _pack_pen(x, y, *clip)

    def _clip_within(self, limit: Box, x: int, y: int, width: int, height: int) -> None:
        x, y, width, height = java_ints(x, y, width, height)
        left, top = x + self._x, y + self._y
        right, bottom = left + width, top + height
        # Comparisons, because min and max cost four times as much and games clip for each sprite.
        low_x, low_y, high_x, high_y = limit
        left = low_x if left < low_x else high_x if left > high_x else left
        top = low_y if top < low_y else high_y if top > high_y else top
        right = left if right < left else high_x if right > high_x else right
        bottom = top if bottom < top else high_y if bottom > high_y else bottom
        self._place(self._x, self._y, (left, top, right, bottom))

    def translate(self, x: int, y: int) -> None:
        x, y = java_ints(x, y)
        x, y = java_ints(self._x + x, self._y + y)
        self._place(x, y, self._clip)

    def getTranslateX(self) -> int:
        return self._x

    def getTranslateY(self) -> int:
        return self._y

    def setClip(self, x: int, y: int, width: int, height: int) -> None:
        self._clip_within((0, 0, self._image._width, self._image._height), x, y, width, height)

    def clipRect(self, x: int, y: int, width: int, height: int) -> None:
        self._clip_within(self._clip, x, y, width, height)

    def getClipX(self) -> int:
        return java_int(self._clip[0] - self._x)

    def getClipY(self) -> int:
        return java_int(self._clip[1] - self._y)

    def getClipWidth(self) -> int:
        return self._clip[2] - self._clip[0]

    def getClipHeight(self) -> int:
        return self._clip[3] - self._clip[1]

    def setColor(self, rgb: int, green: int | None = None, blue: int | None = None) -> None:
        """(0xRRGGBB), whose top byte is ignored, or (red, green, blue), each 0 to 255."""
        if green is not None or blue is not None:
            red, green, blue = java_ints(rgb, green, blue)
            if not 0 <= red | green | blue <= 255:
                raise IllegalArgumentException(f"colours are 0 to 255, not {red, green, blue}")
            rgb = red << 16 | green << 8 | blue
        self._colour = (rgb if type(rgb) is int else java_int(rgb)) & 0xFF_FFFF | 0xFF00_0000

    def setGrayScale(self, value: int) -> None:
        self.setColor(value, value, value)

    def getColor(self) -> int:
        return self._colour & 0xFF_FFFF

    def getRedComponent(self) -> int:
        return self._colour >> 16 & 255

    def getGreenComponent(self) -> int:
        return self._colour >> 8 & 255

    def getBlueComponent(self) -> int:
        return self._colour & 255

    def getGrayScale(self) -> int:
        return framebuffer.luminance(self._colour)

    def getDisplayColor(self, color: int) -> int:
        pixel = np.array([java_int(color) & 0xFF_FFFF], np.uint32)
        return int(framebuffer.as_shown(pixel, current().profile.colour_bits)[0]) & 0xFF_FFFF

    def setStrokeStyle(self, style: int) -> None:
        style = java_int(style)
        if style not in (self.SOLID, self.DOTTED):
            raise IllegalArgumentException(f"the stroke style is SOLID or DOTTED, not {style}")
        self._stroke = style

    def getStrokeStyle(self) -> int:
        return self._stroke

    def setFont(self, font: Font | None) -> None:
        if font is not None:
            expect(font, Font, "font")
        self._font = font

    def getFont(self) -> Font:
        return self._font or Font.getDefaultFont()
