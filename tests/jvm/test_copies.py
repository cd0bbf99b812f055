"""Deep copies and pickles of a jar's run."""

import copy
import pickle
import threading

import numpy as np
import pytest

from midp import Emulator, Log
from midp.jvm.backend import JarBackend
from tests.emulator.copies import (
    assert_copies_go_on_alike,
    copies_of,
    digests_from,
    elsewhere,
    future,
    futures,
)
from tests.jvm.native.differential import NATIVE, PYTHON, counting_entries, start
from tests.listening import wav

SOURCE = """
import javax.microedition.io.*;
import javax.microedition.io.file.*;
import javax.microedition.media.*;
import javax.microedition.rms.*;
public class Main extends App implements Runnable {
    static float x = 1;
    static int sum, records, size;
    Hashtable names = new Hashtable();
    Image dot = Image.createRGBImage(new int[] {-1, 0, 0, 0xFFFF0000}, 2, 2, true);
    Sprite sprite = new Sprite(dot);
    Canvas canvas = new Canvas() {
        protected void paint(Graphics g) {
            g.drawString(x + " " + names + records + " " + size, 0, 0, 0);
            sprite.paint(g);
        }
    };
    protected void startApp() {
        Display.getDisplay(this).setCurrent(canvas);
        new Thread(this).start();
        new Thread() { public void run() { synchronized (Main.this) {
            try { while (true) { Main.this.wait(); say("woken " + sum); } } catch (Exception e) {}
        } } }.start();
        new Timer().schedule(new TimerTask() { public void run() { throw new Error("x"); } }, 50);
        try {
            Manager.createPlayer(getClass().getResourceAsStream("/a.wav"), "audio/x-wav").start();
        } catch (Exception e) { say(e); }
    }
    public void run() {
        for (int turn = 0; ; turn++) {
            x = x * 1.1f + 0.3f;
            for (int i = 0; i < 40000; i++) sum = sum * 31 + i;
            names.put(new Object(), "" + turn);
            sprite.move(sprite.collidesWith(dot, 1, 1, true) ? 1 : 2, 1);
            try {
                Manager.playTone(60 + turn % 9, 30, 80);
                records = RecordStore.openRecordStore("s", true).addRecord(null, 0, 0);
                FileConnection file = (FileConnection) Connector.open("file:///E:/level");
                file.openOutputStream(file.fileSize()).write(1);
                size = (int) file.fileSize();
            } catch (Throwable e) { size--; }
            synchronized (this) { notify(); }
            canvas.repaint();
            nap(30);
        }
    }
}
class Slow { static int steps; static { while (steps++ < 16) { App.say(steps); App.nap(40); } } }
class Later extends Main { protected void startApp() { nap(4000); say(Slow.steps); } }
class Initialising extends Main { protected void startApp() { super.startApp(); say(Slow.steps); } }
"""


@pytest.fixture(scope="module")
def runs(midlet, tmp_path_factory):
    """The jar, and the options of each kind of run."""
    manifest = "MIDlet-1: Main, , Main\n"
    jar = midlet(SOURCE, {"a.wav": wav(np.arange(30_000))}, manifest)
    card = tmp_path_factory.mktemp("card")
    (card / "level").write_bytes(b"abc")
    watch = {"watch": ["Main.x", "Main.sum", "Main.size"]}
    return jar, {
        "plain": watch,
        "fixed point": watch | {"numbers": "q16.16"},
        "card": watch | {"card": card},
        "auto": watch | {"phone": "auto"},
        "engine 1": watch | {"input": Log.parse("engine: 1\n9 tap FIRE")},
        "not resumable": watch | {"midlet": "Initialising"},
    }


def played(jar, options):
    emulator = Emulator(jar, **options)
    emulator.step(7)
    return emulator


@pytest.mark.parametrize(
    "kind", ["plain", "fixed point", "card", "auto", "engine 1", "not resumable"]
)
def test_a_copy_goes_on_alike(runs, kind):
    emulator, never_copied = played(runs[0], runs[1][kind]), played(runs[0], runs[1][kind])
    assert emulator.console and emulator.errors and emulator.audio.any()
    watched = assert_copies_go_on_alike(emulator, 15)
    assert (watched["Main.size"] > 3) == (kind == "card")
    never_copied.step(15)
    assert future(emulator) == future(never_copied)


def test_runs_and_states_go_to_another_process(runs):
    jar, kinds = runs
    emulators = [played(jar, options) for options in kinds.values()]
    states = [(jar, options, played(jar, options).save_state()) for options in kinds.values()]
    assert elsewhere(futures, emulators) == futures(emulators)
    assert elsewhere(digests_from, states) == [it.digest for it in emulators for _ in range(2)]


def test_another_thread_can_make_the_copy(runs):
    emulator, twins = played(runs[0], runs[1]["plain"]), []
    thread = threading.Thread(target=lambda: twins.extend(copies_of(emulator)))
    thread.start()
    thread.join()
    assert futures(twins) == [future(emulator)] * 4


def test_a_copy_inside_a_non_resumable_call_does_not_replay_the_whole_run(runs, monkeypatch):
    monkeypatch.setattr("midp.emulator.copying._CAPTURE_FRAMES", 20)
    emulator, replayed, run_frame = Emulator(runs[0], midlet="Later"), [], JarBackend._run_frame
    emulator.step(105)
    with monkeypatch.context() as patch:
        patch.setattr(JarBackend, "_run_frame", lambda *given: replayed.append(run_frame(*given)))
        twin = copy.deepcopy(emulator)
    assert 0 < len(replayed) < 40
    assert future(twin, 20) == future(emulator, 20)


@pytest.mark.parametrize("kind", ["plain", "not resumable"])
def test_a_copy_has_a_poke_that_is_pending(runs, kind):
    emulator = played(runs[0], runs[1][kind])
    emulator.poke("Main.size", 1000)
    assert assert_copies_go_on_alike(emulator)["Main.size"] > 900


@pytest.mark.parametrize("setting", [NATIVE, PYTHON])
def test_a_copy_goes_on_alike_after_native_code_has_run(runs, monkeypatch, setting):
    jar, options = runs[0], runs[1]["plain"]
    oracle = start(PYTHON, jar, **options)
    oracle.step(7)
    wanted = future(oracle)
    with counting_entries() as entries:
        emulator = start(NATIVE, jar, **options)
        emulator.step(7)
        assert entries
        monkeypatch.setenv("MIDP_NATIVE", setting)
        for twin in copy.deepcopy(emulator), pickle.loads(pickle.dumps(emulator)):
            entries.clear()
            assert future(twin) == wanted
            assert bool(entries) == (setting == NATIVE)
        assert future(emulator) == wanted
