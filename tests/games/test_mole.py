"""The bundled MIDlet, which keeps the whole jar path tested where there is no Java."""

import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import midp
from midp import Emulator, Log
from midp.media.pitch import millihertz
from midp.phone import find_phone
from midp.phone.device import EPOCH_MS
from midp.testing import check_log
from tests.games.sounds import sounds_played
from tools.art.mole import pictures
from tools.build_jar import build

FOLDER = Path(__file__).parents[2] / "games" / "mole"
GOLDEN = Path(__file__).parent / "golden"
DEMO = Log.load(FOLDER / "demo.log")
DIGEST = "f543599ec99b9ad6"


def result(emulator):
    return [emulator.peek(f"mole.MoleMIDlet.game.{name}") for name in ("level", "lives", "score")]


def entries(jar):
    with zipfile.ZipFile(jar) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_the_demo_verifies_and_wins():
    emulator = check_log("mole", DEMO, golden=GOLDEN / "mole", frames=[20, 560, 1780, 1840])
    assert (result(emulator), emulator.errors) == ([4, 3, 1267], [])
    assert emulator.digest == DIGEST


def test_the_score_is_there_next_time(tmp_path):
    first = Emulator("mole", input=DEMO, saves=tmp_path)
    first.step(DEMO.header.frames)
    second = Emulator("mole", input=Log.parse("5 tap DOWN\n8 tap FIRE"), saves=tmp_path)
    second.step(12)
    assert np.array_equal(second.screen, first.screen)


def test_a_state_resumes_in_another_emulator():
    first, second = (Emulator("mole", input=DEMO) for _ in range(2))
    first.step(200)
    second.load_state(first.save_state())
    first.step(200)
    second.step(200)
    assert second.digest == first.digest


def test_a_falling_rock_costs_a_life():
    route = ["RIGHT"] * 5 + ["DOWN", "RIGHT", "DOWN"]
    taps = "".join(f"{50 + 4 * index} tap {key}\n" for index, key in enumerate(route))
    emulator = Emulator("mole", input=Log.parse("5 tap FIRE\n" + taps))
    emulator.step(150)
    assert result(emulator) == [1, 2, 0]


def test_it_fits_the_smallest_colour_phone():
    golden = GOLDEN / "mole-nokia-7210"
    assert check_log("mole", DEMO, golden, [150], phone="nokia-7210").errors == []


def tones(log):
    return [sound.segment for sound in sounds_played(FOLDER, log)]


def test_the_demo_has_music_under_its_effects_and_ends_with_a_fanfare():
    played = tones(DEMO)
    melody, bass, footsteps, effects = (
        [tone for tone in played if tone.gain == gain] for gain in sorted({t.gain for t in played})
    )
    assert min(map(len, (melody, bass, footsteps, effects))) > 50
    assert [tone.source.millihertz for tone in melody[:4]] == list(
        map(millihertz, (74, 74, 77, 81))
    )
    fanfare = [tone for tone in effects if tone.start_ms > melody[-1].end_ms]
    assert len(fanfare) > 5 and fanfare[-1].source.millihertz == millihertz(89)


def test_going_back_to_the_menu_stops_the_sound():
    played = tones(Log.parse("frames: 200\n5 tap FIRE\n100 tap SOFT_RIGHT"))
    assert 90 * 40 < played[-1].start_ms < 101 * 40


@pytest.mark.parametrize(
    ("phone", "speed", "digest"),
    [
        ("nokia-7210", 1470, "126e8d1e0e8b0910"),
        ("nokia-6101", 667, "000cbb940c0faf00"),
        ("generic", 250, "c3e6e3cfb641e9ec"),
    ],
)
def test_sound_moves_no_frame_on_a_slow_phone(phone, speed, digest):
    """The digests are those of the first release's jar, which was silent."""
    profile = replace(find_phone(phone), speed=speed)
    assert midp.run("mole", input=DEMO, phone=profile).digest == digest


@pytest.mark.parametrize(("phone", "work"), [("generic", 499_962), ("nokia-7210", 493_400)])
def test_ticks_with_no_time_for_sound_cost_exactly_what_the_silent_jar_s_did(phone, work):
    """At a speed of 1 the clock counts units of work, so one more in a tick would show."""
    profile = replace(find_phone(phone), speed=1)
    emulator = Emulator("mole", profile, input=Log.parse("fps: 1\n30 tap FIRE"))
    emulator.step(500)
    assert emulator.peek("game.due") - EPOCH_MS == work


def test_the_pictures_are_what_the_art_tool_draws():
    for name, picture in pictures().items():
        assert np.array_equal(np.array(Image.open(FOLDER / f"{name}.png")), picture)


@pytest.mark.skipif(not shutil.which("ecj"), reason="compiling Java needs ecj")
def test_the_jar_is_what_its_source_builds(tmp_path):
    jar = tmp_path / "mole.jar"
    jar.write_bytes(build(FOLDER / "src"))
    built, shipped = entries(jar), entries(FOLDER / "mole.jar")
    assert built.keys() == shipped.keys()
    assert all(built[name] == shipped[name] for name in built if not name.endswith(".class"))
    # Another release of the compiler may write other bytes, so the classes are judged by play.
    assert midp.run(jar, input=DEMO).digest == DIGEST
