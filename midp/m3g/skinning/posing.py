"""Linear blend skinning. Every matrix is affine, so only its upper three rows are used."""

import numpy as np
from numpy.typing import NDArray

from midp.kernels.jit import kernel
from midp.m3g.render.maths import cofactors
from midp.m3g.vertices import Values

Doubles = NDArray[np.float64]


@kernel
def _multiply(a: Doubles, b: Doubles, out: Doubles) -> None:
    for row in range(3):
        x, y, z = a[row, 0], a[row, 1], a[row, 2]
        for column in range(4):
            out[row, column] = x * b[0, column] + y * b[1, column] + z * b[2, column]
        out[row, 3] += a[row, 3]


@kernel
def _normal_matrix(m: Doubles, out: Doubles) -> None:
    """The inverse transpose, or just the cofactors if there is no inverse.

    Its last column is 0, since normals are not translated.
    """
    determinant = cofactors(m, out)
    out[0, 3] = out[1, 3] = out[2, 3] = 0.0
    if determinant != 0:
        for row in range(3):
            for column in range(3):
                out[row, column] /= determinant


@kernel
def bone_matrices(
    local: Doubles, parents: NDArray[np.int32], at_rest: Doubles, out: Doubles
) -> None:
    """Find how each joint moves positions, in `out[0]`, and normals, in `out[1]`.

    `local` comes as each joint's matrix to its parent, and is left as its matrix to the mesh.
    Joint 0 is the skeleton, and every other comes after its parent.
    """
    for joint in range(len(local)):
        moves = out[0, joint]
        if joint:
            _multiply(local[parents[joint]], local[joint], moves)
            for row in range(3):
                for column in range(4):
                    local[joint, row, column] = moves[row, column]
        _multiply(local[joint], at_rest[joint], moves)
        _normal_matrix(moves, out[1, joint])


@kernel
def blend(
    values: Values,
    scale_bias: Doubles,
    matrices: Doubles,
    joints: NDArray[np.int32],
    weights: NDArray[np.float32],
    out: Values,
) -> None:
    """Scale and bias each vector, and blend what its joints' matrices make of it.

    A vector with no weights, or past the end of the tables, stays in the mesh's coordinates.
    """
    for vertex in range(len(values)):
        x = scale_bias[0] * values[vertex, 0] + scale_bias[1]
        y = scale_bias[0] * values[vertex, 1] + scale_bias[2]
        z = scale_bias[0] * values[vertex, 2] + scale_bias[3]
        new_x = new_y = new_z = 0.0
        has_bone = False
        for column in range(weights.shape[1] if vertex < len(weights) else 0):
            weight = weights[vertex, column]
            if weight != 0:
                m, has_bone = matrices[joints[vertex, column]], True
                new_x += weight * (m[0, 0] * x + m[0, 1] * y + m[0, 2] * z + m[0, 3])
                new_y += weight * (m[1, 0] * x + m[1, 1] * y + m[1, 2] * z + m[1, 3])
                new_z += weight * (m[2, 0] * x + m[2, 1] * y + m[2, 2] * z + m[2, 3])
        if has_bone:
            x, y, z = new_x, new_y, new_z
        out[vertex, 0], out[vertex, 1], out[vertex, 2] = x, y, z
