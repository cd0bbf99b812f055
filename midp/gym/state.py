"""What `GameEnv.clone_state` returns."""

from dataclasses import dataclass

import numpy as np

from midp.emulator import State


@dataclass(frozen=True, repr=False, eq=False)
class EnvState:
    """An environment's state, from `GameEnv.clone_state`. It can be deep-copied and pickled."""

    _emulator: State
    _steps: int  # since the episode began
    _limit_steps: tuple[int, ...]  # as counted by each TimeLimit wrapper
    _game_seed: int  # the one that `reset()` would start the game with
    _random: tuple[np.random.Generator, int] | None  # `np_random` and `np_random_seed`

    def __repr__(self) -> str:
        return f"<EnvState after step {self._steps}: {self._emulator!r}>"
