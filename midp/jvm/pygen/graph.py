"""A method as a graph of Python statements, before its loops are rebuilt."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

_LINEAR_CASES = 4
_CONDITION_LIMIT = 12


class Safepoint(NamedTuple):
    """A statement at which a thread can be parked: everything that it needs is in variables."""

    resume_pc: int
    stack: tuple[str, ...]  # the variables that hold the operand stack
    kinds: str
    """The kinds on the stack on resuming. There is one more than `stack` if a call has a result."""


class CodeLine(NamedTuple):
    """A line of generated source. `pc` is the offset that it came from, or -1."""

    text: str
    pc: int = -1
    safepoint: Safepoint | None = None


@dataclass(eq=False)
class Jump:
    target: int
    lines: list[CodeLine] = field(default_factory=list)
    records_target: bool = False
    """Whether it sets `goto_target`, so that a later `if` can tell it from other jumps."""


@dataclass(eq=False)
class Branch:
    condition: list[CodeLine]
    """One expression, with a line for each test so that an exception's line gives its offset."""
    yes: "Edge"
    no: "Edge"

    def inverted(self) -> "Branch":
        return Branch(enclosed("not (", self.condition), self.no, self.yes)


Edge = Jump | Branch  # how a block ends, unless it returns or throws


@dataclass(eq=False)
class Block:
    lines: list[CodeLine]
    exit: Edge | None


def enclosed(opening: str, lines: list[CodeLine], closing: str = ")") -> list[CodeLine]:
    lines = [lines[0]._replace(text=opening + lines[0].text), *lines[1:]]
    return [*lines[:-1], lines[-1]._replace(text=lines[-1].text + closing)]


def jumps(edge: Edge | None) -> Iterator[Jump]:
    if isinstance(edge, Branch):
        yield from jumps(edge.yes)
        yield from jumps(edge.no)
    elif edge:
        yield edge


def switch(variable: str, cases: Sequence[tuple[int, int]], default: int, pc: int) -> Edge:
    """A binary search of sorted (key, target) pairs. Adjacent keys with one target share a test."""
    runs: list[list[int]] = []
    for key, target in cases:
        if runs and runs[-1][1:] == [key - 1, target]:
            runs[-1][1] = key
        elif target != default:
            runs.append([key, key, target])

    def search(runs: list[list[int]]) -> Edge:
        if len(runs) > _LINEAR_CASES:
            half = len(runs) // 2
            test = f"{variable} < {runs[half][0]}"
            return Branch([CodeLine(test, pc)], search(runs[:half]), search(runs[half:]))
        if not runs:
            return Jump(default)
        first, last, target = runs[0]
        test = f"{variable} == {first}" if first == last else f"{first} <= {variable} <= {last}"
        return Branch([CodeLine(test, pc)], Jump(target), search(runs[1:]))

    return search(runs)


def join_conditions(blocks: dict[int, Block], entry: int) -> None:
    """Turn chains of bare tests back into the `&&` and `||` that they were compiled from."""
    in_edges = Counter(jump.target for block in blocks.values() for jump in jumps(block.exit))
    in_edges[entry] += 1

    def joined(first: Branch) -> Branch | None:
        """`first or second`, if the block that runs when `first` is false holds only a test."""
        if not (isinstance(first.yes, Jump) and isinstance(first.no, Jump)):
            return None
        block = blocks[first.no.target]
        if block.lines or in_edges[first.no.target] > 1 or not isinstance(block.exit, Branch):
            return None
        for second in (block.exit, block.exit.inverted()):
            if (
                isinstance(second.yes, Jump)
                and second.yes.target == first.yes.target
                and len(first.condition) + len(second.condition) <= _CONDITION_LIMIT
            ):
                del blocks[first.no.target]
                in_edges[first.yes.target] -= 1
                condition = first.condition + enclosed("or (", second.condition)
                return Branch(condition, first.yes, second.no)
        return None

    for pc in sorted(blocks, reverse=True):
        while pc in blocks and isinstance(edge := blocks[pc].exit, Branch):
            longer = joined(edge) or joined(edge.inverted())
            if longer is None:
                break
            blocks[pc].exit = longer
