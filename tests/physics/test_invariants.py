"""What holds for any table: conservation, no tunnelling, separation, and agreement with a model."""

import math
import os
import random
import subprocess
import sys

import pytest
import xxhash
from pytest import approx

from tests.physics.tables import (
    ALL,
    all_inside,
    deepest_overlap,
    energy,
    launch,
    make,
    momentum,
    position,
    random_table,
    state,
    velocity,
)

LAST_PLACE = 2**-16


@pytest.mark.parametrize("spec", ["float", "q16.16"])
def test_each_contact_keeps_momentum_and_energy(spec):
    rng, hits = random.Random(1), 0
    for _ in range(300):
        table = make(spec, 2000, 2000)
        for x, low, high in ((985, 100, 900), (1015, -900, 0)):
            speeds = f"{rng.randint(low, high)}/100", f"{rng.randint(-99, 99)}/100"
            launch(table, x, rng.randint(994, 1006), *speeds, 8, rng.randint(1, 9))
        before = momentum(table), energy(table)
        table.step(20)
        hits += len(table.contacts)
        # Each velocity is rounded by at most half a last place on each axis.
        error = 0.71 * LAST_PLACE if spec == "q16.16" else 0
        masses = sum(float(b.mass) for b in table.balls)
        momenta = sum(float(b.mass) * abs(velocity(b)) for b in table.balls)
        assert abs(momentum(table) - before[0]) <= masses * error + 1e-9
        assert abs(energy(table) - before[1]) <= 2 * momenta * error + 1e-9
    assert hits > 200


@pytest.mark.parametrize(("spec", "bound"), [("float", 1e-9), ("q16.16", 2e-4)])
def test_energy_over_100_000_steps(spec, bound):
    table = random_table(spec, 20, seed=2)
    start = energy(table)
    for _ in range(500):
        table.step(200)
        assert energy(table) == approx(start, rel=bound)
        assert all_inside(table, 200, 200)


def test_an_int_table_does_not_gain_energy():
    table = random_table("int", 30, seed=3, speed=9)
    start = energy(table)
    table.step(20_000)
    assert energy(table) < start


@pytest.mark.parametrize("spec", ALL)
@pytest.mark.parametrize("rules", [{}, {"restitution": 0}, {"restitution": "0.3", "friction": 1}])
@pytest.mark.parametrize("speed", [3, 300])
def test_crowds_stay_apart_and_inside(spec, rules, speed):
    table = random_table(spec, 60, seed=speed, speed=speed, **rules)
    start = energy(table)
    for _ in range(25):
        table.step()
        assert all_inside(table, 200, 200)
        assert deepest_overlap(table) < {"int": 1.5, "q24.8": 0.01}.get(spec, 0.001)
        assert energy(table) <= start * 1.001


@pytest.mark.parametrize("spec", ALL)
@pytest.mark.parametrize("speed", [50, 999, 30_000])
def test_nothing_tunnels(spec, speed):
    table = make(spec, 400, 40)
    table.add_block(300, 0, 1, 40)
    balls = [launch(table, 10, 20, speed, radius=1), launch(table, 150, 20, radius=1)]
    balls.append(launch(table, 200, 20, -speed, radius=1))
    for _ in range(30):
        table.step()
        assert 1 <= balls[0].x < balls[1].x < balls[2].x <= 299
    assert energy(table) == approx(speed**2)


def reference_step(balls, width, height):
    """One elastic frame by the textbook quadratic, trying every pair after every contact."""
    left = 1.0
    while True:
        events = [(left, -1, None)]
        for i, (p, v, r, _) in enumerate(balls):
            for at, speed, size, axis in ((p.real, v.real, width, 1), (p.imag, v.imag, height, 1j)):
                if speed:
                    events.append((((size - r if speed > 0 else r) - at) / speed, i, axis * 1.0))
            for j, (q, u, s, _) in enumerate(balls[:i]):
                a, b = abs(v - u) ** 2, ((p - q) * (v - u).conjugate()).real
                discriminant = b * b - a * (abs(p - q) ** 2 - (r + s) ** 2)
                if b < 0 < discriminant:
                    events.append(((-b - math.sqrt(discriminant)) / a, i, j))
        time, i, other = min(events, key=lambda event: event[0])
        left -= time
        for ball in balls:
            ball[0] += ball[1] * time
        if other is None:
            return
        a = balls[i]
        if isinstance(other, int):
            b = balls[other]
            normal = (a[0] - b[0]) / abs(a[0] - b[0])
            impulse = 2 * ((b[1] - a[1]) / normal).real * normal / (a[3] + b[3])
            a[1], b[1] = a[1] + impulse * b[3], b[1] - impulse * a[3]
        else:
            a[1] -= 2 * (a[1] / other).real * other


@pytest.mark.parametrize(("spec", "error"), [("float", 1e-8), ("q16.16", 0.05)])
@pytest.mark.parametrize("seed", range(8))
def test_a_frame_matches_a_brute_force_model(spec, error, seed):
    table = random_table(spec, 40, seed)
    for _ in range(6):
        table.step()
        table.balls[seed].vx, table.balls[-1].vy = 61, -37  # sends slow balls far from their slots
        model = [[position(b), velocity(b), float(b.radius), float(b.mass)] for b in table.balls]
        reference_step(model, 200, 200)
        table.step()
        assert [position(b) for b in table.balls] == approx([m[0] for m in model], abs=error)


@pytest.mark.parametrize("spec", ["q16.16", "float"])
def test_time_of_impact_on_a_block_matches_fine_stepping(spec):
    rng, hits = random.Random(5), 0
    for _ in range(300):
        table = make(spec, 600, 600)
        table.add_block(280, 290, 40, 20)
        start = complex(rng.randint(250, 270), rng.randint(250, 350))
        move = complex(rng.randint(-20, 120), rng.randint(-60, 60))
        launch(table, *(int(v) for v in (start.real, start.imag, move.real, move.imag)))
        table.step()
        points = (start + move * k / 1000 - (300 + 300j) for k in range(1000))
        gaps = [math.hypot(max(abs(p.real) - 20, 0), max(abs(p.imag) - 10, 0)) for p in points]
        if abs(min(gaps) - 5) > 0.15:
            first = [k / 1000 for k, gap in enumerate(gaps) if gap < 5][:1]
            assert [float(c.time) for c in table.contacts] == approx(first, abs=0.0011)
            hits += len(first)
    assert hits > 50


@pytest.mark.parametrize("spec", ALL)
@pytest.mark.parametrize(("count", "x", "y"), [(2, 100, 100), (40, 100, 100), (12, 5, 5)])
def test_coincident_centres_separate(spec, count, x, y):
    table = make(spec, 200, 200)
    for _ in range(count):
        table.add(x, y, 5)
    assert not table.at_rest
    table.step(100)
    assert table.at_rest
    assert deepest_overlap(table) < 1e-4
    assert all_inside(table, 200, 200)
    assert energy(table) == 0


@pytest.mark.parametrize("spec", ALL)
def test_a_row_too_long_for_the_table_buckles(spec):
    table = make(spec, 60, 100)
    for k in range(9):
        table.add(6 + 6 * k, 50, 5)
    table.step(100)
    assert deepest_overlap(table) < 1e-4


@pytest.mark.parametrize("spec", ALL)
def test_a_ball_inside_an_obstacle_comes_out_where_there_is_room(spec):
    table = make(spec, 200, 200)
    table.add_block(0, 50, 40, 100)
    table.add_peg(150, 100, 20)
    a, b = table.add(6, 100, 5), table.add(150, 100, 5)
    table.step(3)
    assert position(a) == 45 + 100j
    assert abs(position(b) - (150 + 100j)) >= 25


@pytest.mark.parametrize("spec", ALL)
def test_wedged_and_overfull_tables_still_step(spec):
    table = make(spec, 30, 10)
    balls = [launch(table, 5 + 10 * k, 5, vx=3 * (k == 0)) for k in range(3)]
    table.step(3)
    assert [ball.x for ball in balls] == [5, 15, 25]
    assert energy(table) == 4.5
    for _ in range(10):
        launch(table, 15, 5, 2, 1)
    table.step(3)
    assert all_inside(table, 30, 10)


def test_the_largest_table_and_speeds_do_not_overflow():
    table = make("q16.16", 32767, 32767)
    a, b = launch(table, 8000, 8000, 20000, 20000, 8000), launch(table, 24000, 24000, 0, 0, 8000)
    b.vx = b.vy = -20000
    start = energy(table)
    table.step(50)
    assert energy(table) == approx(start, rel=1e-4)
    assert all_inside(table, 32767, 32767)
    assert abs(position(a) - position(b)) > 15999


def digest(spec):
    table = random_table(spec, 30, seed=7, friction="0.01", wall_loss="0.1", restitution="0.9")
    table.add_block(90, 90, 20, 20)
    table.add_pocket(0, 0, 20)
    table.step(60)
    return xxhash.xxh3_64_hexdigest(
        repr([[float(v) for v in row] for row in state(table)]).encode()
    )


PINNED = {"q16.16": "0c16b5e18fcf4112", "q24.8": "26c826a6d7391873", "float": "6c71917cd9519b9a"}


@pytest.mark.parametrize("spec", PINNED)
def test_results_are_the_same_on_every_machine(spec):
    assert digest(spec) == PINNED[spec]


def test_uncompiled_kernels_agree():
    """Plain Python checks every index, and numpy warns of any int64 that overflows."""
    code = f"import {__name__} as t; print(*map(t.digest, t.PINNED))\n"
    code += "t.test_the_largest_table_and_speeds_do_not_overflow()"
    command = [sys.executable, "-W", "error::RuntimeWarning", "-c", code]
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
    result = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert (result.stderr, result.stdout.split()) == ("", list(PINNED.values()))
