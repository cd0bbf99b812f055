"""A jar's fields, paths and pokes."""

import math
import zipfile

import pytest

import midp
from midp import Emulator, InputError
from tools.build_jar import pack

SOURCE = """
class Actor { int lives = 3; int q1 = 1; }
class Boss extends Actor { int lives = 30; boolean q1 = true; byte q2 = 2; int[] q3 = {4}; }
class Pair { Vector q1 = new Vector(); String q2 = "two"; }
class Hero extends Sprite { int x = 77; Hero() { super(Image.createImage(8, 4), 4, 4); } }
class Bag extends Vector { int length = 9; }
class Lazy { static int value = 5; static { App.say("initialised"); } }
class Node { Node next; int value = 1; }
class Shared { static int direct = 6; static Actor near; static final int LIMIT = 4; }
class Holder { Holder inner; Actor far; }

class Values extends App implements Runnable {
    boolean flag; byte tiny; char letter = 'a'; short small; int score; long big;
    float speed = 0.5f; double exact; String name = "Ann", missing;
    StringBuffer buffer = new StringBuffer("ab");
    Object boxed = new Integer(7), any; Boolean shared = Boolean.TRUE;
    int[][] grid = {{1, 2}, {3}}; boolean[] flags = {true, false};
    Vector things = new Vector(); Hashtable table = new Hashtable(), byObject = new Hashtable();
    Boss boss = new Boss(); Hero hero = new Hero(); Bag bag = new Bag();
    Holder holder = new Holder(); Pair pair = new Pair();
    TiledLayer tiles = new TiledLayer(3, 2, Image.createImage(8, 4), 4, 4);
    LayerManager manager = new LayerManager(); Random random = new Random(42);
    Form form = new Form("Title"); int rolled; float moved; static int ticks;
    protected void startApp() {
        things.addElement(new Actor()); things.addElement("text"); bag.addElement(new Long(8));
        table.put("Ann's \\"key\\"", new Integer(1)); table.put(new Integer(5), new Actor());
        byObject.put(new Actor(), "found");
        holder.inner = new Holder(); Shared.near = holder.inner.far = new Actor();
        tiles.setCell(2, 1, 2); hero.setPosition(5, 6);
        Sprite lone = new Sprite(Image.createImage(4, 4));
        lone.setPosition(9, 0); manager.append(lone);
        form.append(new StringItem("Score", "0012"));
        new Thread(this).start();
    }
    public void run() {
        for (;; nap(40)) { ticks++; score++; rolled = random.nextInt(1000); moved = speed * 2; }
    }
}

class Board extends Canvas { int score = 11; protected void paint(Graphics g) {} }
class Loop implements Runnable {
    int turns;
    public void run() {
        Actor local = new Actor(); int[] counts = {0};
        for (;; App.nap(40)) { turns++; local.lives++; counts[0] += 2; }
    }
}
class Tick extends TimerTask { int ticks; public void run() { ticks++; } }
class Serial implements Runnable {
    Display display; int calls;
    public void run() { calls++; App.nap(10); display.callSerially(this); }
}
class Unheld extends App {
    protected void startApp() {
        Display.getDisplay(this).setCurrent(new Board());
        new Thread(new Loop()).start(); new Thread(new Loop()).start();
        new Timer().schedule(new Tick(), 10, 40);
        Serial serial = new Serial(); serial.display = Display.getDisplay(this); serial.run();
    }
}

class Large extends App {
    int[] flat = new int[50000]; byte[][] square = new byte[500][500]; Node list;
    protected void startApp() {
        for (int i = 0; i < 3000; i++) { Node node = new Node(); node.next = list; list = node; }
    }
}

class Worm { int length = 4; }
class Alike extends App {
    int length = 2; Worm worm = new Worm(); Hashtable table = new Hashtable();
    protected void startApp() {
        table.put(new Integer(65), "int"); table.put(new Character('A'), "char");
        table.put("65", "text");
    }
}

class Endless { static int count; static { for (; count != -1; App.nap(40)) count++; } }
class Parked extends App { protected void startApp() { say(Endless.count); } }

class Ear implements javax.microedition.media.PlayerListener {
    int heard = 5;
    public void playerUpdate(javax.microedition.media.Player p, String event, Object data) {}
}
class Listening extends App {
    javax.microedition.media.Player player;
    protected void startApp() {
        try { player = javax.microedition.media.Manager.createPlayer("device://tone"); }
        catch (Exception e) { say(e); }
        player.addPlayerListener(new Ear());
    }
}

class a { static int a = 1; static a b = new a(); int c = 2; }
class Clash extends App { a a = new a(); int screen = 3; protected void startApp() { a.c = 4; } }
"""


@pytest.fixture(scope="module")
def jar(midlet):
    """As an obfuscator would, it gives the fields q1, q2 and q3 one name."""
    path = midlet(SOURCE)
    with zipfile.ZipFile(path) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    for old in (b"q1", b"q2", b"q3"):
        entries = {name: it.replace(b"\0\2" + old, b"\0\2qq") for name, it in entries.items()}
    path.write_bytes(pack(entries))
    return path


@pytest.fixture
def start(jar):
    def start(name, frames=3, **options):
        emulator = Emulator(jar, midlet=name, **options)
        emulator.step(frames)
        assert emulator.errors == []
        return emulator

    return start


def test_every_kind_of_value_is_listed(start):
    fields = start("Values").fields()
    expected = {
        **{"flag": False, "letter": 97, "speed": 0.5, "name": "Ann", "buffer": "ab", "boxed": 7},
        **{"shared": True, "grid[1][0]": 3, "flags[0]": True, "ticks": 3, "Shared.LIMIT": 4},
        **{"things.length": 2, "things[0].lives": 3, "things[1]": "text", "table[5].lives": 3},
        **{'table["Ann\'s \\"key\\""]': 1, "byObject.values[0]": "found"},
        **{"byObject.keys[0].lives": 3, "bag[0]": 8, "bag.length": 1, "bag.length:I": 9},
        **{"boss.lives": 30, "boss.lives@Actor": 3, "boss.qq:Z": True, "boss.qq:B": 2},
        **{"boss.qq:[I[0]": 4, "boss.qq@Actor": 1, "hero.x": 77, "hero.x@Layer": 5, "hero.y": 6},
        **{"pair.qq:LVector.length": 0, "pair.qq:LString": "two"},
        **{"hero.frame": 0, "hero.visible": True, "tiles.cells[1][2]": 2},
        **{"manager.layers[0].x": 9, "form.title": "Title", "form.items[0].text": "0012"},
    }
    assert {path: fields.get(path) for path in expected} == expected
    assert all(type(fields[path]) is type(value) for path, value in expected.items())
    assert not {"missing", "any", "tiles.frame", "grid", "hero"} & fields.keys()


@pytest.mark.parametrize("name", ["Values", "Unheld", "Large", "Parked", "Clash", "Alike"])
def test_peek_and_watch_take_every_path(start, name):
    emulator = start(name)
    fields = emulator.fields(max_elements=20)
    assert fields and {path: emulator.peek(path) for path in fields} == fields
    assert start(name, watch=list(fields)[:200]).watch() == dict(list(fields.items())[:200])


def test_a_descriptor_may_be_written_in_full(start):
    assert start("Values").peek("pair.qq:Ljava/lang/String;") == "two"


def test_an_object_is_listed_once_by_its_shortest_path(start):
    fields = start("Values").fields()
    assert "Shared.near.lives" in fields and not any("far" in path for path in fields)


def test_paths_start_at_the_screen_threads_and_timers(start):
    emulator = start("Unheld", 5)
    fields = emulator.fields()
    expected = {
        **{"screen:Board.score": 11, "timer:Tick.ticks": 5, "thread:Loop.turns": 5},
        **{"thread:Loop:1.turns": 5, "thread:Actor.lives": 8, "thread:[I:1[0]": 10},
    }
    assert {path: fields.get(path) for path in expected} == expected
    assert fields["thread:Serial.calls"] > 1
    assert emulator.peek("screen.score") == 11
    assert emulator.peek("thread:Loop:2.turns") is emulator.peek("screen:Loop.turns") is None
    emulator.step(7)
    assert list(emulator.fields()) == list(fields)


@pytest.mark.parametrize("native", ["0", "all"])
def test_the_list_is_the_same_after_a_state_is_loaded(start, monkeypatch, native):
    first = start("Unheld", 5)
    monkeypatch.setenv("MIDP_NATIVE", native)
    other = start("Unheld", 5)
    assert list(other.fields().items()) == list(first.fields().items())
    other.load_state(first.save_state())
    assert list(other.fields().items()) == list(first.fields().items())


def test_a_players_listener_is_reached(start):
    assert start("Listening").fields() == {"player.listeners[0].heard": 5}


def test_a_class_and_a_field_of_one_name_are_told_apart(start):
    assert start("Clash").fields() == {"screen": 3, "a.a": 1, "Clash.a.c": 4, "a.b.c": 2}


def test_a_field_called_length_needs_its_type_only_in_a_vector(start):
    fields = start("Alike").fields()
    assert (fields["length"], fields["worm.length"]) == (2, 4)


def test_keys_that_are_written_alike_hide_no_value(start):
    fields = start("Alike").fields()
    assert {"int", "char", "text"} <= set(fields.values())
    assert [path for path in fields if path.startswith("table[")] == ['table["65"]', "table[65]"]


def test_looking_runs_no_code_and_changes_nothing(start):
    plain, looked = start("Values", 0), start("Values", 0)
    assert looked.fields() == {}
    for _ in range(5):
        plain.step()
        looked.step()
        assert "Lazy.value" not in looked.fields()
    assert looked.console == [] and looked.log == plain.log and looked.fields() == plain.fields()


def test_large_arrays_and_long_lists_are_bounded(start):
    emulator = start("Large")
    fields = emulator.fields()
    assert fields["flat.length"] == 50000 and "flat[1023]" in fields and "flat[1024]" not in fields
    assert "square[499][15]" in fields and fields["square[499].length"] == 500
    assert "list.next.next.value" in fields and len(fields) < 11_000
    assert "flat[49999]" in emulator.fields(max_elements=50_000)
    emulator.poke("flat[49999]", 5)
    assert emulator.peek("flat[49999]") == 5


POKES = {
    **{"flag": True, "tiny": -128, "letter": 0xFFFF, "small": 32767, "score": -(2**31)},
    **{"big": 2**63 - 1, "speed": 1.25, "exact": 0.1, "name": "żuk 😀, #1", "missing": "12"},
    **{"buffer": "x" * 40, "boxed": 8, "shared": False, "grid[0][1]": 9, "flags[1]": True},
    **{"things[1]": "", "things[0].lives": 0, 'table["Ann\'s \\"key\\""]': 2, "bag[0]": 2**40},
    **{"boss.qq:B": 5, "boss.lives@Actor": 4, "hero.x@Layer": -3, "hero.frame": 1},
    **{"hero.visible": False, "tiles.cells[0][0]": 1, "Shared.direct": 0, "random.seed": 42},
}


@pytest.mark.parametrize("native", ["0", "all"])
def test_pokes_take_effect_at_once_and_replay(start, jar, monkeypatch, native):
    monkeypatch.setenv("MIDP_NATIVE", native)
    emulator = start("Values", watch=["score", "moved", "name", "rolled"])
    before = emulator.fields()
    for path, value in POKES.items():
        emulator.poke(path, value)
    assert emulator.fields() == before | POKES
    emulator.step()
    assert emulator.watch() == {
        **{"score": 1 - 2**31, "moved": 2.5, "name": POKES["name"]},
        "rolled": midp.Random(42).nextInt(1000),
    }
    log = midp.Log.parse(str(emulator.log))
    result = midp.verify(log, jar)
    assert (result.in_sync, result.pokes, log.header.version) == (True, len(POKES), 2)
    assert start("Values", 4, input=log).fields() == emulator.fields()


def test_a_value_is_converted_as_java_would(start):
    emulator = start("Values")
    for path, value in {
        "speed": 0.1,
        "exact": 3,
        "letter": "é",
        "score": 4.0,
        "name": None,
    }.items():
        emulator.poke(path, value)
    assert emulator.peek("speed") == 0.10000000149011612 and repr(emulator.peek("exact")) == "3.0"
    assert [emulator.peek(path) for path in ("letter", "score", "name")] == [0xE9, 4, None]
    emulator.poke("speed", math.nan)
    emulator.step()
    assert math.isnan(emulator.peek("moved"))


def test_a_float_is_poked_in_the_runs_number_system(start):
    emulator = start("Values", numbers="q12.4")
    emulator.poke("speed", 0.1)
    emulator.step()
    assert (emulator.peek("speed"), emulator.peek("moved")) == (0.125, 0.25)
    with pytest.raises(InputError, match=r"out of range for q12\.4"):
        emulator.poke("speed", 5000)


REFUSED = [
    ("score", 2**31, "an int, which takes a whole number from -2,147,483,648"),
    ("score", 1.5, "an int"),
    ("score", True, "an int"),
    ("score", "12", "not the text '12'"),
    ("score", None, "an int"),
    ("score", [1], "not a list"),
    ("tiny", 128, "a byte"),
    ("letter", -1, "a char"),
    ("flag", 1, "true or false"),
    ("flags[0]", 2, "true or false"),
    ("speed", 1e39, "cannot hold"),
    ("name", 5, "a String"),
    ("name", "x" * 70_000, "over the limit"),
    ("boxed", "seven", "an int"),
    ("any", 1, "it is null"),
    ("hero", None, "an object"),
    ("grid[0]", 1, "an object"),
    ("grid[0][2]", 1, "no element"),
    ("grid[-1][0]", 1, "from 0 up"),
    ("grid.length", 1, "only be read"),
    ("things.length", 0, "only be read"),
    ("table[nobody]", 1, "no key"),
    ("byObject.values[0]", "x", "only be read"),
    ("holder.far.lives", 1, "through null"),
    ("hero.frame", 2, "2"),
    ("tiles.frame", 0, "only be read"),
    ("tiles.cells[0][0]", 3, "tile"),
    ("Shared.LIMIT", 5, "constant"),
    ("Lazy.value", 1, "not been initialised"),
    ("boss.qq", 1, "several fields"),
    ("scor", 1, "did you mean score"),
    ("screen.score", 1, "no such screen"),
    ("form.title", "x", "only be read"),
    ("hero.peer._x", 1, "no field"),
    ("things.capacity", 1, "no field"),
    ("name.text", "x", "no field"),
    ("grid.array_length", 99, "no field"),
    ("hero.__class__.java_name", "x", "no field"),
    ("java.lang.Integer.MAX_VALUE", 1, "no class"),
    ("class:java/lang/Boolean.TRUE", False, "no field"),
    ("score..", 1, "a path is"),
    ("", 1, "a path is"),
]


def test_a_wrong_poke_is_refused_and_leaves_no_trace(start):
    emulator = start("Values")
    fields, log = emulator.fields(), emulator.log
    for path, value, message in REFUSED:
        with pytest.raises(InputError, match=message):
            emulator.poke(path, value)
    assert (emulator.fields(), emulator.log, emulator.console) == (fields, log, [])
    assert log.header.version == 1


@pytest.mark.parametrize(("name", "path"), [("Values", "score"), ("Parked", "Endless.count")])
def test_states_keep_their_pokes_apart(start, jar, name, path):
    """`Parked` cannot be captured, so its state replays the pokes."""
    emulator = start(name, watch=[path])
    clean = emulator.save_state()
    emulator.poke(path, 100)
    emulator.step(2)
    emulator.poke(path, 500)
    poked = emulator.save_state()
    emulator.load_state(clean)
    assert emulator.peek(path) == 3 and emulator.log.events == []
    other = start(name, 0, watch=[path])
    other.load_state(poked)
    assert other.peek(path) == 500
    other.step()
    other.load_state(other.save_state())
    assert other.peek(path) == 501 and len(other.log.events) == 2
    assert midp.verify(other.log, jar).in_sync
