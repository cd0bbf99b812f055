"""Reads TrueType and OpenType fonts and their collections.

Pillow's FreeType draws the glyphs, one bit a pixel, from the font's own bitmaps where it has them.
It draws the font's .notdef box for a character that is not there, so fontTools says which are.
"""

import io
import logging

import numpy as np
from fontTools.ttLib import TTCollection, TTFont
from PIL import Image, ImageDraw, ImageFont

from midp.errors import InputError
from midp.fonts import unifont
from midp.lcdui.bdf import MAX_SIZE
from midp.lcdui.glyphs import Bits, Glyph

_STRIKE_BYTES, _STRIKE_SIZE_AT = 48, 45  # a BitmapSize record of the EBLC table, and its ppemY
_MAX_GLYPHS, _MAX_FACES = 1 << 16, 256
_BASELINE_MARKER = "   H"
"""Drawn after a character, to show where the baseline is.

Pillow rounds the top of one-bit text in two ways, which lifts some glyphs by a pixel.
"""

logging.getLogger("fontTools").addHandler(logging.NullHandler())  # it remarks on harmless flaws


class TrueTypeFont:
    """One face of a file. Unless `face` is given, that is the first of those with most bitmaps.

    With `on_disk`, `name` is a file that holds `data`. FreeType then maps that file, and does not
    keep a copy of it for each size.
    """

    def __init__(
        self, data: bytes, name: str, face: int | None = None, on_disk: bool = False
    ) -> None:
        self._file = name if on_disk else data
        self._sized: dict[int, ImageFont.FreeTypeFont] = {}
        try:
            self._face, font = _choose_face(data, face)
            tables = {tag: entry for tag, entry in font.reader.tables.items() if entry.length}
            if any(entry.offset + entry.length > len(data) for entry in tables.values()):
                raise EOFError
            self.strikes = _strikes(font)
            self.scalable = any(tag in tables for tag in ("glyf", "CFF ", "CFF2"))
            self._code_points = _code_points(font)
            is_usable = self._code_points and (self.scalable or self.strikes)
            size = self.strikes[0] if self.strikes else unifont.SIZE
            family = self._at_size(size).getname()[0] if is_usable else None
        except Exception:  # fontTools raises whatever its parsing runs into
            raise InputError(
                f"{name}: the TrueType or OpenType font is damaged or cut short"
            ) from None
        if not is_usable:
            raise InputError(f"{name}: the font has no one-colour glyphs for Unicode characters")
        if (family or "").startswith("Unifont"):  # its outlines are squares, one for each pixel
            self.strikes, self.scalable = (unifont.SIZE,), False

    def _at_size(self, size: int) -> ImageFont.FreeTypeFont:
        if size not in self._sized:
            file = self._file if isinstance(self._file, str) else io.BytesIO(self._file)
            layout = ImageFont.Layout.BASIC  # the other one puts a lone accent on a dotted circle
            self._sized[size] = ImageFont.FreeTypeFont(file, size, self._face, layout_engine=layout)
        return self._sized[size]

    def glyph(self, char: str, size: int) -> Glyph | None:
        """None too for a glyph that FreeType cannot draw, so that one bad glyph stops no game."""
        if ord(char) not in self._code_points:
            return None
        try:
            font = self._at_size(size)
            advance = max(round(font.getlength(char, "1")), 0)
            if not self._code_points.issuperset(map(ord, _BASELINE_MARKER)):
                return Glyph(*_draw(font, char), advance)
            bits, left, top = _draw(font, char + _BASELINE_MARKER)
            marker_start = round(font.getlength(char + _BASELINE_MARKER[:-2], "1")) - left
        except (OSError, ValueError):
            return None
        marker_rows = np.flatnonzero(bits[:, marker_start:].any(axis=1)).tolist()
        top = -1 - marker_rows[-1] if marker_rows else top
        return Glyph(bits[:, :marker_start], left, top, advance)


def _draw(font: ImageFont.FreeTypeFont, text: str) -> tuple[Bits, int, int]:
    """The text's pixels, and the x and y of the first of them."""
    left, top, right, bottom = map(int, font.getbbox(text, "1", anchor="ls"))
    if max(right - left, bottom - top) > 2 * MAX_SIZE:
        raise ValueError("the glyph is too large")
    image = Image.new("1", (right - left, bottom - top))
    ImageDraw.Draw(image).text((-left, -top), text, 1, font, "ls")
    bits = np.frombuffer(image.tobytes("raw", "L"), np.uint8).reshape(image.size[::-1])
    return bits.clip(0, 1), left, top


def _choose_face(data: bytes, face: int | None) -> tuple[int, TTFont]:
    if not data.startswith(b"ttcf"):
        return 0, TTFont(io.BytesIO(data), lazy=True)
    if int.from_bytes(data[8:12]) > _MAX_FACES:
        raise ValueError("too many faces")
    faces = TTCollection(io.BytesIO(data), lazy=True).fonts
    if face is None or face >= len(faces):
        face = max(range(len(faces)), key=lambda index: len(_strikes(faces[index])))
    return face, faces[face]


def _strikes(font: TTFont) -> tuple[int, ...]:
    """The sizes of the embedded bitmaps. fontTools would also read where every one of them is."""
    table = next((font.reader[tag] for tag in ("EBLC", "bloc") if tag in font.reader), b"")
    count = int.from_bytes(table[4:8])
    return tuple(sorted(set(table[8 + _STRIKE_SIZE_AT :: _STRIKE_BYTES][:count])))


def _code_points(font: TTFont) -> frozenset[int]:
    """Those that have a glyph other than .notdef."""
    font.setGlyphOrder(range(_MAX_GLYPHS))  # numbers for names, which spares reading the outlines
    return frozenset(font.getBestCmap() or ())
