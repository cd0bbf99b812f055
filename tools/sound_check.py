"""Measure the FM synthesiser against the `fluidsynth` program.

    python -m tools.sound_check FOLDER SOUNDFONT [--spectrograms FOLDER]   # each MIDI file
    python -m tools.sound_check FOLDER SOUNDFONT --patches                 # each program and drum

With `--subject SOUNDFONT`, FluidSynth plays our part too. That shows how far two good
synthesisers differ.
"""

import argparse
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from midp.audio.fm import FmSynthesiser
from midp.audio.limiter import CEILING
from midp.audio.score import MidiFile
from midp.media.formats import midi_file
from midp.media.sequencer import MAX_RING
from midp.phone.device import SAMPLE_RATE
from tools.sounds.files import midi_bytes

Floats = NDArray[np.float64]
Renderer = Callable[[bytes, int], Floats]
"""Plays at most so many stereo samples of a MIDI file. Full scale is 1."""

_FLUIDSYNTH_GAIN = 0.8  # It makes FluidSynth about as loud as we are.
_COMPARED = 30 * SAMPLE_RATE  # from the start of each file
_TAIL = SAMPLE_RATE // 10
_HOP = SAMPLE_RATE // 200
_DRUM_KEYS = range(27, 88)
_NOTE_SECONDS = 3  # from one note to the next, when patches are measured
_FLOOR = 1e-12


class Song(NamedTuple):
    """The reference is the first 30 seconds. A difference is ours less the reference's."""

    rms_db: float
    level_difference_db: float
    over_ceiling_percent: float  # of the samples
    dc: float  # in 16-bit steps
    last_peak: float  # in 16-bit steps, once every note should have died away
    tuning_cents: float
    chroma_correlation: float
    onset_correlation: float
    onset_lag_ms: float
    loudness_correlation: float


class Timbre(NamedTuple):
    loudness_db: float  # of the loudest 200 ms, weighted for the ear
    centroid_hz: float
    fall_db: float  # from then to the end of the note's first second


def play_fm(data: bytes, count: int) -> Floats:
    pieces = [FmSynthesiser().render(*page) for page in MidiFile(data).pages(0, count)]
    return np.concatenate(pieces) / 32768


def play_fluidsynth(soundfont: Path, data: bytes, count: int) -> Floats:
    """Without reverberation or chorus, of which we have none."""
    with tempfile.TemporaryDirectory() as folder:
        song = Path(folder, "song.mid")
        song.write_bytes(data)
        options = f"-niq -R0 -C0 -g{_FLUIDSYNTH_GAIN} -r{SAMPLE_RATE} -Ofloat -Traw -F-".split()
        command = ["fluidsynth", *options, str(soundfont), str(song)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as player:
            assert player.stdout
            raw = player.stdout.read(8 * count)
            player.kill()  # It plays for ever if a note is never released.
    if not raw:
        raise SystemExit(f"fluidsynth played nothing with {soundfont}")
    return np.frombuffer(raw, np.float32).reshape(-1, 2).astype(np.float64)


def _power(samples: Floats, size: int, hop: int) -> tuple[Floats, Floats]:
    """The power by frame and frequency, and the frequencies."""
    mono = (samples[:, 0] + samples[:, 1]) / 2
    frames = sliding_window_view(np.pad(mono, size // 2), size)[::hop]
    power = np.abs(np.fft.rfft(frames * np.hanning(size)) / size) ** 2
    return power, np.arange(size // 2 + 1, dtype=np.float64) * SAMPLE_RATE / size


def _decibels(power: Floats | np.floating) -> Floats:
    return np.asarray(10 * np.log10(power + _FLOOR))


def _correlation(ours: Floats, theirs: Floats) -> float:
    return float(np.corrcoef(ours.ravel(), theirs.ravel())[0, 1])


def _best_shift(ours: Floats, theirs: Floats, most: int) -> tuple[float, int]:
    """The greatest correlation, and how much later ours is there."""
    return max((_correlation(ours, np.roll(theirs, by)), by) for by in range(-most, most + 1))


def _chroma(samples: Floats) -> Floats:
    """How much each of the twelve notes stands out, in each tenth of a second."""
    power, hertz = _power(samples, 8192, SAMPLE_RATE // 10)
    band = (hertz > 100) & (hertz < 2500)
    notes = np.round(12 * np.log2(hertz[band] / 440)) % 12
    chroma = np.sqrt(power[:, band] @ (notes[:, None] == np.arange(12)))
    return np.asarray(chroma - chroma.mean(axis=1, keepdims=True))


def _spectrum_by_cent(samples: Floats) -> Floats:
    power, hertz = _power(samples, 32768, 16384)
    cents = 200 * 2 ** (np.arange(4800) / 1200)
    return np.asarray(np.interp(cents, hertz, np.sqrt(power.mean(axis=0))))


def _onsets(samples: Floats) -> Floats:
    """Spectral flux: how much the spectrum has risen over 10 ms, every 5 ms."""
    power, hertz = _power(samples, 1024, _HOP)
    levels = power[:, hertz < 10_000] ** 0.25
    return np.asarray(np.maximum(levels[2:] - levels[:-2], 0).sum(axis=1))


def _loudness(samples: Floats) -> Floats:
    """The root mean square of each tenth of a second."""
    size = SAMPLE_RATE // 10
    return np.asarray(samples[: len(samples) // size * size].reshape(-1, 2 * size).std(axis=1))


def compare(whole: Floats, reference: Floats) -> Song:
    count = min(len(whole), len(reference))
    ours, theirs = whole[:count], reference[:count]
    onset_correlation, lag = _best_shift(_onsets(ours), _onsets(theirs), 10)
    return Song(
        rms_db=float(_decibels(np.mean(ours**2))),
        level_difference_db=float(_decibels(np.mean(ours**2) / np.mean(theirs**2))),
        over_ceiling_percent=100 * float(np.mean(np.abs(whole) > CEILING / 32768)),
        dc=32768 * max(abs(side.mean()) for side in whole.T),
        last_peak=32768 * np.abs(whole[-_TAIL:]).max(),
        tuning_cents=_best_shift(_spectrum_by_cent(ours), _spectrum_by_cent(theirs), 50)[1],
        chroma_correlation=_correlation(_chroma(ours), _chroma(theirs)),
        onset_correlation=onset_correlation,
        onset_lag_ms=lag * _HOP * 1000 / SAMPLE_RATE,
        loudness_correlation=_correlation(_loudness(ours), _loudness(theirs)),
    )


def draw(path: Path, ours: Floats, theirs: Floats, seconds: int = 10) -> None:
    """Write the spectrograms of the first seconds, with ours on top."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(16, 9), layout="tight")
    for place, samples in enumerate((ours, theirs), 1):
        power, hertz = _power(samples[: seconds * SAMPLE_RATE], 2048, 2 * _HOP)
        times = np.arange(len(power)) * 2 * _HOP / SAMPLE_RATE
        axes = figure.add_subplot(2, 1, place, xlim=(0, seconds), ylabel="Hz")
        axes.pcolormesh(times, hertz, _decibels(power).T, vmin=-105, vmax=-25, cmap="magma")
        axes.set_yscale("symlog", linthresh=1000)
    figure.savefig(path)


def _notes_file(channel: int, notes: list[tuple[int, int]]) -> bytes:
    """Each (program, key) is held for a second, and silenced before the next. A tick is 1 ms."""
    messages, period = [], 1000 * _NOTE_SECONDS
    for number, (program, key) in enumerate(notes):
        on, sound_off = 0x90 | channel, (0xB0 | channel, 120, 0)
        events = [(10, 0xC0 | channel, program), (10, on, key, 100), (1010, on, key, 0)]
        events += [(period - 190, *sound_off), (period, *sound_off)]
        messages += [(number * period + tick, bytes(message)) for tick, *message in events]
    return midi_bytes(messages, len(notes) * period, 500)


def _timbre(samples: Floats) -> Timbre:
    power, hertz = _power(samples, 1024, 2 * _HOP)
    # Roughly the K-weighting of loudness meters: less of the lowest bass, 4 dB more of the treble.
    weights = hertz**2 / (hertz**2 + 70**2) * (1 + 1.5 * hertz**2 / (hertz**2 + 1700**2))
    levels = _decibels(np.convolve(power @ weights, np.full(20, 1 / 20)))
    spectrum = power.sum(axis=0) + _FLOOR
    return Timbre(levels.max(), spectrum @ hertz / spectrum.sum(), levels.max() - levels[99])


def timbres(play: Renderer) -> Iterator[tuple[str, Timbre]]:
    """Each program's mean over three keys in its usual range, and then each drum's."""

    def measure(channel: int, notes: list[tuple[int, int]]) -> list[Timbre]:
        size = _NOTE_SECONDS * SAMPLE_RATE
        samples = play(_notes_file(channel, notes), size * len(notes))
        return [_timbre(samples[at * size : (at + 1) * size]) for at in range(len(notes))]

    low = {*range(32, 40), 43, 47, 58, 67, 70}
    high = {*range(8, 11), 13, 40, *range(72, 80), 112}
    for program in range(128):
        middle = 40 if program in low else 76 if program in high else 62
        measured = measure(0, [(program, middle + step) for step in (-8, 0, 8)])
        yield f"program {program}", Timbre(*np.mean(measured, axis=0))
    drums = measure(9, [(0, key) for key in _DRUM_KEYS])
    yield from zip((f"drum {key}" for key in _DRUM_KEYS), drums, strict=True)


def _print_table(columns: list[str], rows: dict[str, list[float]]) -> None:
    summary = np.percentile(list(rows.values()), [0, 10, 50, 90, 100], axis=0)
    names = "least", "10th percentile", "median", "90th percentile", "greatest"
    print(" " * 32, *columns)
    for name, row in [*rows.items(), *zip(names, summary, strict=True)]:
        cells = (f"{value:{len(column)}.2f}" for column, value in zip(columns, row, strict=True))
        print(f"{name:32.32}", *cells)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path, help="of .mid files")
    parser.add_argument("soundfont", type=Path)
    parser.add_argument("--subject", type=Path, metavar="SOUNDFONT")
    parser.add_argument("--spectrograms", type=Path, metavar="FOLDER")
    parser.add_argument("--patches", action="store_true", help="measure single notes, not files")
    options = parser.parse_args()
    play: Renderer = partial(play_fluidsynth, options.subject) if options.subject else play_fm
    play_reference = partial(play_fluidsynth, options.soundfont)

    rows: dict[str, list[float]] = {}
    if options.patches:
        references = dict(timbres(play_reference))
        for name, timbre in timbres(play):
            reference = references[name]
            rows[name] = [timbre.loudness_db - reference.loudness_db, *timbre[1:], *reference[1:]]
        columns = Timbre._fields[1:]
        _print_table(["louder_by_db", *columns, *(f"their_{each}" for each in columns)], rows)
        return
    for path in sorted(options.folder.glob("*.mid")):
        data = path.read_bytes()
        silent_from = midi_file.duration_us(data) * SAMPLE_RATE // 10**6 + MAX_RING
        ours, theirs = play(data, silent_from + _TAIL), play_reference(data, _COMPARED)
        rows[path.stem] = list(compare(ours, theirs))
        if options.spectrograms:
            options.spectrograms.mkdir(parents=True, exist_ok=True)
            draw(options.spectrograms / f"{path.stem}.png", ours, theirs)
    if not rows:
        parser.error(f"{options.folder} has no .mid files")
    _print_table(list(Song._fields), rows)


if __name__ == "__main__":
    main()
