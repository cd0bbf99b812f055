"""MP4, through PyAV."""

from fractions import Fraction
from typing import Any, BinaryIO

import numpy as np

from midp.errors import import_extra
from midp.export.ownership import SIGNATURE
from midp.lcdui.raster import Pixels
from midp.lcdui.screen import to_rgb


class Mp4Writer:
    """H.264 in 4:2:0, which is what browsers and phones play, and which needs even sides."""

    def __init__(self, file: BinaryIO, fps: int, every: int) -> None:
        self._av = import_extra("av", "video")
        self._file, self._rate = file, Fraction(fps, every)
        self._stream: Any = None

    def _open(self, height: int, width: int) -> None:
        self._container = self._av.open(self._file, "w", format="mp4")
        self._container.metadata["comment"] = SIGNATURE.decode()
        codec = "libx264" if "libx264" in self._av.codecs_available else "mpeg4"
        self._stream = self._container.add_stream(codec, self._rate, options={"crf": "14"})
        encoder = self._stream.codec_context
        encoder.width, encoder.height, encoder.pix_fmt = width, height, "yuv420p"

    def add(self, pixels: Pixels) -> None:
        height, width = pixels.shape
        pixels = np.pad(pixels, ((0, height % 2), (0, width % 2)), "edge")
        if self._stream is None:
            self._open(*pixels.shape)
        frame = self._av.VideoFrame.from_ndarray(to_rgb(pixels), format="rgb24")
        self._container.mux(self._stream.encode(frame))

    def finish(self) -> None:
        self._container.mux(self._stream.encode())
        self._container.close()
