import pytest

from midp.m3g.appearance import CompositingMode, Fog, Material, PolygonMode
from midp.m3g.background import Background
from midp.m3g.image import Image2D
from midp.m3g.texture import Texture2D
from tests.m3g.loader.loading import argb, only


def one_hot(length):
    return [[at == hot for at in range(length)] for hot in range(length)]


@pytest.mark.parametrize("layer", [-63, 63])
def test_appearance(file, layer):
    file.appearance(
        layer,
        file.compositing_mode(user_id=1),
        file.fog(0, Fog.LINEAR, (0, 1), user_id=2),
        file.polygon_mode(user_id=3),
        file.material(user_id=4),
        [file.texture(file.image(Image2D.RGB, 1, 1), user_id=at) for at in (5, 6)],
    )
    made = only(file)
    parts = [made.getCompositingMode(), made.getFog(), made.getPolygonMode(), made.getMaterial()]
    parts += map(made.getTexture, (0, 1))
    assert (made.getLayer(), [part.getUserID() for part in parts]) == (layer, [1, 2, 3, 4, 5, 6])


def test_null_textures_may_be_in_any_unit(file):
    file.appearance(textures=[0, file.texture(file.image(Image2D.RGB, 1, 1)), 0, 0])
    made = only(file)
    assert made.getTexture(0) is None and made.getTexture(1)


@pytest.mark.parametrize("flags", one_hot(2))
def test_background(file, flags):
    modes = Background.REPEAT, Background.BORDER
    file.background(0x1122_3344, file.image(Image2D.RGB, 5, 7), modes, (-1, -2, 3, 4), *flags)
    made = only(file)
    assert (made.getColor(), made.getImage().getWidth()) == (0x1122_3344, 5)
    assert (made.getImageModeX(), made.getImageModeY()) == modes
    crop = made.getCropX(), made.getCropY(), made.getCropWidth(), made.getCropHeight()
    assert crop == (-1, -2, 3, 4)
    assert [made.isDepthClearEnabled(), made.isColorClearEnabled()] == flags


@pytest.mark.parametrize("flags", one_hot(4))
def test_compositing_mode(file, flags):
    file.compositing_mode(CompositingMode.ALPHA_ADD, 102, (1.5, -2.5), *flags)
    made = only(file)
    assert made.getBlending() == CompositingMode.ALPHA_ADD
    assert made.getAlphaThreshold() == pytest.approx(0.4)
    assert (made.getDepthOffsetFactor(), made.getDepthOffsetUnits()) == (1.5, -2.5)
    depth = [made.isDepthTestEnabled(), made.isDepthWriteEnabled()]
    assert [*depth, made.isColorWriteEnabled(), made.isAlphaWriteEnabled()] == flags


@pytest.mark.parametrize(
    ("mode", "values", "expected"),
    [(Fog.EXPONENTIAL, [0.25], (0.25, 0, 1)), (Fog.LINEAR, [2, 30], (1, 2, 30))],
)
def test_fog(file, mode, values, expected):
    file.fog(0x12_3456, mode, values)
    made = only(file)
    assert (made.getColor(), made.getMode()) == (0x12_3456, mode)
    assert (made.getDensity(), made.getNearDistance(), made.getFarDistance()) == expected


@pytest.mark.parametrize("flags", one_hot(3))
def test_polygon_mode(file, flags):
    modes = PolygonMode.CULL_NONE, PolygonMode.SHADE_FLAT, PolygonMode.WINDING_CW
    file.polygon_mode(*modes, *flags)
    made = only(file)
    assert (made.getCulling(), made.getShading(), made.getWinding()) == modes
    lighting = [made.isTwoSidedLightingEnabled(), made.isLocalCameraLightingEnabled()]
    assert [*lighting, made.isPerspectiveCorrectionEnabled()] == flags


def test_material(file):
    colours = [0x01_0203, 0x0405_0607, 0x08_090A, 0x0B_0C0D]
    file.material(*colours, 17.5, True)
    made = only(file)
    targets = Material.AMBIENT, Material.DIFFUSE, Material.EMISSIVE, Material.SPECULAR
    assert [made.getColor(target) for target in targets] == colours
    assert (made.getShininess(), made.isVertexColorTrackingEnabled()) == (17.5, True)


def test_texture(file):
    wrapping = Texture2D.WRAP_CLAMP, Texture2D.WRAP_REPEAT
    filters = Texture2D.FILTER_NEAREST, Texture2D.FILTER_LINEAR
    file.texture(file.image(Image2D.RGB, 4, 2), 0x12_3456, Texture2D.FUNC_ADD, wrapping, *filters)
    made = only(file)
    assert (made.getImage().getWidth(), made.getBlendColor()) == (4, 0x12_3456)
    assert made.getBlending() == Texture2D.FUNC_ADD
    assert (made.getWrappingS(), made.getWrappingT()) == wrapping
    assert (made.getLevelFilter(), made.getImageFilter()) == filters


@pytest.mark.parametrize(
    ("format", "data", "expected"),
    [
        (Image2D.ALPHA, "11 22", [0x11FF_FFFF, 0x22FF_FFFF]),
        (Image2D.LUMINANCE, "11 22", [0xFF11_1111, 0xFF22_2222]),
        (Image2D.LUMINANCE_ALPHA, "1122 3344", [0x2211_1111, 0x4433_3333]),
        (Image2D.RGB, "112233 445566", [0xFF11_2233, 0xFF44_5566]),
        (Image2D.RGBA, "11223344 55667788", [0x4411_2233, 0x8855_6677]),
    ],
)
@pytest.mark.parametrize("has_palette", [False, True])
def test_image(file, format, data, expected, has_palette):
    if has_palette:
        file.image(format, 1, 2, b"\1\0", bytes.fromhex(data))
    else:
        file.image(format, 1, 2, bytes.fromhex(data))
    made = only(file)
    assert (made.getFormat(), made.getWidth(), made.getHeight()) == (format, 1, 2)
    assert not made.isMutable()
    assert argb(made) == (expected[::-1] if has_palette else expected)


def test_a_mutable_image_is_white(file):
    file.image(Image2D.RGBA, 2, 1)
    made = only(file)
    assert made.isMutable() and argb(made) == [0xFFFF_FFFF] * 2


def test_an_image_may_have_spare_pixels_as_in_the_api(file):
    file.image(Image2D.LUMINANCE, 1, 1, b"\x11\x22\x33\x44")
    assert argb(only(file)) == [0xFF11_1111]
