"""The classes of Nokia's touch phones: editors and bars over a Canvas, animators and services."""

import pytest

from tests.jvm.library.vendors import BASE, advance, attempts, colours, start

RULES = {
    "new GestureInteractiveZone(0x100)": "IllegalArgument",
    "new GestureInteractiveZone(1, -1)": "IllegalArgument",
    "new FrameAnimator().drag(0, 0)": "IllegalState",
    'TextEditor.createTextEditor("long", 3, 0, 9, 9)': "IllegalArgument",
    "TextEditor.createTextEditor(3, 0, 9, 1).setFocus(true)": "IllegalState",
    "TextEditor.createTextEditor(3, 0, 9, 1).setParent(this)": "IllegalArgument",
    "TextEditor.createTextEditor(3, 0, 9, 1).setCaret(1)": "StringIndexOutOfBounds",
    "new CategoryBar(new Image[1], null, new String[1])": "IllegalArgument",
    'LCDUIUtil.getObjectTrait(new Blank(), "other")': "IllegalArgument",
    "new TactileFeedback().directFeedback(3)": "IllegalArgument",
    "new TactileFeedback().registerFeedbackArea(new Blank(), 1, 0, 0, 9, 9, 2)": "ok",
    'Clipboard.copyToClipboard("x")': "ok",
    'throw0(new SoftNotificationException("x", 3))': "SoftNotification",
}
SOURCE = f"""
import com.nokia.mid.ui.*; import com.nokia.mid.ui.frameanimator.*;
import com.nokia.mid.ui.gestures.*; import com.nokia.mid.ui.multipointtouch.*;
{BASE}
class Rules extends Base {{
    void throw0(Exception e) throws Exception {{ throw e; }}
    void go() {{ {attempts(*RULES)} }}
}}
"""
SOURCE += """
class Blank extends FullCanvas {
    protected void paint(Graphics g) { g.setColor(0xFFFFFF); g.fillRect(0, 0, 999, 999); }
    protected void keyPressed(int code) { App.say("key " + code); }
    protected void pointerReleased(int x, int y) { App.say("lift"); }
}
class Services extends Base {
    void go() throws Exception {
        Blank blank = new Blank();
        String zone = "nokia.ui.canvas.status_zone";
        say(LCDUIUtil.getObjectTrait(blank, zone));
        LCDUIUtil.setObjectTrait(blank, zone, Boolean.TRUE);
        say(LCDUIUtil.getObjectTrait(blank, zone));
        SoftNotification note = SoftNotification.newInstance();
        say(note.getId()); note.setText("a", "b"); note.post(); note.post(); say(note.getId());
        say(DirectUtils.getFont(0, DirectUtils.STYLE_LIGHT, 99).getSize());
        show(blank);
        DeviceControl.getUserInactivityTime();
        nap(2100); say(DeviceControl.getUserInactivityTime());
        DeviceControl.resetUserInactivityTime(); say(DeviceControl.getUserInactivityTime());
    }
}
class Fingers extends Base implements MultipointTouchListener, GestureListener {
    public void pointersChanged(int[] ids) {
        say(MultipointTouch.getState(ids[0]) + " at " + MultipointTouch.getX(ids[0]));
    }
    public void gestureAction(Object on, GestureInteractiveZone zone, GestureEvent e) {
        say("gesture " + e.getType());
    }
    void go() {
        Canvas canvas = new Canvas() { protected void paint(Graphics g) {} };
        MultipointTouch.getInstance().addMultipointTouchListener(this);
        GestureRegistrationManager.setListener(canvas, this);
        GestureRegistrationManager.register(canvas, new GestureInteractiveZone(0x80));
        show(canvas);
    }
}
class Scroll extends Base implements FrameAnimatorListener {
    public void animate(FrameAnimator a, int x, int y, short d, short dx, short dy, boolean last) {
        say(x + " " + y + " " + d + " " + dy + " " + last);
    }
    void go() {
        FrameAnimator animator = new FrameAnimator();
        animator.register(0, 0, (short) 0, (short) 0, this);
        animator.drag(1, 1); animator.drag(3, 4);
        nap(100); animator.kineticScroll(150, 0, 2, -1.5f);
        nap(300); animator.kineticScroll(900, 1, 0, 0); animator.unregister();
    }
}
class Editing extends Base implements TextEditorListener, ElementListener {
    public void inputAction(TextEditor e, int actions) { say(actions + " " + e.getContent()); }
    public void notifyElementSelected(CategoryBar bar, int index) { say("element " + index); }
    void go() {
        Blank blank = new Blank();
        TextEditor name = TextEditor.createTextEditor("Name: ", 20, 0, 150, 24);
        name.setParent(blank); name.setPosition(10, 10); name.setVisible(true);
        name.setBackgroundColor(0xFFFFFF00); name.setFocus(true); name.setTextEditorListener(this);
        TextEditor notes = TextEditor.createTextEditor(99, 0, 100, 3);
        notes.setParent(blank); notes.setPosition(10, 50); notes.setVisible(true);
        notes.setContent("Some words that wrap over lines"); notes.setSelection(5, 5);
        notes.setBackgroundColor(0x400000FF);
        say(notes.getSelection() + " " + notes.getContentHeight() / notes.getFont().getHeight());
        CanvasGraphicsItem dot = new CanvasGraphicsItem(8, 8) {
            protected void paint(Graphics g) { g.setColor(0xFF00FF); g.fillRect(0, 0, 4, 99); }
        };
        dot.setParent(blank); dot.setPosition(150, 12); dot.setZPosition(1); dot.setVisible(true);
        CategoryBar bar = new CategoryBar(new IconCommand[] {
            new IconCommand("Red", solid(20, 20, 0xFF0000), solid(20, 20, 0xFF00), Command.OK, 1),
            new IconCommand("Done", Command.OK, 1, IconCommand.ICON_OK)}, false);
        bar.setElementListener(this); bar.setVisibility(true);
        show(blank);
    }
}
"""


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE)


def touch(emulator, x, y):
    emulator.touch(x, y)
    emulator.lift()
    advance(emulator, 2)


def test_arguments_are_checked(jar):
    assert start(jar, "Rules").console == list(RULES.values())


def test_traits_notifications_fonts_and_inactivity(jar):
    assert start(jar, "Services", 60).console == ["false", "true", "-1", "1", "16", "2", "0"]


def test_one_finger_is_followed_and_a_second_tap_is_a_double_one(jar):
    emulator = start(jar, "Fingers", 3)
    touch(emulator, 20, 20)
    touch(emulator, 22, 20)
    assert emulator.console == ["1 at 20", "2 at 20", "1 at 22", "2 at 22", "gesture 128"]


def test_an_animator_reports_the_last_drag_and_slows_a_scroll(jar):
    assert start(jar, "Scroll", 20).console == [
        *("3 4 5 4 true", "3 -2 6 -6 false", "3 -6 4 -4 false", "3 -7 1 -1 true")
    ]


def test_an_editor_takes_the_typing_keys_and_is_drawn_over_its_canvas(jar):
    emulator = start(jar, "Editing", 3)
    assert colours(emulator, (140, 12), (151, 13), (155, 13), (109, 51), (161, 12)) == [
        *("ffff00", "ff00ff", "ffff00", "bfbfff", "ffffff")
    ]
    before = emulator.screen.copy()
    for key in ("2", "2", "LEFT", "DOWN", "FIRE"):
        emulator.tap(key)
        advance(emulator, 1)
    assert emulator.console == [
        *("words 2", "5 Name: a", "1 Name: b", "4 Name: b", "16 Name: b", "key -5")
    ]
    assert (emulator.screen != before).any()


def test_a_category_bar_takes_its_own_touches(jar):
    emulator = start(jar, "Editing", 3)
    assert colours(emulator, (40, 298)) == ["00ff00"]
    for x, y in ((120, 310), (230, 310), (120, 200)):
        touch(emulator, x, y)
    assert emulator.console[1:] == ["element 1", "element -1", "lift"]
    assert colours(emulator, (40, 298)) == ["ff0000"]
