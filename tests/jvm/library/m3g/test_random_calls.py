"""A MIDlet that calls every method of M3G at random, with some extreme arguments.

It prints a hash of all that it can see: results, exceptions, the clock and its free memory.
"""

from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar

import pytest

from midp import Emulator
from midp.jvm.formats import classfile
from midp.jvm.library.jsr.m3g import PACKAGE
from midp.jvm.runtime.declare import DECLARATIONS
from midp.m3g import work
from midp.m3g.render.pipeline import draw_triangles
from tests.emulator.copies import future, seen
from tests.jvm.library.m3g.scenes import IMPORT, SHAPES

FRAMES = 30

SOURCE = """
class Calls extends App implements Runnable {
    static final int[] INTS = {-1, 63, 255, 1024, 2048, 65535, 65536, -1 << 31, -1 >>> 1};
    static final float[] FLOATS = {0f / 0, 1f / 0, -1f / 0, -0f, 3.4e38f, -1e19f, 1e-45f, 1e-20f};
    Random random = new Random();
    Vector pool = new Vector();
    Graphics3D g3 = Graphics3D.getInstance();
    Graphics screen;
    World world;
    int[] constants;
    int hash;

    protected void startApp() { new Thread(this).start(); }
    public void run() {
        class Screen extends GameCanvas { Screen() { super(true); } Graphics g = getGraphics(); }
        Screen canvas = new Screen();
        Display.getDisplay(this).setCurrent(canvas);
        screen = canvas.g;

        for (int turn = 0; ; turn++) {
            if (turn % 12 == 0) newScene();
            for (int i = 0; i < 60; i++) attempt(below(CALLS));
            for (int step = -4; step < 0; step++) attempt(step);
            canvas.flushGraphics();
            System.gc();
            say(hash + " " + System.currentTimeMillis() + " " + Runtime.getRuntime().freeMemory());
            nap(10);
        }
    }
    void newScene() {
        pool.removeAllElements();
        Appearance look = new Appearance();
        look.setMaterial(new Material());
        look.setFog(new Fog());
        look.getFog().setLinear(1, 9);
        look.setPolygonMode(new PolygonMode());
        look.setCompositingMode(new CompositingMode());
        look.setTexture(0, new Texture2D(new Image2D(Image2D.RGBA, 4, 8, bytes(128))));
        look.setTexture(1, new Texture2D(S.image()));
        look.getTexture(1).setFiltering(Texture2D.FILTER_LINEAR, Texture2D.FILTER_LINEAR);
        SkinnedMesh skin = new SkinnedMesh(S.square(), S.strip(), look, new Group());
        skin.addTransform(skin.getSkeleton(), 1, 0, 2);
        world = S.world(skin);
        VertexBuffer[] targets = {S.square()};
        world.addChild(new MorphingMesh(S.square(), targets, S.strip(), look));
        world.addChild(new Sprite3D(true, S.image(), look));
        world.addChild(new Light());
        world.setBackground(new Background());
        skin.getSkeleton().addAnimationTrack(S.slide());
        Object[] all = {screen, world, g3, new Transform(), new RayIntersection()};
        for (int i = 0; i < all.length; i++) keep(all[i]);
        for (int i = 0; i < pool.size(); i++) if (pool.elementAt(i) instanceof Object3D) {
            Object3D[] found = new Object3D[20];
            int size = ((Object3D) pool.elementAt(i)).getReferences(found);
            while (size-- > 0) keep(found[size]);
        }
    }
    void attempt(int number) {
        try {
            if (number == -4) g3.releaseTarget();
            else if (number == -3) g3.bindTarget(below(4) > 0 ? screen : any(Image2D.class));
            else if (number == -2) keep(world.animate(below(100)));
            else if (number == -1) g3.render(world);
            else call(number);
        } catch (Throwable thrown) {
            keep(thrown.toString().hashCode());
            // These are what Python's own errors become, including a failed bounds check.
            if (thrown instanceof ArrayIndexOutOfBoundsException
                || "/ by zero".equals(thrown.getMessage())
                || thrown instanceof Error && !(thrown instanceof OutOfMemoryError))
                say("! call" + number + " threw " + thrown);
        }
    }

    int below(int limit) { return (random.nextInt() >>> 1) % limit; }
    int anInt() {
        int kind = below(12);
        if (kind == 0) return INTS[below(INTS.length)];
        return kind < 5 && constants.length > 0 ? constants[below(constants.length)] : below(5);
    }
    float aFloat() { return below(12) == 0 ? FLOATS[below(FLOATS.length)] : (below(19) - 4) / 8f; }
    int length() { return below(2) == 0 ? 16 : below(5); }
    byte[] bytes(int n) {
        byte[] a = new byte[n]; while (n-- > 0) a[n] = (byte) below(256); return a;
    }
    short[] shorts(int n) {
        short[] a = new short[n]; while (n-- > 0) a[n] = (short) anInt(); return a;
    }
    int[] ints(int n) { int[] a = new int[n]; while (n-- > 0) a[n] = anInt() | below(4); return a; }
    float[] lastFloats = {};
    float[] floats(int n) {
        for (int i = 0; i < lastFloats.length; i++) keep(lastFloats[i]);
        for (lastFloats = new float[n]; n-- > 0; ) lastFloats[n] = aFloat();
        return lastFloats;
    }
    Object any(Class kind) {
        for (int tries = below(20) == 0 ? 0 : 4 * pool.size(); tries > 0; tries--) {
            Object found = pool.elementAt(below(pool.size()));
            if (kind.isInstance(found)) return found;
        }
        return null;
    }
    void keep(int value) { hash = 31 * hash + value; }
    void keep(float value) { keep(Float.floatToIntBits(value)); }
    void keep(boolean value) { keep(value ? 1 : 0); }
    void keep(Object value) {
        if (value != null && !pool.contains(value)) pool.addElement(value);
        keep(pool.indexOf(value == null ? this : value));
    }
    METHODS
}
"""


def argument(written):
    name = written.rpartition("/")[2].rstrip("?![]")
    if "[" in written and name.islower():
        return f"{name}s(length())"
    if "[" in written:
        return f"new {name}[] {{{argument(name)}, {argument(name)}}}"
    simple = {"int": "anInt()", "float": "aFloat()", "boolean": "below(4) > 0", "String": '"/"'}
    return simple.get(name, f"({name}) any({name}.class)")


def statements():
    """A call of each method, whose ints are often the constants of its class."""
    for java_name in sorted(name for name in DECLARATIONS if name.startswith(PACKAGE)):
        declaration, owner = DECLARATIONS[java_name], java_name.rpartition("/")[2]
        names = [name for name in dir(declaration.python_class) if name.isupper()]
        constants = ", ".join(f"{owner}.{name}" for name in names)
        for flags, result, name, parameters, _ in (it.signature for it in declaration.members):
            if parameters is None:
                continue
            receiver = owner if flags & classfile.STATIC else f"({argument(owner)})"
            callee = f"new {owner}" if name == "<init>" else f"{receiver}.{name}"
            call = f"{callee}({', '.join(map(argument, parameters))})"
            call = call if result == "void" and name != "<init>" else f"keep({call})"
            yield f"constants = new int[] {{{constants}}}; {call};"


def source():
    calls = list(statements())
    methods = [f"void call{at}() throws IOException {{ {it} }}" for at, it in enumerate(calls)]
    cases = " ".join(f"case {at}: call{at}(); break;" for at in range(len(calls)))
    methods.append(f"void call(int number) throws IOException {{ switch (number) {{ {cases} }} }}")
    return SOURCE.replace("METHODS", "\n".join(methods)).replace("CALLS", str(len(calls)))


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(IMPORT + source() + SHAPES)


def emulator_of(jar, seed):
    return Emulator(jar, "nokia-6300", seed=seed, midlet="Calls", screen="32x24")


@pytest.mark.parametrize("seed", range(2))
def test_no_call_meets_a_python_error_or_works_unpaid(jar, seed, monkeypatch):
    uncharged = work.Work()
    monkeypatch.setattr(work, "_current", ContextVar("work", default=uncharged))
    emulator = emulator_of(jar, seed)
    emulator.step(FRAMES)
    assert len(emulator.console) > FRAMES and emulator.errors == []
    assert [line for line in emulator.console if line.startswith("!")] == []
    assert not any(uncharged.counts)
    assert len(draw_triangles.signatures) == 1  # A new type of array would compile it again.


def test_looking_saving_and_loading_change_nothing(jar):
    plain, disturbed = emulator_of(jar, 2), emulator_of(jar, 2)
    for _ in range(FRAMES):
        disturbed.fields()
        disturbed.load_state(disturbed.save_state())
        disturbed.step()
        plain.step()
    assert seen(disturbed) == seen(plain)


def test_runs_in_two_threads_do_not_meet(jar):
    """They share the renderer's working memory."""

    def played(seed):
        return future(emulator_of(jar, seed), FRAMES // 2)

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(played, (3, 4))) == [played(3), played(4)]
