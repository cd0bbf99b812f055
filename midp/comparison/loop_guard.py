"""Ending a loop that a format makes endless, such as `while x < 10: x += step` with a step of 0."""

MAX_STEPS = 3_000_000


class LoopGuard:
    """Counts a frame's operations. The caller sets `steps` to 0 before each frame."""

    steps = 0

    def count(self) -> None:
        self.steps += 1
        if self.steps > MAX_STEPS:
            raise TimeoutError(f"the frame did not end in {MAX_STEPS:,} operations")
