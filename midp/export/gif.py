"""Animated GIF, a frame at a time. Pillow does the compression."""

import struct
from collections.abc import Sequence
from typing import BinaryIO

import numpy as np
import PIL.GifImagePlugin
import PIL.Image

from midp.export.png import changed_bounds, to_indexed
from midp.lcdui.raster.draw import Pixels
from midp.lcdui.raster.framebuffer import to_rgb
from midp.util.ownership import SIGNATURE

_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
_COMMENT = b"!\xfe" + bytes([len(SIGNATURE)]) + SIGNATURE + b"\0"


class GifWriter:
    """Each frame has its own palette, and holds only the rectangle that changed.

    The ARGB colours in `reserved` stay exact even in a frame that has too many for its palette.
    """

    def __init__(self, file: BinaryIO, fps: int, every: int, reserved: Sequence[int] = ()) -> None:
        self._file, self._fps, self._every = file, fps, every
        self._reserved = np.array(reserved, np.uint32)
        self._previous: Pixels | None = None
        self._frames = 0

    def _elapsed_cs(self, frames: int) -> int:
        """The time after that many frames, rounded to GIF's hundredths of a second.

        Each delay is the difference of two such times, so rounding errors do not accumulate.
        """
        return (200 * frames * self._every + self._fps) // (2 * self._fps)

    def _quantised(self, pixels: Pixels) -> PIL.Image.Image:
        image = PIL.Image.fromarray(to_rgb(pixels)).quantize(256 - len(self._reserved))
        if len(self._reserved):
            indices, palette = np.array(image), bytes(image.getpalette() or ())
            for index, colour in enumerate(self._reserved, len(palette) // 3):
                indices[pixels == colour] = index
            image = PIL.Image.fromarray(indices)
            image.putpalette(palette + to_rgb(self._reserved).tobytes())
        return image

    def add(self, pixels: Pixels) -> None:
        left, top, right, bottom = changed_bounds(self._previous, pixels)
        if not self._frames:
            screen = struct.pack("<2H3B", right, bottom, 0x70, 0, 0)
            self._file.write(b"GIF89a" + screen + _LOOP_FOR_EVER + _COMMENT)
        part = pixels[top:bottom, left:right]
        if found := to_indexed(part):
            image = PIL.Image.fromarray(found[0][:, 1:])
            image.putpalette(found[1])
        else:
            image = self._quantised(part)
        delay = min(self._elapsed_cs(self._frames + 1) - self._elapsed_cs(self._frames), 0xFFFF)
        blocks = PIL.GifImagePlugin.getdata(
            image, (left, top), duration=10 * delay, disposal=1, include_color_table=True
        )
        self._file.write(b"".join(blocks))
        self._previous, self._frames = pixels.copy(), self._frames + 1

    def finish(self) -> None:
        self._file.write(b";")
