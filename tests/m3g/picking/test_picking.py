import itertools
import pickle
import random

import numpy as np
import pytest
from pytest import approx

from midp.errors import (
    ArithmeticException,
    IllegalArgumentException,
    IllegalStateException,
    IndexOutOfBoundsException,
)
from midp.m3g.appearance import Appearance, CompositingMode, PolygonMode
from midp.m3g.camera import Camera
from midp.m3g.graphics3d import Graphics3D
from midp.m3g.group import Group, World
from midp.m3g.image import Image2D
from midp.m3g.mesh import Mesh
from midp.m3g.morphing import MorphingMesh
from midp.m3g.picking import RayIntersection, pick
from midp.m3g.skinning import SkinnedMesh
from midp.m3g.sprite import Sprite3D
from midp.m3g.texture import Texture2D
from midp.m3g.transform import Transform
from midp.m3g.vertices import TriangleStripArray
from midp.m3g.work import Step, Work
from tests.m3g.shapes import (
    EXTREMES,
    SQUARE,
    chain,
    floats,
    group_of,
    square,
    strip,
    vertex_array,
    vertex_buffer,
)

DOWN = (0.0, 0.0, 10.0, 0.0, 0.0, -1.0)


def cast(group, *source, scope=-1):
    result = RayIntersection()
    is_hit = pick(group, scope, *source, result)
    assert pick(group, scope, *source, None) is is_hit
    return result if is_hit else None


def normal(result):
    return result.getNormalX(), result.getNormalY(), result.getNormalZ()


def tex_coords(result, unit=0):
    return result.getTextureS(unit), result.getTextureT(unit)


def with_polygon_mode(culling, winding=PolygonMode.WINDING_CCW):
    appearance = Appearance()
    appearance.setPolygonMode(mode := PolygonMode())
    mode.setCulling(culling)
    mode.setWinding(winding)
    return appearance


def camera_at(z):
    camera = Camera()
    camera.setPerspective(90.0, 1.0, 1.0, 101.0)
    camera.setTranslation(0.0, 0.0, z)
    return camera


def test_a_miss_leaves_the_defaults():
    result = RayIntersection()
    assert not pick(group_of(square(11)), -1, *DOWN, result)
    assert (result.getIntersected(), result.getDistance(), result.getSubmeshIndex()) == (None, 0, 0)
    assert floats(result.getRay, 6) == [0, 0, 0, 0, 0, 1] and normal(result) == (0, 0, 1)
    assert tex_coords(result, 0) == tex_coords(result, 1) == (0, 0)


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (IllegalArgumentException, lambda: RayIntersection().getRay([0.0] * 5)),
        (IndexOutOfBoundsException, lambda: RayIntersection().getTextureS(-1)),
        (IndexOutOfBoundsException, lambda: RayIntersection().getTextureT(2)),
        (IllegalArgumentException, lambda: cast(Group(), 1, 1, 1, 0, 0, -0.0)),
        (IllegalStateException, lambda: cast(Group(), 0.5, 0.5, Camera())),
    ],
)
def test_exceptions(error, call):
    with pytest.raises(error):
        call()


def test_the_nearest_hit_is_measured_in_the_rays_own_length():
    near, twin = square(1), square(1)
    inner = group_of(near, twin)
    inner.setScale(1, 1, 2)
    group = group_of(square(-3), inner, square(11), square(1))
    group.setTranslation(50, 50, 50)
    result = cast(group, 0.5, 0.25, 10, 0, 0, -4)
    assert (result.getIntersected(), result.getDistance()) == (near, 2)
    assert floats(result.getRay, 6) == [0.5, 0.25, 10, 0, 0, -4]
    assert pickle.loads(pickle.dumps(result)).getDistance() == 2
    assert str(cast(group, 0, 0, 2, 0, 0, -1).getDistance()) == "0.0"


def test_scopes_are_not_inherited_but_the_picking_flag_is():
    root, group, inner = chain(3)
    inner.addChild(mesh := square())
    root.setPickingEnable(False)
    mesh.setRenderingEnable(False)
    inner.setScope(0)
    mesh.setScope(6)
    assert [bool(cast(group, *DOWN, scope=scope)) for scope in (0, 1, 2, -1)] == [0, 0, 1, 1]
    for node in (group, inner, mesh):
        node.setPickingEnable(False)
        assert not cast(group, *DOWN)
        node.setPickingEnable(True)


@pytest.mark.parametrize("positions", [None, SQUARE[:3]])
def test_only_meshes_that_take_part_are_validated(positions):
    group = group_of(mesh := Mesh(vertex_buffer(positions), strip(), None))
    assert not cast(group, *DOWN)
    mesh.setAppearance(0, Appearance())
    assert not cast(group, *DOWN, scope=0)
    with pytest.raises(IllegalStateException):
        cast(group, *DOWN)


def test_the_submesh_is_the_nearest_that_has_an_appearance():
    layers = [(x, y, z) for z in (0, 1, 2) for x, y, _ in SQUARE]
    submeshes = [strip(4, 0), strip(4, 8), strip(4, 4), strip(4, 0), strip(4, 999)]
    shown = Appearance()
    mesh = Mesh(vertex_buffer(layers), submeshes, [shown, None, shown, shown, None])
    result = cast(group_of(mesh), *DOWN)
    assert (result.getSubmeshIndex(), result.getDistance()) == (2, 9)


@pytest.mark.parametrize(
    ("culling", "winding", "sides"),
    [
        (PolygonMode.CULL_BACK, PolygonMode.WINDING_CCW, [True, False]),
        (PolygonMode.CULL_BACK, PolygonMode.WINDING_CW, [False, True]),
        (PolygonMode.CULL_FRONT, PolygonMode.WINDING_CCW, [False, True]),
        (PolygonMode.CULL_FRONT, PolygonMode.WINDING_CW, [True, False]),
        (PolygonMode.CULL_NONE, PolygonMode.WINDING_CW, [True, True]),
    ],
)
def test_culling_along_every_axis(culling, winding, sides):
    group = group_of(mesh := square())
    mesh.setAppearance(0, with_polygon_mode(culling, winding))

    def hits(front):
        return [bool(cast(group, *(side * front), *(-side * front))) for side in (1, -1)]

    for turns, front in enumerate(np.eye(3)[[2, 0, 1]]):
        mesh.setOrientation(120 * turns, 1, 1, 1)
        assert hits(front) == sides
    mesh.setScale(-1, 1, 1)  # A mirrored mesh shows its other side, as it does when it is drawn.
    assert hits(front) == sides[::-1]


def test_normals_are_interpolated_in_the_meshs_own_coordinates():
    mesh = square(normals=[(127, 0, 0), (0, 0, 30), (127, 0, 0), (0, 0, 30)])
    mesh.postRotate(90, 0, 0, 1)
    left, right = np.array([255, 1, 1]), np.array([1, 1, 61])
    expected = 0.25 * left / np.linalg.norm(left) + 0.75 * right / np.linalg.norm(right)
    result = cast(group_of(mesh), 0.2, 0.5, 1, 0, 0, -1)
    assert normal(result) == approx(expected / np.linalg.norm(expected))


@pytest.mark.parametrize(("winding", "sign"), [("WINDING_CCW", 1), ("WINDING_CW", -1)])
def test_without_normals_the_front_face_gives_one(winding, sign):
    appearance = with_polygon_mode(PolygonMode.CULL_NONE, getattr(PolygonMode, winding))
    slope = Mesh(vertex_buffer([(4 * x, y, -3 * x) for x, y, _ in SQUARE]), strip(), appearance)
    assert normal(cast(group_of(slope), *DOWN)) == approx((0.6 * sign, 0, 0.8 * sign))


def test_texture_coordinates_are_transformed_and_projected_but_not_wrapped():
    mesh = square(tex_coords=[(0, 0), (8, 0), (0, 8), (8, 8)])
    mesh.vertices.setTexCoords(1, vertex_array([(x, y, 3) for x, y, _ in SQUARE]), 2.0, (1, 2, -4))
    mesh.getAppearance(0).setTexture(1, texture := Texture2D(Image2D(Image2D.RGB, 1, 1)))
    by_r = Transform()
    by_r.set([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0])
    texture.setTransform(by_r)
    texture.setScale(10, -10, 1)
    result = cast(group_of(mesh), 0.5, -0.25, 1, 0, 0, -1)
    assert (tex_coords(result, 0), tex_coords(result, 1)) == ((6, 3), (10, -7.5))


def test_morphed_and_skinned_meshes_are_hit_where_they_now_are():
    raised = vertex_buffer([(x, y, 8) for x, y, _ in SQUARE])
    morphed = MorphingMesh(vertex_buffer(SQUARE), [raised], strip(), Appearance())
    morphed.setWeights([0.25])
    assert cast(group_of(morphed), *DOWN).getDistance() == 8

    bone = group_of(sword := square(3))
    skinned = SkinnedMesh(vertex_buffer(SQUARE, [(0, 0, 127)] * 4), strip(), Appearance(), bone)
    skinned.addTransform(bone, 1, 0, 4)
    bone.postRotate(90, 0, 1, 0)
    group = group_of(skinned)
    result = cast(group, 2, 0, 0, -1, 0, 0)
    assert (result.getIntersected(), result.getDistance()) == (skinned, approx(2))
    assert normal(result) == approx((1, 0, 0), abs=0.005)
    assert cast(group, 5, 0, 0, -1, 0, 0).getIntersected() is sword


def test_a_flattened_node_deep_in_a_tree_is_hit():
    nodes = chain(3000)
    nodes[-1].addChild(square(5))
    nodes[1].setScale(1, 1, 0)
    with Work() as work:
        assert pick(nodes[0], -1, *DOWN, None)
    steps = Step.OBJECT, Step.DRAW, Step.VERTEX, Step.TRIANGLE
    assert [work.counts[step] for step in steps] == [3000, 1, 4, 2]


def test_random_triangles_agree_with_solving_for_the_hit():
    rng = np.random.default_rng(3)
    corners = rng.integers(-100, 100, (30, 3, 3))
    triangles = TriangleStripArray(0, [3] * 30)
    mesh = Mesh(vertex_buffer(corners.reshape(-1, 3).tolist()), triangles, Appearance())
    mesh.vertices.setPositions(mesh.vertices.positions.array, 0.5, (1.0, 2.0, 3.0))
    mesh.setOrientation(40, 1, 2, 3)
    mesh.setScale(1, 2, 0.5)
    group, m = group_of(mesh), np.array(mesh.composite()).reshape(4, 4)
    a, b, c = ((corners / 2 + (1, 2, 3)) @ m[:3, :3].T).transpose(1, 0, 2)
    hits = 0
    for origin, direction in rng.uniform(-30, 30, (200, 2, 3)):
        system = np.stack(np.broadcast_arrays(b - a, c - a, -direction), axis=2)
        u, v, t = np.linalg.solve(system, (origin - a)[..., None])[..., 0].T
        t = t[(u > 0) & (v > 0) & (u + v < 1) & (t > 0) & (np.cross(b - a, c - a) @ direction < 0)]
        result = cast(group, *origin.tolist(), *direction.tolist())
        assert (result and result.getDistance()) == (approx(t.min()) if t.size else None)
        hits += bool(result)
    assert 50 < hits < 190


def test_no_ray_leaves_a_closed_mesh_by_an_edge_or_a_corner():
    rng = np.random.default_rng(4)
    corners = np.array([(7, 7, 9), (11, -7, -7), (-7, 13, -7), (-7, -5, 7)])
    faces = TriangleStripArray([0, 1, 2, 3, 0, 1], [6])
    mesh = Mesh(vertex_buffer(corners.tolist()), faces, with_polygon_mode(PolygonMode.CULL_NONE))
    mesh.setOrientation(33, 3, 1, 2)
    mesh.setScale(0.1, 0.7, 1.3)
    group = group_of(mesh)
    corners = corners @ np.array(mesh.composite()).reshape(4, 4)[:3, :3].T
    for a, b in itertools.permutations(corners, 2):
        for share in (0, *rng.random(100)):
            origin = rng.dirichlet([5] * 4) @ corners
            direction = a + share * (b - a) - origin
            assert cast(group, *origin.tolist(), *direction.tolist()).getDistance() == approx(1)


def test_no_ray_passes_between_tiles_that_meet():
    rng, tiles = random.Random(5), [square(), square()]
    tiles[1].translate(2, 0, 0)
    group = group_of(*tiles)
    for _ in range(500):
        x, y, z = rng.uniform(-9, 9), rng.uniform(-9, 9), rng.uniform(1, 9)
        assert pick(group, -1, x, y, z, 1 - x, rng.uniform(-0.9, 0.9) - y, -z, None)


def test_a_ray_in_the_plane_of_a_distant_triangle_misses_it():
    rng = random.Random(6)
    mesh = square()
    mesh.setAppearance(0, with_polygon_mode(PolygonMode.CULL_NONE))
    group = group_of(mesh)
    for _ in range(500):
        mesh.setOrientation(*[rng.uniform(-180, 180) for _ in "axyz"])
        x_axis, y_axis = mesh.composite()[0:12:4], mesh.composite()[1:12:4]
        origin = [20 * x - 20 * y for x, y in zip(x_axis, y_axis, strict=True)]
        assert not pick(group, -1, *origin, *y_axis, None)


def test_a_cameras_ray_runs_from_the_near_plane_to_the_far_one_and_beyond():
    camera, group = camera_at(5), group_of(wall := square(-197))
    group_of(camera, group)
    group.setTranslation(0, 0, 1)
    wall.setScale(500, 500, 1)
    result = cast(group, 1.25, 0.25, camera)
    assert floats(result.getRay, 6) == approx([1.5, 0.5, 3, 150, 50, -100])
    assert result.getDistance() == approx(2)
    wall.setTranslation(0, 0, 3.5)
    assert not cast(group, 0.5, 0.5, camera)


def test_a_far_plane_at_infinity_still_gives_a_ray():
    camera, endless = camera_at(5), Transform()
    endless.set([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -2, 0, 0, -1, 0])
    camera.setGeneric(endless)
    result = cast(group_of(camera, square()), 0.55, 0.5, camera)
    ray = np.array(floats(result.getRay, 6))
    assert ray[:3] + ray[3:] * result.getDistance() == approx([0.5, 0, 0], abs=1e-6)


def test_a_projection_must_have_an_inverse():
    group, flat = group_of(camera := Camera()), Transform()
    flat.postScale(1, 1, 0)
    for spoil in (lambda: camera.setGeneric(flat), lambda: camera.setParallel(1, 1, 2, 2)):
        spoil()
        with pytest.raises(ArithmeticException):
            cast(group, 0.5, 0.5, camera)


def sprite_scene(scaled=True, threshold=0.5):
    """A sprite that fills the middle half of the view. Only its top left pixel is opaque enough."""
    appearance = Appearance()
    appearance.setCompositingMode(mode := CompositingMode())
    mode.setAlphaThreshold(threshold)
    sprite = Sprite3D(scaled, Image2D(Image2D.ALPHA, 2, 2, bytes([128, 127, 0, 0])), appearance)
    sprite.setScale(11, 11, 11)
    sprite.setAlphaFactor(0)
    camera = camera_at(11)
    return group_of(sprite, camera), sprite, camera


def test_a_sprite_faces_the_camera_and_competes_with_meshes():
    group, sprite, camera = sprite_scene(threshold=0)
    sprite.postRotate(70, 1, 2, 3)
    group.addChild(mesh := square(-1))
    result = cast(group, 0.3, 0.7, camera)
    assert (result.getIntersected(), result.getDistance()) == (sprite, approx(0.1))
    assert tex_coords(result) == approx((0.1, 0.9))
    assert (result.getSubmeshIndex(), normal(result)) == (0, (0, 0, 1))
    assert not cast(group, 0.24, 0.5, camera) and not cast(group, 0.5, 0.76, camera)
    assert cast(group, *DOWN).getIntersected() is mesh
    for z, expected in [(0, sprite), (-2, mesh), (10.5, mesh), (11, mesh), (20, mesh)]:
        sprite.setTranslation(0, 0, z)
        assert cast(group, 0.5, 0.5, camera).getIntersected() is expected


@pytest.mark.parametrize(
    ("crop", "threshold", "quarters"),
    [
        ((0, 0, 2, 2), 0.5, "#..."),
        ((0, 0, 2, 2), 0.4, "##.."),
        ((0, 0, 2, 2), 0, "####"),
        ((0, 0, -2, 2), 0.5, ".#.."),
        ((0, 0, 2, -2), 0.5, "..#."),
        ((0, 0, 1, 1), 0.5, "####"),
        ((-1, -1, 2, 2), 0, "...#"),
        ((1, 1, -2, 2), 0, ".#.."),
        ((2**31 - 1, -(2**31), 2, 2), 0, "...."),
        ((0, 0, 0, 2), 0, "...."),
    ],
)
def test_a_sprites_crop_and_alpha_decide_where_it_is_hit(crop, threshold, quarters):
    group, sprite, camera = sprite_scene(threshold=threshold)
    sprite.setCrop(*crop)
    for (y, x), mark in zip(itertools.product((0.4, 0.6), repeat=2), quarters, strict=True):
        result = cast(group, x, y, camera)
        expected = approx((2 * x - 0.5, 2 * y - 0.5)) if mark == "#" else None
        assert (result and tex_coords(result)) == expected


def test_unscaled_and_disabled_sprites_are_not_hit():
    group, _, camera = sprite_scene(scaled=False, threshold=0)
    assert not cast(group, 0.5, 0.5, camera)
    group, sprite, camera = sprite_scene(threshold=0)
    sprite.setAppearance(None)
    assert not cast(group, 0.5, 0.5, camera)


def test_what_is_picked_is_what_is_drawn():
    group, sprite, camera = sprite_scene(threshold=0.4)
    sprite.setAlphaFactor(1)
    sprite.setCrop(-1, 0, -3, 2)
    colours = {None: 0, sprite: 0xFF_FFFF}
    for colour, (degrees, mirror) in enumerate([(50, 1), (-40, 1), (170, -1), (20, -1)], 1):
        group.addChild(mesh := square(0.3 * colour))
        mesh.vertices.setDefaultColor(colour)
        mesh.setOrientation(degrees, 1, 3, colour / 9)
        mesh.setScale(mirror * 6.1, 1.3 * colour, 1)
        colours[mesh] = colour
    world = group_of(group, kind=World)
    world.setActiveCamera(camera)
    graphics, image = Graphics3D(), Image2D(Image2D.RGB, 24, 24)
    graphics.bindTarget(image)
    graphics.render(world)
    graphics.releaseTarget()
    drawn = (image.surface.pixels() & 0xFF_FFFF).ravel()
    centres = itertools.product([(at + 0.5) / 24 for at in range(24)], repeat=2)
    results = [cast(world, x, y, camera) for y, x in centres]
    picked = [colours[result and result.getIntersected()] for result in results]
    assert set(picked) == {0, 1, 2, 3, 0xFF_FFFF}  # The last mesh faces away.
    assert drawn.tolist() == picked


@pytest.mark.filterwarnings("error")
def test_any_values_give_a_miss_or_a_sound_hit():
    rng, hits = random.Random(7), 0

    def some(*ordinary):
        return [rng.choice(EXTREMES) if rng.random() < 0.15 else float(v) for v in ordinary]

    group, sprite, camera = sprite_scene(threshold=0)
    group.addChild(mesh := square(normals=SQUARE, tex_coords=SQUARE))
    mesh.getAppearance(0).setTexture(0, texture := Texture2D(sprite.image))
    for _ in range(1500):
        for each in (mesh, sprite, camera, texture):
            each.setScale(*some(1, 1, 1))
        mesh.vertices.setPositions(mesh.vertices.positions.array, *some(1), some(0, 0, 0))
        camera.project(rng.choice((Camera.PARALLEL, Camera.PERSPECTIVE)), *some(60, 1, 1, 50))
        for source in (some(*DOWN), (*some(0.5, 0.5), camera)):
            try:
                result = cast(group, *source)
            except (ArithmeticException, IllegalArgumentException):
                continue
            if result:
                hits += 1
                assert 0 <= result.getDistance() < np.inf
                assert np.linalg.norm(normal(result)) == approx(1)
    assert hits > 300
