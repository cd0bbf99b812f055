"""Roots and trigonometry against the C library, whose error is far below a last place here."""

import math
import random

import pytest

from midp import number_system


def samples(num, count=1500):
    rng = random.Random(num.name)
    for _ in range(count):
        size = 2 ** rng.randrange(num.bits)
        yield num.from_raw(rng.randrange(-size, size))


@pytest.mark.parametrize("spec", ["q16.16", "q24.8", "q8.8,narrow", "q4.28", "q32.0"])
def test_fixed_functions_are_within_half_a_last_place(spec):
    num = number_system(spec)
    values = [num(0), num.from_raw(num.min_raw), num.from_raw(num.max_raw), *samples(num)]
    for x, y in zip(values, values[1:] + values[:1], strict=True):
        cases = [(num.sin(x), math.sin(x)), (num.cos(x), math.cos(x))]
        cases += [(num.atan2(y, x), math.atan2(y, x))]
        cases += [(num.hypot(x / 2, y / 2), math.hypot(x / 2, y / 2))]
        cases += [(num.sqrt(x), math.sqrt(x))] if x >= 0 else []
        for got, real in cases:
            assert abs(got.raw - real * num.one) < 0.501, (x, y)


def test_float_functions_are_within_one_last_place():
    num, rng = number_system("float"), random.Random(4)
    values = [math.pi, math.pi / 2, 1e22, 1.7e308, 5e-324, 0.0]
    values += [rng.uniform(-9, 9) * 10 ** rng.randint(-12, 12) for _ in range(1500)]
    for x, y in zip(values, values[1:] + values[:1], strict=True):
        cases = [(num.sin(x), math.sin(x)), (num.cos(x), math.cos(x))]
        cases += [(num.atan2(y, x), math.atan2(y, x)), (num.hypot(x, y), math.hypot(x, y))]
        for got, real in cases:
            assert abs(got - real) <= math.ulp(real), (x, y)
    assert math.isnan(num.sin(math.inf))
    assert num.atan2(math.inf, -math.inf) == 3 * math.pi / 4


@pytest.mark.parametrize("spec", ["q16.16", "q24.8,table256", "float", "float32"])
def test_well_known_values_are_exact(spec):
    num = number_system(spec)
    assert (num.sin(0), num.cos(0), num.sin(num.pi / 2), num.cos(num.pi)) == (0, 1, 1, -1)
    assert (num.atan2(0, 0), num.atan2(-num(0), -1)) == (0, num.pi)
    assert (num.sqrt(250_000), num.hypot(num(3000), -4000)) == (500, 5000)
    with pytest.raises(ValueError, match="negative"):
        num.sqrt(num(-1))


def test_table256_takes_the_nearest_of_256_angles():
    num, step = number_system("q16.16,table256"), math.tau / 256
    for x in samples(num):
        angle = round(float(x) / step) * step
        assert num.sin(x).raw == round(math.sin(angle) * 65536)
        assert num.cos(x).raw == round(math.cos(angle) * 65536)
