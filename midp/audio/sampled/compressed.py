"""Sound that PyAV decodes.

The bytes come from jars that nobody has vetted, so FFmpeg never sees a file. `midp.media` finds the
packets and names the decoder; no demuxer runs, and nothing is probed or opened.
"""

from __future__ import annotations

from bisect import bisect_right
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, Any

import numpy as np

from midp.audio.sampled.channels import Channels, downmix
from midp.audio.sampled.resample import MAX_RATE, resample
from midp.audio.sound import Samples, silence
from midp.errors import import_extra
from midp.media.formats.packets import MAX_PACKETS, Stream

if TYPE_CHECKING:
    from av import AudioFrame

_CHUNK_SECONDS = 2
_KEPT_CHUNKS = 3
_MAX_CHANNELS = 7  # With more, PyAV 14 reads beyond its list of planes and crashes.
_MAX_BAD_START = 500  # If none of the first packets can be decoded, the rest are not tried.
_NEVER_SETTLES = "adpcm_yamaha"


class CompressedSound:
    """A `Sound`. It is decoded in chunks, so a seek is quick and a long file takes little memory.

    Each chunk has a new decoder, which starts half a chunk early so as to settle.
    Raises MissingExtra without PyAV, and ValueError if the stream cannot be decoded at all.
    """

    def __init__(self, stream: Stream, file_bytes: int) -> None:
        self._av = import_extra("av", "audio")
        self._stream, self._file_bytes = stream, file_bytes
        self._unread = islice(stream.packets, MAX_PACKETS)
        self._packets: list[bytes] = []
        self._starts = [0]  # of each packet, and of the next, by the lengths that the file gives
        self._chunks: dict[int, Channels] = {}  # by number, oldest first

        # Only the decoder knows the real format: HE-AAC doubles the rate that its headers give.
        frames, length = self._first_frames()
        self._rate, self._channels = frames[0].sample_rate, min(len(frames[0].layout.channels), 2)
        if not 0 < self._rate <= MAX_RATE:
            raise ValueError(f"cannot play {self._rate} samples a second")
        self._scale = Fraction(sum(frame.samples for frame in frames), length)
        self._delay = stream.delay * self._rate // stream.rate
        self._chunk_frames = _CHUNK_SECONDS * self._rate

    @property
    def nbytes(self) -> int:
        index = 2 * self._file_bytes + 100 * len(self._packets)
        return index + sum(chunk.nbytes for chunk in self._chunks.values())

    def read(self, start: int, count: int) -> Samples:
        return resample(self._frames, self._rate, start, count) if count else silence(0)

    def _frames(self, start: int, end: int) -> Channels:
        """Those before the beginning and after the end are 0."""
        out = np.zeros((self._channels, end - start), np.int32)
        at = max(start, 0)
        while at < end:
            number, offset = divmod(at + self._delay, self._chunk_frames)
            if number not in self._chunks:
                if len(self._chunks) == _KEPT_CHUNKS:
                    del self._chunks[next(iter(self._chunks))]
                self._chunks[number] = self._decode_chunk(number * self._chunk_frames)
            at += _paste(out, at - start, self._chunks[number][:, offset:])
        return out

    def _decode_chunk(self, start: int) -> Channels:
        chunk = np.zeros((self._channels, self._chunk_frames), np.int32)
        early = 0 if self._stream.codec == _NEVER_SETTLES else start - self._chunk_frames // 2
        end = self._packet_at(start + self._chunk_frames) + 1
        decoder = self._new_decoder()
        for number in range(self._packet_at(early), min(end, len(self._packets))):
            at = int(self._starts[number] * self._scale) - start
            for frame in self._decode(decoder, self._packets[number]):
                if frame.sample_rate == self._rate and at + frame.samples > 0:
                    _paste(chunk, at, _channels_of(frame, self._channels))
                at += frame.samples
        return chunk

    def _packet_at(self, frame: int) -> int:
        """The number of the packet that holds a decoded frame, or else the number of packets."""
        position = max(frame, 0) // self._scale
        while self._starts[-1] <= position and self._read_packet():
            pass
        return bisect_right(self._starts, position) - 1

    def _read_packet(self) -> bool:
        if packet := next(self._unread, None):
            self._packets.append(packet[0])
            self._starts.append(self._starts[-1] + packet[1])
        return packet is not None

    def _first_frames(self) -> tuple[list[AudioFrame], int]:
        """Those of the first good packet, and the length that the file gives it."""
        decoder = self._new_decoder()
        while len(self._packets) < _MAX_BAD_START and self._read_packet():
            if frames := self._decode(decoder, self._packets[-1]):
                return frames, self._starts[-1] - self._starts[-2]
        raise ValueError("no packet can be decoded")

    def _new_decoder(self) -> Any:
        stream = self._stream
        decoder = self._av.CodecContext.create(stream.codec, "r")
        decoder.thread_count, decoder.sample_rate = 1, stream.rate
        decoder.layout = "stereo" if stream.channels > 1 else "mono"
        decoder.extradata = stream.config or None
        decoder.options = {"block_align": str(stream.block_bytes)}
        return decoder

    def _decode(self, decoder: Any, data: bytes) -> list[AudioFrame]:
        """A bad packet gives nothing. So do AMR's pauses, which FFmpeg does not implement."""
        if not data:  # To a decoder, this would mean the end.
            return []
        packet = self._av.Packet(len(data))  # Unlike `data`, it has the padding that FFmpeg reads.
        packet.update(data)
        try:
            frames = decoder.decode(packet)
        except self._av.FFmpegError:
            return []
        return [frame for frame in frames if len(frame.layout.channels) <= _MAX_CHANNELS]


def _paste(out: Channels, at: int, frames: Channels) -> int:
    """Copy the frames that fall inside `out` if the first is put at `at`, and return how many."""
    first, end = max(at, 0), min(at + frames.shape[1], out.shape[1])
    if first < end:
        out[:, first:end] = frames[:, first - at : end - at]
    return max(end - first, 0)


def _channels_of(frame: AudioFrame, count: int) -> Channels:
    """For `count` channels. All the decoders that we name give either 16-bit integers or floats."""
    values = frame.to_ndarray()
    if not frame.format.is_planar:
        values = values.reshape(frame.samples, -1).T
    if values.dtype.kind == "f":
        values = np.rint(np.fmin(np.fmax(values, -1), 1) * 32768)  # These two also remove NaN.
    channels = downmix(values.astype(np.int32))
    return channels if len(channels) <= count else channels[:1] + channels[1:] >> 1
