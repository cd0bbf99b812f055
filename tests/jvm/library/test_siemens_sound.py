"""Siemens' tones, melodies and players."""

import numpy as np
import pytest

from midp import Emulator
from tests.listening import between, hertz, listen, sine, spans, wav

SOURCE = """
import com.siemens.mp.game.*; import com.siemens.mp.media.*; import com.siemens.mp.media.control.*;
abstract class Base extends App {
    static void until(long ms) { nap(ms - System.currentTimeMillis() % 3600000); }
    abstract void go() throws Exception;
    protected void startApp() { try { go(); } catch (Exception e) { say(e); } }
}
class Tune extends MelodyComposer {
    Tune() throws Exception {
        setBPM(150);
        appendNote(TONE_A1, TONELENGTH_1_4);
        appendNote(TONE_PAUSE, TONELENGTH_1_8);
        appendNote(TONE_MARK, 0);
        appendNote(TONE_A2, TONELENGTH_DOTTED_1_8);
        appendNote(TONE_PAUSE, TONELENGTH_1_16);
        appendNote(TONE_REPEV_MARK, 0);
    }
}
class Melodies extends Base {
    void go() throws Exception {
        Tune tune = new Tune();
        Melody melody = tune.getMelody();
        say(tune.length());
        tune.resetMelody();
        say(tune.length());
        try { tune.appendNote(68, 0); } catch (IllegalArgumentException e) { say(e.getMessage()); }
        until(100); melody.play();
        until(1850); Melody.stop();
        until(2000); new MelodyComposer(new int[] {MelodyComposer.TONE_C3, 4}, 60).getMelody()
            .play();
        until(2400); Sound.playTone(1000, 900);
        until(2600); Sound.playTone(1500, 100);
    }
}
class Players extends Base implements PlayerListener {
    public void playerUpdate(Player player, String event, Object data) {
        say(event + (data instanceof VolumeControl ? " control" : "")
            + (event == END_OF_MEDIA ? "!" : ""));
    }
    void go() throws Exception {
        Object made = Manager.createPlayer(getClass().getResourceAsStream("/a.wav"), "audio/x-wav");
        Player wave = (Player) made, tones = Manager.createPlayer(Manager.TONE_DEVICE_LOCATOR);
        wave.addPlayerListener(this); wave.realize(); tones.realize();
        ((VolumeControl) wave.getControl("com.siemens.mp.media.control.VolumeControl"))
            .setLevel(50);
        ((ToneControl) tones.getControl("ToneControl"))
            .setSequence(new byte[] {ToneControl.VERSION, 1, ToneControl.C4 + 9, 8});
        Control[] controls = tones.getControls();
        say(controls.length + " " + (wave.getTimeBase() == Manager.getSystemTimeBase()));
        until(100); wave.start();
        until(400); tones.start();
        until(800); Manager.playTone(81, 100, 100);
        try { Manager.createPlayer("capture://video"); }
        catch (MediaException e) { say("no camera"); }
        try {
            wave.setTimeBase(new TimeBase() { public long getTime() { return 0; } });
        } catch (MediaException e) { say("own clock"); }
        say(Manager.getSupportedProtocols(null).length
            + " " + Manager.getSupportedContentTypes("device")[0]);
    }
}
"""


@pytest.fixture(scope="module")
def jar(midlet):
    return midlet(SOURCE, {"a.wav": wav(sine(600, 200))})


def assert_notes(audio, notes):
    """Each note is (start_ms, end_ms, hertz)."""
    assert np.array(spans(audio)) == pytest.approx(np.array(notes)[:, :2], abs=5)
    for start, end, frequency in notes:
        assert hertz(between(audio, end - 80, end - 10)) == pytest.approx(frequency, abs=2), start


def test_melodies_and_tones_have_their_pitches_and_lengths(jar):
    emulator = Emulator(jar, midlet="Melodies")
    emulator.step(3 * emulator.fps + 10)
    assert emulator.console == ["6", "0", "a tone is from 0 to 67, not 68"]
    loop = [(700, 1000, 880), (1100, 1400, 880), (1500, 1800, 880)]
    tones = (2400, 2700, 1500)  # The second tone ends the first.
    assert_notes(emulator.audio, [(100, 500, 440), *loop, (2000, 2250, 1046.5), tones])
    assert hertz(between(emulator.audio, 2410, 2590)) == pytest.approx(1000, abs=2)


def test_a_melody_goes_on_after_a_save_state(jar):
    emulator = Emulator(jar, midlet="Melodies")
    emulator.step(6)
    state = emulator.save_state()
    emulator.step(60)
    first = emulator.audio
    emulator.load_state(state)
    emulator.step(60)
    assert first.any() and np.array_equal(emulator.audio, first)


def test_players_use_siemens_own_types(jar):
    emulator = Emulator(jar, midlet="Players")
    emulator.step(30)
    assert emulator.errors == []
    assert emulator.console == [
        *("2 true", "volumeChanged control", "started", "endOfMedia!"),
        *("no camera", "own clock", "2 audio/x-tone-seq"),
    ]
    audio = listen(jar, 30, midlet="Players")
    assert_notes(audio, [(100, 300, 600), (400, 650, 440), (800, 900, 880)])
    assert abs(between(audio, 150, 250)).max() == pytest.approx(5000, rel=0.02)
