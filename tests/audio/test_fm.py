"""What holds for any patch: repeatability, the controllers, and the ends of notes."""

import hashlib
import os
import subprocess
import sys
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from midp.audio.fm import FmSynthesiser
from midp.audio.score import MidiFile, Score
from midp.media.formats import midi_file
from midp.media.sequencer import LOOK_BACK, Sequencer
from midp.phone.device import SAMPLE_RATE, SAMPLES_PER_MS
from tests.audio.midi_bytes import midi, mutated, note, random_song, tempo

render = FmSynthesiser().render
PURE = (0, 0xC0, 78)  # The whistle is a sine, in which any click shows.
STEADY = (0, 0xC0, 80)  # The square lead neither decays nor wavers.
SONG = random_song(Random(3), 300, 3000)
SONG_SAMPLES = 7 * SAMPLE_RATE


def play_file(data, start, count):
    return np.concatenate([render(*page) for page in MidiFile(data).pages(start, start + count)])


def play(*events, ms=1000):
    return play_file(midi(events), 0, ms * SAMPLES_PER_MS)


def timed(data):
    for time_us, status, body in midi_file.messages(data):
        yield time_us * SAMPLE_RATE // 10**6, status, body


def frequencies(samples):
    """Of each cycle, from where it rises through zero."""
    wave = samples[:, 0].astype(float)
    at = np.flatnonzero((wave[:-1] < 0) & (wave[1:] >= 0))
    return SAMPLE_RATE / np.diff(at + wave[at] / (wave[at] - wave[at + 1]))


@pytest.fixture(scope="module")
def whole():
    """The song from one score, of which nothing was forgotten."""
    sequencer = Sequencer()
    for time, status, body in timed(SONG):
        sequencer.send(time, status, body)
    sequencer.release_all(time)
    return render(Score.of(sequencer), 0, SONG_SAMPLES)


def test_the_samples_are_the_same_on_every_machine(whole):
    assert hashlib.sha256(whole.astype("<i4").tobytes()).hexdigest()[:16] == "e5212148a6874194"


def test_pages_and_any_other_pieces_join_exactly(whole):
    rng, file = Random(4), MidiFile(SONG)
    joints = [*range(40), *rng.sample(range(SONG_SAMPLES), 400), *range(9000, 9400), SONG_SAMPLES]
    pages = [page for span in pairwise(sorted(joints)) for page in file.pages(*span)]
    assert np.array_equal(np.concatenate([render(*page) for page in pages]), whole)


@pytest.mark.parametrize("past", ["kept", "forgotten", "continued"])
def test_live_messages_sound_as_the_file_does(whole, past):
    sequencer, done = Sequencer(), 0
    for time, status, body in timed(SONG):
        assert np.array_equal(render(Score.of(sequencer), done, time - done), whole[done:time])
        if past == "forgotten":
            sequencer.forget(time)
        elif past == "continued" and status & 0xF0 == 0xB0:
            sequencer = sequencer.continuation(time)
        sequencer.send(time, status, body)
        done = time


def test_nothing_is_stuck_and_there_is_no_dc(whole):
    assert whole.std() > 500
    assert not whole[-1000:].any()
    assert np.abs(whole.mean(axis=0)).max() < whole.std() / 500


@pytest.mark.parametrize("days", [1, 200])
def test_a_note_sounds_the_same_after_days(days):
    def phrase(ticks):
        return [STEADY, tempo(0, 10**6), (0, 0xE0, 0, 127), *note(ticks, 5, 69)]

    seconds = days * 24 * 3600
    early = play_file(midi(phrase(0), division=10), 0, SAMPLE_RATE)
    late = play_file(midi(phrase(10 * seconds), division=10), seconds * SAMPLE_RATE, SAMPLE_RATE)
    held = midi([*phrase(0)[:-1], (10 * seconds + 50, 0xC1, 0)], division=10)
    assert np.array_equal(early, late)
    still = play_file(held, seconds * SAMPLE_RATE, SAMPLE_RATE // 2)
    assert still.std() == pytest.approx(early[: SAMPLE_RATE // 2].std(), rel=0.02)


@pytest.mark.parametrize(
    ("velocity", "controller", "value", "ratio"),
    [(50, 7, 100, 1 / 4), (100, 7, 50, 1 / 4), (100, 11, 32, (32 / 127) ** 2), (100, 7, 0, 0)],
)
def test_velocity_volume_and_expression_follow_the_square_law(velocity, controller, value, ratio):
    usual = play(STEADY, *note(0, 900, 60))
    changed = play(STEADY, (0, 0xB0, controller, value), *note(0, 900, 60, velocity))
    assert changed.std() == pytest.approx(ratio * usual.std(), rel=0.01)


def test_pan_keeps_the_power_and_can_silence_a_side():
    sides = {
        pan: play(STEADY, (50, 0xB0, 10, pan), *note(50, 900, 60)).std(axis=0)
        for pan in (0, 30, 64, 127)
    }
    assert sides[0][1] == sides[127][0] == 0
    assert sides[64][0] == sides[64][1]
    assert sides[30][0] > 2 * sides[30][1]
    assert [np.hypot(*each) for each in sides.values()] == pytest.approx([sides[0][0]] * 4, 0.01)


def test_a_bend_moves_a_sounding_note():
    samples = play(STEADY, *note(0, 1000, 69), (500, 0xE0, 0, 0))
    assert frequencies(samples[2400:24000]) == pytest.approx(440, rel=0.002)
    assert frequencies(samples[24000 + LOOK_BACK :]) == pytest.approx(392, rel=0.002)


def test_the_modulation_wheel_gives_a_vibrato_of_half_a_semitone():
    samples = play(STEADY, *note(0, 1000, 69), (310, 0xB0, 1, 127))
    cents = 1200 * np.log2(frequencies(samples[2400:]) / 440)
    assert np.abs(cents[:100]).max() < 3
    assert (cents.min(), cents.max()) == pytest.approx((-50, 50), abs=4)


@pytest.mark.parametrize("key", [57, 96])  # one at each of the two sample rates
@pytest.mark.parametrize(
    "message",
    [
        (0x80, "key", 0),
        (0x90, "key", 127),
        (0xB0, 120, 0),
        (0xB0, 7, 0),
        (0xB0, 10, 127),
        (0xB0, 1, 127),
        (0xE0, 0, 48),
        (0xC0, 0),
    ],
)
def test_nothing_clicks(key, message):
    for ms in 201, 202, 203, 204:
        event = ms, *(key if value == "key" else value for value in message)
        left = play(PURE, *note(10, 400, key), event)[:, 0]
        # This takes away a sine of the note's frequency, and would leave a step at its full height.
        angle = 2 * np.pi * 440 * 2 ** ((key - 69) / 12) / SAMPLE_RATE
        rest = np.convolve(left, [1, -2 * np.cos(angle), 1])
        assert np.abs(rest).max() < (0.01 if key < 96 else 0.04) * left.max()


def test_a_cut_note_is_silent_within_the_look_back():
    for cut in range(1, 800, 7):
        sequencer = Sequencer()
        sequencer.send(1, 0x90, bytes([40, 127]))
        sequencer.send(1 + cut, 0xB0, bytes([120, 0]))
        samples = render(Score.of(sequencer), 0, 2000)
        assert samples.any()
        assert not samples[1 + cut + LOOK_BACK :].any()


def test_a_note_of_no_length_is_heard():
    assert play(*note(0, 0, 60)).max() > 1000


def test_a_note_that_is_bent_out_of_hearing_does_not_alias():
    bend = (0, 0xB0, 101, 0), (0, 0xB0, 100, 0), (0, 0xB0, 6, 48), (0, 0xE0, 127, 127)
    assert not play(STEADY, *bend, *note(0, 500, 90), *note(0, 500, 127)).any()


def test_damaged_files_play_and_fall_silent():
    rng = Random(5)
    songs = [random_song(rng, 30, 200) for _ in range(10)]
    heard = 0
    for _ in range(300):
        data = mutated(rng, rng.choice(songs))
        samples = play_file(data, rng.randrange(5000), rng.randrange(1, 9000))
        heard += samples.any()
        assert np.abs(samples).max() < 1 << 21
        assert not play_file(data, 1 << 41, 100).any()
    assert heard > 50


def test_damaged_files_and_odd_pieces_stay_in_bounds():
    command = [sys.executable, "-m", "pytest", "-qx", "-p", "no:cacheprovider", __file__]
    command += ["-k", "fall_silent or join_exactly or every_machine or after_days"]
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    ran = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout[-3000:]
