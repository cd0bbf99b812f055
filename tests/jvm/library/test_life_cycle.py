"""Suspend, resume and quit; and `serviceRepaints` straight after `setCurrent`."""

import pytest

import midp
from midp import Emulator, Log

SOURCE = """
class Board extends GameCanvas {
    Board() { super(false); }
    public void paint(Graphics g) { App.say("paint"); }
    protected void showNotify() { App.say("show"); }
    protected void hideNotify() { App.say("hide " + isShown()); }
    protected void keyPressed(int key) { App.say("press"); }
    protected void keyReleased(int key) { App.say("release"); }
}
class Plays extends MIDlet {
    Board board = new Board();
    protected void startApp() { App.say("start"); Display.getDisplay(this).setCurrent(board); }
    protected void pauseApp() { App.say("pause"); board.repaint(); board.serviceRepaints(); }
    protected void destroyApp(boolean must) { App.nap(100); App.say("destroy " + must); }
}
class Switches extends Plays {
    protected void startApp() { if (!board.isShown()) super.startApp(); }
    protected void pauseApp() {
        Display.getDisplay(this).setCurrent(board = new Board());
        board.flushGraphics();
        resumeRequest();
    }
}
class Refuses extends Plays {
    protected void startApp() {
        Display.getDisplay(this).callSerially(new Runnable() {
            public void run() { for (;;) App.nap(10); }
        });
    }
    protected void destroyApp(boolean must) { throw new IllegalStateException("no"); }
}
class Splash extends App {
    protected void startApp() {
        Board board = new Board();
        Display.getDisplay(this).setCurrent(board);
        board.repaint();
        board.serviceRepaints();
        say("loaded");
    }
}
"""
STARTED = ["start", "show", "paint"]
INTERRUPTED = "3 press UP\n5 suspend\n6 suspend\n7 tap FIRE\n9 resume\n10 resume\n12 tap FIRE"


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE)


def test_a_call_interrupts_the_game(jar):
    result = midp.run(jar, midlet="Plays", input=Log.parse(INTERRUPTED))
    hidden = ["press", "release", "hide false", "pause"]
    assert result.console == [*STARTED, *hidden, *STARTED, "press", "release"]
    assert result.errors == []


def test_a_screen_that_is_set_meanwhile_waits(jar):
    emulator = Emulator(jar, midlet="Switches")
    emulator.step(3)
    emulator.suspend()
    emulator.step(5)
    assert emulator.console == [*STARTED, "hide false"]
    emulator.resume()
    emulator.step(3)
    assert emulator.console[4:] == STARTED and emulator.errors == []


def test_states_and_recordings_keep_it(jar):
    log = Log.parse(INTERRUPTED + "\n15 quit\n17 resume")
    whole, resumed = (Emulator(jar, midlet="Plays", input=log) for _ in range(2))
    whole.step(25)
    for _ in range(25):
        resumed.step()
        resumed.load_state(resumed.save_state())
    assert resumed.console == whole.console and whole.console[-1] == "destroy true"
    text = str(whole.log)
    assert text.startswith("midp-log: 2\n") and "\n5 suspend\n" in text
    assert midp.verify(Log.parse(text), jar).in_sync


def test_quitting_needs_no_event_thread_and_cannot_be_refused(jar):
    emulator = Emulator(jar, midlet="Refuses")
    emulator.step(3)
    emulator.quit()
    emulator.step(2)
    assert [error["message"] for error in emulator.errors] == ["no"]
    assert midp.emulator.runner_of(emulator).backend.exited


def test_nothing_starts_again_after_a_quit(jar):
    log = Log.parse("3 suspend\n4 resume\n4 quit")
    assert midp.run(jar, midlet="Plays", input=log).console[-2:] == ["pause", "destroy true"]


def test_a_splash_screen_is_painted_before_loading(jar):
    assert midp.run(jar, midlet="Splash", frames=5).console == ["show", "paint", "loaded"]
    old = midp.run(jar, midlet="Splash", input=Log.parse("engine: 1"), frames=5)
    assert old.console == ["show", "loaded", "paint"]
