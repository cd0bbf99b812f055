"""The lint rule that keeps packages out of each other's private members."""

import pytest

from tools.private_access import LIMIT, accesses, problems

OWNER = """
class Image:
    __slots__ = ("_width",)
    def _flush(self):
        self._x = 0
def _helper(): ...
"""


def found_in(tmp_path, source, file="game/sprite.py"):
    for name, text in (
        ("lcdui/image.py", OWNER),
        ("jvm/runtime/heap.py", "_free = 0"),
        (file, source),
    ):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    return accesses(tmp_path)


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("def paint(image): return image._width", "_width"),
        ("def paint(layer): layer.image._flush()", "_flush"),
        ("def paint(image): image._x = 1", "_x"),
        ("from midp.lcdui.image import _helper", "_helper"),
        ("from midp.lcdui import image\nimage._helper()", "_helper"),
        ("from midp.lcdui import Image\n_x = 0\ndef paint(it: Image): return it._x", "_x"),
    ],
)
def test_another_packages_member_is_found(tmp_path, source, name):
    assert [access.name for access in found_in(tmp_path, source)] == [name]


def test_a_package_may_use_its_own(tmp_path):
    assert found_in(tmp_path, "def paint(image): return image._width", "lcdui/raster/a.py") == []


def test_the_parts_of_the_jvm_are_packages(tmp_path):
    assert len(found_in(tmp_path, "def count(heap): heap._free", "jvm/library/system.py")) == 1


def test_only_a_few_uses_on_listed_hot_paths_pass(tmp_path):
    found, hot = found_in(tmp_path, "def paint(it): it._width"), {"game/sprite.py": {"paint"}}
    assert list(problems(found, hot)) == []
    assert list(problems(found, {})) == [
        "midp/game/sprite.py:1: _width is private to another package"
    ]
    assert "can be taken out" in next(problems([], hot))
    assert "the limit is" in next(problems(found * (LIMIT + 1), hot))
