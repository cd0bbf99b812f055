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


@pytest.mark.parametrize("command", [["run"], ["play"], ["batch", "--out", "results"]])
@pytest.mark.parametrize("second", ["a.log", "b.log"])
def test_a_repeated_input_is_refused(cli, command, second):
    ran = cli(*command, "snake", "--input", "a.log", "--input", second)
    assert ran.status == 2
    assert f"`midp {command[0]}` takes one --input, not a.log and {second}" in ran.err


def test_no_command_keeps_only_the_last_input():
    commands = set(typer.main.get_command(app).commands) - {"compare"}
    inputs = [parameters(name)["input"] for name in commands if "input" in parameters(name)]
    assert inputs and all(each.multiple for each in inputs)
