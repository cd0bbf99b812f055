"""What a jar's sounds sound like, and the rules of Nokia's Sound."""

import random

import numpy as np
import pytest

from midp import Emulator, Log
from midp.emulator.runner import state_bytes
from tests.listening import RING_TONE, between, hertz, listen, sine, spans, strength, wav

SOURCE = """
import javax.microedition.media.*; import javax.microedition.media.control.*;
import com.nokia.mid.sound.*;
abstract class Base extends App implements SoundListener {
    String events = "";
    public void soundStateChanged(Sound sound, int state) { events += state; }
    void told(String what) { nap(20); say(what + ": " + events); events = ""; }
    Sound heard(Sound sound) { sound.setSoundListener(this); return sound; }
    byte[] read(String name) throws IOException {
        InputStream in = getClass().getResourceAsStream(name);
        byte[] data = new byte[in.available()];
        in.read(data);
        return data;
    }
    Player player(String name) throws Exception {
        return Manager.createPlayer(getClass().getResourceAsStream(name), null);
    }
    static void until(long ms) { nap(ms - System.currentTimeMillis() % 3600000); }
    abstract void go() throws Exception;
    protected void startApp() { try { go(); } catch (Exception e) { say(e); } }
}
class Everything extends Base {
    void go() throws Exception {
        Player wave = player("/a.wav"), tones = Manager.createPlayer(Manager.TONE_DEVICE_LOCATOR);
        Player live = Manager.createPlayer(Manager.MIDI_DEVICE_LOCATOR);
        tones.realize(); live.prefetch();
        ((ToneControl) tones.getControl("ToneControl")).setSequence(new byte[] {-2, 1, 72, 8});
        MIDIControl midi = (MIDIControl) live.getControl("MIDIControl");
        until(113); Manager.playTone(69, 200, 100);
        until(400); wave.start();
        until(600); ((VolumeControl) wave.getControl("VolumeControl")).setLevel(50);
        until(800); wave.stop();
        until(900); tones.start();
        until(1200); midi.setProgram(0, -1, 73); midi.shortMidiEvent(0x90, 81, 100);
        until(1600); notifyDestroyed();
    }
}
class Nokia extends Base {
    void go() throws Exception {
        Sound beep = new Sound(1000, 5000), tune = new Sound(read("/a.ott"), Sound.FORMAT_TONE);
        Sound wave = new Sound(read("/a.wav"), Sound.FORMAT_WAV);
        until(100); beep.play(1);
        until(300); beep.setGain(51);
        until(500); tune.play(1);
        until(1500); tune.stop();
        until(1600); tune.resume();
        until(1800); wave.play(1);
        until(2400); wave.stop();
        until(2500); wave.resume();
    }
}
class Rules extends Base {
    void go() throws Exception {
        Sound first = heard(new Sound(440, 500)), second = new Sound(440, 500);
        first.resume(); told("resume before play");
        first.play(1); second.play(1); told("another starts");
        first.play(1); first.play(1); told("again");
        second.release(); second.play(1); told("a released one starts");
        first.init(220, 500); told("init while playing");
        first.resume(); told("resume after init");
        first.play(1);
        for (int kind = 0; kind < 5; kind++) {
            try {
                if (kind == 0) first.init(440, 0);
                if (kind == 1) first.init(20000, 10);
                if (kind == 2) first.init(new byte[] {1, 2, 3}, Sound.FORMAT_WAV);
                if (kind == 3) first.init(read("/a.wav"), 99);
                if (kind == 4) first.init(null, Sound.FORMAT_WAV);
            } catch (RuntimeException e) { events += "!"; }
            told("failure, state " + first.getState());
            first.init(440, 500); nap(5); events = "";
        }
        first.init(read("/a.ott"), Sound.FORMAT_TONE); first.play(1);
        nap(1500); say("after 1.5 s: " + first.getState());
    }
}
class Frantic extends Base {
    void go() throws Exception {
        Player wave = player("/a.wav"), live = Manager.createPlayer(Manager.MIDI_DEVICE_LOCATOR);
        wave.start(); live.realize();
        MIDIControl midi = (MIDIControl) live.getControl("MIDIControl");
        VolumeControl volume = (VolumeControl) wave.getControl("VolumeControl");
        for (Random random = new Random(1); ; ) {
            int n = random.nextInt();
            midi.shortMidiEvent(n, n >> 8, n >> 16);
            midi.setProgram(n, n, n); midi.setChannelVolume(n, n);
            midi.longMidiEvent(new byte[] {(byte) n, 60, 60}, n % 5, n % 7);
            volume.setLevel(n % 100); wave.setMediaTime(n % 900000);
        }
    }
}
class Hoarder extends Base {
    void go() throws Exception {
        byte[] data = new byte[1 << 20];
        Vector kept = new Vector();
        for (int change = 0; change < 2; change++) {
            try {
                for (int i = 0; i < 100; i++) {
                    data[0] += change;
                    kept.addElement(Manager.createPlayer(new ByteArrayInputStream(data), "x"));
                }
                say("kept");
            } catch (OutOfMemoryError e) { say("refused"); }
        }
    }
}
class Damaged extends Base {
    void go() throws Exception {
        for (int i = 0; i < 200; i++) {
            try { new Sound(read("/" + i), Sound.FORMAT_TONE).play(2); }
            catch (IllegalArgumentException e) { continue; }
            Player player = player("/" + i);
            player.start(); player.setMediaTime(player.getDuration() / 2);
            nap(20); player.close();
        }
        say("done");
    }
}
"""
WAVE = wav(np.concatenate([sine(300, 600, rate=8000), sine(500, 400, rate=8000)]), 8000)


def damaged_sounds():
    rng = random.Random(3)
    for number in range(200):
        data = bytearray(rng.choice([RING_TONE, WAVE[:300]]))
        for _ in range(rng.randint(1, 3)):
            data[rng.randrange(min(len(data), 44))] = rng.choice([0, 255, rng.randrange(256)])
        yield str(number), bytes(data)


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE, {"a.wav": WAVE, "a.ott": RING_TONE, **dict(damaged_sounds())})


def assert_spans(audio, expected):
    assert np.array(spans(audio)) == pytest.approx(np.array(expected), abs=5)


def test_each_source_is_heard_when_it_is_called_and_an_exit_ends_them(jar):
    audio = listen(jar, 60, midlet="Everything")
    assert_spans(audio, [(113, 313), (400, 804), (900, 1150), (1200, 1644)])
    heard = [hertz(between(audio, start, start + 170)) for start in (120, 410, 910, 1300)]
    assert heard == pytest.approx([440, 300, 523.3, 880], rel=0.005)
    assert strength(between(audio, 610, 790), 300) == pytest.approx(5000, rel=0.01)


@pytest.mark.parametrize("name", ["Everything", "Nokia"])
def test_the_sound_goes_on_from_a_state_as_it_would_have(jar, name):
    emulator, pieces = Emulator(jar, midlet=name), []
    for _ in range(70):
        state = emulator.save_state()
        emulator = Emulator(jar, midlet=name)
        emulator.load_state(state)
        emulator.step()
        pieces.append(emulator.audio)
    assert np.array_equal(np.concatenate(pieces), listen(jar, 70, midlet=name))


def test_nokia_s_sounds_are_heard_one_at_a_time(jar):
    audio = listen(jar, 80, midlet="Nokia")
    assert_spans(audio, [(100, 1100), (1400, 1504), (1600, 2404), (2500, 2900)])
    starts = 110, 310, 510, 1410, 1610, 1810, 2510
    heard = [hertz(between(audio, start, start + 80)) for start in starts]
    # A tune is resumed from its beginning, and a recording from where it was.
    assert heard == pytest.approx([1000, 1000, 880, 440, 880, 300, 500], rel=0.005)
    loud, quiet, gone = (strength(between(audio, at, at + 180), 1000) for at in (110, 310, 510))
    assert loud / quiet == pytest.approx(5, rel=0.01) and gone < quiet / 100


def printed(jar, name, log="", frames=75):
    emulator = Emulator(jar, midlet=name, input=Log.parse(log))
    emulator.step(frames)
    assert not emulator.errors
    return emulator.console


def test_nokia_s_rules(jar):
    assert printed(jar, "Rules") == [
        *("resume before play: ", "another starts: 01", "again: 010", "a released one starts: "),
        *("init while playing: 131", "resume after init: ", "failure, state 3: !013"),
        *["failure, state 3: !3"] * 4,
        "after 1.5 s: 0",
    ]


def test_the_first_release_s_rules_hold_for_its_recordings(jar):
    assert printed(jar, "Rules", "engine: 1") == [
        *("resume before play: 0", "another starts: 10", "again: 1010", "a released one starts: "),
        *("init while playing: 1", "resume after init: 0", "failure, state 0: !10"),
        *["failure, state 1: "] * 2,
        *["failure, state 1: !"] * 2,
        "after 1.5 s: 1",
    ]


def test_a_jar_that_changes_its_sound_without_pause_has_small_states(jar):
    emulator = Emulator(jar, midlet="Frantic")
    emulator.step(15)
    assert emulator.audio.any() and not emulator.errors and not emulator.console
    assert state_bytes(emulator.save_state()) < 4 << 20


def test_players_share_equal_sounds_and_cannot_fill_the_host_with_different_ones(jar):
    assert printed(jar, "Hoarder", frames=1500) == ["kept", "refused"]


def test_damaged_sounds_do_nothing_but_play_or_not(jar):
    listening, deaf = Emulator(jar, midlet="Damaged"), Emulator(jar, midlet="Damaged")
    listening.step(150)
    assert listening.audio.any()
    deaf.step(150)
    assert (listening.console, listening.errors, listening.digest) == (["done"], [], deaf.digest)
