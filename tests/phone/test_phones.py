import json
import re

import pytest

import midp
from midp.phone import Device, bundled_phones, find_phone
from midp.phone.profile import Weights
from midp.replay.profile_line import write_profile


def test_the_list_marks_our_choices(cli):
    phones = {phone["name"]: phone for phone in json.loads(cli("phones", "--json").out)["phones"]}
    assert len(phones) == 18
    unmeasured = [name for name, phone in phones.items() if "speed" in phone["chosen"]]
    assert unmeasured == ["generic", "nokia-5800"]
    assert phones["siemens-s65"]["keys"]["fire"] == -26
    assert "fonts" in phones["nokia-6300"]["chosen"]
    assert "fonts" not in phones["nokia-7210"]["chosen"]


def test_a_phone_of_your_own(tmp_path):
    text = 'base = "nokia-7210"\r\nScreen = [101, 80]\r\nfonts = [9, 20, 30]\r\nkeys.FIRE = 10\r\n'
    text += 'chosen = ["fonts", "speed"]'
    (tmp_path / "mine.toml").write_bytes(text.encode("utf-16"))

    class Asker(midp.Game):
        def watch(self):
            height = midp.Font.getDefaultFont().getHeight()
            return {"all": [self.getWidth(), height, self.getKeyCode(self.FIRE)]}

    assert midp.run(Asker, phone=tmp_path / "mine.toml", frames=1).watch["all"] == [101, 20, 10]
    assert find_phone(tmp_path / "mine.toml").colour_bits == 12
    assert find_phone(tmp_path / "mine.toml").chosen == ("fonts", "speed")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no settings"),
        ("color_bits = 8", "did you mean colour_bits"),
        ("colour_bits = 7", "one of 1, 2"),
        ("heap_kb = 1.5", "whole number"),
        ("fonts = 9", "list of 3"),
        ("keys = { up = -2 }", "both have code -2"),
        ('canvas = "999x999"', "does not fit"),
        ('base = "nokia"', "did you mean nokia"),
        ("screen = 176x208", "line 1"),
        ('touch = "maybe"', "true or false"),
        ('apis = ["nokia"]', "did you mean nokia-ui"),
        ('encoding = "rot13"', "an encoding such as"),
        ('locale = "in English"', "a locale such as"),
        ('date = "24/12/2007"', "a date such as"),
        ("date = 1969-12-31", "starts in 1970"),
        ("properties = 5", "need a table"),
        ("properties = { a = [1] }", "need a text"),
    ],
)
def test_bad_profiles(tmp_path, text, cause):
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(midp.InputError, match=rf"a\.toml: .*{cause}"):
        find_phone(tmp_path / "a.toml")


@pytest.mark.parametrize(
    "text",
    [
        "date = 2007-12-24",
        'Date = " 2007-12-24 12:00"',
        "date = 2007-12-24T13:00:00.5+01:00",
        'date = "2007-12-24t12:00:00z"',
    ],
)
def test_the_date_is_in_gmt_and_a_day_alone_is_its_noon(tmp_path, text):
    (tmp_path / "a.toml").write_text(text)
    assert Device(find_phone(tmp_path / "a.toml")).now_ms == 1_198_497_600_000


@pytest.mark.parametrize("name", bundled_phones())
def test_a_profile_line_gives_back_its_phone(name):
    phone = find_phone(name)
    assert midp.Log.parse(f"profile: {write_profile(phone)}").header.profile == phone


def test_a_font_file_adds_glyphs_and_the_log_finds_it(tmp_path):
    class Writer(midp.Game):
        def paint(self, g):
            g.drawString("漢", 0, 0, 0)

    (tmp_path / "han.bdf").write_text(
        "STARTFONT 2.1\nFONTBOUNDINGBOX 8 2 0 0\nCHARS 1\nSTARTCHAR han\nENCODING 28450\n"
        "DWIDTH 8 0\nBBX 8 2 0 0\nBITMAP\nFF\n81\nENDCHAR\nENDFONT\n"
    )
    emulator = midp.Emulator(Writer, font=tmp_path / "han.bdf")
    emulator.step()
    assert (emulator.screen[..., 0] == 0).sum() == 10
    emulator.log.save(tmp_path / "r.log")
    assert midp.verify(tmp_path / "r.log", Writer).in_sync
    (tmp_path / "han.bdf").unlink()
    with pytest.raises(midp.InputError, match="--font"):
        midp.verify(tmp_path / "r.log", Writer)


def own_phone(tmp_path, text):
    (tmp_path / "mine.toml").write_text(text)
    return find_phone(tmp_path / "mine.toml")


def test_weights_are_inherited_one_by_one(tmp_path):
    stock = find_phone("nokia-6300").weights
    assert own_phone(tmp_path, 'base = "nokia-6300"\nspeed = 1_000_000').weights == stock
    mine = own_phone(tmp_path, 'base = "nokia-6300"\n[weights]\nDivide = 3')
    assert mine.weights == stock._replace(divide=3)
    assert own_phone(tmp_path, "weights.array = 2").weights == Weights(array=2)
    assert "weights" not in own_phone(tmp_path, "speed = 5000").as_table()


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("speed = 1_000_001", "speed: need a whole number from 10 to 1,000,000"),
        ("weights = 3", "weights: need a table"),
        ("weights.devide = 3", "weights: unknown weight 'devide'.*divide"),
        ("weights.copy = 0", "weights: copy: need a whole number from 1 to 10,000"),
    ],
)
def test_bad_timing_is_refused(tmp_path, text, problem):
    with pytest.raises(midp.InputError, match=problem):
        own_phone(tmp_path, text)


def test_a_recording_has_its_own_weights_or_none():
    text = str(midp.Emulator("snake", phone="nokia-6300").log)
    assert midp.Log.parse(text).header.profile.weights == find_phone("nokia-6300").weights
    older = midp.Log.parse(re.sub(r"\s+weights\.\w+=\d+", "", text))
    assert midp.Emulator("snake", input=older).log.header.profile.weights is None


def test_a_recorded_handset_keeps_its_model():
    log = midp.Log.parse(str(midp.Emulator("snake", phone="nokia-6300").log))
    assert log.header.profile.model == "Nokia 6300"
