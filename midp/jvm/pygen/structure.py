"""Rebuilding `while` and `if` from a graph of jumps.

The code follows the dominator tree. A block with one predecessor is inlined where it is jumped to.
A block with several is placed after its dominator, and a loop's exit block after the loop; control
falls through to them. Python has no labelled break, so where control may be falling through to
different blocks, each jump sets `goto_target` and each block is guarded by a test of it.

Two things cannot be written this way: a loop with several entries, and nesting beyond Python's
limits. The blocks at fault are instead reached through a dispatcher: a jump sets `dispatch_label`
and goes round one outer loop, which tests the label.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass

from midp.jvm.pygen.graph import Block, Branch, CodeLine, Edge, Jump, enclosed, jumps

_DISPATCHER = -1
_INDENT_LIMIT = 50  # Python allows 100, and a switch adds up to 20 after this is checked
_LOOP_LIMIT = 16  # Python allows 20
_ATTEMPTS = 12
_DISPATCHED_LIMIT = 200  # with more, there is little structure left to save
_EFFORT_LIMIT = 2_000_000  # steps in finding the members of loops


@dataclass
class _Compound:
    """A compound statement: `if`, `else` or `while`."""

    head: list[CodeLine]
    body: "_Body"


_Body = list[CodeLine | Jump | _Compound]


def structure(blocks: dict[int, Block], entry: int) -> list[CodeLine]:
    """The lines of a function body, indented by one space a level."""
    dispatched: set[int] = set()
    for attempt in range(_ATTEMPTS):
        if attempt == _ATTEMPTS - 1 or len(dispatched) > _DISPATCHED_LIMIT:
            dispatched = set(blocks)
        routed = _through_dispatcher(blocks, dispatched)
        structurer = _Structurer(routed, _DISPATCHER if dispatched else entry)
        body = structurer.build()
        if not structurer.unstructured_blocks:
            break
        dispatched |= structurer.unstructured_blocks | {entry}
    lines = [CodeLine(f"dispatch_label = {entry}")] if dispatched else []
    _render(body, "", lines)
    return lines


def _through_dispatcher(blocks: dict[int, Block], dispatched: set[int]) -> dict[int, Block]:
    """A copy of the graph in which every jump to a dispatched block goes to the dispatcher."""

    def reroute(edge: Edge) -> Edge:
        if isinstance(edge, Branch):
            return Branch(edge.condition, reroute(edge.yes), reroute(edge.no))
        if edge.target in dispatched:
            return Jump(_DISPATCHER, [CodeLine(f"dispatch_label = {edge.target}")])
        return Jump(edge.target)

    def search(pcs: list[int]) -> Edge:
        half = len(pcs) // 2
        if not half:
            return Jump(pcs[0])
        test = CodeLine(f"dispatch_label < {pcs[half]}")
        return Branch([test], search(pcs[:half]), search(pcs[half:]))

    routed = {pc: Block(old.lines, old.exit and reroute(old.exit)) for pc, old in blocks.items()}
    if dispatched:
        routed[_DISPATCHER] = Block([], search(sorted(dispatched)))
    return routed


@dataclass
class _Loop:
    header: int
    members: set[int]
    depth: int
    exits: list[Jump]


class _Structurer:
    """One attempt to structure a graph. It has failed if it leaves any `unstructured_blocks`."""

    def __init__(self, blocks: dict[int, Block], entry: int) -> None:
        self.blocks, self.entry = blocks, entry
        self.unstructured_blocks: set[int] = set()
        self.successors = {pc: [j.target for j in jumps(b.exit)] for pc, b in blocks.items()}
        self.order = self._reverse_postorder()
        self.rank = {pc: rank for rank, pc in enumerate(self.order)}
        self.predecessors: dict[int, list[int]] = defaultdict(list)
        for pc in self.order:
            for target in self.successors[pc]:
                self.predecessors[target].append(pc)
        self.dominator = self._dominators()
        self.loops: dict[int, set[int]] = {}
        self.inlined: set[int] = set()
        self.after_block: dict[int, list[int]] = defaultdict(list)
        self.after_loop: dict[int, list[int]] = defaultdict(list)
        self.size = Counter(self.order)  # how many blocks each block dominates, including itself
        for pc in reversed(self.order[1:]):
            self.size[self.dominator[pc]] += self.size[pc]

    def build(self) -> _Body:
        body: _Body = []
        self._find_loops()
        if not self.unstructured_blocks:
            self._place()
            self._sequence(self.entry, body, 0, None)
        return body

    def _reverse_postorder(self) -> list[int]:
        order, seen = [], {self.entry}
        path = [(self.entry, iter(sorted(self.successors[self.entry], reverse=True)))]
        while path:
            target = next((pc for pc in path[-1][1] if pc not in seen), None)
            if target is None:
                order.append(path.pop()[0])
            else:
                seen.add(target)
                path.append((target, iter(sorted(self.successors[target], reverse=True))))
        return order[::-1]

    def _forward_predecessors(self, pc: int) -> list[int]:
        return [other for other in self.predecessors[pc] if self.rank[other] < self.rank[pc]]

    def _dominators(self) -> dict[int, int]:
        """Immediate dominators, from forward edges only. That is exact for reducible graphs."""
        dominator = {self.entry: self.entry}
        for pc in self.order[1:]:
            forward = self._forward_predecessors(pc)
            common = forward.pop()
            for other in reversed(forward):
                while other != common:
                    if self.rank[other] > self.rank[common]:
                        other = dominator[other]
                    else:
                        common = dominator[common]
            dominator[pc] = common
        return dominator

    def _find_loops(self) -> None:
        effort = 0
        for header in self.order:
            todo = [pc for pc in self.predecessors[header] if self.rank[pc] >= self.rank[header]]
            if not todo:
                continue
            members = self.loops[header] = {header}
            while todo and effort < _EFFORT_LIMIT:
                pc = todo.pop()
                effort += 1
                if self.rank[pc] < self.rank[header]:  # an entry that avoids the header
                    self.unstructured_blocks.add(header)
                    break
                if pc not in members:
                    members.add(pc)
                    todo += self.predecessors[pc]
            if effort >= _EFFORT_LIMIT:
                self.unstructured_blocks.add(header)

    def _place(self) -> None:
        """Decide whether each block is inlined, follows its dominator, or follows a loop."""
        enclosing: dict[int, list[int]] = defaultdict(list)  # outermost first
        for header, members in self.loops.items():
            for pc in members:
                enclosing[pc].append(header)
        for pc in self.order[1:]:
            dominator = self.dominator[pc]
            left = [header for header in enclosing[dominator] if pc not in self.loops[header]]
            if left:
                self.after_loop[left[0]].append(pc)
            elif len(self._forward_predecessors(pc)) == 1:
                self.inlined.add(pc)
            else:
                self.after_block[dominator].append(pc)

    def _sequence(self, first: int, out: _Body, indent: int, loop: _Loop | None) -> list[Jump]:
        """Write a block and those it dominates. Returns the jumps that fall out of the end."""
        if indent > _INDENT_LIMIT:
            self.unstructured_blocks.add(first)
            return []
        todo = [first]
        pending: list[Jump] = []
        while todo:
            pc = todo.pop()
            skipping = [jump for jump in pending if jump.target != pc]
            if skipping:
                guard = _guard(f"goto_target == {pc}", pending)
                out.append(guard)
                pending = skipping + self._sequence(pc, guard.body, indent + 1, loop)
            elif pc in self.loops and (loop is None or loop.header != pc):
                pending = self._loop(pc, out, indent, loop.depth + 1 if loop else 1)
                todo += reversed(self.after_loop[pc])
            else:
                out += self.blocks[pc].lines
                todo += reversed(self.after_block[pc])
                pending = self._branch(self.blocks[pc].exit, out, indent, loop, todo)
        return pending

    def _loop(self, header: int, out: _Body, indent: int, depth: int) -> list[Jump]:
        if depth > _LOOP_LIMIT:
            self.unstructured_blocks.add(header)
            return []
        loop = _Loop(header, self.loops[header], depth, [])
        body: _Body = []
        out.append(_Compound([CodeLine("while True:")], body))
        pending = self._sequence(header, body, indent + 1, loop)
        leaving = [jump for jump in pending if jump.target != header]
        if len(leaving) == len(pending) > 0:
            body.append(CodeLine("break"))
        elif leaving:
            guard = _guard(f"goto_target != {header}", pending)
            guard.body.append(CodeLine("break"))
            body.append(guard)
        return loop.exits + leaving

    def _branch(
        self, edge: Edge | None, out: _Body, indent: int, loop: _Loop | None, todo: list[int] | None
    ) -> list[Jump]:
        """Write a block's exit. The last block to inline is left on `todo`, to avoid recursion."""
        while isinstance(edge, Branch):
            if self._inlined_size(edge.no) < self._inlined_size(edge.yes):
                edge = edge.inverted()
            then: _Body = []
            out.append(_Compound(enclosed("if (", edge.condition, "):"), then))
            pending = self._branch(edge.yes, then, indent + 1, loop, None)
            if pending:
                otherwise: _Body = []
                out.append(_Compound([CodeLine("else:")], otherwise))
                return pending + self._branch(edge.no, otherwise, indent + 1, loop, None)
            edge = edge.no
        if edge is None:
            return []
        out.append(edge)
        if loop and edge.target == loop.header:
            out.append(CodeLine("continue"))
        elif loop and edge.target not in loop.members:
            out.append(CodeLine("break"))
            loop.exits.append(edge)
        elif edge.target not in self.inlined:
            return [edge]
        elif todo is None:
            return self._sequence(edge.target, out, indent, loop)
        else:
            todo.append(edge.target)
        return []

    def _inlined_size(self, edge: Edge) -> int:
        return sum(self.size[jump.target] for jump in jumps(edge) if jump.target in self.inlined)


def _guard(test: str, pending: list[Jump]) -> _Compound:
    for jump in pending:
        jump.records_target = True
    return _Compound([CodeLine(f"if {test}:")], [])


def _render(body: _Body, indent: str, lines: list[CodeLine]) -> None:
    for statement in body:
        if isinstance(statement, CodeLine):
            lines.append(CodeLine(indent + statement.text, statement.pc, statement.safepoint))
        elif isinstance(statement, Jump):
            _render([*statement.lines], indent, lines)
            if statement.records_target:
                lines.append(CodeLine(f"{indent}goto_target = {statement.target}"))
        else:
            _render([*statement.head], indent, lines)
            length = len(lines)
            _render(statement.body, indent + " ", lines)
            if len(lines) == length:
                lines.append(CodeLine(f"{indent} pass"))
