"""Bytecode that no compiler emits, but that obfuscators and hostile authors write."""

import re
import struct

import pytest

from midp.jvm import check_jar
from midp.jvm.formats.classfile import PUBLIC, STATIC
from midp.jvm.suite import open_program
from tests.jvm.assembly import MIDLET, RETURN, midlet_class, printing, run
from tools.class_writer import ClassWriter


def jump(opcode, offset):
    return struct.pack(">Bh", opcode, offset)


def test_members_may_differ_by_type_alone_and_have_any_name(tmp_path, monkeypatch):
    monkeypatch.setenv("MIDP_NATIVE", "0")  # A hand-over from native code adds translations.
    name = 'lambda"); __import__("os") #\n'
    writer = midlet_class()
    writer.field(STATIC, name, "I", 1)
    writer.field(STATIC, name, "B", 2)
    writer.method(STATIC, name, "()I", b"\x06\xac")
    writer.method(STATIC, name, "()S", b"\x07\xac")
    uses = [(b"\xb2", "I"), (b"\xb2", "B"), (b"\xb8", "()I"), (b"\xb8", "()S")]
    code = b"".join(printing(writer, op + writer.member("Main", name, kind)) for op, kind in uses)
    code += printing(writer, b"\x13" + writer.value(name), "Ljava/lang/String;")
    assert run(tmp_path, writer, code + RETURN).console == [*"1234", name[:-1], ""]

    translations = open_program(tmp_path / "game.jar").translations.values()
    source = "\n".join(line.text for each in translations for line in each.lines)
    assert len(translations) == 4
    assert not re.search("""["']|lambda|import|Main|java""", source)


def test_fields_with_the_same_name_are_peeked_by_type(tmp_path):
    writer = midlet_class()
    writer.field(STATIC, "a", "I", 1)
    writer.field(STATIC, "a", "Z", 1)
    emulator = run(tmp_path, writer, RETURN)
    assert emulator.peek("Main.a:Z") is True
    with pytest.raises(ValueError, match="a:I, a:Z"):
        emulator.peek("Main.a")


@pytest.mark.parametrize(
    ("shuffle", "expected"),
    [
        (b"\x5a", "4342"),  # dup_x1
        (b"\x5b", "43241"),  # dup_x2
        (b"\x5c", "434321"),  # dup2
        (b"\x5d", "432431"),  # dup2_x1
        (b"\x5e", "432143"),  # dup2_x2
        (b"\x5f", "3421"),  # swap
        (b"\x58", "21"),  # pop2
    ],
)
def test_stack_shuffles(tmp_path, shuffle, expected):
    writer = midlet_class()
    print_top = b"\x3c" + printing(writer, b"\x1b")
    code = b"\x04\x05\x06\x07" + shuffle + print_top * len(expected) + RETURN
    assert "".join(run(tmp_path, writer, code).console) == expected


def test_wide_variables_and_jumps(tmp_path):
    writer = midlet_class()
    store, add, load = b"\xc4\x36\x01\x2c", b"\xc4\x84\x01\x2c\x80\x00", b"\xc4\x15\x01\x2c"
    subroutine = b"\xc4\x3a\x01\x2d" + add + b"\xc4\xa9\x01\x2d"
    over = struct.pack(">Bi", 0xC8, 5 + len(subroutine))
    calls = struct.pack(">BiBi", 0xC9, -len(subroutine), 0xC9, -len(subroutine) - 5)
    code = b"\x04" + store + over + subroutine + calls + printing(writer, load) + RETURN
    assert run(tmp_path, writer, code).console == ["-65535"]


@pytest.mark.parametrize(("first", "expected"), [(b"\x03", "110"), (b"\x04", "109")])
def test_a_loop_with_two_entries(tmp_path, first, expected):
    writer = midlet_class()
    loop = b"\x84\x01\x01\x84\x01\x0a\x1b\x10\x65" + jump(0xA1, -9)  # += 1, += 10, while < 101
    code = b"\x03\x3c" + first + jump(0x9A, 6) + loop + printing(writer, b"\x1b") + RETURN
    assert run(tmp_path, writer, code).console == [expected]


@pytest.mark.parametrize(
    ("code", "error"),
    [
        (b"\x60\xb1", "VerifyError"),  # adds nothing to nothing
        (b"\x2a\x04\x68\xb1", "VerifyError"),  # multiplies an object
        (b"\x00", "VerifyError"),  # runs off the end
        (jump(0xA7, 1), "VerifyError"),  # jumps into an instruction
        (b"\x04" + jump(0xA7, -1), "VerifyError"),  # piles up the stack
        (b"\xfe", "VerifyError"),
        pytest.param(b"\x04" * 60_000, "VerifyError", id="deep stack"),
        (b"\x2a\xbf", "VerifyError"),  # throws a MIDlet
        (b"\x04\xbc\x08\x03\x2e\xb1", "InternalError"),  # reads a byte[] as an int[]
        (b"\x1d\x3c\xb1", "InternalError"),  # reads a variable never set
    ],
)
def test_unverifiable_code_is_only_a_java_error(tmp_path, code, error):
    (reported,) = run(tmp_path, midlet_class(), code).errors
    assert reported["exception"] == f"java.lang.{error}"


@pytest.mark.parametrize(
    ("code", "handlers"), [(jump(0xA7, 0), ()), (b"\x01\xbf", [(0, 2, 1)])], ids=["goto", "throw"]
)
def test_endless_code_lets_frames_pass(tmp_path, code, handlers):
    emulator = run(tmp_path, midlet_class(), code, handlers, frames=10)
    assert (emulator.frame, emulator.errors) == (10, [])


def test_a_missing_class_throws_only_when_reached_and_is_listed_by_check(tmp_path):
    writer = midlet_class()
    writer.field(PUBLIC, "speed", "F")
    vendor = b"\xb8" + writer.member("com/vendor/Light", "on", "()V")
    unknown = b"\x2a\xb6" + writer.member("Main", "blink", "()V")
    code = printing(writer, b"\x04") + vendor + unknown + RETURN
    emulator = run(tmp_path, writer, code)
    assert emulator.console == ["1"]
    assert [(error["exception"], error["message"]) for error in emulator.errors] == [
        ("java.lang.NoClassDefFoundError", "com.vendor.Light")
    ]
    missing = [
        ("Main.startApp", "needs the missing class com.vendor.Light"),
        ("Main.startApp", "needs the missing method Main.blink()V"),
    ]
    assert check_jar(tmp_path / "game.jar") == missing
    floats = ("Main.speed:F", "uses floating point, but nokia-6600 has CLDC 1.0, which has none")
    assert check_jar(tmp_path / "game.jar", "nokia-6600") == [*missing, floats]


def test_a_jar_cannot_replace_our_classes_or_be_its_own_ancestor(tmp_path):
    writer = midlet_class()
    code = printing(writer, b"\x04") + b"\xbb" + writer.type("Egg") + RETURN
    others = [ClassWriter("java/lang/System"), ClassWriter("Egg", "Hen"), ClassWriter("Hen", "Egg")]
    emulator = run(tmp_path, writer, code, others=others)
    assert emulator.console == ["1"]
    assert emulator.errors[0]["exception"] == "java.lang.ClassFormatError"


def test_showing_a_canvas_that_was_never_constructed_is_only_a_java_error(tmp_path):
    display, lcdui = "javax/microedition/lcdui/Display", "Ljavax/microedition/lcdui/"
    writer = midlet_class()
    get = writer.member(display, "getDisplay", f"(L{MIDLET};){lcdui}Display;")
    show = writer.member(display, "setCurrent", f"({lcdui}Displayable;)V")
    code = b"\x2a\xb8" + get + b"\xbb" + writer.type("Raw") + b"\xb6" + show + RETURN
    others = [ClassWriter("Raw", "javax/microedition/lcdui/Canvas")]
    errors = run(tmp_path, writer, code, others=others).errors
    assert {error["exception"] for error in errors} == {"java.lang.InternalError"}
