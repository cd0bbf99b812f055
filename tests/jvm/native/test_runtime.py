"""Collections, exceptions, initialisers and threads, while native frames are on the stack."""

import gc
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from midp.jvm import suite
from midp.jvm.runtime.scheduler import Scheduler
from tests.jvm.native.differential import (
    EVERY_WAY,
    NATIVE,
    PYTHON,
    Moment,
    compare,
    counting_entries,
    phone,
    start,
)

SOURCE = """
import java.lang.ref.*;
class Node {
    Node next = this; int[] data; int count; long total; float part; byte small;
    Node(int size) { data = new int[size]; count = size; }
}
class Collecting extends App {
    static Node shared;
    static long free() { System.gc(); return Runtime.getRuntime().freeMemory(); }
    static int churn(int n) { int s = 0; while (n-- > 0) s += new Node(n & 63).count; return s; }
    static Node take() { Node taken = shared; shared = null; return taken; }
    static int size(Node node, long other) { return node.next.data.length + (int) other; }
    static void hold(int depth) {
        Node live = new Node(100 + depth), dead = new Node(300);
        WeakReference toLive = new WeakReference(live), toDead = new WeakReference(dead);
        shared = new Node(depth);
        say(size(take(), churn(700) + free()));  // Only the operand stack holds the node.
        if (depth > 0) hold(depth - 1);
        say((toLive.get() == live) + " " + (toDead.get() == null) + " " + live.next.count);
    }
    static void fill() {
        for (Node last = null; ; ) { Node node = new Node(9); node.next = last; last = node; }
    }
    protected void startApp() {
        hold(3);
        try { fill(); } catch (OutOfMemoryError error) { error.printStackTrace(); }
        say("ended " + free());
    }
}
class Boxes extends App {
    static int number; static long wide; static double real;
    static void set(Node node, long value) {
        int before = number; long wideBefore = node.total;
        node.count = number = (int) value; node.total = wide = value;
        node.small = (byte) value; real = node.part = value;
        Integer kept = new Integer(number++);
        node.count--; node.total++; real /= 3;
        say(before + " " + wideBefore + " " + kept + " " + node.count + " " + node.total + " "
            + node.small + " " + node.part + " " + wide + " " + real);
    }
    protected void startApp() {
        Node node = new Node(0);
        for (int shift = 0; shift < 64; shift++) for (int by = -1; by < 2; by++) {
            set(node, (1L << shift) + by); set(node, by); set(node, by - (1L << shift));
        }
        say("ended");
    }
}
class Throwing extends App {
    static int depth; static Object none; static RuntimeException again = new RuntimeException();
    static int fail(int how, int[] ints, Object[] texts) {
        int sum = ints[0]++ + Math.abs(how);
        switch (how) {
            case 0: return sum / how;
            case 1: return ints[-how];
            case 2: return none.hashCode();
            case 3: return ((Node) none).count;
            case 4: return ((Node) (Object) ints).count;
            case 5: texts[0] = ints;
            case 6: return new int[-how].length;
            case 7: return "".charAt(sum);
            case 8: throw again;
            case 9: return new long[1 << 30][2].length;
            case 10: synchronized (none) { return 0; }
            case 11: ints.notify();
            case 12: return deep(sum);
            case 13: return locked();
            default: return (int) (sum % (how - 14L));
        }
    }
    static int deep(int n) { depth++; return deep(n + 1) + 1; }
    static synchronized int locked() { depth++; return locked() + 1; }
    static int through(int levels, int how, int[] ints) {
        if (levels == 0) return fail(how, ints, new String[1]);
        if (levels != 2) return through(levels - 1, how, ints) + 1;
        try { return through(1, how, ints); } catch (SecurityException other) { return -1; }
        finally { ints[0] += 10; }
    }
    protected void startApp() {
        int[] ints = {0};
        for (int i = 0; i < 30; i++) try { depth = 0; through(i % 4, i % 15, ints); }
        catch (Throwable error) { error.printStackTrace(); say(depth + " " + ints[0]); }
        say("ended");
        through(40, 1, ints);
    }
}
class Catching extends App {
    static int depth;
    static int recurse(int n) {
        try { return depth++ / 0; } catch (ArithmeticException e) { return recurse(n) + n; }
    }
    protected void startApp() {
        try { recurse(0); } catch (StackOverflowError error) { say("ended at " + depth); }
    }
}
class Base { static { App.say("base"); } static int x = 3; }
class Derived extends Base { static int y = Collecting.churn(9) + (int) Collecting.free(); }
class Broken {
    static int x; static Object o = "set";
    static int touch() { return x++ + o.hashCode() + new Broken().hashCode(); }
    static { for (int i = 0; i < 3; i++) Initialising.use(i); x = 1 / (x - x); }
}
class Initialising extends App {
    static int use(int how) {
        return how == 0 ? Broken.touch() : how == 1 ? Broken.x++ : how == 2 ? Broken.o.hashCode()
            : how == 3 ? new Broken().hashCode() : Collecting.size(new Node(500), Derived.y);
    }
    protected void startApp() {
        for (int i = 0; i < 15; i++) try { say(use(4 - i % 5) + " " + Base.x++); }
        catch (Error error) { error.printStackTrace(); }
        say("ended");
    }
}
class Sharing extends App implements Runnable {
    static Node shared = new Node(1); static int turns;
    int wait(int depth, Node held) throws InterruptedException {
        if (depth > 0) return wait(depth - 1, shared) + held.next.count;
        if (++turns % 3 == 0) Thread.sleep(30);
        else synchronized (this) { notify(); wait(turns % 50 + 1); Collecting.churn(20); }
        shared = new Node(turns % 99);
        return held.count;
    }
    public void run() {
        for (int i = 0; i < 12; i++) try { say(wait(i, shared) + " " + Collecting.free()); }
        catch (InterruptedException error) { error.printStackTrace(); }
    }
    protected void startApp() {
        Thread[] threads = new Thread[7];
        for (int i = 0; i < 7; i++) (threads[i] = new Thread(this)).start();
        for (int i = 0; i < 20; i++) { nap(17); threads[i % 7].interrupt(); }
        try { for (int i = 0; i < 7; i++) threads[i].join(); } catch (InterruptedException e) {}
        say("ended");
    }
}
"""
SMALL = phone(heap_kb=64, speed=300)


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE)


@pytest.mark.parametrize("name", ["Collecting", "Boxes", "Throwing", "Initialising", "Sharing"])
def test_a_jar_sees_no_difference(jar, name):
    assert compare(jar, SMALL, EVERY_WAY, midlet=name).console[-1].startswith("ended")
    compare(jar, phone("nokia-6300", heap_kb=64), midlet=name)


def test_recursion_that_changes_back_end_at_every_level_overflows_at_the_same_depth(jar):
    assert compare(jar, phone(speed=100_000), midlet="Catching").console[0].startswith("ended")


@pytest.mark.parametrize("name", ["Collecting", "Sharing"])
def test_pythons_collector_frees_nothing_that_a_native_frame_holds(jar, name):
    """Every Node is in a cycle, so only the collector frees one."""
    usual = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(3, 2, 2)
    try:
        compare(jar, SMALL, midlet=name)
    finally:
        gc.set_threshold(*usual)
        gc.unfreeze()


def moments(emulator, frames):
    return [emulator.step() or Moment.of(emulator) for _ in range(frames)]


@pytest.fixture(scope="module")
def expected(jar):
    return moments(start(PYTHON, jar, SMALL, midlet="Sharing"), 20)


def test_a_run_may_move_between_os_threads_and_outlive_another(jar, expected):
    with counting_entries() as entries:
        closed, dropped, moved = (start(NATIVE, jar, SMALL, midlet="Sharing") for _ in range(3))
        assert [moments(each, 5) for each in (closed, dropped, moved)] == [expected[:5]] * 3
        closed.close()
        del dropped
        gc.collect()
        with ThreadPoolExecutor(1) as pool:
            assert pool.submit(moments, moved, 5).result() == expected[5:10]
            assert moments(moved, 10) == expected[10:]
    assert entries


def test_os_threads_may_compile_and_run_one_program_at_once(jar, expected, monkeypatch):
    monkeypatch.setattr(suite, "_programs", {})
    emulators = [start(NATIVE, jar, SMALL, midlet="Sharing") for _ in range(3)]
    together = threading.Barrier(3)

    def run(emulator):
        together.wait()
        with emulator:
            return moments(emulator, 20)

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(run, emulators)) == [expected] * 3


def test_a_keyboard_interrupt_passes_through_native_frames(jar, expected, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    with counting_entries() as entries:
        emulator = start(NATIVE, jar, SMALL, midlet="Sharing")
        emulator.step(5)
    state = emulator.save_state()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Scheduler, "notify", interrupt)
        emulator.step(15)
    emulator.load_state(state)
    assert moments(emulator, 15) == expected[5:]
    assert entries
