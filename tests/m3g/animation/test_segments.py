"""Each kind of interpolation, against the javadoc's formulas worked out with numpy and libm."""

import math

import numpy as np
import pytest

from midp.m3g.animation import KeyframeSequence as Sequence
from midp.m3g.animation import spherical
from tests.m3g.animation.building import sequence_of

HERMITE = np.array([[2, -2, 1, 1], [-3, 3, -2, -1], [0, 0, 1, 0], [1, 0, 0, 0]])
DURATION = 100


def product(a, b):
    vector = a[3] * b[:3] + b[3] * a[:3] + np.cross(a[:3], b[:3])
    return np.append(vector, a[3] * b[3] - a[:3] @ b[:3])


def log_between(a, b):
    turn = product(a * [-1, -1, -1, 1], b)
    return turn[:3] / np.linalg.norm(turn[:3]) * math.acos(turn[3])


def exp(vector):
    angle = np.linalg.norm(vector)
    return np.append(vector / angle * math.sin(angle), math.cos(angle))


def slerp(s, a, b):
    angle = math.acos(min(a @ b / np.linalg.norm(a) / np.linalg.norm(b), 1))
    return (a * math.sin((1 - s) * angle) + b * math.sin(s * angle)) / math.sin(angle)


def by_the_javadoc(interpolation, t, v, time):
    """The value at a time, for keyframes that do not loop."""
    if not t[0] <= time < t[-1]:
        return v[0] if time < t[0] else v[-1]
    i = max(k for k in range(len(t)) if t[k] <= time)
    s = (time - t[i]) / (t[i + 1] - t[i])

    def tangent(k, difference):
        if k in (0, len(t) - 1):
            return 0 * difference(v[0], v[1])
        factor = 2 * (t[i + 1] - t[i]) / (t[k + 1] - t[k - 1])
        return factor * (difference(v[k], v[k + 1]) + difference(v[k - 1], v[k])) / 2

    if interpolation == Sequence.LINEAR:
        return (1 - s) * v[i] + s * v[i + 1]
    if interpolation == Sequence.SLERP:
        return slerp(s, v[i], v[i + 1])
    if interpolation == Sequence.SPLINE:
        tangents = [tangent(k, lambda a, b: b - a) for k in (i, i + 1)]
        return np.array([s**3, s**2, s, 1]) @ HERMITE @ np.array([v[i], v[i + 1], *tangents])
    if interpolation == Sequence.SQUAD:
        turn = log_between(v[i], v[i + 1])
        a = product(v[i], exp((tangent(i, log_between) - turn) / 2))
        b = product(v[i + 1], exp((turn - tangent(i + 1, log_between)) / 2))
        return slerp(2 * s * (1 - s), slerp(s, v[i], v[i + 1]), slerp(s, a, b))
    return v[i]


@pytest.mark.parametrize("loop", [False, True])
@pytest.mark.parametrize("interpolation", range(Sequence.LINEAR, Sequence.STEP + 1))
def test_random_keyframes_follow_the_formulas(interpolation, loop):
    random = np.random.default_rng(interpolation)
    for _ in range(20):
        size = random.integers(3, 8)
        times = sorted((random.integers(0, 6, size) * 20).tolist())  # so that some coincide
        values = random.normal(size=(size, 4))
        values /= np.linalg.norm(values, axis=1, keepdims=True)
        keyframes, first = [*zip(times, values.tolist(), strict=True)], int(random.integers(size))
        stored = keyframes[size - first :] + keyframes[: size - first]
        sequence = sequence_of(interpolation, stored, DURATION, loop)
        sequence.setValidRange(first, (first - 1) % size)
        if loop:
            times = [time + repeat * DURATION for repeat in range(-3, 4) for time in times]
            values = np.tile(values, (7, 1))
        for time in random.uniform(-50, 150, 15).tolist():
            expected = by_the_javadoc(interpolation, times, values, time)
            assert list(sequence.sample(time)) == pytest.approx(expected, abs=2e-5)


def about_z(degrees):
    return [0, 0, math.sin(math.radians(degrees / 2)), math.cos(math.radians(degrees / 2))]


def test_a_spline_follows_a_straight_line_however_it_is_spaced():
    sequence = sequence_of(Sequence.SPLINE, [(time, 2 * time) for time in (0, 10, 90, 100, 400)])
    assert [sequence.sample(time)[0] for time in (11, 50, 97)] == pytest.approx([22, 100, 194])


def test_a_spline_of_two_keyframes_is_a_smoothstep():
    assert sequence_of(Sequence.SPLINE, [(0, 0), (100, 32)]).sample(25) == [5]


def test_a_spline_moves_between_equal_keyframes_if_their_neighbours_differ():
    sequence = sequence_of(Sequence.SPLINE, [(0, 0), (10, 8), (20, 8), (30, 0)])
    assert sequence.sample(15) == [9]


def test_squad_keeps_a_steady_rotation_steady():
    sequence = sequence_of(Sequence.SQUAD, [(time, about_z(time)) for time in (0, 20, 120, 150)])
    assert sequence.sample(45) == pytest.approx(about_z(45), abs=1e-6)


@pytest.mark.parametrize("degrees", [1e-4, 90, 270, 359])
def test_slerp_turns_evenly_and_may_go_the_long_way(degrees):
    sequence = sequence_of(Sequence.SLERP, [(0, about_z(0)), (100, about_z(degrees))])
    assert sequence.sample(30) == pytest.approx(about_z(0.3 * degrees), rel=1e-5)


@pytest.mark.parametrize("interpolation", [Sequence.SLERP, Sequence.SQUAD])
def test_opposite_quaternions_keep_their_orientation(interpolation):
    sequence = sequence_of(interpolation, [(0, [1, 1, 1, 1]), (100, [-1, -1, -1, -1])])
    assert sequence.sample(50) == pytest.approx([0.5] * 4)


def test_the_series_are_good_to_11_digits():
    for angle in np.linspace(0, 7, 2001).tolist():
        assert abs(spherical.sine(angle) - math.sin(angle)) < 1e-11
    for angle in np.linspace(0, math.pi, 2001).tolist():
        assert abs(spherical.arctangent(3 * math.sin(angle), 3 * math.cos(angle)) - angle) < 1e-11
