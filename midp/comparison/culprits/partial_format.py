"""A fixed-point format that applies only at chosen lines of a run in floats.

A chosen line is to make its own error, and nobody else's. Its operands are left as they come, and
only its result is rounded. So a sum, which is exact in fixed point, stays exact even if its
operands lie between two of the format's numbers. If they do not, the format's real operation is
used, and so choosing every line repeats the fixed-point run.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from types import FrameType
from typing import Any, NamedTuple

from midp.comparison.overflow_counting import OverflowCountingSystem
from midp.comparison.source_location import NOWHERE, Callers, SourceLocation, SourceLocator

Direction = Callable[[float], int]  # a way of rounding, such as math.floor
_INFINITE = 3.4e38  # A jar writes Float.MAX_VALUE for "as large as can be".
_FUNCTIONS = ("sqrt", "hypot", "sin", "cos", "atan2", "round")
_DIRECTIONS: dict[str, Direction] = {
    **dict.fromkeys(("mul", "pow", "toRadians"), math.floor),
    **dict.fromkeys(("div", "tan", "toDegrees"), math.trunc),
    **dict.fromkeys(_FUNCTIONS, round),
}
"""How the format rounds each operation. Any other is exact."""


class Choice(NamedTuple):
    """What one experiment applies the format to."""

    lines: frozenset[SourceLocation] | None  # None for every line
    rounds: bool = True
    overflows: bool = True
    only_from: Mapping[SourceLocation, Sequence[Callers]] = {}
    """Some of `lines` are chosen only when they run on behalf of these callers."""


class PartialFormat:
    def __init__(self, name: str, choice: Choice) -> None:
        self.system, self.choice = OverflowCountingSystem(name), choice
        self.locator = SourceLocator()  # to be replaced by the run's
        self.changed: dict[SourceLocation, None] = {}
        """The lines at which the format has made a difference, in the order of the first."""

    def chosen(self, frame: FrameType) -> SourceLocation | None:
        """The running line, if it is a chosen one."""
        location, (lines, _, _, only_from) = self.locator.find(frame), self.choice
        if location is NOWHERE or not (lines is None or location in lines):
            return None
        if location in only_from and self.locator.callers(frame) not in only_from[location]:
            return None
        return location

    def apply(
        self,
        location: SourceLocation,
        name: str,
        value: float,
        in_format: Callable[..., Any],
        operands: Sequence[Any] = (),
    ) -> float:
        """The result of the operation `name` at a chosen line, where floats have made `value`.

        `in_format` is the format's own operation, which takes its numbers in place of floats.
        """
        system, choice = self.system, self.choice
        fixed = [self._nearest(it) if isinstance(it, float) else it for it in operands]
        if any(it is None for it in fixed):  # An overflow at another line has been left out.
            return self.rounded(location, value, self._direction(name, operands))
        # The format's result is this line's own doing only if no operand had to be rounded for it.
        pairs = zip(fixed, operands, strict=True)
        applies = all(float(ours) == theirs for ours, theirs in pairs if ours is not theirs)
        applies |= system.table256 and name in ("sin", "cos")  # The table's error is far larger.
        is_special = not abs(value) < _INFINITE  # which the format never has, in any mode
        system.overflows = 0
        try:
            result = float(in_format(*fixed))
        except (ArithmeticError, ValueError):
            if choice.overflows if system.overflows else applies or is_special:
                self.changed[location] = None
                raise
        else:
            if is_special or (choice.overflows if system.overflows else applies and choice.rounds):
                return self._noting(location, value, result)
        return self.rounded(location, value, self._direction(name, operands))

    def rounded(self, location: SourceLocation, value: float, direction: Direction | None) -> float:
        """`value` rounded to the format's precision, whether or not it is in range."""
        scaled = value * self.system.one
        if not (direction and self.choice.rounds and math.isfinite(scaled)):
            return value
        return self._noting(location, value, direction(scaled) / self.system.one)

    def _noting(self, location: SourceLocation, value: float, result: float) -> float:
        if result == value:
            return value  # which keeps the sign of a zero
        self.changed[location] = None
        return result

    def _nearest(self, value: float) -> Any:
        """The format's nearest number, or None if `value` is out of its range."""
        system = self.system
        scaled = float(value) * system.one
        return (
            system.from_raw(round(scaled)) if system.min_raw <= scaled <= system.max_raw else None
        )

    def _direction(self, name: str, operands: Sequence[Any]) -> Direction | None:
        if name == "mul" and any(it == it // 1 for it in operands):  # by a whole number
            return None
        direction = _DIRECTIONS.get(name) or (
            math.floor if Fraction in map(type, operands) else None
        )
        return round if direction and self.system.rounds else direction
