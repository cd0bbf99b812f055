"""Image2D: the pixels of textures, sprites, backgrounds and off-screen targets."""

from typing import Any, Self

import numpy as np

from midp import lcdui
from midp.errors import IllegalStateException
from midp.lcdui.image import surface_of
from midp.lcdui.raster.draw import BLENDED, Pixels
from midp.lcdui.raster.surface import Surface
from midp.m3g.members import check_length, getter, one_of, require
from midp.m3g.object3d import Object3D
from midp.m3g.work import Step, count

Bytes = Any
"""A Java byte[], or any other buffer."""

_OPAQUE, _WHITE = np.uint32(0xFF00_0000), np.uint32(0xFF_FFFF)
_PALETTE_ENTRIES = 256


class Image2D(Object3D):
    """Every format is held as ARGB, with the channels that it lacks at 255."""

    __slots__ = ("_is_mipmapped", "_mipmaps", "format", "height", "surface", "width")

    ALPHA, LUMINANCE, LUMINANCE_ALPHA, RGB, RGBA = range(96, 101)

    def __init__(self, format: int, *source: Any) -> None:
        """`source` is an lcdui Image, or a width and a height, then any pixels and any palette."""
        self.format = one_of(format, BYTES_PER_PIXEL, "an image format")
        image = source[0] if len(source) == 1 else None
        width, height, *arrays = (image.getWidth(), image.getHeight()) if image else source
        require(width > 0 and height > 0, f"an image cannot be {width}x{height}")
        self.width: int = width
        self.height: int = height
        size = width * height * (1 if len(arrays) == 2 else BYTES_PER_PIXEL[format])
        if arrays:
            check_length(arrays[0], size)
        super().__init__(size)
        count(Step.BYTE, size)
        if image:
            pixels = _converted(image, format)
        elif len(arrays) == 2:
            pixels = _palette(arrays[1], format)[np.frombuffer(arrays[0], np.uint8, size)]
        elif arrays:
            pixels = _unpacked(arrays[0], format, width * height)
        else:
            pixels = np.full(width * height, _OPAQUE | _WHITE)
        self.surface = Surface(pixels.reshape(height, width), not (image or arrays), BLENDED)
        self._forget_mipmaps()

    getFormat, getWidth, getHeight = getter("format"), getter("width"), getter("height")

    def isMutable(self) -> bool:
        return self.surface.mutable

    def set(self, x: int, y: int, width: int, height: int, data: Bytes) -> None:
        if not self.surface.mutable:
            raise IllegalStateException("the image is immutable")
        fits = 0 <= x < x + width <= self.width and 0 <= y < y + height <= self.height
        require(fits, f"the area {width}x{height} at ({x}, {y}) is not inside the image")
        size = width * height * BYTES_PER_PIXEL[self.format]
        check_length(data, size)
        count(Step.BYTE, size)
        area = _unpacked(data, self.format, width * height).reshape(height, width)
        self.writable_pixels()[y : y + height, x : x + width] = area

    def writable_pixels(self) -> Pixels:
        self._forget_mipmaps()
        return self.surface.writable_pixels()

    def _forget_mipmaps(self) -> None:
        self._mipmaps: Pixels | None = None
        self._is_mipmapped = False  # whether the phone would have them, which a state keeps

    def mipmaps(self) -> Pixels:
        """All its levels in one flat array. Its sides must be powers of two.

        Each level has half the room of the one before, so level k starts at 2n - (2n >> k).
        """
        level, size = self.surface.pixels(), self.width * self.height
        if not self._is_mipmapped:
            count(Step.BYTE, level.nbytes)
            self._is_mipmapped = True
        if self._mipmaps is None:
            self._mipmaps = np.zeros(2 * size, np.uint32)
            for k in range(max(self.width, self.height).bit_length()):
                level = _halved(level) if k else level
                self._mipmaps[2 * size - (2 * size >> k) :][: level.size] = level.ravel()
        return self._mipmaps

    def duplicate(self) -> Self:
        twin = super().duplicate()
        if self.surface.mutable:
            twin.surface = Surface(self.surface.pixels().copy(), True, BLENDED)
        return twin

    def __getstate__(self) -> Any:
        _, slots = super().__getstate__()  # type: ignore[misc]
        return None, slots | {"_mipmaps": None}  # type: ignore[has-type]


BYTES_PER_PIXEL = {
    Image2D.ALPHA: 1,
    Image2D.LUMINANCE: 1,
    Image2D.LUMINANCE_ALPHA: 2,
    Image2D.RGB: 3,
    Image2D.RGBA: 4,
}
WITH_ALPHA = (Image2D.ALPHA, Image2D.LUMINANCE_ALPHA, Image2D.RGBA)


def _unpacked(data: Bytes, format: int, pixels: int) -> Pixels:
    size = BYTES_PER_PIXEL[format]
    channels = (
        np.frombuffer(data, np.uint8, pixels * size).reshape(pixels, size).T.astype(np.uint32)
    )
    if format == Image2D.ALPHA:
        return channels[0] << 24 | _WHITE  # type: ignore[no-any-return]
    alpha = channels[-1] << 24 if format in WITH_ALPHA else _OPAQUE
    red, green, blue = channels[:3] if size >= 3 else [channels[0]] * 3
    return alpha | red << 16 | green << 8 | blue  # type: ignore[no-any-return]


def _palette(data: Bytes, format: int) -> Pixels:
    """The entries that it lacks are black."""
    size = BYTES_PER_PIXEL[format]
    full = _PALETTE_ENTRIES * size
    require(len(data) >= full or len(data) % size == 0, "the palette ends inside an entry")
    return _unpacked(bytes(data[:full]).ljust(full, b"\0"), format, _PALETTE_ENTRIES)


def _converted(image: lcdui.Image, format: int) -> Pixels:
    """M3G takes a mutable MIDP image as RGB, and an immutable one as RGBA."""
    pixels = surface_of(image).pixels()
    colour = pixels & _WHITE
    alpha = _OPAQUE if image.isMutable() or format not in WITH_ALPHA else pixels & _OPAQUE
    if format in (Image2D.RGB, Image2D.RGBA):
        return alpha | colour
    grey = ((colour >> 16) + (colour >> 8 & 255) + (colour & 255)) // 3
    if format == Image2D.ALPHA:
        return (grey << 24 if image.isMutable() else pixels & _OPAQUE) | _WHITE
    return alpha | grey * np.uint32(0x01_0101)  # type: ignore[no-any-return]


def _halved(level: Pixels) -> Pixels:
    """The next mipmap level, by a 2x2 box filter."""
    height, width = level.shape
    channels = level.view(np.uint8).reshape(height, width, 4).astype(np.uint16)
    rows = channels[::2] + channels[1::2] if height > 1 else 2 * channels
    sums = rows[:, ::2] + rows[:, 1::2] if width > 1 else 2 * rows
    return (sums + 2 >> 2).astype(np.uint8).view(np.uint32)[:, :, 0]
