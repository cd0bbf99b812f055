"""Calls that no compiler would write, and what `midp check` says of the 3D APIs."""

import pytest

from midp.emulator.emulator import runner_of
from midp.jvm.check import check_jar
from tests.jvm.assembly import RETURN, midlet_class, run

M3G = "javax/microedition/m3g/"
DUP, SPECIAL, STATIC = b"\x59", b"\xb7", b"\xb8"


def new(writer, name, constructor=None):
    """Code that pushes an object. The constructor is that of another class, or "" for none."""
    owner = M3G + (constructor or name)
    call = b"" if constructor == "" else DUP + SPECIAL + writer.member(owner, "<init>", "()V")
    return b"\xbb" + writer.type(M3G + name) + call


@pytest.mark.parametrize(
    ("receiver", "argument", "error"),
    [
        (["Group"], ["Fog"], "VerifyError"),
        (["Group"], ["Light", "Fog"], "VerifyError"),
        (["Group"], ["Light", ""], "InternalError"),
        (["Group", ""], ["Light"], "InternalError"),
        (["Fog"], ["Light"], "InternalError"),
    ],
)
def test_a_wrong_or_unconstructed_object_is_a_java_error(tmp_path, receiver, argument, error):
    writer = midlet_class()
    add_child = SPECIAL + writer.member(f"{M3G}Group", "addChild", f"(L{M3G}Node;)V")
    code = new(writer, *receiver) + new(writer, *argument) + add_child + RETURN
    emulator = run(tmp_path, writer, code)
    assert [each["exception"] for each in emulator.errors] == [f"java.lang.{error}"]
    emulator.load_state(emulator.save_state())


def test_an_unconstructed_node_has_no_values(tmp_path):
    writer = midlet_class()
    writer.field(0x8, "world", f"L{M3G}World;")
    store = b"\xb3" + writer.member("Main", "world", f"L{M3G}World;")
    emulator = run(tmp_path, writer, new(writer, "World", "") + store + RETURN)
    emulator.load_state(emulator.save_state())
    assert (emulator.errors, emulator.fields(), emulator.peek("world.x")) == ([], {}, None)


@pytest.mark.parametrize(
    "name",
    [
        "com.mascotcapsule.micro3d.v3.Graphics3D",
        "javax.microedition.khronos.egl.EGLContext",
        "javax.microedition.m2g.ScalableGraphics",
    ],
)
def test_m3g_is_there_and_the_other_graphics_apis_are_named_as_missing(tmp_path, name):
    writer = midlet_class()
    other = STATIC + writer.member(name.replace(".", "/"), "start", "()V")
    emulator = run(tmp_path, writer, new(writer, "World") + other + RETURN)
    assert (
        runner_of(emulator).backend.start_failure
        == f"startApp threw java.lang.NoClassDefFoundError: {name}"
    )
    assert check_jar(tmp_path / "game.jar") == [
        ("Main.startApp", f"needs the missing class {name}")
    ]
