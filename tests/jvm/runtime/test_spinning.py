"""A loop that only waits costs the host no more on a fast phone, and real work is not slowed."""

import dataclasses

import pytest

import midp
from midp.jvm.formats.classfile import MemberRef
from midp.jvm.runtime.rates import Rates
from midp.jvm.suite import open_program
from midp.phone import find_phone
from midp.phone.profile import MAX_SPEED

SPINS = {
    "Clock": "if (now() < 0) break;",
    "Keys": "getKeyStates();",
    "ClockAndKeys": "getKeyStates(); if (now() < 0) break;",
    "Paced": "if (now() - last >= 50) { last = now(); work(500); flushGraphics(); }",
    "Yield": "Thread.yield();",
    "SleepZero": "App.nap(0);",
    "ClockAndYield": "now(); Thread.yield();",
    "Repaint": "repaint();",
    "WorkAndRepaint": "work(500); repaint();",
    "RepaintAndYield": "work(200); repaint(); Thread.yield();",
    "Service": "repaint(); serviceRepaints();",
    "Flush": "flushGraphics();",
}
WORK = {
    "Work": "work(300);",
    "WorkAndClock": "work(300); now();",
    "WorkAndYield": "work(3000); now(); Thread.yield();",
    "MoreWork": "work(3000);",
    "Cells": "for (int i = 0; i < 64; i++) repaint(i, 0, 1, 1); App.nap(30);",
}
SOURCE = """
abstract class Loop extends GameCanvas implements Runnable {
    static int turns, sum; static long last; static volatile boolean done;
    Loop() { super(false); }
    static long now() { return System.currentTimeMillis(); }
    static void work(int n) { for (int i = 0; i < n; i++) sum += i; }
    void begin(MIDlet app) { Display.getDisplay(app).setCurrent(this); new Thread(this).start(); }
}
class Flag extends App {
    protected void startApp() { while (!Loop.done) {} }
}
""" + "".join(
    f"""class {name} extends App {{ protected void startApp() {{ new Loop() {{
        public void run() {{ while (true) {{ turns++; {body} }} }}
    }}.begin(this); }} }}
    """
    for name, body in (SPINS | WORK).items()
)
FAST = find_phone("nokia-6300")
FASTEST = dataclasses.replace(FAST, speed=MAX_SPEED)


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE)


def turns(jar, name, phone, after=15, frames=15):
    """How often the loop goes round in a frame, once it has settled."""
    with midp.Emulator(jar, phone=phone, midlet=name) as emulator:
        emulator.step(after)
        before = emulator.peek("Loop.turns")
        emulator.step(frames)
        assert not emulator.errors
        return (emulator.peek("Loop.turns") - before) / frames


@pytest.mark.parametrize("phone", [FAST, FASTEST], ids=["fast", "fastest"])
@pytest.mark.parametrize("name", SPINS)
def test_a_spin_goes_round_no_more_often_than_on_generic(jar, name, phone):
    assert 0 < turns(jar, name, phone) <= 1.1 * turns(jar, name, "generic")


def test_a_spin_on_a_field_is_charged_as_waiting(jar):
    def most_turns_a_ms(phone):
        program = open_program(jar).with_rates(Rates.of(phone))
        charges = program.flow(MemberRef("Flag", "startApp", "()V")).charges
        return phone.speed / max(charges.values())

    assert most_turns_a_ms(FASTEST) <= most_turns_a_ms(find_phone("generic"))


@pytest.mark.parametrize(
    ("name", "plain"), [("WorkAndClock", "Work"), ("WorkAndYield", "MoreWork")]
)
def test_work_between_the_calls_is_not_slowed(jar, name, plain):
    assert turns(jar, name, FAST, 2, 2) > 0.8 * turns(jar, plain, FAST, 2, 2)


def test_many_small_repaints_do_not_hold_up_a_game_that_sleeps(jar):
    assert turns(jar, "Cells", FAST) >= 1


@pytest.mark.parametrize("name", ["ClockAndKeys", "Yield", "RepaintAndYield"])
def test_a_spin_resumes_exactly(jar, name):
    options = {"phone": FAST, "midlet": name, "watch": ["Loop.turns"]}
    with midp.Emulator(jar, **options) as straight, midp.Emulator(jar, **options) as resumed:
        for _ in range(10):
            resumed.load_state(straight.save_state())
            straight.step()
            resumed.step()
            assert resumed.digest == straight.digest
