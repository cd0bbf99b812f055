"""Java's int rules against 32-bit machine arithmetic, and Random against a real JVM."""

import pickle
import random
from ctypes import c_int32, c_uint32
from fractions import Fraction

import numpy as np
import pytest

from midp import IllegalArgumentException, Random, i32, idiv, irem, ishl, ishr, iushr

EDGES = [0, 1, -1, 2, 7, -7, 31, 32, 33, 2**31 - 1, -(2**31)]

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


def test_int_rules_hold_at_the_edges_and_at_random():
    rng = random.Random(1)
    values = EDGES + [rng.randrange(-(2**31), 2**31) for _ in range(40)]
    for a in values:
        for b in values:
            assert i32(a * b) == c_int32(a * b).value
            assert ishl(a, b) == c_int32(a * 2 ** (b % 32)).value
            assert ishr(a, b) == a // 2 ** (b % 32)
            assert iushr(a, b) == c_int32(c_uint32(a).value // 2 ** (b % 32)).value
            if b:
                assert idiv(a, b) == c_int32(int(Fraction(a, b))).value
                assert irem(a, b) == a - int(Fraction(a, b)) * b


@pytest.mark.parametrize("divide", [idiv, irem])
def test_division_by_zero(divide):
    with pytest.raises(ZeroDivisionError):
        divide(1, 0)


def test_numpy_integers_are_taken_and_floats_refused():
    assert i32(np.int32(2**31 - 1)) == 2**31 - 1
    assert ishl(np.uint8(255), np.int8(24)) == -(2**24)
    with pytest.raises(TypeError):
        idiv(1.5, 2)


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
