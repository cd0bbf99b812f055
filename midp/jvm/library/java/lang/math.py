"""java.lang.Math. Its trigonometry is our own, so that results are the same on every host."""

import math
from functools import lru_cache

from midp.arithmetic import elementary
from midp.arithmetic.floating import FloatSystem
from midp.jvm.runtime import costs
from midp.jvm.runtime.declare import java_class, methods_of
from midp.jvm.runtime.numbers import float_divide, wrap32, wrap64
from midp.jvm.runtime.objects import Object

_BITS = 128  # the fraction bits of an angle before it is rounded to a double
_TINY = 2.0**-30  # the arc sine of anything smaller rounds to the same number


@java_class("java/lang/Math")
class Math(Object):
    __slots__ = ()


method = methods_of(Math)
method("static double PI")(math.pi)
method("static double E")(math.e)
method("static int abs(int)")(lambda value: value if value >= 0 else wrap32(-value))
method("static long abs(long)")(lambda value: wrap64(abs(value)))
method("static float abs(float)", "static double abs(double)")(math.fabs)
method("static int min(int, int)", "static long min(long, long)")(lambda a, b: a if a < b else b)
method("static int max(int, int)", "static long max(long, long)")(lambda a, b: a if a > b else b)
method("static double sqrt(double)")(lambda value: math.sqrt(value) if value >= 0 else math.nan)
method("static double toRadians(double)")(lambda degrees: degrees / 180 * math.pi)
method("static double toDegrees(double)")(lambda radians: radians * 180 / math.pi)


@method("static float min(float, float)", "static double min(double, double)")
def _min_floating(a: float, b: float) -> float:
    """The result is NaN if either argument is, and -0.0 counts as less than 0.0."""
    return a if a < b or math.isnan(a) or (a == b and math.copysign(1, a) < 0) else b


@method("static float max(float, float)", "static double max(double, double)")
def _max_floating(a: float, b: float) -> float:
    return -_min_floating(-a, -b)


@method("static double floor(double)")
def _floor(value: float) -> float:
    return math.copysign(math.floor(value), value) if math.isfinite(value) else value


@method("static double ceil(double)")
def _ceil(value: float) -> float:
    return -_floor(-value)


@lru_cache(maxsize=4096)
def _cached_sin(angle: float) -> float:
    return float(FloatSystem.named("float").sin(angle))


@method("static double sin(double)", work=costs.TRIGONOMETRY)
def _sin(angle: float) -> float:
    """A zero is returned as it is, because the cache cannot tell -0.0 from 0.0."""
    return angle and _cached_sin(angle)


@method("static double cos(double)", work=costs.TRIGONOMETRY)
@lru_cache(maxsize=4096)
def _cos(angle: float) -> float:
    return float(FloatSystem.named("float").cos(angle))


@method("static double tan(double)", work=costs.TRIGONOMETRY)
def _tan(angle: float) -> float:
    return float_divide(_sin(angle), _cos(angle))


@method("static double atan2(double, double)", work=costs.TRIGONOMETRY)
def _atan2(y: float, x: float) -> float:
    """The number system has only one zero, so the signs of zeros are handled here."""
    if not y and not math.isnan(x):
        return math.copysign(math.pi if math.copysign(1, x) < 0 else 0.0, y)
    return math.copysign(FloatSystem.named("float").atan2(abs(y), float(x)), y)


@method("static double atan(double)", work=costs.TRIGONOMETRY)
def _atan(value: float) -> float:
    return _atan2(value, 1.0)


def _legs(value: float) -> tuple[int, int]:
    """`value` and the square root of `1 - value**2`, as integers on the same fine scale."""
    leg, scale = value.as_integer_ratio()
    return leg << _BITS, math.isqrt(scale * scale - leg * leg << 2 * _BITS)


@method("static double asin(double)", work=costs.TRIGONOMETRY)
def _asin(value: float) -> float:
    if not _TINY <= abs(value) <= 1:
        return value if abs(value) < _TINY else math.nan
    return elementary.arctangent(*_legs(value), _BITS) / (1 << _BITS)


@method("static double acos(double)", work=costs.TRIGONOMETRY)
def _acos(value: float) -> float:
    if not abs(value) <= 1:
        return math.nan
    cosine, sine = _legs(value)
    return elementary.arctangent(sine, cosine, _BITS) / (1 << _BITS)
