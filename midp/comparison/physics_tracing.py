"""Measuring the rounding inside `physics` and `collision`, for the line that called them.

Both work on raw values, where no shadow can follow. Their overflows need no hook: they tell the
number system.
"""

import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from midp.arithmetic import number_system
from midp.collision.units import _FixedUnits
from midp.comparison.hooks import Hook
from midp.comparison.shadows import Traced
from midp.physics import Table, layout
from midp.physics.bodies import Store
from midp.physics.prediction import advance
from midp.physics.scale import Scale
from midp.physics.units import ONE


def _step(step: Callable[..., None], table: Table, frames: int = 1) -> None:
    """Take the same step from the same start in floats: the gap is this step's own error."""
    scale = table._store.scale
    system = scale.num
    if not isinstance(system, Traced):
        step(table, frames)
        return
    pixel, rules = system.one * scale.grain, table._store.rules
    exact = table._rows().astype(np.float64)
    exact[:, : layout.KIND] /= pixel
    system._spilled = False
    step(table, frames)
    balls = exact[:, layout.KIND] == layout.BALL
    if system._spilled or not balls.any():
        return
    width, height, friction = (rules[[layout.WIDTH, layout.HEIGHT, layout.FRICTION]] / pixel).flat
    twin = Scale(number_system("float"), width, height)
    wall_loss, restitution = ONE - rules[layout.WALL_KEEP], rules[layout.RESTITUTION]
    twin_rules = twin.rules(width, height, friction, wall_loss, restitution)
    advance(Store(twin, twin_rules, exact), exact, frames)
    held = table._rows()[balls, : layout.VY + 1] / pixel
    line = system.trace.line(sys._getframe())
    line.see(float(held.min()))
    line.see(float(held.max()))
    errors = (held - exact[balls, : layout.VY + 1]).ravel()
    worst = float(errors[np.abs(errors).argmax()])
    if abs(worst) > twin_rules[layout.SLACK]:
        line.round(worst)


def _units(units: Callable[..., Any], scale: Scale, value: Any, name: str) -> Any:
    """An error is lost from sight inside a table, so its line is taken to have done harm."""
    if isinstance(scale.num, Traced):
        value = scale.num(value)
        if value.blame:
            value.blame.blamed += 1
    return units(scale, value, name)


def _rounded(units: _FixedUnits, number: Any, top: int, bottom: int) -> Any:
    system = units._system
    if isinstance(system, Traced) and number.raw * bottom != top * system.one:
        number.shadow = top / bottom
        system._spilled = abs(number.shadow - float(number)) > system.last_place
        system.charge(system.trace.line(sys._getframe()), number, number.shadow)
    return number


def _ratio(ratio: Callable[..., Any], units: _FixedUnits, top: int, bottom: int) -> Any:
    return _rounded(units, ratio(units, top, bottom), top, bottom)


def _coordinate(
    number: Callable[..., Any], units: _FixedUnits, length: int, per: int = 1, up: bool = False
) -> Any:
    return _rounded(units, number(units, length, per, up), length, per * units.pixel)


TOOLBOX = (
    Hook(Table, "step", _step),
    Hook(Scale, "units", _units),
    Hook(_FixedUnits, "ratio", _ratio),
    Hook(_FixedUnits, "number", _coordinate),
)
