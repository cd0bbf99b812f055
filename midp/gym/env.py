"""A game as a Gymnasium environment."""

import copy
import dataclasses
import os
from collections import UserDict
from collections.abc import Sequence
from numbers import Real
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from gymnasium.wrappers import TimeLimit

from midp.emulator import Emulator, GameSource, runner_of
from midp.emulator.saves import ReadOnlyFolder
from midp.errors import InputError, quoted
from midp.gym.arguments import as_json_argument, picklable, read_input, restart_options
from midp.gym.callers import is_in_vector_env, time_limits_resetting
from midp.gym.rules import Done, Reward, Rules
from midp.gym.state import EnvState
from midp.lcdui.raster.framebuffer import Rgb
from midp.phone import key_name
from midp.replay import MAX_FRAMES, whole_number
from midp.replay.pokes import pokes_in
from midp.util.results import jsonable

KEYS = ("UP", "DOWN", "LEFT", "RIGHT", "FIRE")
_LIMIT_STEPS = "_elapsed_steps"  # TimeLimit's count


class GameEnv(gymnasium.Env[Rgb, Any]):
    """A game as a Gymnasium environment. An observation is the screen: (height, width, 3) bytes.

    Action 0 holds no key, and action n holds `keys[n - 1]`, which may join several keys, as in
    "RIGHT+FIRE". By default they are UP, DOWN, LEFT, RIGHT and FIRE. One step runs `frame_skip`
    frames. `render_mode` is None or "rgb_array".

    `reward` is the name of a watched value, whose increase is the reward; or a mapping of such
    names to weights; or a function of the watched values before and after a frame.

    `done` is the name of a watched value that is true when the episode is over; or a mapping of
    names to the value, or list of values, that ends it; or a function of the watched values. An
    episode also ends when a jar exits.

    `repeat_action_probability` makes actions sticky: it is the chance, in each frame, that the keys
    stay as they were. With `reseed_on_reset`, each `reset()` draws a new seed for the game. Both
    draw from `np_random`, which is seeded by `reset(seed=...)` or by the option `seed`.

    Other options go to the Emulator, which is the attribute `emulator`. An episode starts where
    the `input` log ends, or after one frame if there is no log. `input` may also be a log's text.
    Raises InputError if `reward` or `done` names a value that the game does not watch.
    """

    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["rgb_array"]}  # type: ignore[misc]
    _spec: EnvSpec | None = None

    def __init__(
        self,
        game: GameSource,
        *,
        keys: Sequence[str] = KEYS,
        frame_skip: int = 4,
        reward: Reward | None = None,
        done: Done | None = None,
        render_mode: str | None = None,
        repeat_action_probability: float = 0.0,
        reseed_on_reset: bool = False,
        **options: Any,
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise InputError(f"render_mode must be None or 'rgb_array', not {quoted(render_mode)}")
        if isinstance(keys, str):
            raise InputError(f"keys must be a list, such as [{keys!r}]")
        self._actions = [[], *([key_name(key) for key in str(it).split("+")] for it in keys)]
        self._skip = whole_number(frame_skip, 1, 10_000, "frame_skip")
        self._stickiness = _probability(repeat_action_probability, "repeat_action_probability")
        if options.get("input") is not None:
            options["input"] = read_input(options["input"])
        self._rules = Rules(reward, done)
        self._options: dict[str, Any] = {"game": game} | options  # the Emulator's
        self._reseeds, self._steps = reseed_on_reset, 0
        self._limits: list[TimeLimit] = []
        self._boot()
        self._options = restart_options(self._options, runner_of(self.emulator).device.profile)
        self._game_seed = self._start_seed  # for the next `reset()`
        if options.get("seed") is not None:
            super().reset(seed=self._start_seed % 2**63)  # This only seeds `np_random`.
        self.render_mode = render_mode
        self.metadata = self.metadata | {"render_fps": self.emulator.fps / self._skip}  # type: ignore[misc]
        self.action_space = gymnasium.spaces.Discrete(len(self._actions))
        self.observation_space = gymnasium.spaces.Box(0, 255, self.emulator.screen.shape, np.uint8)

    def _boot(self) -> None:
        """Start the game, play the `input` log, and save the state that episodes start from."""
        emulator = self.emulator = Emulator(**self._options)
        runner = runner_of(emulator)
        runner.step(max(runner.length(), 1) if self._options.get("input") else 1)
        for poke in pokes_in(runner.script.get(emulator.frame, [])):  # made after the last frame
            emulator.poke(poke.path, poke.value)
        runner.script.clear()
        self._start, self._start_seed = emulator.save_state(), runner.device.seed
        self._rules.check_names(emulator.watch())

    @property
    def spec(self) -> EnvSpec | None:
        """Gymnasium's record of the arguments. Paths and logs are strings in it, for `to_json`."""
        return self._spec

    @spec.setter
    def spec(self, spec: EnvSpec | None) -> None:
        if spec:
            spec = dataclasses.replace(spec, kwargs=picklable(as_json_argument(spec.kwargs)))
        self._spec = spec

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Rgb, dict[str, Any]]:
        """Load the starting state, and return `(observation, info)`. `options` is ignored.

        A `seed` that differs from the game's restarts the game with it, in a new `emulator`, and
        plays `input` again. With `reseed_on_reset`, leaving out `seed` draws one.
        """
        super().reset(seed=seed)
        if seed is not None:
            self._game_seed = seed % 2**63
        elif self._reseeds:
            self._game_seed = int(self.np_random.integers(2**32))
        if self._game_seed != self._start_seed:
            self.emulator.close()
            self._options["seed"] = self._game_seed
            self._boot()
        self.emulator.load_state(self._start)
        self._steps, self._limits = 0, time_limits_resetting(self) or self._limits
        return self.emulator.screen, self._info(self._watched())

    def step(self, action: Any) -> tuple[Rgb, float, bool, bool, dict[str, Any]]:
        """Hold the action's keys for `frame_skip` frames, or until the episode ends.

        Returns `(observation, reward, terminated, truncated, info)`. The reward is for these frames
        alone, whatever was done to `emulator` before them. `truncated` means that the run has
        reached midp's limit on frames. `info` has `frame`, the number of frames completed, and
        `watch`, the watched values. Raises InputError if `action` is not in the action space.
        """
        if not self.action_space.contains(action):
            raise InputError(f"the actions are 0 to {len(self._actions) - 1}, not {action!r}")
        emulator, watched = self.emulator, self._watched()
        reward, terminated, is_held = 0.0, False, False
        for _ in range(min(self._skip, MAX_FRAMES - emulator.frame)):
            if not is_held and not self._sticks():
                self._hold(self._actions[int(action)])
                is_held = True
            emulator.step()
            before, watched = watched, self._watched()
            reward += self._rules.reward(before, watched)
            if terminated := self._rules.is_over(watched) or runner_of(emulator).backend.exited:
                break
        self._steps += 1
        truncated = emulator.frame >= MAX_FRAMES
        return emulator.screen, reward, terminated, truncated, self._info(watched)

    def _sticks(self) -> bool:
        return self._stickiness > 0 and self.np_random.random() < self._stickiness

    def _hold(self, keys: list[str]) -> None:
        """Hold these keys and no others, from the next frame on."""
        keypad = runner_of(self.emulator).device.keypad
        for key in keypad.held:
            if key not in keys:
                self.emulator.release(key)
        for key in keys:
            if key not in keypad.held or key in keypad.tapped:
                self.emulator.press(key)

    def _watched(self) -> dict[str, Any]:
        """The watched values, copied as plain data so that the game cannot change them later."""
        return {name: jsonable(value) for name, value in self.emulator.watch().items()}

    def _info(self, watched: dict[str, Any]) -> dict[str, Any]:
        # JSON takes only a real dict. A vector environment would stack one key by key, and fail if
        # a value's type differed, but it keeps any other mapping whole.
        values = UserDict(watched) if is_in_vector_env() else watched
        return {"frame": self.emulator.frame, "watch": values}

    def get_action_meanings(self) -> list[str]:
        """The name of each action: "NOOP", and then its keys, such as "RIGHT+FIRE"."""
        return ["+".join(keys) or "NOOP" for keys in self._actions]

    def clone_state(self, include_rng: bool = True) -> EnvState:
        """The game's state and log, the steps that count toward a time limit, and `np_random`.

        With `include_rng=False`, `np_random` is left out, so that sticky actions and drawn seeds
        differ each time that the state is restored.
        """
        random = (copy.deepcopy(self.np_random), self.np_random_seed) if include_rng else None
        limit_steps = tuple(limit.get_wrapper_attr(_LIMIT_STEPS) for limit in self._limits)
        game = self.emulator.save_state()
        return EnvState(game, self._steps, limit_steps, self._game_seed, random)

    def restore_state(self, state: EnvState) -> None:
        """Go to a state from `clone_state`, after which the same actions give the same results.

        The state may come from another episode, seed or environment. Raises InputError, and changes
        nothing, if its game, phone, number system or `watch` differs. Of the wrappers, only
        TimeLimit is restored.
        """
        if not isinstance(state, EnvState):
            raise TypeError(f"need a state from clone_state, not {type(state).__name__}")
        self.emulator.load_state(state._emulator)
        self._steps, self._game_seed = state._steps, state._game_seed
        if state._random:
            self._np_random, self._np_random_seed = copy.deepcopy(state._random)
        counts = state._limit_steps
        if len(counts) != len(self._limits):
            counts = (state._steps,) * len(self._limits)
        for limit, count in zip(self._limits, counts, strict=True):
            limit.set_wrapper_attr(_LIMIT_STEPS, count)

    def render(self) -> Any:
        """The screen if `render_mode` is "rgb_array", and otherwise None."""
        return self.emulator.screen if self.render_mode else None

    def close(self) -> None:
        """Close the emulator."""
        self.emulator.close()

    def __getstate__(self) -> dict[str, Any]:
        options = dict(self._options)
        if options.get("saves") is not None:  # Only the original writes the saved game.
            options["saves"] = ReadOnlyFolder(os.fspath(options["saves"]))
        return vars(self) | {"_options": picklable(options)}


def _probability(value: object, what: str) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) <= 1:
        raise InputError(f"{what} must be a number from 0 to 1, not {quoted(value)}")
    return float(value)
