"""Running one log under two number systems, to see where and why they part."""

from midp.comparison.lockstep import compare
from midp.comparison.result import CompareResult

__all__ = ["CompareResult", "compare"]
