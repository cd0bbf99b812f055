"""Drawing lines of text, lists and buttons from top to bottom, for the panels of the sidebar."""

from functools import cache, lru_cache

from midp.lcdui import Font, Image, glyphs
from midp.lcdui.image import surface_of
from midp.lcdui.raster.framebuffer import Rgb, to_rgb
from midp.player.panels import BACKGROUND, KEY_COLOUR, LINE_HEIGHT, MARGIN, TEXT_COLOUR, wrap
from midp.player.watch_list import Row
from midp.util.text import escaped

DIM_COLOUR, ERROR_COLOUR = 0x98A2B3, 0xFF8A80
_CHANGED_COLOUR, _BUTTON_COLOUR, _CURSOR_COLOUR = 0x7CE38B, 0x2C3442, 0x2F62B8
BUTTON_HEIGHT = LINE_HEIGHT + 4  # with the gap below it
_MAX_LINE = 120  # characters, which is more than the sidebar can show

Cell = tuple[int, int]  # a row and a column of the search menu


@cache
def _legible_character(char: str) -> str:
    return escaped(char) if glyphs.face(1).glyph(char) else ascii(char)[1:-1]


def legible(text: str) -> str:
    """Spell out what the font lacks, since obfuscated names would all be the same empty box."""
    return "".join(map(_legible_character, text))


@lru_cache(maxsize=512)
def shortened(text: str, width: int, keep_end: bool = False) -> str:
    """`text` made legible and cut to `width` pixels. Paths differ most at their ends."""
    text = legible(text[-_MAX_LINE:] if keep_end else text[:_MAX_LINE])
    font, shown = Font.getDefaultFont(), text
    length = min(len(text), _MAX_LINE)
    while length and font.stringWidth(shown) > width:
        length -= 1
        shown = "…" + text[len(text) - length :] if keep_end else text[:length] + "…"
    return shown


@lru_cache(maxsize=32)
def wrapped(text: str, width: int, lines: int) -> tuple[str, ...]:
    """At most `lines` lines. If there is more, the last ends in dots."""
    rows = [line for _, line in wrap(legible(text[: lines * _MAX_LINE]), width)]
    if len(rows) > lines:
        rows[lines - 1 :] = [shortened(" ".join(rows[lines - 1 :]), width - 2 * MARGIN)]
    return tuple(rows)


class PanelCanvas:
    """A picture that is filled from `y` downwards. It remembers where each menu cell was drawn."""

    def __init__(self, width: int, height: int, cursor: Cell | None) -> None:
        self.width, self.height, self.y = width, height, 0
        self.cursor = cursor
        self.cells: dict[Cell, tuple[int, int, int, int]] = {}  # x, y, width and height
        self._image = Image.createImage(width, height)
        self._g, self._font = self._image.getGraphics(), Font.getDefaultFont()
        self._fill(BACKGROUND, 0, 0, width, height)

    def picture(self) -> Rgb:
        return to_rgb(surface_of(self._image).pixels())

    def _fill(self, colour: int, x: int, y: int, width: int, height: int) -> None:
        self._g.setColor(colour)
        self._g.fillRect(x, y, width, height)

    def _text(self, text: str, x: int, colour: int, anchor: int, lower: int = 0) -> None:
        self._g.setColor(colour)
        self._g.drawString(text, x, self.y + 10 + lower, anchor | self._g.BASELINE)

    def _columns(self, left: str, right: str, colours: tuple[int, int], keep_end: bool) -> None:
        """A line with two ends. The right may take half of it, and whatever the left spares."""
        room, gap = self.width - 2 * MARGIN, 8 if right else 0
        left_width = self._font.stringWidth(shortened(left, room, keep_end))
        right = shortened(right, max(room // 2, room - left_width - gap))
        left = shortened(left, room - self._font.stringWidth(right) - gap, keep_end)
        self._text(left, MARGIN, colours[0], self._g.LEFT)
        self._text(right, self.width - MARGIN, colours[1], self._g.RIGHT)
        self.y += LINE_HEIGHT

    def heading(self, title: str, aside: str) -> None:
        self._fill(_BUTTON_COLOUR, 0, self.y, self.width, LINE_HEIGHT + 2)
        self.y += 1
        self._columns(title, aside, (KEY_COLOUR, DIM_COLOUR), keep_end=False)
        self.y += 3

    def rule(self) -> None:
        self._fill(_BUTTON_COLOUR, 0, self.y + 1, self.width, 1)
        self.y += 2

    def line(self, text: str, colour: int = TEXT_COLOUR, keep_end: bool = False) -> None:
        self._columns(text, "", (colour, colour), keep_end)

    def paragraph(self, text: str, lines: int, colour: int = TEXT_COLOUR) -> None:
        """It takes `lines` lines however short it is, so that what follows stays in place."""
        bottom = self.y + lines * LINE_HEIGHT
        for line in wrapped(text, self.width, lines):
            self.line(line, colour)
        self.y = bottom

    def value(self, row: Row, menu_row: int | None = None) -> None:
        """A name and its value. With `menu_row`, it can be chosen."""
        if menu_row is not None:
            area = self.cells[menu_row, 0] = 0, self.y, self.width, LINE_HEIGHT
            if self.cursor and self.cursor[0] == menu_row:
                self._fill(_CURSOR_COLOUR, *area)
        colour = _CHANGED_COLOUR if row.changed else KEY_COLOUR
        self._columns(row.name, row.text, (TEXT_COLOUR, colour), keep_end=True)

    def buttons(self, labels: list[str], menu_row: int) -> None:
        pitch = (self.width - 2 * MARGIN + 2) // len(labels)
        for column, label in enumerate(labels):
            cell, x = (menu_row, column), MARGIN + column * pitch
            area = self.cells[cell] = x, self.y, pitch - 2, BUTTON_HEIGHT - 2
            self._fill(_CURSOR_COLOUR if cell == self.cursor else _BUTTON_COLOUR, *area)
            self._text(label, x + pitch // 2, TEXT_COLOUR, self._g.HCENTER, lower=1)
        self.y += BUTTON_HEIGHT
