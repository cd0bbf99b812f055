"""Building tables for tests, and measuring them in floats."""

import random
from fractions import Fraction

from midp import number_system
from midp.physics import Table

FINE = ["q16.16", "float", "float32"]
FRACTIONAL = [*FINE, "q24.8", "q20.12,round,saturate,narrow"]
ALL = [*FRACTIONAL, "int"]


def make(spec, *arguments, **rules):
    return Table(int if spec == "int" else number_system(spec), *arguments, **rules)


def launch(table, x, y, vx=0, vy=0, radius=5, mass=1):
    ball = table.add(x, y, radius, mass)
    ball.vx, ball.vy = vx, vy
    return ball


def random_table(spec, count, seed, speed=4, **rules):
    """Unequal balls on a 200 by 200 table, none touching, with random velocities."""
    rng, table = random.Random(seed), make(spec, 200, 200, **rules)
    for cell in rng.sample(range(100), count):
        vx, vy = (Fraction(rng.randint(-64 * speed, 64 * speed), 64) for _ in range(2))
        velocity = (round(vx), round(vy)) if spec == "int" else (vx, vy)
        centre = 10 + cell % 10 * 20, 10 + cell // 10 * 20
        launch(table, *centre, *velocity, rng.randint(3, 9), rng.randint(1, 5))
    return table


def position(ball):
    return complex(float(ball.x), float(ball.y))


def velocity(ball):
    return complex(float(ball.vx), float(ball.vy))


def state(table):
    return [(ball.x, ball.y, ball.vx, ball.vy) for ball in table.balls]


def energy(table):
    return sum(float(ball.mass) * abs(velocity(ball)) ** 2 for ball in table.balls) / 2


def momentum(table):
    return sum(float(ball.mass) * velocity(ball) for ball in table.balls)


def deepest_overlap(table):
    balls = [(position(ball), float(ball.radius)) for ball in table.balls]
    return max(r + s - abs(p - q) for i, (p, r) in enumerate(balls) for q, s in balls[:i])


def all_inside(table, width, height):
    return all(
        b.radius <= b.x <= width - b.radius and b.radius <= b.y <= height - b.radius
        for b in table.balls
    )
