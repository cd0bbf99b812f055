"""`Emulator.audio`: what it holds, and what it costs when nobody reads it."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

import midp
from midp import Emulator, Manager
from tests.listening import wav


class Beeps(midp.Game):
    def tick(self):
        Manager.playTone(40 + self.frame % 50, 30, 80)


class Streams(midp.Game):
    """It makes a new sound for each frame."""

    def tick(self):
        Manager.createPlayer(wav(np.full(2400, self.frame))).start()


def test_it_is_the_sound_of_the_last_step():
    emulator = Emulator(Beeps)
    assert (emulator.audio.shape, emulator.audio.dtype) == ((0, 2), np.int16)
    emulator.step(3)
    first = emulator.audio
    assert first.shape == (3 * emulator.sample_rate // 20, 2) and first.any()
    state = emulator.save_state()
    emulator.audio[:] = 0
    assert (emulator.audio == first).all()
    emulator.load_state(state)
    assert emulator.audio.shape == (0, 2)


GLOBALS = """
from midp import Game, Manager

MUSIC = Manager.createPlayer("/a.wav")

class Globals(Game):
    effects = {"jump": Manager.createPlayer("/a.wav")}

    def tick(self):
        {1: MUSIC.start, 5: MUSIC.stop, 8: self.effects["jump"].start}.get(self.frame, int)()
"""


@pytest.mark.parametrize("frame", [0, 3, 7])
def test_players_in_globals_and_class_attributes_are_part_of_a_state(tmp_path, frame):
    (tmp_path / "game.py").write_text(GLOBALS)
    (tmp_path / "a.wav").write_bytes(wav(np.arange(30_000)))
    emulator = Emulator(tmp_path / "game.py")
    emulator.step(frame)
    state = emulator.save_state()
    emulator.step(12)
    expected = emulator.audio
    for other in (emulator, Emulator(tmp_path / "game.py")):
        other.load_state(state)
        other.step(12)
        assert expected.any() and np.array_equal(other.audio, expected)


def test_a_game_without_sound_is_silent():
    emulator = Emulator(midp.Game)
    emulator.step(2)
    assert emulator.audio.shape == (4800, 2) and not emulator.audio.any()


def test_nothing_that_makes_samples_is_loaded_until_someone_listens():
    code = """if True:
        import midp, sys
        emulator = midp.Emulator("platformer")
        emulator.step(50)
        print("midp.audio" in sys.modules, emulator.audio.any(), "midp.audio" in sys.modules)
    """
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [
        b"False",
        *[b"True"] * 2,
    ]


@pytest.mark.parametrize("game", [Beeps, Streams])
def test_memory_does_not_grow_with_the_run(game):
    def run(frames):
        for _ in range(frames):
            emulator.step()
            assert emulator.audio.any()
        return tracemalloc.get_traced_memory()[0]

    emulator = Emulator(game, screen="16x16")
    emulator.step(2)
    run(1)
    tracemalloc.start()
    try:
        early, late = run(300), run(2000)
    finally:
        tracemalloc.stop()
    assert late - early < 2000 * 100  # A segment takes 200 bytes, and a frame of the recording 15.


def test_a_step_with_too_many_sounds_to_keep_says_so_and_the_next_is_heard():
    emulator = Emulator(Beeps, screen="16x16")
    emulator.step(21_000)
    with pytest.raises(midp.InputError, match="take shorter steps"):
        len(emulator.audio)
    emulator.step()
    assert emulator.audio.any()
