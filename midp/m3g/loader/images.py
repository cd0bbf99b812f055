"""An image file as an Image2D.

The javadoc requires PNG and allows other formats. Games expect those that `Image` can decode.
"""

import struct
from functools import partial

import numpy as np

from midp.errors import IOException
from midp.m3g.image import BYTES_PER_PIXEL, Image2D
from midp.m3g.loader.budget import Budget
from midp.m3g.work import Step, count
from midp.util import png_chunks

_MAGICS = (png_chunks.MAGIC, b"\xff\xd8\xff", b"GIF8", b"BM")  # PNG, JPEG, GIF and BMP
_OPAQUE = 0xFF00_0000
_COLOUR_TYPE_AT = 9  # in a PNG's IHDR chunk
_HAS_COLOUR, _HAS_ALPHA = 2, 4  # the bits of a colour type

_CHANNELS = {
    Image2D.LUMINANCE: [0],
    Image2D.LUMINANCE_ALPHA: [0, 3],
    Image2D.RGB: [2, 1, 0],
    Image2D.RGBA: [2, 1, 0, 3],
}
"""Where each format's channels are among a decoded pixel's bytes, which are B, G, R and A."""


def is_image(data: bytes) -> bool:
    return data.startswith(_MAGICS)


def load_image(data: bytes, budget: Budget) -> Image2D:
    """A file that is not a PNG is RGB, or RGBA if it has a transparent pixel."""
    from midp.lcdui.decode import ImageFileError, decode  # Pillow is slow to import

    count(Step.OBJECT)
    count(Step.BYTE, len(data))
    is_png = data.startswith(png_chunks.MAGIC)
    format = _png_format(data) if is_png else Image2D.RGB
    try:
        pixels = decode(data, partial(budget.check_image, pixel_bytes=BYTES_PER_PIXEL[format]))
    except ImageFileError as error:
        raise IOException(str(error)) from None
    count(Step.BYTE, pixels.nbytes)
    if not is_png and pixels.min() < _OPAQUE:
        format = Image2D.RGBA
    height, width = pixels.shape
    channels = pixels.reshape(-1, 1).view(np.uint8)[:, _CHANNELS[format]]
    image = Image2D(format, width, height, channels.tobytes())
    budget.add(image)
    return image


def _png_format(data: bytes) -> int:
    """It follows from the colour type and from whether there is a tRNS chunk, not from pixels."""
    colour_type, has_transparency = 0, False
    at = len(png_chunks.MAGIC)
    while at + 8 + _COLOUR_TYPE_AT < len(data):
        count(Step.OBJECT)
        size, kind = struct.unpack_from(">I4s", data, at)
        if kind == b"IEND":
            break
        if kind == b"IHDR":
            colour_type = data[at + 8 + _COLOUR_TYPE_AT]
        has_transparency |= kind == b"tRNS"
        at += size + 12
    has_alpha = has_transparency or colour_type & _HAS_ALPHA
    if colour_type & _HAS_COLOUR:
        return Image2D.RGBA if has_alpha else Image2D.RGB
    return Image2D.LUMINANCE_ALPHA if has_alpha else Image2D.LUMINANCE
