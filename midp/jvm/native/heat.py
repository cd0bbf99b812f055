"""Which of a program's methods are worth compiling.

A function's *heat* is an estimate of the host's time that it has taken in its present tier. It
moves up a tier when that is about as much as compiling would take. So compiling at most doubles a
method's cost, and a light game pays for none.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator

from midp.jvm.analysis.resolution import Unresolved
from midp.jvm.formats.classfile import ClassFormatError, MemberRef
from midp.jvm.native.tiers import Entry, Tier
from midp.jvm.runtime import costs
from midp.jvm.runtime.program import Program

# The host's time, in seconds
_TO_RUN_INSTRUCTION = {Tier.PYTHON: 25e-9, Tier.QUICK: 2e-9}
_TO_COMPILE_FUNCTION = {Tier.QUICK: 1.5e-3, Tier.OPTIMISED: 3e-3}
_TO_COMPILE_INSTRUCTION = {Tier.QUICK: 70e-6, Tier.OPTIMISED: 150e-6}
_TO_LOAD_COMPILER = 0.3
_FOR_INTRINSIC = 2e-3  # less than compiling one takes, since waiting makes each of its calls slower
_TO_CALL_OUT = 10e-6  # from native code to a method that has none
_LEAST_INSTRUCTIONS_PER_WORK = 0.02  # A method's costly calls may be where it seldom goes.

_SMALL_CALLEE, _BATCH = 60, 1000
"""In instructions. A hot method brings along its callees that are small or warm, up to a batch."""


class Heat:
    """Shared by all runs of a program, so that many short runs add up."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._seconds: dict[tuple[Entry, Tier], float] = defaultdict(float)
        self._total = 0.0
        self._instructions_per_work: dict[MemberRef, float] = {}
        self._called: dict[tuple[str, str], list[MemberRef]] = defaultdict(list)
        """The methods that have been called, by name and descriptor."""

    def note_first_call(self, method: MemberRef) -> None:
        if method not in self._called[method[1:]]:
            self._called[method[1:]].append(method)

    def _size(self, method: MemberRef) -> int:
        """A method's instructions, or 0 if it has not run."""
        has_run = method in self._called.get(method[1:], ())
        return len(self._program.flow(method).instructions) if has_run else 0

    def estimate(self, method: MemberRef, tier: Tier, work: int) -> float:
        """The host's time for so much of a method's work. A phone charges far more for a draw."""
        if method not in self._instructions_per_work:
            flow = self._program.flow(method)
            ops = flow.instructions.values()
            instructions = sum(costs.INVOKE if op.operation == "invoke" else 1 for op in ops)
            ratio = instructions / max(sum(flow.charges.values()), instructions)
            self._instructions_per_work[method] = max(ratio, _LEAST_INSTRUCTIONS_PER_WORK)
        return work * self._instructions_per_work[method] * _TO_RUN_INSTRUCTION[tier]

    def add(self, entry: Entry, tier: Tier, seconds: float) -> bool:
        """Warm a function, and return whether it is worth compiling for `tier`."""
        self._seconds[entry, tier] += seconds
        self._total += seconds
        if entry.method in self._program.library:
            cost = _FOR_INTRINSIC
        else:
            size = self._size(entry.method)
            cost = _TO_COMPILE_FUNCTION[tier] + _TO_COMPILE_INSTRUCTION[tier] * size
        return self._seconds[entry, tier] >= cost and self._total >= _TO_LOAD_COMPILER

    def add_call(self, method: MemberRef) -> bool:
        """Like `add`, for one call from native code."""
        seconds = _TO_CALL_OUT + _TO_RUN_INSTRUCTION[Tier.PYTHON] * self._size(method)
        return self.add(Entry(method), Tier.QUICK, seconds)

    def batch(self, entry: Entry, tier: Tier, is_done: Callable[[Entry], bool]) -> list[Entry]:
        """A hot function, then the callees to compile with it."""
        batch, room = [entry], _BATCH - self._size(entry.method)
        for each in batch:  # It grows meanwhile.
            for callee in map(Entry, self._callees(each.method)):
                size = self._size(callee.method)
                is_warm = (callee, tier) in self._seconds
                is_wanted = (size <= _SMALL_CALLEE or is_warm) and size <= room
                if is_wanted and callee not in batch and not is_done(callee):
                    batch.append(callee)
                    room -= size
        return batch

    def _callees(self, method: MemberRef) -> Iterator[MemberRef]:
        """The methods that have been called, and that this one may call."""
        program = self._program
        for op in program.flow(method).instructions.values() if self._size(method) else ():
            if op.operation == "invoke" and op.operand[1:] in self._called:
                call = program.resolve(op, program.method(method))
                for each in self._called[op.operand[1:]]:
                    is_virtual = call.kind == "virtual"
                    if each == call.operand or (is_virtual and self._are_related(each, op.operand)):
                        yield each

    def _are_related(self, a: MemberRef, b: MemberRef) -> bool:
        """Whether either's class extends or implements the other's."""
        supertypes = self._program.supertypes
        try:
            return b.owner in supertypes(a.owner) or a.owner in supertypes(b.owner)
        except (Unresolved, ClassFormatError):
            return False
