"""KeyframeSequence: its members, its validation, and which keyframes a time falls between."""

import math
import pickle

import numpy as np
import pytest

from midp.errors import IllegalArgumentException, IllegalStateException, IndexOutOfBoundsException
from midp.m3g.animation import KeyframeSequence as Sequence
from midp.m3g.work import Step, Work
from tests.m3g.animation.building import MAX_INT, ODD_FLOATS, sequence_of


def samples(sequence, *times):
    return [sequence.sample(time)[0] for time in times]


def test_a_new_sequence():
    sequence, out = Sequence(5, 3, Sequence.SPLINE), [9.0] * 4
    assert (sequence.getKeyframeCount(), sequence.getComponentCount()) == (5, 3)
    assert (sequence.getInterpolationType(), sequence.getRepeatMode()) == (178, 192)
    assert (sequence.getValidRangeFirst(), sequence.getValidRangeLast()) == (0, 4)
    assert (sequence.getKeyframe(4, out), out, sequence.getDuration()) == (0, [0, 0, 0, 9], 0)


@pytest.mark.parametrize(
    "arguments", [(0, 1, 176), (1, 0, 176), (1, 1, 175), (1, 1, 181), (1, 3, 177), (1, 5, 179)]
)
def test_bad_constructor_arguments(arguments):
    with pytest.raises(IllegalArgumentException):
        Sequence(*arguments)


@pytest.mark.parametrize(
    ("error", "method", "arguments"),
    [
        (IndexOutOfBoundsException, "setKeyframe", (-1, 0, [0, 0])),
        (IndexOutOfBoundsException, "setKeyframe", (3, 0, [0, 0])),
        (IllegalArgumentException, "setKeyframe", (0, 0, [0])),
        (IllegalArgumentException, "setKeyframe", (0, -1, [0, 0])),
        (IndexOutOfBoundsException, "getKeyframe", (3, None)),
        (IllegalArgumentException, "getKeyframe", (0, [0])),
        (IndexOutOfBoundsException, "setValidRange", (-1, 0)),
        (IndexOutOfBoundsException, "setValidRange", (0, 3)),
        (IllegalArgumentException, "setDuration", (0,)),
        (IllegalArgumentException, "setRepeatMode", (194,)),
        (IllegalArgumentException, "set_keyframes", (np.array([0, 1, 2**31]), np.zeros((3, 2)))),
    ],
)
def test_bad_arguments(error, method, arguments):
    with pytest.raises(error):
        getattr(Sequence(3, 2, Sequence.LINEAR), method)(*arguments)


@pytest.mark.parametrize(
    ("interpolation", "stored"),
    [(Sequence.LINEAR, [0, 3, 0, 4]), (Sequence.SLERP, [0, 0.6, 0, 0.8])],
)
def test_only_quaternions_are_normalised(interpolation, stored):
    sequence, out = Sequence(2, 4, interpolation), [0.0] * 4
    sequence.setKeyframe(1, 7, [0, 3, 0, 4, 99])
    assert (sequence.getKeyframe(1, None), sequence.getKeyframe(1, out)) == (7, 7)
    assert out == pytest.approx(stored)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("interpolation", [Sequence.LINEAR, Sequence.SQUAD])
def test_setting_all_keyframes_is_like_setting_each(interpolation):
    random = np.random.default_rng(1)
    values = np.vstack([random.normal(size=(50, 4)), random.choice(ODD_FLOATS, (50, 4)), [0] * 4])
    times = np.arange(len(values), dtype=np.uint32)
    each = sequence_of(interpolation, [*enumerate(values.astype(np.float32).tolist())])
    at_once = Sequence(len(values), 4, interpolation)
    at_once.set_keyframes(times, values)
    for index in range(len(values)):
        expected, found = [0.0] * 4, [0.0] * 4
        assert each.getKeyframe(index, expected) == at_once.getKeyframe(index, found)
        np.testing.assert_array_equal(found, expected)


def test_a_constant_sequence_keeps_its_ends():
    sequence = sequence_of(Sequence.LINEAR, [(100, 1), (200, 3), (600, -1)])
    assert samples(sequence, -math.inf, 0, 100, 150, 200, 300) == [1, 1, 1, 2, 3, 2]
    assert samples(sequence, 600, 5000, math.inf) == [-1, -1, -1]


def test_a_loop_joins_its_last_keyframe_to_its_first():
    sequence = sequence_of(Sequence.LINEAR, [(100, 0), (700, 8)], loop=True)
    assert samples(sequence, 800, 1000, 0, 50, -200, 7400, -600) == [6, 2, 2, 1, 6, 4, 4]


def test_a_step_lasts_until_the_next():
    sequence = sequence_of(Sequence.STEP, [(0, 1), (500, 2)], loop=True)
    assert samples(sequence, 0, 499.9, 500, 999.9, 1000, -1e-30) == [1, 1, 2, 2, 1, 2]


def test_coincident_keyframes_make_a_cut():
    keyframes = [(0, 0), (100, 4), (100, 77), (100, 10), (200, 20)]
    assert samples(sequence_of(Sequence.LINEAR, keyframes), 75, 100, 150) == [3, 10, 15]
    assert samples(sequence_of(Sequence.STEP, keyframes), 99, 100) == [0, 10]
    assert samples(sequence_of(Sequence.LINEAR, [(5, 1), (5, 2)]), 4, 5) == [1, 2]


def test_the_next_repeat_wins_where_it_meets_this_one():
    sequence = sequence_of(Sequence.LINEAR, [(0, 0), (1000, 8)], loop=True)
    assert samples(sequence, 875, 1000, 1125, -1000) == [7, 0, 1, 0]


def test_a_valid_range_may_wrap_round():
    sequence = sequence_of(Sequence.LINEAR, [(200, 4), (5000, 77), (0, 0), (100, 2)])
    sequence.setValidRange(2, 0)
    assert samples(sequence, -1, 50, 150, 999) == [0, 1, 3, 4]
    sequence.setRepeatMode(Sequence.LOOP)
    assert samples(sequence, 600) == [2]
    sequence.setValidRange(3, 3)
    assert samples(sequence, 0, 600) == [2, 2]


def test_the_duration_must_be_set():
    with pytest.raises(IllegalStateException, match="has not been set"):
        Sequence(1, 1, Sequence.STEP).sample(0)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda sequence: sequence.setDuration(19), "duration is only 19"),
        (lambda sequence: sequence.setKeyframe(1, 21, [0]), "keyframe 2 is earlier"),
        (lambda sequence: sequence.setValidRange(2, 1), "keyframe 0 is earlier"),
        (lambda sequence: sequence.set_keyframes(np.array([1, 0, 2]), np.zeros((3, 1))), "earlier"),
    ],
)
def test_a_change_is_validated_when_it_is_next_sampled(change, message):
    sequence = sequence_of(Sequence.LINEAR, [(0, 0), (10, 1), (20, 2)], duration=20)
    sequence.sample(5)
    change(sequence)
    for _ in range(2):
        with pytest.raises(IllegalStateException, match=message):
            sequence.sample(5)


def test_a_change_shows_in_the_segment_that_was_last_sampled():
    sequence = sequence_of(Sequence.LINEAR, [(0, 0), (500, 2)], loop=True)
    assert samples(sequence, 750) == [1]
    sequence.setDuration(1500)
    assert samples(sequence, 750) == [1.5]
    sequence.setKeyframe(1, 500, [4])
    assert samples(sequence, 750) == [3]


def test_a_duplicate_has_its_own_keyframes():
    sequence = sequence_of(Sequence.LINEAR, [(0, 0), (100, 2)])
    sequence.sample(50)
    twin = sequence.duplicate()
    twin.setKeyframe(1, 200, [40])
    assert (samples(sequence, 50, 150), samples(twin, 50)) == ([1, 2], [10])


@pytest.mark.parametrize("interpolation", range(Sequence.LINEAR, Sequence.STEP + 1))
def test_a_pickled_sequence_gives_the_same_values_for_the_same_work(interpolation):
    sequence = sequence_of(interpolation, [(0, [1, 0, 0, 0]), (100, [0, 1, 0, 1])])
    sequence.sample(10)
    results = []
    for each in (pickle.loads(pickle.dumps(sequence)), sequence):
        with Work() as work:
            results.append((each.sample(30), work.counts))
    assert results[0] == results[1]


def test_a_long_sequence_is_validated_once():
    size = 100_000
    sequence = Sequence(size, 1, Sequence.LINEAR)
    sequence.set_keyframes(np.arange(size) * 2, np.arange(size).reshape(-1, 1))
    sequence.setDuration(MAX_INT)
    assert samples(sequence, 3) == [1.5]
    with Work() as work:
        assert samples(sequence, 154_321) == [77_160.5]
    assert not any(work.counts)


def test_sampling_a_squad_counts_extra_steps_every_time():
    sequence = sequence_of(Sequence.SQUAD, [(0, (0, 0, 0, 1)), (10, (1, 0, 0, 0))])
    for _ in range(2):
        with Work() as work:
            sequence.sample(5)
        assert work.counts[Step.OBJECT] == 4
