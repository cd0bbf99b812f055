"""From the ranges of vertices that each bone was given, to the bones that move each vertex."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from midp.m3g.limits import MAX_TRANSFORMS_PER_VERTEX
from midp.m3g.work import Step, count


class Influences(NamedTuple):
    """Two tables with a row for each vertex, and a column for each bone that it may have."""

    joints: NDArray[np.int32]
    weights: NDArray[np.float32]
    """A row adds up to 1, or to 0 if its vertex has no bone. An unused column has 0."""
    total: int
    """How many of the weights are not 0."""


def strongest_influences(ranges_by_joint: Sequence[Sequence[int]], vertices: int) -> Influences:
    """Keep each vertex's heaviest bones, and normalise their weights.

    A joint's ranges are a flat list of (first vertex, end, weight). Where they overlap, the
    weights add up.
    """
    count(Step.OBJECT, len(ranges_by_joint))
    count(Step.VERTEX, vertices)
    joints = np.zeros((vertices, MAX_TRANSFORMS_PER_VERTEX), np.int32)
    weights = np.zeros(joints.shape, np.int64)
    for joint, ranges in enumerate(ranges_by_joint):
        if ranges:
            rows, offered = _weighted_vertices(ranges)
            lightest = weights[rows].argmin(axis=1)
            wins = offered > weights[rows, lightest]
            cells = rows[wins], lightest[wins]
            joints[cells], weights[cells] = joint, offered[wins]
    normalised = weights / np.maximum(weights.sum(axis=1, keepdims=True), 1)
    return Influences(joints, normalised.astype(np.float32), int(np.count_nonzero(weights)))


def _weighted_vertices(ranges: Sequence[int]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The vertices in one bone's ranges, and its weight on each.

    A running sum of the changes in weight takes no longer however much the ranges overlap.
    """
    firsts, ends, weights = np.array(ranges, np.int64).reshape(-1, 3).T
    start, stop = int(firsts.min()), int(ends.max())
    count(Step.VERTEX, len(weights) + stop - start)
    changes = np.zeros(stop - start + 1, np.int64)
    np.add.at(changes, firsts - start, weights)
    np.subtract.at(changes, ends - start, weights)
    totals = changes.cumsum()
    found = np.flatnonzero(totals)
    return found + start, totals[found]
