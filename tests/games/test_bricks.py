"""The rules of Bricks: what each side of a brick or of the paddle does, and losing."""

import pytest

from games.bricks.walls import CRACKED, GIFT, SHIELDED, STEEL, TOUGH
from midp import Emulator

# The test brick fills x 100 to 120 and y 144 to 156. A ball for each of its sides: x, y, vx, vy.
CELL = 6, 13
APPROACHES = {
    "top": (106, 130, 0, 10),
    "bottom": (106, 162, 0, -10),
    "left": (86, 146, 10, 0),
    "right": (126, 146, -10, 0),
}


@pytest.fixture(params=["q16.16", "q24.8", "float"])
def emulator(request):
    emulator = Emulator("bricks", numbers=request.param)
    for _ in ("leave the title", "serve"):
        emulator.tap("FIRE")
        emulator.step(2)
    return emulator


def throw(emulator, *motion):
    (ball,) = emulator.game.balls
    ball.x, ball.y, ball.vx, ball.vy = map(emulator.game.num, motion)
    emulator.step()
    return ball


@pytest.mark.parametrize(
    ("tile", "side", "after", "score"),
    [
        (1, "bottom", 0, 10),
        (1, "left", 0, 20),
        (1, "right", 0, 20),
        (1, "top", 0, 30),
        (SHIELDED, "bottom", SHIELDED, 0),
        (SHIELDED, "left", 0, 20),
        (TOUGH, "bottom", CRACKED, 0),
        (TOUGH, "top", 0, 30),
        (CRACKED, "bottom", 0, 10),
        (STEEL, "top", STEEL, 0),
    ],
)
def test_each_side_of_each_brick(emulator, tile, side, after, score):
    wall = emulator.game.wall
    wall.put(*CELL, tile)
    _, _, vx, vy = APPROACHES[side]
    ball = throw(emulator, *APPROACHES[side])
    assert (ball.vx, ball.vy) == (-vx, -vy)
    assert (wall.solid.getCell(*CELL), emulator.watch()["score"]) == (after, score)


def test_a_ball_too_fast_to_be_seen_in_a_brick_still_hits_it(emulator):
    emulator.game.wall.put(*CELL, STEEL)
    ball = throw(emulator, 106, 186, 0, -60)
    assert (ball.y, ball.vy) == (186, 60)


@pytest.mark.parametrize(("x", "way"), [(92, -1), (106, 0), (120, 1)])
def test_the_top_of_the_paddle_aims(emulator, x, way):
    ball = throw(emulator, x, 234, 0, 10)
    assert ball.vy < -5
    assert (ball.vx > 0) - (ball.vx < 0) == way


@pytest.mark.parametrize(("x", "vx"), [(78, 8), (134, -8)])
def test_the_ends_of_the_paddle_flick_the_ball_back_out(emulator, x, vx):
    ball = throw(emulator, x, 242, vx, 2)
    assert ball.vy < 0
    assert ball.vx * vx < -48


def test_a_gift_drops_a_prize_for_the_paddle_to_catch(emulator):
    emulator.game.wall.put(*CELL, GIFT)
    throw(emulator, *APPROACHES["bottom"])
    throw(emulator, 106, 200, 0, 0)
    emulator.step(25)
    assert emulator.watch()["balls"] == 3


def test_three_missed_balls_lose_the_game(emulator):
    for lives in (2, 1, 0):
        throw(emulator, 10, 260, 0, 10)
        assert emulator.watch()["lives"] == lives
        emulator.step(41)  # the next ball serves itself
    assert emulator.watch()["state"] == "lost"
