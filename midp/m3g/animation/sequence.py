"""KeyframeSequence: values at points in time, and the search for those around a given time."""

import math
from array import array
from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from midp.errors import IllegalStateException
from midp.m3g import quaternion
from midp.m3g.animation import segments
from midp.m3g.animation.segments import Constant, Keyframe, Segment, Value
from midp.m3g.members import Floats, check_length, checked_index, fill, getter, one_of, require
from midp.m3g.object3d import FLOAT_BYTES, Object3D
from midp.m3g.work import Step, count

LATEST = 0x7FFF_FFFF
"""The largest time that Java can hold."""
TIME_BYTES = 4
_SQUAD_STEPS = 4  # beyond the one that any track counts: it interpolates along three arcs


class KeyframeSequence(Object3D):
    """The keyframes are packed in two arrays. Change them only through methods."""

    __slots__ = (
        *("_duration", "_range", "_repeat_mode", "_segment", "_times", "_valid_times", "_values"),
        *("components", "interpolation"),
    )

    LINEAR, SLERP, SPLINE, SQUAD, STEP = range(176, 181)
    CONSTANT, LOOP = 192, 193

    heap_bytes = 192

    def __init__(self, keyframes: int, components: int, interpolation: int) -> None:
        require(keyframes > 0, f"a sequence cannot have {keyframes} keyframes")
        require(components > 0, f"a keyframe cannot have {components} components")
        self.components = components
        self.interpolation = one_of(interpolation, _INTERPOLATIONS, "a kind of interpolation")
        fits = components == 4 or interpolation not in _OF_QUATERNIONS
        require(fits, f"SLERP and SQUAD need 4 components, not {components}")
        size = keyframes * (TIME_BYTES + components * FLOAT_BYTES)
        super().__init__(size)
        count(Step.BYTE, size)
        self._times = array("i", [0]) * keyframes
        self._values = array("f", [0.0]) * (keyframes * components)
        self._range = 0, keyframes - 1
        self._duration, self._repeat_mode = 0, self.CONSTANT
        self._valid_times: array[int] | None = None
        """The times of the valid range, in order, or None if they are yet to be validated."""
        self._segment: Segment | None = None  # the last to be sampled

    getComponentCount, getInterpolationType = getter("components"), getter("interpolation")
    getValidRangeFirst, getValidRangeLast = getter("_range", 0), getter("_range", 1)
    getDuration, getRepeatMode = getter("_duration"), getter("_repeat_mode")

    def getKeyframeCount(self) -> int:
        return len(self._times)

    def setKeyframe(self, index: int, time: int, value: Sequence[float]) -> None:
        place = self._place(checked_index(index, self._times, "keyframe"))
        check_length(value, self.components)
        require(time >= 0, f"a keyframe's time cannot be {time}")
        count(Step.VALUE, self.components)
        value = value[: self.components]
        if self.interpolation in _OF_QUATERNIONS:
            value = quaternion.normalised(*value)
        self._times[index], self._values[place] = time, array("f", value)
        self._changed()

    def set_keyframes(self, times: NDArray[Any], values: NDArray[Any]) -> None:
        """Like `setKeyframe` for every index, from arrays of any type with a row for each."""
        in_range = times.min() >= 0 and times.max() <= LATEST
        require(in_range, f"a keyframe's time must be from 0 to {LATEST}")
        count(Step.BYTE, len(self._times) * TIME_BYTES + len(self._values) * FLOAT_BYTES)
        np.frombuffer(self._times, np.int32)[:] = times
        rows = np.frombuffer(self._values, np.float32).reshape(-1, self.components)
        with np.errstate(all="ignore"):
            rows[:] = values
            if self.interpolation in _OF_QUATERNIONS:
                x, y, z, w = rows.T.astype(np.float64)
                lengths = np.sqrt(x * x + y * y + z * z + w * w)
                rows[:] = rows / lengths[:, np.newaxis]
                rows[lengths == 0] = quaternion.IDENTITY
        self._changed()

    def getKeyframe(self, index: int, out: Floats | None) -> int:
        place = self._place(checked_index(index, self._times, "keyframe"))
        if out is not None:
            count(Step.VALUE, self.components)
            fill(out, self._values[place])
        return self._times[index]

    def setValidRange(self, first: int, last: int) -> None:
        for index in (first, last):
            checked_index(index, self._times, "keyframe")
        self._range = first, last
        self._changed()

    def setDuration(self, duration: int) -> None:
        require(duration > 0, f"a sequence's duration cannot be {duration}")
        self._duration = duration
        self._changed()

    def setRepeatMode(self, mode: int) -> None:
        self._repeat_mode = one_of(mode, (self.CONSTANT, self.LOOP), "CONSTANT or LOOP")
        self._changed()

    def duplicate(self) -> Self:
        twin = super().duplicate()
        twin._times, twin._values = self._times[:], self._values[:]
        return twin

    def sample(self, time: float) -> Value:
        """The value at a sequence time, or IllegalStateException if the sequence is invalid."""
        if self.interpolation == self.SQUAD:
            count(Step.OBJECT, _SQUAD_STEPS)
        segment, time = self._locate(time)
        return segment.sample(time)

    def constant_around(self, time: float) -> tuple[float, float]:
        """A span of offsets from a sequence time, less its end, in which `sample` is constant."""
        segment, time = self._locate(time)
        if isinstance(segment, Constant):
            return segment.start - time, segment.end - time
        return 0.0, 0.0

    def _place(self, index: int) -> slice:
        return slice(index * self.components, (index + 1) * self.components)

    def _changed(self) -> None:
        self._valid_times = self._segment = None

    def _validate(self) -> "array[int]":
        if not self._duration:
            raise IllegalStateException("the KeyframeSequence's duration has not been set")
        (first, last), every = self._range, self._times
        times = every[first : last + 1] if first <= last else every[first:] + every[: last + 1]
        count(Step.BYTE, len(times) * TIME_BYTES)
        view = np.frombuffer(times, np.int32)
        if (decreases := view[1:] < view[:-1]).any():
            index = (first + int(decreases.argmax()) + 1) % len(every)
            raise IllegalStateException(f"keyframe {index} is earlier than the one before it")
        if times[-1] > self._duration:
            raise IllegalStateException(
                f"the last keyframe is at {times[-1]}, and the duration is only {self._duration}"
            )
        self._valid_times = times
        return times

    def _locate(self, time: float) -> tuple[Segment, float]:
        """The segment that holds a time, and that time within the first repeat."""
        times = self._valid_times or self._validate()
        if self._repeat_mode == self.LOOP:
            time %= self._duration
            if time == self._duration:  # It was just below zero, and has been rounded up.
                time = math.nextafter(time, 0)
        if math.isnan(time):
            time = 0.0
        segment = self._segment
        if segment is None or not segment.start <= time < segment.end:
            # Of coincident keyframes this finds the last, which is the one to start a segment.
            segment = self._segment = self._segment_from(bisect_right(times, time) - 1, times)
        return segment, time

    def _segment_from(self, number: int, times: Sequence[int]) -> Segment:
        first, last = self._keyframe(number, times), self._keyframe(number + 1, times)
        if len(times) == 1:
            return Constant(-math.inf, math.inf, first.value)
        if self.interpolation == self.STEP or math.isinf(last.time - first.time):
            return Constant(first.time, last.time, first.value)
        keyframes = [first, last]
        if self.interpolation in (self.SPLINE, self.SQUAD):
            before, after = self._keyframe(number - 1, times), self._keyframe(number + 2, times)
            keyframes = [before, first, last, after]
        if all(keyframe.value == first.value for keyframe in keyframes):
            return Constant(first.time, last.time, first.value)
        return _CURVES[self.interpolation](*keyframes)

    def _keyframe(self, number: int, times: Sequence[int]) -> Keyframe:
        """A keyframe by its place in the valid range, which is extended beyond both ends.

        A loop repeats. Otherwise the first and last values come again, infinitely far away.
        """
        repeat, place = divmod(number, len(times))
        time: float = times[place] + repeat * self._duration
        if repeat and self._repeat_mode == self.CONSTANT:
            time, place = (-math.inf, 0) if repeat < 0 else (math.inf, len(times) - 1)
        index = (self._range[0] + place) % len(self._times)
        return Keyframe(time, self._values[self._place(index)])


_INTERPOLATIONS = range(KeyframeSequence.LINEAR, KeyframeSequence.STEP + 1)
_OF_QUATERNIONS = KeyframeSequence.SLERP, KeyframeSequence.SQUAD
_CURVES: dict[int, Callable[..., Segment]] = {
    KeyframeSequence.LINEAR: segments.Linear,
    KeyframeSequence.SLERP: segments.Slerp,
    KeyframeSequence.SPLINE: segments.Spline,
    KeyframeSequence.SQUAD: segments.Squad,
}
