"""Translates pygame's keyboard and gamepad events into phone keys and player commands."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import pygame
from pygame._sdl2 import controller

from midp.player.keymap import AXES, BUTTONS, Keymap

_PRESS_AT, _RELEASE_AT = 16_000, 11_000
"""Thresholds for a stick or trigger, out of 32,767. The gap between them stops it flickering."""

Source = tuple[object, ...]
"""Identifies one key of the keyboard, or one button or stick direction of one gamepad."""


class ActionEvent(NamedTuple):
    """A phone key or a player command was pressed or released."""

    action: str
    source: Source
    down: bool


class Controls:
    """Applies a key map to pygame's events, and tracks which actions are held down."""

    def __init__(self, keymap: Keymap) -> None:
        self._keymap = keymap
        self._held: dict[Source, str] = {}
        self._pads: list[controller.Controller] = []  # a pad sends events only while it is open
        with suppress(pygame.error):
            controller.init()

    def is_held(self, action: str) -> bool:
        return action in self._held.values()

    def translate(self, event: pygame.event.Event) -> Iterator[ActionEvent]:
        kind = event.type
        if kind in (pygame.KEYDOWN, pygame.KEYUP):
            source = "key", event.scancode or event.key
            yield from self._update(source, self._key_action(event), kind == pygame.KEYDOWN)
        elif kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            if event.button < len(BUTTONS):
                down = kind == pygame.CONTROLLERBUTTONDOWN
                yield from self._update_pad(event.instance_id, BUTTONS[event.button], down)
        elif kind == pygame.CONTROLLERAXISMOTION and event.axis < len(AXES):
            for name, push in zip(AXES[event.axis], (-event.value, event.value), strict=True):
                if not _RELEASE_AT < push < _PRESS_AT:
                    yield from self._update_pad(event.instance_id, name, push >= _PRESS_AT)
        elif kind == pygame.CONTROLLERDEVICEADDED:
            with suppress(pygame.error):
                self._pads.append(controller.Controller(event.device_index))
        elif kind == pygame.CONTROLLERDEVICEREMOVED:
            for held in [held for held in self._held if held[0] == event.instance_id]:
                yield from self._update(held, None, False)

    def _key_action(self, event: pygame.event.Event) -> str | None:
        """On a layout with no Latin letters, a letter key acts as it would on a US layout."""
        keyboard, letter = self._keymap.keyboard, event.scancode - pygame.KSCAN_A
        if event.key not in keyboard and not 0 < event.key < 128 and 0 <= letter < 26:
            return keyboard.get(pygame.K_a + letter)
        return keyboard.get(event.key)

    def _update_pad(self, pad: int, name: str, down: bool) -> Iterator[ActionEvent]:
        return self._update((pad, name), self._keymap.gamepad.get(name), down)

    def _update(self, source: Source, action: str | None, down: bool) -> Iterator[ActionEvent]:
        if down and action and source not in self._held:
            self._held[source] = action
            yield ActionEvent(action, source, True)
        elif not down and source in self._held:
            yield ActionEvent(self._held.pop(source), source, False)
