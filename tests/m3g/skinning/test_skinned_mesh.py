import pickle
import random
from array import array

import numpy as np
import pytest
from pytest import approx

from midp.errors import (
    ArithmeticException,
    IllegalArgumentException,
    IllegalStateException,
    IndexOutOfBoundsException,
)
from midp.m3g.group import Group, World
from midp.m3g.limits import MAX_TRANSFORMS_PER_VERTEX
from midp.m3g.skinning import SkinnedMesh
from midp.m3g.transform import Transform
from midp.m3g.work import Step, Work
from tests.m3g.shapes import EXTREMES, SQUARE, chain, group_of, strip, vertex_buffer


def skinned(skeleton, positions=SQUARE, normals=None):
    return SkinnedMesh(vertex_buffer(positions, normals), strip(), None, skeleton)


def bone_vertices(mesh, bone):
    size = mesh.getBoneVertices(bone, None, None)
    indices, weights = array("i", [0] * size), array("f", [0] * size)
    assert mesh.getBoneVertices(bone, indices, weights) == size
    return dict(zip(indices, weights, strict=True))


def matrix_between(source, target):
    return np.array(source.matrix_to(target)).reshape(4, 4)


def test_a_new_mesh_is_rigid_and_owns_its_skeleton():
    mesh = skinned(skeleton := Group())
    skeleton.translate(5, 5, 5)
    assert (mesh.getSkeleton(), skeleton.getParent()) == (skeleton, mesh)
    assert mesh.geometry().positions.tolist() == [list(row) for row in SQUARE]


def test_vertices_follow_their_bones_and_the_others_stay():
    arm, hand = chain(2)
    hand.setTranslation(1, -1, 0)
    mesh = skinned(arm)
    mesh.addTransform(hand, 3, 1, 2)
    mesh.addTransform(arm, 1, 2, 1)
    mesh.setTranslation(100, 100, 100)
    hand.translate(0, 0, 8)
    assert mesh.geometry().positions.tolist() == [[-1, -1, 0], [1, -1, 8], [-1, 1, 6], [1, 1, 0]]
    mesh.addTransform(hand, 1, 3, 1)
    assert mesh.geometry().positions[3].tolist() == [1, 1, 8]


@pytest.mark.parametrize("seed", range(4))
def test_a_random_character_follows_the_equation(seed):
    rng = random.Random(seed)

    def pose():
        for node in nodes:
            node.setTranslation(*[rng.uniform(-5, 5) for _ in "xyz"])
            node.setOrientation(*[rng.uniform(-180, 180) for _ in "axyz"])
            node.setScale(*[rng.choice((-1, 1)) * rng.uniform(0.7, 1.4) for _ in "xyz"])

    nodes = [Group()]
    for _ in range(11):
        rng.choice(nodes).addChild(child := Group())
        nodes.append(child)
    positions, normals = np.random.default_rng(seed).integers(-128, 128, (2, 40, 3))
    mesh = skinned(nodes[0], positions.tolist(), normals.tolist())
    mesh.vertices.setPositions(mesh.vertices.positions.array, 0.25, (1.0, 2.0, 3.0))
    pose()
    given = [{} for _ in positions]
    for _ in range(25):
        bone, weight, first = rng.choice(nodes), rng.randrange(1, 2**31), rng.randrange(2, 26)
        mesh.addTransform(bone, weight, first, size := rng.randrange(1, 14))
        for weights in given[first : first + size]:
            weights[bone] = weights.get(bone, 0) + weight
    assert max(map(len, given)) > MAX_TRANSFORMS_PER_VERTEX
    at_rest = {node: matrix_between(mesh, node) for node in nodes}
    pose()

    found = mesh.geometry()
    assert (found.scale_bias, found.normal_bias) == ((1, 0, 0, 0), 0)
    reported = {node: bone_vertices(mesh, node) for node in nodes}
    for vertex, weights in enumerate(given):
        kept = sorted(weights, key=weights.get)[-MAX_TRANSFORMS_PER_VERTEX:]
        shares = {bone: weights[bone] / sum(map(weights.get, kept)) for bone in kept}
        assert {n: reported[n][vertex] for n in nodes if vertex in reported[n]} == approx(shares)
        terms = [(w, matrix_between(bone, mesh) @ at_rest[bone]) for bone, w in shares.items()]
        terms = terms or [(1, np.eye(4))]
        position = [*(positions[vertex] / 4 + (1, 2, 3)), 1]
        expected = sum(w * m @ position for w, m in terms)
        assert found.positions[vertex] == approx(expected[:3], abs=1e-3)
        expected = sum(w * np.linalg.inv(m[:3, :3]).T @ (normals[vertex] + 0.5) for w, m in terms)
        assert found.normals[vertex] == approx(expected, abs=1e-3)


def test_the_at_rest_transform_is_that_of_the_first_call():
    skeleton, bone, idle = chain(3)
    mesh, out = skinned(skeleton), Transform()
    skeleton.setScale(2, 2, 2)
    for x in (3, 7):
        bone.setTranslation(x, 0, 0)
        mesh.addTransform(bone, 1, 0, 1)
    mesh.getBoneTransform(bone, out)
    assert out.matrix == (0.5, 0, 0, -3, 0, 0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, 1)
    mesh.getBoneTransform(idle, out)
    assert bone_vertices(mesh, idle) == bone_vertices(mesh, skeleton) == {}
    assert mesh.getBoneVertices(bone, array("i"), None) == 1
    assert mesh.references()[2:] == [skeleton]


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (IllegalArgumentException, lambda mesh, bone: skinned(World())),
        (IllegalArgumentException, lambda mesh, bone: skinned(bone)),
        (IllegalArgumentException, lambda mesh, bone: mesh.addTransform(Group(), 1, 0, 1)),
        (IllegalArgumentException, lambda mesh, bone: mesh.addTransform(mesh, 1, 0, 1)),
        (IllegalArgumentException, lambda mesh, bone: mesh.addTransform(bone, 0, 0, 1)),
        (IllegalArgumentException, lambda mesh, bone: mesh.addTransform(bone, 1, 0, 0)),
        (IndexOutOfBoundsException, lambda mesh, bone: mesh.addTransform(bone, 1, -1, 1)),
        (IndexOutOfBoundsException, lambda mesh, bone: mesh.addTransform(bone, 1, 65535, 1)),
        (IndexOutOfBoundsException, lambda mesh, bone: mesh.addTransform(bone, 1, 1, 2**31 - 1)),
        (IllegalArgumentException, lambda mesh, bone: mesh.getBoneTransform(mesh, Transform())),
        (IllegalArgumentException, lambda mesh, bone: mesh.getBoneVertices(Group(), None, None)),
        (IllegalArgumentException, lambda mesh, bone: mesh.getBoneVertices(bone, [0], [0, 0])),
        (IllegalArgumentException, lambda mesh, bone: mesh.getBoneVertices(bone, [0, 0], [0])),
        (IllegalArgumentException, lambda mesh, bone: group_of(bone)),
        (IllegalArgumentException, lambda mesh, bone: bone.addChild(mesh)),
    ],
)
def test_exceptions(error, call):
    mesh = skinned(bone := Group())
    mesh.addTransform(bone, 1, 0, 2)
    with pytest.raises(error):
        call(mesh, bone)


def test_a_flat_bone_is_refused_and_leaves_no_trace():
    mesh = skinned(group_of(bone := Group()))
    bone.setScale(1, 0, 1)
    size = mesh.charge.size
    with pytest.raises(ArithmeticException):
        mesh.addTransform(bone, 1, 0, 1000)
    mesh.getSkeleton().removeChild(bone)
    assert mesh.charge.size == size and len(mesh.geometry().positions) == 4


def test_vertex_ranges_are_checked_only_when_needed():
    mesh = skinned(bone := Group())
    mesh.addTransform(bone, 1, 4, 1)
    assert bone_vertices(mesh, bone) == {4: 1}
    with pytest.raises(IllegalStateException, match="vertex 4 of 4"):
        mesh.geometry()
    mesh.vertices.setPositions(vertex_buffer(SQUARE * 2).positions.array, 1.0, None)
    assert len(mesh.geometry().positions) == 8


def test_only_what_leads_to_no_bone_can_be_removed():
    skeleton, arm, hand, sword = chain(4)
    skinned(skeleton).addTransform(hand, 1, 0, 1)
    for node in (arm, hand):
        with pytest.raises(IllegalArgumentException, match="bone"):
            node.parent.removeChild(node)
    hand.removeChild(sword)
    loose = arm.duplicate()
    loose.removeChild(loose.getChild(0))


def test_a_duplicate_has_its_own_bones_even_inside_another_skeleton():
    inner = skinned(group_of(bone := Group()))
    outer = skinned(group_of(inner))
    outer.addTransform(bone, 1, 0, 1)
    outer.geometry()
    twin = outer.duplicate()
    *_, twin_bone = nodes = list(twin.descendants())
    assert [node.holds_bone for node in nodes] == [False, True, True, True, True]
    twin_bone.translate(0, 0, 5)
    twin.addTransform(twin_bone, 1, 1, 1)
    assert twin.geometry().positions[:, 2].tolist() == [5, 5, 0, 0]
    assert outer.geometry().positions[:, 2].tolist() == [0, 0, 0, 0]
    outer.addTransform(bone, 1, 3, 1)
    assert bone_vertices(outer, bone) == {0: 1, 3: 1}


@pytest.mark.parametrize("poses_before", [0, 1])
def test_a_pickled_mesh_poses_alike_at_the_same_cost(poses_before):
    mesh = skinned(group_of(bone := Group()))
    mesh.addTransform(bone, 1, 0, 3)
    bone.postRotate(30, 1, 2, 3)
    for _ in range(poses_before):
        mesh.geometry()
    results = []
    for each in (pickle.loads(pickle.dumps(mesh)), mesh):
        with Work() as work:
            results.append((each.geometry().positions.tolist(), work.counts))
    assert results[0] == results[1]


def test_more_ranges_for_a_bone_cost_memory_but_no_steps():
    nodes = chain(3000)
    mesh = skinned(nodes[0])
    mesh.addTransform(nodes[-1], 1, 0, 4)
    size = mesh.charge.size
    with Work() as work:
        for _ in range(1000):
            mesh.addTransform(nodes[-1], 2**31 - 1, 0, 4)
    assert not any(work.counts) and mesh.charge.size >= size + 4000
    for node in nodes:
        node.translate(0, 0, 1)
    assert mesh.duplicate().geometry().positions[:, 2].tolist() == [3000] * 4


def test_too_many_bones_on_too_many_vertices_end_the_call():
    bones = [Group() for _ in range(1000)]
    mesh = skinned(group_of(*bones))
    for bone in bones:
        mesh.addTransform(bone, 1, 0, 1)
        mesh.addTransform(bone, 1, 65534, 1)
    with Work() as work, pytest.raises(IllegalStateException, match="too large"):
        mesh.getBoneVertices(bones[0], None, None)
    assert work.counts[Step.VERTEX]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("value", EXTREMES)
def test_any_pose_spoils_only_its_own_vertices(value):
    wild, tame = Group(), Group()
    mesh = skinned(group_of(wild, tame), normals=SQUARE)
    mesh.addTransform(wild, 1, 0, 1)
    mesh.addTransform(tame, 1, 2, 1)
    wild.setScale(value, value, 3e38)
    wild.setTranslation(value, 0, 0)
    found = mesh.geometry()
    assert found.positions[1:].tolist() == [list(row) for row in SQUARE[1:]]
    assert np.isfinite(found.normals[1:]).all()
