"""A plot's axis: where a value goes, and round ticks whose labels tell them apart."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.floating[Any]]
CHARACTER_WIDTH = 7.7
"""A digit's width in the plots' 12-pixel text, in the widest of the common system fonts."""
_MAX_STEPS = 5  # A step is at most 2.5 times the shortest allowed, so there are at least two ticks.


class Axis:
    """Maps values from `low` to `high` onto SVG coordinates from `start` to `end`.

    If `whole`, the ticks are at whole numbers.
    """

    def __init__(self, low: float, high: float, start: int, end: int, whole: bool) -> None:
        margin = 0 if high - low > max(abs(high) * 1e-12, 1e-290) else max(abs(high) / 100, 1)
        self.low, self.high, self.start, self.end = low - margin, high + margin, start, end
        self._whole = whole

    @classmethod
    def holding(cls, values: Numbers, start: int, end: int) -> "Axis":
        whole = bool((values == np.floor(values)).all())
        return cls(float(values.min()), float(values.max()), start, end, whole)

    def position(self, value: Numbers) -> Numbers:
        fraction: Numbers = (value - self.low) / (self.high - self.low)
        return self.start + fraction * (self.end - self.start)

    def clamped(self, value: float) -> float:
        """The position of one value, or the end of the axis if it lies beyond."""
        return float(self.position(np.clip(value, self.low, self.high)))

    def ticks(self) -> list[tuple[str, float]]:
        """A label and a coordinate for each tick."""
        shortest = max((self.high - self.low) / _MAX_STEPS, float(self._whole))
        power = math.floor(math.log10(shortest))
        factor = next(it for it in (1, 2, 5, 10) if it * 10.0**power >= shortest)
        step, last_place = factor * 10.0**power, power + (factor == 10)
        values = np.arange(math.ceil(self.low / step), math.floor(self.high / step) + 1) * step
        labels = _labels(values.tolist(), last_place)
        return list(zip(labels, self.position(values).tolist(), strict=True))


def _labels(values: list[float], last_place: int) -> list[str]:
    """The values down to the digit for 10**last_place, with exponents if that is much shorter."""

    def with_exponent(value: float) -> str:
        decimals = max(math.floor(math.log10(abs(value)) + 1e-14) - last_place, 0)
        digits, exponent = f"{value:.{decimals}e}".split("e")
        return f"{digits}e{int(exponent)}"

    plain = [f"{it:.{max(-last_place, 0)}f}" if it else "0" for it in values]
    short = [with_exponent(it) if it else "0" for it in values]
    saved = max(map(len, plain), default=0) - max(map(len, short), default=0)
    return short if saved > 3 else plain
