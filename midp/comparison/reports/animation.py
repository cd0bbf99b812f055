"""The animated report: both runs and their difference, side by side."""

from contextlib import ExitStack
from pathlib import Path

import numpy as np

from midp.comparison.differences import Comparison, FrameDiff
from midp.comparison.result import CompareResult
from midp.export import open_output
from midp.lcdui import Font, Graphics
from midp.lcdui.image import blank_image, surface_of
from midp.lcdui.raster.draw import Pixels
from midp.util.text import visible

_GAP, _CAPTION_HEIGHT = 4, 14
_BACKGROUND, _TEXT_COLOUR, _PINK = 0xFF20_2028, 0xE8_E8F0, 0xFFFF_2D95


def diff_picture(subject: Pixels, reference: Pixels) -> Pixels:
    """The pixels that differ in pink, over the reference's picture in dim greys."""
    grey = (reference >> 8 & 0xC0) // 3 + 16  # from the top bits of green
    return np.where(subject == reference, grey * 0x01_0101 | 0xFF00_0000, _PINK).astype(np.uint32)


def _fitted(text: str, font: Font, width: int) -> str:
    """The text, less its middle if it is too wide: two labels often differ only at one end."""
    fitted, kept = text, len(text) // 2
    while kept and font.stringWidth(fitted) > width:
        fitted, kept = f"{text[:kept]}..{text[-kept:]}", kept - 1
    return fitted


class AnimationReport:
    """Three captioned panels. The file is completed when `stack` closes."""

    def __init__(
        self,
        path: Path,
        comparison: Comparison,
        stack: ExitStack,
        length: int,
        scale: int,
        every: int,
    ) -> None:
        self._comparison, self._every = comparison, every
        device = comparison.reference.runner.device
        self._width, height = comparison.screen
        size = 3 * self._width + 4 * _GAP, _CAPTION_HEIGHT + height + _GAP
        self._write = stack.enter_context(open_output(path, size, length, device.fps, scale, every))
        self._canvas = np.full(size[::-1], _BACKGROUND, np.uint32)
        for column, run in enumerate(comparison.runs):
            self._set_caption(column, visible(run.label))

    def _paste(self, column: int, top: int, pixels: Pixels) -> None:
        left = _GAP + column * (self._width + _GAP)
        self._canvas[top : top + len(pixels), left : left + self._width] = pixels

    def _set_caption(self, column: int, text: str) -> None:
        image = blank_image(self._width, _CAPTION_HEIGHT, _BACKGROUND)
        g = image.getGraphics()
        g.setColor(_TEXT_COLOUR)
        font = Font.getFont(Font.FACE_SYSTEM, Font.STYLE_PLAIN, Font.SIZE_SMALL)
        g.setFont(font)
        g.drawString(_fitted(text, font, self._width), 0, 2, Graphics.TOP | Graphics.LEFT)
        self._paste(column, 0, surface_of(image).pixels())

    def add(self, diff: FrameDiff) -> None:
        if diff.frame % self._every:
            return
        subject, reference = self._comparison.pictures()
        for column, pixels in enumerate((subject, reference, diff_picture(subject, reference))):
            self._paste(column, _CAPTION_HEIGHT, pixels)
        count = f"{np.count_nonzero(subject != reference)} px" if diff.pixel else "same"
        self._set_caption(2, f"frame {diff.frame}: {count}")
        self._write(diff.frame, self._canvas)

    def finish(self, result: CompareResult) -> None:
        """If no frame was completed, as after an early crash, write one with empty panels."""
        if not result.frames:
            self._write(0, self._canvas)
