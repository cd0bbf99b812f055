"""Untidy jars run, and bad ones are refused in one line."""

import io
import random
import zipfile
from pathlib import Path

import pytest

from midp import Emulator
from midp.errors import InputError
from midp.jvm import check_jar
from midp.jvm.formats.jar import read_jar
from midp.jvm.formats.manifest import midlet_entries, parse_attributes
from tests.jvm.assembly import saying, write_jar
from tools.build_jar import pack

MOLE = Path(__file__).parents[3] / "games" / "mole" / "mole.jar"
MANIFEST = "META-INF/MANIFEST.MF"
CLASSES = {f"{name}.class": saying(name, name) for name in ("a/First", "b/Second")}
TWO = "MIDlet-2: One, , a.First\nMIDlet-1: Żółw, /absent.png, b.Second\n"


def started(path, **options):
    emulator = Emulator(path, screen="8x8", **options)
    emulator.step()
    return emulator.console


@pytest.mark.parametrize(
    "manifest",
    [
        TWO.encode(),
        TWO.encode("utf-8-sig"),
        TWO.encode("utf-16"),
        TWO.encode("cp1250"),
        TWO.replace("\n", "\r").encode(),
        TWO.replace("\n", "\r\n\r\n").replace("b.Sec", "b.Se\r\n c").rstrip().encode(),
        b"Manifest-Version: 1.0\n MIDlet-1:Game,,b/Second.class  \n\0\0",
        b"midlet-1: Game, icon.png, wrong.place.second",
        b"MIDlet-1: Gone, , Absent\nMIDlet-2: Game, , b.Second",
    ],
)
def test_untidy_manifests(tmp_path, manifest):
    assert started(write_jar(tmp_path, {MANIFEST.lower(): manifest, **CLASSES})) == ["b/Second"]


def test_a_line_may_wrap_inside_a_character():
    assert parse_attributes(b"Name: \xc5\r\n \xbbuk") == {"Name": "Żuk"}


def test_without_a_manifest_the_midlet_is_found(tmp_path):
    assert started(write_jar(tmp_path, {"__MACOSX/._A.class": b"junk", **CLASSES})) == ["a/First"]


@pytest.mark.parametrize("name", ["One", "one", "2", "a.First", "First"])
def test_choosing_a_midlet(tmp_path, name):
    jar = write_jar(tmp_path, {MANIFEST: TWO.encode(), **CLASSES})
    assert started(jar, midlet=name) == ["a/First"]
    with pytest.raises(InputError, match="did you mean One"):
        started(jar, midlet="Onne")


def test_a_jad_overrides_the_manifest_and_finds_its_jar_only_beside_it(tmp_path):
    jar = write_jar(tmp_path, {MANIFEST: TWO.encode(), **CLASSES})
    text = "MIDlet-1: One, , a.First\nMIDlet-Jar-URL: http://example.invalid/x/Game.jar?id=1"
    (tmp_path / "other.jad").write_text(text)
    assert (started(tmp_path / "other.jad"), started(jar)) == (["a/First"], ["b/Second"])
    (tmp_path / "game.jad").write_text(text)
    assert started(jar) == ["a/First"]
    (tmp_path / "below").mkdir()
    (tmp_path / "below" / "up.jad").write_text("MIDlet-Jar-URL: ../game.jar")
    with pytest.raises(InputError, match="same folder"):
        started(tmp_path / "below" / "up.jad")


def test_bytes_before_and_after_the_archive_and_its_classes(tmp_path):
    data = pack({name: data + b"\0\0" for name, data in CLASSES.items()})
    (tmp_path / "game.jar").write_bytes(b"header" + data + bytes(100_000))
    assert started(tmp_path / "game.jar") == ["a/First"]


def test_resource_names(tmp_path):
    entries = {"top.txt": b"top", "a/near.txt": b"near", "a\\b\\Deep.txt": b"deep", "../up": b"up"}
    jar = read_jar(write_jar(tmp_path, entries))
    found = {
        **{"/top.txt": b"top", "top.txt": b"top", "near.txt": b"near", "../top.txt": b"top"},
        **{"//a/./b/deep.TXT": b"deep", "/up": b"up", "/near.txt": None, "../game.jar": None},
    }
    assert {name: jar.resource(name, "a") for name in found} == found
    assert [file.name for file in tmp_path.iterdir()] == ["game.jar"]


def packed_by(method):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        archive.writestr("A.class", "text")
    return file.getvalue()


BAD_JARS = {
    "not a jar": lambda: b"",
    "cut short": lambda: pack(CLASSES)[:20],
    "no MIDlet": lambda: pack({"inner.jar": pack(CLASSES)}),
    "First is malformed: it is cut short": lambda: pack(
        {"a/First.class": CLASSES["a/First.class"][:99]}
    ),
    "limit of 64 MB": lambda: pack({"zeros": bytes(65 << 20)}),
    "limit of 20,000 files": lambda: pack(dict.fromkeys(map(str, range(20_001)), b"")),
    "64 deep": lambda: pack({"a/" * 99 + "b": b""}),
    "no phone read": lambda: packed_by(zipfile.ZIP_BZIP2),
    "checksum": lambda: packed_by(zipfile.ZIP_STORED).replace(b"text", b"test"),
}


@pytest.mark.parametrize("message", BAD_JARS)
def test_refusals(tmp_path, cli, message):
    (tmp_path / "bad.jar").write_bytes(BAD_JARS[message]())
    status, _, error = cli("run", "bad.jar")
    assert (status, error.count("\n")) == (2, 1)
    assert message in error


def mutated(data, chance):
    data = bytearray(data)
    for _ in range(chance.choice((1, 1, 2, 5))):
        at = chance.randrange(len(data) or 1)
        changes = (chance.randbytes(1), chance.randbytes(1), bytes([chance.randrange(20)]), b"\xff")
        data[at : at + chance.choice((1,) * 12 + (0, 3, 1 << 20))] = chance.choice(changes)
    return bytes(data)


def outcome(path):
    """How a jar fares. Anything other than a run or a one-line refusal fails the test."""
    try:
        check_jar(path)
        emulator = Emulator(path, phone="nokia-7210", screen="16x16")
    except InputError as error:
        assert str(error).isprintable()
        return "refused"
    emulator.tap("FIRE")
    emulator.step(2)
    emulator.load_state(emulator.save_state())
    emulator.step(2)
    return "threw" if emulator.errors else "ran"


def test_mutated_archives(tmp_path):
    chance, data = random.Random(1), pack({MANIFEST: TWO.encode(), **CLASSES})
    outcomes = set()
    for _ in range(600):
        (tmp_path / "game.jar").write_bytes(mutated(data, chance))
        outcomes.add(outcome(tmp_path / "game.jar"))
    assert outcomes == {"refused", "ran"}


def test_mutated_manifests():
    chance = random.Random(2)
    texts = [mutated(TWO.encode(code), chance) for code in ("utf-8", "utf-16") for _ in range(1000)]
    assert {len(midlet_entries(parse_attributes(text))) for text in texts} == {0, 1, 2}


MUTANT = """
public class Mutant extends App implements Runnable {
    static long total = 5L;
    int[][] grid = new int[3][4];
    Vector words = new Vector();
    protected void startApp() {
        new Thread(this).start();
        Display.getDisplay(this).setCurrent(new Canvas() {
            protected void paint(Graphics g) { g.drawString("n" + total, 1, 2, 0); repaint(); }
            protected void keyPressed(int key) { words.addElement(new Integer(key)); }
        });
    }
    public synchronized void run() {
        for (int i = 0;; i++) try {
            switch (i % 4) { case 0: total *= 3.5f; case 1: grid[i][1] += total >> i; break;
                default: words.addElement(words.toString().substring(1)); }
            wait(10);
        } catch (Exception e) { total /= i; } finally { total ^= i; }
    }
}
"""


def test_mutated_classes(tmp_path, midlet):
    chance, entries = random.Random(3), read_jar(midlet(MUTANT)).entries
    outcomes = set()
    for _ in range(500):
        name = chance.choice(("Mutant.class", "Mutant.class", "Mutant$1.class"))
        spared = chance.choice((0, len(entries[name]) * 3 // 5))  # to reach the code more often
        data = entries[name][:spared] + mutated(entries[name][spared:], chance)
        outcomes.add(outcome(write_jar(tmp_path, entries | {name: data})))
    assert outcomes == {"refused", "threw", "ran"}


def test_mutated_classes_of_the_bundled_game(tmp_path):
    """This one needs no compiler, and reaches the screens and record stores."""
    chance, entries = random.Random(4), read_jar(MOLE).entries
    names = [name for name in entries if name.endswith(".class")]
    outcomes = set()
    for _ in range(100):
        name = chance.choice(names)
        outcomes.add(outcome(write_jar(tmp_path, entries | {name: mutated(entries[name], chance)})))
    assert outcomes == {"refused", "threw", "ran"}
