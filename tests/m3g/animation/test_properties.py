"""Every property that AnimationTrack's javadoc lists, with its clamping and rounding."""

import math
import random

import pytest

from midp.errors import IllegalArgumentException
from midp.m3g.animation import AnimationController, animate
from midp.m3g.animation import AnimationTrack as Track
from midp.m3g.animation import KeyframeSequence as Sequence
from midp.m3g.appearance import Appearance, CompositingMode, Fog, Material, PolygonMode
from midp.m3g.background import Background
from midp.m3g.camera import Camera
from midp.m3g.group import Group, World
from midp.m3g.image import Image2D
from midp.m3g.light import Light
from midp.m3g.morphing import MorphingMesh
from midp.m3g.sprite import Sprite3D
from midp.m3g.texture import Texture2D
from midp.m3g.transform import Transform
from midp.m3g.vertices import TriangleStripArray, VertexArray, VertexBuffer
from tests.m3g.animation.building import (
    MAX_FLOAT,
    MAX_INT,
    ODD_FLOATS,
    TINIEST_FLOAT,
    attach,
    floats,
    hold,
    sequence_of,
)


def image():
    return Image2D(Image2D.RGB, 8, 4)


def texture():
    return Texture2D(image())


def sprite():
    return Sprite3D(False, image(), None)


def morphing_mesh():
    return MorphingMesh(VertexBuffer(), [VertexBuffer()] * 3, TriangleStripArray(0, [3]), None)


def perspective():
    (camera := Camera()).setPerspective(60, 2, 1, 10)
    return camera


def parallel():
    (camera := Camera()).setParallel(60, 2, 1, 10)
    return camera


def animated(target, property, value):
    hold(target, property, value)
    animate(target, 0)
    return target


TRANSFORMABLE = "ORIENTATION SCALE TRANSLATION"
NODE = f"{TRANSFORMABLE} ALPHA PICKABILITY VISIBILITY"
CAMERA = f"{NODE} FAR_DISTANCE FIELD_OF_VIEW NEAR_DISTANCE"
PROPERTIES = {
    World: NODE,
    perspective: CAMERA,
    parallel: CAMERA,
    Light: f"{NODE} COLOR INTENSITY SPOT_ANGLE SPOT_EXPONENT",
    sprite: f"{NODE} CROP",
    morphing_mesh: f"{NODE} MORPH_WEIGHTS",
    texture: f"{TRANSFORMABLE} COLOR",
    Background: "ALPHA COLOR CROP",
    Fog: "COLOR DENSITY FAR_DISTANCE NEAR_DISTANCE",
    Material: "ALPHA AMBIENT_COLOR DIFFUSE_COLOR EMISSIVE_COLOR SPECULAR_COLOR SHININESS",
    VertexBuffer: "ALPHA COLOR",
    **dict.fromkeys((Appearance, CompositingMode, PolygonMode, AnimationController, image), ""),
    lambda: VertexArray(1, 2, 1): "",
}


def size_of(name):
    if name in ("CROP", "ORIENTATION", "MORPH_WEIGHTS"):
        return 4
    return 3 if name.endswith(("COLOR", "TRANSLATION", "SCALE")) else 1


@pytest.mark.parametrize("make", PROPERTIES)
def test_which_properties_each_class_has(make):
    for name in filter(str.isupper, dir(Track)):
        if name in PROPERTIES[make].split():
            animated(make(), getattr(Track, name), [1] * size_of(name))
        else:
            with pytest.raises(IllegalArgumentException, match=f"has no {name}"):
                hold(make(), getattr(Track, name), [1] * size_of(name))


@pytest.mark.parametrize(
    ("make", "property", "getter", "low", "high"),
    [
        (Group, Track.ALPHA, "getAlphaFactor", 0, 1),
        (Fog, Track.DENSITY, "getDensity", 0, MAX_FLOAT),
        (Fog, Track.NEAR_DISTANCE, "getNearDistance", -MAX_FLOAT, MAX_FLOAT),
        (Fog, Track.FAR_DISTANCE, "getFarDistance", -MAX_FLOAT, MAX_FLOAT),
        (Light, Track.INTENSITY, "getIntensity", -MAX_FLOAT, MAX_FLOAT),
        (Light, Track.SPOT_ANGLE, "getSpotAngle", 0, 90),
        (Light, Track.SPOT_EXPONENT, "getSpotExponent", 0, 128),
        (Material, Track.SHININESS, "getShininess", 0, 128),
    ],
)
def test_numbers_are_clamped(make, property, getter, low, high):
    for value, expected in ((0.25, 0.25), (-math.inf, low), (math.inf, high), (math.nan, 0)):
        assert getattr(animated(make(), property, value), getter)() == expected


@pytest.mark.parametrize(("value", "expected"), [(0.5, True), (0.499, False), (math.nan, False)])
def test_flags_are_true_from_a_half(value, expected):
    shown, picked = (animated(Group(), p, value) for p in (Track.VISIBILITY, Track.PICKABILITY))
    assert (shown.isRenderingEnabled(), shown.isPickingEnabled()) == (expected, True)
    assert (picked.isRenderingEnabled(), picked.isPickingEnabled()) == (True, expected)


@pytest.mark.parametrize(
    ("make", "property", "read"),
    [
        (Light, Track.COLOR, Light.getColor),
        (Fog, Track.COLOR, Fog.getColor),
        (texture, Track.COLOR, Texture2D.getBlendColor),
        (Material, Track.AMBIENT_COLOR, lambda material: material.getColor(Material.AMBIENT)),
        (Material, Track.EMISSIVE_COLOR, lambda material: material.getColor(Material.EMISSIVE)),
        (Material, Track.SPECULAR_COLOR, lambda material: material.getColor(Material.SPECULAR)),
    ],
)
def test_colours_are_clamped_and_rounded(make, property, read):
    assert read(animated(make(), property, [7, 0.5, -1])) == 0xFF_8000


@pytest.mark.parametrize(
    ("make", "property", "read"),
    [
        (Background, Track.COLOR, Background.getColor),
        (VertexBuffer, Track.COLOR, VertexBuffer.getDefaultColor),
        (Material, Track.DIFFUSE_COLOR, lambda material: material.getColor(Material.DIFFUSE)),
    ],
)
def test_alpha_and_colour_leave_each_other_alone(make, property, read):
    expected = 0xBF00_33FF - 2**32  # Java's ints are signed.
    assert read(animated(animated(make(), Track.ALPHA, 0.75), property, [0, 0.2, 1])) == expected
    assert read(animated(animated(make(), property, [0, 0.2, 1]), Track.ALPHA, 0.75)) == expected


@pytest.mark.parametrize(
    ("make", "value", "crop"),
    [
        (sprite, [1.5, -2.6], (2, -3, 8, 4)),
        (sprite, [0, 0, -5000, 5000], (0, 0, -1024, 1024)),
        (Background, [1e20, -1e20, -3, 5000.4], (MAX_INT, -MAX_INT - 1, 0, 5000)),
    ],
)
def test_crops(make, value, crop):
    assert animated(make(), Track.CROP, value).crop == crop


@pytest.mark.parametrize(
    ("make", "property", "value", "parameters"),
    [
        (perspective, Track.FIELD_OF_VIEW, 180, [180 - 2**-16, 2, 1, 10]),
        (perspective, Track.FIELD_OF_VIEW, 0, [TINIEST_FLOAT, 2, 1, 10]),
        (perspective, Track.NEAR_DISTANCE, -4, [60, 2, TINIEST_FLOAT, 10]),
        (perspective, Track.FAR_DISTANCE, 0, [60, 2, 1, TINIEST_FLOAT]),
        (perspective, Track.FAR_DISTANCE, 1, [60, 2, 1, 1]),
        (parallel, Track.FIELD_OF_VIEW, 500, [500, 2, 1, 10]),
        (parallel, Track.FIELD_OF_VIEW, -1, [TINIEST_FLOAT, 2, 1, 10]),
        (parallel, Track.NEAR_DISTANCE, -4, [60, 2, -4, 10]),
        (parallel, Track.FAR_DISTANCE, -4, [60, 2, 1, -4]),
    ],
)
def test_camera_parameters(make, property, value, parameters):
    assert floats(animated(make(), property, value).getProjection, 4) == parameters


def test_the_projection_follows_unless_it_is_generic():
    camera, out = animated(perspective(), Track.FIELD_OF_VIEW, 90), Transform()
    assert (camera.getProjection(out), out.matrix[5]) == (Camera.PERSPECTIVE, pytest.approx(1))
    camera = animated(Camera(), Track.FIELD_OF_VIEW, 90)
    assert (camera.getProjection(out), out.matrix) == (Camera.GENERIC, Transform().matrix)


@pytest.mark.parametrize("make", [Group, texture])
def test_transformations(make):
    assert floats(animated(make(), Track.SCALE, 2).getScale, 3) == [2, 2, 2]
    target = make()
    target.composite()
    hold(target, Track.SCALE, [2, 3, 4])
    hold(target, Track.TRANSLATION, [5, 6, 7])
    animated(target, Track.ORIENTATION, [0, 0, 9, 9])
    assert target.composite()[:12] == pytest.approx([0, -3, 0, 5, 2, 0, 0, 6, 0, 0, 4, 7])


@pytest.mark.parametrize(("value", "weights"), [([1, -2], [1, -2, 0]), ([1, 2, 3, 4], [1, 2, 3])])
def test_morph_weights_need_not_match_in_number(value, weights):
    (mesh := morphing_mesh()).setWeights([9, 9, 9])
    assert floats(animated(mesh, Track.MORPH_WEIGHTS, value).getWeights, 3) == weights


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("make", [make for make, names in PROPERTIES.items() if names])
def test_no_value_or_time_raises(make):
    choose = random.Random(2)
    times = [0, 1, 1000, MAX_INT - 1, MAX_INT]
    world_times = [*times, -1, 500, -MAX_INT - 1]

    def number():
        return choose.choice(ODD_FLOATS) if choose.random() < 0.3 else choose.uniform(-2, 2)

    for name in PROPERTIES[make].split() * 15:
        target, size = make(), size_of(name)
        for _ in range(choose.randint(1, 2)):
            kind = choose.choice(range(176, 181) if size == 4 else (176, 178, 180))
            moments = sorted(choose.choices(times, k=choose.randint(1, 5)))
            keyframes = [(time, [number() for _ in range(size)]) for time in moments]
            sequence = sequence_of(kind, keyframes, MAX_INT, loop=choose.random() < 0.5)
            controller = attach(target, getattr(Track, name), sequence)
            controller.setPosition(number(), choose.choice(world_times))
            controller.setSpeed(number(), choose.choice(world_times))
            controller.setWeight(abs(number()))
        for time in world_times:
            validity = animate(target, time)
            assert isinstance(validity, int) and 0 <= validity <= MAX_INT


@pytest.mark.parametrize("interpolation", [Sequence.SLERP, Sequence.SQUAD])
def test_quaternions_that_were_never_set(interpolation):
    sequence, group = Sequence(4, 4, interpolation), Group()
    sequence.setKeyframe(3, 100, [1, 0, 0, 0])
    sequence.setDuration(100)
    attach(group, Track.ORIENTATION, sequence)
    for time in (-1, 0, 50):
        animate(group, time)
        assert all(map(math.isfinite, group.composite()))
