import math

import pytest

from midp.errors import IllegalArgumentException
from midp.m3g.animation import AnimationController
from tests.m3g.animation.building import MAX_FLOAT, MAX_INT


@pytest.fixture
def controller():
    return AnimationController()


def test_the_defaults(controller):
    assert (controller.getActiveIntervalStart(), controller.getActiveIntervalEnd()) == (0, 0)
    assert (controller.getWeight(), controller.getSpeed()) == (1, 1)
    assert (controller.getRefWorldTime(), controller.getPosition(-7)) == (0, -7)


def test_the_javadocs_example_of_half_speed(controller):
    controller.setSpeed(0.5, 0)
    controller.setPosition(0, 3000)
    assert (controller.getPosition(5000), controller.getRefWorldTime()) == (1000, 3000)


def test_a_change_of_speed_makes_no_jump(controller):
    controller.setSpeed(-2, 400)
    assert [controller.getPosition(time) for time in (400, 500)] == [400, 200]
    assert (controller.getSpeed(), controller.getRefWorldTime()) == (-2, 400)


def test_late_times_are_rounded_only_for_java(controller):
    controller.setSpeed(1, 2**30 + 1)
    assert (controller.position(2**30 + 3), controller.getPosition(2**30 + 3)) == (2**30 + 3, 2**30)
    controller.setSpeed(MAX_FLOAT, 0)
    assert controller.getPosition(MAX_INT) == math.inf


def test_when_it_is_active(controller):
    controller.setActiveInterval(10, 20)
    assert [controller.is_active(time) for time in (9, 10, 19, 20)] == [False, True, True, False]
    controller.setActiveInterval(10, 10)
    assert controller.is_active(-5)
    controller.setWeight(0)
    assert not controller.is_active(10)


def test_bad_arguments(controller):
    with pytest.raises(IllegalArgumentException):
        controller.setActiveInterval(1, 0)
    with pytest.raises(IllegalArgumentException):
        controller.setWeight(-0.1)
