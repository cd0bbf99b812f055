"""Running MIDlets: time, events, painting, memory, errors, states and `peek`."""

import gc
import threading

import greenlet
import pytest

from midp import Emulator
from midp.errors import InputError

SOURCE = """
class Board extends Canvas {
    static int paints, colour = 0xFF0000;
    protected void paint(Graphics g) { paints++; g.setColor(colour); g.fillRect(0, 0, 999, 999); }
}
class Echo extends App {
    protected void startApp() {
        Display.getDisplay(this).setCurrent(new Board() {
            protected void showNotify() { say("shown after " + paints); }
            protected void keyPressed(int key) { say("press " + key + " " + getGameAction(key)); }
            protected void keyRepeated(int key) { say("repeat " + key); }
            protected void keyReleased(int key) { say("release " + key); }
            protected void pointerPressed(int x, int y) { say("touch " + x + " " + y); }
            protected void pointerReleased(int x, int y) { say("lift " + x + " " + y); }
        });
    }
}
class Ordering extends App implements Runnable {
    Board board = new Board();
    protected void startApp() {
        Display.getDisplay(this).setCurrent(board);
        nap(100);
        board.repaint(); board.repaint(1, 1, 2, 2);
        Display.getDisplay(this).callSerially(this);
        nap(100);
        synchronized (this) { board.repaint(); board.serviceRepaints(); }
        say("serviced " + Board.paints);
    }
    public void run() { say("serially " + Board.paints); }
}
class Racing extends App implements Runnable {
    protected void startApp() {
        Display.getDisplay(this).setCurrent(new Board());
        new Thread(this).start();
    }
    public void run() { say("first " + Board.paints); nap(30); say("then " + Board.paints); }
}
class Hasty extends App implements Runnable {
    String field;
    protected void startApp() {
        nap(10);
        new Thread(this).start();
        for (long end = System.currentTimeMillis() + 200; System.currentTimeMillis() < end;);
        field = "ready";
    }
    public void run() { say(field); }
}
class SlowPaint extends App {
    protected void startApp() {
        Display.getDisplay(this).setCurrent(new Board() {
            protected void paint(Graphics g) {
                colour = 0xFF0000; super.paint(g); nap(200); colour = 0x0000FF; super.paint(g);
            }
        });
    }
}
class Polled extends App {
    static int states, loops, presses;
    static class Screen extends GameCanvas {
        Screen() { super(true); setFullScreenMode(true); }
        protected void keyPressed(int key) { presses++; }
        void loop() {
            for (Graphics g = getGraphics();; loops++) {
                states = getKeyStates();
                g.setColor(loops); g.fillRect(0, 0, getWidth(), getHeight()); flushGraphics();
            }
        }
    }
    protected void startApp() {
        Screen s = new Screen(); Display.getDisplay(this).setCurrent(s); s.loop();
    }
}
class Paced extends App {
    static int sleeps, ticks, spins, seconds;
    protected void startApp() {
        new Timer().scheduleAtFixedRate(new TimerTask() { public void run() { ticks++; } }, 0, 250);
        new Thread() { public void run() { for (;;) spins++; } }.start();
        new Thread() { public void run() {
            for (long start = System.currentTimeMillis();; seconds++)
                while (System.currentTimeMillis() - start < 1000 * (seconds + 1));
        } }.start();
        for (;; sleeps++) nap(1000);
    }
}
class Chance extends App {
    protected void startApp() {
        System.out.print(new Date()); say(" " + new Object().hashCode());
        System.err.print(new Random().nextInt() + " ");
        System.err.print(new Random().nextInt() == new Random().nextInt());
    }
}
class Faulty extends App {
    static int after;
    static void inner(int[] values) { values[2] = 1; }
    protected void startApp() {
        new Thread("w") { public void run() { nap(130); inner(new int[1]); after--; } }.start();
        Display.getDisplay(this).setCurrent(new Board() {
            protected void keyPressed(int key) { after++; throw new IllegalStateException("key"); }
        });
    }
}
class Hungry extends App {
    static int blocks;
    static Object kept;
    protected void startApp() {
        Runtime runtime = Runtime.getRuntime();
        for (int i = 0; i < 300; i++) { kept = new int[9000]; kept = Image.createImage(100, 100); }
        kept = null; System.gc();
        long free = runtime.freeMemory();
        byte[] local = new byte[10000];
        System.gc();
        long used = free - runtime.freeMemory();
        say(runtime.totalMemory() + " " + used + " " + local.length);
        try { for (;; blocks++) kept = new Object[] {kept, new byte[10000]}; }
        catch (OutOfMemoryError e) { kept = null; say("full"); }
        try { String s = "ab"; for (;;) s += s; } catch (OutOfMemoryError e) { say("text"); }
        try { kept = new long[Integer.MAX_VALUE]; } catch (OutOfMemoryError e) { say("array"); }
        try { kept = new int[30000][30000][30000]; } catch (OutOfMemoryError e) { say("nested"); }
        try { new Vector().setSize(1 << 30); } catch (OutOfMemoryError e) { say("vector"); }
        try { Image.createImage(2000, 2000); } catch (OutOfMemoryError e) { say("image"); }
        java.lang.ref.Reference weak = new java.lang.ref.WeakReference(new Object());
        System.gc();
        say(weak.get());
    }
}
class Looper extends App {
    static int count;
    static Object chain;
    static Board board = new Board();
    static Random random = new Random();
    static synchronized void forever() {
        for (int i = 0; i < 3000; i++) chain = new Object[] {chain};
        for (long mine = 1;; count++) {
            try { mine = mine * 31 + random.nextInt(); Thread.sleep(15 + (count & 7)); }
            catch (InterruptedException e) { return; }
            finally { Board.colour = (int) mine ^ new Object().hashCode(); }
            board.repaint(); board.serviceRepaints();
        }
    }
    protected void startApp() { Display.getDisplay(this).setCurrent(board); begin(); }
    void begin() { forever(); }
}
class InKeyHandler extends Looper {
    void begin() {
        board = new Board() { protected void keyPressed(int key) { forever(); } };
        Display.getDisplay(this).setCurrent(board);
    }
}
class InTimer extends Looper {
    void begin() { new Timer().schedule(new TimerTask() { public void run() { forever(); } }, 10); }
}
class InInitialiser extends Looper {
    static class Late { static { forever(); } }
    void begin() { new Late(); }
}
class InCallback extends Looper {
    void begin() { say(new Object() { public String toString() { forever(); return ""; } }); }
}
class Hero extends Sprite { Hero() { super(Image.createImage(4, 4)); } int lives = 3; }
class Fields extends App {
    static int score = 7;
    static boolean won = true;
    static Hero hero;
    String name = "\\u017cuk";
    int[][] grid = {{1, 2}, {3}};
    Vector things = new Vector();
    protected void startApp() {
        nap(50); hero = new Hero(); hero.move(5, 6); things.addElement(hero); score++;
    }
}
class Layers extends App {
    protected void startApp() {
        LayerManager layers = new LayerManager();
        Hero a = new Hero(), b = new Hero();
        layers.append(a); layers.insert(b, 0); b.move(3, 3);
        say((layers.getLayerAt(1) == a) + " " + a.collidesWith(b, true));
        try { a.setFrame(1); } catch (IndexOutOfBoundsException e) { say("no such frame"); }
        Graphics g = Image.createImage(2, 2).getGraphics();
        say("" + (g.getFont() == Font.getDefaultFont()));
        try { g.drawImage(null, 0, 0, 0); } catch (NullPointerException e) { say("no image"); }
    }
}
class Reading extends App {
    protected void startApp() {
        try {
            InputStream in = getClass().getResourceAsStream("text.txt");
            say((char) new InputStreamReader(in, "UTF-8").read() + " " + in.read());
            say(getClass().getResourceAsStream("/../game.jar") + " " + getAppProperty("Level"));
            Image.createImage("/absent.png");
        } catch (IOException e) { say("no picture"); }
    }
}
class Anchors extends App {
    protected void startApp() {
        int[] anchors = {Graphics.TOP, Graphics.RIGHT, Graphics.BOTTOM, 12, 128};
        for (int i = 0; i < anchors.length; i++) try {
            Image image = Image.createImage(2, 2);
            int[] rgb = new int[4];
            image.getGraphics().drawImage(Image.createRGBImage(rgb, 1, 1, false), 1, 1, anchors[i]);
            image.getRGB(rgb, 0, 2, 0, 0, 2, 2);
            for (int at = 0; at < 4; at++) if (rgb[at] != -1) say(at % 2 + "," + at / 2);
        } catch (IllegalArgumentException e) { say("refused"); }
    }
}
class Leaver extends App {
    static int count;
    protected void startApp() { for (;; nap(40)) if (++count == 3) notifyDestroyed(); }
}
"""


@pytest.fixture(scope="module")
def start(midlet):
    jar = midlet(SOURCE, {"text.txt": "ж!".encode()}, "Level: 3")

    def start(name, frames=0, **options):
        emulator = Emulator(jar, midlet=name, **options)
        emulator.step(frames)
        return emulator

    return start


def test_keys_arrive_with_the_phones_codes_and_repeat_while_held(start):
    emulator = start("Echo", 2, phone="siemens-s65")
    emulator.press("LEFT")
    emulator.step(17)
    emulator.release("LEFT")
    emulator.touch(3, 4)
    emulator.lift()
    emulator.step(20)
    keys = ["press -61 2", "repeat -61", "repeat -61", "release -61"]
    assert emulator.console == ["shown after 0", *keys, "touch 3 4", "lift 3 4"]


def test_repaints_merge_and_come_before_call_serially(start):
    assert start("Ordering", 10).console == ["serially 2", "serviced 3"]


def test_a_thread_started_with_a_canvas_runs_before_its_first_paint(start):
    assert start("Racing", 1).console == ["first 0", "then 1"]


def test_a_thread_that_starts_another_has_time_to_finish_setting_up(start):
    emulator = start("Hasty", 2)
    emulator.tap("FIRE")
    emulator.step(8)
    assert emulator.console == ["ready"]


def test_a_frame_never_shows_half_a_paint(start):
    emulator = start("SlowPaint", 3)
    assert emulator.screen[5, 5].tolist() == [255, 255, 255]
    emulator.step(4)
    assert emulator.screen[5, 5].tolist() == [0, 0, 255]


def test_a_game_that_never_sleeps_makes_one_picture_a_frame(start):
    emulator = start("Polled", 10)
    before = emulator.peek("Polled.loops")
    emulator.step(100)
    assert emulator.peek("Polled.loops") - before == 100
    assert emulator.screen[-1, -1].tolist() == [0, 0, before + 100]


def test_get_key_states_reports_keys_whose_events_are_suppressed(start):
    emulator = start("Polled", 10)
    emulator.press("FIRE")
    emulator.release("FIRE")
    emulator.press("4")
    emulator.press("STAR")
    emulator.press("0")
    emulator.step()
    assert emulator.peek("Polled.states") & 0x1FF == 1 << 8 | 1 << 2
    emulator.step()
    assert emulator.peek("Polled.states") & 0x1FF == 1 << 2
    assert 1 <= emulator.peek("Polled.presses") <= 2


def test_busy_threads_do_not_delay_sleeps_or_timers(start):
    emulator = start("Paced", 25 * 4 + 12, phone="nokia-7210")
    assert [emulator.peek(f"Paced.{name}") for name in ("sleeps", "ticks", "seconds")] == [4, 18, 4]
    assert 10_000 < emulator.peek("Paced.spins") < 250 * 4500


def test_the_date_is_fixed_and_random_numbers_follow_the_seed(start):
    first, again, other = (start("Chance", 1, seed=seed).console for seed in (1, 1, 2))
    assert first == again
    assert first[0].startswith("Sat Jan 01 12:00:00 GMT 2005")
    assert first[0] == other[0] and first[1] != other[1] and first[1].endswith("false")


def test_an_uncaught_exception_ends_its_thread_but_events_go_on(start):
    emulator = start("Faulty", 5)
    for _ in range(2):
        emulator.tap("5")
        emulator.step(2)
    worker, keys = emulator.errors
    line = next(n for n, text in enumerate(SOURCE.split("\n"), 1) if "void inner" in text)
    assert worker == {
        **{"frame": 3, "thread": "w", "count": 1, "message": None},
        "exception": "java.lang.ArrayIndexOutOfBoundsException",
        "stack": [f"Faulty.inner (line {line})", f"Faulty$1.run (line {line + 2})"],
    }
    assert (keys["frame"], keys["message"], keys["count"]) == (5, "key", 2)
    assert emulator.peek("Faulty.after") == 2


def test_only_reachable_objects_fill_the_heap(start):
    emulator = start("Hungry", 400, phone="nokia-7210")
    assert emulator.errors == []
    refusals = ["full", "text", "array", "nested", "vector", "image"]
    assert emulator.console == ["204800 10012 10000", *refusals, "null"]
    assert emulator.peek("Hungry.blocks") == 20


@pytest.mark.parametrize(
    "name", ["Looper", "InKeyHandler", "InTimer", "InInitialiser", "InCallback"]
)
def test_a_saved_state_resumes_exactly_in_another_emulator(start, name):
    def fresh():
        return start(name, screen="32x32", watch=["Looper.count"])

    straight = fresh()
    straight.step(2)
    straight.tap("FIRE")
    straight.step(10)
    state = straight.save_state()
    straight.step(20)
    assert straight.peek("Looper.count") > 30

    for _ in range(2):
        relay = fresh()
        relay.load_state(state)
        relay.step(7)
        last = fresh()
        last.step(3)
        last.load_state(relay.save_state())
        last.load_state(last.save_state())
        last.step(13)
        assert (last.digest, last.errors) == (straight.digest, [])


def test_an_emulator_can_be_stepped_from_another_python_thread(start):
    moved, straight = start("Looper", 5), start("Looper", 15)
    worker = threading.Thread(target=moved.step, args=(5,))
    worker.start()
    worker.join()
    moved.step(5)
    assert moved.digest == straight.digest


def test_a_dropped_emulator_leaves_no_threads(start):
    def parked():
        gc.collect()
        return sum(type(each) is greenlet.greenlet and bool(each) for each in gc.get_objects())

    greenlet.getcurrent()
    before = parked()
    emulator = start("Paced", 20)
    assert parked() >= before + 4
    del emulator
    assert parked() == before


def test_peek_follows_fields_from_a_class_or_the_midlet(start):
    emulator = start("Fields", watch=["Fields.hero.lives"])
    assert (emulator.peek("name"), emulator.watch()) == (None, {"Fields.hero.lives": None})
    emulator.step(3)
    expected = {
        **{"Fields.score": 8, "score": 8, "Fields.name": "żuk", "grid": [[1, 2], [3]]},
        **{"grid[0][1]": 2, "grid.length": 2, "grid[5]": None, "hero": "<Hero>"},
        **{"hero.x": 5, "things[0].lives": 3, "Fields.hero.lives": 3},
    }
    assert {name: emulator.peek(name) for name in expected} == expected
    assert emulator.peek("won") is True


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("Fields.scor", "did you mean score"),
        ("Feilds.score", "did you mean Fields"),
        ("hero.live", "did you mean lives"),
        ("Hero.lives", "not static"),
        ("score.real", "no fields"),
        ("hero.__class__", "no field"),
    ],
)
def test_a_wrong_path_is_refused_before_the_run(start, path, message):
    with pytest.raises(InputError, match=message):
        start("Fields", watch=[path])


def test_layers_keep_their_java_identity_and_exceptions(start):
    assert start("Layers", 1).console == ["true true", "no such frame", "true", "no image"]


def test_resources_come_from_the_jar_alone_and_a_reader_does_not_read_ahead(start):
    assert start("Reading", 1).console == ["ж 33", "null 3", "no picture"]


def test_nothing_runs_after_the_midlet_is_destroyed(start):
    assert start("Leaver", 20).peek("Leaver.count") == 3


def test_a_one_sided_anchor_is_completed_and_an_invalid_one_is_refused(start):
    assert start("Anchors", 2).console == ["1,1", "0,1", "1,0", "refused", "refused"]
