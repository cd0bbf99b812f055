"""Nudging the floats of a running game, each once, for the control experiment."""

import sys
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from midp.comparison.float_walk import FloatWalk, StatePath
from midp.comparison.runs import Run
from midp.comparison.values import UlpAt

_MAX_PERTURBATIONS = 10_000
_PER_LINE = 16  # how many of the sums at one line of a jar are perturbed
_MAX_SUMS = 5_000  # how many of a frame's sums stand for a jar's state


class _Perturber:
    """Make one before the run starts, and call `walk` after frames."""

    cost = 0.0  # roughly how many objects the last walk visited

    def __init__(self, run: Run, ulp_at: UlpAt, amount: UlpAt) -> None:
        self._run, self._ulp_at, self._amount = run, ulp_at, amount
        self.count = 0  # how many numbers have been perturbed

    def _is_due(self, value: float) -> bool:
        """Whether the format would have to round the value. An amount of 0 leaves a run alone."""
        is_inexact = value % self._ulp_at(value) > 0
        return is_inexact and self.count < _MAX_PERTURBATIONS and self._amount(value) != 0

    def _moved(self, value: float) -> float:
        self.count += 1
        # Thue-Morse signs: if everything moved the same way, the perturbations could cancel out.
        return value + self._amount(value) * (-1 if self.count.bit_count() % 2 else 1)


class StatePerturber(_Perturber):
    """Moves each float in a Python game's state by `amount(value)`, when it first changes."""

    def __init__(self, run: Run, ulp_at: UlpAt, amount: UlpAt) -> None:
        super().__init__(run, ulp_at, amount)
        self._perturbed: set[StatePath] = set()
        self._previous: dict[StatePath, float] = {}

    def walk(self) -> Mapping[Any, float]:
        """Perturb the floats that have changed since the last walk, and return all of them."""
        walk = FloatWalk(self._run.runner.backend.game, self._perturb)
        self._previous, self.cost = walk.values, walk.cost
        return walk.values

    def _perturb(self, path: StatePath, value: float) -> float:
        is_new = self._previous.get(path, value) != value and path not in self._perturbed
        if not (is_new and self._is_due(value)):
            return value
        self._perturbed.add(path)
        return self._moved(value)


class JarPerturber(_Perturber):
    """Moves the first sums that each line of a jar makes: sums are what carry a state forward."""

    def __init__(self, run: Run, ulp_at: UlpAt, amount: UlpAt) -> None:
        super().__init__(run, ulp_at, amount)
        self._sums: list[float] = []
        self._by_line: Counter[object] = Counter()
        run.runner.backend.interceptor = self._intercept  # type: ignore[attr-defined]

    def walk(self) -> Mapping[Any, float]:
        """The sums since the last walk, by their position."""
        sums, self._sums = self._sums, []
        return dict(enumerate(sums))

    def _intercept(self, name: str, operation: Callable[..., float]) -> Callable[..., float]:
        def perturbed(a: float, b: float) -> float:
            value = operation(a, b)
            if a and b and self._is_due(value):
                line = self._run.locator.find(sys._getframe(1))
                self._by_line[line] += 1
                value = self._moved(value) if self._by_line[line] <= _PER_LINE else value
            if len(self._sums) < _MAX_SUMS:
                self._sums.append(value)
            return value

        return perturbed if name[1:] in ("add", "sub") else operation
