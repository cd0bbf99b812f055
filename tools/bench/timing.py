"""Timing rivals in turn, and the rows that come of it."""

import gc
import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

ROUNDS = 21

Work = Callable[[], object]


class Row(NamedTuple):
    """Two times in seconds. The ratio is theirs over ours, or the reverse against a ceiling."""

    work: str
    peer: str
    ours: float
    theirs: float
    target: float | None
    at_most: bool = False
    unit: str = "s"

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs if self.at_most else self.theirs / self.ours

    @property
    def met(self) -> bool:
        if self.target is None:
            return True
        return self.ratio <= self.target if self.at_most else self.ratio >= self.target


def medians(*works: Work, rounds: int = ROUNDS, per: int = 1) -> list[float]:
    """Each work's median seconds, over `per`. They take turns, so that noise falls on all alike."""
    times: list[list[float]] = [[] for _ in works]
    for work in works:
        work()
    gc.collect()
    for _ in range(rounds):
        for work, taken in zip(works, times, strict=True):
            start = time.perf_counter()
            work()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken) / per for taken in times]


def require_equal(ours: object, theirs: object, what: str) -> None:
    if ours != theirs:
        raise SystemExit(f"{what}: the answers differ, so the times would mean nothing")
