"""A method's bytecode as a function in IR. It polls and charges where `pygen.emitter` does."""

from collections import Counter
from functools import partial
from itertools import chain

from midp.jvm.analysis.bytecode import NO_FALL_THROUGH, Instruction
from midp.jvm.analysis.flow import ControlFlow
from midp.jvm.analysis.resolution import selector_parts
from midp.jvm.analysis.stack_types import (
    TypedBlock,
    kind_of,
    parameter_variables,
    shuffled,
    typed_blocks,
)
from midp.jvm.formats.classfile import STATIC, MemberRef, split_descriptor
from midp.jvm.native import arithmetic, layout
from midp.jvm.native.builder import TYPES, Builder, Value, constant
from midp.jvm.native.cpython import WORD, slot_offset
from midp.jvm.native.frame import BASE, RUN, Frame, type_of_variable
from midp.jvm.native.layout import Site
from midp.jvm.native.memory import NULL, Known, Memory
from midp.jvm.native.support import calls, numbers, objects, references
from midp.jvm.native.symbols import Link, NotCompilable, Symbols
from midp.jvm.native.tiers import Entry
from midp.jvm.pygen.names import Symbol, identifier
from midp.jvm.runtime.linker import Linker

ROUTINES = (
    *(calls.call_python, calls.call_unlinked, calls.call_virtual, calls.hand_over, calls.unwind),
    *(numbers.integer_of, numbers.store_integer, numbers.store_double, references.store_reference),
    *(objects.has_fields_of, objects.is_instance, objects.store_element),
    *(objects.new_instance, objects.new_array, objects.new_matrix, calls.enter),
)
"""These must be compiled before any method is."""


def parameters_of(flow: ControlFlow, loop: int | None) -> list[str]:
    """What a function is passed: as in the Python back end, for a method or for a loop in it."""
    if loop is not None:
        return ["depth", *flow.live(loop)]
    receiver = [] if flow.method.flags & STATIC else ["a0"]
    return [*receiver, "depth", *parameter_variables(flow.method)]


class Emitter:
    """Writes one function. An operation `x` is handled by the method `_x`.

    `linker` may be that of any run of the program. Raises NotCompilable if the method is unfit, or
    as soon as it is clear that it would take LLVM longer than `room` lines of IR do.
    """

    def __init__(self, symbols: Symbols, linker: Linker, entry: Entry, room: int) -> None:
        self._symbols, self._linker, self._loop, self._room = symbols, linker, entry.loop, room
        self.flow = flow = linker.program.flow(entry.method)
        self._parameters = parameters_of(flow, entry.loop)
        whole = parameters_of(flow, None)
        if not set(flow.live(0)) <= set(whole):
            raise NotCompilable("it may read a variable that is not set")
        self.ir = Builder()
        self.frame = Frame(self.ir, flow, self._parameters)
        self.memory = Memory(self.frame, symbols)
        self._this = Value("ptr", "%this") if flow.keeps_this else None
        self._uses_own_fields = False
        self._merged_values = 0  # the most operands that LLVM's phi instructions may need

    @property
    def effort(self) -> int:
        """Roughly what the function has cost so far, in time and memory, as lines of IR."""
        return len(self.ir.lines) + self.frame.listed_variables + self._merged_values

    def function(self, name: str) -> tuple[str, list[Site]]:
        """The function's text, and its sites."""
        ir, frame, method = self.ir, self.frame, self.flow.method.reference
        start = self._loop or 0
        self._blocks(typed_blocks(self.flow, self._linker.program, start, ""), start)
        body, ir.lines = ir.lines, []
        self._prologue(start)
        ir.lines += body
        frame.write_exits()
        result = kind_of(split_descriptor(method.descriptor)[1])
        for site in frame.sites:
            site[layout.FRAME_BYTES] = frame.size
            # From a loop, whatever Python returns goes back to `CallStacks.run`, even a frame.
            returned = result if self._loop is None else layout.ANY_RESULT
            site[layout.RETURN_KIND] = layout.kind_code(returned)
        head = [
            f"define i64 @{name}(ptr %run, ptr %base) nounwind {{",
            *(f"%{register} = alloca {each}" for register, each in frame.registers.items()),
            f"%top = getelementptr i8, ptr %base, i64 {frame.size}",
        ]
        return "\n".join([*head, *ir.lines, "}"]), frame.sites

    def _prologue(self, start: int) -> None:
        ir, frame, flow = self.ir, self.frame, self.flow
        frame.begin_block(start, "", {})
        self.memory.begin_block(None)
        for name in self._parameters:
            value = ir.load(type_of_variable(name), BASE, frame.offset(name))
            frame.set_register(name, value)
            if name == "a0" and self._this:
                ir.lines.append(f"%this = getelementptr i8, {value}, i64 0")
        frame.set_register("fuel", ir.load("i64", RUN, layout.FUEL))
        if flow.has_calls and self._loop is None:
            step = constant(1, "i32")
            if flow.frame_size > 1:
                counts = ir.load("i64", RUN, layout.COUNTS_LARGE_FRAMES, fixed=True)
                size = constant(flow.frame_size, "i32")
                step = ir.select(ir.binary("icmp ne", counts, 0), size, step)
            frame.set("depth", ir.binary("add", frame.get("depth"), step))
            frame.begin_statement(start)
        if flow.has_calls:
            frame.guard(ir.binary("icmp ule", BASE, ir.load("ptr", RUN, layout.STACK_LIMIT)))
            host_top = ir.intrinsic("stacksave.p0", "ptr")
            limit = ir.load("ptr", RUN, layout.HOST_STACK_LIMIT)
            frame.guard(ir.binary("icmp uge", host_top, limit))
        if self._this and self._uses_own_fields:
            self.memory.check_holder(self._this, flow.method.reference.owner)
        ir.jump(f"b{start}")

    def _blocks(self, blocks: dict[int, TypedBlock], start: int) -> None:
        """A block that has one way in, and no poll, starts with what its predecessor knew."""
        exits = {pc: self.flow.successors(block.instructions[-1]) for pc, block in blocks.items()}
        ways_in = Counter(chain([start], self.flow.polls, *exits.values()))
        inherited: dict[int, tuple[dict[str, Value], Known]] = {}
        for pc in sorted(blocks):
            if ways_in[pc] > 1:
                self._count_merge(ways_in[pc] * (len(self.flow.live(pc)) + len(blocks[pc].kinds)))
            self._block(pc, blocks[pc], *inherited.pop(pc, ({}, None)))
            heirs = [target for target in exits[pc] if ways_in[target] == 1]
            inherited |= dict.fromkeys(heirs, (self.frame.known(), self.memory.known()))

    def _count_merge(self, values: int) -> None:
        """Paths meet, bringing so many values in all. LLVM's time grows with the square of that."""
        self._merged_values += values
        if values > self._room * 2 // 3 or self._merged_values > 2 * self._room:
            raise NotCompilable("too many variables are live where too many paths meet")

    def _block(
        self, pc: int, block: TypedBlock, variables: dict[str, Value], known: Known | None
    ) -> None:
        ir, frame = self.ir, self.frame
        ir.begin(f"b{pc}")
        frame.begin_block(pc, block.kinds, variables)
        self.memory.begin_block(known)
        if pc in self.flow.polls:
            self._poll(pc)
            frame.begin_block(pc, block.kinds, {})
        if pc in self.flow.charges:
            frame.set("fuel", ir.binary("sub", frame.get("fuel"), self.flow.charges[pc]))
        for op in block.instructions:
            getattr(self, "_" + op.operation)(op)
            if len(ir.lines) + len(frame.cold_lines) > self._room:
                raise NotCompilable("it would take LLVM too long")
        if not op.targets and op.operation not in NO_FALL_THROUGH:
            frame.end_block()
            ir.jump(f"b{op.next_pc}")

    def _poll(self, pc: int) -> None:
        ir, frame = self.ir, self.frame
        may_go_on, depth = ir.binary("icmp sge", frame.get("fuel"), 0), constant(0, "i32")
        if not pc:
            depth, limit = frame.get("depth"), ir.load("i32", RUN, layout.DEPTH_LIMIT)
            may_go_on = ir.binary("and", may_go_on, ir.binary("icmp sle", depth, limit))
        slow, after = ir.new_label(), ir.new_label()
        ir.branch(may_go_on, after, slow, likely=True)
        ir.begin(slow)
        frame.call(calls.call_python, "poll", [depth], layout.NO_RESULT, (pc, pc))
        ir.jump(after)
        ir.begin(after)

    def _push(self, value: Value) -> None:
        self.frame.stack.append(value)

    def _constant_global(self, symbol: Symbol, *parts: str) -> Value:
        """A global of translated code. If it is not linked yet, Python takes over and links it."""
        value = self.memory.link(Link.CONSTANT, self._symbols.global_name(symbol, *parts))
        self.frame.guard(self.ir.binary("icmp ne", value, 0))
        return value

    # Values and variables

    def _nop(self, _: Instruction) -> None:
        """Emit nothing."""

    def _constant(self, op: Instruction) -> None:
        self._push(NULL if op.operand is None else constant(op.operand, TYPES[op.kind]))

    def _string(self, op: Instruction) -> None:
        self._push(self._constant_global(Symbol.STRING, op.operand))

    def _class(self, op: Instruction) -> None:
        self._push(self._constant_global(Symbol.CLASS, op.operand))

    def _load(self, op: Instruction) -> None:
        name = f"{op.kind}{op.operand}"
        self._push(self._this if self._this and name == "a0" else self.frame.get(name))

    def _store(self, op: Instruction) -> None:
        self.frame.set(f"{op.kind}{op.operand}", *self.frame.pop())

    def _increment(self, op: Instruction) -> None:
        name = f"i{op.operand[0]}"
        self.frame.set(name, self.ir.binary("add", self.frame.get(name), op.operand[1]))

    def _shuffle(self, op: Instruction) -> None:
        top, beneath = (self.frame.pop(count) for count in op.operand)
        self.frame.stack += shuffled(op.kind, top, beneath)

    def _arithmetic(self, op: Instruction) -> None:
        a, b = self.frame.pop(2)
        if arithmetic.is_division(op.operand, a) and (b.name == "0" or b.name[0] == "%"):
            self.frame.guard(self.ir.binary("icmp ne", b, 0))
        self._push(arithmetic.arithmetic(self.ir, op.operand, a, b))

    def _negate(self, _: Instruction) -> None:
        self._push(arithmetic.negate(self.ir, *self.frame.pop()))

    def _shift(self, op: Instruction) -> None:
        a, count = self.frame.pop(2)
        self._push(arithmetic.shift(self.ir, op.operand, a, count))

    def _convert(self, op: Instruction) -> None:
        self._push(arithmetic.convert(self.ir, self.frame.pop()[0], op.operand))

    def _compare(self, op: Instruction) -> None:
        a, b = self.frame.pop(2)
        self._push(arithmetic.compare(self.ir, a, b, op.operand))

    # Control

    def _if_zero(self, op: Instruction) -> None:
        (value,) = self.frame.pop()
        a, b, unordered = value.compared or (value, NULL if value.type == "ptr" else 0, 0)
        self._branch(arithmetic.test(self.ir, op.kind, a, b, unordered), op)

    def _if_compare(self, op: Instruction) -> None:
        a, b = self.frame.pop(2)
        self._branch(arithmetic.test(self.ir, op.kind, a, b), op)

    def _branch(self, test: Value, op: Instruction) -> None:
        self.frame.end_block()
        self.ir.branch(test, f"b{op.targets[0]}", f"b{op.next_pc}")

    def _goto(self, op: Instruction) -> None:
        self.frame.end_block()
        self.ir.jump(f"b{op.targets[0]}")

    def _jsr(self, _: Instruction) -> None:
        raise NotCompilable("it has a subroutine, which a preverifier would have removed")

    _ret = _jsr

    def _switch(self, op: Instruction) -> None:
        if len(set(op.operand)) < len(op.operand):
            raise NotCompilable("a switch has the same key twice")
        (key,) = self.frame.pop()
        self.frame.end_block()
        cases = (f"i32 {k}, label %b{pc}" for k, pc in zip(op.operand, op.targets, strict=False))
        self.ir.lines.append(f"switch {key}, label %b{op.targets[-1]} [{' '.join(cases)}]")

    def _return(self, op: Instruction) -> None:
        ir = self.ir
        bits = arithmetic.to_bits(ir, *self.frame.pop()) if op.kind else constant(0, "i64")
        ir.store(self.frame.get("fuel"), RUN, layout.FUEL)
        ir.lines.append(f"ret {bits}")
        self.frame.abandon_statement()

    def _throw(self, _: Instruction) -> None:
        self.ir.jump(self.frame.exit_label())
        self.frame.abandon_statement()

    _unresolved = _throw

    # Calls

    def _call(
        self,
        op: Instruction,
        target: object,
        name: str,
        arguments: list[Value],
        result: str = "",
        callee: MemberRef | None = None,
    ) -> Site:
        site, bits = self.frame.call(target, name, arguments, result, op[:2], callee)
        self.memory.forget_fields()
        if result:
            self._push(arithmetic.from_bits(self.ir, bits, result))
        self.frame.begin_statement(op.next_pc)
        return site

    def _invoke(self, op: Instruction) -> None:
        frame, method = self.frame, op.operand
        parameters, returned = split_descriptor(method.descriptor)
        rest, result = frame.pop(len(parameters)), kind_of(returned)
        receiver = frame.pop(op.kind != "static")
        if op.kind != "virtual" and method in arithmetic.INLINE_METHODS:
            value = arithmetic.INLINE_METHODS[method](self.ir, *receiver, *rest)
            frame.stack += [value] if result else []
            return
        arguments = [*receiver, frame.get("depth"), *rest]
        if op.kind == "virtual":
            name = self._symbols.global_name(Symbol.SELECTOR, *selector_parts(method))
            selector = self._symbols.selector(name)
            target = self._virtual_target(receiver[0], selector)
            self._call(op, target, name, arguments, result, method)[layout.SELECTOR] = selector
            return
        if receiver and receiver[0] != self._this and method.name != "<init>":
            frame.guard(self.ir.binary("icmp ne", receiver[0], NULL))
        name = self._symbols.global_name(Symbol.FUNCTION, *method)
        site = self._call(op, self.memory.link(Link.METHOD, name), name, arguments, result, method)
        site[layout.OPERAND] = self._symbols.link(Link.METHOD, name)

    def _virtual_target(self, receiver: Value, selector: int) -> Value:
        """Try the first place in DISPATCH, and leave any further search to `call_virtual`."""
        ir = self.ir
        cls = ir.cast("ptrtoint", self.memory.class_of(receiver), "i64")
        mixed = ir.binary("add", cls, selector * layout.SELECTOR_STRIDE & layout.DISPATCH_MASK)
        entry = ir.offset(RUN, ir.binary("and", mixed, layout.DISPATCH_MASK))
        key, code = (
            ir.load(type_name, entry, layout.DISPATCH + at)
            for type_name, at in (("i64", 0), ("ptr", WORD))
        )
        is_found = ir.binary(
            "icmp eq", key, ir.binary("or", cls, selector << layout.SELECTOR_SHIFT)
        )
        return ir.select(is_found, code, ir.address_of(calls.call_virtual))

    def _monitor(self, op: Instruction) -> None:
        self._call(op, calls.call_python, f"{op.kind}_monitor", self.frame.pop())

    def _new(self, op: Instruction) -> None:
        name = self._symbols.global_name(Symbol.NEW, op.operand)
        site = self._call(op, objects.new_instance, name, [], "a")
        site[layout.OPERAND] = self._symbols.link(Link.PROTOTYPE, name)

    def _new_array(self, op: Instruction) -> None:
        name, dimensions = op.operand
        arguments = [constant(self._symbols.text_address(name), "ptr"), *self.frame.pop(dimensions)]
        target = {1: objects.new_array, 2: objects.new_matrix}.get(dimensions, calls.call_python)
        site = self._call(op, target, "new_array", arguments, "a")
        site[layout.OPERAND] = self._symbols.link(Link.ARRAY_PROTOTYPE, name)

    # Objects

    def _static_slot(self, field: MemberRef, is_checked: bool) -> Value:
        slot = self.memory.link(Link.STATIC, self._symbols.global_name(Symbol.STATIC, *field))
        if is_checked:
            self.frame.guard(self.ir.binary("icmp ne", slot, layout.UNLINKED_STATIC))
        return slot

    def _get_static(self, op: Instruction) -> None:
        # An unlinked field seems to hold null, which fails the check that it holds a number.
        slot = partial(self._static_slot, op.operand, kind_of(op.operand.descriptor) == "a")
        self._push(self.memory.read(op.operand, None, slot))

    def _put_static(self, op: Instruction) -> None:
        field = op.operand
        if op.kind in ("may_initialise", "may_wait"):
            self._constant_global(Symbol.INITIALISED, field.owner)
        slot = self._static_slot(field, is_checked=True)
        self.memory.write(field, None, slot, *self.frame.pop())
        self.frame.begin_statement(op.next_pc)

    def _field_slot(self, holder: Value, field: MemberRef) -> Value:
        if self._linker.program.is_library(field.owner):
            raise NotCompilable("it uses a field of a library class, which is a Python property")
        owner = self.flow.method.reference.owner
        if holder == self._this and self._linker.program.is_ancestor(field.owner, owner):
            self._uses_own_fields = True
        else:
            self.memory.check_holder(holder, field.owner)
        cls = self._linker.python_class(field.owner)
        return self.ir.offset(holder, slot_offset(cls, identifier(Symbol.FIELD, *field)))

    def _get_field(self, op: Instruction) -> None:
        (holder,), field = self.frame.pop(), op.operand
        self._push(self.memory.read(field, holder, partial(self._field_slot, holder, field)))

    def _put_field(self, op: Instruction) -> None:
        (holder, value), field = self.frame.pop(2), op.operand
        self.memory.write(field, holder, self._field_slot(holder, field), value)
        self.frame.begin_statement(op.next_pc)

    def _array_load(self, op: Instruction) -> None:
        array, index = self.frame.pop(2)
        self._push(self.memory.load_element(array, index, op.kind))

    def _array_store(self, op: Instruction) -> None:
        array, index, value = self.frame.pop(3)
        self.memory.store_element(array, index, value, op.kind)
        self.frame.begin_statement(op.next_pc)

    def _array_length(self, _: Instruction) -> None:
        self._push(self.memory.length(*self.frame.pop()))

    def _cast(self, op: Instruction) -> None:
        self.memory.check_cast(self.frame.stack[-1], op.operand)

    def _instance_of(self, op: Instruction) -> None:
        self._push(self.memory.instance_of(self.frame.pop()[0], op.operand))
