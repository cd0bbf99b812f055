"""A contact sheet: one PNG with a grid of frames from a whole run."""

import math
from typing import BinaryIO

import numpy as np

from midp.export.png import encode_png
from midp.lcdui import Font, Graphics
from midp.lcdui.image import blank_image, surface_of
from midp.lcdui.raster.draw import Pixels

MAX_SHEET_FRAMES = 64
_GAP, _CAPTION_HEIGHT = 4, 12
_BACKGROUND, _TEXT_COLOUR = 0xFF20_2028, 0xC8_C8D0


class ContactSheetWriter:
    """Evenly spaced frames, the first and last among them, each above its frame number.

    `count` is how many frames are expected, and `every` is the step between their numbers.
    """

    def __init__(self, file: BinaryIO, count: int, every: int) -> None:
        self._file, self._every, self._count, self._seen = file, every, count, 0
        steps = max(min(count, MAX_SHEET_FRAMES) - 1, 1)
        self._wanted = {step * (count - 1) // steps for step in range(steps + 1)}
        self._kept: dict[int, Pixels] = {}
        self._fallback: dict[int, Pixels] = {}
        """Every `_stride`th frame so far. If the run ends early, the sheet shows these."""
        self._stride = 1

    def add(self, pixels: Pixels) -> None:
        index, self._seen, self._last = self._seen, self._seen + 1, pixels.copy()
        if index in self._wanted:
            self._kept[index] = self._last
        if index % self._stride == 0:
            self._fallback[index] = self._last
            if len(self._fallback) == MAX_SHEET_FRAMES:
                self._fallback = dict(list(self._fallback.items())[::2])
                self._stride *= 2

    def finish(self) -> None:
        if self._seen < self._count:
            self._kept = self._fallback | {self._seen - 1: self._last}
        first = self._kept[0]
        self._file.write(encode_png(first if len(self._kept) == 1 else self._grid(*first.shape), 6))

    def _grid(self, height: int, width: int) -> Pixels:
        columns = math.isqrt(len(self._kept) - 1) + 1
        rows = -(-len(self._kept) // columns)
        step_x, step_y = width + _GAP, height + _CAPTION_HEIGHT + _GAP
        sheet = np.full((rows * step_y + _GAP, columns * step_x + _GAP), _BACKGROUND, np.uint32)
        for cell, (index, pixels) in enumerate(self._kept.items()):
            x, y = _GAP + cell % columns * step_x, _GAP + cell // columns * step_y
            sheet[y : y + height, x : x + width] = pixels
            caption = _caption(index * self._every, width)
            sheet[y + height : y + height + _CAPTION_HEIGHT, x : x + width] = caption
        return sheet


def _caption(number: int, width: int) -> Pixels:
    image = blank_image(width, _CAPTION_HEIGHT, _BACKGROUND)
    g = image.getGraphics()
    g.setColor(_TEXT_COLOUR)
    g.setFont(Font.getFont(Font.FACE_SYSTEM, Font.STYLE_PLAIN, Font.SIZE_SMALL))
    g.drawString(str(number), width // 2, 1, Graphics.TOP | Graphics.HCENTER)
    return surface_of(image).pixels()
