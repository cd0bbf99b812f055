"""Bytecode that a verifier would refuse fails as it does in Python, and never harms the host."""

import random

import pytest

from midp.errors import InputError
from midp.jvm.analysis.stack_types import kind_of
from midp.jvm.formats.classfile import PUBLIC, STATIC, split_descriptor
from midp.jvm.formats.jar import read_jar
from midp.jvm.native import sampler
from midp.jvm.native.library import INTRINSICS
from midp.jvm.runtime.declare import install
from tests.jvm.assembly import RETURN, midlet_class, printing, write_jar
from tests.jvm.formats.test_jars import MOLE, MUTANT, mutated
from tests.jvm.native.differential import (
    NATIVE,
    PYTHON,
    ROUNDS,
    assert_same,
    compare,
    counting_entries,
    phone,
    record,
)
from tests.jvm.pygen import test_bytecode
from tests.jvm.pygen.test_bytecode import jump
from tools.class_writer import ClassWriter

OBJECT, STRING = "Ljava/lang/Object;", "Ljava/lang/String;"


def cases_of(test):
    """The first argument of each case of a parametrised test."""
    return [getattr(case, "values", case)[0] for case in test.pytestmark[0].args[1]]


def written(writer):
    """Bodies of `startApp` like those that the Python back end is tested on."""
    print_top = b"\x3c" + printing(writer, b"\x1b")
    loop = b"\x84\x01\x01\x84\x01\x0a\x1b\x10\x65" + jump(0xA1, -9)
    for shuffle in cases_of(test_bytecode.test_stack_shuffles):
        yield b"\x04\x05\x06\x07" + shuffle + print_top * 2 + RETURN, ()
    for first in cases_of(test_bytecode.test_a_loop_with_two_entries):
        yield b"\x03\x3c" + first + jump(0x9A, 6) + loop + printing(writer, b"\x1b") + RETURN, ()
    for code in cases_of(test_bytecode.test_unverifiable_code_is_only_a_java_error):
        yield code, ()
    yield jump(0xA7, 0), ()
    yield b"\x01\xbf", [(0, 2, 1)]
    yield b"\x03\x04\x60" + jump(0xA7, -2), ()  # loops with a value on the stack
    yield jump(0xA8, 4) + RETURN + b"\x4c\xa9\x01", ()  # a subroutine
    yield b"\xb8" + writer.member("com/vendor/Light", "on", "()V") + RETURN, ()
    yield b"\x2a\xb6" + writer.member("Main", "blink", "()V") + RETURN, ()
    for opcode in b"\xbb\xc0\xc1\xbd":  # new, checkcast, instanceof and anewarray
        for name in ("Absent", "", "[[LAbsent;", "java/lang/Runnable"):
            operand = b"\x04" if opcode == 0xBD else b"\x2a"
            yield operand + bytes([opcode]) + writer.type(name) + RETURN, ()


def test_hand_assembled_methods(tmp_path):
    for index in range(len(list(written(midlet_class())))):
        writer = midlet_class()
        code, handlers = list(written(writer))[index]
        writer.method(PUBLIC, "startApp", "()V", code, handlers)
        jar = write_jar(tmp_path, {"Main.class": bytes(writer)})
        compare(jar, phone(speed=100), [[NATIVE]], frames=3, reloading=True)


# ---- Objects of the wrong class ----

BLANKS = [
    *("java/lang/String", "java/lang/StringBuffer", "java/lang/Integer", "java/util/Vector"),
    *("java/util/Stack", "java/util/Hashtable", "java/util/VectorEnumerator", "java/util/Random"),
    *("java/io/ByteArrayInputStream", "java/io/DataInputStream", "Holder"),
    *("javax/microedition/lcdui/Image", "javax/microedition/lcdui/Graphics"),
]
CONFUSED = """
class Holder { int i = 1; long j = 2; float f = 3; Object a = "a"; int get() { return i; } }
class Uses {
    static long number;
    static Object odd(int which) { return null; }
    static Object use(int which, Object a, Object b) { return null; }
}
public class Confused extends App {
    static Object make(int which) {
        Vector vector = new Stack(); Hashtable table = new Hashtable();
        switch (which) {
            case 0: return null;
            case 1: return "text";
            case 2: return new int[] {1, 2};
            case 3: return new byte[] {3, 4};
            case 4: return new String[] {"a", "b"};
            case 5: return new Holder();
            case 6: return new StringBuffer("ab");
            case 7: return new Integer(5);
            case 8: vector.addElement("text"); vector.addElement(new Integer(5)); return vector;
            case 9: table.put("text", "a"); table.put(new Integer(5), "b"); return table;
            case 10: return Image.createImage(2, 2).getGraphics();
        }
        return Uses.odd(which - 11);
    }
    static String attempt(int use, Object a, Object b) {
        try { Uses.number = 0; return (Uses.use(use, a, b) == null) + " " + Uses.number; }
        catch (Throwable error) { return error.toString(); }
    }
    protected void startApp() {
        for (int use = 0; use < USES; use++) for (int a = 0; a < OBJECTS; a++) {
            Object first = make(a);
            say(use + " " + a + " " + attempt(use, first, make((use + a) % OBJECTS))
                + attempt(use, first, make(7)));
        }
        say("ended");
    }
}
"""


def odd_objects(writer):
    """Code that makes objects with no constructor or another class's, and a return address."""

    def new(name):
        return b"\xbb" + writer.type(name)

    def call(owner, name, descriptor, arguments=b""):
        return b"\x59" + arguments + b"\xb7" + writer.member(owner, name, descriptor)

    long_text, large = b"\x13" + writer.value("long " * 9), b"\x0a\x10\x20\x79\x08\x85\x61"
    as_string = call("java/lang/String", "<init>", f"({STRING})V", long_text)
    buffer = new("java/lang/StringBuffer")
    return [
        *map(new, BLANKS),
        new("java/util/Hashtable") + call("java/util/Hashtable", "clear", "()V"),
        new("java/lang/Integer") + call("java/lang/Long", "<init>", "(J)V", large),
        new("java/lang/Integer") + call("java/lang/Double", "<init>", "(D)V", b"\x0f"),
        new("javax/microedition/lcdui/Graphics") + call("java/util/Random", "<init>", "()V"),
        buffer + as_string,
        buffer + call("java/lang/StringBuffer", "<init>", "(I)V", b"\x03") + as_string,
        jump(0xA8, 3),
    ]


def uses(writer):
    """Code that uses the objects in variables 0 and 1, and the kind of value that it leaves."""
    one = {"i": b"\x04", "j": b"\x0a", "f": b"\x0c", "d": b"\x0f", "a": b"\x2b"}
    for offset, kind in enumerate("ijfdaiii"):
        yield b"\x2a\x04" + bytes([0x2E + offset]), kind
        yield b"\x2a\x04" + one[kind] + bytes([0x4F + offset]), ""
    for name, descriptor in zip("ijfa", ("I", "J", "F", OBJECT), strict=True):
        yield b"\x2a\xb4" + writer.member("Holder", name, descriptor), name
        yield b"\x2a" + one[name] + b"\xb5" + writer.member("Holder", name, descriptor), ""
    yield from ((b"\x2a\xbe", "i"), (b"\x2a\xc2\x2a\xc3", ""), (b"\x2a\xbf", ""))
    for name in ("Holder", "[Ljava/lang/Object;", "java/util/Vector"):
        yield from ((b"\x2a\xc0" + writer.type(name), "a"), (b"\x2a\xc1" + writer.type(name), "i"))
    for opcode in (b"\xb6", b"\xb7"):
        yield b"\x2a" + opcode + writer.member("Holder", "get", "()I"), "i"
    for method in INTRINSICS:  # invokespecial takes any receiver.
        parameters, result = split_descriptor(method.descriptor)
        kinds = "".join(map(kind_of, parameters))
        is_static = install()[method].signature.flags & STATIC
        if "a" in kinds or not is_static:
            loads = b"\x2a" * (not is_static) + b"".join(one[kind] for kind in kinds)
            call = (b"\xb8" if is_static else b"\xb7") + writer.member(*method)
            yield loads + call, kind_of(result)


def choosing(writer, name, descriptor, bodies, loads):
    """A method that calls the body whose number is its first argument."""
    code = b""
    for number, body in enumerate(bodies):
        callee = f"{name}{number}", "(" + descriptor[2:]
        writer.method(STATIC, *callee, body + b"\xb0")
        call = loads + b"\xb8" + writer.member(writer.name, *callee) + b"\xb0"
        code += b"\x1a\x11" + number.to_bytes(2) + jump(0xA0, 3 + len(call)) + call
    writer.method(STATIC, name, descriptor, code + b"\x01\xb0")


def test_objects_of_the_wrong_class(tmp_path, midlet, monkeypatch):
    if ROUNDS == 1:  # Optimising these hundreds of methods takes several seconds.
        monkeypatch.setattr(sampler, "_EAGER_INTERVAL", 100_000)
    writer = ClassWriter("Uses")
    writer.field(STATIC, "number", "J")
    keep = b"\x09\x61\xb3" + writer.member("Uses", "number", "J") + b"\x01"
    ends = {"": b"\x01", "a": b"", "j": keep}
    ends |= {"i": b"\x85" + keep, "f": b"\x8c" + keep, "d": b"\x8f" + keep}
    odd, bodies = odd_objects(writer), [code + ends[kind] for code, kind in uses(writer)]
    choosing(writer, "odd", f"(I){OBJECT}", odd, b"")
    choosing(writer, "use", f"(I{OBJECT}{OBJECT}){OBJECT}", bodies, b"\x2b\x2c")
    source = CONFUSED.replace("USES", str(len(bodies))).replace("OBJECTS", str(11 + len(odd)))
    entries = read_jar(midlet(source)).entries | {"Uses.class": bytes(writer)}
    console, errors, _ = compare(write_jar(tmp_path, entries), phone(speed=50_000))
    assert (console[-1], errors) == ("ended", [])


# ---- Mutations ----


def check_mutants(folder, entries, names, count, seed):
    chance, ran = random.Random(seed), 0
    for _ in range(count):
        name = chance.choice(names)
        spared = len(entries[name]) * chance.randrange(2, 4) // 5  # to reach the code more often
        data = entries[name][:spared] + mutated(entries[name][spared:], chance)
        arguments = write_jar(folder, entries | {name: data}), phone("nokia-7210", speed=300), 4
        try:
            expected = record([PYTHON], *arguments)
        except InputError:
            continue
        with counting_entries() as native_entries:
            assert_same(record([NATIVE], *arguments, reloading=chance.random() < 0.5), expected)
        ran += bool(native_entries)
    assert ran > count // 10


def test_mutated_classes(tmp_path, midlet):
    entries = read_jar(midlet(MUTANT)).entries
    check_mutants(tmp_path, entries, ["Mutant.class"] * 3 + ["Mutant$1.class"], 40 * ROUNDS, 3)


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_mutated_classes_of_the_bundled_game(tmp_path, seed):
    entries = read_jar(MOLE).entries
    check_mutants(tmp_path, entries, [name for name in entries if name.endswith(".class")], 6, seed)
