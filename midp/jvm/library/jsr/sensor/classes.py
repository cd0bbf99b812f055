"""SensorManager, which finds nothing, and the conditions, ranges and units that a game can make."""

import operator
import re

from midp.errors import IllegalArgumentException
from midp.jvm.library.java.members import constant_method, java_getter
from midp.jvm.library.jsr.sensor.interfaces import CONTEXT_TYPES, PACKAGE
from midp.jvm.runtime.allocation import new_string
from midp.jvm.runtime.calls import equal
from midp.jvm.runtime.context import vm
from midp.jvm.runtime.declare import java, java_class
from midp.jvm.runtime.objects import Object, null_pointer

_OPERATORS = {name: getattr(operator, name) for name in ("eq", "gt", "ge", "lt", "le")}
_URL = re.compile(
    rf"sensor:[\w.]+(;contextType=({'|'.join(CONTEXT_TYPES)}))?(;model=[^;]*)?(;location=[^;]*)?"
)


@java_class(f"{PACKAGE}/SensorManager")
class SensorManager(Object):
    __slots__ = ()

    ignore_listener = constant_method(
        "static void addSensorListener(SensorListener, String)",
        "static void removeSensorListener(SensorListener)",
    )

    @staticmethod
    @java("static void addSensorListener(SensorListener, SensorInfo)")
    def listen_to_sensor(_listener: Object, _sensor: Object) -> None:
        raise IllegalArgumentException("the phone has no such sensor")

    @staticmethod
    @java("static SensorInfo[] findSensors(String?, String?)")
    def find(_quantity: str | None, context: str | None) -> list[Object]:
        if context not in (None, *CONTEXT_TYPES):
            raise IllegalArgumentException(f"a context type is one of {', '.join(CONTEXT_TYPES)}")
        return []

    @staticmethod
    @java("static SensorInfo[] findSensors(String)")
    def find_by_url(url: str) -> list[Object]:
        if not _URL.fullmatch(url.partition("?")[0]):
            raise IllegalArgumentException("the address is not a sensor's URL")
        return []


def _check_operator(name: str, *allowed: str) -> str:
    if name not in allowed:
        raise IllegalArgumentException(f"the operator must be one of {', '.join(allowed)}")
    return name


@java_class(f"{PACKAGE}/LimitCondition", implements="Condition")
class LimitCondition(Object):
    __slots__ = ("limit", "operator")

    @java("new(double, String)")
    def __init__(self, limit: float, name: str) -> None:
        self.limit, self.operator = limit, _check_operator(name, *_OPERATORS)

    get_limit = java_getter("double getLimit()", "limit")
    get_operator = java_getter("String getOperator()", "operator")
    is_met_by_object = constant_method("boolean isMet(Object)", result=False)

    @java("boolean isMet(double)")
    def is_met(self, value: float) -> bool:
        return bool(_OPERATORS[self.operator](value, self.limit))


@java_class(f"{PACKAGE}/RangeCondition", implements="Condition")
class RangeCondition(Object):
    __slots__ = ("lower", "upper")

    @java("new(double, String, double, String)")
    def __init__(self, lower: float, above: str, upper: float, below: str) -> None:
        self.lower = LimitCondition(lower, _check_operator(above, "gt", "ge"))
        self.upper = LimitCondition(upper, _check_operator(below, "lt", "le"))
        if not (lower < upper or self.is_met(lower)):
            raise IllegalArgumentException("no value is in the range")

    get_lower = java_getter("double getLowerLimit()", "lower.limit")
    get_lower_operator = java_getter("String getLowerOp()", "lower.operator")
    get_upper = java_getter("double getUpperLimit()", "upper.limit")
    get_upper_operator = java_getter("String getUpperOp()", "upper.operator")
    is_met_by_object = constant_method("boolean isMet(Object)", result=False)

    @java("boolean isMet(double)")
    def is_met(self, value: float) -> bool:
        return self.lower.is_met(value) and self.upper.is_met(value)


@java_class(f"{PACKAGE}/ObjectCondition", implements="Condition")
class ObjectCondition(Object):
    __slots__ = ("limit",)

    @java("new(Object)")
    def __init__(self, limit: Object | None) -> None:
        self.limit = limit or null_pointer()

    get_limit = java_getter("Object getLimit()", "limit")
    is_met_by_number = constant_method("boolean isMet(double)", result=False)

    @java("boolean isMet(Object)")
    def is_met(self, value: Object | None) -> bool:
        return equal(self.limit, value)


@java_class(f"{PACKAGE}/MeasurementRange")
class MeasurementRange(Object):
    __slots__ = ("largest", "resolution", "smallest")

    @java("new(double, double, double)")
    def __init__(self, smallest: float, largest: float, resolution: float) -> None:
        if smallest > largest or resolution < 0:
            raise IllegalArgumentException("the range is backwards, or its resolution negative")
        self.smallest, self.largest, self.resolution = smallest, largest, resolution

    get_smallest = java_getter("double getSmallestValue()", "smallest")
    get_largest = java_getter("double getLargestValue()", "largest")
    get_resolution = java_getter("double getResolution()", "resolution")


class _Units(dict[str, "Unit"]):
    """The one Unit of each symbol that the game has asked for."""


@java_class(f"{PACKAGE}/Unit")
class Unit(Object):
    __slots__ = ("symbol",)

    def __init__(self, symbol: str) -> None:
        vm().allocate_instance(type(self))
        self.symbol = new_string(symbol)

    to_string = java_getter("String toString()", "symbol")

    @staticmethod
    @java("static Unit getUnit(String)")
    def get(symbol: str) -> "Unit":
        if not symbol:
            raise IllegalArgumentException("the symbol is empty")
        units = vm().singleton(_Units)
        return units.get(symbol) or units.setdefault(symbol, Unit(symbol))
