"""What Gymnasium has put around an environment.

Gymnasium tells an environment nothing of its wrappers or of the vector environment that holds it,
and users can add either themselves. So they are looked for on the call stack.
"""

import sys
from collections.abc import Iterator
from types import FrameType

from gymnasium.wrappers import TimeLimit


def _frames() -> Iterator[FrameType]:
    """The call stack, the innermost frame first."""
    frame: FrameType | None = sys._getframe(1)
    while frame:
        yield frame
        frame = frame.f_back


def is_in_vector_env() -> bool:
    """Whether the caller is a vector environment, or the worker process of one."""
    modules = (frame.f_globals.get("__name__") or "" for frame in _frames())
    return any(module.startswith("gymnasium.vector.") for module in modules)


def time_limits_resetting(env: object) -> list[TimeLimit]:
    """The TimeLimit wrappers through which `env` is being reset, the innermost first."""
    code = TimeLimit.reset.__code__
    limits = (frame.f_locals["self"] for frame in _frames() if frame.f_code is code)
    return [limit for limit in limits if limit.unwrapped is env]
