import tracemalloc

import numpy as np
import pytest

from midp.m3g.appearance import Appearance, CompositingMode, Fog, Material
from midp.m3g.background import Background
from midp.m3g.camera import Camera
from midp.m3g.image import Image2D
from midp.m3g.sprite import Sprite3D
from tests.m3g.render.drawing import SIZE, bound, colour_of, draw, image_of, look, square

PICTURE = np.arange(1, 16).reshape(3, 5) + 0xFF00_0000


def sprite_at(x, y, z=0, scaled=False, appearance=None):
    sprite = Sprite3D(scaled, image_of(PICTURE), appearance or Appearance())
    sprite.setTranslation(x, y, z)
    return sprite


def placed(picture, x, y):
    pixels = np.zeros((SIZE, SIZE), np.uint32)
    pixels[y : y + picture.shape[0], x : x + picture.shape[1]] = picture
    return pixels


@pytest.mark.parametrize("shift", [-0.49, -0.25, 0, 0.25, 0.5])
def test_an_unscaled_sprite_is_copied_pixel_for_pixel_wherever_it_is(shift):
    assert (draw(sprite_at(10.5 + shift, 20.5 + shift)) == placed(PICTURE, 8, 19)).all()


@pytest.mark.parametrize(
    ("crop", "picture", "corner"),
    [
        ((1, 0, 2, 2), PICTURE[:2, 1:3], (9, 19)),
        ((1, 0, -2, 2), PICTURE[:2, 2:0:-1], (9, 19)),
        ((1, 0, 2, -2), PICTURE[1::-1, 1:3], (9, 19)),
        ((-3, 2, 6, 4), PICTURE[2:, :3], (10, 18)),
        ((-3, 2, -6, -4), PICTURE[2:, 2::-1], (7, 21)),
        ((9, 0, 2, 2), PICTURE[:0], (0, 0)),
        ((-9, 0, 2, 2), PICTURE[:0], (0, 0)),
        ((0, 0, 0, 2), PICTURE[:0], (0, 0)),
    ],
)
def test_crops(crop, picture, corner):
    sprite = sprite_at(10, 20)
    sprite.setCrop(*crop)
    assert (draw(sprite) == placed(picture, *corner)).all()


def test_a_scaled_sprite_is_a_unit_square_that_faces_the_screen():
    camera = Camera()
    camera.setPerspective(90, 1, 1, 100)
    sprite = sprite_at(0, 0, -16, scaled=True)
    sprite.setScale(10, 12, 1)
    sprite.setOrientation(70, 1, 2, 3)
    enlarged = PICTURE.repeat(4, axis=0).repeat(2, axis=1)
    assert (draw(sprite, camera=camera) == placed(enlarged, 11, 10)).all()
    for z in (16, -0.5, -101):
        sprite.setTranslation(0, 0, z)
        assert not draw(sprite, camera=camera).any()


def test_a_sprite_has_the_depth_of_its_origin():
    assert colour_of(draw(square(7), sprite_at(9, 9, -1))) == 7
    assert PICTURE[0, 0] in draw(sprite_at(9, 9, 1), square(7))


def test_a_sprite_takes_fog_and_the_alpha_factor_but_no_light():
    fog = Fog()
    fog.setLinear(0, 40), fog.setColor(0xC8_0000)
    appearance = look(Fog=fog, Material=Material(), Blending=CompositingMode.ALPHA)
    sprite = sprite_at(2.5, 1.5, -20, appearance=appearance)
    sprite.setAlphaFactor(0.4)
    assert draw(sprite)[1, 4] & 0xFF_FFFF == 40 << 16 | 2


def cleared(crop, modes=(Background.BORDER,) * 2, viewport=(0, 0, SIZE, SIZE)):
    background, (graphics, pixels) = Background(), bound(1)
    background.setImage(image_of(PICTURE))
    background.setCrop(*crop), background.setImageMode(*modes), background.setColor(99)
    graphics.setViewport(*viewport)
    graphics.clear(background)
    return pixels


def test_a_background_s_crop_fills_the_viewport():
    expected = PICTURE[1:, 1:].repeat(16, axis=0).repeat(8, axis=1)
    assert (cleared((1, 1, 4, 2)) == expected).all()
    shifted = cleared((1, 1, 4, 2), viewport=(-9, 5, SIZE, SIZE))
    assert (shifted[5:, :-9] == expected[:-5, 9:]).all()
    assert colour_of(shifted[:5]) == colour_of(shifted[:, -9:]) == 1


def test_a_background_repeats_or_has_a_border():
    pixels = cleared((-10, -4, SIZE, SIZE), (Background.REPEAT, Background.BORDER))
    assert (pixels[4:7] == np.tile(PICTURE, 7)[:, :SIZE]).all()
    assert colour_of(pixels[:4]) == colour_of(pixels[7:]) == 99
    assert colour_of(cleared((0, 0, 0, 3))) == 99
    assert colour_of(cleared((2**31 - 1, -(2**31), 2**31 - 1, 2**31 - 1))) == 99


@pytest.mark.parametrize("size", [(100_000, 1), (1, 100_000)])
def test_a_long_thin_background_takes_little_memory(size):
    background, (graphics, pixels) = Background(), bound()
    background.setImage(Image2D(Image2D.RGBA, *size))
    tracemalloc.start()
    graphics.clear(background)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 1_000_000 and (pixels == 0xFFFF_FFFF).all()


@pytest.mark.parametrize(
    ("colour", "depth", "expected"), [(1, 0, 5), (0, 0, 3), (0, 1, 4), (1, 1, 4)]
)
def test_colour_and_depth_are_cleared_separately(colour, depth, expected):
    background, (graphics, pixels) = Background(), bound()
    background.setColor(5)
    background.setColorClearEnable(colour), background.setDepthClearEnable(depth)
    graphics.render(square(3, z=9), None)
    graphics.clear(background)
    graphics.render(square(4), None)
    assert colour_of(pixels) == expected
