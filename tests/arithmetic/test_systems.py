"""The same code gives the same results in every number system; and the systems' names."""

import copy
import math
import operator
import pickle
import random
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from midp import InputError, number_system

SYSTEMS = ["q16.16", "q24.8", "q8.8,round,saturate", "q20.12,table256", "float", "float32"]


@pytest.fixture(params=SYSTEMS)
def num(request):
    return number_system(request.param)


def test_conversions_agree_with_python_floats(num):
    for eighths in range(-45, 46):
        x, real = num(eighths) / 8, eighths / 8
        for convert in (int, math.floor, math.ceil, math.trunc, round, bool, float, hash):
            assert convert(x) == convert(real)
            assert type(convert(x)) is type(convert(real))
        assert f"{x:8.3f}" == f"{real:8.3f}"
        assert round(x, 1) == num(str(round(real, 1)))
        assert x.is_integer() == real.is_integer()


def test_exact_expressions_agree_and_stay_in_the_system(num):
    def expressions(x, y):
        return [
            *(x // y, x % y, x // 2, x % -2, 7 // y, 7 % y, *divmod(x, y), *divmod(3, y)),
            *(abs(x), -x, +x, x**2, x**3, y**-2, x**0, 1 - x, 3 / y, x * Fraction(1, 2)),
            *(min(x, y), max(x, y), sum([x, y, x]), Fraction(1, 2) + x),
        ]

    for a in ("-3.5", "0", "2.25"):
        for b in ("-2", "0.5"):
            results = expressions(num(a), num(b))
            assert [float(r) for r in results] == expressions(float(a), float(b))
            assert {type(r) for r in results} == {type(num(0))}


def test_division_by_zero(num):
    for op in (operator.truediv, operator.floordiv, operator.mod):
        for left, right in ((num(1), num(0)), (num(0), 0), (1, num(0))):
            with pytest.raises(ZeroDivisionError):
                op(left, right)
    with pytest.raises(ZeroDivisionError):
        num(0) ** -1


def test_a_number_is_never_an_index(num):
    with pytest.raises(TypeError):
        operator.index(num(1))


def test_numbers_print_as_they_were_written(num):
    assert [f"{num(text)}" for text in ("0.1", "-2.5", "3")] == ["0.1", "-2.5", "3.0"]


def test_copies_keep_their_system(num):
    for clone in (copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))):
        assert clone(num) is num
        assert clone(num("0.1")) == num("0.1")
        assert type(clone(num("0.1"))) is type(num(0))


@pytest.mark.parametrize("text", ["", "one", "1,5", "nan", "inf", "1/0", "1e999999999", "0x10"])
def test_a_malformed_constant_is_refused(num, text):
    with pytest.raises(InputError, match="is not a number"):
        num(text)


def test_float32_matches_the_hardware():
    num, rng = number_system("float32"), random.Random(3)
    for _ in range(500):
        a, b = (np.float32(rng.uniform(-9, 9) * 10 ** rng.randint(-9, 9)) for _ in range(2))
        for op in (operator.add, operator.sub, operator.mul, operator.truediv):
            assert float(op(num(float(a)), num(float(b)))) == float(op(a, b))
    assert num("1e38") * -10 == -math.inf
    with pytest.raises(InputError, match="out of range"):
        num("1e39")


def test_names_are_canonical(num):
    assert number_system(num.name) is number_system(num) is num
    assert number_system(" Q20.12, Saturate,round ").name == "q20.12,round,saturate"


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("flaot", "did you mean float"),
        ("16.16", "did you mean q16.16"),
        ("q16.16,staurate", "did you mean saturate"),
        ("q32.32", "at most 32"),
        ("q0.16", "sign"),
        ("float,round", "no options"),
        ("", "choose from"),
    ],
)
def test_a_bad_name_says_what_is_wrong(spec, message):
    with pytest.raises(InputError, match=message):
        number_system(spec)


def test_arithmetic_does_not_import_numba():
    code = "import sys, midp.arithmetic; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
