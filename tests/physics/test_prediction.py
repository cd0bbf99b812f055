"""Predicting and steering, against really stepping."""

import copy
import random

import pytest

from midp import InputError
from tests.physics.tables import ALL, launch, make, random_table, state


def inside(point, zones):
    return any(x <= point[0] < x + w and y <= point[1] < y + h for x, y, w, h in zones)


@pytest.mark.parametrize("spec", ALL)
def test_the_real_run_matches_the_prediction(spec):
    friction = 1 if spec == "int" else "0.3"
    table = random_table(
        spec, 15, seed=1, speed=20, friction=friction, wall_loss="0.2", restitution="0.9"
    )
    table.add_pocket(100, 100, 12)
    before, prediction = state(table), table.predict()
    assert state(table) == before
    assert prediction.at_rest
    for frame in range(prediction.frames + 1):
        assert table.at_rest == (frame == prediction.frames)
        assert [path[frame] for path in prediction.paths] == [(b.x, b.y) for b in table.balls]
        table.step()
    assert prediction.rest == [(b.x, b.y) for b in table.balls]


def test_a_table_that_never_rests_is_predicted_up_to_the_limit():
    table = make("q16.16", 100, 100)
    ball = launch(table, 50, 50, 3, 1)
    prediction = table.predict()
    assert (prediction.at_rest, prediction.frames, prediction.rest) == (False, 10_000, [None])
    assert len(table.predict(limit=7).paths[0]) == 8
    assert not table.steer(ball, limit=50)


def test_the_limit_is_exact():
    table = make("q16.16", 100, 100, friction=1)
    launch(table, 50, 50, 5)
    assert [table.predict(limit).at_rest for limit in (4, 5)] == [False, True]


def first_good_speed(table, forbidden, required):
    for k in range(256, 0, -1):
        trial = copy.deepcopy(table)
        ball = trial.balls[0]
        ball.vx, ball.vy = ball.vx * k / 256, ball.vy * k / 256
        launched = ball.vx, ball.vy
        trial.step(1000)
        moved = [now for now, then in zip(state(trial), state(table), strict=True) if now != then]
        if not any(inside(ball, forbidden) for ball in moved) and inside(moved[0], required):
            return launched
    return None


@pytest.mark.parametrize("spec", ["q16.16", "q24.8", "float"])
def test_steer_takes_the_first_speed_that_works(spec):
    rng, results = random.Random(2), set()
    for seed in range(12):
        table = random_table(spec, 8, seed, speed=0, friction="0.25", wall_loss="0.1")
        ball = table.balls[0]
        ball.vx, ball.vy = thrown = rng.randint(-12, 12), rng.randint(5, 12)
        forbidden = [(rng.randrange(150), rng.randrange(150), 60, 60) for _ in range(3)]
        required = [(0, rng.randrange(120), 200, 80)]
        expected, before = first_good_speed(table, forbidden, required), state(table)
        assert table.steer(ball, forbidden, required) == (expected is not None)
        assert state(table) == [before[0][:2] + (expected or thrown), *before[1:]]
        results.add("none" if expected is None else expected == thrown)
    assert results >= {"none", False}


@pytest.mark.parametrize("spec", ALL)
def test_only_balls_that_the_throw_moves_count(spec):
    table = make(spec, 300, 100, friction=1)
    ball = launch(table, 20, 50, vx=16)
    launch(table, 150, 10)
    launch(table, 130, 90, vx=6)
    zone = (120, 0, 60, 100)
    assert table.steer(ball, forbidden=[(120, 0, 60, 20), (120, 80, 60, 20)])
    assert ball.vx == 16
    struck = launch(table, 60, 50)
    assert table.steer(ball, forbidden=[zone])
    table.step(30)
    assert 100 < struck.x < 120


@pytest.mark.parametrize("zones", [(0, 0, 9, 9), [(0, 0, 9)], [(0, 0, -1, 9)]])
def test_bad_zones(zones):
    table = make("q16.16", 100, 100, friction=1)
    with pytest.raises(InputError, match="zone"):
        table.steer(launch(table, 50, 50, 3), zones)
