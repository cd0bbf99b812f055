"""AMR speech, narrow-band and wide-band, in the storage format of RFC 4867."""

from collections.abc import Iterator
from typing import NamedTuple

from midp.media.formats.packets import Packet, Stream

_FRAMES_PER_SECOND = 50
_MAX_FRAMES = 500_000


class Band(NamedTuple):
    magic: bytes
    codec: str
    rate: int
    frame_bytes: tuple[int, ...]  # by the mode in a frame's first byte

    def packets(self, data: bytes, at: int = 0) -> Iterator[Packet]:
        while at < len(data):
            start, at = at, at + self.frame_bytes[data[at] >> 3 & 15]
            yield data[start:at], self.rate // _FRAMES_PER_SECOND

    def stream(self, data: bytes) -> Stream:
        return Stream(self.codec, self.rate, 1, self.packets(data, len(self.magic)))

    def duration_us(self, data: bytes) -> int:
        at, frames, sizes = len(self.magic), 0, self.frame_bytes
        while at < len(data) and frames < _MAX_FRAMES:
            at, frames = at + sizes[data[at] >> 3 & 15], frames + 1
        return frames * 1_000_000 // _FRAMES_PER_SECOND


NARROW = Band(b"#!AMR\n", "amrnb", 8000, (13, 14, 16, 18, 20, 21, 27, 32, 6) + (1,) * 7)
WIDE = Band(b"#!AMR-WB\n", "amrwb", 16000, (18, 24, 33, 37, 41, 47, 51, 59, 61, 6) + (1,) * 6)
