from pathlib import Path

import pytest

import midp
from midp import InputError, Log
from midp.replay import glyph_lines
from tests.fonts.font_files import WRITER

SAMPLE = Path(__file__).parent / "data/version-2-glyphs.log"
LINE = "glyph U+4E00 font=14/11/6/0 advance=12 left=0 top=-5 size=11x1 bits=ffe0"


@pytest.mark.parametrize(
    "resave",
    [
        lambda line: line,
        lambda line: line.upper() if line.startswith("glyph") else line,
        lambda line: line.replace(" ", ";") + ";;;",
        lambda line: ",".join(f'"{word}"' for word in line.split()),
    ],
)
def test_the_sample_replays_with_no_font(tmp_path, monkeypatch, resave):
    monkeypatch.setenv("MIDP_FONT_PATH", "")
    (tmp_path / "writer.py").write_text(WRITER, "utf-8")
    log = Log.parse("".join(f"{resave(line)}\r\n" for line in SAMPLE.read_text().splitlines()))
    assert str(log) == SAMPLE.read_text() and len(log.glyphs) == 6
    assert midp.verify(log, tmp_path / "writer.py").in_sync


def test_a_repeated_line_counts_once_and_a_blank_glyph_has_no_bits():
    blank = "glyph U+3000 font=14/11/6/0 advance=12 left=0 top=0 size=0x0 bits="
    assert list(map(str, Log.parse(f"{LINE}\n{blank}\n{LINE}\n").glyphs)) == [LINE, blank]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("ffe0", "ff", "bits do not fill 11x1"),
        ("ffe0", "ffe", "damaged"),
        ("4E00", "110000", "damaged"),
        ("advance=12", "advance=-1", "damaged"),
        ("advance=12", "advance=" + "9" * 5000, "damaged"),
        ("advance=12", "advance=129", "at most 128 pixels"),
        ("top=-5", "top=-99999", "at most 128 pixels"),
        ("11x1", "99999x99999", "at most 128 pixels"),
        ("ffe0", "0000", "two different glyphs"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_line_is_named(old, new, message):
    with pytest.raises(InputError, match=f"log:2: .*{message}"):
        Log.parse(f"{LINE}\n{LINE.replace(old, new)}\n")


@pytest.mark.parametrize(("limit", "value"), [("MAX_GLYPHS", 2), ("MAX_PIXELS", 22)])
def test_a_logs_glyphs_are_limited(monkeypatch, limit, value):
    monkeypatch.setattr(glyph_lines, limit, value)
    with pytest.raises(InputError, match="log:3: a log can have at most"):
        Log.parse("".join(LINE.replace("4E00", f"4E0{n}") + "\n" for n in range(3)))
