"""3D as part of a run: its time and memory, save states, number systems, and paths to values."""

import copy
import dataclasses
import gc
import tracemalloc

import pytest

import midp
from midp import Emulator, Log
from midp.errors import InputError
from midp.phone import find_phone
from tests.emulator.copies import assert_copies_go_on_alike, elsewhere, future, futures, python
from tests.jvm.library.m3g.scenes import IMPORT, SHAPES
from tests.jvm.native import differential

SOURCE = """
class Flat extends App { protected void startApp() {
    say(System.getProperty("microedition.m3g.version"));
    if (getAppProperty("never") != null) new World();
} }
class Hero extends Mesh {
    int lives = 3, x = 8;
    Hero() { super(S.square(), S.strip(), new Appearance()); }
}
class Score { int points = 40; }
abstract class Script extends App implements Runnable {
    static Graphics3D g3 = Graphics3D.getInstance();
    static Object kept;
    static long free() { System.gc(); return Runtime.getRuntime().freeMemory(); }
    static Group chain(int length) {
        Group top = new Group();
        while (--length > 0) { Group next = new Group(); next.addChild(top); top = next; }
        return top;
    }
    protected void startApp() { new Thread(this).start(); }
    public void run() { play(); say("ended"); }
    abstract void play();
}
/** It sleeps with its target bound, so every state is taken in the middle of a picture. */
class Game extends Script {
    World world;
    Transform pose = new Transform();
    float[] at = new float[3];
    void play() {
        class Screen extends GameCanvas { Screen() { super(true); } Graphics g = getGraphics(); }
        Screen screen = new Screen();
        Display.getDisplay(this).setCurrent(screen);
        Hero hero = new Hero();
        hero.addAnimationTrack(S.slide());
        hero.getAppearance(0).setMaterial(new Material());
        hero.getAppearance(0).setTexture(0, new Texture2D(S.image()));
        hero.getAppearance(0).getTexture(0).setFiltering(209, 209);
        hero.getVertexBuffer().setPositions(hero.getVertexBuffer().getPositions(null), 0.5f,
            new float[] {0.1f, 0.2f, 0});
        world = S.world(hero);
        world.addChild(new Light());
        world.addChild((Node) chain(2).duplicate());
        world.getActiveCamera().setUserObject(new Score());
        for (int turn = 0; ; turn++) {
            g3.bindTarget(screen.g);
            world.animate(turn * 5);
            hero.postRotate(turn * 0.7f, 0, 0, 1);
            hero.getTranslation(at);
            g3.render(world);
            nap(40);
            g3.render(hero, pose);
            g3.releaseTarget();
            screen.flushGraphics();
            say(free() + " " + at[0] * 2 + " " + world.getActiveCamera().getAlphaFactor());
        }
    }
}
/** It sleeps inside `paint`, while it draws the texture and while it draws with it. */
class Painter extends Script { void play() {
    Canvas canvas = new Canvas() {
        Mesh mesh = S.mesh();
        World world = S.world(mesh);
        Image2D image = new Image2D(Image2D.RGB, 16, 16);
        protected void paint(Graphics g) {
            Texture2D texture = new Texture2D(image);
            texture.setFiltering(Texture2D.FILTER_LINEAR, Texture2D.FILTER_LINEAR);
            mesh.getAppearance(0).setTexture(0, texture);
            Object[] targets = {image, g};
            for (int i = 0; i < 2; i++) {
                g3.bindTarget(targets[i]);
                g3.render(world);
                g.drawLine(0, 0, 30, 20);
                nap(40);
                mesh.postRotate(10, 1, 1, 1);
                g3.render(mesh, null);
                g3.releaseTarget();
            }
            say(System.currentTimeMillis());
            repaint();
        }
    };
    Display.getDisplay(this).setCurrent(canvas);
} }
class Chain extends Script { void play() {
    Node top = chain(10000);
    top = (Node) top.duplicate();  // so that most nodes have no Java object
    for (say("built"); ; nap(40)) say("" + (((Group) top).getChild(0).getParent() == top));
} }
class Memory extends Script { void play() {
    say(free());  // which makes System.out and the Runtime
    long before = free();
    kept = new VertexArray(10000, 3, 2); say(before - free());
    kept = new Image2D(Image2D.RGB, 100, 100); say(before - free());
    kept = chain(100).duplicate(); say(before - free());
    kept = null; say(before - free());
    for (int i = 0; i < 100; i++) new Image2D(Image2D.RGBA, 100, 100);
    try { new Image2D(Image2D.RGBA, 1000, 1000); } catch (OutOfMemoryError e) { say("image"); }
    kept = chain(4000);
    try { ((Node) kept).duplicate(); } catch (OutOfMemoryError e) { say("duplicate"); }
    kept = null; say(before - free());
} }
/** It keeps each image for a while, so that Python's collector takes it for long-lived. */
class Litter extends Script { void play() {
    Object[] recent = new Object[10];
    for (int i = 0; i < 200; i++) recent[i % 10] = new Image2D(Image2D.RGBA, 400, 400);
} }
abstract class Hoard extends Script {
    abstract Object make();
    void play() {
        Vector all = new Vector();
        try { while (true) all.addElement(make()); }
        catch (OutOfMemoryError e) { all = null; say(e.getMessage()); }
    }
}
class Transforms extends Hoard { Object make() { return new Transform(); } }
class Duplicates extends Hoard { Node tree = chain(99); Object make() { return tree.duplicate(); } }
/** 20 lit, textured submeshes of 100 triangles and 66 vertices cover about 100,000 pixels. */
class Frame extends Script { void play() {
    byte[] grid = new byte[66 * 3];
    int[] indices = new int[110];
    for (int i = 0; i < 66; i++) {
        grid[3 * i] = (byte) (i % 11);
        grid[3 * i + 1] = (byte) (i / 11);
    }
    for (int i = 0; i < 110; i++) indices[i] = i / 2 + (i % 2 == 0 ? 11 : 0);
    VertexBuffer vertices = new VertexBuffer();
    vertices.setPositions(S.bytes(3, grid), 10, null);
    vertices.setNormals(S.bytes(3, grid));
    vertices.setTexCoords(0, S.bytes(3, grid), 1, null);
    Appearance look = new Appearance();
    look.setMaterial(new Material());
    look.setTexture(0, new Texture2D(S.image()));
    IndexBuffer strips = new TriangleStripArray(indices, new int[] {22, 22, 22, 22, 22});
    World world = S.world(new Light());
    world.getActiveCamera().setParallel(320, 0.75f, 1, 9);
    for (int i = 0; i < 20; i++) world.addChild(new Mesh(vertices, strips, look));
    Graphics g = Image.createImage(240, 320).getGraphics();
    long start = System.currentTimeMillis();
    for (int i = 0; i < 4; i++) { g3.bindTarget(g); g3.render(world); g3.releaseTarget(); }
    say((System.currentTimeMillis() - start) / 4);
} }
class Searches extends Script { void play() {
    Group top = chain(2000), bottom = top;
    while (bottom.getChildCount() > 0) bottom = (Group) bottom.getChild(0);
    long start = System.currentTimeMillis();
    for (int i = 0; i < 10; i++) try { bottom.addChild(top); } catch (IllegalArgumentException e) {}
    say(System.currentTimeMillis() - start);

    SkinnedMesh mesh = new SkinnedMesh(S.square(), S.strip(), null, top);
    start = System.currentTimeMillis();
    for (int i = 0; i < 10; i++) mesh.getBoneTransform(bottom, new Transform());
    say(System.currentTimeMillis() - start);
} }
"""


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(IMPORT + SOURCE + SHAPES)


def played(jar, midlet, phone="generic", until="ended", **options):
    emulator = Emulator(jar, phone, midlet=midlet, **options)
    while until not in emulator.console and not emulator.errors and emulator.frame < 2000:
        emulator.step()
    assert emulator.errors == []
    return emulator


def game(jar, frames=6, **options):
    emulator = Emulator(jar, midlet="Game", screen="32x32", **options)
    emulator.step(frames)
    assert emulator.errors == [] and emulator.screen.any()
    return emulator


def test_3d_is_not_loaded_until_it_is_used(jar):
    code = f"""
import midp, sys
emulator = midp.Emulator({str(jar)!r}, "nokia-6300", midlet="Flat")
emulator.step(3); emulator.load_state(emulator.save_state()); emulator.fields()
print(*emulator.console, "midp.m3g" in sys.modules)"""
    assert python("-c", code).split() == [b"1.1", b"False"]


@pytest.mark.parametrize(
    ("phone", "version"), [("generic", "null"), ("nokia-6600", "null"), ("nokia-6300", "1.1")]
)
def test_only_a_phone_that_had_it_gives_a_version(jar, phone, version):
    assert played(jar, "Flat", phone, until=version).console == [version]


def test_a_recording_of_engine_1_has_no_3d(jar):
    emulator = Emulator(jar, midlet="Game", input=Log.parse("engine: 1"))
    emulator.step(2)
    assert "javax.microedition.m3g.Graphics3D" in emulator.errors[0]["message"]


# Time


@pytest.mark.parametrize(
    ("phone", "least_ms", "most_ms"),
    [("generic", 15, 20), ("nokia-6300", 15, 20), ("sonyericsson-k750i", 22, 30)],
)
def test_a_frame_takes_about_as_long_as_on_a_phone(jar, phone, least_ms, most_ms):
    assert least_ms <= int(played(jar, "Frame", phone).console[0]) <= most_ms


def test_a_search_up_a_tree_is_charged_even_if_it_throws(jar):
    assert all(int(ms) >= 10 for ms in played(jar, "Searches").console[:2])


# Memory


def test_scenes_take_the_heap_until_they_are_dropped(jar):
    phone = dataclasses.replace(find_phone("generic"), heap_kb=1024)
    _, vertices, image, nodes, *rest = played(jar, "Memory", phone).console
    assert [int(it) // 1000 for it in (vertices, image, nodes)] == [60, 30, 16]
    assert rest[1:3] == ["image", "duplicate"]
    assert int(rest[0]) == 0 and int(rest[3]) < 100  # the two strings


@pytest.mark.parametrize("name", ["Transforms", "Duplicates"])
def test_small_objects_cannot_fill_the_hosts_memory(jar, name, monkeypatch):
    monkeypatch.setattr("midp.jvm.runtime.host_limits.MEMORY_BYTES", 0)
    phone = dataclasses.replace(find_phone("generic"), heap_kb=1024)
    assert "host memory" in played(jar, name, phone).console[0]


def test_dropped_images_leave_the_hosts_memory(jar):
    gc.disable()
    tracemalloc.start()
    try:
        played(jar, "Litter", dataclasses.replace(find_phone("generic"), heap_kb=8192))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
        gc.enable()
    assert peak < 50_000_000  # They come to 128 MB.


# States


@pytest.mark.parametrize("numbers", ["java", "q16.16"])
def test_a_state_with_a_bound_target_goes_on_alike(jar, numbers):
    """Each line of the console has the free memory."""
    emulator, second_run = game(jar, numbers=numbers), game(jar, numbers=numbers)
    assert_copies_go_on_alike(emulator)
    for _ in range(10):
        second_run.load_state(second_run.save_state())
        second_run.step()
    assert future(second_run)[1] == future(emulator)[1]


def test_a_state_in_the_middle_of_paint_goes_on_alike(jar):
    plain, restored = (Emulator(jar, midlet="Painter", screen="32x32") for _ in range(2))
    for _ in range(12):
        restored.load_state(restored.save_state())
        restored.step()
        plain.step()
    assert future(restored) == future(plain)
    assert plain.errors == [] and len(plain.console) > 5
    assert_copies_go_on_alike(plain)


def test_a_long_chain_is_saved_without_recursion(jar, monkeypatch):
    emulator = played(jar, "Chain", until="built")
    monkeypatch.setattr("midp.jvm.backend._PYTHON_DEPTH", 0)
    emulator.load_state(emulator.save_state())
    twin = copy.deepcopy(emulator)
    assert future(twin, 2) == future(emulator, 2) and emulator.console[-1] == "true"
    both = [emulator, game(jar)]
    assert elsewhere(futures, both, 2) == futures(both, 2)


def test_native_code_sees_the_same(jar):
    differential.compare(jar, differential.phone(), midlet="Game", screen="32x32", frames=8)


# Number systems


@pytest.mark.parametrize("numbers", ["q16.16", "float", "float32"])
def test_other_number_systems_give_nearly_the_same(jar, numbers):
    ours, javas = game(jar, numbers=numbers), game(jar)
    assert ours.peek("at[0]") == pytest.approx(javas.peek("at[0]")) != 0
    assert (ours.screen != javas.screen).mean() < 0.01


def test_compare_runs_a_3d_jar(jar):
    result = midp.compare(
        jar, midlet="Game", screen="32x32", frames=8, outcome="world.children[1].x"
    )
    assert result.same_outcome and result.crashes == []


# Paths


def test_paths_lead_through_a_scene_and_change_nothing(jar):
    emulator, unseen = game(jar), game(jar)
    fields = emulator.fields()
    assert fields["world.activeCamera.userObject.points"] == 40
    assert fields["world.activeCamera.z"] == emulator.peek("world.children[0].z") == 2
    assert (fields["world.children[1].lives"], fields["world.children[1].x"]) == (3, 8)
    assert fields["world.children[1].x@Node"] == emulator.peek("at[0]") > 0
    assert fields["world.children[3].children[0].y"] == 0  # which the game has never asked for
    assert future(emulator) == future(unseen)


@pytest.mark.parametrize("path", ["world.activeCamera.y", "pose.z"])
def test_a_poke_moves_a_node_or_a_transform(jar, path):
    emulator, unmoved = game(jar), game(jar)
    with pytest.raises(InputError, match="cannot hold"):
        emulator.poke(path, 1e39)
    emulator.poke(path, 0.5)
    for each in (emulator, unmoved):
        each.step(4)
    assert emulator.peek(path) == 0.5 and (emulator.screen != unmoved.screen).any()
