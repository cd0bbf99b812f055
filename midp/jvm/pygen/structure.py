"""Rebuild `while` and `if` from a graph of jumps.

The code follows the dominator tree. A block with one way in stands where it is jumped to. A
block with several stands after its dominator, and a block that a loop exits to stands after the
loop; control falls out to them. Where it may be falling towards different blocks, the jumps note
their target in `go` and each block is guarded by `if go == ...`, as Python has no labelled break.

Two things cannot be written so: a loop with several entrances, and nesting beyond Python's
limits. The blocks at fault become hubs, reached by setting `hub` and going round one outer loop.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass

from midp.jvm.pygen.graph import Block, Branch, Jump, Line, jumps

_DISPATCHER = -1
_INDENT_LIMIT = 50  # Python allows 100, and a switch adds up to 20 after this is checked
_LOOP_LIMIT = 16  # Python allows 20
_ATTEMPTS = 12
_HUB_LIMIT = 200  # with more, there is little structure left to save
_EFFORT_LIMIT = 2_000_000


@dataclass
class _Compound:
    head: list[Line]
    body: "list[_Statement]"


_Statement = Line | Jump | _Compound


def structure(blocks: dict[int, Block], entry: int) -> list[Line]:
    """The lines of a function body, indented by one space a level."""
    hubs: set[int] = set()
    for attempt in range(_ATTEMPTS):
        if attempt == _ATTEMPTS - 1 or len(hubs) > _HUB_LIMIT:
            hubs = set(blocks)
        routed = _through_dispatcher(blocks, hubs)
        layout = _Layout(routed, _DISPATCHER if hubs else entry)
        body = layout.build()
        if not layout.unstructured_blocks:
            break
        hubs |= layout.unstructured_blocks | {entry}
    lines = [Line(f"hub = {entry}")] if hubs else []
    _render(body, "", lines)
    return lines


def _through_dispatcher(blocks: dict[int, Block], hubs: set[int]) -> dict[int, Block]:
    def reroute(way: Jump | Branch) -> Jump | Branch:
        if isinstance(way, Branch):
            return Branch(way.condition, reroute(way.yes), reroute(way.no))
        if way.target in hubs:
            return Jump(_DISPATCHER, [Line(f"hub = {way.target}")])
        return Jump(way.target)

    def search(pcs: list[int]) -> Jump | Branch:
        half = len(pcs) // 2
        if not half:
            return Jump(pcs[0])
        return Branch([Line(f"hub < {pcs[half]}")], search(pcs[:half]), search(pcs[half:]))

    routed = {
        pc: Block(each.lines, each.exit and reroute(each.exit)) for pc, each in blocks.items()
    }
    if hubs:
        routed[_DISPATCHER] = Block([], search(sorted(hubs)))
    return routed


@dataclass
class _Loop:
    header: int
    members: set[int]
    depth: int
    exits: list[Jump]


class _Layout:
    def __init__(self, blocks: dict[int, Block], entry: int) -> None:
        self.blocks, self.entry = blocks, entry
        self.unstructured_blocks: set[int] = set()
        self.successors = {pc: [j.target for j in jumps(b.exit)] for pc, b in blocks.items()}
        self.order = self._reverse_postorder()
        self.rank = {pc: rank for rank, pc in enumerate(self.order)}
        self.sources: dict[int, list[int]] = defaultdict(list)
        for pc in self.order:
            for target in self.successors[pc]:
                self.sources[target].append(pc)
        self.dominator = self._dominators()
        self.loops: dict[int, set[int]] = {}
        self.inlined: set[int] = set()
        self.after_block: dict[int, list[int]] = defaultdict(list)
        self.after_loop: dict[int, list[int]] = defaultdict(list)
        self.size = Counter(self.order)
        for pc in reversed(self.order[1:]):
            self.size[self.dominator[pc]] += self.size[pc]

    def build(self) -> list[_Statement]:
        body: list[_Statement] = []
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

    def _dominators(self) -> dict[int, int]:
        """By forward edges only, which is exact for the graphs that `_find_loops` accepts."""
        dominator = {self.entry: self.entry}
        for pc in self.order[1:]:
            forward = [source for source in self.sources[pc] if self.rank[source] < self.rank[pc]]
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
            todo = [pc for pc in self.sources[header] if self.rank[pc] >= self.rank[header]]
            if not todo:
                continue
            members = self.loops[header] = {header}
            while todo and effort < _EFFORT_LIMIT:
                pc = todo.pop()
                effort += 1
                if self.rank[pc] < self.rank[header]:  # a way in that avoids the header
                    self.unstructured_blocks.add(header)
                    break
                if pc not in members:
                    members.add(pc)
                    todo += self.sources[pc]
            if effort >= _EFFORT_LIMIT:
                self.unstructured_blocks.add(header)

    def _place(self) -> None:
        enclosing: dict[int, list[int]] = defaultdict(list)  # outermost first
        for header, members in self.loops.items():
            for pc in members:
                enclosing[pc].append(header)
        for pc in self.order[1:]:
            dominator = self.dominator[pc]
            left = [header for header in enclosing[dominator] if pc not in self.loops[header]]
            if left:
                self.after_loop[left[0]].append(pc)
            elif sum(self.rank[source] < self.rank[pc] for source in self.sources[pc]) == 1:
                self.inlined.add(pc)
            else:
                self.after_block[dominator].append(pc)

    def _sequence(
        self, first: int, out: list[_Statement], indent: int, loop: _Loop | None
    ) -> list[Jump]:
        """Write a block and those it dominates. Returns the jumps that fall out of the end."""
        if indent > _INDENT_LIMIT:
            self.unstructured_blocks.add(first)
            return []
        todo = [first]
        falling: list[Jump] = []
        while todo:
            pc = todo.pop()
            passing = [jump for jump in falling if jump.target != pc]
            if passing:
                guard = _guard(f"go == {pc}", falling)
                out.append(guard)
                falling = passing + self._sequence(pc, guard.body, indent + 1, loop)
            elif pc in self.loops and (loop is None or loop.header != pc):
                falling = self._loop(pc, out, indent, loop.depth + 1 if loop else 1)
                todo += reversed(self.after_loop[pc])
            else:
                out += self.blocks[pc].lines
                todo += reversed(self.after_block[pc])
                falling = self._exit(self.blocks[pc].exit, out, indent, loop, todo)
        return falling

    def _loop(self, header: int, out: list[_Statement], indent: int, depth: int) -> list[Jump]:
        if depth > _LOOP_LIMIT:
            self.unstructured_blocks.add(header)
            return []
        loop = _Loop(header, self.loops[header], depth, [])
        body: list[_Statement] = []
        out.append(_Compound([Line("while True:")], body))
        falling = self._sequence(header, body, indent + 1, loop)
        leaving = [jump for jump in falling if jump.target != header]
        if len(leaving) == len(falling) > 0:
            body.append(Line("break"))
        elif leaving:
            guard = _guard(f"go != {header}", falling)
            guard.body.append(Line("break"))
            body.append(guard)
        return loop.exits + leaving

    def _exit(
        self,
        way: Jump | Branch | None,
        out: list[_Statement],
        indent: int,
        loop: _Loop | None,
        todo: list[int] | None = None,
    ) -> list[Jump]:
        """Write a block's way out. A block inlined last is left on `todo`, to save recursing."""
        while isinstance(way, Branch):
            if self._weight(way.no) < self._weight(way.yes):
                way = way.inverted()
            then: list[_Statement] = []
            out.append(_Compound(_if(way.condition), then))
            falling = self._exit(way.yes, then, indent + 1, loop)
            if falling:
                otherwise: list[_Statement] = []
                out.append(_Compound([Line("else:")], otherwise))
                return falling + self._exit(way.no, otherwise, indent + 1, loop)
            way = way.no
        if way is None:
            return []
        out.append(way)
        if loop and way.target == loop.header:
            out.append(Line("continue"))
        elif loop and way.target not in loop.members:
            out.append(Line("break"))
            loop.exits.append(way)
        elif way.target not in self.inlined:
            return [way]
        elif todo is None:
            return self._sequence(way.target, out, indent, loop)
        else:
            todo.append(way.target)
        return []

    def _weight(self, way: Jump | Branch) -> int:
        return sum(self.size[jump.target] for jump in jumps(way) if jump.target in self.inlined)


def _guard(test: str, falling: list[Jump]) -> _Compound:
    for jump in falling:
        jump.flagged = True
    return _Compound([Line(f"if {test}:")], [])


def _if(condition: list[Line]) -> list[Line]:
    lines = [condition[0]._replace(text=f"if ({condition[0].text}"), *condition[1:]]
    return [*lines[:-1], lines[-1]._replace(text=f"{lines[-1].text}):")]


def _render(body: list[_Statement], indent: str, lines: list[Line]) -> None:
    for statement in body:
        if isinstance(statement, Line):
            lines.append(Line(indent + statement.text, statement.pc, statement.site))
        elif isinstance(statement, Jump):
            _render([*statement.lines], indent, lines)
            if statement.flagged:
                lines.append(Line(f"{indent}go = {statement.target}"))
        else:
            _render([*statement.head], indent, lines)
            length = len(lines)
            _render(statement.body, indent + " ", lines)
            if len(lines) == length:
                lines.append(Line(f"{indent} pass"))
