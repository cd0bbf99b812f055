"""Things worth telling the user that are not errors. The command line shows them on stderr."""

import functools
import logging

logger = logging.getLogger("midp")


def notice(message: str) -> None:
    """Something about the user's own data, shown to library users too."""
    logger.warning("%s", message)


@functools.cache
def once(message: str) -> None:
    """Why we are slow just now."""
    logger.info("%s", message)
