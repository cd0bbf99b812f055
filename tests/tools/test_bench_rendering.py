"""The 3D benchmark draws what it says that it does. No test here depends on a time."""

import shutil

import pytest

from tools.bench import rendering, terrain
from tools.bench.timing import Skipped
from tools.mesa import gl
from tools.mesa.scenes.parts import NIGHT


def test_the_terrain_has_2000_triangles_that_move_and_fill_the_screen():
    scene = terrain.Terrain(terrain.FILTERS["nearest"])
    assert scene.hills.getIndexBuffer(0).getIndexCount() == 3 * 2000
    ours, last = terrain.OurTerrain(scene), 0
    for frame in range(terrain.SWAY_FRAMES + 1):
        ours.draw(frame)
        assert (ours.pixels() != NIGHT).all() and (ours.pixels() != last).mean() > 0.2
        last = ours.pixels().copy()


@pytest.mark.skipif(not (gl.is_installed() and shutil.which("ecj")), reason="needs Mesa and ecj")
def test_midp_mesa_and_the_jar_draw_the_same_terrain(monkeypatch):
    """The group stops if their pictures differ."""
    monkeypatch.setattr(rendering, "ROUNDS", 1)
    peers = [row.peer for row in rendering.rows()]
    assert peers == ["llvmpipe, one thread", "real time"] * 2 + ["real time"]


def test_it_is_skipped_without_mesa(monkeypatch):
    monkeypatch.setattr(gl, "is_installed", lambda: False)
    with pytest.raises(Skipped, match="libosmesa6"):
        list(rendering.rows())
