"""What `compare` returns."""

from dataclasses import dataclass
from typing import Any

from midp.results import Result


@dataclass(frozen=True)
class CompareResult(Result):
    numbers: str
    against: str
    frames: int
    tolerance: float
    first_value: int | None
    first_pixel: int | None
    first_collision: int | None
    first_outcome: int | None
    firsts: dict[str, dict[str, Any]]  # what was seen in each of those frames
    same_outcome: bool | None  # None if the game declares no outcome
    outcome: dict[str, dict[str, Any]]  # at the end, under "numbers" and "against"
    values: dict[str, dict[str, Any]]
