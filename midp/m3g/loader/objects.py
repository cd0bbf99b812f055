"""The object types, and the data of the base classes Object3D, Transformable and Node.

An object's data starts with that of its base classes, but its constructor's arguments come later.
So the base classes' data is first read as a list of settings, to be applied once the object exists.
"""

from collections.abc import Callable, Iterator
from functools import partial
from operator import methodcaller
from typing import Any

from midp.errors import IOException
from midp.m3g.animation import AnimationController, AnimationTrack, KeyframeSequence, add_track
from midp.m3g.appearance import Appearance, CompositingMode, Fog, Material, PolygonMode
from midp.m3g.background import Background
from midp.m3g.camera import Camera
from midp.m3g.group import Group, World
from midp.m3g.image import Image2D
from midp.m3g.light import Light
from midp.m3g.loader import components, geometry, keyframes, nodes
from midp.m3g.loader.reader import ObjectReader
from midp.m3g.mesh import Mesh
from midp.m3g.morphing import MorphingMesh
from midp.m3g.node import Node
from midp.m3g.object3d import Object3D
from midp.m3g.skinning import SkinnedMesh
from midp.m3g.sprite import Sprite3D
from midp.m3g.texture import Texture2D
from midp.m3g.transformable import Transformable
from midp.m3g.vertices import TriangleStripArray, VertexArray, VertexBuffer
from midp.m3g.work import Step, count

_Setting = Callable[[Any], object]

_PARAMETER_BYTES = 48  # roughly: a Hashtable's entry, an Integer and an array's header

_TYPES: dict[int, tuple[type[Object3D], Callable[[ObjectReader], Object3D]]] = {
    1: (AnimationController, keyframes.controller),
    2: (AnimationTrack, keyframes.track),
    3: (Appearance, components.appearance),
    4: (Background, components.background),
    5: (Camera, nodes.camera),
    6: (CompositingMode, components.compositing_mode),
    7: (Fog, components.fog),
    8: (PolygonMode, components.polygon_mode),
    9: (Group, nodes.group),
    10: (Image2D, components.image),
    11: (TriangleStripArray, geometry.triangle_strips),
    12: (Light, nodes.light),
    13: (Material, components.material),
    14: (Mesh, nodes.mesh),
    15: (MorphingMesh, nodes.morphing_mesh),
    16: (SkinnedMesh, nodes.skinned_mesh),
    17: (Texture2D, components.texture),
    18: (Sprite3D, nodes.sprite),
    19: (KeyframeSequence, keyframes.sequence),
    20: (VertexArray, geometry.vertex_array),
    21: (VertexBuffer, geometry.vertex_buffer),
    22: (World, nodes.world),
}


class UserParameters(dict[int, bytes]):
    """The `user_object` of an object that has parameters in its file. The keys are Java's ints."""

    owner: Any = None
    """The game's own object for it, once it has one."""


def type_name(object_type: int) -> str:
    return _TYPES[object_type][0].__name__ if object_type in _TYPES else f"type {object_type}"


def read_object(object_type: int, data: ObjectReader) -> Object3D:
    if object_type not in _TYPES:
        raise IOException("no scene object has this type")
    kind, read_own_data = _TYPES[object_type]
    settings = [*_object3d(data)]
    if issubclass(kind, Transformable):
        settings += _transformable(data)
    if issubclass(kind, Node):
        settings += _node(data)
    made = read_own_data(data)
    if data.remaining:
        raise IOException(f"{data.remaining} bytes are left over")
    for setting in settings:
        setting(made)
    data.budget.add(made)
    return made


def _object3d(data: ObjectReader) -> Iterator[_Setting]:
    yield methodcaller("setUserID", data.int32())
    for track in data.references(AnimationTrack):
        count(Step.OBJECT)
        yield partial(add_track, track=track)
    parameters, size = UserParameters(), 0
    for _ in data.entries(8):
        key, value = data.int32(), data.byte_array()
        if key in parameters:
            raise IOException(f"it has the user parameter {key} twice")
        size += _PARAMETER_BYTES + len(value)
        data.budget.check_room(size)
        parameters[key] = bytes(value)
    if parameters:
        yield methodcaller("grow", size)
        yield methodcaller("setUserObject", parameters)


def _transformable(data: ObjectReader) -> Iterator[_Setting]:
    if data.boolean():
        yield methodcaller("setTranslation", *data.floats(3))
        yield methodcaller("setScale", *data.floats(3))
        yield methodcaller("setOrientation", *data.floats(4))
    if data.boolean():
        yield methodcaller("setTransform", data.transform())


def _node(data: ObjectReader) -> Iterator[_Setting]:
    yield methodcaller("setRenderingEnable", data.boolean())
    yield methodcaller("setPickingEnable", data.boolean())
    yield methodcaller("setAlphaFactor", data.fraction())
    yield methodcaller("setScope", data.int32())
    if data.boolean():
        z_target, y_target = data.byte(), data.byte()
        z_reference, y_reference = data.optional(Node), data.optional(Node)
        yield methodcaller("setAlignment", z_reference, z_target, y_reference, y_target)
