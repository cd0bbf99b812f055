"""A jar's title, vendor and version, as people are shown them."""

import pytest

from midp.jvm.formats.jar import read_jar
from midp.jvm.formats.manifest import parse_attributes
from midp.jvm.suite import suite_label
from tests.jvm.assembly import write_jar

TITLES = {
    "utf-8": ["ぷよ\u3000ぷよ", "Żółw", "می\u200cروم"],
    "utf-16": ["魔塔"],
    "gbk": ["魔塔", "仙剑奇侠传", "俄罗斯方块", "QQ斗地主2"],
    "big5": ["三國志", "俄羅斯方塊"],
    "cp932": ["テトリス", "ﾃﾄﾘｽ", "魔界村", "ぷよ\u3000ぷよ"],
    "euc_kr": ["테트리스", "영웅서기2", "붕어빵 타이쿤"],
    "cp1251": ["Тетрис", "ТЕТРИС", "Морской бой", "Ёжик"],
    "cp1252": ["Pokémon", "Ninja\u2019s Tetris®", "Ação", "Tir à l'arc", "Größe"],
}


def jar_with(folder, manifest):
    return read_jar(write_jar(folder, {"META-INF/MANIFEST.MF": manifest}))


@pytest.mark.parametrize("encoding", TITLES)
def test_titles_are_readable_and_the_game_s_attributes_are_not_guessed(tmp_path, encoding):
    for title in TITLES[encoding]:
        text = f"MIDlet-1: {title}, , A\r\nMIDlet-Name: {title}\r\nMIDlet-Version: 1.2\r\n"
        jar = jar_with(tmp_path, text.encode(encoding))
        assert suite_label(jar) == (title, None, "1.2")
        assert jar.attributes == parse_attributes(text.encode(encoding))


def test_each_file_and_line_may_have_its_own_encoding(tmp_path):
    (tmp_path / "game.jad").write_bytes("MIDlet-Version: Первая".encode("cp1251"))
    manifest = "MIDlet-Name: 将棋\n".encode() + "MIDlet-Vendor: 掌上明珠".encode("gbk")
    assert suite_label(jar_with(tmp_path, manifest)) == ("将棋", "掌上明珠", "Первая")


def test_a_label_is_one_short_line_and_may_be_empty(tmp_path):
    assert suite_label(jar_with(tmp_path, b"")) == (None, None, None)
    manifest = b"MIDlet-1: \x1b[31mRed, , A\nMIDlet-Vendor: " + b"v" * 999
    assert suite_label(jar_with(tmp_path, manifest)) == ("?[31mRed", "v" * 200, None)
