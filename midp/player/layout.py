"""Where the picture and the sidebar go in the window, and how large a window they need."""

from typing import NamedTuple

import pygame

Size = tuple[int, int]

_DOUBLE_TEXT_HEIGHT = 480
"""The sidebar is drawn twice as large in a window this tall, if it fits."""


class Layout(NamedTuple):
    scale: int
    picture: pygame.Rect
    sidebar_scale: int
    sidebar: pygame.Rect  # at the window's right edge, and of no width if it has no panels


def fit(screen: Size, window: Size) -> tuple[int, pygame.Rect]:
    """The largest whole scale that fits, and the picture's rectangle when centred at that scale."""
    scale = max(min(window[0] // screen[0], window[1] // screen[1]), 1)
    size = screen[0] * scale, screen[1] * scale
    return scale, pygame.Rect((window[0] - size[0]) // 2, (window[1] - size[1]) // 2, *size)


def _is_tall_enough_to_double(sidebar: Size, height: int) -> bool:
    return height >= max(2 * sidebar[1], _DOUBLE_TEXT_HEIGHT)


def arrange(screen: Size, sidebar: Size, window: Size) -> Layout:
    """The sidebar never covers the picture: in a window too narrow for both, it is cut off.

    It is doubled only if the picture is no smaller for that.
    """
    widths = [max(window[0] - sidebar[0] * zoom, min(screen[0], window[0])) for zoom in (1, 2)]
    single, double = (fit(screen, (width, window[1])) for width in widths)
    has_room = single[0] == double[0] and widths[1] + 2 * sidebar[0] <= window[0]
    zoom = 2 if has_room and _is_tall_enough_to_double(sidebar, window[1]) else 1
    area = pygame.Rect(widths[zoom - 1], 0, sidebar[0] * zoom, window[1])
    return Layout(*(double if zoom == 2 else single), zoom, area)


def grown(window: Size, screen: Size, sidebar: Size, least: Size, desktop: Size) -> Size:
    """`window`, enlarged to `least` and to hold the sidebar without shrinking the picture."""
    height = max(window[1], sidebar[1], least[1])
    picture_width = fit(screen, window)[1].w
    width = picture_width + 2 * sidebar[0]
    if width > desktop[0] or not _is_tall_enough_to_double(sidebar, height):
        width = picture_width + sidebar[0]
    width = max(width, least[0])
    return max(window[0], min(width, desktop[0])), max(window[1], min(height, desktop[1]))
