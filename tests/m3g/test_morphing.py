import pickle
from array import array

import numpy as np
import pytest

from midp.errors import (
    IllegalArgumentException,
    IllegalStateException,
    IndexOutOfBoundsException,
    NullPointerException,
)
from midp.m3g.members import argb
from midp.m3g.morphing import MorphingMesh
from midp.m3g.work import Step, Work
from tests.m3g.shapes import EXTREMES, floats, strip, vertex_array, vertex_buffer

ONE = [(1, 2, 3)]


def morph(base, targets, *weights):
    mesh = MorphingMesh(base, targets, strip(), None)
    if weights:
        mesh.setWeights(array("f", weights))
    return mesh


def test_a_new_mesh_is_its_base():
    targets = [vertex_buffer([(9, 9, 9)]), vertex_buffer([(7, 7, 7)])]
    mesh = morph(vertex_buffer(ONE), targets)
    second = targets.pop()
    assert (mesh.getMorphTargetCount(), mesh.getMorphTarget(1)) == (2, second)
    assert floats(mesh.getWeights, 2) == [0, 0]
    assert mesh.geometry().positions.tolist() == [[1, 2, 3]]
    assert mesh.references()[-2:] == [*targets, second]


def test_every_array_of_the_targets_follows_the_equation():
    random = np.random.default_rng(1)
    data = random.integers(0, 30, (3, 4, 5, 3)) + 50
    base, *targets = [vertex_buffer(*arrays.tolist()) for arrays in data]
    found = morph(base, targets, 1.5, -0.25, 99).geometry()
    expected = data[0] + 1.5 * (data[1] - data[0]) - 0.25 * (data[2] - data[0])
    for values, wanted in zip((*found[:3], found.tex_coords[0]), expected, strict=True):
        assert values.tolist() == wanted.tolist()
        assert values.dtype == np.float32 and values.flags.c_contiguous and values.flags.writeable
    assert base.positions.array.values.tolist() == data[0, 0].tolist()


def test_other_arrays_and_the_scale_and_bias_are_the_bases():
    base, target = vertex_buffer(normals=ONE), vertex_buffer()
    base.setPositions(vertex_array([(0, 0, 0)]), 2.0, (1.0, 2.0, 3.0))
    target.setPositions(vertex_array([(10, 20, 30)]), 50.0, (9.0, 9.0, 9.0))
    found = morph(base, [target], 0.5).geometry()
    assert (found.positions.tolist(), found.scale_bias) == ([[5, 10, 15]], (2, 1, 2, 3))
    assert found.normals.tolist() == [[1, 2, 3]]


@pytest.mark.parametrize(
    ("weight", "colour", "default"),
    [(0.5, [150, 127.5, 127.5], 0xC0_80_80_18), (3, [255, 0, 255], 0x02_FF_00_40)],
)
def test_colours_morph_unsigned_and_are_clamped(weight, colour, default):
    base = vertex_buffer(ONE, colours=[(100, -1, 0)])
    target = vertex_buffer(colours=[(200 - 256, 0, -1)])
    base.setDefaultColor(0xE6_00_FF_10)
    target.setDefaultColor(0x9A_FF_00_20)
    found = morph(base, [target], weight).geometry()
    assert (found.colours.tolist(), found.default_colour) == ([colour], argb(default))


def test_targets_without_arrays_morph_the_default_colour():
    target = vertex_buffer()
    target.setDefaultColor(0x1234_5678)
    assert morph(vertex_buffer(ONE), [target], 1).geometry().default_colour == 0x1234_5678


def test_huge_weights_may_cancel():
    target = vertex_buffer([(4, 4, 4)])
    mesh = morph(vertex_buffer(ONE), [target, target], 2.0**40, -(2.0**40))
    assert mesh.geometry().positions.tolist() == [[1, 2, 3]]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("weight", EXTREMES)
def test_any_weight_gives_valid_colours(weight):
    target = vertex_buffer([(1, 9, -9)], colours=[(1, 0, -1)])
    target.setDefaultColor(0xFF00_0000)
    found = morph(vertex_buffer(ONE, colours=ONE), [target], weight).geometry()
    assert ((found.colours >= 0) & (found.colours <= 255)).all()


def bytes_buffer():
    buffer = vertex_buffer()
    buffer.setPositions(vertex_array(ONE, 1), 1.0, None)
    return buffer


@pytest.mark.parametrize(
    "targets",
    [
        lambda: [vertex_buffer(ONE * 2)],
        lambda: [bytes_buffer()],
        lambda: [vertex_buffer(ONE, normals=ONE)],
        lambda: [vertex_buffer(tex_coords=ONE)],
        lambda: [vertex_buffer(ONE), vertex_buffer(ONE, tex_coords=[(1, 2)])],
        lambda: [vertex_buffer(ONE), vertex_buffer()],
    ],
)
def test_targets_that_do_not_fit_are_refused_only_when_needed(targets):
    mesh = morph(vertex_buffer(ONE, tex_coords=[(1, 2)]), targets())
    with pytest.raises(IllegalStateException, match="morph targets"):
        mesh.geometry()


@pytest.mark.parametrize(
    ("error", "call"),
    [
        (IllegalArgumentException, lambda mesh: morph(mesh.vertices, [])),
        (NullPointerException, lambda mesh: morph(mesh.vertices, [mesh.vertices, None])),
        (IndexOutOfBoundsException, lambda mesh: mesh.getMorphTarget(-1)),
        (IndexOutOfBoundsException, lambda mesh: mesh.getMorphTarget(2)),
        (IllegalArgumentException, lambda mesh: mesh.setWeights([1.0])),
        (IllegalArgumentException, lambda mesh: mesh.getWeights([1.0])),
        (IllegalStateException, lambda mesh: mesh.geometry()),
    ],
)
def test_exceptions(error, call):
    with pytest.raises(error):
        call(morph(vertex_buffer(), [vertex_buffer()] * 2))


def test_copies_have_their_own_weights():
    mesh = morph(vertex_buffer(ONE), [vertex_buffer([(3, 4, 5)])], 0.5)
    copies = mesh.duplicate(), pickle.loads(pickle.dumps(mesh))
    mesh.setWeights([1.0])
    assert [each.geometry().positions.tolist() for each in copies] == [[[2, 3, 4]]] * 2


def test_only_targets_with_a_weight_cost_vertices():
    mesh = morph(vertex_buffer(ONE * 10), [vertex_buffer(ONE * 10)] * 3, 1, 0, 1)
    with Work() as work:
        mesh.geometry()
    assert work.counts[Step.VERTEX] == 20
