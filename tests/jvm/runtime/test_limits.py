"""No call lets a game do much work in no virtual time, and hitting a limit is explained."""

import pytest

from midp import Emulator
from tests.jvm.assembly import RETURN, midlet_class, run

ON_LONG_TEXT = {
    "Trim": "a.trim()",
    "Equals": "a.equals(b)",
    "Caseless": "a.equalsIgnoreCase(empty)",
    "Last": "a.lastIndexOf('x')",
    "Search": "list.contains(a)",
    "Length": "buffer.setLength(0); buffer.setLength(100000)",
}
SOURCE = """
abstract class Spinner extends App {
    String a = new String(new char[100000]), b = new String(a), empty = "";
    StringBuffer buffer = new StringBuffer();
    Vector list = new Vector();
    int calls;
    abstract void once();
    protected void startApp() { for (list.addElement(b); ; calls++) once(); }
}
class Polygon extends App {
    protected void startApp() {
        Graphics g = Image.createImage(9, 9).getGraphics();
        int[] xs = new int[2001];
        com.nokia.mid.ui.DirectUtils.getDirectGraphics(g).fillPolygon(xs, 0, xs, 0, 2001, -1);
    }
}
class Loader extends Spinner {
    void once() { try { Image.createImage("/junk.png"); } catch (IOException e) {} }
}
class Greedy extends App { protected void startApp() { say(new byte[9000000]); } }
class Broken extends App {
    static class Table { static int size = Integer.parseInt("many"); }
    protected void startApp() { say("" + Table.size); }
}
""" + "".join(
    f"class {name} extends Spinner {{ void once() {{ {call}; }} }}"
    for name, call in ON_LONG_TEXT.items()
)


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE, {"junk.png": bytes(1 << 20)})


@pytest.mark.parametrize("name", ON_LONG_TEXT)
def test_scanning_a_long_text_takes_time(jar, name):
    emulator = Emulator(jar, midlet=name)
    emulator.step(5)
    assert 0 < emulator.peek("calls") < 1000


def test_reading_a_huge_image_file_takes_time(jar):
    emulator = Emulator(jar, midlet="Loader")
    emulator.step(10)
    assert 0 < emulator.peek("calls") < 10


@pytest.mark.parametrize(
    ("name", "message"),
    [("Polygon", "at most 2,000 corners"), ("Broken", "NumberFormatException: ")],
)
def test_an_error_gives_its_cause(jar, name, message):
    emulator = Emulator(jar, midlet=name)
    emulator.step(2)
    assert message in emulator.errors[0]["message"]


def test_running_out_of_memory_comes_with_advice_that_works(jar, cli, tmp_path):
    command = "run", jar, "--midlet", "Greedy", "--frames", "20"
    assert "put heap_kb = 65536 in big.toml" in cli(*command).err
    (tmp_path / "big.toml").write_text("heap_kb = 65536")
    assert "| [B@" in cli(*command, "--phone", tmp_path / "big.toml").out


def test_a_method_with_too_many_handlers_is_refused(tmp_path):
    code = b"\x00" * 4000 + RETURN
    handlers = [(at, at + 1, at + 1) for at in range(1000)]
    errors = run(tmp_path, midlet_class(), code, handlers).errors
    assert "too many handlers" in errors[0]["message"]
