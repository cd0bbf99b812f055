"""Motorola's game classes, lights and vibrator."""

import io

import numpy as np
import PIL.Image
import pytest

from tests.jvm.library.vendors import BASE, advance, attempts, colours, start
from tests.listening import between, listen, sine, spans, strength, wav

RULES = {
    'SoundEffect.createSoundEffect("/p.png")': "FileFormatNotSupported",
    'BackgroundMusic.createBackgroundMusic("http://example/a.mid")': "FileFormatNotSupported",
    "GameScreen.getDisplayColor(-1)": "IllegalArgument",
    "new Sprite(solid(4, 2, 0), 2, 2).setFrame(2)": "ArrayIndexOutOfBounds",
    "new PlayField(2, 2, 8, 8).setCell(0, 0, 1)": "IndexOutOfBounds",
    "new PlayField(2, 2, 8, 8).getCell(2, 0)": "ArrayIndexOutOfBounds",
    "new PlayField(2, 2, 8, 8).moveTiles(1, 0, 0, 0, 2, 1)": "ArrayIndexOutOfBounds",
    "new PlayField(2, 2, 8, 8).fillCells(0, 0, -1, 1, 0)": "ArrayIndexOutOfBounds",
    "new PlayField(0, 2, 8, 8)": "IllegalArgument",
    "new PlayField(1, 1, 8, 8).removeSprite(new Sprite(solid(1, 1, 0)))": "Runtime",
    "ImageUtil.getPixels(solid(2, 2, 0), new int[3])": "ArrayIndexOutOfBounds",
    'ImageUtil.setPixels(Image.createImage("/p.png"), new int[9])': "IllegalArgument",
    "ImageUtil.getScaleImage(solid(2, 2, 0), 1, 1, 3)": "IllegalArgument",
    'new PaletteImage("/a.wav")': "IO",
    'new PaletteImage("/p.png").setPaletteEntry(300, 0)': "IndexOutOfBounds",
    "Lighting.backlightOn(); Vibrator.vibrateFor(1); Vibrator.vibratePeriodically(9, 2000)": "ok",
    "Vibrator.vibrateFor(0)": "IllegalArgument",
    "Vibrator.vibratePeriodically(1999)": "IllegalArgument",
    "FunLight.getRegion(1).getColor()": "FunLight",
}
SOURCE = f"""
import com.motorola.game.*; import com.motorola.game.Sprite;
import com.motorola.funlight.*; import com.motorola.multimedia.*;
{BASE}
class Rules extends Base {{ void go() {{ {attempts(*RULES)} }} }}
"""
SOURCE += """
class Stage extends GameScreen {
    Graphics g = getGraphics();
    boolean hasOneGraphics() { return g == getGraphics(); }
    protected void keyPressed(int code) { App.say("pressed"); enableKeyEvents(false); }
}
class Keys extends Base {
    void go() {
        Stage stage = new Stage();
        show(stage);
        say("" + stage.hasOneGraphics());
        for (;; nap(40)) { int keys = stage.getKeyStates(); if (keys != 0) say(keys); }
    }
}
class Field extends Base {
    Sprite at(int x, int y, int depth, int rgb) {
        Image image = solid(4, 4, rgb);
        Sprite sprite = new Sprite(image);
        image.getGraphics().fillRect(0, 0, 4, 4);
        sprite.setPosition(x, y); sprite.setDepth(depth);
        return sprite;
    }
    void go() {
        Stage stage = new Stage();
        show(stage);
        PlayField field = new PlayField(4, 2, solid(16, 8, 0xFF0000), 8, 8);
        field.setStaticTileImage(2, solid(9, 9, 0x00FF00), 1, 1);
        field.setCell(0, 0, 1); field.setCell(1, 0, field.createAnimatedTile(1));
        field.setAnimatedTileImage(-1, 2);
        field.moveTiles(1, 0, 0, 0, 2, 1);
        Sprite top = at(15, 0, 9, 0xFFFF00), over = at(13, 0, 0, 0x0000FF);
        Sprite under = at(6, 0, -1, 0x00FFFF), hidden = at(0, 10, 0, 0);
        hidden.setVisible(false);
        field.addSprite(hidden);
        say(field.anyCollisions() + " " + field.collidesWithAnyTile(under));
        field.addSprite(top); field.addSprite(over); field.addSprite(under);
        say(field.anyCollisions() + " " + field.collidesWithSprites(top)
            + " " + field.collidesWithSprites(under));
        say(field.collidesWithTiles(1, 0, 1, 1, under, true)
            + " " + field.collidesWithTiles(2, 0, 2, 2, under, false));
        field.setViewWindow(2, 0, 20, 16);
        field.draw(stage.g, 102, 50);
        stage.g.fillRect(0, 0, 1, 1);
        Sprite walker = new Sprite(solid(6, 2, 0), 2, 2);
        say(walker.getFrameSequence()[2]);
        walker.setFrameSequence(new int[] {2, 0}); walker.prevFrame(); walker.setDepth(7);
        Sprite copy = new Sprite(walker);
        walker.setImage(solid(2, 2, 0), 2, 2);
        say(copy.getFrame() + " " + copy.getFrameSequence()[0] + " " + copy.getDepth()
            + " " + walker.getFrameSequence().length + " " + copy.getNumRawFrames());
        stage.flushGraphics();
    }
}
class Pictures extends Base {
    void print(Image image) {
        int[] rgb = new int[image.getWidth() * image.getHeight()];
        ImageUtil.getPixels(image, rgb);
        String row = "";
        for (int i = 0; i < rgb.length; i++) row += " " + Integer.toHexString(rgb[i]);
        say(row.trim());
    }
    void go() throws Exception {
        PaletteImage car = new PaletteImage("/p.png");
        say(car.getPaletteSize() + " " + car.getPalette()[1] + " " + car.getTransparentIndex());
        print(car.getImage());
        car.setPaletteEntry(2, 0xFF123456); car.setTransparentIndex(1);
        Image wall = solid(3, 1, 0xAA);
        wall.getGraphics().drawImage(car.getImage(), 0, 0, 0);
        print(wall);
        ImageUtil.setPixels(wall, 2, 0, 1, 1, new int[] {7});
        print(ImageUtil.getScaleImage(wall, 6, 1, ImageUtil.SCALE_SMOOTH));
    }
}
class Lights extends Base {
    void go() {
        Region side = FunLight.getRegion(3), none = FunLight.getRegion(9);
        say(side.setColor(0x123456) + " " + side.getControl() + " " + side.setColor(0));
        say(Integer.toHexString(side.getColor()) + " " + side + " " + none + none.getControl());
        nap(200);
        say(FunLight.setColor((byte) 0, (byte) 0, (byte) -1) + " " + side.getColor()
            + " " + FunLight.getRegions()[0].getColor() + " " + FunLight.getRegionsIDs().length);
    }
}
class Sounds extends Base {
    void go() {
        Stage stage = new Stage();
        SoundEffect a = SoundEffect.createSoundEffect("/a.wav");
        SoundEffect b = SoundEffect.createSoundEffect("/b.wav");
        stage.playSoundEffect(a, 100, 0);
        show(stage);
        until(100); for (int i = 0; i < 4; i++) stage.playSoundEffect(a, 25, 50);
        stage.playSoundEffect(b, 100, 49);
        until(200); stage.playSoundEffect(b, 100, 51);
        BackgroundMusic tune = BackgroundMusic.createBackgroundMusic("/b.wav");
        until(500); stage.playBackgroundMusic(tune, true);
        until(800); stage.stopAllSoundEffects();
        until(1100); stage.playBackgroundMusic(null, false);
        until(1200); stage.playSoundEffect(a, 100, 0);
        until(1300); show(new Form(""));
    }
}
"""


@pytest.fixture(scope="module")
def jar(midlet):
    picture, png = PIL.Image.frombytes("P", (3, 1), bytes([2, 1, 0])), io.BytesIO()
    picture.putpalette([0, 0, 9, 0, 1, 0, 0, 0, 9])
    picture.save(png, "PNG", transparency=0)
    sounds = {"a.wav": wav(sine(1000, 200)), "b.wav": wav(sine(3000, 200))}
    return midlet(SOURCE, {"p.png": png.getvalue(), **sounds})


def test_arguments_are_checked(jar):
    assert start(jar, "Rules").console == list(RULES.values())


def test_a_game_screen_latches_keys_in_its_own_bits(jar):
    emulator = start(jar, "Keys", 3)
    for key in ("UP", "RIGHT", "FIRE"):
        emulator.tap(key)
        advance(emulator, 3)
    assert emulator.console.count("pressed") == 1
    assert [it for it in dict.fromkeys(emulator.console) if it != "pressed"] == [
        *("true", "1", "8", "16")
    ]


def test_a_play_field_draws_and_collides(jar):
    emulator = start(jar, "Field")
    assert emulator.console == ["false true", "true true false", "true false", "2", "1 2 7 1 3"]
    row = [(100 + x, 50) for x in (3, 6, 8, 13, 15, 21, 22)]
    assert colours(emulator, *row, (102, 60), (0, 0)) == [
        *("ffffff", "00ffff", "ff0000", "0000ff", "ffff00", "00ff00", "ffffff", "ffffff", "000000")
    ]


def test_palettes_pixels_and_scaling(jar):
    assert start(jar, "Pictures").console == [
        *("3 256 -1", "9 100 9", "123456 aa 9", "123456 123456 aa aa 7 7")
    ]


def test_fun_lights_keep_their_colours_and_ignore_quick_changes(jar):
    assert start(jar, "Lights").console == [
        *("1 0 2", "113355 Left Sideband Blank1", "1 255 16777215 4")
    ]


def test_effects_share_four_channels_by_priority_and_music_loops(jar):
    audio = listen(jar, 40, midlet="Sounds")
    np.testing.assert_allclose(spans(audio, 50), [(100, 400), (500, 1100), (1200, 1300)], atol=8)
    before, after = between(audio, 120, 190), between(audio, 220, 290)
    assert strength(before, 3000) < 20 < 1000 < strength(after, 3000)
    assert strength(after, 1000) < 0.8 * strength(before, 1000)
    assert start(jar, "Sounds", 35).console == []
