"""What `compare` returns."""

from dataclasses import dataclass
from typing import Any

from midp.util.results import Result

Rows = list[dict[str, Any]]


@dataclass(frozen=True)
class CompareResult(Result):
    """docs/compare.md describes each field."""

    verdict: str
    cause: str | None  # "overflow", "chaos" or "precision"; None if there is none to give
    numbers: str
    against: str
    frames: int
    tolerance: float
    # When
    first_value: int | None
    first_pixel: int | None
    first_collision: int | None
    first_outcome: int | None
    firsts: dict[str, dict[str, Any]]  # what was seen in each of those frames
    same_outcome: bool | None  # None if the game declares no outcome
    outcome: dict[str, dict[str, Any]]  # at the end, under "numbers" and "against"
    values: dict[str, dict[str, Any]]
    crash: dict[str, Any] | None
    # Where
    overflows: Rows
    flushes: Rows
    stalls: Rows
    branch_flips: Rows
    integer_flips: Rows
    constants: Rows
    lines: Rows  # ranked
    ranges: Rows
    # Why, and what would do instead
    control: dict[str, Any] | None
    sweep: Rows | None
    smallest_format: str | None
