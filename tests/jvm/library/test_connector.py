"""Connector on a phone with no network, and the rest of javax.microedition.io and pki."""

import pytest

from midp import Emulator, Log

SOURCE = """
import javax.microedition.io.*;
import javax.microedition.pki.*;
class Offline extends App {
    protected void startApp() {
        String[] addresses = {"http://example.invalid/", "file:///save.txt", "nonsense"};
        for (int i = 0; i < 3; i++) {
            try { say((HttpConnection) Connector.open(addresses[i])); }
            catch (Exception e) { say(e.getClass().getName()); }
        }
    }
}
class Resources extends App {
    String attempt(int way, String at) throws IOException {
        switch (way) {
            case 0: return "" + Connector.openInputStream(at).read();
            case 1: return "" + Connector.openDataInputStream(at).readShort();
            case 2: return "" + ((InputConnection) Connector.open(at)).openInputStream().read();
            case 3: return "" + ((ContentConnection) Connector.open(at, 1, true)).getLength();
            case 4: return "" + Connector.openOutputStream(at);
            case 5: return "" + Connector.openDataOutputStream(at);
            case 6: return "" + ((StreamConnection) Connector.open(at, 3)).openOutputStream();
        }
        InputConnection closed = (InputConnection) Connector.open(at);
        closed.close();
        return "" + closed.openDataInputStream();
    }
    protected void startApp() {
        String[] all = {"resource:/a.bin", "resource://a.bin", "RESOURCE:a.bin", "resource:/b"};
        for (int i = 0; i < all.length; i++) {
            String line = "";
            for (int way = 0; way < 8; way++) {
                try { line += attempt(way, all[i]) + " "; }
                catch (ConnectionNotFoundException e) { line += "missing "; }
                catch (IOException e) { line += "refused "; }
            }
            say(line.trim());
        }
    }
}
class Constants extends App {
    static String url(HttpConnection http) { return http.getURL(); }
    static String issuer(SecurityInfo info) { return info.getServerCertificate().getIssuer(); }
    protected void startApp() {
        say(HttpConnection.POST + " " + HttpConnection.HTTP_PARTIAL + " "
            + HttpConnection.HTTP_USE_PROXY + " " + HttpConnection.HTTP_EXPECT_FAILED + " "
            + HttpsConnection.HTTP_VERSION + " " + SocketConnection.KEEPALIVE);
        try { throw new CertificateException(null, CertificateException.ROOT_CA_EXPIRED); }
        catch (IOException e) { say(((CertificateException) e).getReason() + " " + e); }
        CertificateException own = new CertificateException("why", null, (byte) 14);
        say(own.getMessage() + " " + own.getCertificate());
    }
}
"""


@pytest.fixture(scope="module")
def console(midlet):
    jar = midlet(SOURCE, {"a.bin": b"\1\2\3"})

    def run(name, frames, log=""):
        emulator = Emulator(jar, midlet=name, input=Log.parse(log))
        for _ in range(frames):
            emulator.step()
            emulator.load_state(emulator.save_state())
        assert emulator.errors == []
        return emulator.console

    return run


@pytest.mark.parametrize("log", ["", "engine: 1"])
def test_every_connection_fails(console, log):
    assert console("Offline", 15, log) == [
        *["javax.microedition.io.ConnectionNotFoundException"] * 2,
        "java.lang.IllegalArgumentException",
    ]


def test_resources_can_be_read_through_every_open_method(console):
    missing = " ".join(["missing"] * 8)
    assert console("Resources", 20) == ["1 258 1 3 refused refused refused refused"] * 3 + [missing]
    assert console("Resources", 20, "engine: 1") == [missing] * 4


def test_constants_and_certificates(console):
    assert console("Constants", 2) == [
        "POST 206 305 417 505 2",
        "12 javax.microedition.pki.CertificateException: root ca expired",
        "why null",
    ]
