import gzip
import random

import numpy as np
import pytest

from midp.errors import InputError
from midp.fonts import files
from midp.fonts.files import font_from
from midp.fonts.fitting import fitted_glyph
from midp.lcdui.glyphs import TextStyle
from tests.fonts.font_files import (
    HAN,
    bdf_font,
    collection,
    hex_font,
    outline_font,
    pattern,
    pcf_font,
)

MEDIUM, SMALL = TextStyle(14, 11, 6, 0), TextStyle(11, 9, 5, 0)

BITMAP_FONTS = {
    "bdf": bdf_font,
    "bdf.gz": lambda: gzip.compress(bdf_font()),
    "pcf": pcf_font,
    "pcf.gz": lambda: gzip.compress(pcf_font()),
    "pcf, little-endian": lambda: pcf_font(layout=0, compressed=False),
    "pcf, swapped units": lambda: pcf_font(layout=0x2A),
    "pcf, low bit first": lambda: pcf_font(layout=0x15),
    "pcf, GB 2312": lambda: pcf_font(
        registry="GB2312.1980", code=lambda char: int.from_bytes(char.encode("gb2312")) & 0x7F7F
    ),
    "ttf with a strike": lambda: outline_font(strike=12),
    "ttc": lambda: collection(outline_font(), outline_font(strike=12)),
}


@pytest.mark.parametrize("kind", BITMAP_FONTS)
def test_every_format_gives_the_same_bitmaps(kind):
    font = font_from(BITMAP_FONTS[kind](), "any name")
    for char in HAN:
        glyph = fitted_glyph(font, char, MEDIUM)
        assert np.array_equal(glyph.bits, pattern(char, 11))
        assert glyph[1:] == (0, -10, 12)
    assert [font.glyph(char, 12) for char in "丁한λ\U00020000"] == [None] * 4


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_hex_font_keeps_its_size_and_starts_at_the_top_of_a_lower_line(encoding):
    text = "# a comment\n\n" + hex_font().decode() + "03BB:" + "81" * 16
    font = font_from(text.replace("\n", "\r\n").encode(encoding), "font")
    glyph = fitted_glyph(font, "三", MEDIUM)
    assert np.array_equal(glyph.bits, pattern("三", 16)) and glyph[1:] == (0, -11, 16)
    assert font.glyph("λ", 16).bits.tolist() == [[1, 0, 0, 0, 0, 0, 0, 1]] * 16
    assert font.glyph("丁", 16) is None


@pytest.mark.parametrize("cff", [False, True])
def test_outlines_fit_the_line_and_a_glyph_like_notdef_is_still_a_glyph(cff):
    font = font_from(outline_font(cff=cff), "font")
    for height, size in {9: 12, 12: 12, 14: 14, 17: 16, 20: 18, 26: 24}.items():
        glyph = fitted_glyph(font, "一", TextStyle(height, height - 3, 6, 0))
        assert glyph.advance == size and glyph.bits.all()
        assert all(abs(side - size / 2) <= 1 for side in glyph.bits.shape)
    assert fitted_glyph(font, "丁", MEDIUM) is None


@pytest.mark.parametrize("top", [500, 545, 625])
def test_a_top_between_two_pixels_does_not_lift_a_glyph(top):
    font = font_from(outline_font("λ H", cff=True, top=top), "font")
    glyph = fitted_glyph(font, "λ", TextStyle(17, 13, 7, 0))
    assert abs(glyph.top + top * 13 / 1000) <= 0.5


def test_outlines_are_used_where_no_strike_is_near():
    font = font_from(outline_font(strike=12), "font")
    glyph = fitted_glyph(font, "一", TextStyle(26, 18, 7, 0))
    assert glyph.advance == 24 and glyph.bits.all()


def test_unifonts_outlines_are_drawn_only_at_their_own_size():
    font = font_from(outline_font(family="Unifont"), "font")
    assert fitted_glyph(font, "一", SMALL).advance == 16


def test_an_accent_takes_no_room_and_bold_leaves_an_ideograph_its_width():
    font = font_from(bdf_font("ัλ一"), "font")
    assert fitted_glyph(font, "ั", MEDIUM)[1:] == (-12, -10, 0)
    bold = MEDIUM._replace(style=1)
    assert fitted_glyph(font, "λ", bold).advance == 13
    assert np.array_equal(fitted_glyph(font, "一", bold).bits, pattern("一", 11))
    outlines = font_from(outline_font(), "font")
    plain, thick = (fitted_glyph(outlines, "一", TextStyle(26, 18, 7, it)) for it in (0, 1))
    assert thick.advance == plain.advance and thick.bits.sum() > plain.bits.sum()


DAMAGED = {
    "is not a BDF, PCF": lambda: b"\x89PNG\r\n\x1a\n",
    " is not a ": lambda: b"",
    "gzip file is damaged": lambda: gzip.compress(pcf_font())[:-30],
    "PCF font is damaged": lambda: pcf_font()[:-1],
    "unknown character set": lambda: pcf_font(registry="KOI8"),
    "OpenType font is damaged": lambda: outline_font()[:-40],
    "no one-colour glyphs": lambda: outline_font(""),
    ":11: a line of a .hex font": lambda: hex_font()[:-5],
    ":3: .*ENCODING": lambda: gzip.compress(bdf_font().replace(b"19968", b"x")),
}


@pytest.mark.parametrize("message", DAMAGED)
def test_a_bad_file_gets_one_line_that_names_it(message):
    with pytest.raises(InputError, match=rf"^my\.font.*{message}[^\n]*$"):
        font_from(DAMAGED[message](), "my.font")


def test_a_small_file_cannot_unpack_to_a_huge_one(monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to more than"):
        font_from(gzip.compress(bytes(1001)), "font")


@pytest.mark.parametrize(
    "make", [lambda: pcf_font("一丁"), lambda: outline_font("一丁 H", strike=12)]
)
def test_random_damage_gives_an_input_error_or_a_font_that_works(make):
    data, rng, refused = make(), random.Random(1), 0
    for _ in range(200):
        damaged = bytearray(data)
        for _ in range(4):
            damaged[rng.randrange(len(data))] = rng.choice([0, 1, 127, 128, 255])
        try:
            font = font_from(bytes(damaged), "font")
        except InputError:
            refused += 1
        else:
            fitted_glyph(font, "一", MEDIUM)
    assert 0 < refused < 200
