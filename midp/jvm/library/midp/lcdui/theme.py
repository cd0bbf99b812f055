"""The phone's own look: its fonts, bars and highlights, for any screen from 96x65 up."""

import functools
import re
from collections.abc import Iterator
from contextlib import contextmanager

from midp.jvm.runtime.context import vm
from midp.jvm.runtime.objects import Object, String
from midp.lcdui import Font, Graphics
from midp.phone.engine import Fix

PAPER, INK, ACCENT, BORDER = 0xFFFFFF, 0x000000, 0x204080, 0x808080
_ACCENT_LIGHT, _BAR, _BAR_LIGHT, _TINT = 0x3860A8, 0xC8D0E0, 0xE4E8F0, 0xDCE6F8
_FEWEST_LINES = 9
_TICKER_LIMIT = 1000
_TEXT_LIMIT = 65_535  # characters that are shown of one text
_PAGE_LIMIT = 500_000  # and of all the texts on one screen

Box = tuple[int, int, int, int]  # x, y, width and height
Span = tuple[int, int]


def shown_text(string: Object | None) -> str:
    """Labels are kept as Java's own objects, because games compare what they get back with ==."""
    return look().cut(string.text) if isinstance(string, String) else ""


def wrap(text: str, font: Font, width: int) -> list[Span]:
    """Where each line starts and ends. Lines break at spaces, or inside a word if they must."""
    lines: list[Span] = []
    start = used = 0
    width_of = functools.cache(font.stringWidth)
    for word in re.finditer(r"\n| +|[^ \n-]{0,200}-|[^ \n-]{1,200}", text):
        if word[0] == "\n":
            lines.append((start, word.start()))
            start, used = word.end(), 0
            continue
        size = width_of(word[0])
        if used + size > width and word[0][0] != " ":
            if size > width:
                for at, char in enumerate(word[0], word.start()):
                    if used and used + width_of(char) > width:
                        lines.append((start, at))
                        start, used = at, 0
                    used += width_of(char)
                continue
            lines.append((start, word.start()))
            start, used = word.start(), 0
        used += size
    return [*lines, (start, len(text))]


def shorten(text: str, font: Font, width: int) -> str:
    """One line that fits, ending in dots if it had to be cut."""
    text = text[:width].replace("\n", " ").strip()
    if font.stringWidth(text) <= width:
        return text
    room = width - font.stringWidth("..")
    for length, char in enumerate(text):
        room -= font.charWidth(char)
        if room < 0:
            return text[:length].rstrip() + ".."
    return text


class Look:
    """Sizes in pixels. Use `look()`."""

    def __init__(self) -> None:
        profile = vm().device.profile
        self.width, self.height = profile.screen
        self.plain = profile.colour_bits < 8
        """Too few colours for tints and shading."""
        roomy = self.height >= _FEWEST_LINES * profile.fonts[1]
        size = Font.SIZE_MEDIUM if roomy else Font.SIZE_SMALL
        self.font = Font.getFont(Font.FACE_SYSTEM, Font.STYLE_PLAIN, size)
        self.bold = Font.getFont(Font.FACE_SYSTEM, Font.STYLE_BOLD, size)
        self.line = self.font.getHeight()
        self.pad = min(max((self.line - 2) // 4, 1), 3)
        self.bar = self.line + 2 * self.pad
        self.margin = self.pad + 1
        self.room = max(self.width - 3 * self.margin, 1)
        """The width of a page, between its margins and short of its scroll bar."""
        self.accent, self.border = (INK, INK) if self.plain else (ACCENT, BORDER)
        self._page_left: int | None = None

    @contextmanager
    def page(self) -> Iterator[None]:
        """While a screen is laid out, which must end in one frame, its texts share one limit."""
        self._page_left = _PAGE_LIMIT if vm().device.has(Fix.HOST_LIMITS) else None
        try:
            yield
        finally:
            self._page_left = None

    def cut(self, text: str) -> str:
        """As much of a text as is shown."""
        text = text[: _TEXT_LIMIT if self._page_left is None else min(self._page_left, _TEXT_LIMIT)]
        self.use_page(len(text))
        return text

    def use_page(self, characters: int) -> None:
        if self._page_left is not None:
            self._page_left = max(self._page_left - characters, 0)

    def write(self, g: Graphics, text: str, box: Box, font: Font, align: int = 0) -> None:
        """One line, in the middle of the box's height. `align` is 0, 1 or 2 halves across."""
        x, y, width, height = box
        text = shorten(text, font, width)
        x += (width - font.stringWidth(text)) * align // 2
        g.setFont(font)
        g.drawString(text, x, y + (height - font.getHeight() + 1) // 2, 0)

    def _shade(self, g: Graphics, box: Box, light: int, dark: int) -> None:
        """Four bands, lightest at the top."""
        x, y, width, height = box
        for band in range(4):
            mixed = (light & 0xFCFCFC) // 4 * (3 - band) + (dark & 0xFCFCFC) // 4 * (band + 1)
            g.setColor(mixed)
            g.fillRect(x, y + height * band // 4, width, height - height * band // 4)

    def highlight(self, g: Graphics, box: Box) -> None:
        """The chosen row. It leaves the colour set for the text on it."""
        if self.plain:
            g.setColor(INK)
            g.fillRect(*box)
        else:
            self._shade(g, box, _ACCENT_LIGHT + 0x101820, ACCENT + 0x081020)
        g.setColor(PAPER)

    def tint(self, g: Graphics, box: Box) -> None:
        """Behind the item that has the focus."""
        if self.plain:
            g.setColor(INK)
            g.fillRect(box[0], box[1], 1, box[3])
        else:
            g.setColor(_TINT)
            g.fillRect(*box)

    def frame(self, g: Graphics, box: Box, focused: bool) -> None:
        """A white box with a border. It leaves the colour set for the text in it."""
        x, y, width, height = box
        g.setColor(PAPER)
        g.fillRect(*box)
        g.setColor(self.accent if focused else self.border)
        g.drawRect(x, y, width - 1, height - 1)
        g.setColor(INK)

    def title(self, g: Graphics, y: int, text: str, note: str = "") -> None:
        if self.plain:
            g.setColor(PAPER)
            g.fillRect(0, y, self.width, self.bar)
            g.setColor(INK)
            g.fillRect(0, y + self.bar - 1, self.width, 1)
        else:
            self._shade(g, (0, y, self.width, self.bar), _ACCENT_LIGHT, ACCENT - 0x081018)
            g.setColor(PAPER)
        x, y, room = self.pad + 1, y - self.plain, self.width - 2 * self.pad - 2
        self.write(g, note, (x, y, room, self.bar), self.font, 2)
        room -= self.font.stringWidth(note) + 2 if note else 0
        self.write(g, text, (x, y, room, self.bar), self.bold)

    def ticker(self, g: Graphics, y: int, text: str) -> None:
        """One line high. It crosses the screen in six seconds."""
        text = text[:_TICKER_LIMIT].replace("\n", " ")
        moved = vm().scheduler.now_ms * self.width // 6000
        g.setColor(PAPER if self.plain else _TINT)
        g.fillRect(0, y, self.width, self.line)
        g.setColor(self.accent)
        g.setFont(self.font)
        g.drawString(text, self.width - moved % (self.width + self.font.stringWidth(text)), y, 0)

    def soft_keys(self, g: Graphics, top: int, left: str, right: str) -> None:
        """A bar from `top` to the bottom of the screen, with the labels in its last line."""
        box = 0, top, self.width, self.height - top
        if self.plain:
            g.setColor(PAPER)
            g.fillRect(*box)
        else:
            self._shade(g, box, _BAR_LIGHT + 0x080808, _BAR)
        g.setColor(self.border)
        g.fillRect(0, top, self.width, 1)
        g.setColor(INK)
        top = max(top, self.height - self.bar) + self.plain
        x, room = self.pad + 1, self.width - 2 * self.pad - 2
        wanted = self.bold.stringWidth(left[:room]), self.bold.stringWidth(right[:room])
        share = max(room // 2, room - wanted[1] - self.line // 2) if right else room
        self.write(g, left, (x, top, share, self.height - top), self.bold)
        share = min(share, wanted[0]) + self.line // 2 if left else 0
        self.write(g, right, (x + share, top, room - share, self.height - top), self.bold, 2)

    def scroll_bar(self, g: Graphics, box: Box, first: int, total: int) -> None:
        """At the right of a box that shows `total` pixels from `first` on, if they do not fit."""
        x, y, width, height = box
        if total > height:
            thumb, thick = max(height * height // total, 4), self.pad + 1
            g.setColor(PAPER if self.plain else _BAR)
            g.fillRect(x + width - thick, y, thick, height)
            g.setColor(self.accent)
            y += (height - thumb) * first // (total - height)
            g.fillRect(x + width - thick, y, thick, thumb)


def look() -> Look:
    return vm().singleton(Look)
