"""Reads fonts in Adobe's Glyph Bitmap Distribution Format (BDF), for characters that we lack."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from midp.errors import InputError, quoted
from midp.lcdui.glyphs import Bits, Glyph, unpack_bits
from midp.util.files import StrPath, read_text

MAX_BYTES = 64 << 20
MAX_SIZE = 256  # of a glyph's width, height, offsets and advance
MAX_PIXELS = 128 << 20  # of all glyphs together

_CHARSETS = {
    "JISX0208": ("euc_jp", 0x8080),
    "JISX0201": ("shift_jis", 0),
    "GB2312": ("gb2312", 0x8080),
    "KSC5601": ("euc_kr", 0x8080),
    "KSX1001": ("euc_kr", 0x8080),
    "BIG5": ("big5", 0),
    "GBK": ("gbk", 0),
    "TIS620": ("tis_620", 0),
}
"""By CHARSET_REGISTRY: Python's codec, and the bits that the codec sets in a character's code."""
_HEX = re.compile("[0-9A-Fa-f]*")


def read_bdf(path: StrPath) -> dict[str, Glyph]:
    """Every encoded glyph of the file, by character. A bad file is an InputError."""
    return parse_bdf(read_text(path, MAX_BYTES), os.fspath(path))


def parse_bdf(text: str, name: str) -> dict[str, Glyph]:
    """Like `read_bdf`, for the text of the file called `name`."""
    return _BdfParser(name, text).font()


def codec_of(registry: str, encoding: str) -> tuple[str, int]:
    """Python's codec for an X11 character set, or "" for Unicode, and the bits that it sets."""
    if registry in ("ISO8859", "KOI8"):
        codec = f"{registry}-{encoding or 1}"
        # Converters often label a Unicode font ISO8859-1, of which Unicode is a superset.
        return "" if codec == "ISO8859-1" else codec, 0
    if re.fullmatch(r"CP\d+", encoding):
        return encoding, 0
    return _CHARSETS.get(registry.partition(".")[0], ("", 0))


class _BdfParser:
    def __init__(self, name: str, text: str) -> None:
        self._name, self._line_number, self._pixels = name, 1, 0
        self._lines = self._statements(text)
        self._defaults: dict[str, list[int]] = {}
        self._charset = {"CHARSET_REGISTRY": "", "CHARSET_ENCODING": ""}

    def _statements(self, text: str) -> Iterator[list[str]]:
        """The words of each line, leaving out comments and properties.

        A property may have any name, even that of a keyword. The two properties that name the
        character set are stored in `_charset`.
        """
        lines = text.upper().rstrip().split("\n")
        # The count after STARTPROPERTIES is often wrong, so the end is found by its keyword.
        ends = [number for number, line in enumerate(lines, 1) if line.strip() == "ENDPROPERTIES"]
        properties_end = 0
        for self._line_number, line in enumerate(lines, 1):
            words = line.split()
            if not words or words[0].startswith(("COMMENT", "#")):
                continue
            if words[0] in self._charset:
                self._charset[words[0]] = "".join(words[1:]).strip('"')
            elif self._line_number <= properties_end:
                continue
            elif words[0] == "STARTPROPERTIES" and ends and self._line_number < ends[-1]:
                properties_end = ends[bisect_right(ends, self._line_number)]
            else:
                yield words

    def _error(self, cause: str) -> InputError:
        return InputError(f"{self._name}:{self._line_number}: {cause}")

    def font(self) -> dict[str, Glyph]:
        if next(self._lines, [""])[0] != "STARTFONT":
            raise self._error("not a BDF font: it should begin with STARTFONT")
        glyphs: dict[str, Glyph] = {}
        ended = False
        for words in self._lines:
            if words[0] in ("STARTFONT", "ENDFONT"):
                ended = words[0] == "ENDFONT"
            elif words[0] == "STARTCHAR":
                code, glyph = self._glyph()
                if char := self._character(code):
                    glyphs.setdefault(char, glyph)
            elif ended or words[-1].endswith('"'):
                continue  # notes after the font, or a property outside its block
            elif words[0] == "FONTBOUNDINGBOX":
                self._defaults["BBX"] = self._integers(words, 4, MAX_SIZE)
            elif words[0] == "DWIDTH":
                self._defaults["DWIDTH"] = self._integers(words, 1, MAX_SIZE)
            elif words in (["BITMAP"], ["ENDCHAR"]):
                raise self._error(f"{words[0]} without STARTCHAR")
        if not glyphs:
            raise self._error("the font has no encoded glyphs")
        return glyphs

    def _integers(self, words: list[str], count: int, limit: int) -> list[int]:
        with suppress(ValueError):
            values = list(map(int, words[1 : count + 1]))
            if len(values) == count and max(map(abs, values)) <= limit:
                return values
        raise self._error(
            f"{words[0]} needs {count} whole number{'s' * (count > 1)} of at most {limit}, "
            f"got {quoted(' '.join(words[1:]))}"
        )

    def _glyph(self) -> tuple[int, Glyph]:
        fields = dict(self._defaults)
        rows: list[str] | None = None
        for words in self._lines:
            keyword = words[0]
            if keyword in ("ENDCHAR", "STARTCHAR", "ENDFONT"):
                break
            if rows is not None:
                rows.append("".join(words))
                if not _HEX.fullmatch(rows[-1]):
                    raise self._error(f"a BITMAP row must be hexadecimal, got {quoted(rows[-1])}")
            elif keyword == "BITMAP":
                rows = []
            elif keyword == "ENCODING":
                fields[keyword] = self._integers(words, 1, 0x10FFFF)
            elif keyword in ("BBX", "DWIDTH"):
                fields[keyword] = self._integers(words, 4 if keyword == "BBX" else 1, MAX_SIZE)
        else:
            raise self._error("the file ends in the middle of a glyph")
        if keyword != "ENDCHAR":
            raise self._error(f"{keyword} before the last glyph's ENDCHAR")
        for needed in ("ENCODING", "BBX"):
            if needed not in fields:
                raise self._error(f"the glyph that ends here has no {needed}")
        width, height, left, bottom = fields["BBX"]
        advance = fields["DWIDTH"][0] if "DWIDTH" in fields else left + width
        bits = self._bits(rows or [], width, height)
        return fields["ENCODING"][0], Glyph(bits, left, -bottom - height, max(advance, 0))

    def _bits(self, rows: list[str], width: int, height: int) -> Bits:
        if width < 0 or height < 0:
            raise self._error(f"the glyph that ends here has a negative size, {width}x{height}")
        self._pixels += width * height
        if self._pixels > MAX_PIXELS:
            raise self._error(f"the font has more than the limit of {MAX_PIXELS:,} pixels")
        if not width or not height:
            return np.zeros((0, 0), np.uint8)
        if len(rows) != height:
            raise self._error(
                f"the glyph that ends here has {len(rows)} BITMAP rows, but its BBX says {height}"
            )
        # Rows should fill whole bytes; some editors pad them further, and some not at all.
        digits = (width + 7) // 8 * 2
        packed = bytes.fromhex("".join([row[:digits].ljust(digits, "0") for row in rows]))
        return unpack_bits(packed, width, height)

    def _character(self, code: int) -> str | None:
        """What a code means in the font's character set; None if it is not a character."""
        if code < 0:
            return None
        codec, high = codec_of(*self._charset.values())
        if not codec:
            return chr(code)
        data = bytes([code]) if code < 256 else (code | high).to_bytes(3).lstrip(b"\0")
        try:
            text = data.decode(codec, "replace")
        except (LookupError, ValueError):
            raise self._error(f"unknown character set {quoted(codec)}") from None
        return text if len(text) == 1 and text != "\ufffd" else None
