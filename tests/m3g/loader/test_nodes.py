from array import array

import pytest

from midp.m3g.camera import Camera
from midp.m3g.group import World
from midp.m3g.image import Image2D
from midp.m3g.light import Light
from tests.m3g.loader.loading import floats, matrix, only, triangle


@pytest.mark.parametrize("mode", [Camera.PARALLEL, Camera.PERSPECTIVE])
def test_camera(file, mode):
    file.camera(mode, (50, 1.5, 2, 90))
    made = only(file)
    assert (made.getProjection(None), floats(made.getProjection, 4)) == (mode, [50, 1.5, 2, 90])


def test_generic_camera(file):
    file.camera(Camera.GENERIC, range(16))
    made = only(file)
    assert made.getProjection(None) == Camera.GENERIC
    assert matrix(made.getProjection) == list(range(16))


def test_light(file):
    file.light(Light.SPOT, 0x12_3456, -1.5, (2, 3, 4), 30, 7)
    made = only(file)
    assert (made.getMode(), made.getColor(), made.getIntensity()) == (Light.SPOT, 0x12_3456, -1.5)
    assert (made.getConstantAttenuation(), made.getLinearAttenuation()) == (2, 3)
    assert made.getQuadraticAttenuation() == 4
    assert (made.getSpotAngle(), made.getSpotExponent()) == (30, 7)


@pytest.mark.parametrize("scaled", [False, True])
def test_sprite(file, scaled):
    file.sprite(file.image(Image2D.RGB, 3, 5), file.appearance(7), (1, -2, -3, 4), scaled)
    made = only(file)
    assert (made.getImage().getHeight(), made.getAppearance().getLayer()) == (5, 7)
    crop = made.getCropX(), made.getCropY(), made.getCropWidth(), made.getCropHeight()
    assert (crop, made.isScaled()) == ((1, -2, -3, 4), scaled)


def test_world(file):
    camera = file.camera(user_id=1)
    group = file.group([camera], user_id=2)
    file.world([file.light(user_id=3), group], camera, file.background(4))
    made = only(file)
    assert isinstance(made, World) and made.getBackground().getColor() == 4
    assert [made.getChild(at).getUserID() for at in range(made.getChildCount())] == [3, 2]
    assert [node.getUserID() for node in made.getActiveCamera().lineage()] == [1, 2, 0]


def test_a_tree_may_be_of_any_depth(file):
    node = file.group(user_id=1)
    for _ in range(3000):
        node = file.group([node])
    assert len(only(file).find(1).lineage()) == 3001


def test_mesh(file):
    first, second = file.strips(0, [3], user_id=1), file.strips(0, [3], user_id=2)
    file.mesh(file.vertex_buffer(user_id=3), [(first, 0), (second, file.appearance(4))])
    made = only(file)
    assert (made.getVertexBuffer().getUserID(), made.getSubmeshCount()) == (3, 2)
    assert [made.getIndexBuffer(at).getUserID() for at in (0, 1)] == [1, 2]
    assert (made.getAppearance(0), made.getAppearance(1).getLayer()) == (None, 4)


def test_morphing_mesh(file):
    targets = [(file.vertex_buffer(user_id=1), 0.25), (file.vertex_buffer(user_id=2), -3)]
    file.morphing_mesh(*triangle(file), targets)
    made = only(file)
    assert [made.getMorphTarget(at).getUserID() for at in (0, 1)] == [1, 2]
    assert floats(made.getWeights, 2) == [0.25, -3]


def test_skinned_mesh(file):
    bone = file.group(translation=(1, 2, 3), user_id=1)
    skeleton = file.group([bone], user_id=2)
    bones = [(skeleton, 0, 2, 30), (bone, 1, 2, 10)]
    file.skinned_mesh(*triangle(file), skeleton, bones, translation=(9, 9, 9))
    made = only(file)
    assert made.getSkeleton().getUserID() == 2
    indices, weights = array("i", [0, 0]), array("f", [0, 0])
    assert made.getBoneVertices(made.find(1), indices, weights) == 2
    assert dict(zip(indices, weights, strict=True)) == {1: 0.25, 2: 1}
    at_rest = matrix(lambda out: made.getBoneTransform(made.find(1), out))
    assert at_rest[3::4] == [-1, -2, -3, 1]
