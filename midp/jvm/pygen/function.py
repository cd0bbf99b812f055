"""A method as one compiled Python function, entered at its start or at any other offset.

The function holds only the normal flow. A handler is a second translation entered at the
handler's offset, made when it first catches; resuming a saved thread works the same way.
"""

from dataclasses import dataclass
from types import CodeType

from midp.jvm.analysis.flow import Flow
from midp.jvm.formats.classfile import STATIC, Method, split_descriptor
from midp.jvm.pygen.emitter import Emitter, Resolver, StaticAccess
from midp.jvm.pygen.graph import Line, join_conditions
from midp.jvm.pygen.names import Symbol, identifier, kind_of
from midp.jvm.pygen.structure import structure


@dataclass(eq=False)
class Translation:
    flow: Flow
    lines: list[Line]
    code: CodeType
    static_accesses: list[StaticAccess]

    def line(self, number: int) -> Line:
        return self.lines[number - 1]

    def variables_in_use(self, number: int, symbol: str) -> list[str]:
        """Those that are still needed while that line initialises the class behind `symbol`."""
        pc = self.line(number).pc
        earlier = (it for it in self.static_accesses if it.symbol == symbol and it.pc <= pc)
        access = max(earlier, key=lambda it: it.pc, default=None)
        return [*self.flow.live(access.pc), *access.stack] if access else []

    def listing(self) -> str:
        """The source for a person to read, with the method's name and each line's offset."""
        notes = (f"{line.text}  # {line.pc}" if line.pc >= 0 else line.text for line in self.lines)
        return "\n".join([f"# {self.flow.method.reference!a}", *notes])


def translate(flow: Flow, resolver: Resolver) -> Translation:
    """The function takes the receiver if there is one, the call depth, then the arguments."""
    emitter = Emitter(flow, resolver)
    body = _body(emitter, 0, "")
    if flow.method.handlers:
        body = [
            Line("try:"),
            *_indented(body),
            Line("except Exception as error:"),
            Line(" handler = find_handler(error)"),
            Line("return run_frame(handler)"),
        ]
    if flow.calls:
        step = 1 if flow.frame_size == 1 else f"large_frame({flow.frame_size})"
        body.insert(0, Line(f"depth += {step}"))
    return _compile(emitter, _parameters(flow.method), body)


def translate_from(flow: Flow, resolver: Resolver, pc: int, kinds: str) -> Translation:
    """The function takes the call depth, the variables live at `pc`, then the operand stack."""
    emitter = Emitter(flow, resolver)
    parameters = ["depth", *flow.live(pc), *(f"s{n}" for n in range(len(kinds)))]
    return _compile(emitter, parameters, _body(emitter, pc, kinds))


def _parameters(method: Method) -> list[str]:
    names = ["depth"] if method.flags & STATIC else ["a0", "depth"]
    slot = len(names) - 1
    for kind in map(kind_of, split_descriptor(method.reference.descriptor)[0]):
        names.append(f"{kind}{slot}")
        slot += 2 if kind in "jd" else 1
    return names


def _body(emitter: Emitter, entry: int, kinds: str) -> list[Line]:
    blocks = emitter.blocks(entry, kinds)
    join_conditions(blocks, entry)
    return structure(blocks, entry)


def _indented(lines: list[Line]) -> list[Line]:
    return [Line(" " + line.text, line.pc, line.site) for line in lines]


def _compile(emitter: Emitter, parameters: list[str], body: list[Line]) -> Translation:
    name = identifier(Symbol.FUNCTION, *emitter.flow.method.reference)
    lines = [
        Line(f"def {name}({', '.join(parameters)}):"),
        Line(f" global {', '.join(sorted(emitter.assigned_globals))}"),
        *_indented(body),
    ]
    module = compile("\n".join(line.text for line in lines), "<java>", "exec")
    code = next(each for each in module.co_consts if isinstance(each, CodeType))
    return Translation(emitter.flow, lines, code, emitter.static_accesses)
