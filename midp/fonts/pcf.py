"""Reads X11's Portable Compiled Format (PCF).

Pillow's own reader stops at 256 characters, and through its FreeType there is no telling which
characters a font has, nor any way to use one whose character set is not Unicode.
"""

import struct
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from midp.errors import InputError, quoted
from midp.lcdui.bdf import MAX_SIZE, codec_of
from midp.lcdui.glyphs import Glyph

_PROPERTIES, _METRICS, _BITMAPS, _ENCODINGS = 1, 4, 8, 32  # the types of the tables that we read
_PADDING, _BIG_ENDIAN, _HIGH_BIT_FIRST, _UNIT, _COMPRESSED = 3, 4, 8, 0x30, 0x100  # in a format
_NO_GLYPH = 0xFFFF


class _Table(NamedTuple):
    """One table of the file. Its format says, among other things, the order of its bytes."""

    format: int
    data: memoryview  # from after the format to the end of the file

    def array(self, kind: str, offset: int, count: int) -> NDArray[Any]:
        order = ">" if self.format & _BIG_ENDIAN else "<"
        return np.frombuffer(self.data, order + kind, count, offset).astype(np.int64)

    def number(self, kind: str, offset: int = 0) -> int:
        return int(self.array(kind, offset, 1)[0])


class PcfFont:
    """A PCF file. Its tables are checked at once, and a bitmap is unpacked when it is needed."""

    scalable = False

    def __init__(self, data: bytes, name: str) -> None:
        try:
            tables = _read_tables(data)
            properties = _read_properties(tables[_PROPERTIES])
            self._metrics = _read_metrics(tables[_METRICS])
            self._read_bitmaps(tables[_BITMAPS])
            self._read_encodings(tables[_ENCODINGS])
        except (struct.error, ValueError, KeyError):
            raise InputError(f"{name}: the PCF font is damaged or cut short") from None
        tallest = int(self._metrics[:, 3:].sum(axis=1).max())
        size = properties.get("PIXEL_SIZE")
        self.strikes: tuple[int, ...] = (size if isinstance(size, int) else tallest,)
        charset = (str(properties.get(f"CHARSET_{part}", "")) for part in ("REGISTRY", "ENCODING"))
        self._codec, self._high_bits = codec_of(*map(str.upper, charset))
        try:
            "".encode(self._codec or "ascii")
        except (LookupError, ValueError):
            raise InputError(f"{name}: unknown character set {quoted(self._codec)}") from None

    def _read_bitmaps(self, table: _Table) -> None:
        count = table.number("u4")
        self._format, self._bitmaps = table.format, table.data[4 + 4 * count + 16 :]
        self._offsets = table.array("u4", 4, count)
        left, right, _, ascent, descent = self._metrics.T
        padding = 1 << (table.format & _PADDING)
        self._strides = -((left - right) // (8 * padding)) * padding
        if (self._offsets + self._strides * (ascent + descent)).max() > len(self._bitmaps):
            raise ValueError("a bitmap is outside the file")

    def _read_encodings(self, table: _Table) -> None:
        first_column, last_column, first_row, last_row = table.array("u2", 0, 4).tolist()
        self._columns = range(first_column, last_column + 1)
        self._rows = range(first_row, last_row + 1)
        self._indices = table.array("u2", 10, len(self._rows) * len(self._columns))
        if self._indices[self._indices != _NO_GLYPH].max() >= len(self._offsets):
            raise ValueError("a character has no bitmap")

    def _code(self, char: str) -> int:
        """The character's code in the font's character set, or -1."""
        if not self._codec:
            return ord(char)
        code = int.from_bytes(char.encode(self._codec, "ignore"))
        return code ^ self._high_bits if code and code & self._high_bits == self._high_bits else -1

    def glyph(self, char: str, size: int) -> Glyph | None:
        row, column = divmod(self._code(char), 256)
        if row not in self._rows or column not in self._columns:
            return None
        at = self._rows.index(row) * len(self._columns) + self._columns.index(column)
        index = self._indices[at]
        if index == _NO_GLYPH:
            return None
        left, right, advance, ascent, descent = self._metrics[index].tolist()
        start, stride, height = self._offsets[index], self._strides[index], ascent + descent
        packed = np.frombuffer(self._bitmaps, np.uint8, stride * height, start)
        high_bit_first = bool(self._format & _HIGH_BIT_FIRST)
        unit = 1 << ((self._format & _UNIT) >> 4)
        if high_bit_first != bool(self._format & _BIG_ENDIAN) and not packed.size % unit:
            packed = packed.reshape(-1, unit)[:, ::-1]
        bits = np.unpackbits(packed, bitorder="big" if high_bit_first else "little")
        bits = bits.reshape(height, stride * 8)[:, : right - left]
        return Glyph(bits, left, -ascent, max(advance, 0))


def _read_tables(data: bytes) -> dict[int, _Table]:
    """By type. The sizes in the table of contents are often too large, so they are not used."""
    (count,) = struct.unpack_from("<I", data, 4)
    tables = {}
    for number in range(min(count, 32)):
        kind, _, _, offset = struct.unpack_from("<4I", data, 8 + 16 * number)
        if kind in (_PROPERTIES, _METRICS, _BITMAPS, _ENCODINGS):
            (layout,) = struct.unpack_from("<I", data, offset)
            tables[kind] = _Table(layout, memoryview(data)[offset + 4 :])
    return tables


def _read_properties(table: _Table) -> dict[str, str | int]:
    count = table.number("u4")
    if count > 1000:
        raise ValueError("too many properties")
    start = 4 + 9 * count + -count % 4  # each takes nine bytes, and the list is padded
    strings = bytes(table.data[start + 4 : start + 4 + min(table.number("u4", start), 1 << 16)])

    def string(offset: int) -> str:
        return strings[offset:].partition(b"\0")[0].decode("latin-1")

    properties: dict[str, str | int] = {}
    for at in range(4, 4 + 9 * count, 9):
        name, is_string, value = (
            table.number("u4", at),
            table.data[at + 4],
            table.number("u4", at + 5),
        )
        properties[string(name)] = string(value) if is_string else value
    return properties


def _read_metrics(table: _Table) -> NDArray[Any]:
    """A row for each glyph: its left and right edges, advance, ascent and descent."""
    metrics: NDArray[Any]
    if table.format & _COMPRESSED:
        metrics = table.array("u1", 2, 5 * table.number("u2")).reshape(-1, 5) - 128
    else:
        metrics = table.array("i2", 4, 6 * table.number("u4")).reshape(-1, 6)[:, :5]
    left, right, _, ascent, descent = metrics.T
    if np.abs(metrics).max() > MAX_SIZE or (right < left).any() or (ascent + descent < 0).any():
        raise ValueError("a glyph has an impossible size")
    return metrics
