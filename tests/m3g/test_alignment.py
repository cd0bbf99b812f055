"""Node.align, judged by where the axes end up."""

import itertools
import math

import numpy as np
import pytest

from midp.errors import ArithmeticException, IllegalArgumentException, IllegalStateException
from midp.m3g.alignment import align
from midp.m3g.group import Group, World
from midp.m3g.node import Node
from midp.m3g.transform import Transform

NONE, ORIGIN, X_AXIS, Y_AXIS, Z_AXIS = range(Node.NONE, Node.Z_AXIS + 1)
X, Y, Z = np.eye(3)


def child_of(parent, at=(0, 0, 0)):
    parent.addChild(child := Group())
    child.setTranslation(*at)
    return child


def matrix_of(node):
    return np.reshape(node.composite(), (4, 4))


def axes(node):
    return matrix_of(node)[:3, :3].T


def unit(vector):
    return vector / np.linalg.norm(vector)


def aligned(z_at=None, y_at=None):
    """The axes of a node at the origin, once they point at these places."""
    world = World()
    node = child_of(world)
    node.setOrientation(33, 1, 2, 3)
    z, y = ((child_of(world, at), ORIGIN) if at else (None, NONE) for at in (z_at, y_at))
    node.setAlignment(*z, *y)
    align(world, None)
    return axes(node)


def same(found, expected):
    np.testing.assert_allclose(found, expected, atol=1e-9)


@pytest.mark.parametrize(
    ("z_target", "y_target"), [*itertools.product(range(NONE, Z_AXIS + 1), repeat=2)][1:]
)
def test_random_scenes(z_target, y_target):
    random = np.random.default_rng([z_target, y_target])

    def placed(parent):
        node = child_of(parent, random.normal(size=3).tolist())
        node.setOrientation(random.uniform(0, 360), *random.normal(size=3).tolist())
        node.setScale(*random.uniform(0.5, 2, 3).tolist())
        return node

    for _ in range(8):
        world = World()
        parent, common, fixed = placed(world), placed(world), placed(world)
        node = child_of(parent, at := random.normal(size=3).tolist())
        node.setAlignment(None, z_target, fixed, y_target)
        align(world, common)
        frame = matrix_of(parent) @ np.block([[np.eye(3), np.c_[at]], [np.zeros(3), 1]])
        # The columns of a matrix are where it takes the three axes and the origin.
        z, y = (
            unit((np.linalg.inv(frame) @ matrix_of(reference))[:3, (target - X_AXIS) % 4])
            for reference, target in ((common, z_target), (fixed, y_target))
        )
        if NONE in (z_target, y_target):
            axis, direction = (Z, z) if y_target == NONE else (Y, y)
            same(axis @ axes(node), direction)
            pivot = np.cross(axis, direction)  # The shortest rotation leaves it alone.
            same(pivot @ axes(node), pivot)
        else:
            up = unit(y - (y @ z) * z)
            same(axes(node), [np.cross(up, z), up, z])


@pytest.mark.parametrize(
    ("z_at", "y_at", "expected"),
    [
        ((0, 0, 5), None, [X, Y, Z]),
        ((0, 0, -5), None, [-X, Y, -Z]),
        (None, (0, -5, 0), [-X, -Y, Z]),
        ((0, 0, 0), None, [X, Y, Z]),
        ((0, 0, -5), (0, -1, 3), [X, -Y, -Z]),
        ((1e200, 0, 0), (0, 1e-200, 0), [-Z, Y, X]),
    ],
)
def test_targets_on_an_axis(z_at, y_at, expected):
    same(aligned(z_at, y_at), expected)


def test_a_target_that_is_almost_behind():
    same(aligned((0, 1e-8, -1))[2], [0, 1e-8, -1])


def test_a_y_target_along_the_z_target_adds_no_roll():
    for direction in np.random.default_rng(3).normal(size=(20, 3)):
        z_at = direction.tolist()
        same(aligned(z_at, (-3 * direction).tolist()), aligned(z_at))


@pytest.mark.filterwarnings("error")
def test_any_target_gives_a_rotation():
    for at in itertools.product([0.0, -1.0, 1e-320, 3e38, math.inf, math.nan], repeat=3):
        for found in (aligned(at), aligned(None, at), aligned(at, at[::-1])):
            same(found @ found.T, np.eye(3))


def test_only_the_orientation_is_ignored_and_replaced():
    world, shift = World(), Transform()
    node, target = child_of(world, (1, 2, 3)), child_of(world, (9, 2, 3))
    shift.postTranslate(0, 1, 0)
    node.setTransform(shift)
    node.setScale(0, 2, -1)
    node.setAlignment(target, ORIGIN, None, NONE)
    align(node, None)
    same(matrix_of(node)[:3], [[0, 0, -1, 1], [0, 2, 0, 4], [0, 0, 0, 3]])


def test_null_stands_for_the_node_that_is_asked_and_parents_come_first():
    world = World()
    outer = child_of(world, (-4, 0, 0))
    inner, plain = child_of(outer), child_of(outer)
    plain.setOrientation(90, 0, 0, 1)
    outer.setAlignment(None, ORIGIN, None, NONE)
    inner.setAlignment(None, Z_AXIS, None, Y_AXIS)
    align(world, None)
    same(axes(outer)[2], X)
    same(axes(inner) @ axes(outer), np.eye(3))
    same(axes(plain), [Y, -X, Z])


def test_the_common_reference_must_be_in_the_scene():
    with pytest.raises(IllegalArgumentException):
        align(World(), Group())


def test_a_fixed_reference_must_be_in_the_scene_if_it_is_used():
    node = child_of(World())
    node.setAlignment(Group(), NONE, node.parent, Y_AXIS)
    align(node, None)
    for lost in (node, Group()):
        lost.setAlignment(None, NONE, Group(), ORIGIN)
        with pytest.raises(IllegalStateException, match="another scene graph"):
            align(lost, None)


def test_a_node_cannot_follow_itself_or_its_descendant():
    node = child_of(World())
    below = child_of(child_of(node))
    for fixed, common in ((None, None), (None, node), (None, below), (below, node.parent)):
        node.setAlignment(fixed, ORIGIN, None, NONE)
        with pytest.raises(IllegalStateException, match="itself or with its descendant"):
            align(node, common)


def test_a_flattened_parent_cannot_be_inverted():
    world = World()
    node = child_of(child_of(world))
    node.parent.setScale(1, 0, 1)
    node.setAlignment(None, Z_AXIS, None, NONE)
    with pytest.raises(ArithmeticException):
        align(world, None)


def test_a_very_deep_tree():
    root = leaf = Group()
    leaf.setTranslation(0, 1, 0)
    leaf.setAlignment(None, ORIGIN, None, NONE)
    for _ in range(5000):
        (parent := Group()).addChild(root)
        root = parent
    align(root, None)
    same(axes(leaf)[2], -Y)
