"""What is heard when players start, stop, seek, loop and play together."""

import random

import numpy as np
import pytest
import xxhash

from midp import Emulator, Manager
from tests.listening import (
    RING_TONE,
    between,
    hertz,
    largest_step,
    listen,
    scripted,
    sine,
    spans,
    strength,
    wav,
)


def start(data, loops=1):
    def action(game):
        game.player = Manager.createPlayer(data)
        game.player.setLoopCount(loops)
        game.player.start()
        game.volume = game.player.getControl("VolumeControl")

    return action


def test_a_tone_has_its_pitch_time_and_volume():
    script = {
        2: lambda _: Manager.playTone(69, 300, 100),
        20: lambda _: Manager.playTone(84, 150, 25),
    }
    audio = listen(scripted(script), 30)
    assert spans(audio) == [(80, 380), (800, 950)]
    loud, quiet = between(audio, 90, 370), between(audio, 810, 940)
    assert (hertz(loud), hertz(quiet)) == pytest.approx((440, 1046.5), abs=0.3)
    assert loud.std() / quiet.std() == pytest.approx(4, rel=0.01)
    assert abs(loud.mean()) < 30 and (audio[:, 0] == audio[:, 1]).all()


def test_different_tones_make_a_chord_and_the_same_one_starts_again():
    def chord(_):
        for note in (69, 69, 76):
            Manager.playTone(note, 500, 50)

    samples = between(listen(scripted({0: chord}), 10), 10, 390)
    assert strength(samples, 440) == pytest.approx(strength(samples, 659.26), rel=0.01)


def test_a_recording_at_the_output_s_rate_passes_unchanged():
    samples = np.random.default_rng(1).integers(-30_000, 30_000, 4800)
    assert (between(listen(scripted({1: start(wav(samples))}), 5), 40, 140) == samples).all()


def test_stop_resume_seek_volume_and_mute_are_heard_without_clicks():
    rising = wav(np.concatenate([sine(frequency, 500) for frequency in (200, 300, 400)]))
    script = {
        0: start(rising),
        6: lambda game: game.player.stop(),
        10: lambda game: game.player.start(),
        20: lambda game: game.player.setMediaTime(1_001_000),
        23: lambda game: game.volume.setLevel(30),
        26: lambda game: game.volume.setMute(True),
        28: lambda game: game.volume.setMute(False),
    }
    audio = listen(scripted(script), 40)
    assert spans(audio) == [(0, 244), (400, 1044), (1120, 1299)]
    for start_ms, frequency, amplitude in [
        *((10, 200, 10_000), (550, 200, 10_000), (670, 300, 10_000)),
        *((810, 400, 10_000), (930, 400, 3000), (1130, 400, 3000)),
    ]:
        heard = strength(between(audio, start_ms, start_ms + 100), frequency)
        assert heard == pytest.approx(amplitude, rel=0.01), start_ms
    assert largest_step(audio) < 1.2 * largest_step(sine(400, 10))


@pytest.mark.parametrize(("rate", "samples"), [(8000, 800), (8000, 806), (11025, 1111)])
def test_a_loop_has_no_seam_and_keeps_to_the_player_s_clock(rate, samples):
    frequency = 20 * rate / samples
    cycles = 10_000 * np.cos(2 * np.pi * frequency * np.arange(samples) / rate)
    audio = listen(scripted({0: start(wav(cycles, rate), loops=30)}), 100)
    assert spans(audio) in ([(0, 3000)], [(0, 3001)])
    assert largest_step(between(audio, 1, 2999)) < 1.6 * largest_step(sine(frequency, 10))


def test_loud_players_together_are_turned_down_and_not_clipped():
    frequencies = (310, 470, 730, 1130)

    def all_at_once(_):
        for frequency in frequencies:
            Manager.createPlayer(wav(sine(frequency, 1000, 32_000))).start()

    audio = listen(scripted({0: all_at_once, 40: start(wav(sine(500, 200)))}), 50)
    samples = between(audio, 200, 900)
    assert 30_000 < abs(audio.astype(int)).max() <= 32_000
    power = sum(strength(samples, frequency) ** 2 / 2 for frequency in frequencies)
    assert power / samples.var() > 0.998  # Clipping would put a tenth of it in other frequencies.
    assert strength(between(audio, 1600, 1800), 500) == pytest.approx(10_000, rel=0.001)


def test_when_too_many_play_the_music_is_kept():
    def crowd(_):
        for number in range(100):
            Manager.createPlayer(wav(sine(2000 + number, 900, 100))).start()

    audio = listen(scripted({0: start(wav(sine(200, 100)), loops=-1), 1: crowd}), 10)
    assert strength(between(audio, 100, 390), 200) == pytest.approx(10_000, rel=0.01)


def open_midi(game):
    game.live = Manager.createPlayer(Manager.MIDI_DEVICE_LOCATOR)
    game.live.prefetch()
    game.midi = game.live.getControl("MIDIControl")


def test_midi_control_plays_notes_bends_them_and_ends_them():
    script = {
        0: open_midi,
        1: lambda game: game.midi.setProgram(3, -1, 73),
        2: lambda game: game.midi.shortMidiEvent(0x93, 69, 100),
        15: lambda game: game.midi.longMidiEvent(b"\0\xe3\0\x40\x7f\xf8\x7f\0", 1, 6),
        30: lambda game: game.midi.shortMidiEvent(0x93, 69, 0),
        60: lambda game: game.midi.shortMidiEvent(0x93, 60, 100),
        70: lambda game: game.live.close(),
    }
    audio = listen(scripted(script), 80)
    assert hertz(between(audio, 150, 590)) == pytest.approx(440, abs=2)
    assert hertz(between(audio, 650, 1190)) == pytest.approx(493.9, abs=2)
    assert not between(audio, 0, 80).any() and abs(between(audio, 2200, 2400)).max() < 5
    assert between(audio, 2700, 2800).any() and not between(audio, 2804, 3200).any()


def test_a_note_that_is_held_through_thousands_of_messages_does_not_click():
    def hold(game):
        open_midi(game)
        game.midi.setProgram(0, -1, 79)
        game.midi.shortMidiEvent(0x90, 60, 100)

    def chatter(game):
        for _ in range(100):
            game.midi.shortMidiEvent(0xB5, 10, 64)

    calm = listen(scripted({0: hold}), 40)
    busy = listen(scripted(dict.fromkeys(range(40), chatter) | {0: hold}), 40)
    assert calm.any() and abs(calm.astype(int) - busy).max() <= 1


# A second of two flutes, at 440 Hz on channel 0 and at 659 Hz on channel 1.
_TRACK = bytes.fromhex("00c049 00c149 00904564 00914c64 8140 804500 00814c00 00ff2f00")
DUET = b"MThd\0\0\0\6\0\0\0\1\0\x60MTrk" + len(_TRACK).to_bytes(4) + _TRACK


def test_a_channel_s_volume_applies_to_the_file_s_notes():
    def silence_one(game):
        game.player.getControl("MIDIControl").setChannelVolume(1, 0)

    audio = listen(scripted({0: start(DUET), 12: silence_one}), 40)
    before, after = between(audio, 200, 470), between(audio, 500, 900)
    assert strength(after, 440) > 500 and strength(before, 659.26) > 50 * strength(after, 659.26)
    assert between(audio, 1000, 1020).any() and not between(audio, 1250, 1600).any()


def test_a_file_s_last_notes_ring_on_unless_the_player_is_stopped():
    audio = listen(scripted({0: start(DUET), 25: lambda game: game.player.close()}), 40)
    assert spans(audio)[-1][1] == 1004


def test_a_seek_to_the_end_plays_nothing_more():
    script = {0: start(wav(sine(200, 500))), 2: lambda game: game.player.setMediaTime(10**9)}
    assert spans(listen(scripted(script), 10)) == [(0, 84)]


def test_muted_players_give_way_to_one_that_is_heard():
    def crowd(game):
        for _ in range(40):
            start(DUET, loops=-1)(game)
            game.volume.setMute(True)

    assert spans(listen(scripted({0: start(wav(sine(200, 500))), 1: crowd}), 20)) == [(0, 500)]


def busy_game(fps):
    """Everything at once, at random."""
    ramp = wav(np.arange(4001) % 97 * 600 - 29_000, 11025)
    sounds = [DUET, RING_TONE, ramp, b"\xfe\x01\x3c\x04\xff\x01\x48\x02"]

    def act(game):
        rng = random.Random(game.frame)
        if game.frame == 0:
            open_midi(game)
            game.players = [Manager.createPlayer(data) for data in sounds * 2]
            for number, player in enumerate(game.players):
                player.setLoopCount(number % 3 or -1)
                player.start()
        player, number = rng.choice(game.players), rng.randrange(30, 100)
        rng.choice(
            [
                *(player.start, player.start, player.stop),
                lambda: player.setMediaTime(number * 5000),
                lambda: player.getControl("VolumeControl").setLevel(number),
                lambda: Manager.playTone(number, 90, 100),
            ]
        )()
        for _ in range(rng.choice([1, 40])):
            status = rng.choice([0x80, 0x90, 0x99, 0xC0, 0xE0])
            game.midi.shortMidiEvent(status, rng.randrange(40, 50), 100)

    return scripted(dict.fromkeys(range(150), act), fps)


@pytest.mark.parametrize("fps", [25, 7, 333])
def test_the_samples_are_the_same_however_the_run_is_stepped_saved_and_listened_to(fps):
    game, rng = busy_game(fps), random.Random(fps)
    whole = listen(game, 150)
    assert len(whole) == 150 * 48_000 // fps and abs(whole.astype(int)).max() > 31_000
    emulator = Emulator(game)
    while emulator.frame < 150:
        first = emulator.frame * 48_000 // fps
        if rng.random() < 0.3:
            state = emulator.save_state()
            emulator.step(3)
            assert len(emulator.audio)
            emulator = rng.choice([emulator, Emulator(game)])
            emulator.load_state(state)
        emulator.step(min(rng.choice([1, 1, 2, 9]), 150 - emulator.frame))
        if rng.random() < 0.8:
            assert (emulator.audio == whole[first : emulator.frame * 48_000 // fps]).all()


def test_the_samples_are_the_same_on_every_machine():
    audio = listen(busy_game(25), 150)
    assert xxhash.xxh3_64_hexdigest(audio.astype("<i2").tobytes()) == "ba97e7b962af3404"
