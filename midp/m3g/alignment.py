"""Node's `align`: turning nodes so that their Z and Y axes point at their targets."""

import math

from midp.errors import IllegalStateException
from midp.m3g import matrix
from midp.m3g.matrix import Vector
from midp.m3g.members import require
from midp.m3g.node import Alignment, Node
from midp.m3g.quaternion import IDENTITY, Quaternion, conjugate, multiply, normalised

_TARGETS = {
    Node.ORIGIN: (0.0, 0.0, 0.0, 1.0),
    Node.X_AXIS: (1.0, 0.0, 0.0, 0.0),
    Node.Y_AXIS: (0.0, 1.0, 0.0, 0.0),
    Node.Z_AXIS: (0.0, 0.0, 1.0, 0.0),
}
_HALF_TURN_ABOUT_Y, _HALF_TURN_ABOUT_Z = (0.0, 1.0, 0.0, 0.0), (0.0, 0.0, 1.0, 0.0)
_PARALLEL = 1e-9
"""Directions within so many radians of a line are on it. Rounding must not choose an axis."""


def align(node: Node, reference: Node | None) -> None:
    """Align a node and its descendants, parents first.

    `reference` serves those that name none of their own. If it is None, that is `node`.
    """
    common = reference or node
    is_connected = common.lineage()[-1] is node.lineage()[-1]
    require(is_connected, "the reference is not in the same scene graph as the node")
    for each in node.descendants():
        if each.z_alignment.target != Node.NONE or each.y_alignment.target != Node.NONE:
            z_target = _target(each, each.z_alignment, common)
            y_target = _target(each, each.y_alignment, common)
            each.set_quaternion(_orientation(z_target, y_target))


def _target(node: Node, alignment: Alignment, common: Node) -> Vector | None:
    """The direction to point in, as seen from the node's origin along its parent's axes."""
    if alignment.target == Node.NONE:
        return None
    reference = alignment.reference or common
    if node in reference.lineage():
        raise IllegalStateException("a node is aligned with itself or with its descendant")
    to_parent = reference.matrix_to(node.parent) if node.parent else None
    if to_parent is None:
        raise IllegalStateException("a node is aligned with one in another scene graph")
    x, y, z, _ = matrix.apply(to_parent, *_TARGETS[alignment.target])
    if alignment.target == Node.ORIGIN:
        node_x, node_y, node_z = node.translation
        x, y, z = x - node_x, y - node_y, z - node_z
    return matrix.unit((x, y, z)) or (0.0, 0.0, 0.0)  # Zero causes no rotation.


def _orientation(z_target: Vector | None, y_target: Vector | None) -> Quaternion:
    """The javadoc's A = Rz Ry."""
    z_turn = IDENTITY
    if z_target:
        x, y, z = z_target
        z_turn = _shortest_turn((-y, x, 0.0), z, _HALF_TURN_ABOUT_Y)
    if not y_target:
        return z_turn
    x, y, z, _ = multiply(multiply(conjugate(z_turn), (*y_target, 0.0)), z_turn)
    if z_target:
        z = 0.0  # Z must stay where it is, so Y can only point at the target's projection.
    return multiply(z_turn, _shortest_turn((z, 0.0, -x), y, _HALF_TURN_ABOUT_Z))


def _shortest_turn(cross: Vector, dot: float, half_turn: Quaternion) -> Quaternion:
    """From an axis to a target, given their products. `half_turn` serves if they are opposite."""
    x, y, z = cross
    squared = x * x + y * y + z * z
    if squared < _PARALLEL * _PARALLEL:
        return half_turn if dot < -_PARALLEL else IDENTITY
    # The tangent of half the angle is |cross| / (length + dot). The second form avoids cancelling.
    length = math.sqrt(squared + dot * dot)
    return normalised(x, y, z, length + dot if dot >= 0 else squared / (length - dot))
