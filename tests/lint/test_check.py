import json
from pathlib import Path

import pytest

from midp.catalog import bundled_games

GAME = """
import math, random  # bad
import time as clock  # bad
from math import floor, sin
from midp import Game, idiv
from .helper import HALF
SPEED, SEEN, count = 3, [], 0
class G(Game):
    bullets = []
    def start(self):
        self.n, self.y = 4, self.num(1)
        self.v = 0.5  # bad
        self.w = 0.5  # midp: allow
        self.label = "0.5 / time.time()"
    def tick(self):
        global count  # bad
        a = self.n / 2  # bad
        b = (self.getWidth() - SPEED) / len(SEEN)  # bad
        c = self.y / 2 + idiv(self.n, 2) / self.y + floor(self.y) // 2 + math.isqrt(4)
        d = math.cos(1)  # bad
        e = sin(1)  # bad
        f = random.randrange(4)  # bad
        g = self.random.nextInt(4)
        h = clock.time()  # bad
        SEEN.append(1)  # bad
        G.total = 1  # bad
        self.bullets.append(1)  # bad
        for name in {"a", "b"}:  # bad
            self.halve(3, self.y)
        for i in range(3):
            self.y += i / 3  # bad
        self.half, self.names, self.mixed = 8, set(), set()
        self.half /= 2  # bad
        self.half = self.half / 2  # bad
        self.y /= 2
        self.mixed = sorted(self.names)
        order = list(self.names)  # bad
        lengths = [len(name) for name in self.names]  # bad
        chance = self.random.nextFloat()  # bad
        for name in self.mixed:
            self.y = self.y / 2
    def halve(self, whole, fraction):
        SEEN = [fraction / 2]
        SEEN.append(1)
        return whole / 2  # bad
    def watch(self):
        return {"y": float(self.y)}
"""


def test_every_problem_is_listed_and_nothing_else(cli):
    Path("game.py").write_text(GAME)
    Path("helper.py").write_text("raise SystemExit\nHALF = 1 / 2")
    status, out, _ = cli("check", "game.py", "--json")
    lines = enumerate(GAME.split("\n"), 1)
    wanted = {f"game.py:{number}" for number, line in lines if "# bad" in line} | {"helper.py:2"}
    assert status == 1
    assert {problem["where"] for problem in json.loads(out)["problems"]} == wanted


@pytest.mark.parametrize("name", bundled_games())
def test_the_bundled_games_have_no_problems(cli, name):
    status, out, _ = cli("check", name)
    *about_a_jar, verdict = out.splitlines()
    assert (status, verdict, len(about_a_jar)) == (0, "no problems", 4 if name == "mole" else 0)
