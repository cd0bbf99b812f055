"""javax.microedition.lcdui.Font, drawn with the built-in bitmap faces."""

from __future__ import annotations

import functools
import struct
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np

from midp.errors import (
    ArrayIndexOutOfBoundsException,
    IllegalArgumentException,
    NullPointerException,
    StringIndexOutOfBoundsException,
)
from midp.kernels.jit import address_of
from midp.lcdui import glyphs
from midp.lcdui.arguments import expect, java_ints
from midp.lcdui.raster.draw import TEXT
from midp.lcdui.raster.surface import command_part
from midp.phone import current

Char = str | int

_CACHED_CHARACTERS = 4096
_CHUNK_LENGTH = 1000  # characters that are normalised at a time


class Font:
    """A face, a style and a size for text. Get one from `getFont` or `getDefaultFont`.

    The phone decides the line height of each size. Text is drawn in the largest built-in bitmap
    font that suits that height, so widths differ between phones too. All measures are in pixels.
    """

    STYLE_PLAIN, STYLE_BOLD, STYLE_ITALIC, STYLE_UNDERLINED = 0, 1, 2, 4
    SIZE_SMALL, SIZE_MEDIUM, SIZE_LARGE = 8, 0, 16
    FACE_SYSTEM, FACE_MONOSPACE, FACE_PROPORTIONAL = 0, 32, 64
    FONT_STATIC_TEXT, FONT_INPUT_TEXT = 0, 1

    def __init__(self, face: int, style: int, size: int) -> None:
        sizes = (self.SIZE_SMALL, self.SIZE_MEDIUM, self.SIZE_LARGE)
        faces = (self.FACE_SYSTEM, self.FACE_MONOSPACE, self.FACE_PROPORTIONAL)
        if face not in faces or size not in sizes or not 0 <= style <= 7:
            raise IllegalArgumentException(f"no font has face {face}, style {style}, size {size}")
        device = current()
        self._face, self._style, self._size = face, style, size
        self._height = device.profile.fonts[sizes.index(size)]
        self._heights, self._extra_glyphs = device.profile.fonts, device.glyphs
        index = min(sizes.index(size) + (self._height >= 18), 2)
        while index and glyphs.face(index).ascent + glyphs.face(index).descent > self._height:
            index -= 1
        self._bitmap_face = glyphs.face(index)
        spare = self._height - self._bitmap_face.ascent - self._bitmap_face.descent
        self._baseline = self._bitmap_face.ascent + spare // 2
        self._glyph_arrays: list[object] = []
        self._opcode = command_part(struct.pack("q", TEXT), self._glyph_arrays)
        cached = functools.lru_cache(maxsize=_CACHED_CHARACTERS)
        self._glyph_address = cached(lambda char: self._kernel_glyph(char)[0])
        self._advance = cached(lambda char: self._kernel_glyph(char)[1])
        self._kernel_glyphs: dict[str | bool, tuple[bytes, int]] = {}

    def __reduce__(self) -> str | tuple[Any, ...]:
        """A copy is the current phone's matching font, or this one if the two look different."""
        device = current()
        if self._heights != device.profile.fonts or bool(self._extra_glyphs) != bool(device.glyphs):
            return "Font"
        return Font.getFont, (self._face, self._style, self._size)

    @staticmethod
    def getFont(face: int, style: int | None = None, size: int | None = None) -> Font:
        """The font with a FACE_ constant, STYLE_ constants combined with `|`, and a SIZE_ constant.

        Give all three, or else only FONT_STATIC_TEXT or FONT_INPUT_TEXT, for the default font.
        Raises IllegalArgumentException for any other value.
        """
        if style is None and size is None:
            if face not in (Font.FONT_STATIC_TEXT, Font.FONT_INPUT_TEXT):
                raise IllegalArgumentException(f"{face} is not a font specifier")
            return Font.getDefaultFont()
        fonts = current().fonts
        face, style, size = java_ints(face, style, size)
        found: Font | None = fonts.get((face, style, size))
        if found is None:
            found = fonts[face, style, size] = Font(face, style, size)
        return found

    @staticmethod
    def getDefaultFont() -> Font:
        """The font with FACE_SYSTEM, STYLE_PLAIN and SIZE_MEDIUM."""
        return Font.getFont(Font.FACE_SYSTEM, Font.STYLE_PLAIN, Font.SIZE_MEDIUM)

    def getFace(self) -> int:
        """FACE_SYSTEM, FACE_MONOSPACE or FACE_PROPORTIONAL."""
        return self._face

    def getStyle(self) -> int:
        """The font's STYLE_ constants, combined with `|`."""
        return self._style

    def getSize(self) -> int:
        """SIZE_SMALL, SIZE_MEDIUM or SIZE_LARGE."""
        return self._size

    def isPlain(self) -> bool:
        """Whether the font is not bold, italic or underlined."""
        return self._style == self.STYLE_PLAIN

    def isBold(self) -> bool:
        """Whether the style includes STYLE_BOLD."""
        return bool(self._style & self.STYLE_BOLD)

    def isItalic(self) -> bool:
        """Whether the style includes STYLE_ITALIC."""
        return bool(self._style & self.STYLE_ITALIC)

    def isUnderlined(self) -> bool:
        """Whether the style includes STYLE_UNDERLINED."""
        return bool(self._style & self.STYLE_UNDERLINED)

    def getHeight(self) -> int:
        """The height of a line, including the space between lines."""
        return self._height

    def getBaselinePosition(self) -> int:
        """The distance from the top of a line down to its baseline."""
        return self._baseline

    def charWidth(self, ch: Char) -> int:
        """The width of one character, given as a string or as its code."""
        return self.stringWidth(as_text([ch]))

    def charsWidth(self, ch: Sequence[Char], offset: int, length: int) -> int:
        """The width of `length` characters or codes of `ch`, starting at `offset`.

        Raises ArrayIndexOutOfBoundsException if they are not all in `ch`.
        """
        return self.stringWidth(chars_of(ch, offset, length))

    def stringWidth(self, text: str) -> int:
        """The width of the text as `drawString` draws it, with the space after each character."""
        return sum(map(self._advance, composed(text)))

    def substringWidth(self, text: str, offset: int, length: int) -> int:
        """The width of the `length` characters that start at `offset`.

        Raises StringIndexOutOfBoundsException if they are not all in the text.
        """
        return self.stringWidth(substring_of(text, offset, length))

    def _glyph(self, char: str) -> glyphs.Glyph:
        """A character's glyph: the built-in one, else that of the run's extra font, else a box."""
        own = self._bitmap_face.glyph(" " if char == "\t" else char, self.isBold())
        if own is not None:
            return own
        if char in self._extra_glyphs:
            bits, left, top, advance = self._extra_glyphs[char]
            if self.isBold():
                bits = np.pad(bits, ((0, 0), (0, 1))) | np.pad(bits, ((0, 0), (1, 0)))
            return glyphs.Glyph(bits, left, top, advance + self.isBold())
        if char in "\r\n\ufeff\u200b":
            return glyphs.Glyph(np.zeros((0, 0), np.uint8), 0, 0, 0)
        return self._bitmap_face.missing_glyph

    @functools.cached_property
    def _cell_width(self) -> int:
        return self._glyph("H").advance + 1

    def _points(self, char: str) -> tuple[list[tuple[int, int]], int]:
        """A character's pixels, from the top left of its cell, and its advance."""
        bits, left, top, advance = self._glyph(char)
        points = [(int(x) + left, int(y) + top) for y, x in np.argwhere(bits)]
        if self._face == self.FACE_MONOSPACE and advance:
            cells = 2 if _is_wide(char) else 1
            margin = (self._cell_width * cells - advance) // 2
            points, advance = [(x + margin, y) for x, y in points], self._cell_width * cells
        if self.isItalic():
            points = [(x + (-1 - y) // 4, y) for x, y in points]
        if self.isUnderlined():
            points += [(x, 1 if self._height - self._baseline > 1 else 0) for x in range(advance)]
        return [(x, y + self._baseline) for x, y in points], advance

    def _kernel_glyph(self, char: str) -> tuple[bytes, int]:
        """The packed address of a character's glyph, as `draw.text` takes it, and its advance.

        The glyph is made on first use. All missing characters share two boxes, one narrow and one
        wide.
        """
        key = _is_wide(char) if self._glyph(char) is self._bitmap_face.missing_glyph else char
        if key not in self._kernel_glyphs:
            points, advance = self._points(char)
            words = np.array([advance, len(points), *(n for at in points for n in at)], np.int32)
            self._glyph_arrays.append(words)
            self._kernel_glyphs[key] = struct.pack("q", address_of(words)), advance
        return self._kernel_glyphs[key]


def _is_wide(char: str) -> bool:
    return unicodedata.east_asian_width(char) in "WF"


def composed(text: str) -> str:
    """The text as it is drawn, with each letter and its combining accent made one character."""
    if type(text) is not str:
        expect(text, str, "the text")
    if text.isascii():
        return text
    if len(text) <= _CHUNK_LENGTH:
        return unicodedata.normalize("NFC", text)
    # Normalising a run of accents takes quadratic time, so a long text is done in chunks.
    chunks, start = [], 0
    while start < len(text):
        cuts = range(start + _CHUNK_LENGTH, start + _CHUNK_LENGTH - 30, -1)
        safe = (at for at in cuts if at >= len(text) or not unicodedata.combining(text[at]))
        end = next(safe, cuts[0])  # not between a letter and its accent, if possible
        chunks.append(unicodedata.normalize("NFC", text[start:end]))
        start = end
    return "".join(chunks)


def as_text(chars: Sequence[Char]) -> str:
    """Join characters, each of which is a string or, as in Java, a 16-bit code."""
    return "".join(char if isinstance(char, str) else chr(char & 0xFFFF) for char in chars)


def _slice(chars: Sequence[Any], offset: int, length: int, failure: type[Exception]) -> Any:
    if chars is None:
        raise NullPointerException("the text is None")
    offset, length = java_ints(offset, length)
    if offset < 0 or length < 0 or offset + length > len(chars):
        raise failure(f"offset {offset} and length {length} do not fit {len(chars)} characters")
    return chars[offset : offset + length]


def chars_of(chars: Sequence[Char], offset: int, length: int) -> str:
    return as_text(_slice(chars, offset, length, ArrayIndexOutOfBoundsException))


def substring_of(text: str, offset: int, length: int) -> str:
    return composed(_slice(text, offset, length, StringIndexOutOfBoundsException))
