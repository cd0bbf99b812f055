"""No number makes a kernel leave its arrays or run for long. These also run with bounds checks."""

import math
import random
from contextlib import suppress

import numpy as np
import pytest

from midp import lcdui
from midp.errors import ArithmeticException, IllegalArgumentException, IllegalStateException
from midp.lcdui.image import surface_of
from midp.m3g.appearance import Fog, Material
from midp.m3g.camera import Camera
from midp.m3g.graphics3d import Graphics3D
from midp.m3g.image import Image2D
from midp.m3g.light import Light
from midp.m3g.render import submesh
from midp.m3g.sprite import Sprite3D
from midp.m3g.work import MOST_IN_ONE_CALL, Step, Work
from tests.m3g.render.drawing import (
    SIZE,
    array_of,
    bound,
    image_of,
    look,
    mesh,
    pixel_camera,
    texture_of,
    transform,
)

EXTREMES = (math.nan, math.inf, -math.inf, 0.0, -0.0, 3.4e38, -3.4e38, 1e-45, 1e19, -1e9, 1e-9)
INTEGERS = (0, 1, -1, 7, -30, 1024, -1024, 2048, 2**31 - 1, -(2**31))


def hostile_picture(seed):
    """A random scene with a few extreme numbers, drawn inside a white margin."""
    rng, arrays = random.Random(seed), np.random.default_rng(seed)

    def numbers(*usual):
        return [rng.choice(EXTREMES) if rng.random() < 0.03 else each for each in usual]

    def matrix():
        return transform(*numbers(*(np.eye(4) + arrays.normal(0, 0.1, (4, 4))).ravel().tolist()))

    def attempt(method, *arguments):
        with suppress(IllegalArgumentException, ArithmeticException):
            method(*arguments)

    fog, light, camera, material = Fog(), Light(), Camera(), Material()
    fog.setMode(rng.choice((80, 81))), fog.setLinear(*numbers(1, 9))
    attempt(fog.setDensity, *numbers(0.1))
    light.setMode(rng.randrange(128, 132)), light.setIntensity(*numbers(1))
    attempt(light.setAttenuation, *numbers(1, 0, 0))
    attempt(camera.setPerspective, *numbers(60, 1, 0.5, 20))
    material.setColor(Material.SPECULAR, -1), material.setShininess(rng.choice((0, 128)))
    appearance = look(
        Blending=rng.randrange(64, 69),
        AlphaThreshold=rng.choice((0, 0.3)),
        DepthOffset=tuple(numbers(1, 1)),
        Shading=rng.choice((164, 165)),
        TwoSidedLightingEnable=rng.random() < 0.5,
        Fog=rng.choice((fog, None)),
        Material=rng.choice((material, None)),
    )
    soup = mesh(arrays.uniform(-6, 6, (24, 3)), appearance=appearance)
    soup.vertices.setPositions(soup.vertices.getPositions(None), *numbers(0.06), numbers(0, 0, -3))
    for unit in rng.sample(range(2), rng.randrange(3)):
        texture = texture_of(arrays.integers(0, 1 << 32, 1 << arrays.integers(0, 6, 2)))
        texture.setFiltering(rng.randrange(208, 211), rng.randrange(209, 211))
        texture.setWrapping(rng.choice((240, 241)), rng.choice((240, 241)))
        texture.setTransform(matrix())
        appearance.setTexture(unit, texture)
        coordinates = rng.choice((None, array_of(arrays.integers(-32768, 32768, (24, 2)))))
        soup.vertices.setTexCoords(unit, coordinates, *numbers(1e-4), numbers(0, 0))
    sprite = Sprite3D(rng.random() < 0.5, image_of(arrays.integers(0, 1 << 32, (3, 7))), appearance)
    attempt(sprite.setCrop, *rng.choices(INTEGERS, k=4))

    image, graphics = lcdui.Image.createImage(SIZE, SIZE), Graphics3D()
    g = image.getGraphics()
    g.setClip(4, 4, SIZE - 8, SIZE - 8)
    graphics.bindTarget(g)
    attempt(graphics.setViewport, *rng.choices(INTEGERS, k=4))
    graphics.setCamera(camera, None)
    attempt(graphics.setCamera, camera, matrix())
    graphics.addLight(light, matrix())
    graphics.render(soup, matrix())
    graphics.render(sprite, transform(*numbers(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, -2, 0, 0, 0, 1)))
    return surface_of(image).pixels()


@pytest.mark.filterwarnings("error")
def test_extreme_numbers_stay_inside_the_clip():
    drawn = 0
    for seed in range(600):
        pixels = hostile_picture(seed)
        drawn += (pixels != 0xFFFF_FFFF).any()
        assert (pixels >> 24 == 255).all(), seed
        pixels[4:-4, 4:-4] = 0xFFFF_FFFF
        assert (pixels == 0xFFFF_FFFF).all(), seed
    assert drawn > 200


def test_no_pixel_depends_on_what_the_working_memory_held():
    noise = np.random.default_rng(0).integers(0, 256, 1 << 20, np.uint8)
    for seed in range(150):
        submesh._MEMORY[: noise.size] = 0
        clean = hostile_picture(seed)
        submesh._MEMORY[: noise.size] = noise if seed % 2 else 255
        assert (hostile_picture(seed) == clean).all(), seed


def test_the_widest_target_and_the_last_vertex_fit():
    image, graphics = Image2D(Image2D.RGB, 2048, 3), Graphics3D()
    points = np.zeros((65535, 2))
    points[-3:] = (-2000, -2000), (2000, -2000), (0, 2000)
    graphics.bindTarget(image)
    graphics.setCamera(pixel_camera(1, 1), None)
    graphics.render(mesh(points, 0x42), None)
    assert (image.surface.pixels() == 0xFF00_0042).all()


def test_a_call_that_covers_too_many_pixels_stops_and_throws(monkeypatch):
    monkeypatch.setitem(MOST_IN_ONE_CALL, Step.PIXEL, 10 * SIZE * SIZE)
    corners, (graphics, pixels) = [(0, 0), (99, 0), (0, 99)], bound()
    with Work(), pytest.raises(IllegalStateException, match="too large"):
        graphics.render(mesh(corners, 0xFF00_0001, [(0, 1, 2)] * 200, Blending=65), None)
    assert pixels[0, 0] & 255 == 11
