"""Things worth telling the user that are not errors. The command line shows them on stderr."""

import functools
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager

logger = logging.getLogger("midp")


def notice(message: str) -> None:
    """Warn about the user's own data. Programs that use midp as a library see this too."""
    logger.warning("%s", message)


def inform(message: str) -> None:
    """Say what midp has decided for the user. Only the command line shows this."""
    logger.info("%s", message)


@functools.cache
def once(message: str) -> None:
    """Explain a delay, once per process. Only the command line shows this."""
    inform(message)


@contextmanager
def without_stderr() -> Iterator[None]:
    """Discard what C libraries write there during the block."""
    saved = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
