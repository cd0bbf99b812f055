"""Writing LLVM's IR as text. Only numbers and our own words go into it, never a jar's text."""

import struct
from collections.abc import Iterable
from typing import Any, NamedTuple

from midp.jvm.native.routines import function_pointer

TYPES = {"i": "i32", "j": "i64", "f": "float", "d": "double", "a": "ptr"}
"""LLVM's type for each kind."""
_METADATA = "!0 = !{}", '!1 = !{!"branch_weights", i32 2000, i32 1}'


class Value(NamedTuple):
    """A register or a constant. `str` gives it with its type, as most instructions want it."""

    type: str
    name: str
    compared: tuple["Value", "Value", int] | None = None
    """For a three-way comparison: its operands, and its result if either is NaN."""

    def __str__(self) -> str:
        return f"{self.type} {self.name}"


def constant(number: int | float, type_name: str) -> Value:
    if type_name == "ptr":
        return Value(type_name, function_pointer(int(number)))
    if type_name in ("float", "double"):
        return Value(type_name, "0x" + struct.pack(">d", number).hex())
    return Value(type_name, f"{number:d}")


def module_text(functions: Iterable[str]) -> str:
    return "\n".join([*functions, *_METADATA])


class Builder:
    """Appends instructions to one function."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.label = "entry"  # of the block that is being written
        self._count = 0

    def value(self, type_name: str, instruction: str) -> Value:
        self._count += 1
        self.lines.append(f"%t{self._count} = {instruction}")
        return Value(type_name, f"%t{self._count}")

    def binary(self, operation: str, a: Value, b: Value | int | float) -> Value:
        operand = b if isinstance(b, Value) else constant(b, a.type)
        is_test = operation.startswith(("icmp", "fcmp"))
        return self.value("i1" if is_test else a.type, f"{operation} {a}, {operand.name}")

    def cast(self, operation: str, value: Value, to: str) -> Value:
        return value if value.type == to else self.value(to, f"{operation} {value} to {to}")

    def select(self, test: Value, yes: Value, no: Value) -> Value:
        return self.value(yes.type, f"select {test}, {yes}, {no}")

    def phi(self, *sources: tuple[Value, str]) -> Value:
        listed = ", ".join(f"[{value.name}, %{label}]" for value, label in sources)
        return self.value(sources[0][0].type, f"phi {sources[0][0].type} {listed}")

    # Memory

    def offset(self, base: Value, by: Value | int, element: str = "i8") -> Value:
        index = by if isinstance(by, Value) else f"i64 {by}"
        return self.value("ptr", f"getelementptr {element}, {base}, {index}") if by else base

    def load(self, type_name: str, base: Value, offset: int = 0, fixed: bool = False) -> Value:
        """`fixed` says that the memory does not change while native code can reach it."""
        address, note = self.offset(base, offset), ", !invariant.load !0" * fixed
        return self.value(type_name, f"load {type_name}, {address}{note}")

    def store(self, value: Value, base: Value, offset: int = 0) -> None:
        self.lines.append(f"store {value}, {self.offset(base, offset)}")

    @staticmethod
    def address_of(routine: Any) -> Value:
        return constant(routine.address, "ptr")

    def call(self, target: Any, *arguments: Value) -> Value:
        """Call a Value or a compiled routine."""
        name = (target if isinstance(target, Value) else self.address_of(target)).name
        return self.value("i64", f"call i64 {name}({', '.join(map(str, arguments))})")

    def intrinsic(self, name: str, type_name: str, *arguments: Value) -> Value:
        """Call one of LLVM's own functions, such as `sqrt`."""
        return self.value(
            type_name, f"call {type_name} @llvm.{name}({', '.join(map(str, arguments))})"
        )

    # Control

    def new_label(self) -> str:
        self._count += 1
        return f"l{self._count}"

    def begin(self, label: str) -> None:
        self.label = label
        self.lines.append(f"{label}:")

    def jump(self, label: str) -> None:
        self.lines.append(f"br label %{label}")

    def branch(self, test: Value, yes: str, no: str, likely: bool = False) -> None:
        """`likely` says that the test is nearly always true."""
        self.lines.append(f"br {test}, label %{yes}, label %{no}{', !prof !1' * likely}")

    def require(self, test: Value, otherwise: str) -> None:
        """Go on if a test is true, as it nearly always is."""
        label = self.new_label()
        self.branch(test, label, otherwise, likely=True)
        self.begin(label)
