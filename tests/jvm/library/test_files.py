"""JSR 75's file package. Each line of STEPS is a Java expression and what it must give."""

import pytest

from midp import Emulator, Log
from midp.card import CAPACITY
from midp.emulator import runner_of
from midp.jvm.library.java.lang.properties import CARD_PROPERTIES
from midp.jvm.library.jsr.files.urls import parse_url
from midp.jvm.library.midp.connector import read_address
from midp.jvm.runtime.context import running

IO, ARGUMENT, NULL = "IOException", "IllegalArgumentException", "NullPointerException"
MODE, CLOSED = "IllegalModeException", "ConnectionClosedException"
NOT_FOUND = "ConnectionNotFoundException"

QUERIES = """exists() isDirectory() canRead() canWrite() isHidden() lastModified() totalSize()
    availableSize() usedSize() fileSize() directorySize(true) list() list("*",true)""".split()  # noqa: SIM905
CHANGES = """create() mkdir() delete() rename("x") truncate(0) setReadable(true) setWritable(true)
    setHidden(true)""".split()  # noqa: SIM905
OUTPUTS = ["openOutputStream()", "openOutputStream(0)", "openDataOutputStream()"]
INPUTS = ["openInputStream()", "openDataInputStream()"]
ROOTS = "C: e: root1 SDCard MemoryCard TFCard CFCard 0: 4: a b Memory%20card".split()  # noqa: SIM905

STEPS = {
    "registry": [
        ("all(FileSystemRegistry.listRoots())", "E:/"),
        ("FileSystemRegistry.removeFileSystemListener(this)", "false"),
        ("FileSystemRegistry.addFileSystemListener(this)", "true"),
        ("FileSystemRegistry.removeFileSystemListener(this)", "true"),
        ("FileSystemRegistry.addFileSystemListener(null)", NULL),
        ("FileSystemRegistry.removeFileSystemListener(null)", NULL),
        ('ROOT_ADDED + " " + ROOT_REMOVED', "0 1"),
    ],
    "a missing file": [
        ('f = at("new.txt");', ""),
        ('f.exists() + " " + f.isDirectory() + " " + f.isHidden()', "false false false"),
        ('f.canRead() + " " + f.canWrite() + " " + f.lastModified()', "false false 0"),
        ('f.fileSize() + " " + f.directorySize(true)', "-1 -1"),
        *((f"f.{call};", IO) for call in ["list()", *CHANGES[2:], *INPUTS, *OUTPUTS]),
        ('at("no/new.txt").create();', IO),
        ('at("no/new/").mkdir();', IO),
        ('at("slash/").create();', IO),
    ],
    "streams": [
        ("f.create();", ""),
        ("f.create();", IO),
        ("f.mkdir();", IO),
        ("System.currentTimeMillis() - f.lastModified() < 100", "true"),
        ('out = f.openOutputStream(); out.write("hello".getBytes()); out.flush();', ""),
        ("f.openDataOutputStream();", IO),
        ("out.close(); out.close();", ""),
        ("out.write(1);", IO),
        ("out = f.openOutputStream(); out.write('J'); out.close();", ""),
        ("out = f.openOutputStream(Long.MAX_VALUE); out.write('!'); out.close();", ""),
        ('out = f.openOutputStream(4); out.write("-y?!-".getBytes(), 1, 3); out.close();', ""),
        ("f.openOutputStream(-1);", ARGUMENT),
        ('text("NEW.txt") + f.fileSize()', "Jelly?!7"),
        ("f.truncate(99); f.truncate(5);", ""),
        ("f.truncate(-1);", ARGUMENT),
        ("(in = f.openInputStream()).available()", "5"),
        ("f.openDataInputStream();", IO),
        ('in.skip(-1) + " " + in.skip(1) + " " + in.read(new byte[2])', "0 1 2"),
        ('in.mark(9); say(in.skip(99) + " " + in.read() + " " + in.read(new byte[2]));', "2 -1 -1"),
        ("in.reset(); f.close(); say(in.read());", str(ord("l"))),
        ("in.close(); in.read();", IO),
        ('data = Connector.openDataOutputStream(E + "new.txt"); data.writeInt(-2);', ""),
        ('Connector.openDataInputStream(E + "new.txt").readInt()', "-2"),
        ('Connector.openOutputStream(E + "other.txt");', IO),
    ],
    "a closed connection": [
        ('f.isOpen() + " " + f.getPath() + f.getName()', "false /E:/new.txt"),
        *((f"f.{call};", CLOSED) for call in [*QUERIES, *CHANGES, 'setFileConnection("..")']),
        *((f"f.{call};", IO) for call in INPUTS + OUTPUTS),
    ],
    "modes": [
        ('f = (FileConnection) Connector.open(E + "new.txt", Connector.WRITE);', ""),
        *((f"f.{call};", MODE) for call in QUERIES + INPUTS),
        ('f = (FileConnection) Connector.open(E + "new.txt", Connector.READ, true);', ""),
        *((f"f.{call};", MODE) for call in CHANGES + OUTPUTS),
        ("Connector.open(E, 4);", ARGUMENT),
    ],
    "attributes": [
        ('f = at("new.txt"); f.setWritable(false); f.setReadable(false); f.setHidden(true);', ""),
        ('f.canRead() + " " + f.canWrite() + " " + f.isHidden()', "false false true"),
        *((f"f.{call};", IO) for call in [*CHANGES[2:5], *INPUTS, *OUTPUTS]),
        ('all(at("").list()) + "|" + all(at("").list("*", true))', "|new.txt"),
        ("f.setWritable(true); f.setReadable(true); f.setHidden(false);", ""),
    ],
    "folders": [
        ('at("Sub").mkdir(); at("sub/in/").mkdir(); put("sub/b.GB", 3); put("sub/in/c", 4);', ""),
        ('put("sub/A%20%C3%A9.gb", 1); f = at("SUB");', ""),
        ("all(f.list())", "A é.gb,b.GB,in/"),
        ('all(f.list("*%20*.gb", false)) + "|" + all(f.list("i*", false))', "A é.gb|in/"),
        ("f.list(null, true);", NULL),
        ('f.list("in/*", true);', ARGUMENT),
        ('f.list("a?", true);', ARGUMENT),
        ('f.directorySize(false) + " " + f.directorySize(true)', "4 8"),
        ('f.usedSize() + " " + f.availableSize()', f"13 {CAPACITY - 13}"),
        ("f.totalSize()", str(CAPACITY)),
        *((f"f.{call};", IO) for call in ["fileSize()", "delete()", "truncate(0)", *INPUTS]),
        ('at("new.txt").list();', IO),
        ('at("new.txt").directorySize(true);', IO),
        ('at("").delete();', IO),
    ],
    "names": [
        ("names(f)", "/E:/ SUB/ file:///E:/SUB/"),
        ('names(at(""))', "/E:/  file:///E:/"),
        ('names(at("sub/A \\u00e9.gb"))', "/E:/sub/ A é.gb file:///E:/sub/A%20%C3%A9.gb"),
        ('names(at("none//100%/"))', "/E:/none/ 100%/ file:///E:/none/100%25/"),
        ('at("%F0%9F%8E%AE").getName().length()', "2"),
        ('names(url("FILE://localhost/c:"))', "/c:/  file://localhost/c:/"),
        *((f'url("file:///{root}/sub/in/c").fileSize()', "4") for root in ["", *ROOTS]),
        *((f'at("{bad}");', ARGUMENT) for bad in ("..", "a/./b", "%2e%2e", "a%2Fb", "%ff", "a*")),
        ('url("file:new.txt");', ARGUMENT),
        *((f'url("file://{bad}");', NOT_FOUND) for bad in ("", "/", "/etc/passwd", "host/E:/")),
    ],
    "walking": [
        ('f.setFileConnection("in/"); say(names(f));', "/E:/SUB/ in/ file:///E:/SUB/in/"),
        ('f.setFileConnection("none");', ARGUMENT),
        ('f.setFileConnection("../in");', ARGUMENT),
        ('f.setFileConnection("a|b");', IO),
        ("f.setFileConnection(null);", NULL),
        ('f.setFileConnection(".."); f.setFileConnection(".."); say(f.getURL());', "file:///E:/"),
        ('f.setFileConnection("..");', IO),
        ('put("a%2520b", 6); f.setFileConnection("a%20b"); say(f.fileSize());', "6"),
        ('f.setFileConnection("..");', IO),
    ],
    "renaming and deleting": [
        ('f.rename("sub/x");', ARGUMENT),
        ('f.rename("NEW.TXT");', IO),
        ('f.rename("a:b");', IO),
        ('f.rename("");', IO),
        ("f.rename(null);", NULL),
        ('in = f.openInputStream(); f.rename("b%20c"); say(f.getName() + f.fileSize());', "b c6"),
        ("in.read();", IO),
        ("out = f.openOutputStream(); f.delete(); f.create(); say(f.fileSize());", "0"),
        ("out.write(1);", IO),
        ('out = f.openOutputStream(); at("b c").delete(); out.write(1);', IO),
        ('at("sub/").rename("Top/"); say(all(at("").list()));', "new.txt,Top/"),
        ('at("top/in/c").fileSize()', "4"),
    ],
}

SOURCE = """
import javax.microedition.io.*;
import javax.microedition.io.file.*;
public class Main extends App implements FileSystemListener {
    static final String E = "file:///E:/";
    FileConnection f; InputStream in; OutputStream out; DataOutputStream data;
    public void rootChanged(int state, String root) { say("changed"); }
    FileConnection url(String url) throws IOException {
        return (FileConnection) Connector.open(url);
    }
    FileConnection at(String path) throws IOException { return url(E + path); }
    String names(FileConnection c) { return c.getPath() + " " + c.getName() + " " + c.getURL(); }
    void put(String path, int size) throws IOException {
        at(path).create();
        at(path).openOutputStream().write(new byte[size]);
    }
    String text(String path) throws IOException {
        byte[] bytes = new byte[99];
        return new String(bytes, 0, Connector.openInputStream(E + path).read(bytes));
    }
    String all(Enumeration items) {
        String all = "";
        while (items.hasMoreElements()) all += "," + items.nextElement();
        return all.length() == 0 ? all : all.substring(1);
    }
    protected void startApp() {
        for (int step = 0; step < COUNT; step++) {
            say("#");
            try { step(step); } catch (Exception e) {
                String name = e.getClass().getName();
                say(name.substring(name.lastIndexOf('.') + 1));
            }
            nap(5);
        }
    }
    void step(int step) throws Exception { switch (step) { CASES } }
}
"""
ALL_STEPS = [(group, *step) for group, steps in STEPS.items() for step in steps]


@pytest.fixture(scope="module")
def jar(midlet):
    cases = "\n".join(
        f"case {number}: {code if code[-1] == ';' else f'say(String.valueOf({code}));'} break;"
        for number, (_, code, _) in enumerate(ALL_STEPS)
    )
    source = SOURCE.replace("COUNT", str(len(ALL_STEPS))).replace("CASES", cases)
    return midlet(source, {"a.bin": b"abc"})


def results(emulator):
    assert emulator.errors == []
    printed = [text.strip("\n") for text in "\n".join(emulator.console).split("#")[1:]]
    return [(group, code, text) for (group, code, _), text in zip(ALL_STEPS, printed, strict=True)]


@pytest.fixture(scope="module")
def finished(jar):
    emulator = Emulator(jar)
    for _ in range(100):
        emulator.step()
        emulator.load_state(emulator.save_state())
    return emulator


@pytest.mark.parametrize("group", STEPS)
def test_the_api_follows_its_javadoc_across_save_states(finished, group):
    got = [step[1:] for step in results(finished) if step[0] == group]
    assert got == STEPS[group]


def test_engine_1_has_no_roots_and_opens_nothing(jar):
    emulator = Emulator(jar, input=Log.parse("engine: 1"))
    emulator.step(100)
    got = {code: text for _, code, text in results(emulator)}
    assert got["all(FileSystemRegistry.listRoots())"] == ""
    assert got['f = at("new.txt");'] == got['url("file:new.txt");'] == NOT_FOUND
    assert runner_of(emulator).device.card is None


def test_the_library_can_read_an_address(finished):
    token = running.set(runner_of(finished).backend._vm)
    try:
        assert read_address("file:///c:/new.txt", 4) == b"\xff\xff\xff\xfe"
        assert read_address("resource:a.bin", 2) == b"ab"
        assert read_address("capture://audio", 9) is read_address("file", 9) is None
    finally:
        running.reset(token)


def test_every_folder_property_names_the_root():
    urls = [CARD_PROPERTIES[f"fileconn.dir.{kind}"] for kind in ("memorycard", "private")]
    assert [parse_url(url).path for url in urls] == ["", ""]


def test_an_empty_sound_on_the_card_is_not_a_missing_one(midlet, tmp_path):
    source = """
    import javax.microedition.media.*;
    public class Main extends App {
        void play(String locator) {
            try { Manager.createPlayer(locator); say("made"); }
            catch (Exception e) { say(e.getClass().getName()); }
        }
        protected void startApp() { play("file:///E:/a.wav"); play("file:///E:/none.wav"); }
    }
    """
    (tmp_path / "a.wav").write_bytes(b"")
    emulator = Emulator(midlet(source), card=tmp_path)
    emulator.step(5)
    assert emulator.console == ["made", "java.io.IOException"]
