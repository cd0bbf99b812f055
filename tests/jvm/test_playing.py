"""`midp play` with a jar: it chooses the phone, and lets the game save as the user quits."""

import pytest

import midp
from midp.player.session import Session
from midp.player.storage import saves_folder
from tests.player.conftest import home  # noqa: F401

SOURCE = """
import javax.microedition.rms.*;
public class Main extends MIDlet {
    RecordStore store;
    protected void startApp() {
        try {
            store = RecordStore.openRecordStore("visits", true);
            App.say(store.getNumRecords());
        } catch (RecordStoreException e) {}
        Display.getDisplay(this).setCurrent(new Form("hello"));
    }
    protected void pauseApp() {}
    protected void destroyApp(boolean must) {
        App.nap(300);
        try { store.addRecord(new byte[1], 0, 1); } catch (RecordStoreException e) {}
        while (true) App.nap(1000);
    }
}
"""


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE, manifest="MIDlet-Name: Visits 176x208")


def visit(jar, log=None, record="run.log"):
    """Play for ten frames and quit. Returns the saved visits that the game found."""
    with Session(jar, log, record) as session:
        for _ in range(10 + (log.header.frames if log else 0)):
            session.advance()
    return session.emulator.console


def test_the_game_saves_in_destroy_app_and_the_recording_ends_before_that(jar):
    assert [visit(jar) for _ in range(3)] == [["0"], ["1"], ["2"]]
    log = midp.Log.load("run.log")
    assert (log.header.frames, log.header.version, log.events) == (10, 1, [])
    assert midp.verify(log, jar).in_sync


def test_going_on_from_the_recording_may_still_save(jar, caplog):
    visit(jar), visit(jar)
    assert visit(jar, midp.Log.load("run.log"), "longer.log") == ["1"]
    assert "left as it is" not in caplog.text


def test_what_was_saved_on_quitting_is_kept_while_going_on(jar):
    visit(jar), visit(jar)
    with Session(jar, midp.Log.load("run.log"), "longer.log") as session:
        for _ in range(60):
            session.advance()
        assert midp.run(jar, saves=saves_folder(), frames=2).console == ["2"]


def test_taking_over_resumes_a_game_that_the_log_left_suspended(jar):
    assert visit(jar, midp.Log.parse("frames: 5\n2 suspend")) == ["0", "0"]


@pytest.mark.parametrize(
    ("flags", "phone"), [((), "auto"), (("--phone", "nokia-6300"), "nokia-6300")]
)
def test_play_chooses_the_phone_unless_one_is_given(jar, cli, monkeypatch, flags, phone):
    pytest.importorskip("pygame")
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    ran = cli("play", jar, "--frames", 2, "--record", "a.log", *flags)
    assert ran.status == 0 and ("176x208" in ran.err) == (phone == "auto")
    assert midp.Log.load("a.log").header.phone == phone
