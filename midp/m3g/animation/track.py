"""AnimationTrack: a sequence, the property that it animates, and its controller."""

from collections.abc import Iterable

from midp.m3g.animation.controller import AnimationController
from midp.m3g.animation.sequence import LATEST, KeyframeSequence
from midp.m3g.members import getter, one_of, require, setter
from midp.m3g.object3d import Object3D

FOREVER = LATEST
"""The validity interval of something that will never change."""


class AnimationTrack(Object3D):
    __slots__ = ("controller", "property", "sequence")

    ALPHA, AMBIENT_COLOR, COLOR, CROP, DENSITY, DIFFUSE_COLOR, EMISSIVE_COLOR = range(256, 263)
    FAR_DISTANCE, FIELD_OF_VIEW, INTENSITY, MORPH_WEIGHTS, NEAR_DISTANCE = range(263, 268)
    ORIENTATION, PICKABILITY, SCALE, SHININESS, SPECULAR_COLOR = range(268, 273)
    SPOT_ANGLE, SPOT_EXPONENT, TRANSLATION, VISIBILITY = range(273, 277)

    def __init__(self, sequence: KeyframeSequence, property: int) -> None:
        self.property = one_of(property, PROPERTY_NAMES, "an animatable property")
        size = sequence.components
        fits = property == self.MORPH_WEIGHTS or size in _VECTOR_SIZES.get(property, (1,))
        require(fits, f"keyframes of {size} components cannot animate {PROPERTY_NAMES[property]}")
        super().__init__()
        self.sequence = sequence
        self.controller: AnimationController | None = None

    setController, getController = setter("controller"), getter("controller")
    getKeyframeSequence, getTargetProperty = getter("sequence"), getter("property")

    def parts(self) -> Iterable[Object3D | None]:
        return self.sequence, self.controller

    def validity(self, time: int) -> int:
        """For how long from this world time the track's contribution is sure to stay the same.

        A controller that has yet to start limits it too, or a game would sleep through the start.
        """
        controller = self.controller
        if controller is None or not controller.weight:
            return FOREVER
        if not controller.is_active(time):
            return min(controller.start - time, FOREVER) if time < controller.start else FOREVER
        longest = FOREVER if controller.start == controller.end else controller.end - time
        longest = min(longest, FOREVER)
        if not controller.speed:
            return longest
        position = controller.position(time)
        behind, ahead = self.sequence.constant_around(position)
        interval = (ahead if controller.speed > 0 else behind) / controller.speed
        if not interval >= 1:
            return 0
        whole = int(min(interval, longest))
        # Where the position dwarfs the speed, rounding may reach the next segment early.
        moved = controller.position(time + whole - 1) - position
        return whole if behind <= moved < ahead else 0


PROPERTY_NAMES = {value: name for name, value in vars(AnimationTrack).items() if name.isupper()}

_VECTOR_SIZES = {
    AnimationTrack.AMBIENT_COLOR: (3,),
    AnimationTrack.COLOR: (3,),
    AnimationTrack.CROP: (2, 4),
    AnimationTrack.DIFFUSE_COLOR: (3,),
    AnimationTrack.EMISSIVE_COLOR: (3,),
    AnimationTrack.ORIENTATION: (4,),
    AnimationTrack.SCALE: (1, 3),
    AnimationTrack.SPECULAR_COLOR: (3,),
    AnimationTrack.TRANSLATION: (3,),
}
"""Morph weights come in any number, and the other properties are scalars."""
