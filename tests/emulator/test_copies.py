"""Deep copies and pickles of an Emulator and of a State."""

import copy
import pickle
import shutil

import numpy as np
import pytest

import midp
from midp import Emulator, Game, InputError, Log, Manager, RecordStore
from midp.catalog import bundled_games, demo_log, find_game
from midp.emulator.python.backend import PythonBackend
from midp.errors import IllegalStateException
from tests.emulator.copies import (
    assert_copies_go_on_alike,
    copies_of,
    digests_from,
    elsewhere,
    future,
    futures,
    seen,
)
from tests.fonts.font_files import WRITER, bdf_font, pcf_font
from tests.listening import wav


def demo(game, frames=70):
    emulator = Emulator(game, input=demo_log(game))
    emulator.step(frames)
    return emulator


@pytest.mark.parametrize("game", bundled_games())
def test_a_copy_has_the_run_so_far_the_pending_events_and_the_input_to_come(game):
    emulator, never_copied = demo(game), demo(game)
    for each in (emulator, never_copied):
        each.press("LEFT")
    assert_copies_go_on_alike(emulator, 40)
    never_copied.step(40)
    assert seen(emulator) == seen(never_copied)


@pytest.mark.parametrize("game", ["bricks", "mole"])
def test_a_copy_before_the_first_frame(game):
    assert_copies_go_on_alike(Emulator(game, phone="nokia-7210", seed=5))


@pytest.mark.parametrize("game", ["shooter", "mole"])
def test_a_copy_that_takes_other_input_leaves_the_original_alone_and_replays(game):
    emulator, never_copied = demo(game), demo(game)
    for twin in copies_of(emulator):
        twin.press("LEFT")
        twin.step(30)
        twin.close()
        assert midp.verify(twin.log, game).in_sync
    assert future(emulator, 30) == future(never_copied, 30)
    assert twin.digest != emulator.digest


def test_emulators_and_states_go_to_another_process():
    emulators = [demo(game) for game in bundled_games()]
    states = [
        (game, {"input": demo_log(game)}, emulator.save_state())
        for game, emulator in zip(bundled_games(), emulators, strict=True)
    ]
    assert elsewhere(futures, emulators) == futures(emulators)
    assert elsewhere(digests_from, states) == [it.digest for it in emulators for _ in range(2)]


@pytest.mark.parametrize("game", ["coins", "mole"])
@pytest.mark.parametrize("how", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_states_beside_an_emulator_work_with_its_copy(game, how):
    emulator = demo(game, 30)
    early = emulator.save_state()
    emulator.step(20)
    twin, states = how((emulator, [early, early]))
    assert states[0] is states[1] and states[0].frame == 30
    for state in (states[0], early, how(states[0]), copy.copy(early)):
        twin.load_state(state)
        twin.step(20)
        assert seen(twin) == seen(emulator)
        assert_copies_go_on_alike(copy.copy(twin), 2)


def test_a_pickled_state_has_nothing_that_came_after_it():
    emulator = demo("snake", 5)
    state = emulator.save_state()
    size = len(pickle.dumps(state))
    emulator.step(200)
    assert len(pickle.dumps(state)) < size + 300


def test_copying_runs_no_frame_and_does_not_start_the_game(monkeypatch):
    emulator = demo("snake")
    for name in ("start", "step"):
        monkeypatch.setattr(PythonBackend, name, None)
    assert [twin.frame for twin in copies_of(emulator)] == [70] * 4


class Labelled(Emulator):
    pass


def test_a_subclass_keeps_its_attributes():
    emulator = Labelled("snake")
    emulator.labels = ["first"]
    twins = copies_of(emulator)
    assert [(type(it), it.labels) for it in twins] == [(Labelled, ["first"])] * 4
    assert [it.labels is emulator.labels for it in twins] == [False, True, False, False]


class Counter(Game):
    """It keeps a record for each key, beeps, and crashes at the key 0."""

    def start(self):
        self.store = RecordStore.openRecordStore("keys", True)
        self.music = Manager.createPlayer(wav(np.arange(30_000)))
        self.music.start()

    def tick(self):
        Manager.playTone(40 + self.frame % 50, 30, 80)

    def keyPressed(self, key):
        self.store.addRecord(bytes([48 // (key - 48)]), 0, 1)

    def watch(self):
        return {"records": self.store.getNumRecords()}


def test_a_copy_has_the_sound_of_the_last_step_and_of_those_to_come():
    emulator = Emulator(Counter)
    emulator.step(20)
    assert_copies_go_on_alike(emulator)
    assert emulator.audio.any()
    assert_copies_go_on_alike(emulator)


def test_only_the_original_writes_the_saved_game(tmp_path):
    emulator = Emulator(Counter, saves=tmp_path)
    emulator.tap("1")
    emulator.step()
    for twin in copies_of(emulator):
        twin.tap("2")
        twin.tap("3")
        twin.step()
        assert twin.watch() == {"records": 3}
    assert Emulator(Counter, saves=tmp_path).watch() == {"records": 1}
    emulator.tap("2")
    emulator.step()
    assert Emulator(Counter, saves=tmp_path).watch() == {"records": 2}


@pytest.mark.parametrize("how", [copy.copy, copy.deepcopy, pickle.dumps])
def test_a_crashed_run_and_a_closed_jar_are_refused_until_a_state_is_loaded(how):
    crashed, closed = Emulator(Counter), demo("mole", 5)
    states = crashed.save_state(), closed.save_state()
    crashed.tap("0")
    with pytest.raises(ZeroDivisionError):
        crashed.step()
    closed.close()
    reasons = "frame 0 never finished", "it has been closed"
    for emulator, state, why in zip((crashed, closed), states, reasons, strict=True):
        with pytest.raises(IllegalStateException, match=why):
            how(emulator)
        emulator.load_state(state)
        assert how(emulator)


def test_another_version_is_refused(monkeypatch):
    emulator = Emulator("snake")
    pickles = pickle.dumps(emulator), pickle.dumps(emulator.save_state())
    version = midp.__version__
    monkeypatch.setattr(midp, "__version__", "99.0")
    monkeypatch.delattr("midp.emulator.python.portable.PortableState")
    for data in pickles:
        with pytest.raises(InputError, match=f"pickled by midp {version} .* this is midp 99.0"):
            pickle.loads(data)


@pytest.mark.parametrize("what", ["changed", "gone"])
@pytest.mark.parametrize("pattern", ["game.py", "*.png", "*.jar"])
def test_a_pickle_needs_the_game_s_files_and_a_deep_copy_does_not(
    tmp_path, monkeypatch, pattern, what
):
    shutil.copytree(find_game("mole" if "jar" in pattern else "platformer").parent, tmp_path / "it")
    monkeypatch.chdir(tmp_path)
    emulator = Emulator("it")
    emulator.step(5)
    monkeypatch.chdir("it")
    data = pickle.dumps(emulator)
    assert seen(pickle.loads(data)) == seen(emulator)
    for path in (tmp_path / "it").rglob(pattern):
        path.unlink() if what == "gone" else path.write_bytes(path.read_bytes() + b"\n")
    with pytest.raises(InputError, match=f"{pattern[1:]}.* has {what} since the game was pickled"):
        pickle.loads(data)
    assert future(copy.deepcopy(emulator)) == future(emulator)


def test_an_unpickled_state_is_refused_by_another_game():
    state = pickle.loads(pickle.dumps(Emulator("snake").save_state()))
    with pytest.raises(InputError, match="different game"):
        Emulator("bricks").load_state(state)


@pytest.mark.parametrize("name", ["extra.pcf", "extra.bdf"])
def test_a_copy_keeps_its_glyphs_and_finds_more(tmp_path, name):
    (tmp_path / "writer.py").write_text(WRITER, "utf-8")
    (tmp_path / name).write_bytes(pcf_font() if "pcf" in name else bdf_font())
    script = Log.parse("1 tap 1\n6 tap 2\n8 tap 3")
    emulator = Emulator(tmp_path / "writer.py", font=tmp_path / name, input=script)
    emulator.step(4)
    data, before = pickle.dumps(emulator), len(emulator.log.glyphs)
    assert_copies_go_on_alike(emulator)
    if "pcf" in name:
        assert len(emulator.log.glyphs) > before > 0
        (tmp_path / name).unlink()
        with pytest.raises(InputError, match=r"extra\.pcf has changed or gone"):
            pickle.loads(data)
