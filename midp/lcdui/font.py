"""javax.microedition.lcdui.Font, drawn with the built-in bitmap faces."""

from __future__ import annotations

import dataclasses
import struct
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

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
from midp.phone import Device, current
from midp.phone.device import using_device

Char = str | int

_T = TypeVar("_T")

_CACHED_CHARACTERS = 32_768
_CHUNK_LENGTH = 1000  # characters that are normalised at a time
_NO_FALLBACK = glyphs.Fallback()  # outside any emulator


class _KernelGlyph(NamedTuple):
    """A glyph that is ready to draw."""

    address: bytes  # of its array, packed as `draw.text` takes it
    advance: int
    is_box: bool = False


class _ByCharacter(dict[str, _T]):
    """A table that asks `find` for a character that it lacks, and does not store the answer."""

    __slots__ = ("_find",)

    def __init__(self, find: Callable[[str], _T]) -> None:
        self._find = find

    def __missing__(self, char: str) -> _T:
        return self._find(char)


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
        x_height = self._bitmap_face.x_height
        self._text_style = glyphs.TextStyle(self._height, self._baseline, x_height, style)
        self._addresses = _ByCharacter(self._find_address)
        self._advances = _ByCharacter(self._find_advance)
        self._glyph_address, self._advance = self._addresses.__getitem__, self._advances.__getitem__
        self._kernel_glyphs: dict[tuple[object, ...], _KernelGlyph] = {}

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

    def _own_glyph(self, char: str) -> glyphs.Glyph | None:
        """A character's glyph in the built-in font, or else in the run's BDF file."""
        own = self._bitmap_face.glyph(" " if char == "\t" else char, self.isBold())
        if own is not None:
            return own
        if char in self._extra_glyphs:
            bits, left, top, advance = self._extra_glyphs[char]
            if self.isBold():
                bits = np.pad(bits, ((0, 0), (0, 1))) | np.pad(bits, ((0, 0), (1, 0)))
            return glyphs.Glyph(bits, left, top, advance + self.isBold())
        return glyphs.Glyph.blank(0) if char in "\r\n\ufeff\u200b" else None

    def _cells_width(self, char: str) -> int:
        """The advance of a character in the monospaced face."""
        widest = self._own_glyph("H")
        assert widest is not None
        return (widest.advance + 1) * (2 if glyphs.is_wide(char) else 1)

    def _find_advance(self, char: str) -> int:
        return (_fallback().cache.get((self, char)) or self._find(char)).advance

    def _find_address(self, char: str) -> bytes:
        fallback = _fallback()
        found: _KernelGlyph = fallback.cache.get((self, char)) or self._find(char)
        if found.is_box:
            fallback.box_drawn(char, self._text_style)
        return found.address

    def _find(self, char: str) -> _KernelGlyph:
        """Find and cache a character's glyph: the font's own, else the fallback's, else a box.

        The last two are cached by the run, which has to record them even if it shares this Font
        with another run, as it does one that is kept in a module's variable.
        """
        if own := self._own_glyph(char):
            found = self._kernel_glyph(own, self._cells_width(char))
            self._addresses[char], self._advances[char] = found.address, found.advance
            return found
        fallback = _fallback()
        if glyph := fallback.glyph(char, self._text_style):
            cells = 0 if glyphs.is_wide(char) else self._cells_width(char)
            found = self._kernel_glyph(glyph, max(cells, glyph.advance))
        else:
            box = self._bitmap_face.missing_glyph
            found = self._kernel_glyph(box, self._cells_width(char))._replace(is_box=True)
        if len(fallback.cache) >= _CACHED_CHARACTERS:
            fallback.cache.clear()
        fallback.cache[self, char] = found
        return found

    def _kernel_glyph(self, glyph: glyphs.Glyph, cells_width: int) -> _KernelGlyph:
        """A glyph in this font's face and style. Those that look the same share one array."""
        bits, left, top, advance = glyph
        if self._face == self.FACE_MONOSPACE and advance:
            left, advance = left + (cells_width - advance) // 2, cells_width
        key = bits.tobytes(), bits.shape, left, top, advance
        if key not in self._kernel_glyphs:
            points = self._points(glyphs.Glyph(bits, left, top, advance))
            words = np.concatenate([[advance, len(points)], points.ravel()]).astype(np.int32)
            self._glyph_arrays.append(words)
            self._kernel_glyphs[key] = _KernelGlyph(struct.pack("q", address_of(words)), advance)
        return self._kernel_glyphs[key]

    def _points(self, glyph: glyphs.Glyph) -> NDArray[np.intp]:
        """The x and y of each of a glyph's pixels, from the top left of its cell."""
        points = np.argwhere(glyph.bits)[:, ::-1] + (glyph.left, glyph.top)
        if self.isItalic():
            points[:, 0] += (-1 - points[:, 1]) // 4
        if self.isUnderlined() and glyph.advance:
            y = 1 if self._height - self._baseline > 1 else 0
            points = np.vstack([points, [(x, y) for x in range(glyph.advance)]])
        points[:, 1] += self._baseline
        return points


def _fallback() -> glyphs.Fallback:
    return current().fallback or _NO_FALLBACK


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


def font_recipe(font: Font) -> tuple[Any, ...]:
    """How to pickle a font that may be another phone's, as one in a module's global can be."""
    return _font_like, (
        font._heights,
        bool(font._extra_glyphs),
        font._face,
        font._style,
        font._size,
    )


def _font_like(heights: tuple[int, int, int], has_extra_glyphs: bool, *which: int) -> Font:
    device = current()
    if heights != device.profile.fonts or has_extra_glyphs != bool(device.glyphs):
        device = Device(dataclasses.replace(device.profile, fonts=heights))
    with using_device(device):
        return Font.getFont(*which)
