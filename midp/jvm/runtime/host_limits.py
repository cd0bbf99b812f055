"""Limits on what a jar may cost the host in ways that the phone's heap and clock do not count.

The phone charges a fixed amount for a draw, only the pixels for an Image, and nothing for a stack.
So a jar could take gigabytes, or seconds for one frame, and stay within the phone's limits. Such
costs are estimated from the fixed figures in `costs`, so that runs repeat. The allowances are far
above what games use, and a jar that stays within them sees no difference.
"""

MEMORY_BYTES = 48 << 20
"""For the host's bookkeeping of a jar's objects, on top of twice the phone's heap."""
OVERDRAFT_BYTES = 1 << 20
"""How far unchecked charges may exceed the allowance before the memory is recounted."""

DEPTH_LIMIT = 4000
"""A thread's deepest stack, in frames of ordinary size. Beyond it is StackOverflowError."""
STACK_FRAMES = 20_000
"""When the parked threads hold more than this, no thread may go deeper than `SHALLOW_DEPTH`."""
SHALLOW_DEPTH = 64
FEW_THREADS = STACK_FRAMES // DEPTH_LIMIT  # with no more threads than this, stacks are not measured

_BURST_WORK = 16_000_000
_WORK_PER_MS = 50_000


class WorkAllowance:
    """A token bucket of host work, refilled as frames pass.

    The unit of host work is the host's time for one bytecode, which is about 15 ns.
    """

    def __init__(self) -> None:
        self.left = _BURST_WORK
        self.overdrawn_until_ms = 0
        """The virtual time by which the work beyond the allowance will have been paid for."""
        self._frame_end_ms = 0

    def refill(self, frame_end_ms: int) -> None:
        passed_ms, self._frame_end_ms = frame_end_ms - self._frame_end_ms, frame_end_ms
        self.left = min(self.left + passed_ms * _WORK_PER_MS, _BURST_WORK)

    @property
    def overdrawn(self) -> bool:
        """Whether paying for the excess takes up the rest of the current frame."""
        return self.overdrawn_until_ms > self._frame_end_ms
