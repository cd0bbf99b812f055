"""A method's control flow: its basic blocks, the work charged for each, and its live variables.

None of this depends on how the method is translated. So a resumed method takes exactly the time
that the original would have, and a change to a back end cannot desync a recording.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from midp.jvm.analysis.bytecode import NO_FALL_THROUGH, Instruction, decode
from midp.jvm.formats.classfile import STATIC, ClassFormatError, MemberRef, Method

_VARIABLES_PER_FRAME = 64
_CODE_PER_FRAME = 4000  # instructions, which may each need a temporary
_EDGE_LIMIT = 20_000_000  # instructions times handlers, plus 100 for each pair of jsr and ret
_HANDLER_CODE_LIMIT = 3_000_000  # instructions, if each handler's translation held the whole method
_STATEMENTS = frozenset(
    {"store", "increment", "put_static", "put_field", "array_store"}
    | {"invoke", "monitor", "new", "new_array"}
)
_READS = frozenset(
    {"constant", "load", "get_static", "get_field", "array_load", "array_length"}
    | {"arithmetic", "convert", "compare", "if_zero", "if_compare"}
)
_QUERIES = frozenset({"getCurrent", "getState", "isAlive", "isEmpty", "isShown", "size"})
"""The methods, without parameters, that games call while they wait for another thread."""
_IDLE_LOOP_LIMIT = 32  # instructions
_DOUBLE_FACTOR, _FLOAT_DIVIDE_FACTOR = 2, 4  # in software, beside adding floats


class WorkWeights(NamedTuple):
    """The work of the bytecodes that cost more than 1, and the rules for charging blocks."""

    invoke: int
    new: int
    catch: int
    least_block: int  # the least that a block is charged, if it is charged at all
    carry_limit: int
    """A block with less work than this passes it on to its successors, unless it loops."""
    array: int = 1
    divide: int = 1
    long_divide: int = 1
    floating: int = 0  # or 0 if all floating point is as cheap as a simple bytecode
    idle_loop: int = 0
    """The least work for one turn of a loop that changes nothing, and so can only be waiting."""
    charges_before_loops: bool = False
    """Otherwise the work that a block passes on to a loop is charged again on every turn."""

    def of(self, op: Instruction) -> int:
        """The work of any instruction but a call."""
        operation = op.operation
        if operation in ("new", "new_array"):
            return self.new
        if operation in ("array_load", "array_store"):
            return self.array
        if operation not in ("arithmetic", "compare", "convert"):
            return 1
        kinds, divides = (op.kind, op.operand), op.operand in ("/", "%")
        if "f" in kinds or "d" in kinds:
            work = self.floating * (_DOUBLE_FACTOR if "d" in kinds else 1)
            return work * (_FLOAT_DIVIDE_FACTOR if divides else 1) or 1
        return 1 if not divides else self.divide if op.kind == "i" else self.long_divide


class ControlFlow:
    """The analysis of one method. Raises ClassFormatError if its code is invalid or too complex.

    `library_work` gives the extra work of a call, which is 0 unless it goes to the library.
    A local variable is named by its kind and slot, as in `i3` or `a0`.
    """

    def __init__(
        self, method: Method, weights: WorkWeights, library_work: Callable[[MemberRef], int]
    ) -> None:
        self.method = method
        self.instructions = decode(method)
        ops = self.instructions.values()
        counts = Counter(op.operation for op in ops)
        edges = len(ops) * len(method.handlers) + 100 * counts["jsr"] * counts["ret"]
        self._handler_pcs = {handler.target for handler in method.handlers}
        if edges > _EDGE_LIMIT or len(self._handler_pcs) * len(ops) > _HANDLER_CODE_LIMIT:
            raise ClassFormatError("it has too many handlers or subroutines to translate")
        self._link_subroutines()
        self.has_calls = counts["invoke"] > 0
        self.leaders = {0, *self._handler_pcs}  # the offsets at which basic blocks start
        self.polls = self._handler_pcs | ({0} if self.has_calls else set())
        """Where a thread checks whether its time is up. Every loop and recursion passes one."""
        for op in ops:
            self.leaders.update(op.targets)
            self.polls.update(target for target in op.targets if target <= op.pc)
        if not self.leaders <= self.instructions.keys():
            raise ClassFormatError("a jump lands outside the code or inside an instruction")
        for op in ops:
            if op.targets or op.operation in NO_FALL_THROUGH:
                self.leaders.add(op.next_pc)
        # No expression may straddle the edge of a try block.
        self.leaders.update(pc for handler in method.handlers for pc in handler[:2])
        self.charges = self._place_charges(weights, library_work)
        """The work to charge on entering a block, by its offset. Some blocks have none."""
        stores = {(op.kind, op.operand) for op in ops if op.operation == "store"}
        self.keeps_this = not method.flags & STATIC and ("a", 0) not in stores
        """Whether `a0` always holds `this`, and so is never null."""
        self.frame_size = 1 + len(stores) // _VARIABLES_PER_FRAME + len(ops) // _CODE_PER_FRAME
        """What a call counts towards the depth limit: 1, or more if its frame is very large."""

    @staticmethod
    def successors(instruction: Instruction) -> tuple[int, ...]:
        """The offsets that may run after an instruction, unless it throws."""
        if instruction.operation in NO_FALL_THROUGH:
            return instruction.targets
        return (*instruction.targets, instruction.next_pc)

    def statement_end(self, pc: int) -> int:
        """The first offset from `pc` on that stores, calls or allocates, or that ends the block."""
        op = self.instructions[pc]
        while op.operation not in _STATEMENTS and op.next_pc not in self.leaders:
            if op.next_pc not in self.instructions:
                break
            op = self.instructions[op.next_pc]
        return op.pc

    def _link_subroutines(self) -> None:
        """Set each `ret`'s targets: the offsets after every `jsr` that may set its variable."""
        returns: dict[int | None, list[int]] = defaultdict(list)
        for op in self.instructions.values():
            if op.operation == "jsr" and (first := self.instructions.get(op.targets[0])):
                returns[first.operand if first.operation == "store" else None].append(op.next_pc)
        for pc, op in self.instructions.items():
            if op.operation == "ret":
                targets = {*returns[op.operand], *returns[None]} & self.instructions.keys()
                self.instructions[pc] = op._replace(targets=tuple(sorted(targets)))

    def _place_charges(
        self, weights: WorkWeights, library_work: Callable[[MemberRef], int]
    ) -> dict[int, int]:
        """Decide which blocks are charged for the method's work.

        A charge in every block would slow translated code by a fifth. So a short block passes its
        work on to its successors, which take the mean where paths meet. The sum is charged once it
        is large enough, or at a backward jump.
        """
        charges = {}
        carried: dict[int, list[int]] = defaultdict(list)
        leader = work = 0
        needs_loops = weights.charges_before_loops or weights.idle_loop
        loop_ends = self.loop_ends if needs_loops else {}
        heads = sorted(loop_ends) if weights.charges_before_loops else []
        idle_ends = {end for head, end in loop_ends.items() if self._only_reads(head, end)}
        for op in self.instructions.values():
            if op.pc in self.leaders:
                leader, arriving = op.pc, carried.pop(op.pc, [0])
                work = sum(arriving) // len(arriving)
                work += weights.catch if leader in self._handler_pcs else 0
            if op.operation == "invoke":
                work += weights.invoke + library_work(op.operand)
            else:
                work += weights.of(op)
            if op.next_pc in self.leaders or op.next_pc not in self.instructions:
                successors = self.successors(op)
                loops = any(target <= op.pc for target in successors)
                # The next loop's head. A jump to it or past it may enter that loop.
                passed = bisect_right(heads, op.pc)
                head = heads[passed] if passed < len(heads) else len(self.method.code)
                enters = bool(heads) and any(target >= head for target in successors)
                # A final block with less work than one call is not charged.
                limit = weights.carry_limit if successors else weights.invoke
                if loops or enters or work >= limit:
                    least = weights.idle_loop if op.pc in idle_ends else 0
                    charges[leader], work = max(work, weights.least_block, least), 0
                for target in successors:
                    if not (enters and head <= target <= loop_ends.get(head, 0)):
                        carried[target].append(work)
        return charges

    @cached_property
    def loop_ends(self) -> dict[int, int]:
        """For each target of a backward jump, the offset of the last such jump."""
        ops = self.instructions.values()
        return {target: op.pc for op in ops for target in op.targets if target <= op.pc}

    def _only_reads(self, start: int, end: int) -> bool:
        """Whether the code from `start` runs on to `end`, is short, and changes nothing."""
        op = self.instructions[start]
        for _ in range(_IDLE_LOOP_LIMIT):
            if op.pc == end:
                return True
            if op.operation == "invoke":
                if op.operand.name not in _QUERIES or not op.operand.descriptor.startswith("()"):
                    return False
            elif op.operation not in _READS:
                return False
            op = self.instructions[op.next_pc]
        return False

    def live(self, pc: int) -> list[str]:
        """The local variables that are live on reaching `pc`."""
        bits, liveness = self._liveness
        return [name for name, bit in bits.items() if liveness.get(pc, 0) & bit]

    @cached_property
    def _liveness(self) -> tuple[dict[str, int], dict[int, int]]:
        """A bit for each variable, and the bits that are live at each offset."""
        bits: dict[str, int] = {}
        rules = []
        for op in reversed(self.instructions.values()):
            reads = writes = 0
            if op.operation in ("load", "store", "increment", "ret"):
                index = op.operand[0] if op.operation == "increment" else op.operand
                bit = bits.setdefault(f"{op.kind}{index}", 1 << len(bits))
                reads, writes = (0, bit) if op.operation == "store" else (bit, 0)
            handlers = {h.target for h in self.method.handlers if h.start <= op.pc < h.end}
            rules.append((op.pc, reads, writes, self.successors(op), handlers))

        liveness: dict[int, int] = defaultdict(int)
        changed = True
        while changed:
            changed = False
            for pc, reads, writes, successors, handlers in rules:
                live = 0
                for successor in successors:
                    live |= liveness[successor]
                live = live & ~writes | reads
                for handler in handlers:
                    live |= liveness[handler]
                if live != liveness[pc]:
                    liveness[pc], changed = live, True
        return bits, liveness
