"""Methods that are too hot to carry a hook are given one only while a comparison runs."""

import functools
import threading
from collections.abc import Callable
from typing import Any


class Hook:
    """Inside `with hook:`, `wrapper(original, *arguments)` stands in for a class's method.

    The whole process sees it, so a wrapper must change nothing for a run that is not listened
    to. Comparisons may nest or overlap: the last to end puts the method back.
    """

    def __init__(self, owner: type, name: str, wrapper: Callable[..., Any]) -> None:
        self._owner, self._name, self._wrapper = owner, name, wrapper
        self._lock, self._users = threading.Lock(), 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                original, wrapper = getattr(self._owner, self._name), self._wrapper

                @functools.wraps(original)
                def method(*arguments: Any, **named: Any) -> Any:
                    return wrapper(original, *arguments, **named)

                self._original = original
                setattr(self._owner, self._name, method)
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                setattr(self._owner, self._name, self._original)
