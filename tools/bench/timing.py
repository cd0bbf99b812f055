"""Timing rivals in turn, and the rows that come of it.

A target is a floor that a healthy build passes on a noisy machine. Beside a peer that runs in turn
with us it is about a third below the usual ratio. Beside real time, where nothing cancels the
machine's drift, it is about half.
"""

import gc
import statistics
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

ROUNDS = 21
NOISE = 0.2
"""How much slower than its peer a row may measure, and still count as no slower."""

Work = Callable[[], object]


class Skipped(Exception):
    """The rest of a group cannot be measured here. The message says what is missing."""


class Row(NamedTuple):
    """Two times in seconds. The ratio is theirs over ours, or the reverse against a ceiling."""

    work: str
    peer: str
    ours: float
    theirs: float
    target: float | None
    at_most: bool = False
    unit: str = "s"
    allowance: float = 0  # the share by which noise may take a ratio over its ceiling

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs if self.at_most else self.theirs / self.ours

    @property
    def met(self) -> bool:
        if self.target is None:
            return True
        if self.at_most:
            return self.ratio <= self.target * (1 + self.allowance)
        return self.ratio >= self.target


def no_slower(work: str, peer: str, ours: float, theirs: float) -> Row:
    return Row(work, peer, ours, theirs, 1, at_most=True, allowance=NOISE)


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


def median_pair(pairs: Sequence[tuple[float, float]]) -> tuple[float, float]:
    """Of pairs of times, ours and theirs, the one with the median ratio: the worse, of two."""
    return sorted(pairs, key=lambda pair: pair[0] / pair[1])[len(pairs) // 2]


def median_turn(
    ours: Callable[[], float], theirs: Callable[[], float], *, rounds: int
) -> tuple[float, float]:
    """The seconds that two works report, in the turn with the median ratio, after a warm-up.

    A ratio within a turn holds steady while the machine's speed drifts.
    """
    return median_pair([(ours(), theirs()) for _ in range(1 + rounds)][1:])


def require_equal(ours: object, theirs: object, what: str) -> None:
    if ours != theirs:
        raise SystemExit(f"{what}: the answers differ, so the times would mean nothing")
