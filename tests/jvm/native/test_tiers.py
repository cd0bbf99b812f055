"""What is compiled under each setting, and what happens on a host that cannot run native code."""

import re
import sys

import llvmlite.binding as llvm
import pytest

from midp.jvm import suite
from midp.jvm.formats.classfile import PUBLIC, STATIC
from midp.jvm.native import compiler, cpython, execution, heat, machine
from midp.jvm.native.library import INTRINSICS
from midp.jvm.native.tiers import Tier
from tests.jvm.assembly import RETURN, midlet_class, printing, write_jar
from tests.jvm.native.differential import (
    DEFAULT,
    NATIVE,
    PYTHON,
    compare,
    counting_entries,
    phone,
    record,
    start,
)

SOURCE = """
class Hot extends App {
    int mix(int a, int b) { return a * 31 + b; }
    protected void startApp() {
        int sum = 0;
        for (int i = 0; i < 600000; i++) sum = mix(sum, "text".charAt(i & 3));
        say("ended with " + sum);
    }
}
class Failing extends App {
    static int[] a = new int[40];
    static void store(int n) { STORES }
    protected void startApp() {
        for (int n = 0; n < 60; n++) try { store(n); } catch (Exception e) { e.printStackTrace(); }
        say("ended");
    }
}
""".replace("STORES", "".join(f"a[{index} + n] = n;" for index in range(40)))
FAST = phone(speed=20_000)


@pytest.fixture(scope="module")
def built(midlet):
    jar = midlet(SOURCE)
    return jar, record([PYTHON], jar, FAST, midlet="Hot")


@pytest.fixture(autouse=True)
def compiled(monkeypatch):
    """Starts with nothing compiled for any program, and lists what then is, with its tier."""
    found, compile_ = [], compiler.Compiler.compile

    def listing(self, linker, entries, tier):
        compile_(self, linker, entries, tier)
        found.extend((entry, tier) for entry in entries if entry in self.entries)

    monkeypatch.setattr(suite, "_programs", {})
    monkeypatch.setattr(compiler.Compiler, "compile", listing)
    return found


@pytest.fixture
def impatient(monkeypatch):
    """However fast the host, the loop is hot enough."""
    monkeypatch.setattr(heat, "_TO_LOAD_COMPILER", 0)


def test_this_python_is_supported():
    assert cpython.is_supported() or sys.version_info >= (3, 15)


def test_by_default_a_hot_loop_is_compiled_and_entered(built, compiled, impatient):
    jar, expected = built
    with counting_entries() as entries:
        assert record([DEFAULT], jar, FAST, midlet="Hot") == expected
    names = {(entry.method.name, entry.loop is not None) for entry, _ in compiled}
    assert {("startApp", True), ("mix", False)} <= names
    assert 0 < len(entries) < 300_000  # So the loop itself was entered, not only its callee.


def test_a_forced_loop_is_entered_at_each_tier(built, compiled):
    jar, expected = built
    assert record([NATIVE], jar, FAST, midlet="Hot") == expected
    assert [tier for entry, tier in compiled if entry.loop] == [Tier.QUICK, Tier.OPTIMISED]


def test_nothing_is_compiled_when_it_is_off_or_the_game_is_light(built, compiled):
    with counting_entries() as entries:
        start(PYTHON, built[0], FAST, midlet="Hot").step(10)
        record([DEFAULT], built[0], FAST, midlet="Failing")
    assert (compiled, entries) == ([], [])


def refuse(*_, **__):
    raise OSError("no executable memory")


@pytest.mark.parametrize("setting", [DEFAULT, NATIVE])
@pytest.mark.parametrize(
    "obstacle",
    [
        (cpython, "is_supported", lambda: False),
        (llvm, "check_jit_execution", refuse),
        (machine.Machine, "add", refuse),
    ],
    ids=["python", "host", "later"],
)
def test_the_fallback_is_quiet(built, compiled, impatient, setting, obstacle, monkeypatch, capfd):
    jar, expected = built
    monkeypatch.setattr(*obstacle)
    assert record([setting], jar, FAST, 3, midlet="Hot") == ([], [], expected.moments[:3])
    assert compiled == []
    assert capfd.readouterr() == ("", "")


def test_an_intrinsic_that_cannot_be_compiled_is_left_to_python(built, monkeypatch):
    def addresses(routines, compile_=execution.addresses):
        return refuse() if routines[0] in INTRINSICS.values() else compile_(routines)

    monkeypatch.setattr(execution, "addresses", addresses)
    compare(built[0], FAST, frames=2, midlet="Hot")


def test_a_method_that_hands_over_at_too_many_offsets_is_given_up(built, monkeypatch):
    answers, note_exit = [], compiler.Compiler.note_exit

    def noting(self, method, *rest):
        goes_on = note_exit(self, method, *rest)
        answers.extend([goes_on] * (method.name == "store"))
        return goes_on

    monkeypatch.setattr(compiler, "_EXIT_WORK_LIMIT", 2000)
    monkeypatch.setattr(compiler.Compiler, "note_exit", noting)
    compare(built[0], FAST, midlet="Failing")
    assert answers == [True] * 8 + [False]


def test_no_text_of_a_jar_reaches_llvm(tmp_path, monkeypatch):
    texts, add = [], machine.Machine.add
    monkeypatch.setattr(machine.Machine, "add", lambda *all: texts.append(all[1]) or add(*all))
    name = 'Secret"\n}\ndefine void @evil() {'
    writer = midlet_class("Secret")
    writer.field(STATIC, name, "LSecret;")
    writer.field(PUBLIC, name, "I")
    static, field = (writer.member("Secret", name, each) for each in ("LSecret;", "I"))
    body = b"\x2a\xb3" + static + b"\xb2" + static + b"\xc0" + writer.type("Secret")
    body += b"\xb4" + field + b"\xbd" + writer.type("Secret") + b"\x13" + writer.value(name)
    writer.method(PUBLIC, name, "()Ljava/lang/String;", body + b"\xb0")
    call = b"\x2a\xb6" + writer.member("Secret", name, "()Ljava/lang/String;")
    writer.method(PUBLIC, "startApp", "()V", printing(writer, call, "Ljava/lang/String;") + RETURN)
    jar = write_jar(tmp_path, {"Secret.class": bytes(writer)})
    assert "\n".join(compare(jar, phone(), frames=1).console) == name
    methods = "\n".join(text for text in texts if "@method" in text)
    assert methods.count("define") >= 3
    assert not re.search("Secret|evil|java|startApp|println", methods)
