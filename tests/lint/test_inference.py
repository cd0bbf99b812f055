"""Ints are followed through containers, and numbers are never mistaken for them."""

import pytest

import midp

INTS = """
pos = [3, 4]; r = pos[0] / 2
pos = (3, 4); r = pos[-1] / pos[0]
self.pos = (3, 4); r = self.pos[1] / 2
self.pos = None; self.pos = (3, 4); r = self.pos[1] / 2
pos = [3, 4]; pos[0] /= 2; r = pos[0]
pos = [3, 4]; pos[0] += 1; pos = [p / 2 for p in pos]; r = pos[0]
pos = [3, 4]; x, y = pos; r = y / 2
first, *rest = 1, 2, 3; r = rest[0] / 2
ship = {"hp": 3, "x": num(1)}; r = ship["hp"] / 2
ship = dict(hp=3, x=num(1)); r = ship.get("hp", 0) / 2
shot = [num(1), 7]; shot[0] += num(1); r = shot[1] / 2
grid = [[0] * 4 for _ in range(3)]; grid[1][2] = 5; r = grid[1][2] / 2
xs = []; xs.append(3); xs.extend([4]); xs += [5]; r = xs.pop() / 2
xs = [3, 4]; r = sum(xs) / len(xs)
xs = [3, 4]; print(xs, f"{xs}", 3 in xs); r = max(xs) / 2
xs = [3, 4] + [5]; r = sorted(xs[1:], key=lambda x: -x)[0] / 2
d = {}; d["a"] = 1; r = [v / 2 for v in d.values()][0]
d = {i: num(i) for i in range(3)}; r = [k / 2 for k, v in d.items()][0]
r = [b / 2 for a, b in zip([num(1)], [2])][0]
r = [i / 2 for i, x in enumerate([num(1)])][0]
def half(p): return p[0] / 2\\nr = half([3, 4])
def half(p: tuple[int, int]): return p[0] / 2\\nr = list(map(half, [(3, 4)]))[0]
def half(n=3): return n / 2\\nr = half() + half(n=1)
def size(): return 3, 4\\nw, h = size(); r = w / h
"""
NUMBERS = """
pos = [num(3), num(4)]; r = pos[0] / 2
pos = [0, 0]; pos[0] = num(1); r = pos[0] / 2
pos = [0, 0]; pos[-1] += num(1); r = pos[1] / 2
pos = [0, 0]; alias = pos; alias[0] += num(1); r = pos[0] / 2
pos = [0, 0]; pos[:] = num(1), num(2); r = pos[0] / 2
pos = [0, 0]; (pos or [])[0] = num(1); r = pos[0] / 2
pos = [0, 0]; pos[0], pos[1] = num(1), 2; r = pos[0] / 2
pos = [0, 0]; operator.setitem(pos, 0, num(1)); r = pos[0] / 2
pos = [0, 0]; (lambda p: p.insert(0, num(1)))(pos); r = pos[0] / 2
pos = [0, 0]; types.SimpleNamespace(p=pos).p[0] = num(1); r = pos[0] / 2
self.pos = (0, 0); self.pos = (self.pos[0] + num(1), 0); r = self.pos[0] / 2
shots = [[0, 0]]\\nfor shot in shots: shot[0] += num(1)\\nr = shots[0][0] / 2
shots = [[0, 0]]; min(shots)[0] = num(1); r = shots[0][0] / 2
shots = [[0, 0]]; next(filter(None, shots))[0] = num(1); r = shots[0][0] / 2
xs = [0, num(1)]; xs.reverse(); r = xs[0] / 2
xs = [0, num(1)]; del xs[0]; r = xs[0] / 2
xs = [0, num(1)]; xs[0], xs[1] = xs[1], xs[0]; r = xs[0] / 2
xs = [*[num(1)], 0]; r = xs[0] / 2
xs = [0]; ys = xs; ys += [num(1)]; r = xs[1] / 2
xs = [1]; r = sum(xs, num(0)) / 2
xs = [1]; r = max(*xs, num(2)) / 2
d = {"x": 0}; d.update(x=num(1)); r = d["x"] / 2
d = {"x": 0}; d |= {"x": num(1)}; r = d["x"] / 2
d = {"x": 0}; r = d.get("y", num(1)) / 2
d = {"x": 0}; r = {**d, "x": num(1)}["x"] / 2
d = {num(1): 0}; r = [k / 2 for k in d][0]
def push(p): p[0] += num(1)\\npos = [0]; push(p=pos); r = pos[0] / 2
def push(p: list): p[0] += num(1)\\npos = [0]; push(pos); r = pos[0] / 2
def push(*ps): ps[0][0] += num(1)\\npos = [0]; push(pos); r = pos[0] / 2
def each(): yield pos\\npos = [0]; next(each())[0] = num(1); r = pos[0] / 2
def half(p): return p / 2\\nr = list(map(half, [num(1)]))[0] if self else half(1)
def push():\\n nonlocal x; x += num(1)\\nx = 0; push(); r = x / 2
class A:\\n q = [0]\\n @property\\n def p(self): return self.q\\nA().p[0] = num(1); r = A.q[0] / 2
class A:\\n def __init__(self, n): self.n = n\\nA(0).__init__(1); r = A(num(1)).n / 2
@dataclass\\nclass A: p: tuple = (0, 0)\\nr = A((num(1), 0)).p[0] / 2
def sqrt(n): return 1\\nr = num.sqrt(4) / 2
"""
GAME = """
import operator, types
from dataclasses import dataclass
def tick(self, num):
    {}
    return r
"""


@pytest.mark.parametrize(
    ("code", "is_float"),
    [(each, table is INTS) for table in (INTS, NUMBERS) for each in table.strip().split("\n")],
)
def test_a_division_is_reported_if_it_makes_a_float(check, code, is_float):
    source = GAME.format(code.replace("\\n", "\n    "))
    exec(source, variables := {})
    result = variables["tick"](type("Game", (), {})(), midp.number_system("q16.16"))
    assert isinstance(result, float if is_float else midp.Fixed)
    assert len(check(source)[0]) == is_float


def test_a_container_is_followed_between_methods_and_files(check):
    game = """
        from .levels import START, SPEEDS
        class G:
            def start(self):
                self.pos, self.normal = list(START), (0, 1)
            def tick(self):
                self.a = self.pos[0] / 2  # bad
                self.b = SPEEDS["fox"] / 2 + self.hit.normal[0] / 2
                self.c = SPEEDS["owl"] / 2  # bad
            def watch(self):
                return {"pos": self.pos}
    """
    levels = "from midp import num\nSTART = 3, 4\nSPEEDS = {'fox': num('1.5'), 'owl': 2}"
    reported, bad = check(game, levels=levels)
    assert reported == bad
