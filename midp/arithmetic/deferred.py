"""The constants that `midp.num` makes outside a run, which stand for a number in every run.

A module that defines a Game class is imported once, before any number system is chosen, and then
serves many runs. So its constants record how they were computed. Each run repeats those steps in
its own system when it first uses a constant, and keeps the result on its Device.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from numbers import Real
from typing import Any, ClassVar, Self
from weakref import WeakKeyDictionary

from midp.arithmetic.fixed import Fixed
from midp.arithmetic.floating import FloatSystem
from midp.arithmetic.lookup import system_of
from midp.arithmetic.recipe import Operation, Recipe, calling_site
from midp.arithmetic.running import running_device
from midp.arithmetic.system import NumberSystem, Placeholder, resolve

_MAX_PICKLE_DEPTH = 40  # of the recipes that pickle may follow by recursion


class _OutsideRuns(FloatSystem):
    """Floats, in which a raw value is read as one of the default format, Q16.16."""

    def from_raw(self, raw: int) -> Any:
        return raw / 65536


_FLOATS = _OutsideRuns("float")
_float_values: WeakKeyDictionary[Recipe, float] = WeakKeyDictionary()


class Deferred(Placeholder):
    """An immutable constant. In a run, every operation on it is done on that run's number.

    Outside a run, arithmetic gives another constant, and comparing and printing use the float
    value. Next to a number of some system, such as a watched value, it has that system's value.
    Converting it to an int or a float there is an error: every run would share the result.
    """

    __slots__ = ("_recipe",)
    __array_ufunc__ = None  # makes numpy's scalars defer to our reflected operators

    _any_made: ClassVar[bool] = False

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        Deferred._any_made = True

    def _value(self, outside: NumberSystem | None = None) -> Any:
        recipe = self._recipe
        if device := running_device():
            return recipe.evaluate(device.numbers, device.constants)
        return recipe.evaluate(outside, {}) if outside else recipe.evaluate(_FLOATS, _float_values)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(f"a constant has no attribute {name!r}")
        if not running_device():
            raise AttributeError(_needs_run(f".{name}"))
        return getattr(self._value(), name)

    def __round__(self, digits: int | None = None) -> Any:
        if running_device():
            return round(self._value(), digits)
        if digits is None:
            raise TypeError(_needs_run("round()"))
        return defer(round, self, digits)

    def __bool__(self) -> bool:
        return bool(self._value())

    def __repr__(self) -> str:
        """Outside a run this never fails, since `dataclass` prints the defaults of its fields."""
        if running_device():
            return repr(self._value())
        return f"<midp.num constant from {self._recipe.site.file}:{self._recipe.site.line}>"

    def __str__(self) -> str:
        return str(self._value())

    def __divmod__(self, other: Any) -> Any:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> Any:
        return other // self, other % self

    def __format__(self, spec: str) -> str:
        return format(self._value(), spec)

    def __reduce__(self) -> tuple[Any, ...]:
        recipe = self._recipe
        return _restore, (recipe.steps() if recipe.depth > _MAX_PICKLE_DEPTH else [recipe],)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


def defer(operation: Operation, *operands: Any) -> Any:
    """The constant that is this operation's result, defined at the caller's line."""
    parts = tuple(it._recipe if type(it) is Deferred else it for it in operands)
    return Deferred(Recipe(operation, parts, calling_site()))


def any_deferred() -> bool:
    """Whether this process has made such a constant. If not, there is no need to look for any."""
    return Deferred._any_made


def _restore(steps: list[Recipe]) -> Deferred:
    """The steps are pickled in order, so that pickle has already seen each one's operands."""
    return Deferred(steps[-1])


def _binary(operation: Callable[[Any, Any], Any], reflected: bool) -> Callable[..., Any]:
    def method(self: Deferred, other: Any) -> Any:
        if running_device():
            value, other = self._value(), resolve(other)
        elif isinstance(other, Fixed):
            value = self._value(other.system)
        elif isinstance(other, Deferred | Real):
            return defer(operation, other, self) if reflected else defer(operation, self, other)
        else:
            return NotImplemented
        return operation(other, value) if reflected else operation(value, other)

    return method


def _unary(operation: Callable[[Any], Any]) -> Callable[..., Any]:
    return lambda self: operation(self._value()) if running_device() else defer(operation, self)


def _comparison(relation: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    def method(self: Deferred, other: Any) -> Any:
        outside = None if running_device() else system_of(other)
        return relation(self._value(outside), resolve(other))

    return method


def _conversion(convert: Callable[[Any], Any]) -> Callable[..., Any]:
    def method(self: Deferred) -> Any:
        if not running_device():
            raise TypeError(_needs_run(f"{convert.__name__}()"))
        return convert(self._value())

    return method


def _needs_run(action: str) -> str:
    return (
        f"{action} of a midp.num constant depends on the number system, and this code is outside "
        "any run or in a module that runs share: move it into the game's start, or choose a "
        'system, as in number_system("q16.16")(x)'
    )


for _name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow"):
    setattr(Deferred, f"__{_name}__", _binary(getattr(operator, _name), reflected=False))
    setattr(Deferred, f"__r{_name}__", _binary(getattr(operator, _name), reflected=True))
for _name in ("neg", "pos", "abs"):
    setattr(Deferred, f"__{_name}__", _unary(getattr(operator, _name)))
for _name in ("lt", "le", "gt", "ge", "eq", "ne"):
    setattr(Deferred, f"__{_name}__", _comparison(getattr(operator, _name)))
for _convert in (int, float, hash, math.floor, math.ceil, math.trunc):
    setattr(Deferred, f"__{_convert.__name__}__", _conversion(_convert))
