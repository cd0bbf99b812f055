"""Image files to ARGB. The bytes decide the format, never the name."""

import io
import struct
import warnings
from collections.abc import Callable

import numpy as np
import PIL.Image

from midp.lcdui.raster.draw import Pixels
from midp.util import png_chunks

FORMATS = ("PNG", "JPEG", "GIF", "BMP")


class Undecodable(Exception):
    """The data is not a whole image in one of FORMATS."""


def decode(data: bytes, admit: Callable[[int, int], object]) -> Pixels:
    """The first picture in `data`. `admit(width, height)` may refuse it before it is unpacked."""
    try:
        data, header, key = (
            _tidy_png(data) if data.startswith(png_chunks.MAGIC) else (data, b"", ())
        )
        with warnings.catch_warnings(action="ignore"):
            picture = PIL.Image.open(io.BytesIO(data), formats=FORMATS)
        admit(*picture.size)
        rgba = _png_rgba(picture, data, header, key) if header else _rgba(picture)
    except MemoryError:
        raise
    except PIL.UnidentifiedImageError:
        raise Undecodable("it is not a PNG, JPEG, GIF or BMP image") from None
    except PIL.Image.DecompressionBombError:
        raise Undecodable("it has more pixels than the limit") from None
    except Exception as error:  # Pillow's parsers raise many kinds
        raise Undecodable(f"it is damaged ({error})") from None
    return np.ascontiguousarray(rgba[..., [2, 1, 0, 3]]).view("<u4")[..., 0]


def _rgba(picture: PIL.Image.Image) -> np.typing.NDArray[np.uint8]:
    return np.array(picture.convert("RGBA"))


def _tidy_png(data: bytes) -> tuple[bytes, bytes, tuple[int, ...]]:
    """Keep the chunks that make the picture, with their checksums mended.

    Games patched palettes in place and packers left junk behind, and phones did not mind.
    Also gives the header, and the transparent colour of an image that has no palette.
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
    picture: PIL.Image.Image, data: bytes, header: bytes, key: tuple[int, ...]
) -> np.typing.NDArray[np.uint8]:
    """Pillow clips 16-bit greys, and matches a transparent colour after changing its depth."""
    depth, colour_type = header[8], header[9]
    if depth == 16 and colour_type == 0:
        samples = np.array(picture)[..., None]
        rgba = _rgba(PIL.Image.fromarray((samples[..., 0] >> 8).astype(np.uint8)))
    else:
        rgba = _rgba(picture)
        samples = rgba[..., :3] >> max(8 - depth, 0)
    if key and depth == 16 and colour_type == 2:
        low = PIL.Image.open(io.BytesIO(data))  # read as little-endian, it keeps the other bytes
        low.tile = [tile._replace(args="RGB;16L") for tile in low.tile]
        samples = samples.astype(np.uint16) << 8 | np.array(low)
    if key:
        rgba[(samples == key).all(axis=2), 3] = 0
    return rgba
