"""Reading the patches in programs.txt and drums.txt. The first of them explains the format."""

from fractions import Fraction
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from midp.audio.fm.waves import SPECTRA
from midp.media import pitch
from midp.phone.device import SAMPLE_RATE, SAMPLES_PER_MS

UNIT_BITS = pitch.RATIO_BITS  # the fraction bits of levels, indexes and other plain numbers
ONE = 1 << UNIT_BITS
STEP_BITS = 32  # A step is a frequency, in cycles a sample, with this many fraction bits.
RATE_BITS = 32  # A rate of decay is in halvings a sample, with this many fraction bits.
FIRST_DRUM = 128  # the patch of the drum kit's key 0
NOISE = -1  # in place of a wave's number

Record = Any
"""A row of an array that `_records` made. It is indexed by the names of the fields."""


class Patch(NamedTuple):
    first_layer: int = 0
    end_layer: int = 0
    release_rate: int = 0
    vibrato_cents: int = 0
    tremolo_depth: int = 0
    tremolo_step: int = 0
    sweep: int = 0  # the frequency ratio at which a note starts, less one
    sweep_samples: int = 1


class Layer(NamedTuple):
    """A carrier and its modulator, or a band of noise."""

    wave: int
    ratio: int  # of the carrier's frequency to the key's, or 0 if it is fixed
    fixed_step: int
    level: int
    attack_samples: int
    arrival: int  # the note's clock at the attack's mean time, which is a third of the way in
    decay_rate: int
    sustain: int
    modulator_ratio: int  # to the carrier. For noise it is the width of the band.
    first_index: int
    last_index: int
    index_rate: int


def read_patches() -> tuple[NDArray[np.void], NDArray[np.void]]:
    """The patches, by program or by FIRST_DRUM plus key, and the layers that they refer to."""
    patches = [Patch()] * (FIRST_DRUM + 128)
    layers: list[Layer] = []
    for name, offset in ("programs.txt", 0), ("drums.txt", FIRST_DRUM):
        for heading, rows in _entries(files(__package__).joinpath(name).read_text("utf-8")):
            settings = dict(word.split("=") for word in heading if "=" in word)
            gain = int(settings.pop("gain"))
            span = len(layers), len(layers) + len(rows)
            patch = patches[offset + int(heading[0])] = _patch(span, **settings)
            layers += [_layer(patch, gain, *row) for row in rows]
    return _records(patches), _records(layers)


def _entries(text: str) -> list[tuple[list[str], list[list[str]]]]:
    """The words of each heading, and of the indented lines under it."""
    entries: list[tuple[list[str], list[list[str]]]] = []
    for line in text.splitlines():
        if words := line.partition("#")[0].split():
            if words[0].isdigit():
                entries.append((words, []))
            else:
                entries[-1][1].append(words)
    return entries


def _patch(
    span: tuple[int, int],
    release: str = "-",
    vibrato: str = "0",
    tremolo: str = "0/0",
    sweep: str = "1/1",
) -> Patch:
    percent, hertz = tremolo.split("/")
    ratio, sweep_ms = sweep.split("/")
    return Patch(
        *span,
        release_rate=_rate(release),
        vibrato_cents=int(vibrato),
        tremolo_depth=_number(percent) // 100,
        tremolo_step=_step(hertz),
        sweep=_number(ratio) - ONE,
        sweep_samples=int(sweep_ms) * SAMPLES_PER_MS,
    )


def _layer(
    patch: Patch,
    gain: int,
    wave: str,
    frequency: str,
    level: str,
    attack: str,
    decay: str,
    sustain: str,
    modulator: str = "0",
    first_index: str = "0",
    last_index: str = "0",
    fall: str = "-",
) -> Layer:
    is_fixed = frequency.endswith("Hz")
    attack_samples = int(attack) * SAMPLES_PER_MS
    return Layer(
        wave=NOISE if wave == "noise" else list(SPECTRA).index(wave),
        ratio=0 if is_fixed else _number(frequency),
        fixed_step=_step(frequency.removesuffix("Hz")) if is_fixed else 0,
        level=pitch.ratio((gain + int(level)) * 199),  # A decibel is the ratio of 199 cents.
        attack_samples=attack_samples,
        arrival=attack_samples * (ONE + patch.sweep) // 3,
        decay_rate=_rate(decay),
        sustain=_number(sustain) // 100,
        modulator_ratio=_number(modulator),
        first_index=_number(first_index),
        last_index=_number(last_index),
        index_rate=_rate(fall),
    )


@cache
def _number(text: str) -> int:
    return round(Fraction(text) * ONE)


def _step(hertz: str) -> int:
    return (_number(hertz) << STEP_BITS - UNIT_BITS) // SAMPLE_RATE


def _rate(ms: str) -> int:
    """The rate that falls by 60 dB, which is ten halvings, in that time."""
    return 0 if ms == "-" else (10 << RATE_BITS) // (int(ms) * SAMPLES_PER_MS)


def _records(rows: list[Patch] | list[Layer]) -> NDArray[np.void]:
    return np.array(rows, [(name, np.int64) for name in rows[0]._fields])
