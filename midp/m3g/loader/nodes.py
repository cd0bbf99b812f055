"""The data of the scene graph's nodes."""

from typing import TypeVar

from midp.m3g.appearance import Appearance
from midp.m3g.background import Background
from midp.m3g.camera import Camera
from midp.m3g.group import Group, World
from midp.m3g.image import Image2D
from midp.m3g.light import Light
from midp.m3g.loader.reader import ObjectReader
from midp.m3g.members import one_of
from midp.m3g.mesh import Mesh
from midp.m3g.morphing import MorphingMesh
from midp.m3g.node import Node
from midp.m3g.skinning import SkinnedMesh
from midp.m3g.sprite import Sprite3D
from midp.m3g.vertices import IndexBuffer, VertexBuffer

G = TypeVar("G", bound=Group)


def camera(data: ObjectReader) -> Camera:
    made = Camera()
    modes = Camera.GENERIC, Camera.PARALLEL, Camera.PERSPECTIVE
    mode = one_of(data.byte(), modes, "a kind of projection")
    if mode == Camera.GENERIC:
        made.setGeneric(data.transform())
    elif mode == Camera.PARALLEL:
        made.setParallel(*data.floats(4))
    else:
        made.setPerspective(*data.floats(4))
    return made


def light(data: ObjectReader) -> Light:
    made = Light()
    made.setAttenuation(*data.floats(3))
    made.setColor(data.rgb())
    made.setMode(data.byte())
    made.setIntensity(data.float32())
    made.setSpotAngle(data.float32())
    made.setSpotExponent(data.float32())
    return made


def sprite(data: ObjectReader) -> Sprite3D:
    image, appearance = data.required(Image2D), data.optional(Appearance)
    made = Sprite3D(data.boolean(), image, appearance)
    made.setCrop(*data.unpack("4i"))
    return made


def group(data: ObjectReader) -> Group:
    return _with_children(Group(), data)


def world(data: ObjectReader) -> World:
    made = _with_children(World(), data)
    made.setActiveCamera(data.optional(Camera))
    made.setBackground(data.optional(Background))
    return made


def _with_children(made: G, data: ObjectReader) -> G:
    for child in data.references(Node):
        made.addChild(child)
    return made


def mesh(data: ObjectReader) -> Mesh:
    return Mesh(*_mesh_parts(data))


def morphing_mesh(data: ObjectReader) -> MorphingMesh:
    base, submeshes, appearances = _mesh_parts(data)
    targets, weights = [], []
    for _ in data.entries(8):
        targets.append(data.required(VertexBuffer))
        weights.append(data.float32())
    made = MorphingMesh(base, targets, submeshes, appearances)
    made.setWeights(weights)
    return made


def skinned_mesh(data: ObjectReader) -> SkinnedMesh:
    made = SkinnedMesh(*_mesh_parts(data), data.required(Group))
    for _ in data.entries(16):
        bone = data.required(Node)
        first_vertex, vertices, weight = data.unpack("3i")
        made.addTransform(bone, weight, first_vertex, vertices)
        data.budget.check_room(made.charge.size)
    return made


def _mesh_parts(
    data: ObjectReader,
) -> tuple[VertexBuffer, list[IndexBuffer], list[Appearance | None]]:
    vertices = data.required(VertexBuffer)
    submeshes, appearances = [], []
    for _ in data.entries(8):
        submeshes.append(data.required(IndexBuffer))
        appearances.append(data.optional(Appearance))
    return vertices, submeshes, appearances
