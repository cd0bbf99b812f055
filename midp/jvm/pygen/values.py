"""Expressions, and Java's arithmetic written in Python.

Python's integers never wrap, but the low bits of a sum, product, left shift or bitwise operation
are the same as Java's. So an expression carries its possible range, and is wrapped only when its
true value is needed and it may have overflowed.

`t` is a scratch variable. It is assigned in a condition and read at once, so its uses can nest.
"""

import math
from enum import IntEnum
from typing import NamedTuple

from midp.jvm.analysis.stack_types import RANGES

_BITS = {"i": 32, "j": 64}
_FAST_LIMIT = {"i": (1 << 30) - 1, "j": (1 << 63) - 1}
"""Values below this skip the call that wraps. CPython compares those of 30 bits fastest."""
_GROWTH_LIMIT = 1 << 64
"""An operand that may be larger is wrapped first, to keep intermediate results small."""


class Effect(IntEnum):
    """How much it matters when an expression is evaluated, from least to most."""

    CONSTANT = 0
    VARIABLE = 1
    PURE = 2
    READS = 3  # reads the heap, which a store or a call may change
    THROWS = 4  # may throw, or initialise a class


class Value(NamedTuple):
    """A Python expression. An integer's value lies between `low` and `high`, before wrapping."""

    text: str  # parenthesised, so that it can be an operand of anything
    kind: str
    effect: Effect
    low: int = 0
    high: int = 0
    compared: tuple[str, str, int] | None = None
    """For a three-way comparison: its operands, and its result if either is NaN."""


def typed(text: str, kind: str, effect: Effect, descriptor: str = "") -> Value:
    """A value that may be anything its type allows."""
    return Value(text, kind, effect, *RANGES.get(descriptor) or RANGES.get(kind, (0, 0)))


def constant(number: int | float | None, kind: str) -> Value:
    if isinstance(number, int):
        text = f"({number})" if number < 0 else str(number)
        return Value(text, kind, Effect.CONSTANT, number, number)
    if number is None:
        return Value("None", kind, Effect.CONSTANT)
    text = "NAN" if math.isnan(number) else repr(number).replace("inf", "INFINITY")
    return Value(f"({text})", kind, Effect.CONSTANT)


def effect_of(*values: Value) -> Effect:
    return max(Effect.PURE, *(value.effect for value in values))


def wrapped(value: Value) -> Value:
    """The value wrapped into its kind's range."""
    if value.kind not in _BITS:
        return value
    least, most = RANGES[value.kind]
    limit = _FAST_LIMIT[value.kind]
    if value.low >= least and value.high <= most:
        return value
    if value.low >= least:
        test = f"(t := {value.text}) < {limit}"
    elif value.high <= most:
        test = f"(t := {value.text}) > -{limit}"
    else:
        test = f"(t := {value.text}) < {limit} and t > -{limit}"
    text = f"(t if {test} else wrap{_BITS[value.kind]}(t))"
    return typed(text, value.kind, effect_of(value))


def subscript(index: Value) -> str:
    """An array index. A negative one is made too big, as Python would count it from the end."""
    least, most = RANGES["i"]
    if index.low >= 0 and index.high <= most:
        return index.text
    if index.effect == Effect.VARIABLE:
        return f"{index.text} if {index.text} >= 0 else TOO_BIG"
    if index.low >= least and index.high <= most:
        return f"t if (t := {index.text}) >= 0 else TOO_BIG"
    return f"t if (t := {index.text}) >= 0 and t < {_FAST_LIMIT['i']} else t & 0xFFFFFFFF"


def narrow(value: Value, descriptor: str) -> Value:
    """The value as a field or array element of this type would hold it."""
    if descriptor not in ("Z", "B", "C", "S"):
        return wrapped(value)
    low, high = RANGES[descriptor]
    if low <= value.low and value.high <= high:
        return value
    signed = f"(({value.text} + {-low} & {high - low}) - {-low})"
    return Value(signed if low else f"({value.text} & {high})", "i", effect_of(value), low, high)


def arithmetic(op: str, a: Value, b: Value) -> Value:
    if a.kind not in _BITS:
        return _floating(op, a, b)
    if op in "/%":
        return _divide(op, wrapped(a), wrapped(b))
    a, b = _bounded(a), _bounded(b)
    if op == "+":
        ends = [a.low + b.low, a.high + b.high]
    elif op == "-":
        ends = [a.low - b.high, a.high - b.low]
    elif op == "*":
        ends = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
    elif op == "&" and (a.low >= 0 or b.low >= 0):
        ends = [0, min(value.high for value in (a, b) if value.low >= 0)]
    else:
        span = 1 << max(~a.low, a.high, ~b.low, b.high).bit_length()
        ends = [0 if a.low >= 0 and b.low >= 0 else -span, span - 1]
    return Value(f"({a.text} {op} {b.text})", a.kind, effect_of(a, b), min(ends), max(ends))


def _bounded(value: Value) -> Value:
    return wrapped(value) if max(-value.low, value.high) > _GROWTH_LIMIT else value


def _floating(op: str, a: Value, b: Value) -> Value:
    if op == "%":
        text = f"float_remainder({a.text}, {b.text})"
    elif op == "/" and not (b.effect == Effect.CONSTANT and b.text.strip("(-0.)")):
        text = f"float_divide({a.text}, {b.text})"
    else:
        text = f"({a.text} {op} {b.text})"
    # A double is wide enough that rounding to it first does not change the float result.
    return Value(f"to_float({text})" if a.kind == "f" else text, a.kind, effect_of(a, b))


def _divide(op: str, a: Value, b: Value) -> Value:
    """Java truncates where Python floors; they agree when neither operand is negative."""
    floor = "//" if op == "/" else "%"
    effect = Effect.THROWS if b.low <= 0 <= b.high else effect_of(a, b)
    if a.low >= 0 and b.low >= 0:
        text = f"({a.text} {floor} {b.text})"
    elif b.effect == Effect.CONSTANT and b.low > 0:
        text = f"(t {floor} {b.text} if (t := {a.text}) >= 0 else -(-t {floor} {b.text}))"
    else:
        function = f"divide{_BITS[a.kind]}" if op == "/" else "remainder"
        text = f"{function}({a.text}, {b.text})"
    if op == "%":
        most = max(-b.low, b.high, 1) - 1
        return Value(text, a.kind, effect, 0 if a.low >= 0 else -most, most)
    if b.low >= 0:
        by = max(b.low, 1)
        return Value(text, a.kind, effect, min(a.low // by, 0), max(a.high // by, 0))
    return typed(text, a.kind, effect)


def negate(a: Value) -> Value:
    return Value(f"(-{a.text})", a.kind, effect_of(a), -a.high, -a.low)


def shift(op: str, a: Value, count: Value) -> Value:
    bits = _BITS[a.kind]
    if count.effect == Effect.CONSTANT:
        count = constant(count.low % bits, "i")
    elif count.low < 0 or count.high >= bits:
        count = arithmetic("&", count, constant(bits - 1, "i"))
    if op == "<<":
        a = _bounded(a)
        ends = [x << n for x in (a.low, a.high) for n in (count.low, count.high)]
    else:
        a = wrapped(a) if op == ">>" else arithmetic("&", a, constant((1 << bits) - 1, a.kind))
        ends = [x >> n for x in (a.low, a.high) for n in (count.low, count.high)]
    text = f"({a.text} {op[:2]} {count.text})"
    return Value(text, a.kind, effect_of(a, count), min(ends), max(ends))


def convert(value: Value, to: str) -> Value:
    if to in "BCS":
        return narrow(value, to)
    if value.kind + to == "ji":
        return value._replace(kind=to, effect=effect_of(value))
    value = wrapped(value)
    if value.kind + to in ("ij", "fd"):
        return value._replace(kind=to)
    if to == "d":
        text = f"({value.text} + 0.0)"
    elif to == "f":
        text = f"{'long_to_float' if value.kind == 'j' else 'to_float'}({value.text})"
    else:
        text = f"{'to_int' if to == 'i' else 'to_long'}({value.text})"
    return typed(text, to, effect_of(value))


def compare(a: Value, b: Value, unordered: int) -> Value:
    left, right = wrapped(a).text, wrapped(b).text
    text = f"compare({left}, {right}, {unordered})"
    return Value(text, "i", effect_of(a, b), -1, 1, (left, right, unordered))


def test_zero(value: Value, op: str) -> str:
    """The condition `value <op> 0`, or `value is None`."""
    if value.kind == "a":
        return f"{value.text} {op} None"
    if value.compared is None:
        text = wrapped(value).text
        return {"!=": text, "==": f"not {text}"}.get(op, f"{text} {op} 0")
    left, right, unordered = value.compared
    if op[0] == {-1: "<", 0: "", 1: ">"}[unordered]:  # NaN must make it true
        opposite = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}[op]
        return f"not {left} {opposite} {right}"
    return f"{left} {op} {right}"
