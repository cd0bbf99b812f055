"""Start-up and `mole`, beside the first release."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from tools.bench.timing import Row, median_turn, no_slower
from tools.bench.trees import FIRST_RELEASE, OURS, Probe, first_release, python_in

_START_UP_NOISE = 0.35  # Whole processes take turns, so the machine drifts more between them.


def _start_up(tree: Path, game: str) -> float:
    start = time.perf_counter()
    process = python_in(tree, "-m", "midp", "run", game, "--frames", "1")
    process.communicate()
    if process.returncode:
        raise SystemExit(f"`midp run {game}` failed under {tree}")
    return time.perf_counter() - start


def _mole_frame(probe: Probe) -> float:
    answer = probe.call("demo", game="mole")
    return float(answer["seconds"] / answer["frames"])


def start_up_rows(release: Path | None) -> Iterator[Row]:
    trees = OURS, first_release(release)
    for game in ("platformer", "mole"):
        times = median_turn(*(partial(_start_up, tree, game) for tree in trees), rounds=9)
        row = no_slower(f"Start-up: `midp run {game} --frames 1`", FIRST_RELEASE, *times)
        yield row._replace(allowance=_START_UP_NOISE)


def mole_rows(release: Path | None) -> Iterator[Row]:
    with Probe(first_release(release)) as theirs, Probe(OURS) as ours:
        times = median_turn(partial(_mole_frame, ours), partial(_mole_frame, theirs), rounds=11)
    yield no_slower("A frame of `mole`'s demo", FIRST_RELEASE, *times)
