"""A fixed-point system in which every number carries a float shadow.

The raw values come from the real operators, so a traced run gives the untraced run's frames. The
shadow is what floats would have made by the same steps. For an operation on a and b,

    result - shadow = (result - exact) + (exact - shadow)

where `exact` is the operation on a and b without rounding. The first part is the error made by
this line, and the second is inherited.

A number also names the line that made most of its error: `blame`, by a signed margin, `weight`.
Errors from one line add up, and errors from two wear each other down, as in Boyer and Moore's
majority vote. So a line that made over half of the error is the one left.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from sys import _getframe
from typing import Any

from midp.arithmetic import Fixed, FixedSystem, number_system
from midp.arithmetic.operators import operators
from midp.arithmetic.system import OutOfRange, exact_constant
from midp.comparison.trace import BRANCH, CONSTANT, FLUSH, OVERFLOW, STALL, WHOLE, Line, Trace

Method = Callable[..., Any]
_NOISE = 1e-12  # a shadow this small is float's own error, as in sin(pi)
_SYMBOLS = {"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%"}
_RELATIONS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}
_TO_WHOLE: dict[str, Method] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "trunc": math.trunc,
    "int": int,
    "round": round,
}


class Traced(FixedSystem):
    """A private twin of the format that `name` names. What it finds is in `trace`."""

    def __init__(self, name: str) -> None:
        self._spilled = False  # the operation under way has overflowed
        super().__init__(name)

    def __reduce__(self) -> tuple[Any, ...]:
        return number_system, (self.name,)

    def make_number_class(self) -> type[Fixed]:
        self.last_place = 1 / self.one
        self.trace = Trace(self.name, self.last_place)
        slots = ("shadow", "blame", "weight")
        cls: type[Fixed] = type("Fixed", (Fixed,), {"__slots__": slots, "system": self})
        plain = operators(self, cls)
        methods = {"__bool__": self._truth()}

        def unequal(number: Any, other: Any) -> Any:
            answer = plain["__eq__"](number, other)
            return answer if answer is NotImplemented else not answer

        for name, symbol in _SYMBOLS.items():
            exactly = getattr(operator, name)
            forward = self._operator(plain[f"__{name}__"], exactly, symbol, False)
            backward = self._operator(plain[f"__r{name}__"], exactly, symbol, True)
            if name in ("add", "sub", "mul"):
                forward = self._quick(plain[f"__{name}__"], forward, symbol)
                backward = backward if name == "sub" else forward
            methods |= {f"__{name}__": forward, f"__r{name}__": backward}
        for name in ("neg", "abs"):
            methods[f"__{name}__"] = self._sign(plain[f"__{name}__"], name == "neg")
        for name, symbol in _RELATIONS.items():
            method, holds = plain.get(f"__{name}__") or unequal, getattr(operator, name)
            methods[f"__{name}__"] = self._relation(cls, method, holds, symbol)
        for name, convert in _TO_WHOLE.items():
            method = plain.get(f"__{name}__") or getattr(Fixed, f"__{name}__")
            methods[f"__{name}__"] = self._to_whole(method, convert, name)
        for name, method in methods.items():
            setattr(cls, name, method)
        return cls

    def overflowed(self, count: int = 1) -> None:
        line = self.trace.line(_getframe(1))
        self.trace.note(line, OVERFLOW, "").count += count - 1
        self._spilled = True

    # Numbers that are born here

    def __call__(self, value: Any = 0) -> Any:
        if type(value) is self.number:
            return value
        trace = self.trace
        line = trace.line(_getframe(1))
        try:
            number: Any = super().__call__(value)
        except OutOfRange:
            for kind in (OVERFLOW, CONSTANT):
                trace.note(line, kind, "{} is out of range", value)
            raise
        wanted = float(value if isinstance(value, int | Fixed) else exact_constant(value))
        held = number.raw * self.last_place
        number.shadow, number.blame, number.weight = wanted, None, 0.0
        line.see(wanted)
        if held != wanted:
            number.blame, number.weight = line, wanted - held
            line.round(held - wanted)
            trace.note(line, CONSTANT, "{:.10g} is held as {:.10g}", wanted, held)
            if not held:
                trace.note(line, FLUSH, "{:.10g} became 0", wanted)
                trace.lost = trace.lost or f"{line.place.where} has {wanted:g}, which becomes 0"
        return number

    def from_raw(self, raw: int) -> Any:
        """What physics and collision give back has no history: its shadow starts afresh."""
        number: Any = super().from_raw(raw)
        number.shadow, number.blame, number.weight = number.raw * self.last_place, None, 0.0
        self.trace.line(_getframe(1)).see(number.shadow)
        return number

    def sqrt(self, x: Any) -> Any:
        return self._function(super().sqrt, math.sqrt, x)

    def hypot(self, x: Any, y: Any) -> Any:
        return self._function(super().hypot, math.hypot, x, y)

    def sin(self, angle: Any) -> Any:
        return self._function(super().sin, math.sin, angle)

    def cos(self, angle: Any) -> Any:
        return self._function(super().cos, math.cos, angle)

    def atan2(self, y: Any, x: Any) -> Any:
        return self._function(super().atan2, lambda y, x: math.atan2(y + 0.0, x + 0.0), y, x)

    def _function(self, plain: Method, exactly: Method, *given: Any) -> Any:
        operands = [value if type(value) is int else self(value) for value in given]
        self._spilled = False
        return self._derive(plain(*operands), exactly, operands, self.trace.line(_getframe(2)))

    # Results

    def _derive(
        self, result: Any, exactly: Method, operands: Any, line: Line, symbol: str = ""
    ) -> Any:
        """Give any result its shadow, blaming what it inherits on the operand that is worst off."""
        values: list[Any] = []
        shadows, blame, heaviest = [], None, 0.0
        for operand in operands:
            if type(operand) is self.number:
                values.append(operand.raw * self.last_place)
                shadows.append(operand.shadow)  # type: ignore[attr-defined]
                if (weight := abs(operand.weight)) > heaviest:  # type: ignore[attr-defined]
                    blame, heaviest = operand.blame, weight  # type: ignore[attr-defined]
            else:
                values.append(float(operand) if isinstance(operand, Fixed) else operand)
                shadows.append(values[-1])
        held = result.raw * self.last_place
        rational = Fraction in map(type, values)  # which a double would round
        exact = _attempt(exactly, list(map(Fraction, values)) if rational else values, held)
        result.shadow = _attempt(exactly, shadows, exact)
        result.blame, result.weight = blame, result.shadow - exact if blame else 0.0
        line.see(exact)
        if held != exact or self._spilled:
            self.charge(line, result, exact, symbol, values)
        return result

    def charge(
        self, line: Line, result: Any, exact: float, symbol: str = "", operands: Any = ()
    ) -> None:
        """Put an inexact result's own error down to its line."""
        held = result.raw * self.last_place
        if self._spilled and OVERFLOW in line.findings:
            examples = line.findings[OVERFLOW].examples
            if not examples[0]:
                examples[0] = f"{_sum(symbol, operands)}{exact:.6g} became {held:.10g}"
        else:
            line.round(held - exact)
            if not held:
                if abs(result.shadow) > _NOISE:
                    sum_ = "" if FLUSH in line.findings else _sum(symbol, operands)
                    self.trace.note(line, FLUSH, "{}{:.3g} became 0", sum_, exact)
            elif symbol and held in operands:
                sum_ = "" if STALL in line.findings else _sum(symbol, operands)
                self.trace.note(line, STALL, "{}{:.6g} stayed {:.6g}", sum_, exact, held)
        result.blame, result.weight = _vote(result.blame, result.weight, line, exact - held)

    def _operator(self, plain: Method, exactly: Method, symbol: str, reflected: bool) -> Method:
        def method(number: Any, other: Any) -> Any:
            self._spilled = False
            result = plain(number, other)
            if result is NotImplemented:
                return result
            operands = (other, number) if reflected else (number, other)
            return self._derive(result, exactly, operands, self.trace.line(_getframe(1)), symbol)

        return method

    def _quick(self, plain: Method, general: Method, symbol: str) -> Method:
        """+, - and * on our own numbers and ints, which is nearly all that a game does."""
        unit, trace, lines = self.last_place, self.trace, self.trace.by_instruction
        multiplies, sign = symbol == "*", -1.0 if symbol == "-" else 1.0

        def method(number: Any, other: Any) -> Any:
            if type(other) is type(number):
                b, shadow, blame, weight = other.raw * unit, other.shadow, other.blame, other.weight
            elif type(other) is int and abs(other) < 1 << 53:
                b, shadow, blame, weight = other, other, None, 0.0
            else:
                return general(number, other)
            self._spilled = False
            result, a, ours = plain(number, other), number.raw * unit, number.weight
            if multiplies:
                exact, result.shadow = a * b, number.shadow * shadow
                ours, weight = ours * shadow, weight * a
            else:
                exact, result.shadow = a + sign * b, number.shadow + sign * shadow
                weight *= sign
            if blame is None or blame is number.blame:
                result.blame, result.weight = number.blame, ours + weight
            else:
                result.blame, result.weight = _vote(number.blame, ours, blame, weight)
            frame = _getframe(1)
            try:
                line = lines[id(frame.f_code)][frame.f_lasti]
            except KeyError:
                line = trace.line(frame)
            if not line.low <= exact <= line.high:
                line.see(exact)
            if result.raw * unit != exact:
                self.charge(line, result, exact, symbol, (a, b))
            return result

        return method

    def _sign(self, plain: Method, negates: bool) -> Method:
        def method(number: Any) -> Any:
            self._spilled = False
            result, sign = plain(number), -1 if negates or number.raw < 0 else 1
            result.shadow = -number.shadow if negates else abs(number.shadow)
            result.blame, result.weight = number.blame, sign * number.weight
            if self._spilled:
                line = self.trace.line(_getframe(1))
                self.charge(line, result, sign * number.raw * self.last_place)
            return result

        return method

    # Decisions

    def _relation(self, cls: type[Any], plain: Method, holds: Method, symbol: str) -> Method:
        form = f"{{}} {symbol} {{}}"

        def method(number: Any, other: Any) -> Any:
            answer = plain(number, other)
            if type(other) is cls:
                shadow = other.shadow
            elif answer is NotImplemented:
                return answer
            else:
                shadow = float(other) if isinstance(other, Fixed) else other
            if holds(number.shadow, shadow) != answer:
                worse = other if abs(getattr(other, "weight", 0)) > abs(number.weight) else number
                line, shadow = self.trace.line(_getframe(1)), _attempt(float, [shadow], math.inf)
                example = ""
                if BRANCH not in line.findings:
                    ours = _brief(holds, form, float(number), _attempt(float, [other], math.inf))
                    theirs = _brief(holds, form, number.shadow, shadow)
                    example = f"{ours} is {answer}, but in float {theirs} is {not answer}"
                flip = self.trace.note(line, BRANCH, example, source=worse.blame)
                flip.last_tied = math.isclose(number.shadow, shadow, rel_tol=1e-12, abs_tol=_NOISE)
            return answer

        return method

    def _truth(self) -> Method:
        def method(number: Any) -> bool:
            if (not number.raw) != (not number.shadow):
                example = "{:.10g} is tested for zero, and in float it is {:.10g}"
                line = self.trace.line(_getframe(1))
                self.trace.note(line, BRANCH, example, number, number.shadow, source=number.blame)
            return bool(number.raw)

        return method

    def _to_whole(self, plain: Method, convert: Method, name: str) -> Method:
        def method(number: Any, digits: int | None = None) -> Any:
            if digits is not None:
                return plain(number, digits)
            whole, shadow = plain(number), number.shadow
            if math.isfinite(shadow) and convert(shadow) != whole:
                line, example = self.trace.line(_getframe(1)), ""
                if WHOLE not in line.findings:
                    ours = _brief(convert, name + "({})", float(number))
                    theirs = _brief(convert, name + "({})", shadow)
                    example = f"{ours} is {whole}, but in float {theirs} is {convert(shadow)}"
                self.trace.note(line, WHOLE, example, source=number.blame)
            return whole

        return method


def _vote(blame: Any, weight: float, rival: Any, against: float) -> tuple[Any, float]:
    if blame is rival or blame is None:
        return rival, weight + against
    margin = abs(weight) - abs(against)
    if margin > 0:
        return blame, margin if weight > 0 else -margin
    return rival, -margin if against > 0 else margin


def _attempt(function: Method, arguments: list[Any], otherwise: float) -> float:
    """A shadow may be zero, negative or huge where its number is not. The game must not notice."""
    try:
        return float(function(*arguments))
    except (ArithmeticError, ValueError):
        return otherwise


def _brief(decide: Method, form: str, *values: float) -> str:
    """`form` filled in with six digits, or as many more as it takes to show the same decision."""
    for digits in range(6, 18):
        texts = [f"{value:.{digits}g}" for value in values]
        if decide(*map(float, texts)) == decide(*values):
            break
    return form.format(*texts)


def _sum(symbol: str, operands: Any) -> str:
    texts = (f"{_attempt(float, [operand], math.inf):.6g}" for operand in operands)
    return f" {symbol} ".join(texts) + " = " if symbol else ""
