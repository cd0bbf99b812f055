"""Values and references that the format or the API forbids."""

from math import inf, nan

import pytest

from tests.m3g.loader.loading import TRIANGLE, refusal, triangle

RGB, SHININESS_TRACK = 99, 271
ONE_KEY = [(0, [1])]


def skinned(file, *influence, **bone):
    skeleton = file.group(**bone)
    file.skinned_mesh(*triangle(file), skeleton, [(skeleton, *influence)])


def two_parents(file):
    child = file.light()
    file.group([child, file.group([child])])


CASES = {
    "2 is not a boolean": lambda file: file.group(picking=2),
    "infinite or NaN": lambda file: file.group(translation=(0, nan, 0)),
    "is infinite or NaN": lambda file: file.keyframes([(0, [inf])], 1),
    "number is infinite": lambda file: file.keyframes(
        ONE_KEY, 1, encoding=1, bias=[0], scale=[nan]
    ),
    "entries cannot fit": lambda file: file.add(13, bytes(4), b"\xff" * 4, bytes(99)),
    "object 1, which is not an earlier": lambda file: file.group([1]),
    "object 2, which is not an earlier": lambda file: file.group([2]),
    "object 3, which is not an earlier": lambda file: file.group([3]),
    "for its Fog, but that has the type Material": lambda file: file.appearance(
        fog=file.material()
    ),
    "its Node is null": lambda file: file.group([0]),
    "its Image2D is null": lambda file: file.texture(0),
    "its VertexBuffer is null": lambda file: file.mesh(0, []),
    "its AnimationTrack is null": lambda file: file.group(tracks=[0]),
    "already has a parent": two_parents,
    "a World cannot be a child": lambda file: file.group([file.world()]),
    "axis of a rotation is zero": lambda file: file.group(orientation=(90, 0, 0, 0)),
    "not an alignment target": lambda file: file.group(alignment=(1, 144, 0, 0)),
    "not a kind of projection": lambda file: file.camera(51),
    "must be positive": lambda file: file.camera(values=(60, 1, 0, 9)),
    "not a kind of light": lambda file: file.light(0),
    "cannot be all zero": lambda file: file.light(attenuation=(0, 0, 0)),
    "layers are": lambda file: file.appearance(64),
    "texture unit 2": lambda file: file.appearance(
        textures=[file.texture(file.image(RGB, 1, 1))] * 3
    ),
    "not EXPONENTIAL or LINEAR": lambda file: file.fog(0, 82, []),
    "not a blending mode": lambda file: file.compositing_mode(0),
    "not a CULL_ constant": lambda file: file.polygon_mode(0),
    "not BORDER or REPEAT": lambda file: file.background(modes=(32, 0)),
    "not an image format": lambda file: file.image(101, 1, 1),
    "cannot be 0x1": lambda file: file.image(RGB, 0, 1),
    "cannot be -1x-1": lambda file: file.image(RGB, 2**32 - 1, 2**32 - 1),
    "needs 10800000000 elements": lambda file: file.image(RGB, 60_000, 60_000, b"abc"),
    "ends inside an entry": lambda file: file.image(RGB, 1, 1, b"\0", b"abcd"),
    "powers of two": lambda file: file.texture(file.image(RGB, 3, 4)),
    "not an encoding of vertices": lambda file: file.vertex_array(TRIANGLE, encoding=2),
    "not the size of a component": lambda file: file.vertex_array(TRIANGLE, size=3),
    "number of components": lambda file: file.vertex_array([[1]]),
    "3 normals for 6 vertices": lambda file: file.vertex_buffer(
        file.vertex_array(TRIANGLE * 2), normals=file.vertex_array(TRIANGLE)
    ),
    "not an encoding of indices": lambda file: file.add(11, bytes(12), b"\x83"),
    "of 3 indices or more": lambda file: file.strips(0, [2**32 - 1]),
    "indices must be from": lambda file: file.strips(0, [2**31 - 1]),
    "must be from 0 to 65535": lambda file: file.strips([0, 1, 65536], [3], 4),
    "needs 4 elements": lambda file: file.strips([0, 1, 2], [4]),
    "no submeshes": lambda file: file.mesh(file.vertex_buffer(), []),
    "targets": lambda file: file.morphing_mesh(*triangle(file), []),
    "weight": lambda file: skinned(file, 0, 3, -1),
    "65535": lambda file: skinned(file, 1, 65535, 1),
    "cannot be inverted": lambda file: skinned(file, 0, 3, 1, scale=(0, 0, 0)),
    "not an encoding of keyframes": lambda file: file.keyframes(ONE_KEY, 1, encoding=3),
    "1 keyframes of 0 components": lambda file: file.keyframes([(0, [])], 1),
    "time must be": lambda file: file.keyframes([(-1, [1])], 1),
    "duration cannot be": lambda file: file.keyframes(ONE_KEY, -1),
    "no keyframe 1": lambda file: file.keyframes(ONE_KEY, 1, valid_range=(0, 1)),
    "active interval": lambda file: file.controller(interval=(2, 1)),
    "not an animatable property": lambda file: file.track(file.keyframes(ONE_KEY, 1), 0, 0),
    "SHININESS": lambda file: file.group(
        tracks=[file.track(file.keyframes(ONE_KEY, 1), 0, SHININESS_TRACK)]
    ),
}


@pytest.mark.parametrize("cause", CASES)
def test_the_error_names_the_object_and_the_cause(file, cause):
    CASES[cause](file)
    message = refusal(file)
    assert message.startswith(f"cannot load the data: object {len(file.objects) + 1} (")
    assert cause in message
