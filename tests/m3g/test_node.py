"""The scene graph's tree: Node, Group and World."""

import pytest
from pytest import approx

from midp.errors import ArithmeticException, IllegalArgumentException, IndexOutOfBoundsException
from midp.m3g import matrix
from midp.m3g.background import Background
from midp.m3g.camera import Camera
from midp.m3g.group import Group, World
from midp.m3g.node import Node
from midp.m3g.transform import Transform
from midp.m3g.work import Work
from tests.m3g.shapes import chain, group_of, square

AXES = Node.Z_AXIS, Node.Y_AXIS


def alignment(node):
    return [(node.getAlignmentReference(axis), node.getAlignmentTarget(axis)) for axis in AXES]


def test_children_are_added_once_and_removed_quietly():
    a, b, stranger = Group(), Camera(), group_of(elsewhere := Group())
    group = group_of(a, b, a)
    assert (group.getChildCount(), group.getChild(1), b.getParent()) == (2, b, group)
    for child in (a, a, None, elsewhere):
        group.removeChild(child)
    assert (group.children, a.getParent(), elsewhere.getParent()) == ([b], None, stranger)


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (IllegalArgumentException, lambda top, low: group_of(low)),
        (IllegalArgumentException, lambda top, low: (alone := Group()).addChild(alone)),
        (IllegalArgumentException, lambda top, low: top.addChild(top)),
        (IllegalArgumentException, lambda top, low: low.addChild(top)),
        (IllegalArgumentException, lambda top, low: top.addChild(World())),
        (IndexOutOfBoundsException, lambda top, low: top.getChild(-1)),
        (IndexOutOfBoundsException, lambda top, low: top.getChild(1)),
        (IllegalArgumentException, lambda top, low: low.setAlignment(top, 143, top, 144)),
        (IllegalArgumentException, lambda top, low: low.setAlignment(top, 144, top, 149)),
        (IllegalArgumentException, lambda top, low: low.setAlignment(top, 145, top, 145)),
        (IllegalArgumentException, lambda top, low: low.setAlignment(None, 146, None, 146)),
        (IllegalArgumentException, lambda top, low: low.setAlignment(low, 145, top, 144)),
        (IllegalArgumentException, lambda top, low: low.setAlignment(top, 145, low, 144)),
        (IllegalArgumentException, lambda top, low: low.getAlignmentTarget(Node.X_AXIS)),
        (IllegalArgumentException, lambda top, low: low.getAlignmentReference(Node.ORIGIN)),
    ],
)
def test_exceptions(error, call):
    top, _, low = chain(3)
    with pytest.raises(error):
        call(top, low)


def test_alignments_are_kept_for_each_axis():
    node, other = Group(), Group()
    assert alignment(node) == [(None, Node.NONE)] * 2
    node.setAlignment(other, Node.NONE, other, Node.NONE)
    node.setAlignment(other, Node.ORIGIN, None, Node.ORIGIN)
    assert alignment(node) == [(other, Node.ORIGIN), (None, Node.ORIGIN)]


def test_the_transform_between_two_nodes_ignores_what_is_above_both():
    (left, leaf), right, out = chain(2), Group(), Transform()
    top = group_of(left, right)
    top.setScale(0, 0, 0)
    leaf.setTranslation(1, 0, 0)
    left.setOrientation(90, 0, 0, 1)
    right.setScale(2, 4, 8)
    for source, target, expected in [
        (leaf, leaf, (1, 2, 3)),
        (leaf, top, (-2, 2, 3)),
        (top, leaf, (1, -1, 3)),
        (leaf, right, (-1, 0.5, 0.375)),
        (right, leaf, (7, -2, 24)),
    ]:
        assert source.getTransformTo(target, out)
        assert matrix.apply(out.matrix, 1, 2, 3, 1) == approx((*expected, 1))
    assert not leaf.getTransformTo(Group(), out)
    root = group_of(top)
    assert leaf.getTransformTo(root, out)
    with pytest.raises(ArithmeticException):
        root.getTransformTo(leaf, out)


def test_a_duplicate_refers_to_its_own_nodes_and_shares_the_rest():
    mesh, camera, outside = square(), Camera(), Group()
    world = group_of(branch := group_of(mesh), camera, kind=World)
    world.setActiveCamera(camera)
    world.setBackground(Background())
    mesh.setAlignment(camera, Node.ORIGIN, outside, Node.Y_AXIS)
    twin = world.duplicate()
    _, twin_branch, twin_mesh, twin_camera = nodes = list(twin.descendants())
    assert not set(nodes) & set(world.descendants())
    assert [node.getParent() for node in nodes] == [None, twin, twin_branch, twin]
    assert (twin.getActiveCamera(), twin.getBackground()) == (twin_camera, world.background)
    assert alignment(twin_mesh) == [(twin_camera, Node.ORIGIN), (outside, Node.Y_AXIS)]
    assert twin_mesh.references() == mesh.references()
    twin_mesh.setAppearance(0, None)
    assert mesh.getAppearance(0) and branch.duplicate().getParent() is None
    assert branch.getParent() is world


def test_a_deep_tree_is_built_in_linear_time_and_walked_without_recursion():
    root = last = Group()
    with Work() as work:
        for _ in range(3000):
            last.addChild(last := Group())
            last.setTranslation(1, 0, 0)
    assert sum(work.counts) < 10_000
    last.setUserID(7)
    twin = root.duplicate()
    assert twin.find(7).matrix_to(twin)[3] == 3000
