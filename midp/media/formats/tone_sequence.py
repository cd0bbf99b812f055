"""MIDP's tone sequences: the bytes that `ToneControl.setSequence` takes."""

import struct
from collections.abc import Iterator
from typing import NamedTuple

from midp.media.pitch import millihertz

CONTENT_TYPE = "audio/x-tone-seq"
SILENCE, VERSION, TEMPO, RESOLUTION, BLOCK_START = -1, -2, -3, -4, -5
BLOCK_END, PLAY_BLOCK, SET_VOLUME, REPEAT = -6, -7, -8, -9
_DEFAULTS = {TEMPO: 30, RESOLUTION: 64}
_MAX_LENGTH = 24 * 3600 * 1_000_000
_MAX_STEPS = 200_000
"""Blocks can double a tune's length with every six bytes, so only this much is written out."""


class Beep(NamedTuple):
    """A note of a monophonic tune."""

    start_us: int
    end_us: int
    millihertz: int
    volume: int  # from 0 to 100


def _microseconds(length: int, settings: dict[int, int]) -> int:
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


def _written_out(data: bytes, settings: dict[int, int]) -> list[tuple[int, int]]:
    """The main sequence's notes and volumes, without blocks or repeats, up to any damage."""
    blocks: dict[int | None, list[tuple[int, int]]] = {None: []}
    budget = 4 * _MAX_STEPS  # for all the blocks together
    try:
        for block, command, value, times in _commands(data[: 2 * _MAX_STEPS], settings):
            if command == BLOCK_START:
                blocks[block] = []
                continue
            steps = blocks[value] if command == PLAY_BLOCK else [(command, value)] * times
            room = _MAX_STEPS - len(blocks[block])
            if block is not None:
                room = min(room, budget)
                budget -= min(room, len(steps))
            blocks[block] += steps[:room]
    except ValueError:
        pass
    return blocks[None]


def beeps(data: bytes) -> Iterator[Beep]:
    """The notes in order. A malformed sequence gives those before the fault."""
    settings, volume, position = dict(_DEFAULTS), 100, 0
    for command, value in _written_out(data, settings):
        if command == SET_VOLUME:
            volume = value
            continue
        start, position = position, position + value
        if command != SILENCE:
            start_us, end_us = _microseconds(start, settings), _microseconds(position, settings)
            yield Beep(start_us, end_us, millihertz(command), volume)
