"""Where the picture and the sidebar go in the window, and how large a window they need."""

import warnings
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


def _grown(window: Size, screen: Size, sidebar: Size, least: Size, desktop: Size) -> Size:
    """`window`, enlarged to `least` and to hold the sidebar without shrinking the picture."""
    height = max(window[1], sidebar[1], least[1])
    picture_width = fit(screen, window)[1].w
    width = picture_width + 2 * sidebar[0]
    if width > desktop[0] or not _is_tall_enough_to_double(sidebar, height):
        width = picture_width + sidebar[0]
    width = max(width, least[0])
    return max(window[0], min(width, desktop[0])), max(window[1], min(height, desktop[1]))


def _set_size(size: Size) -> None:
    """`set_mode` is the last resort: it may replace the window, and lose keys pressed meanwhile."""
    if not hasattr(pygame.Window, "from_display_module"):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        return
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        pygame.Window.from_display_module().size = size


class WindowSize:
    """Opens the window, grows it as panels open, and shrinks it back as they close."""

    def __init__(self, screen: Size, scale: int, sidebar: Size, desktop: Size) -> None:
        self._desktop, self._needs = desktop, (sidebar, (0, 0))
        self._without_panels = screen[0] * scale, screen[1] * scale
        self._with_panels = _grown(self._without_panels, screen, *self._needs, desktop)
        pygame.display.set_mode(self._with_panels, pygame.RESIZABLE)

    def make_room(self, screen: Size, sidebar: Size, help_panel: Size) -> None:
        """Call before each drawing. It acts only on a change, so the user can still resize."""
        if (sidebar, help_panel) == self._needs:
            return
        self._needs, size = (sidebar, help_panel), pygame.display.get_window_size()
        if size != self._with_panels:  # The user has resized it.
            self._without_panels = size
        self._with_panels = _grown(self._without_panels, screen, *self._needs, self._desktop)
        if self._with_panels != size:
            self._resize(size, self._with_panels)

    def _resize(self, old: Size, new: Size) -> None:
        """A window that was within the desktop stays within it."""
        area, desktop = pygame.Rect(pygame.display.get_window_position(), old), self._desktop
        _set_size(new)
        if pygame.Rect((0, 0), desktop).contains(area):
            corner = min(area.x, desktop[0] - new[0]), min(area.y, desktop[1] - new[1])
            if corner != area.topleft:
                pygame.display.set_window_position(corner)
