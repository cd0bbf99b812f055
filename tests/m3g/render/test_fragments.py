"""Texturing, lighting, fog and compositing, against the javadoc's formulas."""

import math

import numba
import numpy as np
import pytest

from midp.m3g.appearance import CompositingMode, Fog, Material, PolygonMode
from midp.m3g.image import Image2D
from midp.m3g.light import Light
from midp.m3g.render import maths
from midp.m3g.texture import Texture2D
from tests.m3g.render.drawing import SIZE, bound, colour_of, draw, square, texture_of, transform

SOURCE, UNDER = 0x60C8_4019, 0xB032_FA80
RED, GREEN, WHITE = 0xFFFF_0000, 0xFF00_FF00, 0xFFFF_FFFF


def channels(argb):
    """Red, green, blue and alpha, from 0 to 1."""
    return np.array([argb >> shift & 255 for shift in (16, 8, 0, 24)]) / 255


def assert_colour(pixels, expected):
    """It must be the nearest that 8 bits can hold."""
    assert channels(colour_of(pixels)) == pytest.approx(np.clip(expected, 0, 1), abs=0.501 / 255)


@pytest.mark.parametrize(
    ("mode", "formula"),
    [
        ("REPLACE", lambda s, d: s),
        ("ALPHA", lambda s, d: s * s[3] + d * (1 - s[3])),
        ("ALPHA_ADD", lambda s, d: s * s[3] + d),
        ("MODULATE", lambda s, d: s * d),
        ("MODULATE_X2", lambda s, d: 2 * s * d),
    ],
)
def test_blending(mode, formula):
    for source, under in np.random.default_rng(0).integers(0, 1 << 32, (50, 2)).tolist():
        pixels = draw(square(source, Blending=getattr(CompositingMode, mode)), colour=under)
        assert_colour(pixels, formula(channels(source), channels(under)))


def test_blending_a_colour_with_itself_keeps_it():
    for alpha in range(256):
        colour = alpha << 24 | 0x01_7FFE
        pixels = draw(square(colour, Blending=CompositingMode.ALPHA), colour=colour)
        assert colour_of(pixels & 0xFF_FFFF) == 0x01_7FFE


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"ColorWriteEnable": False}, 0x6032_FA80),
        ({"AlphaWriteEnable": False}, 0xB0C8_4019),
        ({"AlphaThreshold": float(np.float32(0x60 / 255))}, SOURCE),
        ({"AlphaThreshold": 0x60 / 255 + 0.001}, UNDER),
    ],
)
def test_masks_and_the_alpha_test(settings, expected):
    assert colour_of(draw(square(SOURCE, **settings), colour=UNDER)) == expected


@pytest.mark.parametrize("threshold", [0, 0.5])
@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ({}, {}, GREEN),  # The test is "less or equal".
        ({"z": 1}, {}, RED),
        ({"z": 1}, {"DepthTestEnable": False}, GREEN),
        ({"z": 1, "DepthWriteEnable": False}, {}, GREEN),
        ({"z": 1, "DepthTestEnable": False}, {}, RED),  # Unlike OpenGL, it still writes.
        ({"DepthOffset": (0, -1)}, {}, RED),
        ({"z": -100}, {"z": -101}, RED),  # The far plane itself is in view.
    ],
)
def test_depth(first, second, expected, threshold):
    common = {"AlphaThreshold": threshold}
    squares = square(RED, **first, **common), square(GREEN, **second, **common)
    assert colour_of(draw(*squares)) == expected


def test_a_fragment_that_fails_the_alpha_test_hides_nothing():
    assert colour_of(draw(square(0x10FF_0000, 5, AlphaThreshold=0.5), square(GREEN))) == GREEN


def test_without_a_depth_buffer_the_last_is_on_top():
    assert colour_of(draw(square(RED, 5), square(GREEN), has_depth=False)) == GREEN


def test_a_reversed_depth_range_puts_the_far_in_front():
    graphics, pixels = bound()
    graphics.setDepthRange(1, 0)
    for each in (square(RED, -5), square(GREEN, 5)):
        graphics.render(each, None)
    assert colour_of(pixels) == RED


@pytest.mark.parametrize("function", ["REPLACE", "MODULATE", "DECAL", "BLEND", "ADD"])
@pytest.mark.parametrize(
    ("kind", "data", "texel"),
    [
        ("ALPHA", [90], (None, 90)),
        ("LUMINANCE", [200], ((200,) * 3, None)),
        ("LUMINANCE_ALPHA", [200, 90], ((200,) * 3, 90)),
        ("RGB", [200, 30, 120], ((200, 30, 120), None)),
        ("RGBA", [200, 30, 120, 90], ((200, 30, 120), 90)),
    ],
)
def test_texture_functions(kind, data, texel, function):
    texture = Texture2D(Image2D(getattr(Image2D, kind), 1, 1, bytes(data)))
    texture.setBlending(getattr(Texture2D, f"FUNC_{function}"))
    texture.setBlendColor(UNDER)
    colour, alpha = channels(SOURCE)[:3], channels(SOURCE)[3]
    if texel[0]:
        given, cover = np.array(texel[0]) / 255, (texel[1] or 255) / 255
        colour = {
            "REPLACE": given,
            "MODULATE": colour * given,
            "DECAL": colour * (1 - cover) + given * cover,
            "BLEND": colour * (1 - given) + channels(UNDER)[:3] * given,
            "ADD": colour + given,
        }[function]
    if texel[1] and function != "DECAL":
        alpha = texel[1] / 255 * (1 if function == "REPLACE" else alpha)
    assert_colour(draw(square(SOURCE, Texture=(1, texture))), [*colour, alpha])


def test_the_first_unit_is_clamped_before_the_second_applies():
    both, adding = square(0xFFC0_C0C0), texture_of(0xFF80_8080)
    adding.setBlending(Texture2D.FUNC_ADD)
    both.getAppearance(0).setTexture(0, adding)
    both.getAppearance(0).setTexture(1, texture_of(0xFF40_2010))
    assert colour_of(draw(both)) == 0xFF40_2010


@pytest.mark.parametrize("level", ["BASE_LEVEL", "NEAREST", "LINEAR"])
@pytest.mark.parametrize("within", ["NEAREST", "LINEAR"])
def test_a_texture_at_its_own_size_is_copied(level, within):
    texels = np.random.default_rng(0).integers(0, 1 << 32, (SIZE, SIZE))
    texture = texture_of(texels)
    texture.setFiltering(*(getattr(Texture2D, f"FILTER_{each}") for each in (level, within)))
    assert (draw(square(Texture=(0, texture))) == texels).all()


def test_a_shrunken_texture_uses_the_mean_of_its_texels():
    texture = texture_of(np.indices((128, 128)).sum(0) % 2 * 0xC8 + 0xFF00_0000)
    texture.setFiltering(Texture2D.FILTER_NEAREST, Texture2D.FILTER_NEAREST)
    assert colour_of(draw(square(Texture=(0, texture)))) == 0xFF00_0064


@pytest.mark.parametrize(
    ("mode", "expected"),
    [("REPEAT", [1, 2, 1, 2, 1, 2, 1, 2]), ("CLAMP", [1, 1, 1, 2, 2, 2, 2, 2])],
)
def test_wrapping(mode, expected):
    texture = texture_of([1, 2])
    texture.setWrapping(getattr(Texture2D, f"WRAP_{mode}"), Texture2D.WRAP_CLAMP)
    texture.setScale(4, 1, 1)
    texture.setTranslation(-1, 0, 0)
    assert draw(square(Texture=(0, texture)))[0, ::4].tolist() == expected


def test_a_changed_image_shows_at_once_in_every_level():
    image = Image2D(Image2D.LUMINANCE, 64, 64)
    texture = Texture2D(image)
    texture.setFiltering(Texture2D.FILTER_NEAREST, Texture2D.FILTER_NEAREST)
    textured = square(Texture=(0, texture))
    assert colour_of(draw(textured)) == WHITE
    image.set(0, 0, 64, 64, bytes([0x20] * 64 * 64))
    assert colour_of(draw(textured)) == 0xFF20_2020


@pytest.mark.parametrize(
    ("mode", "clear"), [(Fog.LINEAR, (60 - 30) / (60 - 20)), (Fog.EXPONENTIAL, math.exp(-0.6))]
)
def test_fog(mode, clear):
    fog = Fog()
    fog.setMode(mode), fog.setLinear(20, 60), fog.setDensity(0.02), fog.setColor(UNDER)
    expected = channels(SOURCE) * clear + channels(UNDER) * (1 - clear)
    assert_colour(draw(square(SOURCE, -30, Fog=fog)), [*expected[:3], channels(SOURCE)[3]])


def lit_square(*lights, **settings):
    material = Material()
    for target, colour in zip(
        (1024, 2048, 4096, 8192), (UNDER, SOURCE, 0x10_0000, 0x40), strict=True
    ):
        material.setColor(target, colour)
    material.setShininess(8)
    graphics, pixels = bound()
    for light in lights:
        graphics.addLight(light, transform(*light.composite()))
    graphics.render(square(Material=material, **settings), None)
    return pixels


def test_the_lighting_equation():
    ambient, sun, dark = Light(), Light(), Light()
    ambient.setMode(Light.AMBIENT), ambient.setIntensity(0.25)
    sun.setOrientation(60, 0, 1, 0), sun.setIntensity(1.5)
    dark.setScope(0)
    reflected = channels(SOURCE) * 0.5 + channels(0x40) * math.cos(math.radians(30)) ** 8
    expected = channels(0x10_0000) + 0.25 * channels(UNDER) + 1.5 * reflected
    assert_colour(lit_square(ambient, dark, sun), [*expected[:3], channels(SOURCE)[3]])


def test_only_two_sided_lighting_reverses_the_normals_of_back_faces():
    back = {"Winding": PolygonMode.WINDING_CW}
    assert colour_of(lit_square(Light(), **back)) == colour_of(lit_square(Light())) == 0x60D8_4059
    assert colour_of(lit_square(Light(), **back, TwoSidedLightingEnable=True)) == 0x6010_0000


def test_only_the_first_eight_lights_shine():
    dim = Light()
    dim.setMode(Light.AMBIENT), dim.setIntensity(1 / 128)
    assert colour_of(lit_square(*[dim] * 20)) & 255 == 8


def test_powers_are_accurate():
    power = numba.njit(lambda base, exponent: maths.power(base, exponent))
    for base in (1e-300, 1e-9, 0.01, 0.5, 0.7071, 0.7072, 0.99, 1.0):
        for exponent in (0.0, 0.3, 1.0, 17.5, 128.0):
            assert power(base, exponent) == pytest.approx(base**exponent, abs=1e-6)
    assert (power(0.0, 0.0), power(0.0, 2.0), power(math.nan, 2.0)) == (1, 0, 0)
