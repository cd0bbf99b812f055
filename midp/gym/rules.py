"""An environment's reward and the end of its episodes, both worked out from watched values."""

from collections.abc import Callable, Mapping
from typing import Any

from midp.errors import InputError, quoted, suggest
from midp.gym.arguments import picklable

Watched = Mapping[str, Any]
Reward = str | Mapping[str, float] | Callable[[Watched, Watched], float]
Done = str | Mapping[str, Any] | Callable[[Watched], object]


class Rules:
    """The `reward` and `done` options of a GameEnv."""

    def __init__(self, reward: Reward | None, done: Done | None) -> None:
        self._reward = {reward: 1.0} if isinstance(reward, str) else reward or {}
        self._done = done or {}

    def __getstate__(self) -> dict[str, Any]:
        return picklable(vars(self))

    def check_names(self, watched: Watched) -> None:
        """Raise InputError if a rule names a value that is not watched."""
        for rule in (self._reward, self._done):
            for name in [rule] if isinstance(rule, str) else () if callable(rule) else rule:
                if name not in watched:
                    hint = suggest(name, watched) if watched else "pass watch=[...]"
                    raise InputError(f"the game does not watch {quoted(name)}: {hint}")

    def reward(self, before: Watched, after: Watched) -> float:
        """The reward for one frame."""
        if callable(self._reward):
            return float(self._reward(before, after))
        # A jar's field has no value until the object that holds it exists.
        known = [name for name in self._reward if None not in (before.get(name), after.get(name))]
        return sum((after[name] - before[name]) * float(self._reward[name]) for name in known)

    def is_over(self, watched: Watched) -> bool:
        if callable(self._done):
            return bool(self._done(watched))
        if isinstance(self._done, str):
            return bool(watched.get(self._done))
        return any(
            watched.get(name) in (ends if isinstance(ends, list | tuple | set) else [ends])
            for name, ends in self._done.items()
        )
