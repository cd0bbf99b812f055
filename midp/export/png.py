"""PNG and animated PNG. Most frames have few colours, and a palette makes those small and fast."""

import struct
import zlib
from typing import BinaryIO

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

from midp.kernels.jit import kernel
from midp.kernels.masks import Bounds
from midp.lcdui.raster.draw import Pixels
from midp.lcdui.raster.framebuffer import to_rgb
from midp.util.ownership import SIGNATURE
from midp.util.png_chunks import MAGIC, chunk

Bytes = NDArray[np.uint8]


@kernel
def _build_palette(pixels: Pixels, rows: Bytes, palette: Pixels) -> int:
    """Fill `palette` with the colours, and `rows`, from column 1, with each pixel's index.

    Returns the number of colours, or 0 if there are more than 256.
    """
    colours, indices = np.zeros(1024, np.uint32), np.zeros(1024, np.uint8)  # open addressing
    count = 0
    for y in range(pixels.shape[0]):
        for x in range(pixels.shape[1]):
            colour = pixels[y, x]
            slot = np.uint32(colour * np.uint32(0x9E37_79B1)) >> np.uint32(22)
            while colours[slot] != colour:
                if colours[slot] == 0:  # an empty slot, since no opaque colour is 0
                    if count == 256:
                        return 0
                    colours[slot], indices[slot], palette[count] = colour, count, colour
                    count += 1
                else:
                    slot = (slot + np.uint32(1)) & np.uint32(1023)
            rows[y, x + 1] = indices[slot]
    return count


def to_indexed(pixels: Pixels) -> tuple[Bytes, bytes] | None:
    """PNG rows (a 0, then each pixel's index) and an RGB palette; None if over 256 colours."""
    rows = np.zeros((pixels.shape[0], pixels.shape[1] + 1), np.uint8)
    palette = np.zeros(256, np.uint32)
    count = _build_palette(np.ascontiguousarray(pixels), rows, palette)
    return (rows, to_rgb(palette[:count]).tobytes()) if count else None


def _deflate(rows: Bytes, level: int) -> bytes:
    """Level 1 uses ISA-L, which is four times as fast as zlib at that level, and no larger."""
    return isal_zlib.compress(rows.data, 1) if level == 1 else zlib.compress(rows.data, level)


def _true_colour(pixels: Pixels, level: int) -> bytes:
    rows = np.zeros((pixels.shape[0], pixels.shape[1] * 3 + 1), np.uint8)
    rows[:, 1:] = to_rgb(pixels).reshape(pixels.shape[0], -1)
    return _deflate(rows, level)


def _file_header(width: int, height: int, colour_type: int) -> bytes:
    """The start of a file, with the signature that marks it as midp's output."""
    header = struct.pack(">2I5B", width, height, 8, colour_type, 0, 0, 0)
    return MAGIC + chunk(b"IHDR", header) + chunk(b"tEXt", b"Software\0" + SIGNATURE)


def encode_png(pixels: Pixels, level: int = 1) -> bytes:
    """A PNG file of opaque ARGB pixels. `level` is zlib's: 1 is fastest, and 9 is smallest."""
    height, width = pixels.shape
    if found := to_indexed(pixels):
        body = _file_header(width, height, 3) + chunk(b"PLTE", found[1])
        body += chunk(b"IDAT", _deflate(found[0], level))
    else:
        body = _file_header(width, height, 2) + chunk(b"IDAT", _true_colour(pixels, level))
    return body + chunk(b"IEND", b"")


def changed_bounds(before: Pixels | None, after: Pixels) -> Bounds:
    """The bounds of the pixels that differ. If none does, the top left pixel."""
    if before is None:
        return 0, 0, after.shape[1], after.shape[0]
    differs = before != after
    rows, columns = np.flatnonzero(differs.any(axis=1)), np.flatnonzero(differs.any(axis=0))
    if not rows.size:
        return 0, 0, 1, 1
    return int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1


class ApngWriter:
    """Each frame lasts `every / fps` seconds, and holds only the rectangle that changed."""

    def __init__(self, file: BinaryIO, fps: int, every: int) -> None:
        self._file, self._delay = file, (min(every, 0xFFFF), fps)
        self._previous: Pixels | None = None
        self._frames = self._sequence = self._actl_offset = 0

    def _sequenced_chunk(self, kind: bytes, body: bytes) -> bytes:
        self._sequence += 1
        return chunk(kind, struct.pack(">I", self._sequence - 1) + body)

    def add(self, pixels: Pixels) -> None:
        left, top, right, bottom = changed_bounds(self._previous, pixels)
        width, height = right - left, bottom - top
        if not self._frames:
            self._actl_offset = self._file.write(_file_header(width, height, 2))
            self._file.write(chunk(b"acTL", bytes(8)))
        data = _true_colour(pixels[top:bottom, left:right], 3)
        control = struct.pack(">4I2H2B", width, height, left, top, *self._delay, 0, 0)
        frame = self._sequenced_chunk(b"fcTL", control)
        frame += self._sequenced_chunk(b"fdAT", data) if self._frames else chunk(b"IDAT", data)
        self._file.write(frame)
        self._previous, self._frames = pixels.copy(), self._frames + 1

    def finish(self) -> None:
        self._file.write(chunk(b"IEND", b""))
        self._file.seek(self._actl_offset)
        self._file.write(chunk(b"acTL", struct.pack(">2I", self._frames, 0)))
