"""Any game as a Gymnasium environment. Importing this module registers the bundled games."""

from collections import UserDict
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from midp.catalog import bundled_games, find_game, game_name
from midp.emulator import Emulator, GameSource, runner_of
from midp.errors import InputError, import_extra, quoted, suggest
from midp.lcdui.raster.framebuffer import Rgb
from midp.phone import key_name
from midp.replay import MAX_FRAMES, Log, whole_number
from midp.util.results import jsonable

if TYPE_CHECKING:
    import gymnasium
else:
    gymnasium = import_extra("gymnasium", "gym")

__all__ = ["GameEnv", "make"]

Watched = Mapping[str, Any]
Reward = str | Mapping[str, float] | Callable[[Watched, Watched], float]
Done = str | Mapping[str, Any] | Callable[[Watched], object]

KEYS = ("UP", "DOWN", "LEFT", "RIGHT", "FIRE")
_ENTRY_POINT = "midp.gym:GameEnv"
_COMMON_DEFAULTS: dict[str, Any] = {"reward": "score", "done": {"state": ("won", "lost")}}
_GAME_DEFAULTS: dict[str, dict[str, Any]] = {
    "platformer": {"keys": ("LEFT", "RIGHT", "FIRE", "LEFT+FIRE", "RIGHT+FIRE")},
    "bricks": {"keys": ("LEFT", "RIGHT", "FIRE")},
    "shooter": {"keys": (*KEYS, *(f"{key}+FIRE" for key in KEYS[:4]))},
    "mole": {
        "input": Log.parse("frames: 32\n1 tap FIRE"),  # past the menu, and the first mine's banner
        "keys": (*KEYS[:4], "1"),  # 1 gives up a life
        "watch": ("game.score", "game.lives", "game.level"),
        "reward": "game.score",
        "done": {"game.lives": 0, "game.level": 4},
    },
}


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

    Other options go to the Emulator, which is the attribute `emulator`. An episode starts where
    the `input` log ends, or after one frame if there is no log. Raises InputError if `reward` or
    `done` names a value that the game does not watch.
    """

    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["rgb_array"]}  # type: ignore[misc]

    def __init__(
        self,
        game: GameSource,
        *,
        keys: Sequence[str] = KEYS,
        frame_skip: int = 4,
        reward: Reward | None = None,
        done: Done | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise InputError(f"render_mode must be None or 'rgb_array', not {quoted(render_mode)}")
        if isinstance(keys, str):
            raise InputError(f"keys must be a list, such as [{keys!r}]")
        self._actions = [[], *([key_name(key) for key in str(it).split("+")] for it in keys)]
        self._skip = whole_number(frame_skip, 1, 10_000, "frame_skip")
        self._reward = {reward: 1.0} if isinstance(reward, str) else reward or {}
        self._done, self._game, self._options = done or {}, game, options
        self._boot()
        self.render_mode = render_mode
        self.metadata = self.metadata | {"render_fps": self.emulator.fps / self._skip}  # type: ignore[misc]
        self.action_space = gymnasium.spaces.Discrete(len(self._actions))
        self.observation_space = gymnasium.spaces.Box(0, 255, self.emulator.screen.shape, np.uint8)

    def _boot(self) -> None:
        """Start the game, play the `input` log, and save the state that episodes start from."""
        emulator = self.emulator = Emulator(self._game, **self._options)
        runner = runner_of(emulator)
        runner.step(max(runner.length(), 1) if self._options.get("input") else 1)
        runner.script.clear()
        self._start, self._watched = emulator.save_state(), _plain_copy(emulator.watch())
        for rule in (self._reward, self._done):
            for name in [rule] if isinstance(rule, str) else () if callable(rule) else rule:
                if name not in self._watched:
                    hint = suggest(name, self._watched) if self._watched else "pass watch=[...]"
                    raise InputError(f"the game does not watch {quoted(name)}: {hint}")

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Rgb, dict[str, Any]]:
        """Load the starting state, and return `(observation, info)`. `options` is ignored.

        A `seed` that differs from the game's restarts the game with it, and plays `input` again.
        """
        super().reset(seed=seed)
        if seed is not None and seed % 2**63 != runner_of(self.emulator).device.seed:
            self.emulator.close()
            self._options["seed"] = seed % 2**63
            self._boot()
        self.emulator.load_state(self._start)
        self._watched = _plain_copy(self.emulator.watch())
        return self.emulator.screen, self._info()

    def step(self, action: Any) -> tuple[Rgb, float, bool, bool, dict[str, Any]]:
        """Hold the action's keys for `frame_skip` frames, or until the episode ends.

        Returns `(observation, reward, terminated, truncated, info)`. `truncated` means that the run
        has reached midp's limit on frames. `info` has `frame`, the number of frames completed, and
        `watch`, the watched values. Raises InputError if `action` is not in the action space.
        """
        if not self.action_space.contains(action):
            raise InputError(f"the actions are 0 to {len(self._actions) - 1}, not {action!r}")
        emulator, keys = self.emulator, self._actions[int(action)]
        runner = runner_of(emulator)
        keypad = runner.device.keypad
        for key in keypad.held:
            if key not in keys:
                emulator.release(key)
        for key in keys:
            if key not in keypad.held or key in keypad.tapped:
                emulator.press(key)
        reward, terminated = 0.0, False
        for _ in range(min(self._skip, MAX_FRAMES - emulator.frame)):
            emulator.step()
            before, self._watched = self._watched, _plain_copy(emulator.watch())
            reward += self._earned(before, self._watched)
            if terminated := self._is_over(self._watched) or runner.backend.exited:
                break
        return emulator.screen, reward, terminated, emulator.frame >= MAX_FRAMES, self._info()

    def _earned(self, before: Watched, after: Watched) -> float:
        if callable(self._reward):
            return float(self._reward(before, after))
        # A jar's field has no value until the object that holds it exists.
        known = [name for name in self._reward if None not in (before.get(name), after.get(name))]
        return sum((after[name] - before[name]) * float(self._reward[name]) for name in known)

    def _is_over(self, watched: Watched) -> bool:
        if callable(self._done):
            return bool(self._done(watched))
        if isinstance(self._done, str):
            return bool(watched.get(self._done))
        return any(
            watched.get(name) in (ends if isinstance(ends, list | tuple | set) else [ends])
            for name, ends in self._done.items()
        )

    def _info(self) -> dict[str, Any]:
        return {"frame": self.emulator.frame, "watch": _WatchedValues(self._watched)}

    def render(self) -> Any:
        """The screen if `render_mode` is "rgb_array", and otherwise None."""
        return self.emulator.screen if self.render_mode else None

    def close(self) -> None:
        """Close the emulator."""
        self.emulator.close()


class _WatchedValues(UserDict[str, Any]):
    """The watched values in `info`.

    A vector environment would stack a real dict key by key, and fail if a value's type differed.
    """


def _plain_copy(watched: Watched) -> dict[str, Any]:
    """Copy the values as plain data, so that the game cannot change them afterwards."""
    return {name: jsonable(value) for name, value in watched.items()}


def _defaults(name: str) -> dict[str, Any]:
    return _COMMON_DEFAULTS | _GAME_DEFAULTS.get(name, {}) if name in bundled_games() else {}


def make(game: GameSource, *, max_episode_steps: int | None = None, **options: Any) -> Any:
    """Create a GameEnv through `gymnasium.make`, so with Gymnasium's usual wrappers.

    `options` are GameEnv's. A bundled game has its own defaults for `keys`, `reward` and `done`.
    An episode is truncated after `max_episode_steps` steps, if that is given.
    """
    defaults = {} if isinstance(game, type) else _defaults(game_name(find_game(game)))
    arguments = {"game": game} | defaults | options
    spec = gymnasium.envs.registration.EnvSpec("midp/Game-v0", _ENTRY_POINT, kwargs=arguments)
    return gymnasium.make(spec, max_episode_steps=max_episode_steps)


for _name in bundled_games():
    gymnasium.register(
        f"midp/{_name.title()}-v0", _ENTRY_POINT, kwargs={"game": _name} | _defaults(_name)
    )
