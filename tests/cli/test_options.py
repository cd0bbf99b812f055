"""Options that are declared once and shared between commands."""

from inspect import signature

import pytest
import typer.main

from midp import Emulator
from midp.cli import app, options


def parameters(command):
    return {each.name: each for each in typer.main.get_command(app).commands[command].params}


@pytest.mark.parametrize("command", ["run", "play"])
def test_run_and_play_take_every_emulator_option(command):
    assert set(signature(Emulator).parameters) <= set(parameters(command))


def test_a_repeated_name_keeps_its_first_position_and_its_last_declaration():
    play = parameters("play")
    assert list(play)[-len(options.GAME_SETUP) :] == [each.name for each in options.GAME_SETUP]
    assert "data folder" in play["saves"].help
