"""Glyph lines: the glyphs that a run took from a font, so that it replays without the font."""

import re
from typing import NamedTuple

import numpy as np

from midp.errors import InputError
from midp.lcdui.glyphs import Glyph, TextStyle, unpack_bits

GLYPHS_FORMAT = 2  # the first version that has these lines
MAX_GLYPHS = 16_384
MAX_SIZE = 128  # of a glyph's width, height, offsets and advance
MAX_PIXELS = 8 << 20  # of all a log's glyphs together

_LINE = re.compile(
    r"glyph u\+(10[0-9a-f]{4}|[0-9a-f]{4,5}) font=(N)/(N)/(N)/([0-7]) "
    r"(?:missing|advance=(N) left=(-?N) top=(-?N) size=(N)x(N) bits=((?:[0-9a-f]{2})*))".replace(
        "N", "[0-9]{1,9}"
    )
)


class Bitmap(NamedTuple):
    """A Glyph as a log has it. Each row is padded to whole bytes, with its first pixel highest."""

    advance: int
    left: int
    top: int
    width: int
    height: int
    rows: bytes

    @classmethod
    def of(cls, glyph: Glyph) -> "Bitmap":
        height, width = glyph.bits.shape
        rows = np.packbits(glyph.bits, axis=1).tobytes()
        return cls(glyph.advance, glyph.left, glyph.top, width, height, rows)

    def glyph(self) -> Glyph:
        bits = unpack_bits(self.rows, self.width, self.height)
        return Glyph(bits, self.left, self.top, self.advance)

    @property
    def is_too_large(self) -> bool:
        return max(map(abs, self[:5])) > MAX_SIZE


GlyphKey = tuple[str, TextStyle]


class GlyphLine(NamedTuple):
    """One line: how a character looks in a style, or with no `bitmap`, that no font had it."""

    char: str
    style: TextStyle
    bitmap: Bitmap | None

    @property
    def key(self) -> GlyphKey:
        return self.char, self.style

    @property
    def pixels(self) -> int:
        return self.bitmap.width * self.bitmap.height if self.bitmap else 0

    def __str__(self) -> str:
        start = f"glyph U+{ord(self.char):04X} font={'/'.join(map(str, self.style))}"
        if self.bitmap is None:
            return f"{start} missing"
        advance, left, top, width, height, rows = self.bitmap
        position = f"advance={advance} left={left} top={top}"
        return f"{start} {position} size={width}x{height} bits={rows.hex()}"


class GlyphReader:
    """Collects a log's glyph lines, and holds them to the limits."""

    def __init__(self) -> None:
        self.lines: dict[GlyphKey, GlyphLine] = {}
        self._pixels = 0

    def read(self, words: list[str]) -> None:
        line = _read_line(words)
        if line.key not in self.lines:
            self._pixels += line.pixels
            if len(self.lines) >= MAX_GLYPHS or self._pixels > MAX_PIXELS:
                limits = f"{MAX_GLYPHS:,} glyphs, with {MAX_PIXELS:,} pixels in all"
                raise InputError(f"a log can have at most {limits}")
        if self.lines.setdefault(line.key, line) != line:
            raise InputError(f"U+{ord(line.char):04X} has two different glyphs in one font")


def _read_line(words: list[str]) -> GlyphLine:
    match = _LINE.fullmatch(" ".join(words).lower())
    if not match:
        raise InputError("this glyph line is damaged")
    char, style = chr(int(match[1], 16)), TextStyle(*map(int, match.groups()[1:5]))
    if match[6] is None:
        return GlyphLine(char, style, None)
    advance, left, top, width, height = map(int, match.groups()[5:10])
    bitmap = Bitmap(advance, left, top, width, height, bytes.fromhex(match[11]))
    if bitmap.is_too_large:
        raise InputError(f"a glyph's size, offsets and advance can be at most {MAX_SIZE} pixels")
    if len(bitmap.rows) != (width + 7) // 8 * height:
        raise InputError(f"this glyph line is damaged: its bits do not fill {width}x{height}")
    return GlyphLine(char, style, bitmap)
