"""`midp.num` in games: loaded from a file, passed as a class, and using shared modules."""

import runpy
import sys
from collections import deque, namedtuple
from pathlib import Path

import numpy as np
import pytest

import midp
from midp import Emulator, Fixed, Game, InputError, num, number_system

BIKE = Path(__file__).parents[2] / "data/bike"
SYSTEMS = ["q16.16", "q24.8", "float", "float32"]


@pytest.fixture
def bike_class(monkeypatch):
    """The bike's class, from modules that ran outside any run."""
    monkeypatch.syspath_prepend(BIKE)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield runpy.run_path(str(BIKE / "game.py"), run_name="bike")["Bike"]
    del sys.modules["bike_vectors"]


def write_game(folder, constants, attributes=""):
    path = folder / "game.py"
    path.write_text(
        f"from midp import Game, num\n{constants}\nclass G(Game):\n    {attributes}\n"
        "    def watch(self): return {'x': X}\n"
    )
    return path


def test_alternating_runs_each_see_their_own_constants(bike_class):
    pairs = [[Emulator(game, numbers=name) for game in (BIKE, bike_class)] for name in SYSTEMS]
    for _ in range(40):
        for pair in pairs:
            for emulator in pair:
                emulator.step()
    for name, (loaded, shared) in zip(SYSTEMS, pairs, strict=True):
        assert loaded.digest == shared.digest
        system = number_system(name)
        for emulator in loaded, shared:
            assert repr(emulator.watch()["g"].y) == repr(system("0.35"))
            assert repr(emulator.peek("THROTTLE")) == repr(system("0.25"))


def test_a_state_with_constants_loads_in_another_emulator(bike_class):
    for game in BIKE, bike_class:
        first, second = Emulator(game, numbers="q24.8"), Emulator(game, numbers="q24.8")
        second.load_state(first.save_state())
        first.step(30)
        second.step(30)
        assert first.digest == second.digest


def test_compare_names_the_lines_that_define_constants(bike_class):
    def findings(game):
        result = midp.compare(game, numbers="q24.8", frames=30)
        return {it["where"] for it in result.constants}, result.values["g.y"]["error_from"]

    lines = (BIKE / "game.py").read_text().splitlines()
    gravity = next(f"game.py:{i}" for i, text in enumerate(lines, 1) if text.startswith("GRAVITY"))
    inexact, origin = findings(BIKE)
    assert gravity in inexact and origin == gravity
    assert findings(bike_class) == (inexact, origin)


def test_a_sweep_sends_constants_to_its_workers(bike_class, capsys):
    loaded, shared = (midp.compare(game, frames=10, sweep=True) for game in (BIKE, bike_class))
    assert loaded.sweep and loaded.sweep == shared.sweep
    assert "pickle" not in capsys.readouterr().err


@pytest.mark.parametrize(
    ("constants", "expected"),
    [
        ('X = num("0.35")', "0.35"),
        ("X = num(100_000)", 100_000),  # out of range in q16.16
        ("X = num(300) * 300", 90_000),  # wraps in q16.16
        ("X = num.from_raw(256) * num(100_000)", 100_000),  # fails in float too
    ],
)
def test_module_constants_are_in_the_games_default_numbers(tmp_path, constants, expected):
    game = write_game(tmp_path, constants, 'default_numbers = "q24.8"')
    assert repr(Emulator(game).watch()["x"]) == repr(number_system("q24.8")(expected))


def test_a_constant_that_does_not_fit_the_chosen_numbers_is_an_error(tmp_path):
    with pytest.raises(InputError, match=r"out of range for q16\.16"):
        Emulator(write_game(tmp_path, "X = num(100_000)"))
    with pytest.raises(InputError, match=r"out of range for q8\.8"):
        Emulator(write_game(tmp_path, "X = num(200)", 'default_numbers = "q24.8"'), numbers="q8.8")


def test_a_module_that_the_first_run_imports_serves_later_runs(tmp_path, monkeypatch):
    library = tmp_path / "library"
    library.mkdir()
    (library / "tuning.py").write_text('from midp import num\nX = num("0.35") / 2')
    monkeypatch.syspath_prepend(library)
    game = write_game(tmp_path, "EARLIER = num(1)\nfrom tuning import X")
    try:
        for name in SYSTEMS:
            watched = Emulator(game, numbers=name).watch()["x"]
            assert repr(watched) == repr(number_system(name)("0.35") / 2)
    finally:
        del sys.modules["tuning"]


def test_watched_containers_hold_numbers_and_the_games_own_are_unchanged():
    half, point = num("0.5"), namedtuple("Point", "x")

    class Holder(Game):
        held = ([half], deque([half]), point(half), np.array([half]))

        def watch(self):
            return {"held": self.held, "by_name": {"half": half}}

    emulator = Emulator(Holder)
    emulator.step()
    watched = emulator.watch()
    assert all(isinstance(container[0], Fixed) for container in watched["held"])
    assert watched["held"][2].x.raw == watched["by_name"]["half"].raw == 32768
    assert Holder.held[0][0] is half
