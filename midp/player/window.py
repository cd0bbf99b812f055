"""The window: it shows a Session, and passes on what the user does."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from midp.errors import InputError
from midp.lcdui.raster.framebuffer import Rgb
from midp.player import panels
from midp.player.controls import Change, Controls
from midp.player.keymap import COMMANDS, Keymap
from midp.player.session import Session
from midp.util import interrupts

MESSAGE_SECONDS = 2.5
_SURROUND = 16, 16, 18
_UNSEEN = ("offscreen", "dummy", "evdev")  # what SDL falls back on where there is no display


@contextmanager
def display() -> Iterator[None]:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # or Windows blurs us
    try:
        pygame.display.init()
        found = pygame.display.get_driver() not in _UNSEEN or "SDL_VIDEODRIVER" in os.environ
    except pygame.error:
        found = False
    try:
        if not found:
            raise InputError(
                "there is no display to open a window on: midp run GAME --out FILE.gif needs none"
            )
        yield
    finally:
        pygame.quit()


def fit(screen: tuple[int, int], window: tuple[int, int]) -> tuple[int, pygame.Rect]:
    """The largest whole scale that fits, and where the picture then lies."""
    scale = max(min(window[0] // screen[0], window[1] // screen[1]), 1)
    size = screen[0] * scale, screen[1] * scale
    return scale, pygame.Rect((window[0] - size[0]) // 2, (window[1] - size[1]) // 2, *size)


def _surface(picture: Rgb, scale: int) -> pygame.Surface:
    surface = pygame.image.frombytes(picture.tobytes(), picture.shape[1::-1], "RGB")
    return surface if scale == 1 else pygame.transform.scale_by(surface, scale)


class Window:
    def __init__(self, session: Session, keymap: Keymap, scale: int | None = None) -> None:
        self._session, self._names, self._controls = session, keymap.names, Controls(keymap)
        self._helping = self._touching = self._closed = False
        self._drawn: object = None
        session.say(f"{panels.key_of('help', self._names)} shows the keys")
        screen, desktop = self._screen_size, pygame.display.get_desktop_sizes()[0]
        scale = scale or fit(screen, (desktop[0] * 4 // 5, desktop[1] * 4 // 5))[0]
        title = f"{session.runner.recording.header.game} - midp"
        pygame.display.set_caption(title.encode(errors="replace").decode())
        pygame.display.set_mode((screen[0] * scale, screen[1] * scale), pygame.RESIZABLE)
        pygame.key.stop_text_input()  # an input method would swallow the keys

    @property
    def _screen_size(self) -> tuple[int, int]:
        return self._session.runner.device.profile.screen

    def run(self) -> None:
        while not (self._closed or self._session.over or interrupts.requested()):
            wait = 1 if self._helping else self._session.update()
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
            self._mouse(event)
        for change in self._controls.changes(event):
            self._act(change)

    def _act(self, change: Change) -> None:
        session, (action, holder, down) = self._session, change
        if action not in COMMANDS:
            if not down:
                session.hands.release(holder)
            elif not self._helping:
                session.hands.press(action, holder)
        elif action in ("help", "quit"):
            if down:
                self._closed |= action == "quit" and not self._helping
                self._helping = action == "help" and not self._helping
                session.sync()
        elif down or not self._controls.is_held(action):
            self._helping &= not down
            session.command(action, down)

    def _mouse(self, event: pygame.event.Event) -> None:
        """A touch begins on the picture. Dragged off it, it keeps to the edge."""
        if event.type != pygame.MOUSEMOTION and event.button != pygame.BUTTON_LEFT:
            return
        width, height = self._screen_size
        scale, area = fit((width, height), pygame.display.get_window_size())
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._touching = area.collidepoint(event.pos) and not self._helping
        elif event.type == pygame.MOUSEBUTTONUP:
            self._touching = False
        x, y = (event.pos[0] - area.x) // scale, (event.pos[1] - area.y) // scale
        place = min(max(x, 0), width - 1), min(max(y, 0), height - 1)
        self._session.hands.point(place if self._touching else None)

    def draw(self) -> None:
        session, window = self._session, pygame.display.get_surface()
        assert window is not None
        fresh = time.monotonic() - session.message_time < MESSAGE_SECONDS
        now = session.changes, fresh, self._helping, window.get_size()
        if now == self._drawn:
            return
        self._drawn, bounds = now, window.get_rect()
        scale, area = fit(self._screen_size, bounds.size)
        window.fill(_SURROUND)
        screen = session.emulator.screen
        if session.shapes:
            window.blit(_surface(session.shapes.draw(screen, scale), 1), area)
        else:
            window.blit(_surface(screen, scale), area)
        text_scale = 2 if bounds.w >= 340 and bounds.h >= 300 else 1
        if self._helping:
            window.fill((110, 110, 110), special_flags=pygame.BLEND_MULT)
            picture = panels.panel(panels.help_rows(self._names))
            scale, area = fit((picture.shape[1], picture.shape[0]), bounds.size)
            window.blit(_surface(picture, scale), area)
        else:
            lines = [session.message if fresh else "", panels.status(session, self._names)]
            rows = [row for line in lines for row in panels.wrapped(line, bounds.w // text_scale)]
            if rows:
                words = _surface(panels.panel(rows), text_scale)
                words.set_alpha(225)
                window.blit(words, words.get_rect(bottomleft=bounds.bottomleft))
        pygame.display.flip()
