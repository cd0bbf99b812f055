"""Adding up a score's notes.

Most notes have little above 10 kHz, so they are made at half the sample rate, on a bus that is
upsampled once. Drums and the highest keys are made at the full rate.
"""

import numpy as np

from midp.audio.fm.knots import BLOCK, COLUMNS, SHORT_BLOCKS, Rows, find_knots, onset_of
from midp.audio.fm.operators import Signal
from midp.audio.fm.patches import FIRST_DRUM
from midp.audio.fm.tables import Tables, load_tables
from midp.audio.fm.upsampler import HISTORY, add_upsampled
from midp.audio.fm.voice import BUS_BITS, add_layer, add_panned
from midp.audio.score import CHANNEL, KEY, PROGRAM, Score
from midp.audio.sound import Samples
from midp.kernels.jit import kernel
from midp.media.sequencer import DRUM_KIT

_FULL_RATE_KEY = 96  # and above


class FmSynthesiser:
    """A `score.Synthesiser`. It keeps nothing from one call to the next."""

    def render(self, score: Score, start: int, count: int) -> Samples:
        # The work is done on whole pairs of samples, which the two rates share.
        skipped = start & 1
        pairs = (skipped + count + 1) // 2
        out = np.empty((2 * pairs, 2), np.int32)
        full = np.zeros((2, 2 * pairs), np.int64)
        half = np.zeros((2, HISTORY + pairs), np.int64)
        buffer = np.empty(HISTORY + 2 * pairs, np.int64)
        knots = np.empty((2 * (HISTORY + pairs) // BLOCK + SHORT_BLOCKS + 3, COLUMNS), np.int64)
        _render(out, start - skipped, score, load_tables(), full, half, buffer, knots)
        return out[skipped : skipped + count]


@kernel(_nrt=False)
def _render(
    out: Samples,
    start: int,
    score: Score,
    tables: Tables,
    full: Signal,
    half: Signal,
    buffer: Signal,
    knots: Rows,
) -> None:
    """`full` and `half` are empty buses with a row for each side. The last two are scratch."""
    end = start + len(out)
    for number in range(len(score.notes)):
        note = score.notes[number]
        onset, is_drum = onset_of(note), note[PROGRAM] == DRUM_KIT
        if onset >= end:
            break
        bus, stride = (full, 1) if is_drum or note[KEY] >= _FULL_RATE_KEY else (half, 2)
        count = min(bus.shape[1], (end - onset) // stride)
        first = end - onset - count * stride
        patch = tables.patches[FIRST_DRUM + note[KEY] if is_drum else note[PROGRAM]]
        channel = note[CHANNEL]
        controls = score.controls[score.first_controls[channel] : score.first_controls[channel + 1]]
        found = knots[: find_knots(knots, first, end - onset, note, controls, patch, tables)]
        if len(found) == 0:
            continue

        samples, has_sounded = buffer[:count], False
        for at in range(len(samples)):
            samples[at] = 0
        for row in range(patch["first_layer"], patch["end_layer"]):
            has_sounded |= add_layer(
                samples, first, stride, found, note, tables.layers[row], tables
            )
        if has_sounded:
            at = bus.shape[1] - count
            add_panned(bus[0][at:], bus[1][at:], samples, first, stride, found)

    for side in range(2):
        add_upsampled(full[side], half[side])
        for at in range(len(out)):
            out[at, side] = full[side, at] + (1 << BUS_BITS - 1) >> BUS_BITS
