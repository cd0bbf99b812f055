"""Our renderer beside Mesa's OpenGL. `python -m tools.mesa --out FOLDER` shows every scene."""

import PIL.Image
import pytest

from tools.mesa import __main__ as tool
from tools.mesa import compare, gl
from tools.mesa.scenes import SCENES, Tolerance

pytestmark = pytest.mark.skipif(not gl.is_installed(), reason="needs libosmesa6")


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_agrees_with_mesa_only_while_it_has_its_feature(name, tmp_path):
    scene = SCENES[name]
    theirs = compare.draw_mesas(scene)
    ours, (levels, allowed) = compare.draw_ours(scene), scene.tolerance
    if not compare.agree(ours, theirs, scene.tolerance):
        compare.side_by_side(ours, theirs).save(path := tmp_path / f"{name}.png")
        pytest.fail(
            f"{compare.share_beyond(ours, theirs, levels):.2%} of the pixels differ by more than "
            f"{levels}, and {allowed:.2%} may. Ours, Mesa's and the difference are in {path}"
        )
    without = compare.draw_ours(scene, on=False)
    assert not compare.agree(without, theirs, Tolerance(levels, 4 * allowed))


def test_the_tool_writes_a_table_a_sheet_and_pins(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(compare, "PINS", tmp_path / "pins.json")
    compare.PINS.write_text('{"fill_rule": "old", "decal": "kept", "no_such_scene": "dropped"}')
    assert tool.main(["fill_rule", "--out", str(tmp_path / "new"), "--pin"]) == 0
    assert "| fill_rule | " in capsys.readouterr().out
    assert PIL.Image.open(tmp_path / "new/sheet.png").getbbox()
    digest = compare.digest(compare.draw_ours(SCENES["fill_rule"]))
    assert compare.pinned_digests() == {"fill_rule": digest, "decal": "kept"}


def test_the_tool_will_not_pin_a_picture_that_disagrees(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(compare, "PINS", tmp_path / "pins.json")
    other = compare.draw_mesas(SCENES["decal"])
    monkeypatch.setattr(compare, "draw_mesas", lambda _: other)
    assert tool.main(["fill_rule", "--pin"]) == 1
    assert "too many" in capsys.readouterr().out and not compare.PINS.exists()
