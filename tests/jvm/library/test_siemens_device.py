"""Siemens' files, its calls and messages, and its lights."""

import pytest

from midp import Emulator

SOURCE = r"""
import com.siemens.mp.NotAllowedException; import com.siemens.mp.game.*;
import com.siemens.mp.gsm.*; import com.siemens.mp.io.*; import com.siemens.mp.io.File;
import com.siemens.mp.m55.Ledcontrol;
abstract class Base extends App {
    abstract void go() throws Exception;
    protected void startApp() { try { go(); } catch (Exception e) { say(e); } }
}
class Files extends Base {
    File file = new File();
    String text(String name) throws IOException {
        int in = file.open(name);
        byte[] data = new byte[20];
        int count = file.read(in, data, 1, 19);
        file.close(in);
        return new String(data, 1, count).replace('\0', '_');
    }
    void go() throws Exception {
        int space = File.spaceAvailable();
        say(File.exists("save") + " " + File.delete("save") + " " + File.copy("save", "b"));
        int out = file.open("save");
        say(file.write(out, "-abcd".getBytes(), 1, 4) + " " + (space - File.spaceAvailable()));
        nap(300);
        file.write(out, "e".getBytes(), 0, 1);
        say(file.seek(out, 7) + " " + file.write(out, "z".getBytes(), 0, 1)
            + " " + file.length(out));
        say(text("A:\\Storage\\SAVE"));
        File.truncate(out, 2); File.truncate(out, 3);
        say(file.close(out) + " " + file.close(out) + " " + file.length(out));
        File.debugWrite("save", "log"); File.copy("save", "b"); File.rename("save", "c");
        say(text("b") + " " + File.list("").length + File.list("")[1] + " " + File.list("a:\\")[0]);
        say(File.buildPath("b") + " " + File.checkFileName("b") + File.checkFileName("a:\\b"));
        say(File.isDirectory("a:\\storage") + " " + File.delete("b") + " " + File.exists("c"));
        try { file.open("..\\x"); } catch (IllegalArgumentException e) { say("no dots"); }
        try { file.open("none\\x"); } catch (IOException e) { say("no folder"); }
        out = file.open("c");
        file.seek(out, Integer.MAX_VALUE);
        try { file.write(out, new byte[1], 0, 1); } catch (IOException e) { say(e.getMessage()); }
        for (;;) file.open("c");
    }
}
class Pictures extends Base {
    void go() throws Exception {
        Image image = Image.createImage(3, 2);
        com.siemens.mp.lcdui.Image.setPixelColor(image, 2, 0, 0xFF123456);
        com.siemens.mp.lcdui.Image.writeBmpToFile(image, "a.bmp");
        image = com.siemens.mp.lcdui.Image.createImageFromFile("a.bmp", 6, 0);
        say(image.getHeight()
            + " " + Integer.toHexString(com.siemens.mp.lcdui.Image.getPixelColor(image, 4, 1)));
        say(com.siemens.mp.lcdui.Image.createImageFromFile("a.bmp", false).getWidth());
        File.debugWrite("b.bmp", "junk");
        try { com.siemens.mp.lcdui.Image.createImageFromFile("b.bmp", true); }
        catch (IOException e) { say("junk"); }
    }
}
class Phone extends Base implements ConnectionListener {
    public void receiveData(byte[] data) { say("got " + data[0]); }
    void go() throws Exception {
        Light.setLightOn(); Vibrator.triggerVibrator(100);
        Ledcontrol.playPattern(Ledcontrol.P_IDLE);
        try { SMS.send("+4912", "hi"); } catch (IOException e) { say(e.getMessage()); }
        try { SMS.send("mum", new byte[1]); }
        catch (IllegalArgumentException e) { say("bad number"); }
        try { Call.start("112"); } catch (NotAllowedException e) { say("no call"); }
        try { new Connection("SMS://123:5").send(new byte[1]); }
        catch (NotAllowedException e) { say("no data"); }
        say(PhoneBook.getMDN() + " " + com.siemens.mp.MIDlet.getAppProperty("Level"));
        for (byte i = 0; i < 2; i++) {
            Connection link = new Connection(i == 0 ? "IRDA:" : "INTERNAL:");
            link.setListener(this);
            link.send(new byte[] {i});
        }
    }
}
"""
FILES = [
    *("-1 -1 -1", "4 4", "7 1 8", "abcde__z", "0 -1 -1", "ab_log 2c storage"),
    *("a:\\storage\\b 10", "true 1 1", "no dots", "no folder", "the card is full"),
    "java.io.IOException: 256 files are open already",
]


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE, manifest="Level: 3\n")


def console(jar, name):
    emulator = Emulator(jar, midlet=name)
    emulator.step(20)
    assert emulator.errors == []
    return emulator.console


def test_files_and_their_descriptors_survive_a_save_state(jar):
    emulator = Emulator(jar, midlet="Files")
    emulator.step(3)
    state = emulator.save_state()
    for _ in range(2):
        assert emulator.console == FILES[:2]
        emulator.step(20)
        assert emulator.console == FILES
        emulator.load_state(state)


def test_a_picture_is_written_to_a_file_and_read_back(jar):
    assert console(jar, "Pictures") == ["4 ff123456", "3", "junk"]


def test_the_phone_has_no_network(jar):
    assert console(jar, "Phone") == [
        *("the phone has no network", "bad number", "no call", "no data", "null 3", "got 1")
    ]
