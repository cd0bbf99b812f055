"""The arrays that the kernels work on, and names for their columns.

A `Scalar` in them is an int64 for a fixed-point table, and a float64 for a floating-point one.
Lengths and speeds are in the table's units (see `scale.py`), and times are fractions of ONE.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Scalars = NDArray[Any]

X, Y, VX, VY, RADIUS, MASS, W, H, KIND = range(9)
"""The columns of a body's row. Its shape is the points within RADIUS of the rectangle (X, Y, W, H).

So a circle has W = H = 0, and a rectangle has RADIUS = 0.
"""
BODY_COLUMNS = 9
BALL, POCKETED, OBSTACLE, POCKET = range(4)
"""The values of KIND. POCKETED is a ball that lies in a pocket."""

TIME, CONTACT_COUNT, HELD, HELD_VX, HELD_VY = range(9, 14)
"""More columns, which a body has only during a frame.

X and Y are then its position at TIME, the time of its last contact. CONTACT_COUNT is its number of
contacts in this frame. A HELD ball stands still until the frame ends, and then gets back the
velocity saved in HELD_VX and HELD_VY.
"""
WORK_COLUMNS = 14

WIDTH, HEIGHT, FRICTION, WALL_KEEP, RESTITUTION, MAX_SPEED = range(6)
"""The rules are one row of a table's parameters.

WALL_KEEP is 1 - wall_loss. Both it and RESTITUTION are fractions of ONE.
"""
ULP, SLACK, ROUNDING_BIAS, IS_FLOAT32 = range(6, 10)
"""The rest of the rules, which describe the number format.

ULP is the format's unit in the last place. SLACK is the overlap or closing speed that rounding
alone can cause. ROUNDING_BIAS is the speed that a ball loses after a contact, before its velocity
is rounded to a coarse format.
"""

LEFT_WALL, RIGHT_WALL, TOP_WALL, BOTTOM_WALL = range(-4, 0)
"""These replace the second body's row number in an event. Ties in time go in this order."""

EVENTS, CONTACTS, OVERFLOWS, FULL, AHEAD, BEHIND = range(6)
"""A workspace's counters: of queued events, recorded contacts and overflows, and three more.

FULL is set when an array runs out of room, and the frame must be run again with larger ones. AHEAD
and BEHIND are the furthest that any AABB extends, each way, from the position it was sorted by.
"""
COUNTERS = 6
SLOT_BATCH = 8  # how many slots the broad phase tests at once


class Workspace(NamedTuple):
    """The arrays that one frame uses. The table's own rows change only once it has succeeded.

    `broadphase.py` explains AABBs, slots and bins.
    """

    rules: Scalars
    bodies: Scalars  # rows of WORK_COLUMNS
    first_aabbs: NDArray[np.int64]  # each body's AABB at the start of the frame
    aabbs: NDArray[np.int64]  # each slot's current AABB, then SLOT_BATCH of padding
    slots: NDArray[np.int64]  # each body's slot
    order: NDArray[np.int64]  # each slot's body
    bins: NDArray[np.int64]  # each bin's first slot
    events: Scalars  # a heap of rows: time, ball, other body, the sum of their contact counts
    contacts: Scalars  # rows: frame, time, ball, other body, closing speed
    counters: NDArray[np.int64]
