"""The curve between two keyframes, for each kind of interpolation in KeyframeSequence's javadoc.

A segment works out once whatever does not depend on the time, since it may serve many frames.
"""

from collections.abc import Sequence
from typing import NamedTuple

from midp.m3g.animation.spherical import Arc, exp, log
from midp.m3g.matrix import Vector
from midp.m3g.quaternion import Quaternion, conjugate, multiply

Value = Sequence[float]


class Keyframe(NamedTuple):
    time: float
    value: Value


class Segment:
    """It covers the sequence times from `start` up to, but not including, `end`."""

    __slots__ = ("end", "start")

    def __init__(self, start: float, end: float) -> None:
        self.start, self.end = start, end

    def sample(self, time: float) -> Value:
        raise NotImplementedError


class Constant(Segment):
    """A step, or any other stretch in which nothing changes. Either end may be infinite."""

    __slots__ = ("value",)

    def __init__(self, start: float, end: float, value: Value) -> None:
        super().__init__(start, end)
        self.value = value

    def sample(self, time: float) -> Value:
        return self.value


class Linear(Segment):
    __slots__ = ("values",)

    def __init__(self, first: Keyframe, last: Keyframe) -> None:
        super().__init__(first.time, last.time)
        self.values = first.value, last.value

    def sample(self, time: float) -> Value:
        s = (time - self.start) / (self.end - self.start)
        return [(1 - s) * first + s * last for first, last in zip(*self.values, strict=True)]


class Slerp(Segment):
    __slots__ = ("arc",)

    def __init__(self, first: Keyframe, last: Keyframe) -> None:
        super().__init__(first.time, last.time)
        self.arc = Arc(_quaternion(first), _quaternion(last))

    def sample(self, time: float) -> Value:
        return self.arc.slerp((time - self.start) / (self.end - self.start))


class Spline(Segment):
    """A Catmull-Rom spline, whose tangents are scaled for keyframes that are unevenly spaced."""

    __slots__ = ("scales", "values")

    def __init__(self, before: Keyframe, first: Keyframe, last: Keyframe, after: Keyframe) -> None:
        super().__init__(first.time, last.time)
        self.values = before.value, first.value, last.value, after.value
        self.scales = _tangent_scales(before, first, last, after)

    def sample(self, time: float) -> Value:
        s = (time - self.start) / (self.end - self.start)
        # The Hermite basis: the weights of the two ends, and of the tangents there.
        of_last = s * s * (3 - 2 * s)
        of_first = 1 - of_last
        leaving = s * (1 - s) * (1 - s) * self.scales[0]
        arriving = s * s * (s - 1) * self.scales[1]
        return [
            of_first * first
            + of_last * last
            + leaving * (last - before)
            + arriving * (after - first)
            for before, first, last, after in zip(*self.values, strict=True)
        ]


class Squad(Segment):
    """A spline of quaternions: a blend of the arc between them with one between control points."""

    __slots__ = ("arc", "control_arc")

    def __init__(self, before: Keyframe, first: Keyframe, last: Keyframe, after: Keyframe) -> None:
        super().__init__(first.time, last.time)
        q0, q1, q2, q3 = map(_quaternion, (before, first, last, after))
        previous, turn, following = _turn(q0, q1), _turn(q1, q2), _turn(q2, q3)
        leaving, arriving = _tangent_scales(before, first, last, after)
        a = [(leaving * (t + p) - t) / 2 for t, p in zip(turn, previous, strict=True)]
        b = [(t - arriving * (f + t)) / 2 for t, f in zip(turn, following, strict=True)]
        self.arc = Arc(q1, q2)
        self.control_arc = Arc(multiply(q1, exp(*a)), multiply(q2, exp(*b)))

    def sample(self, time: float) -> Value:
        s = (time - self.start) / (self.end - self.start)
        return Arc(self.arc.slerp(s), self.control_arc.slerp(s)).slerp(2 * s * (1 - s))


def _tangent_scales(
    before: Keyframe, first: Keyframe, last: Keyframe, after: Keyframe
) -> tuple[float, float]:
    """Half the javadoc's F- at the first keyframe and F+ at the last.

    A neighbour that is infinitely far away gives zero, which the ends of a CONSTANT sequence need.
    """
    length = last.time - first.time
    return length / (last.time - before.time), length / (after.time - first.time)


def _turn(first: Quaternion, last: Quaternion) -> Vector:
    return log(multiply(conjugate(first), last))


def _quaternion(keyframe: Keyframe) -> Quaternion:
    x, y, z, w = keyframe.value
    return x, y, z, w
