"""The data of the base classes, which every object starts with."""

import pytest

from midp.m3g.animation import AnimationTrack
from midp.m3g.loader import UserParameters
from midp.m3g.matrix import IDENTITY
from midp.m3g.node import Node
from tests.m3g.loader.loading import floats, load, matrix, only, refusal

AFFINE = [*range(1, 13), 0, 0, 0, 1]


def test_omitted_fields_have_their_defaults(file):
    file.group()
    group = only(file)
    assert (group.getUserID(), group.getUserObject()) == (0, None)
    assert matrix(group.getCompositeTransform) == list(IDENTITY)
    assert (group.getScope(), group.getAlphaFactor()) == (-1, 1)
    assert group.getAlignmentTarget(Node.Z_AXIS) == Node.NONE


def test_user_data(file):
    file.material(user_id=0xFFFF_FFFE, parameters=[(7, b"seven"), (0x8000_0000, b"")])
    file.material()
    material, plain = load(file)
    assert material.getUserID() == -2
    assert isinstance(material.getUserObject(), UserParameters)
    assert list(material.getUserObject().items()) == [(7, b"seven"), (-(2**31), b"")]
    assert material.charge.size > plain.charge.size + len(b"seven")


def test_a_user_parameter_cannot_come_twice(file):
    file.material(parameters=[(7, b"a"), (7, b"b")])
    assert refusal(file).endswith("object 2 (Material): it has the user parameter 7 twice")


def test_tracks(file):
    sequence = file.keyframes([(0, (1, 2, 3))], 10)
    targets = [AnimationTrack.TRANSLATION, AnimationTrack.SCALE]
    file.group(tracks=[file.track(sequence, 0, target) for target in targets])
    group = only(file)
    assert {group.getAnimationTrack(at).getTargetProperty() for at in (0, 1)} == set(targets)


def test_transformations(file):
    file.group(translation=(1, 2, 3), scale=(4, 5, 6), orientation=(90, 0, 2, 0), matrix=AFFINE)
    group = only(file)
    assert floats(group.getTranslation, 3) == [1, 2, 3]
    assert floats(group.getScale, 3) == [4, 5, 6]
    assert floats(group.getOrientation, 4) == pytest.approx([90, 0, 1, 0])
    assert matrix(group.getTransform) == AFFINE


def test_only_a_texture_may_have_a_projective_matrix(file):
    file.texture(file.image(99, 1, 1), matrix=range(16))
    assert matrix(only(file).getTransform) == list(range(16))
    file.group(matrix=range(16))
    assert "bottom row" in refusal(file)


def test_a_rounding_error_in_the_bottom_row_is_forgiven(file):
    file.group(matrix=[*AFFINE[:12], 1e-8, -0.0, 0, 0.99999994])
    assert matrix(only(file).getTransform) == AFFINE


def test_negative_zero_and_denormals_are_accepted(file):
    file.group(translation=(-0.0, 2.0**-140, 0))
    assert floats(only(file).getTranslation, 3) == [0, 2.0**-140, 0]


@pytest.mark.parametrize("rendering", [False, True])
def test_node(file, rendering):
    z, y = file.group(user_id=1), file.group(user_id=2)
    alignment = Node.ORIGIN, Node.X_AXIS, z, y
    file.group(
        rendering=rendering, picking=not rendering, alpha=51, scope=-256, alignment=alignment
    )
    node = only(file)
    assert (node.isRenderingEnabled(), node.isPickingEnabled()) == (rendering, not rendering)
    assert (node.getAlphaFactor(), node.getScope()) == (pytest.approx(0.2), -256)
    axes = Node.Z_AXIS, Node.Y_AXIS
    assert [node.getAlignmentTarget(axis) for axis in axes] == [Node.ORIGIN, Node.X_AXIS]
    assert [node.getAlignmentReference(axis).getUserID() for axis in axes] == [1, 2]


def test_roots_are_in_the_files_order(file):
    file.light(user_id=9)
    child = file.group(user_id=8)
    file.material(user_id=1)
    file.group([child], user_id=5)
    assert [root.getUserID() for root in load(file)] == [9, 1, 5]


def test_an_object_may_be_shared(file):
    material = file.material()
    file.appearance(material=material)
    file.appearance(material=material)
    first, second = load(file)
    assert first.getMaterial() is second.getMaterial()
