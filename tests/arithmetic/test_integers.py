"""Java's int rules against 32-bit machine arithmetic."""

import random
from ctypes import c_int32, c_uint32
from fractions import Fraction

import numpy as np
import pytest

from midp import i32, idiv, irem, ishl, ishr, iushr

EDGES = [0, 1, -1, 2, 7, -7, 31, 32, 33, 2**31 - 1, -(2**31)]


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
