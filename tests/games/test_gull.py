"""Gull, a 3D MIDlet of our own, which uses most of M3G through its Java classes."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import midp
from midp import Emulator, Log
from midp.testing import check_log
from tests.emulator.copies import digests_from, elsewhere, futures
from tests.games.test_mole import entries
from tools.art.gull import FOLDER, Models
from tools.art.island import height_at, pictures
from tools.build_jar import build

JAR = FOLDER / "gull.jar"
GOLDEN = Path(__file__).parent / "golden" / "gull"
DEMO = Log.load(FOLDER / "demo.log")
FRAMES = [64, 143, 264]
DIGEST = "61c190c965998372"
CLEARANCE = 2.5
MIDWAY = 100  # Two rings are taken, and the third is taken within the next 40 frames.


def played(frames):
    emulator = Emulator(JAR, input=DEMO)
    emulator.step(frames)
    return emulator


def rings(emulator):
    return emulator.peek("game.rings.taken")


@pytest.fixture(scope="module")
def finished():
    return played(DEMO.header.frames)


def test_the_demo_takes_every_ring(finished):
    assert (rings(finished), finished.errors) == (8, [])


def test_the_demo_matches_its_goldens_and_its_digest():
    assert check_log(JAR, DEMO, GOLDEN, FRAMES).digest == DIGEST


def test_a_recording_verifies(finished, tmp_path):
    finished.log.save(tmp_path / "gull.log")
    result = midp.verify(tmp_path / "gull.log", JAR)
    assert (result.in_sync, result.frames) == (True, DEMO.header.frames)


def test_fire_starts_another_race(finished):
    emulator = Emulator(JAR)
    emulator.load_state(finished.save_state())
    emulator.tap("FIRE")
    emulator.step(3)
    assert rings(emulator) == 0


def test_a_bird_that_never_flaps_skims_the_ground():
    emulator = Emulator(JAR)
    emulator.step(70)
    assert emulator.peek("game.y") == pytest.approx(CLEARANCE)  # over the sea
    emulator.step(45)
    x, y, z = (emulator.peek(f"game.{axis}") for axis in "xyz")
    ground = height_at(np.array(x), np.array(z))  # It interpolates over squares, not triangles.
    assert ground > 0.4 and y - ground == pytest.approx(CLEARANCE, abs=0.2)


def test_a_state_resumes_in_another_emulator(finished):
    emulator = Emulator(JAR, input=DEMO)
    emulator.load_state(played(MIDWAY).save_state())
    assert rings(emulator) == 2
    emulator.step(DEMO.header.frames - MIDWAY)
    assert emulator.digest == finished.digest


def test_pickles_resume_in_another_process():
    emulator = played(MIDWAY)
    state = emulator.save_state()
    assert elsewhere(futures, [emulator], 40) == futures([emulator], 40)
    assert elsewhere(digests_from, [(JAR, {"input": DEMO}, state)], 40) == [emulator.digest] * 2
    assert rings(emulator) == 3


def test_it_plays_and_resumes_alike_without_native_code(finished, monkeypatch):
    state = played(MIDWAY).save_state()
    monkeypatch.setenv("MIDP_NATIVE", "0")
    emulator = played(DEMO.header.frames)
    assert emulator.digest == finished.digest
    emulator.load_state(state)
    emulator.step(DEMO.header.frames - MIDWAY)
    assert emulator.digest == finished.digest


def test_the_art_is_what_its_tool_makes():
    assert (FOLDER / "src" / "models.m3g").read_bytes() == bytes(Models())
    for name, picture in pictures().items():
        assert np.array_equal(np.array(Image.open(FOLDER / "src" / f"{name}.png")), picture)


@pytest.mark.skipif(not shutil.which("ecj"), reason="compiling Java needs ecj")
def test_the_jar_is_what_its_source_builds(finished, tmp_path):
    jar = tmp_path / "gull.jar"
    jar.write_bytes(build(FOLDER / "src"))
    built, shipped = entries(jar), entries(JAR)
    assert built.keys() == shipped.keys()
    assert all(built[name] == shipped[name] for name in built if not name.endswith(".class"))
    # Another release of the compiler may write other bytes, so the classes are judged by play.
    assert midp.run(jar, input=DEMO).digest == finished.digest
