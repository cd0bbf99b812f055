"""Choosing the size of a glyph for a line of text, and placing it in that line."""

import unicodedata

import numpy as np

from midp.fonts.typeface import Typeface
from midp.lcdui.glyphs import Bits, Glyph, TextStyle, embolden, is_wide

SMALLEST_IDEOGRAPH = 12
"""Below this the strokes of Chinese characters run together, so a lower line is overhung."""
_SMALLEST_BOLD_IDEOGRAPH = 18
_SAMPLE_IDEOGRAPHS = "酬国國한あ"  # the first that a font has shows where its em square is
_STRIKE_SLACK = 2  # bitmaps this much too small are more legible than outlines


def is_east_asian(char: str) -> bool:
    """Whether it belongs with Chinese, Japanese and Korean text, as symbols such as ★ and ① do."""
    width = unicodedata.east_asian_width(char)
    return width in ("W", "F", "H") or (width == "A" and unicodedata.category(char)[0] not in "LM")


def wanted_size(char: str, style: TextStyle) -> int:
    """The size in pixels at which the character looks best in this line."""
    height = style.height
    if is_east_asian(char):  # even sizes, of which 12, 14 and 16 are those that have bitmaps
        return max(min(height, 16), height - 2, SMALLEST_IDEOGRAPH) // 2 * 2
    matching = 2 * style.x_height - 1  # the built-in letters, which it may be in a word with
    if unicodedata.name(char, "").startswith(("LATIN", "GREEK", "CYRILLIC", "COMBINING")):
        return matching
    return max(matching, min(height - 2, 16), 11)


def nearest_strike(font: Typeface, size: int) -> int:
    """The largest of the font's bitmap sizes that is at most `size`, or else its smallest."""
    return max((it for it in font.strikes if it <= size), default=min(font.strikes, default=0))


def has_strike_for(font: Typeface, size: int) -> bool:
    return 0 <= size - nearest_strike(font, size) <= _STRIKE_SLACK


def fitted_glyph(font: Typeface, char: str, style: TextStyle, shrink: bool = False) -> Glyph | None:
    """The font's glyph for this line. With `shrink`, too large an ideograph is made to fit."""
    size = wanted = wanted_size(char, style)
    if not font.scalable or (is_east_asian(char) and has_strike_for(font, wanted)):
        size = nearest_strike(font, wanted)
    glyph = font.glyph(char, size)
    if glyph is None:
        return None
    glyph = _trimmed(glyph)
    if is_east_asian(char):
        if font.scalable and is_wide(char) and glyph.advance:
            # Hinting may change an advance, and Hangul is often narrower than the em.
            glyph = glyph._replace(left=glyph.left + (size - glyph.advance) // 2, advance=size)
        samples = (font.glyph(sample, size) for sample in _SAMPLE_IDEOGRAPHS)
        sample = _trimmed(next(filter(None, samples), glyph))
        if shrink and size > wanted:
            glyph, sample = _shrunk(glyph, size, wanted), _shrunk(sample, size, wanted)
        glyph = glyph._replace(top=glyph.top + _shift_into_line(sample, style))
        glyph = glyph._replace(top=glyph.top + _shift_into_line(glyph, style))
    elif unicodedata.category(char) == "Mn":  # bitmap fonts give an accent a cell of its own
        glyph = glyph._replace(left=glyph.left - glyph.advance, advance=0)
    return _bold(glyph, char, min(size, wanted)) if style.is_bold else glyph


def _trimmed(glyph: Glyph) -> Glyph:
    """The glyph without the blank rows and columns around it."""
    rows, columns = (np.flatnonzero(glyph.bits.any(axis=axis)).tolist() for axis in (1, 0))
    if not rows:
        return Glyph.blank(glyph.advance)
    bits = glyph.bits[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    return Glyph(bits, glyph.left + columns[0], glyph.top + rows[0], glyph.advance)


def _shift_into_line(glyph: Glyph, style: TextStyle) -> int:
    """How far down to move a glyph so that it is in the line, or else overhangs only its bottom."""
    top = style.baseline + glyph.top
    return max(min(top, style.height - len(glyph.bits)), 0) - top


def _bold(glyph: Glyph, char: str, size: int) -> Glyph:
    """An ideograph keeps its advance, and at small sizes has no room for thicker strokes."""
    if not glyph.bits.size or (is_east_asian(char) and size < _SMALLEST_BOLD_IDEOGRAPH):
        return glyph
    bits = embolden(glyph.bits, may_widen=False)
    grows = glyph.advance > 0 and not is_wide(char)
    return glyph._replace(bits=bits, advance=glyph.advance + grows)


def _shrunk(glyph: Glyph, size: int, wanted: int) -> Glyph:
    """A bitmap made for `size` at the smaller size `wanted`, with a pixel left between glyphs."""
    height, width = (-(-side * (wanted - 1) // size) for side in glyph.bits.shape)
    bits = _merge_rows(_merge_rows(glyph.bits, height).T, width).T
    left, top, advance = (length * wanted // size for length in glyph[1:])
    return Glyph(bits, left, top, advance)


def _merge_rows(bits: Bits, height: int) -> Bits:
    """Merge neighbouring rows until `height` are left. Scaling would lose thin strokes."""
    while len(bits) > height:
        padded = np.pad(bits, ((1, 1), (0, 0)))
        above, upper, lower, below = padded[:-3], padded[1:-2], padded[2:-1], padded[3:]
        # The worst that a merge can do is to close the gap between two strokes.
        closed = (above & lower & (1 - upper)) | (upper & below & (1 - lower))
        row = int(np.argmin((4 * closed + (upper ^ lower)).sum(axis=1)))
        bits = np.vstack([bits[:row], bits[row] | bits[row + 1], bits[row + 2 :]])
    return bits
