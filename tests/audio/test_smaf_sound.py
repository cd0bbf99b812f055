"""What SMAF files sound like."""

import io
from random import Random

import numpy as np
import pytest

import midp
from midp import Manager
from midp.audio.cache import SoundCache
from midp.audio.fm import FmSynthesiser
from midp.audio.sampled import SmafWaves
from midp.audio.sampled.yamaha_adpcm import YamahaAdpcm
from midp.media.clip import Clip
from midp.media.formats import durations
from midp.media.formats.smaf import bytes_to_measure, wave_cues
from midp.media.timeline import Segment
from tests.listening import between, hertz, largest_step, listen, scripted, sine, spans, strength
from tests.media.smaf_files import MOBILE, TUNES, audio_track, points, score, smaf, streams

NOISE = Random(1).randbytes(3000)
BOTH = smaf(
    score(
        MOBILE, "00 c049 00 904564 32 0a 990050 1e", streams(0xA0, 8000, {1: NOISE}), points(0, 13)
    ),
    audio_track("1100", "05 01 1e", NOISE),
)


def playing(data):
    return scripted({0: lambda game: Manager.createPlayer(data, "audio/mmf").start()})


def read(data, start, count):
    segment = Segment(Clip(data, *durations.measure(data)), 0, 1, 0, 1)
    return SoundCache(FmSynthesiser).read(segment, start, count)


def reference_adpcm(codes):
    sample, step = 0, 127
    for code in codes:
        sample += int(step * (code % 8 + 0.5) / 4) * (-1 if code >= 8 else 1)
        sample = min(max(sample, -32768), 32767)
        step = min(max(step * [230, 307, 409, 512, 614][max(code % 8 - 3, 0)] // 256, 127), 24576)
        yield sample


@pytest.mark.parametrize("name", TUNES)
def test_a_score_is_heard(name):
    audio = listen(playing(TUNES[name]), 20)
    assert not between(audio, 0, 98).any()
    assert hertz(between(audio, 150, 400)) == pytest.approx(440, abs=4)
    assert hertz(between(audio, 550, 700)) == pytest.approx(880, abs=8)


@pytest.mark.parametrize(
    ("form", "kind", "scale", "zero"),
    [(0x01, "i1", 256, 0), (0x11, "u1", 256, 128), (0x03, ">i2", 1, 0), (0x13, ">u2", 1, 32768)],
)
def test_pcm_streams(form, kind, scale, zero):
    left, right = sine(1000, 200, rate=16_000), sine(500, 200, rate=16_000)
    body = (np.round(np.stack([left, right], 1) / scale) + zero).astype(kind).tobytes()
    data = smaf(score(MOBILE, "0a 99007f 32", streams(0x80 | form, 16_000, {1: body})))
    audio = listen(playing(data), 15)
    np.testing.assert_allclose(spans(audio, 50), [(100, 300)], atol=2)
    assert strength(between(audio, 120, 280), 1000) == pytest.approx(10_000, rel=0.01)
    assert strength(between(audio[:, ::-1], 120, 280), 500) == pytest.approx(10_000, rel=0.01)


def test_a_wave_follows_its_volume_and_fades_where_it_is_cut_off():
    body = sine(102.5, 500, rate=8000).astype(">i2").tobytes()
    audio = listen(playing(smaf(audio_track("0130", "00 003740 00 01 0a 14 ff00", body))), 8)
    np.testing.assert_allclose(spans(audio), [(0, 102)], atol=1)
    assert audio.max() == pytest.approx(10_000 * (64 / 127) ** 2, rel=0.01)
    assert largest_step(audio) < 60


@pytest.mark.parametrize("channels", [1, 2])
def test_adpcm_is_the_same_from_anywhere(channels):
    body = NOISE + b"\x77" * 40 + b"\xff" * 40 + b"\x80" * 200
    codes = [half for byte in body for half in (byte & 15, byte >> 4)]
    expected = np.array([list(reference_adpcm(codes[at::channels])) for at in range(channels)])
    decoder, rng = YamahaAdpcm(np.frombuffer(body, np.uint8), channels), Random(2)
    parts = [sorted(rng.sample(range(decoder.frames), 2)) for _ in range(20)]
    for start, end in (1000, 1024), (1024, 1025), (2048, 2048), *parts, (0, decoder.frames):
        np.testing.assert_array_equal(decoder.decode(start, end), expected[:, start:end])
    with pytest.raises(ValueError, match="not among"):
        decoder.decode(0, decoder.frames + 1)


@pytest.mark.parametrize(("layout", "rate"), [("mono", 8000), ("stereo", 22050)])
def test_a_file_that_ffmpeg_wrote(layout, rate):
    av = pytest.importorskip("av")
    file, channels = io.BytesIO(), 1 + (layout == "stereo")
    samples = np.stack([sine(600, 1024, rate=rate), sine(900, 1024, rate=rate)][:channels], 1)
    with av.open(file, "w", "mmf", options={"strict": "experimental"}) as container:
        stream = container.add_stream("adpcm_yamaha", rate, layout=layout)
        frame = av.AudioFrame.from_ndarray(samples.astype(np.int16).reshape(1, -1), "s16", layout)
        frame.sample_rate = rate
        container.mux([*stream.encode(frame), *stream.encode()])
    data = file.getvalue()
    with av.open(io.BytesIO(data)) as container:
        theirs = np.concatenate([it.to_ndarray()[0] for it in container.decode()])
    [cue], *_ = wave_cues(data)
    decoder = YamahaAdpcm(np.frombuffer(cue.wave.body, np.uint8), channels)
    np.testing.assert_array_equal(decoder.decode(0, decoder.frames).T.ravel(), theirs)
    assert strength(between(listen(playing(data), 25), 100, 900), 600) > 5000
    written_us = channels * decoder.frames / rate * 1e6  # FFmpeg times stereo as if it were mono.
    assert durations.measure(data)[1] == pytest.approx(written_us, abs=4000)


def test_notes_and_waves_add_up_and_can_be_read_from_anywhere():
    whole, waves = read(BOTH, 0, 30_000), SmafWaves(BOTH).read(0, 30_000)
    assert hertz((whole - waves)[4800:19_200, 0]) == pytest.approx(440, abs=4)
    np.testing.assert_allclose(spans(waves), [(48, 400)], atol=1)
    for start in 2399, 4801, 16_810, 19_250:
        np.testing.assert_array_equal(read(BOTH, start, 999), whole[start : start + 999])


def test_it_goes_on_after_a_loaded_state():
    game = playing(BOTH)
    emulator = midp.Emulator(game)
    emulator.step(4)
    emulator.load_state(emulator.save_state())
    emulator.step(6)
    np.testing.assert_array_equal(emulator.audio, listen(game, 10)[4 * 1920 :])


def test_no_damage_raises():
    rng, heard = Random(3), 0
    for original in [*TUNES.values(), smaf(audio_track("1100", "00 01 1e", NOISE)), BOTH]:
        for _ in range(150):
            data = bytearray(original)
            for _ in range(rng.randint(1, 3)):
                data[rng.randrange(4, min(len(data), 160))] = rng.choice(
                    [0, 255, rng.randrange(256)]
                )
            damaged = bytes(data[: rng.choice([len(data), rng.randrange(4, len(data))])])
            assert bytes_to_measure(damaged) < 20_000
            heard += read(damaged, 0, 9600).any()
    assert heard > 200
