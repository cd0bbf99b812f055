"""A number system's range and rules, for `midp numbers` and the comment on a generated file."""

import sys
from dataclasses import dataclass

from midp.arithmetic import FixedSystem, NumberSystem
from midp.errors import InputError
from midp.util.results import Result

_FLOATS = {
    "float": (sys.float_info.max, sys.float_info.epsilon),
    "float32": ((2 - 2.0**-23) * 2.0**127, 2.0**-23),
}
"""The largest finite number of each, and its ulp at 1."""


@dataclass(frozen=True)
class Description(Result):
    """The limits are exact. A float system has no raw value of 1, and its ulp is that of 1."""

    name: str
    min: float
    max: float
    ulp: float
    raw_one: int | None
    rounding: str
    overflow: str
    trigonometry: str

    def lines(self) -> list[str]:
        """A table for people to read."""
        if self.raw_one is None:
            scale = {"ulp": f"{self.ulp} at 1"}
        else:
            scale = {"ulp": f"1/{self.raw_one} = {self.ulp}", "raw 1": str(self.raw_one)}
        limits = (str(limit).removesuffix(".0") for limit in (self.min, self.max))
        rows = {
            "system": self.name,
            "range": " to ".join(limits),
            **scale,
            "rounding": self.rounding,
            "overflow": self.overflow,
            "sin, cos": self.trigonometry,
        }
        return [f"{label:10}{text}" for label, text in rows.items()]


def describe(system: NumberSystem) -> Description:
    trigonometry = "computed with integers, and rounded to nearest"
    if not isinstance(system, FixedSystem):
        if system.name not in _FLOATS:
            raise InputError(f"{system} is two formats, float32 and float: name one of them")
        largest, ulp = _FLOATS[system.name]
        rounding, overflow = "to nearest, with ties to even", "results become infinite"
        return Description(
            system.name, -largest, largest, ulp, None, rounding, overflow, trigonometry
        )
    if system.rounds:
        rounding = "multiply and divide round to nearest, with ties upward"
    else:
        rounding = "multiply rounds down, and divide toward zero"
    overflow = "results saturate" if system.saturates else f"results wrap at {system.bits} bits"
    if system.narrow:
        overflow += "; the intermediate of multiply and divide wraps at 32 bits"
    if system.table256:
        trigonometry = "the nearest of 256 angles, from a table"
    low, high, ulp = (raw / system.one for raw in (system.min_raw, system.max_raw, 1))
    return Description(system.name, low, high, ulp, system.one, rounding, overflow, trigonometry)
