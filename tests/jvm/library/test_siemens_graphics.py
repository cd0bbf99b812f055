"""Siemens' bitmaps, sprites, backgrounds and colour layers."""

import io

import numpy as np
import PIL.Image
import pytest

from midp import Emulator

SOURCE = """
import com.siemens.mp.game.ExtendedImage; import com.siemens.mp.game.GraphicObjectManager;
import com.siemens.mp.game.Sprite; import com.siemens.mp.game.TiledBackground;
class Blank extends Canvas { protected void paint(Graphics g) {} }
class Native extends com.siemens.mp.ui.Image {}
abstract class Base extends App {
    static final byte[] ARROW = {-128, -64, -32, -16, 0, 0, 0, 0,  1, 3, 7, 15, 0, 0, 0, 0};
    static final byte[] MASK = {-16, -16, -16, -16, 0, 0, 0, 0,  15, 15, 15, 15, 0, 0, 0, 0};
    void show(Canvas canvas) { Display.getDisplay(this).setCurrent(canvas); nap(50); }
    static String hex(byte[] data) {
        String text = "";
        for (int i = 0; i < data.length; i++) text += Integer.toHexString(data[i] & 255) + " ";
        return text.trim();
    }
    static void sayPixels(Image image) {
        int[] pixels = new int[image.getWidth() * image.getHeight()];
        image.getRGB(pixels, 0, image.getWidth(), 0, 0, image.getWidth(), image.getHeight());
        String text = "";
        for (int i = 0; i < pixels.length; i++) text += Integer.toHexString(pixels[i]) + " ";
        say(text.trim());
    }
    abstract void go() throws Exception;
    protected void startApp() { try { go(); } catch (Exception e) { say(e); } }
}
class Scene extends Base {
    void go() {
        show(new Blank());
        ExtendedImage screen = new ExtendedImage(Image.createImage(32, 16));
        byte[] tile = {-1, 0, -1, 0, -1, 0, -1, 0}, mask = {-1, -1, -1, -1, 0, 0, 0, 0};
        TiledBackground back = new TiledBackground(tile, mask, new byte[] {2, 3, 1}, 3, 1);
        Sprite a = new Sprite(ARROW, 0, 8, 8, MASK, 0, 2);
        Sprite b = new Sprite(
            Native.createImageFromBitmap(ARROW, 8, 16),
            Native.createImageFromBitmap(MASK, 8, 16), 2);
        Sprite hidden = new Sprite(MASK, 0, 8, 16, null, 0, 1);
        GraphicObjectManager all = new GraphicObjectManager();
        all.addObject(a); all.addObject(b); all.addObject(hidden); all.insertObject(back, 0);
        a.setPosition(1, 1); b.setPosition(22, 1); b.setFrame(1); hidden.setVisible(false);
        for (int x = 0; ; x--) {
            screen.clear((byte) 0);
            back.setPositionInMap(x, 0);
            all.paint(screen, 0, 0);
            screen.setPixel(20, 6, (byte) 1);
            screen.blitToScreen(4, 2);
            nap(x == 0 ? 500 : 40);
        }
    }
}
class InPaint extends Base {
    void go() {
        show(new Canvas() {
            protected void paint(Graphics g) {
                ExtendedImage image = new ExtendedImage(Image.createImage(8, 2));
                image.clear((byte) 1);
                image.blitToScreen(0, 0);
                g.setColor(0xFFFFFF);
                g.fillRect(2, 0, 2, 1);
            }
        });
    }
}
class Bits extends Base {
    void go() {
        ExtendedImage one = new ExtendedImage(Image.createImage(16, 2));
        Graphics g = one.getImage().getGraphics();
        g.fillRect(0, 0, 3, 1);
        one.setPixels(new byte[] {0x55, 0x0F}, 8, 0, 8, 2);
        one.setPixel(-1, 99, (byte) 1);
        g.fillRect(7, 1, 1, 1);
        byte[] out = new byte[4];
        one.getPixelBytes(out, 0, 0, 16, 2);
        say(hex(out) + " " + one.getPixel(0, 0) + one.getPixel(3, 0) + one.getPixel(16, 0));
        ExtendedImage two = new ExtendedImage(
            Native.createTransparentImageFromBitmap(new byte[] {0x55, 0x55, -1, -1}, 8, 2));
        nap(200);
        two.setPixel(0, 0, (byte) 0);
        two.getPixelBytes(out, 0, 0, 8, 2);
        say(hex(out));
        byte[] texture = {0, 0, 1, 1, 1, 1, 0, 0,  1, 1, 1, 1, 1, 0, 0, 0};
        say(hex(GraphicObjectManager.createTextureBits(8, 2, texture)));
    }
}
class Rules extends Base {
    void go() {
        Sprite a = new Sprite(ARROW, 0, 8, 8, MASK, 0, 2);
        Sprite b = new Sprite(ARROW, 0, 8, 8, MASK, 0, 2);
        b.setPosition(8, 7);
        say(a.isCollidingWith(b) + " " + b.isCollidingWithPos(15, 14)
            + " " + b.isCollidingWithPos(16, 7));
        b.setCollisionRectangle(-1, 0, 2, 2); b.setFrame(1); b.setFrame(2);
        say(a.isCollidingWith(b) + " " + b.getXPosition() + b.getYPosition() + b.getFrame());
        GraphicObjectManager all = new GraphicObjectManager();
        all.addObject(a); all.insertObject(b, 0); all.deleteObject(b);
        say(all.getObjectPosition(a) + " " + all.getObjectPosition(b)
            + " " + (all.getObjectAt(0) == a));
        Image clear = Native.createTransparentImageFromBitmap(new byte[16], 8, 8);
        for (int i = 0; i < 10; i++) try {
            if (i == 0) new ExtendedImage(Image.createImage(9, 8));
            if (i == 1) new Sprite(ARROW, 0, 4, 8, MASK, 0, 2);
            if (i == 2) new Sprite(ARROW, 0, 8, 8, MASK, 0, 3);
            if (i == 3) new Sprite(clear, clear, 1);
            if (i == 4) new Sprite(Image.createImage(8, 8), Image.createImage(8, 16), 1);
            if (i == 5) new Sprite(Image.createImage(8, 8), Image.createImage(8, 8), 3);
            if (i == 6) new TiledBackground(ARROW, null, new byte[] {5}, 1, 1);
            if (i == 7) new TiledBackground(new byte[7], null, new byte[1], 1, 1);
            if (i == 8) new TiledBackground(ARROW, null, new byte[1], 65536, 65536);
            if (i == 9) all.paint(clear, 0, 0);
            say("accepted " + i);
        } catch (IllegalArgumentException e) {}
    }
}
class Pictures extends Base {
    void go() throws Exception {
        Image colours =
            Native.createRGBImage(new byte[] {-32, 28, 3, -64}, 2, 2, Native.COLOR_BMP_8BIT);
        sayPixels(colours);
        Native.mirrorImageHorizontally(colours); sayPixels(colours);
        Native.mirrorImageVertically(colours); sayPixels(colours);
        sayPixels(Native.createImageFromBitmap(new byte[] {-128, 64}, 2, 2));
        sayPixels(Native.createImageFromBitmap(new byte[] {-112}, 2, 2));
        Image fitted = Native.createImageWithScaling("/wide.png");
        say(fitted.getWidth() + "x" + fitted.getHeight());
        say(new com.siemens.mp.ui.Image("/wide.png", false).getWidth());
        Image top = Image.createImage(2, 1), under = Image.createImage(2, 1);
        Graphics onTop = top.getGraphics(), g = under.getGraphics();
        g.drawImage(top, 0, 0, 0);
        com.siemens.mp.lcdui.Image.setPixelColor(top, 0, 0, 0);
        onTop.setColor(0x00FF00); onTop.fillRect(1, 0, 1, 1);
        g.setColor(0xFF0000); g.fillRect(0, 0, 2, 1); g.drawImage(top, 0, 0, 0);
        sayPixels(under);
        say(Integer.toHexString(com.siemens.mp.lcdui.Image.getPixelColor(top, 1, 0)));
    }
}
class Crowd extends Base {
    void go() {
        GraphicObjectManager all = new GraphicObjectManager();
        TiledBackground back = new TiledBackground(ARROW, null, new byte[] {3}, 1, 1);
        for (int i = 0; i < 500; i++) all.addObject(back);
        all.addObject(new TiledBackground(ARROW, null, new byte[] {2}, 1, 1));
        final ExtendedImage image = new ExtendedImage(Image.createImage(400, 400));
        new Thread() {
            public void run() {
                while (image.getPixel(0, 0) == 0) nap(10);
                if (image.getPixel(7, 7) == 0) say("the last is not drawn yet");
            }
        }.start();
        all.paint(image, 0, 0);
        say("done");
    }
}
class Bar extends com.siemens.mp.color_game.Layer {
    Bar() { super(6, 1); }
    public void paint(Graphics g) { g.setColor(0); g.fillRect(getX(), getY(), getWidth(), 1); }
}
class Stage extends com.siemens.mp.color_game.GameCanvas {
    Stage() { super(true); }
    void play() {
        Image frames = Native.createImageFromBitmap(Base.ARROW, 8, 16);
        com.siemens.mp.color_game.Sprite a = new com.siemens.mp.color_game.Sprite(frames, 8, 8);
        a.setFrameSequence(new int[] {1, 0}); a.nextFrame(); a.setPosition(1, 0); a.setWidth(3);
        com.siemens.mp.color_game.Sprite b = new com.siemens.mp.color_game.Sprite(a);
        b.move(7, 7);
        App.say(a.collidesWith(b, true) + " " + a.collidesWith(frames, 9, 0, true)
            + " " + b.getWidth());
        b.setCollisionRectangle(1, 1, 2, 2);
        App.say("" + a.collidesWith(b, false));
        try { a.setWidth(9); } catch (IllegalArgumentException e) { App.say("too wide"); }
        com.siemens.mp.color_game.TiledLayer tiles =
            new com.siemens.mp.color_game.TiledLayer(2, 1, frames, 8, 8);
        tiles.fillCells(0, 0, 2, 1, tiles.createAnimatedTile(2)); tiles.setHeight(3);
        Bar bar = new Bar();
        bar.setPosition(2, 5); bar.setWidth(5);
        com.siemens.mp.color_game.LayerManager all = new com.siemens.mp.color_game.LayerManager();
        all.append(a); all.append(tiles); all.insert(bar, 0); all.append(b); all.remove(b);
        App.say(all.getSize() + " " + (all.getLayerAt(0) == bar));
        Graphics g = getGraphics();
        for (;;) {
            if ((getKeyStates() & RIGHT_PRESSED) != 0) bar.move(1, 0);
            g.setColor(0xFFFFFF); g.fillRect(0, 0, 99, 99);
            all.paint(g, 1, 0);
            flushGraphics();
            App.nap(40);
        }
    }
}
class Colour extends Base {
    void go() { Stage stage = new Stage(); show(stage); stage.play(); }
}
"""


@pytest.fixture(scope="module")
def jar(midlet):
    file = io.BytesIO()
    PIL.Image.new("RGB", (480, 40), "red").save(file, "PNG")
    return midlet(SOURCE, {"wide.png": file.getvalue()})


def run(jar, name, frames=8):
    emulator = Emulator(jar, midlet=name)
    emulator.step(frames)
    assert emulator.errors == []
    return emulator


def picture(emulator, x, y, width, height):
    dark = emulator.screen[y : y + height, x : x + width, 0] < 128
    return ["".join(row) for row in np.where(dark, "#", ".")]


def test_sprites_are_masked_over_a_background_that_repeats(jar):
    assert picture(run(jar, "Scene"), 4, 2, 33, 9) == [
        "################........########.",
        "##...###................##...###.",
        "###..###########........##..####.",
        "####.###................##.#####.",
        "########................########.",
        "########................########.",
        "########............#...########.",
        "########................########.",
        "################........########.",
    ]


def test_a_background_scrolls_past_the_start_of_its_map(jar):
    emulator = run(jar, "Scene", 20)
    row = picture(emulator, 4, 2 + 12, 32, 1)[0]
    shift = row.index("#")
    assert shift > 0 and row == (("#" * 8 + "." * 16) * 3)[24 - shift :][:32]


def test_a_blit_inside_paint_is_part_of_the_picture(jar):
    assert picture(run(jar, "InPaint"), 0, 0, 9, 2) == ["##..####.", "########."]


def test_an_extended_image_shares_its_pixels_with_its_image(jar):
    assert run(jar, "Bits").console == ["e0 55 1 f 100", "15 55 aa aa", "3c f8"]


def test_collisions_lists_and_bad_arguments(jar):
    assert run(jar, "Rules").console == ["false true false", "true 871", "0 -1 true"]


def test_bitmaps_mirrors_scaling_and_single_pixels(jar):
    emulator = run(jar, "Pictures")
    width = emulator.screen.shape[1]
    assert emulator.console == [
        "ffff0000 ff00ff00 ff0000ff 0",
        "ff00ff00 ffff0000 0 ff0000ff",
        "0 ff0000ff ff00ff00 ffff0000",
        *["ff000000 ffffffff ffffffff ff000000"] * 2,  # with padded rows, and without
        f"{width}x{width // 12}",
        "480",
        "ffff0000 ff00ff00",
        "ff00ff00",
    ]


def test_painting_a_huge_list_is_spread_over_frames(jar):
    emulator = run(jar, "Crowd", 15)
    assert emulator.console == ["the last is not drawn yet"]
    emulator.load_state(emulator.save_state())
    emulator.step(40)
    assert (emulator.console[1:], emulator.errors) == (["done"], [])


def test_colour_layers_crop_and_a_game_may_write_its_own(jar):
    emulator = run(jar, "Colour")
    assert emulator.console == ["true false 3", "false", "too wide", "3 true"]
    assert picture(emulator, 0, 0, 18, 6) == [
        "..#.....#.......#.",
        "..##...##......##.",
        "..###.###.....###.",
        "..###.............",
        "..................",
        "...#####..........",
    ]
    emulator.press("right")
    emulator.step(4)
    assert picture(emulator, 0, 5, 18, 1)[0].index("#") > 3


@pytest.mark.parametrize("name", ["Scene", "Bits", "Colour"])
def test_they_survive_a_save_state(jar, name):
    emulator = run(jar, name, 3)
    state, results = emulator.save_state(), []
    for _ in range(2):
        emulator.step(20)
        results.append((emulator.screen.tobytes(), list(emulator.console)))
        emulator.load_state(state)
    assert results[0] == results[1] and emulator.errors == []
