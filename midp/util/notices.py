"""Things worth telling the user that are not errors. The command line shows them on stderr."""

import functools
import logging

logger = logging.getLogger("midp")


def notice(message: str) -> None:
    """Warn about the user's own data. Programs that use midp as a library see this too."""
    logger.warning("%s", message)


@functools.cache
def once(message: str) -> None:
    """Explain a delay, once per process. Only the command line shows this."""
    logger.info("%s", message)
