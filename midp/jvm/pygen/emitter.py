"""Bytecode to statements: each block is run on a stack of expressions.

Variables are named by kind and number: `i3` and `a0` are Java's locals, `s1` is the operand
stack between blocks, `t2` a temporary. Every operand's kind is checked here, and fields, methods
and array elements are attributes named after their type. So code that no verifier has seen can
go wrong only by an exception.
"""

from typing import NamedTuple, Protocol

from midp.jvm.analysis.bytecode import NO_FALL_THROUGH, Instruction
from midp.jvm.analysis.flow import Flow
from midp.jvm.analysis.resolution import Unresolved
from midp.jvm.formats.classfile import STATIC, ClassFormatError, Reference, split_descriptor
from midp.jvm.pygen import values
from midp.jvm.pygen.graph import Block, Branch, Jump, Line, Site, jumps, switch
from midp.jvm.pygen.names import Symbol, kind_of
from midp.jvm.pygen.values import Effect, Value, exact, typed

DEPTH_LIMIT = 4000
"""Java calls within one another, beyond which is StackOverflowError."""

SCHEDULER_GLOBALS = ("fuel", "depth_limit")
"""What translated code reads to know when to call `poll`."""

ELEMENTS = {
    **{"I": "ints", "J": "longs", "F": "floats", "D": "doubles", "L": "references"},
    **{"B": "bytes", "Z": "bytes", "C": "chars", "S": "shorts"},
}
_ENTRY_POLL = "if fuel < 0 or depth > depth_limit: poll(depth)"
_LOOP_POLL = "if fuel < 0: poll(0)"
_STACK_LIMIT = 500
_EXPRESSION_LIMIT = 200  # characters, which keeps nesting far below what Python can parse
# Words copied from the top, and words that the copy goes beneath.
_DUPLICATIONS = {
    **{"dup": (1, 0), "dup_x1": (1, 1), "dup_x2": (1, 2)},
    **{"dup2": (2, 0), "dup2_x1": (2, 1), "dup2_x2": (2, 2)},
}


class StaticAccess(NamedTuple):
    """A block's first use of a global that may set off a class's initialiser."""

    symbol: str
    pc: int
    stack: tuple[str, ...]
    """The variables that hold the references on the operand stack."""


class Resolver(Protocol):
    """What the translator needs to know about other classes."""

    def symbol(self, symbol: Symbol, *parts: str) -> str: ...

    def resolve_field(self, reference: Reference, static: bool) -> Reference: ...

    def resolve_call(self, reference: Reference, way: str, caller: str) -> Reference | None:
        """The method to call, or None if that depends on the receiver."""

    def is_ancestor(self, ancestor: str, name: str) -> bool: ...


class Emitter:
    def __init__(self, flow: Flow, resolver: Resolver) -> None:
        self.flow, self.resolver = flow, resolver
        self.owner = flow.method.reference.owner
        self.assigned_globals = {"fuel"}
        self.static_accesses: list[StaticAccess] = []
        self._accessed: set[str] = set()  # in this block
        self.stack: list[Value] = []
        self.lines: list[Line] = []
        self.pc = self.temporaries = 0
        reassigned = any(each[2:5] == ("store", "a", 0) for each in flow.instructions.values())
        self.this = "" if flow.method.flags & STATIC or reassigned else "a0"

    def blocks(self, entry: int, kinds: str) -> dict[int, Block]:
        """Every block that can be reached from `entry`, exceptions aside."""
        blocks, stacks, todo = {}, {entry: kinds}, [entry]
        while todo:
            pc = todo.pop()
            blocks[pc] = self._block(pc, stacks[pc], entry)
            leaving = "".join(value.kind for value in self.stack)
            for jump in jumps(blocks[pc].exit):
                if jump.target not in stacks:
                    todo.append(jump.target)
                if stacks.setdefault(jump.target, leaving) != leaving:
                    raise self._invalid("paths meet with different stacks")
        return blocks

    def _block(self, pc: int, kinds: str, entry: int) -> Block:
        self.stack = [typed(f"s{n}", kind, Effect.VARIABLE) for n, kind in enumerate(kinds)]
        self.lines, self.pc, self.temporaries = [], pc, 0
        self._accessed.clear()
        if pc in self.flow.polls:
            self._site(_LOOP_POLL if pc else _ENTRY_POLL, pc)
        if pc in self.flow.charges:
            self._write(f"fuel -= {self.flow.charges[pc]}")
        while True:
            if pc not in self.flow.instructions:
                raise self._invalid("the code runs off its end")
            instruction = self.flow.instructions[pc]
            self.pc, pc = pc, instruction.next_pc
            if not self.stack:
                self.temporaries = 0
            elif len(self.stack) > _STACK_LIMIT:
                raise self._invalid("the stack is too deep")
            try:
                way = getattr(self, "_" + instruction.operation)(instruction)
            except Unresolved as failure:
                self._statement(self.resolver.symbol(Symbol.FAILURE, *failure.args))
                return Block([*self.lines, Line("return")], None)
            if way or instruction.operation in NO_FALL_THROUGH:
                return Block(self.lines, way)
            if pc in self.flow.leaders or pc == entry:
                self._hand_over()
                return Block(self.lines, Jump(pc))

    # The stack

    def _invalid(self, problem: str) -> ClassFormatError:
        return ClassFormatError(f"{problem} at offset {self.pc}")

    def _push(self, value: Value) -> None:
        self.stack.append(value)
        if len(value.text) > _EXPRESSION_LIMIT:
            self._spill(len(self.stack) - 1)

    def _pop(self, kinds: str) -> list[Value]:
        start = len(self.stack) - len(kinds)
        taken = self.stack[max(start, 0) :]
        if "".join(value.kind for value in taken) != kinds:
            raise self._invalid("the stack does not hold the operands")
        del self.stack[start:]
        return taken

    def _pop_receiver(self, kinds: str) -> list[Value]:
        """Pop an object and operands. Java evaluates them all before it objects to null."""
        for index in range(max(len(self.stack) - len(kinds) + 1, 0), len(self.stack)):
            if self.stack[index].effect == Effect.THROWS:
                self._spill(index)
        return self._pop(kinds)

    def _temporary(self, kind: str) -> Value:
        self.temporaries += 1
        return typed(f"t{self.temporaries}", kind, Effect.VARIABLE)

    def _spill(self, index: int) -> None:
        """Evaluate one entry now, after those beneath it that must come first."""
        if self.stack[index].effect >= Effect.READS:
            self._settle(index)
        self._evaluate(index)

    def _evaluate(self, index: int) -> None:
        value = exact(self.stack[index])
        name = self._temporary(value.kind).text
        self._write(f"{name} = {value.text}")
        self.stack[index] = Value(name, value.kind, Effect.VARIABLE, value.low, value.high)

    def _settle(self, count: int) -> None:
        """Evaluate those of the lowest entries that a side effect could disturb."""
        for index in range(count):
            if self.stack[index].effect >= Effect.READS:
                self._evaluate(index)

    def _write(self, text: str) -> None:
        self.lines.append(Line(text, self.pc))

    def _statement(self, text: str) -> None:
        self._settle(len(self.stack))
        self._write(text)

    def _assign(self, name: str, value: Value) -> None:
        for index, entry in enumerate(self.stack):
            if name in entry.text:
                self._spill(index)
        self._statement(f"{name} = {exact(value).text}")

    def _site(self, text: str, resume_pc: int, result: str = "") -> None:
        """Write a statement that may park the thread or count the heap."""
        for index, value in enumerate(self.stack):
            if value.effect != Effect.VARIABLE:
                self._evaluate(index)
        names = tuple(value.text for value in self.stack)
        if result:
            self.stack.append(self._temporary(result))
            text = f"{self.stack[-1].text} = {text}"
        site = Site(resume_pc, names, "".join(value.kind for value in self.stack))
        self.lines.append(Line(text, self.pc, site))

    def _moves(self, stack: list[Value]) -> dict[str, str]:
        texts = {f"s{n}": exact(value).text for n, value in enumerate(stack)}
        return {name: text for name, text in texts.items() if name != text}

    def _hand_over(self) -> None:
        """Leave the stack in `s0`, `s1`... for the next block."""
        if moves := self._moves(self.stack):
            self._write(f"{', '.join(moves)} = {', '.join(moves.values())}")

    def _pop_last(self, kinds: str) -> list[Value]:
        """Pop the operands of a block's last instruction, and hand the rest over."""
        below = max(len(self.stack) - len(kinds), 0)
        if self._moves(self.stack[:below]):
            for index in range(below, len(self.stack)):
                if self.stack[index].effect != Effect.CONSTANT:
                    self._spill(index)
        operands = self._pop(kinds)
        self._hand_over()
        return operands

    def _pop_words(self, words: int) -> list[Value]:
        start = len(self.stack)
        while words > 0 and start:
            start -= 1
            words -= 2 if self.stack[start].kind in "jd" else 1
        if words:
            raise self._invalid("the stack does not hold the operands")
        for index in range(start, len(self.stack)):
            if self.stack[index].effect > Effect.VARIABLE:
                self._spill(index)
        taken, self.stack = self.stack[start:], self.stack[:start]
        return taken

    # Values and variables

    def _nop(self, _: Instruction) -> None:
        pass

    def _constant(self, op: Instruction) -> None:
        self._push(values.constant(op.operand, op.kind))

    def _string(self, op: Instruction) -> None:
        self._push(Value(self.resolver.symbol(Symbol.STRING, op.operand), "a", Effect.CONSTANT))

    def _class(self, op: Instruction) -> None:
        self._push(Value(self.resolver.symbol(Symbol.CLASS, op.operand), "a", Effect.THROWS))

    def _load(self, op: Instruction) -> None:
        self._push(typed(f"{op.kind}{op.operand}", op.kind, Effect.VARIABLE))

    def _store(self, op: Instruction) -> None:
        self._assign(f"{op.kind}{op.operand}", *self._pop(op.kind))

    def _increment(self, op: Instruction) -> None:
        variable = typed(f"i{op.operand[0]}", "i", Effect.VARIABLE)
        step = values.constant(op.operand[1], "i")
        self._assign(variable.text, values.arithmetic("+", variable, step))

    def _shuffle(self, op: Instruction) -> None:
        if op.kind in _DUPLICATIONS:
            copied, passed = _DUPLICATIONS[op.kind]
            top, beneath = self._pop_words(copied), self._pop_words(passed)
            self.stack += top + beneath + top
        elif op.kind == "swap":
            top, beneath = self._pop_words(1), self._pop_words(1)
            self.stack += top + beneath
        else:
            self._pop_words(2 if op.kind == "pop2" else 1)

    def _arithmetic(self, op: Instruction) -> None:
        self._push(values.arithmetic(op.operand, *self._pop(op.kind * 2)))

    def _negate(self, op: Instruction) -> None:
        self._push(values.negate(*self._pop(op.kind)))

    def _shift(self, op: Instruction) -> None:
        self._push(values.shift(op.operand, *self._pop(op.kind + "i")))

    def _convert(self, op: Instruction) -> None:
        self._push(values.convert(self._pop(op.kind)[0], op.operand))

    def _compare(self, op: Instruction) -> None:
        a, b = self._pop(op.kind * 2)
        self._push(values.compare(a, b, op.operand))

    # Control

    def _branch(self, test: str, op: Instruction) -> Branch:
        return Branch([Line(test, op.pc)], Jump(op.targets[0]), Jump(op.next_pc))

    def _if_zero(self, op: Instruction) -> Branch:
        (value,) = self._pop_last("a" if op.kind.startswith("is") else "i")
        return self._branch(values.test_zero(value, op.kind), op)

    def _if_compare(self, op: Instruction) -> Branch:
        a, b = self._pop_last("aa" if op.kind.startswith("is") else "ii")
        return self._branch(f"{exact(a).text} {op.kind} {exact(b).text}", op)

    def _goto(self, op: Instruction) -> Jump:
        self._hand_over()
        return Jump(op.targets[0])

    def _jsr(self, op: Instruction) -> Jump:
        self._push(Value(str(op.next_pc), "a", Effect.CONSTANT))
        return self._goto(op)

    def _ret(self, op: Instruction) -> Jump | Branch:
        if not op.targets:
            raise self._invalid("ret has no jsr")
        self._hand_over()
        return switch(f"a{op.operand}", [(pc, pc) for pc in op.targets], op.targets[0], op.pc)

    def _switch(self, op: Instruction) -> Jump | Branch:
        self._write(f"key = {exact(self._pop_last('i')[0]).text}")
        cases = sorted(zip(op.operand, op.targets, strict=False))
        return switch("key", cases, op.targets[-1], op.pc)

    def _return(self, op: Instruction) -> None:
        if op.kind != kind_of(split_descriptor(self.flow.method.reference.descriptor)[1]):
            raise self._invalid("the wrong type is returned")
        self._statement(" ".join(["return", *(exact(v).text for v in self._pop(op.kind))]))

    def _throw(self, _: Instruction) -> None:
        self._statement(f"raise throw({self._pop('a')[0].text})")

    def _invoke(self, op: Instruction) -> None:
        parameters, result = split_descriptor(op.operand.descriptor)
        kinds = "".join(map(kind_of, parameters))
        target = self.resolver.resolve_call(op.operand, op.kind, self.owner)
        if op.kind == "static":
            arguments = ["depth", *(exact(value).text for value in self._pop(kinds))]
        else:
            receiver, *rest = (exact(value).text for value in self._pop_receiver("a" + kinds))
            arguments = ["depth", *rest]
            if target is None:
                selector = self.resolver.symbol(Symbol.SELECTOR, *op.operand[1:])
                function = f"{receiver}.{selector}"
            elif receiver == self.this or target.name == "<init>":
                arguments.insert(0, receiver)
            else:
                arguments.insert(0, f"({receiver} or null_pointer())")
        if target:
            function = self.resolver.symbol(Symbol.FUNCTION, *target)
        self._site(f"{function}({', '.join(arguments)})", op.next_pc, kind_of(result))

    def _monitor(self, op: Instruction) -> None:
        self._site(f"{op.kind}_monitor({self._pop('a')[0].text})", op.next_pc)

    # Objects

    def _static(self, op: Instruction) -> tuple[str, str]:
        """A static field's global, and its class if touching the field might initialise that."""
        field = self.resolver.resolve_field(op.operand, static=True)
        ready = self.resolver.is_ancestor(field.owner, self.owner)
        return self.resolver.symbol(Symbol.STATIC, *field), "" if ready else field.owner

    def _may_initialise(self, symbol: str) -> None:
        """An initialiser may count the heap, so the stack's references must be in variables."""
        if symbol not in self._accessed:
            self._accessed.add(symbol)
            references = [index for index, value in enumerate(self.stack) if value.kind == "a"]
            for index in references:
                if self.stack[index].effect > Effect.VARIABLE:
                    self._spill(index)
            held = [self.stack[index] for index in references]
            names = tuple(value.text for value in held if value.effect == Effect.VARIABLE)
            self.static_accesses.append(StaticAccess(symbol, self.pc, names))

    def _get_static(self, op: Instruction) -> None:
        name, foreign = self._static(op)
        descriptor = op.operand.descriptor
        if foreign:
            self._may_initialise(name)
        effect = Effect.THROWS if foreign else Effect.READS
        self._push(typed(name, kind_of(descriptor), effect, descriptor))

    def _put_static(self, op: Instruction) -> None:
        name, foreign = self._static(op)
        if foreign:
            initialised = self.resolver.symbol(Symbol.INITIALISED, foreign)
            self._may_initialise(initialised)
            self._statement(initialised)
        (value,) = self._pop(kind_of(op.operand.descriptor))
        self.assigned_globals.add(name)
        self._statement(f"{name} = {values.narrow(value, op.operand.descriptor).text}")

    def _field(self, op: Instruction) -> str:
        field = self.resolver.resolve_field(op.operand, static=False)
        return self.resolver.symbol(Symbol.FIELD, *field)

    def _get_field(self, op: Instruction) -> None:
        field, descriptor = self._field(op), op.operand.descriptor
        (holder,) = self._pop("a")
        effect = Effect.READS if holder.text == self.this else Effect.THROWS
        self._push(typed(f"{holder.text}.{field}", kind_of(descriptor), effect, descriptor))

    def _pop_store(self, kinds: str) -> list[Value]:
        """Pop the operands of an assignment, whose right side Python evaluates first."""
        if self.stack and self.stack[-1].effect >= Effect.READS:
            self._settle(len(self.stack) - 1)
        return self._pop(kinds)

    def _put_field(self, op: Instruction) -> None:
        field, descriptor = self._field(op), op.operand.descriptor
        holder, value = self._pop_store("a" + kind_of(descriptor))
        self._statement(f"{holder.text}.{field} = {values.narrow(value, descriptor).text}")

    def _array_load(self, op: Instruction) -> None:
        array, index = self._pop_receiver("ai")
        text = f"{array.text}.{ELEMENTS[op.kind]}[{values.subscript(index)}]"
        self._push(typed(text, kind_of(op.kind), Effect.THROWS, op.kind))

    def _array_store(self, op: Instruction) -> None:
        if len(self.stack) > 1 and self.stack[-2].effect == Effect.THROWS:
            self._spill(len(self.stack) - 2)
        array, index, value = self._pop_store("ai" + kind_of(op.kind))
        if op.kind == "L":
            self._statement(f"store_reference({array.text}, {exact(index).text}, {value.text})")
        else:
            element = f"{array.text}.{ELEMENTS[op.kind]}[{values.subscript(index)}]"
            self._statement(f"{element} = {values.narrow(value, op.kind).text}")

    def _array_length(self, _: Instruction) -> None:
        text = f"{self._pop('a')[0].text}.array_length"
        self._push(Value(text, "i", Effect.THROWS, 0, (1 << 30) - 1))

    def _new(self, op: Instruction) -> None:
        self._site(f"{self.resolver.symbol(Symbol.NEW, op.operand)}()", op.next_pc, "a")

    def _new_array(self, op: Instruction) -> None:
        name, dimensions = op.operand
        lengths = ", ".join(exact(value).text for value in self._pop("i" * dimensions))
        self._site(
            f"new_array({self.resolver.symbol(Symbol.TYPE, name)}, {lengths})", op.next_pc, "a"
        )

    def _cast(self, op: Instruction) -> None:
        name = self.resolver.symbol(Symbol.TYPE, op.operand)
        test = f"(t := {self._pop('a')[0].text}) is None or {name} in t.java_types"
        self._push(Value(f"(t if {test} else bad_cast(t))", "a", Effect.THROWS))

    def _instance_of(self, op: Instruction) -> None:
        name = self.resolver.symbol(Symbol.TYPE, op.operand)
        (value,) = self._pop("a")
        text = f"(1 if (t := {value.text}) is not None and {name} in t.java_types else 0)"
        self._push(Value(text, "i", values.effect_of(value), 0, 1))
