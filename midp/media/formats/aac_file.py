"""AAC as a bare series of ADTS frames."""

import re

from midp.media.formats.packets import FrameHeader, Framing, Stream, skip_tags

SAMPLES_PER_BLOCK = 1024
_RATES = (96000, 88200, 64000, 48000, 44100, 32000, 24000, 22050, 16000, 12000, 11025, 8000, 7350)
_HEADER_BYTES = 7


def _parse(header: bytes) -> FrameHeader:
    bits = int.from_bytes(header)
    size, blocks = max(bits >> 13 & 0x1FFF, _HEADER_BYTES), (bits & 3) + 1
    return FrameHeader(size, blocks * SAMPLES_PER_BLOCK, _RATES[bits >> 34 & 15], bits >> 30 & 7)


# Twelve ones, a layer of 0, and the index of a rate that exists.
_HEADER = rb"\xff[\xf0\xf1\xf8\xf9][\x00-\x33\x40-\x73\x80-\xb3\xc0-\xf3].{4}"
_FRAMING = Framing(re.compile(_HEADER, re.DOTALL), _parse)


def is_aac(data: bytes) -> bool:
    return _FRAMING.is_frame(data, skip_tags(data))


def stream(data: bytes) -> Stream:
    """The packets of a file for which `is_aac` is true."""
    _, first = next(_FRAMING.frames(data))
    packets = ((data[at : at + it.size], it.samples) for at, it in _FRAMING.frames(data))
    return Stream("aac", first.rate, first.channels, packets)


def duration_us(data: bytes) -> int:
    headers = [header for _, header in _FRAMING.frames(data)]
    return sum(header.samples for header in headers) * 1_000_000 // headers[0].rate
