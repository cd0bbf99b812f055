import pytest

from midp.errors import InputError
from midp.lcdui import bdf
from midp.lcdui.bdf import read_bdf

FONT = """STARTFONT 2.1
FONTBOUNDINGBOX 9 3 0 -1
CHARSET_REGISTRY "ISO10646"
CHARSET_ENCODING "1"
STARTCHAR middle
ENCODING 20013
DWIDTH 11 0
BBX 9 3 1 -1
BITMAP
0800
FF80
A000
ENDCHAR
STARTCHAR space
ENCODING 32
DWIDTH 4 0
BBX 0 0 0 0
BITMAP
ENDCHAR
STARTCHAR unencoded
ENCODING -1 7
BBX 1 1 0 0
BITMAP
80
ENDCHAR
ENDFONT
"""
MIDDLE = [[0, 0, 0, 0, 1, 0, 0, 0, 0], [1] * 9, [1, 0, 1, 0, 0, 0, 0, 0, 0]]


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "font.bdf"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return {char: (g.bits.tolist(), *g[1:]) for char, g in read_bdf(path).items()}

    return read


@pytest.mark.parametrize(
    "content",
    [
        FONT,
        FONT.lower(),
        FONT.encode("utf-16"),
        "\ufeff" + FONT.replace("\n", " \r\n\r\n").replace(" ", "\t"),
        FONT.replace("FF80", "COMMENT © me\nFF800000").replace("A000", "A").encode("latin-1"),
        FONT.replace("ENDFONT\n", ""),
        FONT.replace("ISO10646", "ISO8859"),
    ],
)
def test_a_font_reads_the_same_however_untidy(read, content):
    assert read(content) == {"中": (MIDDLE, 1, -2, 11), " ": ([], 0, 0, 4)}


KEYWORDS = """STARTFONT FONT SIZE FONTBOUNDINGBOX STARTPROPERTIES ENDPROPERTIES CHARS STARTCHAR
    ENCODING SWIDTH DWIDTH BBX BITMAP ENDCHAR ENDFONT COMMENT"""
# The first glyph takes its box and its advance from the font, where a property could spoil them.
DEFAULTED = FONT.replace("DWIDTH 11 0\nBBX 9 3 1 -1\n", "")


@pytest.mark.parametrize("keyword", KEYWORDS.split())
@pytest.mark.parametrize(
    "line",
    [
        '{} "8 8 0 0"',
        "{} 5",
        "{} 1 1 0 0",
        'NOTICE "see {} ""here"""',
        'NOTICE "two lines,\n{} is the second"',
        "COMMENT {}",
    ],
)
def test_a_property_is_never_taken_for_a_keyword(read, keyword, line):
    block = f"STARTPROPERTIES 3\n{line.format(keyword)}\nCHARSET_REGISTRY KOI8\n"
    block += 'CHARSET_ENCODING "R"\nENDPROPERTIES\n'
    text = DEFAULTED.replace(
        "STARTCHAR middle\nENCODING 20013", block + "STARTCHAR a\nENCODING 246"
    )
    assert read(text) == {"Ж": (MIDDLE, 0, -2, 9), " ": ([], 0, 0, 4)}


@pytest.mark.parametrize("keyword", KEYWORDS.split())
def test_a_comment_or_glyph_name_is_never_taken_for_a_keyword(read, keyword):
    commented = FONT.replace("\n", f"\nCOMMENT {keyword}\nCOMMENT:{keyword}\n")
    assert read(commented) == read(FONT.replace("middle", keyword)) == read(FONT)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("CHARSET_REG", 'STARTPROPERTIES 3\nFONTBOUNDINGBOX "8 8 0 0"\nCHARSET_REG'),
        ("CHARSET_REG", "STARTPROPERTIES 99\nDWIDTH 1\nENDPROPERTIES\nCHARSET_REG"),
        ("CHARSET_REG", "STARTPROPERTIES 0\nDWIDTH 1\nENDPROPERTIES\nCHARSET_REG"),
        ("ENDFONT\n", "ENDFONT\nBitmap\nFontBoundingBox was widened by me.\n"),
    ],
)
def test_untidy_properties_and_notes_after_the_font_do_no_harm(read, old, new):
    assert read(DEFAULTED.replace(old, new)) == read(DEFAULTED)


def test_missing_metrics_come_from_the_font(read):
    assert read(FONT.replace("DWIDTH 11 0\nBBX 9 3 1 -1\n", ""))["中"] == (MIDDLE, 0, -2, 9)


@pytest.mark.parametrize(
    ("registry", "encoding", "code", "char"),
    [
        ("KOI8", "R", 0xF6, "Ж"),
        ("ISO8859", "7", 0xD9, "Ω"),
        ("Microsoft", "CP1251", 0xC6, "Ж"),
        ("JISX0208.1983", "0", 0x4366, "中"),
        ("GB2312.1980", "0", 0x5650, "中"),
    ],
)
def test_older_character_sets_become_unicode(read, registry, encoding, code, char):
    text = FONT.replace("ISO10646", registry).replace('"1"', encoding).replace("20013", str(code))
    assert read(text)[char][0] == MIDDLE


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", ":1: not a BDF font"),
        (b"\x89PNG\r\n\x1a\n", ":1: not a BDF font"),
        ("STARTFONT 2.1\nENDFONT\n", ":2: the font has no encoded glyphs"),
        (FONT.replace("FF80", "FG80"), ":11: a BITMAP row must be hexadecimal, got 'FG80'"),
        (FONT.replace("FF80\n", ""), ":12: .* has 2 BITMAP rows, but its BBX says 3"),
        (FONT.replace("BBX 9 3", "BBX 9 99999"), ":8: BBX needs 4 whole numbers of at most 256"),
        (FONT.replace("BBX 9 3", "BBX -9 3"), ":13: .* negative size"),
        (FONT.replace("20013", "x"), ":6: ENCODING needs 1 whole number"),
        (FONT.replace("ENCODING 20013\n", ""), ":12: .* has no ENCODING"),
        (FONT.replace("ENDCHAR\n", "", 1), ":13: STARTCHAR before"),
        (FONT[: FONT.index("A000")], ":11: the file ends in the middle of a glyph"),
        (FONT.replace("ISO10646", "KOI8"), ":13: unknown character set 'KOI8-1'"),
    ],
)
def test_a_bad_font_is_refused_with_its_line(read, content, message):
    with pytest.raises(InputError, match="font.bdf" + message):
        read(content)


def test_the_pixels_of_a_font_are_bounded(read, monkeypatch):
    monkeypatch.setattr(bdf, "MAX_PIXELS", 27)
    with pytest.raises(InputError, match="limit of 27 pixels"):
        read(FONT)
