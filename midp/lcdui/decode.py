"""Decodes image files to ARGB. The format is found from the content, never from the name."""

import io
import struct
import warnings
from collections.abc import Callable

import numpy as np
import PIL.Image

from midp.lcdui.raster.draw import Pixels
from midp.util import png_chunks

FORMATS = ("PNG", "JPEG", "GIF", "BMP")


class ImageFileError(Exception):
    """The data is not a complete image in one of FORMATS."""


def decode(data: bytes, check_size: Callable[[int, int], object]) -> Pixels:
    """The first image in `data`. `check_size(width, height)` is called first, and may raise."""
    try:
        is_png = data.startswith(png_chunks.MAGIC)
        data, header, key = _repair_png(data) if is_png else (data, b"", ())
        with warnings.catch_warnings(action="ignore"):
            image = PIL.Image.open(io.BytesIO(data), formats=FORMATS)
        check_size(*image.size)
        rgba = _png_rgba(image, data, header, key) if is_png else _rgba(image)
    except MemoryError:
        raise
    except PIL.UnidentifiedImageError:
        raise ImageFileError("it is not a PNG, JPEG, GIF or BMP image") from None
    except PIL.Image.DecompressionBombError:
        raise ImageFileError("it has more pixels than the limit") from None
    except Exception as error:  # Pillow's parsers raise many kinds
        raise ImageFileError(f"it is damaged ({error})") from None
    return np.ascontiguousarray(rgba[..., [2, 1, 0, 3]]).view("<u4")[..., 0]


def _rgba(image: PIL.Image.Image) -> np.typing.NDArray[np.uint8]:
    return np.array(image.convert("RGBA"))


def _repair_png(data: bytes) -> tuple[bytes, bytes, tuple[int, ...]]:
    """Rebuild a PNG from only the chunks that define its pixels, with correct checksums.

    Games patched palettes in place and packers left junk in files, and phones accepted both.
    Returns the new file, its IHDR chunk, and the transparent colour if the image has no palette.
    """
    chunks: list[tuple[bytes, bytes]] = []
    at = len(png_chunks.MAGIC)
    while at + 8 <= len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        if kind == b"IEND":
            break
        if kind in (b"IHDR", b"PLTE", b"tRNS", b"IDAT"):
            chunks.append((kind, data[at + 8 : at + 8 + size]))
        at += size + 12
    named = dict(chunks)
    header, alphas = named.get(b"IHDR", b""), named.get(b"tRNS", b"")
    if len(header) != 13 or b"IDAT" not in named:
        raise ValueError("the file is cut short")
    kept = [(b"IHDR", header)]
    key: tuple[int, ...] = ()
    if header[9] == 3:
        palette = named.get(b"PLTE", b"")
        kept += [(b"PLTE", palette), (b"tRNS", alphas[: len(palette) // 3].ljust(2, b"\xff"))]
    elif len(alphas) == {0: 2, 2: 6}.get(header[9]):
        key = struct.unpack(f">{len(alphas) // 2}H", alphas)
    kept += [chunk for chunk in chunks if chunk[0] == b"IDAT"] + [(b"IEND", b"")]
    return png_chunks.MAGIC + b"".join(png_chunks.chunk(*chunk) for chunk in kept), header, key


def _png_rgba(
    image: PIL.Image.Image, data: bytes, header: bytes, key: tuple[int, ...]
) -> np.typing.NDArray[np.uint8]:
    """Convert a PNG to RGBA, working around two faults of Pillow's.

    Pillow clips 16-bit greys, and compares the transparent colour `key` only after changing depth.
    """
    depth, colour_type = header[8], header[9]
    if depth == 16 and colour_type == 0:
        samples = np.array(image)[..., None]
        rgba = _rgba(PIL.Image.fromarray((samples[..., 0] >> 8).astype(np.uint8)))
    else:
        rgba = _rgba(image)
        samples = rgba[..., :3] >> max(8 - depth, 0)
    if key and depth == 16 and colour_type == 2:
        low = PIL.Image.open(io.BytesIO(data))  # as little-endian, to get the low bytes
        low.tile = [tile._replace(args="RGB;16L") for tile in low.tile]
        samples = samples.astype(np.uint16) << 8 | np.array(low)
    if key:
        rgba[(samples == key).all(axis=2), 3] = 0
    return rgba
