"""Keyframe animation."""

from midp.jvm.library.jsr.m3g.base import Object3D
from midp.jvm.library.jsr.m3g.bridge import m3g_class


@m3g_class(
    "animation",
    plain="""
        int getComponentCount()
        int getKeyframeCount()
        int getInterpolationType()
        void setValidRange(int, int)
        int getValidRangeFirst()
        int getValidRangeLast()
        void setDuration(int)
        int getDuration()
        void setRepeatMode(int)
        int getRepeatMode()
    """,
    counted="""
        new(int, int, int)
        void setKeyframe(int, int, float[])
        int getKeyframe(int, float[]?)
    """,
)
class KeyframeSequence(Object3D):
    __slots__ = ()

    LINEAR, SLERP, SPLINE, SQUAD, STEP = range(176, 181)
    CONSTANT, LOOP = 192, 193


@m3g_class(
    "animation",
    plain="""
        void setController(AnimationController?)
        AnimationController getController()
        KeyframeSequence getKeyframeSequence()
        int getTargetProperty()
    """,
    counted="new(KeyframeSequence, int)",
)
class AnimationTrack(Object3D):
    __slots__ = ()

    ALPHA, AMBIENT_COLOR, COLOR, CROP, DENSITY, DIFFUSE_COLOR, EMISSIVE_COLOR = range(256, 263)
    FAR_DISTANCE, FIELD_OF_VIEW, INTENSITY, MORPH_WEIGHTS, NEAR_DISTANCE = range(263, 268)
    ORIENTATION, PICKABILITY, SCALE, SHININESS, SPECULAR_COLOR = range(268, 273)
    SPOT_ANGLE, SPOT_EXPONENT, TRANSLATION, VISIBILITY = range(273, 277)


@m3g_class(
    "animation",
    plain="""
        void setActiveInterval(int, int)
        int getActiveIntervalStart()
        int getActiveIntervalEnd()
        void setSpeed(float, int)
        float getSpeed()
        void setPosition(float, int)
        float getPosition(int)
        int getRefWorldTime()
        void setWeight(float)
        float getWeight()
    """,
    counted="new()",
)
class AnimationController(Object3D):
    __slots__ = ()
