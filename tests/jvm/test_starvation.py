"""The notice that a jar needs a faster phone."""

import dataclasses

import pytest

import midp
from midp.jvm.starvation import faster_phone
from midp.phone import find_phone

LOOPS = {
    "Crawls": "while (true) { work(200000); flushGraphics(); App.nap(10); }",
    "StaysWhite": "while (true) work(200000);",
    "NeverSleeps": "while (true) { work(5000); flushGraphics(); }",
    "Loads": "work(1000000); while (true) { flushGraphics(); App.nap(500); }",
    "WaitsForAKey": "while (getKeyStates() == 0) {}",
    "WaitsForAField": "while (true) { if (sum != 0) flushGraphics(); }",
    "WaitsForTheClock": "for (int t = 0; ; sum += t) t = (int) System.currentTimeMillis();",
}
SOURCE = """
abstract class Loop extends GameCanvas implements Runnable {
    static int sum;
    Loop() { super(false); }
    static void work(int n) { for (int i = 0; i < n; i++) sum += i; }
    void begin(MIDlet app) { Display.getDisplay(app).setCurrent(this); new Thread(this).start(); }
}
""" + "".join(
    f"""class {name} extends App {{ protected void startApp() {{
        new Loop() {{ public void run() {{ {body} }} }}.begin(this);
    }} }}
    """
    for name, body in LOOPS.items()
)


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE)


@pytest.mark.parametrize("name", LOOPS)
def test_only_a_starved_jar_gets_the_notice_and_only_once(jar, name, cli):
    err = cli("run", str(jar), "--midlet", name, "--frames", "220").err
    starved = name in ("Crawls", "StaysWhite")
    assert err.count("is starved of time on generic") == starved
    assert ("try --phone nokia-n73" in err) == starved


def test_watching_does_not_change_the_run(jar, monkeypatch):
    options = {"midlet": "Crawls", "frames": 60, "watch": ["Loop.sum"]}
    watched = midp.run(jar, **options).digest
    monkeypatch.setattr("midp.jvm.starvation.StarvationMonitor.after_frame", lambda self: None)
    assert midp.run(jar, **options).digest == watched


@pytest.mark.parametrize(
    ("name", "changes", "advice"),
    [
        ("nokia-6101", {}, "try --phone samsung-e250"),
        ("motorola-v3", {}, "try --phone sonyericsson-k750i"),
        ("nokia-7210", {}, "try --phone nokia-n73 --screen 128x128"),
        ("nokia-6300", {}, 'put base = "nokia-6300" and speed = 348800 in fast.toml'),
        ("generic", {"name": "mine", "speed": 300_000}, "try speed = 1000000 in the phone's file"),
        ("generic", {"speed": 1_000_000}, "no phone is much faster"),
    ],
)
def test_the_advice_keeps_the_screen(name, changes, advice):
    assert faster_phone(dataclasses.replace(find_phone(name), **changes), 0).startswith(advice)
