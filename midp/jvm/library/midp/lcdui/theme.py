"""The fonts, colours and bars of the phone's own user interface, for any screen from 96x65 up."""

import functools
import re
from collections.abc import Iterator
from contextlib import contextmanager

from midp.jvm.runtime.context import vm
from midp.jvm.runtime.objects import Object, String
from midp.kernels.masks import Rect
from midp.lcdui import Font, Graphics
from midp.phone.engine import Fix

BACKGROUND, FOREGROUND, ACCENT, BORDER = 0xFFFFFF, 0x000000, 0x204080, 0x808080
_ACCENT_LIGHT, _BAR, _BAR_LIGHT, _TINT = 0x3860A8, 0xC8D0E0, 0xE4E8F0, 0xDCE6F8
ALIGN_START, ALIGN_CENTRE, ALIGN_END = 0, 1, 2
"""The value is how many halves of the spare width or height go before the content."""
_FEWEST_LINES = 9  # the small font is used if fewer lines of the medium one would fit
_TICKER_LIMIT, _TEXT_LIMIT, _SCREEN_LIMIT = 1000, 65_535, 500_000
"""How many characters are displayed of a ticker, of any other text, and of a whole screen."""

Span = tuple[int, int]  # a start and an exclusive end


def display_text(string: Object | None) -> str:
    """The part of a Java string that is displayed, or "" for null.

    Labels are stored as Java strings, because games compare what they get back with ==.
    """
    return get_theme().truncate(string.text) if isinstance(string, String) else ""


def wrap(text: str, font: Font, width: int) -> list[Span]:
    """Where each line starts and ends. Lines break at spaces and hyphens, or else in a word."""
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


def ellipsize(text: str, font: Font, width: int) -> str:
    """The text as one line that fits in `width` pixels, ending in dots if it had to be cut."""
    text = text[:width].replace("\n", " ").strip()
    if font.stringWidth(text) <= width:
        return text
    available = width - font.stringWidth("..")
    for length, char in enumerate(text):
        available -= font.charWidth(char)
        if available < 0:
            return text[:length].rstrip() + ".."
    return text


def fill(g: Graphics, colour: int, rect: Rect) -> None:
    g.setColor(colour)
    g.fillRect(*rect)


class Theme:
    """The fonts and pixel sizes for this phone, and how widgets are drawn. Use `get_theme()`."""

    def __init__(self) -> None:
        profile = vm().device.profile
        self.width, self.height = profile.screen
        self.few_colours = profile.colour_bits < 8
        """Whether the display has too few colours for tints and gradients."""
        is_tall = self.height >= _FEWEST_LINES * profile.fonts[1]
        size = Font.SIZE_MEDIUM if is_tall else Font.SIZE_SMALL
        self.font = Font.getFont(Font.FACE_SYSTEM, Font.STYLE_PLAIN, size)
        self.bold = Font.getFont(Font.FACE_SYSTEM, Font.STYLE_BOLD, size)
        self.line_height = self.font.getHeight()
        self.pad = min(max((self.line_height - 2) // 4, 1), 3)
        self.bar_height = self.line_height + 2 * self.pad
        self.margin = self.pad + 1
        self.content_width = max(self.width - 3 * self.margin, 1)
        """The width that is left for items, between the margins and without the scroll bar."""
        self.accent = FOREGROUND if self.few_colours else ACCENT
        self.border = FOREGROUND if self.few_colours else BORDER
        self._chars_left: int | None = None

    @contextmanager
    def text_budget(self) -> Iterator[None]:
        """Limit the total length of a screen's texts, since its layout must finish in one frame."""
        self._chars_left = _SCREEN_LIMIT if vm().device.has(Fix.HOST_LIMITS) else None
        try:
            yield
        finally:
            self._chars_left = None

    def truncate(self, text: str) -> str:
        """The part of a text that is displayed. Its length comes out of any open budget."""
        text = text[:_TEXT_LIMIT][: self._chars_left]
        self.spend_text_budget(len(text))
        return text

    def spend_text_budget(self, characters: int) -> None:
        if self._chars_left is not None:
            self._chars_left = max(self._chars_left - characters, 0)

    def draw_text(
        self, g: Graphics, text: str, rect: Rect, font: Font, align: int = ALIGN_START
    ) -> None:
        """Draw one line, centred vertically in `rect`. `align` is an ALIGN constant."""
        x, y, width, height = rect
        text = ellipsize(text, font, width)
        x += (width - font.stringWidth(text)) * align // 2
        g.setFont(font)
        g.drawString(text, x, y + (height - font.getHeight() + 1) // 2, 0)

    def _fill_bar(self, g: Graphics, rect: Rect, flat: int, light: int, dark: int) -> None:
        """Fill with four bands from `light` down to `dark`, or with `flat` if colours are few."""
        if self.few_colours:
            fill(g, flat, rect)
            return
        x, y, width, height = rect
        for band in range(4):
            mixed = (light & 0xFCFCFC) // 4 * (3 - band) + (dark & 0xFCFCFC) // 4 * (band + 1)
            fill(g, mixed, (x, y + height * band // 4, width, height - height * band // 4))

    def draw_highlight(self, g: Graphics, rect: Rect) -> None:
        """Draw the background of a selected row, and set the colour for the text on it."""
        self._fill_bar(g, rect, FOREGROUND, _ACCENT_LIGHT + 0x101820, ACCENT + 0x081020)
        g.setColor(BACKGROUND)

    def draw_focus(self, g: Graphics, rect: Rect) -> None:
        """Draw the background of the item that has the focus."""
        if self.few_colours:
            fill(g, FOREGROUND, (rect[0], rect[1], 1, rect[3]))
        else:
            fill(g, _TINT, rect)

    def draw_box(self, g: Graphics, rect: Rect, focused: bool) -> None:
        """Draw a white box with a border, and set the colour for the text in it."""
        x, y, width, height = rect
        fill(g, BACKGROUND, rect)
        g.setColor(self.accent if focused else self.border)
        g.drawRect(x, y, width - 1, height - 1)
        g.setColor(FOREGROUND)

    def draw_title(self, g: Graphics, y: int, text: str, status: str = "") -> None:
        """Draw the title bar, with `status` at its right end."""
        rect = 0, y, self.width, self.bar_height
        self._fill_bar(g, rect, BACKGROUND, _ACCENT_LIGHT, ACCENT - 0x081018)
        if self.few_colours:
            fill(g, FOREGROUND, (0, y + self.bar_height - 1, self.width, 1))
        g.setColor(FOREGROUND if self.few_colours else BACKGROUND)
        x, y, available = self.margin, y - self.few_colours, self.width - 2 * self.margin
        self.draw_text(g, status, (x, y, available, self.bar_height), self.font, ALIGN_END)
        available -= self.font.stringWidth(status) + 2 if status else 0
        self.draw_text(g, text, (x, y, available, self.bar_height), self.bold)

    def draw_ticker(self, g: Graphics, y: int, text: str) -> None:
        """Draw a ticker, one line high. Its text crosses the screen in six seconds."""
        text = text[:_TICKER_LIMIT].replace("\n", " ")
        moved = vm().scheduler.now_ms * self.width // 6000
        fill(g, BACKGROUND if self.few_colours else _TINT, (0, y, self.width, self.line_height))
        g.setColor(self.accent)
        g.setFont(self.font)
        g.drawString(text, self.width - moved % (self.width + self.font.stringWidth(text)), y, 0)

    def draw_soft_keys(self, g: Graphics, top: int, left: str, right: str) -> None:
        """Draw a bar from `top` to the bottom of the screen, with the labels in its last line."""
        rect = 0, top, self.width, self.height - top
        self._fill_bar(g, rect, BACKGROUND, _BAR_LIGHT + 0x080808, _BAR)
        fill(g, self.border, (0, top, self.width, 1))
        g.setColor(FOREGROUND)
        y = max(top, self.height - self.bar_height) + self.few_colours
        x, width, height = self.margin, self.width - 2 * self.margin, self.height - y
        left_width, right_width = (self.bold.stringWidth(text[:width]) for text in (left, right))
        split = max(width // 2, width - right_width - self.line_height // 2) if right else width
        self.draw_text(g, left, (x, y, split, height), self.bold)
        split = min(split, left_width) + self.line_height // 2 if left else 0
        self.draw_text(g, right, (x + split, y, width - split, height), self.bold, ALIGN_END)

    def draw_scroll_bar(self, g: Graphics, rect: Rect, first: int, total: int) -> None:
        """Draw a scroll bar at the right of `rect`, if `total` pixels of content do not fit.

        `first` is the first of those pixels that is visible.
        """
        x, y, width, height = rect
        if total > height:
            thumb, thickness = max(height * height // total, 4), self.margin
            x += width - thickness
            fill(g, BACKGROUND if self.few_colours else _BAR, (x, y, thickness, height))
            y += (height - thumb) * first // (total - height)
            fill(g, self.accent, (x, y, thickness, thumb))


def get_theme() -> Theme:
    return vm().singleton(Theme)
