"""Each bundled game's demo: its pinned result, its pictures, and the same play on every phone."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from midp import Emulator, Log
from midp.testing import check_log
from tools.art.__main__ import GAMES, PAINTERS

GOLDEN = Path(__file__).parent / "golden"
COLOUR_PHONES = [
    "nokia-7210",
    "siemens-s65",
    "nokia-6600",
    "motorola-v3",
    "nokia-6230i",
    "sonyericsson-k800i",
    "nokia-6300",
]
# The digest, the outcome and the golden frames.
DEMOS = {
    "platformer": (
        "9207f94245c30a84",
        {"state": "won", "level": 3, "lives": 3, "score": 4670},
        [3, 250, 600, 1050, 1430],
    ),
    "coins": (
        "3aeda1b3fc9fda5d",
        {"state": "won", "table": 3, "score": 950},
        [3, 267, 870, 1525, 1665],
    ),
    "snake": (
        "a0bec9cd6b5f4d4f",
        {"state": "won", "garden": 3, "score": 945},
        [3, 700, 1240],
    ),
    "bricks": (
        "acd2e87357d06f60",
        {"state": "won", "wall": 3, "lives": 4, "score": 4430},
        [3, 330, 1000, 1800, 2270],
    ),
    "shooter": (
        "917ee0eef4b206a3",
        {"state": "won", "sector": 3, "shields": 4, "score": 8290},
        [3, 90, 735, 935],
    ),
}


def demo(game):
    return Log.load(GAMES / game / "demo.log")


def outcome(emulator):
    return {name: emulator.watch()[name] for name in emulator.game.outcome}


def played(game, **options):
    log = demo(game)
    emulator = Emulator(game, input=log, **options)
    emulator.step(log.header.frames)
    return emulator


@pytest.mark.parametrize("game", DEMOS)
def test_the_demo_verifies_and_wins(game):
    digest, result, frames = DEMOS[game]
    emulator = check_log(game, demo(game), golden=GOLDEN / game, frames=frames)
    assert outcome(emulator) == result
    assert emulator.digest == digest


@pytest.mark.parametrize("phone", COLOUR_PHONES)
@pytest.mark.parametrize("game", DEMOS)
def test_the_demo_plays_the_same_on_every_phone(game, phone):
    assert outcome(played(game, phone=phone)) == DEMOS[game][1]


@pytest.mark.parametrize(
    ("game", "phone"), [*((game, "nokia-7210") for game in DEMOS), ("snake", "nokia-3410")]
)
def test_the_smallest_screens(game, phone):
    _, result, frames = DEMOS[game]
    golden = GOLDEN / f"{game}-{phone}"
    emulator = check_log(game, demo(game), golden=golden, frames=frames[:2], phone=phone)
    assert outcome(emulator) == result


@pytest.mark.parametrize("numbers", ["q24.8", "float"])
@pytest.mark.parametrize("game", DEMOS)
def test_the_same_source_plays_in_other_number_systems(game, numbers):
    """The logs are scripted for Q16.16, and errors grow, so only their openings must agree."""
    emulators = [Emulator(game, numbers=each, input=demo(game)) for each in ("q16.16", numbers)]
    for emulator in emulators:
        emulator.step(90)
    assert outcome(emulators[0]) == outcome(emulators[1])
    assert float(emulators[1].watch()["x"]) == pytest.approx(
        float(emulators[0].watch()["x"]), abs=2
    )
    assert played(game, numbers=numbers).watch()["score"] > 0


@pytest.mark.parametrize("game", DEMOS)
def test_a_save_state_resumes_exactly(game):
    emulator = Emulator(game, input=demo(game))
    emulator.step(200)
    state = emulator.save_state()
    emulator.step(300)
    digest = emulator.digest
    emulator.load_state(state)
    emulator.step(300)
    assert emulator.digest == digest


@pytest.mark.parametrize("game", DEMOS)
def test_the_title_waits_for_a_key(game):
    emulator = Emulator(game)
    emulator.step(100)
    assert emulator.watch()["state"] == "title"
    emulator.tap("STAR")
    emulator.step()
    assert emulator.watch()["state"] != "title"


@pytest.mark.parametrize("game", DEMOS)
def test_a_key_after_winning_starts_afresh_within_the_smallest_heap(game):
    fresh = outcome(Emulator(game))
    emulator = played(game, phone="nokia-7210")
    emulator.tap("FIRE")
    emulator.step()
    again = outcome(emulator)
    assert again.pop("state") in ("playing", "serving")
    assert again.items() < fresh.items()


@pytest.mark.parametrize("game", DEMOS)
def test_the_pictures_are_what_the_art_tool_draws(game):
    drawn = PAINTERS[game]()
    shipped = {path.stem: np.array(Image.open(path)) for path in (GAMES / game).glob("*.png")}
    assert shipped.keys() == drawn.keys()
    assert [name for name in drawn if not np.array_equal(drawn[name], shipped[name])] == []
