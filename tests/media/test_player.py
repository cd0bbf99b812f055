"""Manager and Player, as a Python game has them."""

import io

import pytest

import midp
from midp import Emulator, Manager, MIDIControl, Player, ToneControl
from tests.listening import scripted, sine, wav

HALF_SECOND = wav(sine(440, 500))


class Jukebox(midp.Game):
    def start(self):
        self.events = []
        self.player = Manager.createPlayer(HALF_SECOND)
        self.player.addPlayerListener(self)
        self.player.setLoopCount(2)
        self.player.start()

    def tick(self):
        if self.frame == 3:
            self.player.getControl("VolumeControl").setLevel(40)
        if self.frame == 25:
            self.player.close()

    def playerUpdate(self, player, event, data):
        assert player is self.player
        self.events.append((self.frame, event, data.getLevel() if "volume" in event else data))


def test_listeners_are_told_at_the_next_frame_with_a_save_and_load_at_every_one():
    emulator = Emulator(Jukebox)
    for _ in range(30):
        state = emulator.save_state()
        emulator = Emulator(Jukebox)
        emulator.load_state(state)
        emulator.step()
    assert emulator.game.events == [
        (0, "started", 0),
        (4, "volumeChanged", 40),
        (10, "endOfMedia", 500_000),
        (10, "started", 0),
        (20, "endOfMedia", 500_000),
        (26, "closed", None),
    ]


def test_a_game_s_player_can_be_read_and_stopped_between_steps():
    emulator = Emulator(Jukebox)
    emulator.step(12)
    assert emulator.game.player.getMediaTime() == 100_000
    emulator.game.player.stop()
    assert emulator.audio[-100:].any()
    emulator.step()
    assert emulator.game.events[-1] == (12, "stopped", 100_000) and not emulator.audio[300:].any()


def test_a_listener_that_is_added_late_hears_only_what_follows():
    class Late(Jukebox):
        def start(self):
            self.events, self.player = [], Manager.createPlayer(HALF_SECOND)
            self.player.setLoopCount(2)
            self.player.start()

        def tick(self):
            if self.frame == 15:
                self.player.addPlayerListener(self)

    emulator = Emulator(Late)
    emulator.step(30)
    assert emulator.game.events == [(20, "endOfMedia", 500_000)]


def test_a_listener_that_keeps_causing_events_does_not_hang_the_frame():
    class Restless(Jukebox):
        def playerUpdate(self, player, event, data):
            self.events.append(event)
            player.stop() if event == "started" else player.start()

    emulator = Emulator(Restless)
    emulator.step(3)
    assert emulator.game.events == ["started", "stopped", "started"]


def test_the_states_and_the_media_time_follow_the_game_s_clock():
    player, seen = Manager.createPlayer(HALF_SECOND), []

    def note(_):
        seen.append((player.getState(), player.getMediaTime()))

    script = {
        1: lambda _: player.realize(),
        3: lambda _: player.start(),
        7: lambda _: player.stop(),
    }
    script |= {9: lambda _: (player.setMediaTime(400_000), player.start())}
    Emulator(scripted(dict.fromkeys(range(13), note) | script)).step(13)
    assert seen == [
        (Player.UNREALIZED, 0),
        (Player.REALIZED, 0),
        *((Player.STARTED, time) for time in (40_000, 80_000, 120_000)),
        (Player.PREFETCHED, 160_000),
        *((Player.STARTED, time) for time in (440_000, 480_000)),
        (Player.PREFETCHED, 500_000),
    ]


def test_a_sound_comes_from_a_name_a_locator_bytes_or_a_stream(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.wav").write_bytes(HALF_SECOND)
    names = "/a.wav", "a.wav", "resource:/a.wav", tmp_path / "a.wav"
    for source in (*names, bytearray(HALF_SECOND), io.BytesIO(HALF_SECOND)):
        player = Manager.createPlayer(source, "audio/midi")
        player.realize()
        assert (player.getDuration(), player.getContentType()) == (500_000, "audio/x-wav")


def control(locator, name):
    player = Manager.createPlayer(locator)
    player.realize()
    return player.getControl(name)


def tones():
    return control(Manager.TONE_DEVICE_LOCATOR, "ToneControl")


def midi():
    return control(Manager.MIDI_DEVICE_LOCATOR, "MIDIControl")


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Manager.createPlayer("/none.mid"), midp.IOException, "'/none.mid'"),
        (lambda: Manager.createPlayer(b"hello"), midp.MediaException, "cannot play"),
        (lambda: Manager.createPlayer("capture://audio"), midp.MediaException, "no such device"),
        (lambda: Manager.createPlayer(io.StringIO("a")), TypeError, "binary stream"),
        (lambda: Manager.playTone(128, 10, 10), midp.IllegalArgumentException, "0 to 127"),
        (lambda: Manager.playTone(60, 10.5, 10), TypeError, "integer"),
        (lambda: Manager.createPlayer(HALF_SECOND).getControls(), RuntimeError, "not realized"),
        (lambda: Manager.createPlayer(HALF_SECOND).addPlayerListener(print), TypeError, "Update"),
        (lambda: tones().setSequence([ToneControl.C4, 8]), ValueError, "version"),
        (lambda: tones().setSequence([ToneControl.VERSION, 1, 60, 300]), ValueError, "not 300"),
        (lambda: midi().shortMidiEvent(MIDIControl.NOTE_ON, 128, 1), ValueError, "not 128"),
        (lambda: midi().setProgram(16, -1, 0), ValueError, "a channel is from 0 to 15"),
        (lambda: midi().longMidiEvent(b"abc", 2, 2), ValueError, "the length"),
    ],
)
def test_mistakes_are_named(call, error, message):
    with pytest.raises(error, match=message):
        call()
