"""A WAV file's header. Many are untidy, so each field is checked against the others."""

import re
import struct
from typing import NamedTuple

from midp.media.formats import mp3_file

PCM, MS_ADPCM, FLOAT, A_LAW, MU_LAW, IMA_ADPCM, YAMAHA_ADPCM, GSM = 1, 2, 3, 6, 7, 0x11, 0x20, 0x31
MPEG = (0x50, 0x55)
_EXTENSIBLE = 0xFFFE
_ADPCM_HEADERS = {IMA_ADPCM: (4, 1), MS_ADPCM: (7, 2), YAMAHA_ADPCM: (0, 0)}
"""The bytes that start a block, for each channel, and the samples that they hold."""
_GSM_BLOCK_BYTES, _GSM_BLOCK_FRAMES = 65, 320
_MAX_CHUNKS = 100
_CHUNK_HEADER = re.compile(rb"[A-Za-z][\w ]{3}.{4}", re.DOTALL)


class Wave(NamedTuple):
    """A frame is one sample of each channel. A block is the least that can be decoded alone."""

    codec: int
    channels: int
    rate: int
    byte_rate: int  # as the header claims
    block_bytes: int
    body: memoryview

    def frames_in(self, size: int) -> int:
        """How many frames this many bytes hold, or 0 if the codec has no fixed ratio."""
        blocks, rest = divmod(size, self.block_bytes)
        return blocks * self._frames_in_block(self.block_bytes) + self._frames_in_block(rest)

    def _frames_in_block(self, size: int) -> int:
        """The block may be cut short."""
        if self.codec in _ADPCM_HEADERS:
            header_bytes, header_frames = _ADPCM_HEADERS[self.codec]
            size -= header_bytes * self.channels
            if self.codec == IMA_ADPCM and self.channels > 1:  # They take turns of four bytes.
                size -= size % (4 * self.channels)
            return 0 if size < 0 else header_frames + 2 * size // self.channels
        if self.codec == GSM:
            return size // self.block_bytes * _GSM_BLOCK_FRAMES
        return size // self.block_bytes if self.codec in (PCM, FLOAT, A_LAW, MU_LAW) else 0


def read(data: bytes) -> Wave:
    """Raises ValueError or struct.error if there is no usable header."""
    if not data.startswith(b"WAVE", 8):
        raise ValueError("another kind of RIFF file")
    format_at, body_at = _find_chunk(data, b"fmt "), _find_chunk(data, b"data")
    fields = data[format_at + 8 : format_at + 48]
    codec, channels, rate, byte_rate, block_bytes, bits = struct.unpack_from("<HHIIHH", fields)
    if not (channels and rate):
        raise ValueError("a WAV file needs a channel and a sample rate")
    if codec == _EXTENSIBLE:
        codec = int.from_bytes(fields[24:26], "little")

    if codec in (PCM, FLOAT):
        is_padded = bits == 24 and block_bytes == 4 * channels
        if bits and not is_padded:
            block_bytes = (bits + 7) // 8 * channels
    elif codec in (A_LAW, MU_LAW):
        block_bytes = channels
    elif codec == GSM:
        block_bytes = _GSM_BLOCK_BYTES
    elif codec in _ADPCM_HEADERS:
        header_bytes, header_frames = _ADPCM_HEADERS[codec]
        if bits not in (0, 4):
            codec = 0  # a variant that we do not know
        elif block_bytes <= header_bytes * channels:
            frames = int.from_bytes(fields[18:20], "little")
            block_bytes = header_bytes * channels + (frames - header_frames) * channels // 2

    start, size = body_at + 8, _size(data, body_at)
    if size == 0 and not _is_chunk(data, start):  # The writer never came back to fill it in.
        size = len(data)
    end = min(start + size, format_at) if format_at > body_at else start + size
    body = memoryview(data)[start:end]
    return Wave(codec, channels, rate, byte_rate, max(block_bytes, channels), body)


def duration_us(data: bytes) -> int:
    wave = read(data)
    size, block_frames = len(wave.body), wave.frames_in(wave.block_bytes)
    if block_frames:
        real_us = wave.frames_in(size) * 1_000_000 // wave.rate
        real_byte_rate = wave.rate * wave.block_bytes // block_frames
    elif wave.codec in MPEG:
        real_us = mp3_file.duration_us(bytes(wave.body))
        real_byte_rate = size * 1_000_000 // real_us
    else:
        return size * 1_000_000 // wave.byte_rate
    # Every release has gone by the byte rate, so it stands if it is right to within 1%.
    if 100 * abs(wave.byte_rate - real_byte_rate) < real_byte_rate:
        return size * 1_000_000 // wave.byte_rate
    return real_us


def _size(data: bytes, chunk_at: int) -> int:
    return int.from_bytes(data[chunk_at + 4 : chunk_at + 8], "little")


def _is_chunk(data: bytes, at: int) -> bool:
    return bool(_CHUNK_HEADER.match(data, at)) and at + 8 + _size(data, at) <= len(data)


def _find_chunk(data: bytes, tag: bytes) -> int:
    """Follow the chunks' sizes. If a false one or a missing pad byte leads astray, search."""
    at = 12
    for _ in range(_MAX_CHUNKS):
        if data.startswith(tag, at):
            return at
        size = _size(data, at)
        if size & 1 and data.startswith(tag, at + 8 + size):
            return at + 8 + size
        at += 8 + size + (size & 1)
        if at >= len(data):
            break
    return data.index(tag, 12)
