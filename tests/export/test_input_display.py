"""The input display: what it takes from a run, and how it is drawn."""

import numpy as np
import pytest

from midp import Emulator, Game, Log
from midp.emulator import runner_of
from midp.export.input_display import (
    COLOURS,
    FrameInput,
    display_size,
    draw_display,
    last_input,
    size_with_display,
    with_display,
)
from midp.lcdui.raster.framebuffer import as_shown
from midp.phone.device import using_device
from midp.phone.keys import KEYS
from midp.replay import MAX_FRAMES

SCREENS = [(96, 65), (101, 80), (128, 128), (176, 208), (240, 320), (320, 240), (360, 640)]


class Blank(Game):
    def update(self):
        pass

    def paint(self, g):
        pass


def inputs(tmp_path, lines, frames):
    (tmp_path / "keys.log").write_text(lines)
    runner = runner_of(Emulator(Blank, input=Log.load(tmp_path / "keys.log")))
    return [runner.step() or last_input(runner) for _ in range(frames)]


@pytest.mark.parametrize(
    ("lines", "lit"),
    [
        ("1 press UP\n3 release UP", ["", "UP", "UP", ""]),
        ("1 tap FIRE", ["", "FIRE", "", ""]),
        ("1 press 5\n1 release 5", ["", "5", "", ""]),
        ("0 press 1\n1 tap 2\n2 release 3", ["1", "1 2", "1", "1"]),
        ("0 press 1\n1 suspend\n2 tap 2\n3 tap 3\n3 resume\n3 tap 4", ["1", "", "", "4"]),
    ],
)
def test_a_key_shows_in_the_frames_in_which_the_game_had_it(tmp_path, lines, lit):
    expected = [FrameInput(frame, frozenset(keys.split())) for frame, keys in enumerate(lit)]
    assert inputs(tmp_path, lines, 4) == expected


def test_a_touch_shows_until_it_is_lifted_and_for_a_frame_at_least(tmp_path):
    shown = inputs(tmp_path, "0 touch 0 0\n2 drag 7 8\n3 lift\n4 touch 5 6\n4 lift", 6)
    assert [it.touch for it in shown] == [(0, 0), (0, 0), (7, 8), None, (5, 6), None]


def test_it_follows_a_loaded_state_and_ignores_input_for_the_next_frame():
    emulator = Emulator(Blank)
    runner = runner_of(emulator)
    assert last_input(runner) == FrameInput(None)
    emulator.press("UP")
    emulator.release("UP")
    emulator.step()
    state = emulator.save_state()
    emulator.press("DOWN")
    assert last_input(runner) == FrameInput(0, frozenset({"UP"}))
    emulator.step(3)
    emulator.load_state(state)
    assert last_input(runner) == FrameInput(0, frozenset({"UP"}))


@pytest.mark.parametrize("screen", [(96, 65), (128, 128)])
def test_every_key_lights_a_place_of_its_own(screen):
    dark = draw_display(FrameInput(0), screen)
    lit = np.array([draw_display(FrameInput(0, frozenset({key})), screen) != dark for key in KEYS])
    assert set(lit.sum(axis=(1, 2))) == {15 * 11}
    assert lit.sum(axis=0).max() == 1


@pytest.mark.parametrize("screen", [(96, 65), (128, 128)])
def test_the_frame_and_the_touch_are_written_in_full(screen):
    frames = [None, 0, 1, 10, MAX_FRAMES - 2, MAX_FRAMES - 1]
    touches = [None, (0, 0), (1, 2), (2, 1), (-5, -5), (2047, 2046), (2047, 2047), (-(2**31),) * 2]
    shown = [FrameInput(frame, touch=touch) for frame in frames for touch in touches]
    assert len({draw_display(it, screen).tobytes() for it in shown}) == len(shown)


@pytest.mark.parametrize("screen", [*SCREENS, (1, 1), (2048, 3), (3, 2048)])
def test_it_goes_beside_the_picture(screen):
    width, height = screen
    picture = np.arange(width * height, dtype=np.uint32).reshape(height, width) | 0xFF00_0000
    shown = FrameInput(12, frozenset({"LEFT"}), (3, 4))
    pixels, display = with_display(picture, shown), draw_display(shown, screen)
    assert pixels.shape[::-1] == size_with_display(screen)
    assert display.shape[::-1] == display_size(screen)
    assert np.array_equal(pixels[:height, :width], picture)
    assert np.array_equal(pixels[: len(display), width:], display)
    assert {*pixels[:, width:].flat, *pixels[height:].flat} == set(COLOURS)
    assert len(pixels) == height or screen not in SCREENS


def test_a_phone_with_256_colours_has_all_of_its_colours():
    colours = np.array([COLOURS], np.uint32)
    assert np.array_equal(as_shown(colours, 8), colours)


def test_drawing_leaves_the_running_phone_alone():
    device = runner_of(Emulator(Blank)).device
    before = device.heap.peak, dict(device.fonts)
    with using_device(device):
        draw_display(FrameInput(3, frozenset(KEYS), (1, 1)), device.profile.screen)
    assert (device.heap.peak, device.fonts) == before
