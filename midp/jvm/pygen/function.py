"""Translating a method into one Python function, entered at its start or at any other offset.

The function holds only the normal flow. An exception handler is a second translation, which is
entered at the handler's offset and made when the handler first catches something. A thread from a
save state is resumed in the same way.
"""

from dataclasses import dataclass
from types import CodeType

from midp.jvm.analysis.flow import ControlFlow
from midp.jvm.analysis.resolution import Resolver
from midp.jvm.analysis.stack_types import parameter_variables, typed_blocks
from midp.jvm.formats.classfile import STATIC
from midp.jvm.pygen.emitter import Emitter, StaticAccess
from midp.jvm.pygen.float_calls import FloatCallEmitter
from midp.jvm.pygen.graph import CodeLine, join_conditions
from midp.jvm.pygen.names import Symbol, SymbolTable, identifier
from midp.jvm.pygen.structure import structure

EntryPoint = tuple[int, str]  # an offset, and the kinds on the operand stack there


@dataclass(eq=False)
class Translation:
    """A compiled function's code, and the source lines that map it back to the bytecode."""

    flow: ControlFlow
    lines: list[CodeLine]
    code: CodeType
    static_accesses: list[StaticAccess]

    def line(self, number: int) -> CodeLine:
        return self.lines[number - 1]

    def variables_in_use(self, number: int, symbol: str) -> list[str]:
        """The variables that are live while line `number` initialises the class of `symbol`."""
        pc = self.line(number).pc
        earlier = (use for use in self.static_accesses if use.symbol == symbol and use.pc <= pc)
        access = max(earlier, key=lambda use: use.pc, default=None)
        return [*self.flow.live(access.pc), *access.stack] if access else []

    def listing(self) -> str:
        """The source for debugging, with the method's name and each line's bytecode offset."""
        notes = (f"{line.text}  # {line.pc}" if line.pc >= 0 else line.text for line in self.lines)
        return "\n".join([f"# {self.flow.method.reference!a}", *notes])


def translate(
    flow: ControlFlow,
    resolver: Resolver,
    symbols: SymbolTable,
    entry: EntryPoint | None,
    float_calls: bool = False,
) -> Translation:
    """Translate a method, adding the identifiers that it uses to `symbols`.

    Without `entry`, the function takes the receiver if there is one, the call depth, and the
    arguments. With one, it takes the call depth, the variables live there, and the operand stack.
    With `float_calls`, each operation on floats and doubles is a call, and is not written inline.
    """
    (start, kinds), resumed = entry or (0, ""), entry is not None
    if float_calls:
        emitter: Emitter = FloatCallEmitter(flow, symbols, resumed, resolver)
    else:
        emitter = Emitter(flow, symbols, resumed)
    checked = typed_blocks(flow, resolver, start, kinds)
    blocks = {pc: emitter.block(pc, block) for pc, block in checked.items()}
    join_conditions(blocks, start)
    body = structure(blocks, start)
    if entry:
        parameters = ["depth", *flow.live(start), *(f"s{n}" for n in range(len(kinds)))]
    else:
        receiver = [] if flow.method.flags & STATIC else ["a0"]
        parameters = [*receiver, "depth", *parameter_variables(flow.method)]
        body = _as_whole_method(flow, body)
    name = identifier(Symbol.FUNCTION, *flow.method.reference)
    lines = [
        CodeLine(f"def {name}({', '.join(parameters)}):"),
        CodeLine(f" global {', '.join(sorted(emitter.assigned_globals))}"),
        *_indented(body),
    ]
    module = compile("\n".join(line.text for line in lines), "<java>", "exec")
    code = next(each for each in module.co_consts if isinstance(each, CodeType))
    return Translation(flow, lines, code, emitter.static_accesses)


def _as_whole_method(flow: ControlFlow, body: list[CodeLine]) -> list[CodeLine]:
    """Add what a method needs when it is called: counting the depth, and catching exceptions."""
    if flow.method.handlers:
        body = [
            CodeLine("try:"),
            *_indented(body),
            CodeLine("except Exception as error:"),
            CodeLine(" handler = find_handler(error)"),
            CodeLine("return run_frame(handler)"),
        ]
    if flow.has_calls:
        step = 1 if flow.frame_size == 1 else f"large_frame({flow.frame_size})"
        body.insert(0, CodeLine(f"depth += {step}"))
    return body


def _indented(lines: list[CodeLine]) -> list[CodeLine]:
    return [CodeLine(" " + line.text, line.pc, line.safepoint) for line in lines]
