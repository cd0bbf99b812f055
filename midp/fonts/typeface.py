"""What every kind of font file offers."""

from collections.abc import Mapping
from typing import Protocol

from midp.lcdui.glyphs import Glyph


class Typeface(Protocol):
    """An open font file. A size is the side of the em square, in pixels."""

    strikes: tuple[int, ...]
    """The sizes at which it has bitmaps."""
    scalable: bool
    """Whether it also has outlines, which can be drawn at any size."""

    def glyph(self, char: str, size: int) -> Glyph | None:
        """None if the font lacks the character. Unless it is scalable, `size` is a strike."""


class BitmapFont:
    """A font whose glyphs have all been read."""

    scalable = False

    def __init__(self, glyphs: Mapping[str, Glyph]) -> None:
        self._glyphs = glyphs
        self.strikes: tuple[int, ...] = (max(len(glyph.bits) for glyph in glyphs.values()),)

    def glyph(self, char: str, size: int) -> Glyph | None:
        return self._glyphs.get(char)
