"""A method as a graph of Python statements, before its loops are rebuilt."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

_LINEAR_CASES = 4
_CONDITION_LIMIT = 12


class Site(NamedTuple):
    """A statement at which a thread can be parked, with all that it needs in variables."""

    resume_pc: int
    stack: tuple[str, ...]
    """The variables that hold the operand stack."""
    kinds: str
    """Of the stack on resuming: one more than `stack`, if the call has a result."""


class Line(NamedTuple):
    text: str
    pc: int = -1
    site: Site | None = None


@dataclass(eq=False)
class Jump:
    target: int
    lines: list[Line] = field(default_factory=list)
    flagged: bool = False
    """Whether it must record its target, for a later `if` to tell it from other jumps."""


@dataclass(eq=False)
class Branch:
    condition: list[Line]
    """One expression, a line for each test in it, so that an exception knows its offset."""
    yes: "Jump | Branch"
    no: "Jump | Branch"

    def inverted(self) -> "Branch":
        return Branch(_enclosed("not (", self.condition), self.no, self.yes)


@dataclass(eq=False)
class Block:
    lines: list[Line]
    exit: Jump | Branch | None


def _enclosed(opening: str, lines: list[Line]) -> list[Line]:
    lines = [lines[0]._replace(text=opening + lines[0].text), *lines[1:]]
    return [*lines[:-1], lines[-1]._replace(text=lines[-1].text + ")")]


def jumps(way: Jump | Branch | None) -> Iterator[Jump]:
    if isinstance(way, Branch):
        yield from jumps(way.yes)
        yield from jumps(way.no)
    elif way:
        yield way


def switch(variable: str, cases: Sequence[tuple[int, int]], default: int, pc: int) -> Jump | Branch:
    """A binary search of (key, target) pairs in key order; a run of keys counts as one."""
    runs: list[list[int]] = []
    for key, target in cases:
        if runs and runs[-1][1:] == [key - 1, target]:
            runs[-1][1] = key
        elif target != default:
            runs.append([key, key, target])

    def search(runs: list[list[int]]) -> Jump | Branch:
        if len(runs) > _LINEAR_CASES:
            half = len(runs) // 2
            test = f"{variable} < {runs[half][0]}"
            return Branch([Line(test, pc)], search(runs[:half]), search(runs[half:]))
        if not runs:
            return Jump(default)
        first, last, target = runs[0]
        test = f"{variable} == {first}" if first == last else f"{first} <= {variable} <= {last}"
        return Branch([Line(test, pc)], Jump(target), search(runs[1:]))

    return search(runs)


def join_conditions(blocks: dict[int, Block], entry: int) -> None:
    """Turn chains of bare tests back into the `&&` and `||` that they were compiled from."""
    arrivals = Counter(jump.target for block in blocks.values() for jump in jumps(block.exit))
    arrivals[entry] += 1

    def joined(first: Branch) -> Branch | None:
        """`first or second`, if failing `first` leads to nothing but another test."""
        if not (isinstance(first.yes, Jump) and isinstance(first.no, Jump)):
            return None
        block = blocks[first.no.target]
        if block.lines or arrivals[first.no.target] > 1 or not isinstance(block.exit, Branch):
            return None
        for second in (block.exit, block.exit.inverted()):
            if (
                isinstance(second.yes, Jump)
                and second.yes.target == first.yes.target
                and len(first.condition) + len(second.condition) <= _CONDITION_LIMIT
            ):
                del blocks[first.no.target]
                arrivals[first.yes.target] -= 1
                condition = first.condition + _enclosed("or (", second.condition)
                return Branch(condition, first.yes, second.no)
        return None

    for pc in sorted(blocks, reverse=True):
        while pc in blocks and isinstance(way := blocks[pc].exit, Branch):
            longer = joined(way) or joined(way.inverted())
            if longer is None:
                break
            blocks[pc].exit = longer
