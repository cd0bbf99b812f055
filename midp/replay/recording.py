"""The log of a run, as it grows."""

import bisect
import copy
import dataclasses
from collections.abc import Sequence
from typing import NamedTuple

import xxhash

from midp.phone import Event
from midp.replay.checks import HASH_BYTES, Check, first_events_hash, next_events_hash
from midp.replay.glyph_lines import GlyphLine
from midp.replay.header import Header
from midp.replay.log import Log


class _End(NamedTuple):
    """Where a recording ends. Snapshots share its lists, so those may hold more than this."""

    events_hash: str  # the hash of the settings and the events
    frames: int = 0
    digest: bytes = bytes(8)
    events: int = 0
    checks: int = 0
    pictures: bytes = b""  # since the last whole second
    states: bytes = b""


class Recording:
    """The events of the frames so far, and the hashes that become check lines."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self._events: list[Event] = []
        self._checks: list[Check] = []  # one for each whole second
        self._glyphs: list[GlyphLine] = []
        self._glyph_count = 0  # snapshots share the list, so it may hold more than this
        self._end = _End(first_events_hash(header))

    @property
    def frames(self) -> int:
        return self._end.frames

    @property
    def digest(self) -> bytes:
        """A hash of every frame's picture and watched values so far."""
        return self._end.digest

    def add(self, events: list[Event], picture: bytes, state: bytes) -> None:
        """Add a frame: its events, and the hashes of its picture and its watched values.

        Only the last assignment takes effect, so an interrupt cannot leave half a frame.
        """
        events_hash, frames, digest, _, _, pictures, states = self._end
        for event in events:
            events_hash = next_events_hash(events_hash, event)
        self._events += events
        frames += 1
        digest = xxhash.xxh3_64_digest(digest + picture + state)
        pictures += picture[:HASH_BYTES]
        states += state[:HASH_BYTES]
        if frames % (self.header.fps or 1) == 0:
            self._checks.append(_check(frames, events_hash, pictures, states))
            pictures = states = b""
        lengths = len(self._events), len(self._checks)
        self._end = _End(events_hash, frames, digest, *lengths, pictures, states)

    def add_glyph(self, line: GlyphLine) -> None:
        """Add a glyph as soon as it is used, so that the log has it even if the frame crashes."""
        self._glyphs.append(line)
        self._glyph_count = len(self._glyphs)

    @property
    def glyphs(self) -> list[GlyphLine]:
        """In the order of their first use."""
        return self._glyphs[: self._glyph_count]

    def _partial_check(self) -> Check:
        end = self._end
        return _check(end.frames, end.events_hash, end.pictures, end.states)

    @property
    def whole_seconds(self) -> Sequence[Check]:
        return self._checks[: self._end.checks]

    def checks_from(self, second: int) -> list[Check]:
        """The checks from that second on. The last may cover only part of a second."""
        whole = self._checks[second : self._end.checks]
        return [*whole, self._partial_check()] if self._end.pictures else whole

    def events_from(self, frame: int) -> list[Event]:
        first = bisect.bisect_left(self._events, frame, key=lambda it: it.frame)
        return self._events[first : self._end.events]

    def hashes_of(self, frame: int) -> tuple[bytes, bytes]:
        """A completed frame's two hashes, shortened as in its check line."""
        second = frame // (self.header.fps or 1)
        check = self._checks[second] if second < self._end.checks else self._partial_check()
        return check.of(frame)

    def snapshot(self) -> "Recording":
        """This recording as it is now, at a cost that does not grow with its length."""
        return copy.copy(self)

    def resume(self) -> "Recording":
        """A recording that goes on from a snapshot, which stays as it is."""
        resumed = copy.copy(self)
        resumed._events = self._events[: self._end.events]
        resumed._checks = self._checks[: self._end.checks]
        resumed._glyphs = self.glyphs
        return resumed

    def log(self, pending: list[Event], crashed: bool) -> Log:
        """`pending` are the events of the frame that has not been completed."""
        crash = self.frames if crashed else None
        header = dataclasses.replace(self.header, frames=self.frames, crash=crash)
        unrecorded = [event for event in pending if event.frame >= self.frames]
        return Log(self.events_from(0) + unrecorded, header, self.checks_from(0), self.glyphs)


def _check(end: int, events_hash: str, pictures: bytes, states: bytes) -> Check:
    return Check(end - len(pictures) // HASH_BYTES, events_hash, pictures, states)
