"""What JSR 135 adds to MIDP 2.0's media classes, and the constants of both."""

from midp import Emulator, Log
from tests.listening import between, hertz, sine, wav

SOURCE = """
import javax.microedition.media.*; import javax.microedition.media.control.*;
import javax.microedition.media.protocol.*;
class Source extends DataSource implements SourceStream {
    InputStream in;
    String calls = "";
    Source() { super("/a.wav"); }
    public void connect() { calls += "c"; in = getClass().getResourceAsStream(getLocator()); }
    public void start() { calls += "s"; }
    public void stop() { calls += "t"; }
    public void disconnect() { calls += "d"; }
    public String getContentType() { return getContentDescriptor().getContentType(); }
    public SourceStream[] getStreams() { return new SourceStream[] {this}; }
    public ContentDescriptor getContentDescriptor() { return new ContentDescriptor("audio/x-wav"); }
    public int read(byte[] b, int at, int count) throws IOException {
        return in.read(b, at, count);
    }
    public long getContentLength() { return -1; }
    public int getTransferSize() { return -1; }
    public long seek(long where) { return 0; }
    public long tell() { return 0; }
    public int getSeekType() { return NOT_SEEKABLE; }
    public Control[] getControls() { return new Control[0]; }
    public Control getControl(String name) { return null; }
}
public class Main extends App {
    protected void startApp() { try { go(); } catch (Exception e) { say(e); } }
    void go() throws Exception {
        say(ToneControl.C4 + " " + Player.TIME_UNKNOWN + " " + StopTimeControl.RESET);
        say(PlayerListener.STOPPED_AT_TIME + " " + MIDIControl.NOTE_ON
            + " " + VideoControl.USE_GUI_PRIMITIVE);
        Source source = new Source();
        Player player = Manager.createPlayer(source);
        try { player.getTimeBase(); } catch (IllegalStateException e) { say(source.calls); }
        player.realize();
        player.setTimeBase(null);
        player.start();
        TempoControl tempo = (TempoControl) player.getControl("TempoControl");
        say(tempo + " " + (player.getControls()[0] instanceof VideoControl)
            + " " + player.getDuration());
        long before = Manager.getSystemTimeBase().getTime();
        nap(100);
        say((player.getTimeBase().getTime() - before) / 10000);
        Player live = Manager.createPlayer(Manager.MIDI_DEVICE_LOCATOR);
        live.prefetch();
        try { ((MIDIControl) live.getControl("MIDIControl")).getBankList(false); }
        catch (MediaException e) { say("no banks"); }
    }
}
"""
ON_CARD = """
import javax.microedition.media.*;
public class Main extends App {
    protected void startApp() {
        try {
            com.siemens.mp.io.File.debugWrite("a:/tune", "\\376\\1\\105\\20");
        } catch (NoClassDefFoundError e) {}
        String[] names = {"file:///E:/tune", "file:///E:/none", "file:tune"};
        for (int i = 0; i < names.length; i++) {
            try { say(Manager.createPlayer(names[i]).getDuration()); }
            catch (IOException e) { say("unreachable"); }
            catch (MediaException e) { say(e); }
        }
    }
}
"""


def test_data_sources_time_bases_and_absent_controls(midlet):
    emulator = Emulator(midlet(SOURCE, {"a.wav": wav(sine(600, 300))}))
    emulator.step(10)
    assert emulator.console == [
        *(f"60 -1 {2**63 - 1}", "stoppedAtTime 144 0", "cstd"),
        *("null false 300000", "10", "no banks"),
    ]
    assert hertz(between(emulator.audio, 100, 250)) == 600


def test_a_sound_on_the_card_opens_except_in_old_recordings(midlet):
    jar = midlet(ON_CARD)
    for log, first in (("", "500000"), ("engine: 1\n", "unreachable")):
        emulator = Emulator(jar, input=Log.parse(log))
        emulator.step(3)
        assert emulator.console == [first, "unreachable", "unreachable"]
