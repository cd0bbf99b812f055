"""The cause that a comparison names: overflow, chaos, precision or none."""

import pytest

import midp
from midp import InputError
from tests.comparison import faulty


@pytest.mark.parametrize("numbers", ["q16.16", "q24.8"])
@pytest.mark.parametrize("game", [faulty.Billiards, faulty.Rack, faulty.Logistic])
def test_a_chaotic_game_is_not_the_formats_fault(game, numbers):
    result = midp.compare(game, numbers=numbers, frames=200)
    assert (result.cause, result.control["chaotic"]) == ("chaos", True)
    assert "chaotic" in result.verdict


@pytest.mark.parametrize(
    "game", [faulty.Feather, faulty.Mote, faulty.Puck, faulty.Timer, faulty.Orbit]
)
def test_a_coarse_format_is_not_taken_for_chaos(game):
    result = midp.compare(game, numbers="q24.8", frames=400)
    assert (result.same_outcome, result.cause) == (False, "precision")
    assert result.control["nudged"] > 0
    assert "q24.8 is too coarse" in result.verdict


def test_a_game_without_an_outcome_is_told_how_to_declare_one(caplog):
    class Silent(faulty.Far):
        outcome = ()

    class Misspelt(faulty.Far):
        outcome = ("reslut",)

    assert midp.compare(Silent, frames=20).same_outcome is None
    assert 'outcome = ("score",)' in caplog.text
    with pytest.raises(InputError, match="outcome = "):
        midp.compare(Silent, sweep=True)
    assert midp.compare(Misspelt, frames=20).same_outcome is None
    assert "did you mean result?" in caplog.text


def test_a_game_that_cannot_run_in_float_is_not_called_too_coarse():
    class Raw(faulty.Puck):
        def tick(self):
            super().tick()
            self.num.from_raw(1)

    for against in ("float", "q16.16"):
        result = midp.compare(Raw, numbers="q24.8", against=against, frames=300)
        assert (result.same_outcome, result.cause) == (False, None)


def test_a_crash_that_rounding_did_not_cause_is_not_attributed_to_rounding():
    class Mixed(faulty.Puck):
        def tick(self):
            super().tick()
            self.x += 0.5 if self.frame == 9 else 0

    line = Mixed.tick.__code__.co_firstlineno + 2
    result = midp.compare(Mixed, frames=20)
    assert (result.cause, result.crash["where"]) == (None, f"test_verdict.py:{line}")
    assert f"(TypeError at test_verdict.py:{line})" in result.verdict
    too_wide = midp.compare(faulty.Rack, numbers="q8.8", frames=20)
    assert "too large" in too_wide.crash["error"] and "coarse" not in too_wide.verdict


def test_a_constant_that_became_zero_is_reported_even_in_a_chaotic_game():
    result = midp.compare(faulty.Rack, numbers="q28.4", frames=200)
    assert result.cause == "chaos" and "not at fault" not in result.verdict
    assert f"the constant 0.01 at {result.lines[0]['where']} becomes 0" in result.verdict
