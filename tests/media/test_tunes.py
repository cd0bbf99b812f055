"""Tone sequences and Nokia's ring tones, as notes."""

import random
import struct
from decimal import Decimal

import pytest

from midp.media import pitch
from midp.media.formats import ring_tone, tone_sequence
from tests.listening import RING_TONE, bits


def signed(*values):
    return struct.pack(f"{len(values)}b", *values)


def in_ms(beeps):
    return [
        (start // 1000, end // 1000, round(mhz / 1000), level) for start, end, mhz, level in beeps
    ]


def test_every_key_has_its_equal_tempered_frequency():
    for key in range(128):
        exact = 440_000 * 2 ** (Decimal(key - 69) / 12)
        assert abs(pitch.millihertz(key) - exact) < 1 + exact / 20_000


def test_a_sequence_with_blocks_repeats_rests_and_volumes():
    block = (-5, 3, 69, 16, -8, 40, -6, 3)
    data = signed(-2, 1, -3, 15, -4, 32, *block, -7, 3, -1, 8, -7, 3, -9, 2, 81, 4)
    assert in_ms(tone_sequence.beeps(data)) == [
        (0, 2000, 440, 100),
        (3000, 5000, 440, 40),
        (5000, 5500, 880, 40),
        (5500, 6000, 880, 40),
    ]
    assert tone_sequence.duration_us(data) == 6_000_000


@pytest.mark.parametrize("seed", [(60, 1), (-8, 50)])
def test_blocks_that_double_a_hundred_times_are_cut_short(seed):
    doubling = [value for n in range(1, 100) for value in (-5, n, -7, n - 1, -7, n - 1, -6, n)]
    data = signed(-2, 1, -5, 0, *seed, -6, 0, *doubling, 69, 1, -7, 99)
    beeps = in_ms(tone_sequence.beeps(data))
    assert 1 <= len(beeps) <= 32_768 and beeps[0] == (0, 31, 440, 100)


def test_a_malformed_sequence_plays_up_to_the_fault():
    assert len(list(tone_sequence.beeps(signed(-2, 1, 60, 8, 62, 8, -7, 5, 64, 8)))) == 2


def test_a_ring_tone():
    assert in_ms(ring_tone.beeps(RING_TONE)) == [(0, 600, 880, 60), (900, 1800, 440, 60)]
    assert ring_tone.duration_us(RING_TONE) == 1_800_000


ONE_NOTE = "00000001 001 1010 011 00"  # a pattern of a quaver, at 63 beats a minute
QUAVER_US = 476_190


@pytest.mark.parametrize(
    ("song", "count"),
    [
        (f"00000010 01001010 0011101 001 0010 {'01000001' * 2} 00000001 000 00 0000 {ONE_NOTE}", 1),
        (
            f"00000011 01001010 01000100 0011101 001 0001 {'01' * 8} "
            f"00000001 000 00 0000 {ONE_NOTE}",
            1,
        ),
        (f"00000010 01001010 0011101 010 00000001 000 01 0010 {ONE_NOTE}", 3),
        (f"00000010 01001010 0011101 010 00000010 000 01 0000 {ONE_NOTE} 000 01 0001 00000000", 3),
        (f"00000010 01001010 0011101 010 00000001 000 01 1111 {ONE_NOTE}", 4096),
    ],
    ids=["title", "unicode title", "loop", "pattern played again", "endless"],
)
def test_ring_tones_headers_and_patterns(song, count):
    beeps = list(ring_tone.beeps(bits(song)))
    assert [beep.start_us for beep in beeps] == [QUAVER_US * n for n in range(count)]
    assert beeps[0][1:3] == (QUAVER_US * 7 // 8, 880_000)  # Natural style leaves a gap.


def test_damaged_tunes_give_notes_in_order():
    rng = random.Random(5)
    tune = signed(-2, 1, -3, 15, -5, 0, 60, 16, -8, 9, -6, 0, -7, 0, -9, 3, 62, 16)
    for module, data in [(ring_tone, RING_TONE), (tone_sequence, tune)] * 1000:
        damaged = bytearray(data[: rng.choice([99, rng.randint(3, len(data))])])
        for _ in range(rng.randint(1, 3)):
            damaged[rng.randrange(2, len(damaged))] = rng.randrange(256)
        times = [time for beep in module.beeps(bytes(damaged)) for time in beep[:2]]
        assert times == sorted(times)
