"""The pixels behind an Image, with the draws waiting for them and the masks made from them."""

import struct
from typing import Any

import numpy as np

from midp.errors import IllegalArgumentException
from midp.kernels.jit import address_of
from midp.kernels.masks import Box, Mask, make_mask
from midp.lcdui.raster import draw
from midp.lcdui.raster.draw import Pixels
from midp.phone import current

# Sprite's transforms are these three steps, in this order.
FLIP_Y, FLIP_X, TRANSPOSE = 1, 2, 4

QUEUE_LIMIT = 6000  # pieces of commands; more are drawn at once, to bound memory
# A game that keeps choosing new regions must not fill memory, so an image's caches go by its size.
CACHE_LIMIT = 8192
_LEAST_CACHED, _PIXELS_PER_CACHED = 64, 8
_LEAST_MASK_BYTES = 32 << 10

_pack_source = struct.Struct("9q").pack


class Piece(bytes):
    """Part of a queued command. It keeps alive what its addresses point at; a copy is empty."""

    owner: object

    def __reduce__(self) -> tuple[Any, ...]:
        return bytes, ()


def piece(data: bytes, owner: object) -> Piece:
    made = Piece(data)
    made.owner = owner
    return made


def check_transform(transform: int) -> None:
    if not 0 <= transform <= 7:
        raise IllegalArgumentException(f"{transform} is not one of Sprite's TRANS_ constants")


def transformed(pixels: Pixels, transform: int) -> Pixels:
    pixels = pixels[:: -1 if transform & FLIP_Y else 1, :: -1 if transform & FLIP_X else 1]
    return pixels.T if transform & TRANSPOSE else pixels


def transformed_box(box: Box, width: int, height: int, transform: int) -> Box:
    """Where an (x, y, width, height) of a frame lies once the frame is transformed."""
    x, y, w, h = box
    x = width - x - w if transform & FLIP_X else x
    y = height - y - h if transform & FLIP_Y else y
    return (y, x, h, w) if transform & TRANSPOSE else (x, y, w, h)


def alphas_of(pixels: Pixels) -> int:
    alpha = pixels >> 24
    if alpha.min() == 255:
        return draw.OPAQUE
    return draw.BLENDED if ((alpha > 0) & (alpha < 255)).any() else draw.KEYED


class Surface:
    """Owns a (height, width) array of ARGB. Read `pixels()`; write to `canvas()`."""

    __slots__ = (
        *("__weakref__", "_array", "_sources", "_mask_bytes", "_masks"),
        *("alphas", "layout", "mutable", "queue", "whole"),
    )

    def __init__(self, array: Pixels, mutable: bool, alphas: int | None = None) -> None:
        self._array = np.ascontiguousarray(array, np.uint32)
        self.layout = address_of(self._array), array.size, array.shape[1]
        self.mutable = mutable
        self.alphas = alphas_of(array) if alphas is None else alphas
        if mutable and self.alphas != draw.OPAQUE:
            self.alphas = draw.BLENDED  # drawing can bring in any alpha
        self.queue: list[bytes] = []
        self._sources: dict[tuple[Box, int], Piece] = {}
        self._masks: dict[tuple[Box, int, Box | None], Mask] = {}
        self._mask_bytes = 0  # at least what those take
        if mutable:
            current().mutable_surfaces.add(self)
        # Ready for drawImage, which is most games' commonest call.
        self.whole = None if mutable else self.source((0, 0, array.shape[1], array.shape[0]), 0)

    def __reduce__(self) -> tuple[Any, ...]:
        return Surface, (self.pixels().copy(), self.mutable, self.alphas)

    def flush(self) -> None:
        if self.queue:
            draw.run_queue(*self.layout, b"".join(self.queue))
            self.queue.clear()
            self._masks.clear()

    def pixels(self) -> Pixels:
        self.flush()
        return self._array

    def canvas(self) -> Pixels:
        self._masks.clear()
        return self.pixels()

    def source(self, region: Box, transform: int) -> Piece:
        """The middle of a BLIT command, for an (x, y, width, height) inside this surface."""
        found = self._sources.get((region, transform))
        if found is None:
            x, y, width, height = region
            address, size, stride = self.layout
            first, across, down = y * stride + x, 1, stride
            if transform & FLIP_X:
                first, across = first + width - 1, -1
            if transform & FLIP_Y:
                first, down = first + (height - 1) * stride, -stride
            if transform & TRANSPOSE:
                across, down, width, height = down, across, height, width
            words = draw.BLIT, address, size, first, across, down, self.alphas, width, height
            if len(self._sources) >= min(_LEAST_CACHED + size // _PIXELS_PER_CACHED, CACHE_LIMIT):
                self._sources.clear()
            found = self._sources[region, transform] = piece(_pack_source(*words), self._array)
        return found

    def mask(self, region: Box, transform: int = 0, within: Box | None = None) -> Mask:
        """The opaque pixels of a region, transformed; only those `within` a box of it, if given."""
        self.flush()
        found = self._masks.get((region, transform, within))
        if found is None:
            x, y, width, height = region
            frame = transformed(self._array[y : y + height, x : x + width], transform)
            left, top, w, h = transformed_box(
                within or (0, 0, width, height), *region[2:], transform
            )
            kept = frame[max(top, 0) : max(top + h, 0), max(left, 0) : max(left + w, 0)]
            room = _LEAST_MASK_BYTES + self._array.nbytes
            if len(self._masks) >= CACHE_LIMIT or self._mask_bytes > room:
                self._masks.clear()
                self._mask_bytes = 0
            found = make_mask(kept >= 0xFF00_0000, max(left, 0), max(top, 0))
            self._mask_bytes += found.words.nbytes
            self._masks[region, transform, within] = found
        return found


class Picture:
    """As much of Image as Graphics needs, which lets Image import Graphics."""

    __slots__ = ("_height", "_surface", "_width")
    _height: int
    _surface: Surface
    _width: int

    def _check_region(self, region: Box) -> None:
        x, y, width, height = region
        if min(region) < 0 or x + width > self._width or y + height > self._height:
            raise IllegalArgumentException(
                f"the region {width}x{height} at ({x}, {y}) is not inside the "
                f"{self._width}x{self._height} image"
            )
