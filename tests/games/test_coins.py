"""The rules of Coins, tried on its first table, where a straight throw of 156 stops on the star."""

import pytest

from midp import Emulator

ON_THE_STAR = 10  # frames of UP, from the first strength of 96


def begin(seed=0, numbers="q16.16"):
    emulator = Emulator("coins", seed=seed, numbers=numbers)
    emulator.tap("STAR")
    emulator.step()
    return emulator


def hold(emulator, key, frames):
    emulator.press(key)
    emulator.step(frames)
    emulator.release(key)
    emulator.step()


def throw(emulator):
    emulator.tap("FIRE")
    emulator.step()
    while emulator.watch()["state"] == "sliding":
        emulator.step()


@pytest.mark.parametrize("numbers", ["q16.16", "q24.8", "float"])
def test_the_seed_decides_whether_the_same_throw_wins_the_star(numbers):
    results = set()
    for seed in range(0, 8000, 1000):
        emulator = begin(seed, numbers)
        lucky, coin = emulator.game.may_win, emulator.game.coin
        hold(emulator, "UP", ON_THE_STAR)
        throw(emulator)
        results.add((lucky, emulator.watch()["score"]))
        assert 40 < coin.y < 44 if lucky else 64 <= coin.y < 66  # robbed by a hair
    assert results == {(True, 100), (False, 0)}


def test_a_throw_ends_where_the_dots_said():
    emulator = begin()
    game = emulator.game
    assert game.may_win
    hold(emulator, "LEFT", 17)
    hold(emulator, "UP", 30)
    promised = sorted(points[0] for _, points in game.screen.dots)
    before = {coin[:2] for coin in game.coins}
    throw(emulator)
    moved = [game.screen.pixel(x, y) for x, y, *_ in game.coins if (x, y) not in before]
    assert len(promised) > 1
    assert sorted(moved) == promised


def test_a_coin_knocked_off_its_square_stops_paying():
    emulator = begin()
    throw(emulator)
    assert emulator.watch()["score"] == 10
    hold(emulator, "UP", 2)
    throw(emulator)
    assert emulator.game.coins[2][3] == 0


def test_six_poor_throws_lose_and_a_key_starts_again():
    emulator = begin()
    hold(emulator, "RIGHT", 80)
    hold(emulator, "DOWN", 20)
    for _ in range(6):
        throw(emulator)
    assert (emulator.watch()["state"], emulator.watch()["thrown"]) == ("lost", 6)
    emulator.step(40)
    emulator.tap("FIRE")
    emulator.step()
    assert (emulator.watch()["state"], emulator.watch()["thrown"]) == ("playing", 0)
