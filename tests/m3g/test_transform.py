"""Transform and Transformable, and so the matrices and quaternions under them, against numpy."""

import contextlib
import itertools
import math
from array import array

import numpy as np
import pytest
from pytest import approx

from midp.errors import ArithmeticException, IllegalArgumentException
from midp.m3g.group import Group
from midp.m3g.image import Image2D
from midp.m3g.quaternion import sin_cos
from midp.m3g.texture import Texture2D
from midp.m3g.transform import Transform
from tests.m3g.shapes import EXTREMES, floats, vertex_array

A, B = np.random.default_rng(0).integers(-9, 10, (2, 4, 4)).astype(float)


def transform_of(values):
    (made := Transform()).set(array("f", np.ravel(values)))
    return made


def as_array(transform):
    return np.reshape(floats(transform.get, 16), (4, 4))


def shift(*offset):
    return np.block([[np.eye(3), np.array([offset]).T], [0, 0, 0, 1]])


def turn(degrees, *axis):
    """By Rodrigues' formula."""
    k = np.pad(np.cross(np.eye(3), axis / np.linalg.norm(axis)), (0, 1))
    angle = math.radians(degrees)
    return np.eye(4) + math.sin(angle) * k + (1 - math.cos(angle)) * k @ k


def composite(transformable):
    transformable.getCompositeTransform(out := Transform())
    return as_array(out)


@pytest.mark.parametrize(
    ("method", "arguments", "expected"),
    [
        ("setIdentity", (), np.eye(4)),
        ("set", (transform_of(B),), B),
        ("set", ([*B.ravel(), 99],), B),
        ("invert", (), np.linalg.inv(A)),
        ("transpose", (), A.T),
        ("postMultiply", (transform_of(B),), A @ B),
        ("postScale", (2, -3, 0), A @ np.diag([2, -3, 0, 1])),
        ("postTranslate", (2, -3, 4), A @ shift(2, -3, 4)),
        ("postRotate", (-400, 1, 2, 3), A @ turn(-400, 1, 2, 3)),
        ("postRotate", (90, 0, 0, 1e-40), A[:, [1, 0, 2, 3]] * [1, -1, 1, 1]),
        ("postRotate", (0, 0, 0, 0), A),
        ("postRotateQuat", (2, 3, 6, 7), A @ turn(90, 2, 3, 6)),
        ("postRotateQuat", (0, 0, 0, -5), A),
    ],
)
def test_an_operation_changes_only_its_own_transform(method, arguments, expected):
    changed = Transform(original := transform_of(A))
    getattr(changed, method)(*arguments)
    assert as_array(changed) == approx(expected, abs=1e-5)
    assert as_array(original).tolist() == A.tolist()


@pytest.mark.parametrize("vectors", [0, 1, 8, 9])
def test_vectors_are_transformed_in_place(vectors):
    source = np.arange(4.0 * vectors).reshape(-1, 4)
    transform_of(A).transform(values := array("f", source.ravel()))
    assert list(values) == (source @ A.T).ravel().tolist()


@pytest.mark.parametrize(("vertices", "row", "w"), [(1, (3, -4), True), (20, (3, -4, 5), False)])
def test_a_vertex_array_is_padded_to_four_components(vertices, row, w):
    out = array("f", [7] * (4 * vertices + 1))
    transform_of(A).transform(vertex_array([row] * vertices), out, w)
    assert list(out) == [*(A @ (*(*row, 0)[:3], w))] * vertices + [7]


def test_sines_are_accurate_and_exact_at_right_angles():
    assert [sin_cos(a) for a in (0, 90, -180, 270 + 3600)] == [(0, 1), (1, 0), (0, -1), (-1, 0)]
    for degrees in range(-725, 725, 7):
        angle = math.radians(degrees)
        assert sin_cos(degrees) == approx((math.sin(angle), math.cos(angle)), abs=1e-12)


def test_a_transformable_starts_as_the_identity():
    node, out = Group(), transform_of(A)
    node.getTransform(out)
    assert (floats(node.getScale, 3), floats(node.getTranslation, 3)) == ([1, 1, 1], [0, 0, 0])
    assert floats(node.getOrientation, 4)[0] == 0
    assert as_array(out).tolist() == composite(node).tolist() == np.eye(4).tolist()


def test_each_component_reaches_the_composite_at_once():
    texture = Texture2D(Image2D(Image2D.RGB, 1, 1))
    parts = dict.fromkeys("TRSM", np.eye(4))
    first, second = turn(50, 1, 2, 3), turn(-70, 0, 1, 0)
    for method, arguments, part, value in [
        ("setTranslation", (1, 2, 3), "T", shift(1, 2, 3)),
        ("setScale", (2, 3, 4), "S", np.diag([2, 3, 4, 1])),
        ("setOrientation", (50, 1, 2, 3), "R", first),
        ("setTransform", (transform_of(A),), "M", A),
        ("translate", (1, 1, -1), "T", shift(2, 3, 2)),
        ("scale", (2, -1, 0.5), "S", np.diag([4, -3, 2, 1])),
        ("preRotate", (-70, 0, 1, 0), "R", second @ first),
        ("postRotate", (-70, 0, 1, 0), "R", second @ first @ second),
        ("setTransform", (None,), "M", np.eye(4)),
        ("setOrientation", (0, 0, 0, 0), "R", np.eye(4)),
    ]:
        getattr(texture, method)(*arguments)
        parts[part] = value
        assert composite(texture) == approx(np.linalg.multi_dot([*parts.values()]), abs=1e-4)
    assert floats(texture.getScale, 4) == [4, -3, 2, 0]
    assert floats(texture.getTranslation, 3) == [2, 3, 2]


@pytest.mark.parametrize("degrees", [0.001, 90, 180, -30, 359, 500])
def test_the_orientation_comes_back_as_an_equivalent_one(degrees):
    (node := Group()).setOrientation(degrees, 1, -2, 3)
    assert turn(*floats(node.getOrientation, 4)) == approx(turn(degrees, 1, -2, 3), abs=1e-6)


def test_a_node_takes_the_inverse_of_an_affine_matrix():
    (transform := Transform()).postRotate(33, 1, 2, 3)
    transform.postScale(0.1, 7, 1e-9)
    transform.invert()
    Group().setTransform(transform)


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (ArithmeticException, lambda: transform_of(range(16)).invert()),
        (IllegalArgumentException, lambda: Transform().set([0.0] * 15)),
        (IllegalArgumentException, lambda: Transform().get([0.0] * 15)),
        (IllegalArgumentException, lambda: Transform().postRotate(360, 0, 0, 0)),
        (IllegalArgumentException, lambda: Transform().postRotateQuat(0, 0, 0, 0)),
        (IllegalArgumentException, lambda: Transform().transform([0.0] * 5)),
        (
            IllegalArgumentException,
            lambda: Transform().transform(vertex_array([(1, 2)]), [0.0] * 3),
        ),
        (
            IllegalArgumentException,
            lambda: Transform().transform(vertex_array([(1,) * 4]), [0.0] * 4),
        ),
        (IllegalArgumentException, lambda: Group().setOrientation(1, 0, 0, 0)),
        (IllegalArgumentException, lambda: Group().preRotate(1, 0, 0, 0)),
        (IllegalArgumentException, lambda: Group().postRotate(1, 0, 0, 0)),
        (IllegalArgumentException, lambda: Group().getOrientation([0.0] * 3)),
        (IllegalArgumentException, lambda: Group().getScale([0.0] * 2)),
        (IllegalArgumentException, lambda: Group().getTranslation([0.0] * 2)),
        (IllegalArgumentException, lambda: Group().setTransform(transform_of(A))),
    ],
)
def test_exceptions(error, call):
    with pytest.raises(error):
        call()


def test_a_node_forgives_only_rounding_errors_in_the_bottom_row():
    node, given, kept = Group(), Transform(), Transform()
    given.set([*range(12), -1e-8, 0, 0, 1.0000001])
    node.setTransform(given)
    node.getTransform(kept)
    assert kept.matrix == (*range(12), 0, 0, 0, 1)
    assert given.matrix[15] > 1
    for corner in (1.001, float("nan")):
        given.set([*range(12), 0, 0, 0, corner])
        with pytest.raises(IllegalArgumentException):
            node.setTransform(given)


@pytest.mark.filterwarnings("error")
def test_any_floats_raise_only_javas_exceptions():
    for a, b in itertools.product(EXTREMES, repeat=2):
        node, transform = Group(), Transform()
        node.setOrientation(a, b, 1, b)
        node.preRotate(b, a, a, 1)
        node.setScale(a, b, a)
        floats(node.getOrientation, 4)
        node.getCompositeTransform(transform)
        transform.postRotate(a, b, 1, b)
        transform.postRotateQuat(a, b, 1e-45, b)
        for vectors in (1, 20):
            transform.transform(array("f", [a, b, 3e38, a] * vectors))
        with contextlib.suppress(ArithmeticException):
            transform.invert()
        as_array(transform)
