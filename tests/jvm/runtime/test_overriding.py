"""A package-private method is overridden only from its own package, and a private one never."""

import pytest

from midp import Emulator, Log
from midp.jvm.formats.classfile import PRIVATE, PUBLIC, STATIC
from tests.jvm.assembly import RETURN, midlet_class, printing, write_jar
from tests.jvm.native.differential import NATIVE, PYTHON, counting_entries, phone, start
from tools.class_writer import ClassWriter

PACKAGE = 0
CLASSES = {  # each with its superclass, and the flags of its `int m()`
    "a/A": ("java/lang/Object", PACKAGE),
    "a/Same": ("a/A", PACKAGE),
    "b/Foreign": ("a/A", PACKAGE),
    "b/ForeignPublic": ("a/A", PUBLIC),
    "a/Back": ("b/Foreign", PACKAGE),
    "b/ForeignHeir": ("b/Foreign", PACKAGE),
    "c/BelowForeignPublic": ("b/ForeignPublic", PUBLIC),
    "a/Widened": ("a/A", PUBLIC),
    "b/BelowWidened": ("a/Widened", PUBLIC),
    "a/Private": ("a/A", PRIVATE),
    "a/BelowPrivate": ("a/Private", PACKAGE),
    "a/sub/Nested": ("a/A", PACKAGE),
}
CALLS = [  # the class that calls its own `m`, the receiver, and whose `m` runs now and in engine 1
    ("a/A", "a/Same", "a/Same", "a/Same"),
    ("a/A", "b/Foreign", "a/A", "b/Foreign"),
    ("a/A", "b/ForeignPublic", "a/A", "b/ForeignPublic"),
    ("a/A", "a/Back", "a/Back", "a/Back"),
    ("a/A", "b/ForeignHeir", "a/A", "b/ForeignHeir"),
    ("a/A", "c/BelowForeignPublic", "a/A", "c/BelowForeignPublic"),
    ("a/A", "b/BelowWidened", "b/BelowWidened", "b/BelowWidened"),
    ("a/A", "a/Private", "a/A", "a/A"),
    ("a/A", "a/sub/Nested", "a/A", "a/sub/Nested"),
    ("b/Foreign", "a/Back", "b/Foreign", "a/Back"),
    ("b/Foreign", "b/ForeignHeir", "b/ForeignHeir", "b/ForeignHeir"),
    ("b/ForeignPublic", "c/BelowForeignPublic", "c/BelowForeignPublic", "c/BelowForeignPublic"),
    ("a/Private", "a/BelowPrivate", "a/Private", "a/Private"),
]
NEW, OLD = ([str([*CLASSES].index(call[column])) for call in CALLS] for column in (2, 3))


def class_file(name):
    parent, flags = CLASSES[name]
    writer = ClassWriter(name, parent)
    writer.method(
        PUBLIC, "<init>", "()V", b"\x2a\xb7" + writer.member(parent, "<init>", "()V") + RETURN
    )
    writer.method(flags, "m", "()I", bytes([0x10, [*CLASSES].index(name), 0xAC]))
    call = b"\x2a\xb6" + writer.member(name, "m", "()I") + b"\xac"
    writer.method(PUBLIC | STATIC, "call", f"(L{name};)I", call)
    return bytes(writer)


@pytest.fixture(scope="module")
def jar(tmp_path_factory):
    """Prints the result of every call, once a frame."""
    main, code = midlet_class(), b""
    for caller, receiver, *_ in CALLS:
        made = b"\xbb" + main.type(receiver) + b"\x59\xb7" + main.member(receiver, "<init>", "()V")
        code += printing(main, made + b"\xb8" + main.member(caller, "call", f"(L{caller};)I"))
    code += b"\x14" + main.value(40, "J") + b"\xb8"
    code += main.member("java/lang/Thread", "sleep", "(J)V")
    main.method(PUBLIC, "startApp", "()V", code + b"\xa7" + (-len(code)).to_bytes(2, signed=True))
    entries = {f"{name}.class": class_file(name) for name in CLASSES}
    return write_jar(tmp_path_factory.mktemp("jar"), entries | {"Main.class": bytes(main)})


@pytest.mark.parametrize("setting", [PYTHON, NATIVE])
def test_each_call_runs_the_method_that_its_engine_selects(jar, setting):
    old = Emulator(jar, phone(), input=Log.parse("engine: 1")).save_state()
    with counting_entries() as entries:
        emulator = start(setting, jar, phone())
        for state, expected in ((emulator.save_state(), NEW), (old, OLD)) * 2:
            emulator.load_state(state)
            emulator.step(6)
            assert (emulator.console[: 4 * len(CALLS)], emulator.errors) == (4 * expected, [])
    assert bool(entries) == (setting == NATIVE)
