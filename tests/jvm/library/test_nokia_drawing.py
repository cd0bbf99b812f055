"""The rules of Nokia's DirectGraphics: alpha, strokes, pixel formats and manipulations."""

import numpy as np
import pytest

from midp import Emulator, Log

SOURCE = """
import com.nokia.mid.ui.*;
abstract class Base extends App {
    Image image; Graphics g; DirectGraphics d;
    void fresh(int width, int height) {
        image = Image.createImage(width, height);
        g = image.getGraphics();
        d = DirectUtils.getDirectGraphics(g);
    }
    int[] pixels() {
        int[] all = new int[image.getWidth() * image.getHeight()];
        image.getRGB(all, 0, image.getWidth(), 0, 0, image.getWidth(), image.getHeight());
        return all;
    }
    int count(int argb) {
        int[] all = pixels(); int found = 0;
        for (int i = 0; i < all.length; i++) if (all[i] == argb) found++;
        return found;
    }
}
class Alpha extends Base {
    void shape(int which) {
        g.translate(3, 2); g.clipRect(0, 0, 24, 30); g.setStrokeStyle(which % 2);
        g.setFont(Font.getFont(0, 7, 16));
        switch (which) {
            case 0: g.drawLine(28, 1, -4, 20); break;
            case 1: g.drawRect(2, 2, 20, 10); break;
            case 2: g.drawRoundRect(2, 2, 20, 20, 9, 9); break;
            case 3: g.fillRoundRect(2, 2, 20, 20, 9, 9); break;
            case 4: g.fillArc(2, 2, 20, 20, 30, 200); break;
            case 5: g.drawArc(2, 2, 20, 20, 30, 200); break;
            case 6: g.fillTriangle(0, 0, 28, 5, 9, 22); break;
            case 7: g.fillRect(2, 2, 9, 9); break;
            case 8: g.drawString("jW", 20, 25, Graphics.RIGHT | Graphics.BOTTOM); break;
            case 9: g.drawSubstring("xgy", 1, 2, 12, 12, Graphics.HCENTER | Graphics.BASELINE);
                break;
            case 10: g.drawChar('Q', 1, 1, 0); break;
            case 11: g.drawChars(new char[] {'f'}, 0, 1, 1, 1, 0); break;
            case 12: g.drawRect(2, 2, 20, 10); break;
        }
    }
    protected void startApp() {
        for (int which = 0; which <= 12; which++) {
            fresh(32, 32); d.setARGBColor(0); g.setGrayScale(0); shape(which);
            int opaque = count(0xFF000000);
            fresh(32, 32); d.setARGBColor(0x00FF0000); shape(which);
            int unseen = 1024 - count(-1);
            fresh(32, 32); d.setARGBColor(0x80000000); shape(which);
            say(opaque + " " + count(0xFF7F7F7F) + " " + (1024 - count(-1)) + " " + unseen);
        }
    }
}
class Rules extends Base {
    String attempt(int which) {
        int[] xs = {0, 19, 19, 0}, ys = {0, 0, 19, 19};
        byte[] bytes = new byte[4];
        fresh(20, 20);
        try {
            switch (which) {
                case 0: g.setStrokeStyle(1); d.drawPolygon(xs, 0, ys, 0, 4, 0xFF000000); break;
                case 1: g.setStrokeStyle(1); d.drawTriangle(0, 0, 9, 0, 9, 0, 1 << 31); break;
                case 2: g.setStrokeStyle(1); d.fillPolygon(xs, 0, ys, 0, 4, 0xFF000000); break;
                case 3: g.fillRect(0, 0, 3, 1); d.drawImage(image, 0, 0, 0, 180); break;
                case 4: d.drawPixels(xs, true, 0, 0, 0, 0, 0, 0, 0, 4444); break;
                case 5: g.fillRect(0, 0, 8, 4);
                    d.getPixels(bytes, new byte[1], 0, 8, 0, 0, 8, 4, 1); break;
                case 6: d.setARGBColor(0); g.drawString("", 0, 0, 3); break;
                case 7: d.drawElementBorder(0, 0, 5, 5, 1, true); break;
                case 8: g.fillRect(0, 0, 8, 1); d.getPixels(bytes, null, 1, 2, 0, 0, 2, 1, -1);
                    return bytes[0] + "," + bytes[1] + "," + bytes[2];
            }
        } catch (RuntimeException e) { return e.getClass().getName().substring(10, 17) + bytes[0]; }
        return "" + (400 - count(-1));
    }
    protected void startApp() { for (int which = 0; which <= 8; which++) say(attempt(which)); }
}
class Native extends Base {
    protected void startApp() {
        fresh(8, 8); g.fillRect(0, 0, 3, 8);
        int format = d.getNativePixelFormat();
        say(format);
        if (Display.getDisplay(this).isColor()) {
            short[] data = new short[64];
            d.getPixels(data, 0, 8, 0, 0, 8, 8, format);
            fresh(8, 8); d.drawPixels(data, true, 0, 8, 0, 0, 8, 8, 0, format);
        } else {
            byte[] data = new byte[8];
            d.getPixels(data, null, 0, 8, 0, 0, 8, 8, format);
            fresh(8, 8); d.drawPixels(data, null, 0, 8, 0, 0, 8, 8, 0, format);
        }
        say(count(0xFF000000) + " " + count(-1));
    }
}
class Formats extends Base {
    static final int[] ALL = {-1, 1, 2, 4, 8, 332, 444, 4444, 555, 1555, 565, 888, 8888};
    protected void startApp() {
        for (int i = 0; i < ALL.length; i++) for (int turn = 0; turn < 16; turn++) {
            int f = ALL[i], how = turn % 4 * 90 | turn / 4 * 0x2000;
            byte[] b = new byte[40]; short[] s = new short[40]; int[] n = new int[40];
            fresh(5, 5); g.translate(1, 1); g.fillRect(0, 0, 2, 1);
            if (i < 6) d.getPixels(b, null, 6, 5, 0, 0, 3, 2, f);
            else if (i < 11) d.getPixels(s, 6, 5, 0, 0, 3, 2, f);
            else d.getPixels(n, 6, 5, 0, 0, 3, 2, f);
            fresh(3, 3); g.setColor(0xFF); g.fillRect(0, 0, 3, 3);
            if (i < 6) d.drawPixels(b, null, 6, 5, 0, 0, 3, 2, how, f);
            else if (i < 11) d.drawPixels(s, true, 6, 5, 0, 0, 3, 2, how, f);
            else d.drawPixels(n, true, 6, 5, 0, 0, 3, 2, how, f);
            int[] all = pixels(); String row = "";
            for (int k = 0; k < 9; k++) row += all[k] == -1 ? "0" : all[k] == 255 << 24 ? "1" : "";
            say(row);
        }
    }
}
"""


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE)


def run(jar, name, settings="", **options):
    emulator = Emulator(jar, midlet=name, input=Log.parse(settings), **options)
    emulator.step(3)
    emulator.load_state(emulator.save_state())
    emulator.step(60)
    return emulator


def test_alpha_blends_each_pixel_of_every_shape_and_text_once(jar):
    rows = [list(map(int, line.split())) for line in run(jar, "Alpha").console]
    assert len(rows) == 13
    for opaque, blended, changed, unseen in rows:
        assert opaque == blended == changed > 5
        assert unseen == 0


def test_under_engine_1_only_fill_rect_has_alpha(jar):
    rows = [line.split() for line in run(jar, "Alpha", "engine: 1").console]
    assert [index for index, row in enumerate(rows) if row[1] != "0"] == [7]


def test_strokes_an_image_on_itself_and_bad_arguments(jar):
    assert run(jar, "Rules").console == [
        *("39", "6", "400", "3", "Illegal0", "ArrayIn0", "Illegal0", "16", "0,1,1")
    ]
    assert run(jar, "Rules", "engine: 1").console == [
        *("76", "10", "400", "Illegal0", "0", "ArrayIn-1", "Illegal0", "16", "2,1,0")
    ]


@pytest.mark.parametrize(
    ("phone", "format"), [("generic", "565"), ("nokia-7210", "444"), ("nokia-3410", "-1")]
)
def test_the_native_format_makes_a_round_trip(jar, phone, format):
    assert run(jar, "Native", phone=phone).console == [format, "24 40"]


def test_under_engine_1_the_generic_phone_has_an_int_format(jar):
    assert run(jar, "Native", "engine: 1").console == ["888"]


def test_every_format_makes_a_round_trip_under_every_manipulation(jar):
    expected = []
    for turn in range(16):
        turned = np.rot90([[1, 1, 0], [0, 0, 0]], turn % 4)
        flipped = turned[:: -1 if turn & 8 else 1, :: -1 if turn & 4 else 1]
        expected.append("".join(map(str, flipped.ravel())))
    assert run(jar, "Formats").console == expected * 13
