"""Random, against numbers drawn on a real JVM."""

import pickle

import pytest

from midp import IllegalArgumentException, Random

# Printed by OpenJDK for the calls in test_random_matches_java.
JAVA = [
    (
        0,
        [
            -1155484576,
            8,
            15,
            -7261648964369397258,
            False,
            0.5504369735717773,
            0.11700660880722513,
            527208632463,
        ],
    ),
    (
        42,
        [
            -1170105035,
            3,
            43,
            884324181205335268,
            True,
            0.27707844972610474,
            0.7077105889551186,
            556725375495,
        ],
    ),
    (
        -1,
        [
            1155099827,
            5,
            0,
            -8337289232527761815,
            True,
            0.4164382815361023,
            0.3992884878242895,
            545461066676,
        ],
    ),
    (
        -9223372036854763463,
        [
            1553932502,
            0,
            59,
            -1528963862231680626,
            False,
            0.32647573947906494,
            0.12466813974862978,
            531811470690,
        ],
    ),
]


@pytest.mark.parametrize(("seed", "expected"), JAVA)
def test_random_matches_java(seed, expected):
    r = Random(seed)
    drawn = [r.nextInt(), r.nextInt(10), r.nextInt(64), r.nextLong(), r.nextBoolean()]
    drawn += [r.nextFloat(), r.nextDouble()]
    drawn.append(sum(r.nextInt(2**30 + 1) for _ in range(1000)))  # half of these draw again
    assert drawn == expected


def test_random_restarts_and_pickles():
    r = Random(5)
    first = r.nextLong()
    assert pickle.loads(pickle.dumps(r)).nextLong() == r.nextLong()
    r.setSeed(5)
    assert r.nextLong() == first


@pytest.mark.parametrize("bound", [0, -3, 2**31])
def test_random_refuses_a_bad_bound(bound):
    with pytest.raises(IllegalArgumentException, match=str(bound)):
        Random().nextInt(bound)
