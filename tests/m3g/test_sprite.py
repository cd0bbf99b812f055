import pytest
from pytest import approx

from midp.m3g import matrix
from midp.m3g.camera import Camera
from midp.m3g.image import Image2D
from midp.m3g.sprite import Sprite3D, placement


@pytest.mark.parametrize("scaled", [False, True])
def test_whether_it_is_scaled(scaled):
    assert Sprite3D(int(scaled), Image2D(Image2D.ALPHA, 3, 3), None).isScaled() is scaled


def test_the_size_follows_scale_and_distance_but_not_rotation():
    sprite, camera = Sprite3D(True, Image2D(Image2D.ALPHA, 3, 3), None), Camera()
    camera.setPerspective(90, 2, 1, 3)
    sprite.setScale(-4, 3, 9)
    sprite.setOrientation(77, 1, 2, 3)
    sprite.setTranslation(1, -1, -2)
    expected = approx((0.25, -0.5, 0.5, 1, 1.5, -2))
    assert placement(sprite.composite(), camera.projection) == expected
    for z in (0, 1):
        assert placement(matrix.translation(0, 0, z), camera.projection) is None
