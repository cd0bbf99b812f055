"""java.util.Random, unless a jar's subclass may override `next`."""

import sys

from midp import arithmetic
from midp.arithmetic.java_random import INCREMENT, MULTIPLIER, STATE_ATTRIBUTE, STATE_MASK
from midp.jvm.library.java.util.random import Random
from midp.jvm.native.cpython import slot_offset
from midp.jvm.native.library.intrinsic import MISS, intrinsic
from midp.jvm.native.routines import inline
from midp.jvm.native.support.numbers import integer_of
from midp.jvm.native.support.objects import attribute, set_integer, slot_of_type
from midp.jvm.native.support.primitives import int32

_PEER, _STATE = slot_offset(Random, "peer"), sys.intern(STATE_ATTRIBUTE)


@inline
def _next_state(random: int) -> int:
    peer = slot_of_type(random, _PEER, id(arithmetic.Random))
    if not peer:
        return MISS
    return integer_of(attribute(peer, id(_STATE))) * MULTIPLIER + INCREMENT & STATE_MASK


@inline
def _advance(random: int, state: int) -> bool:
    return set_integer(slot_of_type(random, _PEER, id(arithmetic.Random)), id(_STATE), state)


@intrinsic(Random, "int nextInt()")
def _next_int(run: int, random: int) -> int:
    state = _next_state(random)
    return int32(state >> 16) if state != MISS and _advance(random, state) else MISS


@intrinsic(Random, "int nextInt(int)")
def _next_below(run: int, random: int, bound: int) -> int:
    """A draw that must be made again is left to Python."""
    state = _next_state(random)
    if state == MISS or bound <= 0:
        return MISS
    bits = state >> 17
    if bound & -bound == bound:
        return bound * bits >> 31 if _advance(random, state) else MISS
    is_fair = bits - bits % bound + bound - 1 <= 0x7FFF_FFFF
    return bits % bound if is_fair and _advance(random, state) else MISS
