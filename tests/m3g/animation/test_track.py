"""AnimationTrack's members, and the validity interval."""

import random

import pytest

from midp.errors import IllegalArgumentException
from midp.m3g.animation import AnimationController, animate
from midp.m3g.animation import AnimationTrack as Track
from midp.m3g.animation import KeyframeSequence as Sequence
from midp.m3g.group import Group
from midp.m3g.light import Light
from tests.m3g.animation.building import MAX_INT, attach, hold, sequence_of

RAMP = [(1000, 0), (2000, 1)]


def test_a_track_refers_to_its_sequence_and_its_controller():
    sequence, controller = Sequence(1, 1, Sequence.STEP), AnimationController()
    track = Track(sequence, Track.VISIBILITY)
    assert (track.getKeyframeSequence(), track.getTargetProperty()) == (sequence, 276)
    assert (track.getController(), track.references()) == (None, [sequence])
    track.setController(controller)
    assert track.duplicate().references() == [sequence, controller]


@pytest.mark.parametrize("property", range(255, 278))
def test_the_sizes_of_keyframe_that_a_property_takes(property):
    vectors = dict.fromkeys((257, 258, 261, 262, 272, 275), (3,))
    vectors |= {255: (), 259: (2, 4), 266: range(1, 6), 268: (4,), 270: (1, 3), 277: ()}
    for size in range(1, 6):
        sequence = Sequence(1, size, Sequence.LINEAR)
        if size in vectors.get(property, (1,)):
            Track(sequence, property)
        else:
            with pytest.raises(IllegalArgumentException):
                Track(sequence, property)


def light_with(interpolation, keyframes, loop=False):
    light = Light()
    return light, attach(light, Track.INTENSITY, sequence_of(interpolation, keyframes, 2000, loop))


def test_the_javadocs_example_of_a_late_start():
    light, _ = light_with(Sequence.LINEAR, RAMP)
    assert [animate(light, time) for time in (500, 1000, 1999, 2000)] == [500, 0, 0, MAX_INT]


@pytest.mark.parametrize(
    ("speed", "position", "validity"),
    [(2, 400, 300), (0.25, 400, 2400), (-1, 400, MAX_INT), (-2, 2500, 250), (0, 1500, MAX_INT)],
)
def test_validity_is_in_world_time(speed, position, validity):
    light, controller = light_with(Sequence.LINEAR, RAMP)
    controller.setSpeed(speed, 0)
    controller.setPosition(position, 77)
    assert animate(light, 77) == validity


def test_steps_and_pauses_are_valid_until_their_ends():
    assert animate(light_with(Sequence.STEP, [(100, 0), (900, 1)], loop=True)[0], 5000) == 1100
    assert animate(light_with(Sequence.LINEAR, [(0, 3), (900, 3), (950, 0)])[0], 100) == 800
    assert animate(light_with(Sequence.SPLINE, [(500, 3)], loop=True)[0], 100) == MAX_INT


def test_the_active_interval_limits_validity():
    light = Light()
    controller = hold(light, Track.INTENSITY, 5)
    controller.setActiveInterval(300, 400)
    assert [animate(light, time) for time in (100, 330, 400)] == [200, 70, MAX_INT]
    assert animate(light, -MAX_INT) == MAX_INT
    controller.setWeight(0)
    assert animate(light, 100) == MAX_INT


def test_a_scene_is_valid_for_as_long_as_all_its_parts():
    group = Group()
    assert animate(group, 0) == MAX_INT
    for start in (700, 300, 900):
        group.addChild(light_with(Sequence.LINEAR, [(start, 0), (1000, 1)])[0])
    assert animate(group, 100) == 200


def test_rounding_of_the_position_does_not_outrun_the_interval():
    light, controller = light_with(Sequence.STEP, [(0, 0), (1, 1)], loop=True)
    controller.setSpeed(2**-10, 0)
    controller.setPosition(2000 * 2.0**42, 0)  # Doubles are 1 apart here.
    validity = animate(light, 0)
    animate(light, max(validity - 1, 0))
    assert light.getIntensity() == 0


def test_nothing_changes_within_the_interval():
    choose, long_ones = random.Random(1), 0
    for _ in range(300):
        light = Light()
        for _ in range(2):
            times = sorted(choose.randrange(101) for _ in range(choose.randint(1, 5)))
            keyframes = [(time, choose.choice([1, 1, 1, 2])) for time in times]
            kind = choose.choice([Sequence.LINEAR, Sequence.SPLINE, Sequence.STEP])
            sequence = sequence_of(kind, keyframes, 100, loop=choose.random() < 0.5)
            controller = attach(light, Track.INTENSITY, sequence)
            controller.setSpeed(choose.choice([1, -1, 0, 0.3, -0.7, 3]), choose.randrange(100))
            if choose.random() < 0.5:
                controller.setActiveInterval(*sorted(choose.sample(range(200), 2)))
        now = choose.randrange(-50, 200)
        validity, intensity = animate(light, now), light.getIntensity()
        long_ones += validity > 5
        for time in range(now, now + min(validity, 150)):
            animate(light, time)
            assert light.getIntensity() == intensity
    assert long_ones > 100
