"""Transformations, projections, clipping and the rules of rasterisation."""

from typing import Any

import numpy as np

from midp.m3g.appearance import CompositingMode, PolygonMode
from midp.m3g.light import Light
from midp.m3g.vertices import TriangleStripArray, VertexBuffer
from tools.mesa.scenes.parts import (
    BLUE,
    GREEN,
    HEIGHT,
    RED,
    WIDTH,
    YELLOW,
    camera,
    card,
    compositing,
    daylight,
    given,
    group,
    light,
    look,
    material,
    mesh,
    polygon,
    sphere,
    square,
    texture,
    torus,
    transform,
    vertex_array,
    world,
)
from tools.mesa.scenes.registry import Graphics, Tolerance, scene


@scene()
def node_tree(g: Graphics, on: bool) -> None:
    """Every component of a node's transformation, nested, and the camera in a moved group."""
    shear = transform((1, 0.5 * on, 0, 0.2))
    hand = mesh(torus(True), Translation=(2.2, 0, 0), Scale=(0.5, 0.9, 0.5), Transform=shear)
    arm = group(mesh(square(2, True)), hand, Orientation=(35, 1, 0.3, 1), Scale=(0.8, 0.6, 0.8))
    hidden = group(card(RED), RenderingEnable=False)
    rig = group(eye := camera(), Orientation=(15, 0, 1, 0.3), Translation=(0, 0.3, 0))
    g.render(
        given(world(group(arm, Translation=(-0.8, 0, 0)), hidden, rig, eye=eye), Scale=(9, 1, 1))
    )


@scene()
def scale_and_bias(g: Graphics, on: bool) -> None:
    """Byte arrays, with three texture coordinates, and an implicit strip."""
    corners = np.array([(-100, 90, 0), (-128, -80, 20), (110, 127, -50), (127, -100, 0)])
    buffer = VertexBuffer()
    buffer.setPositions(vertex_array(corners, 1), 0.012, [0.4 * on, -0.1, 0.3])
    buffer.setTexCoords(0, vertex_array(corners, 1), 0.007, [0.3, 0.1, 0.5])
    tilted = texture(Orientation=(40, 1, 1, 0))
    g.render(world(mesh((buffer, TriangleStripArray(0, [4])), tilted)))


@scene()
def parallel_projection(g: Graphics, on: bool) -> None:
    eye = camera(Parallel=(3.7, WIDTH / HEIGHT, 3.2, 4.9)) if on else camera()
    g.render(world(mesh(torus(True), Orientation=(40, 1, 0, 0.4)), eye=eye))


@scene()
def generic_projection(g: Graphics, on: bool) -> None:
    """An oblique frustum."""
    rows = (1.5, 0.3, 0.3 * on, 0), (0, 2, -0.2, 0), (0, 0, -1.1, -2.1), (0.1, 0, -1, 0)
    eye = camera(Generic=transform(*rows))
    g.render(world(mesh(torus(True), Orientation=(40, 1, 0, 0.4)), eye=eye))


@scene({"near": (3.3, 50), "far": (1, 4.3)})
def clipping(g: Graphics, on: bool, planes: tuple[float, float]) -> None:
    both_sides = polygon(Culling=PolygonMode.CULL_NONE)
    ring = mesh(torus(True), both_sides, texture(), Orientation=(35, 1, 0, 0.3))
    g.render(world(ring, eye=camera(*planes) if on else camera()))


@scene()
def huge_triangles(g: Graphics, on: bool) -> None:
    """A floor and a wall of two triangles each, which pass behind the camera and far off screen."""
    size = 3000 if on else 6
    tiles = texture(Scale=(size / 300, size / 300, 1), Translation=(0.003, 0.002, 0))
    floor = mesh(square(1, True), tiles, Orientation=(-90, 1, 0, 0), Translation=(0, -1, 0))
    wall = mesh(square(), texture(), Orientation=(80, 0, 1, 0), Translation=(-2, 0, 0))
    floor.setScale(size, size, 1)
    wall.setScale(30, size, 1)
    g.render(world(floor, wall, eye=camera(0.5, 400, Orientation=(12, 0.2, 0.1, 1))))


@scene()
def tiny_triangles(g: Graphics, on: bool) -> None:
    """Most are smaller than a pixel. They are added up, so that a crack or an overlap shows."""
    add = compositing(Blending=CompositingMode.ALPHA_ADD, DepthTestEnable=False)
    (shape := square(90))[0].setDefaultColor(0x80FF_C080)
    size = 0.9 if on else 0.85
    g.render(world(mesh(shape, add, Orientation=(50, 1, 0.6, 0.4), Scale=(size, size, 1))))


@scene(tolerance=Tolerance(1, 0))
def fill_rule(g: Graphics, on: bool) -> None:
    """Every vertex is a pixel's centre, and every edge runs through centres."""
    add = compositing(Blending=CompositingMode.ALPHA_ADD)
    g.setViewport(16, -4, 128, 128)
    at = 0.5 if on else 0.25
    cards = [
        card(colour & 0x80FF_FFFF, add, Translation=(x + at, y + at, 0), Transform=transform(*rows))
        for colour, x, y, rows in (
            (RED, -30, 20, [(20, 0, 0, 0), (0, 20, 0, 0)]),
            (GREEN, 10, 20, [(20, 0, 0, 0), (0, 20, 0, 0)]),
            (BLUE, -30, -20, [(20, 0, 0, 0), (0, 20, 0, 0)]),
            (YELLOW, 25, -25, [(15, -15, 0, 0), (15, 15, 0, 0)]),
        )
    ]
    g.render(world(*cards, eye=camera(Parallel=(128, 1, 1, 9))))


@scene(
    {
        "front": {"Culling": PolygonMode.CULL_FRONT},
        "none": {"Culling": PolygonMode.CULL_NONE},
        "clockwise": {"Winding": PolygonMode.WINDING_CW},
    }
)
def culling(g: Graphics, on: bool, settings: dict[str, int]) -> None:
    mode = polygon(**settings) if on else None
    facing = card(GREEN, mode, Translation=(-1.2, 0, 0), Orientation=(30, 0, 1, 0.2))
    away = card(RED, mode, Translation=(1.2, 0, 0), Orientation=(150, 0, 1, 0.2))
    g.render(world(facing, away))


@scene()
def mirrored(g: Graphics, on: bool) -> None:
    """A mirror reverses the winding, so the left ring shows its inside. Normals are mirrored."""
    common: dict[str, Any] = {
        "Orientation": (60, 1, 0, 0.3),
        "Scale": (-0.8 if on else 0.8, 0.8, 0.8),
    }
    clockwise = polygon(Winding=PolygonMode.WINDING_CW)
    left = mesh(torus(), material(RED), texture(), Translation=(-1.2, 0, 0), **common)
    right = mesh(torus(), material(), texture(), clockwise, Translation=(1.2, 0, 0), **common)
    g.render(world(daylight(), left, right))


@scene()
def flat_shading(g: Graphics, on: bool) -> None:
    """A triangle keeps its third vertex's colour even where the near plane cuts that vertex off."""
    mode = polygon(Shading=PolygonMode.SHADE_FLAT) if on else None
    ball = mesh(sphere(cells=6), material(YELLOW), mode, Translation=(0, 0.6, 0))
    floor = mesh(square(4, True), mode, Orientation=(-80, 1, 0.1, 0), Scale=(3, 3, 1))
    g.render(world(daylight(), ball, given(floor, Translation=(0, -0.6, 0)), eye=camera(2.6)))


@scene(clip=(12, 9, 130, 100))
def viewports(g: Graphics, on: bool) -> None:
    """Each lies partly outside the clip. The second is partly outside the target too."""
    ring = mesh(torus(True), Orientation=(60, 1, 0, 0), Scale=(2, 2, 2))
    g.setViewport(3, 20, 80, 60)
    g.render(world(ring))
    g.setViewport(*(70, -30, 120, 110) if on else (70, 9, 72, 71))
    g.render(world(ring.duplicate(), Color=BLUE))


@scene()
def immediate_mode(g: Graphics, on: bool) -> None:
    """A node's own transformation is ignored, and so are the lights below it."""
    g.clear(None)
    g.setCamera(camera(), transform((1, 0, 0, 0.3), (0, 1, 0, 0), (0, 0, 1, 4.5)))
    g.addLight(light(Light.OMNI), transform((1, 0, 0, 0), (0, 1, 0, 2 * on), (0, 0, 1, 2)))
    g.render(*sphere(), look(material(GREEN)), transform((1, 0, 0, -1)))
    g.render(*sphere(), look(material(RED)), None, 0)
    ring = mesh(torus(), material(YELLOW), Orientation=(70, 1, 0, 0))
    g.render(group(ring, daylight(), Scale=(5, 5, 5)), transform((0.8, 0, 0, 1.3)))
