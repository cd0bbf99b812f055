"""A bike on springs, which uses `midp.num` wherever a constant can stand."""

import math
from dataclasses import dataclass
from math import floor

from bike_vectors import Vec

from midp import Game, num

AT_REST = Vec()
GRAVITY = Vec(y=num("0.35"))
STIFFNESS = num("0.3")
DAMPING = STIFFNESS / 2
DRAG = num("0.003")
SINE = num.from_floats(math.sin(i * math.tau / 64) for i in range(64))


def ground(x, height=num(6)):  # noqa: B008
    i, t = floor(x / 4), x / 4 % 1
    return 100 + height * (SINE[i % 64] * (1 - t) + SINE[(i + 1) % 64] * t)


@dataclass
class Mass:
    pos: Vec
    vel: Vec = AT_REST


class Bike(Game):
    outcome = ("won",)
    THROTTLE = num("0.25")

    def start(self):
        self.masses = [Mass(Vec(num(x), num(y))) for x, y in [(10, 90), (30, 90), (20, 78)]]
        m = self.masses
        self.springs = [
            (a, b, (a.pos - b.pos).length()) for a, b in zip(m, m[1:] + m[:1], strict=True)
        ]

    def tick(self):
        for a, b, rest in self.springs:
            d = b.pos - a.pos
            n = d * (1 / d.length())
            f = n * ((d.length() - rest) * STIFFNESS + (b.vel - a.vel).dot(n) * DAMPING)
            a.vel, b.vel = a.vel + f, b.vel - f
        for m in self.masses:
            m.vel = m.vel * (1 - DRAG) + GRAVITY
            m.pos += m.vel
            if m.pos.y > ground(m.pos.x):
                m.pos = Vec(m.pos.x, ground(m.pos.x))
                m.vel = Vec(m.vel.x + self.THROTTLE / 4)

    def paint(self, g):
        g.setColor(0xFFFFFF)
        g.fillRect(0, 0, 240, 320)
        g.setColor(0)
        left = floor(self.masses[0].pos.x) - 20
        for a, b, _ in self.springs:
            g.drawLine(floor(a.pos.x) - left, floor(a.pos.y), floor(b.pos.x) - left, floor(b.pos.y))

    def watch(self):
        return {"won": self.masses[0].pos.x > 400, "rider": self.masses[2], "g": GRAVITY}
