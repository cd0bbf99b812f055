"""Decoding a tile layer's cells, in each of the encodings that Tiled writes."""

import base64
import gzip
import io
import zlib
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from midp.errors import InputError
from midp.maps.cells import TILE_BITS, Cells
from midp.maps.node import Node, as_integer, excerpt

MAX_GID = 0xFFFF_FFFF
_ORTHOGONAL_FLIP_BITS = 0xE000_0000  # the fourth flag means something only in hexagonal maps


def read_cells(layer: Node, columns: int, rows: int) -> Cells:
    """A tile layer's cells, as rows of Tiled's global tile numbers (GIDs).

    Compressed data is unpacked no further than the layer's size.
    """
    holder, data = _find_data(layer)
    encoding = holder.choice("encoding", ("csv", "base64"), "csv")
    compression = holder.choice("compression", ("", "none", "zlib", "gzip", "zstd"), "")
    if isinstance(data, str) and encoding == "base64":
        numbers = _from_base64(layer, data, compression, columns, rows)
    else:
        if isinstance(data, str):
            text = data.strip().removesuffix(",")
            if (count := text.count(",") + bool(text)) != columns * rows:
                raise _wrong_size(layer, columns, rows, f"{count:,} in {excerpt(text)}")
            data = text.split(",")
        elif len(data) != columns * rows:
            raise _wrong_size(layer, columns, rows, f"{len(data):,} in {excerpt(data)}")
        numbers = _from_list(layer, data, columns)
    flipped = numbers & _ORTHOGONAL_FLIP_BITS
    if flipped.any():
        index = int(np.argmax(flipped != 0))
        layer.refuse(f"a flipped or rotated tile at {cell_name(index, columns)} ({numbers[index]})")
    return (numbers & TILE_BITS).view(np.int32).reshape(rows, columns)


def cell_name(index: int, columns: int) -> str:
    """Where a cell is, counting from 0 as Tiled's status bar does."""
    return f"column {index % columns}, row {index // columns}"


def _find_data(layer: Node) -> tuple[Node, str | list[Any]]:
    """The node whose fields give the data's encoding, and the data itself."""
    if layer.element is None:
        if layer.fields.get("chunks"):
            layer.refuse("the chunks of an infinite map", "chunks")
        data = layer.fields.get("data")
        if not isinstance(data, str | list):
            raise layer.bad_value("data", "a list of tile numbers, or base64 text")
        return layer, data
    element = layer.element.find("data")
    if element is None:
        raise layer.error("data is missing")
    if element.find("chunk") is not None:
        layer.refuse("the chunks of an infinite map")
    gids = [tile.get("gid", "0") for tile in element.findall("tile")]  # the oldest encoding
    return layer.wrap(element, "data"), gids or element.text or ""


def _wrong_size(layer: Node, columns: int, rows: int, found: str) -> InputError:
    return InputError(
        f"{layer.location} does not have {columns}x{rows} cells, as its width and height say: "
        f"its data has {found}"
    )


def _from_list(layer: Node, values: list[Any], columns: int) -> NDArray[np.uint32]:
    # Tiled's own output is converted in bulk. Anything else is looked at cell by cell.
    types = set(map(type, values))
    if types == {int} or (types == {str} and "_" not in "".join(values)):
        with suppress(ValueError, OverflowError):
            plain = np.fromiter(map(int, values), np.int64, len(values))
            if plain.min() >= 0 and plain.max() <= MAX_GID:
                return plain.astype(np.uint32)
    numbers = np.empty(len(values), np.uint32)
    for index, value in enumerate(values):
        number = as_integer(value)
        if number is None or not 0 <= number <= MAX_GID:
            raise layer.error(
                f"the data at {cell_name(index, columns)} must be a tile number, "
                f"not {excerpt(value.strip() if isinstance(value, str) else value)}"
            )
        numbers[index] = number
    return numbers


def _from_base64(
    layer: Node, text: str, compression: str, columns: int, rows: int
) -> NDArray[np.uint32]:
    if compression == "zstd":
        layer.refuse("zstd compression (choose zlib or gzip in the map's properties)")
    size = 4 * columns * rows
    try:
        data = base64.b64decode("".join(text.split()), validate=True)
        data = _decompress(data, compression, size + 1)
    except (ValueError, zlib.error, OSError, EOFError) as error:
        form = f"{compression} in base64" if compression in ("zlib", "gzip") else "base64"
        raise layer.error(f"the data {excerpt(text.strip())} is not {form}: {error}") from None
    if len(data) != size:
        amount = "more than" if len(data) > size else f"{len(data):,} of"
        found = f"{amount} the {size:,} bytes needed, in {excerpt(text.strip())}"
        raise _wrong_size(layer, columns, rows, found)
    return np.frombuffer(data, "<u4")


def _decompress(data: bytes, compression: str, limit: int) -> bytes:
    """Decompress at most `limit` bytes, however many more the data would expand to."""
    if compression == "gzip":
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit)
    if compression == "zlib":
        stream = zlib.decompressobj()
        data = stream.decompress(data, limit)
        if len(data) < limit and not stream.eof:
            raise EOFError("it is cut short")
    return data
