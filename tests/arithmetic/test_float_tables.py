"""`from_float` and `from_floats`: the explicit conversion of computed floats."""

import math
from fractions import Fraction

import numpy as np
import pytest

from midp import InputError, num, number_system

Q = number_system("q16.16")


@pytest.fixture(params=["q16.16", "q8.8,saturate", "float", "float32"])
def system(request):
    return number_system(request.param)


@pytest.mark.parametrize("x", [0.1, -2.7, 3, np.float64(0.1), np.float32(0.5), np.int16(-4)])
def test_a_float_becomes_the_nearest_number(system, x):
    number = system.from_float(x)
    assert number == system(Fraction(float(x))) and type(number) is system.number


def test_a_tie_goes_to_even():
    assert [Q.from_float(k / 131072).raw for k in (1, 3, -3)] == [0, 2, -2]


def test_a_number_of_the_system_is_accepted(system):
    assert system.from_float(system("0.3")) == system("0.3")


def test_tables_keep_their_shape(system):
    half = system("0.5")
    assert system.from_floats(k / 2 for k in range(2)) == [0, half]
    assert system.from_floats([(0.5,), [[1.0], []]]) == [[half], [[1], []]]
    assert system.from_floats(np.full((2, 1), 0.5, np.float32)) == [[half], [half]]


@pytest.mark.parametrize("bad", [math.nan, math.inf, -math.inf])
def test_what_is_not_finite_is_refused_with_its_index(system, bad):
    for numbers in system, num:
        with pytest.raises(InputError, match="not a finite number"):
            numbers.from_float(bad)
        with pytest.raises(InputError, match=rf"{bad} at \[1\]\[0\] of the table"):
            numbers.from_floats(np.array([[0.0], [bad]]))


@pytest.mark.parametrize(("name", "x"), [("q8.8,saturate", 128.0), ("float32", 1e39)])
def test_what_is_out_of_range_is_refused_with_its_index(name, x):
    with pytest.raises(InputError, match=rf"at \[1\] of the table is out of range for {name}"):
        number_system(name).from_floats([0.0, x])


@pytest.mark.parametrize(
    ("convert", "value", "advice"),
    [
        (Q.from_float, "0.5", r"write num\(x\)"),
        (Q.from_float, [0.5], "write num.from_floats"),
        (Q.from_floats, 0.5, "write num.from_float"),
        (Q.from_floats, {1: 0.5}, "convert its values"),
        (Q.from_floats, [None], r"NoneType at \[0\]"),
    ],
)
def test_the_wrong_type_gets_advice(convert, value, advice):
    with pytest.raises(TypeError, match=advice):
        convert(value)
