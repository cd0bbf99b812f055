"""The phone's display. Games draw in 24-bit colour, which is reduced to its depth when shown."""

from typing import Any

import numpy as np
from numpy import uint32
from numpy.typing import NDArray

from midp.kernels.jit import kernel
from midp.kernels.simd import VECTOR_SIZE, store_rgb_vector
from midp.lcdui.raster.draw import OPAQUE, Pixels
from midp.lcdui.raster.surface import Surface
from midp.phone import current

Rgb = NDArray[np.uint8]  # an array of shape (height, width, 3)

_CHANNEL_BITS = {8: (3, 3, 2), 12: (4, 4, 4), 15: (5, 5, 5), 16: (5, 6, 5), 18: (6, 6, 6)}
"""The bits of red, green and blue at each colour depth. Smaller depths are shades of grey."""


@kernel
def _quantise(value: np.uint32, bits: int) -> np.uint32:
    """Keep the top bits of a channel, and scale them so that the brightest is 255 again."""
    scale = uint32((255 << 16) // ((1 << bits) - 1) + 1)
    return uint32(uint32(uint32(value >> uint32(8 - bits)) * scale) >> uint32(16))


@kernel
def _quantise_colours(pixels: Pixels, shown: Pixels, red: int, green: int, blue: int) -> None:
    for i in range(pixels.size):
        pixel = pixels[i]
        shown[i] = (
            uint32(0xFF00_0000)
            | _quantise(uint32(pixel >> 16 & 255), red) << uint32(16)
            | _quantise(uint32(pixel >> 8 & 255), green) << uint32(8)
            | _quantise(uint32(pixel & 255), blue)
        )


@kernel
def _quantise_greys(pixels: Pixels, shown: Pixels, bits: int) -> None:
    for i in range(pixels.size):
        shown[i] = 0xFF00_0000 | _quantise(uint32(luminance(pixels[i])), bits) * 0x01_0101


@kernel
def luminance(pixel: int) -> int:
    return ((pixel >> 16 & 255) * 77 + (pixel >> 8 & 255) * 150 + (pixel & 255) * 29) >> 8


@kernel
def _unpack(pixels: Pixels, rgb: Rgb) -> None:
    tail = pixels.size - pixels.size % VECTOR_SIZE
    for i in range(0, tail, VECTOR_SIZE):
        store_rgb_vector(rgb, 3 * i, pixels, i)
    for i in range(tail, pixels.size):
        rgb[3 * i] = pixels[i] >> 16 & 255
        rgb[3 * i + 1] = pixels[i] >> 8 & 255
        rgb[3 * i + 2] = pixels[i] & 255


def as_shown(pixels: Pixels, colour_bits: int) -> Pixels:
    """Contiguous pixels as a display of that depth shows them. At 24 bits, no copy is made."""
    if colour_bits == 24:
        return pixels
    shown = np.empty_like(pixels)
    if colour_bits in _CHANNEL_BITS:
        _quantise_colours(pixels.ravel(), shown.ravel(), *_CHANNEL_BITS[colour_bits])
    else:
        _quantise_greys(pixels.ravel(), shown.ravel(), colour_bits)
    return shown


def to_rgb(pixels: Pixels) -> Rgb:
    rgb = np.empty((*pixels.shape, 3), np.uint8)
    _unpack(pixels.ravel(), rgb.ravel())
    return rgb


class Framebuffer(Surface):
    """The screen's surface.

    It is never copied: a Graphics in a save state draws on the loading emulator's screen.
    """

    __slots__ = ()

    def __init__(self, width: int, height: int) -> None:
        super().__init__(np.full((height, width), 0xFFFF_FFFF, np.uint32), True, OPAQUE)

    def __reduce__(self) -> tuple[Any, ...]:
        return _current_screen, ()


def _current_screen() -> Any:
    screen = current().screen
    return screen and screen._surface
