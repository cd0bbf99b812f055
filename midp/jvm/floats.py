"""A jar's floats and doubles, in one of midp's number systems.

Translated code calls the functions here for every operation (see `pygen/float_calls.py`). The
values stay Python floats, which hold any fixed-point number exactly, so the library can print, box
and write them as ever.
"""

import math
import operator
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any

from midp.arithmetic import Fixed, FixedSystem, NumberSystem
from midp.arithmetic.floating import JAVA
from midp.arithmetic.system import OutOfRange
from midp.errors import ArithmeticException
from midp.jvm.analysis.bytecode import decode
from midp.jvm.analysis.floats import handles_floats
from midp.jvm.analysis.resolution import Unresolved
from midp.jvm.formats.classfile import ClassFormatError, Method
from midp.jvm.pygen.float_calls import MATH
from midp.jvm.runtime import numbers
from midp.jvm.runtime.program import Program

Operation = Callable[..., Any]
Operations = dict[str, Operation]
Interceptor = Callable[[str, Operation], Operation]
"""Given an operation's name in translated code and its function, returns the one to use."""

_LARGEST_FLOAT = 3.4028234663852886e38
_RADIANS_PER_DEGREE = Fraction(math.pi) / 180


class FixedFloat(float):
    """A float or double of a jar that runs in fixed point."""

    __slots__ = ("number",)
    number: Fixed  # the same value, which in `midp compare` also carries its shadow

    def __reduce__(self) -> tuple[Any, ...]:
        return _held, (self.number,)


def _held(number: Fixed) -> FixedFloat:
    value = FixedFloat(number.raw / number.system.one)
    value.number = number
    return value


def operations(system: NumberSystem, program: Program) -> Operations:
    """Every operation on floats and on doubles in `system`, by its name in translated code."""
    found: Operations = {}
    for kind, as_written in (("f", numbers.float_text), ("d", numbers.double_text)):
        if isinstance(system, FixedSystem):
            table = _in_fixed_point(system, as_written)
        else:
            is_single = system.name == "float32" or (system.name == JAVA and kind == "f")
            table = _in_floating_point(program, is_single, as_written)
        found |= {kind + name: function for name, function in table.items()}
    return found


def _in_floating_point(
    program: Program, is_single: bool, as_written: Callable[[float], str]
) -> Operations:
    """Java's own rules, at one precision."""
    table: Operations = {"add": operator.add, "sub": operator.sub, "mul": operator.mul}
    table |= {"div": numbers.float_divide, "rem": numbers.float_remainder, "neg": operator.neg}
    table |= {"cast": float, "whole": float}
    for reference, member in program.library.items():
        if reference.owner == MATH and reference.descriptor.endswith(")D"):
            table[reference.name] = member.implementation
    if is_single:
        table = {name: _then(numbers.to_float, function) for name, function in table.items()}
        table |= {"const": numbers.to_float, "whole": numbers.long_to_float}
    else:  # 0.1f means 0.1. The cache cannot tell -0.0 from 0.0.
        widened = lru_cache(4096)(lambda value: float(as_written(value)))
        table["const"] = lambda value: value and widened(value)
    return table | {"int": numbers.to_int, "long": numbers.to_long, "value": float}


def _then(last: Operation, first: Operation) -> Operation:
    return lambda *operands: last(first(*operands))


def _in_fixed_point(system: FixedSystem, as_written: Callable[[float], str]) -> Operations:
    """The system's rules. Fixed point has no NaN or infinity, so what would make one throws."""
    zero, decimal = system.from_raw(0), lru_cache(4096)(as_written)

    def nearest(value: float, exact: str | Fraction) -> Fixed:
        """Like Java's `(int) (value * ONE)`, it stops at the limits, and makes 0 of NaN."""
        with suppress(OutOfRange):  # `midp compare` has noted it
            if abs(value) < _LARGEST_FLOAT:  # a larger one means "as large as can be"
                return system(exact)
        if math.isnan(value):
            return zero
        return system.from_raw(system.max_raw if value > 0 else system.min_raw)

    def value_of(value: Any) -> Any:
        if type(value) is FixedFloat:
            return value.number
        if not value:  # a field or an element that was never set
            return zero
        return nearest(value, Fraction(value) if math.isfinite(value) else "0")

    def constant(value: float) -> FixedFloat:
        return _held(nearest(value, decimal(value)) if value else zero)

    def remainder(a: Fixed, b: Fixed) -> Fixed:
        """Python's has the sign of b, and Java's that of a."""
        rest = a % b
        return rest - b if rest.raw and (rest.raw < 0) != (a.raw < 0) else rest

    def square_root(a: Fixed) -> Fixed:
        if a.raw < 0:
            raise ArithmeticException(f"sqrt of {a}, which is negative")
        return system.sqrt(a)

    def unary(function: Operation) -> Operation:
        return lambda a: _held(function(value_of(a)))

    def binary(function: Operation) -> Operation:
        return lambda a, b: _held(function(value_of(a), value_of(b)))

    of_one: Operations = {
        **{"neg": operator.neg, "abs": abs, "cast": operator.pos, "sqrt": square_root},
        **{"sin": system.sin, "cos": system.cos, "tan": lambda a: system.sin(a) / system.cos(a)},
        **{"floor": lambda a: zero + math.floor(a), "ceil": lambda a: zero + math.ceil(a)},
        "toRadians": lambda a: a * _RADIANS_PER_DEGREE,
        "toDegrees": lambda a: a / _RADIANS_PER_DEGREE,
    }
    of_two: Operations = {
        **{"add": operator.add, "sub": operator.sub, "mul": operator.mul},
        **{"div": operator.truediv, "rem": remainder, "min": min, "max": max},
    }
    return {
        **{name: unary(function) for name, function in of_one.items()},
        **{name: binary(function) for name, function in of_two.items()},
        **dict.fromkeys(("int", "long"), lambda a: int(value_of(a))),
        "const": lru_cache(4096)(constant) if type(system) is FixedSystem else constant,
        "whole": lambda whole: _held(zero + +whole),
        "value": value_of,
    }


def poked_float(
    system: NumberSystem | None, program: Program, descriptor: str, value: float
) -> float:
    """A float ("F") or double ("D") in the run's number system. Raises if out of range."""
    if system is None or system.name == JAVA:
        return value
    if isinstance(system, FixedSystem):
        system.from_float(value)  # A constant would stop at the limits without a word.
    return operations(system, program)[f"{descriptor.lower()}const"](value)  # type: ignore[no-any-return]


def has_floats(program: Program) -> bool:
    """Whether any code in the jar handles a float or a double."""
    for method in _methods(program):
        with suppress(ClassFormatError):
            if any(map(handles_floats, decode(method).values())):
                return True
    return False


def _methods(program: Program) -> Iterator[Method]:
    for name in program.jar.class_names:
        with suppress(Unresolved):
            yield from program.class_file(name).methods.values()
