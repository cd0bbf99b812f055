"""The platformer's rules, tried at places in its first level."""

import pytest

from midp import Emulator


@pytest.fixture(params=["q16.16", "q24.8", "float"])
def emulator(request):
    emulator = Emulator("platformer", numbers=request.param)
    emulator.tap("STAR")
    emulator.step()
    return emulator


def drop_at(emulator, column, row):
    """Put the fox's feet at the bottom of a cell."""
    emulator.game.fox.place(column * 16 + 8, row * 16 + 16)


def highest(emulator, frames):
    heights = []
    for _ in range(frames):
        emulator.step()
        heights.append(emulator.watch()["y"])
    return min(heights)


def test_a_held_jump_clears_three_tiles_and_a_tap_only_hops(emulator):
    ground = emulator.watch()["y"]
    emulator.tap("FIRE")
    assert 8 < ground - highest(emulator, 30) < 24
    emulator.press("UP")
    assert 48 < ground - highest(emulator, 30) < 64
    assert highest(emulator, 30) == ground  # holding the key does not jump again


@pytest.mark.parametrize("key", ["LEFT", "RIGHT"])
def test_the_fox_comes_to_a_true_stop(emulator, key):
    emulator.press(key)
    emulator.step(6)
    emulator.release(key)
    emulator.step(8)
    assert emulator.watch()["vx"] == 0


@pytest.mark.parametrize(("key", "x"), [("LEFT", 5), ("RIGHT", 11 * 16 - 5)])
def test_walls_and_the_edge_of_the_map_stop_it(emulator, key, x):
    emulator.press(key)
    emulator.step(60)
    assert (emulator.watch()["x"], emulator.watch()["y"]) == (x, 240)


def test_a_plank_is_jumped_through_and_stood_on(emulator):
    drop_at(emulator, 22, 14)
    emulator.press("FIRE")
    emulator.step(30)
    assert emulator.watch()["y"] == 12 * 16
    assert emulator.game.gems == 1


def test_a_mushroom_throws_it_higher_than_a_jump(emulator):
    drop_at(emulator, 40, 15)
    assert 256 - highest(emulator, 25) > 96


@pytest.mark.parametrize(("above", "lives", "score"), [(20, 3, 100), (0, 2, 0)])
def test_a_beetle_is_squashed_from_above_and_bites_from_the_side(emulator, above, lives, score):
    beetle = next(enemy for enemy in emulator.game.enemies if enemy.home_x == 15 * 16 + 8)
    emulator.game.fox.place(beetle.getRefPixelX() - 4, beetle.home_y - above)
    emulator.step(8)
    assert (emulator.watch()["lives"], emulator.watch()["score"]) == (lives, score)


def test_spikes_send_it_back_to_the_flag(emulator):
    drop_at(emulator, 47, 12)
    emulator.step()
    drop_at(emulator, 63, 14)
    emulator.step(26)
    assert (emulator.watch()["lives"], emulator.watch()["x"]) == (2, 47 * 16 + 8)


def test_three_falls_in_the_water_lose_the_game(emulator):
    for lives in (2, 1, 0):
        drop_at(emulator, 18, 15)
        emulator.step(40)
        assert emulator.watch()["lives"] == lives
    assert emulator.watch()["state"] == "lost"
    emulator.step(30)
    emulator.tap("FIRE")
    emulator.step()
    assert (emulator.watch()["state"], emulator.watch()["lives"]) == ("playing", 3)
