"""What goes to a worker, and what comes back."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

Row = dict[str, Any]  # a line of results.jsonl

STATUSES = ("ok", "desync", "crashed", "refused", "timeout", "memory", "died")


@dataclass(frozen=True)
class Limits:
    """For each item."""

    seconds: float = 120
    megabytes: int = 2048


@dataclass(frozen=True)
class Options:
    """As for `midp run`. A log has settings of its own, so only `watch` and `font` apply to it."""

    frames: int | None = None
    input: Path | None = None
    demo: bool = False
    phone: str | None = None
    screen: str | None = None
    numbers: str | None = None
    seed: int | None = None
    font: Path | None = None
    watch: tuple[str, ...] = ()


@dataclass(frozen=True)
class Files:
    """A game: a bundled one's name, or a file in a folder that is either here or carried along."""

    entry: str
    folder: Path | None = None
    contents: dict[str, bytes] = field(default_factory=dict)


@dataclass(frozen=True)
class Job:
    """Verify `log` if there is one, and otherwise run `game`."""

    name: str
    game: Files | None
    log: bytes | None
    settings: dict[str, Any]  # for the Emulator, with "frames" and "demo"
    watch: tuple[str, ...]
    font: Files | None
    limits: Limits
    build: str  # of the midp that sent it

    @property
    def own_code(self) -> Files | None:
        """The user's Python game, which could leave anything behind in the process that runs it."""
        return self.game if self.game and self.game.entry.lower().endswith(".py") else None


class Answer(NamedTuple):
    row: Row
    picture: bytes = b""  # a PNG
    reads: tuple[str, ...] = ()  # the files that a Python game opened in its folder


def failure(status: str, reason: object) -> Answer:
    return Answer({"status": status, "reason": str(reason)})


def describe(error: Row) -> str:
    """One of a jar's uncaught exceptions."""
    message = f": {error['message'][:300]}" if error["message"] else ""
    return f"in frame {error['frame']}, {error['exception']}{message}"
