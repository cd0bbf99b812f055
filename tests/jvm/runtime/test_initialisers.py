"""What a method holds stays reachable while one of its instructions runs a static initialiser."""

import pytest

from midp import Emulator, Log

# Each triggers Late's initialiser while `big()`'s array is in a variable or on the operand stack.
HOLDS = {
    "Local": "byte[] mine = big(); int n = Late.n; use(mine, n)",
    "Store": "byte[] mine = big(); Late.n = 1; use(mine, 0)",
    "Stored": "Late.kept = big()",
    "LastUse": "byte[] mine = big(); use(mine, Late.n)",
    "Operand": "use(big(), Late.n)",
    "Field": "use(boxed().inside, Late.n)",
    "Argument": "Late.take(big())",
    "Condition": "byte[] mine = big(); if (weak != null && Late.n == 0) use(mine, 0)",
    "Handler": "Object it = big(); try { throw new Error(); } catch (Error e) { use(it, Late.n); }",
    "Resumed": "use(big(), napped() + Late.n)",
    "Outer": "byte[] mine = big(); use(mine, Middle.n)",
    "New": "byte[] mine = big(); new Late(); use(mine, 0)",
}
DROPS = {
    "Dead": "byte[] mine = big(); use(mine, 0); use(null, Late.n)",
    "Measured": "use(null, big().length + Late.n)",
}
SOURCE = """
class Late {
    static int n; static Object kept;
    static { App.nap(100); System.gc(); App.say(Holder.weak.get() == null ? "gone" : "held"); }
    static void take(Object value) {}
}
class Middle { static int n = Late.n; }
class Box { Object inside; }
abstract class Holder extends App {
    static java.lang.ref.WeakReference weak;
    static byte[] big() {
        byte[] it = new byte[999]; weak = new java.lang.ref.WeakReference(it); return it;
    }
    static Box boxed() { Box box = new Box(); box.inside = big(); return box; }
    static int napped() { nap(100); return 0; }
    static void use(Object value, int n) {}
}
""" + "".join(
    f"class {name} extends Holder {{ protected void startApp() {{ {code}; }} }}"
    for name, code in (HOLDS | DROPS).items()
)


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE)


@pytest.mark.parametrize("name", HOLDS | DROPS)
@pytest.mark.parametrize("reloading", [False, True])
def test_only_what_the_method_still_needs_is_held(jar, name, reloading):
    emulator = Emulator(jar, midlet=name)
    for _ in range(8):
        emulator.step()
        if reloading:
            emulator.load_state(emulator.save_state())
    assert emulator.console == ["held" if name in HOLDS else "gone"]


def test_recordings_and_states_of_engine_1_do_not_hold_them(jar):
    old = Emulator(jar, midlet="Local", input=Log.parse("engine: 1"))
    new = Emulator(jar, midlet="Local")
    new.load_state(old.save_state())
    for emulator in (old, new):
        emulator.step(8)
        assert (emulator.console, emulator.log.header.engine) == (["gone"], 1)
