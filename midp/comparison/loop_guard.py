"""Ending a loop that a format makes endless, such as `while x < 10: x += step` with a step of 0."""

import math

MAX_STEPS = 3_000_000


class LoopGuard:
    """Counts a frame's operations. A `Run` resets it, if it is its number system's `guard`."""

    steps: float = 0

    def reset(self, is_jar: bool) -> None:
        """A jar's frame always ends, since its work takes virtual time."""
        self.steps = -math.inf if is_jar else 0

    def count(self) -> None:
        self.steps += 1
        if self.steps > MAX_STEPS:
            raise TimeoutError(f"the frame did not end in {MAX_STEPS:,} operations")
