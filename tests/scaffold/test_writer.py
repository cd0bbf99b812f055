import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

import midp
from midp.errors import WriteError
from tests.games.sounds import sounds_played


def test_a_new_game_passes_its_own_test_and_fails_it_once_changed(cli):
    assert cli("new", "star-fall").status == 0
    assert cli("check", "star-fall").status == 0
    assert cli("replay", "star-fall/demo.log", "--game", "star-fall")[::2] == (0, "")
    command = [sys.executable, "-m", "pytest", "-q", "star-fall"]
    assert subprocess.run(command, capture_output=True).returncode == 0
    game = Path("star-fall/game.py")
    game.write_text(game.read_text().replace("0x141838", "0x141839"))
    assert subprocess.run(command, capture_output=True).returncode == 1


@pytest.mark.parametrize("name", ["2048", "class", "Игра", "a'b\"c\\ {x}\n", "deep/er/game"])
def test_any_folder_name_makes_a_working_game_with_that_title(cli, name):
    assert cli("new", name).status == 0
    assert midp.run(Path(name), demo=True).outcome == {"score": 10, "lives": 3}
    assert midp.Emulator(Path(name)).game.paint.__globals__["TITLE"] == Path(name).name


def test_a_new_game_plays_the_sounds_in_its_own_folder(cli):
    cli("new", "stars")
    folder = Path("stars")
    files = [sound.file for sound in sounds_played(folder, midp.Log.load(folder / "demo.log"))]
    assert files == ["music.mid", *["catch.wav"] * 10, "won.mid"]

    log = midp.Log.parse("frames: 320\n0 press LEFT\n300 tap FIRE")
    music, *misses, jingle, again = sounds_played(folder, log)
    assert [sound.file for sound in misses].count("miss.wav") == 3
    assert (jingle.file, music.segment.end_ms) == ("lost.mid", jingle.segment.start_ms)
    assert again.file == "music.mid"


def test_nothing_is_overwritten(cli):
    Path("mine").mkdir()
    Path("mine/game.py").write_text("mine")
    assert cli("new", "mine").status == 2
    assert os.listdir("mine") == ["game.py"] and Path("mine/game.py").read_text() == "mine"


@pytest.mark.parametrize("kind", [OSError, WriteError])
def test_a_write_error_names_the_game_s_folder_and_not_the_draft(cli, monkeypatch, kind):
    def save(log, path):
        raise kind(errno.ENOSPC, "No space left on device", str(path))

    monkeypatch.setattr(midp.Log, "save", save)
    status, _, err = cli("new", "stars")
    assert status == 2 and err.endswith("midp: cannot write stars: No space left on device\n")
    assert os.listdir("stars") == []
