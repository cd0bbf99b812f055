"""Measuring the rounding inside `physics` and `collision`, on behalf of the line that called them.

Both packages work on raw integers, which carry no shadows. Their overflows need no observer, since
they report those to the number system.
"""

import sys
from typing import Any

import numpy as np

from midp.arithmetic import FixedSystem, number_system
from midp.comparison.collision_log import CollisionLog
from midp.comparison.shadows import TracedSystem
from midp.physics import arrays
from midp.physics.arrays import Scalars
from midp.physics.bodies import BodyStore
from midp.physics.prediction import advance
from midp.physics.scale import TableScale
from midp.physics.units import ONE


class PhysicsTracer(CollisionLog):
    """The observer of a run whose number system is a `TracedSystem`."""

    def table_stepping(self, store: BodyStore, rows: Scalars) -> None:
        if isinstance(system := store.scale.num, TracedSystem):
            self._rows_before = rows.astype(np.float64)
            system.did_overflow = False

    def table_stepped(self, store: BodyStore, rows: Scalars, frames: int) -> None:
        """Repeat the step in floats from the same start. The difference is this step's error."""
        system, rules = store.scale.num, store.rules
        if not isinstance(system, TracedSystem):
            return
        pixel, exact = system.one * store.scale.ulp, self._rows_before
        exact[:, : arrays.KIND] /= pixel
        balls = exact[:, arrays.KIND] == arrays.BALL
        if system.did_overflow or not balls.any():
            return
        width, height, friction = rules[[arrays.WIDTH, arrays.HEIGHT, arrays.FRICTION]] / pixel
        float_scale = TableScale(number_system("float"), width, height)
        wall_loss, restitution = ONE - rules[arrays.WALL_KEEP], rules[arrays.RESTITUTION]
        float_rules = float_scale.rules(width, height, friction, wall_loss, restitution)
        advance(BodyStore(float_scale, float_rules, exact), exact, frames)
        stored = rows[balls, : arrays.VY + 1] / pixel
        line = system.trace.line(sys._getframe())
        line.extend_range(float(stored.min()))
        line.extend_range(float(stored.max()))
        errors = (stored - exact[balls, : arrays.VY + 1]).ravel()
        worst = float(errors[np.abs(errors).argmax()])
        if abs(worst) > float_rules[arrays.SLACK]:
            system.trace.add_error(line, worst)

    def table_value_set(self, number: Any) -> None:
        """An error cannot be followed inside a table, so assume that it has an effect there."""
        if origin := getattr(number, "origin", None):
            origin.effects += 1

    def quotient_rounded(
        self, system: FixedSystem, number: Any, numerator: int, denominator: int
    ) -> None:
        if isinstance(system, TracedSystem) and number.raw * denominator != numerator * system.one:
            number.shadow = numerator / denominator
            system.did_overflow = abs(number.shadow - float(number)) > system.ulp
            system.attribute_error(system.trace.line(sys._getframe()), number, number.shadow)
