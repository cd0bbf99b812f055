"""The operators of one fixed-point format, as closures over its constants.

This is the hot path of every game, and a Python call costs as much as the arithmetic. So each
common operator handles ints and numbers of its own format inline, and calls another function only
for an overflow or a rare operand. `_raw_result` implements the same rules for any operands, and the
tests check both against one model.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from midp.errors import ArithmeticException

if TYPE_CHECKING:
    from midp.arithmetic.fixed import Fixed
    from midp.arithmetic.fixed_system import FixedSystem

Operators = dict[str, Callable[..., Any]]


def operators(system: FixedSystem, cls: type[Fixed]) -> Operators:
    """The special methods of `cls` by name, such as "__add__", following `system`'s rules."""
    return _arithmetic(system, cls) | _comparisons(system, cls)


def _raw_result(system: FixedSystem, symbol: str, left: object, right: object) -> int | None:
    """The result of `left symbol right`, rounded but not yet wrapped or saturated.

    Returns None if an operand is not a number.
    """
    first, second = system.ratio(left), system.ratio(right)
    if first is None or second is None:
        return None
    (a, a_scale), (b, b_scale) = first, second
    n = system.fraction_bits
    if symbol == "+":
        return system.round_product(a * b_scale + b * a_scale << n, a_scale * b_scale)
    if symbol == "-":
        return system.round_product(a * b_scale - b * a_scale << n, a_scale * b_scale)
    if symbol == "*":
        return system.round_product(a * b << n, a_scale * b_scale)
    if b == 0:
        raise ArithmeticException("/ by zero")
    if symbol == "/":
        if isinstance(right, system.number) and a_scale == 1:
            return system.round_quotient(system.intermediate(a << 2 * n), b)
        return system.round_quotient(a * b_scale << n, b * a_scale)
    whole, remainder = divmod(a * b_scale, b * a_scale)
    return whole << n if symbol == "//" else system.round_product(remainder << n, a_scale * b_scale)


def _arithmetic(system: FixedSystem, cls: type[Fixed]) -> Operators:
    n, low, high = system.fraction_bits, system.min_raw, system.max_raw
    half = system.one >> 1 if system.rounds else 0
    narrow, fit = system.narrow, system.fit
    intermediate, round_quotient = system.intermediate, system.round_quotient

    def slow_path(symbol: str, left: object, right: object) -> Any:
        raw = _raw_result(system, symbol, left, right)
        if raw is None:
            return NotImplemented
        result = cls()
        result.raw = fit(raw)
        return result

    def add(self: Fixed, other: Any) -> Any:
        if type(other) is cls:
            raw = self.raw + other.raw
        elif type(other) is int:
            raw = self.raw + (other << n)
        else:
            return slow_path("+", self, other)
        result = cls()
        result.raw = raw if low <= raw <= high else fit(raw)
        return result

    def subtract(self: Fixed, other: Any) -> Any:
        if type(other) is cls:
            raw = self.raw - other.raw
        elif type(other) is int:
            raw = self.raw - (other << n)
        else:
            return slow_path("-", self, other)
        result = cls()
        result.raw = raw if low <= raw <= high else fit(raw)
        return result

    def subtract_from(self: Fixed, other: Any) -> Any:
        if type(other) is not int:
            return slow_path("-", other, self)
        raw = (other << n) - self.raw
        result = cls()
        result.raw = raw if low <= raw <= high else fit(raw)
        return result

    def multiply(self: Fixed, other: Any) -> Any:
        if type(other) is cls:
            raw = self.raw * other.raw
            raw = ((intermediate(raw) if narrow else raw) + half) >> n
        elif type(other) is int:
            raw = self.raw * other
        else:
            return slow_path("*", self, other)
        result = cls()
        result.raw = raw if low <= raw <= high else fit(raw)
        return result

    def divide(self: Fixed, other: Any) -> Any:
        if type(other) is cls:
            raw = self.raw << n
            raw = round_quotient(intermediate(raw) if narrow else raw, other.raw)
        elif type(other) is int:
            raw = round_quotient(self.raw, other)
        else:
            return slow_path("/", self, other)
        result = cls()
        result.raw = raw if low <= raw <= high else fit(raw)
        return result

    def floor_divide(self: Fixed, other: Any) -> Any:
        if type(other) is not int or other <= 0:
            return slow_path("//", self, other)
        result = cls()
        result.raw = (self.raw >> n) // other << n
        return result

    def modulo(self: Fixed, other: Any) -> Any:
        if type(other) is not int or other == 0:
            return slow_path("%", self, other)
        result = cls()
        result.raw = fit(self.raw % (other << n))
        return result

    def negate(self: Fixed) -> Fixed:
        raw = -self.raw
        result = cls()
        result.raw = raw if raw <= high else fit(raw)
        return result

    def absolute(self: Fixed) -> Fixed:
        raw = abs(self.raw)
        result = cls()
        result.raw = raw if raw <= high else fit(raw)
        return result

    return {
        "__add__": add,
        "__radd__": add,
        "__sub__": subtract,
        "__rsub__": subtract_from,
        "__mul__": multiply,
        "__rmul__": multiply,
        "__truediv__": divide,
        "__rtruediv__": lambda self, other: slow_path("/", other, self),
        "__floordiv__": floor_divide,
        "__rfloordiv__": lambda self, other: slow_path("//", other, self),
        "__mod__": modulo,
        "__rmod__": lambda self, other: slow_path("%", other, self),
        "__neg__": negate,
        "__abs__": absolute,
        "__floor__": lambda self: self.raw >> n,
    }


def _comparisons(system: FixedSystem, cls: type[Fixed]) -> Operators:
    n, one = system.fraction_bits, system.one

    def slow_path(relation: Callable[[int, int], bool], self: Fixed, other: object) -> Any:
        ratio = system.ratio(other, any_format=True)
        return NotImplemented if ratio is None else relation(self.raw * ratio[1], ratio[0] * one)

    def less(self: Fixed, other: Any) -> Any:
        if type(other) is cls:
            return self.raw < other.raw
        return self.raw < other << n if type(other) is int else slow_path(operator.lt, self, other)

    def at_most(self: Fixed, other: Any) -> Any:
        if type(other) is cls:
            return self.raw <= other.raw
        return self.raw <= other << n if type(other) is int else slow_path(operator.le, self, other)

    def greater(self: Fixed, other: Any) -> Any:
        if type(other) is cls:
            return self.raw > other.raw
        return self.raw > other << n if type(other) is int else slow_path(operator.gt, self, other)

    def at_least(self: Fixed, other: Any) -> Any:
        if type(other) is cls:
            return self.raw >= other.raw
        return self.raw >= other << n if type(other) is int else slow_path(operator.ge, self, other)

    def equal(self: Fixed, other: Any) -> Any:
        if type(other) is cls:
            return self.raw == other.raw
        return self.raw == other << n if type(other) is int else slow_path(operator.eq, self, other)

    return {
        "__lt__": less,
        "__le__": at_most,
        "__gt__": greater,
        "__ge__": at_least,
        "__eq__": equal,
    }
