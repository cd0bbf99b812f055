"""Watched values, flattened into single numbers and strings, and the statistics of their errors."""

import dataclasses
import enum
import math
from collections import deque
from collections.abc import Callable, Container, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from midp.arithmetic import Fixed, FixedSystem, NumberSystem
from midp.arithmetic.floating import JAVA
from midp.util.results import jsonable

FlatValues = dict[str, int | float | str | None]
"""Values by names such as "balls[2].x". A bool is only equal or unequal, and has no error."""
UlpAt = Callable[[float], float]
"""Gives the size of one ulp near a value. In fixed point it is the same everywhere."""

MAX_NAMES, OTHERS = 2000, "(others)"
"""Further values share one name, since a game may key a dict by something that never repeats."""
_SCALAR_TYPES = {int, float, str, bool, type(None)}
_Absent = enum.Enum("_Absent", ["(absent)"])
ABSENT: Any = _Absent["(absent)"]  # stands in for a value that only the other run has


def flatten(name: str, value: Any, flat: FlatValues, fixed: dict[str, Fixed]) -> None:
    """Add a value's scalar parts to `flat`. Fixed-point ones also go, unconverted, in `fixed`."""
    if type(value) in _SCALAR_TYPES:
        flat[name] = value
    elif isinstance(value, Fixed):
        flat[name], fixed[name] = float(value), value
    elif isinstance(value, float | Fraction):
        flat[name] = float(value)
        if isinstance(number := getattr(value, "number", None), Fixed):  # a jar's
            fixed[name] = number
    elif isinstance(value, enum.Enum):
        flat[name] = value.name
    elif isinstance(value, int):
        flat[name] = int(value)
    else:
        for suffix, part in _parts(value):
            flatten(name + suffix, part, flat, fixed)


def _parts(value: Any) -> list[tuple[str, Any]]:
    """A compound value's parts, each with the suffix that it adds to the name."""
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
    return [("", "".join(str(value)))]  # join gives a plain str, even from a subclass of str


def paired(subject: FlatValues, reference: FlatValues) -> list[tuple[str, Any, Any]]:
    """Every name in either run, with the subject's value and the reference's."""
    names = subject | reference
    return [(name, subject.get(name, ABSENT), reference.get(name, ABSENT)) for name in names]


def error_of(subject: Any, reference: Any) -> float | None:
    """Subject minus reference, or None unless both are finite numbers."""
    if type(subject) not in (int, float) or type(reference) not in (int, float):
        return None
    try:
        error = float(subject - reference)
    except OverflowError:
        return None
    return error if math.isfinite(error) else None


def equal(a: Any, b: Any) -> bool:
    """Like ==, but NaN equals NaN."""
    return bool(a == b or (a != a and b != b))


def outcome_difference(
    subject: FlatValues, reference: FlatValues, tolerance: float
) -> tuple[str, Any, Any] | None:
    """The first name whose values differ, and both. Only fractional numbers get the tolerance."""
    for name, a, b in paired(subject, reference) if subject != reference else ():
        error = error_of(a, b) if float in (type(a), type(b)) else None
        if not equal(a, b) if error is None else abs(error) > tolerance:
            return name, a, b
    return None


def value_rank(
    name: str, outcome: Container[str], fractional: bool, largest_error: float
) -> tuple[bool, bool, float, str]:
    """A sort key for reports: the outcome's values, then fractional ones, each by largest error."""
    return name not in outcome, not fractional, -largest_error, name


def coarsest_ulp(*systems: NumberSystem) -> UlpAt:
    """The ulp of the coarsest system. Any fixed-point format counts as coarser than a float."""
    fixed = [1 / system.one for system in systems if isinstance(system, FixedSystem)]
    if fixed:
        return lambda value: max(fixed)
    missing_bits = 29 if any(system.name in ("float32", JAVA) for system in systems) else 0
    return lambda value: math.ulp(value or 1.0) * 2**missing_bits


@dataclasses.dataclass(slots=True)
class ErrorStats:
    """Running statistics of one watched value's errors, in constant memory."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0
    largest: float = 0.0
    largest_at: int | None = None  # the frame of the largest error
    magnitude: float = 0.0  # the reference's absolute value in that frame
    fractional: bool = False
    """Whether the value in that frame was a fractional number, and not an int."""
    first: int | None = None
    """The first frame in which the value differed by more than the tolerance."""
    missing: int | None = None  # the first frame in which only one run had the value
    not_finite: int | None = None  # the first frame in which it was NaN or infinite in either run
    unequal: int = 0  # in how many frames it differed without a numeric error, as strings do

    def add(self, frame: int, subject: Any, reference: Any, tolerance: float) -> bool:
        """Add one frame's values, and return whether they differ by more than the tolerance."""
        error = error_of(subject, reference)
        if error is None:
            differs = self._add_non_numeric(frame, subject, reference)
        else:
            self.count += 1
            if not error:
                return False
            self.total += error
            self.squares += error * error
            if abs(error) > self.largest:
                self.largest, self.largest_at, self.magnitude = abs(error), frame, abs(reference)
                self.fractional = float in (type(subject), type(reference))
            differs = abs(error) > tolerance
        if differs and self.first is None:
            self.first = frame
        return differs

    def _add_non_numeric(self, frame: int, *values: Any) -> bool:
        if self.missing is None and ABSENT in values:
            self.missing = frame
        if self.not_finite is None and any(
            type(value) is float and not math.isfinite(value) for value in values
        ):
            self.not_finite = frame
        differs = not equal(*values)
        self.unequal += differs
        return differs

    def as_json(self, ulp_at: UlpAt) -> dict[str, Any]:
        count, ulp = self.count or 1, ulp_at(self.magnitude if self.fractional else 1.0)
        sizes = {
            "largest": self.largest,
            "rms": math.sqrt(self.squares / count),
            "bias": self.total / count,
        }
        in_ulps = {f"{name}_ulps": size / ulp for name, size in sizes.items()}
        fields = "fractional", "largest_at", "first", "missing", "not_finite", "unequal"
        return sizes | in_ulps | {name: getattr(self, name) for name in fields}
