"""What can be known of a method from its bytecode alone: blocks, work done, live variables.

None of this depends on how the method is translated. That is what lets a resumed method keep
time exactly as the original would have, and old logs outlive a better translator.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from midp.jvm.analysis.bytecode import NO_FALL_THROUGH, Instruction, decode
from midp.jvm.formats.classfile import ClassFormatError, Method, Reference

_VARIABLES_PER_FRAME = 64
_CODE_PER_FRAME = 4000  # instructions, which may each need a temporary
_TANGLE_LIMIT = 20_000_000  # instructions times handlers, or a hundred times subroutine edges
_COPYING_LIMIT = 3_000_000  # instructions, if each handler's translation held the whole method


class Weights(NamedTuple):
    """The work of the bytecodes that take more than 1, and the rules for charging blocks."""

    invoke: int
    new: int
    catch: int
    least_block: int
    """The least that a block is charged, if it is charged at all."""
    carry_limit: int
    """A block with less work than this hands it on to its successors, unless it loops."""


class Flow:
    def __init__(
        self, method: Method, weights: Weights, library_work: Callable[[Reference], int]
    ) -> None:
        self.method = method
        self.instructions = decode(method)
        counts = Counter(each.operation for each in self.instructions.values())
        edges = len(self.instructions) * len(method.handlers) + 100 * counts["jsr"] * counts["ret"]
        copies = len({handler.target for handler in method.handlers})
        if edges > _TANGLE_LIMIT or copies * len(self.instructions) > _COPYING_LIMIT:
            raise ClassFormatError("it has too many handlers or subroutines to translate")
        self._link_subroutines()
        self.calls = counts["invoke"] > 0
        self.leaders = {0} | {handler.target for handler in method.handlers}
        self.polls = {0} if self.calls else set()
        """Where a thread asks whether its time is up: every loop and recursion passes one."""
        self.polls |= {handler.target for handler in method.handlers}
        for each in self.instructions.values():
            self.leaders.update(each.targets)
            self.polls.update(target for target in each.targets if target <= each.pc)
        if not self.leaders <= self.instructions.keys():
            raise ClassFormatError("a jump lands outside the code or inside an instruction")
        for each in self.instructions.values():
            if each.targets or each.operation in NO_FALL_THROUGH:
                self.leaders.add(each.next_pc)
        # No expression may straddle the edge of a try block.
        self.leaders.update(pc for handler in method.handlers for pc in handler[:2])
        self.charges = self._place_charges(weights, library_work)

    @cached_property
    def frame_size(self) -> int:
        """What a call counts towards the depth limit: 1, or more if its frame is very large."""
        stored = {each[2:5] for each in self.instructions.values() if each.operation == "store"}
        return 1 + len(stored) // _VARIABLES_PER_FRAME + len(self.instructions) // _CODE_PER_FRAME

    @staticmethod
    def successors(instruction: Instruction) -> tuple[int, ...]:
        if instruction.operation in NO_FALL_THROUGH:
            return instruction.targets
        return (*instruction.targets, instruction.next_pc)

    def _link_subroutines(self) -> None:
        """Give each `ret` its targets: after the calls of subroutines that use its variable."""
        returns: dict[int | None, list[int]] = defaultdict(list)
        for each in self.instructions.values():
            if each.operation == "jsr" and (first := self.instructions.get(each.targets[0])):
                returns[first.operand if first.operation == "store" else None].append(each.next_pc)
        for pc, each in self.instructions.items():
            if each.operation == "ret":
                targets = {*returns[each.operand], *returns[None]} & self.instructions.keys()
                self.instructions[pc] = each._replace(targets=tuple(sorted(targets)))

    def _place_charges(
        self, weights: Weights, library_work: Callable[[Reference], int]
    ) -> dict[int, int]:
        """The work to charge on entering each block.

        A charge in every block would cost a fifth of our speed. So a short block hands its
        count on to its successors, which take the mean where paths meet, until the sum is
        worth charging or the path turns back.
        """
        charges = {}
        carried: dict[int, list[int]] = defaultdict(list)
        catchers = {handler.target for handler in self.method.handlers}
        leader = work = 0
        for each in self.instructions.values():
            if each.pc in self.leaders:
                leader, arriving = each.pc, carried.pop(each.pc, [0])
                work = sum(arriving) // len(arriving) + weights.catch * (leader in catchers)
            if each.operation == "invoke":
                work += weights.invoke + library_work(each.operand)
            else:
                work += weights.new if each.operation in ("new", "new_array") else 1
            if each.next_pc in self.leaders or each.next_pc not in self.instructions:
                successors = self.successors(each)
                loops = any(target <= each.pc for target in successors)
                if loops or work >= (weights.carry_limit if successors else weights.invoke):
                    charges[leader], work = max(work, weights.least_block), 0
                for target in successors:
                    carried[target].append(work)
        return charges

    def live(self, pc: int) -> list[str]:
        """The variables that may yet be read, on reaching `pc`."""
        bits, liveness = self._liveness
        return [name for name, bit in bits.items() if liveness.get(pc, 0) & bit]

    @cached_property
    def _liveness(self) -> tuple[dict[str, int], dict[int, int]]:
        bits: dict[str, int] = {}
        rules = []
        for each in reversed(self.instructions.values()):
            reads = writes = 0
            if each.operation in ("load", "store", "increment", "ret"):
                index = each.operand[0] if each.operation == "increment" else each.operand
                bit = bits.setdefault(f"{each.kind}{index}", 1 << len(bits))
                reads, writes = (0, bit) if each.operation == "store" else (bit, 0)
            catchers = {h.target for h in self.method.handlers if h.start <= each.pc < h.end}
            rules.append((each.pc, reads, writes, self.successors(each), catchers))

        liveness: dict[int, int] = defaultdict(int)
        changed = True
        while changed:
            changed = False
            for pc, reads, writes, successors, catchers in rules:
                live = 0
                for successor in successors:
                    live |= liveness[successor]
                live = live & ~writes | reads
                for catcher in catchers:
                    live |= liveness[catcher]
                if live != liveness[pc]:
                    liveness[pc], changed = live, True
        return bits, liveness
