"""Sound files made in code, whole and damaged."""

import io
import random
import struct

import numpy as np
import pytest

from midp.media.formats import wave_file


def chunk(tag, body, size=None):
    size = len(body) if size is None else size
    return tag + struct.pack("<I", size) + body + bytes(len(body) & 1)


def riff(*chunks, form=b"WAVE"):
    return chunk(b"RIFF", form + b"".join(chunks))


def fmt(codec=wave_file.PCM, channels=1, rate=48000, bits=16, block=None, byte_rate=None, more=b""):
    block = channels * bits // 8 if block is None else block
    byte_rate = rate * block if byte_rate is None else byte_rate
    fields = struct.pack("<HHIIHH", codec, channels, rate, byte_rate, block, bits)
    return chunk(b"fmt ", fields + more)


def wav(body, *args, **fields):
    return riff(fmt(*args, **fields), chunk(b"data", bytes(body)))


def noise(size, seed=1):
    return random.Random(seed).randbytes(size)


def id3(body):
    return b"ID3\3\0\0" + bytes(len(body) >> shift & 127 for shift in (21, 14, 7, 0)) + body


def frames(header, size, count):
    """Frames that have nothing but a header, given in hex."""
    return bytes.fromhex(header).ljust(size, b"\0") * count


def amr(wide=False, count=25):
    """Any bits make a valid frame, and it is heard."""
    magic, header, size = (b"#!AMR-WB\n", b"\x44", 60) if wide else (b"#!AMR\n", b"\x3c", 31)
    return magic + b"".join(header + noise(size, seed) for seed in range(count))


def sweep(rate, channels, seconds=0.5):
    """Shape (channels, count). It never repeats, so a shift in time shows."""
    time = np.arange(int(rate * seconds)) / rate
    waves = [np.sin(2 * np.pi * (300 + 200 * n + 400 * time) * time) for n in range(channels)]
    return np.array(waves, np.float32) * 0.4


def encoded(container, codec, rate=44100, layout="stereo", options=None, video=False, seconds=0.5):
    """A `sweep`, by PyAV."""
    av = pytest.importorskip("av")
    file = io.BytesIO()
    with av.open(file, "w", container) as output:
        stream = output.add_stream(codec, rate, options, layout=layout)
        if video:
            pictures = output.add_stream("mpeg4", 10, width=16, height=16)
            output.mux(pictures.encode(av.VideoFrame(16, 16)) + pictures.encode(None))
        samples = sweep(rate, len(stream.layout.channels), seconds)
        frame = av.AudioFrame.from_ndarray(samples.T.reshape(1, -1), "flt", layout)
        frame.sample_rate, frame.pts = rate, 0
        output.mux(stream.encode(frame) + stream.encode(None))
    return file.getvalue()


def amr_in_3gp(data):
    av = pytest.importorskip("av")
    file = io.BytesIO()
    with av.open(io.BytesIO(data), format="amr") as source, av.open(file, "w", "3gp") as output:
        stream = output.add_stream_from_template(source.streams[0], opaque=True)
        for packet in source.demux():
            if packet.size:
                packet.stream = stream
                output.mux(packet)
    return file.getvalue()


def mutations(data, count):
    """Damaged copies. Most of the damage is near an end, where the headers are."""
    rng = random.Random(len(data))
    for _ in range(count):
        copy = bytearray(data)
        for _ in range(rng.randint(1, 4)):
            reach = min(rng.choice((60, 700, len(copy))), len(copy))
            at = rng.choice((1, 1, -1)) * rng.randrange(reach) % len(copy)
            extreme = rng.choice((b"\0\0", b"\0" * 4, b"\xff\xff", b"\xff" * 4, b"\x7f\xff", b"\1"))
            match rng.randrange(8):
                case 0:
                    del copy[at + 1 :]
                case 1:
                    copy[at : at + rng.randrange(9)] = rng.randbytes(rng.randint(1, 8))
                case 2 | 3 | 4:
                    copy[at : at + len(extreme)] = extreme
                case _:
                    copy[at] = rng.randrange(256)
        yield bytes(copy)
