"""Keyframe animation.

A track joins a sequence of keyframes to a property of the objects that it is added to, and to a
controller, which maps world time to the sequence's time. `animate` samples the tracks of a scene.

    sequence, controller, track     the javadoc's three classes
    segments                        the curve between two keyframes, for each kind of interpolation
    spherical                       slerp, and the logarithm and exponential of a quaternion
    properties                      what each class can animate, and how values are clamped
    playback                        `animate`, and adding and removing tracks
"""

from midp.m3g.animation.controller import AnimationController
from midp.m3g.animation.playback import add_track, animate, remove_track
from midp.m3g.animation.sequence import KeyframeSequence
from midp.m3g.animation.track import AnimationTrack

__all__ = [
    "AnimationController",
    "AnimationTrack",
    "KeyframeSequence",
    "add_track",
    "animate",
    "remove_track",
]
