"""A real window on a virtual X server, driven by real key and mouse events."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageGrab

import midp
from midp.player.collision_overlay import SPRITE_BOX
from midp.player.panels import KEY_COLOUR
from midp.replay.queries import checked_frames

pytest.importorskip("pygame")
pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)


def until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline, "timed out waiting for the condition"
        time.sleep(0.03)
    return found


class Desktop:
    def __init__(self, display, stack):
        self.display, self._stack = display, stack
        self._env = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11"}

    def do(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self._env, capture_output=True, text=True).stdout

    def play(self, *arguments):
        command = [sys.executable, "-m", "midp", "play", *arguments, "--record", "run.log"]
        process = subprocess.Popen(command, env=self._env, stderr=subprocess.PIPE, text=True)
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        self.window = until(lambda: self.do("search", "--onlyvisible", "--class", "midp")).strip()
        self.do("windowmove", self.window, 0, 0, "windowfocus", "--sync", self.window)
        until(lambda: self.picture().any())
        return process

    def picture(self):
        return np.array(ImageGrab.grab(xdisplay=self.display))

    def shows(self, colour):
        return (self.picture() == colour).all(axis=2).any()


@pytest.fixture
def desktop():
    reading, writing = os.pipe()
    command = ["Xvfb", "-displayfd", str(writing), "-screen", "0", "1000x1000x24", "-noreset"]
    with ExitStack() as stack:
        server = subprocess.Popen([*command, "-nolisten", "tcp"], pass_fds=[writing])
        stack.enter_context(server)
        stack.callback(server.terminate)
        os.close(writing)
        with open(reading) as pipe:
            number = int(pipe.readline())
        yield Desktop(f":{number}", stack)


def recorded():
    return midp.Log.load("run.log")


def frames():
    return checked_frames(recorded())


def actions():
    return [str(event).partition(" ")[2] for event in recorded().events]


def test_keys_rewind_slots_touch_and_overlays(desktop, game):
    process = desktop.play(game, "--paused", "--scale", "2")
    desktop.do("keydown", "Right", "key", "n", "n", "n", "keyup", "Right", "key", "n", "F5")
    until(lambda: frames() == 4)
    desktop.do("key", "space", "n", "n", "n")
    until(lambda: frames() == 7)
    assert actions() == ["press RIGHT", "release RIGHT", "press FIRE", "release FIRE"]
    desktop.do("key", "F9")
    until(lambda: frames() == 4)
    desktop.do("key", "BackSpace")
    until(lambda: frames() <= 3)
    assert actions() == ["press RIGHT"]

    emulator = midp.Emulator(game, input=recorded())
    emulator.step(frames())
    desktop.do("windowsize", desktop.window, 800, 1000)  # three times, with margins of 40 and 20
    top = emulator.screen.repeat(3, 0).repeat(3, 1)[:800]
    until(lambda: np.array_equal(desktop.picture()[20:820, 40:760], top))
    desktop.do("mousemove", 40 + 31, 20 + 62, "mousedown", 1, "key", "n")
    desktop.do("mousemove", 790, 20, "key", "n", "mouseup", 1, "key", "n")
    until(lambda: actions()[-3:] == ["touch 10 20", "drag 239 0", "lift"])

    desktop.do("key", "F3")
    until(lambda: desktop.shows(SPRITE_BOX))
    desktop.do("key", "F12", "F1")
    until(lambda: desktop.shows(tuple(KEY_COLOUR.to_bytes(3))))
    desktop.do("key", "Escape", "Escape")
    assert process.wait(60) == 0
    assert midp.verify("run.log", game).in_sync and len(list(Path().glob("*.png"))) == 1


def test_searching_for_a_value_and_setting_it(desktop, game):
    process = desktop.play(game, "--paused", "--scale", "1", "--show-input")
    desktop.do("key", "n", "F4", "2", "0", "Return", "F4")
    desktop.do("keydown", "Right", "key", "n", "keyup", "Right", "key", "F4", "Return")
    desktop.do("key", "Down", "Down", "Down", "Return", "Return")  # watch the first candidate
    desktop.do("key", "Return", "minus", "9", "Return", "F4", "n")
    until(lambda: frames() == 3)
    assert actions() == ["press RIGHT", "poke x -9", "release RIGHT"]
    until(lambda: "460x320" in desktop.do("getwindowgeometry", desktop.window))
    desktop.do("key", "Escape", "Escape")
    assert "--watch x" in process.communicate(timeout=60)[1].splitlines()
    assert midp.verify("run.log", game).outcome == {"x": -9}


@pytest.mark.parametrize("ending", ["kill", "terminate"])
def test_the_recording_survives_the_process(desktop, game, ending):
    Path("keys.toml").write_text('RIGHT = "d"')
    process = desktop.play(game, "--keys", "keys.toml")
    desktop.do("keydown", "d", "keydown", "Tab")
    until(lambda: frames() > 100)
    desktop.do(
        "keyup", "Tab", "keydown", "BackSpace", "sleep", 0.3, "keyup", "BackSpace", "key", "Up"
    )
    until(lambda: "release UP" in actions())
    seen = frames()
    getattr(process, ending)()
    process.wait(60)
    result = midp.verify("run.log", game)
    assert result.in_sync and result.frames >= seen and result.outcome["x"] > 20


def test_a_crash_closes_the_window_and_keeps_the_log(desktop, game):
    process = desktop.play(game)
    until(frames)
    desktop.do("key", "9")
    assert "KeyError: 'nine'" in process.communicate(timeout=60)[1] and process.returncode == 1
    assert midp.verify("run.log", game).in_sync and actions()[-1] == "press 9"
