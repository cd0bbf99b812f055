"""The log of a run, as it grows."""

import bisect
import copy
import dataclasses
from collections.abc import Sequence

import xxhash

from midp.phone import Event
from midp.replay.checks import HASH_BYTES, Check, first_seal, next_seal
from midp.replay.header import Header
from midp.replay.log import Log


class Recording:
    def __init__(self, header: Header) -> None:
        self.header = header
        self.frames = 0
        self.digest = bytes(8)  # of every frame's picture and state so far
        self._events: list[Event] = []
        self._checks: list[Check] = []  # a second each
        self._seal = first_seal(header)
        self._pictures = self._states = b""  # since the last of those
        self._length = 0, 0  # of the two lists, which a frozen recording shares with a longer one

    def add(self, events: list[Event], picture: bytes, state: bytes) -> None:
        """One frame: its events, and the hashes of what came of them."""
        for event in events:
            self._seal = next_seal(self._seal, event)
        self._events += events
        self._pictures += picture[:HASH_BYTES]
        self._states += state[:HASH_BYTES]
        self.digest = xxhash.xxh3_64_digest(self.digest + picture + state)
        self.frames += 1
        if self.frames % (self.header.fps or 1) == 0:
            self._checks.append(self._open_check())
            self._pictures = self._states = b""

    def _open_check(self) -> Check:
        first = self.frames - len(self._pictures) // HASH_BYTES
        return Check(first, self._seal, self._pictures, self._states)

    @property
    def whole_seconds(self) -> Sequence[Check]:
        return self._checks

    def checks_from(self, second: int) -> list[Check]:
        """The last may be of part of a second."""
        return self._checks[second:] + ([self._open_check()] if self._pictures else [])

    def events_from(self, frame: int) -> list[Event]:
        return self._events[bisect.bisect_left(self._events, frame, key=lambda it: it.frame) :]

    def hashes_of(self, frame: int) -> tuple[bytes, bytes]:
        """Of a completed frame's picture and state, as its check has them."""
        second = frame // (self.header.fps or 1)
        check = self._checks[second] if second < len(self._checks) else self._open_check()
        return check.of(frame)

    def frozen(self) -> "Recording":
        """This recording as it is now, at a cost that does not grow with its length."""
        frozen = copy.copy(self)
        frozen._length = len(self._events), len(self._checks)
        return frozen

    def thawed(self) -> "Recording":
        """A recording that goes on from a frozen one."""
        thawed = copy.copy(self)
        thawed._events = self._events[: self._length[0]]
        thawed._checks = self._checks[: self._length[1]]
        return thawed

    def log(self, pending: list[Event], crashed: bool) -> Log:
        """`pending` are the events of the frame that has not been completed."""
        crash = self.frames if crashed else None
        header = dataclasses.replace(self.header, frames=self.frames, crash=crash)
        return Log(self._events + pending, header, self.checks_from(0))
