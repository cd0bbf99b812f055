"""Phones with weights take as long as their handsets did."""

import dataclasses

import pytest

import midp
from midp.phone import bundled_phones, find_phone
from midp.phone.profile import MAX_SPEED
from tools.calibrate import Scores, handset_scores

# The first four loops have the instructions of the four in Thibaut Regnier's TastePhone.
SOURCE = """
public class Timed extends App {
    static int[] from = new int[256], to = new int[256];
    static long since;
    static void lap() { long t = System.currentTimeMillis(); say("" + (t - since)); since = t; }
    static int ints(int n) {
        int evens = 0;
        while (true) { if (--n == 0) return evens; if ((n & 1) != 0) continue; evens += 2; }
    }
    static int divisions(long n) {
        int sum = 0; long top = 100000000L;
        while (true) { if (n <= 0) return sum; sum += (int) (top / (n * n--)); }
    }
    static void reads(int rounds) {
        int[] a = from;
        while (rounds-- > 0) for (int i = 256; ; i = a[i]) if (--i < 0) break;
    }
    static void copies(int n) {
        int[] a = from, b = to; int i = 0, count = 255;
        while (--n != 0) {
            System.arraycopy(a, 0, b, 0, count); a[i] = b[i] + 1; if (++i == count) i = 0;
        }
    }
    int turns(int index) { return Integer.parseInt(getAppProperty("Turns-" + index)); }
    protected void startApp() {
        for (int i = 0; i < 256; i++) from[i] = i;
        since = System.currentTimeMillis();
        ints(turns(0)); lap();
        divisions(turns(1)); lap();
        reads(turns(2)); lap();
        copies(turns(3)); lap();
    }
}
class Preamble extends App {
    static void plain(int n, int sum) { while (n > 0) { sum += n; n--; } }
    static void after(int n, int sum) {
        sum = sum * n + sum * n + sum * n + sum * n + sum * n + sum * n;
        while (n > 0) { sum += n; n--; }
    }
    protected void startApp() {
        Timed.lap(); plain(20000, 0); Timed.lap(); after(20000, 0); Timed.lap();
    }
}
class Calls extends App {
    static float x = 1.5f; static int n = 3;
    protected void startApp() {
        Graphics g = Image.createImage(8, 8).getGraphics();
        Timed.lap();
        System.gc(); Timed.lap();
        for (int i = 0; i < 5000; i++) Thread.yield(); Timed.lap();
        for (int i = 0; i < 5000; i++) g.fillRect(0, 0, 1, 1); Timed.lap();
        for (int i = 0; i < 50000; i++) n *= n; Timed.lap();
        for (int i = 0; i < 50000; i++) x *= x; Timed.lap();
    }
}
"""
TURNS = (400_000, 20_000, 1000, 8000)


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE, manifest="".join(f"Turns-{i}: {n}\n" for i, n in enumerate(TURNS)))


def laps(jar, midlet, phone, count):
    with midp.Emulator(jar, phone=phone, midlet=midlet, screen="8x8") as emulator:
        while len(emulator.console) < count:
            assert not emulator.errors
            emulator.step(5)
        return [int(line) for line in emulator.console]


def test_every_named_phone_has_a_handset():
    assert set(handset_scores()) == set(bundled_phones()) - {"generic"}


@pytest.mark.parametrize("name", handset_scores())
def test_a_phone_scores_what_its_handset_did(jar, name):
    real, chosen = handset_scores()[name], find_phone(name).chosen
    rates = [turns / ms for turns, ms in zip(TURNS, laps(jar, "Timed", name, 4), strict=True)]
    ours = Scores(0.006 * rates[0], 0.8 * rates[1], 1000 * rates[2], 1000 * rates[3])
    assert ours.vm_mhz == pytest.approx(real.vm_mhz, rel=0.1)
    assert ours.computation == pytest.approx(real.computation, rel=0.1, abs=1)
    assert ours.copy_kb_s == pytest.approx(real.copy_kb_s, rel=0.2)
    if "weights.array" not in chosen:
        assert ours.read_kb_s == pytest.approx(real.read_kb_s, rel=0.2)


@pytest.mark.parametrize("speed", [8000, 87_200, MAX_SPEED])
def test_native_calls_take_the_same_time_at_any_speed(jar, speed):
    phone = dataclasses.replace(find_phone("nokia-6300"), speed=speed)
    _, collection, yields, draws, *_ = laps(jar, "Calls", phone, 6)
    assert 1 <= collection <= 3 and 100 < yields < 200 and 90 < draws < 120


def test_floats_are_slow_on_a_handset_and_not_on_generic(jar):
    *_, ints, floats = laps(jar, "Calls", "nokia-6600", 6)
    assert floats > 2 * ints
    _, collection, yields, _, ints, floats = laps(jar, "Calls", "generic", 6)
    assert collection == 0 and yields > 4990 and abs(floats - ints) <= 1


def test_phones_that_share_a_jar_keep_their_own_times(jar):
    first, second, again = (
        laps(jar, "Timed", name, 4) for name in ("nokia-6300", "nokia-6600", "nokia-6300")
    )
    assert first == again != second


def test_the_work_before_a_loop_is_charged_once(jar):
    plain, with_preamble = laps(jar, "Preamble", "nokia-7210", 3)[1:]
    assert abs(with_preamble - plain) <= 1
    assert plain == pytest.approx(20_000 * 7 / find_phone("nokia-7210").speed, abs=2)
