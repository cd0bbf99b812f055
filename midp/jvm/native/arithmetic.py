"""Java's arithmetic as IR. It uses no operation that LLVM leaves undefined, and no fast math."""

import math
from collections.abc import Callable

from midp.jvm.formats.classfile import MemberRef
from midp.jvm.native.builder import TYPES, Builder, Value, constant

_BITS = {"i32": 32, "i64": 64}
_INTEGER = {"+": "add", "-": "sub", "*": "mul", "&": "and", "|": "or", "^": "xor"}
_FLOATING = {"+": "fadd", "-": "fsub", "*": "fmul", "/": "fdiv", "%": "frem"}
_SHIFTS = {"<<": "shl", ">>": "ashr", ">>>": "lshr"}
_TESTS = {"==": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
NARROW_TYPES = {"Z": "i8", "B": "i8", "C": "i16", "S": "i16"}


def is_division(sign: str, a: Value) -> bool:
    """Whether the operation throws if its second operand is 0."""
    return sign in "/%" and a.type in _BITS


def arithmetic(ir: Builder, sign: str, a: Value, b: Value) -> Value:
    """For a division, the caller has checked that `b` is not 0."""
    if not is_division(sign, a):
        return ir.binary((_INTEGER if a.type in _BITS else _FLOATING)[sign], a, b)
    operation = "sdiv" if sign == "/" else "srem"
    if b.name.isdecimal():
        return ir.binary(operation, a, b)
    # The processor traps on MIN / -1. So divide by 1 instead, and negate.
    is_minus_one = ir.binary("icmp eq", b, -1)
    result = ir.binary(operation, a, ir.select(is_minus_one, constant(1, b.type), b))
    return ir.select(is_minus_one, negate(ir, a), result) if sign == "/" else result


def negate(ir: Builder, a: Value) -> Value:
    if a.type in _BITS:
        return ir.binary("sub", constant(0, a.type), a)
    return ir.value(a.type, f"fneg {a}")


def shift(ir: Builder, sign: str, a: Value, count: Value) -> Value:
    masked = ir.binary("and", count, _BITS[a.type] - 1)
    return ir.binary(_SHIFTS[sign], a, ir.cast("zext", masked, a.type))


def widen(ir: Builder, value: Value, descriptor: str) -> Value:
    """A byte, char or short as an int."""
    return ir.cast("zext" if descriptor == "C" else "sext", value, "i32")


def narrow(ir: Builder, value: Value, descriptor: str) -> Value:
    """The value as a field of this type would hold it."""
    if descriptor not in NARROW_TYPES:
        return value
    return widen(ir, ir.cast("trunc", value, NARROW_TYPES[descriptor]), descriptor)


def convert(ir: Builder, value: Value, to: str) -> Value:
    if to in NARROW_TYPES:
        return narrow(ir, value, to)
    if value.type in _BITS:
        operation = {"i": "trunc", "j": "sext"}.get(to, "sitofp")
    elif to in "ij":
        return ir.intrinsic("fptosi.sat", TYPES[to], value)
    else:
        operation = "fptrunc" if to == "f" else "fpext"
    return ir.cast(operation, value, TYPES[to])


def test(ir: Builder, sign: str, a: Value, b: Value | int, unordered: int = 0) -> Value:
    """`a <sign> b`. If either is NaN, the result is `unordered <sign> 0`."""
    name = _TESTS[{"is": "==", "is not": "!="}.get(sign, sign)]
    if a.type in ("float", "double"):
        holds_for_nan = sign[0] in ("!<" if unordered < 0 else "!>")
        return ir.binary(f"fcmp {'u' if holds_for_nan else 'o'}{name}", a, b)
    return ir.binary(f"icmp {name if name in ('eq', 'ne') else 's' + name}", a, b)


def compare(ir: Builder, a: Value, b: Value, unordered: int) -> Value:
    above, below = (ir.cast("zext", test(ir, sign, a, b, unordered), "i32") for sign in "><")
    return ir.binary("sub", above, below)._replace(compared=(a, b, unordered))


def to_bits(ir: Builder, value: Value) -> Value:
    """Any value as a method returns it, in 64 bits."""
    if value.type == "float":
        value = ir.cast("bitcast", value, "i32")
    return ir.cast({"i32": "sext", "ptr": "ptrtoint"}.get(value.type, "bitcast"), value, "i64")


def from_bits(ir: Builder, bits: Value, kind: str) -> Value:
    narrowed = ir.cast("trunc", bits, "i32") if kind in "if" else bits
    return ir.cast("inttoptr" if kind == "a" else "bitcast", narrowed, TYPES[kind])


def _intrinsic(name: str, *extra: Value) -> Callable[..., Value]:
    return lambda ir, a, *rest: ir.intrinsic(name, a.type, a, *rest, *extra)


def _scaled(*steps: tuple[str, float]) -> Callable[..., Value]:
    return lambda ir, a: ir.binary(steps[1][0], ir.binary(steps[0][0], a, steps[0][1]), steps[1][1])


def _raw_bits(integer_type: str) -> Callable[..., Value]:
    def bits(ir: Builder, a: Value) -> Value:
        canonical = ir.select(ir.binary("fcmp uno", a, a), constant(math.nan, a.type), a)
        return ir.cast("bitcast", canonical, integer_type)

    return bits


def _math(name: str, types: str, count: int, code: Callable[..., Value]) -> "_Methods":
    return {MemberRef("java/lang/Math", name, f"({t * count}){t}"): code for t in types}


_Methods = dict[MemberRef, Callable[..., Value]]
INLINE_METHODS: _Methods = {
    **_math("abs", "IJ", 1, _intrinsic("abs", constant(0, "i1"))),
    **_math("min", "IJ", 2, _intrinsic("smin")),
    **_math("max", "IJ", 2, _intrinsic("smax")),
    **_math("abs", "FD", 1, _intrinsic("fabs")),
    **_math("min", "FD", 2, _intrinsic("minimum")),
    **_math("max", "FD", 2, _intrinsic("maximum")),
    **_math("sqrt", "D", 1, _intrinsic("sqrt")),
    **_math("floor", "D", 1, _intrinsic("floor")),
    **_math("ceil", "D", 1, _intrinsic("ceil")),
    **_math("toRadians", "D", 1, _scaled(("fdiv", 180.0), ("fmul", math.pi))),
    **_math("toDegrees", "D", 1, _scaled(("fmul", 180.0), ("fdiv", math.pi))),
    MemberRef("java/lang/Float", "floatToIntBits", "(F)I"): _raw_bits("i32"),
    MemberRef("java/lang/Double", "doubleToLongBits", "(D)J"): _raw_bits("i64"),
    MemberRef("java/lang/Float", "intBitsToFloat", "(I)F"): (
        lambda ir, a: ir.cast("bitcast", a, "float")
    ),
    MemberRef("java/lang/Object", "<init>", "()V"): lambda _, receiver: receiver,
}
"""The library methods that are a few instructions: each writes them, given its arguments."""
