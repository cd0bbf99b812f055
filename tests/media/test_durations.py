"""A file's type and duration: as the first release had them, and corrected."""

import hashlib
import struct
import subprocess
import sys

import pytest

from midp.media.formats import durations
from midp.media.formats.durations import DEFAULT_US, content_type, measure, measure_as_engine_1
from midp.media.formats.wave_file import IMA_ADPCM, MS_ADPCM, MU_LAW
from tests.media.sound_files import (
    amr,
    amr_in_3gp,
    chunk,
    encoded,
    fmt,
    frames,
    id3,
    mutations,
    noise,
    riff,
    wav,
)

SECOND = bytes(96_000)
CBR = frames("fffb9400", 384, 50)  # 128 kbit/s at 48 kHz, in frames of 24 ms
VBR = frames("fffb1400", 96, 10) + CBR
ADTS = frames("fff16c40019ffc", 12, 125)  # at 8 kHz
IMA = {"codec": IMA_ADPCM, "rate": 8000, "bits": 4, "block": 256}

ORDINARY = {
    "PCM": wav(noise(2000), rate=22050),
    "PCM with half a frame": wav(noise(2001), rate=11025),
    "µ-law": wav(noise(999), MU_LAW, rate=8000, bits=8),
    "IMA ADPCM": wav(noise(1000), **IMA, byte_rate=4055),
    "an unknown codec": wav(noise(1000), 0x1234, byte_rate=500),
    "other chunks": riff(chunk(b"LIST", b"data?"), fmt(), chunk(b"data", noise(500)), b"junk"),
    "truncated": wav(SECOND)[:5000],
    "empty": riff(fmt(), chunk(b"data", b""), chunk(b"LIST", b"INFO")),
    "AMR": amr(),
    "MP3": CBR,
    "MP3 with tags": id3(b"\xff\xfb\x10" * 50) + CBR + b"TAG" + bytes(125),
    "truncated MP3": CBR[:-100],
    "MPEG-2.5": frames("ffe318c0", 72, 20),
}
CORRECTED = {
    "a wrong byte rate": (wav(SECOND * 2, byte_rate=48000), "audio/x-wav", 2_000_000),
    "no byte rate": (wav(SECOND * 2, byte_rate=0), "audio/x-wav", 2_000_000),
    "a size of 0": (riff(fmt(), chunk(b"data", SECOND, 0)), "audio/x-wav", 1_000_000),
    "no pad byte": (
        riff(fmt(), chunk(b"note", b"odd")[:-1], chunk(b"data", SECOND)),
        "audio/x-wav",
        1_000_000,
    ),
    "IMA ADPCM": (wav(bytes(2560), **IMA, byte_rate=16000), "audio/x-wav", 5050 * 125),
    "MS ADPCM": (wav(bytes(2560), **IMA | {"codec": MS_ADPCM}), "audio/x-wav", 5000 * 125),
    "MP3 in WAV": (wav(VBR, 0x55, byte_rate=0), "audio/x-wav", 1_440_000),
    "AMR-WB": (amr(wide=True), "audio/amr-wb", 500_000),
    "VBR": (VBR, "audio/mpeg", 1_440_000),
    "a large tag at the end": (CBR + b"APETAGEX" + noise(30_000), "audio/mpeg", 1_200_000),
    "two tags": (id3(b"a") + id3(b"\xff\xfb\x10" * 999) + CBR, "audio/mpeg", 1_200_000),
    "junk in the middle": (CBR + noise(5000) + CBR, "audio/mpeg", 2_400_000),
    "zeros first": (bytes(417) + CBR, "audio/mpeg", 1_200_000),
    "MPEG-2.5 with checksums": (frames("ffe218c0", 72, 20), "audio/mpeg", 1_440_000),
    "layer II": (frames("fffd8400", 384, 50), "audio/mpeg", 1_200_000),
    "more frames than are read": (VBR * 1000, "audio/mpeg", pytest.approx(1.44e9, rel=0.001)),
    "ADTS": (ADTS, "audio/aac", 16_000_000),
    "ADTS with a tag": (id3(b"title") + ADTS, "audio/aac", 16_000_000),
}


@pytest.mark.parametrize("name", ORDINARY)
def test_an_ordinary_file_measures_as_it_always_has(name):
    assert measure(ORDINARY[name]) == measure_as_engine_1(ORDINARY[name])
    assert measure(ORDINARY[name])[1] != DEFAULT_US


@pytest.mark.parametrize("name", CORRECTED)
def test_corrected_durations(name):
    data, *expected = CORRECTED[name]
    assert list(measure(data)) == expected
    assert measure(data) != measure_as_engine_1(data)


@pytest.mark.parametrize(
    ("container", "codec", "options", "name"),
    [
        ("mp3", "libmp3lame", {"abr": "1", "b": "64000"}, "audio/mpeg"),
        ("ipod", "aac", None, "audio/mp4"),
        ("3gp", "aac", None, "audio/3gpp"),
    ],
)
def test_an_encoders_delay_is_not_counted(container, codec, options, name):
    assert measure(encoded(container, codec, options=options)) == (name, 500_000)


def test_amr_in_3gp():
    assert measure(amr_in_3gp(amr())) == ("audio/3gpp", 500_000)


def test_a_video_is_not_a_sound():
    assert measure(encoded("3gp", "aac", video=True)) == (None, DEFAULT_US)


@pytest.mark.parametrize(
    "data", [b"", bytes(9999), "\ufeffText".encode("utf-16-le") * 99, b"\xff\xf1P" + noise(999)]
)
def test_other_data_is_not_a_sound(data):
    assert measure(data) == (None, DEFAULT_US)


def test_a_false_length_is_at_most_a_day():
    data = bytearray(encoded("ipod", "aac"))
    struct.pack_into(">II", data, data.index(b"stts") + 12, 2**32 - 1, 2**32 - 1)
    assert measure(bytes(data))[1] == 24 * 3600 * 1_000_000


def engine_1_digest(measure):
    files = [*ORDINARY.values(), *(data for data, *_ in CORRECTED.values() if len(data) < 500_000)]
    results = [measure(copy) for data in files for copy in [data, *mutations(data, 100)]]
    return hashlib.sha256(repr(results).encode()).hexdigest()[:16]


def test_engine_1_never_changes():
    """The digest comes from the first release's own code."""
    assert engine_1_digest(measure_as_engine_1) == "4ddb120153fa44f5"


def test_any_damage_leaves_a_duration_and_one_opinion_of_the_type():
    for data in [*ORDINARY.values(), VBR, ADTS, amr(wide=True), encoded("ipod", "aac")]:
        for copy in mutations(data, 200):
            name, duration_us = measure(copy)
            assert name == content_type(copy)
            assert 0 <= duration_us <= 24 * 3600 * 1_000_000


def test_measuring_loads_no_decoder():
    code = f"import sys, {durations.__name__}; assert not {{'av', 'numba'}} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", code], check=True)
