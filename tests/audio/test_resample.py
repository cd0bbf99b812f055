"""The resampler against the ideal: a sine comes out as the same sine, at the same time."""

import numpy as np
import pytest

from midp.audio.sampled.resample import MAX_RATE, resample

RATES = [4000, 8000, 11025, 11127, 22050, 44100, 47999, 96000, 176_401, MAX_RATE]


def sine(hertz, rate):
    def source(start, end):
        wave = 30000 * np.sin(2 * np.pi * hertz * np.arange(start, end) / rate)
        return np.rint(wave).astype(np.int32)[None]

    return source


def decibels(samples):
    return 20 * np.log10(samples.std() / (30000 / np.sqrt(2)) + 1e-12)


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("fraction", [0.02, 0.2, 0.4])
def test_a_sine_keeps_its_level_and_phase_and_gains_nothing(rate, fraction):
    hertz, start = fraction * min(rate, 48000), 3600 * 48000 + 7
    ideal = sine(hertz, 48000)(start, start + 4000).T
    assert decibels(resample(sine(hertz, rate), rate, start, 4000) - ideal) < -60


@pytest.mark.parametrize("rate", [88200, 96000, MAX_RATE])
def test_what_is_too_high_does_not_alias(rate):
    assert decibels(resample(sine(29000, rate), rate, 0, 4000)) < -75


@pytest.mark.parametrize("rate", [1, *RATES])
def test_a_constant_is_unchanged_on_each_side(rate):
    def source(start, end):
        return np.array([[32767], [-32768]], np.int32).repeat(end - start, axis=1)

    assert (resample(source, rate, 2**50, 3000) == [32767, -32768]).all()


def test_the_output_rate_passes_through():
    source = sine(23000, 48000)
    assert (resample(source, 48000, 5, 500) == source(5, 505).T).all()
