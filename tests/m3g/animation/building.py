"""Short ways to build sequences and tracks."""

import math

from midp.m3g.animation import AnimationController, AnimationTrack, KeyframeSequence, add_track

MAX_INT = 2**31 - 1
MAX_FLOAT, TINIEST_FLOAT = (2 - 2**-23) * 2.0**127, 2.0**-149
ODD_FLOATS = (math.nan, math.inf, -math.inf, MAX_FLOAT, -MAX_FLOAT, TINIEST_FLOAT, 0.0, -1.0, 0.5)


def sequence_of(interpolation, keyframes, duration=1000, loop=False):
    """`keyframes` are pairs of a time and a value, which is a number or a vector."""
    keyframes = [(time, v if hasattr(v, "__len__") else [v]) for time, v in keyframes]
    sequence = KeyframeSequence(len(keyframes), len(keyframes[0][1]), interpolation)
    for index, (time, value) in enumerate(keyframes):
        sequence.setKeyframe(index, time, value)
    sequence.setDuration(duration)
    sequence.setRepeatMode(sequence.LOOP if loop else sequence.CONSTANT)
    return sequence


def attach(target, property, sequence):
    """Give the target a track, and return its new controller."""
    track = AnimationTrack(sequence, property)
    track.setController(AnimationController())
    add_track(target, track)
    return track.getController()


def hold(target, property, value):
    """Like `attach`, for a value that never changes."""
    return attach(target, property, sequence_of(KeyframeSequence.STEP, [(0, value)]))


def floats(method, size):
    """What a getter writes to an array."""
    method(out := [0.0] * size)
    return out
