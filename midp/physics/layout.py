"""How a table lies in arrays. All of them hold int64 for fixed point, or else float64."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# A body is a row: the points within RADIUS of a rectangle, which for a circle has no size.
X, Y, VX, VY, RADIUS, MASS, W, H, KIND = range(9)
BODY_COLUMNS = 9
BALL, POCKETED, OBSTACLE, POCKET = range(4)

# During a frame, each body moves on from the TIME of its own last contact. One that is HELD
# stands still until the frame ends, with its velocity put by.
TIME, CONTACT_COUNT, HELD, HELD_VX, HELD_VY = range(9, 14)
MOVING_COLUMNS = 14

# The rules are one row. WALL_KEEP and RESTITUTION are fractions of ONE. GRAIN is the format's
# last place, SLACK the overlap or closing speed that rounding alone can cause, and COOLING what
# a velocity loses before it is rounded to a coarse format.
WIDTH, HEIGHT, FRICTION, WALL_KEEP, RESTITUTION, TOP_SPEED, GRAIN, SLACK, COOLING, SINGLE = range(
    10
)

# In place of a second body's row. Events that tie go in this order, then by row.
LEFT_WALL, RIGHT_WALL, TOP_WALL, BOTTOM_WALL = range(-4, 0)

# What a workspace counts. FULL says that an array ran out, and the frame must be run again.
# AHEAD and BEHIND are the furthest that any box reaches from the place it was sorted by.
EVENTS, CONTACTS, OVERFLOWS, FULL, AHEAD, BEHIND = range(6)
TALLIES = 6
BLOCK = 8  # slots that the search tries at once


class Workspace(NamedTuple):
    """What one frame needs. The table's own rows change only once the frame has succeeded."""

    rules: Array
    bodies: Array  # rows of MOVING_COLUMNS
    unsorted: NDArray[np.int64]  # each body's box at the frame's start
    boxes: NDArray[np.int64]  # each slot's box, and a block of padding
    slots: NDArray[np.int64]  # each body's slot
    order: NDArray[np.int64]  # each slot's body
    bins: NDArray[np.int64]  # each bin's first slot
    events: Array  # a heap of time, ball, other, and the sum of their contact counts
    contacts: Array  # frame, time, ball, other, closing speed
    tally: NDArray[np.int64]
