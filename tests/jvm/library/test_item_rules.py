"""What MIDP says of items, choices, text, commands, fonts, images and record stores."""

import pytest

from tests.jvm.library.java_tables import check, source

CLASSES = """
import javax.microedition.lcdui.List; import javax.microedition.rms.*;
class U {
    static final String[] ABC = {"a", "b", "c"};
    static int stores;
    static List list(int type) { return new List("", type, ABC, null); }
    static String flags(Choice choice) {
        boolean[] flags = {true, true, true, true};
        String text = choice.getSelectedFlags(flags) + ":";
        for (int i = 0; i < 4; i++) text += flags[i] ? "x" : "-";
        return text + choice.getSelectedIndex();
    }
    static TextField field(String text, int kind) { return new TextField("", text, 5, kind); }
    static Image image() { return Image.createImage(4, 2); }
    static RecordStore store() throws Exception {
        RecordStore store = RecordStore.openRecordStore("s" + stores++, true);
        for (int i = 1; i <= 3; i++) store.addRecord(new byte[] {(byte) i}, 0, 1);
        return store;
    }
}
class Hears implements RecordListener {
    public void recordAdded(RecordStore store, int id) { Main.log += "+" + id; }
    public void recordChanged(RecordStore store, int id) { Main.log += "=" + id; }
    public void recordDeleted(RecordStore store, int id) { Main.log += "-" + id; }
}
"""
GRAPHICS = "Image m = U.image(); Graphics g = m.getGraphics();"
STORE = "RecordStore s = U.store();"
WALK = STORE + "RecordEnumeration e = s.enumerateRecords(null, null, false);"
THROWS = {
    "IllegalArgumentException": [
        'new Command("", 9, 0)',
        'new List("", Choice.POPUP)',
        'new ChoiceGroup("", Choice.IMPLICIT)',
        'new List("", 3, U.ABC, new Image[2])',
        "U.list(3).getSelectedFlags(new boolean[2])",
        "U.list(3).setFitPolicy(3)",
        'new Gauge("", true, -1, 0)',
        'new Gauge("", false, -1, 4)',
        'new StringItem("", "", 3)',
        'new ImageItem("", null, 4, "")',
        "new Spacer(-1, 0)",
        "new Spacer(0, 0).setPreferredSize(-2, 0)",
        'new DateField("", 0)',
        'U.field("abcdef", 0)',
        'U.field("1.5", 2)',
        'U.field("", 6)',
        'new TextBox("", "2147483648", 20, 2)',
        'U.field("abc", 0).insert("abc", 0)',
        "Font.getFont(2)",
        "Font.getFont(0, 8, 0)",
        "Font.getFont(0, 0, 24)",
        "Image.createImage(0, 1)",
        "Image.createImage(new byte[9], 0, 9)",
        "Image.createImage(U.image(), 1, 0, 4, 2, 0)",
        "Image.createImage(U.image(), 0, 0, 4, 2, 8)",
        "U.image().getRGB(new int[9], 0, 3, 0, 0, 4, 2)",
        "U.image().getRGB(new int[9], 0, 4, 1, 0, 4, 2)",
        GRAPHICS + "g.setColor(0, 256, 0)",
        GRAPHICS + "g.setGrayScale(-1)",
        GRAPHICS + "g.setStrokeStyle(2)",
        GRAPHICS + 'g.drawString("", 0, 0, Graphics.LEFT | Graphics.VCENTER)',
        GRAPHICS + "g.drawImage(U.image(), 0, 0, Graphics.LEFT | Graphics.BASELINE)",
        GRAPHICS + "g.drawRegion(m, 0, 0, 1, 1, 0, 0, 0, 0)",
        GRAPHICS + "g.translate(1, 0); g.copyArea(0, 0, 4, 1, 0, 0, 0)",
        'RecordStore.openRecordStore("", true)',
        'RecordStore.openRecordStore("new", true, 2, true)',
    ],
    "NullPointerException": [
        "new Command(null, 1, 0)",
        "new Ticker(null)",
        'new List("", 3, null, null)',
        'new List("", 3, new String[1], null)',
        "U.list(3).set(0, null, null)",
        "U.list(2).setSelectedFlags(null)",
        "U.list(3).addCommand(null)",
        'new Form("", new Item[1])',
        'new Form("").append((String) null)',
        'U.field("", 0).insert(null, 0)',
        "Font.getDefaultFont().stringWidth(null)",
        "Image.createImage((String) null)",
        "Image.createImage((InputStream) null)",
        GRAPHICS + "g.drawRGB(null, 0, 0, 0, 0, 0, 0, true)",
        "getAppProperty(null)",
    ],
    "IllegalStateException": [
        'Form f = new Form(""); f.append(""); f.set(0, f.get(0))',
        "new Spacer(0, 0).setLabel(null)",
        "new Spacer(0, 0).notifyStateChanged()",
        "Image.createImage(U.image()).getGraphics()",
        WALK + "e.destroy(); e.hasNextElement()",
    ],
    "IndexOutOfBoundsException": [
        'U.list(3).insert(4, "", null)',
        "U.list(1).setSelectedIndex(3, false)",
        "U.list(3).getFont(-1)",
        'new Form("").delete(0)',
    ],
    "ArrayIndexOutOfBoundsException": [
        'U.field("abc", 0).getChars(new char[2])',
        'U.field("", 0).setChars(new char[2], 1, 2)',
        "Font.getDefaultFont().charsWidth(new char[2], 3, 0)",
        "Image.createImage(new byte[9], 1, 9)",
        "Image.createRGBImage(new int[3], 2, 2, true)",
        "U.image().getRGB(new int[8], 0, -4, 0, 0, 4, 2)",
        GRAPHICS + "g.drawChars(new char[1], 0, 2, 0, 0, 0)",
        STORE + "s.getRecord(1, new byte[1], 1)",
    ],
    "StringIndexOutOfBoundsException": [
        'U.field("abc", 0).delete(2, 2)',
        'Font.getDefaultFont().substringWidth("a", 0, -1)',
        GRAPHICS + 'g.drawSubstring("a", 2, 0, 0, 0, 0)',
    ],
    "IOException": [
        'Image.createImage("/none.png")',
        "Image.createImage(new ByteArrayInputStream(new byte[9]))",
    ],
    "InvalidRecordIDException": [
        STORE + "s.setRecord(4, null, 0, 0)",
        WALK + "s.deleteRecord(1); e.nextRecord()",
        WALK + "e.nextRecord(); e.previousRecordId()",
    ],
    "RecordStoreNotOpenException": [
        STORE + "s.closeRecordStore(); s.closeRecordStore()",
        WALK + "s.closeRecordStore(); e.nextRecord()",
    ],
    "RecordStoreNotFoundException": ['RecordStore.deleteRecordStore("none")'],
    "RecordStoreException": ["RecordStore.deleteRecordStore(U.store().getName())"],
}
UNFINISHED_NUMBERS = [
    'U.field("-", 2)',
    'U.field("", 5).setString("-.")',
    'U.field(".5", 5).delete(1, 1)',
    'U.field("-5", 2).setMaxSize(1)',
]
ROWS = [
    *((f'{call}; return "done";', name) for name, calls in THROWS.items() for call in calls),
    *(
        (f'{call}; return "done";', "IllegalArgumentException", "done")
        for call in UNFINISHED_NUMBERS
    ),
    ('TextField f = U.field("-", 0); f.setConstraints(2); return f.getString();', "", "-"),
    ('return U.field("5.", 5).getString() + U.field(null, 2).getString();', "5."),
    (
        'TextField f = U.field("b", 0); f.insert("a", -9); f.insert("cd", 9); f.setMaxSize(3);'
        "return f.getString();",
        "abc",
    ),
    ("return U.flags(U.list(1)) + U.flags(U.list(2));", "1:x---00:-----1"),
    ('List l = U.list(3); l.insert(0, "", null); return U.flags(l);', "1:-x--1"),
    ("List l = U.list(1); l.setSelectedIndex(2, true); l.delete(2); return U.flags(l);", "1:-x--1"),
    ("List l = U.list(1); l.setSelectedIndex(0, false); return U.flags(l);", "1:x---0"),
    ("List l = U.list(1); l.deleteAll(); return U.flags(l);", "0:-----1"),
    (
        "List l = U.list(1); l.setSelectedFlags(new boolean[] {false, true, true});"
        "return U.flags(l);",
        "1:-x--1",
    ),
    (
        'List l = U.list(3); Font f = Font.getFont(0, 1, 0); l.setFont(0, f); l.set(0, "", null);'
        'return "" + (l.getFont(0) == f);',
        "true",
    ),
    (
        'Gauge g = new Gauge("", false, 9, 12); log += g.getValue(); g.setMaxValue(3);'
        "log += g.getValue(); g.setMaxValue(-1); log += g.getValue(); g.setValue(2);"
        "g.setMaxValue(-1); log += g.getValue(); g.setMaxValue(5); return log + g.getValue();",
        "93020",
    ),
    (
        "Item i = new ImageItem(null, U.image(), 0, null); i.setPreferredSize(1, 1);"
        'return "" + i.getPreferredWidth() + i.getPreferredHeight();',
        "42",
        "12",
    ),
    (
        'DateField f = new DateField("", DateField.TIME); f.setDate(new Date(61000));'
        "log += f.getDate().getTime(); f.setDate(new Date(86400000)); return log + f.getDate();",
        "60000null",
    ),
    (
        GRAPHICS + "for (int i = 0; i < 256; i++) { g.setGrayScale(i);"
        "if (g.getGrayScale() != i) log += i; } return log;",
        "",
    ),
    (
        GRAPHICS + "g.clipRect(1, 1, 9, 9); g.translate(3, 0);"
        'return "" + g.getClipX() + g.getClipY() + g.getClipWidth() + g.getClipHeight();',
        "-2131",
    ),
    ('return "" + Image.createImage(U.image(), 0, 0, 4, 2, Sprite.TRANS_ROT90).getWidth();', "2"),
    (WALK + 'return "" + e.previousRecordId() + e.previousRecordId() + e.nextRecordId();', "323"),
    (
        STORE + "Hears h = new Hears(); s.addRecordListener(h); s.addRecordListener(h);"
        "s.deleteRecord(3); s.addRecord(null, 0, 0); s.setRecord(1, null, 0, 0);"
        "return log + s.getRecord(1);",
        "-3+4=1null",
    ),
]


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(source(ROWS, CLASSES))


@pytest.mark.parametrize("engine", [1, 2])
def test_the_rules(jar, engine):
    check(jar, ROWS, engine)
