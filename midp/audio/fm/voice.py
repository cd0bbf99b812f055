"""One note's samples: each of its patch's layers with its envelopes, and then its volume and pan.

A note's buffer holds every sample from the age `first` on if its `stride` is 1, and every other
sample if it is 2.
"""

import numpy as np
from numpy.typing import NDArray

from midp.audio.fm.knots import AGE, CLOCK, HELD, LEFT, RIGHT, Rows
from midp.audio.fm.operators import (
    PHASE_BITS,
    TABLE_SHIFT,
    Ramp,
    Signal,
    add_modulated,
    add_noise,
    add_wave,
)
from midp.audio.fm.patches import NOISE, ONE, STEP_BITS, UNIT_BITS, Record
from midp.audio.fm.tables import Tables, decayed
from midp.audio.fm.waves import AMPLITUDE_BITS, HARMONIC_LIMITS, NOISE_BITS, SINE
from midp.audio.score import KEY, PROGRAM, VELOCITY
from midp.kernels.jit import inlined
from midp.media.sequencer import DRUM_KIT
from midp.phone.device import SAMPLE_RATE

BUS_BITS = UNIT_BITS + 4  # the fraction bits of what `add_panned` adds up

_NYQUIST = 1 << STEP_BITS - 1  # as a step
_BANDWIDTH = _NYQUIST * 7 // 8  # It leaves room to bend up by a tone.
_SWELL = SAMPLE_RATE  # An attack that is this long starts slowly. A shorter one starts fast.
_RADIAN = (1 << PHASE_BITS - AMPLITUDE_BITS) * 113 // 710  # as an index of `add_modulated`


@inlined
def add_layer(
    out: Signal, first: int, stride: int, knots: Rows, note: Rows, layer: Record, tables: Tables
) -> bool:
    """Add a layer to a note's buffer, with UNIT_BITS fraction bits. Return whether it sounded."""
    key, is_drum = note[KEY], note[PROGRAM] == DRUM_KIT
    step = layer["fixed_step"] + (tables.key_steps[key] * layer["ratio"] >> UNIT_BITS)
    modulator_step = step * layer["modulator_ratio"] >> UNIT_BITS
    lead = _lead(step, layer["arrival"])
    speed = tables.key_speeds[key] if layer["ratio"] else ONE
    decay_rate = layer["decay_rate"] * speed >> UNIT_BITS
    index_rate = layer["index_rate"] * speed >> UNIT_BITS
    brightness = _RADIAN * (note[VELOCITY] + 100) // 200
    # A cymbal is all the better for aliasing.
    index_limit = 1000 * ONE if is_drum else _index_limit(step * stride, modulator_step * stride)
    sine = tables.waves[SINE, 0]
    # High keys keep to the half rate's harmonics, or the tone would change where the rate does.
    wave = tables.waves[max(layer["wave"], 0), _version(step if is_drum else 2 * step)]

    has_sounded, level, index = False, 0, 0
    for number in range(len(knots)):
        knot, old_level, old_index = knots[number], level, index
        level = _envelope(knot, layer, decay_rate, tables.halving)
        index = layer["first_index"] - layer["last_index"]
        index = index * decayed(tables.halving, knot[AGE], index_rate) >> UNIT_BITS
        index = min(index + layer["last_index"], index_limit) * brightness >> UNIT_BITS
        if number == 0 or not (level or old_level):
            continue

        before = knots[number - 1]
        block, skipped, length = _block(out, first, stride, before, knot)
        clock = _ramp(before[CLOCK] + lead, knot[CLOCK] + lead, skipped, length)
        if step >= _NYQUIST or abs(clock[1]) * step >= _NYQUIST * ONE:
            continue
        has_sounded = True
        levels, phase = _ramp(old_level, level, skipped, length), _phase(clock, step, skipped)
        if layer["wave"] == NOISE:
            place = _noise_place(before[AGE] + skipped * stride, stride, modulator_step, key)
            add_noise(block, levels, sine, phase, tables.noise, place)
        elif index or old_index:
            modulator = _phase(clock, modulator_step, skipped)
            indexes = _ramp(old_index, index, skipped, length)
            add_modulated(block, levels, wave, phase, sine, modulator, indexes)
        else:
            add_wave(block, levels, wave, phase)
    return has_sounded


@inlined
def add_panned(
    left: Signal, right: Signal, samples: Signal, first: int, stride: int, knots: Rows
) -> None:
    """Add a note's buffer to the two sides of a bus, which start where it does."""
    done = 0
    for number in range(1, len(knots)):
        before, knot = knots[number - 1], knots[number]
        block, skipped, length = _block(samples, first, stride, before, knot)
        _add_scaled(left[done:], block, _ramp(before[LEFT], knot[LEFT], skipped, length))
        _add_scaled(right[done:], block, _ramp(before[RIGHT], knot[RIGHT], skipped, length))
        done += len(block)


@inlined
def _add_scaled(out: Signal, samples: Signal, gain: Ramp) -> None:
    # Both factors fit in 32 bits. Saying so lets the loop be vectorised.
    for at in range(len(samples)):
        sample = np.int32(samples[at] >> 2 * UNIT_BITS - BUS_BITS)
        out[at] += np.int64(sample) * np.int32(gain[0] + gain[1] * at)


@inlined
def _block(
    buffer: Signal, first: int, stride: int, before: Rows, after: Rows
) -> tuple[Signal, int, int]:
    """A block's part of a buffer, how many of its samples come before that, and how many it has."""
    start, end = before[AGE] - first >> stride - 1, after[AGE] - first >> stride - 1
    return buffer[max(start, 0) : end], max(-start, 0), end - start


@inlined
def _ramp(before: int, after: int, skipped: int, length: int) -> Ramp:
    """The slope is rounded toward 0, so that a fall to silence does not pass through it."""
    slope = abs(after - before) // length
    slope = slope if after > before else -slope
    return before + slope * skipped, slope


@inlined
def _lead(step: int, arrival: int) -> int:
    """Where a layer's clock starts: so that the carrier is at 75 degrees as the sound arrives.

    That is near the middle of our waves' first half-cycle. If the whole of it were heard, a note
    would have a net area, and a run of low notes or of drums would have DC.
    """
    return max((75 << STEP_BITS + UNIT_BITS) // (360 * step) - arrival, 0)


@inlined
def _phase(clock: Ramp, step: int, skipped: int) -> Ramp:
    """An oscillator's phase. Only what is less than a cycle is kept, so that nothing overflows."""
    shift, mask = STEP_BITS + UNIT_BITS - PHASE_BITS, (1 << STEP_BITS) - 1
    step = min(step, _NYQUIST - 1)
    # It is found at the start of the block, so that it is rounded alike wherever a call begins.
    start, slope = clock[0] - clock[1] * skipped, clock[1] * step >> shift
    phase = ((start >> UNIT_BITS & mask) * step & mask) << PHASE_BITS - STEP_BITS
    phase += (start & ONE - 1) * step >> shift
    return phase + (1 << TABLE_SHIFT - 1) + slope * skipped, slope  # The nearest entry is read.


@inlined
def _noise_place(age: int, stride: int, step: int, key: int) -> Ramp:
    """The position in the noise. Keys start at different places, so that they do not interfere."""
    coarse_bits = 16  # With so few in a step, the product with an age cannot overflow.
    slope, shift = step >> STEP_BITS - coarse_bits, PHASE_BITS - coarse_bits
    mask = (1 << NOISE_BITS + coarse_bits) - 1
    position = (age & mask) * slope + (key << NOISE_BITS + coarse_bits - 7) & mask
    return position << shift, slope * stride << shift


@inlined
def _envelope(knot: Rows, layer: Record, decay_rate: int, halving: NDArray[np.int64]) -> int:
    """A layer's level, apart from its release. The attack stops rising if the key comes up."""
    attack, level = layer["attack_samples"], layer["level"]
    if knot[HELD] < attack:
        done = knot[HELD] * ONE // attack
        shape = done * done >> UNIT_BITS if attack >= _SWELL else 2 * ONE - done
        level = level * done * shape >> 2 * UNIT_BITS
    left = (ONE - layer["sustain"]) * decayed(halving, knot[AGE] - attack, decay_rate) >> UNIT_BITS
    return int(level * (layer["sustain"] + left) >> UNIT_BITS)


@inlined
def _version(step: int) -> int:
    """Which of a wave's tables has the most harmonics that fit in the bandwidth."""
    version = len(HARMONIC_LIMITS) - 1
    while version and HARMONIC_LIMITS[version] * step > _BANDWIDTH:
        version -= 1
    return version


@inlined
def _index_limit(step: int, modulator_step: int) -> int:
    """The greatest modulation index at which what aliases is 40 dB down.

    It is a fit to the Bessel functions: with n sidebands below Nyquist, J[n + 1](limit) < 0.01.
    """
    sidebands = min(max(_NYQUIST - step, 0) // max(modulator_step, 1), 1000)
    return 4 * ONE * sidebands * sidebands // (5 * (sidebands + 3))
