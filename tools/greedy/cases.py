"""The greedy MIDlets' source.

Each case is (set-up, code). A hoarder keeps every object that its expression makes, until it gets
an OutOfMemoryError. A spinner repeats its statement for ever. Both count their rounds in `calls`.
"""

import io
from pathlib import Path

import numpy as np
import PIL.Image

from tools.build_jar import compile_java, pack

_LONG_TEXT = "text = new String(new char[500000]).replace('\\0', 'x')"
_LINES = "text = new String(new char[60000]).replace('\\0', '\\n')"
_HUGE = "image = Image.createImage(1100, 1100); g = image.getGraphics()"
_TWO_HUGE = f"other = Image.createImage(900, 900); {_HUGE.replace('1100', '1000')}"
_STAMP = "image = Image.createImage(Image.createImage(900, 900)); sprite = new Sprite(image)"
_TABLE = "for (int i = 0; i < 20000; i++) table.put(new Integer(i), this)"
_SHOWN = "Display.getDisplay(this).setCurrent"
_PLAYER = 'javax.microedition.media.Manager.createPlayer("device://tone")'
_DIRECT = "com.nokia.mid.ui.DirectUtils.getDirectGraphics(g)"

HOARDERS = {
    "Objects": ("", "new Object()"),
    "Strings": ("", '"" + calls'),
    "Arrays": ("", "new byte[0]"),
    "Vectors": ("", "new Vector(0)"),
    "Tables": ("", "new Hashtable(0)"),
    "Threads": ("", "new Thread()"),
    "Timers": ("", "new Timer()"),
    "Weak": ("", "new java.lang.ref.WeakReference(this)"),
    "Calendars": ("", "Calendar.getInstance()"),
    "Readers": ("", "new InputStreamReader(new ByteArrayInputStream(new byte[0]))"),
    "Traces": ("", "thrown(calls, 22)"),
    "Faults": ("", "caught()"),
    "Keys": (_TABLE, "table.keys()"),
    "Images": ("", "Image.createImage(1, 1)"),
    "Copies": ("image = Image.createImage(1, 1)", "Image.createImage(image)"),
    "Graphics": ("image = Image.createImage(1, 1)", "image.getGraphics()"),
    "Queues": ("", "scribbled()"),
    "Sources": ("", "stamped()"),
    "Sprites": ("image = Image.createImage(1, 1)", "new Sprite(image)"),
    "Sequences": ("image = Image.createImage(1, 1); ints = new int[200000]", "sequenced()"),
    "Masks": (_STAMP, "masked(calls)"),
    "Layers": ("image = Image.createImage(1, 1)", "new TiledLayer(1, 1, image, 1, 1)"),
    "Managers": ("", "new LayerManager()"),
    "Canvases": ("", "new Canvas() { public void paint(Graphics g) {} }"),
    "Items": ("", "new StringItem(null, null)"),
    "Forms": ("", "new Form(null)"),
    "Lists": ("", "new List(null, List.IMPLICIT)"),
    "Measured": (_LINES, "measured()"),
    "Players": ("", _PLAYER),
    "Posts": ("", "posted()"),
    "Resources": ("", 'getClass().getResourceAsStream("/tune.mid")'),
}

SPINNERS = {
    "Stacks": ("", "if (calls < 490) new Sleeper(3900).start(); else nap(1000)"),
    "Yields": ("for (int i = 0; i < 30; i++) new Yielder().start()", "nap(1000)"),
    "Handlers": ("", "if (calls < 490) new Catcher().start(); else nap(1000)"),
    "Throws": ("", "try { fall(3900); } catch (RuntimeException e) {}"),
    "Nested": (
        "for (int i = 0; i < 40; i++) { Vector v = new Vector();"
        " v.addElement(list); v.addElement(list); list = v; }",
        "list.toString()",
    ),
    "NestedTables": (
        "for (int i = 0; i < 40; i++) { Hashtable t = new Hashtable();"
        ' t.put("a", table); t.put("b", table); table = t; }',
        "table.toString()",
    ),
    "Nulls": ("list.setSize(900000)", "list.toString()"),
    "Search": ("list.setSize(900000)", "list.contains(this)"),
    "LongCompare": (
        f'{_LONG_TEXT}; kept = text.substring(1) + "y";'
        " for (int i = 0; i < 100000; i++) list.addElement(text)",
        "list.contains(kept)",
    ),
    "Recount": ("list.setSize(1900000)", "System.gc(); Runtime.getRuntime().freeMemory()"),
    "Rows": ("", "kept = null; kept = new byte[400000][0]"),
    "Checked": (
        "kept = new Object[][] {new Object[900000], new String[900000]}",
        "System.arraycopy(((Object[]) kept)[0], 0, ((Object[]) kept)[1], 0, 900000)",
    ),
    "Form": (
        f"{_LONG_TEXT}; for (int i = 0; i < 100; i++) form.append(text); {_SHOWN}(form)",
        'form.setTitle("" + calls); nap(40)',
    ),
    "Lines": (
        f"{_LINES}; for (int i = 0; i < 900; i++) form.append(text); {_SHOWN}(form)",
        'form.setTitle("" + calls); nap(40)',
    ),
    "Blanks": (
        f"text = new String(new char[2000000]).replace('\\0', ' '); {_SHOWN}(form)",
        "form.append(new StringItem(text, null))",
    ),
    "Choices": (
        f"{_LONG_TEXT}; for (int i = 0; i < 900; i++) menu.append(text, null); {_SHOWN}(menu)",
        'menu.setTitle("" + calls); nap(40)',
    ),
    "Crowd": (f"{_SHOWN}(form)", 'form.append("x")'),
    "Menu": (f"{_SHOWN}(menu)", 'menu.append("x", null)'),
    "Commands": (f"{_SHOWN}(form)", 'form.addCommand(new Command("x", 1, 1))'),
    "Flags": ("kept = new boolean[4000000]", "menu.getSelectedFlags((boolean[]) kept)"),
    "Reveal": (
        'for (int i = 0; i < 5000; i++) form.append("x")',
        "Display.getDisplay(this).setCurrentItem(form.get(0))",
    ),
    "Measure": (_LONG_TEXT, "new StringItem(null, text).getPreferredHeight()"),
    "Glyphs": (
        "char[] all = new char[50000]; for (int i = 0; i < all.length; i++) all[i] = (char) i;"
        " text = new String(all); g = Image.createImage(9, 9).getGraphics()",
        "g.setFont(Font.getFont(calls / 24 % 3 * 32, calls % 8, calls / 8 % 3 * 8));"
        " g.drawString(text, 0, 0, 0)",
    ),
    "Accents": (
        "char[] all = new char[200000]; for (int i = 0; i < all.length; i++)"
        " all[i] = (char) (i < 100000 ? 0x301 : 0x316); text = new String(all)",
        "Font.getDefaultFont().stringWidth(text)",
    ),
    "Fill": (_HUGE, "g.fillRect(0, 0, 2000, 2000)"),
    "Arc": (_HUGE, "g.fillArc(0, 0, 1100, 1100, 10, 300)"),
    "Triangle": (_HUGE, "g.fillTriangle(0, 0, 3000, 0, 0, 3000)"),
    "Translucent": (_HUGE, f"{_DIRECT}.fillTriangle(0, 0, 3000, 0, 0, 3000, -1)"),
    "Blit": (_TWO_HUGE, "g.drawImage(other, 0, 0, 0)"),
    "Rotated": (_TWO_HUGE, "g.drawRegion(other, 0, 0, 900, 900, 5, 0, 0, 0)"),
    "Blend": (
        "other = Image.createRGBImage(translucent(), 320, 320, true);"
        " g = Image.createImage(320, 320).getGraphics()",
        "g.drawImage(other, 0, 0, 0)",
    ),
    "Scroll": (_HUGE, "g.copyArea(0, 0, 1100, 1099, 0, 1, 0)"),
    "Paint": (f"{_TWO_HUGE}; sprite = new Sprite(other)", "sprite.paint(g)"),
    "Tiles": (
        "TiledLayer t = new TiledLayer(800, 800, Image.createImage(1, 1), 1, 1); kept = t;"
        f" t.fillCells(0, 0, 800, 800, 1); {_HUGE}",
        "((TiledLayer) kept).paint(g)",
    ),
    "Collide": (
        _STAMP,
        "sprite.defineCollisionRectangle(0, 0, 900 - calls % 400, 900 - calls / 400 % 400);"
        " sprite.collidesWith(sprite, true)",
    ),
    "Cells": (
        "kept = new TiledLayer(1000, 1000, Image.createImage(1, 1), 1, 1);"
        " sprite = new Sprite(Image.createImage(1000, 1000))",
        "sprite.collidesWith((TiledLayer) kept, false)",
    ),
    "Sequence": (
        "sprite = new Sprite(Image.createImage(1, 1)); ints = new int[500000]",
        "sprite.setFrameSequence(ints)",
    ),
    "Tunes": (
        "kept = new byte[900000]; byte[] b = (byte[]) kept;"
        ' getClass().getResourceAsStream("/tune.mid").read(b)',
        "((byte[]) kept)[999] = (byte) (calls & 127); javax.microedition.media.Manager"
        '.createPlayer(new ByteArrayInputStream((byte[]) kept), "audio/midi")',
    ),
    "Listeners": (
        f"player = {_PLAYER}; player.realize(); for (int i = 0; i < 3000; i++)"
        " player.addPlayerListener(new IdleListener())",
        "player.start(); player.stop()",
    ),
    "Tasks": (
        "",
        "TimerTask t = new TimerTask() { public void run() {} }; timer.schedule(t, 1000000)",
    ),
    "Pictures": ("", 'Image.createImage("/noise.png")'),
}

_COMMON = """
import java.io.*; import java.util.*; import javax.microedition.lcdui.*;
import javax.microedition.lcdui.List; import javax.microedition.lcdui.game.*;
abstract class Greedy extends javax.microedition.midlet.MIDlet implements Runnable {
    int calls; boolean stopped, full; String text; Object kept; int[] ints;
    Vector list = new Vector(); Hashtable table = new Hashtable(); Timer timer = new Timer();
    Form form = new Form("form"); List menu = new List("menu", List.MULTIPLE);
    Image image, other; Graphics g; Sprite sprite; javax.microedition.media.Player player;
    abstract void begin() throws Exception;
    abstract void once() throws Exception;
    protected void startApp() { new Thread(this).start(); }
    public void run() {
        try { for (begin(); ; calls++) once(); }
        catch (OutOfMemoryError e) { full = true; }
        catch (Exception e) { throw new Error(e.toString()); }
        finally { stopped = true; }
    }
    protected void pauseApp() {}
    protected void destroyApp(boolean unconditional) {}
    static void nap(long ms) { try { Thread.sleep(ms); } catch (InterruptedException e) {} }
    static Object thrown(int path, int depth) {
        if (depth == 0) try { throw new Exception(); } catch (Exception e) { return e; }
        if ((path & 1) == 0) return thrown(path >> 1, depth - 1);
        return thrown(path >> 1, depth - 1);
    }
    static void fall(int depth) { if (depth == 0) throw new RuntimeException(); fall(depth - 1); }
    Object scribbled() {
        Image made = Image.createImage(1, 1); Graphics g = made.getGraphics();
        for (int i = 0; i < 100; i++) g.drawString(LINE, i, 0, 0);
        return made;
    }
    static final String LINE = new String(new char[190]).replace('\\0', 'x');
    Object stamped() {
        Image made = Image.createImage(1, 1);
        made.getGraphics().drawImage(Image.createImage(Image.createImage(500, 500)), 0, 0, 0);
        return made;
    }
    int[] translucent() {
        int[] pixels = new int[320 * 320];
        for (int i = 0; i < pixels.length; i++) pixels[i] = 0x80000000 + i;
        return pixels;
    }
    Object sequenced() { Sprite s = new Sprite(image); s.setFrameSequence(ints); return s; }
    Object masked(int n) {
        Sprite s = new Sprite(image);
        s.defineCollisionRectangle(0, 0, 900 - n % 100, 900 - n / 100 % 400);
        s.collidesWith(s, true);
        return s;
    }
    Object measured() { Item it = new StringItem(null, text); it.getPreferredHeight(); return it; }
    Object posted() {
        if (kept == null) kept = new Sleeper(0);
        Display.getDisplay(this).callSerially((Runnable) kept);
        return null;
    }
    Object caught() { try { return text.trim(); } catch (RuntimeException e) { return e; } }
}
class Sleeper extends Thread {
    int depth;
    Sleeper(int depth) { this.depth = depth; }
    void down(int n) { if (n > 0) down(n - 1); else rest(); }
    void rest() { Greedy.nap(1000000); }
    public void run() { down(depth); }
}
class Yielder extends Sleeper {
    Yielder() { super(3900); }
    void rest() { for (;;) Thread.yield(); }
}
class Catcher extends Thread {
    public void run() { try { Greedy.fall(3900); } catch (Exception e) { Greedy.nap(1000000); } }
}
class IdleListener implements javax.microedition.media.PlayerListener {
    public void playerUpdate(javax.microedition.media.Player p, String event, Object data) {}
}
"""
_CLASS = """class {0}Greed extends Greedy {{
    void begin() throws Exception {{ {1}; }}
    void once() throws Exception {{ {2}; }}
}}"""

_SOURCE = _COMMON + "".join(
    [_CLASS.format(name, first, f"list.addElement({it})") for name, (first, it) in HOARDERS.items()]
    + [_CLASS.format(name, *code) for name, code in SPINNERS.items()]
)


def build_jar(folder: Path) -> Path:
    """Build one jar of all the cases. The case `X` is the MIDlet class `XGreed`."""
    source, jar = folder / "Greedy.java", folder / "greedy.jar"
    source.write_text(_SOURCE, "utf-8")
    classes = compile_java([source], folder / "classes")
    jar.write_bytes(pack({"META-INF/MANIFEST.MF": b"", **_resources(), **classes}))
    return jar


def _resources() -> dict[str, bytes]:
    track = b"\x00\x90\x40\x40" + b"\x00\x40\x40" * 300_000
    tune = b"MThd\0\0\0\6\0\0\0\1\0\x60MTrk" + len(track).to_bytes(4) + track
    picture = io.BytesIO()
    noise = np.random.default_rng(0).integers(0, 256, (280, 280, 3), np.uint8)
    PIL.Image.fromarray(noise).save(picture, "png")
    return {"tune.mid": tune, "noise.png": picture.getvalue()}
