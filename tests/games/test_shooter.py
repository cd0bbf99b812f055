"""The shooter's rules. The fighter starts at (0, 0), facing up."""

import pytest

from games.shooter.ships import WAYS
from midp import Emulator
from tools.art.__main__ import GAMES

ARROWS = {(-1, 0): "LEFT", (1, 0): "RIGHT", (0, -1): "UP", (0, 1): "DOWN"}


@pytest.fixture
def emulator():
    emulator = Emulator("shooter")
    emulator.tap("STAR")
    emulator.step()
    emulator.game.rocks.clear()
    return emulator


@pytest.mark.parametrize(("dx", "dy"), WAYS)
def test_it_flies_and_shoots_in_eight_directions(emulator, dx, dy):
    for way in ARROWS.keys() & {(dx, 0), (0, dy)}:
        emulator.press(ARROWS[way])
    emulator.step(6)
    emulator.tap("FIRE")
    emulator.step(3)
    fighter, shot = emulator.game.fighter, emulator.game.shots.flying[1]
    ahead = shot.getX() + 2 - fighter.getRefPixelX(), shot.getY() + 2 - fighter.getRefPixelY()
    for travelled in ((fighter.x, fighter.y), ahead):
        assert [(value > 0) - (value < 0) for value in travelled] == [dx, dy]


@pytest.mark.parametrize(("x", "y", "shields"), [(19, 19, 5), (14, 0, 4), (0, 0, 4)])
def test_only_the_pixels_of_a_hive_hurt(emulator, x, y, shields):
    game = emulator.game
    game.hives[0].setRefPixelPosition(x, y)
    assert game.fighter.collidesWith(game.hives[0], False)
    emulator.step(3)
    assert emulator.watch()["shields"] == shields


@pytest.mark.parametrize(("key", "shields"), [("FIRE", 5), ("STAR", 4)])
def test_shots_stop_a_sting_that_would_have_hit(emulator, key, shields):
    game = emulator.game
    del game.hives[1:]
    game.hives[0].setRefPixelPosition(0, -60)
    game.stings.fire(game.hives[0], [24], 1)
    game.hives[0].setRefPixelPosition(0, -230)
    emulator.press(key)
    emulator.step(30)
    assert game.shields == shields


def test_sitting_still_loses_the_game(emulator):
    emulator.step(900)
    assert (emulator.watch()["state"], emulator.watch()["shields"]) == ("lost", 0)


def test_the_queen_fills_the_air_with_bullets():
    emulator = Emulator("shooter", input=GAMES / "shooter" / "demo.log")
    emulator.step(600)
    counts = []
    for _ in range(300):
        emulator.step()
        counts.append(emulator.watch()["bullets"])
    assert max(counts) >= 200
