"""Swept shapes, against moving them in fine steps."""

import math
from fractions import Fraction
from random import Random

import numpy as np
import pytest

from midp import collision, number_system

NORMALS = {"left": (-1, 0), "right": (1, 0), "top": (0, -1), "bottom": (0, 1)}
STEPS = 5040  # a multiple of every speed used, so each straight contact falls on a step
TIMES = np.arange(STEPS + 1)
q16 = number_system("q16.16")


@pytest.fixture(params=["int", "fraction", "q16.16", "q24.8", "q8.8,saturate", "float", "float32"])
def system(request):
    """A function that makes numbers from ints, and the last place of a hit's time."""
    if request.param == "int":
        return int, 1e-12
    if request.param == "fraction":
        return lambda value: Fraction(value, 3), 1e-12
    num = number_system(request.param)
    place = {"float": 1e-12, "float32": 1e-6}.get(request.param) or 1 / num.one
    return lambda value: num(Fraction(value, 4)), place


# Each model says at which steps the shapes overlap, with lengths in units of 1 / STEPS.
def rects_model(x, y, a, b):
    return (b[0] < x + a[2]) & (x < b[0] + b[2]) & (b[1] < y + a[3]) & (y < b[1] + b[3])


def circles_model(x, y, a, b):
    return (x - b[0]) ** 2 + (y - b[1]) ** 2 < (a[2] + b[2]) ** 2


def circle_rect_model(x, y, a, b):
    near_x, near_y = x.clip(b[0], b[0] + b[2]), y.clip(b[1], b[1] + b[3])
    return (x - near_x) ** 2 + (y - near_y) ** 2 < a[2] ** 2


KINDS = {
    "rects": (collision.sweep_rects, collision.rects, rects_model, 2, 2),
    "circles": (collision.sweep_circles, collision.circles, circles_model, 1, 1),
    "circle_rect": (collision.sweep_circle_rect, collision.circle_rect, circle_rect_model, 1, 2),
}


def shape(random, sizes):
    return [random.randint(-6, 6) for _ in "xy"] + [random.randint(1, 4) for _ in range(sizes)]


@pytest.mark.parametrize("kind", KINDS)
def test_a_sweep_hits_when_and_where_fine_steps_do(system, kind):
    (num, place), (sweep, overlaps, model, *sizes), random = system, KINDS[kind], Random(4)
    sides = set()
    for _ in range(1500):
        a, b = (shape(random, count) for count in sizes)
        dx, dy = (
            random.choice([0, random.randint(-10, 10), random.randint(-10, 10)]) for _ in "xy"
        )
        x, y = a[0] * STEPS + dx * TIMES, a[1] * STEPS + dy * TIMES
        inside = model(x, y, np.array(a) * STEPS, np.array(b) * STEPS)
        mover, obstacle = [*map(num, a)], [*map(num, b)]
        hit = sweep(mover, num(dx), num(dy), obstacle)
        assert (hit is not None) == inside.any(), (a, dx, dy, b)
        if hit is None:
            continue
        first = inside.argmax()
        assert (first - 1) / STEPS - place <= float(hit.time) <= first / STEPS + place
        normal = [*map(float, hit.normal)]
        assert math.hypot(*normal) == pytest.approx(1, abs=4 * place)
        assert np.dot(normal, NORMALS[hit.side]) > 0.7
        if first == 0:
            assert (hit.time, hit.x, hit.y) == (0, *mover[:2])
            continue
        sides.add(hit.side)
        assert np.dot(normal, (dx, dy)) < 0
        assert not overlaps(hit.x, hit.y, *mover[2:], *obstacle)
        reached = [at[first] / STEPS * float(num(1)) for at in (x, y)]
        slack = 1.01 if num is int else 0.01
        assert [float(hit.x), float(hit.y)] == pytest.approx(reached, abs=slack)
        # The normal points outward: a short way along it is clear, and against it is not.
        if kind != "rects":
            along = np.array([100, -100])
            probe = x[first] + normal[0] * along, y[first] + normal[1] * along
            assert model(*probe, np.array(a) * STEPS, np.array(b) * STEPS).tolist() == [False, True]
    assert sides == set(NORMALS)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", ["q16.16", "q24.8", "float", "float32"])
def test_a_shape_put_at_its_hit_is_clear_and_can_leave(name, kind):
    num, (sweep, overlaps, _, *sizes), random = number_system(name), KINDS[kind], Random(5)
    hits = 0
    for _ in range(1500):
        a, b = (
            [num(Fraction(v * 997 + random.randrange(997), 310)) for v in shape(random, n)]
            for n in sizes
        )
        hit = sweep(a, b[0] - a[0], b[1] - a[1], b)
        if hit and not overlaps(*a, *b):
            hits += 1
            assert not overlaps(hit.x, hit.y, *a[2:], *b)
            assert sweep((hit.x, hit.y, *a[2:]), *hit.normal, b) is None
    assert hits > 500


def test_a_hit_is_in_the_arguments_system():
    box, wall = (0, 0, 10, 10), (20, 0, 1, 99)
    hit = collision.sweep_rects(box, 30, 10, wall)
    assert hit == (Fraction(1, 3), "left", (-1, 0), 10, 3, None)
    assert (type(hit.time), type(hit.x)) == (Fraction, int)
    assert collision.sweep_rects(box, q16(30), 10, wall).time.raw == 65536 // 3
    assert collision.sweep_rects(box, 30.0, 10, wall).time == 1 / 3
    single = number_system("float32")
    assert type(collision.sweep_rects(box, single(30), 10, wall).time) is type(single(1))
    hit = collision.sweep_circles((-10, -3, 2), 18, 0, (0, 0, 3))
    assert hit == (Fraction(1, 3), "left", (Fraction(-4, 5), Fraction(-3, 5)), -4, -3, None)


def test_nothing_tunnels_at_the_formats_top_speed():
    start, speed, thin = q16(-16000), q16(32767), q16.from_raw(1)
    assert collision.sweep_rects((start, 0, thin, 1), speed, 0, (0, 0, thin, 1)).x == -thin
    assert collision.sweep_circles((start, 0, thin), speed, 0, (0, 0, thin)).x.raw in (-2, -3)
    assert collision.sweep_circle_rect((0, start, thin), 0, speed, (-1, 0, 2, thin)).y == -thin


def test_a_float_normal_has_length_1_even_for_circles_smaller_than_the_rounding():
    hit = collision.sweep_circles((-1e9, 0.0, 1e-9), 2e9, 0, (0, 0, 1e-9))
    assert hit.normal == (-1, 0) and -1e-6 < hit.x < 0


def test_a_shape_that_starts_inside_hits_the_side_with_the_shortest_way_out():
    block = (0, 0, 20, 20)
    for x, y, side in [(-3, 8, "left"), (19, 8, "right"), (8, -3, "top"), (8, 19, "bottom")]:
        assert collision.sweep_rects((x, y, 4, 4), 1, 1, block).side == side
        assert collision.sweep_circle_rect((x + 2, y + 2, 2), 1, 1, block).side == side
    assert collision.sweep_circles((5, 5, 1), 2, 0, (5, 5, 1)).normal == (-1, 0)
    assert collision.sweep_circles((5.0, 5, 1), 0, 0, (5, 5, 1)).normal == (0, -1)


def test_a_point_sweeps_as_a_ray():
    assert collision.sweep_rects((0, 5, 0, 0), 20, 0, (10, 0, 5, 10)).time == Fraction(1, 2)
    assert collision.sweep_circle_rect((0, 5, 0), 20, 0, (10, 0, 5, 10)).time == Fraction(1, 2)
    assert collision.sweep_circle_rect((0, 0, 0), 20, 0, (10, 0, 5, 10)) is None
