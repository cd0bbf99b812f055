"""A thread waits for a class that another thread is initialising, but never for ever."""

import pytest

from midp import Emulator, Log
from tests.jvm.native.differential import EVERY_WAY, compare, phone

# `first` triggers the initialiser on the main thread, and `second` runs on another.
SOURCE = """
abstract class Race extends App implements Runnable {
    static final Object lock = new Object();
    static Thread other;
    static volatile boolean go;
    abstract void first() throws Exception;
    abstract Object second() throws Exception;
    protected void startApp() {
        (other = new Thread(this)).start();
        try { first(); } catch (Throwable t) { say(t.getClass().getName()); }
        try { other.join(); } catch (InterruptedException e) {}
        say("ended");
    }
    public void run() {
        try { say(second()); } catch (Throwable t) { say(t.getClass().getName()); }
    }
    static int burn(int n) { int s = 0; for (int i = 0; i < n; i++) s += i & 3; return s; }
}
class Sleepy {
    static String name = "early";
    static { for (int i = 0; i < 5; i++) { Race.burn(50); new Sleepy(); name(); App.nap(40); } }
    static { name = "set"; }
    String seen = name;
    static String name() { return name; }
}
class Heir extends Sleepy { static String copy = name; }
abstract class Sleeps extends Race { void first() { Sleepy.name(); } }
class Reads extends Sleeps { Object second() { return Sleepy.name; } }
class Calls extends Sleeps { Object second() { return Sleepy.name(); } }
class Makes extends Sleeps { Object second() { return new Sleepy().seen; } }
class Inherits extends Sleeps { Object second() { return Heir.copy; } }
class Writes extends Sleeps {
    Object second() { Sleepy.name = "mine"; nap(400); return Sleepy.name; }
}
class Loads extends Sleeps {
    Object second() throws Exception {
        long start = System.currentTimeMillis();
        Class.forName("Sleepy");
        return System.currentTimeMillis() - start >= 150 ? "set" : "early";
    }
}
class Interrupted extends Race {
    void first() {
        new Thread() { public void run() { other.interrupt(); } }.start();
        Sleepy.name();
    }
    Object second() {
        String name = Sleepy.name;
        try { Thread.sleep(1); } catch (InterruptedException e) { return name; }
        return "lost";
    }
}

class Yielding {
    static String name = "early";
    static { for (int i = 0; i < 50; i++) { Race.burn(50); Thread.yield(); } name = "set"; }
}
class Yields extends Race {
    void first() { String s = Yielding.name; }
    Object second() { return Yielding.name; }
}
class Slow { static String name = "early"; static { Race.burn(250000); name = "set"; } }
class Computes extends Race {
    void first() { String s = Slow.name; }
    Object second() { return Slow.name; }
}

// An instance escapes, so its own methods run before its class is ready.
class Leaky {
    static String name = "early";
    static int score;
    static { Escapes.leaked = new Leaky(); App.nap(100); name = "set"; score = 1; }
    String read() { return name; }
    void write() { score = 7; }
}
class Escapes extends Race {
    static Leaky leaked;
    void first() { String s = Leaky.name; }
    Object second() { return leaked.read(); }
}
class Overwrites extends Escapes {
    Object second() { leaked.write(); nap(200); return Leaky.score == 7 ? "mine" : "set"; }
}
class Collecting {
    static boolean held;
    static { App.nap(100); System.gc(); held = Holds.weak.get() != null; }
}
class Holds extends Race {
    static java.lang.ref.WeakReference weak;
    void first() { boolean b = Collecting.held; }
    Object second() {
        Object mine = new byte[99];
        weak = new java.lang.ref.WeakReference(mine);
        return Collecting.held && mine != null ? "set" : "collected";
    }
}

class Broken { static int n; static { App.nap(100); n = 1 / n; } }
class Fails extends Race {
    void first() { int n = Broken.n; }
    Object second() { return "" + Broken.n; }
}

class Hen { static String name = "early"; static { App.nap(20); name = "hen of " + Egg.name; } }
class Egg { static String name = "early"; static { App.nap(40); name = "egg of " + Hen.name; } }
class Cycle extends Race {
    void first() { String s = Hen.name; }
    Object second() { return Egg.name; }
}
class Locking {
    static String name = "early";
    static { App.nap(40); synchronized (Race.lock) { name = "set"; } }
}
class Locks extends Race {
    void first() { String s = Locking.name; }
    Object second() { synchronized (lock) { return Locking.name; } }
}
class Joining {
    static String name = "early";
    static { try { Race.other.join(); } catch (InterruptedException e) {} name = "set"; }
}
class Joins extends Race {
    void first() { String s = Joining.name; }
    Object second() { return Joining.name; }
}
class Splash extends Canvas { protected void paint(Graphics g) { Shows.seen = Showing.name; } }
class Showing {
    static String name = "early";
    static { App.nap(100); Shows.splash.repaint(); Shows.splash.serviceRepaints(); name = "set"; }
}
class Shows extends Race {  // The event thread is waiting inside `paint`.
    static Splash splash = new Splash();
    static String seen;
    void first() { Display.getDisplay(this).setCurrent(splash); String s = Showing.name; }
    Object second() { while (seen == null) nap(5); return seen; }
}
class Polling {
    static String name = "early";
    static { while (!Race.go) App.nap(100); name = "set"; }
}
class Polls extends Race {
    void first() { String s = Polling.name; }
    Object second() { String s = Polling.name; go = true; return s; }
}
"""
WAITERS = "Reads Calls Makes Inherits Loads Interrupted Yields Computes Escapes Holds"
PRINTED = {
    **dict.fromkeys(WAITERS.split(), ("set",)),
    **dict.fromkeys(("Writes", "Overwrites"), ("mine",)),
    "Fails": ("java.lang.ExceptionInInitializerError", "java.lang.NoClassDefFoundError"),
    "Cycle": ("egg of early",),
    **dict.fromkeys(("Locks", "Joins", "Shows", "Polls"), ("early",)),
}
PHONE = phone(speed=500)


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE)


def run(jar, name, settings="", frames=400):
    emulator = Emulator(jar, PHONE, midlet=name, input=Log.parse(settings))
    while emulator.frame < frames and "ended" not in emulator.console:
        emulator.step()
    assert not emulator.errors
    return emulator


@pytest.mark.parametrize("name", PRINTED)
def test_what_the_second_thread_sees(jar, name):
    assert run(jar, name).console == [*PRINTED[name], "ended"]


@pytest.mark.parametrize("name", ["Cycle", "Locks", "Joins", "Shows"])
def test_a_deadlock_is_broken_at_once(jar, name):
    assert run(jar, name).frame < 12


@pytest.mark.parametrize("name", ["Calls", "Yields", "Overwrites", "Fails", "Cycle"])
def test_states_and_back_ends_agree_at_every_frame(jar, name):
    record = compare(jar, PHONE, EVERY_WAY, midlet=name, frames=40)
    assert record.console == [*PRINTED[name], "ended"]


def test_the_host_sees_the_fields_of_a_class_that_is_waited_for(jar):
    assert run(jar, "Reads", frames=3).peek("Sleepy.name") == "early"


@pytest.mark.parametrize("name", ["Reads", "Yields", "Computes", "Escapes"])
def test_engine_1_does_not_wait(jar, name):
    assert run(jar, name, "engine: 1").console == ["early", "ended"]
