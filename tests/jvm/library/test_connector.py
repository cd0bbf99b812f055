"""Connector, on a phone with no network and no files."""

from midp import Emulator

SOURCE = """
import javax.microedition.io.*;
class Offline extends App {
    protected void startApp() {
        String[] addresses = {"http://example.invalid/", "file:///save.txt", "nonsense"};
        for (int i = 0; i < 3; i++) {
            try { say((HttpConnection) Connector.open(addresses[i])); }
            catch (Exception e) { say(e.getClass().getName()); }
        }
    }
}
"""


def test_every_connection_fails(midlet):
    emulator = Emulator(midlet(SOURCE))
    for _ in range(15):
        emulator.step()
        emulator.load_state(emulator.save_state())
    assert emulator.errors == []
    assert emulator.console == [
        *["javax.microedition.io.ConnectionNotFoundException"] * 2,
        "java.lang.IllegalArgumentException",
    ]
