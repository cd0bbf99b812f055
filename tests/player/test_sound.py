"""The player's sound, with a model of an audio device and of the passing of time."""

import os
import subprocess
import sys

import numpy as np
import pytest

from midp.player.session import Session
from midp.player.sound_queue import BLOCK, SoundQueue
from tests.listening import hertz, largest_step, spans

HUM = """
from midp import Game, Manager

class Hum(Game):
    def start(self):
        Manager.playTone(61, 10**7, 100)
"""
STEEPEST = 950  # of the hum's own waveform


@pytest.fixture
def hum(tmp_path):
    (tmp_path / "hum.py").write_text(HUM)
    return tmp_path / "hum.py"


class Room:
    """A session, and a device whose clock runs `speed` times as fast as the computer's."""

    def __init__(self, game, speed=1):
        self.now, self._speed, self._blocks = 0.0, speed, []
        self.session = Session(game, sound=SoundQueue(), clock=lambda: self.now)

    def run(self, seconds, stalled=False):
        """Returns what the device played meanwhile."""
        first = len(self._blocks)
        for _ in range(round(seconds * 1000)):
            self.now += 0.001
            if not stalled:
                self.session.update()
            if len(self._blocks) * BLOCK < self.now * self._speed * 48_000:
                self._blocks.append(bytearray(b"\xaa" * 4 * BLOCK))
                self.session.sound.fill(memoryview(self._blocks[-1]))
        return self.heard(first)

    def heard(self, first=0):
        return np.frombuffer(b"".join(self._blocks[first:]), np.int16).reshape(-1, 2)


@pytest.mark.parametrize("speed", [1, 0.99, 1.01])
def test_it_is_unbroken_and_little_late_though_the_device_s_clock_drifts(hum, speed):
    room = Room(hum, speed)
    ((start_ms, _),) = spans(room.run(30))
    assert start_ms < 50 and largest_step(room.heard()) < STEEPEST
    assert room.session.sound.queued < (50 + 60) * 48  # a frame, and the lead


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["pause"], ["pause"]),
        (["fast_forward"], ["fast_forward", False]),
        (["rewind"], ["rewind", False]),
        (["mute"], ["mute"]),
    ],
)
def test_it_fades_out_and_comes_back(hum, before, after):
    room = Room(hum)
    room.run(1.013)
    room.session.command(*before)
    room.run(0.11)
    assert not room.run(0.3).any()
    room.session.command(*after)
    room.run(0.11)
    assert len(spans(room.run(0.5))) == 1 and len(spans(room.heard())) == 2
    assert largest_step(room.heard()) < STEEPEST


def test_loads_and_taps_of_rewind_do_not_click(hum):
    room = Room(hum)
    room.run(0.3)
    room.session.command("save")
    for seconds in (0.21, 0.13, 0.077):
        room.run(seconds)
        room.session.command("load")
        room.run(seconds)
        room.session.command("rewind")
        room.session.command("rewind", False)
    assert room.run(0.5)[-4800:].any() and largest_step(room.heard()) < STEEPEST


def test_late_frames_fade_out_until_the_lead_has_grown_to_cover_them(hum):
    room = Room(hum)
    for _ in range(20):
        room.run(0.4)
        room.run(0.1, stalled=True)
    gaps = spans(room.heard())
    assert 1 < len(gaps) < 8 and largest_step(room.heard()) < STEEPEST


def test_a_device_that_stops_taking_sound_does_not_make_it_pile_up(hum):
    room = Room(hum, speed=0)
    room.run(5)
    assert room.session.sound.queued < 48_000 // 4


def test_the_volume_keys(hum):
    room = Room(hum)
    full = room.run(1)[-9600:].std()
    for command in ["volume_up", *["volume_down"] * 5]:
        room.session.command(command)
    assert room.session.message == "Volume 50%"
    assert room.run(1)[-9600:].std() == pytest.approx(full / 4, rel=0.02)
    assert largest_step(room.heard()) < STEEPEST


def python_with_sdl(*arguments, **environment):
    pytest.importorskip("pygame")
    env = os.environ | environment | {"SDL_VIDEODRIVER": "dummy"}
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)


def play(game, **environment):
    return python_with_sdl("-m", "midp", "play", game, "--frames", "20", **environment)


def test_the_sound_reaches_sdl_s_device(hum):
    assert not play(hum, SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE="out.raw").returncode
    audio = np.fromfile("out.raw", np.int16).reshape(-1, 2)
    assert hertz(audio[:, 0]) == pytest.approx(277.2, abs=5)
    assert largest_step(audio) < STEEPEST and not audio[-48:].any()


def test_with_no_audio_device_it_plays_silently(hum):
    ran = play(hum, SDL_AUDIODRIVER="none such")
    assert ran.returncode == 0 and ran.stdout.startswith("20 frames")


QUIT_DURING_A_BLOCK = """
import contextlib, threading, time
from midp.player.sound_queue import SoundQueue
from midp.player.speaker import speaker

def slow_fill(self, block):
    filling.set()
    time.sleep(0.4)
    filling.clear()

filling, SoundQueue.fill = threading.Event(), slow_fill
for game_raises in (False, True):
    with contextlib.suppress(KeyError), speaker():
        filling.wait()
        if game_raises:
            raise KeyError
    assert not filling.is_set()
"""


def test_quitting_while_the_device_takes_a_block_does_not_deadlock():
    ran = python_with_sdl("-c", QUIT_DURING_A_BLOCK, SDL_AUDIODRIVER="dummy")
    assert (ran.returncode, ran.stderr) == (0, "")
