"""Both runs and their difference, side by side."""

from contextlib import ExitStack
from pathlib import Path

import numpy as np

from midp.comparison.differences import Differences, Moment
from midp.comparison.result import CompareResult
from midp.export import open_output
from midp.lcdui import Font, Graphics
from midp.lcdui.image import blank_image
from midp.lcdui.raster.draw import Pixels

MARK = 0xFFFF_2D95
_GAP, _CAPTION, _PAPER, _INK = 4, 14, 0xFF20_2028, 0xE8_E8F0


def difference(ours: Pixels, theirs: Pixels) -> Pixels:
    """Differing pixels in pink, over the second picture in dim greys."""
    grey = (theirs >> 8 & 0xC0) // 3 + 16  # from the top bits of green
    return np.where(ours == theirs, grey * 0x01_0101 | 0xFF00_0000, MARK).astype(np.uint32)


def _caption(text: str, width: int) -> Pixels:
    image = blank_image(width, _CAPTION, _PAPER)
    g = image.getGraphics()
    g.setColor(_INK)
    g.setFont(Font.getFont(Font.FACE_SYSTEM, Font.STYLE_PLAIN, Font.SIZE_SMALL))
    g.drawString(text, 0, 2, Graphics.TOP | Graphics.LEFT)
    return image._surface.pixels()


class Film:
    def __init__(
        self, path: Path, found: Differences, stack: ExitStack, length: int, scale: int, every: int
    ) -> None:
        self._runs, self._every = (found.ours, found.theirs), every
        device = found.theirs.runner.device
        self._width, height = device.profile.screen
        size = 3 * self._width + 4 * _GAP, _CAPTION + height + _GAP
        self._write = stack.enter_context(open_output(path, size, length, device.fps, scale, every))
        self._canvas = np.full(size[::-1], _PAPER, np.uint32)
        for column, run in enumerate(self._runs):
            self._put(column, 0, _caption(run.numbers.name, self._width))

    def _put(self, column: int, top: int, pixels: Pixels) -> None:
        left = _GAP + column * (self._width + _GAP)
        self._canvas[top : top + len(pixels), left : left + self._width] = pixels

    def add(self, moment: Moment) -> None:
        if moment.frame % self._every:
            return
        ours, theirs = (run.runner.picture for run in self._runs)
        for column, pixels in enumerate((ours, theirs, difference(ours, theirs))):
            self._put(column, _CAPTION, pixels)
        count = f"{np.count_nonzero(ours != theirs)} px" if moment.pixel else "same"
        self._put(2, 0, _caption(f"frame {moment.frame}: {count}", self._width))
        self._write(moment.frame, self._canvas)

    def finish(self, result: CompareResult) -> None:
        """The file is closed with the others. A crash in the first frame leaves empty panels."""
        if not result.frames:
            self._write(0, self._canvas)
