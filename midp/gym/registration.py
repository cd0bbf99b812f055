"""The bundled games' default options, and making environments through Gymnasium's registry."""

from typing import Any

import gymnasium
from gymnasium.envs.registration import EnvSpec

from midp.catalog import bundled_games, find_game, game_name
from midp.emulator import GameSource
from midp.gym.env import KEYS

_ENTRY_POINT = "midp.gym:GameEnv"
_COMMON_DEFAULTS: dict[str, Any] = {"reward": "score", "done": {"state": ("won", "lost")}}
_GAME_DEFAULTS: dict[str, dict[str, Any]] = {
    "platformer": {"keys": ("LEFT", "RIGHT", "FIRE", "LEFT+FIRE", "RIGHT+FIRE")},
    "bricks": {"keys": ("LEFT", "RIGHT", "FIRE")},
    "shooter": {"keys": (*KEYS, *(f"{key}+FIRE" for key in KEYS[:4]))},
    "mole": {
        "input": "frames: 32\n1 tap FIRE\n",  # past the menu, and the first mine's banner
        "keys": (*KEYS[:4], "1"),  # 1 gives up a life
        "watch": ("game.score", "game.lives", "game.level"),
        "reward": "game.score",
        "done": {"game.lives": 0, "game.level": 4},
    },
}


def _defaults(name: str) -> dict[str, Any]:
    return _COMMON_DEFAULTS | _GAME_DEFAULTS.get(name, {}) if name in bundled_games() else {}


def make(game: GameSource, *, max_episode_steps: int | None = None, **options: Any) -> Any:
    """Create a GameEnv through `gymnasium.make`, so with Gymnasium's usual wrappers.

    `options` are GameEnv's. A bundled game has its own defaults for `keys`, `reward` and `done`.
    An episode is truncated after `max_episode_steps` steps, if that is given.
    """
    defaults = {} if isinstance(game, type) else _defaults(game_name(find_game(game)))
    spec = EnvSpec("midp/Game-v0", _ENTRY_POINT, kwargs={"game": game} | defaults | options)
    return gymnasium.make(spec, max_episode_steps=max_episode_steps)


def register_bundled_games() -> None:
    for name in bundled_games():
        arguments = {"game": name} | _defaults(name)
        gymnasium.register(f"midp/{name.title()}-v0", _ENTRY_POINT, kwargs=arguments)
