"""Check lines: a recording's hashes of each frame, and of the events up to it."""

import re
from dataclasses import replace
from typing import NamedTuple

import xxhash

from midp.errors import InputError
from midp.phone import Event
from midp.replay.header import Header

HASH_BYTES = 3  # a wrong frame passes once in 16 million times, and then the next one fails

_LINE = re.compile(
    r"check frames=([0-9]{1,9})-([0-9]{1,9}) events=([0-9a-f]{8}) "
    r"pictures=((?:[0-9a-f]{6})+) states=((?:[0-9a-f]{6})+)"
)


class Check(NamedTuple):
    """One line, which covers up to a second: the frames from `first` to just before `end`."""

    first: int
    events_hash: str  # the hash of the settings, and of every event before `end`
    pictures: bytes  # HASH_BYTES for each frame
    states: bytes

    @property
    def end(self) -> int:
        return self.first + len(self.pictures) // HASH_BYTES

    def of(self, frame: int) -> tuple[bytes, bytes]:
        """The hashes of a frame's picture and watched values."""
        at = (frame - self.first) * HASH_BYTES
        return self.pictures[at : at + HASH_BYTES], self.states[at : at + HASH_BYTES]

    def __str__(self) -> str:
        return (
            f"check frames={self.first}-{self.end - 1} events={self.events_hash} "
            f"pictures={self.pictures.hex()} states={self.states.hex()}"
        )


def read_check(words: list[str]) -> Check:
    if match := _LINE.fullmatch(" ".join(words).lower()):
        check = Check(int(match[1]), match[3], bytes.fromhex(match[4]), bytes.fromhex(match[5]))
        if check.end == int(match[2]) + 1 and len(check.pictures) == len(check.states):
            return check
    raise InputError("this check line is damaged")


def first_events_hash(header: Header) -> str:
    header = replace(header, numbers=header.numbers or "q16.16")  # A jar's may be left out.
    lines = header.lines(only=("profile", "numbers", "seed", "fps", "midlet", "watch"))
    return xxhash.xxh32_hexdigest("\n".join(lines).encode() + header.saves + header.card)


def next_events_hash(events_hash: str, event: Event) -> str:
    return xxhash.xxh32_hexdigest(f"{events_hash} {event}".encode())
