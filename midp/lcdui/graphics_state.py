"""The state of a Graphics: its target, origin, clip, colour, font and stroke."""

from __future__ import annotations

import struct
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from midp.errors import IllegalArgumentException
from midp.kernels.masks import Bounds
from midp.lcdui.arguments import expect, java_int, java_ints
from midp.lcdui.font import Font
from midp.lcdui.raster import framebuffer
from midp.phone import current

if TYPE_CHECKING:
    from midp.lcdui.image import Image

G = TypeVar("G", bound="GraphicsState")

_pack_header = struct.Struct("6q").pack


class GraphicsState:
    """The base of Graphics, with the methods that draw nothing.

    `_header` is the origin and the clip, packed as the start of a queued command.
    """

    __slots__ = "_clip", "_colour", "_font", "_header", "_image", "_stroke", "_surface", "_x", "_y"

    _x: int
    _y: int
    _clip: Bounds
    _header: bytes

    SOLID, DOTTED = 0, 1

    def __init__(self, image: Image) -> None:
        self._image, self._surface = image, image._surface
        self._colour = 0xFF00_0000
        self._font: Font | None = None
        self._stroke = self.SOLID
        set_origin_and_clip(self, 0, 0, (0, 0, image._width, image._height))

    def _clip_within(self, limit: Bounds, x: int, y: int, width: int, height: int) -> None:
        x, y, width, height = java_ints(x, y, width, height)
        left, top = x + self._x, y + self._y
        right, bottom = left + width, top + height
        # min and max would cost four times as much, and games set the clip for each sprite.
        low_x, low_y, high_x, high_y = limit
        left = low_x if left < low_x else high_x if left > high_x else left
        top = low_y if top < low_y else high_y if top > high_y else top
        right = left if right < left else high_x if right > high_x else right
        bottom = top if bottom < top else high_y if bottom > high_y else bottom
        set_origin_and_clip(self, self._x, self._y, (left, top, right, bottom))

    def translate(self, x: int, y: int) -> None:
        """Move the origin by (x, y), from where it is now.

        Later coordinates are measured from the new origin. The clip keeps its place on the image.
        """
        x, y = java_ints(x, y)
        x, y = java_ints(self._x + x, self._y + y)
        set_origin_and_clip(self, x, y, self._clip)

    def getTranslateX(self) -> int:
        """The origin's x, in pixels from the image's left edge."""
        return self._x

    def getTranslateY(self) -> int:
        """The origin's y, in pixels from the image's top edge."""
        return self._y

    def setClip(self, x: int, y: int, width: int, height: int) -> None:
        """Replace the clip with this rectangle: nothing is drawn outside it from then on.

        (x, y) is measured from the current origin. The new clip may be larger than the old one, but
        is cut to the image's edges. With a width or height of 0 or less, nothing is drawn at all.
        """
        self._clip_within((0, 0, self._image._width, self._image._height), x, y, width, height)

    def clipRect(self, x: int, y: int, width: int, height: int) -> None:
        """Shrink the clip to the part of it that lies inside this rectangle."""
        self._clip_within(self._clip, x, y, width, height)

    def getClipX(self) -> int:
        """The clip's left edge, measured from the current origin."""
        return java_int(self._clip[0] - self._x)

    def getClipY(self) -> int:
        """The clip's top edge, measured from the current origin."""
        return java_int(self._clip[1] - self._y)

    def getClipWidth(self) -> int:
        """The clip's width in pixels."""
        return self._clip[2] - self._clip[0]

    def getClipHeight(self) -> int:
        """The clip's height in pixels."""
        return self._clip[3] - self._clip[1]

    def setColor(self, rgb: int, green: int | None = None, blue: int | None = None) -> None:
        """Set the colour of shapes and text: `setColor(0xRRGGBB)` or `setColor(red, green, blue)`.

        The first form ignores the top byte, so the colour is always opaque. The second raises
        IllegalArgumentException unless each value is from 0 to 255.
        """
        if green is not None or blue is not None:
            red, green, blue = java_ints(rgb, green, blue)
            if not 0 <= red | green | blue <= 255:
                raise IllegalArgumentException(f"colours are 0 to 255, not {red, green, blue}")
            rgb = red << 16 | green << 8 | blue
        self._colour = (rgb if type(rgb) is int else java_int(rgb)) & 0xFF_FFFF | 0xFF00_0000

    def setGrayScale(self, value: int) -> None:
        """Set the colour to a grey, from 0 for black to 255 for white."""
        self.setColor(value, value, value)

    def getColor(self) -> int:
        """The current colour, as 0xRRGGBB."""
        return self._colour & 0xFF_FFFF

    def getRedComponent(self) -> int:
        """The red of the current colour, from 0 to 255."""
        return self._colour >> 16 & 255

    def getGreenComponent(self) -> int:
        """The green of the current colour, from 0 to 255."""
        return self._colour >> 8 & 255

    def getBlueComponent(self) -> int:
        """The blue of the current colour, from 0 to 255."""
        return self._colour & 255

    def getGrayScale(self) -> int:
        """The brightness of the current colour, from 0 to 255."""
        return framebuffer.luminance(self._colour)

    def getDisplayColor(self, color: int) -> int:
        """The 0xRRGGBB that this phone's display shows for `color`, given its colour depth."""
        pixel = np.array([java_int(color) & 0xFF_FFFF], np.uint32)
        return int(framebuffer.as_shown(pixel, current().profile.colour_bits)[0]) & 0xFF_FFFF

    def setStrokeStyle(self, style: int) -> None:
        """Draw lines and outlines SOLID, or DOTTED with every other pixel left out.

        Fills, text and images are not affected. Raises IllegalArgumentException for any other
        style.
        """
        style = java_int(style)
        if style not in (self.SOLID, self.DOTTED):
            raise IllegalArgumentException(f"the stroke style is SOLID or DOTTED, not {style}")
        self._stroke = style

    def getStrokeStyle(self) -> int:
        """SOLID or DOTTED."""
        return self._stroke

    def setFont(self, font: Font | None) -> None:
        """Set the font for text. None stands for the default font."""
        if font is not None:
            expect(font, Font, "font")
        self._font = font

    def getFont(self) -> Font:
        """The current font."""
        return self._font or Font.getDefaultFont()


STATE_SLOTS = {slot.removeprefix("_"): slot for slot in GraphicsState.__slots__}
"""The slots' names, for machine code that sets the state and queues commands itself."""


def target_of(g: GraphicsState) -> Image:
    """The image that `g` draws on."""
    return g._image


def origin_and_clip_of(g: GraphicsState) -> tuple[int, int, Bounds]:
    """The origin's x and y, and the clip. All are measured from the target's top left corner."""
    return g._x, g._y, g._clip


def set_origin_and_clip(g: GraphicsState, x: int, y: int, clip: Bounds) -> None:
    """The inverse of `origin_and_clip_of`. `clip` must lie inside the target: kernels trust it."""
    g._x, g._y, g._clip = x, y, clip
    g._header = _pack_header(x, y, *clip)


def copy_as(kind: type[G], g: GraphicsState) -> G:
    """A new Graphics of class `kind`, with the same target and state as `g`."""
    copy = kind(g._image)
    for name in GraphicsState.__slots__:
        setattr(copy, name, getattr(g, name))
    return copy
