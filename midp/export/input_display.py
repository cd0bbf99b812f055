"""The input display: a small keypad with the held keys lit, the touch position and the frame.

It is drawn straight from the font's bitmaps. An Image or a Font would be charged to a game's phone.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from midp.emulator import Runner
from midp.lcdui import glyphs
from midp.lcdui.raster.draw import Pixels

COLOURS = _BACKGROUND, _KEY, _TEXT, _LIT = 0xFF00_0000, 0xFF48_4855, 0xFFFF_FFFF, 0xFFFF_DA55
"""All that it uses. A 256-colour phone has them too, so a GIF's palette holds both."""

_NAVIGATION = ("SOFT_LEFT UP SOFT_RIGHT", "LEFT FIRE RIGHT", "- DOWN CLEAR")  # - is a gap
_DIGITS = ("1 2 3", "4 5 6", "7 8 9", "STAR 0 POUND")
_LABELS = {
    **{"SOFT_LEFT": "L", "SOFT_RIGHT": "R", "FIRE": "OK", "CLEAR": "C", "STAR": "*", "POUND": "#"},
    **{"UP": "▲", "DOWN": "▼", "LEFT": "◀", "RIGHT": "▶"},
}
_KEY_WIDTH, _KEY_HEIGHT = 15, 11
_BLOCK_WIDTH = 3 * _KEY_WIDTH + 2  # three keys, a pixel apart
_BASELINE = 9  # from the top of a key or of a line of text

_Point = tuple[int, int]


class _Layout(NamedTuple):
    """The display's size, and the top left corner of each of its parts."""

    size: tuple[int, int]
    frame: _Point
    navigation: _Point
    digits: _Point
    touch: _Point


_TALL = _Layout((54, 114), frame=(4, 1), navigation=(4, 13), digits=(4, 52), touch=(4, 101))
_WIDE = _Layout((104, 64), frame=(4, 1), navigation=(4, 13), digits=(54, 13), touch=(4, 50))


class FrameInput(NamedTuple):
    """The input that a game had during one frame."""

    frame: int | None
    """Counted from 0. None before the first frame."""
    keys: frozenset[str] = frozenset()
    touch: tuple[int, int] | None = None


def last_input(runner: Runner) -> FrameInput:
    """The input of the frame that `runner.picture` shows, even if it was let go in that frame."""
    frame, keypad = runner.device.frame - 1, runner.device.keypad
    if frame < 0:
        return FrameInput(None)
    keys: set[str] = set()
    position: tuple[int | None, int | None] = None, None
    for event in runner.recording.events_from(frame) if keypad.is_active else ():
        if event.action in ("press", "tap"):
            keys.add(event.key)
        elif event.action in ("touch", "drag"):
            position = event.x, event.y
        elif event.action == "resume":  # what came before it did not reach the game
            keys, position = set(), (None, None)
    x, y = keypad.finger or position
    touch = None if x is None or y is None else (x, y)
    return FrameInput(frame, frozenset(keys.union(keypad.held)), touch)


def _layout_for(screen: tuple[int, int]) -> tuple[_Layout, int]:
    """The layout that suits a screen, and how many times it is enlarged."""
    layout = _TALL if screen[1] >= _TALL.size[1] else _WIDE
    return layout, max(min(screen[0] // (2 * layout.size[0]), screen[1] // layout.size[1]), 1)


def display_size(screen: tuple[int, int]) -> tuple[int, int]:
    """The width and height of the display for a screen. It is no taller than any phone's."""
    layout, zoom = _layout_for(screen)
    return layout.size[0] * zoom, layout.size[1] * zoom


def size_with_display(screen: tuple[int, int]) -> tuple[int, int]:
    """The width and height of what `with_display` returns."""
    width, height = display_size(screen)
    return screen[0] + width, max(screen[1], height)


def draw_display(shown: FrameInput, screen: tuple[int, int]) -> Pixels:
    """The display for a screen of that width and height, as opaque ARGB of `display_size`."""
    layout, zoom = _layout_for(screen)
    pixels = _keypad(layout, shown.keys).copy()
    if shown.frame is not None:
        _draw_text(pixels, str(shown.frame), layout.frame, _BLOCK_WIDTH, _TEXT)
    if shown.touch:
        _draw_text(pixels, "{},{}".format(*shown.touch), layout.touch, _BLOCK_WIDTH, _LIT)
    return pixels if zoom == 1 else pixels.repeat(zoom, 1).repeat(zoom, 0)


def with_display(picture: Pixels, shown: FrameInput) -> Pixels:
    """A new picture: `picture` at the top left, unchanged, and the display to its right."""
    height, width = picture.shape
    display = draw_display(shown, (width, height))
    pixels = np.empty(size_with_display((width, height))[::-1], np.uint32)
    pixels[:height, :width], pixels[height:, :width] = picture, _BACKGROUND
    pixels[: len(display), width:], pixels[len(display) :, width:] = display, display[-1]
    return pixels


@lru_cache(maxsize=64)
def _keypad(layout: _Layout, lit: frozenset[str]) -> Pixels:
    """The keys, and a line down the left edge that sets them off from a dark picture."""
    pixels = np.full(layout.size[::-1], _BACKGROUND, np.uint32)
    pixels[:, 0] = _KEY
    for rows, (left, top) in ((_NAVIGATION, layout.navigation), (_DIGITS, layout.digits)):
        for row, keys in enumerate(rows):
            for column, key in enumerate(keys.split()):
                if key != "-":
                    x, y = left + column * (_KEY_WIDTH + 1), top + row * (_KEY_HEIGHT + 1)
                    face, label = (_LIT, _BACKGROUND) if key in lit else (_KEY, _TEXT)
                    pixels[y : y + _KEY_HEIGHT, x : x + _KEY_WIDTH] = face
                    _draw_text(pixels, _LABELS.get(key, key), (x, y), _KEY_WIDTH, label)
    return pixels


def _draw_text(pixels: Pixels, text: str, corner: _Point, width: int, colour: int) -> None:
    """Centre a line in the `width` pixels from `corner`. One that is too long ends in dots."""
    face = glyphs.face(0)
    line = [face.glyph(char) or face.missing_glyph for char in text]
    spare = width + 1 - sum(glyph.advance for glyph in line)
    if spare < -2:  # it may reach a pixel into each margin
        _draw_text(pixels, text.removesuffix("…")[:-1] + "…", corner, width, colour)
        return
    x = corner[0] + spare // 2
    for bits, _, top, advance in line:
        y = corner[1] + _BASELINE + top
        pixels[y : y + bits.shape[0], x : x + bits.shape[1]][bits > 0] = colour
        x += advance
