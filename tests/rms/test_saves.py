"""`--saves`: record stores on disk, in logs and in states."""

import json
import random
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

import midp
from midp import Emulator, InputError, Log
from midp.rms.format import decode, encode
from midp.rms.save_file import file_name

SAMPLE = Path(__file__).parent / "data" / "version-1.rms"
COUNTER = """
from midp import Game, RecordStore

class Counter(Game):
    def start(self):
        self.store = RecordStore.openRecordStore("../count", True)

    def tick(self):
        keys = self.getKeyStates()
        if keys & self.FIRE_PRESSED:
            self.store.addRecord(b"x", 0, 1)
        if keys & self.DOWN_PRESSED:
            raise RuntimeError("crash")

    def paint(self, g):
        pass

    def watch(self):
        return {"count": self.store.getNumRecords()}
"""
FIRE = Log.parse("frames: 3\n1 tap FIRE")


@pytest.fixture
def game(tmp_path):
    (tmp_path / "counter.py").write_text(COUNTER)
    return tmp_path / "counter.py"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "my" / "saves"


def count(game, input=FIRE, **options):
    return midp.run(game, input=input, **options).watch["count"]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_data_outlives_a_run_only_with_a_folder(game, folder, tmp_path):
    assert [count(game), count(game)] == [1, 1]
    assert [count(game, saves=folder), count(game, saves=folder)] == [1, 2]
    game.write_text(COUNTER + "# a new version\n")
    command = [sys.executable, "-m", "midp", "run", game, "--saves", folder, "--json"]
    assert json.loads(subprocess.check_output(command))["watch"] == {"count": 2}
    assert list(tmp_path.rglob("*.rms")) == [folder / file_name("counter.py")]


def test_games_do_not_clash_and_other_files_are_left_alone(game, folder, tmp_path):
    folder.mkdir(parents=True)
    (folder / "notes.txt").write_text("mine")
    (tmp_path / "other").mkdir()
    twin = tmp_path / "other" / "Counter.py"
    twin.write_text(COUNTER)
    assert [count(each, saves=folder) for each in (game, twin, game)] == [1, 1, 2]
    assert len({name.lower() for name in contents(folder)}) == 3
    assert contents(folder)["notes.txt"] == b"mine"


def test_a_log_carries_its_data_and_never_overwrites_newer_saves(game, folder, tmp_path, caplog):
    log = tmp_path / "run.log"
    count(game, saves=folder)
    assert count(game, saves=folder, record=log) == 2
    count(game, saves=folder)
    newer = contents(folder)
    assert midp.verify(log, game).in_sync
    assert count(game, log) == 2
    assert contents(folder) == newer
    assert count(game, log, saves=folder) == 4
    assert "leave out --saves" in caplog.text
    assert count(game, log, saves=tmp_path / "empty") == 2


def test_the_data_is_part_of_a_state(game, folder):
    emulator = Emulator(game, input=FIRE, saves=folder)
    state = emulator.save_state()
    emulator.step(3)
    assert count(game, Log(), saves=folder) == 1
    emulator.load_state(state)
    emulator.step()
    assert emulator.watch() == {"count": 0}
    assert count(game, Log(), saves=folder) == 0


def test_a_state_from_another_run_does_not_replace_the_folders_data(game, folder):
    count(game, saves=folder)
    before, emulator = contents(folder), Emulator(game, saves=folder)
    emulator.load_state(Emulator(game).save_state())
    emulator.step()
    assert contents(folder) == before


def test_two_runs_at_once_lose_nothing(game, folder, caplog):
    slow = Emulator(game, input=FIRE, saves=folder)
    count(game, saves=folder)
    count(game, saves=folder)
    slow.step(3)
    assert count(game, Log(), saves=folder) == 2
    assert len(contents(folder)) == 2
    assert "was changed during this run" in caplog.text


def test_what_was_saved_before_a_crash_is_kept(game, folder):
    with pytest.raises(RuntimeError):
        count(game, Log.parse("0 tap FIRE\n5 tap DOWN"), saves=folder)
    assert count(game, saves=folder) == 2


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data.replace(b"saves 1", b"saves 2"), "version 2, which is newer"),
        (lambda data: data[:-1], "is damaged"),
        (lambda data: data.replace(b"x", b"y"), "is damaged"),
        (lambda data: b"", "is damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_by_name_and_kept(game, folder, spoil, message):
    count(game, saves=folder)
    (path,) = folder.iterdir()
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    with pytest.raises(InputError, match=f"{path.name}.*{message}"):
        count(game, saves=folder)
    assert contents(folder) == {path.name: spoilt}


def test_a_file_is_refused_as_the_saves_folder(game):
    with pytest.raises(InputError, match="needs a folder"):
        count(game, saves=game)


def test_format_version_1_still_loads():
    stores = decode(SAMPLE.read_bytes(), "the sample")
    assert {name: store._records for name, store in stores.items()} == {
        "scores": {1: b"\0\xff", 3: b""},
        "Scores": {},
        "../\xe9\ud800": {1: b"odd"},
    }
    assert (stores["scores"]._next_id, stores["scores"]._modified_ms) == (4, 1_104_580_800_000)
    assert encode(stores) == SAMPLE.read_bytes()


def test_mutations_with_a_good_checksum_are_read_or_refused():
    rng, refused = random.Random(1), 0
    for _ in range(2000):
        body = bytearray(SAMPLE.read_bytes()[:-4])
        body[rng.randrange(len(body))] = rng.randrange(256)
        try:
            encode(decode(bytes(body) + zlib.crc32(body).to_bytes(4), "it"))
        except InputError:
            refused += 1
    assert 0 < refused < 2000
