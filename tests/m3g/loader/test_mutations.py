"""Seeded damage to a file that has every kind of object.

A load may only give objects, IOException or OutOfMemoryError. Whatever it gives is then animated,
aligned, picked and rendered, which may raise only what the javadoc lists. Checksums are kept right,
so that the damage reaches the parser. Set MIDP_MUTATIONS for a longer run.
"""

import math
import os
import struct
import zlib
from collections import Counter
from contextlib import contextmanager
from random import Random

import pytest

from midp.errors import ArithmeticException, IllegalStateException, IOException, OutOfMemoryError
from midp.lcdui import Image
from midp.m3g.alignment import align
from midp.m3g.animation import AnimationTrack as Track
from midp.m3g.animation import KeyframeSequence as Sequence
from midp.m3g.animation import animate
from midp.m3g.appearance import CompositingMode, Fog, PolygonMode
from midp.m3g.camera import Camera
from midp.m3g.graphics3d import Graphics3D
from midp.m3g.group import Group, World
from midp.m3g.image import Image2D
from midp.m3g.light import Light
from midp.m3g.mesh import Mesh
from midp.m3g.node import Node
from midp.m3g.picking import RayIntersection, pick
from midp.m3g.sprite import Sprite3D
from midp.m3g.texture import Texture2D
from midp.m3g.work import Work
from tests.m3g.loader.loading import image_file, load
from tools.m3g_writer import IDENTIFIER, M3GWriter

pytestmark = [pytest.mark.filterwarnings("error"), pytest.mark.usefixtures("small_heap")]

TRIALS = int(os.environ.get("MIDP_MUTATIONS", 150))
COLOURS = [(0, 99, 255), (255, 0, 0), (9, 9, 9), (0, 255, 0)]
IMAGES = {
    "/a.png": image_file("P", [0, 1, 1, 0], palette=[1, 2, 3, 4, 5, 6], transparency=0),
    "/b.png": image_file("RGB", COLOURS),
    "/c.jpg": image_file("RGB", COLOURS, "JPEG"),
    "/d.gif": image_file("RGB", COLOURS, "GIF"),
    "/e.bmp": image_file("RGB", COLOURS, "BMP"),
}
INTEGERS = [0, 1, 2, 3, 127, 128, 255, 256, 1024, 32767, 65534, 65535, 65536, 2**31 - 1, 2**31, -1]
FLOATS = [0, -0.0, 1, -1, 1e-45, 1e-20, 179.99999, 1e9, -1e20, 3.4e38, -3.4e38, math.inf, math.nan]


def animated(file, target, values, interpolation=Sequence.LINEAR, **encoding):
    frames = [(100 * at, value) for at, value in enumerate(values)]
    sequence = file.keyframes(frames, 400, interpolation, Sequence.LOOP, **encoding)
    return [file.track(sequence, file.controller(interval=(0, 9999)), target)]


def appearance(file):
    outside = file.external("a.png")
    inside = file.image(Image2D.RGBA, 2, 2, bytes([0, 1, 1, 0]), bytes(range(200, 208)))
    sliding = animated(file, Track.TRANSLATION, [(0, 0, 0), (1, 2, 0)])
    filters = {"level_filter": Texture2D.FILTER_LINEAR, "image_filter": Texture2D.FILTER_LINEAR}
    textures = (
        file.texture(outside, tracks=sliding),
        file.texture(inside, scale=(9, 9, 1), **filters),
    )
    return file.appearance(
        1,
        file.compositing_mode(CompositingMode.ALPHA, 9, (1, 1)),
        file.fog(0x80_8080, Fog.EXPONENTIAL, [0.1]),
        file.polygon_mode(PolygonMode.CULL_NONE, two_sided=True, local_camera=True),
        file.material(specular=0xFF_FFFF, shininess=9, parameters=[(1, b"abc")]),
        textures,
    )


def meshes(file, look):
    corners = [(-99, -99, 0), (99, -99, 9), (-99, 99, 0), (99, 99, -9)]
    positions, normals = file.vertex_array(corners, 2, 1), file.vertex_array([(0, 9, 99)] * 4, 1)
    tex_coords = [(file.vertex_array([row[:2] for row in corners], 1), 0.01, (0, 0, 0))] * 2
    buffer = file.vertex_buffer(positions, 0.01, (0, 0, 0), normals, normals, tex_coords)
    submeshes = [(file.strips(0, [4], 4), look), (file.strips([3, 1, 0, 0, 2, 3], [3, 3]), look)]
    turns = [(0, 0, 0, 1), (0, 0.6, 0, 0.8), (0.6, 0, 0, 0.8)]
    turning = animated(file, Track.ORIENTATION, turns, Sequence.SQUAD)
    bone = file.group(translation=(0, 1, 0), tracks=turning)
    skeleton = file.group([bone], orientation=(10, 0, 0, 1))
    target = file.vertex_buffer(file.vertex_array(corners[::-1]))
    morphing = animated(file, Track.MORPH_WEIGHTS, [[0], [99]], encoding=1, bias=[0], scale=[1])
    shear = (1, 0.5, 0, 1, 0, 1, 0, 0, 0, 0, 1, -1, 0, 0, 0, 1)
    return [
        file.mesh(buffer, submeshes, matrix=shear, alignment=(Node.ORIGIN, Node.Y_AXIS, bone, 0)),
        file.morphing_mesh(buffer, submeshes, [(target, 0.25)], tracks=morphing),
        file.skinned_mesh(buffer, submeshes, skeleton, [(bone, 0, 4, 2), (skeleton, 1, 2, 1)]),
    ]


def scene():
    file = M3GWriter()
    nodes = meshes(file, appearance(file))
    picture = file.image(Image2D.RGB, 3, 2, bytes(range(18)))
    cropping = animated(file, Track.CROP, [(0, 0, 2, 2), (1, 0, -3, 2)], Sequence.SPLINE)
    foggy = file.appearance(fog=file.fog(0, Fog.LINEAR, (1, 9)))
    nodes.append(file.sprite(picture, foggy, (0, 0, 3, 2), translation=(1, 1, 1), tracks=cropping))
    nodes.append(file.sprite(file.image(Image2D.ALPHA, 4, 4), foggy, (0, 0, 4, 4), False))
    nodes.append(file.light(Light.SPOT, attenuation=(1, 0.1, 0), translation=(0, 0, 3)))
    zoom = animated(file, Track.FIELD_OF_VIEW, [[0], [9999]], encoding=2, bias=[50], scale=[40])
    camera = file.camera(translation=(0, 0, 4), tracks=zoom)
    background = file.background(0, picture, (33, 32), (0, 0, 5, 5))
    file.world([file.group(nodes, alpha=200), camera], camera, background)
    return file.objects


def written(objects, compressed=False):
    file = M3GWriter(compressed)
    file.objects = objects
    return bytes(file)


def overwritten(data, new, random):
    at = random.randint(0, max(len(data) - len(new), 0))
    return data[:at] + new + data[at + len(new) :]


def flip(data, random):
    at = random.randrange(len(data) or 1)
    changed = [byte ^ 1 << random.randrange(8) for byte in data[at : at + 1]]
    return data[:at] + bytes(changed) + data[at + 1 :]


def truncate(data, random):
    return data[: random.randint(0, len(data))]


def splice(data, random):
    start, at = random.randint(0, len(data)), random.randint(0, len(data))
    piece = data[start : start + random.randint(1, 16)]
    return data[:at] + piece + data[at + random.choice([0, len(piece), len(piece), 4]) :]


def extreme_integer(data, random):
    value = random.choice([*INTEGERS, random.randrange(64)]) % 2**32
    return overwritten(data, struct.pack("<I", value)[: random.choice([1, 2, 4, 4])], random)


def extreme_float(data, random):
    """It replaces what looks like a float, since in any other place it is only noise."""
    values = [(at, *struct.unpack_from("<f", data, at)) for at in range(min(len(data), 999) - 3)]
    at = random.choice([at for at, value in values if 1e-3 < abs(value) < 1e4] or [0])
    at += random.choice([0, 0, 0, 4])  # Its neighbour may be a zero.
    return data[:at] + struct.pack("<f", random.choice(FLOATS)) + data[at + 4 :]


MUTATIONS = [flip, truncate, splice, extreme_integer, extreme_float]


def with_damaged_objects(objects, mutate, random):
    """The lengths of the objects are kept right too."""
    objects = objects.copy()
    for _ in range(random.choice([1, 1, 2, 3])):
        object_type, data = objects[at := random.randrange(len(objects))]
        objects[at] = object_type, mutate(data, random)
    return written(objects)


def with_right_checksums(damaged):
    data, at = bytearray(damaged), len(IDENTIFIER)
    while 13 <= (size := int.from_bytes(data[at + 1 : at + 5], "little")) <= len(data) - at:
        struct.pack_into("<I", data, at + size - 4, zlib.adler32(data[at : at + size - 4]))
        at += size
    return bytes(data)


@contextmanager
def call(outcomes, name, *allowed):
    """One call of the API. Being over the limits of `Work` is an IllegalStateException."""
    try:
        with Work():
            yield
        outcomes[name] += 1
    except (IllegalStateException, *allowed):
        outcomes[f"{name} refused"] += 1


def use(root, time, outcomes):
    with call(outcomes, "animate"):
        animate(root, time)
    if isinstance(root, Node):
        with call(outcomes, "align", ArithmeticException):
            align(root, None)
    if isinstance(root, Group):
        with call(outcomes, "pick", ArithmeticException):
            outcomes["hit"] += pick(root, -1, 0.1, 0.2, 5.0, 0.0, 0.0, -1.0, RayIntersection())
    graphics = Graphics3D()
    graphics.bindTarget(Image.createImage(24, 32).getGraphics())
    if isinstance(root, World) and root.camera:
        with call(outcomes, "pick", ArithmeticException):
            outcomes["hit"] += pick(root, -1, 0.6, 0.4, root.camera, RayIntersection())
        with call(outcomes, "render", ArithmeticException):
            graphics.render(root)
    elif isinstance(root, Group | Mesh | Sprite3D):
        graphics.setCamera(Camera(), None)
        with call(outcomes, "render"):
            graphics.render(root, None)
    graphics.releaseTarget()


def trial(data, random, outcomes):
    try:
        roots = load(data, IMAGES)
    except (IOException, OutOfMemoryError) as error:
        outcomes[type(error).__name__] += 1
        return
    outcomes["load"] += 1
    for root in roots:
        use(root, random.choice([0, 150, 399, 1234, -1, 2**31 - 1]), outcomes)


def campaign(name, damaged):
    outcomes = Counter()
    for number in range(TRIALS):
        random = Random(seed := f"{name} {number}")
        try:
            trial(damaged(random), random, outcomes)
        except Exception as error:
            error.add_note(f"The seed is {seed!r}.")
            raise
    return outcomes


def test_the_undamaged_scene_has_every_type_and_works():
    assert {object_type for object_type, _ in scene()} == {*range(1, 23), 255}
    trial(written(scene()), Random(0), outcomes := Counter())
    assert outcomes == {"load": 1, "animate": 1, "align": 1, "pick": 2, "hit": 2, "render": 1}


@pytest.mark.parametrize("mutate", MUTATIONS)
def test_damaged_objects(mutate):
    objects = scene()
    outcomes = campaign(
        mutate.__name__, lambda random: with_damaged_objects(objects, mutate, random)
    )
    assert outcomes["IOException"]
    assert mutate is truncate or outcomes["render"] > TRIALS // 20


@pytest.mark.parametrize("compressed", [False, True])
def test_damaged_sections(compressed):
    data = written(scene(), compressed)

    def damaged(random):
        end = random.choice([80, len(data)])  # Half the time, in the headers.
        return with_right_checksums(random.choice(MUTATIONS)(data[:end], random) + data[end:])

    assert campaign("sections", damaged)["IOException"]


@pytest.mark.parametrize("name", IMAGES)
def test_damaged_images(name):
    outcomes = campaign(name, lambda random: random.choice(MUTATIONS)(IMAGES[name], random))
    assert outcomes["load"] and outcomes["IOException"]
