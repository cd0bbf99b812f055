"""numpy's floats are reported, and integer numpy code is not."""

import json
from pathlib import Path

import numpy as np
import pytest

from midp.lint import check_game

FLOATS = """
np.pi; np.e; -np.inf; np.nan; np.sin(a); np.sqrt(a); np.arctan2(a, a); np.hypot(a, a); np.log2(a)
np.linalg.norm(a); np.mean(a); np.median(a); np.divide(a, a); np.fft.fft(a); np.ma.average(a)
a.mean(); a.std(); np.interp(1, a, a); np.deg2rad(a); list(map(np.cos, a)); np.logspace(0, 1)
np.zeros(3); np.ones((2, 2)); np.empty(3); np.eye(2); np.identity(2); np.linspace(0, 1, 3)
np.zeros(3, dtype=None); np.array([]); np.frombuffer(bytes(8)); np.full(3, 0.5)
np.array(a, dtype=float); np.array(a, float); np.asarray(a, complex); np.full(3, 1, float)
np.array(a, "f"); np.array(a, dtype="<f8"); np.arange(3, dtype="float32"); np.zeros(3, "double")
np.zeros(3, np.float16); np.single(1); np.float64(1); np.zeros(1, np.dtype("d"))
a.astype(float); a.astype("f4"); a.view("f8"); a.sum(dtype=float); np.zeros(1, REAL)
np.zeros(1, "i4,f4")["f1"]; np.zeros(1, [("n", int), ("x", "f4")])["x"]; np.zeros_like(a, float)
a / 2; a[0] / 2; a.sum() / len(a); np.arange(4) / 4; np.zeros(3, "i2")[0] / 2
(a * 2 + 1)[1:] / a[0]; np.array([[1, 2], [3, 4]])[0, 1] / 2; np.abs(a).max() / 2; np.full(2, 7) / 2
"""
NOT_FLOATS = """
np.zeros(3, int); np.ones(3, dtype=np.int32); np.empty(3, "u1"); np.eye(2, dtype=bool); np.arange(3)
np.linspace(0, 8, 3, dtype=int); np.zeros(1, WHOLE); np.zeros(1, [("f", "i4")])["f"]; np.int16(3)
np.zeros_like(a); np.full(3, 1); a // 2; a.sum(); np.abs(a); np.dot(a, a); np.ravel(a, "F")
np.clip(a, 0, 1); a.astype("i2"); np.linalg.matrix_power([[1]], 2); np.array([], int); np.sign(a)
np.array([num(1)]) / 2; np.array([num(1)], object)[0] / 2; np.full(2, num(1))[0] / 2; num(1) / a[0]
"""
PRELUDE = """
import midp, numpy as np
num, a, WHOLE = midp.number_system("q16.16"), np.array([3, 4]), np.int8
REAL = "f4"
"""


def expressions(table):
    return table.strip().replace("\n", "; ").split("; ")


@pytest.mark.parametrize(
    ("expression", "is_float"),
    [(each, table is FLOATS) for table in (FLOATS, NOT_FLOATS) for each in expressions(table)],
)
def test_an_expression_is_reported_if_numpy_makes_it_a_float(expression, is_float, tmp_path):
    source = f"{PRELUDE}result = {expression}"
    exec(source, variables := {})
    assert (np.asarray(variables["result"]).dtype.kind in "fc") == is_float
    (tmp_path / "game.py").write_text(source)
    assert len(check_game(tmp_path / "game.py")) == is_float


@pytest.mark.parametrize(
    ("statement", "expression"),
    [
        ("import numpy", "numpy.linalg.norm(v)"),
        ("import numpy.linalg", "numpy.linalg.norm(v)"),
        ("import numpy.linalg as la", "la.norm(v)"),
        ("from numpy import linalg", "linalg.norm(v)"),
        ("from numpy.linalg import norm as length", "length(v)"),
        ("from numpy.linalg import *", "norm(v)"),
        ("from numpy import *", "zeros(3)"),
        ("from numpy import float32 as real", "real(v)"),
        ("import numpy; xp = numpy", "xp.pi"),
        ("from .common import np", "np.pi"),
        ("from common import np", "np.pi"),
        ("from .common import *", "np.pi"),
        ("from . import common", "common.np.pi"),
    ],
)
def test_every_spelling_of_an_import(check, statement, expression):
    reported, bad = check(f"{statement}\nx = {expression}  # bad", common="import numpy as np")
    assert reported == bad


def test_the_game_s_own_names_are_not_numpy_s(check):
    reported, bad = check("""
        from numpy import *
        from numpy import e
        import math, pygame
        ORIGIN = pygame.math.Vector2()
        def mean(values):
            return sum(values) // len(values)
        class G:
            def std(self): return 1
            def tick(self, angle):
                for e in self.enemies:
                    e.turn(angle + mean([1, 2]) + self.std() + self.num.pi)
                return pi  # bad
    """)
    assert reported == bad


def test_a_function_of_the_game_hides_one_that_another_file_imports(check):
    trig = "from .tables import T\ndef sin(i):\n    return T[i]"
    tables = "import midp\nfrom numpy import sin\nT = midp.num.from_floats(sin(range(9)))"
    assert check("from .trig import sin\nx = sin(1)", trig=trig, tables=tables)[0] == []


def test_each_float_of_a_half_ported_game_is_named(cli):
    Path("leak.py").write_text(
        "import numpy as np\n"
        "d = int(np.linalg.norm(np.array([x, x], dtype=float)) * np.sin(np.pi / 3))"
    )
    status, out, _ = cli("check", "leak.py", "--json")
    assert status == 1
    assert [problem["message"].split(":")[0] for problem in json.loads(out)["problems"]] == [
        "numpy.linalg.norm gives floats",
        "numpy.pi is a float",
        "numpy.sin gives floats",
        "the dtype float holds floats",
    ]
