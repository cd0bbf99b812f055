"""A recording that is on disk while it is made, so that killing the process loses little."""

from pathlib import Path
from typing import NamedTuple

from midp.replay.checks import Check
from midp.replay.glyph_lines import GlyphLine
from midp.replay.header import Header
from midp.replay.log import Log
from midp.replay.recording import Recording
from midp.util import interrupts
from midp.util.files import write_atomic, writing

SYNC_SECONDS = 0.25  # how often the file is brought up to date


class _End(NamedTuple):
    """The end of the file's header, or of one of its whole seconds."""

    offset: int
    glyphs: int  # how many glyph lines come before it


class LogWriter:
    """Appends each whole second to the file. The unfinished second after them is rewritten.

    Between any two system calls the file is a log that verifies, so a glyph is written before the
    check of any frame that uses it.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._header: Header | None = None
        self._checks: list[Check] = []  # of the whole seconds in the file
        self._ends: list[_End] = []  # of the header, and of each of those
        self._glyphs: list[GlyphLine] = []  # the recording's, at the last sync

    @interrupts.protected()
    def sync(self, recording: Recording) -> None:
        """Make the file match `recording`, which may have grown, been rewound or been replaced."""
        if recording.header != self._header or not self.path.exists():
            header_text = str(Log(header=recording.header)).encode()
            write_atomic(self.path, header_text)
            self._header, self._checks = recording.header, []
            self._ends = [_End(len(header_text), 0)]
        checks, glyphs = recording.whole_seconds, recording.glyphs
        # A check hashes every event before it, so equal checks have equal histories.
        same = min(len(checks), len(self._checks))
        while same and checks[same - 1] != self._checks[same - 1]:
            same -= 1
        # It does not hash the glyphs, so those are compared.
        pairs = enumerate(zip(glyphs, self._glyphs, strict=False))
        same_glyphs = next((at for at, (new, old) in pairs if new != old), len(glyphs))
        while self._ends[same].glyphs > same_glyphs:
            same -= 1
        self._glyphs = glyphs
        del self._checks[same:], self._ends[same + 1 :]
        start, written = self._ends[-1]
        text = bytearray("".join(f"{line}\n" for line in glyphs[written:]).encode())
        events = recording.events_from(checks[same - 1].end if same else 0)[::-1]
        for check in recording.checks_from(same):
            while events and events[-1].frame < check.end:
                text += f"{events.pop()}\n".encode()
            text += f"{check}\n".encode()
            if len(self._checks) < len(checks):
                self._checks.append(check)
                self._ends.append(_End(start + len(text), len(glyphs)))
        try:
            with writing(self.path), open(self.path, "r+b") as file:
                file.truncate(file.seek(start))
                file.write(text)
        except OSError:
            del self._checks[same:], self._ends[same + 1 :]  # the new part may be missing
            raise
