"""The built-in bitmap font: three faces, drawn as text art in ``faces/``.

Only distinct shapes are drawn there. The other glyphs are derived on first use: a character that
looks like others reuses their glyphs, an accented letter is composed from its Unicode
decomposition, and bold is made by thickening, except for a few crowded letters that have their own.
"""

from __future__ import annotations

import unicodedata
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Bits = NDArray[np.uint8]


class Glyph(NamedTuple):
    """One character's pixels, placed relative to the pen on the baseline."""

    bits: Bits  # rows of 0 and 1; may be empty
    left: int  # x of the first column
    top: int  # y of the first row; negative is above the baseline
    advance: int  # how far the pen then moves

    @classmethod
    def blank(cls, advance: int) -> Glyph:
        return cls(np.zeros((0, 0), np.uint8), 0, 0, advance)


class TextStyle(NamedTuple):
    """What a glyph from another font has to fit: a Font's measures in pixels, and its style."""

    height: int
    baseline: int  # from the top of the line
    x_height: int  # of the built-in letters
    style: int  # Font's STYLE_ constants

    @property
    def is_bold(self) -> bool:
        return bool(self.style & 1)


class Fallback:
    """A run's source of the glyphs that the built-in font lacks. This base class has none."""

    def __init__(self) -> None:
        self.cache: dict[Any, Any] = {}
        """What Fonts have made of its answers. Clear it to have them ask again."""

    def glyph(self, char: str, style: TextStyle) -> Glyph | None:
        """The character's glyph, already bold if the style is, or None for a box."""
        return None

    def box_drawn(self, char: str, style: TextStyle) -> None:
        """Called when a box is drawn for the character, but not when it is only measured."""


def is_wide(char: str) -> bool:
    """Whether the character is full-width, as Chinese ones are."""
    return unicodedata.east_asian_width(char) in "WF"


def unpack_bits(rows: bytes, width: int, height: int) -> Bits:
    """Pixels from rows that are padded to whole bytes, with the first pixel in the highest bit."""
    packed = np.frombuffer(rows, np.uint8).reshape(height, (width + 7) // 8)
    return np.unpackbits(packed, axis=1)[:, :width]


_SUBSTITUTES = {
    **dict(zip("АВЕКМНОРСТХЅІЈӀҮӔԚԜ", "ABEKMHOPCTXSIJIYÆQW", strict=True)),
    **dict(zip("аеорсухѕіјһӏӕԛԝћ", "aeopcyxsijhlæqwħ", strict=True)),
    **dict(zip("ĐĸƏəμ\xad‐‑‒−―‚′⁄∙►◄", "ÐкӘәµ----–—,'/·▶◀", strict=True)),
    **dict(zip("\u2002\u2003\u2009\u202f\xa0", "     ", strict=True)),
    **{"Ĳ": "IJ", "ĳ": "ij", "ŀ": "l·", "ŉ": "’n", "№": "Nº", "…": "...", "↔": "←→"},
    **{"“": "‘‘", "”": "’’", "„": ",,", "″": "''", "¼": "¹/₄", "½": "¹/₂", "¾": "³/₄"},
    **{"ď": "d’", "ľ": "l’", "ť": "t’"},  # beside an ascender a caron is an apostrophe
}
"""Characters that are drawn as one or more others, side by side."""
_SUBSCRIPTS = {"₁": "¹", "₂": "²", "₃": "³", "₄": "⁴"}
_DOTLESS = {"i": "ı", "j": "ȷ", "і": "ı", "ј": "ȷ"}
_WITH_DESCENDER = dict(zip("ҖҗҚқҢңҬҭҲҳҶҷ", "ЖжКкНнТтХхЧч", strict=True))

_COMMA_ABOVE, _COMMA_BELOW, _CEDILLA, _OGONEK = "\u0312\u0326\u0327\u0328"
_COMPOSITIONS = {
    "ģ": "g" + _COMMA_ABOVE,
    "Ҫ": "C" + _CEDILLA,
    "ҫ": "c" + _CEDILLA,
    **{c: base + _COMMA_BELOW for c, base in zip("ĢĶķĻļŅņŖŗ", "GKkLlNnRr", strict=True)},
    **{c: unicodedata.normalize("NFKD", c) for c in "¨¯´¸˘˙˚˛˜˝"},
    "ˆ": " \u0302",
    "ˇ": " \u030c",
}
"""A base and a mark, for characters that Unicode does not decompose the way they are printed."""


class Face:
    """One size of the font. Every glyph lies within ``ascent`` and ``descent``."""

    def __init__(self, name: str, ascent: int, descent: int, x_height: int, space: int) -> None:
        self.ascent, self.descent = ascent, descent
        self.x_height, self._space = x_height, space
        self._art = _read_art(Path(__file__).with_name("faces") / f"{name}.txt")
        self._glyphs: dict[tuple[str, bool], Glyph | None] = {}
        self.missing_glyph = self._from_art("□", bold=False)

    def glyph(self, char: str, bold: bool = False) -> Glyph | None:
        """The glyph of one character, or None if the face has none. Its bits are read-only."""
        if (char, bold) not in self._glyphs:
            made = self._glyphs[char, bold] = self._make(char, bold)
            if made is not None:
                made.bits.flags.writeable = False
        return self._glyphs[char, bold]

    def _make(self, char: str, bold: bool) -> Glyph | None:
        if char == " ":
            return Glyph.blank(self._space + bold)
        if char in "\u200b\u200c\u200d\ufeff":
            return Glyph.blank(0)
        if char in self._art:
            drawn = self._from_art(char, bold)
            return self._combining_mark(drawn) if unicodedata.combining(char) else drawn
        if char in _SUBSTITUTES:
            return _side_by_side([self._existing(part, bold) for part in _SUBSTITUTES[char]])
        if char in _SUBSCRIPTS:
            raised = self._existing(_SUBSCRIPTS[char], bold)
            return raised._replace(top=-len(raised.bits))
        if char in _WITH_DESCENDER:
            return _add_descender(self._existing(_WITH_DESCENDER[char], bold))
        if char == "Ľ":
            letter = self._existing("L", bold)
            return _overlay(
                letter, self._existing("’", bold)._replace(left=letter.advance - 3 - bold)
            )
        parts = _COMPOSITIONS.get(char) or unicodedata.normalize("NFD", char)
        base, mark = parts[0], parts[1:]
        if mark in self._art and (base == " " or base.isalpha()) and self.glyph(base, bold):
            return self._accented(base, mark, bold)
        return None

    def _existing(self, char: str, bold: bool) -> Glyph:
        glyph = self.glyph(char, bold)
        assert glyph is not None
        return glyph

    def _from_art(self, char: str, bold: bool) -> Glyph:
        name = char + "+" if bold and char + "+" in self._art else char
        top, rows = self._art[name]
        bits = np.array([[pixel == "#" for pixel in row] for row in rows], np.uint8)
        inked = np.flatnonzero(bits.any(axis=1))
        bits = bits[inked[0] : inked[-1] + 1]
        if bold and name == char:
            # Digits keep one width, so that a score does not shake as it counts.
            bits = embolden(bits, may_widen=not "0" <= char <= "9")
        return Glyph(bits, 0, top + int(inked[0]), bits.shape[1] + 1)

    def _combining_mark(self, mark: Glyph) -> Glyph:
        """A combining mark that is drawn by itself goes over or under the preceding letter."""
        top = -self.ascent if mark.top < 0 else mark.top
        return Glyph(mark.bits, -mark.advance - 1, top, 0)

    def _accented(self, base: str, mark_name: str, bold: bool) -> Glyph:
        mark = self._from_art(mark_name, bold)
        height, width = mark.bits.shape
        above = mark.top < 0
        if base == " ":
            return mark._replace(top=-self.x_height - 1 - height) if above else mark
        letter = self._existing(_DOTLESS.get(base, base) if above else base, bold)
        spare = letter.bits.shape[1] - width
        if mark_name == _OGONEK:
            return _overlay(letter, mark._replace(left=spare))
        if mark_name == "\u0308" and spare > 0 and spare % 2:
            # Two dots look wrong off centre, so they move a pixel apart.
            mark = mark._replace(bits=np.insert(mark.bits, width // 2, 0, axis=1))
            spare -= 1
        mark = mark._replace(left=(spare + (mark_name != "\u0300")) // 2)
        if not above:
            return _overlay(letter, mark)
        # As on real phones, a tall letter loses a row to fit its accent, then the gap under it.
        if height + 1 - letter.top > self.ascent:
            letter = _shorten(letter)
        top = max(letter.top - 1 - height, -self.ascent)
        return _overlay(letter, mark._replace(top=top))


@cache
def face(index: int) -> Face:
    """The small (0), medium (1) or large (2) face: 9, 12 and 16 pixels high."""
    return Face(*[("small", 8, 1, 5, 3), ("medium", 10, 2, 6, 3), ("large", 13, 3, 7, 4)][index])


def _read_art(path: Path) -> dict[str, tuple[int, tuple[str, ...]]]:
    """Each drawn character's top and rows."""
    art = {}
    for strip in path.read_text(encoding="utf-8").split("\n\n")[1:]:
        names, *rows = (line.split() for line in strip.splitlines())
        heights, *drawings = zip(*rows, strict=True)
        for name, drawing in zip(names, drawings, strict=True):
            art[chr(int(name, 16)) if len(name) == 4 else name] = -int(heights[0]), drawing
    return art


def embolden(bits: Bits, may_widen: bool) -> Bits:
    """Thicken strokes to the right without filling in the gaps between them."""
    if may_widen:
        # Stems one pixel apart, as in a small "m", first move apart to make room.
        slot = (bits[:, :-2] > bits[:, 1:-1]) & (bits[:, 2:] > 0)
        tall = np.flatnonzero((slot[:-2] & slot[1:-1] & slot[2:]).any(axis=0)) + 1
        if len(bits) <= 2:
            tall = np.flatnonzero(slot.all(axis=0)) + 1
        bits = np.insert(bits, tall, bits[:, tall], axis=1)
    padded = np.pad(bits, ((0, 0), (1, 2)))
    thick: Bits = padded[:, 1:-1] | (padded[:, :-2] & (1 - padded[:, 2:]))
    return thick


def _shorten(letter: Glyph) -> Glyph:
    """Remove one row from a letter: the row that is most like its neighbours."""
    bits = letter.bits
    change = (bits[1:] != bits[:-1]).sum(axis=1).tolist()
    rows = range(len(bits) - 2, 0, -1)
    row = min(rows, key=lambda r: (min(change[r - 1], change[r]), change[r - 1] + change[r]))
    return letter._replace(bits=np.delete(bits, row, axis=0), top=letter.top + 1)


def _overlay(*parts: Glyph) -> Glyph:
    """The parts drawn at one pen position, as a glyph just wide enough for them all."""
    left, top = min(part.left for part in parts), min(part.top for part in parts)
    width = max(part.left + part.bits.shape[1] for part in parts) - left
    height = max(part.top + part.bits.shape[0] for part in parts) - top
    bits = np.zeros((height, width), np.uint8)
    for part in parts:
        y, x = part.top - top, part.left - left
        bits[y : y + part.bits.shape[0], x : x + part.bits.shape[1]] |= part.bits
    return Glyph(bits, 0, top, width + 1)


def _side_by_side(parts: list[Glyph]) -> Glyph:
    row = parts[0]
    for part in parts[1:]:
        row = _overlay(row, part._replace(left=row.advance))
    return row


def _add_descender(letter: Glyph) -> Glyph:
    """Add the descender of Kazakh and Tajik letters at the bottom right."""
    return _overlay(letter, Glyph(np.ones((2, 1), np.uint8), letter.bits.shape[1], -1, 0))
