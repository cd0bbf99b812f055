"""Watching what a game does from outside: for `midp compare` and the player's collision overlay."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from midp.game import Sprite, TiledLayer
    from midp.lcdui import Graphics

ACTIVE: list[Observer] = []
"""The observers of this process that are switched on.

The hottest methods look for their Device's observer only while this is not empty, so a process
that observes nothing pays nothing.
"""


class Observer:
    """Is told what the game on one Device does. Subclasses override what they want to hear of.

    Set `Device.observer`, and run the game inside `with observer.active():`. An observer must not
    change anything that the game can see.
    """

    @contextmanager
    def active(self) -> Iterator[None]:
        """Hear from the hottest methods too: `Sprite.collidesWith` and each layer's `paint`."""
        ACTIVE.append(self)
        try:
            yield
        finally:
            ACTIVE.remove(self)

    def collision_tested(self, result: object) -> None:
        """A collision test has given this result: `collidesWith`, or one of `midp.collision`."""

    def layer_painted(self, layer: Sprite | TiledLayer, g: Graphics) -> None:
        """A visible layer is being painted on `g`."""

    def picture_shown(self) -> None:
        """What was painted has reached the display. A jar may show any number in a frame."""
