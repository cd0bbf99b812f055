"""What each class can animate, and how an animated value becomes a valid one.

Animation never raises for a value: it takes the nearest that the property allows. Where that
needs a number, NaN counts as zero. Transformations and morph weights allow any value.
"""

import math
from array import array
from collections.abc import Callable
from typing import Any

from midp.arithmetic.floating import to_float32
from midp.m3g.animation.segments import Value
from midp.m3g.animation.track import AnimationTrack as Track
from midp.m3g.appearance import Fog, Material
from midp.m3g.background import Background
from midp.m3g.camera import Camera
from midp.m3g.light import Light
from midp.m3g.limits import MAX_SPRITE_CROP
from midp.m3g.members import argb, rgb
from midp.m3g.morphing import MorphingMesh
from midp.m3g.node import Node
from midp.m3g.object3d import Object3D
from midp.m3g.sprite import Sprite3D
from midp.m3g.texture import Texture2D
from midp.m3g.transformable import Transformable
from midp.m3g.vertices import VertexBuffer
from midp.m3g.work import Step, count

Setter = Callable[[Any, Value], None]

# The extremes of Java's ints and floats.
_MIN_INT, _MAX_INT = -0x8000_0000, 0x7FFF_FFFF
_TINIEST_FLOAT, _MAX_FLOAT = float.fromhex("0x1p-149"), float.fromhex("0x1.fffffep127")
_JUST_UNDER_180 = 180 - float.fromhex("0x1p-16")

_FIELD, _NEAR, _FAR = 0, 2, 3  # places in `Camera.parameters`


def setter_for(target: Object3D, property: int) -> Setter | None:
    """What gives a property of an object its animated value. None if it has no such property."""
    setters = _SETTERS[property]
    for base in type(target).__mro__:
        if base in setters:
            return setters[base]
    return None


def _clamped(value: float, low: float, high: float) -> float:
    return min(max(0.0 if math.isnan(value) else value, low), high)


def _nearest_float(value: float, low: float, high: float) -> float:
    return float(to_float32(_clamped(value, low, high)))


def _nearest_int(value: float, low: int, high: int) -> int:
    """Halves round up, as in Java's `Math.round`."""
    return math.floor(_clamped(value, low, high) + 0.5)


def _channel(value: float) -> int:
    return _nearest_int(value * 255, 0, 255)


def _number(name: str, low: float = -_MAX_FLOAT, high: float = _MAX_FLOAT) -> Setter:
    return lambda target, value: setattr(target, name, _nearest_float(value[0], low, high))


def _flag(name: str) -> Setter:
    return lambda target, value: setattr(target, name, value[0] >= 0.5)


def _colour(name: str) -> Setter:
    def set_colour(target: Object3D, value: Value) -> None:
        red, green, blue = map(_channel, value)
        setattr(target, name, getattr(target, name) & ~0xFF_FFFF | red << 16 | green << 8 | blue)

    return set_colour


def _alpha(name: str) -> Setter:
    def set_alpha(target: Object3D, value: Value) -> None:
        setattr(target, name, argb(_channel(value[0]) << 24 | rgb(getattr(target, name))))

    return set_alpha


def _crop(smallest: int, largest: int) -> Setter:
    def set_crop(target: Background | Sprite3D, value: Value) -> None:
        x, y = (_nearest_int(each, _MIN_INT, _MAX_INT) for each in value[:2])
        size = [_nearest_int(each, smallest, largest) for each in value[2:]]
        target.setCrop(x, y, *(size or target.crop[2:]))

    return set_crop


def _projection(place: int) -> Setter:
    def set_parameter(camera: Camera, value: Value) -> None:
        if camera.mode == Camera.GENERIC:
            return
        is_perspective, is_field = camera.mode == Camera.PERSPECTIVE, place == _FIELD
        low = _TINIEST_FLOAT if is_perspective or is_field else -_MAX_FLOAT
        high = _JUST_UNDER_180 if is_perspective and is_field else _MAX_FLOAT
        parameters = list(camera.parameters)
        parameters[place] = _nearest_float(value[0], low, high)
        camera.project(camera.mode, *parameters)

    return set_parameter


def _set_scale(target: Transformable, value: Value) -> None:
    target.setScale(*(value if len(value) == 3 else [value[0]] * 3))


def _set_translation(target: Transformable, value: Value) -> None:
    target.setTranslation(*value)


def _set_orientation(target: Transformable, value: Value) -> None:
    x, y, z, w = value
    target.set_quaternion((x, y, z, w))


def _set_morph_weights(mesh: MorphingMesh, value: Value) -> None:
    """Spare components are ignored, and spare morph targets get zero."""
    size = len(mesh.weights)
    count(Step.VALUE, size)
    mesh.weights = tuple(array("f", value[:size])) + (0.0,) * (size - len(value))


_SETTERS: dict[int, dict[type, Setter]] = {
    Track.ALPHA: {
        Node: _number("alpha_factor", 0, 1),
        Background: _alpha("colour"),
        Material: _alpha("diffuse"),
        VertexBuffer: _alpha("default_colour"),
    },
    Track.AMBIENT_COLOR: {Material: _colour("ambient")},
    Track.COLOR: {
        Light: _colour("colour"),
        Background: _colour("colour"),
        Fog: _colour("colour"),
        Texture2D: _colour("blend_colour"),
        VertexBuffer: _colour("default_colour"),
    },
    Track.CROP: {
        Background: _crop(0, _MAX_INT),
        Sprite3D: _crop(-MAX_SPRITE_CROP, MAX_SPRITE_CROP),
    },
    Track.DENSITY: {Fog: _number("density", 0)},
    Track.DIFFUSE_COLOR: {Material: _colour("diffuse")},
    Track.EMISSIVE_COLOR: {Material: _colour("emissive")},
    Track.FAR_DISTANCE: {Camera: _projection(_FAR), Fog: _number("far")},
    Track.FIELD_OF_VIEW: {Camera: _projection(_FIELD)},
    Track.INTENSITY: {Light: _number("intensity")},
    Track.MORPH_WEIGHTS: {MorphingMesh: _set_morph_weights},
    Track.NEAR_DISTANCE: {Camera: _projection(_NEAR), Fog: _number("near")},
    Track.ORIENTATION: {Transformable: _set_orientation},
    Track.PICKABILITY: {Node: _flag("picking")},
    Track.SCALE: {Transformable: _set_scale},
    Track.SHININESS: {Material: _number("shininess", 0, 128)},
    Track.SPECULAR_COLOR: {Material: _colour("specular")},
    Track.SPOT_ANGLE: {Light: _number("spot_angle", 0, 90)},
    Track.SPOT_EXPONENT: {Light: _number("spot_exponent", 0, 128)},
    Track.TRANSLATION: {Transformable: _set_translation},
    Track.VISIBILITY: {Node: _flag("rendering")},
}
