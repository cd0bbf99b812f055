"""An input log."""

import heapq
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from midp.errors import InputError
from midp.phone import Event
from midp.replay.checks import Check
from midp.replay.glyph_lines import GlyphLine
from midp.replay.header import Header
from midp.replay.reader import LogReader
from midp.util.files import StrPath, decode_text, read_text, write_atomic

MAX_BYTES = 64 << 20


class Log:
    """An input log: events, the settings for playing them, and if it is a recording, check lines.

    `str(log)` is its text, in the format that docs/logs.md describes.
    """

    def __init__(
        self,
        events: Iterable[Event] = (),
        header: Header | None = None,
        checks: Iterable[Check] = (),
        glyphs: Iterable[GlyphLine] = (),
    ) -> None:
        self.events = sorted(events, key=lambda event: event.frame)
        """In order of frame. Each has a `frame`, an `action`, and a `key` or `x` and `y`."""
        self.header = header or Header()
        """The settings, such as `header.seed`. One that the log leaves out is None or empty."""
        self.checks = sorted(checks)
        self.glyphs = list(glyphs)
        self.name = "the log"
        self.folder = Path()  # where the files that it names are looked for
        self._check_fault: str | None = None
        self._torn = False
        self._lines: dict[str, int] = {}

    @classmethod
    def parse(cls, text: str, name: str = "log") -> "Log":
        """Read a log from text. A bad line raises InputError, which gives `name` and the line."""
        reader = LogReader(decode_text(text.encode(errors="replace")), name)
        log = cls(
            reader.events, Header(**reader.settings), reader.checks, reader.glyphs.lines.values()
        )
        log.name, log._check_fault, log._torn = name, reader.check_error, reader.torn
        log._lines = reader.lines
        return log

    @classmethod
    def load(cls, path: "StrPath | Log") -> "Log":
        """Read a log from a file. A Log is returned as it is."""
        if isinstance(path, Log):
            return path
        log = cls.parse(read_text(path, MAX_BYTES), os.fspath(path))
        log.folder = Path(path).parent
        return log

    def __str__(self) -> str:
        lines = [*self.header.lines(), "", *self.glyphs, *self._body()]
        return "".join(f"{line}\n" for line in lines)

    def __repr__(self) -> str:
        counts = {"frame": self.header.frames, "event": len(self.events), "check": len(self.checks)}
        parts = [f"{n:,} {noun}{'s' * (n != 1)}" for noun, n in counts.items() if n is not None]
        return f"<Log: {', '.join(filter(None, [*parts, self.header.summary()]))}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Log) and str(self) == str(other)

    def _body(self) -> Iterator[Event | Check]:
        """The events and the checks. Each check comes after the events that it covers."""
        lines: tuple[list[Check], list[Event]] = self.checks, self.events
        return heapq.merge(*lines, key=lambda it: it.end if isinstance(it, Check) else it.frame)

    def save(self, path: StrPath) -> None:
        """Write the log to a file, in one step: if this fails, an older file is left whole."""
        data = str(self).encode()
        if len(data) > MAX_BYTES:
            raise InputError(f"{os.fspath(path)} would be over the limit of {MAX_BYTES:,} bytes")
        write_atomic(path, data)
