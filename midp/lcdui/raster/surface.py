"""The pixels behind an Image, with its queued drawing commands and its cached collision masks."""

import struct
from typing import Any

import numpy as np

from midp.errors import IllegalArgumentException
from midp.kernels.jit import address_of
from midp.kernels.masks import Mask, Rect, make_mask
from midp.lcdui.raster import draw
from midp.lcdui.raster.draw import Pixels
from midp.phone import current

FLIP_Y, FLIP_X, TRANSPOSE = 1, 2, 4
"""The bits of a Sprite.TRANS_ constant. The steps that they stand for apply in this order."""

QUEUE_LIMIT = 6000
"""A queue with more entries than this is flushed, to bound memory. A command takes two to four."""
CACHE_LIMIT = 8192
"""The most blit commands, and the most masks, that one surface caches.

A game that keeps choosing new regions must not fill memory, so the caches are also limited in
proportion to the image's size, by the constants below.
"""
_MIN_BLITS, _PIXELS_PER_BLIT = 64, 8
_MIN_MASK_BYTES = 32 << 10

_pack_blit = struct.Struct("9q").pack


class CommandPart(bytes):
    """Part of a queued command. `owner` keeps alive the arrays whose addresses the command holds.

    A pickled or copied one becomes empty, which its holders treat as "not computed yet".
    """

    owner: object

    def __reduce__(self) -> tuple[Any, ...]:
        return bytes, ()


def command_part(data: bytes, owner: object) -> CommandPart:
    part = CommandPart(data)
    part.owner = owner
    return part


def check_transform(transform: int) -> None:
    if not 0 <= transform <= 7:
        raise IllegalArgumentException(f"{transform} is not one of Sprite's TRANS_ constants")


def transformed(pixels: Pixels, transform: int) -> Pixels:
    """A view of a (height, width) array, flipped and rotated by a Sprite.TRANS_ constant."""
    pixels = pixels[:: -1 if transform & FLIP_Y else 1, :: -1 if transform & FLIP_X else 1]
    return pixels.T if transform & TRANSPOSE else pixels


def transformed_rect(rect: Rect, width: int, height: int, transform: int) -> Rect:
    """Where a rectangle in a frame of that size lies once the frame is transformed."""
    x, y, w, h = rect
    x = width - x - w if transform & FLIP_X else x
    y = height - y - h if transform & FLIP_Y else y
    return (y, x, h, w) if transform & TRANSPOSE else (x, y, w, h)


def _alpha_mode_of(pixels: Pixels) -> int:
    alpha = pixels >> 24
    if alpha.min() == 255:
        return draw.OPAQUE
    return draw.BLENDED if ((alpha > 0) & (alpha < 255)).any() else draw.KEYED


class Surface:
    """Owns a (height, width) array of ARGB, and the queue of commands that will draw on it.

    `layout` is the array as the kernels take it: address, size and stride. `rect` covers the whole
    surface. `full_blit` is the blit command for `rect`, made in advance because `drawImage` is most
    games' commonest call; it is None if the surface is mutable. `keep_alive` is an empty part, to
    queue after a blit from this surface that is not one of its own commands.
    """

    __slots__ = (
        *("__weakref__", "_array", "_blits", "_mask_bytes", "_masks"),
        *("alpha_mode", "full_blit", "keep_alive", "layout", "mutable", "queue", "rect", "width"),
    )

    def __init__(self, array: Pixels, mutable: bool, alpha_mode: int | None = None) -> None:
        self._array = np.ascontiguousarray(array, np.uint32)
        self.width: int = array.shape[1]
        self.rect: Rect = 0, 0, self.width, array.shape[0]
        self.layout = address_of(self._array), array.size, self.width
        self.mutable = mutable
        self.alpha_mode = _alpha_mode_of(array) if alpha_mode is None else alpha_mode
        if mutable and self.alpha_mode != draw.OPAQUE:
            self.alpha_mode = draw.BLENDED  # drawing can bring in any alpha
        self.queue: list[bytes] = []
        self._blits: dict[tuple[Rect, int], CommandPart] = {}
        self._masks: dict[tuple[Rect, int, Rect | None], Mask] = {}
        self._mask_bytes = 0  # an upper bound on the size of the cached masks
        if mutable:
            current().mutable_surfaces.add(self)
        self.keep_alive = command_part(b"", self._array)
        self.full_blit = None if mutable else self.blit_command(self.rect, 0)

    def allow_alpha(self) -> None:
        """Let a mutable surface that was opaque hold any alpha from now on."""
        self.flush()
        self.alpha_mode = draw.BLENDED
        self._blits.clear()
        self._masks.clear()

    def __reduce__(self) -> tuple[Any, ...]:
        return Surface, (self.pixels().copy(), self.mutable, self.alpha_mode)

    def flush(self) -> None:
        """Run the queued commands."""
        if self.queue:
            draw.run_queue(*self.layout, b"".join(self.queue))
            self.queue.clear()
            self._masks.clear()

    def pixels(self) -> Pixels:
        """The array, brought up to date, for reading only."""
        self.flush()
        return self._array

    def writable_pixels(self) -> Pixels:
        """The array, brought up to date, for the caller to write to. Cached masks are dropped."""
        self._masks.clear()
        return self.pixels()

    def view(self, region: Rect, transform: int = 0) -> Pixels:
        """The pixels of a region, transformed, for reading only."""
        x, y, width, height = region
        return transformed(self.pixels()[y : y + height, x : x + width], transform)

    def blit_command(self, region: Rect, transform: int) -> CommandPart:
        """The BLIT command that draws a region of this surface, without its header and position."""
        found = self._blits.get((region, transform))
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
            words = draw.BLIT, address, size, first, across, down, self.alpha_mode, width, height
            if len(self._blits) >= min(_MIN_BLITS + size // _PIXELS_PER_BLIT, CACHE_LIMIT):
                self._blits.clear()
            found = self._blits[region, transform] = command_part(_pack_blit(*words), self._array)
        return found

    def mask(self, region: Rect, transform: int = 0, within: Rect | None = None) -> Mask:
        """The mask of a region's opaque pixels, transformed.

        `within` limits it to a rectangle, measured from the region's corner before the transform.
        """
        self.flush()
        found = self._masks.get((region, transform, within))
        if found is None:
            size, frame = region[2:], self.view(region, transform)
            left, top, w, h = transformed_rect(within or (0, 0, *size), *size, transform)
            kept = frame[max(top, 0) : max(top + h, 0), max(left, 0) : max(left + w, 0)]
            byte_limit = _MIN_MASK_BYTES + self._array.nbytes
            if len(self._masks) >= CACHE_LIMIT or self._mask_bytes > byte_limit:
                self._masks.clear()
                self._mask_bytes = 0
            found = make_mask(kept >= 0xFF00_0000, max(left, 0), max(top, 0))
            self._mask_bytes += found.words.nbytes
            self._masks[region, transform, within] = found
        return found


class BaseImage:
    """The part of Image that Graphics needs. It is separate because Image imports Graphics."""

    __slots__ = ("_height", "_surface", "_width")
    _height: int
    _surface: Surface
    _width: int

    def _check_region(self, region: Rect) -> None:
        x, y, width, height = region
        if min(region) < 0 or x + width > self._width or y + height > self._height:
            raise IllegalArgumentException(
                f"the region {width}x{height} at ({x}, {y}) is not inside the "
                f"{self._width}x{self._height} image"
            )


IMAGE_SLOTS = {slot.removeprefix("_"): slot for slot in BaseImage.__slots__}
"""The slots' names, for machine code that queues blits itself."""
