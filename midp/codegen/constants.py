"""The integers and tables that the templates need, computed from `midp.arithmetic`.

Python's integers have no limit, and the templates have 64 bits. So pi, whose multiples are
subtracted from an angle, is cut here into limbs whose products with a 32-bit value fit.
"""

from collections.abc import Sequence
from contextlib import suppress

from midp.arithmetic import FixedSystem, elementary
from midp.arithmetic.fixed_system import GUARD_BITS
from midp.arithmetic.system import OutOfRange

Constants = dict[str, int | Sequence[int]]

_MAX_SIMPLE_PRECISION = 31
"""With more fraction bits than this, the products in a series need more than 64 bits."""
_TURN_LIMB_BITS = 31


def constants(system: FixedSystem) -> Constants:
    """The value of each numeric placeholder. `pi` is missing if it is out of range."""
    precision = system.fraction_bits + GUARD_BITS
    knots, series = elementary.arctangent_tables(precision)
    values: Constants = {
        "bits": system.bits,
        "spare_bits": 32 - system.bits,
        "fraction_bits": system.fraction_bits,
        "one": system.one,
        "max": system.max_raw,
        "guard_bits": GUARD_BITS,
        "knots": elementary.KNOTS,
        "knot_angles": knots,
        "arctangent_series": series,
        "precise_pi": elementary.pi(precision),
        "precise_half_pi": elementary.pi(precision - 1),
    }
    with suppress(OutOfRange):
        values["pi"] = system.pi.raw
    return values | (_sine_table(system) if system.table256 else _sine_series(precision))


def conditions(system: FixedSystem) -> dict[str, bool]:
    """The value of each condition that a template can test."""
    return {
        "round": system.rounds,
        "saturate": system.saturates,
        "narrow": system.narrow,
        "table256": system.table256,
        "wraps_as_int": system.bits == 32 and not system.saturates,
        "wraps_early": system.bits < 32 and not system.saturates,
        "wide": system.fraction_bits + GUARD_BITS > _MAX_SIMPLE_PRECISION,
        "has_one": system.one <= system.max_raw,
        "has_pi": "pi" in constants(system),
    }


def _sine_series(precision: int) -> Constants:
    quarter = elementary.pi(precision + elementary.REDUCTION_BITS - 1)
    quarter_high, quarter_low = divmod(quarter, 1 << elementary.REDUCTION_BITS)
    eighth_high, eighth_low = divmod(quarter >> 1, 1 << elementary.REDUCTION_BITS)
    return {
        "reduction_bits": elementary.REDUCTION_BITS,
        "quarter_high": quarter_high,
        "quarter_low": quarter_low,
        "eighth_high": eighth_high,
        "eighth_low": eighth_low,
        # Off by at most 2**-33, so 2**31 radians are off by at most a quarter of a quadrant.
        "two_over_pi": _nearest(2 << 32 + 64, elementary.pi(64)),
        "sine_series": elementary.taylor_coefficients(precision, 1),
        "cosine_series": elementary.taylor_coefficients(precision, 0),
    }


def _sine_table(system: FixedSystem) -> Constants:
    """The table, and the reciprocal of a full turn in three limbs.

    FixedSystem divides the angle by a turn of up to 98 bits. Multiplying by this reciprocal is off
    by at most 2**-55 of an entry, and no 32-bit angle is that close to halfway between two
    entries: tests/codegen/test_constants.py proves it for every format.
    """
    full_turn = elementary.pi(64 + system.fraction_bits + 1)
    reciprocal = _nearest(1 << 3 * _TURN_LIMB_BITS + 64, full_turn)
    rest, low = divmod(reciprocal, 1 << _TURN_LIMB_BITS)
    high, middle = divmod(rest, 1 << _TURN_LIMB_BITS)
    return {
        "turns_high": high,
        "turns_middle": middle,
        "turns_low": low,
        "sine_table": [system.fit(sine) for sine in system.sine_table],
    }


def _nearest(dividend: int, divisor: int) -> int:
    return (2 * dividend + divisor) // (2 * divisor)
