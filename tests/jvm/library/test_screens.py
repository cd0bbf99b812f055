"""Commands, Form, List, Alert and TextBox, driven by keys and touch."""

from pathlib import Path

import pytest

from midp import Emulator
from midp.testing import check_log

SOURCE = """
import javax.microedition.lcdui.List;
abstract class Base extends App implements CommandListener, ItemStateListener, ItemCommandListener {
    static Command command(String label, int type, int rank) {
        return new Command(label, type, rank);
    }
    Display display() { return Display.getDisplay(this); }
    void show(Displayable d) { d.setCommandListener(this); display().setCurrent(d); }
    public void commandAction(Command c, Displayable d) { say(c.getLabel()); }
    public void commandAction(Command c, Item i) { say(c.getLabel() + " of item"); }
    public void itemStateChanged(Item i) {
        if (i instanceof TextField) say(((TextField) i).getString());
        if (i instanceof Gauge) say("gauge " + ((Gauge) i).getValue());
        if (i instanceof DateField) say(((DateField) i).getDate());
        if (i instanceof ChoiceGroup) {
            ChoiceGroup group = (ChoiceGroup) i;
            int count = group.getSelectedFlags(new boolean[9]);
            say(i.getLabel() + " " + group.getSelectedIndex() + " " + count);
        }
    }
    Form form(Item[] items) {
        Form form = new Form("Settings", items);
        form.setItemStateListener(this);
        show(form);
        return form;
    }
}
class Keys extends Canvas {
    protected void paint(Graphics g) { g.setColor(0x80C0FF); g.fillRect(0, 0, 999, 999); }
    protected void keyPressed(int code) { App.say("key " + code); }
    protected void showNotify() { App.say("canvas"); }
}
class Menu extends Base {
    protected void startApp() {
        Canvas canvas = new Keys();
        canvas.setTitle("A canvas");
        canvas.addCommand(command("Exit", Command.EXIT, 0));
        canvas.addCommand(command("Help", Command.HELP, 2));
        canvas.addCommand(new Command("New", "Start a new game", Command.SCREEN, 1));
        canvas.addCommand(command("Back", Command.BACK, 5));
        show(canvas);
    }
}
class OneCommand extends Base {
    protected void startApp() {
        Canvas canvas = new Keys();
        canvas.addCommand(command("Quit", Command.EXIT, 0));
        show(canvas);
    }
}
class Implicit extends Base {
    List list = new List("Levels", List.IMPLICIT);
    protected void startApp() {
        for (int i = 0; i < 40; i++) list.append("Level " + i, null);
        list.set(0, "First", null);
        list.setTicker(new Ticker("Choose a level"));
        list.addCommand(command("Exit", Command.EXIT, 0));
        show(list);
    }
    public void commandAction(Command c, Displayable d) {
        say((c == List.SELECT_COMMAND) + " " + list.getSelectedIndex()
            + (list.getString(list.getSelectedIndex()) == "First" ? " same string" : ""));
    }
}
class Dot extends CustomItem {
    int at;
    Dot() { super("Dot"); }
    protected int getMinContentWidth() { return 10; }
    protected int getMinContentHeight() { return 10; }
    protected int getPrefContentWidth(int h) { return 60; }
    protected int getPrefContentHeight(int w) { return 12; }
    protected void paint(Graphics g, int w, int h) {
        g.drawRect(0, 0, w - 1, h - 1);
        g.setColor(0x800000);
        g.fillRect(2 + at * 10, 2, 8, 8);
    }
    protected boolean traverse(int way, int w, int h, int[] part) {
        if (way != Canvas.RIGHT) return false;
        at++;
        repaint();
        return true;
    }
    protected void keyPressed(int code) { App.say("dot " + at + " " + code); }
}
class Everything extends Base {
    protected void startApp() {
        String[] three = {"Easy", "Normal", "Hard"};
        StringItem button = new StringItem(null, "Reset", Item.BUTTON);
        button.setDefaultCommand(command("Reset", Command.ITEM, 1));
        button.setItemCommandListener(this);
        Image image = Image.createImage(30, 12);
        image.getGraphics().fillArc(0, 0, 30, 12, 0, 360);
        form(new Item[] {
            new TextField("Name", "", 5, TextField.ANY),
            new ChoiceGroup("Skill", Choice.EXCLUSIVE, three, null),
            new ChoiceGroup("Extras", Choice.MULTIPLE, new String[] {"Sound", "Shake"}, null),
            new ChoiceGroup("Popup", Choice.POPUP, three, null),
            new Gauge("Volume", true, 10, 9),
            new DateField("When", DateField.DATE_TIME),
            new Dot(),
            new ImageItem(null, image, Item.LAYOUT_CENTER, null),
            new Spacer(1, 2),
            new StringItem("About", "Text that is long enough to need wrapping on any phone.\\n"),
            button,
        }).addCommand(command("Back", Command.BACK, 1));
    }
}
class Numbers extends Base {
    protected void startApp() { form(new Item[] {new TextField("", "", 12, TextField.NUMERIC)}); }
}
class Reading extends Base {
    protected void startApp() {
        Form form = form(new Item[] {new Gauge(null, true, 5, 0)});
        for (int i = 0; i < 50; i++) form.append("Line " + i);
        form.append(new TextField(null, null, 5, 0));
    }
}
class Box extends Base {
    TextBox box = new TextBox("Message", "Hello from a box of text", 99, 0);
    protected void startApp() { box.addCommand(command("Send", Command.OK, 1)); show(box); }
    public void commandAction(Command c, Displayable d) { say(box.getString()); }
}
class Timed extends Base {
    protected void startApp() {
        Alert alert = new Alert("Saved", "Your game is safe.", null, AlertType.INFO);
        alert.setIndicator(new Gauge(null, false, Gauge.INDEFINITE, Gauge.CONTINUOUS_RUNNING));
        display().setCurrent(alert, new Keys());
    }
}
class Modal extends Base {
    protected void startApp() {
        display().setCurrent(new Keys());
        Alert alert = new Alert("Wait");
        alert.setTimeout(Alert.FOREVER);
        display().setCurrent(alert);
    }
}
class Listened extends Base {
    protected void startApp() { Alert alert = new Alert("Hm"); alert.setTimeout(500); show(alert); }
    public void commandAction(Command c, Displayable d) { say("" + (c == Alert.DISMISS_COMMAND)); }
}
class Rules extends Base {
    void attempt(int which) {
        Form form = new Form(null);
        Item item = new StringItem(null, null);
        form.append(item);
        if (which == 0) new Form(null).append(item);
        if (which == 1) form.get(1);
        if (which == 2) new TextField(null, "12a", 9, TextField.NUMERIC);
        if (which == 3) new TextBox(null, "long", 3, 0);
        if (which == 4) new List(null, Choice.POPUP);
        if (which == 5) new List(null, List.IMPLICIT).append(null, null);
        if (which == 6) new Gauge(null, true, Gauge.INDEFINITE, 0);
        if (which == 7) display().setCurrent(new Alert(null), new Alert(null));
        if (which == 8) { form.delete(0); new Form(null).append(item); }
    }
    protected void startApp() {
        for (int which = 0; which < 9; which++) {
            try { attempt(which); say("fine"); }
            catch (RuntimeException e) { say(e.getClass().getName().substring(10, 19)); }
        }
        List list = new List(null, List.EXCLUSIVE, new String[] {"a", "b", "c"}, null);
        list.setSelectedIndex(2, true);
        list.insert(0, "z", null);
        int moved = list.getSelectedIndex();
        list.delete(3);
        say(moved + " " + list.getSelectedIndex());
        TextField field = new TextField(null, "abcd", 6, 0);
        field.insert("XY", 1);
        field.delete(0, 2);
        say(field.getString() + field.getCaretPosition() + field.setMaxSize(2) + field.getString());
    }
}
class Accessors extends Base {
    protected void startApp() {
        Command c = new Command("a", "b", Command.OK, 7);
        say(c.getLabel() + c.getLongLabel() + c.getCommandType() + c.getPriority());
        Image image = Image.createImage(3, 4);
        StringItem text = new StringItem("l", null, Item.BUTTON);
        text.setText("t"); text.setLayout(3); text.setFont(Font.getFont(0, 1, 16));
        say(text.getLabel() + text.getText() + text.getLayout() + text.getAppearanceMode()
            + text.getFont().getSize());
        ImageItem picture = new ImageItem(null, null, 0, null, Item.HYPERLINK);
        picture.setImage(image); picture.setAltText("alt");
        say(picture.getAltText() + picture.getImage().getWidth() + picture.getAppearanceMode());
        Gauge gauge = new Gauge(null, false, 9, 5);
        say("" + gauge.isInteractive() + gauge.getMaxValue() + gauge.getValue()
            + new DateField(null, DateField.TIME).getInputMode());
        Alert alert = new Alert(null, "text", image, AlertType.ERROR);
        alert.setTitle("title"); alert.setTicker(new Ticker("tick")); alert.setIndicator(gauge);
        display().setCurrent(alert);
        say(alert.getTitle() + alert.getTicker().getString() + alert.getString());
        say("" + (alert.getType() == AlertType.ERROR && alert.getImage() == image
            && alert.getIndicator() == gauge && display().getCurrent() == alert));
    }
}
"""
GOLDEN = Path(__file__).parent / "golden"


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE)


def play(jar, name, keys="", **options):
    """Tap each key, touch each "x,y" and wait each "+frames". The state is reloaded after each."""
    emulator = Emulator(jar, midlet=name, **options)
    emulator.step(3)
    for key in keys.split():
        if "," in key:
            emulator.touch(*map(int, key.split(",")))
            emulator.lift()
        elif key[0] != "+":
            emulator.tap(key)
        emulator.step(int(key) if key[0] == "+" else 2)
        emulator.load_state(emulator.save_state())
    assert emulator.errors == []
    return emulator


@pytest.mark.parametrize(
    ("name", "keys", "printed"),
    [
        ("Menu", "SOFT_RIGHT", "canvas|Back"),
        ("Menu", "SOFT_LEFT FIRE", "canvas|New"),
        ("Menu", "SOFT_LEFT DOWN SOFT_LEFT 1", "canvas|Help|key 49"),
        ("Menu", "SOFT_LEFT UP FIRE", "canvas|Exit"),
        ("Menu", "SOFT_LEFT 1 SOFT_RIGHT FIRE", "canvas|key -5"),
        ("Menu", "10,310 10,270 230,310", "canvas|Help|Back"),
        ("OneCommand", "SOFT_LEFT SOFT_RIGHT", "canvas|key -6|Quit"),
        ("Implicit", "FIRE DOWN SOFT_LEFT SOFT_RIGHT", "true 0 same string|true 1|false 1"),
        ("Implicit", "UP FIRE 50,290 DOWN 50,65", "true 39|true 39|true 1"),
        ("Everything", "2 2 +30 2 POUND 3 CLEAR", "a|b|ba|baD|ba"),
        ("Everything", "2 3 4 5 6 7 LEFT CLEAR", "a|ad|adg|adgj|adgjm|adgm"),
        ("Everything", "DOWN FIRE DOWN FIRE", "Skill 1 1"),
        ("Everything", "DOWN " * 4 + "FIRE DOWN FIRE FIRE", "Extras -1 1|Extras -1 2|Extras -1 1"),
        ("Everything", "DOWN " * 6 + "FIRE UP FIRE RIGHT", "Popup 2 1|Popup 0 1"),
        ("Everything", "DOWN " * 7 + "RIGHT RIGHT LEFT", "gauge 10|gauge 9"),
        (
            "Everything",
            "DOWN " * 8 + "FIRE RIGHT RIGHT DOWN LEFT UP",
            "Sat Jan 01 12:00:00 GMT 2005|Mon Jan 31 12:00:00 GMT 2005|"
            "Mon Feb 28 12:00:00 GMT 2005",
        ),
        ("Everything", "DOWN " * 9 + "RIGHT RIGHT 1", "dot 2 49"),
        ("Everything", "DOWN " * 10 + "FIRE SOFT_LEFT", "Reset of item|Reset of item"),
        ("Numbers", "4 4 POUND STAR", "4|44|-44"),
        ("Numbers", "2 " * 10, "|".join("2" * length for length in range(1, 10))),
        ("Reading", "DOWN DOWN 7 " + "DOWN " * 5 + "7 " + "UP " * 7 + "RIGHT", "p|gauge 1"),
        ("Box", "0 4 4 FIRE", "Hello from a box of text h"),
        ("Timed", "+40", ""),
        ("Timed", "+55", "canvas"),
        ("Timed", "FIRE", "canvas"),
        ("Modal", "+200", ""),
        ("Modal", "SOFT_LEFT", "canvas"),
        ("Listened", "+60", "true"),
        ("Accessors", "", "ab47|lt3216|alt31|false952|titleticktext|true"),
        (
            "Rules",
            "",
            "IllegalSt|IndexOutO|IllegalAr|IllegalAr|IllegalAr|NullPoint|IllegalAr|IllegalAr|fine|"
            "3 2|Ybcd42Yb",
        ),
    ],
)
def test_input_reaches_the_games_callbacks(jar, name, keys, printed):
    assert "|".join(play(jar, name, keys).console) == printed


def test_dragging_scrolls_and_chooses_nothing(jar):
    emulator = play(jar, "Implicit")
    emulator.touch(50, 250)
    emulator.drag(50, 50)
    emulator.lift()
    emulator.step(2)
    emulator.touch(50, 45)
    emulator.lift()
    emulator.step(2)
    assert emulator.console == ["true 10"]


@pytest.mark.parametrize("phone", ["nokia-3410", "nokia-7210", "generic"])
@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("Menu", "SOFT_LEFT"),
        ("Implicit", "DOWN +60"),
        ("Everything", "2 DOWN"),
        ("Timed", "+5"),
    ],
)
def test_screens_match_their_goldens(jar, name, keys, phone):
    log = play(jar, name, keys, phone=phone).log
    golden = GOLDEN / f"{name.lower()}-{phone}"
    check_log(jar, log, golden=golden, frames=[log.header.frames - 1])


@pytest.mark.parametrize("screen", ["1x1", "30x20", "240x400"])
def test_screens_work_at_any_size(jar, screen):
    keys = "SOFT_LEFT FIRE 2 0,0 " + "DOWN FIRE RIGHT FIRE " * 12
    for name in ("Menu", "Everything", "Box"):
        assert play(jar, name, keys, screen=screen).frame == 107
