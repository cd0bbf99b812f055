"""Players and Nokia's Sound keep virtual time; durations are read from the sound files."""

import io
import random
import struct
import wave

import pytest

from midp import Emulator
from midp.media.formats import tone_sequence
from midp.media.formats.durations import measure

SOURCE = """
import javax.microedition.media.*; import javax.microedition.media.control.*;
import com.nokia.mid.sound.*;
abstract class Base extends App implements PlayerListener, SoundListener {
    long start = System.currentTimeMillis();
    String when() { return "@" + (System.currentTimeMillis() - start) / 100; }
    public void playerUpdate(Player p, String event, Object data) {
        say((event == END_OF_MEDIA ? "end" : event) + when());
    }
    public void soundStateChanged(Sound sound, int state) { say(state + when()); }
    Player load() throws Exception {
        Player p = Manager.createPlayer(getClass().getResourceAsStream("/a.wav"), "audio/midi");
        p.addPlayerListener(this);
        return p;
    }
    abstract void go() throws Exception;
    protected void startApp() { try { go(); } catch (Exception e) { say(e.getClass()); } }
}
class Loops extends Base {
    void go() throws Exception {
        Player p = load();
        p.setLoopCount(2);
        p.start();
        nap(1200);
        say(p.getState() + " " + p.getDuration() + " " + p.getContentType());
    }
}
class Pauses extends Base {
    void go() throws Exception {
        Player p = load();
        p.start();
        nap(200);
        p.stop();
        nap(500);
        say("at " + p.getMediaTime() / 100000);
        p.start();
        nap(400);
        p.close();
        nap(10);
        p.start();
    }
}
class Tune extends Base {
    void go() throws Exception {
        Player p = Manager.createPlayer(Manager.TONE_DEVICE_LOCATOR);
        p.realize();
        ((ToneControl) p.getControl("ToneControl")).setSequence(new byte[] {-2, 1, 60, 16});
        int level = ((VolumeControl) p.getControl("VolumeControl")).setLevel(150);
        say(p.getDuration() + " " + level + " " + p.getControl("VideoControl"));
        Manager.createPlayer("capture://video");
    }
}
class Beep extends Base {
    void go() {
        Sound sound = new Sound(440, 300);
        sound.setSoundListener(this);
        sound.play(2);
    }
}
"""


def half_second_wave():
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(8000))
    return file.getvalue()


# At 96 ticks a beat: a beat at the default half second, then two at a second each.
TRACK = bytes.fromhex("00 903c40 60 3c00 00 ff5103 0f4240 8140 c005 00 ff2f00")
MIDI = b"MThd" + struct.pack(">IHHH4sI", 6, 0, 1, 96, b"MTrk", len(TRACK)) + TRACK
# At 60 beats a minute: a block of two crotchets, played twice, and a crotchet three times.
TONES = struct.pack("20b", -2, 1, -3, 15, -5, 0, 60, 16, -1, 16, -6, 0, -7, 0, -7, 0, -9, 3, 62, 16)
SOUNDS = {
    "audio/x-wav": (half_second_wave(), 500_000),
    "audio/midi": (MIDI, 2_500_000),
    "audio/x-tone-seq": (TONES, 7_000_000),
    "audio/amr": (b"#!AMR\n" + (b"\x3c" + bytes(31)) * 5, 100_000),
    "audio/mpeg": (b"\xff\xfb\x90" + bytes(15_997), 1_000_000),
}


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE, {"a.wav": half_second_wave()})


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("Loops", "started@0|end@5|started@5|end@10|300 500000 audio/x-wav"),
        (
            "Pauses",
            "started@0|stopped@2|at 2|started@7|end@10|closed@11|"
            "class java.lang.IllegalStateException",
        ),
        ("Tune", "500000 100 null|class javax.microedition.media.MediaException"),
        ("Beep", "0@0|1@6"),
    ],
)
def test_events_arrive_on_time_with_a_save_and_load_at_every_frame(jar, name, printed):
    emulator = Emulator(jar, midlet=name)
    for _ in range(40):
        emulator.step()
        emulator.load_state(emulator.save_state())
    assert ("|".join(emulator.console), emulator.errors) == (printed, [])


@pytest.mark.parametrize("content_type", SOUNDS)
def test_durations(content_type):
    data, duration_us = SOUNDS[content_type]
    assert measure(data) == (content_type, duration_us)


def test_a_damaged_sound_still_has_a_duration():
    rng = random.Random(1)
    for data, _ in SOUNDS.values():
        for _ in range(400):
            damaged = bytearray(data[: rng.randint(4, 60)])
            damaged[rng.randrange(len(damaged))] = rng.randrange(256)
            assert measure(bytes(damaged))[1] >= 0


@pytest.mark.parametrize("data", [b"", b"\xfe\2", b"\xfe\1\x3c", b"\xfe\1\xf9\0"])
def test_malformed_tone_sequences(data):
    with pytest.raises(ValueError, match="tone sequence"):
        tone_sequence.duration_us(data)
