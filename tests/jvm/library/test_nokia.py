"""Nokia's FullCanvas, DirectGraphics and gestures."""

import numpy as np
import pytest

from midp import Emulator, Log
from midp.jvm.library.vendor.nokia.pixel_formats import transform_of
from midp.lcdui.raster.surface import transformed

SOURCE = """
import com.nokia.mid.ui.*; import com.nokia.mid.ui.gestures.*;
class Full extends FullCanvas implements GestureListener {
    protected void keyPressed(int code) { App.say("" + (code == KEY_SOFTKEY1) + getHeight()); }
    public void gestureAction(Object on, GestureInteractiveZone zone, GestureEvent e) {
        App.say(e.getType() + " " + e.getStartX() + " " + e.getDragDistanceX());
    }
    protected void paint(Graphics g) {
        DirectGraphics d = DirectUtils.getDirectGraphics(g);
        d.drawPixels(new short[] {(short) 0xFF00, 0x00F0}, true, 0, 2, 0, 0, 2, 1, 270, 4444);
        d.drawPixels(new short[] {0x07E0}, false, 0, 1, 1, 0, 1, 1, 0, 565);
        d.drawPixels(new byte[] {0x60}, new byte[] {0x40}, 0, 8, 2, 0, 3, 1, 0, 1);
        d.drawPixels(new byte[] {0, 2}, null, 0, 2, 5, 0, 2, 2, 0, -1);
        int[] xs = {10, 20, 20, 10}, ys = {10, 10, 20, 20};
        d.fillPolygon(xs, 0, ys, 0, 4, 0x80000000);
        d.drawTriangle(30, 10, 40, 10, 30, 20, 0xFF0000FF);
        d.setARGBColor(0x80FF0000);
        g.fillRect(50, 10, 2, 2);
        g.setColor(0xFF0000);
        g.fillRect(52, 10, 2, 2);
        Image clear = DirectUtils.createImage(2, 1, 0);
        clear.getGraphics().fillRect(0, 0, 1, 1);
        d.drawImage(clear, 60, 0, 0, DirectGraphics.FLIP_HORIZONTAL);
        short[] colours = new short[2];
        d.getPixels(colours, 0, 2, 0, 0, 2, 1, 4444);
        byte[] bits = {1};
        d.getPixels(bits, null, 0, 8, 2, 0, 3, 1, 1);
        App.say(Integer.toHexString(colours[1] & 0xFFFF) + " " + bits[0]);
    }
}
class Main extends App {
    protected void startApp() {
        Full full = new Full();
        GestureRegistrationManager.register(full, new GestureInteractiveZone(63));
        GestureInteractiveZone corner = new GestureInteractiveZone(0xC000);
        corner.setRectangle(0, 0, 9, 9);
        GestureRegistrationManager.register(full, corner);
        GestureRegistrationManager.setListener(full, full);
        DeviceControl.setLights(0, 100);
        Display.getDisplay(this).setCurrent(full);
    }
}
"""


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE)


@pytest.fixture
def emulator(jar):
    emulator = Emulator(jar)
    emulator.step(2)
    emulator.load_state(emulator.save_state())
    assert emulator.errors == []
    return emulator


def test_what_direct_graphics_draws_and_reads(emulator):
    expected = {
        **{(0, 0): "ff0000", (0, 1): "ffffff", (1, 0): "00ff00"},
        **{(2, 0): "ffffff", (3, 0): "000000", (4, 0): "ffffff"},
        **{(6, 0): "ffffff", (6, 1): "000000"},
        **{(10, 10): "7f7f7f", (15, 15): "7f7f7f", (20, 20): "7f7f7f", (21, 15): "ffffff"},
        **{(35, 10): "0000ff", (32, 12): "ffffff", (50, 10): "ff7f7f", (52, 10): "ff0000"},
        **{(60, 0): "ffffff", (61, 0): "000000"},
    }
    screen = emulator.screen
    assert {(x, y): screen[y, x].tobytes().hex() for x, y in expected} == expected
    assert emulator.console == ["f0f0 65"]


def test_a_full_canvas_has_the_whole_screen_and_the_soft_keys(emulator):
    emulator.tap("SOFT_LEFT")
    emulator.step()
    assert emulator.console[1:] == ["true320"]


@pytest.mark.parametrize(("settings", "drag"), [("", 4), ("engine: 1", 8)])
def test_gestures(jar, settings, drag):
    emulator = Emulator(jar, input=Log.parse(settings))
    emulator.step(2)
    for x, wait in ((None, 1), (None, 20), (90, 1), (90, 10)):
        emulator.touch(50, 50)
        if x:
            emulator.drag(x, 50)
        emulator.step(wait)
        emulator.lift()
        emulator.step()
    drop, flick = 2 * drag, 4 * drag
    assert emulator.console[1:] == [
        *("1 50 0", "2 50 0", f"{drag} 50 40", f"{flick} 90 0", f"{drag} 50 40", f"{drop} 90 0")
    ]


def test_a_zone_reports_the_start_and_end_of_a_touch_within_it(emulator):
    emulator.touch(5, 5)
    emulator.lift()
    emulator.step()
    assert emulator.console[1:] == ["16384 5 0", "1 5 0", "32768 5 0"]


@pytest.mark.parametrize("flips", [0, 0x2000, 0x4000, 0x6000])
@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_a_manipulation_turns_anticlockwise_and_then_flips(degrees, flips):
    pixels = np.arange(6).reshape(2, 3)
    expected = np.rot90(pixels, degrees // 90)
    expected = expected[:: -1 if flips & 0x4000 else 1, :: -1 if flips & 0x2000 else 1]
    assert np.array_equal(transformed(pixels, transform_of(degrees | flips)), expected)
