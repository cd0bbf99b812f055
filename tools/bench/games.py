"""Whole games beside real time: the bundled ones, and any folder of jars."""

import statistics
import time
from collections.abc import Iterator, Sequence

import midp
from midp.catalog import bundled_games, demo_log
from tools.bench.timing import Row, medians, require_equal
from tools.corpus.games import Game


def _state(emulator: midp.Emulator) -> float:
    return medians(lambda: emulator.load_state(emulator.save_state()), rounds=7)[0]


def _bundled(name: str) -> tuple[float, float, float]:
    """Seconds for a frame of the demo, for a save and a load at their slowest, and of real time."""
    log = midp.Log.load(demo_log(name))
    result = midp.verify(log)
    require_equal(result.in_sync, True, f"{name}'s demo")
    times = []
    for _ in range(7):
        emulator = midp.Emulator(name, input=log)
        start = time.perf_counter()
        emulator.step(result.frames)
        times.append((time.perf_counter() - start) / result.frames)
    emulator, states = midp.Emulator(name, input=log), []
    for _ in range(8):
        emulator.step(result.frames // 8)
        states.append(_state(emulator))
    return statistics.median(times), max(states), 1 / emulator.fps


def rows() -> Iterator[Row]:
    found = {name: _bundled(name) for name in bundled_games()}
    for name, (frame, _, real) in found.items():
        yield Row(f"`{name}`, every frame drawn and hashed", "real time", frame, real, 250)
    name, (_, state, real) = max(found.items(), key=lambda item: item[1][1] / item[1][2])
    yield Row(f"Save and load a state, at worst (`{name}`)", "one frame", state, real, 10)


def jar_rows(games: Sequence[Game]) -> Iterator[Row]:
    """Each jar under its log, from a cold start, so that translation is paid for."""
    frames, states = [], []
    for game in games:
        start = time.perf_counter()
        with midp.Emulator(game.jar, input=game.log) as emulator:
            emulator.step(game.frames)
            # As shares of a frame at 25 a second, whatever the log's rate.
            frames.append((time.perf_counter() - start) / game.frames * emulator.fps / 25)
            states.append(_state(emulator))
    if frames:
        yield Row(
            f"The median of {len(frames)} jars", "real time", statistics.median(frames), 0.04, 50
        )
        yield Row("The slowest jar", "real time", max(frames), 0.04, 1)
        yield Row(
            "Save and load a state, median jar", "one frame", statistics.median(states), 0.04, 1
        )
