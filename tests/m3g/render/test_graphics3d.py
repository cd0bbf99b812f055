"""Targets, the order of drawing, and the exceptions."""

import pickle

import numpy as np
import pytest

from midp import lcdui
from midp.errors import (
    ArithmeticException,
    IllegalArgumentException,
    IllegalStateException,
    IndexOutOfBoundsException,
)
from midp.lcdui.image import surface_of
from midp.m3g.appearance import CompositingMode
from midp.m3g.background import Background
from midp.m3g.camera import Camera
from midp.m3g.graphics3d import Graphics3D
from midp.m3g.group import Group, World
from midp.m3g.image import Image2D
from midp.m3g.light import Light
from midp.m3g.matrix import IDENTITY, scaling, translation
from midp.m3g.texture import Texture2D
from midp.m3g.transform import Transform
from midp.m3g.vertices import TriangleStripArray, VertexBuffer
from midp.m3g.work import Step, Work
from tests.m3g.render.drawing import (
    SIZE,
    bound,
    colour_of,
    draw,
    image_of,
    look,
    mesh,
    pixel_camera,
    square,
    transform,
)


def group_of(*nodes, kind=Group):
    group = kind()
    for node in nodes:
        group.addChild(node)
    return group


def world_of(*nodes):
    camera = pixel_camera()
    world = group_of(camera, *nodes, kind=World)
    world.setActiveCamera(camera)
    return world


def test_3d_lands_in_order_with_2d_within_the_clip_that_was_bound():
    image, graphics = lcdui.Image.createImage(SIZE, SIZE), Graphics3D()
    g = image.getGraphics()
    g.fillRect(0, 0, SIZE, SIZE)
    g.translate(3, 2)
    g.setClip(1, 2, 10, 20)
    graphics.bindTarget(g)
    viewport = [getattr(graphics, f"getViewport{it}")() for it in ("X", "Y", "Width", "Height")]
    assert (viewport, graphics.getTarget()) == ([1, 2, 10, 20], g)
    g.translate(-3, -2)
    g.setClip(0, 0, SIZE, SIZE)
    graphics.setViewport(5, -50, 99, 99)
    graphics.setCamera(pixel_camera(), None)
    graphics.render(square(0x0000_0042), None)
    graphics.releaseTarget()
    g.fillRect(0, 10, SIZE, 1)
    expected = np.full((SIZE, SIZE), 0xFF00_0000)
    expected[4:10, 8:14] = expected[11:24, 8:14] = 0xFF00_0042
    assert (surface_of(image).pixels() == expected).all()


def test_an_empty_clip_draws_nothing():
    image, graphics = lcdui.Image.createImage(SIZE, SIZE), Graphics3D()
    g = image.getGraphics()
    g.setClip(4, 4, 0, 9)
    graphics.bindTarget(g)
    graphics.render(world_of(square(0)))
    assert colour_of(surface_of(image).pixels()) == 0xFFFF_FFFF


def test_what_is_rendered_into_an_image_can_be_a_texture():
    image, graphics = Image2D(Image2D.RGB, SIZE, SIZE), Graphics3D()
    graphics.bindTarget(image)
    graphics.render(world_of(mesh([(0, 0), (20, 0), (0, 9)], 0x12_3456)))
    graphics.releaseTarget()
    copy = draw(square(Texture=(0, Texture2D(image))))
    assert (copy[0, 0], copy[-1, 0]) == (0xFF12_3456, 0xFF00_0000)
    assert (copy == image.surface.pixels()).all()


def test_each_binding_starts_with_a_clear_depth_buffer():
    graphics, pixels = bound()
    graphics.render(square(1, z=9), None)
    target = graphics.getTarget()
    graphics.releaseTarget()
    graphics.bindTarget(target)
    graphics.render(square(2), None)
    assert colour_of(pixels) == 2


def test_layers_ascend_and_the_opaque_come_before_the_blended():
    blended = {"Blending": CompositingMode.ALPHA_ADD}
    squares = square(0xFF00_0001, Layer=1, **blended), square(0xFF00_0020, **blended)
    squares += square(0xFF00_0400), square(0xFF08_0000, Layer=-1, **blended)
    assert colour_of(draw(group_of(*squares))) == 0xFF00_0421


def test_alpha_and_enabling_are_inherited_and_scope_is_not():
    leaf = square()
    inner = group_of(leaf)
    outer = group_of(inner)
    leaf.setAlphaFactor(0.5), outer.setAlphaFactor(0.4), inner.setScope(0)
    assert colour_of(draw(outer)) == 0x33FF_FFFF
    inner.setRenderingEnable(False)
    assert colour_of(draw(outer)) == 0
    assert colour_of(draw(leaf)) == 0x80FF_FFFF  # Ancestors of the rendered node are ignored.


def test_what_is_disabled_or_out_of_scope_is_neither_drawn_nor_checked():
    camera, invalid = pixel_camera(), square()
    camera.setScope(2), invalid.setScope(5), invalid.vertices.setPositions(None, 1, None)
    graphics, pixels = bound(camera=camera)
    graphics.render(invalid, None)
    graphics.render(invalid.vertices, invalid.getIndexBuffer(0), look(), None, 5)
    invalid.setScope(-1), invalid.setAppearance(0, None)
    graphics.render(invalid, None)
    invalid.setAppearance(0, look()), camera.setParallel(1, 1, 5, 5)
    graphics.render(invalid, None)
    assert colour_of(pixels) == 0


def test_a_world_replaces_the_camera_and_lights_and_ignores_its_own_transformation():
    lamp, off, (graphics, pixels), out = Light(), Light(), bound(7), Transform()
    arm = group_of(lamp, off)
    world = world_of(arm, mesh([(0, 0), (4, 0), (0, 4)]))
    arm.setTranslation(1, 2, 3), off.setRenderingEnable(False), world.setTranslation(50, 0, 0)
    graphics.addLight(Light(), None)
    graphics.render(world)
    assert (pixels[0, 0], pixels[9, 9]) == (0xFFFF_FFFF, 0)
    assert (graphics.getCamera(out), out.matrix) == (world.getActiveCamera(), IDENTITY)
    assert (graphics.getLight(0, out), out.matrix) == (lamp, translation(1, 2, 3))
    assert graphics.getLightCount() == 1


def test_light_slots_keep_their_places():
    graphics, light = Graphics3D(), Light()
    assert [graphics.addLight(light, None) for _ in range(2)] == [0, 1]
    graphics.setLight(0, None, None)
    assert (graphics.addLight(light, None), graphics.getLight(0, None)) == (2, None)
    graphics.resetLights()
    assert graphics.getLightCount() == 0


def test_a_bound_graphics3d_goes_on_from_a_pickle():
    graphics, _ = bound()
    graphics.render(square(1, z=9), None)
    copy = pickle.loads(pickle.dumps(graphics))
    copy.render(square(2), None)
    copy.render(mesh([(0, 0, 20), (4, 0, 20), (0, 4, 20)], 3), None)
    pixels = copy.getTarget().surface.pixels()
    assert (pixels[0, 0], pixels[9, 9]) == (3, 1)


def test_a_tree_of_any_depth_is_drawn():
    root = square(5)
    for _ in range(20_000):
        root = group_of(root)
    assert colour_of(draw(root)) == 5


def test_the_work_is_counted():
    graphics, _ = bound()
    with Work() as work:
        graphics.render(square(), None)
    counts = [work.counts[step] for step in (Step.DRAW, Step.VERTEX, Step.TRIANGLE, Step.PIXEL)]
    assert counts == [1, 4, 2, SIZE * SIZE]


def wrong_background():
    background = Background()
    background.setImage(Image2D(Image2D.RGB, 1, 1))
    return background


def with_background(background):
    world = world_of()
    world.setBackground(background)
    return world


def with_camera_elsewhere():
    world = World()
    world.setActiveCamera(Camera())
    return world


def rebinding(*arguments):
    return lambda g: (g.releaseTarget(), g.bindTarget(*arguments))


def strip(vertices, length):
    return lambda g: g.render(vertices, TriangleStripArray(0, [length]), look(), None)


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (IllegalStateException, lambda g: g.bindTarget(g.getTarget())),
        (IllegalArgumentException, rebinding("text")),
        (IllegalArgumentException, rebinding(image_of(0))),
        (IllegalArgumentException, rebinding(Image2D(Image2D.LUMINANCE, 1, 1))),
        (IllegalArgumentException, rebinding(Image2D(Image2D.RGB, 2049, 1))),
        (IllegalArgumentException, rebinding(Image2D(Image2D.RGB, 1, 1), True, 1)),
        (IllegalArgumentException, lambda g: g.setViewport(0, 0, 0, 1)),
        (IllegalArgumentException, lambda g: g.setViewport(0, 0, 1, 2049)),
        (IllegalArgumentException, lambda g: g.setDepthRange(0, 1.1)),
        (IllegalArgumentException, lambda g: g.clear(wrong_background())),
        (IllegalArgumentException, lambda g: g.render(Light(), None)),
        (IllegalStateException, lambda g: g.render(with_background(wrong_background()))),
        (IllegalStateException, lambda g: g.render(World())),
        (IllegalStateException, lambda g: g.render(with_camera_elsewhere())),
        (IllegalStateException, lambda g: (g.releaseTarget(), g.clear(None))),
        (IllegalStateException, lambda g: (g.releaseTarget(), g.render(square(), None))),
        (IllegalStateException, lambda g: (g.setCamera(None, None), g.render(square(), None))),
        (IllegalStateException, strip(VertexBuffer(), 3)),
        (IllegalStateException, strip(square().vertices, 5)),
        (ArithmeticException, lambda g: g.setCamera(Camera(), transform(*scaling(1, 0, 1)))),
        (IndexOutOfBoundsException, lambda g: g.getLight(0, None)),
        (IndexOutOfBoundsException, lambda g: g.setLight(-1, None, None)),
    ],
)
def test_exceptions(error, call):
    with pytest.raises(error):
        call(bound()[0])
