"""A jar's memory card in states, recordings, saves folders, the player and the other commands."""

import json
import random
import shutil
import subprocess
import sys
from dataclasses import replace

import platformdirs
import pytest

import midp
from midp import Emulator, InputError, Log
from midp.batch import Options, run_batch
from midp.emulator import runner_of
from midp.emulator.runner import state_bytes
from midp.player.session import Session

SOURCE = """
import javax.microedition.io.*;
import javax.microedition.io.file.*;
import javax.microedition.rms.*;
/** Lists the card. 1 adds a byte to a file, 2 deletes the level, and 3 adds a record. */
public class Main extends App {
    static String files;
    static float unused = 1;
    static FileConnection at(String path) throws IOException {
        return (FileConnection) Connector.open("file:///E:/" + path);
    }
    static void look() throws IOException {
        String found = "";
        for (Enumeration all = at("").list(); all.hasMoreElements();) {
            String name = (String) all.nextElement();
            found += name + "=" + at(name).fileSize() + " ";
        }
        files = found.trim();
    }
    protected void startApp() {
        try { look(); } catch (IOException e) { say(e); }
        Display.getDisplay(this).setCurrent(new Canvas() {
            protected void paint(Graphics g) { g.drawString(files, 0, 0, 0); }
            protected void keyPressed(int key) {
                try {
                    if (key == '1') {
                        FileConnection save = at("save");
                        if (!save.exists()) save.create();
                        save.openOutputStream(save.fileSize()).write(1);
                    }
                    if (key == '2') at("level").delete();
                    if (key == '3') RecordStore.openRecordStore("s", true).addRecord(null, 0, 0);
                    look();
                } catch (Exception e) { say(e); }
                repaint();
            }
        });
    }
}
"""


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The working folder has "card", with one file."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(platformdirs, "user_data_path", (tmp_path / "data").joinpath)
    (tmp_path / "card").mkdir()
    (tmp_path / "card/level").write_bytes(b"abc")
    return tmp_path / "card"


def press(emulator, keys=""):
    emulator.step(4)
    for key in keys:
        emulator.tap(key)
        emulator.step(5)
    assert emulator.errors == emulator.console == []
    return emulator.peek("Main.files")


def played(jar, keys="", **options):
    emulator = Emulator(jar, **options)
    press(emulator, keys)
    return emulator


def test_a_recording_replays_without_the_folder_which_is_never_written(jar, folder):
    emulator = Emulator(jar, card=folder)
    assert press(emulator) == "level=3" and press(emulator, "12") == "save=1"
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {"level": b"abc"}
    log = Log.parse(str(emulator.log))
    assert played(jar, input=log, card=folder).log.header.card == log.header.card
    shutil.rmtree(folder)
    assert log.header.version == 2 and midp.verify(log, jar).in_sync
    assert "files" in runner_of(Emulator(jar, input=log)).device.apis


def test_a_run_without_a_card_keeps_format_1(jar):
    header = played(jar, "1").log.header
    assert (header.version, header.card) == (1, b"")


def test_a_card_does_not_give_meaning_to_the_numbers_of_a_format_1_log(jar):
    log = played(jar, input=Log.parse("midp-log: 1\nnumbers: q24.8\n"), card="card").log
    assert str(runner_of(Emulator(jar, input=log)).device.numbers) == "java"


def test_swapping_the_card_of_a_recording_is_noticed(jar, folder):
    log = played(jar, card=folder).log
    (folder / "level").write_bytes(b"xyz")
    log.header = replace(log.header, card=Emulator(jar, card=folder).log.header.card)
    assert "edited" in midp.verify(log, jar).reason


def test_states_restore_the_card_and_share_its_files(jar, folder):
    (folder / "rom").write_bytes(random.Random(0).randbytes(4 << 20))
    emulator = played(jar, "1", card=folder)
    state = emulator.save_state()
    assert press(emulator, "12") == "rom=4194304 save=2"
    assert state_bytes(emulator.save_state()) < state_bytes(played(jar).save_state()) + 20_000
    for other in (emulator, Emulator(jar)):
        other.load_state(state)
        assert press(other, "0") == "level=3 rom=4194304 save=1"
        assert "files" in runner_of(other).device.apis


def test_saves_keep_only_the_changes_and_lay_them_over_the_folder(jar, folder, tmp_path):
    (folder / "rom").write_bytes(bytes(9999))
    played(jar, card=folder, saves="saves")
    assert not (tmp_path / "saves").exists()
    played(jar, "12", card=folder, saves="saves")
    (file,) = (tmp_path / "saves").iterdir()
    assert file.suffix == ".card" and file.stat().st_size < 100
    alone = Emulator(jar, saves="saves")
    assert press(alone, "1") == "save=2" and midp.verify(alone.log, jar).in_sync
    assert "files" not in runner_of(alone).device.apis
    (folder / "new").write_bytes(b"")
    assert press(Emulator(jar, card=folder, saves="saves")) == "new=0 rom=9999 save=2"


def test_an_old_log_or_another_runs_state_never_replaces_the_saved_card(jar, caplog):
    played(jar, "1", saves="theirs")
    theirs = played(jar, saves="theirs")
    played(jar, "111", saves="mine")
    emulator = Emulator(jar, input=theirs.log, saves="mine")
    assert press(emulator) == "save=3" and ".card, not from the saved data" in caplog.text
    emulator.load_state(theirs.save_state())
    assert press(emulator, "13") == "save=2" and "is left as it is" in caplog.text
    assert press(Emulator(jar, saves="mine")) == "save=3"
    assert press(Emulator(jar, input=theirs.log, saves="empty")) == "save=1"


@pytest.mark.parametrize("content", [b"", b"midp-card 1\nnonsense"])
def test_a_damaged_card_file_stops_the_run_and_is_left(jar, tmp_path, content):
    played(jar, "1", saves="saves")
    (file,) = (tmp_path / "saves").iterdir()
    file.write_bytes(content)
    with pytest.raises(InputError, match=r"\.card is damaged"):
        Emulator(jar, saves="saves")
    assert file.read_bytes() == content


def test_the_players_saved_card_follows_rewinds_and_slots(jar):
    def on_disk():
        session.sync()
        return press(Emulator(jar, card="card", saves="data/midp/saves"))

    def advance(keys=""):
        for key in keys:
            session.input.press(key, key)
            session.advance()
            session.input.release(key)
            for _ in range(9):
                session.advance()

    with Session(jar, card="card") as session:
        advance("01")
        session.rewind(12)
        assert on_disk() == "level=3"
        advance("012")
        session.save_slot()
        advance("1")
        assert on_disk() == "save=2"
        session.load_slot()
        assert on_disk() == "save=1"
    with Session(jar) as session:  # The slot's log has the card, and leads to what is on disk.
        session.load_slot()
        while session.playback_end:
            session.advance()
        advance("1")
        assert on_disk() == "save=2" and midp.verify(session.emulator.log, jar).in_sync
    with Session(jar) as session:  # Now it leads to an older game.
        session.load_slot()
        while session.playback_end:
            session.advance()
        assert session.emulator.peek("Main.files") == "save=1" and on_disk() == "save=2"


def test_compare_and_batch_take_a_card(jar, tmp_path):
    result = midp.compare(jar, card="card", frames=5, outcome=["Main.files"], trace=False)
    assert "level=3" in json.dumps(result.as_json())
    options = Options(frames=5, card=tmp_path / "card", watch=("Main.files",))
    run_batch([str(jar)], tmp_path / "out", None, options=options, workers=1)
    row = json.loads((tmp_path / "out/results.jsonl").read_text())
    assert row["outcome"] == {"Main.files": "level=3"} and row["saves"]


def test_where_a_card_cannot_be_used(jar):
    with pytest.raises(InputError, match="this is a Python game"):
        Emulator("snake", card="card")
    with pytest.raises(InputError, match=r"log:1: .* no memory card"):
        Emulator(jar, input=Log.parse("engine: 1"), card="card")


def test_a_jar_that_uses_no_files_does_not_load_the_package(midlet):
    plain = midlet("public class Main extends App { protected void startApp() {} }")
    code = f"import midp, sys; midp.Emulator({str(plain)!r}, saves='s').save_state()"
    subprocess.run([sys.executable, "-c", f"{code}; exit('midp.card' in sys.modules)"], check=True)
