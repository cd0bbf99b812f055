"""Watched values, taken apart into single numbers and texts, and the errors of each."""

import dataclasses
import enum
import math
from collections import deque
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from midp.arithmetic import Fixed, FixedSystem, NumberSystem
from midp.util.results import jsonable

Leaf = int | float | str | None  # a bool is an int, but is compared as text is
Leaves = dict[str, Leaf]
LastPlace = Callable[[float], float]

MOST_NAMES = 2000  # with their own figures; a game may key a dict by something that never repeats
OTHERS = "(others)"
_PLAIN = {int, float, str, bool, type(None)}
_Absent = enum.Enum("_Absent", ["(absent)"])
ABSENT: Any = _Absent["(absent)"]


def flatten(name: str, value: Any, leaves: Leaves, fixed: dict[str, Fixed]) -> None:
    """Add a value's parts under names such as "balls[2].x". Fixed-point ones go in `fixed` too."""
    if type(value) in _PLAIN:
        leaves[name] = value
    elif isinstance(value, Fixed):
        leaves[name], fixed[name] = float(value), value
    elif isinstance(value, float | Fraction):
        leaves[name] = float(value)
    elif isinstance(value, enum.Enum):
        leaves[name] = value.name
    elif isinstance(value, int):
        leaves[name] = int(value)
    else:
        for suffix, part in _parts(value):
            flatten(name + suffix, part, leaves, fixed)


def _parts(value: Any) -> list[tuple[str, Any]]:
    if isinstance(value, np.ndarray | np.generic):
        return [("", value.tolist())]
    if isinstance(value, Mapping):
        return [(f".{jsonable(key)}", item) for key, item in value.items()]
    if hasattr(value, "_asdict"):
        return _parts(value._asdict())
    if isinstance(value, list | tuple | deque):
        return [(f"[{index}]", item) for index, item in enumerate(value)]
    if isinstance(value, set | frozenset):
        return [("", jsonable(value))]
    if dataclasses.is_dataclass(value):
        return [(f".{it.name}", getattr(value, it.name)) for it in dataclasses.fields(value)]
    return [("", "".join(str(value)))]  # plain text, even from a subclass of str


def error_of(ours: Any, theirs: Any) -> float | None:
    """Ours less theirs; None unless both are finite numbers."""
    if type(ours) not in (int, float) or type(theirs) not in (int, float):
        return None
    try:
        error = float(ours - theirs)
    except OverflowError:
        return None
    return error if math.isfinite(error) else None


def alike(ours: Any, theirs: Any) -> bool:
    """Equal, with NaN equal to NaN."""
    return bool(ours == theirs or (ours != ours and theirs != theirs))


def last_place(*systems: NumberSystem) -> LastPlace:
    """The size of the coarsest system's last place, for a number of a given size."""
    fixed = [1 / system.one for system in systems if isinstance(system, FixedSystem)]
    if fixed:
        return lambda size: max(fixed)
    spare_bits = 29 if any(system.name == "float32" for system in systems) else 0
    return lambda size: math.ulp(size or 1.0) * 2**spare_bits


@dataclasses.dataclass(slots=True)
class Errors:
    """One value's errors so far, in constant memory."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0
    largest: float = 0.0
    largest_at: int | None = None
    size: float = 0.0  # of the value, where its error was largest
    fractional: bool = False  # whether it was a fraction there, and not a count
    first: int | None = None  # frame beyond the tolerance
    missing: int | None = None  # first frame in which only one run had it
    not_finite: int | None = None
    unequal: int = 0  # frames in which it differed, but not by an amount

    def add(self, frame: int, ours: Any, theirs: Any, tolerance: float) -> bool:
        """Whether the two differ by more than the tolerance."""
        error = error_of(ours, theirs)
        if error is None:
            differs = self._add_odd(frame, ours, theirs)
        else:
            self.count += 1
            if not error:
                return False
            self.total += error
            self.squares += error * error
            if abs(error) > self.largest:
                self.largest, self.largest_at, self.size = abs(error), frame, abs(theirs)
                self.fractional = float in (type(ours), type(theirs))
            differs = abs(error) > tolerance
        if differs and self.first is None:
            self.first = frame
        return differs

    def _add_odd(self, frame: int, ours: Any, theirs: Any) -> bool:
        if self.missing is None and ABSENT in (ours, theirs):
            self.missing = frame
        if self.not_finite is None and any(
            type(value) is float and not math.isfinite(value) for value in (ours, theirs)
        ):
            self.not_finite = frame
        differs = not alike(ours, theirs)
        self.unequal += differs
        return differs

    def as_json(self, place: LastPlace) -> dict[str, Any]:
        count, unit = self.count or 1, place(self.size if self.fractional else 1.0)
        sizes = {
            "largest": self.largest,
            "rms": math.sqrt(self.squares / count),
            "bias": self.total / count,
        }
        return {
            **sizes,
            **{f"{name}_ulps": size / unit for name, size in sizes.items()},
            "fractional": self.fractional,
            "largest_at": self.largest_at,
            "first": self.first,
            "missing": self.missing,
            "not_finite": self.not_finite,
            "unequal": self.unequal,
        }
