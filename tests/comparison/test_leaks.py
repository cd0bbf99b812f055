"""Floats that never became fixed point."""

import textwrap

import pytest

import midp

START = """
import json, math
import numpy as np
from midp import Game, num
{module}
class G(Game):
    outcome = ("y",)
    {body}
    def watch(self):
        return {{"y": self.y, "shown": float(num(1) / 4)}}
"""


@pytest.fixture
def game(tmp_path):
    def write(body, module=""):
        path = tmp_path / "leaky.py"
        body = textwrap.indent(textwrap.dedent(body).strip(), "    ").strip()
        path.write_text(START.format(module=module, body=body))
        return path

    return write


def marked(path):
    lines = enumerate(path.read_text().splitlines(), 1)
    return [f"leaky.py:{number}" for number, line in lines if line.endswith("# leak")]


LEAKS = {
    "only floats": """
        def start(self): self.y = 0.0  # leak
        def tick(self): self.y += 1234.567  # leak
    """,
    "through numpy": """
        def start(self): self.x = num(300)
        def tick(self):
            self.x += 1
            self.y = int(np.linalg.norm(np.array([self.x, self.x], dtype=float)))  # leak
    """,
    "through math, under another name": """
        def start(self): self.x, self.f = num(3), getattr(math, "sin")
        def tick(self): self.y = int(100 * self.f(self.x))  # leak
    """,
    "an array": """
        def start(self): self.p, self.v = np.zeros(2), np.ones(2)  # leak
        def tick(self):
            self.p += self.v  # leak
            self.y = 1
    """,
    "from a file": """
        def start(self): self.tuning, self.y = json.loads('{"k": 0.75}'), 0
        def tick(self): self.y = int(self.frame * self.tuning["k"])  # leak
    """,
    "a class attribute": """
        K = 0.75  # leak
        def tick(self): self.y = int(self.frame * self.K)  # leak
    """,
    "a default argument": """
        def step(self, k=0.37):  # leak
            return int(self.frame * k)  # leak
        def tick(self): self.y = self.step()
    """,
    "a dict's values": """
        def start(self): self.speeds = json.loads('{"a": 0.37}')
        def tick(self): self.y = int(sum(self.speeds.values()) * self.frame)  # leak
    """,
    "a generator": """
        def path(self):
            y, v = 0, 0.37  # leak
            while True:
                y += v  # leak
                yield 1
        def start(self): self.steps = self.path(); next(self.steps)
        def tick(self): self.y = next(self.steps)
    """,
    "logic in paint": """
        def start(self): self.x = 0
        def paint(self, g):
            self.x += 0.1  # leak
            self.y = self.x > 2  # leak
            g.fillRect(int(self.x), 0, 1, 1)
    """,
    "a division of ints": """
        def tick(self):
            pos = [self.frame, 4]
            self.y = round(pos[0] / 2)  # leak
    """,
    "only late in the log": """
        def tick(self):
            self.y = 0
            if self.frame == 17:
                self.y = int(math.sqrt(self.frame))  # leak
            if self.frame == 1000:
                self.y = int(math.cos(self.frame))
    """,
}


@pytest.mark.parametrize("trace", [True, False])
@pytest.mark.parametrize("body", LEAKS.values(), ids=LEAKS)
def test_the_lines_are_named_and_the_check_fails(game, body, trace):
    path = game(body)
    result = midp.compare(path, frames=20, trace=trace)
    assert [row["where"] for row in result.floats] == marked(path)
    assert result.passes is False
    assert "never became fixed point" in result.verdict and "agree" not in result.verdict


def test_a_module_constant_is_named_with_the_line_that_uses_it(game):
    path = game("def tick(self): self.y = int(self.frame * K)  # leak", "K = 0.75  # leak")
    assert [row["where"] for row in midp.compare(path, frames=3).floats] == marked(path)


def test_no_format_is_named_and_the_command_fails(game, cli):
    ran = cli("compare", game(LEAKS["only floats"]), "--sweep", "--check")
    assert ran.status == 1 and "No format passes while floats are left" in ran.out
    result = midp.compare(game(LEAKS["only floats"]), sweep=True, frames=3)
    assert (result.smallest_format, {row["passes"] for row in result.sweep}) == (None, {False})


def test_floats_that_only_prepare_or_show_the_game_are_no_leak(game):
    body = """
        def start(self):
            self.y, self.zoom = num(0), 1.5
            self.spark, self.mixed = type("Spark", (), {"y": 2.5})(), {"lives": 3, "fade": 0.5}
        def tick(self):
            self.y += SINE[self.frame] * TABLE[1] + num.from_float(math.exp(-1))
            self.text = "%.2f" % self.y + f"{self.y:.1f}"
            self.label = f"{float(self.y):.1f}"
            self.best = min(self.mixed["lives"], math.inf)
            self.debug = math.log(abs(self.y) + 1)  # midp: allow
        def paint(self, g): g.fillRect(int(math.sin(self.y) * self.zoom), 0, 1, 1)
    """
    module = (
        "STEP = math.tau / 64\nSINE = num.from_floats(math.sin(i * STEP) for i in range(64))\n"
        "TABLE = [int(math.cos(i) * 4) for i in range(9)]"
    )
    result = midp.compare(game(body, module), frames=20, tolerance=0.01)
    assert (result.floats, result.passes, result.flushes) == ([], True, [])


@pytest.mark.parametrize("name", ["bricks", "coins", "platformer", "shooter", "snake"])
def test_the_bundled_games_have_none(name):
    assert midp.compare(name, demo=True, frames=100, trace=False).floats == []


def test_a_sweep_finds_them_even_if_both_runs_are_floats(game):
    result = midp.compare(game(LEAKS["only floats"]), numbers="float", sweep=True, frames=3)
    assert (len(result.floats), result.smallest_format, result.passes) == (2, None, False)


def test_a_float_run_is_not_told_of_its_floats(game):
    assert midp.compare(game(LEAKS["only floats"]), numbers="float32", frames=3).floats == []
