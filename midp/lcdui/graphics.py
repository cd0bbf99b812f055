"""javax.microedition.lcdui.Graphics.

Each method checks its arguments, then either queues a command on the target's Surface or calls a
kernel at once. Packing a command also checks the types, since `struct` accepts only integers.
"""

import struct
from collections.abc import Sequence

import numpy as np

from midp.errors import IllegalArgumentException, NullPointerException
from midp.kernels.masks import Bounds, Rect
from midp.lcdui.arguments import argb_array, array_span, java_int, java_ints
from midp.lcdui.font import Char, as_text, chars_of, composed, substring_of
from midp.lcdui.graphics_state import GraphicsState
from midp.lcdui.raster import draw
from midp.lcdui.raster.draw import FILL, LINE
from midp.lcdui.raster.shapes import FULL_CIRCLE, Sector, round_rect, sector_of, triangle
from midp.lcdui.raster.surface import QUEUE_LIMIT, TRANSPOSE, BaseImage, Surface, check_transform

pack_position = struct.Struct("2i").pack
"""Packs x and y into one word. Raises `struct.error` unless both are 32-bit integers."""
_pack_text = struct.Struct("4q").pack
_pack_fill = struct.Struct("6q").pack
_pack_line = struct.Struct("7q").pack

LONGEST_QUEUED_TEXT = 200  # A longer text is drawn at once, so that the queue stays small.
HCENTER, VCENTER, LEFT, RIGHT, TOP, BOTTOM, BASELINE = 1, 2, 4, 8, 16, 32, 64


def _anchors(middle: int) -> dict[int, tuple[int, int]]:
    """For each valid anchor, the anchor point's offset in halves of the width and of the height."""
    across, down = {LEFT: 0, HCENTER: 1, RIGHT: 2}, {TOP: 0, middle: 1, BOTTOM: 2}
    return {0: (0, 0)} | {h | v: (across[h], down[v]) for h in across for v in down}


_IMAGE_ANCHORS, _TEXT_ANCHORS = _anchors(VCENTER), _anchors(BASELINE)


def _bad_anchor(anchor: int, middle: str) -> Exception:
    return IllegalArgumentException(
        f"anchor {anchor!r} is not 0, or one of LEFT, HCENTER and RIGHT "
        f"combined with one of TOP, {middle} and BOTTOM"
    )


def _not_an_image(value: object) -> Exception:
    if value is None:
        return NullPointerException("the image is None")
    return TypeError(f"need an Image, not {type(value).__name__}")


class Graphics(GraphicsState):
    """Draws on a mutable Image or on the screen. Get one from `Image.getGraphics` or in `paint`.

    Coordinates and sizes are whole numbers of pixels, with x to the right and y down; a float or
    fixed-point number is a TypeError. Coordinates are measured from an origin that `translate`
    moves, and nothing is drawn outside the clip, which `setClip` sets. A new Graphics has its
    origin at the top left, the whole image as its clip, black as its colour, the SOLID stroke and
    the default font.

    An `anchor` says which point of an image or a text is placed at (x, y). Combine one horizontal
    and one vertical constant, as in `Graphics.HCENTER | Graphics.BOTTOM`, or give 0 for the top
    left. Any other value raises IllegalArgumentException.

    | Drawing | Horizontal | Vertical |
    |---|---|---|
    | An image | LEFT, HCENTER, RIGHT | TOP, VCENTER, BOTTOM |
    | Text | LEFT, HCENTER, RIGHT | TOP, BASELINE, BOTTOM |

    None in place of an image, a text or an array raises NullPointerException.
    """

    __slots__ = ()

    HCENTER, VCENTER, LEFT, RIGHT = HCENTER, VCENTER, LEFT, RIGHT
    TOP, BOTTOM, BASELINE = TOP, BOTTOM, BASELINE

    def fillRect(self, x: int, y: int, width: int, height: int) -> None:
        """Fill `width` by `height` pixels from (x, y). A size of 0 or less fills nothing."""
        try:
            command = _pack_fill(FILL, self._colour, x, y, width, height)
        except struct.error:
            command = _pack_fill(FILL, self._colour, *java_ints(x, y, width, height))
        queue = self._surface.queue
        queue += self._header, command
        if len(queue) > QUEUE_LIMIT:
            self._surface.flush()

    def drawLine(self, x1: int, y1: int, x2: int, y2: int) -> None:
        """Draw a line one pixel wide from (x1, y1) to (x2, y2), including both ends."""
        try:
            command = _pack_line(LINE, self._colour, x1, y1, x2, y2, self._stroke)
        except struct.error:
            command = _pack_line(LINE, self._colour, *java_ints(x1, y1, x2, y2), self._stroke)
        queue = self._surface.queue
        queue += self._header, command
        if len(queue) > QUEUE_LIMIT:
            self._surface.flush()

    def drawRect(self, x: int, y: int, width: int, height: int) -> None:
        """Outline the rectangle with the corners (x, y) and (x + width, y + height).

        That is one pixel wider and taller than the same `fillRect`. A negative size draws nothing.
        """
        x, y, width, height = java_ints(x, y, width, height)
        right, bottom = x + width, y + height
        if right > 0x7FFF_FFFF or bottom > 0x7FFF_FFFF:  # the far corner is not an int
            self.drawRoundRect(x, y, width, height, 0, 0)
        elif width >= 0 and height >= 0:
            self.drawLine(x, y, right, y)
            self.drawLine(x, bottom, right, bottom)
            self.drawLine(x, y, x, bottom)
            self.drawLine(right, y, right, bottom)

    def drawRoundRect(
        self, x: int, y: int, width: int, height: int, arcWidth: int, arcHeight: int
    ) -> None:
        """Like `drawRect`, with each corner a quarter of an `arcWidth` by `arcHeight` ellipse."""
        self._round_rect(java_ints(x, y, width, height, arcWidth, arcHeight), FULL_CIRCLE, True)

    def fillRoundRect(
        self, x: int, y: int, width: int, height: int, arcWidth: int, arcHeight: int
    ) -> None:
        """Like `fillRect`, with each corner a quarter of an `arcWidth` by `arcHeight` ellipse."""
        self._round_rect(java_ints(x, y, width, height, arcWidth, arcHeight), FULL_CIRCLE, False)

    def drawArc(
        self, x: int, y: int, width: int, height: int, startAngle: int, arcAngle: int
    ) -> None:
        """Draw part of the ellipse that fits in the same `drawRect`.

        The arc begins at `startAngle` and runs for `arcAngle`. Angles are in degrees: 0 is three
        o'clock, and positive is anticlockwise. They stretch with the rectangle, so 45 always points
        at its top right corner. An `arcAngle` of 360 draws the whole ellipse.
        """
        sector = sector_of(*java_ints(startAngle, arcAngle))
        self._round_rect(java_ints(x, y, width, height, width, height), sector, True)

    def fillArc(
        self, x: int, y: int, width: int, height: int, startAngle: int, arcAngle: int
    ) -> None:
        """Fill a pie slice of the ellipse that fits the rectangle, with angles as in `drawArc`."""
        sector = sector_of(*java_ints(startAngle, arcAngle))
        self._round_rect(java_ints(x, y, width, height, width, height), sector, False)

    def _round_rect(self, shape: tuple[int, ...], sector: Sector, outline: bool) -> None:
        x, y, width, height, arc_width, arc_height = shape
        if width < 0 or height < 0 or sector[4] == 0:
            return
        x, y, dotted = x + self._x, y + self._y, self._stroke if outline else 0
        area = x, y, x + width + outline, y + height + outline
        arc = min(abs(arc_width), width) + outline, min(abs(arc_height), height) + outline
        round_rect(*self._target(), area, arc, sector, outline, np.uint32(self._colour), dotted)

    def fillTriangle(self, x1: int, y1: int, x2: int, y2: int, x3: int, y3: int) -> None:
        """Fill the triangle with these corners, including the lines between them."""
        x1, y1, x2, y2, x3, y3 = java_ints(x1, y1, x2, y2, x3, y3)
        x, y = self._x, self._y
        corners = x1 + x, y1 + y, x2 + x, y2 + y, x3 + x, y3 + y
        triangle(*self._target(), corners, np.uint32(self._colour))

    def _target(self) -> tuple[draw.Pixels, int, Bounds]:
        """The pixels, stride and clip, for a kernel that is called at once instead of queued."""
        return self._surface.writable_pixels().ravel(), self._image._width, self._clip

    def drawString(self, text: str, x: int, y: int, anchor: int) -> None:
        """Draw one line of text in the current font and colour, with its anchor point at (x, y).

        A newline does not start another line. A character that the font lacks is drawn as a box.
        """
        text, font = composed(text), self._font or self.getFont()
        x, y = java_ints(x, y)
        if anchor not in _TEXT_ANCHORS:
            raise _bad_anchor(anchor, "BASELINE")
        across, down = _TEXT_ANCHORS[anchor]
        if across:
            x -= sum(map(font._advance, text)) * across // 2
        y -= (0, font._baseline, font._height)[down]
        glyphs = b"".join(map(font._glyph_address, text))
        queue = self._surface.queue
        queue += self._header, font._opcode, _pack_text(self._colour, x, y, len(text)), glyphs
        if len(queue) > QUEUE_LIMIT or len(text) > LONGEST_QUEUED_TEXT:
            self._surface.flush()

    def drawSubstring(
        self, text: str, offset: int, length: int, x: int, y: int, anchor: int
    ) -> None:
        """Like `drawString`, for the `length` characters that start at `offset`.

        Raises StringIndexOutOfBoundsException if they are not all in the text.
        """
        self.drawString(substring_of(text, offset, length), x, y, anchor)

    def drawChar(self, character: Char, x: int, y: int, anchor: int) -> None:
        """Like `drawString`, for one character, given as a string or as its code."""
        self.drawString(as_text([character]), x, y, anchor)

    def drawChars(
        self, data: Sequence[Char], offset: int, length: int, x: int, y: int, anchor: int
    ) -> None:
        """Like `drawString`, for `length` characters or codes of `data`, starting at `offset`.

        Raises ArrayIndexOutOfBoundsException if they are not all in `data`.
        """
        self.drawString(chars_of(data, offset, length), x, y, anchor)

    def drawImage(self, img: BaseImage, x: int, y: int, anchor: int) -> None:
        """Draw a whole image with its anchor point at (x, y).

        Transparent pixels are skipped, and translucent ones are blended with what is under them.
        """
        if not isinstance(img, BaseImage):
            raise _not_an_image(img)
        command, queue = img._surface.full_blit, self._surface.queue
        if command and (anchor == TOP | LEFT or anchor == 0) and len(queue) < QUEUE_LIMIT:
            try:
                queue += self._header, command, pack_position(x, y)
                return
            except struct.error:
                pass
        self._blit(img._surface, img._surface.rect, 0, x, y, anchor)

    def drawRegion(
        self,
        src: BaseImage,
        x_src: int,
        y_src: int,
        width: int,
        height: int,
        transform: int,
        x_dest: int,
        y_dest: int,
        anchor: int,
    ) -> None:
        """Draw a rectangle of `src`, flipped or rotated, with its anchor point at (x_dest, y_dest).

        The rectangle is `width` by `height` pixels, from (x_src, y_src) in `src`. `transform` is
        one of the TRANS_ constants of [Sprite](#sprite). The anchor applies to the result of the
        transform, so a quarter turn swaps the width and the height first.

        Raises IllegalArgumentException if the rectangle is not inside `src`, if the transform is
        not valid, or if `src` is the image being drawn on; use `copyArea` for that.
        """
        if not isinstance(src, BaseImage):
            raise _not_an_image(src)
        if src._surface is self._surface:
            raise IllegalArgumentException("an image cannot be drawn on itself: use copyArea")
        x, y, width, height, transform = java_ints(x_src, y_src, width, height, transform)
        check_transform(transform)
        src._check_region((x, y, width, height))
        self._blit(src._surface, (x, y, width, height), transform, x_dest, y_dest, anchor)

    def copyArea(
        self, x_src: int, y_src: int, width: int, height: int, x_dest: int, y_dest: int, anchor: int
    ) -> None:
        """Copy a rectangle of the image being drawn on, with its anchor point at (x_dest, y_dest).

        Both positions are measured from the current origin, and the two areas may overlap. The clip
        limits only the destination. Raises IllegalArgumentException if the source rectangle is not
        inside the image.
        """
        x, y, width, height = java_ints(x_src, y_src, width, height)
        region = x + self._x, y + self._y, width, height
        self._image._check_region(region)
        self._blit(self._surface, region, 0, x_dest, y_dest, anchor)

    def _blit(
        self, surface: Surface, region: Rect, transform: int, x: int, y: int, anchor: int
    ) -> None:
        """Queue a blit. The caller has checked the region and the transform."""
        if anchor:
            if anchor not in _IMAGE_ANCHORS:
                raise _bad_anchor(anchor, "VCENTER")
            across, down = _IMAGE_ANCHORS[anchor]
            if across or down:
                swapped = 1 if transform & TRANSPOSE else 0
                x = java_int(x) - region[2 + swapped] * across // 2
                y = java_int(y) - region[3 - swapped] * down // 2
        try:
            position = pack_position(x, y)
        except struct.error:
            position = pack_position(*java_ints(x, y))
        if surface is self._surface:  # copy first, so that overlapping areas do not smear
            surface = Surface(surface.view(region).copy(), True, surface.alpha_mode)
            region = surface.rect
        queue = self._surface.queue
        queue += self._header, surface.blit_command(region, transform), position
        if surface.mutable or len(queue) > QUEUE_LIMIT:  # a mutable source could change later
            surface.flush()
            self._surface.flush()

    def drawRGB(
        self,
        rgbData: Sequence[int],
        offset: int,
        scanlength: int,
        x: int,
        y: int,
        width: int,
        height: int,
        processAlpha: bool,
    ) -> None:
        """Draw `width` by `height` pixels from a flat array of 0xAARRGGBB, starting at (x, y).

        The top row starts at `rgbData[offset]`, and each further row `scanlength` elements later;
        `scanlength` may be 0 or negative. If `processAlpha` is false, every pixel is opaque.
        Raises ArrayIndexOutOfBoundsException if a pixel lies outside the array.
        """
        if rgbData is None:
            raise NullPointerException("rgbData is None")
        offset, scan, x, y, width, height = java_ints(offset, scanlength, x, y, width, height)
        if width <= 0 or height <= 0:
            return
        span = array_span(rgbData, offset, scan, width, height)
        area = x + self._x, y + self._y, x + self._x + width, y + self._y + height
        alpha_mode = draw.BLENDED if processAlpha else draw.OPAQUE
        source = argb_array(rgbData[span], processAlpha)
        draw.blit(*self._target(), area, source, (offset - span.start, 1, scan), alpha_mode)
