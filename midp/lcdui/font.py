"""javax.microedition.lcdui.Font, over our own bitmap faces."""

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
from midp.lcdui.raster.surface import piece
from midp.phone import current

Char = str | int

_CACHED_CHARACTERS = 4096
_ACCENT_LIMIT = 1000  # characters that are composed at once


class Font:
    """Its height is the phone's; its letters are the largest face of ours that suits that."""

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
        self._heights, self._extra = device.profile.fonts, device.glyphs
        index = min(sizes.index(size) + (self._height >= 18), 2)
        while index and glyphs.face(index).ascent + glyphs.face(index).descent > self._height:
            index -= 1
        self._letters = glyphs.face(index)
        spare = self._height - self._letters.ascent - self._letters.descent
        self._baseline = self._letters.ascent + spare // 2
        self._arrays: list[object] = []
        self._operation = piece(struct.pack("q", TEXT), self._arrays)
        # Each character as the text kernel wants it, and its width; both made on first use.
        remember = functools.lru_cache(maxsize=_CACHED_CHARACTERS)
        self._address = remember(lambda char: self._prepared(char)[0])
        self._advance = remember(lambda char: self._prepared(char)[1])
        self._by_shape: dict[str | bool, tuple[bytes, int]] = {}

    def __reduce__(self) -> str | tuple[Any, ...]:
        """A copy is the current phone's own font, unless that would look different."""
        device = current()
        if (self._heights, bool(self._extra)) != (device.profile.fonts, bool(device.glyphs)):
            return "Font"
        return Font.getFont, (self._face, self._style, self._size)

    @staticmethod
    def getFont(face: int, style: int | None = None, size: int | None = None) -> Font:
        """(face, style, size), or (FONT_STATIC_TEXT or FONT_INPUT_TEXT)."""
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
        return Font.getFont(Font.FACE_SYSTEM, Font.STYLE_PLAIN, Font.SIZE_MEDIUM)

    def getFace(self) -> int:
        return self._face

    def getStyle(self) -> int:
        return self._style

    def getSize(self) -> int:
        return self._size

    def isPlain(self) -> bool:
        return self._style == self.STYLE_PLAIN

    def isBold(self) -> bool:
        return bool(self._style & self.STYLE_BOLD)

    def isItalic(self) -> bool:
        return bool(self._style & self.STYLE_ITALIC)

    def isUnderlined(self) -> bool:
        return bool(self._style & self.STYLE_UNDERLINED)

    def getHeight(self) -> int:
        return self._height

    def getBaselinePosition(self) -> int:
        return self._baseline

    def charWidth(self, ch: Char) -> int:
        return self.stringWidth(as_text([ch]))

    def charsWidth(self, ch: Sequence[Char], offset: int, length: int) -> int:
        return self.stringWidth(chars_of(ch, offset, length))

    def stringWidth(self, text: str) -> int:
        return sum(map(self._advance, composed(text)))

    def substringWidth(self, text: str, offset: int, length: int) -> int:
        return self.stringWidth(substring_of(text, offset, length))

    def _glyph(self, char: str) -> glyphs.Glyph:
        own = self._letters.glyph(" " if char == "\t" else char, self.isBold())
        if own is not None:
            return own
        if char in self._extra:
            bits, left, top, advance = self._extra[char]
            if self.isBold():
                bits = np.pad(bits, ((0, 0), (0, 1))) | np.pad(bits, ((0, 0), (1, 0)))
            return glyphs.Glyph(bits, left, top, advance + self.isBold())
        if char in "\r\n\ufeff\u200b":
            return glyphs.Glyph(np.zeros((0, 0), np.uint8), 0, 0, 0)
        return self._letters.box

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

    def _prepared(self, char: str) -> tuple[bytes, int]:
        """Its address and its advance. All missing characters share two boxes, narrow and wide."""
        shape = _is_wide(char) if self._glyph(char) is self._letters.box else char
        if shape not in self._by_shape:
            points, advance = self._points(char)
            words = np.array([advance, len(points), *(n for at in points for n in at)], np.int32)
            self._arrays.append(words)
            self._by_shape[shape] = struct.pack("q", address_of(words)), advance
        return self._by_shape[shape]


def _is_wide(char: str) -> bool:
    return unicodedata.east_asian_width(char) in "WF"


def _is_accent(char: str) -> bool:
    return bool(char and unicodedata.combining(char))


def composed(text: str) -> str:
    """The text to draw: a letter and its combining accent become one character."""
    if type(text) is not str:
        expect(text, str, "the text")
    if text.isascii():
        return text
    if len(text) <= _ACCENT_LIMIT:
        return unicodedata.normalize("NFC", text)
    # Sorting a run of accents takes time by its square, so a long text goes in pieces.
    pieces, start = [], 0
    while start < len(text):
        cuts = range(start + _ACCENT_LIMIT, start + _ACCENT_LIMIT - 30, -1)
        end = next((at for at in cuts if not _is_accent(text[at : at + 1])), cuts[0])
        pieces.append(unicodedata.normalize("NFC", text[start:end]))
        start = end
    return "".join(pieces)


def as_text(chars: Sequence[Char]) -> str:
    """Java's chars are numbers; Python's are strings. Both will do."""
    return "".join(char if isinstance(char, str) else chr(char & 0xFFFF) for char in chars)


def _part(whole: Sequence[Any], offset: int, length: int, failure: type[Exception]) -> Any:
    if whole is None:
        raise NullPointerException("the text is None")
    offset, length = java_ints(offset, length)
    if offset < 0 or length < 0 or offset + length > len(whole):
        raise failure(f"offset {offset} and length {length} do not fit {len(whole)} characters")
    return whole[offset : offset + length]


def chars_of(chars: Sequence[Char], offset: int, length: int) -> str:
    return as_text(_part(chars, offset, length, ArrayIndexOutOfBoundsException))


def substring_of(text: str, offset: int, length: int) -> str:
    return composed(_part(text, offset, length, StringIndexOutOfBoundsException))
