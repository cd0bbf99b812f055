"""The constants, defaults, plain setters and refused arguments of every class, by its javadoc."""

import math
import pickle
from functools import partial

import pytest

from midp.errors import IllegalArgumentException, IndexOutOfBoundsException
from midp.m3g.appearance import Appearance, CompositingMode, Fog, Material, PolygonMode
from midp.m3g.background import Background
from midp.m3g.camera import Camera
from midp.m3g.group import Group, World
from midp.m3g.image import Image2D
from midp.m3g.light import Light
from midp.m3g.node import Node
from midp.m3g.sprite import Sprite3D
from midp.m3g.texture import Texture2D
from midp.m3g.vertices import VertexBuffer

IMAGE = Image2D(Image2D.RGB, 4, 2)
TEXTURE, SPRITE = partial(Texture2D, IMAGE), partial(Sprite3D, True, IMAGE, None)

# Each row's constants count up from its number.
CONSTANTS = [
    (Background, 32, "BORDER REPEAT"),
    (Camera, 48, "GENERIC PARALLEL PERSPECTIVE"),
    (CompositingMode, 64, "ALPHA ALPHA_ADD MODULATE MODULATE_X2 REPLACE"),
    (Fog, 80, "EXPONENTIAL LINEAR"),
    (Image2D, 96, "ALPHA LUMINANCE LUMINANCE_ALPHA RGB RGBA"),
    (Light, 128, "AMBIENT DIRECTIONAL OMNI SPOT"),
    (Node, 144, "NONE ORIGIN X_AXIS Y_AXIS Z_AXIS"),
    (PolygonMode, 160, "CULL_BACK CULL_FRONT CULL_NONE"),
    (PolygonMode, 164, "SHADE_FLAT SHADE_SMOOTH"),
    (PolygonMode, 168, "WINDING_CCW WINDING_CW"),
    (Texture2D, 208, "FILTER_BASE_LEVEL FILTER_LINEAR FILTER_NEAREST"),
    (Texture2D, 224, "FUNC_ADD FUNC_BLEND FUNC_DECAL FUNC_MODULATE FUNC_REPLACE"),
    (Texture2D, 240, "WRAP_CLAMP WRAP_REPEAT"),
    (Material, 1024, "AMBIENT"),
    (Material, 2048, "DIFFUSE"),
    (Material, 4096, "EMISSIVE"),
    (Material, 8192, "SPECULAR"),
]

# The class, the property, its default, values that it takes, and values that it refuses.
PROPERTIES = [
    (Appearance, "Layer", 0, [-63, 63], []),
    (Appearance, "CompositingMode", None, [CompositingMode(), None], []),
    (Appearance, "Fog", None, [Fog(), None], []),
    (Appearance, "Material", None, [Material(), None], []),
    (Appearance, "PolygonMode", None, [PolygonMode(), None], []),
    (Background, "Color", 0, [-1, 0x1234_5678], []),
    (Background, "Image", None, [IMAGE, None], [Image2D(each, 1, 1) for each in (96, 97, 98)]),
    (CompositingMode, "AlphaThreshold", 0, [1, 0], [-0.01, 1.01]),
    (CompositingMode, "Blending", 68, range(64, 69), [63, 69]),
    (Fog, "Color", 0, [0x12_3456], []),
    (Fog, "Density", 1, [0, 1e30], [-0.01]),
    (Fog, "Mode", 81, [80, 81], [79, 82]),
    (Group, "AlphaFactor", 1, [0, 1], [-0.01, 1.01, math.nan]),
    (Group, "Scope", -1, [0, -(2**31)], []),
    (Group, "UserID", 0, [-5], []),
    (Group, "UserObject", None, ["anything", None], []),
    (Light, "Color", 0xFF_FFFF, [0x12_3456], []),
    (Light, "Intensity", 1, [0, -7], []),
    (Light, "Mode", 129, range(128, 132), [127, 132]),
    (Light, "SpotAngle", 45, [0, 90], [-0.01, 90.01]),
    (Light, "SpotExponent", 0, [128, 0], [-0.01, 128.01]),
    (Material, "Shininess", 0, [128, 0], [-0.01, 128.01]),
    (PolygonMode, "Culling", 160, [161, 162, 160], [159, 163]),
    (PolygonMode, "Shading", 165, [164, 165], [163, 166]),
    (PolygonMode, "Winding", 168, [169, 168], [167, 170]),
    (SPRITE, "Appearance", None, [Appearance(), None], []),
    (SPRITE, "Image", IMAGE, [Image2D(96, 3, 5)], []),
    (TEXTURE, "BlendColor", 0, [0x12_3456], []),
    (TEXTURE, "Blending", 227, range(224, 229), [223, 229]),
    (TEXTURE, "Image", IMAGE, [Image2D(96, 1, 1024)], [Image2D(96, 3, 4), Image2D(96, 1, 2048)]),
    (VertexBuffer, "DefaultColor", -1, [0x1234_5678], []),
    (World, "ActiveCamera", None, [Camera()], []),
    (World, "Background", None, [Background(), None], []),
]

FLAGS = [
    (Background, {"ColorClear": True, "DepthClear": True}),
    (CompositingMode, dict.fromkeys(["AlphaWrite", "ColorWrite", "DepthWrite", "DepthTest"], True)),
    (Group, {"Rendering": True, "Picking": True}),
    (Material, {"VertexColorTracking": False}),
    (PolygonMode, dict.fromkeys(["TwoSidedLighting", "LocalCameraLighting"], False)),
    (PolygonMode, {"PerspectiveCorrection": False}),
]

CROP = "CropX CropY CropWidth CropHeight"
ATTENUATION = "ConstantAttenuation LinearAttenuation QuadraticAttenuation"
# As PROPERTIES, for a setter with a getter for each of its arguments.
COMPOUND = [
    (
        Background,
        "Crop",
        CROP,
        (0, 0, 0, 0),
        (-1, -2, 0, 2**31 - 1),
        [(0, 0, -1, 0), (0, 0, 0, -1)],
    ),
    (Background, "ImageMode", "ImageModeX ImageModeY", (32, 32), (33, 32), [(31, 32), (33, 34)]),
    (CompositingMode, "DepthOffset", "DepthOffsetFactor DepthOffsetUnits", (0, 0), (-1, 2), []),
    (Fog, "Linear", "NearDistance FarDistance", (0, 1), (5, -5), []),
    (Light, "Attenuation", ATTENUATION, (1, 0, 0), (0, 2, 3), [(0, 0, 0), (-1, 1, 1)]),
    (Light, "Attenuation", ATTENUATION, (1, 0, 0), (0, 0, 3), [(1, -1, 1), (1, 1, -1)]),
    (SPRITE, "Crop", CROP, (0, 0, 4, 2), (-1, 9, -1024, 0), [(0, 0, 1025, 1), (0, 0, 1, -1025)]),
    (TEXTURE, "Filtering", "LevelFilter ImageFilter", (208, 210), (210, 209), [(209, 208)]),
    (TEXTURE, "Filtering", "LevelFilter ImageFilter", (208, 210), (208, 209), [(211, 209)]),
    (TEXTURE, "Wrapping", "WrappingS WrappingT", (241, 241), (240, 241), [(239, 240), (240, 242)]),
]


@pytest.mark.parametrize(("owner", "first", "names"), CONSTANTS)
def test_constants(owner, first, names):
    for value, name in enumerate(names.split(), first):
        assert getattr(owner, name) == value


@pytest.mark.parametrize(("make", "name", "default", "taken", "refused"), PROPERTIES)
def test_a_property(make, name, default, taken, refused):
    made = make()
    get, put = getattr(made, "get" + name), getattr(made, "set" + name)
    for value in refused:
        with pytest.raises(IllegalArgumentException):
            put(value)
    assert get() == default
    for value in taken:
        put(value)
        assert get() == getattr(made.duplicate(), "get" + name)() == value


@pytest.mark.parametrize(("make", "defaults"), FLAGS)
def test_each_flag_is_set_by_itself(make, defaults):
    for name, default in defaults.items():
        getattr(made := make(), f"set{name}Enable")(int(not default))
        found = {each: getattr(made, f"is{each}Enabled")() for each in defaults}
        assert found == defaults | {name: not default}


@pytest.mark.parametrize(("make", "name", "getters", "default", "taken", "refused"), COMPOUND)
def test_a_compound_property(make, name, getters, default, taken, refused):
    def read(source):
        return tuple(getattr(source, "get" + each)() for each in getters.split())

    put = getattr(made := make(), "set" + name)
    for values in refused:
        with pytest.raises(IllegalArgumentException):
            put(*values)
    assert read(made) == default
    put(*taken)
    assert read(made) == read(pickle.loads(pickle.dumps(made))) == taken


@pytest.mark.parametrize(
    ("make", "name"), [(Fog, "Color"), (Light, "Color"), (TEXTURE, "BlendColor")]
)
def test_a_colour_without_alpha_drops_it(make, name):
    getattr(made := make(), "set" + name)(-2)
    assert getattr(made, "get" + name)() == 0xFF_FFFE


def test_a_materials_colours():
    material, targets = Material(), (1024, 2048, 4096, 8192)
    assert list(map(material.getColor, targets)) == [0x33_3333, 0xFFCC_CCCC - 2**32, 0, 0]
    material.setColor(1024 | 2048 | 8192, -2)
    material.setColor(4096, 0x1234_5678)
    assert list(map(material.getColor, targets)) == [0xFF_FFFE, -2, 0x34_5678, 0xFF_FFFE]
    for target in (0, -1, 1024 | 512, 16384):
        with pytest.raises(IllegalArgumentException):
            material.setColor(target, 0)
    with pytest.raises(IllegalArgumentException):
        material.getColor(1024 | 2048)


def test_an_appearances_texture_units_and_layers():
    appearance, texture = Appearance(), TEXTURE()
    twin = appearance.duplicate()
    appearance.setTexture(1, texture)
    assert [each.getTexture(1) for each in (appearance, twin)] == [texture, None]
    assert appearance.getTexture(0) is None
    for method, *arguments in [
        *[(appearance.setLayer, layer) for layer in (-64, 64)],
        *[(appearance.getTexture, unit) for unit in (-1, 2)],
        *[(appearance.setTexture, unit, None) for unit in (-1, 2)],
    ]:
        with pytest.raises(IndexOutOfBoundsException):
            method(*arguments)


@pytest.mark.parametrize(("make", "width"), [(Background, 2000), (SPRITE, 1024)])
def test_a_new_image_resets_the_crop(make, width):
    (made := make()).setCrop(1, 1, 1, 1)
    made.setImage(Image2D(Image2D.RGBA, 2000, 3))
    assert made.crop == (0, 0, width, 3)
