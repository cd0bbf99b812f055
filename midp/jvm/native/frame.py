"""A method's state while it is compiled: its variables, operand stack and fuel, and its sites.

The code between two side effects is a *statement*. Its stores to variables are put off until it
ends. So if any check in it fails, the frame is still as it was when the statement began, and Python
can run the statement again, to throw or to link whatever is missing.
"""

import sys
from collections.abc import Iterable

from midp.jvm.analysis.flow import ControlFlow
from midp.jvm.formats.classfile import MemberRef
from midp.jvm.native import layout
from midp.jvm.native.builder import TYPES, Builder, Value, constant
from midp.jvm.native.cpython import WORD
from midp.jvm.native.layout import Site
from midp.jvm.native.support import calls
from midp.jvm.native.symbols import NotCompilable

RUN, BASE, TOP = Value("ptr", "%run"), Value("ptr", "%base"), Value("ptr", "%top")
"""The run, the caller's header, and this frame's header."""
_KINDS = {type_name: kind for kind, type_name in TYPES.items()}
_LISTED_VARIABLE_LIMIT = 200_000  # in all of a function's sites


def type_of_variable(name: str) -> str:
    return {"depth": "i32", "fuel": "i64"}.get(name) or TYPES[name[0]]


class Frame:
    """Variables are named as in `ControlFlow`, with `depth` and `fuel`."""

    def __init__(self, ir: Builder, flow: ControlFlow, parameters: list[str]) -> None:
        self.ir, self.flow = ir, flow
        self.stack: list[Value] = []
        self.sites: list[Site] = []
        self.registers: dict[str, str] = {}
        """The type of each of LLVM's variables, by its name."""
        self.cold_lines: list[str] = []  # blocks to put after the others
        self.listed_variables = 0  # the sum over the sites
        self._offsets: dict[str, int] = {}
        for name in parameters:
            self.offset(name)
        self._known: dict[str, Value] = {}  # the variables' values, in this block
        self._unwritten: dict[str, Value] = {}
        self._statement: tuple[int, list[Value]] = 0, []
        self._exit = ""

    @property
    def size(self) -> int:
        """The frame's bytes, with its header. It is known once the whole method is written."""
        return WORD * (1 + len(self._offsets))

    def offset(self, name: str) -> int:
        """Where the frame keeps a variable, or an entry of the operand stack."""
        if name not in self._offsets:
            if self.size >= WORD * layout.FRAME_WORD_LIMIT:
                raise NotCompilable("it has too many variables")
            self._offsets[name] = self.size
        return self._offsets[name]

    def _register(self, name: str, type_name: str) -> str:
        self.registers[name] = type_name
        return f"ptr %{name}"

    def set_register(self, name: str, value: Value) -> None:
        self.ir.lines.append(f"store {value}, {self._register(name, value.type)}")

    def _get_register(self, name: str, type_name: str) -> Value:
        return self.ir.value(type_name, f"load {type_name}, {self._register(name, type_name)}")

    def get(self, name: str) -> Value:
        if name not in self._known:
            self._known[name] = self._get_register(name, type_of_variable(name))
        return self._known[name]

    def set(self, name: str, value: Value) -> None:
        self._known[name] = self._unwritten[name] = value

    def pop(self, count: int = 1) -> list[Value]:
        start = len(self.stack) - count
        taken, self.stack = self.stack[start:], self.stack[:start]
        return taken

    # Blocks and statements

    def known(self) -> dict[str, Value]:
        return self._known.copy()

    def begin_block(self, pc: int, kinds: str, known: dict[str, Value]) -> None:
        self._known = known.copy()
        self.stack = [
            self._get_register(f"s{n}{kind}", TYPES[kind]) for n, kind in enumerate(kinds)
        ]
        self.begin_statement(pc)

    def end_block(self) -> None:
        self._write_variables()
        for index, value in enumerate(self.stack):
            self.set_register(f"s{index}{_KINDS[value.type]}", value)

    def begin_statement(self, pc: int) -> None:
        self._write_variables()
        self._statement, self._exit = (pc, self.stack.copy()), ""

    def abandon_statement(self) -> None:
        """The method has ended, so its variables need not be written."""
        self._unwritten.clear()

    def _write_variables(self) -> None:
        for name, value in self._unwritten.items():
            self.set_register(name, value)
            if name != "fuel":
                self.ir.store(value, BASE, self.offset(name))
        self._unwritten.clear()

    def exit_label(self) -> str:
        """The block that hands the method over to Python, at the start of this statement."""
        if not self._exit:
            ir, (pc, stack) = self.ir, self._statement
            lines, ir.lines, self._exit = ir.lines, self.cold_lines, ir.new_label()
            ir.lines.append(f"{self._exit}:")
            self._write_site(pc, pc, stack)
            ir.jump("hand_over")
            ir.lines = lines
        return self._exit

    def guard(self, test: Value) -> None:
        """Hand over unless a test is true."""
        self.ir.require(test, self.exit_label())

    # Calls

    def _write_site(
        self,
        pc: int,
        resume_pc: int,
        stack: list[Value],
        call: tuple[str, str, str, MemberRef | None] = ("", "", "", None),
    ) -> Site:
        entries = [(_KINDS[value.type], self.offset(f"s{n}")) for n, value in enumerate(stack)]
        for value, (_, offset) in zip(stack, entries, strict=True):
            self.ir.store(value, BASE, offset)
        variables = {name: self.offset(name) for name in ("depth", *self.flow.live(pc))}
        self.listed_variables += len(variables)
        if self.listed_variables > _LISTED_VARIABLE_LIMIT:
            raise NotCompilable("too many variables are live at too many sites")
        site = Site(self.flow.method.reference, pc, resume_pc, variables, entries, *call)
        handlers = self.flow.method.handlers
        site[layout.HAS_HANDLER] = any(each.start <= pc < each.end for each in handlers)
        self.sites.append(site)
        self.ir.store(constant(site.address, "i64"), TOP)
        return site

    def call(
        self,
        target: object,
        name: str,
        arguments: Iterable[Value],
        result: str,
        offsets: tuple[int, int],
        callee: MemberRef | None = None,
    ) -> tuple[Site, Value]:
        """Call a method, or a routine that stands in for the Python function `name`.

        `offsets` is where the method is, and where it goes on. Returns the result's bits too.
        """
        ir, kinds = self.ir, ""
        self._write_variables()
        for value in arguments:
            kinds += _KINDS[value.type]
            ir.store(value, TOP, WORD * len(kinds))
        site = self._write_site(*offsets, self.stack, (sys.intern(name), kinds, result, callee))
        ir.store(self.get("fuel"), RUN, layout.FUEL)
        bits = ir.call(target, RUN, TOP)
        left = ir.load("i64", RUN, layout.FUEL)
        ir.require(ir.binary("icmp ne", left, layout.FAILED), "unwind")
        self.set_register("fuel", left)
        del self._known["fuel"]
        return site, bits

    def write_exits(self) -> None:
        """The blocks that end the function after a failed check, and after a failed call."""
        ir = self.ir
        ir.lines += self.cold_lines
        ir.begin("hand_over")
        ir.store(self._get_register("fuel", "i64"), RUN, layout.FUEL)
        ir.lines.append(f"ret {ir.call(calls.hand_over, RUN, TOP)}")
        ir.begin("unwind")
        ir.lines.append(f"ret {ir.call(calls.unwind, RUN, TOP)}")
