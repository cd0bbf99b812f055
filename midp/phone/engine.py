"""Engine revisions: fixes that change a run's results, and so are off for older recordings.

A recording says which revision made it, and is played by that revision's rules. To add a fix that
could shift an ordinary game, raise `ENGINE`, list the fix here, and make it depend on `Device.has`.
"""

from enum import Enum

ENGINE = 2


class Fix(Enum):
    """Each value is the first revision that has the fix, and a description of it."""

    INITIALISER_ROOTS = (
        2,
        "what a method holds stays reachable while it triggers a class initialiser",
    )
    HOST_LIMITS = 2, "a jar cannot take far more of the host's memory or time than of the phone's"
    CSV_ENDS_AT_NUMBERS = 2, "a CSV map leaves out all its blank last rows and columns"
    TILED_DETAILS = 2, "tile objects follow their tile set, and no layer's attribute is ignored"
    SOUND_DURATIONS = 2, "a sound that was mis-measured, or taken for a second, has its real length"
    NOKIA_SOUND = 2, "Nokia's Sound has one voice, and follows its javadoc in `init` and `resume`"
    MORE_CLASSES = 2, "the library has more optional APIs, and a jar's own copy of one wins"
    PHONE_IDENTITY = 2, "the platform has a firmware version, and keys have their printed names"
    NOKIA_DRAWING = 2, "Nokia's alpha, strokes and native pixel format follow its javadoc"
    NOKIA_GESTURES = 2, "Nokia's gestures have the numbers and the checks of its javadoc"
    MEMORY_CARD = 2, "the phone has a memory card, and `file:` and `resource:` addresses open"
    INITIALISER_WAITS = 2, "a thread waits for a class that another thread is initialising"
    PACKAGE_ACCESS = 2, "a package-private method is overridden only from its own package"
    THREAD_PRIORITY = 2, "threads inherit and follow their priorities"
    CLDC_DETAILS = 2, "Vector, Calendar, wrapping streams and other classes follow CLDC's javadoc"
    MIDP_DETAILS = 2, "`serviceRepaints`, record enumerations and other calls follow MIDP's javadoc"

    def __init__(self, revision: int, description: str) -> None:
        self.revision, self.description = revision, description


def engine_for(recorded: int | None) -> int:
    """The revision to run a log by: its own if we know it, and otherwise the newest."""
    return recorded if recorded and recorded <= ENGINE else ENGINE
