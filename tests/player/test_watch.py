"""The watch panel's values, and the desync check of a log that watched other values."""

from pathlib import Path

import numpy as np
import pytest

import midp
from midp.catalog import demo_log
from midp.player import panels
from midp.player.session import Session
from midp.player.watch_list import value_text
from tests.player.test_session import Clock, play

MOLE_PATHS = ["game.lives"], ["game.score"]


def shown(session):
    return {row.name: row.text for row in session.watch_list.rows()}


def played_through(game, **options):
    """Play old.log and a little more, and return what was said when the user got control."""
    with Session(game, midp.Log.load("old.log"), "new.log", **options) as session:
        play(session, session.playback_end)
        message = session.message
        play(session, 3, "RIGHT")
    assert midp.verify("new.log", game).in_sync
    return message


def test_values_are_live_and_follow_rewinds_and_slots(game):
    session = Session(game, watch=["luck", "x"])
    assert session.watch_list.shown and list(shown(session)) == ["luck", "x", "coins", "touched"]
    play(session, 8, "RIGHT")
    session.command("save")
    play(session, 5, "RIGHT")
    assert shown(session)["x"] == "33"
    session.rewind(2)
    assert shown(session)["x"] == "31"
    session.command("load")
    assert shown(session)["x"] == "28"


def test_a_key_shows_a_game_s_own_values(game):
    session = Session(game)
    assert not session.watch_list.shown
    session.command("watch")
    assert session.watch_list.shown and shown(session)["touched"] == "[]"


def test_a_game_whose_watch_needs_a_first_frame_has_no_values_before_it(game):
    game.write_text(game.read_text().replace("self.x, self.luck,", "self.x, _,"))
    session = Session(game)
    assert shown(session) == {}
    play(session, 1)
    assert shown(session)["x"] == "20"


@pytest.mark.parametrize("saved_with", [[], ["outcome"]])
def test_a_slot_on_disk_is_loaded_with_this_run_s_watch(game, saved_with):
    with Session(game, watch=saved_with) as first:
        play(first, 9, "RIGHT")
        first.command("save")
    with Session(game, record="run.log", watch=["fps"], clock=Clock()) as second:
        second.command("load")
        second.update()
        assert second.message == "You have control"
        assert shown(second).items() >= {"fps": "20", "x": "29"}.items()
    assert midp.verify("run.log", game).in_sync


@pytest.mark.parametrize(
    ("then", "now"), [([], ["fps"]), (["outcome"], ["fps"]), (["fps"], []), ([], ["luck"])]
)
def test_another_watch_is_no_desync_but_other_values_or_pictures_are(game, then, now):
    source = game.read_text().replace('"luck": self.luck', '"luck": -self.luck')
    game.write_text(source)
    midp.run(game, frames=30, watch=then, record="old.log")
    assert played_through(game, watch=now) == "You have control"
    for old, new in (("nextInt(1000)", "nextInt(999)"), ("0xFFFFFF)", "0xFFFF00)")):
        game.write_text(source.replace(old, new))
        assert "not as recorded" in played_through(game, watch=now)


def test_a_path_that_only_the_log_watched_is_still_checked(game):
    source = game.read_text().replace("outcome =", "secret = 1\n    outcome =")
    game.write_text(source)
    midp.run(game, frames=5, watch=["secret"], record="old.log")
    for changed in ("secret = 2", "other = 1"):
        game.write_text(source.replace("secret = 1", changed))
        assert "not as recorded" in played_through(game, watch=["fps"])


@pytest.mark.parametrize("then", [[], MOLE_PATHS[0]])
def test_a_jar_s_recording_plays_with_another_watch(then):
    midp.run("mole", input=demo_log("mole"), frames=60, watch=then, record="old.log")
    assert played_through("mole", watch=MOLE_PATHS[1]) == "You have control"
    assert "watch: " + MOLE_PATHS[1][0] in Path("new.log").read_text()


def test_the_status_line_leaves_the_frame_number_to_the_input_display(game):
    session = Session(game, midp.Log.parse("frames: 10"))
    play(session, 4)
    session.command("pause")
    assert panels.status_line(session, {}) == "Paused at 4 of 10"
    session.command("show_input")
    assert panels.status_line(session, {}) == "Paused at 40%"
    session.command("take_over")
    assert panels.status_line(session, {}) == "Paused"


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (None, "null"),
        (np.bool_(True), "true"),
        (-1.5, "-1.5"),
        ("12", '"12"'),
        ({"a": (1, [2])}, '{"a": [1, […]]}'),
        (np.zeros(10**6, int), "[" + "0, " * 20 + "…]"),
        pytest.param(1 << 20_000, "<20001 bits>", id="huge"),
    ],
)
def test_values_are_written_briefly(value, text):
    assert value_text(value) == text


def test_a_log_that_watched_an_attribute_yet_to_be_set_is_as_recorded(game):
    game.write_text(game.read_text() + "\n\ndef arrive(self):\n    self.boss = 1\n")
    midp.run(game, frames=5, watch=["boss"], record="old.log")
    assert played_through(game, watch=["luck"]) == "You have control"
