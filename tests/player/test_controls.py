"""The key map, the gamepad and the command's errors, none of which needs a display."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import midp
from midp.errors import InputError
from midp.player.keymap import config_file, read_keymap

pygame = pytest.importorskip("pygame")

from midp.player import controls, window  # noqa: E402


@pytest.fixture
def keymap(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")

    def read(text="", encoding="utf-8"):
        config_file().parent.mkdir(parents=True, exist_ok=True)
        config_file().write_text(text, encoding)
        return read_keymap(None, pygame.key.key_code)

    with window.display():
        yield read


def test_a_line_replaces_an_action_s_keys_and_takes_them_from_others(keymap):
    text = 'fire = ["P", “Enter”, 5]\r\n[Gamepad]\r\nfast-forward = "A"\r\nUP = []\r\n'
    keys = keymap(text, "utf-16")
    assert [keys.keyboard[code] for code in (pygame.K_p, pygame.K_RETURN, pygame.K_5)] == [
        "FIRE"
    ] * 3
    assert pygame.K_SPACE not in keys.keyboard and keys.key_names["pause"] == []
    assert keys.keyboard[pygame.K_KP5] == "5"
    assert keys.gamepad["a"] == "fast_forward" and "UP" not in keys.gamepad.values()


def test_the_manual_s_example_loads(keymap):
    page = (Path(__file__).parents[2] / "docs/play.md").read_text("utf-8")
    keys = keymap(page.partition("```toml")[2].partition("```")[0])
    assert keys.keyboard[pygame.K_LSHIFT] == "FIRE" and keys.keyboard[pygame.K_w] == "UP"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('FIER = "z"', "did you mean FIRE"),
        ('FIRE = "spacebar"', "unknown key 'spacebar'"),
        ('FIRE = "z"\nUP = "Z"', "both FIRE and UP"),
        ('[gamepad]\nFIRE = "strat"', "did you mean start"),
        ("[keybord]", "did you mean keyboard"),
        ("FIRE = true", "needs a name"),
        ("FIRE = z", "line 1"),
    ],
)
def test_a_bad_key_map_names_the_cause(keymap, text, cause):
    with pytest.raises(InputError, match=f"keys.toml: .*{cause}"):
        keymap(text)


def test_gamepad_buttons_sticks_and_unplugging(keymap):
    pad = controls.Controls(keymap())

    def send(kind, **details):
        event = pygame.event.Event(kind, instance_id=3, **details)
        return [(change.action, change.down) for change in pad.translate(event)]

    def push(value, axis=pygame.CONTROLLER_AXIS_LEFTX):
        return send(pygame.CONTROLLERAXISMOTION, axis=axis, value=value)

    down = pygame.CONTROLLERBUTTONDOWN
    assert send(down, button=pygame.CONTROLLER_BUTTON_A) == [("FIRE", True)]
    assert send(down, button=pygame.CONTROLLER_BUTTON_DPAD_DOWN) == [("DOWN", True)]
    assert send(pygame.CONTROLLERBUTTONUP, button=pygame.CONTROLLER_BUTTON_A) == [("FIRE", False)]
    assert push(-14_000) == [] and push(-30_000) == [("LEFT", True)] and push(-14_000) == []
    assert push(30_000) == [("LEFT", False), ("RIGHT", True)] and push(0) == [("RIGHT", False)]
    assert push(32_767, pygame.CONTROLLER_AXIS_TRIGGERLEFT) == [("rewind", True)]
    assert send(pygame.CONTROLLERDEVICEREMOVED) == [("DOWN", False), ("rewind", False)]


def test_letters_work_on_a_cyrillic_layout(keymap):
    event = pygame.event.Event(pygame.KEYDOWN, key=ord("з"), scancode=pygame.KSCAN_P)
    assert [change.action for change in controls.Controls(keymap()).translate(event)] == ["pause"]


def test_the_command_plays_a_log_through(cli, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    ran = cli("play", "snake", "--demo", "--skip", "--frames", 60, "--record", "run.log")
    assert ran.status == 0
    assert midp.verify("run.log").digest == midp.run("snake", demo=True, frames=60).digest
    assert (
        "file of its own" in cli("play", "snake", "--input", "run.log", "--record", "run.log").err
    )
    Path("mine.txt").write_text("mine")
    assert "not midp's output" in cli("play", "snake", "--record", "mine.txt").err


def test_a_missing_extra_gives_the_install_command(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", None)
    ran = cli("play", "snake")
    assert ran.status == 2 and "[play]" in ran.err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_points_to_run(tmp_path):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    env["XDG_RUNTIME_DIR"] = str(tmp_path)
    command = [sys.executable, "-m", "midp", "play", "snake"]
    ran = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)
    assert ran.returncode == 2 and "no display" in ran.stderr and "midp run" in ran.stderr
