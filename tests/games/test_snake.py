"""Snake's rules. It starts three cells long, with its head at (3, 7), heading right."""

import pytest

from games.snake.garden import APPLE, BEETLE, ROCK
from midp import Emulator

PACE = 4


@pytest.fixture
def emulator():
    emulator = Emulator("snake")
    emulator.tap("FIRE")
    emulator.step()
    return emulator


def slither(emulator, *keys):
    for key in keys:
        emulator.tap(key)
        emulator.step(PACE)
    return emulator.watch()


def test_the_wall_ends_the_game(emulator):
    assert slither(emulator, *["RIGHT"] * 10)["state"] == "playing"
    assert slither(emulator, "RIGHT")["state"] == "lost"


def test_a_rock_ends_the_game(emulator):
    emulator.game.board.setCell(4, 7, ROCK)
    assert slither(emulator, "RIGHT")["state"] == "lost"


def test_it_cannot_reverse_into_itself(emulator):
    watched = slither(emulator, "LEFT")
    assert (watched["state"], watched["x"]) == ("playing", 4)


def test_two_presses_in_one_frame_make_a_u_turn(emulator):
    emulator.tap("UP")
    emulator.tap("LEFT")
    emulator.step(2 * PACE)
    assert (emulator.watch()["x"], emulator.watch()["y"]) == (2, 6)


def test_an_apple_grows_it_long_enough_to_bite_itself(emulator):
    emulator.game.board.setCell(4, 7, APPLE)
    watched = slither(emulator, "RIGHT", "RIGHT", "RIGHT")
    assert (watched["score"], watched["length"]) == (10, 5)
    assert slither(emulator, "UP", "LEFT", "DOWN")["state"] == "lost"


def test_it_may_follow_its_own_tail(emulator):
    emulator.game.garden.growth = 1
    assert slither(emulator, *["UP", "LEFT", "DOWN", "RIGHT"] * 3)["state"] == "playing"


@pytest.mark.parametrize(("steps", "score"), [(5, 15), (2, 0)])
def test_the_beetle_loses_value_and_leaves(emulator, steps, score):
    game = emulator.game
    game.beetle, game.beetle_steps = (6, 7), steps
    game.board.setCell(6, 7, BEETLE)
    assert slither(emulator, "RIGHT", "RIGHT", "RIGHT")["score"] == score
