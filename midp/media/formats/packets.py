"""Compressed sound as the packets that a decoder takes, and how to find them in a bare stream."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

MAX_PACKETS = 50_000
"""No more of a file's packets are read. That is over a quarter of an hour."""
_MAX_SEARCHES = 200  # for a frame's header, after damage
_ID3V2 = re.compile(rb"ID3[^\xff]{2}(.)([\x00-\x7f]{4})", re.DOTALL)
_ID3V2_HAS_FOOTER, _MAX_TAGS = 0x10, 20

Packet = tuple[bytes, int]
"""Its bytes, and how many samples it stands for in each channel."""


class Stream(NamedTuple):
    codec: str  # FFmpeg's name for the decoder
    rate: int  # in Hz. It is the unit of all the lengths, even if the decoder finds another.
    channels: int
    packets: Iterator[Packet]
    delay: int = 0  # the samples that the encoder put before the sound
    config: bytes = b""  # what the decoder needs besides the packets
    block_bytes: int = 0  # for codecs whose packets all have one size


class FrameHeader(NamedTuple):
    size: int  # of the whole frame, in bytes
    samples: int
    rate: int
    channels: int
    kbits: int = 0  # a second, if the header says


class Framing(NamedTuple):
    """A format that is just a series of frames, each with a header that can be searched for."""

    header: re.Pattern[bytes]  # matches every valid header, and nothing else
    parse: Callable[[bytes], FrameHeader]  # of the bytes that matched

    def frames(self, data: bytes) -> Iterator[tuple[int, FrameHeader]]:
        """Each frame's offset and header. Tags, junk and frames of another rate are passed over."""
        at, rate, count = skip_tags(data), 0, 0
        for _ in range(_MAX_SEARCHES):
            if not (match := self.header.search(data, at)):
                return
            at, header = match.start(), self.parse(match[0])
            if rate not in (0, header.rate) or not self.is_frame(data, at):
                at += 1
                continue
            rate = header.rate
            while match and (header := self.parse(match[0])).rate == rate:
                if count == MAX_PACKETS:
                    return
                yield at, header
                at, count = at + header.size, count + 1
                match = self.header.match(data, at)
            at = skip_tags(data, at)

    def is_frame(self, data: bytes, at: int) -> bool:
        """Whether a frame starts here. Its header could be chance, so two more must follow it."""
        rates = set()
        for _ in range(3):
            if not (match := self.header.match(data, at)):
                return False
            header = self.parse(match[0])
            rates.add(header.rate)
            at += header.size
            if at == len(data) or data.startswith(b"TAG", at):
                break
        return len(rates) == 1


def skip_tags(data: bytes, at: int = 0) -> int:
    """The offset that follows any ID3v2 tags at this one."""
    for _ in range(_MAX_TAGS):
        if not (tag := _ID3V2.match(data, at)):
            break
        size = sum(byte << 7 * place for place, byte in enumerate(reversed(tag[2])))
        at = tag.end() + size + (10 if tag[1][0] & _ID3V2_HAS_FOOTER else 0)
    return at
