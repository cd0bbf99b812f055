"""The number system of an experiment on a Python game: floats that know which line is running."""

import math
import operator
import sys
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np

from midp.arithmetic import FloatSystem
from midp.arithmetic.system import resolve
from midp.comparison.culprits.partial_format import Direction, PartialFormat
from midp.comparison.loop_guard import LoopGuard
from midp.errors import InputError
from midp.phone import Observer
from midp.physics import arrays
from midp.physics.arrays import Scalars
from midp.physics.bodies import BodyStore
from midp.physics.prediction import advance
from midp.physics.scale import TableScale
from midp.physics.units import ONE

_BINARY = {name: name for name in ("add", "sub", "mul", "floordiv", "mod", "pow")} | {
    "truediv": "div"
}
_EXACT_TYPES = (int, Fraction)
_MOTION = slice(arrays.X, arrays.VY + 1)


class PartialSystem(FloatSystem):
    """`float`, except at the lines that its PartialFormat has chosen."""

    def __init__(self, partial: PartialFormat) -> None:
        self.partial, self.guard = partial, LoopGuard()
        super().__init__("float")

    def make_number_class(self) -> type[float]:
        namespace = {"__slots__": (), "system": self, "__array_ufunc__": None}
        cls: type[float] = type("float", (float,), namespace)
        methods: dict[str, Any] = {
            "__pos__": lambda number: number,
            "__round__": self._round_method(),
        }
        for method, name in _BINARY.items():
            operation = getattr(operator, method)
            methods[f"__{method}__"] = self._binary(cls, operation, name, swap=False)
            methods[f"__r{method}__"] = self._binary(cls, operation, name, swap=True)
        methods["__divmod__"] = lambda a, b: (a // b, a % b)
        methods["__rdivmod__"] = lambda b, a: (a // b, a % b)
        methods["__neg__"] = lambda a: self._result("neg", -float(a), operator.neg, float(a))
        methods["__abs__"] = lambda a: self._result("abs", abs(float(a)), abs, float(a))
        for name, function in methods.items():
            setattr(cls, name, function)
        return cls

    def _binary(
        self, cls: type[float], operation: Callable[..., Any], name: str, swap: bool
    ) -> Callable[..., Any]:
        partial, count = self.partial, self.guard.count

        def method(number: float, other: Any) -> Any:
            if isinstance(other, float):
                other = float(other)
            elif not isinstance(other, _EXACT_TYPES):
                if not isinstance(other, np.integer):
                    return NotImplemented
                other = int(other)
            count()
            operands = (other, float(number)) if swap else (float(number), other)
            value = operation(*operands)
            if type(value) is not float:  # a complex power
                return value
            # Fixed point has only whole powers.
            if (name != "pow" or type(operands[1]) is int) and (
                location := partial.chosen(sys._getframe(1))
            ):
                value = partial.apply(location, name, value, operation, operands)
            return cls(value)

        return method

    def _round_method(self) -> Callable[..., Any]:
        def method(number: float, digits: int | None = None) -> Any:
            if digits is None:
                return round(float(number))
            return self._result("round", round(float(number), digits), round, float(number), digits)

        return method

    def _result(
        self, name: str, value: float, in_format: Callable[..., Any], *operands: Any
    ) -> Any:
        if location := self.partial.chosen(sys._getframe(1)):
            plain = [float(it) if isinstance(it, float) else it for it in operands]
            value = self.partial.apply(location, name, float(value), in_format, plain)
        return self.number(value)

    def __call__(self, value: Any = 0) -> Any:
        value = resolve(value, self)
        number = super().__call__(value)
        if isinstance(value, float):  # one of this system's, or from `physics`
            return number
        return self._result("constant", number, lambda: self.partial.system(value))

    def quotient(self, value: float, direction: Direction) -> Any:
        if location := self.partial.chosen(sys._getframe(1)):
            # A float that is a hair short of one of the format's numbers stands for that number.
            scaled = value * self.partial.system.one
            is_near = math.isfinite(scaled) and math.isclose(scaled, round(scaled), rel_tol=1e-12)
            value = self.partial.rounded(location, value, round if is_near else direction)
        return self.number(value)

    def sqrt(self, x: Any) -> Any:
        return self._result("sqrt", super().sqrt(x), self.partial.system.sqrt, x)

    def hypot(self, x: Any, y: Any) -> Any:
        return self._result("hypot", super().hypot(x, y), self.partial.system.hypot, x, y)

    def sin(self, angle: Any) -> Any:
        return self._result("sin", super().sin(angle), self.partial.system.sin, angle)

    def cos(self, angle: Any) -> Any:
        return self._result("cos", super().cos(angle), self.partial.system.cos, angle)

    def atan2(self, y: Any, x: Any) -> Any:
        return self._result("atan2", super().atan2(y, x), self.partial.system.atan2, y, x)


class PartialTables(Observer):
    """At a chosen line, repeats a table's step in the format, and puts the balls there."""

    def __init__(self, partial: PartialFormat) -> None:
        self._partial = partial

    def table_stepping(self, store: BodyStore, rows: Scalars) -> None:
        self._location = None if store.scale.fixed else self._partial.chosen(sys._getframe())
        self._before = rows.copy() if self._location else rows

    def table_stepped(self, store: BodyStore, rows: Scalars, frames: int) -> None:
        partial, system = self._partial, self._partial.system
        if not self._location or not len(rows):
            return
        system.overflows = 0
        with suppress(InputError):  # the table does not fit the format
            stepped = self._stepped_in_format(store.rules, frames)
            same = (stepped[:, arrays.KIND] == arrays.BALL) & (rows[:, arrays.KIND] == arrays.BALL)
            wanted = partial.choice.overflows if system.overflows else partial.choice.rounds
            if wanted and (rows[same, _MOTION] != stepped[same, _MOTION]).any():
                rows[same, _MOTION] = stepped[same, _MOTION]
                partial.changed[self._location] = None

    def _stepped_in_format(self, rules: Scalars, frames: int) -> Scalars:
        """The rows after the step, in pixels."""
        system, rows = self._partial.system, self._before
        width, height, friction = map(
            Fraction, rules[[arrays.WIDTH, arrays.HEIGHT, arrays.FRICTION]]
        )
        scale = TableScale(system, width, height)
        wide, high, slowing = (scale.to_units(it, "a length") for it in (width, height, friction))
        loss, restitution = round(ONE - rules[arrays.WALL_KEEP]), round(rules[arrays.RESTITUTION])
        raws = np.rint(rows[:, : arrays.KIND] * system.one)
        raws[:, arrays.MASS] = np.maximum(raws[:, arrays.MASS], rows[:, arrays.MASS] > 0)
        units = np.column_stack([raws * scale.ulp, rows[:, arrays.KIND]]).astype(np.int64)
        units[:, arrays.MASS] //= int(scale.ulp)
        if (
            np.abs(raws).max() > system.max_raw
            or np.abs(units[:, arrays.VX : arrays.VY + 1]).max() > scale.max_speed
        ):
            raise InputError("a body is out of the format's range")
        advance(
            BodyStore(scale, scale.rules(wide, high, slowing, loss, restitution), units),
            units,
            frames,
        )
        return np.column_stack(
            [units[:, : arrays.KIND] / (system.one * scale.ulp), units[:, arrays.KIND]]
        )
