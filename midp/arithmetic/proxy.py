"""`midp.num`, which passes each call on to the number system of whichever game is running."""

from __future__ import annotations

from fractions import Fraction
from numbers import Real
from operator import index
from typing import Any

from midp.arithmetic.deferred import Deferred, defer
from midp.arithmetic.fixed import Fixed
from midp.arithmetic.running import running_device
from midp.arithmetic.system import NumberSystem, exact_constant
from midp.errors import InputError

_NO_RUN = "outside a run, and in a module that runs share, midp.num has no number system"


def _call(method: str, *arguments: Any) -> Any:
    """Call the running system's method, or make the constant that stands for its result."""
    if device := running_device():
        return getattr(device.numbers, method)(*arguments)
    for argument in arguments:
        if not isinstance(argument, Deferred | Fixed | Real):
            exact_constant(argument)  # what no system would accept is refused at once
    return defer(method, *arguments)


class RunningSystem(NumberSystem):
    """The class of `midp.num`. It has no state, so runs, threads and save states all share it."""

    def __call__(self, value: int | str | Fraction | Fixed = 0) -> Any:
        if (device := running_device()) and device.numbers:
            return device.numbers(value)
        return _call("__call__", value)

    def from_raw(self, raw: int) -> Any:
        return _call("from_raw", index(raw))

    def sqrt(self, x: Fixed | int) -> Any:
        return _call("sqrt", x)

    def hypot(self, x: Fixed | int, y: Fixed | int) -> Any:
        return _call("hypot", x, y)

    def sin(self, angle: Fixed | int) -> Any:
        return _call("sin", angle)

    def cos(self, angle: Fixed | int) -> Any:
        return _call("cos", angle)

    def atan2(self, y: Fixed | int, x: Fixed | int) -> Any:
        return _call("atan2", y, x)

    def overflowed(self, count: int = 1) -> None:
        self._actual().overflowed(count)

    def _from_float(self, x: Any, position: tuple[int, ...]) -> Any:
        if device := running_device():
            assert device.numbers
            return device.numbers._from_float(x, position)
        return defer("_from_float", x, position)

    def _actual(self) -> NumberSystem:
        if (device := running_device()) and device.numbers:
            return device.numbers
        raise InputError(
            f'{_NO_RUN}: do this in the game\'s start, or name a system, such as "q16.16"'
        )

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(f"midp.num has no attribute {name!r}")
        if device := running_device():
            return getattr(device.numbers, name)
        raise AttributeError(f"{_NO_RUN}: read num.{name} in the game's start or tick")

    def __str__(self) -> str:
        return self.name if running_device() else repr(self)

    def __repr__(self) -> str:
        return "midp.num"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, ()


num: NumberSystem = RunningSystem()
"""The running game's [NumberSystem](#numbersystem), for code that has no `self.num` at hand.

Use it in helper modules, module constants and dataclass defaults: `GRAVITY = num("0.3")`. Each run
sees its own system. A constant that is made outside any run takes its value in each run that uses
it; docs/numbers.md has the rules.
"""


def _restore() -> NumberSystem:
    return num
