"""MIDlets written in bytecode, for what no compiler emits. They need no Java."""

from midp import Emulator
from midp.jvm.formats.classfile import PUBLIC
from tools.build_jar import pack
from tools.class_writer import ClassWriter

MIDLET = "javax/microedition/midlet/MIDlet"
RETURN = b"\xb1"


def midlet_class(name="Main"):
    writer = ClassWriter(name, MIDLET)
    call_super = b"\x2a\xb7" + writer.member(MIDLET, "<init>", "()V")
    writer.method(PUBLIC, "<init>", "()V", call_super + RETURN)
    return writer


def printing(writer, code, descriptor="I"):
    """Code that prints the value that `code` pushes."""
    out = writer.member("java/lang/System", "out", "Ljava/io/PrintStream;")
    println = writer.member("java/io/PrintStream", "println", f"({descriptor})V")
    return b"\xb2" + out + code + b"\xb6" + println


def saying(name, text):
    writer = midlet_class(name)
    code = printing(writer, b"\x13" + writer.value(text), "Ljava/lang/String;")
    writer.method(PUBLIC, "startApp", "()V", code + RETURN)
    return bytes(writer)


def write_jar(folder, entries):
    (folder / "game.jar").write_bytes(pack(entries))
    return folder / "game.jar"


def run(folder, writer, code, handlers=(), others=(), frames=3):
    writer.method(PUBLIC, "startApp", "()V", code, handlers)
    classes = {f"{each.name}.class": bytes(each) for each in (writer, *others)}
    emulator = Emulator(write_jar(folder, classes), screen="8x8")
    emulator.step(frames)
    return emulator
