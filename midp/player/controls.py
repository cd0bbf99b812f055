"""pygame's keyboard and gamepad events, as the phone's keys and the player's commands."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import pygame
from pygame._sdl2 import controller

from midp.player.keymap import AXES, BUTTONS, Keymap

# A stick must go past the first to press, and back inside the second to release.
_PUSHED, _CENTRED = 16_000, 11_000


class Change(NamedTuple):
    action: str
    holder: tuple[object, ...]  # which key or button it was
    down: bool


def key_code(name: str) -> int:
    return pygame.key.key_code(name)


class Controls:
    def __init__(self, keymap: Keymap) -> None:
        self._keymap = keymap
        self._held: dict[tuple[object, ...], str] = {}
        self._pads: list[controller.Controller] = []  # a pad speaks only while it is open
        with suppress(pygame.error):
            controller.init()

    def is_held(self, action: str) -> bool:
        return action in self._held.values()

    def changes(self, event: pygame.event.Event) -> Iterator[Change]:
        kind = event.type
        if kind in (pygame.KEYDOWN, pygame.KEYUP):
            holder = "key", event.scancode or event.key
            yield from self._set(holder, self._key_action(event), kind == pygame.KEYDOWN)
        elif kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            if event.button < len(BUTTONS):
                down = kind == pygame.CONTROLLERBUTTONDOWN
                yield from self._pad(event, BUTTONS[event.button], down)
        elif kind == pygame.CONTROLLERAXISMOTION and event.axis < len(AXES):
            for name, push in zip(AXES[event.axis], (-event.value, event.value), strict=True):
                if not _CENTRED < push < _PUSHED:
                    yield from self._pad(event, name, push >= _PUSHED)
        elif kind == pygame.CONTROLLERDEVICEADDED:
            with suppress(pygame.error):
                self._pads.append(controller.Controller(event.device_index))
        elif kind == pygame.CONTROLLERDEVICEREMOVED:
            for held in [held for held in self._held if held[0] == event.instance_id]:
                yield from self._set(held, None, False)

    def _key_action(self, event: pygame.event.Event) -> str | None:
        """On a layout with no Latin letters, a letter key does what it would on a US one."""
        keyboard, letter = self._keymap.keyboard, event.scancode - pygame.KSCAN_A
        if event.key not in keyboard and not 0 < event.key < 128 and 0 <= letter < 26:
            return keyboard.get(pygame.K_a + letter)
        return keyboard.get(event.key)

    def _pad(self, event: pygame.event.Event, name: str, down: bool) -> Iterator[Change]:
        return self._set((event.instance_id, name), self._keymap.gamepad.get(name), down)

    def _set(self, holder: tuple[object, ...], action: str | None, down: bool) -> Iterator[Change]:
        if down and action and holder not in self._held:
            self._held[holder] = action
            yield Change(action, holder, True)
        elif not down and holder in self._held:
            yield Change(self._held.pop(holder), holder, False)
