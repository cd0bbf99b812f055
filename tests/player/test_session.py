import random
from pathlib import Path

import numpy as np
import pytest

import midp
from midp.catalog import bundled_games, demo_log
from midp.player import collision_overlay, rewind, storage
from midp.player.session import Session


def play(session, frames, *keys):
    for key in keys:
        session.input.press(key, key)
    for _ in range(frames):
        session.advance()
    for key in keys:
        session.input.release(key)
    session.input.clear_queue()


def events(session):
    return list(map(str, session.emulator.log.events))


class Clock:
    now = 0.0

    def __call__(self):
        return self.now

    def run(self, session, seconds):
        for _ in range(round(seconds * 1000)):
            self.now += 0.001
            session.update()


def test_pace_pause_fast_forward_and_rewind(game):
    clock = Clock()
    session = Session(game, clock=clock)
    for command, seconds, frame in [
        (("help",), 1.98, 40),
        (("pause",), 5, 40),
        (("advance",), 1, 41),
        (("rewind",), 0.1, 40),
        (("rewind", False), 1, 40),
        (("pause",), 0.48, 50),
        (("fast_forward",), 0.998, 210),
        (("fast_forward", False), 0, 210),
        (("rewind",), 0.98, 190),
        (("fast_forward",), 10, 1),
    ]:
        session.command(*command)
        clock.run(session, seconds)
        assert session.emulator.frame == frame, command


def test_the_game_does_not_catch_up_after_a_long_stall(game):
    clock = Clock()
    session = Session(game, clock=clock)
    clock.now += 60
    session.update()
    assert session.emulator.frame == 1


@pytest.mark.parametrize("name", bundled_games())
def test_the_recording_verifies_after_random_commands(name):
    rng = random.Random(name)
    with Session(name, record="run.log") as session:
        for turn in range(40):
            keys = rng.sample(["FIRE", "LEFT", "RIGHT", "UP", "5"], 2)
            play(session, rng.randrange(1, 15), *keys)
            command = rng.choice(["save", "load", "next_slot", "boxes", "save", "load", ""])
            if command:
                session.command(command)
            else:
                session.rewind(rng.randrange(40))
            session.sync()
            if turn % 10 == 9:
                result = midp.verify("run.log")
                assert result.in_sync and result.digest == session.emulator.digest
    assert midp.Log.load("run.log") == session.emulator.log


def test_rewind_is_exact_and_its_work_and_memory_are_bounded(game):
    session, seen = Session(game), {}
    for turn in range(400):
        for _ in range(10):
            play(session, 1, *["RIGHT"] * (turn % 3 == 0))
            seen[session.emulator.frame] = session.emulator.digest
    assert len(session.rewind_buffer.states) < 70
    before = session.redraws
    for frame in range(3999, 3000, -1):
        session.rewind()
        assert (session.emulator.frame, session.emulator.digest) == (frame, seen[frame])
    assert len(session.rewind_buffer.states) < 70 and session.redraws - before < 10 * 1000
    session.rewind(10**6)
    assert session.emulator.digest == seen[1]


def test_an_hour_keeps_few_states_and_a_large_screen_fewer(game):
    assert sum(rewind._is_kept(frame, 90_000, rewind.DENSITY) for frame in range(90_001)) < 120
    assert Session(game, screen="2000x2000").rewind_buffer._density() == 1


def test_the_phone_s_keys_match_the_held_keys_after_a_rewind(game):
    session = Session(game)
    play(session, 10, "RIGHT")
    play(session, 5)
    session.rewind(10)
    play(session, 2, "UP")
    assert events(session) == ["0 press RIGHT", "5 release RIGHT", "5 press UP"]


def test_brief_presses_and_touches_last_a_frame(game):
    session = Session(game)
    for _ in range(2):
        session.input.press("FIRE", "space")
        session.input.release("space")
    for point in ((1, 2), None):
        session.input.set_touch(point)
    for _ in range(6):
        session.advance()
    fire = [f"{frame} {action} FIRE" for frame, action in enumerate(["press", "release"] * 2)]
    assert events(session) == [*fire, "3 touch 1 2", "4 lift"]


def test_a_key_held_two_ways_stays_down_until_both_let_go(game):
    session = Session(game)
    session.input.press("RIGHT", "arrow")
    play(session, 2, "RIGHT")
    play(session, 2)
    assert events(session) == ["0 press RIGHT"]


def test_a_log_plays_and_then_the_user_has_control(game):
    session = Session(game, midp.Log.parse("frames: 10\n2 press RIGHT\n50 tap UP"))
    play(session, 8, "LEFT")
    session.rewind(7)
    play(session, 60, "FIRE")
    assert events(session) == ["2 press RIGHT", "10 release RIGHT", "10 press FIRE"]


def test_taking_over_drops_the_rest_and_skipping_pauses_at_the_end(game):
    log = midp.Log.parse("2 tap RIGHT\n50 tap UP")
    session = Session(game, log)
    play(session, 3)
    session.command("take_over")
    play(session, 60)
    assert events(session) == ["2 tap RIGHT"]

    session = Session(game, log, clock=Clock())
    session.command("skip")
    session.update()
    assert session.paused and session.emulator.frame == 70 and not session.playback_end


def test_a_slot_outlives_the_session(game):
    with Session(game, seed=5) as first:
        play(first, 33, "RIGHT")
        first.command("save")
    with Session(game, record="run.log", clock=Clock(), phone="nokia-6600") as second:
        play(second, 50, "UP")
        second.command("load")
        second.update()
        assert second.emulator.digest == first.emulator.digest
        second.rewind(3)
        second.command("previous_slot")
        second.command("load")
        assert second.message == "Slot 9 is empty"
    result = midp.verify("run.log", game)
    assert result.in_sync and result.outcome == {"x": 50}


def test_a_crash_is_recorded(game):
    with pytest.raises(KeyError), Session(game, record="run.log") as session:
        play(session, 27, "RIGHT")
        play(session, 1, "9")
    assert midp.verify("run.log", game).frames == 27
    with pytest.raises(KeyError):
        midp.run(game, input="run.log")
    resumed = Session(game, midp.Log.load("run.log"), clock=Clock())
    resumed.skip_to_end()
    resumed.update()
    assert resumed.paused and resumed.emulator.frame == 27


def test_saved_games_persist_and_an_old_log_does_not_undo_them(game):
    def coins_after_taking_one(log=None, record=None):
        with Session(game, log and midp.Log.load(log), record) as session:
            play(session, session.playback_end)
            play(session, 2, "1")
            return session.emulator.watch()["coins"]

    assert coins_after_taking_one(record="first.log") == 1
    assert coins_after_taking_one(record="second.log") == 2
    assert midp.verify("second.log", game).in_sync
    with Session(game, midp.Log.load("second.log")) as resumed:  # it leads to what is saved
        play(resumed, 4)
        play(resumed, 2, "1")
    assert coins_after_taking_one("first.log") == 1
    assert coins_after_taking_one() == 4


def test_a_script_may_save_even_if_the_game_also_saves_as_it_starts(game):
    game.write_text(
        game.read_text().replace(
            "self.x, self.luck,", 'self.keyPressed(ord("1"))\n        self.x, self.luck,'
        )
    )
    with Session(game, midp.Log.parse("1 tap 1"), saves="saves") as session:
        play(session, session.playback_end)
    assert midp.Emulator(game, saves="saves").watch()["coins"] == 3  # two starts, and the tap


def test_only_the_latest_unnamed_recordings_are_kept(game, monkeypatch):
    monkeypatch.setattr(storage, "KEPT_RECORDINGS", 3)
    paths = []
    for second in range(5):
        monkeypatch.setattr(storage.time, "strftime", lambda _, at=second: f"20050101-12000{at}")
        with Session(game) as session:
            session.command("save")
        paths.append(session.log_writer.path)
    assert sorted(paths[0].parent.iterdir()) == [*paths[2:], session.storage.slot_path(1)]


def test_a_game_that_cannot_be_saved_still_plays():
    Path("lazy.py").write_text(
        "import midp\nclass Lazy(midp.Game):\n    def start(self): self.waves = (n for n in [1])\n"
    )
    with Session("lazy.py", record="run.log", clock=Clock()) as session:
        play(session, 20)
        session.command("save")
        session.rewind()
        assert "self.waves" in session.message
        play(session, 5)
        session.command("load")
        session.update()
    assert midp.verify("run.log", "lazy.py").frames == 20


def test_a_game_that_is_not_repeatable_gets_a_warning():
    Path("leaky.py").write_text(
        "import midp\nseen = []\nclass Leaky(midp.Game):\n"
        "    def tick(self): seen.append(1)\n    def watch(self): return {'n': len(seen)}\n"
    )
    session = Session("leaky.py")
    play(session, 5)
    session.rewind()
    assert "midp check" in session.message


def test_the_overlay_shows_what_collides_and_leaves_no_trace(game):
    paint, session = midp.Sprite.paint, Session(game)
    play(session, 3)
    screen, digest = session.emulator.screen, session.emulator.digest
    session.command("pause")
    session.command("boxes")
    picture = session.overlay.draw(screen, 5)

    def extent(colour):
        ys, xs = np.nonzero((picture == colour).all(axis=2))
        return [n / 5 for n in (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1)]

    assert extent(collision_overlay.SPRITE_BOX) == [22, 36, 26, 42]
    assert extent(collision_overlay.TILE_BOX) == [8, 5, 16, 13]
    tinted = (picture[2::5, 2::5] != screen).any(axis=2)
    assert np.flatnonzero(tinted[38]).tolist() == [22, 24]
    assert np.flatnonzero(tinted[8]).tolist() == [8, 10, 12, 14]
    assert np.array_equal(session.emulator.screen, screen) and session.emulator.digest == digest
    assert midp.Sprite.paint is paint


def test_the_overlay_works_for_a_jar_and_changes_no_frame():
    session = Session("mole", midp.Log.load(demo_log("mole")))
    session.command("boxes")
    play(session, 150)
    assert {shape.is_tiles for shape in session.overlay.shown} == {True, False}
    assert session.emulator.digest == midp.run("mole", demo=True, frames=150).digest
    assert not session.runner.backend.exited


def test_screenshots_never_replace_each_other(game):
    session = Session(game)
    play(session, 3)
    session.command("screenshot")
    session.command("screenshot")
    names = sorted(path.name for path in Path().glob("*.png"))
    assert names == ["walker-py-0000002-2.png", "walker-py-0000002.png"]


def test_a_starved_game_is_reported_once(game, caplog):
    session = Session(game)
    session.runner.backend.starvation = "try another phone"
    play(session, 2)
    assert session.message == "This phone is too slow"
    session.show_message("later")
    play(session, 2)
    assert session.message == "later" and caplog.text.count("try another phone") == 1
