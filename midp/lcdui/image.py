"""javax.microedition.lcdui.Image."""

from __future__ import annotations

import array
import os
from collections.abc import MutableSequence, Sequence
from typing import Any

import numpy as np

from midp.errors import (
    ArrayIndexOutOfBoundsException,
    IllegalArgumentException,
    IllegalStateException,
    IOException,
    NullPointerException,
    OutOfMemoryError,
)
from midp.lcdui.arguments import argb_array, array_span, expect, java_ints
from midp.lcdui.graphics import Graphics
from midp.lcdui.raster.draw import OPAQUE, Pixels
from midp.lcdui.raster.surface import BaseImage, Surface, check_transform
from midp.phone import current
from midp.phone.device import read_resource
from midp.phone.heap import Charge

MAX_PIXELS = 4096 * 4096
_FORMS = (
    "(width, height); (name) of a resource, or a Path; (stream); (data, offset, length); "
    "(image); (image, x, y, width, height, transform)."
)


class Image(BaseImage):
    """A rectangle of pixels. Make one with `createImage` or `createRGBImage`.

    A mutable image can be drawn on through `getGraphics`. An immutable one never changes, and may
    have transparent pixels. An image counts against the phone's heap for as long as the game can
    reach it. Making one raises OutOfMemoryError if it does not fit, or has over 16,777,216 pixels.
    """

    __slots__ = ("__weakref__", "_charge")

    def __init__(self, sheet: Surface, charge: Charge | None) -> None:
        # `sheet` is the Surface. The name is a released one, so it stays.
        expect(sheet, Surface, "an Image comes from Image.createImage; its first argument")
        self._surface, self._charge = sheet, charge
        self._height, self._width = sheet.pixels().shape

    @staticmethod
    def createImage(source: Any, *more: Any) -> Image:
        """Make an image, in one of MIDP's six ways. Only the first gives a mutable one.

        - `createImage(width, height)`: a white image.
        - `createImage(name)`: from a file in the game's folder, such as "/tiles.png", or from any
          file if `name` is a Path.
        - `createImage(stream)`: from a binary file object.
        - `createImage(data, offset, length)`: from part of some bytes. `createImage(data)` takes
          them all.
        - `createImage(image)`: a copy.
        - `createImage(image, x, y, width, height, transform)`: a copy of a rectangle, flipped or
          rotated by one of the TRANS_ constants of [Sprite](#sprite).

        Files may be PNG, JPEG, GIF or BMP. One that is missing or cannot be decoded raises
        IOException. Bad `data`, a size below 1, and a rectangle that is not inside the image raise
        IllegalArgumentException.
        """
        if source is None:
            raise NullPointerException("createImage's source is None")
        if isinstance(source, Image) and len(more) in (0, 5):
            return source._copy(*more)
        if len(more) == 1:
            return blank_image(*java_ints(source, *more))
        if len(more) == 2 or isinstance(source, bytes | bytearray):
            offset, length = java_ints(*more) or (0, len(source))
            if length < 0:
                raise ArrayIndexOutOfBoundsException(f"length {length} is negative")
            span = source[array_span(source, offset, 0, length, 1)]
            data = bytes(byte & 255 for byte in span) if isinstance(span, list) else bytes(span)
            return _decode_image(data, "the image data", IllegalArgumentException)
        if not more and isinstance(source, str):
            return _decode_image(read_resource(current(), source), source, IOException)
        if not more and isinstance(source, os.PathLike):
            try:
                with open(source, "rb") as file:
                    data = file.read()
            except OSError as error:
                raise IOException(f"cannot read {os.fspath(source)}: {error.strerror}") from None
            return _decode_image(data, os.fspath(source), IOException)
        if not more and hasattr(source, "read"):
            return _decode_image(source.read(), "the stream", IOException)
        raise TypeError(f"no form of createImage takes these arguments. {_FORMS}")

    @staticmethod
    def createRGBImage(rgb: Sequence[int], width: int, height: int, processAlpha: bool) -> Image:
        """Make an immutable image from a flat array of 0xAARRGGBB, row after row.

        If `processAlpha` is false, every pixel is opaque. Raises IllegalArgumentException for a
        size below 1, and ArrayIndexOutOfBoundsException if the array is too short.
        """
        if rgb is None:
            raise NullPointerException("rgb is None")
        width, height = java_ints(width, height)
        _check_size(width, height)
        span = array_span(rgb, 0, width, width, height)
        charge = _charge_heap(width, height)
        pixels = argb_array(rgb[span], processAlpha).reshape(height, width)
        return Image(Surface(pixels, False), charge)

    def getWidth(self) -> int:
        """The width in pixels."""
        return self._width

    def getHeight(self) -> int:
        """The height in pixels."""
        return self._height

    def isMutable(self) -> bool:
        """Whether the image can be drawn on."""
        return self._surface.mutable

    def getGraphics(self) -> Graphics:
        """A new Graphics that draws on this image. Raises IllegalStateException if immutable."""
        if not self._surface.mutable:
            raise IllegalStateException("only an image from createImage(width, height) is mutable")
        return Graphics(self)

    def getRGB(
        self,
        rgbData: MutableSequence[int],
        offset: int,
        scanlength: int,
        x: int,
        y: int,
        width: int,
        height: int,
    ) -> None:
        """Store a rectangle's pixels in the list or array `rgbData`, as signed 32-bit 0xAARRGGBB.

        The top row goes at `offset`, and each further row `scanlength` elements later; `scanlength`
        may be negative. Raises IllegalArgumentException if the rectangle is not inside the image or
        the rows would overlap, and ArrayIndexOutOfBoundsException if the pixels do not fit in
        `rgbData`.
        """
        if rgbData is None:
            raise NullPointerException("rgbData is None")
        offset, scan, x, y, width, height = java_ints(offset, scanlength, x, y, width, height)
        self._check_region((x, y, max(width, 0), max(height, 0)))
        if abs(scan) < width:
            raise IllegalArgumentException(f"scanlength {scan} is less than the width, {width}")
        if width <= 0 or height <= 0:
            return
        array_span(rgbData, offset, scan, width, height)
        rows: Any = self._surface.pixels()[y : y + height, x : x + width].view(np.int32)
        for index, row in enumerate(rows.reshape(1, -1) if scan == width else rows):
            if isinstance(rgbData, array.array):
                row = array.array(rgbData.typecode, row.astype(rgbData.typecode).tobytes())
            elif not isinstance(rgbData, np.ndarray):
                row = row.tolist()
            start = offset + index * scan
            rgbData[start : start + len(row)] = row

    def _copy(self, *part: int) -> Image:
        x, y, width, height, transform = java_ints(*part) or (0, 0, self._width, self._height, 0)
        _check_size(width, height)
        self._check_region((x, y, width, height))
        check_transform(transform)
        if (width, height, transform) == (self._width, self._height, 0) and not self.isMutable():
            return self
        return image_of(self._surface.view((x, y, width, height), transform).copy(), mutable=False)


def _check_size(width: int, height: int) -> None:
    if width <= 0 or height <= 0:
        raise IllegalArgumentException(f"an image cannot be {width}x{height}")


def _charge_heap(width: int, height: int) -> Charge:
    """Charge the phone's heap for an image. Call it before allocating the pixels."""
    what = f"a {width}x{height} image"
    if width * height > MAX_PIXELS:
        raise OutOfMemoryError(f"{what} is over the limit of {MAX_PIXELS:,} pixels")
    device = current()
    return device.heap.charge(device.profile.image_bytes(width, height), what)


def surface_of(image: Image) -> Surface:
    """The pixels behind an image."""
    return image._surface


def as_mutable(image: Image) -> Image:
    """A mutable image that takes over the pixels and heap charge of one that is then discarded."""
    return Image(Surface(image._surface.pixels(), True), image._charge)


def image_of(pixels: Pixels, mutable: bool) -> Image:
    """An image that takes over a (height, width) array of ARGB."""
    return Image(Surface(pixels, mutable), _charge_heap(pixels.shape[1], pixels.shape[0]))


def blank_image(width: int, height: int, argb: int = 0xFFFF_FFFF) -> Image:
    """A mutable image of one colour. It is opaque in MIDP, but Nokia's API allows any alpha."""
    _check_size(width, height)
    charge = _charge_heap(width, height)
    pixels = np.full((height, width), argb & 0xFFFF_FFFF, np.uint32)
    return Image(Surface(pixels, True, OPAQUE if argb >> 24 & 255 == 255 else None), charge)


def _decode_image(data: bytes, name: str, failure: type[Exception]) -> Image:
    from midp.lcdui.decode import ImageFileError, decode  # Pillow is slow to import

    charges: list[Charge] = []
    try:
        pixels = decode(data, lambda width, height: charges.append(_charge_heap(width, height)))
    except ImageFileError as error:
        raise failure(f"cannot load {name}: {error}") from None
    return Image(Surface(pixels, False), charges[0])
