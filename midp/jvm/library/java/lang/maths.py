"""java.lang.Math. Its trigonometry is our own, so that it is the same on every host."""

import math
from functools import lru_cache

from midp.arithmetic.floating import FloatSystem
from midp.jvm.runtime import costs
from midp.jvm.runtime.declare import java, java_class, methods_of
from midp.jvm.runtime.numbers import float_divide, wrap32, wrap64
from midp.jvm.runtime.objects import Object


@lru_cache(maxsize=4096)
def _sine(angle: float) -> float:
    return float(FloatSystem.named("float").sin(angle))


@lru_cache(maxsize=4096)
def _cosine(angle: float) -> float:
    return float(FloatSystem.named("float").cos(angle))


@java_class("java/lang/Math")
class Math(Object):
    __slots__ = ()

    @staticmethod
    @java("static int abs(int)")
    def abs_int(value: int) -> int:
        return value if value >= 0 else wrap32(-value)

    @staticmethod
    @java("static long abs(long)")
    def abs_long(value: int) -> int:
        return wrap64(abs(value))

    @staticmethod
    @java("static int min(int, int)", "static long min(long, long)")
    def min_whole(a: int, b: int) -> int:
        return a if a < b else b

    @staticmethod
    @java("static int max(int, int)", "static long max(long, long)")
    def max_whole(a: int, b: int) -> int:
        return a if a > b else b

    @staticmethod
    @java("static float min(float, float)", "static double min(double, double)")
    def min_real(a: float, b: float) -> float:
        """NaN wins, and -0.0 is less than 0.0."""
        return a if a < b or math.isnan(a) or (a == b and math.copysign(1, a) < 0) else b

    @staticmethod
    @java("static float max(float, float)", "static double max(double, double)")
    def max_real(a: float, b: float) -> float:
        return -Math.min_real(-a, -b)

    @staticmethod
    @java("static double floor(double)")
    def floor(value: float) -> float:
        return math.copysign(math.floor(value), value) if math.isfinite(value) else value

    @staticmethod
    @java("static double ceil(double)")
    def ceil(value: float) -> float:
        return -Math.floor(-value)

    @staticmethod
    @java("static double sqrt(double)")
    def sqrt(value: float) -> float:
        return math.sqrt(value) if value >= 0 else math.nan

    @staticmethod
    @java("static double sin(double)", work=costs.TRIGONOMETRY)
    def sin(angle: float) -> float:
        return angle and _sine(angle)  # The cache cannot tell -0.0 from 0.0.

    @staticmethod
    @java("static double tan(double)", work=costs.TRIGONOMETRY)
    def tan(angle: float) -> float:
        return float_divide(Math.sin(angle), _cosine(angle))

    @staticmethod
    @java("static double toRadians(double)")
    def to_radians(degrees: float) -> float:
        return degrees / 180 * math.pi

    @staticmethod
    @java("static double toDegrees(double)")
    def to_degrees(radians: float) -> float:
        return radians * 180 / math.pi


method = methods_of(Math)
method("static float abs(float)", "static double abs(double)")(math.fabs)
method("static double cos(double)", work=costs.TRIGONOMETRY)(_cosine)
method("static double PI")(math.pi)
method("static double E")(math.e)
