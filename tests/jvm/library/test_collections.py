"""What a subclass of Vector or Hashtable can see and change."""

import pytest

from tests.jvm.library.java_tables import check, source
from tests.jvm.native.differential import compare, phone

CLASSES = """
class V extends Stack {
    V(String items) { for (int i = 0; i < items.length(); i++) push(items.substring(i, i + 1)); }
    Object[] data() { return elementData; }
    V data(Object[] array) { elementData = array; return this; }
    V count(int count) { elementCount = count; return this; }
    V step(int step) { capacityIncrement = step; return this; }
    void add0(Object item) { ensureCapacity(elementCount + 1); elementData[elementCount++] = item; }
    String raw() {
        String text = "";
        for (int i = 0; i < elementData.length; i++)
            text += elementData[i] == null ? "-" : elementData[i];
        return text + elementCount;
    }
}
class H extends Hashtable {
    H() { super(2); }
    protected void rehash() { Main.log += "rehash"; super.rehash(); }
}
"""
ABC = 'V v = new V("abc");'
OUT_OF_BOUNDS = "ArrayIndexOutOfBoundsException"
ROWS = [
    (ABC + "return v.raw();", "abc-------3", "abc3"),
    (ABC + 'return "" + (v.data() == v.data());', "true", "false"),
    (ABC + 'v.data()[1] = "x"; return v;', "[a, x, c]"),
    (ABC + 'v.add0("d"); return v;', "[a, b, c, d]", OUT_OF_BOUNDS),
    (ABC + "return v.count(1).count(3);", "[a, b, c]", "[a, null, null]"),
    (
        ABC + 'v.data(new Object[] {"x", "y", "z", null}); return v + "" + v.capacity();',
        "[x, y, z]4",
    ),
    (ABC + 'v.data(new String[4]).push(this); return "stored";', "ArrayStoreException"),
    (ABC + "return v.data(null).elementAt(0);", "NullPointerException"),
    (ABC + "return v.data(new Object[2]).lastElement();", OUT_OF_BOUNDS),
    (ABC + "v.data(v.data()).count(Integer.MAX_VALUE).setSize(0); return v;", OUT_OF_BOUNDS),
    (ABC + 'v.data(v.data()).count(-5).push("x"); return v;', OUT_OF_BOUNDS),
    (ABC + 'v.step(3).ensureCapacity(11); return "" + v.capacity();', "13"),
    (
        ABC + 'v.data(); v.insertElementAt("x", 1); v.removeElement("a"); v.pop(); return v.raw();',
        "xb--------2",
        "xb2",
    ),
    (ABC + 'v.data(); v.trimToSize(); v.push("d"); return v.raw();', "abcd--4", "abcd4"),
    (ABC + "v.data(); v.setSize(1); v.setSize(2); return v.raw();", "a---------2", "a-2"),
    (ABC + "v.data(); v.removeAllElements(); return v.raw();", "----------0", "0"),
    (
        ABC + "v.data(); Object[] to = new Object[3]; v.copyInto(to); Object top = v.peek();"
        'return "" + to[2] + top + v.firstElement() + v.search("a") + v.indexOf("b");',
        "cca31",
    ),
    (
        ABC + 'Enumeration e = v.elements(); e.nextElement(); v.data()[1] = "x"; v.push("d");'
        "while (e.hasMoreElements()) log += e.nextElement(); return log;",
        "xcd",
    ),
    (
        'V v = new V(""); v.ensureCapacity(50000); Runtime r = Runtime.getRuntime(); r.gc();'
        "long free = r.freeMemory(); v.data(); r.gc();"
        'return "" + (Math.abs(free - r.freeMemory()) < 100) + v.size();',
        "true0",
    ),
    ('H h = new H(); h.put("a", "1"); h.put("b", "2"); return log + h.get("a");', "rehash1", "1"),
]


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(source(ROWS, CLASSES))


@pytest.mark.parametrize("engine", [1, 2])
def test_the_protected_members(jar, engine):
    check(jar, ROWS, engine)


def test_native_code_agrees(jar):
    compare(jar, phone())
