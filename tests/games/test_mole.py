"""The bundled MIDlet, which keeps the whole jar path tested where there is no Java."""

import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import midp
from midp import Emulator, Log
from midp.testing import check_log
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
