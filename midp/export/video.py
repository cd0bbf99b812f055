"""MP4, through PyAV."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, BinaryIO

import numpy as np

from midp.emulator.sound import Audio
from midp.errors import import_extra
from midp.lcdui.raster.draw import Pixels
from midp.lcdui.raster.framebuffer import to_rgb
from midp.phone.device import SAMPLE_RATE
from midp.util.ownership import SIGNATURE

# FFmpeg's colour tags. Without them, players guess the colour matrix from the picture's size.
_BT709 = 1  # names both the matrix and the primaries, which are also sRGB's
_SRGB_TRANSFER = 13
_LIMITED_RANGE = 1
_AAC_BIT_RATE = 160_000


class _ErrorCapturingFile:
    """A file that stores its first OSError instead of raising it.

    PyAV prints a traceback for any error that is raised inside a call from FFmpeg.
    """

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.error: OSError | None = None

    def _attempt(self, operation: Callable[..., int], *arguments: Any) -> int:
        if not (self.error or self._file.closed):
            try:
                return operation(*arguments)
            except OSError as error:
                self.error = error
        return 0

    def write(self, data: bytes) -> int:
        self._attempt(self._file.write, data)
        return len(data)

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._attempt(self._file.seek, offset, whence)

    def tell(self) -> int:
        return self._attempt(self._file.tell)


class Mp4Writer:
    """H.264 in 4:2:0 and AAC, which browsers and phones can play. An odd size is padded."""

    def __init__(self, file: BinaryIO, fps: int, every: int) -> None:
        self._av = import_extra("av", "video")
        self._file, self._rate = _ErrorCapturingFile(file), Fraction(fps, every)
        self._samples = 0  # of sound so far
        self._stream: Any = None

    def _open(self, height: int, width: int) -> None:
        self._container = self._av.open(self._file, "w", format="mp4")
        self._container.metadata["comment"] = SIGNATURE.decode()
        codec = "libx264" if "libx264" in self._av.codecs_available else "mpeg4"
        self._stream = self._container.add_stream(codec, self._rate, options={"crf": "14"})
        encoder = self._stream.codec_context
        encoder.width, encoder.height, encoder.pix_fmt = width, height, "yuv420p"
        encoder.colorspace = encoder.color_primaries = _BT709
        encoder.color_trc, encoder.color_range = _SRGB_TRANSFER, _LIMITED_RANGE
        self._sound = self._container.add_stream("aac", SAMPLE_RATE, options={"aac_coder": "fast"})
        self._sound.layout, self._sound.bit_rate = "stereo", _AAC_BIT_RATE

    def add(self, pixels: Pixels) -> None:
        height, width = pixels.shape
        pixels = np.pad(pixels, ((0, height % 2), (0, width % 2)), "edge")
        if self._stream is None:
            self._open(*pixels.shape)
        frame = self._av.VideoFrame.from_ndarray(to_rgb(pixels), format="rgb24")
        frame = frame.reformat(
            format="yuv420p", dst_colorspace="ITU709", dst_color_range=_LIMITED_RANGE
        )
        self._encode(self._stream, frame)

    def add_sound(self, audio: Audio) -> None:
        """Call it after the first picture."""
        frame = self._av.AudioFrame.from_ndarray(audio.reshape(1, -1), "s16", "stereo")
        frame.sample_rate, frame.time_base = SAMPLE_RATE, Fraction(1, SAMPLE_RATE)
        frame.pts, self._samples = self._samples, self._samples + len(audio)
        self._encode(self._sound, frame)

    def _encode(self, stream: Any, frame: Any) -> None:
        self._container.mux(stream.encode(frame))
        if self._file.error:
            self.finish()  # An older PyAV crashes if it collects a container that is still open.

    def finish(self) -> None:
        for stream in self._container.streams:
            self._container.mux(stream.encode())
        self._container.close()
        if self._file.error:
            raise self._file.error
