"""A batch's options, the job that is sent to a worker for each item, and the job's result."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import midp
from midp.replay import ENGINE

Row = dict[str, Any]  # a line of results.jsonl, or part of one

STATUSES = ("ok", "desync", "crashed", "refused", "timeout", "memory", "died")
BUILD = f"midp {midp.__version__} (engine {ENGINE})"


@dataclass(frozen=True)
class Limits:
    """The most time and resident memory that each item may use."""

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
    card: Path | None = None


@dataclass(frozen=True)
class Files:
    """A game or a font, and where a worker finds it.

    `entry` is the name of the main file, which is either in `folder` on this machine or among
    `contents`. With neither, it is a bundled game's name, or the font "auto". A font's `repr` is
    hashed into each row's key, so renaming this class or a field stops earlier results from being
    resumed.
    """

    entry: str
    folder: Path | None = None
    contents: dict[str, bytes] = field(default_factory=dict)


@dataclass(frozen=True)
class Job:
    """One item's work: verify `log` if there is one, and otherwise run `game`."""

    name: str
    game: Files | None
    log: bytes | None
    settings: dict[str, Any]  # arguments for the Runner, with "frames" added and "input" as text
    watch: tuple[str, ...]
    font: Files | None
    limits: Limits
    build: str = BUILD
    """The version of midp that made the job. A worker with another version refuses it."""

    @property
    def python_game(self) -> Files | None:
        """The game, if it is the user's Python code, which can alter the process that runs it."""
        return self.game if self.game and self.game.entry.lower().endswith(".py") else None


class JobResult(NamedTuple):
    """A job's row, its screenshot as a PNG, and the files that a Python game read in its folder."""

    row: Row
    screenshot: bytes = b""
    files_read: Sequence[str] = ()


def failure(status: str, reason: object) -> JobResult:
    return JobResult({"status": status, "reason": str(reason)})


def describe_uncaught(error: Row) -> str:
    """One line of text for one of a jar's uncaught exceptions."""
    message = f": {error['message'][:300]}" if error["message"] else ""
    return f"in frame {error['frame']}, {error['exception']}{message}"


def is_ignored_file(name: str) -> bool:
    """Whether a file or folder is hidden, or is one that tools and desktops leave behind."""
    return name.startswith(".") or name in ("__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini")
