"""Meshes that change shape."""

from typing import Any

from midp.m3g.morphing import MorphingMesh
from midp.m3g.quaternion import sin_cos
from midp.m3g.skinning import SkinnedMesh
from tools.mesa.scenes.parts import (
    RED,
    daylight,
    given,
    grid,
    group,
    look,
    material,
    mesh,
    sphere,
    square,
    texture,
    vertex_array,
    world,
)
from tools.mesa.scenes.registry import Graphics, scene


@scene({"arrays": True, "default_colour": False})
def morphing(g: Graphics, on: bool, coloured: bool) -> None:
    """A square bends two ways, one of them by a negative weight."""
    base, strips = square(12, coloured)
    arch = grid(
        lambda u, v: ((2 * u - 1, 1 - 2 * v, 4 * u * (1 - u)), (u - 0.5, 0, 0.5)), 12, 12, coloured
    )[0]
    twist = grid(lambda u, v: ((2 * u - 1, v - 0.5 - u, 0), (0, v - 0.5, 0.5)), 12, 12, coloured)[0]
    base.setDefaultColor(0xFFC0_C0C0)
    arch.setDefaultColor(0xFFF0_8040)
    twist.setDefaultColor(0xFFA0_A0C0)
    if coloured:
        arch.setColors(vertex_array([(230, 120, 60, 255)] * 169, 1))
    surface = look(given(material(), VertexColorTrackingEnable=True), texture())
    morphed = MorphingMesh(base, [arch, twist], strips, surface)
    morphed.setWeights([0.7 * on, -0.2])
    g.render(world(daylight(), given(morphed, Orientation=(25, -1, 1, 0))))


@scene()
def skinning(g: Graphics, on: bool) -> None:
    """A tube on two bones, which overlap. Its top has no bone, and a ball hangs from the last."""

    def tube(u: float, v: float) -> Any:
        x, z = sin_cos(360 * u)
        return (0.4 * x, 1.5 - 3 * v, 0.4 * z), (x, 0, z)

    ball = mesh(sphere(), material(RED), Translation=(0, -1.2, 0), Scale=(0.3, 0.3, 0.3))
    lower = group(ball, Translation=(0, -1.2, 0))
    upper = group(lower, Translation=(0, 0.7, 0), Orientation=(10, 0, 1, 0))
    arm = SkinnedMesh(*grid(tube, 12, 12), look(material(), texture()), group(upper))
    ring = 13
    arm.addTransform(upper, 2, 3 * ring, 6 * ring)
    arm.addTransform(lower, 3, 7 * ring, 6 * ring)
    upper.postRotate(25, 0, 0, 1)
    lower.postRotate(50 * on, -0.3, 0, 1)
    g.render(world(daylight(), given(arm, Translation=(-0.8, 0.1, 0))))
