"""Ball physics, beside pymunk."""

import math
import random
from collections.abc import Iterator
from functools import partial
from typing import Any

import pymunk

import midp
from midp import physics
from tools.bench.timing import Row, medians, require_equal

RADIUS, PITCH, STEPS = 4, 20, 20
Ball = tuple[int, int, int, int]  # x, y, and the velocity in sixteenths of a pixel a frame


def _table(side: int, balls: list[Ball]) -> physics.Table:
    num = midp.number_system("q16.16")
    table = physics.Table(num, side, side)
    for x, y, vx, vy in balls:
        ball = table.add(x, y, RADIUS)
        ball.vx, ball.vy = num(vx) / 16, num(vy) / 16
    return table


def _space(side: int, balls: list[Ball], hashed: bool) -> tuple[pymunk.Space, list[Any]]:
    space, bodies = pymunk.Space(), []
    if hashed:
        space.use_spatial_hash(4 * RADIUS, 10 * len(balls))
    corners = [(-8, -8), (side + 8, -8), (side + 8, side + 8), (-8, side + 8)]
    shapes: list[pymunk.Shape] = [
        pymunk.Segment(space.static_body, corners[i - 1], corners[i], 8) for i in range(4)
    ]
    for x, y, vx, vy in balls:
        bodies.append(pymunk.Body(1, math.inf))
        bodies[-1].position, bodies[-1].velocity = (x, y), (vx / 16, vy / 16)
        shapes.append(pymunk.Circle(bodies[-1], RADIUS))
    for shape in shapes:
        shape.elasticity = 1
    space.add(*bodies, *shapes)
    return space, bodies


def _check() -> None:
    """A crowd is chaotic, so the engines are compared on one blow, where both must be right."""
    balls = [(40, 50, 32, 0), (70, 50, 0, 0)]
    table, (space, bodies) = _table(200, balls), _space(200, balls, hashed=False)
    for _ in range(20):
        table.step()
        space.step(1)
    theirs = [round(body.velocity.x, 3) for body in bodies]
    require_equal([round(float(ball.vx), 3) for ball in table.balls], theirs, "a head-on blow")


def _steps(world: physics.Table | pymunk.Space) -> None:
    for _ in range(STEPS):
        world.step(1)


def _gas(count: int) -> list[float]:
    """Elastic balls that cover an eighth of the table, at up to 2 pixels a frame each way."""
    rng, across = random.Random(1), math.isqrt(count - 1) + 1
    places = [
        (i % across * PITCH + PITCH // 2, i // across * PITCH + PITCH // 2) for i in range(count)
    ]
    balls = [(x, y, rng.randint(-32, 32), rng.randint(-32, 32)) for x, y in places]
    table = _table(across * PITCH, balls)
    spaces = [_space(across * PITCH, balls, hashed)[0] for hashed in (False, True)]
    works = [partial(_steps, table), *(partial(_steps, space) for space in spaces)]
    return medians(*works, per=STEPS)


def rows() -> Iterator[Row]:
    _check()
    times = {count: _gas(count) for count in (200, 2000)}
    for count, (ours, tree, hashed) in times.items():
        name = f"A physics step, {count:,} balls, Q16.16"
        yield Row(name, "pymunk with a spatial hash", ours, hashed, 1.5)
        yield Row("The same", "pymunk's default tree", ours, tree, None)
    yield Row("2,000 balls at the same density", "200", times[2000][0], times[200][0], 15, True)
