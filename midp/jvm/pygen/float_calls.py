"""Translating a method whose floats and doubles run in one of midp's number systems.

Each operation on them becomes a call, on a line of its own, so that a Python frame leads back to
its bytecode. The function is named by the kind and the operation, as in `fmul` or `dsqrt`, and
`jvm/floats.py` defines them all. Work is counted from the bytecode, so virtual time is as ever.
"""

from contextlib import suppress

from midp.jvm.analysis.bytecode import Instruction
from midp.jvm.analysis.floats import FLOAT_KINDS
from midp.jvm.analysis.flow import ControlFlow
from midp.jvm.analysis.resolution import Resolver, Unresolved
from midp.jvm.analysis.stack_types import TypedBlock, kind_of
from midp.jvm.formats.classfile import MemberRef, split_descriptor
from midp.jvm.pygen import values
from midp.jvm.pygen.emitter import Emitter
from midp.jvm.pygen.graph import Block
from midp.jvm.pygen.names import SymbolTable
from midp.jvm.pygen.values import Effect, Value, typed, wrapped

MATH = "java/lang/Math"
_OPERATORS = {"+": "add", "-": "sub", "*": "mul", "/": "div", "%": "rem"}
_INVERSE_TRIGONOMETRY = ("asin", "acos", "atan", "atan2")


def _is_operation(method: MemberRef) -> bool:
    """Whether a method is the number system's to do. Others are called, and their results cast."""
    return method.owner == MATH and method.name not in _INVERSE_TRIGONOMETRY


class FloatCallEmitter(Emitter):
    def __init__(
        self, flow: ControlFlow, symbols: SymbolTable, resumed: bool, resolver: Resolver
    ) -> None:
        super().__init__(flow, symbols, resumed)
        self._resolver = resolver
        self._library_calls = {
            op.next_pc: op for op in flow.instructions.values() if self._gives_library_float(op)
        }
        """The calls that return one of Java's floats, such as `nextFloat`, by the next offset."""

    def _gives_library_float(self, op: Instruction) -> bool:
        if op.operation == "invoke" and op.operand.descriptor.endswith((")F", ")D")):
            with suppress(Unresolved):
                method = self._resolver.find_method(op.operand).reference
                return not _is_operation(method) and self._resolver.is_library(method.owner)
        return False

    def block(self, pc: int, block: TypedBlock) -> Block:
        """Convert a library call's result as a step of its own, after the call.

        A thread from a save state resumes just after a call, and so converts it too.
        """
        steps = []
        for op in block.instructions:
            if call := self._library_calls.get(op.pc):
                steps.append(call._replace(operation="cast_result", next_pc=op.pc))
            steps.append(op)
        return super().block(pc, block._replace(instructions=steps))

    def _call(self, kind: str, name: str, operands: list[Value], result: str = "") -> None:
        arguments = ", ".join(wrapped(value).text for value in operands)
        self._push(typed(f"{kind}{name}({arguments})", result or kind, Effect.THROWS))
        self._spill(len(self.stack) - 1)

    def _cast_result(self, _: Instruction) -> None:
        if self.stack and self.stack[-1].kind in FLOAT_KINDS:
            self._call(self.stack[-1].kind, "cast", self._pop())

    def _constant(self, op: Instruction) -> None:
        if op.kind in FLOAT_KINDS:
            self._call(op.kind, "const", [values.constant(op.operand, op.kind)])
        else:
            super()._constant(op)

    def _arithmetic(self, op: Instruction) -> None:
        if op.kind in FLOAT_KINDS:
            self._call(op.kind, _OPERATORS[op.operand], self._pop(2))
        else:
            super()._arithmetic(op)

    def _negate(self, op: Instruction) -> None:
        if op.kind in FLOAT_KINDS:
            self._call(op.kind, "neg", self._pop())
        else:
            super()._negate(op)

    def _convert(self, op: Instruction) -> None:
        if op.operand in FLOAT_KINDS:
            self._call(op.operand, "cast" if op.kind in FLOAT_KINDS else "whole", self._pop())
        elif op.kind in FLOAT_KINDS:
            self._call(op.kind, "int" if op.operand == "i" else "long", self._pop(), op.operand)
        else:
            super()._convert(op)

    def _compare(self, op: Instruction) -> None:
        if op.kind in FLOAT_KINDS:
            for value in self._pop(2):
                effect = values.effect_of(value)
                self.stack.append(typed(f"{op.kind}value({value.text})", op.kind, effect))
        super()._compare(op)

    def _invoke(self, op: Instruction) -> None:
        parameters, result = split_descriptor(op.operand.descriptor)
        if op.kind == "static" and _is_operation(op.operand) and kind_of(result) in FLOAT_KINDS:
            self._call(kind_of(result), op.operand.name, self._pop(len(parameters)))
        else:
            super()._invoke(op)

    def _get_static(self, op: Instruction) -> None:
        """A constant field, such as `Math.PI`, holds one of Java's floats."""
        super()._get_static(op)
        field = self._resolver.class_file(op.operand.owner).fields[op.operand[1:]]
        if field.constant is not None or self._resolver.is_library(op.operand.owner):
            self._cast_result(op)
