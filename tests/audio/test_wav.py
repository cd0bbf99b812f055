"""Our own WAV decoders. At 48 kHz nothing is resampled, so their samples can be seen exactly."""

import hashlib
import io
import random
import struct
from itertools import pairwise

import numpy as np
import pytest

import midp
from midp.audio.sampled import open_sampled
from midp.media.formats.wave_file import A_LAW, FLOAT, IMA_ADPCM, MU_LAW, PCM
from tests.media.sound_files import chunk, fmt, mutations, noise, riff, wav

VALUES = np.array([1000, 0, 1, -1, 32767, -32768, 12345, -256], "<i2")
BODY = VALUES.tobytes()
FILES = {
    "8-bit": wav(noise(1500), rate=11025, bits=8),
    "16-bit": wav(noise(6000), channels=2, rate=44100),
    "24-bit": wav(noise(9000), channels=3, rate=96000, bits=24),
    "float": wav(noise(4000), FLOAT, rate=22254, bits=32),
    "double": wav(noise(4000), FLOAT, rate=32000, bits=64),
    "µ-law": wav(noise(900), MU_LAW, rate=8000, bits=8),
    "A-law": wav(noise(900), A_LAW, rate=8000, bits=8),
    "IMA": wav(noise(700), IMA_ADPCM, rate=8000, bits=4, block=256),
    "stereo IMA": wav(noise(1500), IMA_ADPCM, 2, 22050, bits=4, block=512),
}


def assert_plays(data, expected):
    """Exactly these samples, and then silence. One column stands for both sides."""
    expected = np.reshape(expected, (len(expected), -1))
    samples = open_sampled(data).read(0, len(expected) + 50)
    assert (samples[:-50] == expected).all()
    assert not samples[-50:].any()


@pytest.mark.parametrize("width", [2, 3, 4, 8])
def test_pcm(width):
    body = b"".join(bytes(width - 2) + BODY[at : at + 2] for at in range(0, len(BODY), 2))
    assert_plays(wav(body, bits=8 * width), VALUES)
    assert_plays(wav(body, channels=2, bits=8 * width), VALUES.reshape(-1, 2))


def test_8_bit_pcm_is_unsigned():
    assert_plays(wav([0, 127, 128, 255], bits=8), [-32768, -256, 0, 32512])


@pytest.mark.parametrize("kind", ["<f4", "<f8"])
def test_floats_are_rounded_and_clipped(kind):
    floats = np.array([*VALUES / 32768, 0.7 / 32768, -0.3 / 32768, 1e-30, 1, -9, np.inf], kind)
    data = wav(floats.tobytes(), FLOAT, bits=8 * floats.itemsize)
    assert_plays(data, [*VALUES, 1, 0, 0, 32767, -32768, 32767])


@pytest.mark.parametrize("codec", [MU_LAW, A_LAW])
def test_every_g711_code_against_ffmpeg(codec):
    data = wav(range(256), codec, bits=8)
    with pytest.importorskip("av").open(io.BytesIO(data)) as file:
        assert_plays(data, np.concatenate([it.to_ndarray()[0] for it in file.decode()]))


def ima_reference(sample, index, codes):
    """As in the IMA's recommendation, with the first of its step sizes."""
    steps = [7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55]
    yield sample
    for code in codes:
        step = steps[index]
        change = (step >> 3) + sum(step >> n for n in range(3) if code & 4 >> n)
        sample = min(max(sample - change if code & 8 else sample + change, -32768), 32767)
        index = max(index + (2 * (code & 3) + 2 if code & 4 else -1), 0)
        yield sample


def test_ima_adpcm():
    codes = [7, 3, 12, 0, 9, 5, 2, 11, 1, 14, 8, 10, 3, 4, 0, 1]
    packed = bytes(low | high << 4 for low, high in zip(codes[::2], codes[1::2], strict=True))
    first, second = struct.pack("<hBx", 32760, 3), struct.pack("<hBx", -500, 0)
    left, right = list(ima_reference(32760, 3, codes)), list(ima_reference(-500, 0, codes))
    mono = first + packed + second + packed[:3]  # The last block is cut short.
    assert_plays(wav(mono, IMA_ADPCM, bits=4, block=12), left + right[:7])
    frames_in_block = struct.pack("<HH", 2, 17)
    assert_plays(wav(mono, IMA_ADPCM, bits=4, block=0, more=frames_in_block), left + right[:7])
    stereo = first + second + packed[:4] * 2 + packed[4:] * 2
    assert_plays(wav(stereo * 2, IMA_ADPCM, 2, bits=4, block=24), np.array([left * 2, right * 2]).T)


def test_further_channels_go_to_both_sides():
    assert_plays(wav(struct.pack("<4h", 100, -100, 40, 20), channels=4), [[130, -70]])


DATA = chunk(b"data", BODY)
UNTIDY = {
    "extensible": wav(BODY, 0xFFFE, more=struct.pack("<HHIH14x", 22, 16, 4, PCM)),
    "an odd chunk": riff(fmt(), chunk(b"note", b"data!"), DATA),
    "no pad byte": riff(fmt(), chunk(b"note", b"data!")[:-1], DATA),
    "a chunk of a false size": riff(chunk(b"LIST", b"INFO", 999), fmt(), DATA),
    "a chunk at the end": riff(fmt(), DATA, chunk(b"LIST", b"INFO")),
    "data first": riff(DATA, fmt()),
    "endless data first": riff(chunk(b"data", BODY, 2**32 - 1), fmt()),
    "sizes of 0": b"RIFF\0\0\0\0WAVE" + fmt() + chunk(b"data", BODY, 0),
    "endless data": riff(fmt(), chunk(b"data", BODY, 2**32 - 1)),
    "truncated": wav(BODY * 2)[: 1 - len(BODY)],
    "no block size": wav(BODY, block=0),
    "a wrong block size": wav(BODY, block=4),
    "a wrong byte rate": wav(BODY, byte_rate=7),
    "12 bits": wav(BODY, bits=12, block=2),
    "no bits": wav(BODY, bits=0, block=2),
}


@pytest.mark.parametrize("name", UNTIDY)
def test_an_untidy_file_plays(name):
    assert_plays(UNTIDY[name], VALUES)


@pytest.mark.parametrize(
    "data",
    [b"RIFF", riff(fmt()), riff(DATA), wav(b""), wav(BODY, rate=0), wav(BODY, rate=2**31 - 1)],
)
def test_a_hopeless_file_is_silent(data):
    assert not open_sampled(data).read(0, 100).any()


@pytest.mark.parametrize(("rate", "count"), [(11025, 1000), (44100, 7), (8000, 1), (1, 2)])
def test_the_length_is_rounded_down_and_the_level_holds_to_both_ends(rate, count):
    assert_plays(wav(BODY[:2] * count, rate=rate), [1000] * (count * 48000 // rate))


def test_a_seamless_loop_stays_seamless():
    once = open_sampled(wav(noise(200), rate=8000)).read(0, 600)
    assert (open_sampled(wav(noise(200) * 3, rate=8000)).read(600, 600) == once).all()


@pytest.mark.parametrize("name", FILES)
def test_pieces_in_any_order_make_the_whole(name):
    rng, sound = random.Random(2), open_sampled(FILES[name])
    whole = open_sampled(FILES[name]).read(0, 9000)
    pieces = list(pairwise([0, 0, 1, *sorted(rng.sample(range(1, 9000), 60)), 9000]))
    for start, end in rng.sample(pieces, len(pieces)):
        assert (sound.read(start, end - start) == whole[start:end]).all()


def test_the_samples_are_the_same_on_every_machine():
    samples = np.array([open_sampled(data).read(0, 9000) for data in FILES.values()], "<i4")
    assert hashlib.sha256(samples).hexdigest()[:16] == "fde0cf84adbe7e75"


@pytest.mark.parametrize("name", FILES)
def test_no_damage_raises(name):
    for data in mutations(FILES[name], 300):
        sound = open_sampled(data)
        for start in (0, 1200, 5000, 2**55):
            samples = sound.read(start, 1500)
            assert (samples.shape, samples.dtype) == ((1500, 2), np.int32)
            assert abs(samples).max() < 1 << 19


def test_a_game_plays_one_at_its_own_level():
    class Beep(midp.Game):
        def start(self):
            midp.Manager.createPlayer(wav(BODY[:2] * 800, rate=8000)).start()

    emulator = midp.Emulator(Beep)
    emulator.step(10)
    heard = emulator.audio[emulator.audio.any(axis=1)]
    assert (heard.shape, heard.min(), heard.max()) == ((4800, 2), 1000, 1000)
