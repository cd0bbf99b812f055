"""Which MIDlets count as dead at the start, and which as playing on."""

import json

import pytest

import midp
from midp.emulator import Runner

SOURCE = """
abstract class Base extends App implements Runnable, CommandListener {
    int turn;
    static void boom() { throw new IllegalStateException("boom"); }
    public void commandAction(Command c, Displayable d) { notifyDestroyed(); }
    public void run() { boom(); }
    void draw(Graphics g) { g.setColor(0xFF); g.fillRect(turn % 9, 0, 9, 9); }
    Canvas canvas = new Canvas() { protected void paint(Graphics g) { draw(g); } };
    void show(Displayable d) {
        d.setTitle("Title");
        d.addCommand(new Command("Exit", Command.EXIT, 1));
        d.setCommandListener(this);
        Display.getDisplay(this).setCurrent(d);
    }
    void loop() {
        new Thread() {
            public void run() { for (;; turn++) { canvas.repaint(); nap(50); } }
        }.start();
    }
    void die() { new Thread(this).start(); }
}
abstract class Blank extends Base { void draw(Graphics g) { g.fillRect(0, 0, 999, 999); } }

class Constructor extends Base {
    public Constructor() throws Exception { Class.forName("no.such.Engine"); }
    protected void startApp() {}
}
class Initialiser extends Base { static { boom(); } protected void startApp() {} }
class StartApp extends Base { protected void startApp() { say("loading"); boom(); } }
class Splash extends Base { protected void startApp() { show(canvas); nap(200); boom(); } }
class OnlyThread extends Base { protected void startApp() { say("loading"); die(); } }
class BlankCanvas extends Blank { protected void startApp() { show(canvas); die(); } }
class EmptyForm extends Base { protected void startApp() { show(new Form("")); die(); } }
class IdleRest extends Blank { protected void startApp() { show(canvas); loop(); die(); } }
class Paint extends Blank {
    void draw(Graphics g) { super.draw(g); boom(); }
    protected void startApp() { show(canvas); loop(); }
}
class Quits extends Base { protected void startApp() { show(canvas); notifyDestroyed(); } }
class ThrowsAndQuits extends Base {
    protected void startApp() { die(); nap(100); notifyDestroyed(); }
}

class Helper extends Base { protected void startApp() { die(); show(canvas); } }
class Menu extends Base {
    protected void startApp() { Form f = new Form(""); f.append("Play"); show(f); die(); }
}
class LateThrow extends Base { protected void startApp() { show(canvas); loop(); boom(); } }
class FirstPaint extends Base {
    void draw(Graphics g) { if (turn < 5) boom(); super.draw(g); }
    protected void startApp() { show(canvas); loop(); }
}
class EndOfPaint extends Base {
    void draw(Graphics g) { super.draw(g); boom(); }
    protected void startApp() { show(canvas); loop(); }
}
class Loading extends Base { protected void startApp() { die(); for (;;) turn *= 3; } }
class Fades extends Base {
    void draw(Graphics g) { if (turn < 3) super.draw(g); else g.fillRect(0, 0, 999, 999); }
    protected void startApp() { show(canvas); loop(); die(); }
}
class Prints extends Base { protected void startApp() { say("done"); notifyDestroyed(); } }
class PrintsOn extends Base { protected void startApp() { die(); nap(200); say("done"); } }
class Waits extends Blank { protected void startApp() { show(canvas); } }
class Greedy extends Base { protected void startApp() { say(new byte[1 << 30]); } }
"""
BOOM = "java.lang.IllegalStateException: boom"
DEAD = {
    "Constructor": "its constructor threw java.lang.ClassNotFoundException: no.such.Engine",
    "Initialiser": "a static initialiser threw",
    "StartApp": f"startApp threw {BOOM}",
    "Splash": f"startApp threw {BOOM}",
    **dict.fromkeys(("OnlyThread", "BlankCanvas", "EmptyForm", "IdleRest"), "it showed nothing"),
    "Paint": f"every paint threw {BOOM}",
    "Quits": "it called notifyDestroyed",
    "ThrowsAndQuits": f"it threw {BOOM}, and closed",
}
ALIVE = "Helper Menu LateThrow FirstPaint EndOfPaint Loading Fades Prints PrintsOn Waits"


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE)


@pytest.mark.parametrize("name", DEAD)
def test_a_midlet_that_dies_at_the_start(jar, name):
    for phone in ("generic", "nokia-7210"):
        assert DEAD[name] in midp.run(jar, midlet=name, frames=100, phone=phone).start_failure


@pytest.mark.parametrize("name", ALIVE.split())
def test_a_midlet_that_plays_on(jar, name):
    assert midp.run(jar, midlet=name, frames=100).start_failure is None


@pytest.mark.parametrize("name", ["Helper", "Menu", "Loading", "IdleRest"])
def test_a_short_run_gives_no_verdict_on_a_game_that_may_yet_show_something(jar, name):
    for frames in (0, 1, 2):
        assert midp.run(jar, midlet=name, frames=frames).start_failure is None


def test_a_player_may_close_a_blank_game(jar):
    keys = midp.Log.parse("5 tap SOFT_RIGHT", "keys")
    with Runner(jar, midlet="Waits", input=keys).start() as runner:
        runner.step(20)
        assert runner.backend.exited and runner.backend.start_failure is None


def test_a_state_saved_during_start_up_goes_on_to_start(jar):
    with Runner(jar, midlet="PrintsOn").start() as runner:
        runner.step(2)
        runner.load_state(runner.save_state())
        runner.step(20)
        assert runner.backend.console == ["done"] and runner.backend.start_failure is None


def test_the_command_exits_with_1_and_says_why(jar, cli):
    ran = cli("run", jar, "--midlet", "Constructor", "--frames", 2, "--out", "last.png")
    line = f"midp: game.jar failed to start: {DEAD['Constructor']}\n"
    assert ran.status == 1 and ran.err.endswith(line) and "wrote last.png" in ran.out
    ran = cli("run", jar, "--midlet", "Constructor", "--frames", 2, "--json")
    result = json.loads(ran.out)
    assert (ran.status, ran.err, result["start_failure"]) == (1, line, DEAD["Constructor"])
    assert result["frames"] == 2 and len(result["errors"]) == 1
    ran = cli("run", jar, "--midlet", "Prints", "--frames", 2, "--json")
    assert (ran.status, json.loads(ran.out)["start_failure"]) == (0, None)


def test_running_out_of_heap_points_first_to_the_automatic_phone(jar, cli):
    advice = cli("run", jar, "--midlet", "Greedy", "--frames", 2).err
    assert advice.index("try --phone auto") < advice.index("--phone big.toml")
