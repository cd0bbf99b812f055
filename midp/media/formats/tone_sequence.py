"""MIDP's tone sequences: the bytes that `ToneControl.setSequence` takes."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from midp.media.pitch import millihertz

CONTENT_TYPE = "audio/x-tone-seq"
SILENCE, VERSION, TEMPO, RESOLUTION, BLOCK_START = -1, -2, -3, -4, -5
BLOCK_END, PLAY_BLOCK, SET_VOLUME, REPEAT = -6, -7, -8, -9
_DEFAULTS = {TEMPO: 30, RESOLUTION: 64}
_MAX_LENGTH = 24 * 3600 * 1_000_000
_MAX_BYTES = 1 << 16
"""Blocks can double a tune's length with every six bytes, so only this much is written out."""

_Length = TypeVar("_Length", int, NDArray[np.int64])


class Beep(NamedTuple):
    """A note of a monophonic tune."""

    start_us: int
    end_us: int
    millihertz: int
    volume: int  # from 0 to 100


def _microseconds(length: _Length, settings: dict[int, int]) -> _Length:
    # The tempo is a quarter of the beats in a minute, and a whole note is four beats.
    return length * 60_000_000 // (settings[TEMPO] * settings[RESOLUTION])


def _commands(data: bytes, settings: dict[int, int]) -> Iterator[tuple[int | None, int, int, int]]:
    """Check a sequence, and yield its (block, command, value, times). Updates `settings`.

    The block is None in the main sequence. The commands are notes, SILENCE, BLOCK_START, PLAY_BLOCK
    and SET_VOLUME. Raises ValueError on reaching one that is malformed.
    """
    pairs = struct.iter_unpack("bb", data) if len(data) % 2 == 0 else iter(())
    if next(pairs, None) != (VERSION, 1):
        raise ValueError("a tone sequence starts with its version, 1")
    block, times, defined = None, 1, set()
    for command, value in pairs:
        if command >= SILENCE and value > 0:
            yield block, command, value, times
            times = 1
        elif command in settings and value >= (5 if command == TEMPO else 1):
            settings[command] = value
        elif command == BLOCK_START and block is None and value >= 0:
            block = value
            defined.add(block)
            yield block, command, value, 1
        elif command == BLOCK_END and block == value:
            block = None
        elif command == REPEAT and value >= 2:
            times = value
        elif (command == PLAY_BLOCK and value != block and value in defined) or (
            command == SET_VOLUME and 0 <= value <= 100
        ):
            yield block, command, value, 1
        else:
            raise ValueError(f"{command}, {value} has no place in a tone sequence")


def duration_us(data: bytes) -> int:
    """Raises ValueError if the sequence is malformed."""
    settings = dict(_DEFAULTS)
    lengths: dict[int | None, int] = {None: 0}
    for block, command, value, times in _commands(data, settings):
        if command >= SILENCE:
            lengths[block] += value * times
        elif command == BLOCK_START:
            lengths[block] = 0
        elif command == PLAY_BLOCK:
            lengths[block] = min(lengths[block] + lengths[value], _MAX_LENGTH)
    return _microseconds(lengths[None], settings)


def _written_out(data: bytes, settings: dict[int, int]) -> NDArray[np.int64]:
    """The main sequence's (command, value) rows without blocks or repeats, up to any damage."""
    blocks: dict[int | None, bytearray] = {None: bytearray()}
    with suppress(ValueError):
        for block, command, value, times in _commands(data[:_MAX_BYTES], settings):
            if command == BLOCK_START:
                blocks[block] = bytearray()
            else:
                note = struct.pack("bb", command, value) * times
                more = blocks[value] if command == PLAY_BLOCK else note
                blocks[block] += more[: _MAX_BYTES - len(blocks[block])]
    return np.frombuffer(blocks[None], np.int8).astype(np.int64).reshape(-1, 2)


def beeps(data: bytes) -> NDArray[np.int64]:
    """A row for each note, with the fields of a Beep. A malformed sequence ends at the fault."""
    settings = dict(_DEFAULTS)
    commands, values = _written_out(data, settings).T
    is_volume = commands == SET_VOLUME
    volumes = np.append(100, values[is_volume])[np.cumsum(is_volume)]
    lengths = np.where(is_volume, 0, values)
    ends = np.cumsum(lengths)
    times = _microseconds(ends - lengths, settings), _microseconds(ends, settings)
    rows = np.column_stack([*times, _key_millihertz()[commands], volumes])
    notes: NDArray[np.int64] = rows[commands > SILENCE]
    return notes


@cache
def _key_millihertz() -> NDArray[np.int64]:
    return np.array([millihertz(key) for key in range(128)], np.int64)
