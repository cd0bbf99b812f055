"""A jar's floats and doubles in midp's number systems."""

import math
from fractions import Fraction
from pathlib import Path

import pytest

import midp
from midp import Emulator, InputError, Log, number_system

SOURCE = """
class Sums extends App {
    static final float GRAVITY = 0.35f;
    static float[] row = {0.1f, 2.5f};
    static double[][] grid = new double[2][2];
    static float product, quotient, remainder, whole, square, unset, boxed, parsed, read, random;
    static double root, sine, turn, low;
    static int truncated, largest;
    static long wide;
    static boolean less;
    static String text;

    static float same(float x) { return x; }

    protected void startApp() {
        product = same(GRAVITY) * same(-0.3f);
        quotient = same(-1f) / same(3f);
        remainder = same(-7.25f) % same(2f);
        square = same(200f) * same(200f);
        whole = row.length * 100 + unset;
        System.arraycopy(row, 0, row, 1, 1);
        grid[1][0] = row[1] + grid[0][0];
        root = Math.sqrt(same(2f));
        sine = Math.sin(same(1f));
        turn = Math.toRadians(same(90f));
        low = Math.floor(same(-1.5f));
        truncated = (int) same(-2.75f);
        largest = (int) same(Float.MAX_VALUE);
        wide = (long) (same(0.1f) * 1000);
        less = same(0.1f) * 10 < 1.0001f;
        boxed = new Float(same(0.1f)).floatValue();
        parsed = Float.parseFloat("0.1");
        random = new Random(1).nextFloat();
        text = "" + same(0.1f);
        try {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            new DataOutputStream(bytes).writeFloat(same(0.1f));
            read = new DataInputStream(new ByteArrayInputStream(bytes.toByteArray())).readFloat();
        } catch (IOException e) {}
    }
}

class Faults extends App {
    static float zero;
    protected void startApp() {
        try { say("" + 1 / zero); } catch (ArithmeticException e) { say("divide"); }
        try { say("" + Math.sqrt(zero - 1)); } catch (ArithmeticException e) { say("root"); }
    }
}

class Spring extends App implements Runnable {
    static float[] x = {1.5f, 0};
    static double energy;
    static int steps;
    static long clock;
    Random random = new Random(3);

    protected void startApp() { new Thread(this).start(); }

    static int count(float[] values) { return values.length; }

    public void run() {
        while (true) {
            for (int i = 0; i < 300; i++) {
                x[1] -= x[0] * 0.01f;
                x[0] += x[1] * 0.1f;
                steps += count(x);
            }
            energy = x[0] * x[0] + random.nextFloat();
            clock = System.currentTimeMillis();
            nap(15);
        }
    }
}
"""
WATCH = ["Spring.x", "Spring.energy", "Spring.steps", "Spring.clock"]


@pytest.fixture(scope="module")
def jar(midlet):
    names = "Sums", "Faults", "Spring"
    return midlet(
        SOURCE, manifest="".join(f"MIDlet-{i}: {n},,{n}\n" for i, n in enumerate(names, 1))
    )


def fields(jar, numbers):
    emulator = Emulator(jar, midlet="Sums", numbers=numbers)
    emulator.step(3)
    assert not emulator.errors
    return lambda name: emulator.peek("Sums." + name)


@pytest.mark.parametrize("name", ["q16.16", "q24.8", "q20.12,round,saturate", "q16.16,table256"])
def test_every_kind_of_operation_follows_the_system(jar, name):
    num, field = number_system(name), fields(jar, name)
    tenth = float(num("0.1"))
    assert field("product") == float(num("0.35") * num("-0.3"))
    assert field("quotient") == float(num(-1) / num(3))
    assert field("remainder") == -1.25
    assert field("square") == float(num(200) * num(200))
    assert field("whole") == 200
    assert field("row") == [tenth, tenth]
    assert field("grid") == [[0, 0], [tenth, 0]]
    assert (field("root"), field("sine")) == (float(num.sqrt(2)), float(num.sin(1)))
    assert field("turn") == float(num(90) * (Fraction(math.pi) / 180))
    assert (field("low"), field("truncated")) == (-2, -2)
    assert field("largest") == 2 ** (num.integer_bits - 1) - 1
    assert field("wide") == int(num("0.1") * 1000)
    assert field("less") == (num("0.1") * 10 < num("1.0001"))
    assert field("boxed") == field("parsed") == field("read") == tenth
    assert field("random") == float(num(Fraction(fields(jar, None)("random"))))
    assert float(field("text")) == pytest.approx(tenth)


def test_float_and_float32_give_one_precision_to_floats_and_doubles(jar):
    java, double, single = (fields(jar, name) for name in (None, "float", "float32"))
    assert java("product") == single("product") != double("product") == 0.35 * -0.3
    assert java("root") == double("root") == math.sqrt(2) != single("root")


def test_what_would_be_infinite_or_nan_throws_in_fixed_point(jar):
    for numbers, lines in [(None, ["Infinity", "NaN"]), ("q16.16", ["divide", "root"])]:
        assert midp.run(jar, midlet="Faults", numbers=numbers, frames=2).console == lines


def spring(jar, numbers=None, **options):
    return Emulator(jar, midlet="Spring", numbers=numbers, watch=WATCH, **options)


@pytest.mark.parametrize("phone", ["generic", "nokia-6600"])
def test_virtual_time_is_the_same_in_every_system(jar, phone):
    runs = [spring(jar, numbers, phone=phone) for numbers in (None, "q16.16", "float")]
    for _ in range(30):
        for run in runs:
            run.step()
        assert len({(run.peek("Spring.steps"), run.peek("Spring.clock")) for run in runs}) == 1
    assert len({run.peek("Spring.x[0]") for run in runs}) == 3


def test_a_state_goes_on_the_same_and_belongs_to_its_system(jar):
    emulator = spring(jar, "q20.12")
    emulator.step(7)
    state = emulator.save_state()
    emulator.step(20)
    other = spring(jar, "q20.12")
    other.load_state(state)
    other.step(20)
    assert other.digest == emulator.digest
    with pytest.raises(InputError, match="different numbers"):
        spring(jar).load_state(state)


def test_native_code_does_not_change_the_results(jar, monkeypatch):
    digests = set()
    for setting in ("0", "all"):
        monkeypatch.setenv("MIDP_NATIVE", setting)
        digests.add(midp.run(jar, midlet="Spring", numbers="q20.12", watch=WATCH, frames=20).digest)
    assert len(digests) == 1


def test_only_a_jar_in_another_system_needs_version_2_of_the_log(jar):
    for numbers, version in [(None, 1), ("java", 1), ("q24.8", 2)]:
        emulator = spring(jar, numbers)
        emulator.step(30)
        log = Log.parse(str(emulator.log))
        assert log.header.version == version
        assert midp.verify(log, jar).in_sync


@pytest.mark.parametrize("start", ["", "midp-log: 1\n"])
def test_in_version_1_a_jars_numbers_mean_nothing(jar, start, caplog):
    def digest(text):
        return midp.run(jar, midlet="Spring", watch=WATCH, input=Log.parse(text), frames=5).digest

    assert digest(start + "numbers: q24.8") == digest("") != digest("midp-log: 2\nnumbers: q24.8")
    assert ("only if the log begins with `midp-log: 2`" in caplog.text) == (not start)


def test_a_jar_without_floats_is_told_so(midlet, caplog):
    jar = midlet("public class Ints extends App { protected void startApp() { say(7 / 2); } }")
    assert midp.run(jar, frames=1).console == ["3"] and not caplog.text
    midp.run(jar, numbers="q16.16", frames=1)
    assert "game.jar has no floats or doubles" in caplog.text


def test_a_python_game_cannot_use_javas_numbers():
    with pytest.raises(InputError, match="for jars"):
        Emulator("snake", numbers="java")


def test_the_sample_of_version_2_stays_in_sync(jar):
    log = Log.load(Path(__file__).parents[1] / "replay/data/version-2.log")
    assert (log.header.version, log.header.numbers) == (2, "q20.12,round")
    assert midp.verify(log, jar).in_sync
