"""Each program and drum, measured from one note."""

from functools import cache

import numpy as np
import pytest

from midp.audio.fm import FmSynthesiser, waves
from midp.audio.score import Score
from midp.media.sequencer import DRUM_KIT, MAX_RING, Sequencer
from midp.phone.device import SAMPLE_RATE, SAMPLES_PER_MS

PITCHED = range(115)
DECAYING = [*range(16), *range(24, 29), *range(31, 38), 45, 46, 47, *range(104, 109), 112, 113, 114]
SUSTAINED = [*range(16, 24), *range(40, 45), *range(48, 55), *range(56, 96), 109, 110, 111]
DRUMS = range(27, 88)
HELD_MS = 1200


def play(program, key, ms=HELD_MS, start_ms=0, velocity=100):
    sequencer, channel = Sequencer(), 9 if program == DRUM_KIT else 0
    sequencer.send(0, 0xC0 | channel, bytes([program & 127]))
    sequencer.send(0, 0x90 | channel, bytes([key, velocity]))
    sequencer.release_all(HELD_MS * SAMPLES_PER_MS)
    span = start_ms * SAMPLES_PER_MS, ms * SAMPLES_PER_MS
    return FmSynthesiser().render(Score.of(sequencer), *span)[:, 0]


@cache
def drum(key):
    return play(DRUM_KIT, key, 3100)


def spectrum(samples, window=np.hanning):
    size = 1 << 16
    power = np.abs(np.fft.rfft(samples * window(len(samples)), size)) ** 2
    return power, np.fft.rfftfreq(size, 1 / SAMPLE_RATE)


def centroid(samples):
    power, hertz = spectrum(samples[:SAMPLE_RATE], np.ones)
    return power @ hertz / power.sum()


def ring_ms(samples):
    """Until it stays 40 dB below its peak."""
    return np.flatnonzero(np.abs(samples) > np.abs(samples).max() / 100)[-1] / SAMPLES_PER_MS


def fall_db(program, key):
    early, late = play(program, key, 300).std(), play(program, key, 300, 900).std()
    return 20 * np.log10(early / max(late, 0.01))


def hertz_of(key):
    return 440 * 2 ** ((key - 69) / 12)


def test_every_wave_has_the_same_power_and_is_odd():
    tables = waves.wavetables().astype(int)
    assert tables.std(axis=2) == pytest.approx(2**waves.AMPLITUDE_BITS / 2**0.5, rel=0.01)
    assert np.abs(tables[:, :, 1:] + tables[:, :, :0:-1]).max() <= 1


def test_the_noise_is_white():
    power = np.abs(np.fft.rfft(waves.noise()))[1:] ** 2
    assert power.reshape(16, -1).mean(axis=1) == pytest.approx(power.mean(), rel=0.1)


@pytest.mark.parametrize("key", [45, 69, 96])
def test_the_strongest_partial_is_the_written_pitch(key):
    cents = {}
    for program in PITCHED:
        power, hertz = spectrum(play(program, key, 900))
        at = power.argmax()
        before, peak, after = np.log(power[at - 1 : at + 2])
        found = hertz[at] + hertz[1] * (before - after) / (2 * (before - 2 * peak + after))
        cents[program] = round(1200 * np.log2(found / hertz_of(key)))
    assert {program: error for program, error in cents.items() if abs(error) > 5} == {}


@pytest.mark.parametrize("key", [84, 95, 108])
def test_high_keys_do_not_alias_to_below_their_pitch(key):
    with_noise = {0, 1, 3, 16, 36, 47, 55, 65, 106, 108}  # at a fixed pitch, which is lower
    with_noise |= {14, 54, *range(72, 78), 82, 83, 112, 113, 114}  # or with low sidebands
    for program in set(PITCHED) - with_noise:
        power, hertz = spectrum(play(program, key, 400, velocity=127))
        assert power[hertz < 0.9 * hertz_of(key)].sum() < power.sum() / 10**4, program


def test_all_the_patches_differ_and_are_about_equally_loud():
    notes = [play(program, 60) for program in range(128)] + [drum(key) for key in DRUMS]
    assert len({samples.tobytes() for samples in notes}) == len(notes)
    assert all(300 < samples.max() < 20_000 for samples in notes)
    levels = [samples[:57_600].reshape(6, -1).std(axis=1).max() for samples in notes[:112]]
    assert max(levels) < 5 * min(levels)


def test_no_patch_has_dc():
    for program in range(128):
        for key in 36, 72:
            samples = play(program, key)
            mean = np.average(samples, weights=np.hanning(len(samples)))
            assert abs(mean) < samples.std() / 200, (program, key)
    for key in DRUMS:
        assert abs(drum(key)[:SAMPLE_RATE].mean()) < drum(key).max() / 500, key


def test_struck_and_plucked_notes_decay_and_faster_when_high():
    for program in DECAYING:
        assert 3 < fall_db(program, 48) < fall_db(program, 72), program


def test_pianos_and_guitars_get_duller():
    for program in *range(8), *range(24, 28), *range(32, 35):
        assert centroid(play(program, 60, 200, 900)) < centroid(play(program, 60, 200)), program


def test_blown_and_bowed_notes_are_sustained():
    assert [program for program in SUSTAINED if fall_db(program, 60) > 6] == []


def test_every_note_dies_away_and_most_do_soon():
    ringing = [program for program in range(128) if play(program, 48, 50, HELD_MS + 560).any()]
    assert not {*range(8), *range(24, 46), *range(56, 88)} & set(ringing)
    for program in ringing:
        assert not play(program, 0, 50, HELD_MS + MAX_RING // SAMPLES_PER_MS).any()
    for key in DRUMS:
        assert not drum(key)[MAX_RING:].any()
        assert abs(drum(key)[np.flatnonzero(drum(key))[-1]]) <= 2


@pytest.mark.parametrize(
    ("keys", "hertz", "ms"),
    [
        ([35, 36], (40, 200), (100, 400)),  # kicks
        ([38, 40], (700, 3000), (100, 300)),  # snares
        ([42, 44], (7000, 12_000), (30, 120)),  # closed hi-hats
        ([46], (7000, 12_000), (400, 1000)),
        ([49, 51, 52, 57, 59], (3500, 9000), (1000, 2500)),  # cymbals
    ],
)
def test_drums_have_their_brightness_and_length(keys, hertz, ms):
    for key in keys:
        assert hertz[0] < centroid(drum(key)) < hertz[1]
        assert ms[0] < ring_ms(drum(key)) < ms[1]


def test_toms_rise_in_pitch():
    peaks = [spectrum(drum(key)[:24_000])[0].argmax() for key in (41, 43, 45, 47, 48, 50)]
    assert all(np.diff(np.log2(peaks)) > 2 / 12)


def test_keys_outside_the_kit_are_silent():
    assert not any(play(DRUM_KIT, key, 50).any() for key in range(128) if key not in DRUMS)
