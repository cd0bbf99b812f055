"""External references."""

import pytest

from midp.m3g.loader.budget import MAX_FILES
from midp.m3g.loader.files import MAX_NESTING
from tests.m3g.loader.loading import argb, image_file, load, only, refusal
from tools.m3g_writer import M3GWriter

PNG = image_file("L", [0x11])


def referring_to(*names):
    file = M3GWriter(compressed=True)
    for name in names:
        file.external(name)
    return file


@pytest.mark.parametrize(
    ("base", "name", "resolved"),
    [
        ("/a/b.m3g", "c.png", "/a/c.png"),
        ("/a/b.m3g", "/c.png", "/c.png"),
        ("/a/b.m3g", "./d/../../e/é.png", "/e/é.png"),
        ("/a/b.m3g", "../../c.png", "/c.png"),
        ("/a/b.m3g", "maps\\c.png", "/a/maps/c.png"),
        ("/a/b.m3g", "file:///E:/c.png", "file:///E:/c.png"),
        ("file:///E:/a/b.m3g", "../c.png", "file:///E:/c.png"),
        ("http://example.com/a/b.m3g", "c.png", "http://example.com/a/c.png"),
        ("http://example.com/a/b.m3g", "/c.png", "http://example.com/c.png"),
    ],
)
def test_names(base, name, resolved):
    assert argb(only(base, {base: referring_to(name), resolved: PNG})) == [0xFF11_1111]


def test_a_name_without_a_base_starts_at_the_root():
    assert only("a/c.png", {"/a/c.png": PNG})
    assert len(load(referring_to("a/c.png", "/a/c.png"), {"/a/c.png": PNG})) == 2


def test_a_name_is_relative_to_the_file_that_holds_it():
    files = {"/a.m3g": referring_to("b/c.m3g", "e.png"), "/b/c.m3g": referring_to("d.png")}
    assert len(load("/a.m3g", files | {"/b/d.png": PNG, "/e.png": PNG})) == 2


def test_a_reference_stands_for_the_first_root_and_is_loaded_afresh(file):
    part = M3GWriter()
    part.group([part.light(user_id=1)], user_id=2)
    part.group(user_id=3)
    file.group([file.external("/part.m3g"), file.external("/part.m3g")])
    group = only(file, {"/part.m3g": part})
    assert [node.getUserID() for node in group.descendants()] == [0, 2, 1, 2, 1]


def test_the_type_of_a_reference_is_checked(file):
    file.group([file.external("/a.png")])
    assert "for its Node, but that has the type Image2D" in refusal(file, {"/a.png": PNG})


def test_a_reference_may_come_late_and_unannounced(file):
    file.material()
    file.texture(file.external("/a.png"))
    assert argb(load(file, {"/a.png": PNG})[1].getImage()) == [0xFF11_1111]


def test_an_error_names_every_file_on_the_way():
    assert refusal("/a.m3g", {"/a.m3g": referring_to("b.png")}) == (
        "cannot load '/a.m3g': object 2 (external reference): "
        "cannot load '/b.png': there is no /b.png"
    )


@pytest.mark.parametrize("name", ["a.m3g", "b.m3g", "./c/../a.m3g"])
def test_loops(name):
    files = {"/a.m3g": referring_to("b.m3g"), "/b.m3g": referring_to(name)}
    assert refusal("/a.m3g", files).endswith("the external references form a loop")


def test_nesting_is_bounded():
    files = {f"/{at}": referring_to(f"{at - 1}") for at in range(2, 99)} | {"/1": PNG}
    assert only(f"/{MAX_NESTING}", files)
    assert refusal(f"/{MAX_NESTING + 1}", files).endswith(f"more than {MAX_NESTING} deep")


def test_fan_out_is_bounded(file):
    file.material()
    files = {f"/{at}": bytes(referring_to(*[f"{at - 1}"] * 10)) for at in range(1, 13)}
    assert refusal("/12", files | {"/0": file}).endswith(f"more than {MAX_FILES} files")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"a.png", "does not end where"),
        (b"a.png\0b", "does not end where"),
        (b"\xff.png\0", "not UTF-8"),
        (b"a" * 2000 + b"\0", "longer than"),
    ],
)
def test_damaged_names(file, data, message):
    file.add(255, data)
    assert message in refusal(file)
