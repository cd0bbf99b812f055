"""The data of keyframe sequences, animation tracks and their controllers."""

import numpy as np

from midp.errors import IOException
from midp.m3g.animation import AnimationController, AnimationTrack, KeyframeSequence
from midp.m3g.animation.sequence import TIME_BYTES
from midp.m3g.loader.reader import NOT_FINITE, ObjectReader
from midp.m3g.members import one_of, require
from midp.m3g.object3d import FLOAT_BYTES

_RAW = 0
_VALUE_TYPES = {_RAW: "<f4", 1: "u1", 2: "<u2"}
"""By the encoding. The integers are quantised."""


def controller(data: ObjectReader) -> AnimationController:
    made = AnimationController()
    made.setSpeed(data.float32(), 0)
    made.setWeight(data.float32())
    made.setActiveInterval(data.int32(), data.int32())
    made.setPosition(data.float32(), data.int32())
    return made


def track(data: ObjectReader) -> AnimationTrack:
    keyframes, its_controller = data.required(KeyframeSequence), data.optional(AnimationController)
    made = AnimationTrack(keyframes, data.int32())
    made.setController(its_controller)
    return made


def sequence(data: ObjectReader) -> KeyframeSequence:
    interpolation, repeat_mode, encoding, duration, first, last = data.unpack("BBBiii")
    components, keyframes = data.unpack("II")
    value_type = _VALUE_TYPES[one_of(encoding, _VALUE_TYPES, "an encoding of keyframes")]
    require(keyframes and components, f"it has {keyframes} keyframes of {components} components")
    bias_and_scale = data.array("<f4", 0 if encoding == _RAW else 2 * components)
    row_bytes = TIME_BYTES + components * np.dtype(value_type).itemsize
    rows = data.array("u1", keyframes * row_bytes).reshape(keyframes, row_bytes)
    times, values = rows[:, :TIME_BYTES].view("<u4")[:, 0], rows[:, TIME_BYTES:].view(value_type)
    if not np.isfinite(values if encoding == _RAW else bias_and_scale).all():
        raise IOException(NOT_FINITE)

    data.budget.check_room(times.nbytes + values.size * FLOAT_BYTES)
    made = KeyframeSequence(keyframes, components, interpolation)
    if encoding != _RAW:
        bias, scale = bias_and_scale.astype(np.float64).reshape(2, components)
        values = values / np.iinfo(value_type).max * scale + bias
    made.set_keyframes(times, values)
    made.setRepeatMode(repeat_mode)
    made.setValidRange(first, last)
    if duration:  # A new sequence has none, which is an error only once it is played.
        made.setDuration(duration)
    return made
