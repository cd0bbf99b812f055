"""com.samsung.util."""

import numpy as np
import pytest

from midp import Emulator
from midp.replay import Log
from tests.jvm.library.vendors import BASE, attempts, start
from tests.listening import between, hertz, listen, sine, spans, strength, wav
from tests.media.smaf_files import TUNES

RULES = {
    'new AudioClip(4, "/a.wav")': "IllegalArgument",
    'new AudioClip(1, "/none.mmf")': "IO",
    "new AudioClip(1, new byte[4], 2, 3)": "ArrayIndexOutOfBounds",
    "new AudioClip(1, null, 0, 0)": "NullPointer",
    "new AudioClip(1, new byte[0], 0, 0).play(-1, 0)": "ok",
    'new AudioClip(1, "/a.mmf").play(256, 5)': "IllegalArgument",
    'new AudioClip(1, "/a.mmf").play(1, 6)': "IllegalArgument",
    "LCDLight.on(60); LCDLight.off(); Vibration.start(1, 5); Vibration.stop()": "ok",
    "LCDLight.on(-1)": "IllegalArgument",
    "Vibration.start(1, 6)": "IllegalArgument",
    'SMS.send(new SM("+4412", null, "hello"))': "ok",
    'new SM().setDestAddress("home")': "IllegalArgument",
    "new SM().setData(new String(new char[81]))": "IllegalArgument",
}
SOURCE = f"""
import com.samsung.util.*;
{BASE}
class Rules extends Base {{
    void go() {{
        {attempts(*RULES)}
        SM m = new SM("12", "34", "hi");
        say(m.getDestAddress() + m.getCallbackAddress() + m.getData() + AudioClip.isSupported());
    }}
}}
class Music extends Base {{
    void go() throws Exception {{
        AudioClip wave = new AudioClip(AudioClip.TYPE_MP3, "\\\\a.wav");
        AudioClip smaf = new AudioClip(AudioClip.TYPE_MMF, "/a.mmf");
        until(100); wave.play(2, 5);
        until(600); wave.play(1, 1);
        until(700); wave.pause();
        until(800); wave.resume();
        until(1000); wave.play(-1, 5);
        until(1500); smaf.play(255, 5); wave.resume();
        until(1700); wave.play(1, 5); wave.stop(); wave.resume();
    }}
}}
class Smaf extends Base {{
    void go() throws Exception {{
        AudioClip tune = new AudioClip(AudioClip.TYPE_MMF, "/b.mmf");
        until(100); tune.play(2, 5);
    }}
}}
class SmafPlayer extends Base {{
    void go() throws Exception {{
        javax.microedition.media.Player player = javax.microedition.media.Manager.createPlayer(
            getClass().getResourceAsStream("/b.mmf"), "audio/mmf");
        player.realize();
        say(player.getContentType() + " " + player.getDuration());
    }}
}}
"""


@pytest.fixture(scope="module")
def jar(midlet):
    smaf = b"MMMD\0\0\0\x0fCNTI\0\0\0\x05" + bytes(7)
    return midlet(
        SOURCE, {"a.wav": wav(sine(1000, 200)), "a.mmf": smaf, "b.mmf": TUNES["compressed"]}
    )


def test_arguments_are_checked(jar):
    assert start(jar, "Rules").console == [*RULES.values(), "1234hitrue"]


def test_one_clip_plays_at_a_time_and_an_empty_one_is_silent(jar):
    audio = listen(jar, 50, midlet="Music")
    expected = [(100, 500), (600, 700), (800, 900), (1000, 1500)]
    np.testing.assert_allclose(spans(audio, 50), expected, atol=8)
    loud, soft = between(audio, 120, 280), between(audio, 620, 690)
    assert hertz(loud) == pytest.approx(1000, abs=2)
    assert strength(soft, 1000) == pytest.approx(strength(loud, 1000) / 5, rel=0.02)
    assert start(jar, "Music", 45).console == []


def test_smaf_is_heard_and_loops_at_its_end(jar):
    audio = listen(jar, 45, midlet="Smaf")
    pitches = [hertz(between(audio, at, at + 150)) for at in (300, 650, 1100, 1450)]
    assert pitches == pytest.approx([440, 880, 440, 880], rel=0.01)


def test_a_smaf_player_has_its_real_duration_except_in_old_recordings(jar):
    assert start(jar, "SmafPlayer").console == ["application/vnd.smaf 800000"]
    emulator = Emulator(jar, midlet="SmafPlayer", input=Log.parse("engine: 1"))
    emulator.step(10)
    assert emulator.console == ["audio/mmf 1000000"]
