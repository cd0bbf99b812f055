"""javax.microedition.lcdui.Graphics: checks the arguments, then queues a command or calls a kernel.

Packing a command is also its type check: `struct` takes whole numbers only.
"""

import struct
from collections.abc import Sequence

import numpy as np

from midp.errors import IllegalArgumentException, NullPointerException
from midp.kernels.masks import Box
from midp.lcdui.arguments import argb_array, array_span, java_int, java_ints
from midp.lcdui.font import Char, as_text, chars_of, composed, substring_of
from midp.lcdui.graphics_state import GraphicsState
from midp.lcdui.raster import draw, shapes
from midp.lcdui.raster.draw import FILL, LINE
from midp.lcdui.raster.surface import QUEUE_LIMIT, TRANSPOSE, Picture, Surface, check_transform

pack_place = struct.Struct("2i").pack  # one word; it refuses what is not a Java int
_pack_text = struct.Struct("4q").pack
_pack_fill = struct.Struct("6q").pack
_pack_line = struct.Struct("7q").pack

HCENTER, VCENTER, LEFT, RIGHT, TOP, BOTTOM, BASELINE = 1, 2, 4, 8, 16, 32, 64


def _anchors(middle: int) -> dict[int, tuple[int, int]]:
    """For each legal anchor, how many halves of the width and the height lie before the point."""
    across, down = {LEFT: 0, HCENTER: 1, RIGHT: 2}, {TOP: 0, middle: 1, BOTTOM: 2}
    return {0: (0, 0)} | {h | v: (across[h], down[v]) for h in across for v in down}


_IMAGE_ANCHORS, _TEXT_ANCHORS = _anchors(VCENTER), _anchors(BASELINE)


def _bad_anchor(anchor: int, middle: str) -> Exception:
    return IllegalArgumentException(
        f"anchor {anchor!r} is not 0, or one of LEFT, HCENTER and RIGHT "
        f"combined with one of TOP, {middle} and BOTTOM"
    )


def check_image(image: object) -> None:
    if not isinstance(image, Picture):
        if image is None:
            raise NullPointerException("the image is None")
        raise TypeError(f"need an Image, not {type(image).__name__}")


class Graphics(GraphicsState):
    """Draws on a mutable Image or on the screen. Get one from `Image.getGraphics` or `paint`."""

    __slots__ = ()

    HCENTER, VCENTER, LEFT, RIGHT = HCENTER, VCENTER, LEFT, RIGHT
    TOP, BOTTOM, BASELINE = TOP, BOTTOM, BASELINE

    def fillRect(self, x: int, y: int, width: int, height: int) -> None:
        try:
            command = _pack_fill(FILL, self._colour, x, y, width, height)
        except struct.error:
            command = _pack_fill(FILL, self._colour, *java_ints(x, y, width, height))
        queue = self._surface.queue
        queue += self._pen, command
        if len(queue) > QUEUE_LIMIT:
            self._surface.flush()

    def drawLine(self, x1: int, y1: int, x2: int, y2: int) -> None:
        try:
            command = _pack_line(LINE, self._colour, x1, y1, x2, y2, self._stroke)
        except struct.error:
            command = _pack_line(LINE, self._colour, *java_ints(x1, y1, x2, y2), self._stroke)
        queue = self._surface.queue
        queue += self._pen, command
        if len(queue) > QUEUE_LIMIT:
            self._surface.flush()

    def drawRect(self, x: int, y: int, width: int, height: int) -> None:
        """An outline covers one pixel more each way than the same `fillRect`."""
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
        self._rounded(java_ints(x, y, width, height, arcWidth, arcHeight), shapes.WHOLE, True)

    def fillRoundRect(
        self, x: int, y: int, width: int, height: int, arcWidth: int, arcHeight: int
    ) -> None:
        self._rounded(java_ints(x, y, width, height, arcWidth, arcHeight), shapes.WHOLE, False)

    def drawArc(
        self, x: int, y: int, width: int, height: int, startAngle: int, arcAngle: int
    ) -> None:
        part = shapes.sector(*java_ints(startAngle, arcAngle))
        self._rounded(java_ints(x, y, width, height, width, height), part, True)

    def fillArc(
        self, x: int, y: int, width: int, height: int, startAngle: int, arcAngle: int
    ) -> None:
        part = shapes.sector(*java_ints(startAngle, arcAngle))
        self._rounded(java_ints(x, y, width, height, width, height), part, False)

    def _rounded(self, shape: tuple[int, ...], part: shapes.Sector, outline: bool) -> None:
        x, y, width, height, arc_width, arc_height = shape
        if width < 0 or height < 0 or part[4] == 0:
            return
        x, y, dotted = x + self._x, y + self._y, self._stroke if outline else 0
        box = x, y, x + width + outline, y + height + outline
        arc = min(abs(arc_width), width) + outline, min(abs(arc_height), height) + outline
        shapes.rounded(*self._target(), box, arc, part, outline, np.uint32(self._colour), dotted)

    def fillTriangle(self, x1: int, y1: int, x2: int, y2: int, x3: int, y3: int) -> None:
        x1, y1, x2, y2, x3, y3 = java_ints(x1, y1, x2, y2, x3, y3)
        x, y = self._x, self._y
        corners = x1 + x, y1 + y, x2 + x, y2 + y, x3 + x, y3 + y
        shapes.triangle(*self._target(), corners, np.uint32(self._colour))

    def _target(self) -> tuple[draw.Pixels, int, Box]:
        """The first arguments of a kernel that draws at once."""
        return self._surface.canvas().ravel(), self._image._width, self._clip

    def drawString(self, text: str, x: int, y: int, anchor: int) -> None:
        text, font = composed(text), self._font or self.getFont()
        x, y = java_ints(x, y)
        if anchor not in _TEXT_ANCHORS:
            raise _bad_anchor(anchor, "BASELINE")
        across, down = _TEXT_ANCHORS[anchor]
        if across:
            x -= sum(map(font._advance, text)) * across // 2
        y -= (0, font._baseline, font._height)[down]
        glyphs = b"".join(map(font._address, text))
        queue = self._surface.queue
        queue += self._pen, font._operation, _pack_text(self._colour, x, y, len(text)), glyphs
        if len(queue) > QUEUE_LIMIT or len(text) > 200:
            self._surface.flush()

    def drawSubstring(
        self, text: str, offset: int, length: int, x: int, y: int, anchor: int
    ) -> None:
        self.drawString(substring_of(text, offset, length), x, y, anchor)

    def drawChar(self, character: Char, x: int, y: int, anchor: int) -> None:
        self.drawString(as_text([character]), x, y, anchor)

    def drawChars(
        self, data: Sequence[Char], offset: int, length: int, x: int, y: int, anchor: int
    ) -> None:
        self.drawString(chars_of(data, offset, length), x, y, anchor)

    def drawImage(self, img: Picture, x: int, y: int, anchor: int) -> None:
        if not isinstance(img, Picture):
            check_image(img)
        source, queue = img._surface.whole, self._surface.queue
        if source and (anchor == TOP | LEFT or anchor == 0) and len(queue) < QUEUE_LIMIT:
            try:
                queue += self._pen, source, pack_place(x, y)
                return
            except struct.error:
                pass
        self._blit(img._surface, (0, 0, img._width, img._height), 0, x, y, anchor)

    def drawRegion(
        self,
        src: Picture,
        x_src: int,
        y_src: int,
        width: int,
        height: int,
        transform: int,
        x_dest: int,
        y_dest: int,
        anchor: int,
    ) -> None:
        check_image(src)
        if src._surface is self._surface:
            raise IllegalArgumentException("an image cannot be drawn on itself: use copyArea")
        x, y, width, height, transform = java_ints(x_src, y_src, width, height, transform)
        check_transform(transform)
        src._check_region((x, y, width, height))
        self._blit(src._surface, (x, y, width, height), transform, x_dest, y_dest, anchor)

    def copyArea(
        self, x_src: int, y_src: int, width: int, height: int, x_dest: int, y_dest: int, anchor: int
    ) -> None:
        x, y, width, height = java_ints(x_src, y_src, width, height)
        region = x + self._x, y + self._y, width, height
        self._image._check_region(region)
        self._blit(self._surface, region, 0, x_dest, y_dest, anchor)

    def _blit(
        self, surface: Surface, region: Box, transform: int, x: int, y: int, anchor: int
    ) -> None:
        if anchor:
            if anchor not in _IMAGE_ANCHORS:
                raise _bad_anchor(anchor, "VCENTER")
            across, down = _IMAGE_ANCHORS[anchor]
            if across or down:
                turned = 1 if transform & TRANSPOSE else 0
                x = java_int(x) - region[2 + turned] * across // 2
                y = java_int(y) - region[3 - turned] * down // 2
        try:
            place = pack_place(x, y)
        except struct.error:
            place = pack_place(*java_ints(x, y))
        if surface is self._surface:  # copy first, so that overlapping areas do not smear
            left, top, width, height = region
            copy = surface.pixels()[top : top + height, left : left + width].copy()
            surface, region = Surface(copy, True, surface.alphas), (0, 0, width, height)
        queue = self._surface.queue
        queue += self._pen, surface.source(region, transform), place
        if surface.mutable or len(queue) > QUEUE_LIMIT:  # a mutable source may change next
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
        if rgbData is None:
            raise NullPointerException("rgbData is None")
        offset, scan, x, y, width, height = java_ints(offset, scanlength, x, y, width, height)
        if width <= 0 or height <= 0:
            return
        span = array_span(rgbData, offset, scan, width, height)
        box = x + self._x, y + self._y, x + self._x + width, y + self._y + height
        alphas = draw.BLENDED if processAlpha else draw.OPAQUE
        source = argb_array(rgbData[span])
        if not processAlpha:
            source |= 0xFF00_0000
        draw.blit(*self._target(), box, source, (offset - span.start, 1, scan), alphas)
