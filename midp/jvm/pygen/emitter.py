"""Bytecode to statements: each block is executed symbolically, on a stack of expressions.

Variables are named by kind and number: `i3` and `a0` are Java's locals, `s1` is an entry of the
operand stack between blocks, and `t2` is a temporary. The operands' kinds are already checked, and
fields, methods and array elements are attributes named after their types. So unverified code can
fail only by raising an exception.
"""

from typing import NamedTuple

from midp.jvm.analysis.bytecode import NO_FALL_THROUGH, Instruction
from midp.jvm.analysis.flow import ControlFlow
from midp.jvm.analysis.resolution import selector_parts
from midp.jvm.analysis.stack_types import TypedBlock, kind_of, shuffled
from midp.jvm.formats.classfile import split_descriptor
from midp.jvm.pygen import values
from midp.jvm.pygen.graph import Block, Branch, CodeLine, Edge, Jump, Safepoint, switch
from midp.jvm.pygen.names import ELEMENTS, Symbol, SymbolTable, identifier
from midp.jvm.pygen.values import Effect, Value, typed, wrapped

_ENTRY_POLL = "if (fuel < 0 or depth > depth_limit) and (t := poll(depth)):"
_LOOP_POLL = "if fuel < 0 and (t := poll(0)):"
_EXPRESSION_LIMIT = 200  # characters, which keeps nesting far below what Python can parse


class StaticAccess(NamedTuple):
    """A block's first use of a global that may trigger a static initialiser, or wait for one."""

    symbol: str
    pc: int
    stack: tuple[str, ...]  # the variables that hold the references on the operand stack


class Emitter:
    """Translates the blocks of one method. An operation `x` is handled by the method `_x`.

    Each identifier that the code uses is entered in `symbols`, with the names that it stands for.
    `resumed` means that the function is called by `run_frame`, to which it can return a frame.
    """

    def __init__(self, flow: ControlFlow, symbols: SymbolTable, resumed: bool) -> None:
        self.flow, self.symbols = flow, symbols
        self._go_native = CodeLine(" return t" if resumed else " return run_frame(t)")
        self.this = "a0" if flow.keeps_this else ""
        self.assigned_globals = {"fuel"}
        self.static_accesses: list[StaticAccess] = []
        self._accessed: set[str] = set()  # in this block
        self.stack: list[Value] = []
        self.lines: list[CodeLine] = []
        self.pc = self.temporaries = 0

    def block(self, pc: int, block: TypedBlock) -> Block:
        self.stack = [typed(f"s{n}", kind, Effect.VARIABLE) for n, kind in enumerate(block.kinds)]
        self.lines, self.pc, self.temporaries = [], pc, 0
        self._accessed.clear()
        if pc in self.flow.polls:
            self._safepoint(_LOOP_POLL if pc else _ENTRY_POLL, pc)
            self.lines.append(self._go_native)
        if pc in self.flow.charges:
            self._write(f"fuel -= {self.flow.charges[pc]}")
        for op in block.instructions:
            self.pc = op.pc
            if not self.stack:
                self.temporaries = 0
            edge = getattr(self, "_" + op.operation)(op)
        if not edge and op.operation not in NO_FALL_THROUGH:
            self._store_stack()
            edge = Jump(op.next_pc)
        return Block(self.lines, edge)

    def _symbol(self, symbol: Symbol, *parts: str) -> str:
        name = identifier(symbol, *parts)
        self.symbols[name] = parts
        return name

    # The stack

    def _push(self, value: Value) -> None:
        self.stack.append(value)
        if len(value.text) > _EXPRESSION_LIMIT:
            self._spill(len(self.stack) - 1)

    def _pop(self, count: int = 1) -> list[Value]:
        start = len(self.stack) - count
        taken, self.stack = self.stack[start:], self.stack[:start]
        return taken

    def _pop_spilled(self, count: int, above: Effect) -> list[Value]:
        """Pop entries, first evaluating those whose effect is greater than `above`."""
        for index in range(len(self.stack) - count, len(self.stack)):
            if self.stack[index].effect > above:
                self._spill(index)
        return self._pop(count)

    def _pop_receiver(self, count: int) -> list[Value]:
        """Pop an object and `count` operands, which Java evaluates before its null check."""
        operands = self._pop_spilled(count, Effect.READS)
        return self._pop() + operands

    def _temporary(self) -> str:
        self.temporaries += 1
        return f"t{self.temporaries}"

    def _spill(self, index: int) -> None:
        """Evaluate one entry into a temporary, after those beneath it that must come first."""
        if self.stack[index].effect >= Effect.READS:
            self._evaluate_impure(index)
        self._evaluate(index)

    def _evaluate(self, index: int) -> None:
        name, value = self._temporary(), wrapped(self.stack[index])
        self._write(f"{name} = {value.text}")
        self.stack[index] = Value(name, value.kind, Effect.VARIABLE, value.low, value.high)

    def _evaluate_impure(self, count: int) -> None:
        """Evaluate each of the lowest `count` entries that reads the heap or may throw."""
        for index in range(count):
            if self.stack[index].effect >= Effect.READS:
                self._evaluate(index)

    def _write(self, text: str) -> None:
        self.lines.append(CodeLine(text, self.pc))

    def _statement(self, text: str) -> None:
        """Write a statement that has side effects."""
        self._evaluate_impure(len(self.stack))
        self._write(text)

    def _assign(self, name: str, value: Value) -> None:
        for index, entry in enumerate(self.stack):
            if name in entry.text:
                self._spill(index)
        self._statement(f"{name} = {wrapped(value).text}")

    def _safepoint(self, text: str, resume_pc: int, result: str = "") -> None:
        """Write a statement that may park the thread or collect garbage. `result` is a kind."""
        for index, value in enumerate(self.stack):
            if value.effect != Effect.VARIABLE:
                self._evaluate(index)
        names = tuple(value.text for value in self.stack)
        if result:
            self.stack.append(typed(self._temporary(), result, Effect.VARIABLE))
            text = f"{self.stack[-1].text} = {text}"
        safepoint = Safepoint(resume_pc, names, "".join(value.kind for value in self.stack))
        self.lines.append(CodeLine(text, self.pc, safepoint))

    def _moves(self, stack: list[Value]) -> dict[str, str]:
        """The assignments that would put these entries in `s0`, `s1` and so on."""
        texts = {f"s{n}": wrapped(value).text for n, value in enumerate(stack)}
        return {name: text for name, text in texts.items() if name != text}

    def _store_stack(self) -> None:
        """Leave the stack in `s0`, `s1` and so on, for the next block."""
        if moves := self._moves(self.stack):
            self._write(f"{', '.join(moves)} = {', '.join(moves.values())}")

    def _pop_last(self, count: int) -> list[Value]:
        """Pop the operands of a block's last instruction, and store the rest of the stack."""
        overwrites = self._moves(self.stack[:-count])
        operands = self._pop_spilled(count, Effect.CONSTANT) if overwrites else self._pop(count)
        self._store_stack()
        return operands

    # Values and variables

    def _nop(self, _: Instruction) -> None:
        """Emit nothing."""

    def _constant(self, op: Instruction) -> None:
        self._push(values.constant(op.operand, op.kind))

    def _string(self, op: Instruction) -> None:
        self._push(Value(self._symbol(Symbol.STRING, op.operand), "a", Effect.CONSTANT))

    def _class(self, op: Instruction) -> None:
        self._push(Value(self._symbol(Symbol.CLASS, op.operand), "a", Effect.THROWS))

    def _load(self, op: Instruction) -> None:
        self._push(typed(f"{op.kind}{op.operand}", op.kind, Effect.VARIABLE))

    def _store(self, op: Instruction) -> None:
        self._assign(f"{op.kind}{op.operand}", *self._pop())

    def _increment(self, op: Instruction) -> None:
        variable = typed(f"i{op.operand[0]}", "i", Effect.VARIABLE)
        step = values.constant(op.operand[1], "i")
        self._assign(variable.text, values.arithmetic("+", variable, step))

    def _shuffle(self, op: Instruction) -> None:
        top, beneath = (self._pop_spilled(count, Effect.VARIABLE) for count in op.operand)
        self.stack += shuffled(op.kind, top, beneath)

    def _arithmetic(self, op: Instruction) -> None:
        self._push(values.arithmetic(op.operand, *self._pop(2)))

    def _negate(self, op: Instruction) -> None:
        self._push(values.negate(*self._pop()))

    def _shift(self, op: Instruction) -> None:
        self._push(values.shift(op.operand, *self._pop(2)))

    def _convert(self, op: Instruction) -> None:
        self._push(values.convert(self._pop()[0], op.operand))

    def _compare(self, op: Instruction) -> None:
        a, b = self._pop(2)
        self._push(values.compare(a, b, op.operand))

    # Control

    def _if_zero(self, op: Instruction) -> Branch:
        return self._branch(values.test_zero(self._pop_last(1)[0], op.kind), op)

    def _if_compare(self, op: Instruction) -> Branch:
        a, b = self._pop_last(2)
        return self._branch(f"{wrapped(a).text} {op.kind} {wrapped(b).text}", op)

    def _branch(self, test: str, op: Instruction) -> Branch:
        return Branch([CodeLine(test, op.pc)], Jump(op.targets[0]), Jump(op.next_pc))

    def _goto(self, op: Instruction) -> Jump:
        self._store_stack()
        return Jump(op.targets[0])

    def _jsr(self, op: Instruction) -> Jump:
        self._push(Value(str(op.next_pc), "a", Effect.CONSTANT))
        return self._goto(op)

    def _ret(self, op: Instruction) -> Edge:
        self._store_stack()
        return switch(f"a{op.operand}", [(pc, pc) for pc in op.targets], op.targets[0], op.pc)

    def _switch(self, op: Instruction) -> Edge:
        self._write(f"key = {wrapped(self._pop_last(1)[0]).text}")
        cases = sorted(zip(op.operand, op.targets, strict=False))
        return switch("key", cases, op.targets[-1], op.pc)

    def _return(self, op: Instruction) -> None:
        results = (wrapped(value).text for value in self._pop(len(op.kind)))
        self._statement(" ".join(["return", *results]))

    def _unresolved(self, op: Instruction) -> None:
        self._statement(self._symbol(Symbol.FAILURE, *op.operand))
        self.lines.append(CodeLine("return"))

    def _throw(self, _: Instruction) -> None:
        self._statement(f"raise throw({self._pop()[0].text})")

    def _invoke(self, op: Instruction) -> None:
        parameters, result = split_descriptor(op.operand.descriptor)
        function = ""
        if op.kind == "static":
            arguments = ["depth", *(wrapped(value).text for value in self._pop(len(parameters)))]
        else:
            receiver, *rest = (wrapped(value).text for value in self._pop_receiver(len(parameters)))
            arguments = ["depth", *rest]
            if op.kind == "virtual":
                function = (
                    f"{receiver}.{self._symbol(Symbol.SELECTOR, *selector_parts(op.operand))}"
                )
            elif receiver == self.this or op.operand.name == "<init>":
                arguments.insert(0, receiver)
            else:
                arguments.insert(0, f"({receiver} or null_pointer())")
        function = function or self._symbol(Symbol.FUNCTION, *op.operand)
        self._safepoint(f"{function}({', '.join(arguments)})", op.next_pc, kind_of(result))

    def _monitor(self, op: Instruction) -> None:
        self._safepoint(f"{op.kind}_monitor({self._pop()[0].text})", op.next_pc)

    # Objects

    def _may_initialise(self, symbol: str) -> None:
        """An initialiser may collect garbage, so the stack's references must be in variables."""
        if symbol not in self._accessed:
            for index, value in enumerate(self.stack):
                if value.kind == "a" and value.effect > Effect.VARIABLE:
                    self._spill(index)
            self._note_access(symbol)

    def _note_access(self, symbol: str) -> None:
        if symbol not in self._accessed:
            self._accessed.add(symbol)
            references = (value for value in self.stack if value.kind == "a")
            names = tuple(value.text for value in references if value.effect == Effect.VARIABLE)
            self.static_accesses.append(StaticAccess(symbol, self.pc, names))

    def _get_static(self, op: Instruction) -> None:
        name, descriptor = self._symbol(Symbol.STATIC, *op.operand), op.operand.descriptor
        if op.kind == "may_initialise":
            self._may_initialise(name)
        else:
            self._note_access(name)
        effect = Effect.THROWS if op.kind == "may_initialise" else Effect.READS
        self._push(typed(name, kind_of(descriptor), effect, descriptor))

    def _put_static(self, op: Instruction) -> None:
        name = self._symbol(Symbol.STATIC, *op.operand)
        initialised = self._symbol(Symbol.INITIALISED, op.operand.owner)
        if op.kind == "may_initialise":
            self._may_initialise(initialised)
            self._statement(initialised)
        elif op.kind == "may_wait" and initialised not in self._accessed:
            self._note_access(initialised)
            self._write(initialised)
        self.assigned_globals.add(name)
        self._statement(f"{name} = {values.narrow(self._pop()[0], op.operand.descriptor).text}")

    def _get_field(self, op: Instruction) -> None:
        field, descriptor = self._symbol(Symbol.FIELD, *op.operand), op.operand.descriptor
        (holder,) = self._pop()
        effect = Effect.READS if holder.text == self.this else Effect.THROWS
        self._push(typed(f"{holder.text}.{field}", kind_of(descriptor), effect, descriptor))

    def _pop_store(self, count: int) -> list[Value]:
        """Pop the operands of an assignment, whose right side Python evaluates first."""
        if self.stack[-1].effect >= Effect.READS:
            self._evaluate_impure(len(self.stack) - 1)
        return self._pop(count)

    def _put_field(self, op: Instruction) -> None:
        field, descriptor = self._symbol(Symbol.FIELD, *op.operand), op.operand.descriptor
        holder, value = self._pop_store(2)
        self._statement(f"{holder.text}.{field} = {values.narrow(value, descriptor).text}")

    def _array_load(self, op: Instruction) -> None:
        array, index = self._pop_receiver(1)
        text = f"{array.text}.{ELEMENTS[op.kind]}[{values.subscript(index)}]"
        self._push(typed(text, kind_of(op.kind), Effect.THROWS, op.kind))

    def _array_store(self, op: Instruction) -> None:
        if self.stack[-2].effect == Effect.THROWS:
            self._spill(len(self.stack) - 2)
        array, index, value = self._pop_store(3)
        if op.kind == "L":
            self._statement(f"store_reference({array.text}, {wrapped(index).text}, {value.text})")
        else:
            element = f"{array.text}.{ELEMENTS[op.kind]}[{values.subscript(index)}]"
            self._statement(f"{element} = {values.narrow(value, op.kind).text}")

    def _array_length(self, _: Instruction) -> None:
        text = f"{self._pop()[0].text}.array_length"
        self._push(Value(text, "i", Effect.THROWS, 0, (1 << 30) - 1))

    def _new(self, op: Instruction) -> None:
        self._safepoint(f"{self._symbol(Symbol.NEW, op.operand)}()", op.next_pc, "a")

    def _new_array(self, op: Instruction) -> None:
        name, dimensions = op.operand
        lengths = ", ".join(wrapped(value).text for value in self._pop(dimensions))
        self._safepoint(f"new_array({self._symbol(Symbol.TYPE, name)}, {lengths})", op.next_pc, "a")

    def _cast(self, op: Instruction) -> None:
        name = self._symbol(Symbol.TYPE, op.operand)
        test = f"(t := {self._pop()[0].text}) is None or {name} in t.java_types"
        self._push(Value(f"(t if {test} else bad_cast(t))", "a", Effect.THROWS))

    def _instance_of(self, op: Instruction) -> None:
        name = self._symbol(Symbol.TYPE, op.operand)
        (value,) = self._pop()
        text = f"(1 if (t := {value.text}) is not None and {name} in t.java_types else 0)"
        self._push(Value(text, "i", values.effect_of(value), 0, 1))
