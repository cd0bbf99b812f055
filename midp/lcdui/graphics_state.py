"""The half of Graphics that draws nothing: origin, clip, colour, font and stroke."""

from __future__ import annotations

import struct
from typing import TYPE_CHECKING, TypeVar, cast

import numpy as np

from midp.errors import IllegalArgumentException
from midp.kernels.masks import Bounds
from midp.lcdui.arguments import expect, java_int, java_ints
from midp.lcdui.font import Font
from midp.lcdui.raster import framebuffer
from midp.lcdui.raster.surface import Picture
from midp.phone import current

if TYPE_CHECKING:
    from midp.lcdui.image import Image

G = TypeVar("G", bound="GraphicsState")

_pack_pen = struct.Struct("6q").pack


class GraphicsState:
    __slots__ = ("_clip", "_colour", "_font", "_image", "_pen", "_stroke", "_surface", "_x", "_y")

    _x: int
    _y: int
    _clip: Bounds
    _pen: bytes

    SOLID, DOTTED = 0, 1

    def __init__(self, image: Picture) -> None:
        self._image, self._surface = image, image._surface
        self._colour = 0xFF00_0000
        self._font: Font | None = None
        self._stroke = self.SOLID
        set_origin_and_clip(self, 0, 0, (0, 0, image._width, image._height))

    def _place(self, x: int, y: int, clip: Bounds) -> None:
        set_origin_and_clip(self, x, y, clip)

    def _clip_within(self, limit: Bounds, x: int, y: int, width: int, height: int) -> None:
        x, y, width, height = java_ints(x, y, width, height)
        left, top = x + self._x, y + self._y
        right, bottom = left + width, top + height
        # Comparisons, because min and max cost four times as much and games clip for each sprite.
        low_x, low_y, high_x, high_y = limit
        left = low_x if left < low_x else high_x if left > high_x else left
        top = low_y if top < low_y else high_y if top > high_y else top
        right = left if right < left else high_x if right > high_x else right
        bottom = top if bottom < top else high_y if bottom > high_y else bottom
        set_origin_and_clip(self, self._x, self._y, (left, top, right, bottom))

    def translate(self, x: int, y: int) -> None:
        x, y = java_ints(x, y)
        x, y = java_ints(self._x + x, self._y + y)
        set_origin_and_clip(self, x, y, self._clip)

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


def target_of(g: GraphicsState) -> Image:
    """The image that `g` draws on."""
    return cast("Image", g._image)


def origin_and_clip_of(g: GraphicsState) -> tuple[int, int, Bounds]:
    """The origin's x and y, and the clip. All are measured from the target's top left corner."""
    return g._x, g._y, g._clip


def set_origin_and_clip(g: GraphicsState, x: int, y: int, clip: Bounds) -> None:
    """The inverse of `origin_and_clip_of`. `clip` must lie inside the target: kernels trust it."""
    g._x, g._y, g._clip = x, y, clip
    g._pen = _pack_pen(x, y, *clip)


def copy_as(kind: type[G], g: GraphicsState) -> G:
    """A new Graphics of class `kind`, with the same target and state as `g`."""
    copy = kind(g._image)
    for name in GraphicsState.__slots__:
        setattr(copy, name, getattr(g, name))
    return copy
