from functools import partial

import pytest

from midp.errors import IllegalStateException
from midp.m3g.animation import AnimationTrack, KeyframeSequence, animate
from tests.m3g.loader.loading import floats, only


def frames_of(made):
    size = made.getComponentCount()
    return [
        (made.getKeyframe(at, None), floats(partial(made.getKeyframe, at), size))
        for at in range(made.getKeyframeCount())
    ]


def test_controller(file):
    file.controller(2, 0.5, (-10, 20), 100.5, -30)
    made = only(file)
    assert (made.getSpeed(), made.getWeight(), made.getRefWorldTime()) == (2, 0.5, -30)
    assert (made.getActiveIntervalStart(), made.getActiveIntervalEnd()) == (-10, 20)
    assert made.getPosition(0) == 100.5 + 2 * 30


def test_track(file):
    sequence = file.keyframes([(0, [1])], 10, user_id=1)
    file.track(sequence, file.controller(user_id=2), AnimationTrack.SHININESS)
    made = only(file)
    assert (made.getKeyframeSequence().getUserID(), made.getController().getUserID()) == (1, 2)
    assert made.getTargetProperty() == AnimationTrack.SHININESS


def test_sequence(file):
    frames = [(30, [1.5, -2]), (10, [3, 4]), (20, [5, 6])]
    file.keyframes(frames, 40, KeyframeSequence.SPLINE, KeyframeSequence.LOOP, (1, 0))
    made = only(file)
    assert frames_of(made) == frames
    assert made.getInterpolationType() == KeyframeSequence.SPLINE
    assert (made.getDuration(), made.getRepeatMode()) == (40, KeyframeSequence.LOOP)
    assert (made.getValidRangeFirst(), made.getValidRangeLast()) == (1, 0)


@pytest.mark.parametrize(("encoding", "top"), [(1, 255), (2, 65535)])
def test_quantised_keyframes(file, encoding, top):
    frames = [(0, (0, top, 7)), (5, (top // 5, top // 3, top))]
    file.keyframes(frames, 10, encoding=encoding, bias=(-1, 2, 8), scale=(10, 30, 0))
    assert frames_of(only(file)) == [(0, [-1, 32, 8]), (5, [1, 12, 8])]


def test_a_sequence_without_a_duration_fails_only_when_played(file):
    sequence = file.keyframes([(0, [1]), (5, [0])], 0)
    file.group(tracks=[file.track(sequence, file.controller(), AnimationTrack.ALPHA)])
    group = only(file)
    with pytest.raises(IllegalStateException):
        animate(group, 1)
