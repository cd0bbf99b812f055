"""Threads inherit their priorities, and a higher one is preferred without starving the rest."""

import pytest

from midp import Emulator, Log
from tests.jvm.native.differential import EVERY_WAY, compare, phone

SOURCE = """
class Inherits extends App {
    protected void startApp() {
        Thread me = Thread.currentThread();
        say(me.getPriority());
        me.setPriority(8);
        Thread child = new Thread() { public void run() { say(new Thread().getPriority()); } };
        me.setPriority(2);
        say(child.getPriority());
        child.start();
        for (int bad = 0; bad < 12; bad += 11)
            try { me.setPriority(bad); } catch (IllegalArgumentException e) { say("refused"); }
    }
}
class Order extends App {
    protected void startApp() {
        int[] priorities = {1, 5, 10, 5};
        for (int i = 0; i < 4; i++) {
            Thread t = new Thread("t" + i) { public void run() { say(getName()); } };
            t.setPriority(priorities[i]);
            t.start();
        }
    }
}
class Counter extends Thread {
    int count;
    Counter(int priority) { start(); setPriority(priority); }
    public void run() { while (true) count++; }
}
class Shares extends App implements Runnable {
    Counter low, high;
    long asked, slowest;
    int calls;
    protected void startApp() { low = new Counter(1); high = new Counter(10); run(); }
    public void run() {
        long now = System.currentTimeMillis();
        if (++calls > 10) slowest = Math.max(slowest, now - asked);
        asked = now;
        Display.getDisplay(this).callSerially(this);
    }
}
"""
PHONE = phone(speed=200)


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE)


def run(jar, name, engine, frames):
    emulator = Emulator(jar, PHONE, midlet=name, input=Log.parse(f"engine: {engine}"))
    emulator.step(frames)
    assert not emulator.errors
    return emulator


@pytest.mark.parametrize(("engine", "inherited"), [(1, "5"), (2, "8")])
def test_a_thread_has_the_priority_that_its_creator_had(jar, engine, inherited):
    printed = run(jar, "Inherits", engine, 5).console
    assert printed == ["5", inherited, "refused", "refused", inherited]


@pytest.mark.parametrize(("engine", "order"), [(1, "t0 t1 t2 t3"), (2, "t2 t1 t3 t0")])
def test_ready_threads_run_highest_first_and_then_in_order(jar, engine, order):
    assert run(jar, "Order", engine, 5).console == order.split()


def test_busy_threads_share_the_time_and_events_are_as_prompt(jar):
    old, new = (run(jar, "Shares", engine, 150) for engine in (1, 2))
    assert 0.9 < old.peek("high.count") / old.peek("low.count") < 1.1
    assert 2 < new.peek("high.count") / new.peek("low.count") <= 10
    assert new.peek("calls") > 20
    assert new.peek("slowest") <= old.peek("slowest")


def test_states_and_back_ends_agree(jar):
    compare(jar, PHONE, EVERY_WAY, midlet="Shares", frames=20)
