"""What a path can name inside a 3D scene. Reading it leaves the scene and the heap as they were."""

from typing import Any

from midp.fields.checks import Value, float32
from midp.fields.members import Member
from midp.jvm.library.jsr.m3g import PACKAGE
from midp.jvm.library.jsr.m3g.bridge import unowned_wrapper
from midp.jvm.runtime.numbers import to_float
from midp.jvm.runtime.objects import Object


def _java_object(peer: Any) -> Any:
    """A node that the game has never asked for has no Java object, and must not gain one here."""
    return peer and (peer.owner or unowned_wrapper(peer))


def _user_object(it: Any) -> Any:
    """A file's user parameters are a Java object only once the game has asked for them."""
    found = it.peer.getUserObject()
    return found if found is None or isinstance(found, Object) else found.owner


def _node_coordinate(axis: int) -> Member:
    def write(node: Any, value: Value) -> None:
        translation = list(node.peer.translation)
        translation[axis] = float32(value)
        node.peer.setTranslation(*translation)

    return Member(lambda node: to_float(node.peer.translation[axis]), write)


def _transform_coordinate(axis: int) -> Member:
    """The translation is the last column of the matrix."""
    index = 4 * axis + 3

    def write(transform: Any, value: Value) -> None:
        matrix = list(transform.peer.matrix)
        matrix[index] = float32(value)
        transform.peer.set(matrix)

    return Member(lambda transform: to_float(transform.peer.matrix[index]), write)


M3G_MEMBERS: dict[str, dict[str, Member]] = {
    f"{PACKAGE}/Object3D": {"userObject": Member(_user_object)},
    f"{PACKAGE}/Node": {name: _node_coordinate(axis) for axis, name in enumerate("xyz")}
    | {"userID": Member(lambda it: it.peer.getUserID())},
    f"{PACKAGE}/Group": {"children": Member(lambda it: tuple(map(_java_object, it.peer.children)))},
    f"{PACKAGE}/World": {"activeCamera": Member(lambda it: _java_object(it.peer.camera))},
    f"{PACKAGE}/SkinnedMesh": {"skeleton": Member(lambda it: _java_object(it.peer.getSkeleton()))},
    f"{PACKAGE}/Transform": {name: _transform_coordinate(axis) for axis, name in enumerate("xyz")},
}
