"""Watching what a game does from outside: for `midp compare` and the player's collision overlay."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from midp.arithmetic import Fixed, FixedSystem
    from midp.game import Sprite, TiledLayer
    from midp.lcdui import Graphics
    from midp.physics.arrays import Scalars
    from midp.physics.bodies import BodyStore


class Observer:
    """Is told what the game on one Device does. A subclass overrides what it wants to hear of.

    Pass it to `Runner.start`, or set `Device.observer` between two calls into the Runner. It must
    not change anything that the game can see.
    """

    def collision_tested(self, result: object) -> None:
        """`collidesWith`, a test of `midp.collision` or a table's step has given this result."""

    def layer_painted(self, layer: Sprite | TiledLayer, g: Graphics) -> None:
        """A visible layer is being painted on `g`."""

    def picture_shown(self) -> None:
        """What was painted has reached the display. A jar may show any number in a frame."""

    def quotient_rounded(
        self, system: FixedSystem, number: Fixed, numerator: int, denominator: int
    ) -> None:
        """`midp.collision` is about to return `number`, which is this fraction rounded."""

    def table_value_set(self, number: object) -> None:
        """One of the game's numbers is being stored in a `physics.Table`."""

    def table_stepping(self, store: BodyStore, rows: Scalars) -> None:
        """A table is about to step. `rows` are its bodies, which the step changes in place."""

    def table_stepped(self, store: BodyStore, rows: Scalars, frames: int) -> None:
        """That step is done."""
