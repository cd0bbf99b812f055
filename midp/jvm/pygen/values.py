"""Expressions, and Java's arithmetic written in Python's.

Python's integers never wrap. Sums, products, left shifts and bitwise operations agree with
Java's in their low bits regardless, so an expression carries its possible range and is wrapped
only when its true value is needed, and only if it can have overflowed.

`t` is scratch: it is assigned in a condition and read at once, so uses can nest.
"""

import math
from enum import IntEnum
from typing import NamedTuple

_BITS = {"i": 32, "j": 64}
RANGES = {
    "Z": (-128, 127),
    "B": (-128, 127),
    "C": (0, 0xFFFF),
    "S": (-0x8000, 0x7FFF),
    "i": (-(1 << 31), (1 << 31) - 1),
    "j": (-(1 << 63), (1 << 63) - 1),
}
# CPython compares integers fastest while they fit one 30-bit digit.
_FAST_LIMIT = {"i": (1 << 30) - 1, "j": (1 << 63) - 1}
_GROWTH_LIMIT = 1 << 64


class Effect(IntEnum):
    """Why it matters when an expression is evaluated."""

    CONSTANT = 0
    VARIABLE = 1
    PURE = 2
    READS = 3  # the heap, which a store or a call may change
    THROWS = 4  # or initialises a class


class Value(NamedTuple):
    text: str
    """Parenthesised, so that it can stand anywhere."""
    kind: str
    effect: Effect
    low: int = 0
    high: int = 0
    compared: tuple[str, str, int] | None = None
    """Of a three-way comparison: its operands, and its answer if either is NaN."""


def typed(text: str, kind: str, effect: Effect, descriptor: str = "") -> Value:
    """A value that may be anything its type allows."""
    return Value(text, kind, effect, *RANGES.get(descriptor) or RANGES.get(kind, (0, 0)))


def constant(number: int | float | None, kind: str) -> Value:
    if isinstance(number, int):
        return Value(
            f"({number})" if number < 0 else str(number), kind, Effect.CONSTANT, number, number
        )
    if number is None:
        return Value("None", kind, Effect.CONSTANT)
    text = "NAN" if math.isnan(number) else repr(number).replace("inf", "INFINITY")
    return Value(f"({text})", kind, Effect.CONSTANT)


def effect_of(*values: Value) -> Effect:
    return max(Effect.PURE, *(value.effect for value in values))


def exact(value: Value) -> Value:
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
    """An index that fails if it is negative, where Python's would count from the end."""
    least, most = RANGES["i"]
    if index.low >= 0 and index.high <= most:
        return index.text
    if index.effect == Effect.VARIABLE:
        return f"{index.text} if {index.text} >= 0 else OUTSIDE"
    if index.low >= least and index.high <= most:
        return f"t if (t := {index.text}) >= 0 else OUTSIDE"
    return f"t if (t := {index.text}) >= 0 and t < {_FAST_LIMIT['i']} else t & 0xFFFFFFFF"


def narrow(value: Value, descriptor: str) -> Value:
    """The value as a field or array element of this type would hold it."""
    if descriptor not in ("Z", "B", "C", "S"):
        return exact(value)
    low, high = RANGES[descriptor]
    if low <= value.low and value.high <= high:
        return value
    text = (
        f"(({value.text} + {-low} & {high - low}) - {-low})" if low else f"({value.text} & {high})"
    )
    return Value(text, "i", effect_of(value), low, high)


def arithmetic(sign: str, a: Value, b: Value) -> Value:
    if a.kind not in _BITS:
        return _floating(sign, a, b)
    if sign in "/%":
        return _divide(sign, exact(a), exact(b))
    a, b = _bounded(a), _bounded(b)
    if sign == "+":
        ends = [a.low + b.low, a.high + b.high]
    elif sign == "-":
        ends = [a.low - b.high, a.high - b.low]
    elif sign == "*":
        ends = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
    elif sign == "&" and (a.low >= 0 or b.low >= 0):
        ends = [0, min(value.high for value in (a, b) if value.low >= 0)]
    else:
        span = 1 << max(~a.low, a.high, ~b.low, b.high).bit_length()
        ends = [0 if a.low >= 0 and b.low >= 0 else -span, span - 1]
    return Value(f"({a.text} {sign} {b.text})", a.kind, effect_of(a, b), min(ends), max(ends))


def _bounded(value: Value) -> Value:
    return exact(value) if max(-value.low, value.high) > _GROWTH_LIMIT else value


def _floating(sign: str, a: Value, b: Value) -> Value:
    if sign == "%":
        text = f"float_remainder({a.text}, {b.text})"
    elif sign == "/" and not (b.effect == Effect.CONSTANT and b.text.strip("(-0.)")):
        text = f"float_divide({a.text}, {b.text})"
    else:
        text = f"({a.text} {sign} {b.text})"
    # A double is wide enough that rounding its result to a float is rounding only once.
    return Value(f"to_float({text})" if a.kind == "f" else text, a.kind, effect_of(a, b))


def _divide(sign: str, a: Value, b: Value) -> Value:
    """Java truncates where Python floors; they agree when neither operand is negative."""
    operator = "//" if sign == "/" else "%"
    effect = Effect.THROWS if b.low <= 0 <= b.high else effect_of(a, b)
    if a.low >= 0 and b.low >= 0:
        text = f"({a.text} {operator} {b.text})"
    elif b.effect == Effect.CONSTANT and b.low > 0:
        text = f"(t {operator} {b.text} if (t := {a.text}) >= 0 else -(-t {operator} {b.text}))"
    else:
        helper = f"divide{_BITS[a.kind]}" if sign == "/" else "remainder"
        text = f"{helper}({a.text}, {b.text})"
    if sign == "%":
        most = max(-b.low, b.high, 1) - 1
        return Value(text, a.kind, effect, 0 if a.low >= 0 else -most, most)
    if b.low >= 0:
        by = max(b.low, 1)
        return Value(text, a.kind, effect, min(a.low // by, 0), max(a.high // by, 0))
    return typed(text, a.kind, effect)


def negate(a: Value) -> Value:
    return Value(f"(-{a.text})", a.kind, effect_of(a), -a.high, -a.low)


def shift(sign: str, a: Value, count: Value) -> Value:
    bits = _BITS[a.kind]
    if count.effect == Effect.CONSTANT:
        count = constant(count.low % bits, "i")
    elif count.low < 0 or count.high >= bits:
        count = arithmetic("&", count, constant(bits - 1, "i"))
    if sign == "<<":
        a = _bounded(a)
        ends = [x << n for x in (a.low, a.high) for n in (count.low, count.high)]
    else:
        a = exact(a) if sign == ">>" else arithmetic("&", a, constant((1 << bits) - 1, a.kind))
        ends = [x >> n for x in (a.low, a.high) for n in (count.low, count.high)]
    text = f"({a.text} {sign[:2]} {count.text})"
    return Value(text, a.kind, effect_of(a, count), min(ends), max(ends))


def convert(value: Value, to: str) -> Value:
    if to in "BCS":
        return narrow(value, to)
    if value.kind + to == "ji":
        return value._replace(kind=to, effect=effect_of(value))
    value = exact(value)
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
    left, right = exact(a).text, exact(b).text
    text = f"compare({left}, {right}, {unordered})"
    return Value(text, "i", effect_of(a, b), -1, 1, (left, right, unordered))


def test_zero(value: Value, sign: str) -> str:
    """The condition `value <sign> 0`, or `value is None`."""
    if value.kind == "a":
        return f"{value.text} {sign} None"
    if value.compared is None:
        text = exact(value).text
        return {"!=": text, "==": f"not {text}"}.get(sign, f"{text} {sign} 0")
    left, right, unordered = value.compared
    if sign[0] == {-1: "<", 0: "", 1: ">"}[unordered]:  # NaN must make it true
        opposite = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}[sign]
        return f"not {left} {opposite} {right}"
    return f"{left} {sign} {right}"
