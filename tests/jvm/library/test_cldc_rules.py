"""What CLDC says of strings, numbers, threads, timers, classes and overridden methods."""

import pytest

from tests.jvm.library.java_tables import check, source
from tests.jvm.native.differential import compare, phone

CLASSES = """
class Logs extends Stack {
    public void addElement(Object item) { Main.log += item; super.addElement(item); }
}
class Seeded extends Random {
    Seeded(long seed) { super(seed); }
    public void setSeed(long seed) { Main.log += seed; super.setSeed(seed + 1); }
}
class Task extends TimerTask {
    Thread thread;
    public void run() { thread = Thread.currentThread(); Main.log += "ran"; }
}
class Throws { Throws() throws IOException { throw new IOException(); } }
"""
BUFFER = 'StringBuffer b = new StringBuffer("abc");'
TIMER = "Timer t = new Timer(); Task k = new Task();"
INTERRUPT = "Thread.currentThread().interrupt();"
THROWS = {
    "StringIndexOutOfBoundsException": [
        '"abc".substring(2, 1)',
        "new String(new char[2], 1, 2)",
        BUFFER + "b.delete(4, 9)",
        BUFFER + "b.deleteCharAt(3)",
        BUFFER + "b.insert(4, 1)",
        BUFFER + "b.setLength(-1)",
    ],
    "NullPointerException": [
        '"a".compareTo(null)',
        "String.valueOf((char[]) null)",
        "Float.valueOf((String) null)",
        "new Hashtable().contains(null)",
        'new Hashtable().put("a", null)',
        '"".getClass().isAssignableFrom(null)',
    ],
    "NumberFormatException": [
        "Integer.parseInt(null)",
        'Integer.parseInt("-")',
        'Integer.parseInt("+1")',
        'Integer.parseInt(" 1")',
        'Integer.parseInt("1_0")',
        'Integer.parseInt("0", 37)',
        'Byte.parseByte("128")',
        'Long.parseLong("9223372036854775808")',
        'Double.parseDouble("1e")',
    ],
    "IllegalArgumentException": [
        "new Random().nextInt(0)",
        "new Vector(-1)",
        "new Thread().setPriority(11)",
        TIMER + "t.schedule(k, -1)",
        TIMER + "t.scheduleAtFixedRate(k, 0, 0)",
    ],
    "IllegalStateException": [
        TIMER + "k.cancel(); t.schedule(k, 0)",
        TIMER + "t.cancel(); t.schedule(k, 0)",
    ],
    "IllegalThreadStateException": ["Thread t = new Thread(); t.start(); t.join(); t.start()"],
    "InterruptedException": [
        INTERRUPT + "Thread.sleep(0)",
        INTERRUPT + "Thread.currentThread().join()",
        INTERRUPT + "synchronized (this) { wait(); }",
    ],
    "IllegalMonitorStateException": ["notify()"],
    "InstantiationException": ['Class.forName("java.lang.Runnable").newInstance()'],
    "IOException": ['Class.forName("Throws").newInstance()'],
    "ClassNotFoundException": ['Class.forName("int")'],
    "UnsupportedEncodingException": ['"".getBytes("none")'],
    "NoSuchElementException": [
        "new Hashtable().keys().nextElement()",
        "new Vector().lastElement()",
    ],
    "EmptyStackException": ["new Stack().pop()"],
    "ArrayIndexOutOfBoundsException": ["new Vector().setSize(-1)"],
}
ROWS = [
    *((f'{call}; return "done";', name) for name, calls in THROWS.items() for call in calls),
    ('Stack s = new Logs(); s.push("a"); return log + s;', "a[a]", "[a]"),
    (
        'Stack s = new Logs(); for (int i = 0; i < 3000; i++) { log = ""; s.push("a"); s.pop(); }'
        "return log;",
        "a",
        "",
    ),
    (
        "boolean same = new Seeded(7).nextInt() == new Random(8).nextInt(); return log + same;",
        "7true",
        "false",
    ),
    (
        TIMER + "Task j = new Task(); t.schedule(k, 0); nap(20); t.schedule(j, new Date(0));"
        "nap(20); return log + (j.thread == k.thread);",
        "ranrantrue",
        "ranranfalse",
    ),
    (TIMER + 't.schedule(k, 99); return "" + k.cancel() + k.cancel();', "truefalse"),
    (TIMER + "t.schedule(k, 0); nap(20); return log + k.cancel();", "ranfalse"),
    (
        TIMER + "t.schedule(k, new Date(5)); nap(20); return log + k.scheduledExecutionTime();",
        "ran5",
    ),
    (
        'String s = "abc"; return "" + (s.concat("") == s) + (s.trim() == s)'
        "+ (s.replace('x', 'y') == s) + (new String(s).intern() == s);",
        "truetruetruetrue",
    ),
    (
        'return "" + "a".startsWith("", 1) + "a".startsWith("", 2) + "aba".lastIndexOf(97, -1)'
        '+ "aba".indexOf("a", -5) + "a".regionMatches(false, 0, "b", 0, -1)'
        '+ "a".compareTo("abc");',
        "truefalse-10true-2",
    ),
    (
        BUFFER + "b.ensureCapacity(20); b.delete(1, 9).insert(0, (String) null).setLength(6);"
        "return b.toString().replace((char) 0, (char) 46) + b.capacity();",
        "nulla.40",
    ),
    (
        'return Integer.toString(-255, 16) + Integer.toString(9, 1) + Integer.parseInt("Kona", 27)'
        "+ Long.toString(Long.MIN_VALUE, 16) + new Long(-1).hashCode();",
        "-ff9411787-80000000000000000",
    ),
    (
        'return 1e7f + " " + 0.001 + " " + Float.MIN_VALUE + " " + new Float(300).byteValue()'
        "+ new Float(0f).equals(new Float(-0f)) + new Double(0.0 / 0).equals(new Double(0.0 / 0));",
        "1.0E7 0.001 1.4E-45 44falsetrue",
    ),
    (
        'return "" + Math.sin(1 / 0.0) + Math.tan(-0.0) + Math.sqrt(-0.0) + Math.ceil(-0.5)'
        "+ Math.min(0.0, -0.0) + Math.max(1, 0f / 0) + Math.abs(Integer.MIN_VALUE);",
        "NaN-0.0-0.0-0.0-0.0NaN-2147483648",
    ),
    (
        'double big = 1 / 0.0; return Math.atan2(big, -big) / Math.PI + " " + Math.atan2(-1, big)'
        '+ " " + Math.atan2(-1, -0.0) / Math.PI + " " + Math.atan2(0.0 / 0, 1);',
        "0.75 -0.0 -0.5 NaN",
    ),
    (
        "Class o = new Object[0].getClass(), i = new int[0][0].getClass();"
        'return "" + o.isAssignableFrom(i) + i.isAssignableFrom(o) + o.isInstance(new int[0]) + i;',
        "truefalsefalseclass [[I",
    ),
    ('return Class.forName("java.util.Vector").newInstance();', "[]"),
    (
        "java.lang.ref.Reference r = new java.lang.ref.WeakReference(new int[1]); System.gc();"
        'return "" + r.get() + (new java.lang.ref.WeakReference(this).get() == this);',
        "nulltrue",
    ),
]


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(source(ROWS, CLASSES))


@pytest.mark.parametrize("engine", [1, 2])
def test_the_rules(jar, engine):
    check(jar, ROWS, engine)


def test_native_code_agrees(jar):
    assert compare(jar, phone(), frames=4 * len(ROWS)).console[-1] == "ended"
