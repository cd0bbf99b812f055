"""What MIDP says of Display, Canvas, GameCanvas, Alert and CustomItem, and their events' order."""

import pytest

from midp import Emulator, Log
from tests.jvm.library.java_tables import check, source

CLASSES = """
class U {
    static Display d;
    static void log(Object text) { Main.log += text + " "; }
    static void show(Displayable next) { d.setCurrent(next); App.nap(100); }
    static void reset(MIDlet midlet) {
        d = Display.getDisplay(midlet);
        show(new Form(null));
        Main.log = "";
    }
    static Command command() { return new Command("x", Command.OK, 1); }
    static Gauge gauge() { return new Gauge(null, false, 9, 0); }
    static Alert alert(int ms) { Alert a = new Alert("a"); a.setTimeout(ms); return a; }
    static Runnable run(final String text) {
        return new Runnable() { public void run() { log(text); } };
    }
}
class C extends Canvas {
    String name;
    C(String name) { this.name = name; }
    protected void paint(Graphics g) { U.log(name + "paint"); }
    protected void showNotify() { U.log(name + "show"); }
    protected void hideNotify() { U.log(name + "hide"); }
}
class Sized extends C {
    Sized() { super(""); }
    protected void sizeChanged(int w, int h) { U.log("size" + (h == getHeight())); }
}
class SizedForm extends Form {
    SizedForm() { super(null); }
    protected void sizeChanged(int w, int h) { U.log("size" + (h == getHeight())); }
}
class G extends GameCanvas {
    G() { super(false); }
    Graphics g() { return getGraphics(); }
}
class I extends CustomItem {
    I() { super(null); }
    protected int getMinContentWidth() { return 2; }
    protected int getMinContentHeight() { return 3; }
    protected int getPrefContentWidth(int height) { return 4; }
    protected int getPrefContentHeight(int width) { return 5; }
    protected void paint(Graphics g, int w, int h) { U.log("paint"); }
    protected void sizeChanged(int w, int h) { U.log("size"); }
    protected void showNotify() { U.log("show"); }
    protected void hideNotify() { U.log("hide"); }
    protected void traverseOut() { U.log("out"); }
    protected boolean traverse(int way, int w, int h, int[] r) { U.log("in" + way); return true; }
    void again() { repaint(); }
    void change() { invalidate(); }
}
"""
BAD, NULL, STATE = "IllegalArgumentException", "NullPointerException", "IllegalStateException"
SHOWN = 'C c = new C(""); U.show(c); log = "";'
ITEM = 'I i = new I(); Form f = new Form(null); f.append(i); U.show(f); log = "";'
INDICATOR = "Gauge g = U.gauge(); Alert a = U.alert(9);"
DISPLAY = [
    ('U.show(new C("a")); U.show(new C("b")); return log;', "ashow apaint ahide bshow bpaint "),
    (SHOWN + "U.show(c); U.show(null); return log + c.isShown();", "true"),
    (SHOWN + 'U.d.setCurrent(new C("a")); U.show(new C("b")); return log;', "hide bshow bpaint "),
    (
        SHOWN + 'c.repaint(); U.d.callSerially(U.run("1")); c.repaint();'
        'U.d.callSerially(U.run("2")); nap(100); return log;',
        "paint 1 2 ",
    ),
    ("return Display.getDisplay(null);", NULL),
    ('return "" + U.d.getColor(6);', BAD),
    ('return "" + U.d.vibrate(-1);', BAD),
    ('return "" + U.d.getBestImageWidth(0);', BAD),
    ('U.d.setCurrentItem(U.gauge()); return "";', STATE),
    (INDICATOR + 'a.setIndicator(g); U.d.setCurrentItem(g); return "";', STATE),
]
CANVAS = [
    (SHOWN + "c.serviceRepaints(); c.repaint(0, 0, 0, 5); c.serviceRepaints(); return log;", ""),
    ('C c = new C(""); c.repaint(); c.serviceRepaints(); nap(50); return log;', ""),
    (SHOWN + "c.repaint(); c.serviceRepaints(); return log;", "paint "),
    ("U.show(new Sized()); return log;", "sizetrue show paint ", "show paint "),
    (
        'C c = new Sized(); U.show(c); U.show(new Form("")); log = ""; U.show(c); return log;',
        "show paint ",
    ),
    (
        'C c = new C("") { protected void paint(Graphics g) { U.log("" + isShown()); } };'
        'U.show(c); c.repaint(); U.show(new Form("")); return log + c.isShown();',
        "show true true hide false",
        "show true false hide false",
    ),
    (
        'C c = new C("") { protected void showNotify() { App.nap(150); U.log("shown"); } };'
        "U.show(c); c.repaint(); c.serviceRepaints(); nap(150); return log;",
        "shown paint ",
        "paint shown paint ",
    ),
    (
        'C c = new C(""); for (int a = 0; a < 14; a++) try {'
        "log += c.getGameAction(c.getKeyCode(a));"
        '} catch (IllegalArgumentException e) { log += "-"; } return log;',
        "-12--56-89101112-",
    ),
    ('return new C("").getKeyName(0);', BAD),
    (
        'G c = new G(); c.g().setColor(9); return "" + (c.g() == c.g()) + c.g().getColor();',
        "false0",
    ),
    ('new G().paint(null); return "";', NULL),
    (
        "G c = new G(); c.g().fillRect(0, 0, 1, 1); Image m = Image.createImage(3, 1);"
        "Graphics g = m.getGraphics(); g.translate(1, 0); c.paint(g); int[] p = new int[3];"
        'm.getRGB(p, 0, 3, 0, 0, 3, 1); return "" + p[0] + p[1] + p[2] + c.getKeyStates();',
        "-1-16777216-10",
    ),
    (
        "Form f = new SizedForm(); U.show(f); f.setTicker(null); nap(100); return log;",
        "sizetrue ",
        "",
    ),
]
ALERT = [
    (SHOWN + "U.show(U.alert(10)); nap(100); return log;", "hide show paint "),
    ('U.d.setCurrent(U.alert(10), new C("")); nap(200); return log;', "show paint "),
    ('U.d.setCurrent(U.alert(10), null); return "";', NULL),
    ('U.d.setCurrent(U.alert(10), U.alert(10)); return "";', BAD),
    ('U.show(U.alert(-2)); U.show(U.alert(-2)); return "replaced";', BAD, "replaced"),
    ('U.d.setCurrent(U.alert(-2)); U.show(U.alert(-2)); return "superseded";', "superseded"),
    ('U.show(U.alert(-2)); U.show(U.d.getCurrent()); return "same";', "same"),
    ('U.show(U.alert(-2)); U.d.setCurrent(U.alert(9), new Form("")); return "named";', "named"),
    (
        "Alert a = U.alert(10); a.setCommandListener(new CommandListener() {"
        "public void commandAction(Command c, Displayable d) {"
        'U.log("" + (c == Alert.DISMISS_COMMAND));'
        'U.d.setCurrent(U.alert(-2)); U.log("next"); } }); U.show(a); nap(100); return log;',
        "true next ",
    ),
    (
        "Alert a = U.alert(50); a.addCommand(U.command()); a.addCommand(Alert.DISMISS_COMMAND);"
        "log += a.getTimeout(); a.addCommand(U.command()); return log + a.getTimeout();",
        "50-2",
    ),
    ("return U.alert(0);", BAD),
    ('return "" + AlertType.INFO.playSound(null);', NULL),
    *(
        (f'{INDICATOR} {change}; a.setIndicator(g); return "set";', BAD, old)
        for change, old in [
            ('g.setLabel("")', BAD),
            ("g.addCommand(U.command())", BAD),
            ('new Form("").append(g)', BAD),
            ("g.setLayout(1)", "set"),
            ("g.setPreferredSize(-1, 5)", "set"),
        ]
    ),
    (INDICATOR + 'a.setIndicator(g); g.setDefaultCommand(null); return "set";', STATE, "set"),
    (INDICATOR + 'a.setIndicator(g); a.setIndicator(null); g.setLabel(""); return "free";', "free"),
]
CUSTOM_ITEM = [
    (
        'I i = new I(); return "" + i.getMinimumWidth() + i.getMinimumHeight()'
        "+ i.getPreferredWidth() + i.getPreferredHeight();",
        "2345",
        "0000",
    ),
    (
        "I i = new I() { protected int getMinContentWidth() { return getPreferredWidth(); } };"
        'i.setPreferredSize(3, 9); return "" + i.getPreferredWidth();',
        "3",
    ),
    (
        "U.show(new Form(null, new Item[] {new I()})); return log.substring(log.indexOf('s'), 14);",
        "size show ",
        "show size ",
    ),
    (ITEM + 'U.show(new Form("")); return log;', "out hide ", "hide "),
    (
        ITEM + 'U.show(new Form("")); log = ""; U.show(f); return log;',
        "show in0 paint ",
        "show paint ",
    ),
    (ITEM + "f.deleteAll(); nap(100); return log;", "out hide "),
    (ITEM + "i.change(); nap(100); return log;", "in0 paint ", "paint "),
    (
        ITEM + 'i.again(); U.d.callSerially(U.run("run")); nap(100); return log;',
        "paint run ",
        "run paint ",
    ),
]
ROWS = [("U.reset(this);" + row[0], *row[1:]) for row in DISPLAY + CANVAS + ALERT + CUSTOM_ITEM]

DRIVEN = """
import javax.microedition.lcdui.List;
abstract class Listens extends App implements CommandListener, ItemStateListener {
    void show(Displayable d) { d.setCommandListener(this); Display.getDisplay(this).setCurrent(d); }
    public void commandAction(Command c, Displayable d) { say(c.getLabel()); }
    public void itemStateChanged(Item item) { say("changed"); }
}
class Edits extends Listens {
    protected void startApp() {
        Form form = new Form("", new Item[] {new Gauge("", true, 9, 0)});
        form.addCommand(new Command("Save", Command.OK, 1));
        form.setItemStateListener(this);
        show(form);
    }
}
class Empty extends Listens {
    protected void startApp() {
        List list = new List("", List.IMPLICIT);
        list.setSelectCommand(new Command("Open", Command.ITEM, 1));
        show(list);
    }
}
class Titled extends Listens {
    protected void startApp() {
        Form form = new Form(null) { protected void sizeChanged(int w, int h) { App.say(h); } };
        show(form);
        nap(100);
        form.setTitle("Title");
        nap(100);
        say(form.getHeight());
    }
}
class Polls extends App implements Runnable {
    class Board extends GameCanvas {
        Board() { super(true); }
        void fill(int colour) {
            Graphics g = getGraphics();
            g.setColor(colour);
            g.fillRect(0, 0, 99, 99);
            flushGraphics();
        }
    }
    Board board;
    protected void startApp() {
        if (board != null) return;
        Display.getDisplay(this).setCurrent(board = new Board());
        new Thread(this).start();
    }
    public void run() {
        for (int last = 0; ; nap(20)) {
            int keys = board.getKeyStates();
            if (keys != last) say(last = keys);
            board.fill(board.isShown() ? 0x0000FF : 0xFF0000);
        }
    }
}
"""


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(source(ROWS, CLASSES))


@pytest.fixture(scope="module")
def driven(midlet):
    return midlet(DRIVEN)


def play(jar, name, log):
    emulator = Emulator(jar, midlet=name, input=Log.parse(log))
    emulator.step(15)
    assert not emulator.errors
    return emulator


@pytest.mark.parametrize("engine", [1, 2])
def test_the_rules(jar, engine):
    check(jar, ROWS, engine, frames_each=20, screen="32x32")


@pytest.mark.parametrize(("engine", "order"), [(1, ["Save", "changed"]), (2, ["changed", "Save"])])
def test_an_edit_is_reported_before_a_command_of_the_same_frame(driven, engine, order):
    log = f"engine: {engine}\n5 press RIGHT\n5 press SOFT_LEFT"
    assert play(driven, "Edits", log).console == order


@pytest.mark.parametrize(("engine", "heard"), [(1, ["Open"]), (2, [])])
def test_an_empty_list_withholds_its_select_command(driven, engine, heard):
    log = f"engine: {engine}\n4 press FIRE\n5 press SOFT_LEFT"
    assert play(driven, "Empty", log).console == heard


def test_a_form_hears_that_a_title_has_taken_room(driven):
    before, after, height = map(int, play(driven, "Titled", "").console)
    assert before > after == height
    assert play(driven, "Titled", "engine: 1").console == [str(height)]


def test_a_suspended_game_canvas_flushes_nothing_and_forgets_its_keys(driven):
    log = "midp-log: 2\n3 press UP\n6 suspend\n8 press FIRE\n20 resume"
    emulator = play(driven, "Polls", log)
    assert tuple(emulator.screen[0, 0]) == (0, 0, 255)
    emulator.step(15)
    assert emulator.console == ["2", "0"]
