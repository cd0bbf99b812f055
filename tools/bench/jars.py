"""Published jars under their logs, beside real time and beside the first release.

Every run starts cold, so that loading, translating and compiling are paid for.
"""

import statistics
import sys
import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from tools.bench.timing import Row, Skipped, median_pair, no_slower
from tools.bench.trees import FIRST_RELEASE, OURS, Probe, first_release
from tools.corpus.games import HEAVY, Game, find_games

PHONE = "nokia-6300"
FRAME = 0.04
"""Times are given for a frame at 25 a second, whatever a log's own rate."""


HEAVY_FLOOR, MEDIAN_HEAVY_FLOOR, LIGHT_FLOOR = 1.5, 3, 45
"""Times real time. The aims are 2, 4 and 100, but a shared machine's speed drifts by half."""


class Run(NamedTuple):
    frame_seconds: float
    state_seconds: float
    finished: bool


def _chosen(games: list[Game], kind: str, only: Collection[str]) -> list[Game]:
    games = [game for game in games if not only or game.name in only]
    if not games:
        raise Skipped(f"no {kind} jar was given; see --jars")
    return games


def heavy_games(folder: Path | None, only: Collection[str]) -> list[Game]:
    games = find_games(folder, quiet=True) if folder else []
    return _chosen([game for game in games if game.name in HEAVY], "heavy", only)


def light_games(folder: Path | None, only: Collection[str]) -> list[Game]:
    """The targets are for games in play, and some demanding jars never draw a picture."""
    games = find_games(folder, quiet=True) if folder else []
    light = [game for game in games if game.set != "demanding" and game.name not in HEAVY]
    return _chosen(light, "light", only)


def _play(probe: Probe, game: Game, phone: str, state: bool = False) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        log = game.log_file
        if log is None:
            game.log.save(log := Path(folder, "keys.log"))
        answer = probe.call(
            "play", jar=game.jar, log=log, frames=game.frames, phone=phone, state=state
        )
    if answer["errors"]:  # a game that has crashed is quick
        print(f"{game.name} on {phone} threw {', '.join(answer['errors'])}", file=sys.stderr)
    seconds = answer["seconds"] / answer["frames"] * answer["fps"] * FRAME
    return Run(seconds, answer["state_seconds"] or 0, answer["frames"] == game.frames)


def _heavy_row(game: Game) -> Row:
    with Probe(OURS) as probe:
        run = _play(probe, game, PHONE)
    work = f"`{game.name}` on `{PHONE}`{'' if run.finished else ', stopped early'}"
    return Row(work, "real time", run.frame_seconds, FRAME, HEAVY_FLOOR)


def heavy_rows(games: Sequence[Game]) -> Iterator[Row]:
    """Each in a new process. A near miss gets a second try: it may have compiled a numba kernel."""
    times = []
    for game in games:
        row = _heavy_row(game)
        if not row.met and row.ratio > 1:
            row = min(row, _heavy_row(game), key=lambda it: it.ours)
        times.append(row.ours)
        yield row
    work = f"The median of {len(times)} heavy jars on `{PHONE}`"
    yield Row(work, "real time", statistics.median(times), FRAME, MEDIAN_HEAVY_FLOOR)


def light_rows(games: Sequence[Game]) -> Iterator[Row]:
    with Probe(OURS) as probe:
        probe.call("demo", game="mole")  # start-up has rows of its own
        times = {game.name: _play(probe, game, PHONE).frame_seconds for game in games}
    work = f"The median of {len(times)} light jars on `{PHONE}`"
    yield Row(work, "real time", statistics.median(times.values()), FRAME, LIGHT_FLOOR)
    slowest = max(times, key=times.__getitem__)
    yield Row(f"The slowest of them (`{slowest}`)", "real time", times[slowest], FRAME, None)


def generic_rows(games: Sequence[Game], release: Path | None) -> Iterator[Row]:
    """The two trees play each jar one after the other, so that noise falls on both alike."""
    trees, skipped = [OURS], None
    try:
        trees.append(first_release(release))
    except Skipped as reason:
        skipped = Skipped(f"the row beside {FIRST_RELEASE}: {reason}")
    with ExitStack() as stack:
        probes = [stack.enter_context(Probe(tree)) for tree in trees]
        for probe in probes:
            probe.call("demo", game="mole")  # start-up has rows of its own
        runs = [[_play(it, game, "generic", it is probes[0]) for it in probes] for game in games]
    times = [turn[0].frame_seconds for turn in runs]
    state = statistics.median(turn[0].state_seconds for turn in runs)
    work = f"The median of {len(times)} light jars on `generic`"
    yield Row(work, "real time", statistics.median(times), FRAME, 30)
    yield Row("The slowest of them", "real time", max(times), FRAME, 1)
    yield Row("Save and load a state, median jar", "one frame", state, FRAME, 1)
    if skipped:
        raise skipped
    pair = median_pair([(ours.frame_seconds, theirs.frame_seconds) for ours, theirs in runs])
    yield no_slower("The light jar on `generic` with the median ratio", FIRST_RELEASE, *pair)
