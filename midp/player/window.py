"""The pygame window, which draws a Session and passes the user's input to it."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

import pygame

from midp.errors import InputError
from midp.lcdui.raster.framebuffer import Rgb
from midp.player import panels, search_keys
from midp.player.controls import Controls, Source
from midp.player.keymap import COMMANDS, Keymap
from midp.player.layout import Layout, WindowSize, arrange, fit
from midp.player.session import Session
from midp.player.sidebar import Sidebar
from midp.util import interrupts

_BORDER_COLOUR = 16, 16, 18
_OFFSCREEN = ("offscreen", "dummy", "evdev")
"""The video drivers that SDL falls back on when there is no display."""


@contextmanager
def display() -> Iterator[None]:
    """Start pygame's display for the block. Raises InputError if there is none to show on."""
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # or Windows blurs pixels
    try:
        pygame.display.init()
        found = pygame.display.get_driver() not in _OFFSCREEN or "SDL_VIDEODRIVER" in os.environ
    except pygame.error:
        found = False
    try:
        if not found:
            raise InputError("there is no display for a window: use midp run GAME --out FILE.gif")
        yield
    finally:
        pygame.quit()


def _surface(picture: Rgb, scale: int) -> pygame.Surface:
    surface = pygame.image.frombytes(picture.tobytes(), picture.shape[1::-1], "RGB")
    return surface if scale == 1 else pygame.transform.scale_by(surface, scale)


class Window:
    """`scale` is the initial one. By default the window fills at most 4/5 of the desktop."""

    def __init__(self, session: Session, keymap: Keymap, scale: int | None = None) -> None:
        self._session, self._key_names, self._controls = session, keymap.key_names, Controls(keymap)
        self._help_open = self._touching = self._closed = False
        self._drawn: object = None
        """What the last drawing depended on, so that an unchanged window is not redrawn."""
        self._sidebar = Sidebar(session, keymap.key_names)
        self._is_typing = False
        session.show_message(f"{panels.key_label('help', self._key_names)} shows the keys")
        screen, desktop = self._screen_size, pygame.display.get_desktop_sizes()[0]
        scale = scale or fit(screen, (desktop[0] * 4 // 5, desktop[1] * 4 // 5))[0]
        title = f"{session.runner.recording.header.game} - midp"
        pygame.display.set_caption(title.encode(errors="replace").decode())
        self._size = WindowSize(screen, scale, self._sidebar.least_size(), desktop)
        pygame.key.stop_text_input()  # an input method would swallow the keys

    @property
    def _screen_size(self) -> tuple[int, int]:
        return self._session.runner.device.profile.screen

    def _layout(self) -> Layout:
        sidebar = self._sidebar.least_size()
        return arrange(self._screen_size, sidebar, pygame.display.get_window_size())

    def run(self) -> None:
        """The event loop. It ends on a close, a signal or the session's last frame."""
        try:
            self._loop()
        finally:
            if self._sidebar.menu:
                self._sidebar.menu.print_result()

    def _loop(self) -> None:
        while not (self._closed or self._session.finished or interrupts.requested()):
            wait = 1 if self._help_open else self._session.update()
            began = time.monotonic()
            self.draw()
            wait_ms = int(min(wait - (time.monotonic() - began), 0.1) * 1000)
            if wait > 0:
                self.handle(pygame.event.wait(max(wait_ms, 1)))
            for event in pygame.event.get():
                self.handle(event)

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.QUIT:
            self._closed = True
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self._drawn = None
        elif event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            self._handle_mouse(event)
        menu = None if self._help_open else self._sidebar.open_menu
        if menu and event.type == pygame.MOUSEWHEEL:
            menu.move(0, -event.y * menu.page_rows)
            self._drawn = None
        is_key_for_menu = menu and menu.has_focus and event.type == pygame.KEYDOWN
        if menu and is_key_for_menu and search_keys.take_key(menu, event):
            self._drawn = None
        else:
            for action_event in self._controls.translate(event):
                self._handle_action(*action_event)
        if self._is_typing != bool(self._sidebar.menu and self._sidebar.menu.dialog.prompt):
            self._is_typing = not self._is_typing  # Text input applies the keyboard's layout.
            (pygame.key.start_text_input if self._is_typing else pygame.key.stop_text_input)()

    def _handle_action(self, action: str, source: Source, down: bool) -> None:
        session, menu = self._session, self._sidebar.menu
        menu = menu if menu and menu.has_focus else None
        if menu and down and not self._help_open and search_keys.take_action(menu, action):
            self._drawn = None
        elif action not in COMMANDS:
            if not down:
                session.input.release(source)
            elif not (self._help_open or menu):
                session.input.press(action, source)
        elif action == "search":
            if down:
                self._sidebar.search_menu().focus()
                self._help_open, self._drawn = False, None
        elif action == "quit" and down and self._sidebar.open_menu and not self._help_open:
            self._sidebar.open_menu.close()
        elif action == "pause" and menu and down:
            menu.play_on()
            session.paused, self._help_open, self._drawn = False, False, None
        elif action in ("help", "quit"):
            if down:
                self._closed |= action == "quit" and not self._help_open
                self._help_open = action == "help" and not self._help_open
                session.break_off_sound()
                session.sync()
        elif down or not self._controls.is_held(action):
            self._help_open &= not down
            session.command(action, down)

    def _handle_mouse(self, event: pygame.event.Event) -> None:
        """A touch must begin on the picture. If dragged outside, it is clamped to the edge."""
        if event.type != pygame.MOUSEMOTION and event.button != pygame.BUTTON_LEFT:
            return
        width, height = self._screen_size
        scale, area, zoom, sidebar = self._layout()
        if event.type == pygame.MOUSEBUTTONDOWN and not self._help_open:
            self._touching, menu = area.collidepoint(event.pos), self._sidebar.menu
            if self._touching and menu and menu.has_focus:  # This click only leaves the panel.
                menu.play_on()
                self._touching = False
            elif sidebar.collidepoint(event.pos):
                self._sidebar.click((event.pos[0] - sidebar.x) // zoom, event.pos[1] // zoom)
            self._drawn = None
        elif event.type == pygame.MOUSEBUTTONUP:
            self._touching = False
        x, y = (event.pos[0] - area.x) // scale, (event.pos[1] - area.y) // scale
        point = min(max(x, 0), width - 1), min(max(y, 0), height - 1)
        self._session.input.set_touch(point if self._touching else None)

    @cached_property
    def _help(self) -> Rgb:
        return panels.render(panels.help_rows(self._key_names))

    def draw(self) -> None:
        help_size = self._help.shape[1::-1] if self._help_open else (0, 0)
        self._size.make_room(self._screen_size, self._sidebar.least_size(), help_size)
        session, window = self._session, pygame.display.get_surface()
        assert window is not None
        message = session.message if time.monotonic() < session.message_expiry else ""
        appearance = session.redraws, message, self._help_open, window.get_size()
        if appearance == self._drawn:
            return
        self._drawn, bounds = appearance, window.get_rect()
        scale, area, zoom, sidebar = self._layout()
        window.fill(_BORDER_COLOUR)
        if sidebar.w:
            window.blit(_surface(self._sidebar.draw(sidebar.h // zoom), zoom), sidebar)
        screen = session.emulator.screen
        if session.overlay:
            window.blit(_surface(session.overlay.draw(screen, scale), 1), area)
        else:
            window.blit(_surface(screen, scale), area)
        text_scale = 2 if sidebar.x >= 340 and bounds.h >= 300 else 1
        if self._help_open:
            window.fill((110, 110, 110), special_flags=pygame.BLEND_MULT)
            scale, area = fit(self._help.shape[1::-1], bounds.size)
            window.blit(_surface(self._help, scale), area)
        else:
            lines = [message, panels.status_line(session, self._key_names)]
            rows = [row for line in lines for row in panels.wrap(line, sidebar.x // text_scale)]
            if rows:
                text = _surface(panels.render(rows), text_scale)
                text.set_alpha(225)
                window.blit(text, text.get_rect(bottomleft=bounds.bottomleft))
        pygame.display.flip()
