import contextlib
import itertools

import pytest
from pytest import approx

from midp.errors import ArithmeticException, IllegalArgumentException
from midp.m3g import matrix
from midp.m3g.camera import Camera
from midp.m3g.transform import Transform
from tests.m3g.shapes import EXTREMES, floats


def test_a_generic_projection_is_copied_in_and_has_no_parameters():
    camera, given, out, parameters = Camera(), Transform(), Transform(), [7.0] * 4
    assert (camera.getProjection(out), out.matrix) == (Camera.GENERIC, matrix.IDENTITY)
    camera.setParallel(1, 1, 1, 2)
    given.postScale(2, 3, 4)
    camera.setGeneric(given)
    given.setIdentity()
    assert camera.getProjection(out) == camera.getProjection(parameters) == Camera.GENERIC
    assert (out.matrix, parameters) == (matrix.scaling(2, 3, 4), [7] * 4)


@pytest.mark.parametrize(
    ("mode", "parameters", "near_corner", "far_corner"),
    [
        ("Parallel", [4, 1.5, -1, 9], (3, 2, 1), (3, 2, -9)),
        ("Parallel", [4, 1.5, 9, 1], (3, 2, -9), (3, 2, -1)),
        ("Perspective", [90, 2, 3, 10], (6, 3, -3), (20, 10, -10)),
        ("Perspective", [120, 1, 2, 1], (12**0.5, 12**0.5, -2), (3**0.5, 3**0.5, -1)),
    ],
)
def test_the_view_volumes_corners_are_projected_to_the_cubes(
    mode, parameters, near_corner, far_corner
):
    camera, out = Camera(), Transform()
    getattr(camera, "set" + mode)(*parameters)
    assert camera.getProjection(out) == camera.getProjection(None) == getattr(Camera, mode.upper())
    assert floats(camera.getProjection, 4) == parameters
    for corner, z in ((near_corner, -1), (far_corner, 1)):
        assert matrix.projected(matrix.apply(out.matrix, *corner, 1)) == approx((1, 1, z))


@pytest.mark.parametrize("method", ["setParallel", "setPerspective"])
def test_a_view_without_volume_has_parameters_but_no_matrix(method):
    getattr(camera := Camera(), method)(60, 1, 5, 5)
    assert floats(camera.getProjection, 4) == [60, 1, 5, 5]
    with pytest.raises(ArithmeticException):
        camera.getProjection(Transform())


@pytest.mark.parametrize(
    ("method", "arguments"),
    [
        ("setParallel", (0, 1, 1, 2)),
        ("setParallel", (1, 0, 1, 2)),
        ("setPerspective", (0, 1, 1, 2)),
        ("setPerspective", (180, 1, 1, 2)),
        ("setPerspective", (60, 0, 1, 2)),
        ("setPerspective", (60, 1, 0, 2)),
        ("setPerspective", (60, 1, 1, 0)),
        ("getProjection", ([0.0] * 3,)),
    ],
)
def test_refused_arguments(method, arguments):
    with pytest.raises(IllegalArgumentException):
        getattr(Camera(), method)(*arguments)


def test_any_floats_raise_only_javas_exceptions():
    camera = Camera()
    for a, b, c in itertools.product(EXTREMES, repeat=3):
        for method in (camera.setParallel, camera.setPerspective):
            with contextlib.suppress(IllegalArgumentException):
                method(a, b, c, a)
