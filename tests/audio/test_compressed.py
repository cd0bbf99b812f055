"""The formats that PyAV decodes, from files that it has encoded."""

import io
import struct
import subprocess
import sys
from functools import cache

import numpy as np
import pytest

from midp.audio.sampled import compressed, open_sampled
from midp.media.formats.wave_file import GSM
from tests.media.sound_files import amr, amr_in_3gp, encoded, id3, mutations, noise, sweep, wav

av = pytest.importorskip("av")

ENCODED = {
    "MPEG-1": ("mp3", "libmp3lame", 44100, "stereo"),
    "MPEG-2": ("mp3", "libmp3lame", 22050, "mono"),
    "MPEG-2.5": ("mp3", "libmp3lame", 8000, "mono"),
    "M4A": ("ipod", "aac", 44100, "stereo"),
    "3GP": ("3gp", "aac", 16000, "mono"),
    "MS ADPCM": ("wav", "adpcm_ms", 22050, "stereo"),
    "Yamaha ADPCM": ("wav", "adpcm_yamaha", 16000, "mono"),
}
UNTIMED = {  # These do not say how much the encoder delayed them, or are not of the sweep.
    "ADTS": lambda: encoded("adts", "aac", 32000),
    "layer II": lambda: encoded("mp2", "mp2"),
    "MP3 in WAV": lambda: encoded("wav", "libmp3lame"),
    "GSM": lambda: wav(noise(65 * 12), GSM, rate=8000, bits=0, block=65, byte_rate=1625),
    "AMR": amr,
    "AMR-WB": lambda: amr(wide=True),
    "AMR in 3GP": lambda: amr_in_3gp(amr()),
}


@cache
def file(name):
    return encoded(*ENCODED[name]) if name in ENCODED else UNTIMED[name]()


def play(data, start=0, count=30_000):
    return open_sampled(data).read(start, count)


@pytest.mark.parametrize("name", ENCODED)
def test_the_sound_comes_back_in_time_and_at_its_level(name):
    original = sweep(48000, 2 if "stereo" in ENCODED[name] else 1).T * 32768
    error = play(file(name), count=24000) - original
    assert error[2000:-2000].std() < 0.1 * original.std()


@pytest.mark.parametrize("name", UNTIMED)
def test_the_samples_are_those_of_ffmpegs_own_demuxer(name):
    with av.open(io.BytesIO(file(name))) as container:
        frames = list(container.decode())
    samples = np.concatenate([frame.to_ndarray() for frame in frames], axis=1)
    samples = (samples if samples.dtype == np.int16 else samples * 32768).clip(-32768, 32767)
    body = np.rint(samples.T).astype("<i2").tobytes()
    expected = play(wav(body, channels=len(samples), rate=frames[0].sample_rate))
    assert expected.std() > 100
    assert abs(play(file(name)) - expected)[200:22000].max() <= 2


def test_surround_sound_is_mixed_down_unless_it_has_too_many_channels():
    assert (play(encoded("adts", "aac", layout="5.1")).std(axis=0) > 5000).all()
    assert not play(encoded("adts", "aac", layout="7.1")).any()


@pytest.mark.parametrize("name", [*ENCODED, *UNTIMED])
def test_the_order_of_reads_makes_no_difference(name):
    whole, sound = play(file(name)), open_sampled(file(name))
    for start, end in [(9000, 9001), (20000, 30000), (0, 0), (0, 9000), (9001, 20000)]:
        assert (sound.read(start, end - start) == whole[start:end]).all()
    assert not sound.read(48000, 100).any()


def test_tags_and_junk_are_not_heard():
    data = file("MPEG-1")
    assert (play(id3(noise(50_000)) + data + b"TAG" + noise(125)) == play(data)).all()


def test_pauses_in_amr_keep_their_length():
    """The frames that are not speech: one that describes the background, and then no data."""
    magic, speech, pause = amr()[:6], amr()[6:], b"\x44" + bytes(5) + b"\x7c" * 49
    samples = play(magic + pause + speech + pause + speech, count=4 * 48000)
    heard = samples.reshape(8, -1, 2)[:, 200:-200].any(axis=(1, 2))
    assert heard.tolist() == [False, False, True, False, False, True, False, False]


def test_a_bad_packet_is_skipped_and_the_rest_is_in_time():
    data = bytearray(file("M4A"))
    data[1500:1900] = b"\xff" * 400
    good, damaged = play(file("M4A")), play(bytes(data))
    assert (damaged != good).any()
    assert (damaged - good)[15000:22000].std() < 0.05 * good.std()


def test_a_long_file_is_read_anywhere_in_little_memory():
    sound = open_sampled(amr(count=45_000))
    for minute in (14, 0, 7, 3, 11):
        assert sound.read(minute * 60 * 48000, 4800).any()
    assert sound.nbytes < 8 << 20


@pytest.mark.parametrize("name", ["MPEG-2", "MPEG-2.5", "M4A", "MS ADPCM", "Yamaha ADPCM"])
def test_chunks_join_as_if_there_were_one(name, monkeypatch):
    no_random_noise = {"aac_pns": "0"} if name == "M4A" else None
    data = encoded(*ENCODED[name], no_random_noise, seconds=5)
    chunked = play(data, count=5 * 48000)
    monkeypatch.setattr(compressed, "_CHUNK_SECONDS", 10)
    whole = play(data, count=5 * 48000)
    assert whole[-48000:].any() and abs(chunked - whole).max() <= 1


def test_billions_of_packets_that_are_not_there_cost_nothing():
    data = bytearray(file("M4A"))
    struct.pack_into(">II", data, data.index(b"stsz") + 8, 200, 2**32 - 1)
    struct.pack_into(">I", data, data.index(b"stsc") + 16, 2**32 - 1)
    sound = open_sampled(bytes(data))
    assert not sound.read(48000 * 100, 100).any()
    assert sound.nbytes < 2 << 20


@pytest.mark.parametrize("name", [*ENCODED, *UNTIMED])
def test_no_damage_raises_or_prints(name, capfd):
    for data in mutations(file(name), 60):
        sound = open_sampled(data)
        for start in (0, 22000, 2**55):
            samples = sound.read(start, 1500)
            assert (samples.shape, samples.dtype) == ((1500, 2), np.int32)
    assert capfd.readouterr() == ("", "")


WITHOUT_PYAV = """
import sys
sys.modules["av"] = None
import midp

class Talk(midp.Game):
    def start(self):
        for magic in (b"#!AMR\\n", b"#!AMR-WB\\n"):
            midp.Manager.createPlayer(magic + b"\\x3c" * 999).start()

emulator = midp.Emulator(Talk)
emulator.step(5)
print("listening", file=sys.stderr)
assert not emulator.audio.any()
"""


def test_without_pyav_a_listener_gets_silence_and_one_notice(tmp_path):
    (tmp_path / "talk.py").write_text(WITHOUT_PYAV)
    ran = subprocess.run([sys.executable, tmp_path / "talk.py"], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    first, notice = ran.stderr.splitlines()
    assert first == "listening"
    assert "pip install '.[audio]'" in notice
