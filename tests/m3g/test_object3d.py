import pytest

from midp.errors import IndexOutOfBoundsException
from midp.m3g.appearance import CompositingMode, Fog, Material, PolygonMode
from midp.m3g.background import Background
from midp.m3g.camera import Camera
from midp.m3g.group import Group, World
from midp.m3g.image import Image2D
from midp.m3g.node import Node
from midp.m3g.sprite import Sprite3D
from midp.m3g.texture import Texture2D
from midp.m3g.vertices import TriangleStripArray, VertexArray
from tests.m3g.shapes import group_of, square


def test_references_keep_duplicates_and_find_follows_them():
    image, camera, background, mesh = Image2D(Image2D.RGB, 1, 1), Camera(), Background(), square()
    appearance, texture, positions = (
        mesh.getAppearance(0),
        Texture2D(image),
        mesh.vertices.arrays()[0],
    )
    components = [CompositingMode(), PolygonMode(), Fog(), Material()]
    for each in components:
        getattr(appearance, "set" + type(each).__name__)(each)
    appearance.setTexture(1, texture)
    mesh.vertices.setNormals(positions)
    background.setImage(image)
    world = group_of(mesh, sprite := Sprite3D(False, image, appearance), camera, kind=World)
    world.setActiveCamera(camera)
    world.setBackground(background)
    expected = {
        world: [mesh, sprite, camera, camera, background],
        mesh: [mesh.vertices, mesh.getIndexBuffer(0), appearance],
        mesh.vertices: [positions, positions],
        appearance: [*components, texture],
        sprite: [image, appearance],
        texture: [image],
        background: [image],
    }
    everything = list(world.reachable())
    assert len(everything) == len(set(everything)) == 15
    for user_id, each in enumerate(everything, 1):
        assert each.references() == expected.get(each, [])
        each.setUserID(user_id)
        assert world.find(user_id) is each


def test_parents_and_alignment_references_are_not_followed():
    parent = group_of(node := Group(), sibling := Group())
    node.setAlignment(sibling, Node.ORIGIN, None, Node.NONE)
    node.setUserID(1)
    assert (node.find(0), parent.find(0), node.references()) == (None, parent, [])


@pytest.mark.parametrize("index", [-1, 0])
def test_a_new_object_has_no_tracks(index):
    assert Fog().getAnimationTrackCount() == 0
    with pytest.raises(IndexOutOfBoundsException):
        Fog().getAnimationTrack(index)


def test_a_duplicate_has_its_own_tracks_owner_and_charge():
    (fog := Fog()).owner = "the game's"
    twin = fog.duplicate()
    assert twin.owner is None and twin.tracks is not fog.tracks
    assert twin.charge is not fog.charge and twin.charge.size == fog.charge.size


@pytest.mark.parametrize(
    ("make", "size"),
    [
        (lambda: VertexArray(1000, 3, 2), 6000),
        (lambda: TriangleStripArray(0, [1000]), 2002),
        (lambda: Image2D(Image2D.RGB, 10, 100), 3000),
        (lambda: Image2D(Image2D.RGB, 10, 100, bytes(1000), bytes(3)), 1000),
    ],
)
def test_arrays_are_charged_at_their_size_on_a_phone(make, size):
    made = make()
    assert made.charge.size == made.heap_bytes + size
