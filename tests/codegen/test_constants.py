"""The templates' shortcuts through wide arithmetic are exact for every angle of every format."""

from fractions import Fraction

import pytest

import midp
from midp.arithmetic import elementary
from midp.codegen.constants import constants

LARGEST_ANGLE = 2**31


@pytest.mark.parametrize("fraction_bits", range(32))
def test_multiplying_by_a_reciprocal_picks_the_same_table_entry(fraction_bits):
    values = constants(midp.number_system(f"q{32 - fraction_bits}.{fraction_bits},table256"))
    reciprocal = (values["turns_high"] << 62) + (values["turns_middle"] << 31) + values["turns_low"]
    entries_per_raw = Fraction(256 << 64, elementary.pi(64 + fraction_bits + 1))
    error = abs(Fraction(reciprocal, 1 << 62 + 23) - entries_per_raw) * LARGEST_ANGLE
    assert error < Fraction(1, 2**55)

    # An angle is halfway between entries when twice its entry is an odd whole number. No angle is
    # nearer to any whole number than the last convergent of the continued fraction.
    twice = rest = 2 * entries_per_raw
    previous, angle = 0, 1
    while True:
        rest = 1 / (rest % 1)
        following = int(rest) * angle + previous
        if following > LARGEST_ANGLE:
            break
        previous, angle = angle, following
    assert abs(angle * twice - round(angle * twice)) / 2 > Fraction(1, 2**54)


def test_the_estimate_of_a_quadrant_is_within_a_quarter():
    two_over_pi = Fraction(constants(midp.number_system("q32.0"))["two_over_pi"], 2**32)
    assert abs(two_over_pi - Fraction(2 << 200, elementary.pi(200))) * LARGEST_ANGLE < 0.25
