"""Object3D's `animate`, `addAnimationTrack` and `removeAnimationTrack`."""

from midp.m3g.animation.properties import setter_for
from midp.m3g.animation.segments import Value
from midp.m3g.animation.track import FOREVER, PROPERTY_NAMES, AnimationTrack
from midp.m3g.appearance import Appearance
from midp.m3g.members import require
from midp.m3g.node import Node
from midp.m3g.object3d import REFERENCE_BYTES, Object3D
from midp.m3g.work import Step, count

_CONTAINERS = Node, Appearance
"""Only these lead to anything animatable. Others refer to images, arrays and animation data."""


def add_track(target: Object3D, track: AnimationTrack) -> None:
    """Tracks stay in the order in which they were added."""
    name, size = PROPERTY_NAMES[track.property], track.sequence.components
    require(setter_for(target, track.property), f"{type(target).__name__} has no {name}")
    count(Step.VALUE, len(target.tracks))
    for other in target.tracks:
        if other.property == track.property:
            require(other is not track, "the object already has this track")
            require(other.sequence.components == size, f"tracks of {name} differ in keyframe size")
    target.grow(REFERENCE_BYTES)
    target.tracks.append(track)


def remove_track(target: Object3D, track: AnimationTrack | None) -> None:
    count(Step.VALUE, len(target.tracks))
    if track in target.tracks:
        target.tracks.remove(track)
        target.grow(-REFERENCE_BYTES)


def animate(root: Object3D, time: int) -> int:
    """Bring all that is reachable from `root` to a world time, and return the validity interval.

    That is how long it will be, at least, before another call could change anything. It is 0 while
    something moves, and the largest int if nothing ever will.
    """
    validity = FOREVER
    for target in _with_tracks(root):
        count(Step.OBJECT, len(target.tracks))
        for property, value in _blended(target.tracks, time).items():
            setter = setter_for(target, property)
            assert setter, "`add_track` admits no other track"
            setter(target, value)
        if validity:
            validity = min(validity, *[track.validity(time) for track in target.tracks])
    return validity


def _with_tracks(root: Object3D) -> list[Object3D]:
    """Those of `root.reachable()` that have tracks.

    Games animate their whole world in every frame. So this takes a level of the graph at a time,
    which costs few calls, and does not look where no tracks can be.
    """
    found: list[Object3D] = []
    level, seen = [root], {root}
    while level:
        count(Step.OBJECT, len(level))
        found += [each for each in level if each.tracks]
        parts = [part for each in level if isinstance(each, _CONTAINERS) for part in each.parts()]
        count(Step.VALUE, len(parts))
        level = [part for part in dict.fromkeys(parts) if part and part not in seen]
        seen.update(level)
    return found


def _blended(tracks: list[AnimationTrack], time: int) -> dict[int, Value]:
    """The weighted sum of the active tracks of each property that has any."""
    totals: dict[int, Value] = {}
    for track in tracks:
        if (controller := track.controller) and controller.is_active(time):
            count(Step.VALUE, track.sequence.components)
            value = track.sequence.sample(controller.position(time))
            if (weight := controller.weight) != 1:
                value = [weight * each for each in value]
            if total := totals.get(track.property):
                value = [a + b for a, b in zip(total, value, strict=True)]
            totals[track.property] = value
    return totals
