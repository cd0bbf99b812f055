"""Warnings about problems that the player goes on from."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from midp.emulator import crash_frame
from midp.errors import InputError
from midp.util.notices import notice


class Warner:
    """Shows each warning in the window through `show`, and prints it the first time."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self._show = show
        self.printed: set[str] = set()

    def warn(self, warning: str, detail: str = "") -> None:
        """`detail` is only printed."""
        self._show(warning)
        if warning not in self.printed:
            self.printed.add(warning)
            notice(warning + detail)

    @contextmanager
    def on_error(self, prefix: str) -> Iterator[None]:
        """Keep playing after an error such as a full disk or a game that cannot be saved."""
        try:
            yield
        except (InputError, OSError) as error:
            if crash_frame(error) is not None:
                raise
            reason = getattr(error, "strerror", None) or error
            file = getattr(error, "filename", None)
            self.warn(f"{prefix}: {reason}", f" ({file})" if file else "")
