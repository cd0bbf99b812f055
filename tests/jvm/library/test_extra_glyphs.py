import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import midp
from midp import Emulator, Log
from tests.fonts.font_files import install, pattern, pcf_font

SOURCE = """
public class Main extends App implements CommandListener {
    protected void startApp() {
        int[][] pixels = new int[2][400];
        for (int k = 0; k < 2; k++) {
            Image image = Image.createImage(20, 20);
            image.getGraphics().drawChar(k == 0 ? '一' : '国', 0, 0, 0);
            image.getRGB(pixels[k], 0, 20, 0, 0, 20, 20);
        }
        boolean differ = false;
        for (int i = 0; i < 400; i++) differ |= pixels[0][i] != pixels[1][i];
        say("differ " + differ);
        Form form = new Form("二");
        form.append("三");
        show(form);
    }
    void show(Displayable next) {
        next.addCommand(new Command("四", Command.OK, 1));
        next.setCommandListener(this);
        Display.getDisplay(this).setCurrent(next);
    }
    public void commandAction(Command command, Displayable shown) {
        if (shown instanceof Form) {
            show(new javax.microedition.lcdui.List("五", 3, new String[] {"a", "六"}, null));
        } else show(new Canvas() {
            protected void paint(Graphics g) {
                int width = 0;
                for (int i = 0; i < 300; i++) width += g.getFont().charWidth('八');
                say(width);
                g.setColor(-1);
                g.fillRect(0, 0, 99, 99);
                g.setColor(0);
                g.drawString("七", 5, 5, 0);
            }
        });
    }
}
"""


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE)


def on_screen(emulator):
    """The numerals that are there, in black or in white."""
    inks = [(emulator.screen == level).all(axis=2) for level in (0, 255)]
    windows = sliding_window_view(np.vstack(inks), (11, 11))
    windows = windows[windows[:, :, 0].all(axis=2) & ~windows[:, :, 5].all(axis=2)]
    return "".join(c for c in "二三四五六七" if (windows == pattern(c, 11)).all(axis=(1, 2)).any())


def test_forms_lists_soft_keys_and_canvases(jar, tmp_path, monkeypatch):
    install(monkeypatch, tmp_path, {"wenquanyi_9pt.pcf": pcf_font()})
    with Emulator(jar, font="auto") as first, Emulator(jar, font="auto") as second:
        first.step(5)
        assert on_screen(first) == "二三四"
        second.load_state(first.save_state())
        for expected in ("四五六", "四七"):
            second.tap("SOFT_LEFT")
            second.step(20)
            assert on_screen(second) == expected
        assert second.console[:2] == ["differ true", "3600"] and not second.errors
        monkeypatch.setenv("MIDP_FONT_PATH", "")
        assert midp.verify(Log.parse(str(second.log)), jar).in_sync


def test_a_version_1_logs_numbers_still_mean_nothing_once_it_has_glyphs(jar, monkeypatch):
    monkeypatch.setenv("MIDP_FONT_PATH", "")
    with Emulator(jar, input=Log.parse("midp-log: 1\nnumbers: q24.8\n"), font="auto") as emulator:
        emulator.step(5)
        assert (emulator.log.header.version, emulator.log.header.numbers) == (2, None)
        assert midp.verify(emulator.log, jar).in_sync
