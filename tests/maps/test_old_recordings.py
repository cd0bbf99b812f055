"""A recording from before the maps were corrected still gets the maps that it was made with."""

from pathlib import Path

import pytest

import midp

GAME = Path(__file__).parent / "engine-1"


def test_an_engine_1_recording_stays_in_sync(caplog):
    result = midp.verify(GAME / "recorded.log", GAME)
    assert result.in_sync and result.frames == 2 and "engine" not in caplog.text


def test_a_new_run_of_the_same_game_has_the_corrections():
    with pytest.raises(midp.InputError, match="blend mode"):
        midp.run(GAME, frames=2)
