"""The built-in font covers what it promises, fits its lines and keeps its letters apart."""

import string
from collections import defaultdict

import pytest

from midp.lcdui.glyphs import face


def span(first, last):
    return "".join(map(chr, range(first, last + 1)))


LATIN = span(0x21, 0x7E) + span(0xA1, 0x17F)
CYRILLIC = span(0x400, 0x45F) + "ҐґҒғҖҗҚқҢңҮүҰұҲҳӘәӨөӢӣӮӯ"
PUNCTUATION = "–—‘’‚“”„†•…‹›€№™←↑→↓"
every_style = pytest.mark.parametrize(
    ("index", "bold"), [(index, bold) for index in range(3) for bold in (False, True)]
)


def ink(glyph):
    rows, columns = glyph.bits.nonzero()
    return frozenset(zip((columns + glyph.left).tolist(), (rows + glyph.top).tolist(), strict=True))


@every_style
def test_every_promised_character_has_ink_inside_its_cell(index, bold):
    font = face(index)
    assert font.ascent + font.descent == (9, 12, 16)[index]
    for char in LATIN + CYRILLIC + PUNCTUATION:
        glyph = font.glyph(char, bold)
        assert glyph is not None and ink(glyph), char
        for x, y in ink(glyph):
            assert 0 <= x < glyph.advance - 1 and -font.ascent <= y < font.descent, char


@every_style
def test_whatever_else_composes_stays_inside_the_line(index, bold):
    font = face(index)
    for char in span(0x180, 0x2700):
        if glyph := font.glyph(char, bold):
            assert all(-font.ascent <= y < font.descent for _, y in ink(glyph)), char


@every_style
@pytest.mark.parametrize(
    ("alphabet", "twins"), [(LATIN, ["-\xad", "ÐĐ"]), (CYRILLIC + string.digits, [])]
)
def test_different_characters_look_different(index, bold, alphabet, twins):
    by_shape = defaultdict(str)
    for char in alphabet:
        by_shape[ink(face(index).glyph(char, bold))] += char
    assert [chars for chars in by_shape.values() if len(chars) > 1] == twins


@every_style
def test_capitals_and_digits_stand_on_the_baseline_and_digits_share_a_width(index, bold):
    font = face(index)
    for char in string.ascii_uppercase.replace("Q", "") + string.digits:
        assert max(y for _, y in ink(font.glyph(char, bold))) == -1, char
    assert len({font.glyph(digit, bold).advance for digit in string.digits}) == 1


@pytest.mark.parametrize(("index", "width"), [(0, 5), (1, 6), (2, 8)])
def test_text_is_as_narrow_as_games_assume_and_bold_is_heavier(index, width):
    font, text = face(index), "The quick brown fox jumps over the lazy dog"
    assert sum(font.glyph(char, False).advance for char in text) <= width * len(text)
    for char in string.ascii_letters:
        assert len(ink(font.glyph(char, True))) > len(ink(font.glyph(char, False)))


def test_an_accent_sits_above_its_letter_and_replaces_a_dot():
    font = face(1)
    assert ink(font.glyph("é")) - ink(font.glyph("e")) == {(3, -9), (2, -8)}
    assert ink(font.glyph("í")) - ink(font.glyph("ı")) == {(1, -9), (0, -8)}


def test_a_missing_character_has_no_glyph_and_a_space_has_no_ink():
    font = face(0)
    assert font.glyph("中") is None and font.glyph("\ud800") is None and ink(font.missing_glyph)
    assert not ink(font.glyph("\xa0")) and font.glyph("\xa0").advance == font.glyph(" ").advance > 0
