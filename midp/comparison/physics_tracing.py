"""Measuring the rounding inside `physics` and `collision`, for the line that called them.

Both work on raw values, where no shadow can follow. Their overflows need no observer: they tell
the number system.
"""

import sys
from typing import Any

import numpy as np

from midp.arithmetic import FixedSystem, number_system
from midp.comparison.collision_log import CollisionLog
from midp.comparison.shadows import Traced
from midp.physics import layout
from midp.physics.bodies import Store
from midp.physics.layout import Array
from midp.physics.prediction import advance
from midp.physics.scale import Scale
from midp.physics.units import ONE


class PhysicsTracer(CollisionLog):
    """The observer of a run whose number system is `Traced`."""

    def table_stepping(self, store: Store, rows: Array) -> None:
        if isinstance(system := store.scale.num, Traced):
            self._before = rows.astype(np.float64)
            system._spilled = False

    def table_stepped(self, store: Store, rows: Array, frames: int) -> None:
        """Take the same step from the same start in floats: the gap is this step's own error."""
        system, rules = store.scale.num, store.rules
        if not isinstance(system, Traced):
            return
        pixel, exact = system.one * store.scale.grain, self._before
        exact[:, : layout.KIND] /= pixel
        balls = exact[:, layout.KIND] == layout.BALL
        if system._spilled or not balls.any():
            return
        width, height, friction = rules[[layout.WIDTH, layout.HEIGHT, layout.FRICTION]] / pixel
        twin = Scale(number_system("float"), width, height)
        wall_loss, restitution = ONE - rules[layout.WALL_KEEP], rules[layout.RESTITUTION]
        twin_rules = twin.rules(width, height, friction, wall_loss, restitution)
        advance(Store(twin, twin_rules, exact), exact, frames)
        held = rows[balls, : layout.VY + 1] / pixel
        line = system.trace.line(sys._getframe())
        line.see(float(held.min()))
        line.see(float(held.max()))
        errors = (held - exact[balls, : layout.VY + 1]).ravel()
        worst = float(errors[np.abs(errors).argmax()])
        if abs(worst) > twin_rules[layout.SLACK]:
            line.round(worst)

    def table_value_set(self, number: Any) -> None:
        """An error cannot be followed inside a table, so its line is taken to have done harm."""
        if blame := getattr(number, "blame", None):
            blame.blamed += 1

    def quotient_rounded(self, system: FixedSystem, number: Any, top: int, bottom: int) -> None:
        if isinstance(system, Traced) and number.raw * bottom != top * system.one:
            number.shadow = top / bottom
            system._spilled = abs(number.shadow - float(number)) > system.last_place
            system.charge(system.trace.line(sys._getframe()), number, number.shadow)
