"""A note's pitch and volume at the ends of its control blocks, which are called knots.

Whatever changes slowly is computed at knots, and moves in a straight line between them. Blocks are
counted from the note's onset, and a knot uses only what was known at the knot before it. So no
sample depends on a later event, or on where a call to the synthesiser begins.
"""

import numpy as np
from numpy.typing import NDArray

from midp.audio.fm.patches import ONE, STEP_BITS, UNIT_BITS, Record
from midp.audio.fm.tables import Tables, decayed
from midp.audio.score import (
    BEND,
    BENT_START,
    BENT_TIME,
    CUT,
    EXPRESSION,
    MODULATION,
    PAN,
    RELEASE,
    START,
    TIME,
    VELOCITY,
    VOLUME,
)
from midp.audio.sound import SINE_BITS
from midp.kernels.jit import inlined
from midp.media.sequencer import BENT_TIME_MASK, LOOK_BACK, MAX_RING
from midp.phone.device import SAMPLES_PER_MS

Rows = NDArray[np.int64]

# The columns of a table of knots.
AGE = 0  # in samples since the onset
HELD = 1  # the age, or if it is less the age at which the note was released
CLOCK = 2  # the age as the oscillators count it, faster or slower as the pitch moves; in units
LEFT, RIGHT = 3, 4  # gains, in units
COLUMNS = 5

BLOCK = 4 * SAMPLES_PER_MS
SHORT_BLOCKS = 4  # A note's first BLOCK is split into 1/8, 1/8, 1/4 and 1/2, for sharp attacks.

_MIN_HELD = 10 * SAMPLES_PER_MS  # so that a note of no length is heard
_LAST_FADE = 300 * SAMPLES_PER_MS  # of a note that would ring for longer than MAX_RING
_VIBRATO_SWING = 90 * SAMPLES_PER_MS  # half a cycle. It must be less than MODULATION_DELAY.
_VIBRATO_RISE = 500 * SAMPLES_PER_MS
_WHEEL_CENTS = 50
_CLOCK_PER_CENT = _VIBRATO_SWING * ONE // 5439
"""The clock's greatest lead in a vibrato of one cent. The divisor is pi * 1200 / ln 2."""


@inlined
def onset_of(note: Rows) -> int:
    """When a note begins to sound: on an even sample, as half the sample rate has no others."""
    return int(note[START] + (note[START] & 1))


@inlined
def find_knots(
    knots: Rows, first: int, last: int, note: Rows, controls: Rows, patch: Record, tables: Tables
) -> int:
    """Fill in the knots that enclose the ages from `first` up to `last`, and return how many.

    `controls` are the channel's. There are no knots if the note has died away.
    """
    onset, number = onset_of(note), _knot_before(first)
    release = note[RELEASE] - onset
    for count in range(len(knots)):
        knot = knots[count]
        age, known = _age_of(number + count), _age_of(number + count - 1)
        held, gain = age, ONE
        if release <= known:
            held = min(max(release, _MIN_HELD), age)
            left = min(max(release + MAX_RING - LOOK_BACK - age, 0), _LAST_FADE)
            gain = decayed(tables.halving, age - held, patch["release_rate"]) * left // _LAST_FADE
        if age and note[CUT] <= onset + known:
            gain = 0
        if count == 0 and gain == 0:
            return 0

        control = controls[_row_at(controls, onset + known)]
        swing_start = onset + min(age - age % _VIBRATO_SWING, known)
        wheel = controls[_row_at(controls, swing_start), MODULATION]
        bent_time = control[BENT_TIME] + (onset + age - control[TIME]) * control[BEND]
        knot[AGE], knot[HELD] = age, held
        knot[CLOCK] = bent_time - note[BENT_START] & BENT_TIME_MASK
        knot[CLOCK] += _sweep(age, patch) + _vibrato(age, wheel, patch, tables.sine)

        volume = note[VELOCITY] * control[VOLUME] * control[EXPRESSION]
        gain = gain * (volume * volume * ONE // 127**6) >> UNIT_BITS
        gain = gain * _tremolo(age, patch, tables.sine) >> UNIT_BITS
        right_angle = 1 << SINE_BITS - 2
        angle = max(control[PAN] - 1, 0) * right_angle // 126  # 0 and 1 are both hard left.
        knot[LEFT] = gain * tables.sine[right_angle - angle] >> 15
        knot[RIGHT] = gain * tables.sine[angle] >> 15
        if age >= last:
            break
    return count + 1


@inlined
def _age_of(number: int) -> int:
    if number >= SHORT_BLOCKS:
        return (number - SHORT_BLOCKS + 1) * BLOCK
    return BLOCK >> SHORT_BLOCKS - number if number > 0 else 0


@inlined
def _knot_before(age: int) -> int:
    """The number of the last knot that is no later than `age`."""
    number = age // BLOCK + SHORT_BLOCKS - 1
    while _age_of(number) > age:
        number -= 1
    return number


@inlined
def _row_at(controls: Rows, time: int) -> int:
    low, high = 0, len(controls)
    while high - low > 1:
        middle = low + high >> 1
        if controls[middle, TIME] <= time:
            low = middle
        else:
            high = middle
    return low


@inlined
def _sweep(age: int, patch: Record) -> int:
    """The clock's lead from a glide to the true pitch: the integral of sweep * (1 - t / T)**2."""
    if not patch["sweep"]:
        return 0
    samples = patch["sweep_samples"]
    left = max(samples - age, 0) * ONE // samples
    done = ONE - (left * left * left >> 2 * UNIT_BITS)
    return int(patch["sweep"] * samples * done // (3 * ONE))


@inlined
def _vibrato(age: int, wheel: int, patch: Record, sine: NDArray[np.int32]) -> int:
    """The clock's lead from vibrato.

    `wheel` is read only when the lead is 0, twice in a cycle. Otherwise the phase would jump.
    """
    depth = patch["vibrato_cents"] * _CLOCK_PER_CENT * min(age, _VIBRATO_RISE) // _VIBRATO_RISE
    depth += wheel * _WHEEL_CENTS * _CLOCK_PER_CENT // 127
    angle = (age % (2 * _VIBRATO_SWING) << SINE_BITS - 1) // _VIBRATO_SWING
    return int(depth * sine[angle] >> 15)


@inlined
def _tremolo(age: int, patch: Record, sine: NDArray[np.int32]) -> int:
    angle = (age & (1 << STEP_BITS) - 1) * patch["tremolo_step"] >> STEP_BITS - SINE_BITS
    return int(ONE - (patch["tremolo_depth"] * (32767 - sine[angle & len(sine) - 1]) >> 16))
