"""One picture of a whole run."""

import math
from typing import BinaryIO

import numpy as np

from midp.export.png import encode_png
from midp.lcdui import Font, Graphics
from midp.lcdui.image import blank_image
from midp.lcdui.raster.draw import Pixels

MOST_FRAMES = 64
_GAP, _CAPTION, _PAPER, _INK = 4, 12, 0xFF20_2028, 0xC8_C8D0


class SheetWriter:
    """Evenly spaced frames, the first and last among them, each over its number."""

    def __init__(self, file: BinaryIO, count: int, every: int) -> None:
        self._file, self._every, self._count, self._seen = file, every, count, 0
        steps = max(min(count, MOST_FRAMES) - 1, 1)
        self._wanted = {step * (count - 1) // steps for step in range(steps + 1)}
        self._kept: dict[int, Pixels] = {}
        # In case the run ends early: every `_stride`th frame so far, and the last.
        self._so_far: dict[int, Pixels] = {}
        self._stride = 1

    def add(self, pixels: Pixels) -> None:
        index, self._seen, self._last = self._seen, self._seen + 1, pixels.copy()
        if index in self._wanted:
            self._kept[index] = self._last
        if index % self._stride == 0:
            self._so_far[index] = self._last
            if len(self._so_far) == MOST_FRAMES:
                self._so_far = dict(list(self._so_far.items())[::2])
                self._stride *= 2

    def finish(self) -> None:
        if self._seen < self._count:
            self._kept = self._so_far | {self._seen - 1: self._last}
        first = self._kept[0]
        self._file.write(encode_png(first if len(self._kept) == 1 else self._grid(*first.shape), 6))

    def _grid(self, height: int, width: int) -> Pixels:
        columns = math.isqrt(len(self._kept) - 1) + 1
        rows = -(-len(self._kept) // columns)
        across, down = width + _GAP, height + _CAPTION + _GAP
        sheet = np.full((rows * down + _GAP, columns * across + _GAP), _PAPER, np.uint32)
        for place, (index, pixels) in enumerate(self._kept.items()):
            x, y = _GAP + place % columns * across, _GAP + place // columns * down
            sheet[y : y + height, x : x + width] = pixels
            caption = _caption(index * self._every, width)
            sheet[y + height : y + height + _CAPTION, x : x + width] = caption
        return sheet


def _caption(number: int, width: int) -> Pixels:
    image = blank_image(width, _CAPTION, _PAPER)
    g = image.getGraphics()
    g.setColor(_INK)
    g.setFont(Font.getFont(Font.FACE_SYSTEM, Font.STYLE_PLAIN, Font.SIZE_SMALL))
    g.drawString(str(number), width // 2, 1, Graphics.TOP | Graphics.HCENTER)
    return image._surface.pixels()
