import sys
from pathlib import Path

import numpy as np
import pytest

from midp.fonts.installed import InstalledFonts, font_folders
from midp.lcdui.glyphs import TextStyle
from tests.fonts.font_files import hex_font, install, outline_font, pattern, pcf_font


@pytest.fixture
def fonts(monkeypatch, tmp_path):
    def installed(files):
        install(monkeypatch, tmp_path, files)
        return InstalledFonts(font_folders())

    return installed


def line(height):
    return TextStyle(height, height - 3, 6, 0)


def test_bitmaps_of_the_right_size_come_first_and_then_outlines(fonts):
    found = fonts(
        {
            "misc/wenquanyi_9pt.pcf": pcf_font("一"),
            "unifont.hex": hex_font("一三λ"),
            "a/b/NotoSansCJK-Regular.ttc": outline_font("一二三λ"),
            "DejaVuSans.ttf": outline_font("λ一\ue000", top=500),
            "unknown.ttf": outline_font("四"),
        }
    )
    assert np.array_equal(found.glyph("一", line(11)).bits, pattern("一", 11))
    assert np.array_equal(found.glyph("一", line(17)).bits, pattern("一", 16))
    for char, height, size in ("一", 24, 22), ("二", 11, 12), ("三", 11, 12):
        glyph = found.glyph(char, line(height))
        assert glyph.bits.all() and glyph.advance == size
    greek = found.glyph("λ", line(14))
    assert (greek.advance, greek.top + len(greek.bits)) == (11, 0)  # DejaVu's, on the baseline
    assert found.glyph("四", line(14)) is found.glyph("\ue000", line(14)) is None


def test_a_bitmap_that_is_too_large_shrinks_and_keeps_its_strokes(fonts):
    stripes = "FFFE00000000" * 5 + "0000"
    found = fonts({"unifont.hex": f"4E09:{stripes}".encode()})
    glyph = found.glyph("三", line(11))
    assert glyph.advance == 12 and glyph.bits.shape[1] == 11
    assert glyph.bits[:, 0].tolist() == [1, 0, 1, 0, 1, 0, 1, 0, 1]
    assert line(11).baseline + glyph.top in range(11 - 9 + 1)


@pytest.mark.parametrize(
    "name", ["MSYH.TTC", "PingFang.ttc", "ヒラキ\u3099ノ角コ\u3099シック W3.ttc"]
)
def test_names_match_as_windows_and_macos_write_them(fonts, name):
    assert fonts({name: outline_font()}).glyph("一", line(14)).advance == 14


def test_a_damaged_font_and_a_loop_of_links_are_passed_over(fonts, tmp_path, caplog):
    (tmp_path / "loop").symlink_to(tmp_path)
    found = fonts({"wenquanyi_9pt.pcf": pcf_font()[:99], "simhei.ttf": outline_font()})
    assert all(found.glyph(char, line(12)).bits.all() for char in "一二")
    (message,) = caplog.messages
    assert "wenquanyi_9pt.pcf: the PCF font is damaged" in message


@pytest.mark.parametrize(
    ("platform", "folders"),
    [
        ("linux", ["/data/fonts", "/me/.fonts", "/nix/fonts", "/usr/share/fonts"]),
        ("darwin", ["/me/Library/Fonts", "/Library/Fonts", "/System/Library/Fonts"]),
        ("win32", ["/local/Microsoft/Windows/Fonts", "/windows/Fonts"]),
    ],
)
def test_each_systems_folders(monkeypatch, platform, folders):
    variables = {"HOME": "/me", "XDG_DATA_HOME": "/data", "XDG_DATA_DIRS": "/nix:"}
    for name, value in (variables | {"LOCALAPPDATA": "/local", "WINDIR": "/windows"}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("MIDP_FONT_PATH", raising=False)
    monkeypatch.setattr(sys, "platform", platform)
    assert [str(it) for it in font_folders() if str(it) in folders] == folders


def test_wenquanyi_as_debian_installs_it():
    folder = Path("/usr/share/fonts/X11/misc")
    if not (folder / "wenquanyi_9pt.pcf").exists():
        pytest.skip("needs the package xfonts-wqy")
    found = InstalledFonts((folder,))
    for height, size in {11: 12, 14: 14, 17: 16}.items():
        one, two, dragon = (found.glyph(char, line(height)) for char in "一二龙")
        assert one.advance == two.advance == dragon.advance == size
        strokes = [(glyph.bits.sum(axis=1) > size // 2).sum() for glyph in (one, two)]
        assert strokes == [1, 2]
        assert 0 <= height - 3 + dragon.top <= height - len(dragon.bits)
