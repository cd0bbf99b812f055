"""Sound that PyAV decodes.

The bytes come from jars that nobody has vetted, so FFmpeg never sees a file. `midp.media` finds the
packets and names the decoder; no demuxer runs, and nothing is probed or opened.
"""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from midp.audio.sampled.channels import Channels, downmix
from midp.audio.sampled.resample import MAX_RATE, resample
from midp.audio.sound import Samples, silence
from midp.errors import import_extra
from midp.media.formats.packets import MAX_PACKETS, Stream

if TYPE_CHECKING:
    from av import AudioFrame

MAX_BYTES = 48 << 20
"""Of decoded samples, for one sound. It is silent from there on."""
_DECODER_BYTES = 1 << 20  # roughly
_MAX_CHANNELS = 7  # With more, PyAV 14 reads beyond its list of planes and crashes.
_MAX_BAD_START = 500  # If none of the first packets can be decoded, the rest are not tried.


class CompressedSound:
    """A `Sound`. It decodes in order, as far as it has been read, and keeps all that it decodes.

    Raises MissingExtra without PyAV, and ValueError if the stream cannot be decoded at all.
    """

    def __init__(self, stream: Stream, file_bytes: int) -> None:
        self._av = import_extra("av", "audio")
        self._stream, self._file_bytes = stream, file_bytes
        self._packets = islice(stream.packets, MAX_PACKETS)
        self._decoder = self._av.CodecContext.create(stream.codec, "r")
        self._decoder.thread_count = 1
        self._decoder.sample_rate = stream.rate
        self._decoder.layout = "stereo" if stream.channels > 1 else "mono"
        self._decoder.extradata = stream.config or None
        self._decoder.options = {"block_align": str(stream.block_bytes)}
        self._pcm = bytearray()  # of interleaved int16

        # Only the decoder knows the real format: HE-AAC doubles the rate that its headers give.
        frames, lost = self._first_frames()
        self._rate, self._channels = frames[0].sample_rate, min(len(frames[0].layout.channels), 2)
        if not 0 < self._rate <= MAX_RATE:
            raise ValueError(f"cannot play {self._rate} samples a second")
        self._delay = stream.delay * self._rate // stream.rate
        self._append([], lost)
        self._append(frames, 0)

    @property
    def nbytes(self) -> int:
        return self._file_bytes + _DECODER_BYTES + len(self._pcm)

    def read(self, start: int, count: int) -> Samples:
        return resample(self._frames, self._rate, start, count) if count else silence(0)

    def _frames(self, start: int, end: int) -> Channels:
        """Those before the beginning and after the end are 0."""
        out = np.zeros((self._channels, end - start), np.int32)
        before, frame_bytes = max(-start, 0), 2 * self._channels
        first_byte = (start + before + self._delay) * frame_bytes
        end_byte = min((end + self._delay) * frame_bytes, MAX_BYTES)
        if first_byte < end_byte:
            while len(self._pcm) < end_byte and (packet := next(self._packets, None)):
                self._append(self._decode(packet[0]), packet[1])
            kept = np.frombuffer(self._pcm[first_byte:end_byte], np.int16)
            frames = kept.reshape(-1, self._channels)
            out[:, before : before + len(frames)] = frames.T
        return out

    def _first_frames(self) -> tuple[list[AudioFrame], int]:
        """Those of the first good packet, and the length of the packets before it."""
        lost = 0
        for data, length in islice(self._packets, _MAX_BAD_START):
            if frames := self._decode(data):
                return frames, lost
            lost += length
        raise ValueError("no packet can be decoded")

    def _decode(self, data: bytes) -> list[AudioFrame]:
        """A bad packet gives nothing. So do AMR's pauses, which FFmpeg does not implement."""
        if not data:  # To a decoder, this would mean the end.
            return []
        packet = self._av.Packet(len(data))  # Unlike `data`, it has the padding that FFmpeg reads.
        packet.update(data)
        try:
            frames = self._decoder.decode(packet)
        except self._av.FFmpegError:
            return []
        return [frame for frame in frames if len(frame.layout.channels) <= _MAX_CHANNELS]

    def _append(self, frames: list[AudioFrame], length: int) -> None:
        """Keep a packet's frames. If there are none, silence of its length keeps later in time."""
        frames = [frame for frame in frames if frame.sample_rate == self._rate]
        if not frames:
            size = length * self._rate // self._stream.rate * 2 * self._channels
            self._pcm += bytes(min(size, max(MAX_BYTES - len(self._pcm), 0)))
        for frame in frames:
            channels = downmix(_channels_of(frame))
            if len(channels) != self._channels:
                channels = (channels.sum(axis=0) // len(channels))[None].repeat(self._channels, 0)
            self._pcm += channels.T.clip(-32768, 32767).astype(np.int16).tobytes()


def _channels_of(frame: AudioFrame) -> Channels:
    """All the decoders that we name give either 16-bit integers or floats."""
    values = frame.to_ndarray()
    if not frame.format.is_planar:
        values = values.reshape(frame.samples, -1).T
    if values.dtype.kind == "f":
        values = np.rint(np.fmin(np.fmax(values, -1), 1) * 32768)  # These two also remove NaN.
    return values.astype(np.int32)
