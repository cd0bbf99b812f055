"""An input log."""

import heapq
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from midp.errors import InputError
from midp.phone import Event
from midp.replay.checks import Check, first_events_hash, next_events_hash
from midp.replay.header import MAX_FRAMES, Header
from midp.replay.reader import Reader
from midp.util.files import StrPath, decode_text, read_text, write_atomic
from midp.util.notices import notice

MAX_BYTES = 64 << 20


class Log:
    """Events in order of frame, the settings for playing them, and a recording's check lines.

    `Log.load(path)` and `Log.parse(text)` read one; `save(path)` and `str` write it.
    """

    def __init__(
        self,
        events: Iterable[Event] = (),
        header: Header | None = None,
        checks: Iterable[Check] = (),
    ) -> None:
        self.events = sorted(events, key=lambda event: event.frame)
        self.header = header or Header()
        self.checks = sorted(checks)
        self.name = "the log"
        self.folder = Path()  # where the files that it names are looked for
        self._check_fault: str | None = None
        self._torn = False
        self._lines: dict[str, int] = {}

    @classmethod
    def parse(cls, text: str, name: str = "log") -> "Log":
        reader = Reader(decode_text(text.encode(errors="replace")), name)
        log = cls(reader.events, Header(**reader.settings), reader.checks)
        log.name, log._check_fault, log._torn = name, reader.check_fault, reader.torn
        log._lines = reader.lines
        return log

    @classmethod
    def load(cls, path: "StrPath | Log") -> "Log":
        if isinstance(path, Log):
            return path
        log = cls.parse(read_text(path, MAX_BYTES), os.fspath(path))
        log.folder = Path(path).parent
        return log

    def __str__(self) -> str:
        return "".join(f"{line}\n" for line in [*self.header.lines(), "", *self._body()])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Log) and str(self) == str(other)

    def _body(self) -> Iterator[Event | Check]:
        """Each check comes after the events that it covers."""
        lines: tuple[list[Check], list[Event]] = self.checks, self.events
        return heapq.merge(*lines, key=lambda it: it.end if isinstance(it, Check) else it.frame)

    def save(self, path: StrPath) -> None:
        data = str(self).encode()
        if len(data) > MAX_BYTES:
            raise InputError(f"{os.fspath(path)} would be over the limit of {MAX_BYTES:,} bytes")
        write_atomic(path, data)

    def _where(self, setting: str) -> str:
        return f"{self.name}:{self._lines[setting]}" if setting in self._lines else self.name

    def _checked(self) -> int:
        return self.checks[-1].end if self.checks else 0

    def _length(self, fps: int) -> int:
        """How many frames to play, when nobody says otherwise."""
        frames, last = self.header.frames, self.events[-1].frame if self.events else -1
        if frames is not None:
            if last > frames:
                notice(f"{self._where('frames')}: the run ends before the event of frame {last}")
            return frames + (self.header.crash == frames)
        if last < self._checked() and self.checks:  # a recording that was never closed
            return min(self._checked(), MAX_FRAMES)
        return min(max(last, 0) + fps, MAX_FRAMES)

    def _require_checks(self) -> None:
        """Refuse a log that cannot be verified from its first frame on."""
        if self._check_fault:
            raise InputError(self._check_fault)
        if not self.checks and not (self.header.version and not self.header.frames):
            raise InputError(
                f"{self.name} has no check lines, so there is nothing to verify: "
                "play it with midp run GAME --input LOG, and add --record NEW to get them"
            )
        frame = 0
        for check in self.checks:
            if check.first != frame:
                lost = "has no check" if check.first > frame else "is checked twice"
                raise InputError(f"{self.name}: frame {min(frame, check.first)} {lost}")
            frame = check.end

    def _first_edit(self, played: Header) -> Check | None:
        """The first check that the events, or the settings as `played`, no longer agree with."""
        events_hash = first_events_hash(played)
        for line in self._body():
            if not isinstance(line, Check):
                events_hash = next_events_hash(events_hash, line)
            elif line.events_hash != events_hash:
                return line
        return None
