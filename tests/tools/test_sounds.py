"""The generator of the bundled games' sounds."""

import io
import wave

import numpy as np
import pytest

from midp.media.formats import durations
from midp.media.formats.tone_sequence import beeps
from midp.media.pitch import millihertz
from tools.sounds.__main__ import SOUNDS
from tools.sounds.effects import RATE, Sweep, square, triangle, wav
from tools.sounds.notation import accompany, notes
from tools.sounds.scores import Instrument, Part, midi, tone_sequence


@pytest.mark.parametrize("game", SOUNDS)
def test_the_committed_files_are_what_the_tool_writes(game):
    folder, sounds = SOUNDS[game]
    files = [path for path in folder.iterdir() if path.suffix in (".mid", ".jts", ".wav")]
    assert {path.name: path.read_bytes() for path in files} == sounds()


def test_words_share_their_bar_and_a_hold_crosses_the_bar_line():
    assert notes("c4 . f#4+bb4 | - kick\n", 12) == [
        (0, 4, 60),
        (8, 10, 66),
        (8, 10, 70),
        (18, 6, 36),
    ]


def test_a_pattern_follows_the_chords_from_its_lowest_note():
    assert accompany("Am C7", "1 3+5 8", "g2") == "a2 c3+e3 a3|c3 e3+g3 a#3"


@pytest.mark.parametrize(
    ("write", "words"),
    [
        (lambda: notes("h4", 12), "'h4' is neither a note"),
        (lambda: notes("c4 | c4 . . . .", 12), "bar 2 cannot be shared among 5"),
        (lambda: accompany("Csus", "1", "c2"), "'Csus' is not a chord"),
        (lambda: tone_sequence(120, "c4+e4"), "cannot hold a chord"),
        (
            lambda: midi(120, Part(Instrument.TUBA, ".|."), Part(Instrument.FLUTE, ".|.|.")),
            "TUBA part does not repeat into 3 bars",
        ),
    ],
)
def test_a_mistake_in_the_notation_is_named(write, words):
    with pytest.raises(ValueError, match=words):
        write()


def test_a_midi_file_ends_on_its_bar_line_and_has_its_drums_on_channel_10():
    data = midi(120, Part(Instrument.FLUTE, "c4 . . | ."), Part(Instrument.DRUMS, "kick"), beats=3)
    assert durations.measure(data) == ("audio/midi", 3_000_000)
    assert bytes([0xC0, 73]) in data and bytes([0x99, 36, 100]) in data


def test_a_tone_sequence_keeps_time_through_its_rests():
    data = tone_sequence(120, ". a4 - c5 | .")
    assert durations.measure(data) == ("audio/x-tone-seq", 4_000_000)
    starts = [(start_us, millihertz) for start_us, _, millihertz, _ in beeps(data)]
    assert starts == [(500_000, millihertz(69)), (1_500_000, millihertz(72))]


@pytest.mark.parametrize("waveform", [square, triangle])
def test_an_effect_has_its_pitch_and_starts_and_ends_in_silence(waveform):
    with wave.open(io.BytesIO(wav(Sweep(waveform, 440, 440, 1000, 100)))) as file:
        samples = np.frombuffer(file.readframes(2 * RATE), np.uint8).astype(int) - 128
    assert (len(samples), samples[0], samples[-1]) == (RATE, 0, 0)
    assert np.argmax(abs(np.fft.rfft(samples))) == 440
