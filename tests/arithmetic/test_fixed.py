"""Fixed-point operators against a model in exact fractions."""

import operator
import random
from fractions import Fraction
from math import floor

import numpy as np
import pytest

from midp import InputError, number_system
from midp.arithmetic import FixedSystem, system_of

FORMATS = ["q16.16", "q24.8", "q8.8", "q20.12", "q32.0", "q1.31", "q3.2", "q1.0"]
OPTIONS = ["", ",round", ",saturate", ",narrow", ",round,saturate,narrow"]
BINARY = [getattr(operator, name) for name in "add sub mul truediv floordiv mod".split()]  # noqa: SIM905
ORDER = [operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne]
Q16 = number_system("q16.16")


def wrap(value, bits):
    return (value + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1)


def exact(value):
    return Fraction(*value.as_integer_ratio())


def model(num, op, left, right):
    """The raw result, and how many overflows happen on the way."""
    one, overflows = num.one, 0
    result = Fraction(op(exact(left), exact(right))) * one
    if num.narrow and isinstance(right, num.number):
        if op is operator.mul and isinstance(left, num.number):
            wide = left.raw * right.raw
            result, overflows = Fraction(wrap(wide, 32), one), wrap(wide, 32) != wide
        elif op is operator.truediv and not isinstance(left, Fraction):
            wide = int(exact(left) * one * one)
            result, overflows = Fraction(wrap(wide, 32), right.raw), wrap(wide, 32) != wide
    if num.rounds:
        raw = floor(result + Fraction(1, 2))
    else:
        raw = int(result) if op is operator.truediv else floor(result)
    fitted = max(num.min_raw, min(num.max_raw, raw)) if num.saturates else wrap(raw, num.bits)
    return fitted, overflows + (fitted != raw)


class Counting(FixedSystem):
    count = 0

    def overflowed(self, count=1):
        self.count += count


def operands(num, rng):
    def fixed():
        edge = rng.choice([0, -1, num.min_raw, num.max_raw])
        size = 2 ** rng.randrange(num.bits)
        return num.from_raw(edge if rng.random() < 0.2 else rng.randrange(-size, size))

    for _ in range(40):
        whole = rng.randint(-9, 9) * rng.choice([1, 1, 1000, 2**33])
        fraction = Fraction(rng.randint(-99, 99) * 7 + 1, 7)
        yield from [(fixed(), fixed()), (fixed(), fixed()), (fixed(), whole), (whole, fixed())]
        yield from [(fixed(), fraction), (fraction, fixed())]


@pytest.mark.parametrize("options", OPTIONS)
@pytest.mark.parametrize("q_format", FORMATS)
def test_operators_match_exact_arithmetic_and_report_each_overflow(q_format, options):
    num = Counting(q_format + options)
    for left, right in operands(num, random.Random(q_format + options)):
        for op in BINARY:
            num.count = 0
            if right == 0 and op in BINARY[3:]:
                with pytest.raises(ZeroDivisionError):
                    op(left, right)
            else:
                assert (op(left, right).raw, num.count) == model(num, op, left, right)
        for op in ORDER:
            assert op(left, right) is op(exact(left), exact(right))
        if isinstance(left, num.number):
            assert (-left).raw == model(num, operator.sub, 0, left)[0]
            assert abs(left) == (-left if left < 0 else left)
            assert num(str(left)).raw == left.raw


def test_by_default_multiply_floors_divide_truncates_and_results_wrap():
    tiny = Q16.from_raw(1)
    assert (-tiny * Q16("0.5")).raw == -1
    assert (-tiny / 2).raw == 0
    assert Q16(200) * Q16(200) == 40000 - 65536
    assert Q16(3) * 100_000 / 100_000 != 3
    assert Q16(30_000) / 60_000 == Q16("0.5")


def test_constants_round_to_nearest_alike_for_both_signs():
    assert [Q16(text).raw for text in ("0.1", "-0.1", " 1e-3 ", "1/3", ".5")] == [
        *(6554, -6554, 66, 21845, 32768)
    ]
    assert [Q16(Fraction(k, 2**17)).raw for k in (1, 3, -1, -3)] == [0, 2, 0, -2]
    assert Q16(number_system("q24.8")("0.1")).raw == 26 << 8
    assert Q16(-32768).raw == -(2**31)


@pytest.mark.parametrize("value", [32768, -32769, "32767.999999", "1e999", Fraction(10**9, 3)])
def test_a_constant_out_of_range_is_an_error(value):
    with pytest.raises(InputError, match=r"out of range for q16\.16"):
        Q16(value)


@pytest.mark.parametrize("op", BINARY + ORDER)
@pytest.mark.parametrize("value", [0.5, np.float32(0.5), np.float64(0.5)])
def test_a_float_is_refused_and_the_error_suggests_a_fix(op, value):
    for attempt in (lambda: op(Q16(1), value), lambda: op(value, Q16(1)), lambda: Q16(value)):
        with pytest.raises(TypeError, match=r'num\("0\.5"\)'):
            attempt()


def test_formats_do_not_mix_but_compare():
    other = number_system("q24.8")("1.5")
    with pytest.raises(TypeError, match=r"q24\.8"):
        Q16(1) + other
    assert Q16(1) < other == Q16("1.5")


def test_numpy_integers_and_bools_mix_as_ints():
    assert (np.int32(3) * Q16("0.5")).raw == (Q16("0.5") * np.int64(3)).raw == 98304
    assert Q16(np.uint8(200)) + True == 201


def test_system_of():
    single = number_system("float32")
    assert system_of(1, Fraction(1, 2)) is None
    assert system_of(1, Q16(2)) is Q16
    assert system_of(0.5, single(1)) is single
    assert system_of(1, 0.5) is number_system("float")
    with pytest.raises(TypeError, match="float"):
        system_of(0.5, Q16(1))
