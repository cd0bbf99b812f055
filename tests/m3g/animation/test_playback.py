"""Adding tracks, blending them, and finding them in a scene."""

import pytest

from midp.errors import IllegalArgumentException, IllegalStateException
from midp.m3g.animation import AnimationTrack as Track
from midp.m3g.animation import KeyframeSequence as Sequence
from midp.m3g.animation import add_track, animate, remove_track
from midp.m3g.appearance import Appearance, Fog, Material
from midp.m3g.background import Background
from midp.m3g.camera import Camera
from midp.m3g.group import Group, World
from midp.m3g.image import Image2D
from midp.m3g.light import Light
from midp.m3g.mesh import Mesh
from midp.m3g.sprite import Sprite3D
from midp.m3g.texture import Texture2D
from midp.m3g.vertices import TriangleStripArray, VertexBuffer
from midp.m3g.work import Step, Work
from tests.m3g.animation.building import MAX_INT, attach, floats, hold, sequence_of


def test_adding_and_removing_tracks():
    group = Group()
    size = group.charge.size
    first, second, vector = (Track(Sequence(1, n, Sequence.STEP), Track.SCALE) for n in (1, 1, 3))
    add_track(group, first)
    add_track(group, second)
    with pytest.raises(IllegalArgumentException, match="already has"):
        add_track(group, second)
    with pytest.raises(IllegalArgumentException, match="keyframe size"):
        add_track(group, vector)
    for track in (None, vector, first):
        remove_track(group, track)
    assert (group.getAnimationTrackCount(), group.getAnimationTrack(0)) == (1, second)
    assert group.charge.size == size + 4


def test_the_javadocs_blinking_light():
    light = Light()
    blinking = sequence_of(Sequence.LINEAR, [(0, [1, 0, 0]), (500, [0, 1, 0])])
    controller = attach(light, Track.COLOR, blinking)
    controller.setActiveInterval(2000, 5000)
    controller.setPosition(0, 2000)
    for time, colour in ((1999, 0xFF_FFFF), (2000, 0xFF_0000), (4999, 0xFF00), (2100, 0xCC_3300)):
        animate(light, time)
        assert light.getColor() == colour
    animate(light, 5000)
    assert light.getColor() == 0xCC_3300


def test_active_tracks_are_summed_by_weight():
    group = Group()
    hold(group, Track.TRANSLATION, [4, 0, 8]).setWeight(0.25)
    hold(group, Track.SCALE, 3).setWeight(0.5)
    hold(group, Track.TRANSLATION, [1, 1, 1]).setWeight(2)
    hold(group, Track.TRANSLATION, [50, 50, 50]).setActiveInterval(10, 20)
    for _ in range(2):
        animate(group, 0)
        assert (group.translation, floats(group.getScale, 3)) == ((3, 2, 4), [1.5] * 3)


def test_quaternions_are_normalised_only_after_blending():
    group = Group()
    hold(group, Track.ORIENTATION, [0, 0, 0, 1])
    hold(group, Track.ORIENTATION, [0, 4, 0, 0]).setWeight(0.25)
    animate(group, 0)
    assert floats(group.getOrientation, 4) == pytest.approx([90, 0, 1, 0])


def test_only_an_active_track_must_be_valid():
    light = Light()
    add_track(light, Track(Sequence(1, 1, Sequence.STEP), Track.ALPHA))
    attach(light, Track.INTENSITY, Sequence(1, 1, Sequence.STEP)).setActiveInterval(10, 20)
    assert (animate(light, 20), light.getIntensity(), light.getAlphaFactor()) == (MAX_INT, 1, 1)
    with pytest.raises(IllegalStateException):
        animate(light, 10)


def test_all_that_is_reachable_is_animated_once():
    image, appearance, world = Image2D(Image2D.RGB, 2, 2), Appearance(), World()
    appearance.setFog(Fog())
    appearance.setMaterial(Material())
    appearance.setTexture(1, Texture2D(image))
    world.addChild(Mesh(VertexBuffer(), TriangleStripArray(0, [3]), appearance))
    world.addChild(Sprite3D(True, image, appearance))
    world.setActiveCamera(Camera())
    world.setBackground(Background())
    with Work() as plain:
        animate(world, 0)
    hold(appearance.fog, Track.DENSITY, 0.2)
    hold(appearance.textures[1], Track.TRANSLATION, [1, 2, 3])
    buffer = world.getChild(0).vertices
    for target in (world, *world.children, world.camera, world.background, appearance.material):
        hold(target, Track.ALPHA, 0.25)
    hold(buffer, Track.ALPHA, 0.25)
    with Work() as work:
        animate(world, 0)
    assert {node.alpha_factor for node in (world, *world.children, world.camera)} == {0.25}
    colours = world.background.colour, appearance.material.diffuse, buffer.default_colour
    assert {colour >> 24 for colour in colours} == {64}
    assert appearance.fog.density == pytest.approx(0.2)
    assert appearance.textures[1].translation == (1, 2, 3)
    tracks = sum(len(each.tracks) for each in world.reachable())
    assert work.counts[Step.OBJECT] - plain.counts[Step.OBJECT] == tracks == 9


def test_parents_and_alignment_references_are_not_animated():
    parent, child, target = Group(), Group(), Group()
    parent.addChild(child)
    child.setAlignment(target, Group.ORIGIN, None, Group.NONE)
    for node in (parent, child, target):
        hold(node, Track.ALPHA, 0)
    animate(child, 0)
    assert [node.getAlphaFactor() for node in (parent, child, target)] == [1, 0, 1]


def test_a_very_deep_tree():
    root = leaf = Group()
    hold(leaf, Track.ALPHA, 0)
    for _ in range(20_000):
        (parent := Group()).addChild(root)
        root = parent
    animate(root, 0)
    assert leaf.getAlphaFactor() == 0


def test_a_call_that_would_take_too_long_is_stopped():
    root, group = Group(), Group()
    for _ in range(500):
        add_track(group, Track(Sequence(1, 1, Sequence.STEP), Track.ALPHA))
    for _ in range(500):
        root.addChild(group.duplicate())
    with Work(), pytest.raises(IllegalStateException, match="too large"):
        animate(root, 0)
