"""Which pixels a triangle covers, and the values that they get."""

import numpy as np
import pytest

from midp.m3g.appearance import CompositingMode, PolygonMode
from midp.m3g.camera import Camera
from midp.m3g.texture import Texture2D
from tests.m3g.render.drawing import (
    SIZE,
    STEPS,
    array_of,
    bound,
    colour_of,
    draw,
    mesh,
    square,
    texture_of,
)

COUNTING = {"Blending": CompositingMode.ALPHA_ADD, "DepthTestEnable": False}
ONE = 0xFF00_0001


def covered(corners):
    """The top-left rule, by edge functions on integers."""
    a, b, c = (np.array(corners) * STEPS).astype(int)
    if (area := np.linalg.det([b - a, c - a]).round()) < 0:
        b, c = c, b
    y, x = np.indices((SIZE, SIZE)) * STEPS + STEPS // 2
    inside = np.full((SIZE, SIZE), area != 0)
    for (x0, y0), (x1, y1) in ((a, b), (b, c), (c, a)):
        side = (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)
        inside &= (side > 0) | ((side == 0) & (y1 < y0 or (y1 == y0 and x1 > x0)))
    return inside


@pytest.mark.parametrize("grain", [2, STEPS])
def test_a_triangle_covers_the_pixels_that_the_top_left_rule_gives(grain):
    random = np.random.default_rng(grain)
    for _ in range(400):
        corners = random.integers(-8 * grain, (SIZE + 8) * grain, (3, 2)) / grain
        assert ((draw(mesh(corners)) != 0) == covered(corners)).all(), corners


def jittered_grid(random, cells, span, grain):
    points = np.indices((cells + 1, cells + 1)).reshape(2, -1).T * span / cells
    points += random.uniform(-0.2, 0.2, points.shape) * span / cells
    first = np.arange(cells * (cells + 1)).reshape(cells, -1)[:, :-1].ravel()
    steps = [(0, 1, cells + 1), (cells + 1, 1, cells + 2)]
    return np.round(points * grain) / grain, [at + np.array(step) for at in first for step in steps]


@pytest.mark.parametrize("seed", range(5))
def test_a_mesh_covers_each_pixel_once(seed):
    points, triangles = jittered_grid(np.random.default_rng(seed), 12, SIZE + 16, 2)
    assert colour_of(draw(mesh(points - 8, ONE, triangles, **COUNTING))) == ONE


@pytest.mark.parametrize("seed", range(20))
def test_clipping_leaves_no_cracks(seed):
    """A steep wall fills the view, and runs through the near plane and the guard band beside it."""
    random, camera = np.random.default_rng(seed), Camera()
    camera.setPerspective(30, 1, 0.05, 5000)
    points, triangles = jittered_grid(random, 1 + seed % 5, 600, STEPS)
    wall = mesh(points - 300, ONE, triangles, **COUNTING)
    wall.setTranslation(0, 0, -random.uniform(0.3, 20))
    wall.setOrientation(random.uniform(20, 60), *random.normal(size=2), 0)
    assert colour_of(draw(wall, camera=camera)) == ONE


def test_the_near_and_far_planes_cut_a_triangle():
    ramp = mesh([(0, 0, 200), (0, SIZE, 200), (SIZE, 0, -200), (SIZE, SIZE, -200)])
    assert np.flatnonzero(draw(ramp).all(axis=0)).tolist() == list(range(8, 24))


def test_what_is_behind_the_camera_is_not_drawn():
    camera = Camera()
    camera.setPerspective(90, 1, 1, 100)
    corners = [(-5, -5), (5, -5), (0, 5)]
    assert draw(mesh([(*corner, -10) for corner in corners]), camera=camera).any()
    assert not draw(mesh([(*corner, 10) for corner in corners]), camera=camera).any()


def test_a_texture_is_corrected_for_perspective():
    """Its middle is 2 away, on a wall from (-1, z = -1) to (3, z = -3): three quarters across."""
    camera = Camera()
    camera.setPerspective(90, 1, 0.5, 10)
    wall = mesh([(-1, 9, -1), (-1, -9, -1), (3, 9, -3), (3, -9, -3)])
    wall.vertices.setTexCoords(0, array_of([(0, 0), (0, 0), (1, 0), (1, 0)]), 1, None)
    wall.getAppearance(0).setTexture(0, texture_of([0xFF00_0000, 0xFFFF_FFFF]))
    assert (draw(wall, camera=camera)[5] & 1).tolist() == [0] * 24 + [1] * 8


def test_colours_are_interpolated_at_the_centres_of_pixels():
    ramp = square()
    ramp.vertices.setColors(array_of([(0, 0, 7), (0, 255, 7), (255, 0, 7), (255, 255, 7)], 1))
    shade = np.floor((np.arange(SIZE) + 0.5) * 255 / SIZE + 0.5).astype(np.uint32)
    assert (draw(ramp) == 0xFF00_0007 | shade << 16 | shade[:, None] << 8).all()


def test_a_flat_triangle_has_its_third_vertex_s_colour_even_when_clipped():
    strip = mesh([(0, 0, 0), (0, SIZE, 0), (SIZE, 0, 150), (SIZE, SIZE, 0)])
    strip.getAppearance(0).getPolygonMode().setShading(PolygonMode.SHADE_FLAT)
    strip.vertices.setColors(array_of([(0, 0, 1), (0, 0, 2), (0, 0, 3), (0, 0, 4)], 1))
    pixels = draw(strip) & 255
    assert (pixels[2, 2], pixels[30, 30], set(pixels.ravel())) == (3, 4, {0, 3, 4})


@pytest.mark.parametrize("culling", ["BACK", "FRONT", "NONE"])
@pytest.mark.parametrize("winding", ["CCW", "CW"])
def test_culling_and_winding_apply_to_every_triangle_of_a_strip(culling, winding):
    modes = getattr(PolygonMode, f"CULL_{culling}"), getattr(PolygonMode, f"WINDING_{winding}")
    is_drawn = culling == "NONE" or (culling == "BACK") == (winding == "CCW")
    assert colour_of(draw(square(Culling=modes[0], Winding=modes[1]))) == is_drawn * 0xFFFF_FFFF


def test_the_viewport_s_place_and_clip_change_no_pixel():
    random, camera = np.random.default_rng(1), Camera()
    camera.setPerspective(70, 1, 1, 50)
    texture = texture_of(random.integers(0, 1 << 32, (16, 16)))
    texture.setFiltering(Texture2D.FILTER_LINEAR, Texture2D.FILTER_LINEAR)
    soup = mesh(random.uniform(-9, 5, (60, 3)), Texture=(0, texture))
    soup.vertices.setTexCoords(0, array_of(random.integers(-99, 99, (60, 2))), 0.02, None)
    whole = draw(soup, camera=camera)
    graphics, pixels = bound(camera=camera)
    graphics.setViewport(-5, 11, SIZE, SIZE)
    graphics.render(soup, None)
    assert len(np.unique(whole)) > 500
    assert (pixels[11:, :-5] == whole[:-11, 5:]).all()
    assert not pixels[:11].any() and not pixels[:, -5:].any()
