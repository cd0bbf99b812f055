"""Limits on what a jar may cost the host, where the phone's own heap and clock do not see it.

The phone charges a draw by the call, an Image by its pixels, and a stack not at all. So a jar could
take gigabytes, or seconds for one frame, without the phone noticing. Such costs are estimated by
the fixed figures in `costs`, so that runs repeat. The allowances are far above what games use, and
within them nothing that a jar can see is changed.
"""

from midp.jvm.pygen.emitter import DEPTH_LIMIT

MEMORY_BYTES = 48 << 20
"""For the host's bookkeeping of a jar's objects, on top of twice the phone's heap."""
OVERDRAFT_BYTES = 1 << 20  # how far unchecked charges may go beyond that before a count

# Stacks are measured in frames of a method of ordinary size.
STACK_FRAMES = 20_000
"""When the parked threads hold more than this, no thread may go deeper than `SHALLOW_DEPTH`."""
SHALLOW_DEPTH = 64
FEW_THREADS = STACK_FRAMES // DEPTH_LIMIT
"""With no more threads than this, stacks are not measured."""

# Work is measured in the time that the host takes for one bytecode, which is about 15 ns.
_BURST_WORK = 16_000_000
_WORK_PER_MS = 50_000


class WorkAllowance:
    """A token bucket, which is filled as frames pass and pays for work that the phone ignores."""

    def __init__(self) -> None:
        self.left = _BURST_WORK
        self.overdrawn_until_ms = 0
        """The time by which the jar will have paid for the work that was over the allowance."""
        self._frame_end_ms = 0

    def refill(self, frame_end_ms: int) -> None:
        passed_ms, self._frame_end_ms = frame_end_ms - self._frame_end_ms, frame_end_ms
        self.left = min(self.left + passed_ms * _WORK_PER_MS, _BURST_WORK)

    @property
    def overdrawn(self) -> bool:
        """Whether the frame under way is already used up."""
        return self.overdrawn_until_ms > self._frame_end_ms
