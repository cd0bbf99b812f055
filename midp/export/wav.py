"""WAV: 16-bit stereo PCM."""

import struct
from typing import BinaryIO

from midp.emulator.sound import Audio
from midp.lcdui.raster.draw import Pixels
from midp.phone.device import SAMPLE_RATE
from midp.util.ownership import SIGNATURE

_BYTES_PER_SAMPLE = 4  # for both channels
MAX_WAV_SECONDS = 6 * 3600  # Its sizes are 32-bit numbers.


def _chunk(tag: bytes, body: bytes) -> bytes:
    return tag + struct.pack("<I", len(body)) + body + bytes(len(body) % 2)


_FORMAT = struct.pack("<HHIIHH", 1, 2, SAMPLE_RATE, SAMPLE_RATE * _BYTES_PER_SAMPLE, 4, 16)
_TRAILER = _chunk(b"LIST", b"INFO" + _chunk(b"ISFT", SIGNATURE + b"\0"))


class WavWriter:
    """The signature goes after the samples, so that the header is the usual 44 bytes."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self._size = file, 0
        file.write(self._header())

    def _header(self) -> bytes:
        chunks = b"WAVE" + _chunk(b"fmt ", _FORMAT) + b"data" + struct.pack("<I", self._size)
        return b"RIFF" + struct.pack("<I", len(chunks) + self._size + len(_TRAILER)) + chunks

    def add(self, pixels: Pixels) -> None:
        """It has no pictures."""

    def add_sound(self, audio: Audio) -> None:
        self._size += self._file.write(audio.astype("<i2", copy=False).tobytes())

    def finish(self) -> None:
        self._file.write(_TRAILER)
        self._file.seek(0)
        self._file.write(self._header())
