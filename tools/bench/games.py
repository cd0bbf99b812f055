"""The bundled games, beside real time."""

import statistics
import time
from collections.abc import Iterator

import midp
from midp.catalog import bundled_games, demo_log
from tools.bench.timing import Row, medians, require_equal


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
        target = 45 if name == "mole" else 80  # the one jar
        yield Row(f"`{name}`, every frame drawn and hashed", "real time", frame, real, target)
    name, (_, state, real) = max(found.items(), key=lambda item: item[1][1] / item[1][2])
    yield Row(f"Save and load a state, at worst (`{name}`)", "one frame", state, real, 5)
