"""Simulating a copy of a table: to predict where its balls stop, and to steer a throw."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice

import numpy as np

from midp.arithmetic import Fixed
from midp.errors import InputError
from midp.kernels.jit import kernel
from midp.physics.arrays import VX, VY, Scalars, X, Y
from midp.physics.bodies import BodyStore
from midp.physics.scale import Quantity, TableScale
from midp.physics.stepping import simulate
from midp.physics.units import Scalar

Point = tuple[Fixed, Fixed]
Zone = Sequence[Quantity]
_Bounds = tuple[Scalar, ...]  # left, top, right and bottom, in units

_SPEED_STEPS = 256
_NO_HISTORY = {np.dtype(kind): np.empty((0, 0, 2), kind) for kind in (np.int64, np.float64)}


def advance(
    store: BodyStore, rows: Scalars, frames: int, max_contacts: int = 0
) -> tuple[int, Scalars]:
    """Step `rows` in place, and report any overflows to the table's number system.

    Returns the number of frames in which anything moved, and the first `max_contacts` contacts.
    """
    history = _NO_HISTORY[rows.dtype]
    moved, overflows, contacts = simulate(rows, store.rules, frames, max_contacts, history)
    if overflows:
        store.scale.num.overflowed(overflows)
    return moved, contacts


class Prediction:
    """What a table will do if left alone, from `Table.predict`.

    Its lists are in the order of `table.balls`, and its points are (x, y) in pixels.
    """

    at_rest: bool
    """False if the table was still moving when the prediction reached its limit."""
    frames: int
    """The number of steps that bring the table to rest, or the limit if it is still moving."""

    def __init__(self, store: BodyStore, rows: Scalars, balls: list[int], limit: int) -> None:
        self._scale, self._rules, self._balls = store.scale, store.rules, balls
        self._start, self._end = rows.copy(), rows.copy()
        moved, _ = advance(store, self._end, limit + 1)
        self.at_rest, self.frames = moved <= limit, min(moved, limit)

    @cached_property
    def rest(self) -> list[Point | None]:
        """The centre of each ball once it has stopped; all None if `at_rest` is False."""
        if not self.at_rest:
            return [None] * len(self._balls)
        number = self._scale.to_number
        return [(number(x), number(y)) for x, y in self._end[self._balls, X : Y + 1].tolist()]

    @cached_property
    def paths(self) -> list[list[Point]]:
        """`paths[i][k]` is ball i's centre after k steps, from now (0) to `frames`."""
        # Paths can be long and are often not read, so only this second run records them.
        history = np.empty((self.frames + 1, len(self._start), 2), self._start.dtype)
        history[0] = self._start[:, X : Y + 1]
        simulate(self._start.copy(), self._rules, self.frames, 0, history[1:])
        # Most balls soon stop, or never start: convert each path only as far as its last move.
        positions, lengths = _trim_paths(history, np.array(self._balls, np.int64))
        numbers = iter(self._scale.to_numbers(positions))
        points, paths = zip(numbers, numbers, strict=True), []
        for length in lengths.tolist():
            path = list(islice(points, length))
            paths.append(path + path[-1:] * (len(history) - length))
        return paths


@kernel
def _trim_paths(history: Scalars, rows: Scalars) -> tuple[Scalars, Scalars]:
    """The paths of the bodies in `rows`, each cut after its last move.

    Returns their positions joined into one array, and the length of each path.
    """
    positions = np.empty((len(history) * len(rows), 2), history.dtype)
    lengths, total = np.empty(len(rows), np.int64), 0
    for k, row in enumerate(rows):
        length, x, y = len(history), history[-1, row, 0], history[-1, row, 1]
        while length > 1 and history[length - 2, row, 0] == x and history[length - 2, row, 1] == y:
            length -= 1
        for frame in range(length):
            positions[total + frame, 0] = history[frame, row, 0]
            positions[total + frame, 1] = history[frame, row, 1]
        lengths[k] = length
        total += length
    return positions[:total], lengths


def steer(
    store: BodyStore,
    rows: Scalars,
    thrown: int,
    forbidden: Iterable[Zone],
    required: Iterable[Zone],
    limit: int,
) -> bool:
    """`Table.steer` for the ball in row `thrown`. Changes its velocity in `rows` on success."""
    scale = store.scale
    avoid, targets = _zone_bounds(scale, forbidden), _zone_bounds(scale, required)

    def outcome(velocity: tuple[Scalar, Scalar]) -> tuple[bool, list[list[Scalar]]]:
        trial = rows.copy()
        trial[thrown, VX], trial[thrown, VY] = velocity
        moved, _ = advance(store, trial, limit + 1)
        return moved <= limit, trial[:, X : Y + 1].tolist()

    # A ball is moved by the throw if it ends anywhere but where it would have without it.
    _, undisturbed = outcome((0, 0))
    vx, vy = rows[thrown, VX : VY + 1].tolist()
    velocities = dict.fromkeys(
        (scale.slowed(vx, k, _SPEED_STEPS), scale.slowed(vy, k, _SPEED_STEPS))
        for k in range(_SPEED_STEPS, 0, -1)
    )
    for velocity in velocities:
        if velocity == (0, 0) != (vx, vy):
            break  # the speed has rounded to zero, which does not count as a throw
        at_rest, positions = outcome(velocity)
        if not at_rest or (targets and not _in_any(positions[thrown], targets)):
            continue
        moved = (p for row, p in enumerate(positions) if row == thrown or p != undisturbed[row])
        if not any(_in_any(position, avoid) for position in moved):
            rows[thrown, VX], rows[thrown, VY] = velocity
            return True
    return False


def _zone_bounds(scale: TableScale, zones: Iterable[Zone]) -> list[_Bounds]:
    bounds = []
    for zone in zones:
        if not hasattr(zone, "__len__") or len(zone) != 4:
            raise InputError(f"each zone in the list must be (x, y, width, height), not {zone!r}")
        x, y, width, height = (scale.exact(value, "a zone") for value in zone)
        if width < 0 or height < 0:
            raise InputError(f"the zone {zone!r} has a negative width or height")
        bounds.append(tuple(map(scale.threshold, (x, y, x + width, y + height))))
    return bounds


def _in_any(position: list[Scalar], bounds: list[_Bounds]) -> bool:
    x, y = position
    return any(left <= x < right and top <= y < bottom for left, top, right, bottom in bounds)
