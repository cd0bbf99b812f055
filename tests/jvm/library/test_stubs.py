"""The stub classes: a game can use them, but `Class.forName` does not find them."""

import pytest

from midp import Emulator
from midp.jvm.check import check_jar

SOURCE = """
import javax.bluetooth.*; import javax.bluetooth.UUID;
import com.nokia.mid.ui.*; import com.nokia.mid.ui.orientation.*;
public class Trusting extends App implements DiscoveryListener, CommandListener {
    static final UUID SERIAL = new UUID(0x1101);
    public void inquiryCompleted(int how) { say("found nobody " + how); }
    public void deviceDiscovered(RemoteDevice device, DeviceClass kind) {}
    public void servicesDiscovered(int search, ServiceRecord[] records) {}
    public void serviceSearchCompleted(int search, int result) {}
    public void commandAction(Command c, Displayable d) { say(c.getLabel()); }
    protected void startApp() {
        VirtualKeyboard.hideOpenKeypadCommand(true);
        Orientation.setAppOrientation(Orientation.ORIENTATION_LANDSCAPE);
        say(Orientation.getAppOrientation() + " " + SERIAL.equals(new UUID("1101", true)));
        say(SERIAL);
        say("" + javax.microedition.io.file.FileSystemRegistry.listRoots().hasMoreElements());
        say(System.getProperty("com.nokia.keyboard.type"));
        try { Class.forName("javax.bluetooth.LocalDevice"); } catch (Exception e) { say(e); }
        try {
            LocalDevice.getLocalDevice().getDiscoveryAgent().startInquiry(0x9E8B33, this);
        } catch (BluetoothStateException e) { say(e); }
        Form form = new Form("");
        form.addCommand(new IconCommand("Play", null, null, Command.OK, 1));
        form.setCommandListener(this);
        Display.getDisplay(this).setCurrent(form);
    }
}
"""


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE)


def test_a_game_that_uses_stubs_without_checking_keeps_running(jar):
    emulator = Emulator(jar)
    emulator.step(3)
    emulator.load_state(emulator.save_state())
    emulator.tap("SOFT_LEFT")
    emulator.step(2)
    assert emulator.errors == []
    assert emulator.console == [
        *("1 true", "110100001000800000805F9B34FB", "true", "PhoneKeypad"),
        "java.lang.ClassNotFoundException: javax.bluetooth.LocalDevice",
        *("found nobody 0", "Play"),
    ]


def test_check_lists_the_stubs_that_a_jar_uses(jar):
    problems = [problem for _, problem in check_jar(jar)]
    for name in ("javax.bluetooth.LocalDevice", "com.nokia.mid.ui.VirtualKeyboard"):
        assert f"needs the class {name}, which is only a stub" in problems
