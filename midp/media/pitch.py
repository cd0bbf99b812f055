"""Equal temperament in integers, so that every machine gets the same frequencies."""

from functools import lru_cache

RATIO_BITS = 20
_BITS = 48
_LN_2 = 0xB172_17F7_D1CF  # with _BITS fraction bits
_A4_KEY, _A4_MILLIHERTZ = 69, 440_000


@lru_cache(maxsize=4096)
def ratio(cents: int) -> int:
    """The frequency ratio 2 ** (cents / 1200), with RATIO_BITS fraction bits."""
    octaves, rest = divmod(cents, 1200)
    exponent = rest * _LN_2 // 1200
    total, term, power = 0, 1 << _BITS, 0
    while term:  # the Taylor series of exp
        total, power = total + term, power + 1
        term = (term * exponent >> _BITS) // power
    return (total >> _BITS - RATIO_BITS - octaves - 1) + 1 >> 1


def millihertz(key: int) -> int:
    """The frequency of a MIDI key. Key 60 is middle C."""
    return _A4_MILLIHERTZ * ratio(100 * (key - _A4_KEY)) >> RATIO_BITS
