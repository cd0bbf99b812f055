"""A fixed-point system in which every number carries a float shadow.

The raw values come from the real operators, so a traced run gives the untraced run's frames. The
shadow is what floats would have made by the same steps. For an operation on a and b,

    result - shadow = (result - exact) + (exact - shadow)

where `exact` is the operation on a and b without rounding. The first part is the error made by
this line, and the second is inherited.

A number also has an `origin`, the line that made most of its error, and the signed `margin` by
which that line leads. Errors from the same line add up, and errors from different lines cancel,
as in Boyer and Moore's majority vote. So if one line made over half of the error, it is the origin.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from sys import _getframe
from typing import Any

from midp.arithmetic import Fixed, FixedSystem, number_system
from midp.arithmetic.operators import operators
from midp.arithmetic.system import OutOfRange, exact_constant, resolve
from midp.comparison.loop_guard import LoopGuard
from midp.comparison.trace import (
    BRANCH,
    CONSTANT,
    FLUSH,
    INTEGER,
    OVERFLOW,
    STALL,
    LineStats,
    Trace,
)

Operation = Callable[..., Any]
_NOISE = 1e-12  # a shadow this small is only float's own error, as in sin(pi)
_SYMBOLS = {"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%"}
_RELATIONS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}
_TO_INTEGER: tuple[Operation, ...] = (math.floor, math.ceil, math.trunc, int, round)


class TracedSystem(FixedSystem):
    """A private copy of a fixed-point format, which records its findings in `trace`.

    Throughout, `untraced` is the format's real operation, and `in_float` its float counterpart.
    """

    def __reduce__(self) -> tuple[Any, ...]:
        return number_system, (self.name,)

    def make_number_class(self) -> type[Fixed]:
        self.ulp = 1 / self.one
        self.trace = Trace(self.name, self.ulp)
        self.guard = LoopGuard()
        self.did_overflow = False  # whether the current operation has overflowed
        slots = ("shadow", "origin", "margin")
        cls: type[Fixed] = type("Fixed", (Fixed,), {"__slots__": slots, "system": self})
        untraced = operators(self, cls)
        methods = {"__bool__": self._wrap_bool()}

        def not_equal(number: Any, other: Any) -> Any:
            equal = untraced["__eq__"](number, other)
            return equal if equal is NotImplemented else not equal

        for name, symbol in _SYMBOLS.items():
            in_float = getattr(operator, name)
            forward = self._wrap_binary(untraced[f"__{name}__"], in_float, symbol, False)
            backward = self._wrap_binary(untraced[f"__r{name}__"], in_float, symbol, True)
            if name in ("add", "sub", "mul"):
                forward = self._fast_path(untraced[f"__{name}__"], forward, symbol)
                backward = backward if name == "sub" else forward
            methods |= {f"__{name}__": forward, f"__r{name}__": backward}
        for name in ("neg", "abs"):
            methods[f"__{name}__"] = self._wrap_unary(untraced[f"__{name}__"], name == "neg")
        for name, symbol in _RELATIONS.items():
            method, holds = untraced.get(f"__{name}__") or not_equal, getattr(operator, name)
            methods[f"__{name}__"] = self._wrap_relation(cls, method, holds, symbol)
        for convert in _TO_INTEGER:
            key = f"__{convert.__name__}__"
            methods[key] = self._wrap_conversion(untraced.get(key) or getattr(Fixed, key), convert)
        for name, method in methods.items():
            setattr(cls, name, method)
        return cls

    def overflowed(self, count: int = 1) -> None:
        self.trace.record(self.trace.line(_getframe(1)), OVERFLOW, "").count += count - 1
        self.did_overflow = True

    # Constants and functions

    def __call__(self, value: Any = 0) -> Any:
        value = resolve(value, self)
        if type(value) is self.number:
            return value
        trace = self.trace
        line = trace.line(_getframe(1))
        try:
            number: Any = super().__call__(value)
        except OutOfRange:
            for kind in (OVERFLOW, CONSTANT):
                trace.record(line, kind, "{} is out of range", value)
            raise
        exact = float(value if isinstance(value, int | Fixed) else exact_constant(value))
        stored = number.raw * self.ulp
        number.shadow, number.origin, number.margin = exact, None, 0.0
        line.extend_range(exact)
        if not isinstance(value, int | Fixed):
            line.add_constant(exact, number.raw)
        if stored != exact:
            number.origin, number.margin = line, exact - stored
            trace.add_error(line, stored - exact)
            trace.record(line, CONSTANT, "{:.10g} is held as {:.10g}", exact, stored)
            if not stored and abs(exact) > _NOISE:
                trace.record(line, FLUSH, "{:.10g} became 0", exact)
                trace.zeroed_constant = trace.zeroed_constant or (exact, line.location.where)
        return number

    def from_raw(self, raw: int) -> Any:
        """Numbers from `physics` and `collision` have no history, so each is its own shadow."""
        number: Any = super().from_raw(raw)
        number.shadow, number.origin, number.margin = number.raw * self.ulp, None, 0.0
        self.trace.line(_getframe(1)).extend_range(number.shadow)
        return number

    def sqrt(self, x: Any) -> Any:
        return self._apply(super().sqrt, math.sqrt, x)

    def hypot(self, x: Any, y: Any) -> Any:
        return self._apply(super().hypot, math.hypot, x, y)

    def sin(self, angle: Any) -> Any:
        return self._apply(super().sin, math.sin, angle)

    def cos(self, angle: Any) -> Any:
        return self._apply(super().cos, math.cos, angle)

    def atan2(self, y: Any, x: Any) -> Any:
        return self._apply(super().atan2, lambda y, x: math.atan2(y + 0.0, x + 0.0), y, x)

    def _apply(self, untraced: Operation, in_float: Operation, *arguments: Any) -> Any:
        operands = [value if type(value) is int else self(value) for value in arguments]
        self.did_overflow = False
        return self._shadow(untraced(*operands), in_float, operands, self.trace.line(_getframe(2)))

    # Arithmetic

    def _shadow(
        self, result: Any, in_float: Operation, operands: Any, line: LineStats, symbol: str = ""
    ) -> Any:
        """Give a result its shadow. It inherits the origin of the operand with the most margin."""
        values: list[Any] = []
        shadows, origin, largest = [], None, 0.0
        for operand in operands:
            if type(operand) is self.number:
                values.append(operand.raw * self.ulp)
                shadows.append(operand.shadow)  # type: ignore[attr-defined]
                if (margin := abs(operand.margin)) > largest:  # type: ignore[attr-defined]
                    origin, largest = operand.origin, margin  # type: ignore[attr-defined]
            else:
                values.append(float(operand) if isinstance(operand, Fixed) else operand)
                shadows.append(values[-1])
        stored = result.raw * self.ulp
        rational = Fraction in map(type, values)  # a float would round a Fraction operand
        exact = _call_or(in_float, list(map(Fraction, values)) if rational else values, stored)
        result.shadow = _call_or(in_float, shadows, exact)
        result.origin, result.margin = origin, result.shadow - exact if origin else 0.0
        line.extend_range(exact)
        if stored != exact or self.did_overflow:
            self.attribute_error(line, result, exact, symbol, values)
        return result

    def attribute_error(
        self, line: LineStats, result: Any, exact: float, symbol: str = "", operands: Any = ()
    ) -> None:
        """Record `result`'s own error at `line`, and whether it is an overflow, flush or stall."""
        stored = result.raw * self.ulp
        if self.did_overflow and OVERFLOW in line.findings:
            examples = line.findings[OVERFLOW].examples
            if not examples[0]:
                examples[0] = f"{_left_side(symbol, operands)}{exact:.6g} became {stored:.10g}"
        else:
            self.trace.add_error(line, stored - exact)
            if not stored:
                if abs(result.shadow) > _NOISE:
                    left = "" if FLUSH in line.findings else _left_side(symbol, operands)
                    self.trace.record(line, FLUSH, "{}{:.3g} became 0", left, exact)
            elif symbol and stored in operands:
                left = "" if STALL in line.findings else _left_side(symbol, operands)
                self.trace.record(line, STALL, "{}{:.6g} stayed {:.6g}", left, exact, stored)
        result.origin, result.margin = _vote(result.origin, result.margin, line, exact - stored)

    def _wrap_binary(
        self, untraced: Operation, in_float: Operation, symbol: str, swap: bool
    ) -> Operation:
        def method(number: Any, other: Any) -> Any:
            self.did_overflow = False
            result = untraced(number, other)
            if result is NotImplemented:
                return result
            operands = (other, number) if swap else (number, other)
            return self._shadow(result, in_float, operands, self.trace.line(_getframe(1)), symbol)

        return method

    def _fast_path(self, untraced: Operation, general: Operation, symbol: str) -> Operation:
        """+, - or * on this system's numbers and ints, which is nearly all that a game does."""
        ulp, trace, lines = self.ulp, self.trace, self.trace.by_instruction
        multiplies, sign = symbol == "*", -1.0 if symbol == "-" else 1.0

        def method(number: Any, other: Any) -> Any:
            if type(other) is type(number):
                b, b_shadow = other.raw * ulp, other.shadow
                b_origin, b_margin = other.origin, other.margin
            elif type(other) is int and abs(other) < 1 << 53:
                b, b_shadow, b_origin, b_margin = other, other, None, 0.0
            else:
                return general(number, other)
            self.did_overflow = False
            result, a, a_margin = untraced(number, other), number.raw * ulp, number.margin
            if multiplies:
                exact, result.shadow = a * b, number.shadow * b_shadow
                a_margin, b_margin = a_margin * b_shadow, b_margin * a
            else:
                exact, result.shadow = a + sign * b, number.shadow + sign * b_shadow
                b_margin *= sign
            if b_origin is None or b_origin is number.origin:
                result.origin, result.margin = number.origin, a_margin + b_margin
            else:
                result.origin, result.margin = _vote(number.origin, a_margin, b_origin, b_margin)
            frame = _getframe(1)
            try:
                line = lines[id(frame.f_code)][frame.f_lasti]
            except KeyError:
                line = trace.line(frame)
            if not line.low <= exact <= line.high:
                line.extend_range(exact)
            if result.raw * ulp != exact:
                self.attribute_error(line, result, exact, symbol, (a, b))
            return result

        return method

    def _wrap_unary(self, untraced: Operation, negates: bool) -> Operation:
        def method(number: Any) -> Any:
            self.did_overflow = False
            result, sign = untraced(number), -1 if negates or number.raw < 0 else 1
            result.shadow = -number.shadow if negates else abs(number.shadow)
            result.origin, result.margin = number.origin, sign * number.margin
            if self.did_overflow:
                line = self.trace.line(_getframe(1))
                self.attribute_error(line, result, sign * number.raw * self.ulp)
            return result

        return method

    # Decisions. A "flip" is a decision that the shadows would have made differently.

    def _wrap_relation(
        self, cls: Any, untraced: Operation, holds: Operation, symbol: str
    ) -> Operation:
        form, count = f"{{}} {symbol} {{}}", self.guard.count

        def method(number: Any, other: Any) -> Any:
            count()
            result = untraced(number, other)
            if type(other) is cls:
                shadow = other.shadow
            elif result is NotImplemented:
                return result
            else:
                shadow = float(other) if isinstance(other, Fixed) else other
            if holds(number.shadow, shadow) != result:
                worse = other if abs(getattr(other, "margin", 0)) > abs(number.margin) else number
                line, shadow, example = self.trace.line(_getframe(1)), _to_float(shadow), ""
                if BRANCH not in line.findings:
                    actual = _format_decision(holds, form, float(number), _to_float(other))
                    expected = _format_decision(holds, form, number.shadow, shadow)
                    example = f"{actual} is {result}, but in float {expected} is {not result}"
                flip = self.trace.record(line, BRANCH, example, origin=worse.origin)
                flip.last_tied = math.isclose(number.shadow, shadow, rel_tol=1e-12, abs_tol=_NOISE)
            return result

        return method

    def _wrap_bool(self) -> Operation:
        def method(number: Any) -> bool:
            self.guard.count()
            if (not number.raw) != (not number.shadow):
                text = "{:.10g} is tested for zero, and in float it is {:.10g}"
                line = self.trace.line(_getframe(1))
                self.trace.record(line, BRANCH, text, number, number.shadow, origin=number.origin)
            return bool(number.raw)

        return method

    def _wrap_conversion(self, untraced: Operation, convert: Operation) -> Operation:
        form = convert.__name__ + "({})"

        def method(number: Any, digits: int | None = None) -> Any:
            if digits is not None:
                return untraced(number, digits)
            self.guard.count()
            result, shadow = untraced(number), number.shadow
            if math.isfinite(shadow) and convert(shadow) != result:
                line, example = self.trace.line(_getframe(1)), ""
                if INTEGER not in line.findings:
                    actual = _format_decision(convert, form, float(number))
                    expected = _format_decision(convert, form, shadow)
                    example = f"{actual} is {result}, but in float {expected} is {convert(shadow)}"
                self.trace.record(line, INTEGER, example, origin=number.origin)
            return result

        return method


def _vote(origin: Any, margin: float, rival: Any, rival_margin: float) -> tuple[Any, float]:
    """One step of the majority vote: the origin and margin of the sum of two errors."""
    if origin is rival or origin is None:
        return rival, margin + rival_margin
    lead = abs(margin) - abs(rival_margin)
    if lead > 0:
        return origin, lead if margin > 0 else -lead
    return rival, -lead if rival_margin > 0 else lead


def _call_or(function: Operation, arguments: list[Any], default: float) -> float:
    """Call `function`, or return `default` if it fails.

    A shadow may be zero, negative or huge where its number is not, and that must not crash a game.
    """
    try:
        return float(function(*arguments))
    except (ArithmeticError, ValueError):
        return default


def _to_float(value: Any) -> float:
    return _call_or(float, [value], math.inf)


def _format_decision(decide: Operation, form: str, *values: float) -> str:
    """Fill in `form` with six digits, or as many more as it takes to show the same decision."""
    for digits in range(6, 18):
        texts = [f"{value:.{digits}g}" for value in values]
        if decide(*map(float, texts)) == decide(*values):
            break
    return form.format(*texts)


def _left_side(symbol: str, operands: Any) -> str:
    """The start of an example, such as "182 * 182 = ". Empty if there is no operator symbol."""
    return f" {symbol} ".join(f"{_to_float(it):.6g}" for it in operands) + " = " if symbol else ""
