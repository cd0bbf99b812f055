"""The Gymnasium environments, beside real time and beside the Emulator that they wrap."""

import random
from collections.abc import Iterator
from typing import Any

import midp.gym
from midp import Emulator
from midp.catalog import bundled_games
from tools.bench.timing import Row, medians, require_equal

_STEPS, _FRAME_SKIP = 100, 4


def _episode(env: Any, actions: list[int]) -> int:
    """Play from the start until the episode or the actions end. Returns the number of steps."""
    env.reset()
    return next((n for n, it in enumerate(actions, 1) if env.step(it)[2]), len(actions))


def _step_rows(name: str) -> Iterator[Row]:
    env = midp.gym.make(name, frame_skip=_FRAME_SKIP)
    actions = random.Random(0).choices(range(env.action_space.n), k=_STEPS)
    first = env.reset()[1]["frame"]
    steps, emulator = _episode(env, actions), env.unwrapped.emulator
    frames = emulator.frame - first
    bare = Emulator(name, input=emulator.log)
    bare.step(first)
    start = bare.save_state()

    def replay() -> None:
        bare.load_state(start)
        bare.step(frames)

    ours, theirs = medians(lambda: _episode(env, actions), replay, rounds=9, per=steps)
    require_equal(emulator.digest, bare.digest, f"{name}'s episode")
    work = f"A step of `{name}`: {1 / ours:,.0f} steps a second"
    yield Row(work, "real time", ours, frames / steps / bare.fps, None)
    yield Row("The same", "its frames in a bare `Emulator`", ours, theirs, 2, at_most=True)


def _state_row(name: str) -> Row:
    env = midp.gym.make(name, repeat_action_probability=0.25).unwrapped
    env.reset(seed=0)
    ours, theirs = medians(
        lambda: env.restore_state(env.clone_state()),
        lambda: env.emulator.load_state(env.emulator.save_state()),
    )
    work = f"`clone_state` and `restore_state`, `{name}`"
    return Row(work, "`save_state` and `load_state`", ours, theirs, 2, at_most=True)


def rows() -> Iterator[Row]:
    for name in bundled_games():
        yield from _step_rows(name)
    yield from map(_state_row, ("platformer", "mole"))
