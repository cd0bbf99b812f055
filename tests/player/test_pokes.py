"""A poke waits for the next frame, and must be neither lost nor doubled meanwhile."""

import random

import pytest

import midp
from midp.player.session import Session
from tests.player.test_session import Clock, events, play


def x_of(session):
    """As the watch panel shows it."""
    return int(next(row.text for row in session.watch_list.rows() if row.name == "x"))


def pokes(session):
    return [event for event in events(session) if " poke " in event]


def assert_verifies(session, game):
    session.sync()
    result = midp.verify(session.log_writer.path, game)
    assert result.in_sync and result.digest == session.emulator.digest


def test_a_poke_shows_at_once_and_rewinding_past_it_removes_it(game):
    session = Session(game)
    play(session, 10)
    session.poke("x", 100)
    assert x_of(session) == 100
    play(session, 4, "RIGHT")
    session.rewind(2)  # from the state of frame 8, which was saved before any poke
    assert x_of(session) == 102 and pokes(session) == ["10 poke x 100"]
    assert_verifies(session, game)
    session.rewind(2)
    assert x_of(session) == 20 and not pokes(session)
    play(session, 3)
    assert x_of(session) == 20
    assert_verifies(session, game)


@pytest.mark.parametrize("frames", [0, 1, 8, 9])
def test_rewinding_drops_a_waiting_poke(game, frames):
    session = Session(game)
    play(session, frames)
    session.poke("x", 100)
    session.rewind()
    assert x_of(session) == 20 and not pokes(session)


def test_turning_the_overlay_on_keeps_a_waiting_poke(game):
    session = Session(game)
    play(session, 10)
    session.command("pause")
    session.poke("x", 100)
    session.command("boxes")
    assert x_of(session) == 100 and pokes(session) == ["10 poke x 100"]


@pytest.mark.parametrize("frames", [0, 10])
def test_a_slot_keeps_a_waiting_poke_in_memory_and_on_disk(game, frames):
    with Session(game) as first:
        play(first, frames)
        first.poke("x", 100)
        first.command("save")
        for _ in range(2):
            play(first, 3, "RIGHT")
            first.command("load")
            assert x_of(first) == 100 and pokes(first) == [f"{frames} poke x 100"]
    assert midp.verify(first.log_writer.path, game).in_sync
    second = Session(game, clock=Clock())
    second.command("load")
    second.update()
    assert x_of(second) == 100 and pokes(second) == pokes(first)
    assert "not as recorded" not in second.message
    play(second, 2, "RIGHT")
    assert x_of(second) == 102 and pokes(second) == pokes(first)
    assert_verifies(second, game)


def test_a_poke_is_refused_while_a_log_plays_whose_own_pokes_survive_rewinds(game):
    with Session(game, record="old.log") as first:
        play(first, 5)
        first.poke("x", 100)
        play(first, 10)
    session = Session(game, midp.Log.load("old.log"))
    play(session, 7)
    with pytest.raises(midp.InputError, match="take over"):
        session.poke("x", 1)
    session.rewind(4)
    play(session, 12)
    assert session.emulator.digest == first.emulator.digest and pokes(session) == pokes(first)


def test_taking_over_just_before_a_log_s_poke_drops_it(game):
    session = Session(game, midp.Log.parse("frames: 10\n5 poke x 100"))
    play(session, 5)
    session.command("take_over")
    play(session, 2)
    assert x_of(session) == 20 and not pokes(session)


@pytest.mark.parametrize(("name", "path"), [("mole", "game.score"), ("snake", "score")])
def test_the_recording_verifies_after_random_pokes_rewinds_and_slots(name, path):
    rng = random.Random(name)
    with Session(name, record="run.log") as session:
        play(session, 10)
        play(session, 10, "FIRE")
        for _ in range(60):
            play(session, rng.randrange(4), rng.choice(["LEFT", "RIGHT"]))
            if session.watch_list.read(path) is not None:
                session.poke(path, rng.randrange(1000))
            session.command(rng.choice(["save", "load", "next_slot", "boxes", "rewind", "pause"]))
            assert len(set(pokes(session))) == len(pokes(session))
        assert pokes(session)
        assert_verifies(session, name)
    assert midp.verify("run.log").in_sync
