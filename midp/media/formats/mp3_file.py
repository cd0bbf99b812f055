"""MPEG audio: versions 1, 2 and 2.5, and layer II as well as III."""

import re
from functools import cache
from itertools import islice
from typing import NamedTuple

from midp.media.formats.packets import MAX_PACKETS, FrameHeader, Framing, Stream, skip_tags

MPEG1_KBITS = (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320)
MPEG2_KBITS = (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160)
_LAYERS = {  # by whether it is MPEG-1, and the layer: the samples in a frame, and the bit rates
    (True, 2): (1152, (0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384)),
    (True, 3): (1152, MPEG1_KBITS),
    (False, 2): (1152, MPEG2_KBITS),
    (False, 3): (576, MPEG2_KBITS),
}
_MPEG1_RATES = (44100, 48000, 32000)
_RATE_DIVISORS = {3: 1, 2: 2, 0: 4}  # by the version's bits
_DECODER_DELAY = 529
_SMALL_TAG_BYTES = 1024
_PADDING = re.compile(rb"\0{0,4096}")


@cache
def _parse(header: bytes) -> FrameHeader:
    """The header's first three bytes. The channels are left for the decoder to find."""
    version, layer = header[1] >> 3 & 3, 4 - (header[1] >> 1 & 3)
    samples, bit_rates = _LAYERS[version == 3, layer]
    rate = _MPEG1_RATES[header[2] >> 2 & 3] // _RATE_DIVISORS[version]
    kbits, pad_bytes = bit_rates[header[2] >> 4], header[2] >> 1 & 1
    return FrameHeader(samples * kbits * 125 // rate + pad_bytes, samples, rate, 0, kbits)


# Eleven ones; then a version, a layer, a bit rate and a sample rate that are not reserved.
# Layer I is left out: nobody uses it, and its header is the byte-order mark of UTF-16.
_RATE_BYTES = bytes(byte for byte in range(0x10, 0xF0) if byte & 12 != 12)
_HEADER = rb"\xff[\xe2-\xe5\xf2-\xf5\xfa-\xfd][%b]" % re.escape(_RATE_BYTES)
_FRAMING = Framing(re.compile(_HEADER), _parse)


class _EncoderTag(NamedTuple):
    """What an encoder may write in a silent first frame, which is not part of the sound."""

    frames: int = 0  # 1 if there is such a frame
    delay: int = 0  # the samples to drop at the start
    padding: int = 0  # and at the end


def _encoder_tag(frame: bytes) -> _EncoderTag:
    if frame.startswith(b"VBRI", 36):
        return _EncoderTag(1)
    at = next((at for at in (13, 21, 36) if frame.startswith((b"Xing", b"Info"), at)), None)
    if at is None:
        return _EncoderTag()
    flags = int.from_bytes(frame[at + 4 : at + 8])
    at += 8 + sum(size for bit, size in enumerate((4, 4, 100, 4)) if flags >> bit & 1)
    if not frame.startswith((b"LAME", b"Lavf", b"Lavc"), at):
        return _EncoderTag(1)
    delay, padding = divmod(int.from_bytes(frame[at + 21 : at + 24]), 4096)
    return _EncoderTag(1, delay + _DECODER_DELAY, max(padding - _DECODER_DELAY, 0))


def _first_frame(data: bytes) -> tuple[int, FrameHeader, _EncoderTag]:
    for at, header in _FRAMING.frames(data):
        return at, header, _encoder_tag(data[at : at + header.size])
    raise ValueError("no MPEG audio frames")


def is_mp3(data: bytes) -> bool:
    """Whether frames come first, after any tags and zeros."""
    padding = _PADDING.match(data, skip_tags(data))
    return padding is not None and _FRAMING.is_frame(data, padding.end())


def stream(data: bytes) -> Stream:
    _, first, tag = _first_frame(data)
    frames = islice(_FRAMING.frames(data), tag.frames, None)
    packets = ((data[at : at + it.size], it.samples) for at, it in frames)
    return Stream("mp3float", first.rate, first.channels, packets, tag.delay)


def duration_us(data: bytes) -> int:
    start, first, tag = _first_frame(data)
    count = samples = size = 0
    is_constant = True
    for _, header in _FRAMING.frames(data):
        count, samples, size = count + 1, samples + header.samples, size + header.size
        is_constant &= header.kbits == first.kbits
    if count == MAX_PACKETS:  # Take the rest to be like these.
        samples, size = samples * (len(data) - start) // size, len(data) - start
    if is_constant and len(data) - start - size <= _SMALL_TAG_BYTES:
        # This counts a small tag as sound, as every release has: people's digests depend on it.
        return (len(data) - start) * 8000 // first.kbits
    samples -= tag.frames * first.samples + tag.delay + tag.padding
    return max(samples, 0) * 1_000_000 // first.rate
