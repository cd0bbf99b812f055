"""Each intrinsic does what its Python method does, on ordinary arguments and at the edges."""

import math
import random
import struct
from collections import Counter

import pytest

from midp.jvm.formats.classfile import STATIC
from midp.jvm.native.arithmetic import INLINE_METHODS
from midp.jvm.native.library import INTRINSICS
from midp.jvm.pygen.names import Symbol, identifier
from midp.jvm.runtime import host_limits
from midp.jvm.runtime.declare import install
from midp.jvm.runtime.objects import LIBRARY
from tests.jvm.native.differential import NATIVE, PYTHON, ROUNDS, compare, phone, record

# Calls, separated by semicolons. Those that start with "=" have a result, which is printed.
STRINGS = """
    =s().length(); =(int) s().charAt(n()); =s().equals(o()); =s().equals(s()); =s().hashCode();
    =s().compareTo(s()); =s().startsWith(s()); =s().endsWith(s()); =s().indexOf(c());
    =s().indexOf(c(), n()); =s().indexOf(s()); =s().indexOf(s(), n()); =s().substring(n());
    =s().substring(n(), n()); =s().trim(); =String.valueOf(o()); =String.valueOf(n());
    =String.valueOf((char) c()); b = new StringBuffer(); b = new StringBuffer(n());
    b = new StringBuffer(s()); b.append(s()); b.append(o()); b.append(n()); b.append((char) c());
    =b.toString(); =b.length() + b.capacity(); =(int) b.charAt(n()); b.setLength(n());
    =new Integer(n()).intValue(); =new Integer(n()).hashCode(); =new Integer(n()).equals(o());
    =Integer.toString(n()); =Integer.parseInt(s()); =Character.isDigit((char) c());
    =(int) Character.toUpperCase((char) c()); =(int) Character.toLowerCase((char) c());
    =objects[0].equals(o()); =s().concat(s()); b.append((long) n() * n()); b.insert(n(), s());
    b.setCharAt(n(), (char) c()); b.insert(n(), (char) c()); b.deleteCharAt(n()); b.delete(n(), n())
"""
CONTAINERS = """
    if (pick(9) == 0) v = pick(2) == 0 ? new Vector(n()) : new Vector(1, n());
    if (pick(9) == 0) v = pick(2) == 0 ? new Vector() : stack; =v.size() + v.capacity();
    =v.isEmpty(); =v.elementAt(n()); =v.firstElement(); =v.lastElement(); v.setElementAt(o(), n());
    while (pick(5) > 0) v.addElement(o()); v.insertElementAt(o(), n());
    v.removeElementAt(n()); if (pick(9) == 0) v.removeAllElements(); =v.indexOf(o());
    =v.contains(o()); =v.removeElement(o()); =stack.empty(); =stack.push(o()); =stack.peek();
    =stack.pop(); e = v.elements(); e = h.keys(); =e.hasMoreElements(); =e.nextElement();
    if (pick(9) == 0) h = new Hashtable(pick(4)); =h.get(o()); =h.containsKey(o()); =h.size();
    =h.put(o(), o()); =h.put(s(), o()); =h.put(new Integer(pick(9) * 3 * 7 * 11 * 23), o());
    =h.remove(o()); =h.get(new Integer(0)); copy(pick(9), pick(9)); copy(k = pick(9), k);
    =(new long[n()][n()])[n()][n()]; =(new String[n()][n()][])[n()].getClass()
"""
NUMBERS = """
    =random.nextInt(); =random.nextInt(n()); =random.nextInt((1 << 30) + 1);
    if (pick(2) == 0) open(); =in.read(); =data.read(); =data.readUnsignedByte(); =data.readByte();
    =data.readUnsignedShort(); =(int) data.readChar(); =data.readShort(); =data.readInt();
    =data.readFloat(); =Math.sin(d()); =Math.cos(d()); =Math.sqrt(d()); =Math.floor(d());
    =Math.ceil(d()); =Math.toRadians(d()); =Math.toDegrees(d()); =Math.abs(d()); =Math.abs(n());
    =Math.abs((float) d()); =Math.abs((long) d()); =Math.min(d(), d()); =Math.max(d(), d());
    =Math.min((float) d(), (float) d()); =Math.max((float) d(), (float) d()); =Math.min(n(), n());
    =Math.max(n(), n()); =Math.min((long) d(), n()); =Math.max((long) d(), n());
    =Float.floatToIntBits((float) d()); =Double.doubleToLongBits(d() % d());
    =Float.intBitsToFloat(n())
"""
DRAWING = """
    g.setClip(n(), n(), x(), x()); g.setClip(-g.getTranslateX(), -g.getTranslateY(), 32, 32);
    g.clipRect(n(), n(), x(), x()); g.translate(n(), n()); =g.getClipX(); =g.getClipY();
    g.translate(-g.getTranslateX(), -g.getTranslateY()); =g.getClipWidth(); =g.getClipHeight();
    g.setColor(seed); g.setColor(c(), x(), n()); =g.getColor(); g.fillRect(n(), n(), x(), x());
    g.drawLine(n(), x(), x(), n()); g.setStrokeStyle(pick(2)); g.drawRect(n(), n(), 9, 9);
    =image().getWidth(); =image().getHeight(); g.drawImage(image(), x(), x(), anchor());
    g.drawRegion(image(), pick(3), pick(3), pick(6), pick(5), pick(9), x(), x(), anchor());
    g.drawRegion(image(), n(), n(), n(), n(), n(), x(), x(), anchor()); =pixels();
    g = pick(4) == 0 ? images[2].getGraphics() : target.getGraphics()
"""
CALLS = {"Strings": STRINGS, "Containers": CONTAINERS, "Numbers": NUMBERS, "Drawing": DRAWING}
ARGUMENTS = r"""
class Key {
    public int hashCode() { return 0; }
    public boolean equals(Object other) { return other instanceof Key; }
}
abstract class Calls extends App {
    static int seed = 1, k;
    static int pick(int count) { return ((seed = seed * 1103515245 + 12345) >>> 8) % count; }
    static int[] edges = {-1, -7, 16, 100, 255, 256, 1 << 30, 0x7FFFFFFF, 0x80000000, 0x7FA00001};
    static int n() { return pick(6) == 0 ? edges[pick(edges.length)] : pick(7); }
    static int x() { return pick(6) == 0 ? n() : pick(32); }
    static String letters = "abzAZ09/:@[`{ \u00e9\u0416\u0663";
    static int c() { return pick(6) == 0 ? n() : letters.charAt(pick(17)); }
    static double[] doubles = {0, -0.0, 0 / 0.0, 1 / 0.0, -1 / 0.0, -0.5, 1e300, 5e-324, -1e19};
    static double d() { return pick(2) == 0 ? doubles[pick(9)] : (pick(9999) - 5000) / 77.0; }
    static String tenfold(String s) { return s + s + s + s + s + s + s + s + s + s; }
    static String[] texts = {null, "", "a", "ab", "abzab", " a b\t", "  ", "Aa", "BB", "-", "-12",
        "007", "+1", "999999999", "2147483648", "\u00e9a\u00e9", "\u0416ab\ud800", "a\0b",
        tenfold("0123456789"), tenfold(" ab12345678z"), tenfold("0123456789").substring(1)};
    static String s() {
        String text = texts[pick(texts.length)];
        return text == null || pick(2) == 0 ? text : new String(text);
    }
    static Object[] objects = {new Object(), null, new Key(), new Key(), new Long(1), new int[1]};
    static Object o() {
        int kind = pick(3);
        return kind == 0 ? objects[pick(6)] : kind == 1 ? (Object) s() : new Integer(n());
    }

    static StringBuffer b = new StringBuffer();
    static Vector v = new Vector();
    static Stack stack = new Stack();
    static Hashtable h = new Hashtable();
    static Enumeration e = v.elements();
    static Random random = new Random(5);
    static Object[] arrays = {null, "", new int[120], new long[] {1, -2, 3, -4, 5, -6, 7, -8},
        "abcdefghij".toCharArray(), "klmnopqrs".getBytes(), new boolean[9],
        new String[] {"a", "b", "c", "d", "e", "f", "g"}, new Object[] {v, "x", b, null, h, "y"}};
    static void copy(int from, int to) {
        System.arraycopy(arrays[from], n(), arrays[to], n(), n());
        String held = new String((char[]) arrays[4]) + new String((byte[]) arrays[5]);
        for (int i = 0; i < 6; i++)
            held += ((long[]) arrays[3])[i] + "" + ((Object[]) arrays[7 + i % 2])[i].hashCode();
        say(held);
    }
    static InputStream in;
    static DataInputStream data;
    void open() {
        byte[] bytes = new byte[20];
        for (int i = 0; i < 20; i++) bytes[i] = (byte) pick(256);
        in = new ByteArrayInputStream(bytes, n(), x());
        if (pick(3) == 0) in = getClass().getResourceAsStream("/data");
        data = new DataInputStream(pick(5) == 0 ? new DataInputStream(in) : in);
    }

    static Image picture(int width, int height, boolean alpha) {
        int[] colours = new int[width * height];
        for (int i = 0; i < colours.length; i++) colours[i] = pick(1 << 16) * 65599;
        return Image.createRGBImage(colours, width, height, alpha);
    }
    static Image target = Image.createImage(32, 32);
    static Image[] images = {picture(7, 6, false), picture(8, 5, true), Image.createImage(9, 9)};
    static Graphics g = target.getGraphics();
    static Image image() { return pick(9) > 0 ? images[pick(3)] : pick(2) == 0 ? target : null; }
    static int[] anchors = {0, 20, 3, 40, 33, 10, 17, 36, 24, 6, 1, 2, 32, 8, 68, 5, 48, 128, -1};
    static int anchor() { return anchors[pick(anchors.length)]; }
    static int[] rgb = new int[32 * 32];
    static int pixels() {
        int sum = 0;
        target.getRGB(rgb, 0, 32, 0, 0, 32, 32);
        for (int i = 0; i < rgb.length; i++) sum = sum * 31 + rgb[i];
        return sum;
    }

    abstract void call(int number) throws Exception;
    void callAtRandom(int count, int times) {
        while (times-- > 0) try { call(pick(count)); } catch (Throwable error) { say(error); }
        System.gc();
        say("ended with " + Runtime.getRuntime().freeMemory());
    }
}
"""
CALLS_PER_ROUND = 60  # of each kind


def calling(name, calls):
    """A MIDlet that makes the calls in a random order."""
    parts = map(str.strip, calls.split(";"))
    statements = [f"System.out.println({each[1:]})" if each[0] == "=" else each for each in parts]
    cases = "".join(f"case {n}: {each}; break;\n" for n, each in enumerate(statements))
    count = len(statements)
    return f"""class {name} extends Calls {{
        void call(int number) throws Exception {{ switch (number) {{ {cases} }} }}
        protected void startApp() {{
            seed = (int) new Random().nextLong();
            callAtRandom({count}, {count * CALLS_PER_ROUND});
        }}
    }}"""


def angles():
    """Ordinary angles, those next to multiples of a quarter turn, and those of every size."""
    chance, count = random.Random(1), 500 * ROUNDS
    yield from (math.radians(degrees) for degrees in range(-360, 361))
    for _ in range(count):
        yield chance.uniform(-10, 10)
        yield chance.uniform(-1, 1) * 2.0 ** chance.randrange(-35, 25)
        nudge = chance.uniform(-1, 1) * 2.0 ** chance.randrange(-50, 0)
        yield chance.randrange(1 << chance.randrange(1, 20)) * math.pi / 4 + nudge


ANGLES = """
class Angles extends App {
    static long bits(double value) { return Double.doubleToLongBits(value); }
    static long both(double angle) { return bits(Math.sin(angle)) * 31 + bits(Math.cos(angle)); }
    protected void startApp() {
        DataInputStream in = new DataInputStream(getClass().getResourceAsStream("/angles"));
        try {
            for (long sum = 0, count = 1; ; count++) {
                sum = sum * 33 + both(in.readDouble());
                if (count % 20 == 0) System.out.println(sum);
            }
        } catch (IOException end) { say("ended"); }
    }
}
"""


@pytest.fixture(scope="module")
def jar(midlet):
    source = ARGUMENTS + ANGLES + "".join(calling(*each) for each in CALLS.items())
    packed = b"".join(struct.pack(">d", angle) for angle in angles())
    return midlet(source, {"data": bytes(range(120, 141)), "angles": packed})


@pytest.fixture
def python_calls(monkeypatch):
    """Counts the calls of the Python methods that have intrinsics."""
    counts = Counter()

    def counted(method, function):
        def call(*arguments):
            counts[method] += 1
            return function(*arguments)

        return call

    for method in [*INTRINSICS, *INLINE_METHODS]:
        member = install()[method]
        monkeypatch.setitem(vars(member), "function", counted(method, member.function))
        if not member.signature.flags & STATIC and method.name != "<init>":
            selector = identifier(Symbol.SELECTOR, *method[1:])
            monkeypatch.setattr(LIBRARY[method.owner], selector, member.function)
    return counts


def test_every_intrinsic_names_a_library_method():
    assert {*INTRINSICS, *INLINE_METHODS} <= install().keys()


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize("name", CALLS)
def test_random_calls_have_the_same_results_and_costs(jar, name, seed):
    """A small heap makes some of the calls collect garbage."""
    for profile in (phone(heap_kb=48), phone("nokia-6300", speed=5000)):
        console, errors, _ = compare(jar, profile, midlet=name, seed=seed)
        assert console[-1].startswith("ended")
        assert errors == []


def test_work_beyond_the_hosts_allowance_takes_the_same_time(jar, monkeypatch):
    usual = record([PYTHON], jar, phone(), midlet="Containers")
    monkeypatch.setattr(host_limits, "_BURST_WORK", 1000)
    monkeypatch.setattr(host_limits, "_WORK_PER_MS", 1)
    for profile in (phone("nokia-6300", speed=5000), phone()):
        limited = compare(jar, profile, midlet="Containers")
    assert limited != usual


def test_the_random_calls_run_every_intrinsic(jar, python_calls):
    """Each must spare the Python method some of its calls."""
    counts = {}
    for setting in (PYTHON, NATIVE):
        for name in CALLS:
            record([setting], jar, phone(), midlet=name)
        counts[setting] = python_calls.copy()
        python_calls.clear()
    spared = counts[PYTHON] - counts[NATIVE]
    assert [method for method in [*INTRINSICS, *INLINE_METHODS] if not spared[method]] == []


def test_sines_and_cosines_have_the_same_bits(jar, python_calls):
    count = len(list(angles()))
    assert compare(jar, phone(), midlet="Angles").console[-1] == "ended"
    in_python = sum(python_calls[each] for each in python_calls if each.name in ("sin", "cos"))
    assert in_python - 2 * count < count / 2  # So native code gave three quarters of its results.
